"""What goes with a simulation on a screen: fights to read, levers, and the chances in mid-fight."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from threading import Event

from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.levers import Lever, levers
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sampling import simulate
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.assigning import Given
from fracas.api.encounter import Encounter
from fracas.api.fight import Fight, trial_from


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
class Forecast(Simulation):
    party: str
    #: The numbers that it could be balanced by.
    levers: list[Lever]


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


def forecast_of(encounter: Encounter, result: Simulation) -> Forecast:
    return Forecast(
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
