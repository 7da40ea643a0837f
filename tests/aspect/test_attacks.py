"""Attacks, Load and thresholds."""

import pytest
from aspect.fighters import duel, lost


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


def test_an_attack_is_told_with_its_total_and_the_evasion():
    assert "Ann attacks Foe with sword: 13 against 10." in duel().do("sword Foe", 13).text


@pytest.mark.parametrize(
    ("total", "told"),
    [(9, "0 raw damage."), (10, "0 raw damage."), (12, "1 raw damage, after resisting")],
)
def test_raw_damage_is_never_below_zero_and_only_some_is_resisted(total, told):
    assert f": {told}" in duel(foe={"resists": "slashing"}).do("sword Foe", total).text


@pytest.mark.parametrize(
    ("load", "advantage", "sources"),
    [
        (-1, 0, "(Control 5)"),
        (2, 0, "(Control 5 - Load 2)"),
        (2, 1, "(Control 5 - Load 2 + Advantage 1)"),
    ],
)
def test_a_roll_lists_where_its_dice_came_from(load, advantage, sources):
    scene = duel().do(f"set Ann load={load} advantage={advantage}")
    assert sources in scene.open("sword Foe").prompt.text


def test_a_rest_clears_load():
    scene = duel().do("sword Foe", 6).do("end").do("rest")
    assert scene["Ann"].tracks["load"] == -1
