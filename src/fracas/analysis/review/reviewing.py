"""Working a review out: the plans, then the course, then fights from each of its moments."""

import secrets
import threading
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from fracas.analysis.review.course import Moment
from fracas.analysis.review.results import Ending, Review
from fracas.analysis.review.retracing import opening_of, retrace
from fracas.analysis.review.summing import Outline, Summary
from fracas.analysis.review.yardstick import Yardstick
from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.planning import planned
from fracas.analysis.simulation.trial import PackedTrial, Plans, Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.engine.state import Key
from fracas.engine.turns import seat_the_rest
from fracas.errors import IllegalError
from fracas.play.history import History
from fracas.play.live import Autopilot, Live
from fracas.play.record.journal import MemoryJournal

#: All that a review may simulate, in turns of a fight among up to `_USUAL_CAST`. Among more, a
#: turn costs more in proportion, since the tactics look over everyone.
WORK = 800_000
_USUAL_CAST = 20
#: Fights from each moment: those that show what one costs, the fewest, and the most.
_PILOT, _FEWEST, _MOST = 4, 20, 2000
#: Moments are given up only to keep about this many fights from each.
_WANTED = 50
_FEWEST_MOMENTS, _MOST_MOMENTS = 6, 300
_MOST_TURNS = 120
#: Plans are chosen as for a forecast of this many fights.
_PLANNING = 2000
_kept = threading.local()


@dataclass(frozen=True)
class _Starts:
    """The moments to simulate from, on their way to a worker."""

    token: str
    trials: dict[int, PackedTrial]
    moments: list[Moment]

    def unpacked(self) -> list[tuple[Arena, Key, int] | bool]:
        """One arena serves all of a setup's moments, with what its tactics have worked out."""
        kept: dict[str, list[tuple[Arena, Key, int] | bool]] = vars(_kept).setdefault("starts", {})
        if self.token not in kept:
            for token in list(kept)[:-1]:
                del kept[token]
            arenas = {number: trial.arena(paired=True) for number, trial in self.trials.items()}
            kept[self.token] = [
                _start(arenas[own.setup], own) if own.won is None else own.won
                for own in self.moments
            ]
        return kept[self.token]


def _start(arena: Arena, moment: Moment) -> tuple[Arena, Key, int]:
    moment.put(arena.state)
    if not arena.state.agenda:
        seat_the_rest(arena.state)
    return arena, arena.state.key(), moment.round


def _round_cost(cast: int) -> int:
    return max(cast, cast * cast // _USUAL_CAST)


def _play(starts: _Starts, seed: int, numbers: range) -> list[tuple[bytes, int]]:
    """For each number: whether the party won that fight from each moment, and the work."""
    rows = []
    for number in numbers:
        wins, work = [], 1
        for start in starts.unpacked():
            if isinstance(start, bool):
                wins.append(start)
                continue
            arena = start[0]
            arena.start, arena.first_round = start[1:]
            winner, last_round, _ = arena.fight(seed, number)
            wins.append(winner == 0)
            work += (last_round - arena.first_round + 1) * _round_cost(len(arena.state.cast))
        rows.append((bytes(wins), work))
    return rows


def _history(texts: Sequence[str], autopilot: Autopilot) -> History:
    journal = MemoryJournal()
    journal.texts += texts
    return History(journal, autopilot)


def _ending(live: Live) -> Ending:
    if live.outcome is None:
        return "unfinished"
    if (winner := live.outcome.gm.winner) is None:
        return "ended" if live.outcome.how == "gm" else "drawn"
    return "won" if winner == live.state.setup.sides[0] else "lost"


def _outline(
    texts: Sequence[str], autopilot: Autopilot, plans: Plans | None, _: range
) -> tuple[Outline, _Starts]:
    history, yardstick = _history(texts, autopilot), Yardstick(plans)
    course, state = retrace(history, yardstick), history.live.state
    cost = max(2, state.round // 2) * _round_cost(len(state.cast))
    most = max(_FEWEST_MOMENTS, min(WORK // (_WANTED * cost), _MOST_MOMENTS))
    turns, kept = course.thinned(_MOST_TURNS, most)
    moments = [course.moments[number].packed() for number in kept]
    trials = {own.setup: yardstick.trials[own.setup] for own in moments}
    light = replace(course, moments=[Moment(won=own.won) for own in course.moments])
    outline = Outline(light, _ending(history.live), turns, kept)
    return outline, _Starts(secrets.token_hex(8), trials, moments)


class Reviewer:
    """The review of a fight up to its entry `last`. The fight can go on while it is worked out.

    It keeps what it has done, so a run that was stopped can be taken up again.
    """

    def __init__(self, history: History, last: int, fights: int | None, seed: int) -> None:
        self.journal, self.autopilot, self.last = copy(history.journal), history.autopilot, last
        self.fights, self.seed = fights, seed
        self._prepared: tuple[Trial, Outline, _Starts] | None = None
        self._rows: list[tuple[bytes, int]] = []
        self.latest: Review | None = None
        self._lock = threading.Lock()

    @property
    def done(self) -> float:
        """How far it is, from 0 to 1."""
        return len(self._rows) / self.fights if self.fights else 0.0

    def run(self, workers: WorkerPool) -> Review:
        with self._lock:
            if self.latest is None or self.latest.stopped:
                self.latest = self._work_out(workers)
            return self.latest

    def _work_out(self, workers: WorkerPool) -> Review:
        workers.planned = None
        self._prepared = self._prepared or self._prepare(workers)
        if self._prepared is not None:
            trial, outline, starts = self._prepared
            workers.size, workers.played = 1, len(self._rows)
            if self.fights is None and self._play_to(_PILOT, starts, workers):
                work = sum(work for _, work in self._rows)
                self.fights = max(_FEWEST, min(WORK * _PILOT // work, _MOST))
            workers.planned = self.fights
            whole = self.fights is not None and self._play_to(self.fights, starts, workers)
            if whole or len(self._rows) >= _FEWEST:
                summary = Summary(trial, outline, [wins for wins, _ in self._rows])
                return summary.review(self.seed, stopped=not whole)
        raise IllegalError("The review was stopped before it had enough fights to say anything.")

    def _prepare(self, workers: WorkerPool) -> tuple[Trial, Outline, _Starts] | None:
        """None if it is stopped."""
        texts = [self.journal.read(number) for number in range(self.last, -1, -1)][::-1]
        setup, opening = opening_of(_history(texts[:1], self.autopilot))
        effort = min(self.fights or _PLANNING, _PLANNING)
        trial = planned(Trial(setup, state=opening), effort, workers)
        tasks = [] if workers.stopped else [(texts, self.autopilot, trial.plans, range(0))]
        found = list(workers.play(_outline, tasks, counted=False))
        return (trial, *found[0]) if found else None

    def _play_to(self, fights: int, starts: _Starts, workers: WorkerPool) -> bool:
        numbers = workers.batches(range(len(self._rows) + 1, fights + 1))
        for rows in workers.play(_play, ((starts, self.seed, batch) for batch in numbers)):
            self._rows += rows
        return len(self._rows) >= fights
