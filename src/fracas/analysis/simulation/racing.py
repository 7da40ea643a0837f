"""Playing the same fights after each choice, stage by stage, and most after those that may be best.

What is played next hangs only on what has been played. So a seed gives one result on any workers.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from fracas.analysis.simulation.candidates import Candidate, Decision, play_after, shortlist, solved
from fracas.analysis.simulation.planning import planned
from fracas.analysis.simulation.ranking import Wins, ranked
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import WorkerPool

T = TypeVar("T")
#: The fights of each choice double from the first stage on, but grow by no more than a step.
_FIRST, _STEP = 32, 256
#: One that is proven worse plays one fight in so many, so its figure still sharpens.
_BEHIND = 4
#: Choosing the plans gets one fight in so many, and must not keep the first figures waiting.
_PLANNING_SHARE, _MOST_PLANNING = 20, 200


def _call(work: Callable[..., T], args: tuple[Any, ...], no_fights: range) -> T:
    return work(*args)


def _in_a_worker(workers: WorkerPool, work: Callable[..., T], *args: Any) -> list[T]:
    """Empty if it was stopped."""
    return list(workers.play(_call, [(work, args, range(0))], counted=False))


class Race:
    """Call `advance` until it is `settled`. It keeps all that was played before a stop."""

    def __init__(self, trial: Trial, decision: Decision, fights: int, seed: int) -> None:
        self.trial, self.decision, self.fights, self.seed = trial, decision, fights, seed
        self.most_each = fights
        self.listed: list[Candidate] | None = None
        #: How many groups of choices the shortlist had no room for.
        self.left_out = 0
        #: One more that is wanted for now, such as an action with settings.
        self.also: Candidate | None = None
        #: Both are by a candidate's line.
        self.exact: dict[str, float] = {}
        self.wins: dict[str, Wins] = {}
        #: Whether the `exact` values are of best play, or else of the tactics.
        self.best_play = True
        self._tried: set[str] = set()
        #: The fights that each of the best is to have played by the end of this stage.
        self._level = 0
        self._due: dict[str, int] = {}

    @property
    def candidates(self) -> list[Candidate]:
        listed, also = self.listed or [], self.also
        new = also and self.listed and not any(own.covers(also) for own in listed)
        return [*listed, also] if also and new else listed

    @property
    def is_exact(self) -> bool:
        return bool(self.exact) and all(own.line in self.exact for own in self.candidates)

    @property
    def played(self) -> int:
        return sum(self._wins(own).fights for own in self.candidates)

    @property
    def settled(self) -> bool:
        if self.listed is None or self._worth_solving():
            return False
        return self.is_exact or not (self._spare() or self._behindhand())

    def ranks(self) -> list[list[Wins]]:
        """Nothing until every listed choice has played its first stage."""
        least = min(_FIRST, self._level)
        if not least or any(self._wins(own).fights < least for own in self.listed or ()):
            return []
        return ranked([wins for own in self.candidates if (wins := self._wins(own)).fights])

    def advance(self, workers: WorkerPool) -> None:
        given = self.trial.packed, self.decision
        if self.listed is None:
            for found in _in_a_worker(workers, shortlist, *given):
                self.listed, self.left_out = found
        elif unsolved := self._worth_solving():
            for values in _in_a_worker(workers, solved, *given, unsolved, self.best_play):
                self.exact |= values
                self._tried |= {own.line for own in unsolved}
                if self.best_play and not self.exact:
                    self.best_play, self._tried = False, set()
        elif self.trial.plans is None:
            effort = min(_MOST_PLANNING, self.fights // _PLANNING_SHARE)
            self.trial = planned(self.trial, effort, workers)
        else:
            self._play_a_stage(workers)

    def _worth_solving(self) -> list[Candidate]:
        """Best play is tried first of all, and the tactics once there are figures to look at."""
        hopeless = self._tried and not self.exact
        if hopeless or not (self.best_play or self.ranks()):
            return []
        return [own for own in self.candidates if own.line not in self._tried]

    def _wins(self, candidate: Candidate) -> Wins:
        return self.wins.setdefault(candidate.line, Wins())

    def _spare(self) -> int:
        """How many more fights each of the best could play."""
        ranks, count = self.ranks(), len(self.candidates)
        if not self._level:
            return max(1, self.fights // count)
        best = len(ranks[0]) if ranks else count
        spare = int((self.fights - self.played) / (best + (count - best) / _BEHIND))
        return max(0, min(spare, self.most_each - self._level))

    def _behindhand(self) -> dict[str, int]:
        """The fights that some should have played by now. A latecomer catches up by stages."""
        ranks, due = self.ranks(), {}
        for own in self.candidates:
            wins = self._wins(own)
            hopeful = not (ranks and wins.fights) or wins in ranks[0]
            wanted = self._level if hopeful else self._level // _BEHIND
            if wins.fights < wanted:
                due[own.line] = min(wanted, max(_FIRST, 2 * wins.fights))
        return due

    def _play_a_stage(self, workers: WorkerPool) -> None:
        if not self._due and not self._behindhand():
            self._level += min(max(_FIRST, self._level), _STEP, self._spare())
        self._due = self._due or self._behindhand()
        wanted = [
            (own, range(self._wins(own).fights + 1, self._due.get(own.line, 0) + 1))
            for own in self.candidates
        ]
        tasks = (
            (self.trial.packed, self.decision, own, self.seed, batch)
            for own, numbers in wanted
            for batch in workers.batches(numbers)
        )
        for line, bits, fights in workers.play(play_after, tasks, counted=False):
            self.wins[line].add(bits, fights)
        if not workers.stopped:
            self._due = {}
