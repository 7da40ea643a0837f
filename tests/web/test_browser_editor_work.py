"""The editor loses no work: to a slip, a reload, or a server that is out of reach."""

import random
import re

import pytest
from playwright.sync_api import expect
from screens import accessible, press

import fracas
from fracas.files.documents import parse_document

POND = """ruleset: pathwalker
title: Pond
sides:
  Party:
    # Ann's player is Sam.
    - name: Ann  # She limps.
      life: 9
      now: {life: 5}
    - {name: Bo, life: 4}
  Foes:
    - {name: Newt, life: 2}
"""


class Editing:
    def __init__(self, server, visit, request):
        self.server, self.name = server, re.sub(r"\W", "-", request.node.name)[:60]
        self.file = server.home / "encounters" / f"{self.name}.yaml"
        self.page = visit(server.url, expecting=["ERR_FAILED", "400", "409"])

    def open(self, text=POND):
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_text(text, newline="")
        self.page.goto(f"{self.server.url}#/edit/{self.name}")
        return self.page

    def text(self):
        expect(self.page.locator("h1 small")).to_have_text(re.compile("^saved"))
        return self.file.read_text()

    def sides(self):
        sides = parse_document(self.text(), "").data["sides"]
        return [(side, [own["name"] for own in members]) for side, members in sides.items()]

    def pick(self, name):
        self.page.locator(".cast").get_by_role("button", name=re.compile(f"^{name}")).click()

    def hold(self, url, act):
        """The requests to this address, once `act` has sent the first. None is let through."""
        held = []
        self.page.route(url, lambda route: held.append(route))
        with self.page.expect_request(url):
            act()
        while not held:
            self.page.evaluate("0")  # Playwright hands over a route only within a call.
        return held

    def history(self, way):
        return self.page.get_by_role("group", name="History").get_by_role("button", name=way)


@pytest.fixture
def editing(server, visit, request):
    return Editing(server, visit, request)


def test_every_step_is_undone_by_name_with_its_comments_and_after_a_reload(editing):
    page, undo = editing.open(), editing.history("Undo")
    expect(undo).to_be_disabled()
    place = editing.history("Redo").bounding_box()["x"]
    page.get_by_label("Name *").press("End")
    page.keyboard.type("a Lee")
    expect(undo).to_have_text("Undo: Name of Anna Lee")
    expect(page.locator(".cast")).to_contain_text("starts at Life 5")
    expect(page.locator(".starting")).to_contain_text("Starts the fight at Life 5 of 9.")
    accessible(page)
    press(page, "Take it off")
    assert "now" not in editing.text()
    press(page, re.compile("^Remove$"))
    expect(undo).to_have_text("Undo: removing Anna Lee")
    assert editing.history("Redo").bounding_box()["x"] == place
    last = editing.text()

    page.reload()
    undo.dblclick()
    expect(page.get_by_label("Name *")).to_have_value("Anna Lee")
    page.keyboard.press("Control+z")
    assert editing.text() == POND
    expect(undo).to_be_disabled()
    page.get_by_role("link", name="Fracas").click()
    page.locator(".hero").wait_for()
    page.go_back()
    editing.history("Redo: Name of Anna Lee").click()
    page.keyboard.press("Control+y")
    page.keyboard.press("Control+Shift+z")
    assert editing.text() == last


