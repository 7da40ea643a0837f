"""A hit, and the defender's answer to it: Dodge, Endure, Counter or take it."""

from typing import NamedTuple

from fracas.engine.conditions import attack_prevented, inflict
from fracas.engine.places import CLOSE
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.pathwalker.events import Clashed, Countered, DefenseFailed, Dodged, Endured
from fracas.rulesets.pathwalker.parts import CLASH, DEFENSE, ENDURE, LIFE, Character, saved
from fracas.rulesets.pathwalker.rolls import roll_trait, score, trait_pool


@saved
class Blow(NamedTuple):
    """A hit on its way. The first attack fixes `damage` and `countered_with` for the exchange."""

    attacker: Character
    defender: Character
    damage: int
    to_beat: int
    countered_with: str
    #: What it inflicts if it lands. A Counter turns back the damage alone.
    condition: str = ""
    #: How far a Counter must reach, where a ruling asks that it does.
    reach: int = CLOSE


@saved
def defend(table: Table, blow: Blow) -> None:
    defender = blow.defender
    if not defender.standing:
        return
    options = DEFENSE.options
    if not score(defender, "swiftness"):
        options = _without(options, "dodge")
    if not score(defender, "endurance"):
        options = _without(options, "endure")
    if not can_counter(blow):
        options = _without(options, "counter")
    defense = table.choose(defender, DEFENSE, options)
    if defense == "dodge":
        dodge(table, blow)
    elif defense == "endure":
        endure(table, blow)
    elif defense == "counter":
        counter(table, blow)
    else:
        take(table, blow)


def _without(options: tuple[str, ...], option: str) -> tuple[str, ...]:
    return tuple([other for other in options if other != option])


def can_counter(blow: Blow) -> bool:
    """A Counter is a hit on the attacker, so one who may not attack them has none."""
    defender = blow.defender
    if defender.conditions and attack_prevented(defender, (blow.attacker,)):
        return False
    if defender.numbers.counters_need_reach and all(a.reach < blow.reach for a in defender.attacks):
        return False
    return score(defender, blow.countered_with) > 0


def successes_needed(method: str, blow: Blow, margin: int) -> int:
    """At least 1: if a Counter could never fail, an exchange might never end."""
    return max(1, adjusted(method, blow.defender, blow.attacker, blow.to_beat + margin))


def roll_defense(table: Table, blow: Blow, trait: str, kind: str, needed: int) -> int:
    pool = trait_pool(table, blow.defender, trait, kind)
    pool.aim_at(blow.attacker)
    return roll_trait(pool, needed)


def land(table: Table, blow: Blow, damage: int) -> None:
    table.hurt(blow.defender, LIFE, damage, blow.attacker)
    if blow.condition and blow.defender.standing:
        inflict(table, blow.defender, blow.condition, blow.attacker, blow.to_beat)


def take(table: Table, blow: Blow) -> None:
    land(table, blow, blow.damage)


def dodge(table: Table, blow: Blow) -> None:
    defender = blow.defender
    needed = successes_needed("to_dodge", blow, defender.numbers.dodge_margin)
    if roll_defense(table, blow, "swiftness", "dodge", needed) >= needed:
        table.tell(Dodged(defender))
    else:
        table.tell(DefenseFailed(defender, blow.attacker, "Dodge", needed))
        table.then(after_failed_dodge, blow)


@saved
def after_failed_dodge(table: Table, blow: Blow) -> None:
    defender = blow.defender
    if not defender.standing:
        return
    if score(defender, "endurance") and table.choose(defender, ENDURE) == "yes":
        endure(table, blow)
    else:
        take(table, blow)


def endure(table: Table, blow: Blow) -> None:
    defender = blow.defender
    needed = successes_needed("to_endure", blow, defender.numbers.endure_margin)
    if roll_defense(table, blow, "endurance", "endure", needed) >= needed:
        rounding = 99 if defender.rulings.endure_rounding == "up" else 0
        left = (blow.damage * defender.numbers.endure_percent + rounding) // 100
        table.tell(Endured(defender, blow.attacker, blow.damage, left))
        land(table, blow, left)
    else:
        table.tell(DefenseFailed(defender, blow.attacker, "Endure", needed))
        take(table, blow)


def counter(table: Table, blow: Blow) -> None:
    attacker, defender, damage, to_beat, trait, _, reach = blow
    needed = successes_needed("to_counter", blow, defender.numbers.counter_margin)
    rolled = roll_defense(table, blow, trait, "counter", needed)
    if rolled < needed:
        table.tell(DefenseFailed(defender, blow.attacker, "Counter", needed))
        take(table, blow)
        return

    latest = defender.rulings.counter_target == "latest"
    back = Blow(defender, attacker, damage, rolled if latest else to_beat, trait, "", reach)
    result = "counter"
    if rolled == to_beat and trait == "magic":
        table.tell(Clashed(defender, attacker))
        result = table.choose(None, CLASH)
    if result == "counter":
        table.tell(Countered(defender, attacker, damage, back.to_beat))
        table.then(defend, back)
    if result in ("attack", "both"):
        take(table, blow)
    if result == "both":
        take(table, back)
