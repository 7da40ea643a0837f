"""Initiative, and what happens as a Turn starts and as the fight ends."""

from typing import Final

from fracas.engine.table import Table
from fracas.engine.tracks import Track
from fracas.rulesets.axiom import fatigue, movement
from fracas.rulesets.axiom.parts import (
    ACTED,
    AT_EASE,
    MINOR_USED,
    MOVED,
    REACTED,
    Character,
    attribute,
)
from fracas.rulesets.axiom.pools import Pool
from fracas.rulesets.axiom.zones import is_inside, zones

_RENEWED: Final[tuple[Track, ...]] = (ACTED, MINOR_USED, MOVED, REACTED, AT_EASE)


def initiative(table: Table, who: Character) -> int:
    pool = Pool(table, who, "initiative")
    pool.add_attribute("speed")
    pool.add_attribute("wit")
    return pool.roll("initiative", pool.finish())


def tie_break(who: Character) -> int:
    return attribute(who, "speed")


def start_turn(table: Table, who: Character) -> None:
    who.clear(_RENEWED)
    fatigue.use_clear(table, who, "turns")
    for zone in zones(who, "protective_zone"):
        if is_inside(zone, who):
            movement.intrude(table, who, zone)


def end_fight(table: Table) -> None:
    for who in table.state.cast:
        who[AT_EASE] = 1
