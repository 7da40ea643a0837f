"""Team Actions."""

from aspect.fighters import d4s, four, load
from games import fighter
from scene import Scene, encounter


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


def test_a_team_action_needs_an_aspect_above_load_and_the_right_side():
    scene = four().do("set Bo load 4").do("Bo: boost Ann")
    scene.refuses("Bo: combo Foe", "Control 5, Load 5")
    scene.refuses("boost Foe", "not on Ann's side")
    scene.refuses("distract Bo", "is on Ann's side")
    scene.refuses("boost Ann", "someone else")


def test_a_boost_is_for_its_holder_alone():
    scene = four().do("Foe: boost Imp")
    assert (d4s(scene, "sword Imp"), scene.effects("Imp")) == (5, ["boost"])


def test_a_tag_is_no_team_action():
    scene = four().do("tag Ann wet")
    assert (d4s(scene, "sword Foe"), scene.effects("Ann")) == (5, ["wet"])


def test_a_combo_helps_neither_its_maker_nor_the_other_side():
    scene = four().do("combo Foe")
    assert d4s(scene, "sword Foe") == 5
    assert (d4s(scene, "!Imp: sword Foe"), scene.effects("Foe")) == (5, ["combo"])


def test_team_actions_do_not_last_into_the_next_fight():
    first = four().do("Bo: boost Ann").do("Foe: distract Ann").do("Foe: combo Ann")
    first.do("tag Ann wet").do("tag Ann winded for 2 rounds").do("end")
    loaded = encounter("aspect", [fighter("Ann"), fighter("Bo")], [fighter("Orc")])
    scene = Scene(loaded, after=first.fight)
    assert (scene.effects("Ann"), len(scene.prompt.dice)) == (["wet"], 3)


def test_a_helper_may_both_distract_and_set_up_one_enemy():
    assert four().do("distract Foe").do("combo Foe").effects("Foe") == ["distract", "combo"]


def test_a_boost_and_a_combo_help_and_a_distraction_hinders():
    purposes = {action.name: action.purpose for action in four().fight.actions()}
    assert [purposes[name] for name in ("boost", "combo", "distract")] == ["help", "help", "hinder"]
