"""The search: measure each foe, propose mixes, and choose which of them to play more surely."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from math import exp, fsum, hypot, log2, sqrt

from fracas.analysis.building.candidates import (
    BORROWED,
    CONFIRMED,
    STAGES,
    SUITED,
    Candidate,
    Examiner,
)
from fracas.analysis.building.mixes import Mix, Mixer, Wishes, size_of
from fracas.analysis.building.samples import PARTS
from fracas.analysis.building.strength import ThreatModel, strength_of, threat_at, threat_in
from fracas.analysis.simulation.balancing import COARSE
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import summed_up
from fracas.analysis.simulation.searching import Stopped

USUAL_RUN = 10_000
#: A foe is measured in so many fights, at up to so many counts, until it is this near the target.
_MEASURING_FIGHTS, _MEASURING_COUNTS, _MEASURED = 8, 2, 0.6
#: The work for one encounter and the usual run. After that it makes do with what it has.
_BUDGET = 3_000_000
#: How many of those it may use up before it says that the aim cannot be met.
_MOST_BUDGETS = 3
#: How many mixes are drawn for a proposal, how many are looked at closely, and how many played.
_DRAWN, _SHORTLISTED, _PROPOSED = 200, 80, 2
#: So many are played even if the model has no hope for them, since it may be wrong.
_LEAST_TRIED = 6
#: A mix is suited by the plans of one with which it has this share of its strength in common, if
#: that one's miss is at most so much. A fight that is always won says little about plans.
_ALIKE, _TELLING = 0.5, 0.2
#: What borrowed plans add to the variance of a threat.
_BORROWING = 0.08**2
#: A fight of up to so many turns is as quick as need be.
_QUICK_TURNS = 50
#: At first, a party may owe at most so much of its chance to team plans.
_OWED_TO_PLANS = 0.25
#: What is added to the risk of a mix that has been through every stage, and is not near enough.
_MISSED = 0.02


class Search:
    def __init__(self, examiner: Examiner, foes: Sequence[int], wishes: Wishes) -> None:
        self.examiner, self.foes, self.wishes, self.aim = examiner, foes, wishes, examiner.aim
        self.wanted = threat_at(self.aim.target)
        self.budget = _BUDGET * sqrt(min(examiner.fights, USUAL_RUN) / USUAL_RUN)
        self.strengths: dict[int, float] = {}
        #: By foe, the rounds that it takes the party to put one down.
        self.lasts: dict[int, float] = {}
        self.tried: dict[Mix, Candidate] = {}
        #: Those for which plans were tried out.
        self.planned: dict[Mix, Candidate] = {}
        self.found: list[Candidate] = []
        #: The furthest stage since the last was found.
        self.furthest = -1
        self.ran_out_of_mixes = False

    @property
    def done(self) -> float:
        """From 0 to 1, roughly, for the encounter that is being looked for."""
        measured = 0.2 * len(self.strengths) / len(self.foes)
        return min(0.95, measured + 0.1 * (self.furthest + 1) + 0.6 * self._spent)

    @property
    def _spent(self) -> float:
        return self.examiner.spent / self.budget

    def run(self, offers: int) -> list[Candidate]:
        """Up to so many that meet the aim and differ from each other; or else the nearest."""
        with suppress(Stopped):
            self._measure()
            self.mixer = Mixer(self.strengths, self.wishes, self.examiner.seed)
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
        return summed_up(trial, candidate.sample.tally, self.examiner.seed)

    def _meets(self, candidate: Candidate | None) -> bool:
        return candidate is not None and self.aim.is_met_by(self.result_of(candidate))

    def _measure(self) -> None:
        """Each foe alone, in about the number that would meet the aim."""
        most, can_play = self.wishes.most, self.examiner.can_play
        first = min(most, (self.wishes.party + 1) // 2)
        mixes: list[Mix] = [
            ((foe, first if can_play(((foe, first),)) else 1),) for foe in self.foes
        ]
        for _ in range(_MEASURING_COUNTS):
            samples, again = self.examiner.measure(mixes, _MEASURING_FIGHTS), list[Mix]()
            for ((foe, count),), sample in zip(mixes, samples, strict=True):
                threat, _ = threat_in(sample, self.aim.rate(sample.tally))
                self.strengths[foe] = strength_of(count, threat)
                felled = count * sample.lost[1] / (PARTS * sample.tally.fights)
                self.lasts[foe] = sample.rounds / max(felled, count / 10)
                better = min(most, max(1, round(count * exp(self.wanted - threat))))
                if better != count and abs(threat - self.wanted) > _MEASURED:
                    again.append(((foe, better),))
            mixes = list(filter(can_play, again))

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
        self.examiner.spent, self.furthest = 0.0, -1
        while self._spent < 1:
            own = sorted((c for c in self.tried.values() if fits(c.mix)), key=self._risk)
            # The longer it has looked, the less it asks.
            slack, owed = 1 + 0.4 * self._spent, _OWED_TO_PLANS + self._spent**2
            passed = [c for c in own if c.miss <= slack * STAGES[c.stage].passes]
            passed = [c for c in passed if c.owed_to_plans <= owed]
            # Until some plans are known, the figures say little.
            if passed := passed if self.planned else own:
                best = max(passed, key=lambda c: c.stage)
                if best.stage == CONFIRMED:
                    return best
                self._advance(best)
            elif mixes := self._propose(fits, own):
                self._screen(mixes)
            else:
                self.ran_out_of_mixes = True
                break
        return self._make_do(fits, or_nearest=or_nearest)

    def _make_do(self, fits: Callable[[Mix], bool], *, or_nearest: bool) -> Candidate | None:
        """Take the likeliest on, until one has been through every stage."""
        while own := [c for c in self.tried.values() if fits(c.mix)]:
            if self._spent > 2:
                furthest = max(c.stage for c in own)
                own = [c for c in own if c.stage == furthest]
            best = min(own, key=self._risk)
            if not or_nearest and best.miss > COARSE + STAGES[best.stage].doubt:
                return None
            if best.stage == CONFIRMED:
                return best
            self._advance(best)
        return None

    def _risk(self, candidate: Candidate) -> float:
        flaw = hypot(self.aim.miss(candidate.rate), candidate.trouble, candidate.doubt)
        # This ranks those that are always won, or always lost.
        beyond = abs(threat_in(candidate.sample, candidate.rate)[0] - self.wanted) / 100
        missed = candidate.stage == CONFIRMED and not self.aim.is_near(candidate.sample.wins)
        return flaw + beyond + missed * _MISSED

    def _propose(self, fits: Callable[[Mix], bool], tried: list[Candidate]) -> list[Mix]:
        """The best that are not yet `tried`, of which the nearest come first."""
        threat, party = cache(self.model.threat), self.wishes.party
        troubles = self._by_foe((c.mix, c.trouble) for c in self.tried.values())
        known = (c for c in self.tried.values() if c.unplanned or c.mix in self.planned)
        swings = self._by_foe((c.mix, max(c.moved, c.owed_to_plans / 2)) for c in known)

        def off(mix: Mix) -> float:
            return abs(threat(mix) - self.wanted)

        def cost(mix: Mix) -> float:
            """Short fights, against few foes of few kinds, are easier on a GM and on the search."""
            turns = (party + size_of(mix)) * fsum(count * self.lasts[foe] for foe, count in mix)
            work = 0.02 * log2(max(1.0, turns / _QUICK_TURNS)) + 0.01 * max(0, len(mix) - 2)
            work += 0.02 * (self._loan(mix)[1] == BORROWED)
            trouble = max(troubles[foe] + swings[foe] for foe, _ in mix)
            return hypot(off(mix), sqrt(self.model.variance(mix)) / 3) + work + trouble / 2

        near = [candidate.mix for candidate in tried[:2]]
        drawn = self.mixer.drawn(_DRAWN, near, lambda mix: threat(mix) >= self.wanted)
        new = sorted((mix for mix in drawn if mix not in self.tried and fits(mix)), key=off)
        chosen: dict[frozenset[int], Mix] = {}
        for mix in sorted(new[:_SHORTLISTED], key=cost):
            hopeful = off(mix) <= 0.05 + 2.5 * sqrt(self.model.variance(mix))
            wanted = len(chosen) < _PROPOSED and (hopeful or len(tried) < _LEAST_TRIED)
            if wanted and self.examiner.can_play(mix):
                chosen.setdefault(frozenset(dict(mix)), mix)
        return list(chosen.values())

    def _by_foe(self, figures: Iterable[tuple[Mix, float]]) -> dict[int, float]:
        """The mean over the mixes that each is in, and one more that is 0."""
        own: dict[int, list[float]] = {foe: [0.0] for foe in self.foes}
        for mix, figure in figures:
            for foe, _ in mix:
                own[foe].append(figure)
        return {foe: fsum(values) / len(values) for foe, values in own.items()}

    def _loan(self, mix: Mix) -> tuple[Mix, int, Candidate | None]:
        """With the stage that it can be played at, and the one whose plans it is to have."""
        common = {own: self.mixer.in_common(mix, own) for own in self.planned}
        alike = [self.planned[own] for own in common if common[own] >= _ALIKE]
        lenders = alike or self.planned.values()
        lender = max(lenders, key=lambda c: (c.effort, common[c.mix]), default=None)
        return mix, SUITED if any(c.miss <= _TELLING for c in alike) else BORROWED, lender

    def _screen(self, mixes: list[Mix]) -> None:
        for candidate in self.examiner.screen([self._loan(mix) for mix in mixes]):
            self._note(candidate)

    def _advance(self, candidate: Candidate) -> None:
        mix, examiner = candidate.mix, self.examiner
        if candidate.stage == BORROWED and self._loan(mix)[1] == SUITED:
            self._screen([mix])
        elif candidate.stage == SUITED and candidate.unplanned is None:
            self.tried[mix] = examiner.play_unplanned(candidate)
        else:
            advance = examiner.plan if candidate.stage == BORROWED else examiner.confirm
            self.planned[mix] = advance(candidate)
            self._note(self.planned[mix])

    def _note(self, candidate: Candidate) -> None:
        self.tried[candidate.mix] = candidate
        self.furthest = max(self.furthest, candidate.stage)
        if self.planned:
            threat, variance = threat_in(candidate.sample, candidate.rate)
            variance += _BORROWING * (candidate.stage == BORROWED)
            self.model.learn(candidate.mix, threat, variance)
