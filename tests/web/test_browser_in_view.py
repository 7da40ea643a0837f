"""Whoever must act finds it in view, and what is on can be seen and taken off."""

import json
import re

from games import walker
from playwright.sync_api import expect
from screens import accessible, command, log, press, sent

ROW = {"road": {"wood": "near", "hill": "far"}}


def in_a_row(foes, **keys):
    """Ann, against some rats in the middle one of three places."""
    sides = {"Party": [walker("Ann", at="road")], "Foes": [walker("Rat", count=foes, at="wood")]}
    return json.dumps({"ruleset": "pathwalker", "places": ROW, "sides": sides, **keys})


def test_the_enemy_whom_the_gm_picked_stays_on_the_desk_until_it_is_done(server, visit):
    fight = server.start(text=in_a_row(7, goals={"Foes": {"reach": "hill"}}), typed_dice=True)
    server.do(fight, "6", "next")
    page = visit(f"{server.url}#/fight/{fight}")
    desk, actor = page.locator(".desk"), page.locator(".actor")
    expect(page.locator(".undo")).to_contain_text("the end of the turn")
    page.locator(".roster").get_by_role("button", name="Ann").click()
    server.do(fight, "tag Ann frozen", "tag Ann poisoned")
    expect(page.locator(".selected")).to_contain_text("poisoned")
    expect(page.locator(".piece", has_text="Rat 7")).to_be_in_viewport(ratio=1)
    assert page.locator(".logbox").bounding_box()["height"] >= page.viewport_size["height"] // 5

    expect(page.locator(".place .goal")).to_have_text("⚑ Goal: Foes")

    desk.get_by_role("button", name="Rat 3", exact=True).click()
    for left, then in (("2 actions", "Rat 3"), ("1 action", "Rat 1")):
        expect(actor).to_have_text(f"Rat 3{left}")
        desk.get_by_role("button", name="spark").click()
        sent(page, desk.locator(".go .primary").click)
        expect(desk).to_contain_text("Rat 3 rolls")
        server.do(fight, "1 1 1 1")
        expect(actor).to_contain_text(then)

    server.do(fight, 'tag "Rat 1" frozen')
    expect(actor).to_contain_text("Rat 2")
    desk.get_by_role("button", name="Rat 5", exact=True).click()
    command(page, "spark Ann")
    expect(desk).to_contain_text("Rat 5 rolls")
    server.do(fight, "1 1 1 1")
    sent(page, desk.get_by_role("button", name="Done with Rat 5").click)
    expect(page.locator(".undo small")).to_have_text("the end of Rat 5's turn")


def test_a_phone_comes_back_to_the_top_for_its_turn_and_has_its_choices_there(server, visit):
    fight = server.start(text=in_a_row(7, title="Noises in the granary"), typed_dice=True)
    server.do(fight, "6", "next")
    phone = visit(server.link(fight, "Ann")["url"], 390, expecting=["400"])
    assert phone.locator(".masthead").bounding_box()["height"] < 65
    phone.get_by_role("button", name="Save notes").scroll_into_view_if_needed()
    expect(phone.locator(".banner")).not_to_be_in_viewport()
    server.do(fight, "next")
    expect(phone.locator(".banner.mine")).to_be_in_viewport()
    server.do(fight, 'spark "Rat 1"')
    phone.get_by_label("Die 1,").press_sequentially("7111\n")
    expect(phone.locator(".unsent .trouble")).to_contain_text("cannot show")
    server.do(fight, "1 1 1 1")
    expect(phone.locator(".unsent .trouble")).to_have_count(0)
    for name in ("Overexert", "End my turn"):
        expect(phone.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    accessible(phone)

    server.do(fight, 'spark "Rat 1"', "6 6 6 6", "take", 'damage "Rat 1" 6')
    lines = log(phone).locator("li")
    expect(lines.last).to_have_text("Rat 1 is down.")
    expect(lines.filter(has_text="Rat 1 is hurt")).to_have_count(1)


def test_a_campaigns_house_rules_reach_an_example_and_its_real_dice_come_off(server, visit):
    api = server.api
    rules = "ruleset: pathwalker\nrulings: {success_face: 5, heals_per_fight: 2}\n"
    api.post("/house-rules", json={"name": "fives", "text": rules}).raise_for_status()
    first = server.start(text=in_a_row(1), typed_dice=True)
    server.do(first, "6", "end")
    made = api.post("/campaigns", json={"after": first}).json()["id"]
    old = api.post("/encounters", json={"text": in_a_row(1, title="Old")}).json()["name"]
    api.patch(f"/campaigns/{made}", json={"prepared": [old]}).raise_for_status()

    page = visit(f"{server.url}#/campaign/{made}")
    page.get_by_role("combobox", name="House rules").select_option("fives")
    rows = page.locator(".prepared li")
    expect(rows).to_contain_text("It does not use the house rules fives")
    page.get_by_role("link", name="Edit them").click()
    expect(page.get_by_role("heading", name="fives")).to_be_visible()
    assert page.url.endswith(f"#/house/fives/+/{made}")
    page.get_by_role("link", name="Campaign").click()
    expect(rows).to_have_count(1)

    real_dice = page.get_by_label("We roll real dice")
    now = api.get(f"/campaigns/{made}").json()["now"]
    for address, there in ((f"edit/{old}/+/{made}", ".editor"), (f"campaign/{made}", ".prepared")):
        server.do(now, "dice typed")
        page.goto(f"{server.url}#/{address}")
        expect(page.locator(there)).to_be_visible()
        expect(real_dice).to_be_checked()
        sent(page, real_dice.click)
        expect(real_dice).not_to_be_checked()
        assert server.picture(now)["typed"] == []

    page.locator("#prepare").select_option(label="Example: Duel on the bridge")
    press(page, "Start Duel on the bridge")
    page.get_by_role("button", name="Table", exact=True).click()
    expect(page.get_by_label("Real dice", exact=True).first).not_to_be_checked()
    on = page.get_by_role("list", name="All that is on")
    expect(on).to_contain_text(re.compile(r"House rules: fives.*Success face: 5, not 6\."))
    expect(on).to_contain_text("Heals per fight: 2, where the game sets none.")
    page.get_by_role("link", name="Campaign").click()
    expect(rows.last).to_contain_text("under way")


def test_someone_new_starts_with_their_side(server, visit):
    name = server.api.post("/encounters", json={"text": in_a_row(1)}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}")
    press(page, "Add someone to Foes")
    expect(page.get_by_label("Name *")).to_have_value("Someone")
    expect(page.get_by_role("combobox", name="Place")).to_have_value("wood")
