"""Variants of an encounter on paired seeds: fight number N of each starts from the same dice."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from typing import Any

from fracas.analysis.simulation.differences import (
    MEASURES,
    Findings,
    Pair,
    Run,
    changes_in,
    play_each,
    sums_of,
    tell_apart,
)
from fracas.analysis.simulation.intervals import Mean, Rate, mean_of, paired
from fracas.analysis.simulation.planning import planned
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import summed_up
from fracas.analysis.simulation.solving_many import solve_all
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.errors import IllegalError
from fracas.text import listed, share

#: Each worker keeps them all at once, and every two are compared.
MAX_VARIANTS = 12
#: Solved figures that are nearer than this differ only by rounding.
_ROUNDING = 1e-9
#: A smaller difference, in rounds or in a rate, is not worth a sentence.
_SHOWN = 0.005
#: For each measure beside the wins: how a sentence starts, and the words for less and for more.
_CHANGES = {
    "party_down": ("Someone in the party goes down", "less often", "more often"),
    "draws": ("Fights end in a draw", "less often", "more often"),
    "rounds": ("Fights are", "shorter", "longer"),
}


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
    warnings: tuple[str, ...]
    draws: Mean
    #: Those of `win`, `draws`, `party_down` and `rounds` that differ by more than luck.
    real: tuple[str, ...]
    #: The encounter that both are variants of. Empty if each was given by itself.
    title: str = ""

    @property
    def variants(self) -> tuple[Simulation, ...]:
        """One for each of the `labels`."""
        return self.first, self.second

    def to_json(self) -> dict[str, Any]:
        """As `fracas compare --json` prints it for two."""
        data = asdict(self)
        data["difference"] = {key: data.pop(key) for key in MEASURES}
        return data | _run_of(self.first)


@dataclass(frozen=True)
class Comparisons:
    """Several variants that played the same seeds."""

    labels: tuple[str, ...]
    #: One for each label.
    variants: tuple[Simulation, ...]
    #: The first against each of the others.
    pairs: tuple[Comparison, ...]
    #: By label, the others whose wins cannot be told from its own.
    alike: Mapping[str, tuple[str, ...]]
    verdict: str
    warnings: tuple[str, ...]
    #: The encounter that all are variants of. Empty if each was given by itself.
    title: str = ""

    def to_json(self) -> dict[str, Any]:
        """As `fracas compare --json` prints it for three or more."""
        data = asdict(replace(self, pairs=()))
        data["pairs"] = [
            {
                "labels": pair.labels,
                "difference": {key: asdict(getattr(pair, key)) for key in MEASURES},
                "real": pair.real,
                "verdict": pair.verdict,
            }
            for pair in self.pairs
        ]
        return data | _run_of(self.variants[0])


def _run_of(first: Simulation) -> dict[str, object]:
    return {"fights": first.fights, "seed": first.seed, "exact": first.exact}


def compare(
    trials: Sequence[Trial],
    labels: Sequence[str],
    fights: int,
    seed: int,
    workers: WorkerPool,
    among: int = 1,
) -> Comparisons:
    """Each batch plays them all, so that a stop leaves them with the same fights."""
    workers.check_bots(trials[0].bots)
    runs = [Run(planned(trial, fights, workers)) for trial in trials]
    packs = [run.trial.packed for run in runs]
    tasks = ((packs, None, seed, batch) for batch in workers.batches(range(1, fights + 1)))
    for batches in workers.play(play_each, tasks):
        for run, batch in zip(runs, batches, strict=True):
            run.add(batch)
    results = [summed_up(run.trial, run.tally, seed, stopped=workers.stopped) for run in runs]
    findings = tell_apart(runs, _asked(len(runs)), seed, workers, among)
    changes = [{m: _sampled_change(m, runs[0], run) for m in MEASURES} for run in runs[1:]]
    return _gathered(labels, results, changes, findings)


def compare_exactly(
    trials: Sequence[Trial], labels: Sequence[str], effort: int, workers: WorkerPool
) -> Comparisons:
    results = solve_all(trials, labels, effort, workers)
    if len(results) < len(trials):
        raise IllegalError(f"It was stopped before {labels[len(results)]} was solved.")
    real = {
        (a, b): tuple(m for m in measures if _exact_change(m, results[a], results[b]).mean)
        for (a, b), measures in _asked(len(results)).items()
    }
    changes = [{m: _exact_change(m, results[0], own) for m in MEASURES} for own in results[1:]]
    return _gathered(labels, results, changes, Findings(real, {}, ()))


def _asked(variants: int) -> dict[Pair, Sequence[str]]:
    """The wins of every two, and all else against the first."""
    return {(a, b): ("win",) if a else MEASURES for a, b in combinations(range(variants), 2)}


def _sampled_change(measure: str, first: Run, second: Run) -> Mean:
    changes, played = changes_in(measure, first.outcomes, second.outcomes), first.tally.fights
    if measure != "rounds":
        return paired(changes[1], changes[-1], played)
    return mean_of(*sums_of(changes), played, signed=True)


def _exact_change(measure: str, first: Simulation, second: Simulation) -> Mean:
    figures: list[Rate | Mean] = [getattr(own, measure) for own in (first, second)]
    change = figures[1].low - figures[0].low
    return Mean(*[change if abs(change) > _ROUNDING else 0.0] * 3)


def _gathered(
    labels: Sequence[str],
    results: Sequence[Simulation],
    changes: Sequence[Mapping[str, Mean]],
    findings: Findings,
) -> Comparisons:
    def warnings(*some: Simulation) -> tuple[str, ...]:
        return (*dict.fromkeys(w for own in some for w in own.warnings), *findings.warnings)

    pairs = []
    for index, change in enumerate(changes, 1):
        pair = Comparison(
            (labels[0], labels[index]),
            results[0],
            results[index],
            verdict="",
            warnings=warnings(results[0], results[index]),
            real=findings.real[0, index],
            win=change["win"],
            draws=change["draws"],
            party_down=change["party_down"],
            rounds=change["rounds"],
        )
        by_plans = "win" in findings.by_plans.get((0, index), ())
        pairs.append(replace(pair, verdict=_of_wins(pair, by_plans) + _of_the_rest([pair])))
    alike: dict[str, tuple[str, ...]] = dict.fromkeys(labels, ())
    for a, b in (pair for pair, real in findings.real.items() if "win" not in real):
        alike[labels[a]] += (labels[b],)
        alike[labels[b]] += (labels[a],)
    verdict = _of_all(dict(zip(labels, results, strict=True)), alike) + _of_the_rest(pairs)
    return Comparisons(
        tuple(labels), tuple(results), tuple(pairs), alike, verdict, warnings(*results)
    )


def _of_wins(pair: Comparison, by_plans: bool) -> str:
    win, exact = pair.win, pair.first.exact
    span = f"{win.low * 100:+.1f} to {win.high * 100:+.1f}"
    if "win" in pair.real:
        size = f"{win.mean * 100:+.{2 if exact else 1}f} points of wins"
        way = "better" if win.mean > 0 else "worse"
        sure = "" if exact else f" ({span})"
        return f"For the party, {pair.labels[1]} is {way} than {pair.labels[0]}: {size}{sure}."
    if exact:
        return "The party wins exactly as often in both."
    unclear = "No clear difference in the party's wins"
    if by_plans:
        return (
            f"{unclear}: it is {win.mean * 100:+.1f} points, but the sides chose other team plans, "
            "and under the same plans the two cannot be told apart."
        )
    if win.low <= 0 <= win.high:
        return f"{unclear}: it lies from {span} points."
    return (
        f"{unclear}: it is {win.mean * 100:+.1f} points, which luck can give where several figures "
        "are compared. More fights may tell."
    )


def _of_the_rest(pairs: Sequence[Comparison]) -> str:
    """A sentence for each other measure in which any variant really differs from the first."""
    sentences, than = [], f" than with {pairs[0].labels[0]}" * (len(pairs) > 1)
    for measure, (subject, *words) in _CHANGES.items():
        real = [(p.labels[1], getattr(p, measure).mean) for p in pairs if measure in p.real]
        ways = [
            f"{word} with {listed(labels)}"
            for sign, word in zip((-1, 1), words, strict=True)
            if (labels := [label for label, change in real if sign * change >= _SHOWN])
        ]
        # In a duel, going down is losing, and that has been said.
        if ways and (measure != "party_down" or any(map(_downs_are_news, pairs))):
            sentences.append(f" {subject} {', and '.join(ways)}{than}.")
    return "".join(sentences)


def _downs_are_news(pair: Comparison) -> bool:
    return abs(pair.party_down.mean + pair.win.mean) > _ROUNDING


def _of_all(results: Mapping[str, Simulation], alike: Mapping[str, tuple[str, ...]]) -> str:
    exact = next(iter(results.values())).exact
    if all(len(others) == len(alike) - 1 for others in alike.values()):
        if exact:
            return "The party wins exactly as often in all of them."
        return "No clear difference in the party's wins: no two of these can be told apart."
    sentences = []
    for pick, word in ((max, "most"), (min, "least")):
        label = pick(results, key=lambda own: results[own].win.rate)
        level = ", as it does with" if exact else ", which cannot be told from"
        others = f"{level} {listed(alike[label])}" if alike[label] else ""
        sentences.append(
            f"The party wins {word} with {label} ({share(results[label].win.rate)}){others}."
        )
    return " ".join(sentences)
