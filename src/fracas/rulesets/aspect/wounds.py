"""From raw damage to lost HP: kinds of damage, thresholds, the shield and Stress."""

from typing import Final, NamedTuple

from fracas.engine.conditions import inflict
from fracas.engine.damage import halved
from fracas.engine.effects import REST, Clock, Effect
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.aspect.events import Shielded, Stressed, tell_wound
from fracas.rulesets.aspect.parts import (
    DOUBLE,
    HALF,
    HP,
    SHIELD,
    STRESS,
    STRESS_FOR_HP,
    Character,
    saved,
)

#: The name and the kind of the effect on one who has given up their shield.
SHIELD_DESTROYED: Final = "shield destroyed"


@saved
class Affliction(NamedTuple):
    """What a weapon or a spell does beside its damage."""

    condition: str | None
    stress: int


def half(who: Character, damage: int) -> int:
    return halved(damage, who.rulings.half_damage)


def has_shield(who: Character) -> bool:
    return who.numbers.shield and all(effect.kind != SHIELD_DESTROYED for effect in who.effects)


def thresholds(who: Character) -> tuple[int, int]:
    """Serious and Critical, as they stand."""
    return who.numbers.thresholds if has_shield(who) else who.numbers.thresholds_without_shield


def wound(
    table: Table,
    target: Character,
    raw: int,
    kind: str | None,
    by: Character,
    affliction: Affliction | None = None,
) -> None:
    """Hold raw damage against the Damage Thresholds."""
    numbers = target.numbers
    takes = numbers.takes.get(kind) if numbers.takes and raw > 0 else None
    if takes:
        raw = half(target, raw) if takes == HALF else 2 * raw if takes == DOUBLE else 0
    serious, critical = thresholds(target) if numbers.shield else numbers.thresholds
    grade = 0 if raw <= 0 else 3 if raw >= critical else 2 if raw >= serious else 1
    hp = adjusted("wound_hp", by, target, numbers.wound_hp[grade]) if grade else 0
    tell_wound(table, target, by, raw, serious, critical, grade, hp, takes)
    if not hp:
        return
    if numbers.shield or numbers.stress_for_hp:
        table.then(soften, target, hp, by, affliction, True)
        return
    table.hurt(target, HP, hp, by)
    if affliction is not None:
        afflict(table, target, affliction, by)


def stress_can_save(who: Character, hp: int) -> int:
    """How many of these HP their free boxes could pay for. One wound is lessened by 3 at most."""
    free = who.numbers.stress_boxes - who[STRESS] if who.numbers.stress_for_hp else 0
    return max(0, min(hp, len(STRESS_FOR_HP.options) - 1, free // who.numbers.stress_per_hp))


@saved
def soften(
    table: Table,
    target: Character,
    hp: int,
    by: Character,
    affliction: Affliction | None,
    blockable: bool,
) -> None:
    """Lose HP, less what the shield and then Stress take."""
    if not target.standing:
        return
    if blockable and has_shield(target) and table.choose(target, SHIELD) == "destroy":
        table.tell(Shielded(target))
        table.add(Effect(SHIELD_DESTROYED, target, SHIELD_DESTROYED, clock=Clock(REST)))
        hp -= 1
    if not hp:
        return
    options = STRESS_FOR_HP.options[: 1 + stress_can_save(target, hp)]
    if spared := options.index(table.choose(target, STRESS_FOR_HP, options)):
        mark_stress(table, target, spared * target.numbers.stress_per_hp)
    table.hurt(target, HP, hp - spared, by)
    if affliction is not None:
        afflict(table, target, affliction, by)


def afflict(table: Table, target: Character, affliction: Affliction, by: Character) -> None:
    if affliction.stress and target.standing:
        mark_stress(table, target, affliction.stress, by)
    if affliction.condition and target.standing:
        inflict(table, target, affliction.condition, by)


def mark_stress(table: Table, who: Character, points: int, by: Character | None = None) -> None:
    who[STRESS] = max(0, min(who[STRESS], who.numbers.stress_boxes)) + points
    table.tell(Stressed(who, points))
    spill_stress(table, who, by)


def spill_stress(table: Table, who: Character, by: Character | None = None) -> None:
    """Each point past the boxes costs 1 HP, which nothing lessens."""
    past = who[STRESS] - who.numbers.stress_boxes
    who[STRESS] = max(0, min(who[STRESS], who.numbers.stress_boxes))
    table.hurt(who, HP, past, by)
