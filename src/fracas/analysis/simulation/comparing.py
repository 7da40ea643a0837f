"""Two encounters on paired seeds: fight number N of each starts from the same dice."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from fracas.analysis.simulation.intervals import Mean, mean_of, paired
from fracas.analysis.simulation.planning import planned
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import summed_up
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.simulation.trial import PackedTrial, Trial
from fracas.analysis.simulation.workers import WorkerPool

#: How many pairs differ by each amount, in each thing that is compared.
Changes = Counter[tuple[str, int]]


@dataclass(frozen=True)
class Comparison:
    """Each difference is the `second` less the `first`, with its 95% interval."""

    labels: tuple[str, str]
    first: Simulation
    second: Simulation
    #: In the party's wins, in the chance that any of them goes down, and in the rounds.
    win: Mean
    party_down: Mean
    rounds: Mean
    verdict: str
    #: Those of both simulations.
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        data = asdict(self)
        data["difference"] = {key: data.pop(key) for key in ("win", "party_down", "rounds")}
        return data | {"fights": self.first.fights, "seed": self.first.seed}


def play_pairs(
    first: PackedTrial, second: PackedTrial, seed: int, numbers: range
) -> tuple[Tally, Tally, Changes]:
    arenas = first.arena(), second.arena()
    changes: Changes = Counter()
    for number in numbers:
        a, b = (arena.fight(seed, number) for arena in arenas)
        changes["win", (b[0] == 0) - (a[0] == 0)] += 1
        changes["rounds", b[1] - a[1]] += 1
        changes["down", bool(b[2]) - bool(a[2])] += 1
    return arenas[0].collect(), arenas[1].collect(), changes


def compare(
    trials: tuple[Trial, Trial],
    labels: tuple[str, str],
    fights: int,
    seed: int,
    workers: WorkerPool,
) -> Comparison:
    trials = planned(trials[0], fights, workers), planned(trials[1], fights, workers)
    tallies, changes = (Tally(), Tally()), Changes()
    workers.check_bots(trials[0].bots)
    numbers = workers.batches(range(1, fights + 1))
    tasks = ((trials[0].packed, trials[1].packed, seed, batch) for batch in numbers)
    for *parts, more in workers.play(play_pairs, tasks):
        changes.update(more)
        for tally, part in zip(tallies, parts, strict=True):
            tally.add(part)
    played = tallies[0].fights
    first, second = (
        summed_up(trial, tally, seed, stopped=workers.stopped)
        for trial, tally in zip(trials, tallies, strict=True)
    )
    win, down = (paired(changes[what, 1], changes[what, -1], played) for what in ("win", "down"))
    total, squares = (
        sum(by**n * count for (what, by), count in changes.items() if what == "rounds")
        for n in (1, 2)
    )
    rounds = mean_of(total, squares, played, signed=True)
    warnings = tuple(dict.fromkeys([*first.warnings, *second.warnings]))
    return Comparison(labels, first, second, win, down, rounds, _verdict(labels, win), warnings)


def _verdict(labels: tuple[str, str], win: Mean) -> str:
    span = f"{win.low * 100:+.1f} to {win.high * 100:+.1f}"
    if win.low <= 0 <= win.high:
        return f"No clear difference in the party's wins: it lies from {span} points."
    way = "better" if win.mean > 0 else "worse"
    return (
        f"For the party, {labels[1]} is {way} than {labels[0]}: "
        f"{win.mean * 100:+.1f} points of wins ({span})."
    )
