"""Commands as data over HTTP, a seat's lines, and the GM's controls for the newer commands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
from games import walker
from playwright.sync_api import expect
from screens import accessible, command, log, press, sent

SHARES_SERVER = True
SIDES = {"Party": [walker("Ann")], "Foes": [walker("Orc", count=2)]}
TEXT = json.dumps({"ruleset": "pathwalker", "sides": SIDES})


def at_anns_turn(server):
    fight = server.start(text=TEXT, seed=1, typed_dice=True)
    server.do(fight, "6")
    return fight


def test_the_gm_gives_a_command_as_data_and_the_schema_describes_it(gm):
    fight = at_anns_turn(gm)
    given = {"damage": 3, "targets": ["Orc 2"], "version": gm.picture(fight)["version"]}
    told = gm.post(f"/fights/{fight}/commands", json=given).json()["told"]
    assert [(line["kind"], line["fields"]["amount"]) for line in told] == [("Hurt", 3)]
    assert gm.post(f"/fights/{fight}/commands", json=given).json()["error"] == "stale"
    schemas = gm.get("/openapi.json").json()["components"]["schemas"]
    jsonschema.validate(given, schemas["GmCommand"])
    seats = jsonschema.Draft202012Validator(schemas["SeatCommand"])
    assert seats.is_valid({"line": "next", "version": "a"})
    assert not seats.is_valid(given | {"version": "a"})


def test_a_command_that_lacks_something_gets_one_of_the_documented_errors(gm):
    fight = gm.start(example="guildhall", seed=1)
    given = {"damage": 3, "targets": ["Tamsin"], "version": 1}
    refusal = gm.post(f"/fights/{fight}/commands", json=given).json()
    assert (refusal["error"], refusal["message"][:11]) == ("ambiguous", "Which track")
    given = {"set": {"max.wit": "lots"}, "targets": ["Tamsin"], "version": 1}
    assert gm.post(f"/fights/{fight}/commands", json=given).json()["error"] == "malformed"


def test_a_seat_may_send_the_keys_of_other_commands_empty(gm):
    seat = gm.as_seat(at_anns_turn(gm), "Ann")
    empty = {"answer": None, "dice": None, "aside": None, "place": None, "end_turn": False}
    gm.play(seat, **empty, action="axe", targets=["Orc 1"], settings={}).raise_for_status()
    rolled = gm.play(seat, **empty | {"dice": ""}, action=None, targets=[], settings={})
    assert "Rolled" in [line["kind"] for line in rolled.json()["log"][-3:]]


def test_the_example_bot_plays_a_seat(server):
    fight = at_anns_turn(server)
    bot = Path(__file__).parents[2] / "examples" / "seat_bot.py"
    said = subprocess.run(
        [sys.executable, bot, server.link(fight, "Ann")["url"]],
        input="damage Orc 1 9\naxe o2\n1 1 1 1\nnext\n",
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"no_proxy": "*"},
    ).stdout.splitlines()
    assert said[0] == "That is for the GM to say."
    assert said[1].startswith("Roll 4d6")
    assert said[3:] == ["Ann misses Orc 2 with axe.", "Up now: Orc 1 and Orc 2."]


def test_the_gm_renames_turns_and_takes_back_a_whole_action_on_the_screen(server, visit):
    fight = at_anns_turn(server)
    page = visit(f"{server.url}#/fight/{fight}")
    page.locator("button.who", has_text="Orc 2").click()
    press(page, "More")
    press(page, "Rename")
    page.get_by_label("New name").fill('Snik, "the Bold"')
    server.do(fight, "note someone else plays on")
    expect(log(page)).to_contain_text("plays on")
    accessible(page)
    sent(page, lambda: page.get_by_label("New name").press("Enter"))
    expect(page.get_by_role("heading", name='Snik, "the Bold"')).to_be_visible()
    press(page, "More")
    page.get_by_label("Goes over to").select_option("Party")
    sent(page, lambda: press(page, "Change sides"))
    expect(log(page)).to_contain_text('Snik, "the Bold" goes over to Party.')

    before = server.picture(fight)["view"]
    for line in ("Ann: axe Orc 1", "6 6 6 1", "dodge"):
        command(page, line)
    page.set_viewport_size({"width": 360, "height": 800})
    expect(page.get_by_role("button", name="Next turn")).to_be_in_viewport(ratio=1)
    sent(page, lambda: press(page, "Undo action"))
    assert server.picture(fight)["view"] == before
    expect(page.get_by_role("button", name="Undo action")).to_have_count(0)


def test_a_turncoats_seat_is_told_its_name_as_the_players_know_it(gm):
    fight = at_anns_turn(gm)
    gm.do(fight, "add Wolf x3 use=Orc hidden=true", "reveal Wolf 3", "side Wolf 3 Party")
    seat = gm.as_seat(fight, "Wolf 3")
    picture = gm.get("/table", headers=seat).json()
    assert gm.get("/me", headers=seat).json()["seats"] == picture["characters"]
    assert picture["seat"] == "Wolf"
