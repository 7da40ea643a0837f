"""What time does: conditions that burn on, and rests."""

from fracas.dice.rolls import pool, total
from fracas.engine.effects import SCENE, Effect
from fracas.engine.table import Table
from fracas.rulesets.axiom import fatigue
from fracas.rulesets.axiom.conditions import impairments
from fracas.rulesets.axiom.damage import deal
from fracas.rulesets.axiom.parts import (
    HEALTH,
    LONG_REST,
    SHORT_REST,
    Character,
    attribute,
    saved,
)
from fracas.rulesets.axiom.pools import save


@saved
def suffer(table: Table, who: Character, condition: str, damage: str, kind: str) -> None:
    if who.standing:
        deal(table, who, table.roll(who, condition, total(damage)), kind, None)


def rest(table: Table, who: Character, kind: str) -> None:
    """A rest outlasts the scene, and a long one is a short one too."""
    for moment in dict.fromkeys((SCENE, SHORT_REST, kind)):
        table.tick(moment, who)
    fatigue.rest(table, who, kind)
    for effect, _ in impairments(who) if kind == LONG_REST else ():
        table.then(shake_off, effect)
    table.then(mend, who, kind == LONG_REST)


@saved
def shake_off(table: Table, impairment: Effect) -> None:
    who = impairment.holder
    for effect, condition in impairments(who):
        way, needed = min(condition.lowers), who.numbers.usual_save
        if effect == impairment and save(table, who, way, needed, (effect.name,)):
            table.remove(effect)


@saved
def mend(table: Table, who: Character, long: bool) -> None:
    if who[HEALTH] < HEALTH.usual(who):
        dice = who.sheet.talents.get("fortitude", 0) if long else 0
        rolled = table.roll(who, "rest", pool(dice, 6), (("Fortitude", dice),)) if dice else 0
        table.heal(who, HEALTH, attribute(who, "body") + rolled)
