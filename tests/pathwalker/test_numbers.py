"""The game's own numbers, as rulings."""

import pytest
from games import PLACES, budget, pathwalker, sixes, walker
from scene import encounter


def life(scene, name="Foe"):
    return scene[name].tracks["life"]


def test_base_life_counts_where_the_sheet_gives_none():
    scene = pathwalker(foe={"life": None, "path_bonus": 1}, rulings={"base_life": 7})
    assert (life(scene), life(scene, "Ann")) == (12, 10)


@pytest.mark.parametrize(("most", "might", "dice"), [(3, 4, 3), (3, 2, 2), (12, 12, 12), (1, 4, 1)])
def test_most_dice(most, might, dice):
    scene = pathwalker({"traits": {"might": might}}, rulings={"most_dice": most})
    assert len(scene.open("axe Foe").prompt.dice) == dice


@pytest.mark.parametrize(
    ("margin", "words"), [(0, "Match it"), (1, "Beat it with"), (2, "Beat it by 2")]
)
@pytest.mark.parametrize("short", [0, 1])
def test_the_margins_of_dodging_and_enduring(margin, words, short):
    rolled = sixes(2 + margin - short)
    scene = pathwalker(rulings={"dodge_margin": margin}).open("axe Foe", sixes(2))
    assert words in scene.prompt.means["dodge"]
    assert life(scene.answer("dodge", rolled, *["no"] * short)) == (8 if short else 10)
    scene = pathwalker(rulings={"endure_margin": margin}).do("axe Foe", sixes(2), "endure", rolled)
    assert life(scene) == (8 if short else 9)
    assert (f"needed {2 + margin} or more" in scene.text) == bool(short)


def test_the_margin_of_a_counter():
    ruled = {"counter_margin": 1}
    assert life(pathwalker(rulings=ruled).do("axe Foe", sixes(2), "counter", sixes(2))) == 8
    scene = pathwalker(rulings=ruled).do("axe Foe", sixes(2), "counter", sixes(3), "take")
    assert (life(scene), life(scene, "Ann")) == (10, 8)


@pytest.mark.parametrize(
    ("percent", "rounding", "left", "words"),
    [(0, "up", 0, "nothing"), (33, "up", 1, "33%"), (34, "up", 2, "34%"), (33, "down", 0, "33%")],
)
def test_what_is_left_after_enduring(percent, rounding, left, words):
    scene = pathwalker(rulings={"endure_percent": percent, "endure_rounding": rounding})
    assert f"take {words}" in scene.open("axe Foe", sixes(3)).prompt.means["endure"]
    assert life(scene.answer("endure", sixes(4))) == 10 - left


@pytest.mark.parametrize(
    ("ruling", "line", "dice"), [("attack_cost", "axe Foe", sixes(0)), ("heal_cost", "heal", [1])]
)
def test_what_an_attack_and_a_heal_cost(ruling, line, dice):
    scene = pathwalker(rulings={ruling: 2, "actions_per_turn": 3}).do(line, dice)
    scene.refuses(line, "takes 2 actions, and Ann has 1")
    pathwalker(rulings={ruling: 2, "actions_per_turn": 4}).do(line, dice).do(line, dice)
    too_dear = encounter("pathwalker", [walker("Ann")], [walker("Foe")], {ruling: 3})
    assert "it takes 3 actions, and a turn has 2" in str(too_dear.warnings[0])


def test_what_a_move_costs():
    def at_the_ford(cost):
        return pathwalker({"at": "ford"}, {"at": "ford"}, {"move_cost": cost}, places=PLACES)

    at_the_ford(2).refuses("move ridge", "takes 4 actions")
    assert budget(at_the_ford(2).do("move bank")) == "0 actions"
    assert budget(at_the_ford(0).do("move ridge")) == "2 actions"


def test_how_often_one_can_overexert():
    scene = pathwalker(rulings={"most_overexertions": 1}).do("ask overexert")
    scene.do("axe Foe", sixes(0), "yes", sixes(0)).do("axe Foe", sixes(0, 3))
    pathwalker(rulings={"most_overexertions": 0}).do("ask overexert").do("axe Foe", sixes(0))
