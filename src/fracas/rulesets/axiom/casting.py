"""From a power's roll to its targets: the critical, spare successes, and area defenses."""

from fracas.engine.actions import Move
from fracas.engine.effects import Effect
from fracas.engine.places import CLOSE, DISTANT, band
from fracas.engine.sweep import sweep
from fracas.engine.table import Table
from fracas.rulesets.axiom.catalog import CRITICALS
from fracas.rulesets.axiom.events import Critical, Failed, Hit, Missed, Worked
from fracas.rulesets.axiom.landing import Cast, land
from fracas.rulesets.axiom.parts import (
    CRITICAL,
    EXCESS,
    NOBODY,
    SECOND,
    TARGET,
    Character,
    catalog_of,
    saved,
)
from fracas.rulesets.axiom.power_roll import roll_power
from fracas.rulesets.axiom.sheet import ATTRIBUTES, BANES, BOONS, DEFENSES, HOSTILE, ZONES
from fracas.rulesets.axiom.spells import Spell
from fracas.rulesets.axiom.zones import FOLLOWS, Zone, zones
from fracas.text import fold

Targets = tuple[Character, ...]


def cast_power(table: Table, move: Move, spell: Spell) -> None:
    caster = move.actor
    targets = move.targets or (caster,)
    result = roll_power(table, move, spell)
    if result.backlash:
        return
    successes, needed = result.successes, result.needed
    area_attack = "attack" in spell.effects and not spell.targeted
    enough = 1 if area_attack and not caster.rulings.area_needs_threshold else needed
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
        if spell.has(HOSTILE):
            table.then(land, another[0], helpful_half(cast), ())
        else:
            targets += another
    excess = max(0, successes - needed) if area_attack else 0
    if cast.critical == "widen" and not (spell.has(ZONES) and caster.state.setup.places):
        table.then(widen, cast._replace(farther=1), targets, excess)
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
    impairs = "condition" in spell.effects and (spell.condition or spell.save) in ATTRIBUTES
    possible = {
        "condition": spell.save and "condition" not in spell.effects,
        "harder": spell.condition or "condition" in spell.effects,
        "another": also_helped(cast, targets),
        "second": second_defenses(spell),
        "worsen": impairs and not spell.moderate,
    }
    offered = dict.fromkeys(option for row in _rows(spell) for option in lists[row])
    options = tuple(option for option in offered if possible.get(option, True))
    if not options:
        return ""
    option = table.choose(cast.caster, CRITICAL, options)
    table.tell(Critical(cast.caster, option, tradition.critical_text.get(option, "")))
    return option


def also_helped(cast: Cast, targets: Targets) -> Targets:
    """Allies to whom it can be extended: a defense goes to one beside, a boon to any in range."""
    caster, spell = cast.caster, cast.spell
    helped = (caster,) if spell.has(HOSTILE) else targets
    reach = band(spell.range) if spell.has(BOONS) else -1
    near = (
        a for a in caster.allies if a.distance(helped[0]) == CLOSE or caster.distance(a) <= reach
    )
    return tuple(ally for ally in near if ally.standing and ally not in helped)


def helpful_half(cast: Cast) -> Cast:
    helpful = tuple(effect for effect in cast.spell.effects if effect not in HOSTILE)
    return cast._replace(spell=cast.spell._replace(effects=helpful))


def within_reach(cast: Cast, targets: Targets) -> Targets:
    """Those who could be added to the targets, enemies first."""
    caster, reach = cast.caster, band(cast.spell.range) + cast.farther
    others = (*caster.enemies, *caster.allies)
    near = (who for who in others if who.standing and caster.distance(who) <= reach)
    return tuple(who for who in near if who not in targets and who is not caster)


def name_one(table: Table, caster: Character, among: Targets, *, optional: bool = False) -> Targets:
    name = table.choose(caster, TARGET, (*(NOBODY,) * optional, *(who.name for who in among)))
    return tuple(who for who in among if who.name == name)


