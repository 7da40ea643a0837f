"""The course of a fight: moments to simulate from, and what led from each to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from fracas.engine.replay import answered
from fracas.engine.state import State
from fracas.play.record.snapshots import decode, encode

T = TypeVar("T")
#: The dice, a choice by the `party` or its `enemies`, the GM's own hand, or several of these.
Cause = Literal["luck", "party", "enemies", "gm", "mixed"]


class Moment(NamedTuple):
    """Where a fight stood. Once it is over, there is only whether the party `won`."""

    #: Which of the fight's setups was in force.
    setup: int = 0
    round: int = 0
    #: The state's key, and the answers that its next step has had since.
    held: Any = ()
    won: bool | None = None

    def packed(self) -> "Moment":
        """As plain data, which fits any state of the same setup."""
        return self._replace(held=encode(self.held))

    def put(self, state: State) -> None:
        """Bring a state to a `packed` moment."""
        key, answers = decode(self.held, state.cast)
        state.restore(key)
        state.round = self.round
        for answer in answers:
            state.agenda[-1] = answered(state.agenda[-1], answer)


class Stretch(NamedTuple):
    """All from one moment to the next."""

    cause: Cause
    #: The choice or the edit, in words.
    said: str = ""
    #: What the tactics would have chosen, if that can be said.
    usual: str = ""


class Told(NamedTuple):
    """An event, and whom it is about."""

    kind: str
    text: str
    who: str = ""


class Turn(NamedTuple):
    round: int
    #: Empty for initiative.
    who: str
    #: Where it begins, among the `moments` and among what was `told`.
    moment: int
    line: int


@dataclass
class Course:
    """Stretch N leads from moment N to moment N + 1."""

    moments: list[Moment] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    told: list[Told] = field(default_factory=list)
    #: How many inputs did not come out as stored when they were played again.
    unrepeated: int = 0
    #: Whether the first was among them, so that the course starts after it.
    starts_late: bool = False

    def turn_ends(self) -> list[int]:
        return [*(turn.moment for turn in self.turns[1:]), len(self.stretches)]

    def thinned(self, most_turns: int, most_moments: int) -> tuple[list[int], list[int]]:
        """The turns to show and the moments to simulate from, evenly spread if there are too many.

        A stretch can be told from its neighbors only if both of its ends are kept.
        """
        ends, causes = self.turn_ends(), [stretch.cause for stretch in self.stretches]
        changes = {n for n in range(1, len(causes)) if causes[n - 1] != causes[n]}
        room = max(most_moments // 2, most_moments - 1 - len(changes))
        turns = _evenly(range(len(ends)), min(most_turns, room))
        kept = {0, *(ends[turn] for turn in turns)}
        if len(kept | changes) <= most_moments:
            return turns, sorted(kept | changes)
        for wanted in (("gm",), ("party", "enemies")):
            own = [n for n, cause in enumerate(causes) if cause in wanted]
            for number in _evenly(own, (most_moments - len(kept)) // 2):
                kept |= {number, number + 1}
        return turns, sorted(kept)


def _evenly(items: Sequence[T], most: int) -> list[T]:
    """With the last among them."""
    count = min(most, len(items))
    return [items[len(items) * (n + 1) // count - 1] for n in range(count)]
