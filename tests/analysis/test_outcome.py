"""Every driver ends a fight at the same point, with the same winner."""

from dataclasses import replace

import pytest
from games import walker
from scene import ENCOUNTERS, encounter

import fracas
from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.trial import Trial
from fracas.engine.effects import FIGHT_END, SCENE, Clock, Effect
from fracas.engine.outcome import Outcome, outcome_of
from fracas.engine.state import State
from fracas.engine.tracks import DOWN, EXPECTED, FLED, STANDING, STATUS
from fracas.rulesets.greytavern.parts import ENERGY


def setup_of(loaded):
    return loaded._trial("", None).setup


def spent_after(actions, **rulings):
    """Two who can each pay for so many Actions, and can never hit."""
    sheet = {
        "tactics": "simple",
        "society": 1,
        "station": 1,
        "energies": {"all": 1},
        "vitalities": {"all": 30},
        "types": {"all": {"attempt": 0, "result": 1, "deflection": 60, "resistance": 0}},
        "approaches": {"all": {"strike": 0, "effect": 0, "defense": 0, "prevention": 0}},
    }
    sheet["energies"]["strength"] = actions
    sheet["now"] = {"wit": 0, "will": 0, "awareness": 0}
    return encounter("greytavern", [{"name": "Ann", **sheet}], [{"name": "Foe", **sheet}], rulings)


@pytest.mark.parametrize(
    ("statuses", "outcome"),
    [
        ((STANDING, DOWN, STANDING), None),
        ((DOWN, EXPECTED, STANDING), None),
        ((DOWN, STANDING, FLED), Outcome(0)),
        ((DOWN, FLED, EXPECTED), Outcome(1)),
        ((DOWN, FLED, DOWN), Outcome(None)),
    ],
)
def test_a_side_is_in_while_anyone_stands_or_is_to_come(statuses, outcome):
    state = State(setup_of(encounter("pathwalker", [walker("Ann"), walker("Bo")], [walker("Foe")])))
    assert outcome_of(state) is None
    for who, status in zip(state.cast, statuses, strict=True):
        who.set_cell(STATUS, status)
    assert outcome_of(state) == outcome


def test_the_rules_own_draw_comes_in_the_same_round_for_every_driver():
    loaded = spent_after(2, spent="passes")
    view = loaded.start(auto=True, seed=1).view()
    assert "a draw" in view.outcome
    for result in (loaded.simulate(20, seed=1), loaded.solve()):
        assert (result.draws.rate, result.rounds.mean) == (1, pytest.approx(view.round))
    assert any("a draw" in line.text for line in loaded.simulated_log(1, seed=1, fights=1))


def test_a_sampled_fight_ends_as_one_at_the_table_does():
    trial = Trial(setup_of(spent_after(2)))
    state = trial.opening()
    ann = state.cast[0]
    lasting = Effect("wary", ann, clock=Clock(SCENE))
    state.effects = (Effect("blessed", ann, clock=Clock(FIGHT_END)), lasting)
    arena = Arena(state, trial.tactics())
    assert 0 in [arena.fight(1, number)[0] for number in range(1, 9)]
    assert (state.effects, ann[ENERGY["strength"]]) == ((lasting,), 2)
    (_, _, health_left), _ = arena.collect().extremes[1]
    assert health_left == 4 * 30  # Ann won with her Vitalities, and with no Strength yet.


@pytest.mark.parametrize("tactics", ["simple", "smart", "random"])
@pytest.mark.parametrize("emptied", [0, 1])
@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
def test_the_others_fight_on_when_a_side_is_empty(game, emptied, tactics):
    setup = setup_of(fracas.load(ENCOUNTERS / f"{game}.yaml"))
    empty = setup.sides[emptied]
    members = tuple(replace(m, side="Third") if m.side == empty else m for m in setup.members)
    sides = (*setup.sides, "Third")
    setup = replace(setup, sides=sides, members=members, tactics=dict.fromkeys(sides, tactics))
    trial = Trial(setup)
    arena = Arena(trial.opening(), trial.tactics())
    winners = {arena.fight(1, number)[0] for number in range(1, 4)}
    assert winners & {1 - emptied, 2} and emptied not in winners
