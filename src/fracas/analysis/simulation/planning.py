"""Choosing each side's team plan by trial, as in Churchill and Buro's Portfolio Greedy Search.

A side climbs from plan to plan, one part at a time, while the others keep theirs. The party looks
for the plan that does best against all that the enemies have answered so far.

All plans play the same fights, on dice that no run uses. So the choice hangs only on the encounter
and on how many fights are asked for: not on the run's seed, the workers or the clock.
"""

from dataclasses import replace
from math import fsum, inf

from fracas.analysis.simulation.knockout import knockout
from fracas.analysis.simulation.results import ChosenPlan
from fracas.analysis.simulation.tally import DRAW
from fracas.analysis.simulation.trial import PackedTrial, Plans, Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.ground import in_melee
from fracas.analysis.tactics.observation import left
from fracas.analysis.tactics.plans import KEEP_AWAY, NO_PLAN, SKIRMISH, in_words, with_part
from fracas.analysis.tactics.portfolio import is_fine_point, longer_orders, portfolio
from fracas.analysis.tactics.styles import Style
from fracas.engine.state import State
from fracas.engine.tactics import Tactics

#: By side, the parts of a plan to try, each with a word. Empty for a side that needs no trial.
Portfolios = tuple[list[tuple[str, str]], ...]

_SEED = -(2**63)
#: The effort is the number of fights in the run, rounded down to one of these.
_EFFORTS = (8000, 4000, 2000, 1000, 500, 200, 50, 30)
_THOROUGH = 2000
#: A larger cast has its effort cut in proportion, since its fights are slow.
_USUAL_CAST = 16
#: Each plan first gets a 64th of the effort in fights, and at most a quarter.
_FIRST_SHARE, _LAST_SHARE = 64, 4
_FEWEST_FIGHTS = 6
#: Once the trial has had this many times the effort, the party tries nothing more.
_BUDGET, _THOROUGH_BUDGET = 3, 8
#: Nor does it, unless the enemies' answer has cost it this much of what it had hoped for.
_WORTH_SEEKING = 0.02
#: What the health that is left counts for beside a win. It ranks plans that all lose, or all win.
#: With a goal, hurting the enemy may be no way to win, and it must not outweigh the wins.
_MARGIN, _MARGIN_WITH_GOALS = 0.2, 0.04
#: A draw scores below a loss, so that no side plays for one. But enemies are content with one that
#: the party brings about by not coming to grips: else a plan could count on their giving in.
_DRAW, _STAND_OFF = -0.1, 0.9
_EVADING = (KEEP_AWAY, SKIRMISH)


def portfolios_of(trial: Trial) -> Portfolios:
    state, follows = trial.opening(), trial.assigned().follow_a_plan
    teams = ([who for who in side if follows[who.id]] for side in state.sides)
    return tuple(portfolio(team) if team else [] for team in teams)


def effort_for(trial: Trial, fights: int) -> int:
    share = min(1.0, _USUAL_CAST / len(trial.setup.members))
    return next((effort for effort in _EFFORTS if effort <= fights * share), 0)


def planned(trial: Trial, fights: int, workers: WorkerPool) -> Trial:
    """The trial with its plans, chosen as surely as a run of so many fights can tell."""
    if trial.plans is not None:
        return trial
    workers.check_bots(trial.bots)
    planner = Planner(trial.packed, portfolios_of(trial), workers)
    return replace(trial, plans=planner.choose(effort_for(trial, fights)))


def all_planned(trials: list[Trial], fights: int, workers: WorkerPool) -> list[Trial]:
    """The same for many. Each goes to one worker, so that none waits for another's round."""
    if len(trials) == 1:
        return [planned(trials[0], fights, workers)]
    tasks = ((t.packed, portfolios_of(t), effort_for(t, fights), range(0)) for t in trials)
    found = workers.play(_choose_alone, tasks, counted=False)
    return [replace(trial, plans=next(found, ())) for trial in trials]


def _choose_alone(packed: PackedTrial, portfolios: Portfolios, effort: int, _: range) -> Plans:
    return Planner(packed, portfolios, WorkerPool(effort)).choose(effort)


def chosen_plans(trial: Trial) -> dict[str, ChosenPlan]:
    setup, follows = trial.setup, trial.assigned(Tactics()).follow_a_plan
    planning = {member.side for member, own in zip(setup.members, follows, strict=True) if own}
    return {
        side: ChosenPlan(str(Style(plan=plan)), in_words(plan))
        for side, plan in zip(setup.sides, trial.plans or (), strict=False)
        if side in planning
    }


def _scores(state: State, plans: Plans, winner: int) -> list[float]:
    """How well a fight that has just ended went for each side."""
    healths = [state.offset_of(track) for track in state.rules.healths]
    shares = [
        sum(left(who, healths) for who in side if who.standing)
        / max(1, sum(track.usual(who) for who in side for track in state.rules.healths))
        for side in state.sides
    ]
    drawn = [_DRAW] * len(plans)
    for side in range(1, len(plans)) if winner == DRAW else ():
        apart = plans[0].ground in _EVADING or not in_melee(state.sides[side][0])
        if apart and plans[side].ground not in _EVADING:
            drawn[side] = _STAND_OFF
    margin = _MARGIN_WITH_GOALS if state.goals else _MARGIN
    return [
        (drawn[side] if winner == DRAW else winner == side) + margin * (2 * own - fsum(shares))
        for side, own in enumerate(shares)
    ]


def try_plans(packed: PackedTrial, plans: Plans, numbers: range) -> tuple[Plans, list[list[float]]]:
    arena = packed.arena(paired=True, plans=plans)
    return plans, [_scores(arena.state, plans, arena.fight(_SEED, n)[0]) for n in numbers]


