"""`undo action` takes back an action with its rolls and answers."""

import pytest
from games import aspect, fighter, pathwalker, sixes

import fracas


def state(scene):
    return scene.view, scene.fight.log()


def test_it_takes_back_every_input_of_the_action_and_redo_brings_them_all_back():
    scene = pathwalker().do("note before")
    before = state(scene)
    scene.do("axe Foe", sixes(3), "dodge", sixes(0), "no")
    after, told = state(scene), scene.told
    assert scene.fight.picture().undoes_action
    assert scene.do("undo action").text == (
        "Undone: Ann: axe Foe; Ann: 6 6 6 1; Foe: dodge; Foe: 1 1 1 1; Foe: no"
    )
    assert state(scene) == before
    assert (scene.fight.undoes, scene.fight.picture().undoes_action) == ("note before", False)
    assert scene.do("redo").told[1:] == told
    assert state(scene) == after


def test_it_works_from_the_middle_and_through_second_thoughts_and_a_restart():
    scene = pathwalker()
    before = state(scene)
    scene.open("axe Foe", sixes(3)).open("damage=1").open("overrule roll 6 6 1 1").open("dodge")
    scene.fight = fracas.import_fight(scene.fight.export("json"))
    assert state(scene.do("undo action")) == before


def test_it_takes_back_one_action_at_a_time_and_any_other_input_alone():
    scene = pathwalker().do("axe Foe", sixes(0))
    first = state(scene)
    scene.do("!axe Foe", sixes(0)).do("tag Foe wet")
    assert scene.do("undo action").text == "Undone: tag Foe wet"
    assert state(scene.do("undo the whole action")) == first


def test_an_action_of_the_tactics_goes_back_to_its_first_question():
    scene = pathwalker(foe={"traits": {"might": 20, "magic": 20}}, ann={"life": 99})
    scene.do("auto Foe").open("next")
    asked = state(scene)
    assert scene.prompt.who == "Ann"
    scene.open("dodge")
    assert state(scene.open("undo action")) == asked
    assert scene.do("undo action").text == "Undone: next"


def test_initiative_is_no_action():
    scene = aspect([fighter("Ann")], [fighter("Foe")])
    assert not scene.fight.picture().undoes_action
    assert scene.open("undo action").prompt.who == "Foe"


@pytest.mark.parametrize(
    ("command", "label"),
    [
        ({"end_turn": True, "actor": "Ann"}, "the end of Ann's turn"),
        ({"auto": True, "targets": ["Foe"]}, "handing Foe to the tactics"),
        ({"auto": False, "targets": ["Foe"]}, "taking Foe back"),
        ({"real_dice": False}, "no real dice for everyone"),
        ({"always": ["defense", "dodge"], "targets": ["Foe"]}, "always dodge for Foe"),
        ({"damage": 2, "targets": ["Ann", "Foe"]}, "2 damage to Ann and Foe"),
        ({"end_fight": True}, "the end of the fight"),
    ],
)
def test_what_a_button_gave_is_named_in_plain_words(command, label):
    fight = pathwalker().fight
    fight.apply(command)
    assert fight.undoes == label
