"""Whether a fight is over, who has won, and what happens then."""

from typing import Final, NamedTuple

from fracas.engine.effects import FIGHT_END
from fracas.engine.goals import PROTECT, is_holding
from fracas.engine.state import Combatant, State
from fracas.engine.table import Table
from fracas.engine.tracks import DOWN, EXPECTED, STANDING


class Outcome(NamedTuple):
    """How a fight has ended. With no winner, either nobody is left or the rules call it `drawn`."""

    #: The number of the side that has won.
    winner: int | None
    drawn: bool = False
    #: The kind of goal that decided it, if one did: the winner's, or a loser's `protect`.
    goal: str = ""


_NOBODY_LEFT: Final = Outcome(None)
_DRAWN: Final = Outcome(None, drawn=True)


def outcome_of(state: State) -> Outcome | None:
    """None while the fight goes on. Every driver asks this, after every move."""
    if state.goals:
        return _with_goals(state)
    # The two enemies who were standing last time nearly always still are, which saves a search.
    one, other = state.rival_cell, state.other_rival_cell
    if one == other or state.cells[one] != STANDING or state.cells[other] != STANDING:
        left = _one_of_each_side_left(state)
        if len(left) < 2:
            return Outcome(left[0].side) if left else _NOBODY_LEFT
        state.rival_cell, state.other_rival_cell = left[0].base, left[1].base
    return _DRAWN if state.drawn is not None and state.drawn(state) else None


def _with_goals(state: State) -> Outcome | None:
    """A goal that is met wins, even for a side that fell in meeting it. Two at once are a draw."""
    met = [(goal.side, how) for goal in state.goals if (how := goal.met())]
    if met:
        return Outcome(met[0][0] if len(met) == 1 else None, len(met) > 1, met[0][1])
    failed = [goal.side for goal in state.goals if goal.failed]
    standing = [who.side for who in _one_of_each_side_left(state)]
    left = [side for side in standing if side not in failed]
    if len(left) < 2:
        return Outcome(left[0] if left else None, goal=PROTECT if left != standing else "")
    drawn = state.drawn is not None and state.drawn(state)
    return _DRAWN if drawn and not is_holding(state) else None


def _one_of_each_side_left(state: State) -> list[Combatant]:
    """For each side, one who is standing or still to arrive.

    It takes the last on the side, who is likely to stay in longest.
    """
    found = []
    for members in state.sides:
        for who in members[::-1]:
            if state.cells[who.base] in (STANDING, EXPECTED):
                found.append(who)
                break
        else:
            if (may_get_up := state.may_get_up) is not None:
                found += [who for who in members if who.status == DOWN and may_get_up(who)][:1]
    return found


def conclude(table: Table) -> None:
    """End the effects that last for the fight, and let the game do what it does afterwards.

    That may heal or refill someone, so read the outcome first. It may also leave steps to run.
    """
    table.floor = len(table.state.agenda)
    table.tick(FIGHT_END)
    table.state.rules.end_fight(table)
