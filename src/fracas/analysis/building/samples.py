"""Playing one mix: who wins, and by how much."""

from dataclasses import dataclass, field

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.planning import Planner, Portfolios
from fracas.analysis.simulation.tally import DRAW, Tally
from fracas.analysis.simulation.trial import PackedTrial, Plans
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.observation import left
from fracas.engine.state import State

#: A share of health is counted in so many parts, so that the order of adding never matters.
PARTS = 1000


@dataclass
class Sample:
    plans: Plans
    tally: Tally = field(default_factory=Tally)
    #: The health that the party and its enemies lost, summed over the fights. Losers lose all.
    lost: tuple[int, int] = (0, 0)
    #: The mean length of the fights in which its plans were tried out, if that is known.
    planning_rounds: float = 0.0

    def add(self, other: "Sample") -> None:
        self.tally.add(other.tally)
        self.lost = self.lost[0] + other.lost[0], self.lost[1] + other.lost[1]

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


@dataclass(frozen=True)
class _Watched(PackedTrial):
    """It keeps count of the fights in its arenas. A plan to keep away can make them very long."""

    played: Sample = field(default_factory=lambda: Sample(()))
    lent: list[Arena] = field(default_factory=list)

    def arena(self, *, paired: bool = False, plans: Plans | None = None) -> Arena:
        self.count()
        self.lent.append(super().arena(paired=paired, plans=plans))
        return self.lent[0]

    def count(self) -> Sample:
        while self.lent:
            self.played.tally.add(self.lent.pop().collect())
        return self.played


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


def plan_and_play(
    packed: PackedTrial, portfolios: Portfolios, effort: int, seed: int, numbers: range
) -> Sample:
    """All in one worker, since the tactics take long to get to know a new mix."""
    watched = _Watched(**vars(packed))
    plans = Planner(watched, portfolios, WorkerPool(effort)).choose(effort)
    planning = watched.count()
    sample = play_sample(packed, plans, seed, numbers)
    sample.planning_rounds = planning.rounds if planning.tally.fights else 0.0
    return sample
