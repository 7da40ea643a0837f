"""The edges of one Action: costs of nothing, what is told, and buoying an ally."""

import pytest
from greytavern.speakers import duel, lost, skilled


@pytest.mark.parametrize("result", [-3, -9])
def test_an_action_with_no_force_costs_nothing(result):
    scene = duel({"types": {"all": {"result": result}}}).do("damage Bo 6 wit").do("buoy Bo")
    assert (lost(scene, "Ann"), lost(scene, "Bo")) == ({}, {"wit": 6})


def test_only_what_is_paid_is_told():
    told = duel().do("cutting assault Foe", [1]).text
    assert ("Ann spends 4 Strength." in told, "Foe spends" in told) == (True, False)
    assert "fails against Foe's Reaction Score of 12" in told


@pytest.mark.parametrize(
    ("margin", "told"),
    [(0, "4 damage."), (10, "damage doubled to 8."), (20, "damage quadrupled to 16.")],
)
def test_a_hit_is_told_with_its_damage(margin, told):
    assert f": {told}" in duel(skilled(margin)).do("cutting assault Foe", [10]).text


def test_a_hit_on_more_resistance_than_force_is_for_no_damage():
    scene = duel(foe={"types": {"all": {"resistance": 9}}}).do("cutting assault Foe", [7])
    assert ": 0 damage" in scene.text


@pytest.mark.parametrize(("body", "marks"), [(5, ["held"]), (4, [])])
def test_only_a_target_left_standing_is_marked(body, marks):
    scene = duel(foe={"now": {"strength": 0, "body": body}}).do("always mark=yes")
    assert scene.do("cutting assault Foe", [7]).effects("Foe") == marks


def test_only_reason_is_kind_to_an_ally():
    assert lost(duel().do("cutting assault Bo", [7]), "Bo") == {"strength": 4}


def test_buoying_is_the_turns_one_action():
    scene = duel().do("buoy Bo")
    assert "Ann buoys Bo up" in scene.text
    scene.refuses("cutting assault Foe", "one Action")
    duel().do("cutting assault Foe", [1]).refuses("buoy Bo", "one Action")


def test_buoying_takes_the_approach_that_is_named():
    scene = duel().do("damage Bo 9 wit").do("damage Bo 5 will").do("buoy Bo approach=shredding")
    assert (lost(scene, "Ann"), lost(scene, "Bo")) == ({"will": 4}, {"wit": 9, "will": 1})


def test_buoying_fills_the_emptiest_energy_that_can_be_paid_for():
    scene = duel({"now": {"wit": 3}}).do("damage Bo 9 wit").do("damage Bo 5 will").do("buoy Bo")
    assert lost(scene, "Bo") == {"wit": 9, "will": 1}


def test_nobody_buoys_themselves():
    duel().refuses("buoy Ann", "someone else")
    duel().refuses("piercing reason Ann", "someone else")
    assert duel().open("cutting assault Ann").prompt.name == "Action Success"


@pytest.mark.parametrize(("wit", "passed"), [(7, 4), (8, 8)])
def test_a_string_that_buoys_stops_when_it_cannot_be_paid_for(wit, passed):
    scene = duel({"now": {"wit": wit}}).do("damage Bo 9 wit").do("piercing piercing reason Bo")
    assert lost(scene, "Bo") == {"wit": 9 - passed}
    assert ("CutShort" in [line.kind for line in scene.told]) == (passed == 4)


def test_a_force_below_nothing_costs_nothing():
    actions = duel({"types": {"all": {"result": -9}}}).fight.actions()
    assert "costs 0," in next(a.about for a in actions if a.name == "cutting assault")


def test_a_target_whose_name_starts_like_an_approach_is_still_the_target():
    assert lost(
        duel(foe={"name": "Cut Throat"}).do("cutting assault Cut Throat", [7]), "Cut Throat"
    )


def test_a_targets_name_may_end_in_a_type():
    scene = duel(foe={"name": "Pure Reason"}).do("cutting assault Pure Reason", [7])
    assert lost(scene, "Pure Reason") == {"strength": 4}


def test_one_who_is_spent_is_told_so():
    empty = {"energies": {"all": 0}}
    assert "Foe is spent" in duel(foe=empty).do("next").do("next").text


@pytest.mark.parametrize("line", ["rest", "pondery", "rally"])
def test_a_tag_until_a_rest_outlasts_other_recoveries(line):
    scene = duel().do("tag Ann winded until rest").do("end").do(line)
    assert scene.effects("Ann") == ([] if line == "rest" else ["winded"])