def test_sides_keep_their_order_and_their_members(editing):
    claws = "{name: Newt, weapons: {tail: {trait: might}, 2: {trait: might}}}"
    text = POND.replace("Foes", "7").replace("{name: Newt, life: 2}", claws)
    page = editing.open(f"{text}places: [pond, 3]\n")
    expect(page.get_by_label("Name of side 1")).to_have_value("Party")
    page.get_by_label("Add to Weapons").fill("half-typed")
    expect(page.locator("h1 small")).to_have_text("saved · 1 not added")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    for role, name in (("link", "Fracas"), ("button", "Start the fight")):
        page.get_by_role(role, name=name).click()
        expect(page.locator(".notice")).to_contain_text("not added “half-typed” under Weapons")
        press(page, "Close")
    page.get_by_label("Name of side 2").select_text()
    page.keyboard.type("Party")
    expect(page.get_by_role("alert")).to_contain_text("It is still saved as “7”.")
    expect(editing.history("Undo")).to_be_disabled()
    page.get_by_label("Name of side 2").fill("7")
    page.get_by_label("Name of side 1").fill("Us")
    page.get_by_label("Name of side 2").fill("")
    expect(page.get_by_role("alert")).to_have_text("A side needs a name. It is still saved as “7”.")
    page.keyboard.type("5 Bandits")
    assert editing.sides() == [("Us", ["Ann", "Bo"]), ("5 Bandits", ["Newt"])]

    editing.pick("Newt")
    expect(page.get_by_label("Add to Weapons")).to_have_value("")
    page.get_by_label("Add to Weapons").fill("1")
    page.get_by_label("Add to Weapons").press("Enter")
    press(page, "Another side")
    press(page, "Another side")
    press(page, "Add someone to Side 4")
    page.keyboard.type("Hag")
    press(page, "Duplicate")
    page.keyboard.type("Imp")
    press(page, "Remove Side 3")
    press(page, "Another side")
    page.keyboard.type("Fey")
    assert editing.sides()[2:] == [("Side 4", ["Hag", "Imp"]), ("Fey", [])]
    data = parse_document(editing.text(), "").data
    assert list(data["sides"]["5 Bandits"][0]["weapons"]) == ["tail", "2", "1"]
    page.get_by_label("Name of side 4").fill("us")
    expect(page.get_by_role("alert")).to_contain_text("Another side has this name.")
    page.get_by_label("Name of side 1").fill("We")
    assert [side for side, _ in editing.sides()] == ["We", "5 Bandits", "Side 4", "us"]

    editing.pick("Places")
    page.get_by_label("pond to 3").press("f")  # By key, since `select_option` only imitates a pick.
    expect(editing.history("Undo")).to_have_text("Undo: pond to 3")
    assert list(parse_document(editing.text(), "").data["places"]) == ["pond", "3"]
    page.get_by_label("A new place").press_sequentially("x")
    page.keyboard.press("Control+z")  # It is the box's own, and the distance stays.
    expect(page.get_by_label("A new place")).to_have_value("")
    expect(page.get_by_label("pond to 3")).to_have_value("far")
    page.get_by_label("A new place").fill("reeds")
    press(page, "From a spreadsheet, to We")
    page.keyboard.type("name")
    editing.pick("Ann")
    expect(page.get_by_label("Add to Weapons")).to_have_value("half-typed")
    editing.pick("Places")
    expect(page.get_by_label("A new place")).to_have_value("reeds")
    press(page, "Remove pond")
    expect(page.locator(".notice")).to_contain_text("Newt, Hag, and Imp will start at 3.")
    press(page, "From a spreadsheet, to We")
    expect(page.get_by_label("Paste the cells")).to_have_value("name")


SHAPES = """ruleset: axiom
title: Moor
include: beasts.yaml
catalog: emberwold
tactics: simple
places: [path, reeds]
sides:
  Party:
    name: Edda  # No dash.
    body: 2
  Wolves: Wolf x3
  Rats: {3: Rat, Bat: 2}
  Mixed: [Wolf, {2: Rat}, {use: Bat, count: 2}]
  Empty:
"""


def test_every_shape_of_a_file_outlasts_being_drawn_and_edited(editing):
    page = editing.open(SHAPES)
    expect(page.get_by_label("Name *")).to_have_value("Edda")
    for part in page.locator(".cast button[aria-pressed]").all():
        part.click()
    assert editing.text() == SHAPES
    page.get_by_label("Title").first.fill("Fen")
    dashed = SHAPES.replace("    name", "    - name").replace("    body", "      body")
    assert editing.text() == dashed.replace("Moor", "Fen")
    press(page, "Add someone to Rats")
    rats = parse_document(editing.text(), "").data["sides"]["Rats"]
    assert rats == [{"3": "Rat"}, {"Bat": "2"}, {"name": "Someone"}]


def test_work_outlasts_a_server_that_is_out_of_reach(editing, server):
    page = editing.open()
    page.get_by_label("Title").wait_for()
    page.route("**/drafts", lambda route: route.abort())
    page.get_by_label("Title").fill("Lake")
    expect(page.get_by_role("alert")).to_contain_text("tried again by itself")
    with page.expect_download() as download:
        press(page, "Download")
    assert fracas.loads(download.value.path().read_text()).title == "Lake"
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    for leave in (page.go_back, page.get_by_role("link", name="Fracas").click):
        press(page, "Close")
        leave()
        expect(page.locator(".notice")).to_contain_text("not saved")
        expect(page).to_have_url(re.compile(editing.name))
    accessible(page)
    press(page, "Leave anyway")
    page.locator(".hero").wait_for()
    assert editing.file.read_text() == POND
    page.unroute("**/drafts")
    page.get_by_role("link", name="Pond").and_(page.locator(f"[href$='{editing.name}']")).click()
    expect(page.get_by_label("Title")).to_have_value("Lake")
    assert "Lake" in editing.text()

    # A save whose reply is lost is not taken for a change that someone else made.
    lost = editing.hold("**/encounters", lambda: page.get_by_label("Title").fill("Sea"))
    page.get_by_label("Title").fill("Ocean")
    lost[0].fetch()
    page.route("**/encounters", lambda route: route.continue_())
    lost[0].abort()
    assert "Ocean" in editing.text()

    editing.file.write_text(theirs := POND.replace("Newt", "Toad"))
    page.get_by_label("Title").fill("Mine")
    press(page, "Drop mine, and load theirs")
    expect(page.locator(".cast")).to_contain_text("Toad")
    assert editing.text() == theirs
    editing.history("Undo: loading their version").click()
    assert "title: Mine" in editing.text()

    page.get_by_label("Title").fill("Left at once")
    page.get_by_role("link", name="Fracas").click()
    expect(page.get_by_role("link", name="Left at once")).to_be_visible()


