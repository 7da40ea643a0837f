"""The screens, in real Chromium."""

import json
import re

import pytest
from games import fighter, walker
from playwright.sync_api import expect
from scene import ENCOUNTERS
from screens import accessible, command, log, press, sent
from serving import Server

FORD = (ENCOUNTERS / "pathwalker.yaml").read_text()


def play_out(page, by_mouse=True):
    """Attack with the first numbered action, take the first answer, and go on."""
    for _ in range(300):
        if page.locator(".ended").count():
            return
        if page.locator(".option").count():
            sent(
                page,
                page.locator(".option").first.click
                if by_mouse
                else lambda: page.keyboard.press("Enter"),
            )
        elif "barred" in page.locator(".card").first.get_attribute("class"):
            sent(
                page,
                (lambda: press(page, "Next turn"))
                if by_mouse
                else lambda: page.keyboard.press("n"),
            )
        elif by_mouse:
            page.locator(".card").first.click()
            sent(page, page.locator(".go .primary").click)
        else:
            page.keyboard.press("1")
            sent(page, lambda: page.keyboard.press("Enter"))
    pytest.fail("The fight did not end.")


def ford(server):
    fight = server.start(text=FORD, typed_dice=True)
    server.do(fight, "6", "1")
    return fight


@pytest.mark.parametrize(
    "title", ["First blood", "Bell and ember", "The last word", "Duel on the bridge"]
)
def test_a_fight_in_each_game_from_the_home_page_to_its_end(server, visit, title):
    page = visit(server.url)
    page.locator(".game").get_by_role("button", name=title).click()
    expect(page.locator(".card").first).to_contain_text("%")
    page.locator(".card").first.click()
    expect(page.locator(".histogram")).to_be_visible()
    accessible(page)
    # The dice are not seeded, so the second side is weakened to keep the test short.
    fight = int(page.url.rpartition("/")[2])
    foe = next(
        w for w in server.picture(fight)["view"]["combatants"].values() if w["side"] != "Party"
    )
    command(page, f"set {foe['name']} " + " ".join(f"{track}=4" for track in foe["full"]))
    play_out(page)
    expect(log(page)).to_contain_text("The fight is over")
    accessible(page)


def test_a_fight_by_keyboard_alone(server, visit):
    cast = {"Party": [walker("Ann")], "Foes": [walker("Foe", life=3), walker("Imp", life=3)]}
    fight = server.start(text=json.dumps({"ruleset": "pathwalker", "sides": cast}), seed=2)
    page = visit(f"{server.url}#/fight/{fight}")
    keys = page.keyboard

    def keyed(letter, text):
        keys.press(letter)
        keys.type(text)
        sent(page, lambda: keys.press("Enter"))

    keys.press("j")
    keyed("t", "2")
    keyed("l", "1")
    keyed("g", "hunted")
    expect(log(page)).to_contain_text(re.compile("Imp loses 2.*Imp regains 1.*Imp now has hunted"))
    sent(page, lambda: keys.press("h"))
    expect(page.get_by_role("button", name="Undo")).to_contain_text("hide Imp")
    sent(page, lambda: keys.press("u"))
    sent(page, lambda: keys.press("Control+z"))
    expect(log(page)).not_to_contain_text("hunted")
    keys.press("e")
    expect(page.get_by_label("Life now")).to_be_focused()
    keys.press("Control+a")
    keys.type("1")
    sent(page, lambda: keys.press("Enter"))
    keyed("/", "note nothing happens on n, u or h")
    keys.press("Escape")
    keys.press("?")
    expect(page.get_by_role("heading", name="Keys")).to_be_visible()
    keys.press("Escape")
    expect(log(page)).to_contain_text(
        re.compile("changes Imp's life from 2 to 1.*nothing happens on n, u or h")
    )
    play_out(page, by_mouse=False)
    expect(log(page)).to_contain_text("Winner")


def test_a_reload_in_the_middle_of_a_counter_chain(server, visit):
    page = visit(f"{server.url}#/fight/{ford(server)}", expecting=["400"])

    def roll(faces):
        expect(page.get_by_label("Die 1,")).to_be_focused()
        page.keyboard.type(faces)
        sent(page, lambda: page.keyboard.press("Enter"))

    page.keyboard.press("1")
    sent(page, lambda: page.keyboard.press("Enter"))
    page.keyboard.type("71111\n")
    expect(page.get_by_role("alert")).to_contain_text("cannot show '7'")
    expect(page.get_by_label("Die 1,")).to_have_value("7")
    accessible(page)
    page.get_by_label("Die 1,").select_text()
    roll("61111")
    expect(page.locator(".option.best")).to_contain_text(re.compile("Counter.*Brann.*hurt"))
    sent(page, lambda: press(page, "Counter"))
    roll("6611")
    page.reload()
    expect(page.locator(".question")).to_contain_text("Brann decides")
    accessible(page)
    sent(page, lambda: press(page, "Counter"))
    page.reload()
    roll("66611")
    sent(page, page.locator("[data-option=take]").click)
    expect(log(page)).to_contain_text("Raider 1 loses 1 Life")


