"""Which variants, played on the same seeds, differ by more than luck.

Fight N of one is set against fight N of the other. If the two were alike, each difference would as
likely have had the other sign, so their sum is tested against the root of the sum of their squares.
For a rate, that is McNemar's test. The risk is shared among all that is compared (Bonferroni).

Team plans are chosen by trial for each variant, so luck has a hand in them too, and more fights do
not wash that out. Where two variants have other plans, each is therefore played again under the
other's, and a difference counts only if it shows under one set of plans or the other.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from fracas.analysis.simulation.tally import DRAW, Tally
from fracas.analysis.simulation.trial import PackedTrial, Plans, Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.plans import NO_PLAN

#: The chance that luck passes for a difference anywhere in one result.
RISK = 0.05
#: What can be compared: three rates, in the order of their bits in an outcome, and the rounds.
MEASURES = ("win", "draws", "party_down", "rounds")
#: A large difference shows in few fights. So those under other plans are looked at after a 16th of
#: them, a quarter and all, and each look has its share of the risk, for each of the two plans.
_LOOKS = ((16, 0.05), (4, 0.05), (1, 0.4))
UNCHECKED = (
    "The run was stopped before variants could be played under each other's team plans, so a "
    "difference may come from the plans alone."
)

#: Two runs by their places in a list, the earlier first.
Pair = tuple[int, int]
#: How many fights differ by each amount.
Changes = Counter[int]


@dataclass
class Run:
    """A variant with its plans, and the fights that it has played from number 1 on."""

    trial: Trial
    tally: Tally = field(default_factory=Tally)
    #: A whole number for each fight, from which `_measured` reads all the measures.
    outcomes: "array[int]" = field(default_factory=lambda: array("I"))

    @property
    def plans(self) -> Plans:
        return self.trial.plans or (NO_PLAN,) * len(self.trial.setup.sides)

    def add(self, other: "Batch") -> None:
        self.tally.add(other[0])
        self.outcomes.extend(other[1])


Batch = tuple[Tally, "array[int]"]


@dataclass(frozen=True)
class Findings:
    """By pair, the measures that differ."""

    real: Mapping[Pair, tuple[str, ...]]
    #: Those that differ as played, but not under the same plans.
    by_plans: Mapping[Pair, tuple[str, ...]]
    warnings: tuple[str, ...]


def play_each(
    packs: Sequence[PackedTrial], plans: Plans | None, seed: int, numbers: range
) -> list[Batch]:
    """The same fights of each. `plans` take the place of their own."""
    batches = []
    for packed in packs:
        arena, outcomes = packed.arena(plans=plans, among=len(packs)), array("I")
        for number in numbers:
            winner, rounds, fallen = arena.fight(seed, number)
            outcomes.append((winner == 0) | (winner == DRAW) << 1 | bool(fallen) << 2 | rounds << 3)
        batches.append((arena.collect(), outcomes))
    return batches


def _measured(outcome: int, measure: str) -> int:
    return outcome >> 3 if measure == "rounds" else outcome >> MEASURES.index(measure) & 1


def changes_in(measure: str, first: Iterable[int], second: Iterable[int]) -> Changes:
    """The second less the first, in the fights that both have played."""
    changes = Changes()
    for (before, after), count in Counter(zip(first, second, strict=False)).items():
        changes[_measured(after, measure) - _measured(before, measure)] += count
    return changes


def sums_of(changes: Changes) -> tuple[int, int]:
    """Their sum, and the sum of their squares."""
    total, squares = (sum(by**power * count for by, count in changes.items()) for power in (1, 2))
    return total, squares


def lean(changes: Changes, risk: float) -> int:
    """1 if they rise by more than luck would have them, -1 if they fall so, and else 0."""
    total, squares = sums_of(changes)
    if abs(total) - 1 <= -NormalDist().inv_cdf(risk / 2) * sqrt(squares):
        return 0
    return 1 if total > 0 else -1


def tell_apart(
    runs: Sequence[Run],
    asked: Mapping[Pair, Sequence[str]],
    seed: int,
    workers: WorkerPool,
    among: int = 1,
) -> Findings:
    """`asked` has the measures to compare for each pair. The risk is shared `among` results."""
    risk = RISK / among / max(1, sum(map(len, asked.values())))
    found: dict[Pair, list[str]] = {}
    doubts: dict[Pair, dict[str, int]] = {}
    for pair, measures in asked.items():
        first, second = (runs[index] for index in pair)
        ways = {m: lean(changes_in(m, first.outcomes, second.outcomes), risk) for m in measures}
        found[pair] = [measure for measure in measures if ways[measure]]
        if first.plans != second.plans and len(first.plans) == len(second.plans):
            doubts[pair] = {measure: ways[measure] for measure in found[pair]}
    for replayed in (1, 0):
        waiting: dict[tuple[int, Plans], list[Pair]] = defaultdict(list)
        for pair in sorted((pair for pair in doubts if doubts[pair]), key=lambda p: p[replayed]):
            waiting[pair[replayed], runs[pair[1 - replayed]].plans].append(pair)
        for (index, plans), pairs in waiting.items():
            others = [(runs[pair[1 - replayed]], doubts[pair]) for pair in pairs]
            _settle(runs[index], plans, others, 1 if replayed else -1, risk, seed, workers)
    unchecked = workers.stopped and any(doubts.values())
    left = {pair: () if unchecked else tuple(doubts.get(pair, ())) for pair in asked}
    real = {pair: tuple(m for m in found[pair] if m not in left[pair]) for pair in asked}
    return Findings(real, left, (UNCHECKED,) * unchecked)


def _settle(
    run: Run,
    plans: Plans,
    others: list[tuple[Run, dict[str, int]]],
    sign: int,
    risk: float,
    seed: int,
    workers: WorkerPool,
) -> None:
    """Play a run under the plans of some others, and strike out each doubt that this lifts.

    A doubt is a measure and the way that it leaned. `sign` is 1 if the run is the second of each.
    """
    again = Run(run.trial)
    for part, share in _LOOKS:
        numbers = range(len(again.outcomes) + 1, len(run.outcomes) // part + 1)
        tasks = (([run.trial.packed], plans, seed, batch) for batch in workers.batches(numbers))
        for (batch,) in workers.play(play_each, tasks, counted=False):
            again.add(batch)
        for other, doubts in others:
            for measure, way in list(doubts.items()):
                changes = changes_in(measure, other.outcomes, again.outcomes)
                if sign * lean(changes, risk * share) == way:
                    del doubts[measure]
        if workers.stopped or not any(doubts for _, doubts in others):
            return
