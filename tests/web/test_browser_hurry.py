"""The fight's screens in a hurry, and on a bad connection."""

import json
import re

import pytest
from games import fighter, walker
from network import Network
from playwright.sync_api import expect
from screens import accessible, log, press, sent

SHARES_SERVER = True
SIDES = {"Party": [walker("Ann"), walker("Bo")], "Foes": [walker("Orc", life=30)]}
TEXT = json.dumps({"ruleset": "pathwalker", "sides": SIDES})
FAILING = ["ERR_FAILED", "400", "409"]


def begun(server, *lines):
    """Ann is up, and all dice are real. Her axe is 4d6."""
    fight = server.start(text=TEXT, typed_dice=True)
    server.do(fight, "6", "5", *lines)
    return fight


@pytest.fixture
def gm_screen(server, visit):
    def gm_screen(fight, network=None):
        return visit(f"{server.url}#/fight/{fight}", expecting=FAILING, network=network)

    return gm_screen


def rolls(server, fight):
    """The faces, or else the total, of each roll, and how it came."""
    lines = [line["fields"] for line in server.picture(fight)["log"] if line["kind"] == "Rolled"]
    return [(line["faces"] or line["total"], line["how"]) for line in lines]


def expect_faces(page, *faces):
    expect(page.locator(".typed input")).to_have_count(len(faces))
    for number, face in enumerate(faces, 1):
        expect(page.get_by_label(f"Die {number},")).to_have_value(face)


class TimedKeys:
    """The page goes by when a key was pressed, and not by when it hears of it."""

    def __init__(self, page):
        self.browser = page.context.new_cdp_session(page)
        self.start = page.evaluate("Date.now()") / 1000

    def press(self, name, at):
        key = {"key": name, "timestamp": self.start + at, "modifiers": 8 * (name == "R")}
        text = "\r" if name == "Enter" else name
        self.browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": text, **key})
        self.browser.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})


def test_digits_go_to_the_open_roll_wherever_the_focus_is(server, gm_screen):
    fight = begun(server, "axe Orc")
    page = gm_screen(fight)
    keys = page.keyboard
    page.locator(".who", has_text="Bo").click()
    keys.type("6")
    press(page, "Damage")
    keys.press("Escape")
    keys.type("5")
    press(page, "Table")
    keys.type("4 ")
    press(page, "Light or dark")
    keys.type("3")
    expect_faces(page, "6", "5", "4", "3")
    accessible(page)
    page.locator(".who", has_text="Orc").click()
    sent(page, lambda: keys.press("Enter"))
    assert rolls(server, fight)[-1] == ([6, 5, 4, 3], "typed")


def test_enter_never_rolls_real_dice_and_two_readings_are_asked_about(server, gm_screen):
    fight = begun(server, "axe Orc")
    page = gm_screen(fight)
    keys, doubt = page.keyboard, page.locator(".doubt")
    before = server.picture(fight)["version"]
    page.get_by_label("Command line").press_sequentially("6 6 1\n")
    expect(page.locator(".unsent")).to_contain_text("That leaves 1 die out")
    page.get_by_label("Command line").clear()
    page.get_by_label("Command line").press("Enter")
    expect(doubt).to_contain_text("Nothing is typed yet")
    page.get_by_label("Die 1,").press_sequentially("2\n")
    expect(doubt).to_contain_text("3 dice are blank")
    expect(doubt.get_by_role("button")).to_have_text("2 is the number of successes")
    keys.type("1 1 6")
    page.get_by_label("Or the number of successes").press_sequentially("3\n")
    expect(doubt).to_contain_text("Which is right?")
    accessible(page)
    assert server.picture(fight)["version"] == before
    sent(page, lambda: press(page, "The faces: 2 1 1 6"))
    assert rolls(server, fight)[-1] == ([2, 1, 1, 6], "typed")

    sent(page, lambda: keys.press("u"))
    keys.type("66")
    sent(page, lambda: keys.press("Shift+R"))
    faces, how = rolls(server, fight)[-1]
    assert (faces[:2], how) == ([6, 6], "typed, 2 rolled for you")


