"""Attacks, Load, thresholds and areas."""

import pytest
from games import aspect, fighter

BLAST = {"aspect": "ingenuity", "damage": "2d6", "type": "fire", "cost": 3, "area": "medium"}


def duel(ann=(), foe=(), rulings=None):
    return aspect([fighter("Ann", **dict(ann))], [fighter("Foe", **dict(foe))], rulings)


def casting(spell=(), foe=(), rulings=None, **ann):
    spells = {"blast": BLAST | {"resist": "reflex"} | dict(spell)}
    return duel({"spells": spells, "aspects": {"ingenuity": 5}, **ann}, foe, rulings)


def lost(scene, name="Foe"):
    return 9 - scene[name].tracks["hp"]


def test_the_games_worked_attack():
    """Finesse 6 at Load 2 with a d4 dagger; 14 against Evasion 11 leaves 3."""
    dagger = {"dagger": {"aspect": "finesse", "damage": "1d4", "cost": 2}}
    scene = duel({"aspects": {"finesse": 6}, "weapons": dagger}, {"evasion": 11})
    scene.do("set Ann load 2").do("dagger Foe", [4, 3, 2, 2, 3])
    assert "3 raw damage" in scene.text
    assert lost(scene) == 1


@pytest.mark.parametrize(
    ("load", "advantage", "d4s"),
    [(-1, 0, 5), (0, 0, 5), (1, 0, 4), (1, 2, 6), (0, -3, 2), (0, -4, 1), (3, -9, 1)],
)
def test_the_pool_is_aspect_less_load_plus_advantage(load, advantage, d4s):
    scene = duel().do(f"set Ann load={load} advantage={advantage}")
    assert scene.open("sword Foe").prompt.dice == (4,) * d4s + (8,)


def test_advantages_stack():
    assert len(duel({"advantage": 1}).open("sword Foe advantage=2").prompt.dice) == 9


@pytest.mark.parametrize(
    ("total", "hp", "told"),
    [
        (9, 0, "no wound"),
        (10, 0, "no wound"),
        (11, 1, "a scratch"),
        (17, 1, "a scratch"),
        (18, 2, "a solid blow"),
        (25, 2, "a solid blow"),
        (26, 3, "a grave wound"),
    ],
)
def test_raw_damage_meets_the_thresholds(total, hp, told):
    scene = duel(foe={"armor": 2, "aspects": {"fortitude": 1}}).do("sword Foe", total)
    assert lost(scene) == hp
    assert f"Foe takes {told}" in scene.text


@pytest.mark.parametrize(
    ("thresholds", "total", "hp"),
    [
        ({"serious": 2}, 12, 2),
        ({"serious": 2}, 14, 3),
        ({"critical": 6}, 15, 2),
        ({"critical": 6}, 16, 3),
    ],
)
def test_thresholds_can_be_set(thresholds, total, hp):
    assert lost(duel(foe={"thresholds": thresholds}).do("sword Foe", total)) == hp


def test_no_damage_is_no_wound_even_with_a_threshold_below_zero():
    assert lost(duel(foe={"aspects": {"fortitude": -7}}).do("sword Foe", 10)) == 0


def test_an_object_has_a_defense_dc():
    door = {"evasion": None, "defense_dc": 15}
    assert [lost(duel(foe=door).do("sword Foe", total)) for total in (15, 16)] == [0, 1]


@pytest.mark.parametrize(
    ("resists", "half", "total", "hp"),
    [
        ("Slashing", "down", 19, 1),
        ("slashing", "up", 19, 2),
        ("slashing", "down", 11, 0),
        ("slashing", "up", 11, 1),
        ("fire", "down", 19, 2),
    ],
)
def test_resisting_a_type_halves_raw_damage(resists, half, total, hp):
    scene = duel(foe={"resists": [resists]}, rulings={"half_damage": half})
    assert lost(scene.do("sword Foe", total)) == hp


def test_a_turn_holds_as_many_actions_as_can_be_paid_for():
    scene = duel().do("sword Foe", [1] * 6).do("sword Foe", [1] * 5).do("sword Foe", [1] * 3)
    assert scene["Ann"].tracks["load"] == 5
    scene.refuses("sword Foe", "costs 2, and Ann has 0")
    assert scene.do("next")["Ann"].tracks["load"] == 5
    assert scene.do("next")["Ann"].tracks["load"] == -1


def test_an_action_needs_its_whole_cost():
    duel().do("set Ann load 4").refuses("sword Foe", "costs 2, and Ann has 1")
    assert duel({"action_bonus": 3})["Ann"].tracks["load"] == -3


def test_players_learn_no_numbers_of_an_enemy():
    def seen(evasion, hp, total):
        fight = duel(foe={"evasion": evasion, "hp": hp}).do("sword Foe", 20).do("next")
        fight = fight.do("sword Ann", total).fight
        return [line.text for line in fight.log(players=True)], fight.view(players=True)

    log, view = seen(17, 9, 6)
    assert (log, view) == seen(19, 14, 6)
    assert "Foe takes a scratch." in log
    assert (view.combatants["Foe"].health, view.combatants["Ann"].tracks["hp"]) == ("hurt", 9)


def test_at_zero_hp_one_is_down_until_a_rest():
    scene = duel({"hp": 2}).do("next").do("sword Ann", 28)
    assert (scene["Ann"].status, scene["Ann"].tracks["hp"]) == ("down", 0)
    assert scene.do("rest")["Ann"].tracks["hp"] == 2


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
