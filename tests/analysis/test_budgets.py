"""Every stretch of an exact answer's work is counted, and the count hangs on the question alone."""

from fractions import Fraction

import pytest
from games import fighter, walker
from scene import encounter

from fracas import TooLargeError
from fracas.analysis.budget import Budget
from fracas.analysis.chain import visits
from fracas.analysis.exact import BUDGET, Graph, budget_of
from fracas.analysis.simulation.solving import solve
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.analysis.tactics.worth import appraiser_of
from fracas.engine.actions import Move, act
from fracas.engine.state import State


def blasters(damage, hp=500, foes=1):
    blast = {"aspect": "control", "damage": damage, "cost": 3, "area": "large", "resist": "reflex"}
    sheet = {"hp": hp, "spells": {"blast": blast}}
    return encounter("aspect", [fighter("Ann", **sheet)], [fighter("Foe", count=foes, **sheet)])


def spent(state, plan, action, targets):
    budget = budget_of(BUDGET)
    state.agenda[:] = [(act, (Move(state.cast[0], action, targets),))]
    Graph(state, plan, budget, forget=True)
    return budget


def test_the_tactics_own_odds_are_counted():
    with pytest.raises(TooLargeError, match=r"weighing the tactics.*leaving out --exact"):
        solve(Trial(blasters("8d6")._setup), work=30_000)


def test_the_tables_of_large_rolls_are_counted():
    sword = {"aspect": "control", "damage": "40d20kh20", "cost": 2}
    party, foes = [fighter("Ann", weapons={"sword": sword})], [fighter("Foe")]
    setup = encounter("aspect", party, foes, tactics="simple")._setup
    with pytest.raises(TooLargeError, match="tabulating its dice"):
        solve(Trial(setup), work=4000)


def test_the_equations_of_a_loop_are_counted():
    party, foes = ([walker(name, life=16, path_die="d8")] for name in ("Ann", "Foe"))
    trial = Trial(encounter("pathwalker", party, foes)._setup)
    with pytest.raises(TooLargeError, match="solving its equations"):
        solve(trial, work=36_000)


def test_longer_fractions_cost_more():
    def ring(weight):
        return [{(n + 1) % 30: weight + n, (n + 7) % 30: weight, 30: 1} for n in range(30)] + [{}]

    assert visits(ring(2), Fraction(1), Budget(0, 2000))[0][30] == 1
    with pytest.raises(TooLargeError, match="solving its equations"):
        visits(ring(10**200), Fraction(1), Budget(0, 2000))


def test_the_states_of_a_crowd_cost_more():
    works = []
    for foes in (1, 400):
        state = State(blasters("1d6", foes=foes)._setup)
        plan = AssignedTactics(state.setup, default="simple")
        works.append(spent(state, plan, "sword", (state.cast[1],)).work)
    assert works[1] > 3 * works[0]


def test_what_was_worked_out_before_changes_no_count():
    state = State(blasters("2d6", foes=2)._setup)
    plan = AssignedTactics(state.setup)
    first, again = (spent(state, plan, "blast", state.sides[1]) for _ in range(2))
    assert (first.branches, first.work) == (again.branches, again.work)
    assert first.work > 2 * first.branches


def test_a_fight_is_refused_however_often_it_is_asked_and_solved_with_more():
    loaded = blasters("1d6", hp=1)
    loaded.simulate(20, seed=1)
    for _ in range(3):
        with pytest.raises(TooLargeError):
            solve(Trial(loaded._setup), work=1500)
    assert loaded.solve().win.rate == pytest.approx(0.5)


def test_risk_dice_that_come_to_the_same_share_their_odds():
    state = State(blasters("3d6")._setup)
    spent(state, AssignedTactics(state.setup), "blast", state.sides[1])
    dcs, sets_of_faces = 16, 56
    assert 0 < len(appraiser_of(state.setup).rehearsals) < dcs * sets_of_faces
