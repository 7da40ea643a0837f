"""Playing a mix ever more surely: under borrowed team plans, under plans that suit it, and last
as a simulation of its file would.

Trying out plans takes far more fights than playing them, so mixes that are alike share theirs.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import hypot, log2, sqrt
from typing import NamedTuple

from fracas.analysis.building.aims import Aim
from fracas.analysis.building.mixes import Mix
from fracas.analysis.building.samples import Gauge, Sample, play_sample, play_while_near
from fracas.analysis.simulation.planning import Planner, effort_for, portfolios_of
from fracas.analysis.simulation.searching import Stopped
from fracas.analysis.simulation.trial import Plans, Trial
from fracas.analysis.simulation.workers import MAX_FIGHTS, WorkerPool
from fracas.analysis.tactics.plans import NO_PLAN, ONLY_ATTACK, TeamPlan


class Stage(NamedTuple):
    #: Its fights double from the first number to the second, while the mix may yet pass.
    first: int
    fights: int
    #: The largest miss with which a mix passes it, and how far other plans may still move it.
    passes: float
    doubt: float


BORROWED, SUITED, CONFIRMED = range(3)
STAGES = (
    Stage(16, 64, passes=0.12, doubt=0.12),
    Stage(24, 384, passes=0.04, doubt=0.04),
    Stage(200, 1600, passes=0.03, doubt=0.0),
)
#: Both sides' plans are chosen with the first of these. At the end the party's is chosen with each,
#: and last with the simulation's own effort, which gives the very plan that it will choose.
_EFFORTS = (500, 2000)
#: Fights of more turns than this have those efforts cut in proportion, but not below the least.
_LONG_TURNS, _LEAST_EFFORT = 300, 50
#: On other dice a result must still be this near its aim, by so many standard errors. A close call
#: gets more fights for that, up to the most.
_FURTHEST, _SURE, _MOST_FIGHTS = 0.07, 3, 6400
#: The party's plan falls short of the best by about this, over the root of the effort.
_SHORTFALL = 1.5
#: A mix that is like no other is tried under so many of the party's earlier plans.
_MOST_TRIED = 5
#: Work is counted in turns: those that a fight takes beside its own, and those that it takes the
#: tactics to get to know a mix. Choosing a side's plan takes so many times its effort in fights.
_NEW_FIGHT, _NEW_MIX, _PLANNING = 20, 12_000, 1.5
#: A chance hangs on plans if another moves it by more than this, or having none by more than that.
_MOVED, _MOVED_BY_NONE = 0.08, 0.14
_UNPLANNED_FIGHTS = 128
#: A fight of more rounds than this drags.
_LONG_FIGHT = 12


@dataclass(frozen=True)
class Candidate:
    mix: Mix
    trial: Trial
    #: The latest that it has been through, with what that gave.
    stage: int
    sample: Sample
    gauge: Gauge
    #: Both sides' plans, and the effort with which the party's was chosen.
    plans: Plans
    effort: int
    #: The enemies' plan, once it is written into the encounter. No simulation then picks another.
    written: TeamPlan | None = None
    #: How far trying out plans for it moved its chance.
    moved: float = 0.0
    #: The same mix when neither side has a plan, once that has been played.
    unplanned: Sample | None = None
    #: The same mix under other plans or none, if that gives a very different chance.
    otherwise: Sample | None = None

    @property
    def rate(self) -> float:
        return self.gauge.rate(self.sample)

    @property
    def miss(self) -> float:
        return hypot(self.gauge.aim.miss(self.rate), self.sample.draws / 2)

    @property
    def owed_to_plans(self) -> float:
        """What the party's chance loses with no plans. Real players may not find theirs."""
        return max(0.0, self.sample.wins - self.unplanned.wins) if self.unplanned else 0.0

    @property
    def trouble(self) -> float:
        """Draws, dragging on, and hanging on a plan. The last two only rank it, as all may."""
        drags = log2(max(1.0, self.sample.rounds / _LONG_FIGHT))
        return self.sample.draws / 2 + 0.01 * drags + 0.05 * self.owed_to_plans

    @property
    def doubt(self) -> float:
        return hypot(STAGES[self.stage].doubt, self.sample.error)


def _turns(trial: Trial, sample: Sample) -> float:
    return sample.rounds * len(trial.setup.members) + _NEW_FIGHT


