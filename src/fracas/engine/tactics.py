"""What plays a combatant when no person does."""

from typing import Final

from mypy_extensions import mypyc_attr

from fracas.engine.actions import Move, act
from fracas.engine.outcome import outcome_of
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State, Turn
from fracas.engine.steps import Step
from fracas.engine.tracks import STANDING
from fracas.engine.turns import end_turn
from fracas.errors import IllegalError
from fracas.text import listed

#: Moves in one round, for each combatant, that can only be tactics going in circles.
MOST_MOVES: Final = 200
_END_TURN: Final[Step] = (end_turn, ())


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactics:
    """Decides from the state alone, so that exact odds can follow it and a seed can repeat it."""

    #: False if no answer of theirs reads `Table.past`, which a driver then need not keep.
    looks_back = True

    def __init__(self) -> None:
        self.name = ""

    def move(self, who: Combatant) -> Move | None:
        """A legal move for someone whose turn it is, or None if they are done."""
        raise NotImplementedError

    def next_step(self, who: Combatant) -> Step | None:
        """The same as a step, for tactics that do more than choose a move."""
        move = self.move(who)
        return None if move is None else (act, (move,))

    def in_order(self, turn: Turn) -> Turn:
        """Those who share a turn, in the order in which they take it."""
        return turn

    def answer(self, choice: Choice) -> str:
        """One of the legal answers."""
        return choice.options[0]

    def foregone(self, choice: Choice, cases: int) -> str:
        """The answer to a choice among dice, if it is the same in all `cases` of how they fall."""
        return ""


def next_step(state: State, tactics: Tactics) -> Step:
    """With nothing pending in a fight that is not over: the next move, or the turn's end."""
    turn = state.active
    if len(turn) > 1:
        turn = tactics.in_order(turn)
    for who in turn:
        if who.cells[who.base] == STANDING and (step := tactics.next_step(who)) is not None:
            return step
    return _END_TURN


def endless_turn(state: State) -> IllegalError:
    return IllegalError(f"The tactics never end {listed(state.active)}'s turn.")


def play_on(state: State, tactics: Tactics) -> bool:
    """With nothing pending, put the next step on the agenda. False if the fight is over."""
    if outcome_of(state) is not None:
        return False
    state.agenda.append(next_step(state, tactics))
    return True
