"""Initiative, and what happens as a Turn starts."""

from fracas.engine.table import Table
from fracas.rulesets.axiom import fatigue, movement, recovery
from fracas.rulesets.axiom.conditions import suffered
from fracas.rulesets.axiom.parts import ACTED, MOVED, REACTED, Character, attribute
from fracas.rulesets.axiom.pools import Pool
from fracas.rulesets.axiom.zones import is_inside, zones


def initiative(table: Table, who: Character) -> int:
    pool = Pool(table, who, "initiative")
    pool.add_attribute("speed")
    pool.add_attribute("wit")
    roll = pool.finish()
    return table.roll(who, "initiative", roll, pool.sources)


def tie_break(who: Character) -> int:
    return attribute(who, "speed")


def start_turn(table: Table, who: Character) -> None:
    who[ACTED] = who[MOVED] = who[REACTED] = 0
    fatigue.use_clear(table, who, "turns")
    for effect, condition in suffered(who):
        if condition.damage:
            kind = condition.damage_type or ""
            table.then(recovery.suffer, who, effect.name, condition.damage, kind)
    for zone in zones(who, "protective_zone"):
        if is_inside(zone, who):
            movement.intrude(table, who, zone)
