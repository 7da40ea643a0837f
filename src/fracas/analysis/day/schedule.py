"""A day to simulate, and how the party goes through it, as plain data for any worker."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fracas.analysis.day.recovery import Limits
from fracas.analysis.simulation.trial import PackedTrial, Plans, Trial
from fracas.engine.setup import Setup
from fracas.play.record.snapshots import SavedSetup, setup_to

#: The words for a gap with no rest, in which the party heals or does not.
HEAL, NO_REST = "heal", "none"
#: The rests between two fights. With none the party still heals, and with None not even that.
Rests = tuple[str, ...] | None


@dataclass(frozen=True)
class Leg:
    """One fight of a day, and the time before it."""

    #: Its `carried` says who comes. Each day puts their state of that day in its place.
    trial: Trial
    rests: Rests = None
    #: The party alone, as it is between the fights.
    between: Setup | None = None


class Conduct(NamedTuple):
    """How the party heals before one fight, and how all sides play in it."""

    limits: Limits
    plans: Plans


#: One for each fight.
Policy = tuple[Conduct, ...]


class PackedLeg(NamedTuple):
    trial: PackedTrial
    rests: Rests
    between: SavedSetup | None


class PackedDay(NamedTuple):
    token: str
    legs: tuple[PackedLeg, ...]
    party: tuple[str, ...]


@dataclass(frozen=True)
class Schedule:
    legs: tuple[Leg, ...]
    #: The lasting ids of those who go from fight to fight.
    party: tuple[str, ...]

    @cached_property
    def packed(self) -> PackedDay:
        legs = (
            PackedLeg(leg.trial.packed, leg.rests, setup_to(leg.between) if leg.between else None)
            for leg in self.legs
        )
        return PackedDay(secrets.token_hex(8), tuple(legs), self.party)
