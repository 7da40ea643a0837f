"""What plays a combatant when no person does."""

from fracas.engine.actions import Move, act
from fracas.engine.questions import Question
from fracas.engine.state import Combatant, State
from fracas.engine.turns import end_turn


class Tactics:
    """Decides from the state alone, so that exact odds can follow it."""

    name = ""

    def move(self, who: Combatant) -> Move | None:
        """A legal move for someone whose turn it is, or None if they are done."""
        raise NotImplementedError

    def answer(
        self,
        who: Combatant | None,
        question: Question,
        options: tuple[str, ...],
        among: tuple[int, ...],
    ) -> str:
        """One of the legal answers."""
        raise NotImplementedError


def play_on(state: State, tactics: Tactics) -> bool:
    """With nothing pending, put the next move or turn on the agenda. False if the fight is over."""
    if state.decided():
        return False
    for who in state.active:
        if who.standing and (move := tactics.move(who)) is not None:
            state.agenda.append((act, (move,)))
            return True
    state.agenda.append((end_turn, ()))
    return True
