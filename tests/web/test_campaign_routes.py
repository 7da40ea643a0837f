"""A campaign over HTTP, and the one link that each player has for all of it."""

import pytest
from campaigning import text


def made(gm):
    return gm.post("/campaigns", json={"text": text("Start"), "name": "Vale"}).json()


def step(gm, route, **more):
    view = gm.get("/campaigns/1").json()
    body = {"now": view["now"], "version": view["version"], **more}
    return gm.post(f"/campaigns/1/{route}", json=body).raise_for_status().json()


def shown(gm, seat):
    picture = gm.get("/table", headers=seat).raise_for_status().json()
    return picture["view"]["title"], picture["seat"], picture["hand"] is not None


def test_one_link_follows_through_renames_fights_and_restarts(new_client):
    gm = new_client()
    now = made(gm)["now"]
    seat, tv = gm.as_seat(now, "Asha"), gm.as_seat(now)
    assert shown(gm, seat) == ("Vale", "Asha", True)
    renamed = text("One").replace("Asha", "Someone else")
    fight = gm.start(text=renamed, campaign=1)
    assert shown(gm, seat) == ("One", "Asha", True)
    gm.do(fight, "rename Asha Ash", "damage Ash 5", "damage Wolf 9")
    gm = new_client()
    step(gm, "go-on")
    assert (shown(gm, seat), shown(gm, tv)) == (("Vale", "Ash", True), ("Vale", None, False))
    healed = gm.play(seat, action="potion").json()
    assert healed["view"]["combatants"]["Ash"]["tracks"] == {"life": 8}
    assert gm.as_seat(fight, "Ash") == seat
    assert "## One" in gm.get("/table/journal", headers=tv).text


@pytest.mark.parametrize("way", ["take back", "delete", "after"])
def test_the_phones_leave_a_fight_that_was_started_by_mistake(way, new_client):
    gm = new_client()
    first = gm.start(text=text("One"))
    seat = gm.as_seat(first, "Bo")
    gm.do(first, "damage Wolf 9")
    wrong = gm.start(text=text("Wrong"), after=first)
    assert shown(gm, seat)[0] == "Wrong"
    gm = new_client()
    if way != "after":
        step(gm, "take-back") if way == "take back" else gm.delete(f"/fights/{wrong}")
        assert shown(gm, seat)[0] == "One"
    gm.start(text=text("Right"), **({"after": first} if way == "after" else {"campaign": 1}))
    assert shown(gm, seat) == ("Right", "Bo", True)
    assert [own["title"] for own in gm.get("/campaigns/1").json()["fights"]] == ["One", "Right"]


def test_a_link_for_several_and_for_one_who_is_absent(gm):
    now = made(gm)["now"]
    both = gm.post(f"/fights/{now}/links", json={"characters": ["Asha", "Bo"]}).json()
    bo = gm.as_seat(now, "Bo")
    gm.do(now, "absent Bo")
    fight = gm.start(text=text("One"), campaign=1)
    assert gm.link(fight, "Asha and Bo")["token"] == both["token"]
    assert shown(gm, bo) == ("One", "Bo", False)
    gm.do(fight, "enter Bo")
    assert shown(gm, bo) == ("One", "Bo", True)


def test_a_new_address_is_noticed_until_the_players_have_it(new_client):
    def moved(address):
        return new_client(address).get("/campaigns/1").json()["moved"]

    home, away = "http://192.0.2.7:8420", "http://192.0.2.8:8420"
    now = made(new_client(home))["now"]
    assert not moved(away)  # Nobody has a link yet.
    new_client(home).link(now)
    assert [moved(each) for each in (home, None, away)] == [False, False, True]
    assert new_client(away).link(now)["url"].startswith(away)
    assert moved(away)
    new_client(away).post("/campaigns/1/address").raise_for_status()
    assert [moved(each) for each in (home, away)] == [True, False]


def test_a_seat_has_none_of_the_gms_routes(gm):
    seat = gm.as_seat(made(gm)["now"], "Asha")
    paths = gm.get("/openapi.json").json()["paths"]
    own = {path: ways for path, ways in paths.items() if "campaign" in path or "/copies" in path}
    assert len(own) > 15
    for path, ways in own.items():
        address = path.removeprefix("/api/v1").replace("{id}", "1")
        assert {gm.request(way, address, headers=seat).status_code for way in ways} == {403}


def test_a_step_that_is_sent_twice_is_done_once(gm):
    made(gm)
    gm.do(gm.start(text=text("One"), campaign=1), "damage Wolf 9")
    view = gm.get("/campaigns/1").json()
    body = {"now": view["now"], "version": view["version"]}
    assert [gm.post("/campaigns/1/undo", json=body).status_code for _ in "ab"] == [200, 409]


def test_forecasts_and_odds_start_from_the_party_as_it_is(gm):
    gm.do(made(gm)["now"], "set Asha life=1", "retire Bo")
    body = {"text": text("Two"), "campaign": 1}
    forecast = gm.post("/forecasts", json=body | {"fights": 20}).json()
    assert (forecast["title"], list(forecast["combatants"])) == (
        "Two, after Vale",
        ["Asha", "Wolf"],
    )
    bite = {"actor": "Wolf", "action": "bite", "targets": ["Asha"]}
    assert gm.post("/odds/action", json=body | bite).json()["after"] == "Vale"
    assert gm.post("/forecasts", json=body | {"after": 1}).status_code == 400


def test_an_export_opens_as_any_file_does(gm):
    made(gm)
    opened = gm.post("/files", content=gm.get("/campaigns/1/export").content).json()
    assert gm.get(f"/campaigns/{opened['campaign']}").json()["name"] == "Vale-2"
