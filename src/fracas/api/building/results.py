"""What building gives, as plain values."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from fracas.analysis.simulation.intervals import Mean, Rate


@dataclass(frozen=True)
class BuiltEncounter:
    """One mix of foes, and how the party fares against it."""

    title: str
    #: By name in the bestiary, how many there are. The strongest comes first.
    foes: Mapping[str, int]
    #: boss, leader, horde or band.
    shape: str
    win: Rate
    draws: Rate
    party_down: Rate
    rounds: Mean
    #: What the game calls a round.
    round_word: str
    difficulty: str
    #: How many fights those figures are from.
    fights: int
    #: What the figures hang on, in sentences.
    caveats: tuple[str, ...]
    #: By name, what the bestiary says of each foe.
    about: Mapping[str, str] = field(repr=False)
    #: The encounter's file, which needs no other.
    text: str = field(repr=False)


@dataclass(frozen=True)
class Build(BuiltEncounter):
    """The encounter that came nearest to the `target`."""

    target: float
    #: Whether it is within 5 points of that, and has any difficulty that was asked for.
    reached: bool
    stopped: bool
    verdict: str
    #: Further ones that reach the target, if more than one was asked for.
    others: tuple[BuiltEncounter, ...]
    #: What was changed beside the enemies, and which foes were left out.
    warnings: tuple[str, ...]
    seed: int

    def to_json(self) -> dict[str, Any]:
        """The figures as data for `json.dumps`, as `--json` prints them."""
        return asdict(self)


@dataclass(frozen=True)
class BuildProgress:
    #: From 0 to 1, roughly.
    done: float
    doing: str
    #: How many mixes have been played.
    mixes: int
    found: tuple[BuiltEncounter, ...]
    #: While none is found, the best so far.
    nearest: BuiltEncounter | None
