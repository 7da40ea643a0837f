"""The GM's tools on the fight screen."""

import json
import re

from games import PLACES, walker
from playwright.sync_api import expect
from screens import accessible, command, log, press, sent


def open_fight(server, visit, *lines, **new):
    sides = {"Party": [walker("Ann")], "Foes": [walker("Orc", count=2)]}
    text = json.dumps({"ruleset": "pathwalker", "title": "Ford", "places": PLACES, "sides": sides})
    fight = server.start(seed=1, **(new or {"text": text}))
    server.do(fight, *lines)
    page = visit(f"{server.url}#/fight/{fight}", expecting=["400", "409", "ERR_FAILED"])
    return fight, page


def pick(page, name):
    page.get_by_role("region", name="Order").get_by_role("button", name=name).click()
    expect(page.locator(".selected h2")).to_contain_text(name)


def tool(page, name):
    page.locator(".selected .tight").get_by_role("button", name=name).click()


def row(server, fight, name):
    return server.picture(fight)["view"]["combatants"][name]


def test_what_is_on_shows_and_is_taken_off_where_it_shows(server, visit):
    hit = ("dice typed Ann", "!Ann: axe Orc 1", "6 6 1 1", "dice rolled")
    fight, page = open_fight(server, visit, *hit, "ruling endure_rounding down")
    desk = page.get_by_label("What is on", exact=True)
    page.get_by_label("Always so for Foes").check()
    page.locator(".question").get_by_role("button", name="Dodge").first.click()
    expect(desk).to_contain_text("Defense: always dodge, for Foes")
    server.do(fight, "always defense=take for Orc 2", "always defense=take for Ann")
    seat = visit(server.link(fight, "Ann")["url"], width=390)
    expect(seat.get_by_label("What is on for you").locator("b")).to_have_text(
        ["Defense: always take"]
    )
    expect(desk.get_by_role("listitem")).to_have_count(4)

    pick(page, "Orc 1")
    own = page.get_by_label("What is on for Orc 1")
    expect(own).to_contain_text("Defense: always dodge, for Foes")
    expect(own).to_contain_text("Beat it with Swiftness")
    accessible(page)
    sent(page, own.get_by_role("button").click)
    sent(page, desk.get_by_role("button", name="for Ann").click)
    sent(page, desk.get_by_role("button", name="down").click)
    expect(desk.locator("b")).to_have_text(["Defense: always take, for Orc 2"])
    expect(seat.get_by_label("What is on for you")).to_have_count(0)


def test_an_edit_is_kept_until_it_is_applied_and_sends_only_what_changed(server, visit):
    wisp = {"name": "Wisp", "count": 2, "body": 2, "speed": 2, "wit": 2, "vulnerable": ["fire"]}
    ann = {"name": "Ann", "body": 3, "speed": 3, "wit": 3}
    text = json.dumps({"ruleset": "axiom", "sides": {"Party": [ann], "Foes": [wisp]}})
    fight, page = open_fight(server, visit, text=text)
    pick(page, "Wisp 1")
    page.keyboard.press("e")
    form = page.get_by_role("form", name="Edit Wisp 1")
    expect(form.get_by_label("Health now")).to_be_focused()
    form.get_by_role("button", name="Remove fire").click()
    form.get_by_label("Wit").first.fill("99")

    server.do(fight, "damage Wisp 1 3")
    left = row(server, fight, "Wisp 1")["tracks"]["health"]
    expect(form.get_by_label("Health now")).to_have_value(str(left))
    pick(page, "Ann")
    expect(page.get_by_role("form", name="Edit Ann").get_by_label("Wit").first).to_have_value("3")
    pick(page, "Wisp 1")
    press(page, "Apply")
    expect(form.locator(".mistake")).to_contain_text("too high")
    accessible(page)

    form.get_by_label("Wit").first.fill("4")
    with page.expect_request("**/commands") as request:
        sent(page, lambda: page.keyboard.press("Enter"))
    changes = request.value.post_data_json["set"]
    assert list(changes) == ["sheet"] and set(changes["sheet"]) == {"vulnerable", "wit"}
    expect(log(page)).to_contain_text("Wisp 1's vulnerable from [fire] to none")
    assert row(server, fight, "Wisp 1")["tracks"]["health"] == left

    tool(page, "Tag")
    tag = page.get_by_role("form", name="Tag")
    tag.get_by_role("button", name=re.compile("^Prone")).click()
    expect(tag.get_by_role("status")).to_contain_text("-2 dice on melee rolls")
    page.get_by_label("Lasts").select_option("until the scene ends")
    sent(page, tag.get_by_role("button", name="Tag", exact=True).click)
    on = page.get_by_label("What is on for Wisp 1")
    expect(on).to_contain_text("ends it. Lasts until the scene ends.")
    sent(page, on.get_by_role("button", name="Remove prone").click)
    expect(on).to_have_count(0)


