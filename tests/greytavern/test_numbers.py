"""The game's own numbers, as rulings."""

import pytest
from games import budget
from greytavern.speakers import duel, lost, skilled

CUT = "cutting assault Foe"


def test_actions_in_a_turn():
    scene = duel(rulings={"actions_per_turn": 2})
    assert budget(scene) == "2 Actions, each of up to 3 Approaches"
    assert budget(scene.do(CUT, [7])).startswith("one Action")
    scene.do("buoy Bo").refuses(CUT, "has had this turn's 2 Actions")
    assert lost(scene.do("ruling actions_per_turn 3").do(CUT, [7])) == {"strength": 8}


def test_the_die():
    assert duel(rulings={"action_die": 12}).open(CUT).prompt.dice == (12,)


@pytest.mark.parametrize(
    ("margin", "damage", "told"),
    [(2, 4, "4 damage."), (3, 12, "tripled"), (5, 12, "tripled"), (6, 20, "by 5"), (8, 20, "by 5")],
)
def test_margins_and_what_they_multiply(margin, damage, told):
    scene = duel(rulings={"margin_step": 3, "strong_hit_times": 3, "great_hit_times": 5})
    assert lost(scene.do(CUT, [7 + margin])) == {"strength": damage}
    assert told in scene.text


def test_a_critical_is_at_three_steps_and_says_what_it_multiplies():
    scene = duel(rulings={"margin_step": 3, "great_hit_times": 3}).open(CUT, [16])
    assert scene.prompt.text.startswith("Multiply the damage by 3")
    assert lost(scene.answer("quadruple")) == {"strength": 12}


def test_the_smallest_step_where_a_tie_misses():
    ruled = {"margin_step": 1, "tie_hits": False}
    assert [lost(duel(rulings=ruled).do(CUT, [face])) for face in (7, 8)] == [{}, {"strength": 8}]


@pytest.mark.parametrize(
    ("actor", "target", "paid"), [(0, 33, (0, 0)), (14, 34, (1, 1)), (15, 200, (2, 6))]
)
def test_costs(actor, target, paid):
    ruled = {"action_cost_percent": actor, "reaction_cost_percent": target}
    scene = duel(skilled(0), rulings=ruled).do(CUT, [1])
    assert tuple(lost(scene, name).get("strength", 0) for name in ("Ann", "Foe")) == paid
