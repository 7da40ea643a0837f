"""A review, as plain values."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from fracas.analysis.review.course import Cause
from fracas.analysis.simulation.intervals import Mean, Rate

Ending = Literal["won", "lost", "drawn", "ended", "unfinished"]


@dataclass(frozen=True)
class ReviewedTurn:
    """A turn, and the party's chance of winning once it was over."""

    #: 0 for initiative.
    round: int
    who: str
    chance: Rate


@dataclass(frozen=True)
class TurningPoint:
    """What one cause did to the party's chance in one turn, where that is far beyond the noise."""

    #: Its place in `Review.turns`, from 0.
    turn: int
    cause: Cause
    change: Mean
    text: str


@dataclass(frozen=True)
class Share:
    """What one cause did to the party's chance over the whole fight."""

    label: str
    change: Mean
    #: In points with their margin, or that it is too small to tell.
    text: str


@dataclass(frozen=True)
class Review:
    """How the party's chance of winning moved through a fight, and why. It is for the GM alone."""

    title: str
    party: str
    #: `ended` is by the GM, with no winner.
    ending: Ending
    verdict: str
    opening: Rate
    #: 1 or 0; or for a fight that was `ended` or is `unfinished`, the chance at that point.
    result: Rate
    #: Of a long fight, only some.
    turns: tuple[ReviewedTurn, ...]
    turning_points: tuple[TurningPoint, ...]
    #: For `luck`, the choices of the `party` and of its `enemies`, and if there was any, for the
    #: `gm`'s own hand and for what is `mixed`. They add up to the `result` less the `opening`.
    shares: Mapping[Cause, Share]
    #: What the figures rest on.
    notes: tuple[str, ...]
    #: What the game calls a round.
    round_word: str
    #: From each point.
    fights: int
    seed: int
    stopped: bool

    def to_json(self) -> dict[str, Any]:
        """The review as data for `json.dumps`."""
        return asdict(self)
