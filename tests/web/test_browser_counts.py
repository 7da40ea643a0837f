"""A rolled count in the editor and on the GM's screen."""

import json

from games import fighter
from playwright.sync_api import expect
from screens import accessible, log, press, sent

SHARES_SERVER = True


def test_dice_are_typed_as_a_count_and_the_forecast_names_the_unarmed(server, visit):
    sides = {"Party": [fighter("Ann")], "Foes": [fighter("Newt", weapons=None)]}
    text = json.dumps({"ruleset": "aspect", "title": "Pond", "sides": sides})
    name = server.api.post("/encounters", json={"text": text}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}", forecasts=True)
    press(page, "Newt")
    page.get_by_label("Count", exact=True).fill("1d6!")
    expect(page.locator(".mistake")).to_contain_text("no highest roll")
    page.get_by_label("Count", exact=True).fill("1d2+1")
    expect(page.get_by_role("button", name="Newt ×1d2+1")).to_be_visible()
    page.get_by_text("Who deals, takes and goes down").click()
    expect(page.get_by_role("rowheader", name="Newt 3")).to_contain_text("if it comes")
    expect(page.locator(".verdict")).to_contain_text("Newt has no attack")
    accessible(page)


def test_the_gm_types_the_roll_and_adds_by_dice(server, visit):
    sides = {"Party": [fighter("Ann")], "Foes": [fighter("Newt", count="1d4")]}
    fight = server.start(text=json.dumps({"ruleset": "aspect", "sides": sides}), typed_dice=True)
    page = visit(f"{server.url}#/fight/{fight}")
    page.get_by_label("Die 1,").fill("2")
    sent(page, lambda: press(page, "Use these dice"))
    expect(page.locator("button.who")).to_have_count(3)
    server.do(fight, "dice rolled")
    press(page, "Add")
    page.get_by_label("How many").fill("1d1 + 1")
    sent(page, lambda: page.get_by_label("How many").press("Enter"))
    expect(log(page)).to_contain_text("Newt 4 joins the fight")