@saved
def widen(table: Table, cast: Cast, targets: Targets, excess: int) -> None:
    """A wider area catches whoever else the table says."""
    if caught := name_one(table, cast.caster, within_reach(cast, targets), optional=True):
        table.then(widen, cast, targets + caught, excess)
    else:
        table.then(spend_excess, cast, targets, excess)


@saved
def spend_excess(table: Table, cast: Cast, targets: Targets, excess: int) -> None:
    """One success above the Threshold at a time, until the rest are left as damage."""
    spell, choice = cast.spell, "damage"
    if excess:
        possible = {
            "range": band(spell.range) + cast.farther < DISTANT,
            "target": within_reach(cast, targets),
            "save": spell.condition or "condition" in spell.effects,
            "duration": spell.condition in catalog_of(cast.caster).all_conditions,
        }
        options = tuple(option for option in EXCESS.options if possible.get(option, True))
        choice = table.choose(cast.caster, EXCESS, options)
    if choice == "damage":
        release(table, cast, targets)
        return
    if choice == "target":
        targets += name_one(table, cast.caster, within_reach(cast, targets))
    cast = cast._replace(
        spent=cast.spent + 1,
        farther=cast.farther + (choice == "range"),
        harder=cast.harder + (choice == "save"),
        longer=cast.longer + (choice == "duration"),
    )
    table.then(spend_excess, cast, targets, excess - 1)


def release(table: Table, cast: Cast, targets: Targets) -> None:
    spell, caster = cast.spell, cast.caster
    if spell.counters:
        for barrier in zones(caster, "barrier"):
            if spell.counters in ("barrier", fold(barrier.name)):
                table.remove(barrier)
    if spell.has(ZONES):
        raise_zones(table, cast, targets)
    if all(effect in ZONES for effect in spell.effects):
        return
    if len(spell.effects) > 1 and spell.has(HOSTILE) and helpful_half(cast).spell.effects:
        # One roll, and each half goes where it is meant to.
        table.then(land, caster, helpful_half(cast), ())
        hostile = tuple(effect for effect in spell.effects if effect in HOSTILE)
        cast = cast._replace(spell=spell._replace(effects=hostile))
    if len(targets) > 1:
        holders = {effect.holder for effect in caster.state.effects if effect.kind in ZONES}
        sweep(table, land, targets, cast, tuple(t for t in targets if t.reactions or t in holders))
    else:
        table.then(land, targets[0], cast, ())


def second_defenses(spell: Spell) -> tuple[str, ...]:
    declared = (kind for kind in ZONES if kind != "ward_field" or spell.damage_type)
    able = (kind for kind in declared if kind != "protective_zone" or spell.save)
    return tuple(kind for kind in able if kind not in spell.effects)


def raise_zones(table: Table, cast: Cast, targets: Targets) -> None:
    """Casting a zone again takes the place of the earlier one."""
    spell, caster = cast.spell, cast.caster
    kinds = [effect for effect in spell.effects if effect in ZONES]
    if cast.critical == "second":
        kinds.append(table.choose(caster, SECOND, second_defenses(spell)))
    projected = band(spell.range) > CLOSE and targets[0] is not caster
    named = () if caster.state.setup.places else targets
    if not (projected or caster in named or caster.state.setup.places):
        named = (caster, *named)
    for held in caster.effects:
        if held.kind in ZONES and held.name.partition(" (")[0] == spell.name.partition(" (")[0]:
            table.remove(held)
    for kind in kinds:
        follows = kind == "protective_zone" and not projected
        place = FOLLOWS if follows else (targets[0] if projected else caster).place
        scopes = {"protective_zone": spell.applies_to or "power", "ward_field": spell.damage_type}
        radius = band(spell.radius) + (cast.critical == "widen")
        zone = Zone(place, spell.save, spell.category, named)
        scope, clock = scopes.get(kind, ""), cast.clock(kind)
        name = spell.name if kind == kinds[0] else f"{spell.name} ({kind.replace('_', ' ')})"
        table.add(Effect(name, caster, kind, caster, scope, radius, clock, zone))
