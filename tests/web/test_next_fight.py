"""What the party takes into its next fight."""

import pytest

import fracas
from fracas.api import links
from fracas.files.documents import parse_document
from fracas.files.examples import examples

EXAMPLES = sorted(examples())


def draft_after(gm, fight):
    campaign = gm.post("/campaigns", json={"after": fight}).json()["id"]
    return gm.get(f"/campaigns/{campaign}/draft").json()["text"]


def players_of(encounter):
    setup = encounter._setup
    return [own.name for own in setup.members if own.side == setup.sides[0] and not own.npc]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_draft_is_a_sound_encounter_with_the_same_party_and_rulings(gm, name):
    first = fracas.load(f"example:{name}")
    text = draft_after(gm, gm.start(example=name))
    second = fracas.loads(text)
    party, again = players_of(first), players_of(second)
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


def test_a_draft_has_neither_the_wounds_nor_any_of_the_samples_comments(gm):
    fight = gm.start(example="toll-at-the-ford")
    gm.do(fight, "damage Brann 4")
    text = draft_after(gm, fight)
    assert fracas.loads(text).start().view().combatants["Brann"].tracks == {"life": 10}
    assert gm.picture(gm.start(text=text, after=fight))["view"]["combatants"]["Brann"][
        "tracks"
    ] == {"life": 6}
    assert "Already hurt" not in text


def test_a_game_with_no_starter_has_a_draft(gm, monkeypatch):
    def none(_):
        raise fracas.MalformedError("It has none.")

    monkeypatch.setattr("fracas.files.examples.starter", none)
    assert "Pell" in draft_after(gm, gm.start(example="first-blood"))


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


def acts_for(gm, seat):
    me, picture = (gm.get(path, headers=seat).json() for path in ("/me", "/table"))
    assert (picture["seat"] or "") == me["seat"]
    return me["seats"]


@pytest.mark.parametrize("later", ["the draft", "the same file", "another party"])
def test_a_seat_follows_a_rename_and_then_the_party(gm, later):
    fight = gm.start(example="duel-on-the-bridge")
    seat = gm.as_seat(fight, "Brann")
    (before,) = acts_for(gm, seat)
    gm.do(fight, "rename Brann Bran the Bold")
    assert acts_for(gm, seat) == [before | {"name": "Bran the Bold"}]
    assert gm.as_seat(fight, "Bran the Bold") == seat
    new = {
        "the draft": {"text": draft_after(gm, fight)},
        "the same file": {"example": "duel-on-the-bridge"},
        "another party": {
            "text": "ruleset: pathwalker\nsides: {A: [{name: Jo}], B: [{name: Foe}]}"
        },
    }
    fight = gm.start(**new[later], after=fight)
    (after,) = acts_for(gm, seat)
    assert (after["id"], gm.as_seat(fight, after["name"])) == (before["id"], seat)


def test_a_seat_does_not_pass_to_whoever_takes_the_name(gm):
    fight = gm.start(example="toll-at-the-ford")
    seat = gm.as_seat(fight, "Brann")
    gm.do(fight, "rename Brann Bran", "rename Ysolde Brann")
    assert [who["name"] for who in acts_for(gm, seat)] == ["Bran"]


@pytest.mark.parametrize("how", ["hidden: false", "hidden: true", "arrives: 3"])
def test_a_seat_neither_plays_nor_gives_away_an_enemy_of_the_same_name(gm, how):
    fight = gm.start(example="toll-at-the-ford")
    seat = gm.as_seat(fight, "Ysolde")
    gm.do(fight, "remove Ysolde")
    sides = f"{{A: [{{name: Brann}}], B: [{{name: Foe}}, {{name: Ysolde, {how}}}]}}"
    gm.start(text=f"ruleset: pathwalker\nsides: {sides}", after=fight)
    picture = gm.get("/table", headers=seat)
    assert ("Ysolde" in picture.text, picture.json()["hand"]) == (how == "hidden: false", None)
    assert gm.get("/me", headers=seat).json()["seats"] == []
    assert gm.play(seat, end_turn=True).status_code == 403


def test_one_link_for_several_is_listed_and_revoked_by_itself(gm):
    fight = gm.start(example="toll-at-the-ford")
    both = links.seat_link(fracas.resume(fight), ["Ysolde", "Brann"])
    own = gm.link(fight, "Brann")
    assert gm.link(fight, "Brann and Ysolde")["token"] == both.token
    new = gm.delete(f"/links/{both.token}").json()
    assert [who["name"] for who in new["seats"]] == ["Brann", "Ysolde"]
    assert (links.find(both.token), gm.link(fight, "Brann")) == (None, own)


ESCORT = """ruleset: pathwalker
conditions:
  inspired: {rolls: {attack: 1}, until: fight end}
  cursed: {rolls: {all: -1}}
  oiled: {rolls: {defense: 1}}
  muddy: {prevents: move}
surprised: Party
goals: {Party: {protect: Prince}}
sides:
  Party:
    - name: Asha
      conditions: [inspired]
      items: {potion: {uses: 3, heal: 2}, oil: {condition: oiled}}
    - {name: Prince, npc: true, conditions: [muddy]}
  Foes: [{name: Brigand}]
"""


def test_a_draft_has_what_is_left_of_items_and_only_what_the_party_takes_along(gm):
    fight = gm.start(text=ESCORT)
    gm.do(fight, "damage Asha 3", "!Asha: potion", "tag Asha cursed", "damage Brigand 99")
    text = draft_after(gm, fight)
    data = parse_document(text, "").data
    [asha] = next(iter(data["sides"].values()))
    assert asha["items"] == {"potion": {"uses": "2", "heal": "2"}, "oil": {"condition": "oiled"}}
    assert {"conditions", "surprised"}.isdisjoint(asha)
    assert {"goals", "surprised"}.isdisjoint(data)
    assert list(data["conditions"]) == ["cursed", "oiled"]
    cast = gm.picture(gm.start(text=text, after=fight))["view"]["combatants"]
    assert "Prince" not in cast
    assert [name for name, _ in cast["Asha"]["effects"]] == ["cursed"]


def test_a_ruling_that_has_no_value_is_told_as_it_is_typed(gm):
    first = gm.start(example="duel-on-the-bridge")
    gm.do(first, "ruling heals_per_fight 2", "end")
    log = gm.picture(gm.start(example="duel-on-the-bridge", after=first))["log"]
    assert any("heals_per_fight is none here, and was 2 there" in line["text"] for line in log)