class _Stopped(Exception):
    pass


class Planner:
    """It keeps the fights that it has played, so choosing again with more effort wastes none."""

    def __init__(self, packed: PackedTrial, portfolios: Portfolios, workers: WorkerPool) -> None:
        self.packed, self.portfolios, self.workers = packed, portfolios, workers
        self.scores: dict[Plans, list[list[float]]] = {}
        self.effort = 0
        #: How many fights of each the present choice has looked at.
        self.used: dict[Plans, int] = {}

    def choose(self, effort: int) -> Plans:
        """Of the party's plans, the one that does best once the enemies have answered it.

        With no effort, or after a stop, there are no plans at all, and the verdict says so.
        """
        self.effort, self.used = effort, {}
        plans: Plans = (NO_PLAN,) * len(self.portfolios)
        if not (effort and any(self.portfolios)):
            return () if any(self.portfolios) else plans
        answered: list[Plans] = []
        try:
            while True:
                hoped = plans
                for side in range(1, len(plans)):
                    plans = self._climb(side, plans, [])
                answered.append(plans)
                best = self._race(0, answered[::-1], [])[0]
                if answered[1:] and self._is_settled(hoped, plans, best):
                    return best
                plans = self._climb(0, best, answered)
                if plans[0] in [earlier[0] for earlier in answered]:
                    return best
                if effort == _EFFORTS[-1]:  # A first look cannot wait for the answer.
                    return plans
                plans = self._met([plans], answered, self._looked_at(plans))[plans]
        except _Stopped:
            return ()

    def _is_settled(self, hoped: Plans, answered: Plans, best: Plans) -> bool:
        """No plan can promise the party more than its last did before it was answered."""
        budget = _THOROUGH_BUDGET if self.effort >= _THOROUGH else _BUDGET
        if hoped == answered or sum(self.used.values()) >= budget * self.effort:
            return True
        fights = max(self._looked_at(hoped), self._looked_at(best))
        self._play([hoped, best], fights)
        return self._mean(hoped, fights) - self._mean(best, fights) < _WORTH_SEEKING

    def _looked_at(self, plans: Plans) -> int:
        """The most fights that the party's plan has had, against any answer."""
        counts = [fights for each, fights in self.used.items() if each[0] == plans[0]]
        return max(counts, default=_FEWEST_FIGHTS)

    def _climb(self, side: int, plans: Plans, answers: list[Plans]) -> Plans:
        """Take the best change of one part, and then try the changes of the other parts again.

        A thorough trial also tries each word alone, since a plan may stand in the way of a better
        habit. A short one skips the fine points, and tries again only changes that had looked good.
        """
        thorough, words = self.effort >= _THOROUGH, self.portfolios[side]
        changes = [(part, "") for part, word in plans[side]._asdict().items() if word]
        changes += [change for change in words if thorough or not is_fine_point(change[1])]
        changes = changes[: self.effort // _FEWEST_FIGHTS]
        starts = [plans[side], NO_PLAN] if thorough else [plans[side]]
        while changes:
            rivals = {
                (*plans[:side], with_part(start, *change), *plans[side + 1 :]): change
                for start in starts
                for change in changes
            }
            rivals.pop(plans, None)
            best, promising = self._race(side, [plans, *rivals], answers)
            if best == plans:
                break
            part, word = rivals[best]
            again = [rivals[each] for each in (rivals if thorough else promising)]
            changes = [change for change in again if change[0] != part]
            changes += longer_orders(word, words)
            plans, starts = best, [best[side]]
        return plans

    def _race(
        self, side: int, entrants: list[Plans], answers: list[Plans]
    ) -> tuple[Plans, list[Plans]]:
        """With `answers` of the enemies, a plan of the party's counts as at its worst."""

        def scores(some: list[Plans], fights: int) -> dict[Plans, list[float]]:
            met = self._met(some, answers, fights)
            return {each: [own[side] for own in self.scores[met[each]][:fights]] for each in some}

        first = max(_FEWEST_FIGHTS, self.effort // _FIRST_SHARE)
        return knockout(entrants, scores, first, self.effort // _LAST_SHARE)

    def _met(self, entrants: list[Plans], answers: list[Plans], fights: int) -> dict[Plans, Plans]:
        """Each with the answer that is worst for the party.

        One that an answer has put behind the first entrant need meet no more of them.
        """
        if not answers:
            self._play(entrants, fights)
            return {each: each for each in entrants}
        met: dict[Plans, Plans] = {}
        for some in (entrants[:1], entrants[1:]):
            bar = self._mean(met[entrants[0]], fights) if met else -inf
            for answer in dict.fromkeys(plans[1:] for plans in answers):
                pairs = {each: (each[0], *answer) for each in some}
                self._play(list(pairs.values()), fights)
                for each, pair in pairs.items():
                    met[each] = min(met.get(each, pair), pair, key=lambda p: self._mean(p, fights))
                some = [each for each in some if self._mean(met[each], fights) >= bar]
        return met

    def _mean(self, plans: Plans, fights: int) -> float:
        """The party's score."""
        return fsum(fight[0] for fight in self.scores[plans][:fights]) / fights

    def _play(self, entrants: list[Plans], fights: int) -> None:
        self.used |= {each: max(fights, self.used.get(each, 0)) for each in entrants}
        wanted = {each: range(len(self.scores.setdefault(each, [])), fights) for each in entrants}
        tasks = (
            (self.packed, plans, batch)
            for plans, numbers in wanted.items()
            for batch in self.workers.batches(numbers)
        )
        for plans, scores in self.workers.play(try_plans, tasks, counted=False):
            self.scores[plans] += scores
        if self.workers.stopped:
            raise _Stopped
