"""What a question or a roll tells whoever is asked, and when nobody is."""

import pytest
from adepts import BOLT, BURST, axiom, roll
from games import aspect, fighter, pathwalker, sixes

import fracas
from fracas import rulesets


def test_a_roll_names_its_action_and_a_later_question_says_what_each_answer_does():
    scene = pathwalker().open("axe Foe")
    assert scene.prompt.doing == scene.fight.view(players=True).prompt.doing == "axe on Foe"
    prompt = scene.feed([sixes(2)]).prompt
    assert (prompt.doing, tuple(prompt.means)) == ("", prompt.options)


def test_the_players_are_not_told_of_a_hidden_target():
    scene = axiom(BURST, imp={"hidden": True}).open("it Foe, Imp")
    assert scene.prompt.doing == "it on Foe and Imp"
    assert scene.fight.view(players=True).prompt.doing == "it on Foe"


@pytest.mark.parametrize("game", rulesets.names())
def test_only_real_options_have_a_meaning(game):
    assert all(set(q.means) <= set(q.options) for q in rulesets.find(game).questions)


@pytest.mark.parametrize("leaves", ["remove", "flee", "surrender"])
def test_one_who_leaves_is_no_longer_asked_for_initiative(leaves):
    scene = aspect([fighter("Ann")], [fighter("Foe")]).open("add Foe")
    assert scene.prompt.name == "initiative"
    assert scene.do(f"{leaves} {scene.prompt.who}").view.actor == "Ann"


@pytest.mark.parametrize(("health", "asked"), [(4, False), (5, True)])
@pytest.mark.parametrize("power", [BOLT, BURST])
def test_one_whom_a_power_fells_makes_no_save_against_its_condition(power, health, asked):
    scene = axiom(power | {"condition": "prone"}, foe={"health": health})
    scene.open("it Foe", roll(4), *(["speed", 0] if "area" in power else []))
    assert (scene.prompt is not None) == asked


def test_an_enemy_who_has_lost_only_energy_is_not_called_hurt():
    fight = fracas.load("example:last-word").start(seed=1)
    told = []
    for track in ("wit", "body"):
        fight.do(f"damage Beadle 1 {track}")
        health = fight.view(players=True).combatants["Beadle"].health
        told.append((health, fight.log(players=True)[-1].text))
    assert told == [("unhurt", "Beadle is worn down."), ("hurt", "Beadle is hurt.")]