def _otherwise(old: Candidate, new: Candidate) -> Sample | None:
    planned = any(map(any, new.plans))
    if planned and old.unplanned and abs(old.unplanned.wins - new.sample.wins) > _MOVED_BY_NONE:
        return old.unplanned
    return old.sample if old.plans != new.plans and new.moved > _MOVED else None


def _fitted(plans: Plans, trial: Trial) -> Plans:
    """Without the parts that mean nothing in this trial."""
    fitted = []
    for plan, portfolio in zip(plans, portfolios_of(trial), strict=False):
        parts = plan._asdict().items()
        fitted.append(TeamPlan(**{part: word for part, word in parts if (part, word) in portfolio}))
    return tuple(fitted)


class Examiner:
    """`fights` is the size of the simulation that is to bear the result out.

    `trial_for` takes a mix and any plan to write in for it. It gives None if that cannot be played.
    """

    def __init__(
        self,
        trial_for: Callable[[Mix, TeamPlan | None], Trial | None],
        aim: Aim,
        fights: int,
        seed: int,
        workers: WorkerPool,
    ) -> None:
        self._trial_for = cache(trial_for)
        self.aim, self.fights, self.seed, self.workers = aim, fights, seed, workers
        #: The work so far. It never goes by the clock, so a seed gives one result on any workers.
        self.spent = 0.0
        self.playing: Sequence[Mix] = ()
        self._party_plans = [NO_PLAN]

    def can_play(self, mix: Mix) -> bool:
        return self._trial_for(mix, None) is not None

    def measure(self, mixes: Sequence[Mix], fights: int) -> Iterator[Sample]:
        """With no plans."""
        self.playing, numbers = mixes, self._numbers(-1, fights)
        tasks = ((self._trial(mix).packed, (), self.seed, numbers) for mix in mixes)
        yield from self.workers.play(play_sample, tasks)
        self._end_if_stopped()

    def screen(self, loans: Sequence[tuple[Mix, int, Candidate | None]]) -> Iterator[Candidate]:
        """Side by side: each mix through a stage, under the plans of another, if there is any."""
        self.playing, waiting, tasks = [mix for mix, _, _ in loans], [], []
        for mix, number, lender in loans:
            trial, stage = self._trial(mix), STAGES[number]
            plans, effort = (_fitted(lender.plans, trial), lender.effort) if lender else ((), 0)
            # However surely it was chosen, a borrowed plan is no better than a rough one.
            gauge = self._gauge(trial, number, min(effort, _EFFORTS[0]))
            tried = self._worth_trying(trial, plans) if number == BORROWED else [plans]
            waiting.append(Candidate(mix, trial, number, Sample(plans), gauge, plans, effort))
            numbers = self._numbers(number, stage.fights)
            tasks.append((trial.packed, tried, self.seed, gauge, stage.first, numbers))
        for index, sample in enumerate(self.workers.play(play_while_near, tasks)):
            self.spent += _NEW_MIX + sample.tally.fights * _turns(waiting[index].trial, sample)
            yield replace(waiting[index], sample=sample, plans=sample.plans)
        self._end_if_stopped()

    def _worth_trying(self, trial: Trial, plans: Plans) -> list[Plans]:
        """A plan for unlike foes can be far worse than another that the party has had."""
        others = (_fitted((own, *plans[1:]), trial) for own in self._party_plans[::-1])
        return list(dict.fromkeys([plans, *others]))[:_MOST_TRIED] if plans else [plans]

    def plan(self, candidate: Candidate) -> Candidate:
        """With plans of its own for both sides."""
        return self._planned(candidate, candidate.trial, SUITED, self._efforts(candidate)[:1])

    def play_unplanned(self, candidate: Candidate) -> Candidate:
        """Real players with no plan may well just attack, so that counts if it does better."""
        trial, numbers = candidate.trial, self._numbers(BORROWED, _UNPLANNED_FIGHTS)
        samples = [self._play(trial, (), numbers)]
        attacking = _fitted((TeamPlan(support=ONLY_ATTACK), NO_PLAN), trial)
        if any(attacking[0]) and samples[0].wins < candidate.sample.wins - _MOVED_BY_NONE:
            samples.append(self._play(trial, attacking, numbers))
        return replace(candidate, unplanned=max(samples, key=lambda sample: sample.wins))

    def confirm(self, candidate: Candidate) -> Candidate:
        """The enemies keep their plan, and the party answers it."""
        mix, trial, written = candidate.mix, candidate.trial, None
        if candidate.plans and portfolios_of(trial)[1]:
            written = candidate.plans[1]
            trial = self._trial_for(mix, written) or trial
        efforts = {*self._efforts(candidate), effort_for(trial, self.fights)}
        new = self._planned(candidate, trial, CONFIRMED, sorted(efforts))
        if written is not None and new.plans:
            new = replace(new, plans=(new.plans[0], written))
        otherwise = _otherwise(candidate, new)
        return replace(new, written=written, unplanned=candidate.unplanned, otherwise=otherwise)

    def _efforts(self, candidate: Candidate) -> list[int]:
        share = min(1.0, _LONG_TURNS / _turns(candidate.trial, candidate.sample))
        full = effort_for(candidate.trial, self.fights)
        return [min(full, max(_LEAST_EFFORT, int(effort * share))) for effort in _EFFORTS]

    def _planned(
        self, old: Candidate, trial: Trial, number: int, efforts: Sequence[int]
    ) -> Candidate:
        """With each effort in turn, unless the plans so far put it out of reach."""
        self.playing, stage = [old.mix], STAGES[number]
        turns, portfolios = _turns(trial, old.sample), portfolios_of(trial)
        planner, sample = Planner(trial.packed, portfolios, self.workers), Sample(())
        for effort in efforts:
            plans, gauge = planner.choose(effort), self._gauge(trial, number, effort)
            self._end_if_stopped()
            sample = sample if plans == sample.plans else Sample(plans)
            fights = stage.fights if effort == efforts[-1] else stage.first
            self._play_up_to(fights, trial, number, sample, gauge)
            if self._gives_up(sample, gauge):
                break
        while number == CONFIRMED and fights < _MOST_FIGHTS and self._is_close_call(sample):
            fights *= 2
            self._play_up_to(fights, trial, number, sample, gauge)
        self._party_plans += plans[:1]
        # The last step is the price of any result, and must not use up the work for finding one.
        counted = min(effort, _EFFORTS[-1])
        self.spent += _NEW_MIX + _PLANNING * sum(map(bool, portfolios)) * counted * turns
        new = Candidate(old.mix, trial, number, sample, gauge, plans, effort)
        moved = abs(sample.wins - old.sample.wins) if old.plans else 0.0
        return replace(new, moved=moved)

    def _play_up_to(
        self, fights: int, trial: Trial, stage: int, sample: Sample, gauge: Gauge
    ) -> None:
        numbers = self._numbers(stage, fights)
        while sample.tally.fights < len(numbers) and not self._gives_up(sample, gauge):
            part = sample.next_of(numbers, STAGES[stage].first)
            sample.add(self._play(trial, sample.plans, part))

    def _is_close_call(self, sample: Sample) -> bool:
        """Whether it passes for reached, and yet other dice could put it too far off."""
        wins = sample.wins
        luck = _SURE * sqrt(wins * (1 - wins) / sample.tally.fights)
        return self.aim.is_near(wins) and abs(wins - self.aim.win) + luck > _FURTHEST

    def _gives_up(self, sample: Sample, gauge: Gauge) -> bool:
        """One that could pass for reached gets all its fights."""
        played = sample.tally.fights > 0
        return played and gauge.rules_out(sample) and not self.aim.is_near(sample.wins)

    def _gauge(self, trial: Trial, number: int, effort: int) -> Gauge:
        """The simulation may try harder for the party's plan, and then tends to find a better."""
        full, gain = effort_for(trial, self.fights), 0.0
        if 0 < effort < full and portfolios_of(trial)[0]:
            gain = _SHORTFALL * (1 / sqrt(effort) - 1 / sqrt(full))
        return Gauge(self.aim, STAGES[number].passes, gain)

    def _play(self, trial: Trial, plans: Plans, numbers: range) -> Sample:
        sample = Sample(plans)
        tasks = ((trial.packed, plans, self.seed, own) for own in self.workers.batches(numbers))
        for part in self.workers.play(play_sample, tasks):
            sample.add(part)
        self._end_if_stopped()
        self.spent += len(numbers) * _turns(trial, sample)
        return sample

    def _numbers(self, stage: int, fights: int) -> range:
        """Each stage has dice of its own, which no simulation has."""
        first = (stage + 3) * MAX_FIGHTS
        return range(first, first + min(fights, self.fights))

    def _trial(self, mix: Mix) -> Trial:
        trial = self._trial_for(mix, None)
        assert trial is not None
        return trial

    def _end_if_stopped(self) -> None:
        if self.workers.stopped:
            raise Stopped
