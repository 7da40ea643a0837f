"""What a power that has worked does to each of its targets."""

from typing import NamedTuple

from fracas.engine.damage import halved
from fracas.engine.effects import SCENE, Clock, Effect, longer_of
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.axiom import fatigue
from fracas.rulesets.axiom.condition_keys import clock_for
from fracas.rulesets.axiom.conditions import MAJOR, impairments, inflict, removable, usual_duration
from fracas.rulesets.axiom.damage import deal
from fracas.rulesets.axiom.durations import (
    add_another,
    alike,
    keep_the_better,
)
from fracas.rulesets.axiom.events import Adjusted
from fracas.rulesets.axiom.names import effect_name, named_apart
from fracas.rulesets.axiom.parts import (
    CONDITION,
    HEALTH,
    MINOR_CONDITION,
    SAVE,
    Character,
    defense,
    saved,
)
from fracas.rulesets.axiom.pools import AGAINST, Against, save, share_a_roll, target_of
from fracas.rulesets.axiom.sheet import (
    ATTRIBUTES,
    BANES,
    BOONS,
    DEFENSES,
    DURATIONS,
    SEVERITIES,
    ZONES,
)
from fracas.rulesets.axiom.spells import Spell
from fracas.rulesets.axiom.wards import ward_cancels


@saved
class Cast(NamedTuple):
    """A power that has worked, with what its critical and its spare successes went to.

    A weapon's hit is one too, where it has a critical or a condition.
    """

    caster: Character
    spell: Spell
    successes: int
    critical: str = ""
    #: Successes spent in place of damage, and what they bought.
    spent: int = 0
    farther: int = 0
    harder: int = 0
    longer: int = 0

    def danger(self, *more: str) -> tuple[str, ...]:
        """What a Save against it is against, in every word that a Save Bonus might declare."""
        spell = self.spell
        source: tuple[str, ...] = ("physical",) if "attack" in spell.effects else ()
        if spell.tradition:
            source = ("power", spell.category, spell.tradition)
        return (*more, spell.name, *source, spell.damage_type, *spell.effects)

    def damage_to(self, target: Character, less: int = 0) -> int:
        """A power's damage before any Save, if `less` more successes were spent."""
        caster, damage = self.caster, self.successes - self.spent - less
        if self.spell.area:
            return adjusted("area_damage", caster, target, damage)
        damage = adjusted("hit_damage", caster, target, damage)
        return damage * caster.rulings.critical_times if self.critical == "double" else damage

    def hardened(self) -> int:
        """What was added to the Save against its condition."""
        return self.harder + 2 * (self.critical == "harder")

    def a_band_farther(self) -> "Cast":
        return self._replace(farther=self.farther + 1)

    def duration(self, effect: str) -> str:
        """The declared duration or the effect's own, with the steps that were bought."""
        spell = self.spell
        if spell.duration and effect in spell.lasting:
            duration = spell.duration
        elif effect in ("attack", "condition"):
            duration = usual_duration(self.caster, spell.condition)
        else:
            duration = "instant" if effect == "dice_penalty" else "scene"
        return DURATIONS[min(DURATIONS.index(duration) + self.longer, len(DURATIONS) - 1)]

    def clock(self, effect: str, holder: Character) -> Clock | None:
        """An instant bane ends with its target's next Turn, and anything else with its maker's."""
        duration = self.duration(effect)
        extended = self.critical == "longer" and (effect in DEFENSES or effect in ZONES)
        if extended and duration in ("instant", "scene"):
            return Clock(SCENE, left=2 if duration == "scene" else 1)
        return clock_for(holder if effect in BANES else self.caster, duration)


@saved
def land(table: Table, target: Character, cast: Cast, involved: tuple[Character, ...]) -> None:
    """`involved` are those whose Reactions or zones may matter to it; odds must keep them."""
    spell = cast.spell
    if not (target.standing or "heal" in spell.effects):
        return
    if target.state.effects and ward_cancels(table, target, spell.category, spell.name):
        return
    for effect in spell.effects:
        if effect == "attack":
            (area_attack if spell.area else targeted_attack)(table, target, cast)
        elif effect in BANES:
            table.then(bane, target, cast, effect)
        elif effect in BOONS:
            boon(table, target, cast, effect)
        elif effect in DEFENSES:
            protect(table, target, cast, effect)
        elif effect == "heal":
            (remove_condition if spell.removes else heal)(table, target, cast)


def heal(table: Table, target: Character, cast: Cast) -> None:
    for effect, condition in impairments(target):
        if condition.grade < MAJOR:
            table.remove(effect)
    table.heal(
        target, HEALTH, adjusted("healing", cast.caster, target, cast.successes), cast.caster
    )


def remove_condition(table: Table, target: Character, cast: Cast) -> None:
    effect, _ = removable(target, cast.spell.removes)
    if effect is not None:
        table.remove(effect)


def targeted_attack(table: Table, target: Character, cast: Cast) -> None:
    caster, spell = cast.caster, cast.spell
    deal(table, target, cast.damage_to(target), spell.damage_type, caster)
    if cast.critical == "advantage":
        advantage_against(table, target, cast)
    condition_after_hit(table, target, cast)


