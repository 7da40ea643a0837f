"""Choosing how a day is played: each fight's team plans, and then what is saved for later.

The plans are chosen as for a single fight, with the party as it typically arrives. What it spends
in each fight and heals between them is chosen by playing whole days, on dice that no run uses.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from fracas.analysis.day.playing import arrivals, try_policies
from fracas.analysis.day.recovery import ANYONE, BADLY_HURT, FREE, NOBODY, RISK, USES, Limits
from fracas.analysis.day.schedule import Conduct, Policy, Schedule
from fracas.analysis.simulation.knockout import knockout
from fracas.analysis.simulation.planning import planned, portfolios_of
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.plans import NO_PLAN, SAVE, SPARE

#: The days from which a typical arrival is picked.
_PILOT_DAYS = 21
#: The effort is the number of days in the run, within these. With fewer, nothing is tried.
_LEAST_EFFORT, _MOST_EFFORT = 30, 8000
#: Each policy first gets a 16th of the effort in days, and at most a half.
_FIRST_SHARE, _LAST_SHARE = 16, 2
_FEWEST_DAYS = 24


class Chosen(NamedTuple):
    policy: Policy
    #: For each fight: its trial with the plans that were found, and the words for what the party
    #: could spend or save in it. An empty one stands for whatever pays at the moment.
    trials: list[Trial]
    words: list[list[str]]


def _spending(conduct: Conduct, word: str) -> Conduct:
    own = conduct.plans[0]._replace(resources=word)
    return conduct._replace(plans=(own, *conduct.plans[1:]))


def _limits(limit: float) -> Limits:
    return (ANYONE, *[limit] * (RISK - FREE))


def _with_limit(limits: Limits, cost: int, limit: float) -> Limits:
    return (*limits[:cost], limit, *limits[cost + 1 :])


def choose_policy(schedule: Schedule, days: int, workers: WorkerPool) -> Chosen:
    """It hangs on the fights and the number of days alone: not on the seed or the workers."""
    chosen = Chosen((), [], [])
    for index, leg in enumerate(schedule.legs):
        following = schedule.legs[index + 1 : index + 2]
        limits = _limits(BADLY_HURT)
        if not following:
            limits = _with_limit(limits, USES, ANYONE)
        conduct = Conduct(limits, (NO_PLAN,) * len(leg.trial.setup.sides))
        trial = _on_arrival(schedule, (*chosen.policy, conduct), workers) if index else leg.trial
        trial = planned(trial, days, workers)
        conduct = conduct._replace(plans=trial.plans or conduct.plans)
        words = [word for part, word in portfolios_of(trial)[0] if part == "resources"]
        if following and SAVE in words:
            conduct = _spending(conduct, SPARE)
        elif following and not following[0].rests:
            conduct = _spending(conduct, "")
        chosen.trials.append(trial)
        chosen.words.append(["", *words] if words else [])
        chosen = chosen._replace(policy=(*chosen.policy, conduct))
    if days < _LEAST_EFFORT or len(schedule.legs) == 1:
        return chosen
    search = _Search(schedule, chosen, min(days, _MOST_EFFORT), workers)
    return chosen._replace(policy=search.best())


def _on_arrival(schedule: Schedule, policy: Policy, workers: WorkerPool) -> Trial:
    """The last fight of `policy`, with the party of a middling day. If none gets so far, fresh."""
    tasks = ((schedule.packed, policy, days) for days in workers.batches(range(_PILOT_DAYS)))
    found = [own for part in workers.play(arrivals, tasks, counted=False) for own in part]
    found.sort(key=lambda own: own[0])
    trial = schedule.legs[len(policy) - 1].trial
    return replace(trial, carried=found[len(found) // 2][1]) if found else trial


class _Search:
    def __init__(self, schedule: Schedule, start: Chosen, effort: int, workers: WorkerPool) -> None:
        self.packed, self.start, self.effort, self.workers = schedule.packed, start, effort, workers
        self.scores: dict[Policy, list[float]] = {}
        self.offered: set[tuple[int, int]] = set()

    def best(self) -> Policy:
        """First how long to save, since what one fight saves the next may waste. Then each part."""
        policy = self.start.policy
        self._play([policy], self._first_days())
        policy = self._race([policy, *map(self._saving_until, range(2 * len(policy) - 1))])
        for index in reversed(range(len(policy))):
            # Several parts of one leg may gain, and each race takes the best of them.
            for _ in range(2):
                before, policy = policy, self._race([policy, *self._changes(policy, index)])
                if policy == before:
                    break
        return policy

    def _saving_until(self, moment: int) -> Policy:
        """Nothing is spent before that fight or time between, counted together from 0.

        From then on, each fight is played as if it were the only one.
        """
        policy = []
        for index, (conduct, trial, words) in enumerate(zip(*self.start, strict=True)):
            own = trial.plans[0].resources if trial.plans else ""
            word = own if 2 * index >= moment else SAVE if SAVE in words else ""
            limits = conduct.limits
            for cost in self._costs(index):
                limit = NOBODY if 2 * index <= moment else limits[cost]
                limits = _with_limit(limits, cost, ANYONE if 2 * index == moment + 1 else limit)
            policy.append(_spending(conduct, word)._replace(limits=limits))
        return tuple(policy)

    def _costs(self, index: int) -> list[int]:
        return sorted(cost for before, cost in self.offered if before == index)

    def _changes(self, policy: Policy, index: int) -> Iterator[Policy]:
        own = policy[index]
        others = [_spending(own, word) for word in self.start.words[index]]
        others += [
            own._replace(limits=_with_limit(own.limits, cost, limit))
            for cost in self._costs(index)
            for limit in (NOBODY, BADLY_HURT, ANYONE)
        ]
        return ((*policy[:index], other, *policy[index + 1 :]) for other in others)

    def _first_days(self) -> int:
        return max(_FEWEST_DAYS, self.effort // _FIRST_SHARE)

    def _race(self, entrants: list[Policy]) -> Policy:
        def scores(some: list[Policy], days: int) -> Mapping[Policy, list[float]] | None:
            return self.scores if self._play(some, days) else None

        most = self.effort // _LAST_SHARE
        return knockout(list(dict.fromkeys(entrants)), scores, self._first_days(), most)[0]

    def _play(self, entrants: list[Policy], days: int) -> bool:
        """Until each has so many days. False after a stop."""
        by_start: dict[int, list[Policy]] = {}
        for each in entrants:
            by_start.setdefault(len(self.scores.setdefault(each, [])), []).append(each)
        tasks = (
            (self.packed, policies, batch)
            for start, policies in by_start.items()
            for batch in self.workers.batches(range(start, days))
        )
        for scores, offered in self.workers.play(try_policies, tasks, counted=False):
            self.offered |= offered
            for each, own in scores.items():
                self.scores[each] += own
        return not self.workers.stopped
