"""Attacks, and each way of meeting them."""

import pytest
from games import pathwalker, sixes


def lives(scene):
    return scene["Ann"].tracks["life"], scene["Foe"].tracks["life"]


@pytest.mark.parametrize(("face", "damage"), [(6, 1), (5, 2), (4, 3)])
def test_damage_is_the_successes(face, damage):
    scene = pathwalker(rulings={"success_face": face}).do("axe Foe", [6, 5, 4, 3], "take")
    assert lives(scene) == (10, 10 - damage)


def test_no_success_is_a_miss_with_nothing_to_answer():
    assert lives(pathwalker().do("axe Foe", [5, 5, 5, 5])) == (10, 10)


@pytest.mark.parametrize(("might", "dice"), [(1, 1), (9, 9), (10, 10), (11, 10)])
def test_a_pool_is_the_trait_and_at_most_ten(might, dice):
    assert pathwalker({"traits": {"might": might}}).open("axe Foe").prompt.dice == (6,) * dice


def test_a_weapon_rolls_its_trait_and_a_power_magic():
    ann = {"traits": {"sage": 3, "magic": 7}, "weapons": {"tome": {"trait": "sage"}}}
    assert len(pathwalker(ann).open("tome Foe").prompt.dice) == 3
    assert len(pathwalker(ann).open("spark Foe").prompt.dice) == 7


def test_a_trait_of_zero_cannot_be_rolled():
    pathwalker({"traits": {"might": 0}}).refuses("axe Foe", "Might is 0")
    scene = pathwalker(foe={"traits": {"swiftness": 0, "might": 0}}).open("axe Foe", sixes(1))
    assert scene.prompt.options == ("endure", "take")
    scene.refuses("dodge", "not possible")


def test_a_question_with_one_option_is_not_asked():
    foe = {"traits": {"swiftness": 0, "might": 0, "endurance": 0}}
    assert lives(pathwalker(foe=foe).do("axe Foe", sixes(2))) == (10, 8)


@pytest.mark.parametrize(("pulled", "left"), [("1", 9), ("2", 8), ("all", 7)])
def test_a_pulled_blow_is_as_hard_to_dodge(pulled, left):
    scene = pathwalker().do(f"axe Foe damage={pulled}", sixes(3), "dodge", sixes(3), "no")
    assert lives(scene) == (10, left)


def test_a_blow_cannot_be_pulled_upwards():
    assert lives(pathwalker().do("axe Foe damage=2", sixes(1), "take")) == (10, 9)


def test_either_side_defends_as_often_as_it_is_hit():
    scene = pathwalker().do("next")
    for _ in range(2):
        scene.open("axe Ann", sixes(1))
        assert (scene.prompt.who, scene.prompt.options[:3]) == (
            "Ann",
            ("dodge", "endure", "counter"),
        )
        scene.answer("dodge", sixes(2))
    assert lives(scene) == (10, 10)


def test_a_dodge_needs_more_successes():
    assert lives(pathwalker().do("axe Foe", sixes(2), "dodge", sixes(3))) == (10, 10)
    assert lives(pathwalker().do("axe Foe", sixes(2), "dodge", sixes(2), "no")) == (10, 8)


def test_a_failed_dodge_may_be_endured():
    scene = pathwalker().do("axe Foe", sixes(2), "dodge", sixes(0), "yes", sixes(3))
    assert lives(scene) == (10, 9)


def test_each_defense_rolls_its_own_trait():
    foe = {"traits": {"swiftness": 1, "endurance": 2, "might": 3, "magic": 5}}
    pairs = [("axe", "dodge"), ("axe", "endure"), ("axe", "counter"), ("spark", "counter")]
    scenes = [pathwalker(foe=foe).open(f"{arm} Foe", sixes(1), way) for arm, way in pairs]
    assert [len(scene.prompt.dice) for scene in scenes] == [1, 2, 3, 5]


@pytest.mark.parametrize(
    ("hit", "endured", "rounding", "damage"),
    [(3, 4, "up", 2), (3, 4, "down", 1), (1, 2, "up", 1), (1, 2, "down", 0), (3, 3, "up", 3)],
)
def test_enduring_halves_with_more_successes(hit, endured, rounding, damage):
    scene = pathwalker(rulings={"endure_rounding": rounding})
    assert lives(scene.do("axe Foe", sixes(hit), "endure", sixes(endured))) == (10, 10 - damage)


def test_a_counter_needs_as_many_successes_and_cannot_be_endured_after():
    assert lives(pathwalker().do("axe Foe", sixes(2), "counter", sixes(1))) == (10, 8)
    assert lives(pathwalker().do("axe Foe", sixes(2), "counter", sixes(2), "take")) == (8, 10)


def test_a_counter_carries_the_first_damage_and_sets_a_new_number():
    scene = pathwalker().do("axe Foe", sixes(1), "counter", sixes(3), "counter", sixes(2))
    assert lives(scene) == (9, 10)


def test_the_first_number_can_stay_the_one_to_beat():
    scene = pathwalker(rulings={"counter_target": "original"})
    scene.do("axe Foe", sixes(1), "counter", sixes(3), "counter", sixes(1), "take")
    assert lives(scene) == (10, 9)


def test_counters_go_back_and_forth_until_a_dodge():
    scene = pathwalker().do("axe Foe", sixes(1), *["counter", sixes(1)] * 25, "dodge", sixes(2))
    assert lives(scene) == (10, 10)


def test_the_first_attack_fixes_the_trait_of_the_exchange():
    scene = pathwalker({"traits": {"might": 1, "magic": 4}})
    assert len(scene.open("spark Foe", sixes(1), "counter", sixes(2), "counter").prompt.dice) == 4


def test_the_gm_can_break_off_an_exchange():
    scene = pathwalker().open("axe Foe", sixes(1), "counter", sixes(1)).do("break")
    assert (lives(scene), scene.active) == ((10, 10), ["Ann"])
    scene.do("axe Foe", sixes(0)).refuses("axe Foe", "no actions left")


@pytest.mark.parametrize(
    ("script", "left"),
    [
        (["cancel"], (10, 10)),
        (["counter", "take"], (8, 10)),
        (["attack"], (10, 8)),
        (["both"], (8, 8)),
    ],
)
def test_the_gm_settles_a_tie_of_powers(script, left):
    scene = pathwalker().open("spark Foe", sixes(2), "counter", sixes(2))
    assert (scene.prompt.who, scene.prompt.name) == (None, "clash")
    assert lives(scene.answer(*script)) == left


def test_a_stronger_power_does_not_clash():
    assert lives(pathwalker().do("spark Foe", sixes(2), "counter", sixes(3), "take")) == (8, 10)


def test_life_stops_at_zero_and_a_rest_restores_it():
    scene = pathwalker({"life": 2}).do("axe Foe", sixes(3), "counter", sixes(3), "take")
    assert (scene["Ann"].status, lives(scene), scene.view.winner) == ("down", (0, 10), "Foes")
    assert (scene.do("rest")["Ann"].status, lives(scene)) == ("standing", (2, 10))


def test_one_life_is_still_standing():
    assert pathwalker(foe={"life": 3}).do("axe Foe", sixes(2), "take")["Foe"].status == "standing"


def test_a_failed_dodge_cannot_be_endured_with_no_endurance():
    scene = pathwalker(foe={"traits": {"endurance": 0}}).do("axe Foe", sixes(2), "dodge", sixes(0))
    assert lives(scene) == (10, 8)