def test_two_tabs_that_cannot_save_both_keep_their_work(editing, visit):
    page = editing.open()
    other = visit(page.url, beside=page, expecting=["ERR_FAILED"])
    for tab, title in ((other, "Tarn"), (page, "Mere")):
        tab.route("**/drafts", lambda route: route.abort())
        tab.get_by_label("Title").fill(title)
        expect(tab.get_by_role("alert")).to_contain_text("this browser keeps your changes")
    for tab in (other, page):
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.goto("about:blank")
    page.unroute("**/drafts")
    page.goto(f"{editing.server.url}#/edit/{editing.name}")
    press(page, "Keep those as a copy")
    expect(page.locator(".notice")).to_contain_text("kept as “tarn”")
    assert editing.text() == POND.replace("Pond", "Mere")
    assert editing.file.with_stem("tarn").read_text() == POND.replace("Pond", "Tarn")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Mere")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_file_that_cannot_be_read_is_mended_as_text(editing):
    page = editing.open(POND.replace("title: Pond", "title: [Pond"))
    expect(page.locator(".as-text .trouble")).to_contain_text("A [ here is not closed")
    accessible(page)
    page.get_by_label("Its text").fill(still := POND.replace("title: Pond", "title: [Pond, "))
    assert editing.text() == still
    page.get_by_label("Its text").fill(POND)
    press(page, "Go to the forms")
    expect(page.get_by_label("Name *")).to_have_value("Ann")
    assert editing.text() == POND

    editing.pick("Newt")
    press(page, "Keep in the bestiary")
    press(page, "Kept sheets")
    press(page, "Take Newt out of the bestiary")
    expect(page.get_by_role("button", name="Take Newt out")).to_have_count(0)
    page.reload()
    press(page, "Kept sheets")
    press(page, "Bring Newt back")
    expect(page.get_by_role("button", name="Take Newt out")).to_be_visible()


def test_a_starters_sheets_start_whole_and_a_double_enter_begins_one_fight(editing, server):
    page = editing.page
    page.goto(f"{server.url}#/edit/+/greytavern")
    editing.pick("Gatekeeper")
    page.get_by_role("group", name="Energies").get_by_label("All").fill("10")
    expect(page.locator("h1 small")).to_have_text("saved")
    start = page.get_by_role("button", name="Start the fight")
    held = editing.hold("**/v1/fights", lambda: start.press("Enter"))
    page.keyboard.press("Enter")
    start.click()
    held[0].continue_()
    expect(page).to_have_url(re.compile("#/fight/"))
    assert [route.request.method for route in held].count("POST") == 1


def test_any_run_of_clicks_and_keys_is_undone_and_redone_to_the_letter(editing):
    page, dice = editing.open(), random.Random(3)
    page.get_by_label("Title").wait_for()
    buttons = page.locator(":is(.cast, .form) button:visible").filter(
        has_not_text=re.compile("Ke(ep|pt)|spreadsheet|as text")
    )
    boxes = page.locator(":is(.cast, .form) input[type=text]:visible")
    for _ in range(30):
        found = dice.choice([buttons, boxes])
        act = "click" if found is buttons else "focus"
        found.evaluate_all(f"all => all[{dice.randrange(100)} % all.length].{act}()")
        if found is boxes:
            page.keyboard.type(dice.choice(["4", "x y"]))
    last = editing.text()
    assert last != POND
    for way, key, text in (("Undo", "Control+z", POND), ("Redo", "Control+y", last)):
        page.locator("h1").click()
        while editing.history(way).is_enabled():
            page.keyboard.press(key)
        assert editing.text() == text