def test_more_add_and_table(server, visit):
    fight, page = open_fight(server, visit)
    pick(page, "Orc 2")
    tool(page, "More")
    version = server.picture(fight)["version"]
    page.get_by_label("Goes over to").press("ArrowUp")
    expect(page.get_by_role("button", name="Change sides")).to_be_enabled()
    page.get_by_role("combobox", name="Tactics").select_option("random")
    sent(page, page.get_by_role("button", name="Set", exact=True).click)
    assert server.picture(fight)["version"] == version + 1
    assert row(server, fight, "Orc 2")["side"] == "Foes"
    expect(page.get_by_label("What is on for Orc 2")).to_contain_text("Tactics: random")

    tool(page, "More")
    press(page, "Rename")
    page.keyboard.type("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_text("is called 'Ann' already")).to_be_visible()
    expect(page.get_by_label("New name")).to_have_value("Ann")
    page.get_by_label("New name").fill('Jo "Chef", x2')
    sent(page, lambda: page.keyboard.press("Enter"))
    tool(page, "More")
    sent(page, page.get_by_role("button", name="Remove", exact=True).click)
    press(page, "Add")
    sent(page, lambda: press(page, 'Bring back Jo "Chef", x2'))
    assert row(server, fight, 'Jo "Chef", x2')["status"] == "standing"

    press(page, "Add")
    page.get_by_label("Under a new name").fill("Troll x3")
    page.get_by_role("combobox", name="At", exact=True).select_option("ridge")
    page.get_by_label("Hidden").check()
    sent(page, page.locator(".panel").get_by_role("button", name="Add").click)
    troll = row(server, fight, "Troll x3")
    assert (troll["side"], troll["place"], troll["hidden"]) == ("Foes", "ridge", True)

    press(page, "Table")
    page.get_by_label("A note for you alone").fill("a trap")
    sent(page, page.get_by_role("group", name="Party").get_by_label("Real dice").check)
    accessible(page)
    sent(page, lambda: press(page, "Keep"))
    expect(log(page)).to_contain_text("Secret: a trap")
    assert server.picture(fight)["typed"] == ["Ann"]


def test_the_command_line_looks_and_slow_odds_hold_nothing_up(server, visit):
    _, page = open_fight(server, visit, "note first")
    held = []
    page.route("**/typed-odds?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/typed-odds?*"):
        command(page, "odds Ann: axe Orc 1")
    odds = page.get_by_label("The odds that you asked for")
    expect(odds).to_contain_text("Working them out")
    command(page, "note second")
    expect(odds).to_contain_text("Orc 1")
    expect(odds.locator(".fate")).not_to_have_count(0)
    command(page, "odds 2d6")
    expect(odds).to_contain_text("mean 7")

    command(page, "log 1")
    expect(log(page).get_by_role("listitem")).to_have_text(["Note: second"])
    command(page, "show o2")
    expect(page.locator(".selected h2")).to_contain_text("Orc 2")
    command(page, "help forg")
    expect(page.locator(".help").first).to_contain_text("forget QUESTION")


def test_a_rest_says_what_it_does_and_go_on_begins_one_campaign(server, visit):
    _, page = open_fight(server, visit, "damage Ann 4", "end")
    rest = page.locator(".ended").get_by_role("button", name=re.compile("^Rest"))
    expect(rest).to_contain_text("Refills Life.Ann: Life 6 → 10")
    sent(page, rest.click)
    expect(rest).to_contain_text("It would change nothing")

    before = len(server.api.get("/campaigns").json())
    page.route("**/api/v1/campaigns", lambda route: route.fetch() and route.abort(), times=1)
    page.get_by_role("button", name="Go on").dblclick()
    press(page, "Try again")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Between fights")
    assert len(server.api.get("/campaigns").json()) == before + 1
