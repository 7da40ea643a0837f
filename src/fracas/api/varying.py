"""Sweeps and comparisons of encounters: checking what was asked, and who does the work."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING

from fracas.analysis.simulation import comparing, sweeping
from fracas.analysis.simulation.comparing import MAX_VARIANTS, Comparisons
from fracas.analysis.simulation.grid import Grid
from fracas.analysis.simulation.solving import check_effort, require_fixed_counts
from fracas.analysis.simulation.sweeping import Sweep
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import Progress, WorkerPool, check_fights, cores
from fracas.analysis.tactics.assigning import Given, assign
from fracas.api.fight import seed_or_any
from fracas.errors import EncounterError, MalformedError
from fracas.text import counted

if TYPE_CHECKING:
    from fracas.api.encounter import Encounter

_UNTITLED = ("the first", "the second")


@dataclass(frozen=True)
class Job:
    """How each variant is played or solved: the arguments of `Encounter.sweep`."""

    fights: int
    exact: bool
    effort: int
    seed: int | None
    jobs: int | None
    choose: Mapping[str, str] | None
    tactics: Given
    executor: Executor | None
    progress: Progress | None
    stop: Event | None

    def __post_init__(self) -> None:
        check_fights(self.fights)
        check_effort(self.effort)
        if self.effort != 1 and not self.exact:
            raise MalformedError("`effort` is for `exact`. To be surer, play more fights.")

    def workers(self, variants: int, fights: int) -> WorkerPool:
        """Progress counts the variants that are solved, or else so many fights."""
        jobs = self.jobs
        if self.exact and jobs is None:
            # With more effort, each can take gigabytes.
            jobs = min(variants, cores(), 8) if self.effort == 1 else 1
        planned = variants if self.exact else fights
        return WorkerPool(planned, jobs, self.executor, self.progress, self.stop)


def sweep(encounter: "Encounter", vary: str | Sequence[str], job: Job) -> Sweep:
    trial = encounter._trial(job.tactics, job.choose)
    grid = Grid(trial.setup, vary, trial.choose, trial.carried)
    sweeping.check_size(grid, job.fights, exact=job.exact)
    with job.workers(grid.size, grid.size * job.fights) as workers:
        if job.exact:
            return sweeping.sweep_exactly(trial, grid, job.effort, workers)
        return sweeping.sweep(trial, grid, job.fights, seed_or_any(job.seed), workers)


def compare(
    encounter: "Encounter",
    others: "str | Sequence[Encounter]",
    labels: Sequence[str] | None,
    among: int,
    job: Job,
) -> Comparisons:
    if among < 1:
        raise MalformedError(f"`among` counts this comparison too, so it cannot be {among}.")
    if isinstance(others, str):
        named, title = _values(encounter, others, job), encounter._trial("", None).title
    else:
        check_number(1 + len(others))
        named, title = _encounters([encounter, *others], job), ""
    if labels is not None and len(labels) != len(named):
        given = counted(len(labels), "label")
        raise MalformedError(f"There are {len(named)} to compare, and {given}. Give each one.")
    labels = _distinct(labels or [label for label, _ in named])
    setups, trials = [trial.setup for _, trial in named], []
    for label, (_, trial) in zip(labels, named, strict=True):
        with naming(label):
            setup, bots = assign(trial.setup, job.tactics, setups)
        trials.append(replace(trial, setup=setup, bots=bots))
        if job.exact:
            require_fixed_counts(setup)
    with job.workers(len(trials), job.fights) as workers:
        if job.exact:
            found = comparing.compare_exactly(trials, labels, job.effort, workers)
        else:
            seed = seed_or_any(job.seed)
            found = comparing.compare(trials, labels, job.fights, seed, workers, among)
    pairs = tuple(replace(pair, title=title) for pair in found.pairs)
    return replace(found, title=title, pairs=pairs)


@contextmanager
def naming(variant: str) -> Iterator[None]:
    """What is given for all may not fit one, and then the refusal says which."""
    try:
        yield
    except EncounterError:
        raise  # Each of its mistakes names its file.
    except MalformedError as error:
        raise MalformedError(f"{variant}: {error}") from None


def check_number(variants: int) -> None:
    if variants < 2:
        raise MalformedError(
            "A comparison needs two or more: several encounters, or values as in `Ogre.hp=8,12`."
        )
    if variants > MAX_VARIANTS:
        raise MalformedError(
            f"That is {variants:,} to compare, and the most is {MAX_VARIANTS}. For a long range "
            "of values, use `sweep`."
        )


def _values(encounter: "Encounter", vary: str, job: Job) -> list[tuple[str, Trial]]:
    """Each value's label and its trial, with no tactics given yet."""
    carried = encounter._carried
    grid = Grid(encounter._setup, vary, encounter._choices(job.choose), carried)
    check_number(grid.size)
    titled = ((own, replace(own.setup, title=f"{encounter.title}, {own.label}")) for own in grid)
    return [(own.label, Trial(setup, own.choose, carried=carried)) for own, setup in titled]


def _encounters(encounters: Sequence["Encounter"], job: Job) -> list[tuple[str, Trial]]:
    """The same for encounters, which go by their titles."""
    trials = []
    for encounter in encounters:
        with naming(encounter.title):
            trials.append(encounter._trial("", job.choose))
    titles = [trial.title for trial in trials]
    alike = len(titles) == 2 and titles[0] == titles[1]
    return list(zip(_UNTITLED if alike else titles, trials, strict=True))


def _distinct(labels: Sequence[str]) -> list[str]:
    """Any that are alike get their place in the list, since results go by label."""
    while max((times := Counter(labels)).values()) > 1:
        labels = [f"{own} ({n})" if times[own] > 1 else own for n, own in enumerate(labels, 1)]
    return list(labels)
