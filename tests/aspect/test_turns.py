"""Initiative, delaying, and the end of a fight."""

import pytest
from aspect.fighters import d4s, four, load
from games import aspect, fighter
from scene import Scene, encounter

import fracas


def test_each_helper_counts_once_on_a_roll():
    scene = four(action_bonus=9).do("Bo: boost Ann").do("Bo: combo Foe")
    scene.refuses("Bo: boost Ann", "already has a boost")
    assert [d4s(scene, "sword Foe") for _ in range(3)] == [6, 6, 5]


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


def test_initiative_is_rolled_on_d4s():
    assert Scene(encounter("aspect", [fighter("Ann")], [fighter("Foe")])).prompt.dice == (4, 4, 4)


def test_each_turn_has_its_own_free_move_and_chance_to_delay():
    scene = four(at="ridge").do("move bank")
    for _ in range(4):
        scene.do("next")
    assert scene.do("delay").do("next").active == ["Ann"]
    assert (scene.do("move ford")["Ann"].place, load(scene)) == ("ford", -1)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (["exert"], "Ann pays 1 Load."),
        (["move bank", "no", "no"], "Ann turns to leave the melee."),
        (["boost Bo"], "Ann takes a Team Action: boost on Bo."),
        (["delay Foe"], "Ann delays until after Foe."),
    ],
)
def test_what_rolls_no_dice_is_told_too(script, told):
    assert told in four().do(*script).text


def test_an_overruled_delay_with_nobody_to_wait_for_changes_nothing():
    scene = four().do("next")
    assert "delays" not in scene.do("!Ann: delay").text
    assert (scene.order, scene.active) == (["Ann", "Bo", "Foe", "Imp"], ["Bo"])


@pytest.mark.parametrize("line", ["Ann: delay", "Ann: boost Bo", "Ann: distract Foe"])
def test_nobody_does_something_else_in_the_middle_of_their_own_action(line):
    scene = four().open("sword Foe")
    scene.refuses(line, "Ann is in the middle of sword", fracas.ObjectionError)
    assert scene.answer(20).do("next").active == ["Bo"]


def test_others_may_delay_and_help_in_the_middle_of_an_action():
    scene = four().open("sword Foe").open("Bo: boost Ann").open("Bo: delay")
    assert scene.prompt.dice.count(4) == 6
    assert scene.answer(20).do("next").active == ["Foe"]


def test_a_turn_does_not_pass_while_someone_else_rolls_in_it():
    four().open("!Foe: sword Ann").refuses("Ann: delay", "while a roll or a question is open")


def test_a_free_move_is_paid_from_no_aspect():
    four(at="ridge").refuses("move bank aspect=grit", "no setting of move called 'aspect'")


def test_a_player_delays_until_after_the_next_one_whom_they_know_of():
    scene = aspect([fighter("Ann")], [fighter("Imp", hidden=True), fighter("Orc"), fighter("Rat")])
    assert scene.do("delay").order == ["Imp", "Orc", "Ann", "Rat"]
