"""What a side fights for, beyond being the last one standing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from fracas.engine.actions import Action, Move
from fracas.engine.events import SideBroke
from fracas.engine.setup import new_uid
from fracas.engine.state import Combatant, State
from fracas.engine.table import Table
from fracas.engine.tracks import (
    ARRIVES_IN,
    DOWN,
    ESCAPED,
    EXPECTED,
    FLED,
    OUT,
    REMOVED,
    STANDING,
    STATUS,
    SURRENDERED,
)
from fracas.text import fold

if TYPE_CHECKING:
    from fracas.engine.models.goals import Goal

HOLD: Final = "hold"
PROTECT: Final = "protect"
DEFEAT: Final = "defeat"
REACH: Final = "reach"
ESCAPE: Final = "escape"


def is_beaten(who: Combatant) -> bool:
    """Whether a goal counts them as down. One who has run away is not."""
    status = who.status
    return status in (DOWN, OUT, SURRENDERED)


def is_in(who: Combatant) -> bool:
    status = who.status
    return status in (STANDING, EXPECTED)


def named_by(state: State, names: tuple[str, ...]) -> tuple[Combatant, ...]:
    """Everyone with one of these names, or of one of these kinds. A new name changes nothing."""
    folded, uids = [fold(name) for name in names], [new_uid(name) for name in names]
    return tuple(
        [
            who
            for who in (state.cast if names else ())
            if fold(who.name) in folded or fold(who.member.kind) in folded or who.uid in uids
        ]
    )


def _there(cast: tuple[Combatant, ...]) -> list[Combatant]:
    """Leave out those whom the GM has removed, or whom a rolled count has not brought."""
    return [who for who in cast if who.status != REMOVED]


def _stayed_away(who: Combatant) -> bool:
    """Their side gave up before they came, so they are no more defeated than one who fled."""
    return who.cell(ARRIVES_IN) > 0


class SideGoal:
    """One side's goal, with its names looked up in one fight."""

    def __init__(self, state: State, side: int, goal: Goal) -> None:
        self.state = state
        self.side = side
        self.goal = goal
        self.members: tuple[Combatant, ...] = state.sides[side]
        self.protected = named_by(state, goal.protect)
        self.targets = tuple([who for who in named_by(state, goal.defeat) if who.side != side])
        where = goal.reach or goal.escape or ""
        #: The place to reach or to escape from; -1 if there is none.
        self.place = state.places.names.index(where) if where in state.places.names else -1
        self.escapes = bool(goal.escape)
        self.names_runners = bool(goal.who)
        runners = named_by(state, goal.who) if goal.who else self.members
        #: Those who must get to the place.
        self.runners: tuple[Combatant, ...] = runners if self.place >= 0 else ()
        #: For how many rounds; 0 if it need not.
        self.holds: int = goal.hold or 0
        #: The percentage of its members at whose loss it gives up, and how; 0 if it never does.
        self.breaks_at: int = goal.flees_at or goal.yields_at or 0
        self.breaks_to = FLED if goal.flees_at else SURRENDERED

    @property
    def is_left(self) -> bool:
        return any(is_in(who) for who in self.members)

    @property
    def failed(self) -> bool:
        return any(is_beaten(who) for who in self.protected)

    @property
    def rounds_to_hold(self) -> int:
        """How many are left, counting the present one."""
        return min(self.state.holds[self.side], self.holds) if self.holds else 0

    def still_running(self) -> list[Combatant]:
        """Those who must get to the place. Unless they are named, only the standing count."""
        there = _there(self.runners)
        return [who for who in there if self.names_runners or who.standing or self.has_arrived(who)]

    def has_arrived(self, who: Combatant) -> bool:
        return who.status == ESCAPED if self.escapes else who.standing and who.place == self.place

    def met(self) -> str:
        """The part of it by which the side has won, if there is one."""
        if self.failed:
            return ""
        targets = [who for who in self.targets if who.status != REMOVED or _stayed_away(who)]
        if targets and all(map(is_beaten, targets)):
            return DEFEAT
        runners = self.still_running()
        if runners and all(self.has_arrived(who) for who in runners):
            return ESCAPE if self.escapes else REACH
        return HOLD if self.holds and not self.state.holds[self.side] and self.is_left else ""

    def losses(self) -> tuple[int, int]:
        """How many are lost, and at how many the side gives up. Later waves count in its size."""
        members = [who for who in _there(self.members) if who.counted]
        lost = [who for who in members if not is_in(who) and who.status != ESCAPED]
        return len(lost), max(1, -(-len(members) * self.breaks_at // 100))


def seat_goals(state: State) -> None:
    """A countdown runs as each round opens, the first too."""
    setup = state.setup
    goals = [(side, setup.goals.get(name)) for side, name in enumerate(setup.sides)]
    state.goals = tuple([SideGoal(state, side, goal) for side, goal in goals if goal is not None])
    if any(goal.holds for goal in state.goals):
        state.holds = tuple([goal.hold + 1 if goal and goal.hold else 0 for _, goal in goals])


def goal_of(who: Combatant) -> SideGoal | None:
    for goal in who.state.goals:
        if goal.side == who.side:
            return goal
    return None


def spared_by(who: Combatant) -> tuple[Combatant, ...]:
    """Enemies who must be taken alive."""
    goal = goal_of(who)
    return () if goal is None else tuple([o for o in goal.protected if o.side != who.side])


def share_at_stake(who: Combatant) -> float:
    """The share of their side's cause that falls with them; 0 for most."""
    share = 0.0
    for goal in who.state.goals:
        if who in goal.protected or (goal.names_runners and who in goal.runners):
            return 1.0
        if who in goal.targets:
            share = max(share, 1 / len(goal.targets))
    return share


def is_holding(state: State) -> bool:
    """Whether a countdown will end the fight, even if nobody can be hurt."""
    return any(goal.holds and goal.is_left and not goal.failed for goal in state.goals)


def count_round(state: State) -> None:
    state.holds = tuple([max(0, left - 1) for left in state.holds])


def give_up_if_beaten(table: Table, between_turns: bool) -> None:
    """A side whose goal has failed leaves at once; one that lost its share, between turns."""
    for goal in table.state.goals:
        lost, limit = goal.losses() if goal.breaks_at and between_turns else (0, 1)
        if not goal.is_left or not (goal.failed or lost >= limit):
            continue
        status = FLED if goal.failed else goal.breaks_to
        if standing := tuple([who for who in goal.members if who.standing]):
            table.tell(SideBroke(standing, status == FLED))
        for who in goal.members:
            if who.standing:
                table.set_status(who, status)
            elif who.status == EXPECTED:
                who.set_cell(STATUS, REMOVED)


class Escape(Action):
    """It costs nothing, but one who cannot move cannot do it."""

    purpose = "move"

    def __init__(self, place: int, place_name: str) -> None:
        super().__init__(ESCAPE)
        self.place = place
        self.about = f"leave the fight by way of {place_name}"

    def objection(self, move: Move) -> str | None:
        who = move.actor
        there = who.place == self.place
        return None if there else f"the way out is at {who.state.places.names[self.place]}"

    def perform(self, table: Table, move: Move) -> None:
        table.set_status(move.actor, ESCAPED)
