"""What a campaign's screens ask of the server."""

import json

import pytest
from games import walker

import fracas
from fracas.api import games
from fracas.files.documents import parse_document


def text_of(party, foes, **more):
    return json.dumps({"ruleset": "pathwalker", "sides": {"Party": party, "Foes": foes}, **more})


def test_an_encounter_gets_the_present_sheets_and_keeps_how_they_start():
    campaign = fracas.new_campaign(
        fracas.loads(text_of([walker("Ann"), walker("Bo")], [walker("Orc")]))
    )
    campaign.start(fracas.loads(text_of([walker("Ann")], [walker("Orc", life=7)]))).do("end")
    campaign.keep_foe("Orc")
    for line in ("rename Ann Anna", "set Anna traits.might=6", "retire Bo", "add Cy use=Bo"):
        campaign.do(line)
    party = [walker("Ann", hidden=True), walker("Bo"), walker("Dee"), walker("Page", npc=True)]
    foes = [walker("Orc", life=30, arrives=2), walker("Rat")]
    text = campaign.draft(text_of(party, foes, goals={"Party": {"protect": ["Ann"]}}))

    data = parse_document(text, "").data
    (anna, page, cy), (orc, rat) = data["sides"].values()
    assert (anna["name"], anna["traits"]["might"], anna["hidden"]) == ("Anna", "6", "true")
    assert (page["name"], cy["name"], rat["name"]) == ("Page", "Cy", "Rat")
    assert (orc["life"], orc["arrives"]) == ("7", "2")
    assert data["goals"] == {"Party": {"protect": ["Anna"]}}
    assert campaign.draft(text) == text


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
def test_a_party_fits_another_example_and_is_then_up_to_date(game):
    one, other, *_ = (own["name"] for own in games.examples() if own["ruleset"] == game)
    campaign = fracas.new_campaign(fracas.load(one))
    text = campaign.draft(games.example_text(other))
    party = next(iter(fracas.loads(text).sides.values()))
    assert {own.name for own in campaign.view().characters} <= set(party)
    assert campaign.draft(text) == text
    assert campaign.draft(campaign.draft()) == campaign.draft()


@pytest.mark.parametrize("text", ["title: x", "ruleset: aspect\nsides: {A: [{name: B}]}", "- 1"])
def test_a_text_with_no_party_of_that_game_is_left_alone(text):
    assert fracas.new_campaign(fracas.load("example:mill-yard")).draft(text) == text


def test_a_time_between_fights_that_is_past_takes_no_command(gm):
    campaign = gm.post("/campaigns", json={"example": "toll-at-the-ford"}).json()
    gm.start(campaign=campaign["id"], example="duel-on-the-bridge")
    rest = {"rest": "", "version": campaign["version"]}
    refused = gm.post(f"/fights/{campaign['now']}/commands", json=rest)
    assert (refused.status_code, refused.json()["error"]) == (409, "stale")


def test_balance_leaves_a_kept_foes_numbers_alone(gm):
    text = text_of([walker("Ann")], [walker("Orc")], tactics="simple")
    campaign = fracas.new_campaign(fracas.loads(text))
    campaign.start(fracas.loads(text)).do("end")
    campaign.keep_foe("Orc")
    refused = gm.post("/forecasts/balance", json={"text": text, "campaign": campaign.id})
    assert "no number to change" in refused.json()["message"]