def test_a_second_enter_neither_rolls_for_the_next_nor_answers_for_them(server, gm_screen):
    fight = server.start(text=TEXT, typed_dice=True)
    page = gm_screen(fight)
    keys = TimedKeys(page)

    def enter(at):
        keys.press("Enter", at)

    page.keyboard.type("6")
    sent(page, lambda: enter(0))
    enter(0.15)
    enter(0.9)
    expect(page.locator(".doubt")).to_contain_text("Nothing is typed yet")
    assert rolls(server, fight) == [([6], "typed")]

    server.do(fight, "5", "axe Orc")
    expect(page.locator(".doing")).to_be_visible()
    page.keyboard.type("6611")
    sent(page, lambda: enter(2))
    expect(page.locator(".option.best")).to_be_visible()
    asked = server.picture(fight)["version"]
    enter(2.15)
    sent(page, lambda: page.keyboard.press("h"))
    assert server.picture(fight)["version"] == asked + 1
    sent(page, lambda: enter(3))
    expect(log(page)).to_contain_text("Orc answers")


def test_keys_that_were_meant_for_one_roll_do_not_reach_the_next_thing(server, gm_screen):
    fight = server.start(text=TEXT, typed_dice=True)
    page = gm_screen(fight)
    keys = TimedKeys(page)
    sent(page, lambda: keys.press("R", 0))
    keys.press("R", 0.15)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert [how for _, how in rolls(server, fight)] == ["rolled"]

    server.do(fight, "undo", "6", "5", "axe Orc")
    expect(page.locator(".doing")).to_be_visible()
    keys.press("6", 1)
    server.do(fight, "6 6 2 1")
    expect(page.locator(".question")).to_contain_text("Orc decides")
    for at, name in enumerate(["6", "2", "1", "Enter"], 2):
        keys.press(name, at)
    expect(page.locator(".unsent")).to_contain_text("6 6 2 1 was typed for Ann's attack")

    page.keyboard.type("t1")
    page.keyboard.press("Escape")
    page.keyboard.type("t2")
    sent(page, lambda: page.keyboard.press("Enter"))
    view = server.picture(fight)["view"]
    assert (view["prompt"]["name"], view["combatants"]["Orc"]["tracks"]["life"]) == ("defense", 28)


def test_faces_of_several_digits(server, gm_screen):
    ann = fighter("Ann", aspects={"control": 1})
    ann["weapons"]["sword"]["damage"] = "2d20"
    sides = {"Party": [ann], "Foes": [fighter("Foe", hp=99)]}
    fight = server.start(text=json.dumps({"ruleset": "aspect", "sides": sides}), typed_dice=True)
    server.do(fight, "12", "3", "sword Foe")
    page = gm_screen(fight)
    page.keyboard.type("41")
    page.locator(".who", has_text="Foe").click()
    page.keyboard.type("225")
    expect_faces(page, "4", "12", "25")
    page.keyboard.press("Enter")
    expect(page.locator(".unsent")).to_contain_text("cannot show '25'")
    page.keyboard.type("20")
    sent(page, lambda: page.keyboard.press("Enter"))
    assert rolls(server, fight)[-1] == ([4, 12, 20], "typed")


@pytest.mark.parametrize("first", ["reply", "stream"])
def test_digits_outlast_damage_whichever_news_comes_first(server, gm_screen, first):
    fight = begun(server, "axe Orc")
    network = Network()
    page = gm_screen(fight, network)
    network.streaming = False
    page.keyboard.type("6t3\n5")
    damage = network.next_command().reach_the_server()
    assert damage.command["damage"] == "3"
    news = [damage.reply, network.next_picture][:: 1 if first == "reply" else -1]
    news[0]()
    page.keyboard.type("4")
    news[1]()
    expect(log(page)).to_contain_text("Orc loses 3")
    page.keyboard.type("3\n")
    network.next_command().reply()
    assert rolls(server, fight)[-1] == ([6, 5, 4, 3], "typed")


def test_what_is_typed_ahead_of_a_late_reply_goes_to_its_roll_or_is_shown(server, gm_screen):
    fight = begun(server)
    network = Network()
    page = gm_screen(fight, network)
    network.streaming = False
    page.keyboard.type("1\n6611\n")
    expect(page.locator(".unsent")).to_contain_text("Typed ahead: 6611")
    network.next_command().reply()
    dice = network.next_command()
    # These are meant for the Dodge, and must not answer the question that comes before it.
    page.keyboard.type("1234")
    dice.reply()
    expect(page.locator(".unsent")).to_contain_text("1234 was typed with no roll to take it")
    expect(page.locator(".question")).to_contain_text("Orc decides")
    press(page, "Dodge")
    network.next_command().reply()
    press(page, "Use for this roll")
    expect_faces(page, "1", "2", "3", "4")

    # The stream is three pictures behind, and the screen does not go back to them.
    while network.pictures:
        network.next_picture()
    network.streaming = True
    server.do(fight, "1 1 1 1")
    expect(page.locator(".unsent")).to_contain_text("1 2 3 4 was typed for Orc's dodge")
    assert [faces for faces, _ in rolls(server, fight)[2:]] == [[6, 6, 1, 1], [1, 1, 1, 1]]


