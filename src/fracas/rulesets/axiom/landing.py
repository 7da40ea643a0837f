"""What a power that has worked does to each of its targets."""

from typing import NamedTuple

from fracas.engine.damage import halved
from fracas.engine.effects import SCENE, Clock, Effect, end_of_next_turn
from fracas.engine.table import Table
from fracas.rulesets.axiom.conditions import clock_for, inflict
from fracas.rulesets.axiom.damage import deal
from fracas.rulesets.axiom.events import Adjusted, NotStacked, Warded
from fracas.rulesets.axiom.parts import (
    CONDITION,
    HEALTH,
    IMPAIRED,
    MINOR_CONDITION,
    SAVE,
    Character,
    defense,
    saved,
)
from fracas.rulesets.axiom.pools import AGAINST, save
from fracas.rulesets.axiom.sheet import ATTRIBUTES, BANES, BOONS, DEFENSES, ZONES
from fracas.rulesets.axiom.spells import Spell


@saved
class Cast(NamedTuple):
    """A power that has worked, with what its critical and its spare successes went to."""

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
        source = ("power", spell.category, spell.tradition) if spell.tradition else ()
        return (*more, spell.name, *source, spell.damage_type, *spell.effects)

    def hardened(self) -> int:
        """What was added to the Save against its condition."""
        return self.harder + 2 * (self.critical == "harder")

    def clock(self, effect: str) -> Clock | None:
        duration = self.spell.duration if effect in ZONES and self.spell.duration else "scene"
        clock = clock_for(self.caster, duration)
        extended = clock and clock.moment == SCENE and self.critical == "longer"
        return Clock(SCENE, left=2) if extended else clock


@saved
def land(table: Table, target: Character, cast: Cast, involved: tuple[Character, ...]) -> None:
    """`involved` are those whose Reactions or zones may matter to it; odds must keep them."""
    spell = cast.spell
    if not (target.standing or "heal" in spell.effects):
        return
    for ward in target.effects if target.state.effects else ():
        if ward.kind == "ward" and ward.scope == spell.category:
            table.tell(Warded(target, spell.name))
            table.remove(ward)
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
            for held in target.effects:
                if held.kind == IMPAIRED:
                    table.remove(held)
            table.heal(target, HEALTH, cast.successes, cast.caster)


def targeted_attack(table: Table, target: Character, cast: Cast) -> None:
    caster, spell = cast.caster, cast.spell
    damage = cast.successes * (2 if cast.critical == "double" else 1)
    deal(table, target, damage, spell.damage_type, caster)
    if cast.critical == "advantage":
        table.add(Effect(spell.name, caster, "advantage", caster, AGAINST, 1, Clock(SCENE), target))
    spare = cast.successes >= defense(target) + 2
    if spell.save and "condition" not in spell.effects and (spare or cast.critical == "condition"):
        table.then(offer_condition, target, cast)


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
    needed = (spell.save_threshold or 2) + cast.hardened()
    if not save(table, target, spell.save, needed, cast.danger(spell.condition or "a Condition")):
        inflict(table, target, name, cast.longer)


def area_attack(table: Table, target: Character, cast: Cast) -> None:
    spell, damage = cast.spell, cast.successes - cast.spent
    way = spell.area_save or table.choose(target, SAVE)
    if save(table, target, way, spell.save_threshold or 2, cast.danger()):
        before, damage = damage, halved(damage, target.rulings.half_damage)
        table.tell(Adjusted(target, before, damage, "the Save"))
    deal(table, target, damage, spell.damage_type, cast.caster)
    if spell.condition and "condition" not in spell.effects:
        table.then(deliver_condition, target, cast)


def _effect(target: Character, cast: Cast, kind: str, amount: int = 1) -> Effect:
    spell = cast.spell
    scope = {"resistance": spell.damage_type, "ward": spell.wards}.get(kind, spell.applies_to)
    return Effect(spell.name, target, kind, cast.caster, scope, amount, cast.clock(kind))


def _like(effect: Effect) -> Effect | None:
    held = effect.holder.effects
    return next((e for e in held if (e.kind, e.scope) == (effect.kind, effect.scope)), None)


def protect(table: Table, target: Character, cast: Cast, kind: str) -> None:
    """A target has one Resistance: a new one takes the place of the old."""
    for held in target.effects if kind == "resistance" else ():
        if held.kind == kind:
            table.remove(held)
    table.add(_effect(target, cast, kind, cast.spell.dice))


def boon(table: Table, target: Character, cast: Cast, kind: str) -> None:
    doubled = cast.critical == "double"
    grant(table, _effect(target, cast, kind, 2 if doubled and kind != "threshold_reduction" else 1))
    if doubled and kind == "threshold_reduction":
        grant(table, _effect(target, cast, "advantage"))


def grant(table: Table, effect: Effect) -> None:
    """Of two like boons, the stronger stays."""
    held = _like(effect)
    if held and held.amount >= effect.amount:
        table.tell(NotStacked(effect.holder, held.name))
        return
    if held:
        table.remove(held)
    table.add(effect)


@saved
def bane(table: Table, target: Character, cast: Cast, kind: str) -> None:
    spell = cast.spell
    moderate = kind == "condition" and spell.moderate
    needed = max(1, cast.successes - 1, spell.save_threshold)
    needed += moderate + cast.hardened() if kind == "condition" else 0
    danger = (*cast.danger(), spell.condition)
    if cast.critical != "no_save" and save(table, target, spell.save, needed, danger):
        return
    if kind == "condition":
        name = spell.condition or spell.save
        worse = name in ATTRIBUTES and (moderate or cast.critical == "worsen")
        inflict(table, target, f"moderate {name}" if worse else name, cast.longer)
    elif kind == "disadvantage":
        impose_disadvantage(table, _effect(target, cast, kind))
    elif kind == "dice_penalty":
        table.add(_effect(target, cast, kind)._replace(clock=end_of_next_turn(target)))
    else:
        table.add(_effect(target, cast, kind))


def impose_disadvantage(table: Table, effect: Effect) -> None:
    """On one who already has it, it lasts for two rolls."""
    if held := _like(effect):
        table.remove(held)
    table.add(effect._replace(amount=2) if held else effect)
