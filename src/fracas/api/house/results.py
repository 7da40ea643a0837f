"""What a house rule does to some encounters."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from fracas.analysis.simulation.intervals import Mean
from fracas.api.house.gathering import LeftOut


@dataclass(frozen=True)
class RuleEffect:
    """One figure as the game is `written`, and under the `house` rule."""

    written: float
    house: float
    #: The second less the first, with its 95% interval.
    difference: Mean
    #: Whether it is more than luck, allowing for how many figures were compared.
    real: bool


@dataclass(frozen=True)
class ComparedEncounter:
    """What a house rule does to one encounter."""

    #: Its file, or its name among the kept ones or the examples.
    name: str
    title: str
    #: How many pairs were played. Each encounter has a seed of its own, made from the run's.
    fights: int
    seed: int
    #: By `win`, `draws`, `party_down` and `rounds`.
    effects: Mapping[str, RuleEffect]
    #: How the two versions differ from the file, and what may mislead.
    notes: tuple[str, ...]


@dataclass(frozen=True)
class HouseComparison:
    """A house rule against the game as written, in each of some encounters and over all."""

    ruleset: str
    #: The set's name; empty for rulings alone.
    house_rules: str
    #: A sentence on each thing that it changes.
    changes: tuple[str, ...]
    verdict: str
    #: The averages of the `encounters`, each of which counts the same.
    overall: Mapping[str, RuleEffect]
    encounters: tuple[ComparedEncounter, ...]
    left_out: tuple[LeftOut, ...]
    #: How many pairs of fights were asked for in each encounter.
    fights: int
    seed: int
    tactics: str
    choose: Mapping[str, str]
    #: The game's word for a round.
    round: str
    stopped: bool

    def to_json(self) -> dict[str, Any]:
        """As `fracas house compare --json` prints it."""
        return asdict(self)