def test_typed_dice_outlast_one_more_die(server, visit):
    fight = server.start(text=FORD, typed_dice=True)
    server.do(fight, "4", "3", "axe Hexer")
    for url in (f"{server.url}#/fight/{fight}", server.link(fight, "Brann")["url"]):
        page = visit(url)
        page.get_by_label("Die 1,").fill("6")
        sent(page, page.get_by_role("button", name="spare die use").click)
        expect(page.locator(".typed input")).to_have_count(6)
        expect(page.get_by_label("Die 1,")).to_have_value("6")
        server.do(fight, "undo")


def test_a_gm_and_two_seats_at_once(server, visit):
    fight = ford(server)
    gm = visit(f"{server.url}#/fight/{fight}")
    press(gm, "Share")
    brann, ysolde = (
        visit(gm.get_by_label(f"Link to {n}'s seat").input_value(), 390, dark=n == "Brann")
        for n in ("Brann", "Ysolde")
    )
    screen = visit(gm.get_by_label("Link to The players' screen").input_value())
    code = gm.get_by_role("img", name="QR code for Brann's seat").locator("path")
    assert code.bounding_box()["width"] > 100
    accessible(gm)
    gm.keyboard.press("Escape")

    expect(brann.locator(".banner")).to_contain_text("Your turn")
    expect(ysolde.locator(".card")).to_have_count(0)
    press(brann, "axe")
    press(brann, "Hexer")
    expect(brann.locator("main")).not_to_contain_text("%")
    accessible(brann)
    sent(brann, brann.locator(".go .primary").click)
    brann.get_by_label("Or the number of successes").fill("2")
    sent(brann, lambda: press(brann, "Use these dice"))
    sent(gm, gm.locator("[data-option=take]").click)
    for page in (brann, ysolde, screen):
        expect(log(page)).to_contain_text("Hexer is hurt")
    sent(brann, lambda: press(brann, "End my turn"))
    sent(ysolde, lambda: press(ysolde, "End my turn"))
    expect(gm.locator(".actor")).to_contain_text("Raider 1")
    command(gm, "club Ysolde")
    command(gm, "=1")
    expect(screen.locator(".banner")).to_contain_text("Waiting for Ysolde")
    accessible(screen)
    accessible(ysolde)
    sent(ysolde, ysolde.locator("[data-option=take]").click)
    expect(log(gm)).to_contain_text("Ysolde loses 1 Life")


def test_screens_catch_up_after_the_server_restarts(tmp_path, visit):
    first = Server(tmp_path, str(ENCOUNTERS / "aspect.yaml"))
    try:
        # Odds that are on their way as the server stops get an error.
        gone = ["ERR_", "status of 50"]
        pages = [visit(first.links[role], expecting=gone) for role in ("GM", "Players")]
    finally:
        first.stop()
    for page in pages:
        expect(page.locator("h1")).to_contain_text("reconnecting")
    second = Server(tmp_path, port=first.port)
    try:
        second.do(1, "note Back again")
        for page in pages:
            expect(log(page)).to_contain_text("Back again")
            page.goto("about:blank")
    finally:
        second.stop()


def test_warn_then_allow_and_a_double_click_applies_once(server, visit):
    fight = server.start(text=FORD, seed=3)
    page = visit(f"{server.url}#/fight/{fight}", expecting=["409"])
    page.get_by_label("Command line").fill("Hexer: charm")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not Hexer's turn")
    sent(page, lambda: press(page, "Allow it"))
    expect(log(page)).to_contain_text("overrules")
    before = server.picture(fight)["version"]
    sent(page, lambda: page.get_by_role("button", name="Next turn").dblclick(delay=120))
    assert server.picture(fight)["version"] == before + 1


def test_a_click_outlasts_a_redraw(server, visit):
    fight = ford(server)
    page = visit(f"{server.url}#/fight/{fight}")
    page.locator(".card").first.hover()
    page.mouse.down()
    server.do(fight, "note meanwhile")
    expect(log(page)).to_contain_text("meanwhile")
    page.mouse.up()
    expect(page.locator(".plan h3")).to_contain_text("axe")


def test_an_area_on_a_crowd_is_one_roll(server, visit):
    blast = {"aspect": "control", "damage": "2d6", "cost": 1, "area": "large", "resist": "tact"}
    cast = {
        "Party": [fighter("Ann", aspects={"reflex": 30}, spells={"blast": blast})],
        "Foes": [fighter("Rat", count=59)],
    }
    fight = server.start(text=json.dumps({"ruleset": "aspect", "sides": cast}), seed=1)
    page = visit(f"{server.url}#/fight/{fight}")
    expect(page.locator(".token")).to_have_count(59)
    page.keyboard.press("2")
    press(page, "All in reach")
    accessible(page)
    sent(page, page.locator(".go .primary").click)
    page.locator(".face").first.click()
    sent(page, lambda: press(page, "These"))
    expect(page.locator(".changes tr").first).to_contain_text(re.compile(r"Rat \d+HP 9 → "))
    press(page, "Show all")
    expect(log(page).get_by_text("rolls Resistance Check")).to_have_count(59)
    expect(log(page).get_by_text("from Risk Dice")).to_have_count(1)
