"""Combat Flow, who shares a turn, and what Rotations and turns reset."""

from fracas.dice.rolls import pool
from fracas.engine.state import Turn
from fracas.engine.table import Table
from fracas.engine.turns import FIRST, LAST
from fracas.rulesets.pathwalker.events import Paired
from fracas.rulesets.pathwalker.parts import ACTIONS, SPARE_DIE_SPENT, Character
from fracas.rulesets.pathwalker.rolls import partners, rolls_combat_flow


def initiative(table: Table, who: Character) -> int:
    if not rolls_combat_flow(who):
        return FIRST if who.rulings.enemy_turn == "first" else LAST
    swiftness = who.sheet.traits.swiftness
    return table.roll(who, "Combat Flow", pool(1, 6, str(swiftness)))


def shares_turn(who: Character, other: Character) -> bool:
    return who.side == other.side or not rolls_combat_flow(who)


def joined_turn(table: Table, turn: Turn) -> None:
    if paired := partners(turn[-1]):
        table.tell(Paired((*paired, turn[-1])))


def start_round(table: Table) -> None:
    for who in table.state.cast:
        who[SPARE_DIE_SPENT] = 0


def start_turn(table: Table, who: Character) -> None:
    who[ACTIONS] = who.numbers.actions_per_turn


def end_turn(table: Table, who: Character) -> None:
    who[ACTIONS] = 0
