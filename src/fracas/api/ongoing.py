"""A fight in progress, as an encounter to forecast from where it stands."""

from collections.abc import Mapping
from dataclasses import replace

from fracas.analysis.simulation.reading import read_axis
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.tactics.assigning import Given
from fracas.analysis.tactics.fixed import make_standing
from fracas.api.encounter import Choices, Encounter
from fracas.api.fight import Fight
from fracas.api.kept import house_rules as kept
from fracas.api.trials import trial_from
from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.errors import IllegalError, MalformedError
from fracas.files.encounters import Reading
from fracas.play.habits import Habits
from fracas.text import quote


class Ongoing(Encounter):
    """It is only for `simulate`, `simulated_log` and `solve`, which leave the fight as it is."""

    def __init__(
        self, fight: Fight, rulings: Mapping[str, str] | None = None, house_rules: str | None = None
    ) -> None:
        live = fight._session.live
        self._stands, setup = trial_from(live), live.state.setup
        self._counted = {who.name for who in live.state.cast if who.counted}
        if house_rules is not None:
            setup = _under(setup, house_rules)
        for name, value in (rulings or {}).items():
            setup = _ruled(setup, name, value)
        title = f"{setup.title}, from {setup.words['round'].lower()} {max(1, live.state.round)}"
        super().__init__(Reading(replace(setup, title=title), ()))

    def _trial(self, tactics: Given, choose: Choices) -> Trial:
        """What is chosen here takes the place of the table's standing answers."""
        trial = super()._trial(tactics, choose)
        habits = Habits(self._stands.habits or {})
        make_standing(trial.choose, habits, State(trial.setup))
        return replace(trial, state=self._stands.state, habits=habits.topics)

    def _require_fixed_counts(self) -> None:
        """They have been rolled."""

    def solve(self, *, choose: Choices = None, tactics: Given = "", effort: int = 1) -> Simulation:
        result = super().solve(choose=choose, tactics=tactics, effort=effort)
        came = {name: own for name, own in result.combatants.items() if name in self._counted}
        return replace(result, combatants=came)


def _ruled(setup: Setup, name: str, value: str) -> Setup:
    axis = read_axis(setup, f"{name}={value}")
    if axis.name or axis.sign or len(axis.values) != 1:
        raise MalformedError(f"{quote(f'{name}={value}')} is not a ruling with one value.")
    if axis.key in setup.rules.opening_rulings:
        raise _too_late(axis.key)
    return axis.apply(setup, axis.values[0])


def _under(setup: Setup, house_rules: str) -> Setup:
    changed = kept.in_place_of_its_own(setup, house_rules)
    before, after = setup.ruling_values(), changed.ruling_values()
    for ruling in (own for own in setup.rules.opening_rulings if before[own] != after[own]):
        raise _too_late(ruling)
    return changed


def _too_late(ruling: str) -> IllegalError:
    return IllegalError(f"{ruling} decides the order, and this fight's order is already set.")
