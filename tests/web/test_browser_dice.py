"""The forms of dice, over HTTP and in Chromium."""

import json

from games import fighter
from playwright.sync_api import expect
from screens import accessible, log, press

SHARES_SERVER = True


def test_dice_over_http(server):
    def post(path, dice):
        return server.api.post(path, json={"dice": dice})

    assert post("/odds/dice", "1000d6>=5").json()["mean"] == "1000/3"
    assert post("/odds/dice", "1d20+5 vs 15").json()["lower"] == "9/20"
    assert post("/rolls", "3x(2d1+1)*2").json()["totals"] == [6, 6, 6]
    assert "too large" in post("/odds/dice", "d10000*d10000").text
    assert post("/rolls", "5d10 t7").status_code == 400


def test_the_odds_page_says_how_it_read_the_dice(server, visit):
    page = visit(f"{server.url}#/odds", 390)
    section = page.locator(".odds").first
    page.get_by_label("Such as").fill("3d6 exploding")
    press(page, "Show the odds")
    expect(section.get_by_role("heading", name="3d6!")).to_contain_text("mean 12.6")
    expect(section).to_contain_text("adding another die for each 6")
    page.get_by_label("Such as").fill("1d20+5 vs 15")
    press(page, "Roll them")
    expect(section).to_contain_text("higher 50%, equal 5%, lower 45%")
    page.get_by_label("Such as").fill("6x4d6 drop lowest")
    press(page, "Roll them")
    expect(section.locator(".pool")).to_have_count(6)
    accessible(page)


def test_further_dice_and_fate_dice_are_typed_in(server, visit):
    ann = fighter("Ann", aspects={"control": 2})
    ann["weapons"]["sword"]["damage"] = "1d6!+1dF"
    sides = {"Party": [ann], "Foes": [fighter("Foe")]}
    fight = server.start(text=json.dumps({"ruleset": "aspect", "sides": sides}), typed_dice=True)
    server.do(fight, "12", "3", "sword Foe")
    page = visit(f"{server.url}#/fight/{fight}")
    for number, face in enumerate("126", 1):
        page.get_by_label(f"Die {number},").fill(face)
    page.get_by_label("Die 4, a dF").fill("-")
    page.get_by_label("Dice added or rolled again").fill("6 2")
    press(page, "Use these dice")
    expect(log(page)).to_contain_text("= 16 (typed)")


def saved(page, section, name):
    with page.expect_download() as download:
        press(section, name)
    return download.value.path().read_bytes()


def test_a_table_is_picked_saved_and_brought_back_by_its_address(server, visit):
    page = visit(f"{server.url}#/odds/+/example:toll-at-the-ford", 390, dark=True)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    action, dice = page.locator(".odds").first, page.locator(".odds").last
    page.get_by_role("combobox", name="Vary, for a table").select_option(label="Brann: Might")
    page.get_by_label("To", exact=True).fill("5")
    page.keyboard.press("Tab")
    also = page.get_by_role("combobox", name="And also vary")
    also.select_option(label="Defense, as Raider 1 answers")
    press(action, "Endure")
    page.get_by_role("combobox", name="Show").select_option(label="Chance that Brann is hurt")
    expect(action.get_by_role("img")).to_contain_text("dodge = take")
    press(page, "Heat map")
    last = action.get_by_role("row").last
    expect(last).to_have_text("50%22.5%0%")
    accessible(page)
    assert saved(page, action, "Save as a picture").startswith(b"\x89PNG")
    assert b"5,counter," in saved(page, action, "Save as CSV")
    press(action, "Copy as Markdown")
    expect(page.locator(".notice")).to_contain_text("Copied")
    assert "| 5 | 0% | 22.5% | 0% |" in page.evaluate("navigator.clipboard.readText()")

    page.reload()
    expect(last).to_have_text("50%22.5%0%")
    press(action, "Raider 2")
    expect(also).to_have_value("Raider 2:defense")
    page.go_back()
    expect(also).to_have_value("Raider 1:defense")
    expect(last).to_have_text("50%22.5%0%")

    page.get_by_role("combobox", name="Fix for the whole").select_option(label="Raider 1: Might")
    page.get_by_label("At", exact=True).fill("0")
    page.keyboard.press("Tab")
    # With no Might he cannot counter, so only his own figures are left.
    expect(last).to_have_text("556.8%56.8%59.8%")
    page.reload()
    expect(last).to_have_text("556.8%56.8%59.8%")

    press(dice, "Compare with other dice")
    page.keyboard.type("1d24/2")
    press(dice, "At least")
    page.reload()
    dice = page.locator(".odds").first
    expect(dice.get_by_role("img")).to_contain_text("1d24 / 2, mean 6")
    dice.get_by_text("The numbers").click()
    expect(dice.get_by_role("row").last).to_have_text("122.78%4.17%")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
