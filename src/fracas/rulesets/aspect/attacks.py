"""Attacks on one target, and area effects with their Resistance Checks and Risk Dice."""

from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from fracas.dice.rolls import Pools, faces, meets, pool, total
from fracas.engine.actions import Action, Aim, Move, Purpose, Setting, number_of
from fracas.engine.conditions import inflict
from fracas.engine.picking import Pickable
from fracas.engine.places import band
from fracas.engine.pools import ATTACK, DEFENSE
from fracas.engine.questions import faces_in
from fracas.engine.sweep import sweep
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.aspect.checks import (
    action_roll,
    cannot_pay,
    check,
    d4s,
    dice_of,
    is_critical,
    pay,
)
from fracas.rulesets.aspect.conditions import is_held
from fracas.rulesets.aspect.events import Cast, Resisted, tell_attack
from fracas.rulesets.aspect.parts import RISK, Character, saved
from fracas.rulesets.aspect.sheet import Means
from fracas.rulesets.aspect.wounds import Affliction, afflict, half, mark_stress, wound

ADVANTAGE = Setting("further Net Advantage for this roll", gm=True)


class Offense(Action):
    """The use of a weapon or a spell."""

    purpose: Purpose = "attack"
    aim: Aim = "enemy"

    def __init__(self, name: str, means: Means) -> None:
        super().__init__(name)
        self.means = means
        self.aspect: str = means.aspect
        self.cost: int = means.cost
        self.type: str | None = means.type
        self.damage: str = means.damage or "0"
        self.reach = band(means.range)
        self.harms = bool(means.damage)
        afflicts = means.condition or means.stress_dealt
        self.affliction = Affliction(means.condition, means.stress_dealt or 0) if afflicts else None
        shape = f"{means.area} area" if means.area else "attack"
        harm = f"{self.damage} {means.type or 'damage'}" if self.harms else ""
        self.about = self.described(shape, harm)

    def described(self, shape: str, amount: str) -> str:
        means = self.means
        stress = f"{means.stress_dealt} Stress" if means.stress_dealt else ""
        does = ", ".join([part for part in (amount, stress, means.condition) if part])
        return f"{shape} with {means.aspect.title()}, {does}, cost {means.cost}, {means.range}"

    def objection(self, move: Move) -> str | None:
        return cannot_pay(move.actor, self.aspect, self.cost)


class Attack(Offense):
    settings = MappingProxyType({"advantage": ADVANTAGE})

    def __init__(self, name: str, means: Means, die: int, *, weapon: bool) -> None:
        super().__init__(name, means)
        self.weapon = weapon
        self.pools = Pools(die, self.damage)
        self.out_of_range = Pools(die, "1d4") if total(self.damage).dice else self.pools

    def perform(self, table: Table, move: Move) -> None:
        attacker: Character = move.actor
        target: Character = move.targets[0]
        pools = self.pools
        attack = check(table, attacker, self.aspect, ATTACK)
        if self.weapon and attacker.distance(target) > self.reach:
            attack.add("wrong range", -1)
            pools = self.out_of_range
        attack.aim_at(target)
        dice = d4s(attack, number_of(move, "advantage") if move.settings else 0, target)
        rolled = action_roll(table, attacker, "attack", pools.of(dice), attack.sources)
        pay(attacker, self.cost)
        to_hit = target.numbers.to_hit
        tell_attack(table, target, attacker, self.name, rolled, to_hit)
        if self.harms:
            raw = (
                adjusted("hit_damage", attacker, target, rolled - to_hit) if rolled > to_hit else 0
            )
            wound(table, target, raw, self.type, attacker, self.affliction)
        elif self.affliction is not None and rolled > to_hit:
            afflict(table, target, self.affliction, attacker)


@saved
class Blast(NamedTuple):
    """An area effect once it is rolled: all that its targets need to know."""

    caster: Character
    dc: int
    damage: int
    type: str | None
    resist: str
    on_success: str
    condition: str | None
    stress: int = 0
    #: The targets who get free if another falls, and whom odds must therefore keep in mind.
    held: tuple[Character, ...] = ()


class Area(Offense):
    area = True

    def __init__(self, name: str, means: Means) -> None:
        super().__init__(name, means)
        self.size = means.area or ""
        expression = total(self.damage).expression
        self.riskable = expression.plain and bool(expression.dice)
        self.modifier = expression.total([0] * len(expression.dice)) if self.riskable else 0

    def perform(self, table: Table, move: Move) -> None:
        caster, means = move.actor, self.means
        casting = check(table, caster, means.aspect, ATTACK, load=False)
        dice = pool(casting.at_least(1), caster.numbers.check_die)
        dc = action_roll(table, caster, "Resistance DC", dice, casting.sources)
        if self.riskable and caster.rulings.risk_dice:
            shown = damage_faces(table, caster, self.damage)
            risked = at_risk(table.choose(caster, RISK, among=shown), shown)
            damage = sum(shown) - risked + self.modifier
        else:
            risked, damage = 0, action_roll(table, caster, "damage", total(self.damage))
        pay(caster, means.cost)
        dc, damage = dc + risked, max(0, damage)
        table.tell(Cast(caster, self.name, move.targets, dc, damage, risked))
        held = tuple([who for who in move.targets if is_held(who)]) if caster.state.effects else ()
        resist, success, stress = means.resist or "", means.on_success, means.stress_dealt or 0
        blast = Blast(caster, dc, damage, self.type, resist, success, means.condition, stress, held)
        sweep(table, resistance_check, move.targets, blast)


@lru_cache(maxsize=256)
def risk_dice(damage: str) -> Pickable:
    return Pickable(faces(damage), RISK, at_risk)


def damage_faces(table: Table, caster: Character, damage: str) -> tuple[int, ...]:
    roll = risk_dice(damage)
    return roll.read(roll.dice) if is_critical(caster) else table.roll(caster, "damage", roll)


def at_risk(choice: str, shown: tuple[int, ...]) -> int:
    """How much the caster moves from the damage to the DC."""
    if choice == "none":
        return 0
    named = {"highest": shown[:1], "lowest": shown[-1:], "all": shown}
    return sum(named.get(choice) or faces_in(choice))


@saved
def resistance_check(table: Table, target: Character, blast: Blast) -> None:
    if not target.standing:
        return
    rulings = target.rulings
    resisting = check(table, target, blast.resist, DEFENSE, load=rulings.load_on_resistance)
    resisting.aim_at(blast.caster)
    resisted = resisting.roll("Resistance Check", meets(dice_of(resisting), blast.dc))
    damage = adjusted("area_damage", blast.caster, target, blast.damage) if blast.damage else 0
    if resisted:
        table.tell(Resisted(target))
        damage = half(target, damage) if blast.on_success == "half" else 0
    if rulings.area_evasion:
        damage -= target.numbers.to_hit
    wound(table, target, damage, blast.type, blast.caster)
    if blast.condition and not resisted:
        inflict(table, target, blast.condition, blast.caster, blast.dc)
    if blast.stress and not resisted:
        table.then(take_stress, target, blast.stress, blast.caster)


@saved
def take_stress(table: Table, target: Character, points: int, by: Character) -> None:
    """After the wound, for which the boxes may be wanted first."""
    if target.standing:
        mark_stress(table, target, points, by)
