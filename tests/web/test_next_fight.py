"""What the party takes into its next fight."""

import pytest

import fracas
from fracas.files.examples import examples

EXAMPLES = sorted(examples())


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_sequel_is_a_sound_encounter_with_the_same_party_and_rulings(gm, name):
    first = fracas.load(f"example:{name}")
    text = gm.get(f"/fights/{gm.start(example=name)}/sequel").json()["text"]
    second = fracas.loads(text)
    party, again = (next(iter(each.sides.values())) for each in (first, second))
    assert (again, second.rulings) == (party, first.rulings)


def test_the_party_brings_the_catalog_that_its_sheets_need(gm):
    later = gm.start(example="thorn-abbot", after=gm.start(example="docking-ring"))
    party = next(iter(fracas.load("example:docking-ring").sides.values()))
    assert set(party) < set(gm.picture(later)["view"]["combatants"])


def test_a_seat_is_told_to_wait_for_the_gm_and_has_its_own_sheet(gm):
    fight = gm.start(example="duel-on-the-bridge", typed_dice=True)
    gm.do(fight, "6")
    seat = gm.as_seat(fight, "Brann")
    assert not gm.get("/table", headers=seat).json()["waiting"]
    gm.do(fight, "axe Captain", "=2")
    picture = gm.get("/table", headers=seat).json()
    assert (picture["waiting"], list(picture["sheet"]["weapons"])) == (True, ["axe"])


def test_a_sequel_has_the_wounds_and_none_of_the_samples_comments(gm):
    fight = gm.start(example="toll-at-the-ford")
    gm.do(fight, "damage Brann 4")
    text = gm.get(f"/fights/{fight}/sequel").json()["text"]
    assert fracas.loads(text).start().view().combatants["Brann"].tracks == {"life": 6}
    assert "Already hurt" not in text


def test_a_game_with_no_starter_has_a_sequel(gm, monkeypatch):
    def none(_):
        raise fracas.MalformedError("It has none.")

    monkeypatch.setattr("fracas.files.examples.starter", none)
    assert "Pell" in gm.get(f"/fights/{gm.start(example='first-blood')}/sequel").json()["text"]


def test_one_whom_the_next_encounter_does_not_name_can_stay_behind(gm):
    fight = gm.start(example="toll-at-the-ford")
    gm.do(fight, "damage Brann 4")
    later = gm.start(example="duel-on-the-bridge", after=fight, bring_missing=False)
    cast = gm.picture(later)["view"]["combatants"]
    assert (sorted(cast), cast["Brann"]["tracks"]) == (["Brann", "Captain"], {"life": 6})


def test_revoking_ends_every_link_that_a_seat_has_gathered(gm):
    fight, seats = gm.start(example="duel-on-the-bridge"), []
    for _ in range(2):
        seats.append(gm.as_seat(fight, "Brann"))
        later = gm.start(example="toll-at-the-ford", after=fight)
    assert [gm.get("/table", headers=seat).status_code for seat in seats] == [200, 200]
    gm.delete(f"/links/{gm.link(later, 'Brann')['token']}")
    assert [gm.get("/table", headers=seat).status_code for seat in seats] == [401, 401]


def test_a_hidden_member_of_the_party_is_asked_at_their_own_seat_alone(gm):
    fight = gm.start(example="toll-at-the-ford", typed_dice=True)
    gm.do(fight, "6", "1", "hide Ysolde", "!Ysolde: 1 Hexer")
    prompts = [
        gm.get("/table", headers=gm.as_seat(fight, seat)).json()["view"]["prompt"]
        for seat in ("", "Brann", "Ysolde")
    ]
    assert [prompt and prompt["who"] for prompt in prompts] == [None, None, "Ysolde"]
