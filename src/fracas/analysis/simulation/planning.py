"""Choosing each side's team plan by trial, as in Churchill and Buro's Portfolio Greedy Search.

A side climbs from plan to plan, one part at a time, while the others keep theirs. All plans play
the same fights, on dice that no run uses. So the choice hangs only on the encounter and on how
many fights are asked for: not on the run's seed, the workers or the clock.
"""

from dataclasses import replace
from math import fsum

from fracas.analysis.simulation.knockout import knockout
from fracas.analysis.simulation.results import ChosenPlan
from fracas.analysis.simulation.tally import DRAW
from fracas.analysis.simulation.trial import PackedTrial, Plans, Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.ground import in_melee
from fracas.analysis.tactics.observation import left
from fracas.analysis.tactics.plans import KEEP_AWAY, NO_PLAN, SKIRMISH, in_words, with_part
from fracas.analysis.tactics.portfolio import portfolio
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
_BUDGET = 3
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
                for side in range(1, len(plans)):
                    plans = self._climb(side, plans)
                answered.append(plans)
                if answered[1:] and (plans[1:] == answered[-2][1:] or self._is_spent()):
                    break
                plans = self._climb(0, plans)
                if plans[0] in [earlier[0] for earlier in answered]:
                    break
                if effort == _EFFORTS[-1]:  # A first look cannot wait for the answer.
                    return plans
            return self._race(0, answered[::-1])[0]
        except _Stopped:
            return ()

    def _is_spent(self) -> bool:
        return sum(self.used.values()) >= _BUDGET * self.effort

    def _climb(self, side: int, plans: Plans) -> Plans:
        """Take the best change of one part, and then try the changes of the other parts again.

        A short trial tries again only those that had looked good.
        """
        taken_back = [(part, "") for part, word in plans[side]._asdict().items() if word]
        changes = (taken_back + self.portfolios[side])[: self.effort // _FEWEST_FIGHTS]
        while changes:
            rivals = {
                (*plans[:side], with_part(plans[side], *change), *plans[side + 1 :]): change
                for change in changes
            }
            rivals.pop(plans, None)
            best, promising = self._race(side, [plans, *rivals])
            if best == plans:
                break
            again = rivals if self.effort >= _THOROUGH else promising
            changes = [rivals[each] for each in again if rivals[each][0] != rivals[best][0]]
            plans = best
        return plans

    def _race(self, side: int, entrants: list[Plans]) -> tuple[Plans, list[Plans]]:
        def scores(some: list[Plans], fights: int) -> dict[Plans, list[float]]:
            self._play(some, fights)
            return {each: [fight[side] for fight in self.scores[each][:fights]] for each in some}

        first = max(_FEWEST_FIGHTS, self.effort // _FIRST_SHARE)
        return knockout(entrants, scores, first, self.effort // _LAST_SHARE)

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
