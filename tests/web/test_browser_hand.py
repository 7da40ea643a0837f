"""Choosing an action in the browser: targets, settings, Strings, improvising, and their odds."""

import json
import re

from adepts import ART, adept
from games import walker
from greytavern.speakers import speaker
from playwright.sync_api import expect
from screens import accessible, log, press, sent

SHARES_SERVER = True
ODDS = re.compile(r"/fights/\d+/odds")


def start(server, ruleset, party, foes, **keys):
    """They act in the order in which they are given."""
    text = json.dumps({"ruleset": ruleset, "sides": {"Party": party, "Foes": foes}, **keys})
    fight = server.start(text=text, seed=1)
    names = [sheet["name"] for sheet in (*party, *foes)]
    server.do(fight, *(f"set {name} initiative {99 - n}" for n, name in enumerate(names)))
    while server.picture(fight)["view"]["actor"] != names[0]:
        server.do(fight, "next")
    return fight


def axiom(server):
    powers = {"burst": {"effect": "attack", "area": "small"}, "mend": {"effect": "heal"}}
    party = [adept("Ann", powers), adept("Bo"), adept("Cy")]
    foes = [adept("Foe", defense=7), adept("Imp")]
    return start(server, "axiom", party, foes, catalog={"traditions": {"art": ART}})


def gm_page(server, visit, fight, width=1440, **options):
    return visit(f"{server.url}#/fight/{fight}", width, **options)


def seat_page(server, visit, fight, **options):
    return visit(server.link(fight, "Ann")["url"], 390, **options)


def cell(page, name):
    return page.locator(".cell", has_text=name)


def labels(page):
    return page.locator(".plan > .settings .field > span")


def command_of(page, act):
    with page.expect_request("**/commands") as request:
        sent(page, act)
    return request.value.post_data_json


def test_targets_and_settings_are_where_the_eye_is(server, visit):
    fight = axiom(server)
    server.do(fight, "damage Bo 5", "damage Cy 30")
    page = gm_page(server, visit, fight)
    gist, ticked = page.locator(".gist"), page.locator(".target[aria-pressed=true] b")
    press(page, "mend")
    expect(gist).to_have_text("on Cy")
    expect(page.locator(".target b")).to_have_text(["Cy", "Bo", "Ann"])

    press(page, "burst")
    expect(gist).to_have_text("Tick those who are caught.")
    expect(ticked).to_have_count(0)
    expect(page.locator(".go .primary")).to_be_disabled()
    page.locator(".target", has_text="Foe").click()
    page.keyboard.press("j")
    page.keyboard.press("Space")
    expect(gist).to_have_text("on Foe, Imp")
    server.do(fight, "rename Imp Snik")
    expect(gist).to_have_text("on Foe, Snik")

    page.get_by_text("Adjust").click()
    press(page, "Extra dice: more")
    page.get_by_label("Excess").select_option("target")
    page.get_by_text("Adjust").click()
    expect(page.locator(".adjusted button")).to_have_text(["Extra dice: 1 ×", "Excess: target ×"])
    accessible(page)
    press(page, "Take off Excess")
    command = command_of(page, lambda: page.keyboard.press("Enter"))
    assert (len(command["targets"]), command["settings"]) == (2, {"extra": "1"})


def test_the_form_for_an_improvised_power(server, visit):
    fight = axiom(server)
    page = gm_page(server, visit, fight, 1024)
    page.get_by_text("Something else").click()
    press(page, "improvise")
    expect(labels(page)).to_have_text(["Effect", "Breaks"])
    expect(page.locator(".go .primary")).to_be_disabled()
    page.get_by_label(re.compile("^Effect")).select_option(label="Attack")
    page.get_by_label(re.compile("^Area")).select_option(label="Large")
    needs = page.locator(".needs")
    expect(needs).to_contain_text(re.compile(r"Threshold 5: .*needs a target.*works: \d"))
    page.locator(".target", has_text="Foe").click()
    expect(page.locator(".outlook")).to_contain_text("hurt")
    accessible(page)

    phone = seat_page(server, visit, fight, dark=True)
    phone.get_by_text("Something else").click()
    press(phone, "improvise")
    effect = phone.get_by_label(re.compile("^Effect"))
    effect.select_option("attack")
    phone.locator(".target", has_text="Foe").click()
    expect(phone.locator(".needs")).to_contain_text(re.compile(r"Defense 4: \d"))
    expect(phone.locator(".needs")).not_to_contain_text("Defense 7")
    phone.get_by_label(re.compile("^Area")).select_option("small")

    effect.select_option("resistance")
    expect(labels(phone)).to_have_text(["Effect", "Range", "Damage type", "Duration"])
    phone.locator(".target", has_text="Foe").click()
    phone.get_by_label(re.compile("^Damage type")).select_option(label="Something else…")
    phone.keyboard.type("sat")
    phone.keyboard.press("ArrowLeft")
    server.do(fight, "note meanwhile")
    expect(log(phone)).to_contain_text("meanwhile")
    phone.keyboard.type("l")
    expect(phone.locator(".needs")).to_contain_text(re.compile(r"Threshold 3.*works: \d"))
    accessible(phone)
    command = command_of(phone, phone.locator(".go .primary").click)
    assert command["settings"] == {"effect": "resistance", "damage_type": "salt"}


