"""What the GM's tools ask of the server."""

import pytest

from fracas.analysis.tactics.styles import tactics_name
from fracas.api.games import starter
from fracas.rulesets import find


def look(gm, fight, line):
    done = gm.post(f"/fights/{fight}/commands", json={"line": line, "version": 0})
    assert done.is_success, done.text
    assert done.json()["told"] == []
    return done.json()["looked"]


def test_a_line_that_only_looks_is_answered_with_data(gm):
    fight = gm.start(example="toll-at-the-ford", seed=1)
    gm.do(fight, "note one", "note two")
    version = gm.picture(fight)["version"]
    assert look(gm, fight, "?")["verbs"] == gm.get(f"/fights/{fight}/help").json()
    assert [verb["usage"].split()[0] for verb in look(gm, fight, "HELP dam")["verbs"]] == ["damage"]
    assert look(gm, fight, "show r2")["who"]["name"] == "Raider 2"
    assert [line["text"] for line in look(gm, fight, "log 1")["log"]] == ["Note: two"]
    assert look(gm, fight, "odds 2d6")["asked"] == "2d6"
    assert gm.picture(fight)["version"] == version


def test_a_games_own_word_for_looking_is_known(gm):
    fight = gm.start(example="last-word", seed=1)
    assert look(gm, fight, "chain")["asked"] == gm.picture(fight)["view"]["actor"]


def test_typed_odds_are_of_dice_an_action_or_all_attacks(gm):
    fight = gm.start(example="toll-at-the-ford", seed=1)

    def odds(asked):
        return gm.get(f"/fights/{fight}/typed-odds", params={"asked": asked}).json()

    assert odds("2d6")["dice"]["mean"] == 7
    assert 0 < odds("Brann: axe Raider 1")["action"]["after"]["Raider 1"]["hurt"] < 1
    assert odds("Brann: all Raider 1")["survey"]["best"] == "axe"
    assert "Nobody" in odds("Brann: axe Nobody")["message"]


def test_each_tactics_that_is_offered_is_spelt_as_a_fight_spells_it(gm):
    offered = [offer["value"] for offer in gm.get("/tactics").json()]
    assert offered == list(map(tactics_name, offered)) and "smart, flee 25%" in offered


_EVENING = "Refills Life, and also ends whatever lasts until the next evening of play."
_ALL_BACK = "Refills HP, and resets Load and Stress."
_PICKS = "Gives {} picks, each of which restores 1 HP or clears 1 Stress."


@pytest.mark.parametrize(
    ("game", "abouts"),
    [
        ("pathwalker", ["Refills Life.", _EVENING]),
        ("aspect", [_ALL_BACK, _PICKS.format(3), _PICKS.format(9)]),
        ("axiom", ["Restores 2 to 4 Health.", "Restores 2 to 16 Health."]),
        ("greytavern", ["Refills Awareness.", "Refills Wit.", "Refills Will."]),
    ],
)
def test_a_rest_does_what_it_says(gm, game, abouts):
    fight = gm.start(text=starter(game), seed=1)
    picture = gm.picture(fight)
    rows = picture["view"]["combatants"].values()
    who = next(who for who in rows if who["side"] == picture["sides"][0])
    gm.do(fight, *(f"damage {who['name']} 2 {track}" for track in who["full"]), "end")
    previews = gm.get(f"/fights/{fight}/rests").json()
    assert [preview["about"] for preview in previews] == abouts

    def tracks():
        return gm.picture(fight)["view"]["combatants"][who["name"]]["tracks"]

    for preview in previews:
        before, terms = tracks(), picture["view"]["terms"]
        gm.do(fight, f"rest {preview['rest']}")
        changes = [f"{terms[t]} {before[t]} → {n}" for t, n in tracks().items() if n != before[t]]
        assert changes and {"who": who["name"], "changes": changes} in preview["party"]
        gm.do(fight, "undo")


def test_a_rest_with_dice_gives_its_range_and_rolls_nothing(gm):
    ann = "{name: Ann, body: 3, speed: 2, wit: 2, health: 30, talents: {fortitude: 2}}"
    rat = "{name: Rat, body: 1, speed: 1, wit: 1}"
    text = f"ruleset: axiom\nsides:\n  Party: [{ann}]\n  Foes: [{rat}]"
    fight = gm.start(text=text, seed=1)
    gm.do(fight, "damage Ann 20", "tag Ann minor wit", "tag Ann wet until short rest", "end")
    before = gm.picture(fight)
    _, long = gm.get(f"/fights/{fight}/rests").json()
    changes = ["Health 10 → 15 to 25", "minor wit may end", "wet ends"]
    assert long["party"] == [{"who": "Ann", "changes": changes}]
    assert gm.picture(fight) == before


@pytest.mark.parametrize("line", ["help e", "show r", "log r"])
def test_the_readings_of_a_line_that_looks_only_look(gm, line):
    fight = gm.start(example="toll-at-the-ford", seed=1)
    refused = gm.post(f"/fights/{fight}/commands", json={"line": line, "version": 0}).json()
    assert {look(gm, fight, reading)["kind"] for reading in refused["readings"]} == {line[:-2]}


def test_a_rest_that_a_plug_in_writes_is_told_as_it_is(gm, monkeypatch):
    def nap(self, table, who, kind):
        table.heal(who, self.healths[0], 1)

    rules = find("pathwalker")
    variant = type("Napping", (type(rules),), {"rest": nap, "rests": ("nap",)})()
    monkeypatch.setattr("fracas.rulesets.find", lambda name: variant)
    fight = gm.start(example="toll-at-the-ford", seed=1)
    gm.do(fight, "damage Brann 3", "end")
    (preview,) = gm.get(f"/fights/{fight}/rests").json()
    assert (preview["rest"], preview["about"]) == ("nap", "Restores 1 Life.")
    assert {"who": "Brann", "changes": ["Life 7 → 8"]} in preview["party"]
