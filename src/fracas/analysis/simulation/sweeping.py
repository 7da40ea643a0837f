"""A simulation for each value of one thing, or each pair of values of two."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fracas.analysis.simulation.axes import Value
from fracas.analysis.simulation.differences import Batch, Pair, Run, play_each, tell_apart
from fracas.analysis.simulation.grid import Grid, Variant
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.planning import all_planned
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import summed_up
from fracas.analysis.simulation.solving import require_fixed_counts
from fracas.analysis.simulation.solving_many import solve_all
from fracas.analysis.simulation.trial import PackedTrial, Trial
from fracas.analysis.simulation.workers import MAX_FIGHTS, WorkerPool
from fracas.engine.tactics import Tactics
from fracas.errors import MalformedError
from fracas.play.telling.goals import goals_as_written

MAX_CELLS, MAX_EXACT_CELLS = 10_000, 400
#: Larger batches than usual, since each worker has to learn each cell's odds anew.
_BATCH_SECONDS = 1.5
#: Words have no order, so along an axis of words a cell is compared with so many that follow it.
_WORDS_COMPARED = 11


@dataclass(frozen=True)
class Cell:
    """How the party fared with one set of values."""

    #: One value for each thing that is varied.
    values: tuple[Value, ...]
    #: 0 if it was solved.
    fights: int
    win: Rate
    draws: Rate
    party_down: Rate
    rounds: Mean
    difficulty: str
    #: The `values` of the neighboring cells whose wins cannot be told from this one's.
    alike: tuple[tuple[Value, ...], ...] = ()


@dataclass(frozen=True)
class Sweep:
    """The party's chances for each mix of values, all on the same seeds or all solved."""

    title: str
    party: str
    #: What is varied, with its values. The first gives the rows, and a second the columns.
    axes: Mapping[str, tuple[Value, ...]]
    #: Row by row. After a stop, the last ones are missing.
    cells: tuple[Cell, ...]
    #: None if it is `exact`.
    seed: int | None
    tactics: str
    #: As in the encounter, before any is varied.
    rulings: Mapping[str, object] = field(repr=False)
    choose: Mapping[str, str] = field(repr=False)
    goals: Mapping[str, str] = field(default_factory=dict, repr=False, kw_only=True)
    stopped: bool
    #: As in a `Simulation`.
    warnings: tuple[str, ...] = ()
    exact: bool = False

    def to_json(self) -> dict[str, Any]:
        """As `fracas sweep --json` prints it."""
        return asdict(self)


def check_size(grid: Grid, fights: int, *, exact: bool) -> None:
    if not grid.axes:
        raise MalformedError("A sweep varies one thing, or two.")
    if exact and grid.size > MAX_EXACT_CELLS:
        raise MalformedError(
            f"That is {grid.size:,} cells, and an exact sweep has at most {MAX_EXACT_CELLS}. Give "
            "fewer values, as with a step in `2..20:3`, or leave out --exact."
        )
    if not exact and (grid.size > MAX_CELLS or grid.size * fights > MAX_FIGHTS):
        raise MalformedError(
            f"That is {grid.size:,} cells of {fights:,} fights. A sweep has at most {MAX_CELLS:,} "
            f"cells and {MAX_FIGHTS:,} fights."
        )


def _trials(trial: Trial, variants: Sequence[Variant]) -> list[Trial]:
    return [replace(trial, setup=own.setup, choose=own.choose) for own in variants]


def _play_cell(index: int, packed: PackedTrial, seed: int, numbers: range) -> tuple[int, Batch]:
    return index, play_each([packed], None, seed, numbers)[0]


def sweep(trial: Trial, grid: Grid, fights: int, seed: int, workers: WorkerPool) -> Sweep:
    workers.check_bots(trial.bots)
    workers.seconds = _BATCH_SECONDS
    variants = list(grid)
    trials = _trials(trial, variants)
    runs: list[Run] = []
    for start in range(0, len(trials), workers.width):
        group = slice(start, start + workers.width)
        trials[group] = all_planned(trials[group], fights, workers)
        if workers.stopped and runs:
            break
        tasks = (
            (index, each.packed, seed, batch)
            for index, each in enumerate(trials[group], start)
            for batch in workers.batches(range(1, fights + 1))
        )
        for index, batch in workers.play(_play_cell, tasks):
            if index == len(runs):
                runs.append(Run(trials[index]))
            runs[index].add(batch)
    results = [summed_up(run.trial, run.tally, seed) for run in runs]
    swept = _gathered(trial, grid, variants, results, stopped=workers.stopped)
    pairs = (pair for pair in _neighbors(grid) if pair[1] < len(runs))
    findings = tell_apart(runs, dict.fromkeys(pairs, ("win",)), seed, workers)
    alike: list[list[tuple[Value, ...]]] = [[] for _ in runs]
    for a, b in sorted(pair for pair, real in findings.real.items() if not real):
        alike[a].append(variants[b].values)
        alike[b].append(variants[a].values)
    cells = (replace(cell, alike=tuple(own)) for cell, own in zip(swept.cells, alike, strict=True))
    warnings = (*swept.warnings, *findings.warnings)
    return replace(swept, cells=tuple(cells), seed=seed, warnings=warnings)


def sweep_exactly(trial: Trial, grid: Grid, effort: int, workers: WorkerPool) -> Sweep:
    variants = list(grid)
    for variant in variants:
        require_fixed_counts(variant.setup)
    labels = [variant.label for variant in variants]
    results = solve_all(_trials(trial, variants), labels, effort, workers)
    return replace(_gathered(trial, grid, variants, results, stopped=workers.stopped), exact=True)


def _neighbors(grid: Grid) -> Iterator[Pair]:
    """Cells that differ in one value: the next number, or another word."""
    stride = grid.size
    for values in grid.headings.values():
        stride //= len(values)
        reach = 1 if all(isinstance(value, int) for value in values) else _WORDS_COMPARED
        for index in range(grid.size):
            further = len(values) - 1 - index // stride % len(values)
            yield from ((index, index + n * stride) for n in range(1, min(reach, further) + 1))


def _gathered(
    trial: Trial,
    grid: Grid,
    variants: Sequence[Variant],
    results: Sequence[Simulation],
    *,
    stopped: bool,
) -> Sweep:
    return Sweep(
        title=trial.title,
        party=trial.setup.sides[0],
        axes=grid.headings,
        cells=tuple(
            Cell(own.values, r.fights, r.win, r.draws, r.party_down, r.rounds, r.difficulty)
            for own, r in zip(variants, results, strict=False)
        ),
        seed=None,
        tactics=trial.assigned(best=Tactics()).name,
        rulings=trial.setup.rulings_to_report(),
        choose=dict(trial.choose),
        goals=goals_as_written(trial.setup),
        stopped=stopped,
        warnings=tuple(dict.fromkeys(warning for own in results for warning in own.warnings)),
    )
