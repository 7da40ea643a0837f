"""Initiative, and what the start and the end of a turn reset."""

from fracas.dice.rolls import pool
from fracas.engine.table import Table
from fracas.rulesets.aspect.checks import d4s
from fracas.rulesets.aspect.parts import ACTED, LOAD, MOVED, Character


def initiative(table: Table, who: Character) -> int:
    dice, sources = d4s(table, who, "reflex")
    return table.roll(who, "initiative", pool(dice, 4), sources)


def tie_break(who: Character) -> int:
    return who.numbers.scores["reflex"]


def start_turn(table: Table, who: Character) -> None:
    who[LOAD] = who.numbers.fresh_load


def end_turn(table: Table, who: Character) -> None:
    who[ACTED] = who[MOVED] = 0
