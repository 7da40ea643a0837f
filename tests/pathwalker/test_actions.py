"""Healing, moving and tasks, and what Talents and Overexertion change."""

import pytest
from games import PLACES, pathwalker, sixes, walker
from pathwalker.walkers import party
from scene import Scene, encounter


@pytest.mark.parametrize(("face", "life"), [(3, 7), (6, 10), (8, 10)])
def test_a_heal_adds_the_path_die_up_to_full(face, life):
    scene = pathwalker({"path_die": "d8", "now": {"life": 4}}).do("heal", [face])
    assert scene["Ann"].tracks["life"] == life
    scene.do("heal Ann", [1]).refuses("heal", "no actions left")


def test_a_heal_is_for_a_close_ally():
    cast = [walker("Ann"), walker("Bo", at="bank")]
    scene = Scene(encounter("pathwalker", cast, [walker("Foe")], places=PLACES), [6], [1])
    scene.refuses("heal Bo", "Bo is near")
    scene.refuses("heal Foe", "not on Ann's side")


def test_a_heal_gets_the_fallen_up_unless_ruled_out():
    assert party([3], [2], [1]).do("damage Bo 10").do("heal Bo", [2]).do("next").active == ["Bo"]
    scene = party([3], [2], [1], rulings={"heal_revives": False}).do("damage Bo 10")
    scene.refuses("heal Bo", "heal_revives")


def test_near_costs_one_action_and_far_two():
    scene = pathwalker(foe={"at": "bank"}, places=PLACES).do("move bank")
    scene.do("axe Foe", sixes(0)).refuses("axe Foe", "no actions left")
    pathwalker(places=PLACES).do("move ridge").refuses("spark Foe", "no actions left")
    pathwalker(places=PLACES).do("axe Foe", sixes(0)).refuses("move ridge", "takes 2 actions")


@pytest.mark.parametrize(("reach", "at"), [("close", "bank"), ("near", "ridge")])
def test_a_weapon_reaches_as_far_as_its_range(reach, at):
    def armed(reach):
        bow = {"weapons": {"bow": {"trait": "might", "range": reach}}}
        return pathwalker(bow, {"at": at}, places=PLACES)

    armed(reach).refuses("bow Foe", f"reaches only {reach}")
    assert armed({"close": "near", "near": "far"}[reach]).open("bow Foe").prompt.dice


def test_talents_change_actions_and_moves():
    talents = {"Quick": {"extra_actions": 1}, "Fleet": {"move_discount": 1}}
    scene = pathwalker({"talents": talents}, places=PLACES).do("move ridge").do("move bank")
    scene.do("spark Foe", sixes(0)).do("spark Foe", sixes(0)).refuses("spark Foe", "no actions")


@pytest.mark.parametrize(
    ("on", "axe", "spark"), [("might", 5, 4), ("attack", 5, 5), ("dodge", 4, 4)]
)
def test_a_talent_adds_a_die_to_a_trait_or_a_kind_of_roll(on, axe, spark):
    scene = pathwalker({"talents": {"Knack": {"extra_die": on}}})
    assert "misses" in scene.do("axe Foe", sixes(0, axe)).do("spark Foe", sixes(0, spark)).text


def test_overexerting_rolls_again_and_costs_more_each_time():
    scene = pathwalker({"traits": {"might": 9}}, rulings={"actions_per_turn": 5})
    for dice in (9, 8, 6):
        scene.do("axe Foe overexert=yes", sixes(0, dice), sixes(1, dice), "take")
    assert scene["Foe"].tracks["life"] == 7
    scene.do("axe Foe overexert=yes", sixes(0, 3))
    assert len(scene.do("spark Foe", sixes(0)).effects("Ann")) == 3
    assert scene.do("end").do("rest").effects("Ann") == []


def test_overexerting_is_for_players_who_failed():
    scene = pathwalker().do("always overexert=yes").do("axe Foe", sixes(1), "dodge", sixes(0), "no")
    assert scene.effects("Ann") == scene.effects("Foe") == []
    scene.do("next").do("axe Ann", sixes(2), "dodge", sixes(2), sixes(3))
    assert (scene["Ann"].tracks["life"], scene.effects("Ann")) == (10, ["overexerted swiftness -1"])


def test_overexerting_can_be_called_after_the_miss():
    scene = pathwalker().do("axe Foe", sixes(0)).do("overexert", sixes(2), "take")
    assert scene["Foe"].tracks["life"] == 8
    scene.do("axe Foe", sixes(0, 3)).refuses("axe Foe", "no actions left")


def test_a_task_takes_one_action_and_needs_no_target():
    scene = pathwalker()
    assert "Ann succeeds with Sage." in scene.do("sage", [6, 1]).text
    scene.do("sage", [1, 1]).refuses("sage", "no actions left")


def test_a_task_can_be_aimed_at_the_fallen():
    scene = party([3], [2], [1]).do("damage Bo 10").do("sage Bo", [6, 1])
    assert "succeeds with Sage against Bo" in scene.text


def test_a_standing_ally_is_healed_even_where_the_fallen_are_not():
    scene = party([3], [2], [1], rulings={"heal_revives": False}).do("damage Bo 9")
    assert scene.do("heal Bo", [2])["Bo"].tracks["life"] == 3


def test_no_talent_takes_the_last_action_of_a_turn():
    scene = pathwalker({"talents": {"Slow": {"extra_actions": -4}}})
    scene.do("axe Foe", sixes(0)).refuses("axe Foe", "no actions left")


def test_a_talent_makes_a_move_free_at_best():
    scene = pathwalker({"talents": {"Fleet": {"move_discount": 2}}}, places=PLACES).do("move bank")
    scene.do("spark Foe", sixes(0)).do("spark Foe", sixes(0)).refuses("spark Foe", "no actions")


def test_a_talent_can_make_a_move_dearer():
    scene = pathwalker({"talents": {"Lame": {"move_discount": -1}}}, places=PLACES)
    scene.do("move bank").refuses("spark Foe", "no actions left")
