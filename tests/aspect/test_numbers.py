"""The game's own numbers, as rulings."""

import pytest
from aspect.fighters import duel, four, load, lost
from games import fighter
from scene import encounter

BLAST = {"aspect": "control", "damage": 6, "cost": 2, "area": "small", "resist": "reflex"}


def test_every_check_rolls_the_ruled_die():
    scene = duel({"spells": {"blast": BLAST}}).do("ruling check_die 6")
    for line, dice in (("sword Foe", (6,) * 5 + (8,)), ("unarmed Foe", (6,) * 5)):
        assert scene.open(line).prompt.dice == dice
        scene.do("undo")
    for line in ("blast Foe", "grapple Foe"):
        scene = duel({"spells": {"blast": BLAST}}).do("ruling check_die 6")
        assert (scene.open(line).prompt.dice, scene.feed([9]).prompt.dice) == ((6,) * 5, (6,) * 3)
    loaded = encounter("aspect", [fighter("Ann")], [fighter("Foe")], {"check_die": 6})
    assert loaded.start(typed_dice=True).view().prompt.dice == (6,) * 3


@pytest.mark.parametrize(
    ("raw", "hp", "told"),
    [
        (3, 0, "a scratch"),
        (4, 4, "a solid blow"),
        (11, 4, "a solid blow"),
        (12, 7, "a grave wound"),
    ],
)
def test_thresholds_and_what_each_wound_costs(raw, hp, told):
    ruled = {"serious_base": 4, "critical_times": 3}
    scene = duel(rulings=ruled | {"scratch_hp": 0, "serious_hp": 4, "critical_hp": 7})
    assert lost(scene.do("sword Foe", 10 + raw)) == hp
    assert told in scene.text and "(Serious 4, Critical 12)" in scene.text


@pytest.mark.parametrize(("raw", "hp"), [(7, 1), (8, 2)])
def test_what_a_shield_adds(raw, hp):
    assert (
        lost(duel(foe={"shield": True}, rulings={"shield_bonus": 3}).do("sword Foe", 10 + raw))
        == hp
    )


def test_a_sheets_own_critical_below_the_ruled_serious_is_warned_of():
    cast = [fighter("Ann", thresholds={"critical": 8})], [fighter("Foe")]
    assert encounter("aspect", *cast, {"serious_base": 8}).warnings == ()
    assert "below Serious 9" in str(encounter("aspect", *cast, {"serious_base": 9}).warnings[0])


@pytest.mark.parametrize(("boxes", "saved"), [(5, "1"), (6, "2"), (50, "3")])
def test_what_stress_saves(boxes, saved):
    ruled = {"stress_for_hp": True, "stress_per_hp": 3, "critical_hp": 5}
    scene = duel(foe={"stress_boxes": boxes}, rulings=ruled).do("ask stress_for_hp")
    prompt = scene.open("sword Foe", 20).prompt
    assert (prompt.options[-1], "for 3 Stress each" in prompt.text) == (saved, True)
    scene.answer(saved)
    assert (lost(scene), scene["Foe"].tracks["stress"]) == (5 - int(saved), 3 * int(saved))


def test_team_actions():
    scene = four({"team_action_cost": 3, "team_action_dice": 2}).do("Bo: boost Ann")
    assert load(scene, "Bo") == 2
    scene.do("set Bo load 3").refuses("Bo: distract Foe", "it costs 3")
    assert scene.open("sword Foe").prompt.dice.count(4) == 7
    scene = four({"team_action_dice": 2}).do("Foe: distract Ann")
    assert scene.open("sword Foe").prompt.dice.count(4) == 3


@pytest.mark.parametrize("maneuver", ["grapple", "shove"])
def test_what_a_maneuver_costs(maneuver):
    scene = duel(rulings={"maneuver_cost": 4}).do("set Ann load 2")
    scene.refuses(f"{maneuver} Foe", "it costs 4")
    assert load(scene.do("set Ann load 1").do(f"{maneuver} Foe", 4, 12)) == 5
