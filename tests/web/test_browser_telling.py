"""A partner who is done, and an end with no winner to name, on the screens."""

import json

from games import walker
from playwright.sync_api import expect

SHARES_SERVER = True


def test_the_order_marks_a_partner_who_is_done_and_an_unseen_side_is_not_named(server, visit):
    sides = {"Party": [walker("Ann"), walker("Bo")], "Lurkers": [walker("Spy", hidden=True)]}
    text = json.dumps({"ruleset": "pathwalker", "sides": sides})
    fight = server.start(text=text, typed_dice=True)
    server.do(fight, "4", "4", "done Ann")
    gm, tv = visit(f"{server.url}#/fight/{fight}"), visit(server.link(fight, "")["url"])
    for page in (gm, tv):
        expect(page.locator(".who", has_text="Ann")).to_contain_text("✓")
        expect(page.locator(".who", has_text="Bo")).to_contain_text("▶")
    expect(tv.locator(".banner h2")).to_have_text("Bo")
    server.do(fight, "damage Party 99")
    expect(tv.locator(".banner h2")).to_have_text("Defeat")


def test_a_name_that_is_a_number_keeps_its_place_in_the_order(server, visit):
    sides = {"Party": [walker("Ann")], "Foes": [walker("47")]}
    fight = server.start(text=json.dumps({"ruleset": "pathwalker", "sides": sides}))
    for url in (f"{server.url}#/fight/{fight}", server.link(fight, "")["url"]):
        expect(visit(url).locator(".who .name")).to_have_text(["Ann", "47"])
