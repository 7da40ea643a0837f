"""What a player reads before they act."""

from games import budget
from greytavern.speakers import duel


def test_a_cell_shows_the_bonus_that_the_roll_will_have():
    scene = duel(conditions={"hoarse": {"rolls": {"reason": -4}}})
    before = scene.fight.seat("Ann").picture().hand.grid.brief
    after = scene.do("tag Ann hoarse").fight.seat("Ann").picture().hand.grid.brief
    assert after["cutting assault"] == before["cutting assault"]
    bonus = int(after["cutting reason"][0])
    assert bonus == int(before["cutting reason"][0]) - 4
    assert f"= {15 + bonus}" in scene.do("cutting reason Foe", [15]).text


def test_one_who_can_make_no_string_is_told_of_one_approach():
    assert budget(duel({"station": 1})) == "one Action, of one Approach"
