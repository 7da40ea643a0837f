"""How a fight ended stays so, unless it goes on."""

import pytest
from games import pathwalker

import fracas


def outcomes(fight):
    views = fight.view(), fight.view(players=True)
    return [(view.outcome, view.winner) for view in views]


@pytest.mark.parametrize(
    "after",
    [
        ["rest"],
        ["rest", "note loot", "damage Ann 1", "restore Ann 1", "scene"],
        ["remove Foe", "rest"],
        ["damage Foe 10"],
        ["rename Foe Orc", "side Orc Party"],
    ],
)
def test_nothing_after_a_defeat_changes_who_won(after):
    scene = pathwalker().do("damage Ann 10")
    fight = fracas.import_fight(scene.fight.export("json"), name="lost")
    before = outcomes(fight)
    assert before == [("The fight is over. Winner: Foes. Party: defeated.", "Foes")] * 2
    for line in after:
        assert not any(told.kind == "Ended" or "goes on" in told.text for told in fight.do(line))
        assert outcomes(fight) == before
    assert outcomes(fracas.resume("lost")) == before
    assert [(saved.over, saved.winner) for saved in fracas.fights()] == [(True, "Foes")]


@pytest.mark.parametrize(
    "lines",
    [
        ["damage Ann 10", "restore Ann 1"],
        ["damage Ann 10", "rest", "add Foe"],
        ["flee Foe", "rest", "enter Foe"],
        ["end", "add Foe"],
    ],
)
def test_a_fight_goes_on_when_the_gm_gives_it_two_sides_again(lines):
    scene = pathwalker().do("dice rolled")
    for line in lines:
        scene.do(line)
    assert "The fight goes on." in scene.text
    assert outcomes(scene.fight) == [(None, None)] * 2


def test_one_that_the_gm_ended_is_not_opened_by_a_correction():
    scene = pathwalker().do("damage Ann 3").do("end").do("restore Ann 3")
    assert scene.view.outcome == "The Wayfinder ends the fight."