def test_each_roll_that_is_typed_ahead_goes_to_a_roll_of_its_own(server, gm_screen):
    sides = SIDES | {"Party": [walker(name) for name in ("Ann", "Bo", "Cy", "Di")]}
    fight = server.start(
        text=json.dumps({"ruleset": "pathwalker", "sides": sides}), typed_dice=True
    )
    network = Network()
    page = gm_screen(fight, network)
    page.keyboard.type("6\n1\n5\n2\n")
    page.keyboard.press("Backspace")
    for _ in range(3):
        network.next_command().reply()
    expect(page.locator(".question")).to_contain_text("Di rolls")
    expect_faces(page, "2")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert rolls(server, fight) == [([6], "typed"), ([1], "typed"), ([5], "typed")]


def test_commands_queue_and_a_lost_reply_counts_once(server, gm_screen):
    fight = begun(server)
    network = Network()
    page = gm_screen(fight, network)
    network.streaming = False
    page.keyboard.type("t3\nt4\nnn")
    network.next_command().reach_the_server().lose()
    expect(page.locator(".unsent")).to_contain_text(re.compile("No answer yet to .*3"))
    accessible(page)
    page.get_by_role("link", name="Fracas: home").click()
    expect(page.locator(".notice")).to_contain_text("has not reached Fracas")
    for _ in range(3):
        network.next_command().reply()
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    view = server.picture(fight)["view"]
    assert (view["combatants"]["Orc"]["tracks"]["life"], view["actor"]) == (23, "Bo")

    line = page.get_by_label("Command line")
    line.press_sequentially("note first\nnote sec")
    server.do(fight, "note from another tab")
    network.next_command().reply()
    expect(page.locator(".unsent")).to_contain_text(re.compile("note first.*moved on"))
    expect(line).to_have_value("note sec")


def test_a_phone_outlasts_a_hung_request_a_redraw_and_a_dead_link(server, visit):
    fight = begun(server, "axe Orc")
    network = Network()
    phone = visit(server.link(fight, "Ann")["url"], 390, expecting=FAILING, network=network)
    total = phone.get_by_label("Or the number of successes")
    total.press_sequentially("00")
    phone.keyboard.press("ArrowLeft")
    server.do(fight, "note meanwhile")
    expect(log(phone)).to_contain_text("meanwhile")
    expect(total).to_be_focused()
    assert total.evaluate("(box) => box.selectionStart") == 1

    network.hang_up()
    expect(phone.locator(".cover")).to_contain_text("connection to Fracas is lost")
    expect(total).to_be_focused()
    accessible(phone)
    network.cut = False
    expect(phone.locator(".cover")).to_have_count(0)

    press(phone, "Use these dice")
    network.next_command()
    network.let_time_pass(5)
    press(phone, "Give up")
    expect(total).to_have_value("00")
    network.commands.clear()
    press(phone, "Use these dice")
    network.next_command().reply()
    expect(phone.locator(".card").first).to_be_visible()
    assert rolls(server, fight)[2:] == [(0, "typed")]

    server.api.delete(f"/links/{server.link(fight, 'Ann')['token']}")
    expect(phone.locator(".cover")).to_contain_text("This link has ended")


def test_commands_get_through_with_seven_pages_of_one_browser_open(server, visit):
    fight = begun(server)
    gm = visit(f"{server.url}#/fight/{fight}", forecasts=True)
    urls = [link["url"] for link in server.api.get(f"/fights/{fight}/links").json()]
    others = [visit(url, beside=gm) for url in [*urls, *urls]]
    assert not any(page.evaluate("document.hidden") for page in [gm, *others])
    sent(gm, lambda: gm.keyboard.press("n"))
    for page in others:
        expect(log(page)).to_contain_text("Up now: Bo")
