"""Area effects, Resistance Checks and Risk Dice."""

import pytest
from aspect.fighters import duel, lost
from games import aspect, fighter

BLAST = {"aspect": "ingenuity", "damage": "2d6", "type": "fire", "cost": 3, "area": "medium"}


def casting(spell=(), foe=(), rulings=None, **ann):
    spells = {"blast": BLAST | {"resist": "reflex"} | dict(spell)}
    return duel({"spells": spells, "aspects": {"ingenuity": 5}, **ann}, foe, rulings)


def test_the_dc_ignores_load_and_advantage():
    scene = casting().do("set Ann load=2 advantage=3").open("blast Foe")
    assert scene.prompt.dice == (4,) * 5


def test_an_area_is_rolled_once_for_all_whom_it_names():
    caster = fighter("Ann", spells={"blast": BLAST | {"resist": "poise"}}, aspects={"ingenuity": 5})
    foes = [fighter("Foe", aspects={"poise": 2}), fighter("Safe")]
    scene = aspect([caster, fighter("Bo")], foes)
    scene.do("blast Foe, Bo", 6, [4, 2], "none", [4, 2], [4])
    assert [lost(scene, name) for name in ("Ann", "Bo", "Foe", "Safe")] == [0, 2, 1, 0]
    assert scene["Ann"].tracks["load"] == 2


@pytest.mark.parametrize(
    ("on_success", "check", "hp"),
    [("half", 9, 3), ("half", 10, 2), ("none", 9, 3), ("none", 10, 0)],
)
def test_meeting_the_dc_gives_half_or_none(on_success, check, hp):
    scene = casting({"on_success": on_success}).do("blast Foe", 10, [5, 5], "none", check)
    assert lost(scene) == hp


@pytest.mark.parametrize(("ruled", "dice"), [(False, 4), (True, 2)])
def test_resistance_takes_advantage_and_by_ruling_load(ruled, dice):
    scene = casting(foe={"advantage": 1}, rulings={"load_on_resistance": ruled})
    scene.do("set Foe load 2").open("blast Foe", 10, [1, 1], "none")
    assert len(scene.prompt.dice) == dice


@pytest.mark.parametrize(("half", "hp"), [("down", 0), ("up", 1)])
def test_area_damage_is_halved_again_by_resisting_its_type(half, hp):
    scene = casting(foe={"resists": "fire"}, rulings={"half_damage": half})
    assert lost(scene.do("blast Foe", 5, [2, 1], "none", 12)) == hp


@pytest.mark.parametrize(("ruled", "hp"), [(False, 3), (True, 1)])
def test_evasion_counts_against_an_area_only_by_ruling(ruled, hp):
    scene = casting(rulings={"area_evasion": ruled}).do("blast Foe", 20, [6, 5], "none", 3)
    assert lost(scene) == hp


@pytest.mark.parametrize(("check", "effects"), [(9, ["singed"]), (10, [])])
def test_a_condition_is_left_on_those_who_fail(check, effects):
    scene = casting({"condition": "singed"}).do("blast Foe", 10, [1, 1], "none", check)
    assert scene.effects("Foe") == effects


@pytest.mark.parametrize(
    ("risk", "damage", "dc"),
    [
        ("5", 3, 15),
        ("highest", 3, 15),
        ("lowest", 5, 13),
        ("3 5", 0, 18),
        ("all", 0, 18),
        ("none", 8, 10),
    ],
)
def test_the_pages_fireblast(risk, damage, dc):
    """The damage dice show 5 and 3; with the 5 risked, the DC is the check and 5."""
    assert f"{damage} damage, DC {dc}" in casting().do("blast Foe", 10, [5, 3], risk, 3).text


def test_only_faces_that_were_rolled_can_be_risked():
    scene = casting().open("blast Foe", 10, [5, 3])
    scene.refuses("6", "The dice show 5 3")
    scene.refuses("5 5", "The dice show 5 3")


def test_a_modifier_stays_with_the_damage():
    assert (
        "2 damage, DC 18" in casting({"damage": "2d6+2"}).do("blast Foe", 10, [5, 3], "all", 3).text
    )


def test_without_risk_dice_a_total_will_do():
    assert lost(casting(rulings={"risk_dice": False}).do("blast Foe", 10, 8, 3)) == 2


@pytest.mark.parametrize(("ingenuity", "dice"), [(-1, 1), (0, 1), (1, 1), (2, 2)])
def test_the_dc_is_rolled_on_one_die_at_least(ingenuity, dice):
    scene = casting(aspects={"ingenuity": ingenuity}, action_bonus=4)
    assert scene.open("blast Foe").prompt.dice == (4,) * dice


def test_a_resistance_check_is_rolled_on_d4s():
    assert casting().open("blast Foe", 10, [1, 1], "none").prompt.dice == (4, 4, 4)


@pytest.mark.parametrize(("check", "met"), [(9, False), (10, True)])
def test_meeting_the_dc_is_told_and_a_plain_spell_leaves_nothing(check, met):
    scene = casting().do("blast Foe", 10, [1, 1], "none", check)
    assert ("Foe meets the DC." in scene.text, scene.effects("Foe")) == (met, [])


def test_a_spell_may_leave_a_condition_and_deal_no_damage():
    scene = casting({"damage": None, "condition": "lost"}).do("blast Foe", 10, 9)
    assert (lost(scene), scene.effects("Foe")) == (0, ["lost"])


@pytest.mark.parametrize(("damage", "script"), [("4", []), ("3d6kh1", [[4, 2, 1]])])
def test_only_dice_that_are_simply_added_can_be_risked(damage, script):
    assert "4 damage, DC 10." in casting({"damage": damage}).do("blast Foe", 10, *script, 3).text


def test_area_damage_is_never_below_zero():
    scene = casting({"damage": "2d6-2"}).do("blast Foe", 10, [5, 3], "all", 3)
    assert ": 0 damage, DC 18" in scene.text


@pytest.mark.parametrize(("risk", "damage", "dc"), [("lowest", 9, 11), ("highest", 4, 16)])
def test_the_lowest_or_highest_is_one_die_of_several(risk, damage, dc):
    scene = casting({"damage": "3d6"}).do("blast Foe", 10, [3, 1, 6], risk, 3)
    assert f"{damage} damage, DC {dc}" in scene.text


def test_unless_ruled_load_takes_no_dice_from_a_resistance_check():
    assert (
        len(casting().do("set Foe load 2").open("blast Foe", 10, [1, 1], "none").prompt.dice) == 3
    )


def test_the_faces_to_risk_can_be_named_beforehand():
    assert "3 damage, DC 15" in casting().do("blast Foe risk=5", 10, [5, 3], 3).text
