"""How an encounter tends to go."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from fracas.analysis.simulation.intervals import Mean, Rate

_NEVER, ALWAYS = Rate(0.0, 0.0, 0.0), Rate(1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Performance:
    """How one combatant fares in a fight."""

    side: str
    #: Health taken from enemies, and health lost.
    dealt: Mean
    taken: Mean
    #: The chance of going down at some point, even if only until a heal.
    down: Rate
    fled: Rate
    #: How often it uses each action, and gives each answer as `question=option`; the most first.
    used: Mapping[str, Mean]
    #: The chance that a rolled count brings it. Its other figures are of the fights that it is in.
    comes: Rate = ALWAYS


@dataclass(frozen=True)
class ChosenPlan:
    """What a side agreed on, as `smart` found it by trial."""

    #: As tactics are written, to have a side play so again or at the table.
    tactics: str
    #: As a GM would say it.
    words: str


@dataclass(frozen=True)
class End:
    """One way in which the fights ended."""

    #: None for a draw.
    winner: str | None
    #: A word such as `down`, `fled`, `hold` or `stalled`; and the same as a GM would say it.
    how: str
    words: str
    share: Rate


@dataclass(frozen=True)
class Simulation:
    """How an encounter tends to go. An exact one has no fights and no seed."""

    fights: int
    seed: int | None
    exact: bool
    wins: Mapping[str, Rate]
    draws: Rate
    rounds: Mean
    tactics: str
    rulings: Mapping[str, object] = field(repr=False)
    title: str = ""
    #: The answers that were fixed for everyone.
    choose: Mapping[str, str] = field(default_factory=dict)
    #: The chance that anyone in the party, which is the first side, goes down at some point.
    party_down: Rate = _NEVER
    #: A word from `easy` to `hopeless`, or `stalemate`; and the same in a few sentences.
    difficulty: str = ""
    verdict: str = ""
    combatants: Mapping[str, Performance] = field(default_factory=dict, repr=False)
    #: The share of fights that last each number of rounds, and in which so many of the party
    #: go down. Both are empty in an exact one.
    lengths: Mapping[int, float] = field(default_factory=dict, repr=False)
    downs: Mapping[int, float] = field(default_factory=dict, repr=False)
    #: The numbers of the `typical` fight and of the party's `worst` and `best`.
    notable: Mapping[str, int] = field(default_factory=dict)
    #: Whether it was stopped before all the fights that were asked for.
    stopped: bool = False
    #: What makes the figures mislead: a sentence for each kind of foe that has no attack.
    warnings: tuple[str, ...] = ()
    #: By side, its goal in words.
    goals: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: What the game's own rule of thumb says of the encounter, if it has one.
    rating: str = ""
    #: For each side of which anyone plays plain `smart`.
    plans: Mapping[str, ChosenPlan] = field(default_factory=dict, repr=False)
    #: By winner, with the draws last.
    endings: tuple[End, ...] = field(default=(), repr=False)

    @property
    def win(self) -> Rate:
        """The party's wins."""
        return next(iter(self.wins.values()))

    def to_json(self) -> dict[str, Any]:
        """The figures as data for `json.dumps`, as `--json` prints them."""
        return asdict(self)