def test_a_string_is_joined_saved_and_removed(server, visit):
    fight = start(server, "greytavern", [speaker("Ann")], [speaker("Foe")])
    page = gm_page(server, visit, fight, dark=True, expecting=["400"])
    expect(cell(page, "piercing reason")).to_contain_text("70%")
    page.get_by_label("Join several").check()
    for name in ("piercing", "cutting", "cutting", "shredding"):
        cell(page, f"{name} reason").click()
    expect(page.locator(".notice")).to_contain_text("3 at most")
    press(page, "Take off cutting reason")
    expect(page.locator(".plan h3")).to_have_text("piercing cutting reason")
    own = page.locator(".outlook .fate", has_text="Ann")
    expect(own).to_have_text("Annpays 4 Strengthpays 4 Wit")

    press(page, "Save this String")
    page.keyboard.type("buoy")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Another action is called")).to_be_visible()
    name = page.get_by_label("Name of the String")
    expect(name).to_have_value("buoy")
    name.fill("The <b>low</b> blow")
    accessible(page)
    sent(page, lambda: name.press("Enter"))
    card = page.locator(".card", has_text="The <b>low</b> blow")
    expect(card).to_contain_text(re.compile("piercing cutting reason.*Annpays 4"))

    page.keyboard.press("b")
    expect(page.locator(".plan h3")).to_have_text(re.compile(r"^(\w+ ){3}assault$"))
    page.keyboard.press("ArrowDown")
    expect(page.locator(".plan h3")).to_contain_text(re.compile("^cutting reason"))

    phone = seat_page(server, visit, fight)
    expect(cell(phone, "cutting reason")).to_contain_text("+5costs 4")
    phone.locator(".card").first.click()
    sent(phone, lambda: press(phone, "Remove this String"))
    expect(card).to_have_count(0)
    sent(phone, lambda: press(phone, "Put it back"))
    expect(card).to_have_count(1)


def test_odds_that_are_late_or_lost(server, visit):
    fight = start(server, "pathwalker", [walker("Ann")], [walker("Foe", life=9), walker("Imp")])
    page = visit(f"{server.url}#/", expecting=["ERR_FAILED"])
    held = []
    page.route(ODDS, lambda route: held.append(route))
    with page.expect_request(ODDS):
        page.goto(f"{server.url}#/fight/{fight}")
    press(page, "axe")
    still = page.locator(".card, .target, .go button")
    where = "all => all.map(node => [node.offsetTop, node.offsetLeft, node.offsetHeight])"
    expect(page.locator(".gist")).to_have_text("on Foe")
    before = still.evaluate_all(where)
    assert len(held) == 1 and held[0].request.headers["background"] == "odds"

    # What was asked of an earlier moment is given up, and what is lost is asked for again.
    with (
        page.expect_event("requestfailed", lambda request: request == held[0].request),
        page.expect_request(ODDS),
    ):
        server.do(fight, "set Foe life 1")
    expect(log(page)).to_contain_text("from 9 to 1")
    expect(page.locator(".card").first).not_to_contain_text("%")
    page.route(ODDS, lambda route: route.continue_())
    held[1].abort()
    expect(page.locator(".card").first).to_contain_text(re.compile(r"hurt (\S+%).*down \1"))
    expect(page.locator(".target", has_text="Imp")).to_contain_text("hurt")
    expect(page.locator(".outlook")).to_contain_text("down")
    assert still.evaluate_all(where) == before
