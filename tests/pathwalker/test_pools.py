"""How many dice a roll has, and where each came from."""

import pytest
from games import pathwalker, sixes, walker
from scene import Scene, encounter


def paired(**ann):
    """Ann and Bo, in Dual Combat."""
    cast = [walker("Ann", **ann), walker("Bo")]
    return Scene(encounter("pathwalker", cast, [walker("Foe")]), [4], [4])


@pytest.mark.parametrize("line", ["axe Foe", "might"])
@pytest.mark.parametrize(("extra", "dice"), [(1, 5), (-1, 3), (-3, 1), (7, 10)])
def test_the_gm_adds_or_removes_dice(line, extra, dice):
    assert len(pathwalker().open(f"{line} dice={extra}").prompt.dice) == dice


@pytest.mark.parametrize("extra", [-4, -6])
def test_a_pool_with_every_die_removed_misses_without_a_roll(extra):
    assert "misses" in pathwalker().do(f"axe Foe dice={extra}").text


def test_the_spare_die_is_one_die_however_many_were_removed():
    assert paired().open("Ann: axe Foe dice=-6 spare_die=use").prompt.dice == (6,)


@pytest.mark.parametrize(("might", "kept"), [(9, False), (10, True)])
def test_the_spare_die_is_not_spent_on_a_pool_of_ten(might, kept):
    scene = paired(traits={"might": might}).do("Ann: axe Foe spare_die=use", sixes(0, 10))
    assert len(scene.open("Ann: spark Foe spare_die=use").prompt.dice) == 4 + kept


def test_a_roll_lists_where_its_dice_came_from():
    assert "(Might 4)" in pathwalker().open("axe Foe").prompt.text
    scene = paired(talents={"Knack": {"extra_die": "might"}})
    scene.do("Ann: axe Foe overexert=yes", sixes(0, 5), sixes(0, 5))
    prompt = scene.open("Ann: axe Foe dice=2 spare_die=use").prompt
    assert len(prompt.dice) == 7
    assert "(Might 4 - overexerted 1 + Knack 1 + the GM 2 + spare die 1)" in prompt.text


def test_a_trait_overexerted_to_nothing_cannot_be_rolled():
    scene = pathwalker({"traits": {"might": 2}}, rulings={"actions_per_turn": 3})
    for dice in (2, 1):
        scene.do("axe Foe overexert=yes", sixes(0, dice), sixes(0, dice))
    scene.refuses("axe Foe", "Might is 0")


@pytest.mark.parametrize(("hit", "again", "life"), [(3, [sixes(4)], 10), (4, ["no"], 6)])
def test_only_a_roll_that_could_succeed_is_overexerted(hit, again, life):
    scene = pathwalker().do("next")
    scene.do("axe Ann", sixes(hit), "dodge overexert=yes", sixes(0), *again)
    assert scene["Ann"].tracks["life"] == life


def test_a_trait_is_overexerted_three_times_at_most():
    scene = pathwalker({"traits": {"might": 10}}, rulings={"actions_per_turn": 4})
    for dice in (10, 9, 7):
        scene.do("might overexert=yes", sixes(0, dice), sixes(0, dice))
    assert "did not come up" in scene.do("might overexert=yes", sixes(0, 4)).text
