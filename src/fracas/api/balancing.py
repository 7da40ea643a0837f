"""Balancing for a screen: in plain words, with progress, and by any number if none is named."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

from fracas.analysis.simulation.balancing import (
    JUMPS,
    Balance,
    Tried,
    balance,
    balance_so_far,
    tried_in,
)
from fracas.analysis.simulation.choosing import choose, is_near
from fracas.analysis.simulation.levers import label_of, levers
from fracas.analysis.simulation.searching import Search
from fracas.analysis.simulation.workers import WorkerPool
from fracas.api.encounter import Encounter
from fracas.errors import IllegalError, MalformedError


@dataclass(frozen=True, kw_only=True)
class Balanced(Balance):
    #: Whose number it is, and the keys that lead to it. A ruling is nobody's.
    name: str
    path: tuple[str, ...]
    label: str
    #: The `caveats`, without a file's keys.
    notes: tuple[str, ...]


@dataclass(frozen=True)
class BalanceProgress:
    """The number that is being searched, and what its values have given so far."""

    name: str
    path: tuple[str, ...]
    label: str
    was: int | None
    playing: int
    tried: tuple[Tried, ...]
    nearest: Tried | None
    #: How far the search of this number is, roughly, from 0 to 1.
    done: float
    #: All the fights so far, and the labels of the numbers that did not come near the target.
    fights: int
    passed: tuple[str, ...]


class Balancer:
    """One balancing. Another thread may read `progress` while it runs."""

    def __init__(
        self, encounter: Encounter, vary: str | None, win: float, fights: int, seed: int
    ) -> None:
        self.encounter, self.vary = encounter, vary
        self.win, self.fights, self.seed = win, fights, seed
        self.progress: BalanceProgress | None = None
        self._setup = encounter._setup
        self._levers = levers(self._setup)
        self._labels: dict[Search, str] = {}
        self._current: Search | None = None

    def run(self, executor: Executor, stop: Event) -> Balanced:
        with WorkerPool(self.fights, executor=executor, progress=self._note, stop=stop) as workers:
            search = (
                choose(self._of_enemies(workers))
                if self.vary is None
                else self._begin(self.vary, workers)
            )
            if search is None:
                raise IllegalError("The enemies have no number to change. Pick one of the party's.")
            self._current = search
            ended = workers.stopped or (self.vary is None and is_near(search))
            result = balance_so_far(search) if ended else balance(search)
        axis, warnings = search.axis, search.axis.warnings(self._setup)
        notes = [caveat for caveat in result.caveats if caveat not in warnings]
        if self.vary is None and JUMPS in notes:
            notes[notes.index(JUMPS)] = "Of the numbers that were tried, this one comes nearest."
        if axis.hurt_starters(self._setup):
            notes.append("A higher one does not heal those who start hurt.")
        return Balanced(
            **vars(result),
            name=axis.name,
            path=axis.path(self._setup),
            label=self._labels[search],
            notes=tuple(notes),
        )

    def _of_enemies(self, workers: WorkerPool) -> Iterator[Search]:
        """The players' sheets are theirs, so only the GM may pick one of those to change."""
        party = {m.kind for m in self._setup.members if m.side == self._setup.sides[0]}
        if carried := self.encounter._carried:  # A kept foe's is the campaign's.
            party |= {old.name for old in carried.party if old.foe}
        for lever in (lever for lever in self._levers if lever.name not in party):
            with suppress(MalformedError):  # Such as a count of those who are not alike.
                yield self._begin(f"{lever.name}.{lever.key}", workers)

    def _begin(self, vary: str, workers: WorkerPool) -> Search:
        trial, axis = self.encounter._trial("", None), self.encounter._axis(vary)
        self._current = search = Search(trial, axis, self.win, self.fights, self.seed, workers)
        path = axis.path(self._setup)
        listed = {(lever.name, lever.key): lever.label for lever in self._levers}
        own = listed.get((axis.name, ".".join(path)))
        self._labels[search] = own or label_of(self._setup, axis.name, path)
        return search

    def _note(self, played: int, _planned: int | None) -> None:
        if (search := self._current) is None:
            return
        tried = tried_in(search)
        self.progress = BalanceProgress(
            name=search.axis.name,
            path=search.axis.path(self._setup),
            label=self._labels[search],
            was=search.was,
            playing=search.playing,
            tried=tried,
            nearest=next((own for own in tried if own.value == search.nearest()), None),
            done=search.done,
            fights=played,
            passed=tuple(label for own, label in self._labels.items() if own is not search),
        )
