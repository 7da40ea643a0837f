"""The search: measure each foe, propose mixes, and play the near ones ever more surely.

Work is counted in fights, and never by the clock, so a seed gives one result on any workers.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from math import exp, fsum, hypot, log2, sqrt
from typing import NamedTuple

from fracas.analysis.building.aims import Aim
from fracas.analysis.building.mixes import Mix, Mixer, Wishes, size_of
from fracas.analysis.building.samples import Sample, plan_and_play, play_sample
from fracas.analysis.building.strength import (
    ThreatModel,
    rate_at,
    strength_of,
    threat_at,
    threat_in,
)
from fracas.analysis.simulation.balancing import COARSE
from fracas.analysis.simulation.planning import Planner, effort_for, portfolios_of
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import summed_up
from fracas.analysis.simulation.searching import Stopped
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import MAX_FIGHTS, WorkerPool
from fracas.analysis.tactics.plans import NO_PLAN, TeamPlan


class Stage(NamedTuple):
    #: Plans are chosen as for a run of each of these sizes, since each may choose others.
    runs: tuple[int, ...]
    fights: int
    #: The largest miss with which a mix passes it, and how far off its figure may still be.
    passes: float
    doubt: float
    #: How many mixes go through it side by side.
    width: int = 1


USUAL_RUN = 10_000
_STAGES = (
    Stage((0,), 64, passes=0.12, doubt=0.15, width=4),
    Stage((200,), 300, passes=0.05, doubt=0.07, width=2),
    Stage((1000,), 800, passes=0.035, doubt=0.03),
    Stage((2000, 4000), 2000, passes=0.035, doubt=0.012),
)
_LAST = len(_STAGES) - 1
#: A foe is measured in so many fights, at up to so many counts, until it is this near the target.
_MEASURING_FIGHTS, _MEASURING_COUNTS, _MEASURED = 12, 3, 0.5
#: The work for one encounter and the usual run. After that it makes do with what it has.
_BUDGET = 30_000
#: How many of those it may use up before it says that the aim cannot be met.
_MOST_BUDGETS = 3
#: As parts of one: what choosing a mix's plans may take if they matter, and if they do not.
_IF_PLANS_MATTER, _OTHERWISE = 1.2, 0.27
#: A fight of more turns than this is more than one unit of work.
_USUAL_TURNS = 150
#: What it takes the tactics to get to know a mix.
_NEW_MIX = 100
#: Choosing among so many parts of plans, or more, takes so many times its effort in fights.
_MANY_PLANS, _PLANNING = 32, 3
#: A chance hangs on plans if others move it by more than this, or having none by more than that.
_MOVED, _MOVED_BY_NONE = 0.06, 0.14
#: How many mixes are drawn for a proposal, and how many of those are looked at closely.
_DRAWN, _SHORTLISTED = 300, 60
#: What is added to the risk of a mix that has been through every stage, and is not near enough.
_MISSED = 0.02
#: A fight of more rounds than this drags.
_LONG_FIGHT = 12


@dataclass
class Candidate:
    mix: Mix
    trial: Trial
    #: The latest that it has been through, with what that gave.
    stage: int
    sample: Sample
    #: The size of the run whose plans the `sample` has.
    run: int = 0
    #: The same mix under the plans of other runs, by their size.
    others: dict[int, Sample] = field(default_factory=dict)
    planner: Planner | None = None
    planning_rounds: float = 0.0
    #: Whether its next stage would take too long.
    too_slow: bool = False
    #: The enemies' plan, once it is written into the encounter. No simulation then picks another.
    written: TeamPlan | None = None

    @property
    def hangs_on_plans(self) -> bool:
        moves = ((run, abs(own.wins - self.sample.wins)) for run, own in self.others.items())
        return any(moved > (_MOVED if run else _MOVED_BY_NONE) for run, moved in moves)


def _weight(trial: Trial, rounds: float) -> float:
    return max(1.0, rounds * len(trial.setup.members) / _USUAL_TURNS)


class Search:
    """`fights` is the size of the simulation that is to bear the result out.

    `trial_for` takes a mix and any plan to write in for it. It gives None if that cannot be played.
    """

    def __init__(
        self,
        trial_for: Callable[[Mix, TeamPlan | None], Trial | None],
        foes: Sequence[int],
        aim: Aim,
        wishes: Wishes,
        fights: int,
        seed: int,
        workers: WorkerPool,
    ) -> None:
        self.trial_with, self.trial_for = trial_for, cache(lambda mix: trial_for(mix, None))
        self.foes, self.aim, self.wishes = foes, aim, wishes
        self.fights, self.seed, self.workers = fights, seed, workers
        self.wanted = threat_at(aim.target)
        self.budget = _BUDGET * sqrt(min(fights, USUAL_RUN) / USUAL_RUN)
        self.spent = 0.0
        self.strengths: dict[int, float] = {}
        self.tried: dict[Mix, Candidate] = {}
        self.found: list[Candidate] = []
        #: Those that are being played, and the furthest stage since the last was found.
        self.playing: Sequence[Mix] = ()
        self.furthest = -1
        self.ran_out_of_mixes = False
        workers.planned = None

    @property
    def done(self) -> float:
        """From 0 to 1, roughly, for the encounter that is being looked for."""
        measured = 0.2 * len(self.strengths) / len(self.foes)
        return min(0.95, measured + 0.1 * (self.furthest + 1) + 0.5 * self.spent / self.budget)

    def run(self, offers: int) -> list[Candidate]:
        """Up to so many that meet the aim and differ from each other; or else the nearest."""
        with suppress(Stopped):
            self._measure()
            self.mixer = Mixer(
                {foe: self.strengths[foe] for foe in self.foes}, self.wishes, self.seed
            )
            self.model = ThreatModel(self.mixer)
            for _ in range(_MOST_BUDGETS):
                nearest = self._find(lambda _: True, or_nearest=True)
                if self._meets(nearest) or self.ran_out_of_mixes:
                    break
            if nearest is None or not self._meets(nearest):
                return [nearest] if nearest else []
            self.found.append(nearest)
            while len(self.found) < offers and (another := self._find_another()):
                self.found.append(another)
        return self.found or self.nearest()

    def nearest(self) -> list[Candidate]:
        """The best so far, if any has been played."""
        return sorted(self.tried.values(), key=self._risk)[:1]

    def result_of(self, candidate: Candidate) -> Simulation:
        trial = replace(candidate.trial, plans=candidate.sample.plans)
        return summed_up(trial, candidate.sample.tally, self.seed)

    def _meets(self, candidate: Candidate | None) -> bool:
        return candidate is not None and self.aim.is_met_by(self.result_of(candidate))

    def _measure(self) -> None:
        """Each foe alone, in about the number that would meet the aim."""
        most = self.wishes.most
        counts = dict.fromkeys(self.foes, min(most, (self.wishes.party + 1) // 2))
        for _ in range(_MEASURING_COUNTS):
            mixes = [((foe, n),) for foe, n in counts.items() if self.trial_for(((foe, n),))]
            counts = {}
            for mix, sample in zip(mixes, self._play(mixes, 0, _MEASURING_FIGHTS, -1), strict=True):
                (foe, count), (threat, _) = mix[0], threat_in(sample, self.aim.rate(sample.tally))
                self.strengths[foe] = strength_of(count, threat)
                better = min(most, max(1, round(count * exp(self.wanted - threat))))
                if better != count and abs(threat - self.wanted) > _MEASURED:
                    counts[foe] = better

    def _find_another(self) -> Candidate | None:
        """In a new shape, if there is one to be had."""
        shapes = {self.mixer.shape_of(own.mix) for own in self.found}

        def differs(taken: Iterable[str], mix: Mix) -> bool:
            new = all(self.mixer.differ(mix, own.mix) for own in self.found)
            return new and self.mixer.shape_of(mix) not in taken

        for taken in ([] if self.wishes.shape else [shapes]) + [set()]:
            another = self._find(partial(differs, taken), or_nearest=False)
            if self._meets(another):
                return another
        return None

    def _find(self, fits: Callable[[Mix], bool], *, or_nearest: bool) -> Candidate | None:
        self.spent, self.furthest, proposals = 0.0, -1, 0
        while self.spent < self.budget:
            own = sorted((c for c in self.tried.values() if fits(c.mix)), key=self._flaw)
            # The longer it has looked, the less it asks.
            slack = 0.9 + 0.5 * self.spent / self.budget
            passed = [c for c in own if self._miss(c) <= slack * _STAGES[c.stage].passes]
            if passed := [c for c in passed if not c.too_slow]:
                stage = max(c.stage for c in passed)
                leading = [c for c in passed if c.stage == stage]
                if stage == _LAST:
                    return leading[0]
                self._advance(leading[: _STAGES[stage + 1].width])
            elif mixes := self._propose(fits, [c.mix for c in own[:2]], anyway=proposals < 2):
                proposals += 1
                self._first_look(mixes)
            else:
                self.ran_out_of_mixes = True
                break
        return self._make_do(fits, or_nearest=or_nearest)

    def _make_do(self, fits: Callable[[Mix], bool], *, or_nearest: bool) -> Candidate | None:
        """Take the likeliest on, until one has been through every stage that there is time for."""
        own = [c for c in self.tried.values() if fits(c.mix)]
        while own:
            if self.spent > 2 * self.budget:
                furthest = max(c.stage for c in own)
                own = [c for c in own if c.stage >= min(furthest, _LAST - 1)]
            best = min(own, key=self._risk)
            if not or_nearest and self._flaw(best) > COARSE + _STAGES[best.stage].doubt:
                return None
            if best.stage == _LAST or best.too_slow:
                return best
            self._advance([best])
        return None

    def _rate(self, candidate: Candidate) -> float:
        """One that was played with no plans is put right by what plans have done to others."""
        rate, mix = self.aim.rate(candidate.sample.tally), candidate.mix
        if candidate.stage or rate in (0, 1):
            return rate
        by_plans = self.model.threat(mix) - self.model.threat(mix, planned=False)
        return rate_at(threat_in(candidate.sample, rate)[0] + by_plans)

    def _trouble(self, candidate: Candidate) -> float:
        """What counts against it beside its miss: draws, dragging on, and hanging on a plan."""
        sample, rate = candidate.sample, self.aim.rate(candidate.sample.tally)
        others = candidate.others.items()
        # Short runs choose plans loosely, and few rely on them.
        hangs = (abs(self.aim.rate(s.tally) - rate) / (2 if n >= 1000 else 20) for n, s in others)
        drags = 0.01 * log2(max(1.0, sample.rounds / _LONG_FIGHT))
        return sample.draws / 2 + drags + max(hangs, default=0.0)

    def _miss(self, candidate: Candidate) -> float:
        """What keeps it from the next stage. Other trouble only ranks it, as all may have that."""
        return hypot(self.aim.miss(self._rate(candidate)), candidate.sample.draws / 2)

    def _flaw(self, candidate: Candidate) -> float:
        threat = threat_in(candidate.sample, self.aim.rate(candidate.sample.tally))[0]
        # The last part ranks those that are always won, or always lost.
        beyond = abs(threat - self.wanted) / 100
        return hypot(self.aim.miss(self._rate(candidate)), self._trouble(candidate)) + beyond

    def _risk(self, candidate: Candidate) -> float:
        missed = candidate.stage == _LAST and abs(candidate.sample.wins - self.aim.win) > COARSE
        return hypot(self._flaw(candidate), _STAGES[candidate.stage].doubt) + missed * _MISSED

    def _propose(self, fits: Callable[[Mix], bool], near: list[Mix], *, anyway: bool) -> list[Mix]:
        """The best that are not yet tried. Unless `anyway`, only those that could meet the aim."""
        threat = cache(self.model.threat)
        troubles: dict[int, list[float]] = {foe: [0.0] for foe in self.foes}
        for candidate in self.tried.values():
            for foe, _ in candidate.mix:
                troubles[foe].append(self._trouble(candidate))

        def off(mix: Mix) -> float:
            return abs(threat(mix) - self.wanted)

        def cost(mix: Mix) -> float:
            """A GM has an easier time with few foes, of few kinds."""
            work = 0.015 * max(0, len(mix) - 2) + 0.004 * max(
                0, size_of(mix) - 2 * self.wishes.party
            )
            trouble = max(fsum(troubles[foe]) / len(troubles[foe]) for foe, _ in mix)
            return hypot(off(mix), sqrt(self.model.variance(mix)) / 3) + work + trouble / 2

        drawn = self.mixer.drawn(_DRAWN, near, lambda mix: threat(mix) >= self.wanted)
        new = sorted((mix for mix in drawn if mix not in self.tried and fits(mix)), key=off)
        chosen: dict[frozenset[int], Mix] = {}
        for mix in sorted(new[:_SHORTLISTED], key=cost):
            hopeful = anyway or off(mix) <= 0.05 + 2.5 * sqrt(self.model.variance(mix))
            if hopeful and len(chosen) < _STAGES[0].width and self.trial_for(mix):
                chosen.setdefault(frozenset(dict(mix)), mix)
        return list(chosen.values())

    def _first_look(self, mixes: list[Mix]) -> None:
        self.furthest = max(self.furthest, 0)
        for mix, sample in zip(mixes, self._play(mixes, 0, _STAGES[0].fights, 0), strict=True):
            self.tried[mix] = Candidate(mix, self._trial(mix), 0, sample)
            self._learn(self.tried[mix])

    def _advance(self, candidates: list[Candidate]) -> None:
        """Those of one stage, through the next."""
        number = candidates[0].stage + 1
        self.furthest = max(self.furthest, number)
        stage = _STAGES[number]
        runs = list(dict.fromkeys(min(run, self.fights) for run in stage.runs))
        if number == _LAST:
            self._write_in_the_plan(candidates[0])
        if stage.width == 1:
            if runs := self._affordable(candidates[0], runs):
                self._confirm(candidates[0], runs, stage.fights)
            candidates[0].too_slow = not runs
            return
        samples = self._play([c.mix for c in candidates], runs[-1], stage.fights, number)
        for candidate, sample in zip(candidates, samples, strict=True):
            self._note(candidate, {runs[-1]: sample})

    def _write_in_the_plan(self, candidate: Candidate) -> None:
        """Both sides' plans take long to settle, and a run of another size may settle otherwise."""
        plans = candidate.sample.plans
        if plans and portfolios_of(candidate.trial)[1]:
            candidate.trial = self.trial_with(candidate.mix, plans[1]) or candidate.trial
            candidate.written, candidate.planner = plans[1], None
            candidate.sample = replace(candidate.sample, plans=(plans[0], NO_PLAN))

    def _affordable(self, candidate: Candidate, runs: list[int]) -> list[int]:
        """Long runs take long to plan for, which is seldom worth it where plans change little."""
        most = self.budget * (_IF_PLANS_MATTER if candidate.hangs_on_plans else _OTHERWISE)
        costs = {run: self._planning(candidate, run) for run in runs}
        if costs[runs[0]] > self.budget * _IF_PLANS_MATTER:
            return []
        return runs[:1] + [run for run in runs[1:] if costs[run] <= most]

    def _planning(self, candidate: Candidate, run: int) -> float:
        """About how much more work it is to choose its plans for a run of this size."""
        trial, earlier = candidate.trial, candidate.run if candidate.planner else 0
        changes = min(1.0, sum(map(len, portfolios_of(trial))) / _MANY_PLANS)
        effort = effort_for(trial, run) - effort_for(trial, earlier)
        return _PLANNING * changes * effort * _weight(trial, candidate.planning_rounds)

    def _confirm(self, candidate: Candidate, runs: list[int], fights: int) -> None:
        """As runs of these sizes would play it, with all the workers."""
        trial, self.playing = candidate.trial, [candidate.mix]
        self.spent += self._planning(candidate, runs[-1]) + _NEW_MIX
        planner = candidate.planner or Planner(trial.packed, portfolios_of(trial), self.workers)
        candidate.planner = planner
        others = candidate.others if candidate.written is None else {}
        known = {sample.plans: sample for run, sample in others.items() if run}
        known |= {candidate.sample.plans: candidate.sample}
        samples: dict[int, Sample] = {}
        for run in reversed(runs):
            plans = planner.choose(effort_for(trial, run))
            self._end_if_stopped()
            if not samples or plans not in known:
                known[plans] = sample = Sample(plans)
                numbers = self._numbers(candidate.stage + 1, fights // (4 if samples else 1))
                tasks = ((trial.packed, plans, self.seed, b) for b in self.workers.batches(numbers))
                for part in self.workers.play(play_sample, tasks):
                    sample.add(part)
                self._end_if_stopped()
                self.spent += len(numbers) * _weight(trial, sample.rounds)
            samples[run] = known[plans]
        self._note(candidate, samples)

    def _note(self, candidate: Candidate, samples: dict[int, Sample]) -> None:
        """What a stage gave, by the size of the run."""
        every = {**candidate.others, candidate.run: candidate.sample, **samples}
        candidate.stage, candidate.run = candidate.stage + 1, max(samples)
        candidate.sample = latest = every[candidate.run]
        candidate.planning_rounds = latest.planning_rounds or candidate.planning_rounds
        candidate.others = {run: own for run, own in every.items() if own.plans != latest.plans}
        self._learn(candidate)

    def _learn(self, candidate: Candidate) -> None:
        threat, variance = threat_in(candidate.sample, self.aim.rate(candidate.sample.tally))
        self.model.learn(candidate.mix, threat, variance, planned=candidate.stage > 0)

    def _numbers(self, stage: int, fights: int) -> range:
        """Each stage has dice of its own, which no simulation has."""
        first = (stage + 3) * MAX_FIGHTS
        return range(first, first + min(fights, self.fights))

    def _trial(self, mix: Mix) -> Trial:
        trial = self.trial_for(mix)
        assert trial is not None
        return trial

    def _play(self, mixes: Sequence[Mix], run: int, fights: int, stage: int) -> Iterable[Sample]:
        """Each mix goes to one worker."""
        self.playing, numbers = mixes, self._numbers(stage, fights)
        trials = [self._trial(mix) for mix in mixes]
        tasks = [
            (trial.packed, portfolios_of(trial), effort_for(trial, run), self.seed, numbers)
            for trial in trials
        ]
        for index, sample in enumerate(self.workers.play(plan_and_play, tasks)):
            trial, effort = trials[index], tasks[index][2]
            self.spent += len(numbers) * _weight(trial, sample.rounds) + _NEW_MIX
            self.spent += _PLANNING * effort * _weight(trial, sample.planning_rounds)
            yield sample
        self._end_if_stopped()

    def _end_if_stopped(self) -> None:
        if self.workers.stopped:
            raise Stopped
