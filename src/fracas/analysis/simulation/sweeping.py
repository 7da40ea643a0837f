"""A simulation for each value of one thing, or each pair of values of two."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fracas.analysis.simulation.axes import Value
from fracas.analysis.simulation.grid import Grid
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.planning import all_planned
from fracas.analysis.simulation.sampling import summed_up
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.simulation.trial import PackedTrial, Trial, play_batch
from fracas.analysis.simulation.workers import MAX_FIGHTS, WorkerPool
from fracas.errors import MalformedError
from fracas.play.telling.goals import goals_as_written

MAX_CELLS = 10_000
#: Larger batches than usual, since each worker has to learn each cell's odds anew.
_BATCH_SECONDS = 1.5


@dataclass(frozen=True)
class Cell:
    """How the party fared with one set of values."""

    #: One value for each thing that is varied.
    values: tuple[Value, ...]
    fights: int
    win: Rate
    draws: Rate
    party_down: Rate
    rounds: Mean
    difficulty: str


@dataclass(frozen=True)
class Sweep:
    """The party's chances for each mix of values, all on the same seeds."""

    title: str
    party: str
    #: What is varied, with its values. The first gives the rows, and a second the columns.
    axes: Mapping[str, tuple[Value, ...]]
    #: Row by row. After a stop, the last ones are missing.
    cells: tuple[Cell, ...]
    seed: int
    tactics: str
    #: As in the encounter, before any is varied.
    rulings: Mapping[str, object] = field(repr=False)
    choose: Mapping[str, str] = field(repr=False)
    goals: Mapping[str, str] = field(default_factory=dict, repr=False, kw_only=True)
    stopped: bool
    #: As in a `Simulation`.
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def size_of(grid: Grid, fights: int) -> int:
    """The fights in all. Raises MalformedError for a sweep that is too large."""
    if not grid.axes:
        raise MalformedError("A sweep varies one thing, or two.")
    cells = grid.size
    if cells > MAX_CELLS or cells * fights > MAX_FIGHTS:
        raise MalformedError(
            f"That is {cells:,} cells of {fights:,} fights. A sweep has at most {MAX_CELLS:,} "
            f"cells and {MAX_FIGHTS:,} fights."
        )
    return cells * fights


def _play_cell(index: int, packed: PackedTrial, seed: int, numbers: range) -> tuple[int, Tally]:
    return index, play_batch(packed, seed, numbers)


def sweep(trial: Trial, grid: Grid, fights: int, seed: int, workers: WorkerPool) -> Sweep:
    workers.check_bots(trial.bots)
    workers.seconds = _BATCH_SECONDS
    variants = list(grid)
    mixes = [variant.values for variant in variants]
    trials = [replace(trial, setup=own.setup, choose=own.choose) for own in variants]
    tallies: dict[int, Tally] = {}
    for start in range(0, len(trials), workers.width):
        group = slice(start, start + workers.width)
        trials[group] = all_planned(trials[group], fights, workers)
        if workers.stopped and tallies:
            break
        tasks = (
            (index, each.packed, seed, batch)
            for index, each in enumerate(trials[group], start)
            for batch in workers.batches(range(1, fights + 1))
        )
        for index, part in workers.play(_play_cell, tasks):
            tallies.setdefault(index, Tally()).add(part)
    cells: list[Cell] = []
    warnings: dict[str, None] = {}
    for index, tally in tallies.items():
        r = summed_up(trials[index], tally, seed)
        cells.append(
            Cell(mixes[index], r.fights, r.win, r.draws, r.party_down, r.rounds, r.difficulty)
        )
        warnings |= dict.fromkeys(r.warnings)
    return Sweep(
        title=trial.title,
        party=trial.setup.sides[0],
        axes=grid.headings,
        cells=tuple(cells),
        seed=seed,
        tactics=trial.assigned().name,
        rulings=trial.setup.ruling_values(),
        choose=dict(trial.choose),
        goals=goals_as_written(trial.setup),
        stopped=workers.stopped,
        warnings=tuple(warnings),
    )
