"""Movement, Team Actions, initiative and the end of a fight."""

import pytest
from games import PLACES, aspect, fighter
from scene import Scene, encounter


def four(rulings=None, at="ford", **keys):
    foes = [fighter("Foe", at=at), fighter("Imp", at=at)]
    return aspect([fighter("Ann", **keys), fighter("Bo")], foes, rulings, places=PLACES)


def load(scene, name="Ann"):
    return scene[name].tracks["load"]


def d4s(scene, line):
    number = scene.open(line).prompt.dice.count(4)
    scene.answer([1] * len(scene.prompt.dice))
    return number


def test_one_near_move_is_free_and_more_is_a_push():
    scene = four(at="ridge").do("move bank")
    assert (scene["Ann"].place, load(scene)) == ("bank", -1)
    scene.refuses("move ford", "use push")
    assert load(scene.do("push ford")) == 0
    four(at="bank").refuses("move ridge", "use push")
    assert load(four(at="bank").do("push ridge")) == 0


@pytest.mark.parametrize("cost", [0, 1, 3])
@pytest.mark.parametrize(
    ("line", "at"), [("disengage bank", "ford"), ("hazard bank", "ridge"), ("exert", "ford")]
)
def test_hard_movement_costs_load(line, at, cost):
    assert load(four({"move_cost": cost}, at).do(line)) == cost - 1


def test_movement_is_paid_from_the_highest_aspect_unless_one_is_named():
    assert load(four().do("set Ann load 4").do("disengage bank")) == 5
    four().do("set Ann load 5").refuses("disengage bank", "Control 5, Load 5")
    four().do("set Ann load 4").refuses("disengage bank aspect=reflex", "Reflex 3, Load 4")


def test_leaving_carelessly_lets_one_enemy_attack():
    scene = four().do("move bank", "no", "yes", 11)
    assert (scene["Ann"].tracks["hp"], scene["Ann"].place) == (8, "bank")
    assert (load(scene, "Foe"), load(scene, "Imp")) == (-1, 1)
    assert load(four().do("move bank", "yes", 11), "Imp") == -1


def test_the_parting_attack_must_be_paid_for():
    assert four().do("set Foe load 4").open("move bank").prompt.who == "Imp"


def test_one_felled_by_the_parting_attack_stays():
    scene = four(hp=1).do("move bank", "yes", 11)
    assert (scene["Ann"].place, scene.active) == ("ford", ["Bo"])


def test_a_boost_off_turn_helps_the_next_roll_alone():
    scene = four().do("Bo: boost Ann")
    assert (load(scene, "Bo"), d4s(scene, "sword Foe"), d4s(scene, "sword Foe")) == (0, 6, 4)


def test_a_boost_can_come_while_the_dice_are_in_hand():
    assert four().open("sword Foe").open("Bo: boost Ann").prompt.dice == (4,) * 6 + (8,)


def test_distractions_from_two_helpers_stack():
    assert d4s(four().do("Foe: distract Ann").do("Imp: distract Ann"), "sword Foe") == 3


def test_a_combo_waits_for_an_allys_attack_on_that_enemy():
    scene = four(action_bonus=9).do("Bo: combo Foe")
    assert [d4s(scene, f"sword {name}") for name in ("Imp", "Foe", "Foe")] == [5, 6, 5]


def test_each_helper_counts_once_on_a_roll():
    scene = four(action_bonus=9).do("Bo: boost Ann").do("Bo: combo Foe")
    scene.refuses("Bo: boost Ann", "already has a boost")
    assert [d4s(scene, "sword Foe") for _ in range(3)] == [6, 6, 5]


def test_a_team_action_needs_an_aspect_above_load_and_the_right_side():
    scene = four().do("set Bo load 4").do("Bo: boost Ann")
    scene.refuses("Bo: combo Foe", "Control 5, Load 5")
    scene.refuses("boost Foe", "not on Ann's side")
    scene.refuses("distract Bo", "is on Ann's side")
    scene.refuses("boost Ann", "someone else")


def test_initiative_is_a_reflex_check_and_ties_go_to_reflex():
    party = [fighter("Ann", aspects={"reflex": 0}), fighter("Bo", aspects={"reflex": 2})]
    scene = Scene(encounter("aspect", party, [fighter("Foe")]), [4], [1, 2], [1, 1, 1])
    assert scene.order == ["Ann", "Foe", "Bo"]


def test_a_full_tie_goes_to_chance():
    loaded = encounter("aspect", [fighter("Ann"), fighter("Bo")], [fighter("Foe")])
    assert len({tuple(Scene(loaded, 7, 7, 7, seed=seed).order) for seed in range(40)}) == 6


def test_a_delay_keeps_its_new_place_and_resets_load_once():
    scene = four().do("delay Foe")
    assert (scene.order, scene.active) == (["Bo", "Foe", "Ann", "Imp"], ["Bo"])
    scene.do("Ann: boost Bo").do("next").do("next")
    assert (scene.active, load(scene)) == (["Ann"], 0)
    assert scene.do("next").do("next").active == ["Bo"]
    assert load(scene.do("next").do("next")) == -1


def test_one_who_has_acted_cannot_delay():
    four().do("sword Foe", 6).refuses("delay", "already acted")
    four().do("next").refuses("Ann: delay", "already acted")
    four().do("next").refuses("delay Ann", "does not act after")
    four().do("next").do("next").do("next").refuses("delay", "nobody acts after")


def test_one_who_is_still_waiting_can_delay():
    scene = four().do("Bo: delay")
    assert (scene.order, scene.active) == (["Ann", "Foe", "Bo", "Imp"], ["Ann"])


@pytest.mark.parametrize(
    ("line", "fate"),
    [
        ("damage Foes 9", "defeated"),
        ("flee Foes", "driven off"),
        ("negotiate Foes", "negotiated with"),
    ],
)
def test_a_fight_ends_in_one_of_three_ways(line, fate):
    scene = four().do(line)
    assert scene.view.outcome == f"The fight is over. Winner: Party. Foes: {fate}."
    assert "a silver key" in scene.do("note a silver key").text


def test_the_fight_goes_on_while_one_enemy_stands():
    assert four().do("flee Foe").view.outcome is None
