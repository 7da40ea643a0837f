"""How a day tends to go."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.results import ChosenPlan


@dataclass(frozen=True)
class CharacterLeft:
    """What one character has left, over the days that get so far."""

    #: All their health tracks together, as a share of the full ones. It is 0 while they are down.
    health: Mean
    #: Each track that lasts from fight to fight.
    tracks: Mapping[str, Mean]
    #: The chance that they are down.
    down: Rate
    #: The uses of each item.
    items: Mapping[str, Mean]
    #: The chance of each lasting effect, or state such as fatigue; the likeliest first.
    effects: Mapping[str, Rate]


@dataclass(frozen=True)
class PartyLeft:
    """What the party has left, over the days that get so far."""

    #: Everyone's together, as a share.
    health: Mean
    characters: Mapping[str, CharacterLeft]


@dataclass(frozen=True)
class DayFight:
    """One fight of a day."""

    title: str
    #: Of all days: those that get to it, and those that end at it.
    reached: Rate
    ends: Rate
    #: Of the days that reach it. If none does, they run from 0 to 1.
    win: Rate
    draws: Rate
    #: What comes before it: `none`, `heal`, or rests joined by `+`. Empty for the first.
    rest: str
    #: By character, how often they use each heal before it.
    heals: Mapping[str, Mapping[str, Mean]]
    #: As it begins. None if no day reaches it.
    before: PartyLeft | None
    #: What the party spends or saves in it, in words. Empty if there was no such choice.
    spending: str
    plans: Mapping[str, ChosenPlan] = field(repr=False)
    tactics: str = field(repr=False)
    rulings: Mapping[str, object] = field(repr=False)


@dataclass(frozen=True)
class DayCharacter:
    """One of the party, and their risk."""

    #: The chance of going down at some point in the day, even if only until a heal.
    down: Rate
    #: The same in each fight, of the days that reach it.
    down_in: tuple[Rate, ...]
    #: Each health track when it is full.
    full: Mapping[str, int]


@dataclass(frozen=True)
class Day:
    """How several fights in a row tend to go. A day ends at the first that is not won."""

    days: int
    seed: int
    through: Rate
    fights: tuple[DayFight, ...]
    #: The chance that any of the party goes down at some point.
    party_down: Rate
    characters: Mapping[str, DayCharacter] = field(repr=False)
    #: As the last fight is won. None if it never is.
    after: PartyLeft | None = field(repr=False)
    verdict: str
    #: The campaign or the fight whose party starts the day as it is now. Empty for a file's.
    starts_from: str
    #: The answers that were fixed.
    choose: Mapping[str, str]
    #: Display words: `round`, `gm`, and each track's label.
    terms: Mapping[str, str] = field(repr=False)
    #: Whether it was stopped before all the days that were asked for.
    stopped: bool
    #: What may make the figures mislead, each in a sentence.
    warnings: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        """The figures as data for `json.dumps`, as `--json` prints them."""
        return asdict(self)
