"""Forecasts, and what goes with them on a screen: fights to read, levers, the chances from here."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from threading import Event

from fracas.analysis.simulation import rulings
from fracas.analysis.simulation.forecasting import (
    Forecast,
    sampled_forecast,
    solved_forecast,
    with_plans,
)
from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.levers import Lever, levers
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.rulings import RulingsTried
from fracas.analysis.simulation.sampling import simulate
from fracas.analysis.simulation.workers import Progress, WorkerPool, check_fights
from fracas.analysis.tactics.assigning import Given
from fracas.api.encounter import Choices, Encounter
from fracas.api.fight import Fight, seed_or_any
from fracas.api.ongoing import Ongoing
from fracas.api.trials import trial_from

#: About as many as trying the rulings takes, for choosing the number of processes.
_RULINGS_FIGHTS = 5000


@dataclass
class Chances:
    """How the fight stands to end, as of `version`."""

    version: int
    party: str
    fights: int
    win: Rate
    draws: Rate
    #: The chance that any of the party goes down from here on.
    party_down: Rate
    tactics: str


@dataclass(frozen=True, kw_only=True)
class EditorForecast(Forecast):
    party: str
    #: The numbers that it could be balanced by.
    levers: list[Lever]


def forecast(
    subject: Encounter | Fight,
    fights: int = 10_000,
    *,
    try_rulings: bool = False,
    seed: int | None = None,
    jobs: int | None = 1,
    choose: Choices = None,
    tactics: Given = "",
    executor: Executor | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Forecast:
    """Simulate an encounter, or a fight from where it stands, and say what the result hangs on.

    It adds the party's chance when it plays carelessly and when it plays well, and with
    `try_rulings` the rulings that move it. The rest are as for `Encounter.simulate`.
    """
    check_fights(fights)
    encounter = Ongoing(subject) if isinstance(subject, Fight) else subject
    trial, seed = encounter._trial(tactics, choose), seed_or_any(seed)
    in_all = fights + _RULINGS_FIGHTS * try_rulings
    with WorkerPool(in_all, jobs, executor, progress, stop) as workers:
        workers.planned = fights
        trial = encounter._planned(trial, fights, seed, workers)
        return sampled_forecast(trial, fights, seed, workers, rulings=try_rulings)


def exact_forecast(
    encounter: Encounter, *, choose: Choices, tactics: Given, effort: int = 1
) -> Forecast:
    result = encounter.solve(choose=choose, tactics=tactics, effort=effort)
    return solved_forecast(encounter._trial(tactics, choose), result, effort)


def rulings_tried(
    encounter: Encounter, plans: Mapping[str, str], seed: int, executor: Executor, stop: Event
) -> RulingsTried:
    """The last part of a forecast, for one who has had the first, and its `plans`."""
    with WorkerPool(0, executor=executor, stop=stop) as workers:
        return rulings.try_rulings(with_plans(encounter._trial("", None), plans), seed, workers)


def notable_logs(
    encounter: Encounter, result: Simulation, tactics: Given = ""
) -> dict[str, list[str]]:
    """For a report: the typical, the worst and the best fight, each under a heading."""
    return {
        f"The {which} fight, number {number}": [
            line.text
            for line in encounter.simulated_log(
                number, seed=result.seed or 0, choose=result.choose, tactics=tactics
            )
        ]
        for which, number in result.notable.items()
    }


def for_the_editor(encounter: Encounter, result: Simulation) -> EditorForecast:
    return EditorForecast(
        **vars(result), party=next(iter(encounter.sides)), levers=levers(encounter._setup)
    )


def chances_from(fight: Fight, fights: int, seed: int) -> Callable[[Executor, Event], Chances]:
    """The work of playing out the fight as it stands now. The fight can go on while it is done."""
    version, trial = fight.version, trial_from(fight._session.live)

    def work(executor: Executor, stop: Event) -> Chances:
        with WorkerPool(fights, executor=executor, stop=stop) as workers:
            found = simulate(trial, fights, seed, workers)
        rates = found.win, found.draws, found.party_down
        return Chances(version, trial.setup.sides[0], found.fights, *rates, found.tactics)

    return work
