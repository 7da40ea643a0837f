"""A simulation, with what it hangs on: how well the party plays, and the rulings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.planning import planned
from fracas.analysis.simulation.results import ChosenPlan, Simulation
from fracas.analysis.simulation.rulings import RulingsTried, try_rulings
from fracas.analysis.simulation.sampling import play_more, simulate, summed_up
from fracas.analysis.simulation.solving import EXACT_BUDGET, EXACT_WORK, solve
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.cunning import CARELESS, CUNNING, LEVELS, at_level
from fracas.analysis.tactics.plans import NO_PLAN
from fracas.analysis.tactics.styles import Style, read_style
from fracas.errors import MalformedError, TooLargeError, unknown
from fracas.text import quote

#: Another way of playing gets this part of the run's fights, or of the budget for solving.
_SHARE = 4
_FEWEST_FIGHTS, _MOST_FIGHTS = 100, 1000


@dataclass(frozen=True)
class Play:
    """How the party fares when it plays one way, and its enemies plan for that."""

    win: Rate
    #: 0 if it was solved.
    fights: int
    plans: Mapping[str, ChosenPlan]


@dataclass(frozen=True)
class Forecast(Simulation):
    """A simulation, with what it hangs on."""

    #: With the party played carelessly, under `simple`, and well, under `smart`. One that was
    #: stopped early, or is too large to solve, is left out.
    play: Mapping[str, Play] = field(default_factory=dict, repr=False)
    #: None unless it was asked for.
    rulings_tried: RulingsTried | None = field(default=None, repr=False)


def with_plans(trial: Trial, plans: Mapping[str, str]) -> Trial:
    """With the plans that a run of it chose, by side and as tactics are written."""
    for side in (side for side in plans if side not in trial.setup.sides):
        raise unknown("side", side, trial.setup.sides)
    styles = [read_style(plans.get(side, "")) for side in trial.setup.sides]
    for style in (style for style in styles if style != Style(plan=style.plan)):
        raise MalformedError(f"{quote(str(style))} is more than a plan.")
    return replace(trial, plans=tuple(style.plan or NO_PLAN for style in styles))


def _party_at(trial: Trial, level: str) -> Trial | None:
    """With the whole party at this level, and no plans yet. None if it is there already."""
    setup, members, changed = trial.setup, list(trial.setup.members), False
    for index, (member, own) in enumerate(zip(members, trial.styles(), strict=True)):
        if member.side == setup.sides[0]:
            members[index] = replace(member, tactics=at_level(own or "", level))
            changed = changed or own is None or members[index].tactics != str(read_style(own))
    setup = replace(setup, members=tuple(members))
    return replace(trial, setup=setup, plans=None) if changed else None


def _plays(
    trial: Trial, result: Simulation, work_out: Callable[[Trial], Simulation | None]
) -> dict[str, Play]:
    plays = {}
    for level in (CARELESS, CUNNING):
        other = _party_at(trial, level)
        if found := result if other is None else work_out(other):
            plays[LEVELS[level].style.name] = Play(found.win, found.fights, found.plans)
    return plays


def sampled_forecast(
    trial: Trial, fights: int, seed: int, workers: WorkerPool, *, rulings: bool
) -> Forecast:
    """The trial has its plans already."""
    fewer = min(fights, max(_FEWEST_FIGHTS, min(_MOST_FIGHTS, fights // _SHARE)))

    def work_out(other: Trial) -> Simulation | None:
        if workers.stopped:
            return None
        other, tally = planned(other, fewer, workers), Tally()
        play_more(other, tally, fewer, seed, workers)
        return None if workers.stopped else summed_up(other, tally, seed)

    others = sum(_party_at(trial, level) is not None for level in (CARELESS, CUNNING))
    workers.planned = fights + others * fewer
    result = simulate(trial, fights, seed, workers)
    plays = _plays(trial, result, work_out)
    if not rulings:
        return Forecast(**vars(result), play=plays)
    workers.planned = None
    return Forecast(**vars(result), play=plays, rulings_tried=try_rulings(trial, seed, workers))


def solved_forecast(trial: Trial, result: Simulation, effort: int) -> Forecast:
    def work_out(other: Trial) -> Simulation | None:
        try:
            return solve(other, effort * EXACT_BUDGET // _SHARE, effort * EXACT_WORK // _SHARE)
        except TooLargeError:
            return None

    return Forecast(**vars(result), play=_plays(trial, result, work_out))
