"""Choosing how a day is played: each fight's team plans, and then what is saved for later.

The plans are chosen as for a single fight, with the party as it typically arrives. What it spends
in each fight and heals between them is chosen by playing whole days, on dice that no run uses.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import fsum, sqrt
from typing import NamedTuple

from fracas.analysis.day.playing import arrivals, try_policies
from fracas.analysis.day.recovery import ANYONE, BADLY_HURT, FREE, NOBODY, RISK, USES, Limits
from fracas.analysis.day.schedule import Conduct, Policy, Schedule
from fracas.analysis.simulation.planning import planned, portfolios_of
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.plans import NO_PLAN, SAVE

#: Beside the plans' own words for what is spent: `save`, until someone is in danger.
SPARE = "spare"
#: The days from which a typical arrival is picked.
_PILOT_DAYS = 21
#: The effort is the number of days in the run, within these. With fewer, nothing is tried.
_LEAST_EFFORT, _MOST_EFFORT = 30, 8000
#: Each policy first gets a 16th of the effort in days, and at most a half.
_FIRST_SHARE, _LAST_SHARE = 16, 2
_FEWEST_DAYS = 24
#: A gain of less than this share of the days is not worth a change.
_NEGLIGIBLE = 0.005
#: In standard errors: how far a policy may trail and stay in, and must lead to be taken.
_DOUBT, _PROOF = 1.5, 1.0


class Chosen(NamedTuple):
    policy: Policy
    #: For each fight: its trial with the plans that were found, and the words for what the party
    #: could spend or save in it. An empty one stands for whatever pays at the moment.
    trials: list[Trial]
    words: list[list[str]]


def word_of(conduct: Conduct) -> str:
    return SPARE if conduct.sparing else conduct.plans[0].resources


def _spending(conduct: Conduct, word: str) -> Conduct:
    own = conduct.plans[0]._replace(resources="" if word == SPARE else word)
    return conduct._replace(plans=(own, *conduct.plans[1:]), sparing=word == SPARE)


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
        chosen.words.append(["", *words, *[SPARE] * (SAVE in words)] if words else [])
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
        """The best, or the first in a near tie. Those that may yet win get twice the days."""
        entrants, days = list(dict.fromkeys(entrants)), self._first_days()
        first = leader = entrants[0]
        while len(entrants) > 1 and self._play(entrants, days):
            gains = {each: self._gain(each, first, days) for each in entrants[1:]}
            merits = {e: gain - _PROOF * error - _NEGLIGIBLE for e, (gain, error) in gains.items()}
            leader = max(entrants, key=lambda each: merits.get(each, 0.0))
            leads = {each: self._gain(each, leader, days) for each in entrants}
            hopes = {each: gain + _DOUBT * error for each, (gain, error) in leads.items()}
            hopeful = sorted((e for e in hopes if hopes[e] > _NEGLIGIBLE), key=lambda e: -hopes[e])
            days *= 2
            if not hopeful or _LAST_SHARE * days > self.effort:
                break
            staying = hopeful[: self.effort // (_LAST_SHARE * days)]
            entrants = list(dict.fromkeys([first, leader, *staying]))
        return leader

    def _gain(self, policy: Policy, over: Policy, days: int) -> tuple[float, float]:
        """The mean of the paired differences, and its standard error."""
        gains = [self.scores[policy][day] - self.scores[over][day] for day in range(days)]
        mean = fsum(gains) / days
        return mean, sqrt(fsum((gain - mean) ** 2 for gain in gains)) / days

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
