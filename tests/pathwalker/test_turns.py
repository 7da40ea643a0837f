"""Combat Flow, Dual Combat, and the actions other than attacks."""

import pytest
from games import PLACES, pathwalker, sixes, walker
from scene import Scene, encounter


def party(*flow, rulings=None, foes=1):
    players = [walker(name) for name in ("Ann", "Bo", "Cy")]
    return Scene(encounter("pathwalker", players, [walker("Foe", count=foes)], rulings), *flow)


def test_a_sheet_that_gives_nothing_has_the_games_defaults():
    cast = [{"name": "Ann"}, {"name": "Bo", "path_bonus": 2, "traits": {"endurance": 4}}]
    scene = Scene(encounter("pathwalker", cast, [{"name": "Foe"}]), [6], [1])
    assert [scene[name].full["life"] for name in scene.order] == [5, 9, 5]
    assert scene.open("heal").prompt.dice == (6,)
    scene.answer([1]).refuses("Foe: heal", "no action 'heal'")


def test_combat_flow_is_a_d6_and_swiftness():
    cast = [walker("Ann", traits={"swiftness": 1}), walker("Bo", traits={"swiftness": 5})]
    scene = Scene(encounter("pathwalker", cast, [walker("Foe")]), [6], [3])
    assert [(name, scene[name].initiative) for name in scene.order[:2]] == [("Bo", 8), ("Ann", 7)]


def test_the_pages_example():
    """Flow of 4, 5 and 3; then the faces 4 and 6 succeed, 2 and 3 fail, 6 and 3 succeed."""
    cast = [{"name": name} for name in ("Luis", "Claud", "Audi")]
    scene = Scene(encounter("pathwalker", cast, [{"name": "Bandit"}]), 4, 5, 3)
    assert scene.order == ["Claud", "Luis", "Audi", "Bandit"]
    assert "succeeds with Might" in scene.do("might Bandit", [4, 6]).text
    assert "no effect" in scene.do("next").do("charm Bandit", [2, 3]).text
    assert "succeeds with Swiftness" in scene.do("next").do("swiftness Bandit", [6, 3]).text
    assert scene["Bandit"].health == "unhurt"


def test_a_rotation_is_the_players_and_then_all_others_together():
    scene, turns = party([3], [2], [1], foes=2), []
    for _ in range(5):
        turns.append((scene.view.round, scene.active))
        scene.do("next")
    assert turns == [(1, ["Ann"]), (1, ["Bo"]), (1, ["Cy"]), (1, ["Foe 1", "Foe 2"]), (2, ["Ann"])]


def test_enemies_can_go_first_or_roll():
    assert party([3], [2], [1], rulings={"enemy_turn": "first"}).active == ["Foe"]
    scene = party([5], [3], [1], [4], rulings={"enemy_turn": "rolled"})
    assert scene.order == ["Ann", "Foe", "Bo", "Cy"]


def test_there_is_no_dual_combat_across_sides():
    assert len(party([6], [2], [1], [6], rulings={"enemy_turn": "rolled"}).active) == 1


def test_the_wayfinders_turn_brings_no_spare_dice():
    scene = party([3], [2], [1], rulings={"enemy_turn": "first"}, foes=2)
    assert "did not come up" in scene.do("axe Ann spare_die=use", sixes(0)).text


def test_tied_players_share_a_turn_in_any_order_for_the_whole_fight():
    scene = party([4], [4], [4])
    assert scene.active == ["Ann", "Bo", "Cy"]
    scene.do("Cy: axe Foe", sixes(1), "take").do("Ann: axe Foe", sixes(2), "take")
    assert scene["Foe"].tracks["life"] == 7
    assert scene.do("next").do("next").active == ["Ann", "Bo", "Cy"]


def test_a_partner_has_one_spare_die_each_rotation():
    scene = party([4], [4], [1]).do("Ann: axe Foe spare_die=use", sixes(0, of=5))
    scene.do("Ann: axe Foe spare_die=use", sixes(0))
    scene.do("next").do("next").do("next")
    scene.do("Ann: axe Foe spare_die=use", sixes(0, of=5))
    # Bo did not use the first one, and still has only one.
    scene.do("Bo: axe Foe spare_die=use", sixes(0, of=5)).do("Bo: axe Foe spare_die=use", sixes(0))
    assert "did not come up" in scene.text


def test_the_spare_die_can_defend():
    scene = party([4], [4], [1]).do("next").do("next")
    scene.do("axe Ann", sixes(4), "dodge spare_die=use", sixes(5, of=5))
    assert scene["Ann"].tracks["life"] == 10


@pytest.mark.parametrize("loss", ["damage Bo 10", "flee Bo"])
def test_the_spare_die_goes_with_the_last_partner(loss):
    scene = party([4], [4], [1]).do(loss)
    assert len(scene.open("Ann: axe Foe spare_die=use").prompt.dice) == 4


def test_an_idle_partner_gives_some_or_all_actions():
    scene = party([4], [4], [1]).do("Bo: give Ann 1")
    for _ in range(3):
        scene.do("Ann: axe Foe", sixes(0))
    scene.refuses("Ann: axe Foe", "no actions left")
    scene.refuses("Bo: give Ann 2", "has 1 action to give")
    scene.do("Bo: give Ann").do("Ann: axe Foe", sixes(0)).refuses("Bo: axe Foe", "no actions left")


def test_only_a_standing_partner_gives():
    scene = party([4], [4], [1])
    scene.refuses("Ann: give Cy", "not in Dual Combat")
    scene.do("damage Bo 10").refuses("Bo: give Ann", "not standing")


@pytest.mark.parametrize("actions", [1, 2, 5])
def test_a_turn_has_so_many_actions(actions):
    scene = pathwalker(rulings={"actions_per_turn": actions})
    for _ in range(actions):
        scene.do("axe Foe", sixes(0))
    scene.refuses("axe Foe", "no actions left")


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