def condition_after_hit(table: Table, target: Character, cast: Cast) -> None:
    spell = cast.spell
    spare = cast.successes >= defense(target) + target.numbers.condition_margin
    if spell.save and "condition" not in spell.effects and (spare or cast.critical == "condition"):
        table.then(offer_condition, target, cast)


def advantage_against(table: Table, target: Character, cast: Cast, only: str = "") -> None:
    """One for each target, and each power or weapon. It may be `only` for one kind of roll."""
    caster, record = cast.caster, Against(target, only)
    name = effect_name(caster, cast.spell, "advantage")
    edge = Effect(name, caster, "advantage", caster, AGAINST, 1, Clock(SCENE), record)
    if not any(target_of(e) is target and e.name.startswith(cast.spell.name) for e in alike(edge)):
        add_another(table, edge)


@saved
def offer_condition(table: Table, target: Character, cast: Cast) -> None:
    if not target.standing:
        return
    question = CONDITION if cast.spell.condition else MINOR_CONDITION
    if cast.critical == "condition" or table.choose(cast.caster, question) == "yes":
        deliver_condition(table, target, cast)


@saved
def deliver_condition(table: Table, target: Character, cast: Cast) -> None:
    if not target.standing:
        return
    spell = cast.spell
    name = spell.condition or spell.save
    needed = (spell.save_threshold or target.numbers.usual_save) + cast.hardened()
    danger = cast.danger(spell.condition or "a Condition", "condition")
    if not save(table, target, spell.save, needed, danger, cast.caster):
        inflict(table, target, name, cast.duration("attack"), cast.caster)


def area_attack(table: Table, target: Character, cast: Cast) -> None:
    spell, damage = cast.spell, cast.damage_to(target)
    way = spell.area_save or table.choose(target, SAVE)
    if save(
        table,
        target,
        way,
        spell.save_threshold or target.numbers.usual_save,
        cast.danger(),
        cast.caster,
    ):
        before, damage = damage, halved(damage, target.rulings.half_damage)
        table.tell(Adjusted(target, before, damage, "the Save"))
    deal(table, target, damage, spell.damage_type, cast.caster)
    if spell.condition and "condition" not in spell.effects:
        table.then(deliver_condition, target, cast)


def _effect(target: Character, cast: Cast, kind: str, amount: int = 1) -> Effect:
    spell = cast.spell
    scope = {"resistance": spell.damage_type, "ward": spell.wards}.get(kind, spell.applies_to)
    name = effect_name(cast.caster, spell, kind)
    return Effect(name, target, kind, cast.caster, scope, amount, cast.clock(kind, target))


def protect(table: Table, target: Character, cast: Cast, kind: str) -> None:
    """A target has one Resistance: a new one takes the place of the old."""
    for held in target.effects if kind == "resistance" else ():
        if held.kind == kind:
            table.remove(held)
    add_another(table, _effect(target, cast, kind, cast.spell.dice if kind == "save_bonus" else 1))


def boon(table: Table, target: Character, cast: Cast, kind: str) -> None:
    """A Threshold Reduction has no double, and gets Advantage in its place."""
    doubled, reduction = cast.critical == "double", kind == "threshold_reduction"
    keep_the_better(table, _effect(target, cast, kind, 2 if doubled and not reduction else 1))
    last = kind == [effect for effect in cast.spell.effects if effect in BOONS][-1]
    if (doubled and reduction) or (cast.critical == "advantage" and last and kind != "advantage"):
        keep_the_better(table, _effect(target, cast, "advantage"))


@saved
def bane(table: Table, target: Character, cast: Cast, kind: str) -> None:
    if not target.standing:
        return
    if kind == "condition":
        afflict(table, target, cast)
    elif not avoids_bane(table, target, cast):
        effect = _effect(target, cast, kind)
        (impose_disadvantage if kind == "disadvantage" else add_another)(table, effect)


def avoids_bane(table: Table, target: Character, cast: Cast, harder: int = 0) -> bool:
    if cast.critical == "no_save":
        return False
    spell = cast.spell
    needed = max(1, cast.successes - 1, spell.save_threshold) + harder
    return save(table, target, spell.save, needed, (*cast.danger(), spell.condition), cast.caster)


def afflict(table: Table, target: Character, cast: Cast) -> None:
    """The bane that gives a condition. Each step of Severity makes the Save 1 harder."""
    spell = cast.spell
    if avoids_bane(table, target, cast, harder=spell.worse + cast.hardened()):
        return
    name = spell.condition or spell.save
    if name in ATTRIBUTES:
        name = f"{SEVERITIES[spell.worse or int(cast.critical == 'worsen')]} {name}"
    inflict(table, target, name, cast.duration("condition"), cast.caster)


def impose_disadvantage(table: Table, effect: Effect) -> None:
    """It lasts for two rolls if any Disadvantage already bears on that kind of roll."""
    who = effect.holder
    kinds = [held.scope for held in who.effects if held.kind == "disadvantage"]
    if fatigue.is_spent(who):
        kinds.append("power")
    if any(share_a_roll(who, kind, effect.scope) for kind in kinds):
        effect = effect._replace(amount=2)
    for held in alike(effect):
        effect = effect._replace(clock=longer_of(who, effect.clock, held.clock))
        table.remove(held)
    table.add(named_apart(effect))
