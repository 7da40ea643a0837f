"""Slips that a game master and the players make on a first evening, in real Chromium."""

import json

from greytavern.speakers import speaker
from playwright.sync_api import expect
from screens import log, press, sent

SHARES_SERVER = True


def test_a_word_is_not_taken_for_keys_and_a_phone_is_told_why_not(server, visit):
    sides = {"Party": [speaker("Ann", now={"wit": 0})], "Foes": [speaker("Foe")]}
    text = json.dumps({"ruleset": "greytavern", "sides": sides})
    fight = server.start(text=text, typed_dice=True)
    server.do(fight, "20", "1")
    page = visit(f"{server.url}#/fight/{fight}")
    press(page, "Tag")
    press(page, "Make one up")
    page.keyboard.type("sand")
    expect(page.get_by_label("Its name", exact=True)).to_have_value("sand")
    page.get_by_label("Their rolls, attack: less").click()
    page.keyboard.type("nun")
    sent(page, lambda: page.keyboard.press("Enter"))
    expect(log(page)).to_contain_text("now has sand")
    expect(log(page)).not_to_contain_text("Up now: Foe")

    seat = visit(server.link(fight, "Ann")["url"], width=390)
    press(seat, "piercing assault")
    expect(seat.locator(".plan .hint")).to_contain_text("Wit")
