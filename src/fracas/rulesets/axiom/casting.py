"""A power's roll: whether it works, and what its critical does."""

from fracas.engine.actions import Move, Preview, number_of
from fracas.engine.places import CLOSE, DISTANT, band
from fracas.engine.table import Table
from fracas.rulesets.axiom import fatigue
from fracas.rulesets.axiom.catalog import CRITICALS
from fracas.rulesets.axiom.events import Critical, Failed, Hit, Missed, Worked
from fracas.rulesets.axiom.excess import (
    any_known,
    anyone_else,
    name_one,
    spend_excess,
    widen,
    within_reach,
)
from fracas.rulesets.axiom.landing import Cast, land
from fracas.rulesets.axiom.parts import CRITICAL, Character, Targets, catalog_of
from fracas.rulesets.axiom.power_roll import as_the_gm_says, own_pool, roll_power
from fracas.rulesets.axiom.release import first_helped, helpful_half, second_defenses
from fracas.rulesets.axiom.sheet import ATTRIBUTES, BANES, BOONS, DEFENSES, HOSTILE, ZONES
from fracas.rulesets.axiom.spells import Spell
from fracas.rulesets.axiom.thresholds import threshold
from fracas.text import listed

#: A player is not told an enemy's Defense, so a preview supposes each of these.
_DEFENSES_SUPPOSED = (1, 2, 3, 4)


def _enough(caster: Character, spell: Spell, needed: int) -> int:
    area_attack = spell.area and "attack" in spell.effects
    return 1 if area_attack and not caster.rulings.area_needs_threshold else needed


def preview_power(table: Table, move: Move, spell: Spell) -> Preview:
    """It leaves out a target's conditions and any barrier, of which the caster may not know."""
    caster, start = move.actor, table.state.key()
    guards = _DEFENSES_SUPPOSED if spell.targeted and not spell.threshold else (0,)
    chances: dict[str, float] = {}
    numbers: list[int] = []
    for guard in guards:
        table.state.restore(start)
        pool = own_pool(table, caster, spell, fatigue.is_strained(caster))
        as_the_gm_says(pool, move)
        need = threshold(caster, spell, move.targets, guard)
        need = need.plus(number_of(move, "surroundings"), "the surroundings")
        enough = _enough(caster, spell, pool.threshold(need.number))
        roll = pool.finish(move.targets)
        what = f"Defense {guard}" if guard else "hits" if spell.targeted else "works"
        chances[what] = sum(ways for got, ways in roll.cases() if got >= enough) / roll.ways
        numbers.append(need.number)
    explanation = f"Threshold {need.number}: {need.why}."
    if guards[1:]:
        explanation = f"Threshold {listed(numbers, 'or')}, by the target's Defense."
    return Preview(roll, pool.sources, explanation, chances)


def cast_power(table: Table, move: Move, spell: Spell) -> None:
    caster = move.actor
    targets = move.targets or (caster,)
    result = roll_power(table, move, spell)
    if result.backlash:
        return
    successes, needed = result.successes, result.needed
    attack = "attack" in spell.effects
    enough = _enough(caster, spell, needed)
    if spell.targeted and successes < enough:
        table.tell(Missed(targets[0], caster, spell.name, needed))
    elif spell.targeted:
        table.tell(Hit(targets[0], caster, spell.name, successes, needed))
    elif successes < enough:
        table.tell(Failed(caster, spell.name, needed))
    else:
        table.tell(Worked(caster, spell.name, successes, needed))
    if successes < enough:
        return

    cast = Cast(caster, spell, successes)
    if result.wild_six and caster.rulings.criticals:
        cast = cast._replace(critical=choose_critical(table, cast, targets))
    if cast.critical == "another":
        another = name_one(table, caster, also_helped(cast, targets))
        if spell.has(HOSTILE) or spell.has(ZONES):
            table.then(land, another[0], helpful_half(cast), ())
        else:
            targets += another
    excess = max(0, successes - needed) if attack else 0
    if cast.critical == "widen" and not (spell.has(ZONES) and caster.state.setup.places):
        table.then(widen, cast.a_band_farther(), targets, excess)
    else:
        table.then(spend_excess, cast, targets, excess)


def _rows(spell: Spell) -> list[str]:
    rows = {"attack": "targeted" if spell.targeted else "area"}
    for row, effects in (
        ("defense", DEFENSES),
        ("area_defense", ZONES),
        ("boon", BOONS),
        ("bane", BANES),
    ):
        rows |= dict.fromkeys(effects, row)
    return [rows[effect] for effect in spell.effects if effect in rows]


def choose_critical(table: Table, cast: Cast, targets: Targets) -> str:
    spell = cast.spell
    tradition = catalog_of(cast.caster).traditions[spell.tradition]
    lists: dict[str, tuple[str, ...]] = {**CRITICALS}
    lists.update(tradition.criticals.items())
    offered = dict.fromkeys(option for row in _rows(spell) for option in lists[row])
    options = tuple(option for option in offered if _does_something(option, cast, targets))
    if not options:
        return ""
    option = table.choose(cast.caster, CRITICAL, options)
    times = cast.caster.rulings.critical_times if option == "double" and spell.targeted else 0
    table.tell(Critical(cast.caster, option, tradition.critical_text.get(option, ""), times))
    return option


def _does_something(option: str, cast: Cast, targets: Targets) -> bool:
    spell = cast.spell
    if option == "advantage":
        return spell.targeted or "advantage" not in spell.effects
    if option == "condition":
        return bool(spell.save) and "condition" not in spell.effects
    if option == "harder":
        return spell.has_condition
    if option == "widen":
        return _can_widen(cast, targets)
    if option == "longer":
        return spell.duration in ("", "instant", "scene")
    if option == "another":
        return bool(also_helped(cast, targets))
    if option == "second":
        return bool(second_defenses(spell))
    if option == "worsen":
        impairs = "condition" in spell.effects and (spell.condition or spell.save) in ATTRIBUTES
        return impairs and not spell.worse
    return True


def _can_widen(cast: Cast, targets: Targets) -> bool:
    """Whether there is a further band, with an enemy to catch or ground for a zone to cover."""
    caster, spell = cast.caster, cast.spell
    if not spell.has(ZONES):
        enemies = within_reach(cast.a_band_farther(), targets, caster.enemies)
        return band(spell.range) < DISTANT and any_known(caster, enemies)
    if not caster.state.setup.places:
        return any_known(caster, anyone_else(cast, targets))
    bands = caster.state.places.bands
    center = targets[0] if band(spell.range) > CLOSE else caster
    follows = "protective_zone" in spell.effects and center is caster
    return any(
        band(spell.radius) + 1 in row for row in (bands if follows else [bands[center.place]])
    )


def also_helped(cast: Cast, targets: Targets) -> Targets:
    """Allies to whom it can be extended: a defense goes to one beside, a boon to any in range."""
    caster, spell = cast.caster, cast.spell
    helped = first_helped(cast, targets)
    reach = band(spell.range) if spell.has(BOONS) else -1
    near = (
        a for a in caster.allies if a.distance(helped[0]) == CLOSE or caster.distance(a) <= reach
    )
    return tuple(ally for ally in near if ally.standing and ally not in helped)
