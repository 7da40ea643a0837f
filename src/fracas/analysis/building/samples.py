"""Playing one mix: who wins, and by how much."""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from fracas.analysis.building.aims import Aim
from fracas.analysis.simulation.tally import DRAW, Tally
from fracas.analysis.simulation.trial import PackedTrial, Plans
from fracas.analysis.tactics.observation import left
from fracas.engine.state import State

#: A share of health is counted in so many parts, so that the order of adding never matters.
PARTS = 1000
#: A mix is given up when it is too far off by so many standard errors.
_DOUBT = 1.5


@dataclass
class Sample:
    plans: Plans
    tally: Tally = field(default_factory=Tally)
    #: The health that the party and its enemies lost, summed over the fights. Losers lose all.
    lost: tuple[int, int] = (0, 0)

    def add(self, other: "Sample") -> None:
        self.tally.add(other.tally)
        self.lost = self.lost[0] + other.lost[0], self.lost[1] + other.lost[1]

    def next_of(self, numbers: range, first: int) -> range:
        """Those to play next: the `first` few, and then as many again as it has."""
        return numbers[self.tally.fights : max(first, 2 * self.tally.fights)]

    @property
    def rounds(self) -> float:
        endings = self.tally.endings.items()
        return sum(rounds * count for (_, rounds, _), count in endings) / self.tally.fights

    @property
    def wins(self) -> float:
        return self.tally.wins(0) / self.tally.fights

    @property
    def draws(self) -> float:
        return self.tally.wins(DRAW) / self.tally.fights

    @property
    def error(self) -> float:
        """The standard error of a chance near the target, in the units of `Aim.miss`."""
        return 0.5 / sqrt(self.tally.fights)


class Gauge(NamedTuple):
    """It says whether a sample may yet come `within` so much of the aim."""

    aim: Aim
    within: float
    #: What better plans are likely to add to an even chance.
    gain: float

    def rate(self, sample: Sample) -> float:
        rate = self.aim.rate(sample.tally)
        return rate + self.gain * 4 * rate * (1 - rate)

    def rules_out(self, sample: Sample) -> bool:
        return self.aim.miss(self.rate(sample)) > self.within + _DOUBT * sample.error


def _health(state: State) -> list[int]:
    offsets = [state.offset_of(track) for track in state.rules.healths]
    return [sum(left(who, offsets) for who in side if who.standing) for side in state.sides]


def play_sample(packed: PackedTrial, plans: Plans, seed: int, numbers: range) -> Sample:
    arena = packed.arena(plans=plans)
    state, lost = arena.state, [0, 0]
    full = [
        max(1, sum(track.usual(who) for who in side for track in state.rules.healths))
        for side in state.sides
    ]
    for number in numbers:
        winner = arena.fight(seed, number)[0]
        for side, health in enumerate(_health(state)):
            kept = PARTS * health // full[side] if winner in (side, DRAW) else 0
            lost[side] += max(0, PARTS - kept)
    return Sample(plans, arena.collect(), (lost[0], lost[1]))


def play_while_near(
    packed: PackedTrial, tried: list[Plans], seed: int, gauge: Gauge, first: int, numbers: range
) -> Sample:
    """Under whichever of the plans serves the party best in the `first` fights.

    It is all in one worker, since the tactics take long to get to know a new mix.
    """
    samples = [play_sample(packed, plans, seed, numbers[:first]) for plans in tried]
    sample = max(samples, key=lambda own: own.lost[1] - own.lost[0])
    while not gauge.rules_out(sample) and (part := sample.next_of(numbers, first)):
        sample.add(play_sample(packed, sample.plans, seed, part))
    return sample
