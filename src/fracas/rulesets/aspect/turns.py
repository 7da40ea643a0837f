"""Initiative, and what the start and the end of a turn reset."""

from typing import Final

from fracas.engine.pools import INITIATIVE
from fracas.engine.table import Table
from fracas.engine.tracks import Track
from fracas.rulesets.aspect.checks import check, dice_of
from fracas.rulesets.aspect.conditions import reset_load, start_loaded
from fracas.rulesets.aspect.last_stand import drop_out_if_spent
from fracas.rulesets.aspect.parts import ACTED, MOVED, Character

_USED_IN_A_TURN: Final[tuple[Track, ...]] = (ACTED, MOVED)


def initiative(table: Table, who: Character) -> int:
    if who.conditions:
        start_loaded(who)
    reflex = check(table, who, "reflex", INITIATIVE)
    return reflex.roll("initiative", dice_of(reflex))


def tie_break(who: Character) -> int:
    return who.numbers.scores["reflex"]


def start_turn(table: Table, who: Character) -> None:
    reset_load(who)


def end_turn(table: Table, who: Character) -> None:
    who.clear(_USED_IN_A_TURN)
    if who.numbers.last_stand:
        drop_out_if_spent(table, who)


def end_fight(table: Table) -> None:
    for who in table.state.active:
        drop_out_if_spent(table, who)
