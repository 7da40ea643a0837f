"""The board, in real Chromium."""

import json
import re
from pathlib import Path

from adepts import ART, adept
from games import PLACES, fighter, walker
from network import Network
from playwright.sync_api import expect
from screens import accessible, press, sent

from fracas.files.documents import parse_document

BOXES = "all => all.map(own => own.getBoundingClientRect().toJSON())"


def begun(server, game, party, foes, **keys):
    """It is Ann's turn."""
    data = {"ruleset": game, "places": PLACES, "sides": {"Party": party, "Foes": foes}, **keys}
    fight = server.start(text=json.dumps(data), seed=1)
    while server.picture(fight)["view"]["actor"] != "Ann":
        server.do(fight, "next")
    return fight


def token(page, name):
    return page.locator(f".piece[aria-label^={json.dumps(name)}]")


def place(page, name):
    return page.locator(f".place[aria-label^={name}]")


def tap_place(page, name, **options):
    place(page, name).click(position={"x": 20, "y": 10}, **options)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold(page, name, over):
    token(page, name).hover()
    page.mouse.down()
    page.mouse.move(*middle(place(page, over)), steps=3)


def where(server, fight):
    return {name: row["place"] for name, row in server.picture(fight)["view"]["combatants"].items()}


def test_the_gm_aims_and_moves_by_mouse_and_by_key(server, visit):
    powers = {"burst": {"effect": "attack", "area": "small", "range": "near"}}
    foes = [adept("Rat", count=3, at="bank"), adept("<b>Orc</b>", at="ridge")]
    catalog = {"traditions": {"art": ART}}
    fight = begun(server, "axiom", [adept("Ann", powers)], foes, catalog=catalog)
    page = visit(f"{server.url}#/fight/{fight}")
    gist, places = page.locator(".gist"), page.locator(".place")
    expect(place(page, "bank")).to_have_accessible_name("bank, near · the move")
    expect(page.locator(".distances")).to_have_text("ford to ridge: far")
    boxes = places.evaluate_all(BOXES)

    press(page, "burst")
    expect(place(page, "bank")).to_have_accessible_name("bank, near · catches 2 of 3")
    expect(token(page, "<b>Orc")).to_have_accessible_name(re.compile("cannot be aimed at$"))
    token(page, "Rat 3").dblclick()
    tap_place(page, "bank")
    expect(gist).to_have_text("on Rat 3, 1")
    act = {"action": "burst", "targets": ["Rat 2"]}
    asked = {"commands": [act], "version": server.picture(fight)["version"]}
    [odds] = server.api.post(f"/fights/{fight}/odds", json=asked).json()
    shown = token(page, "Rat 2").locator(".odds").text_content()
    assert abs(float(shown.strip("%")) - 100 * odds["after"]["Rat 2"]["hurt"]) <= 0.5
    assert places.evaluate_all(BOXES) == boxes
    accessible(page)

    # A move does not throw away what was ticked for another action.
    page.keyboard.press("m")
    expect(page.locator(".notice")).to_contain_text("Finish or cancel burst first")
    page.keyboard.press("Escape")
    for key, to in (("m", "bank"), ("m", "ridge"), ("k", "bank")):
        page.keyboard.press(key)
        expect(gist).to_have_text(f"to {to}")
    # Space presses what Tab has come to, and Enter is then still Go.
    place(page, "bank").focus()
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.locator(".destination")).to_have_text("ridge is far: move and Primary Action.")
    expect(page.locator(".go .enter")).to_be_visible()
    sent(page, lambda: page.keyboard.press("Enter"))
    assert where(server, fight)["Ann"] == "ridge"
    sent(page, lambda: page.keyboard.press("u"))
    hold(page, "Ann", "bank")
    server.do(fight, "note meanwhile")
    page.mouse.up()
    expect(gist).to_have_text("to bank")
    assert where(server, fight)["Ann"] == "ford"
    sent(page, lambda: page.keyboard.press("Enter"))

    hold(page, "Rat 1", "ford")
    expect(place(page, "ford")).to_contain_text("put here, free")
    sent(page, page.mouse.up)
    assert (where(server, fight)["Ann"], where(server, fight)["Rat 1"]) == ("bank", "ford")

    # What was a move would be a free one once the turn has passed.
    hold(page, "Ann", "ridge")
    server.do(fight, "next")
    expect(page.locator(".actor")).not_to_contain_text("Ann")
    page.mouse.up()
    sent(page, lambda: page.keyboard.press("n"))
    assert where(server, fight)["Ann"] == "bank"


def test_the_board_picks_a_way_to_move_but_never_in_the_place_of_a_button(server, visit):
    party = [fighter("Ann", items={"potion": {"heal": "1d4"}})]
    fight = begun(server, "aspect", party, [fighter("Orc", at="ridge")])
    page = visit(f"{server.url}#/fight/{fight}")
    way = page.locator(".plan h3")
    press(page, "potion")
    expect(token(page, "Ann")).to_have_accessible_name(re.compile(r"regains \+0\.0$"))
    press(page, "Cancel")
    tap_place(page, "bank")
    expect(way).to_contain_text(re.compile("^move"))
    token(page, "Orc").click()
    expect(way).to_contain_text(re.compile("^push"))
    expect(place(page, "ridge")).to_have_accessible_name("ridge, far · Load +1")

    page.locator(".moves").get_by_role("button", name="move").click()
    expect(place(page, "ridge")).to_have_accessible_name(re.compile("free, that is farther"))
    page.locator(".moves").get_by_role("button", name="disengage").click()
    tap_place(page, "bank")
    expect(way).to_contain_text(re.compile("^disengage"))
    expect(page.locator(".destination")).to_have_text("bank is near: Load +1.")


def test_a_phone_plays_on_a_board_of_thirty_that_keeps_its_secrets(server, visit):
    foes = [walker("Rat", count=28, at="bank"), walker("Spy", hidden=True, at="ridge")]
    fight = begun(server, "pathwalker", [walker("Ann")], foes, ground={"ridge": ["cover"]})
    network = Network()
    phone = visit(server.link(fight, "Ann")["url"], 390, network=network)
    tv = visit(server.link(fight)["url"], 1920)
    for page in (phone, tv):
        expect(page.locator(".piece")).to_have_count(29)
        expect(place(page, "ridge")).to_contain_text("cover")
    boxes = phone.locator(".piece > rect").evaluate_all(BOXES)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert len({(box["x"], box["y"]) for box in boxes}) == 29
    drawn = tv.locator(".board").inner_html()
    server.do(fight, "move Spy to bank", "note seen")
    expect(tv.locator(".log")).to_contain_text("seen")
    assert tv.locator(".board").inner_html() == drawn

    press(phone, "axe")
    token(phone, "Rat 2,").click()  # It is out of reach, which a setting might mend.
    expect(phone.locator(".gist")).to_have_text("on Rat 2")
    press(phone, "Cancel")
    token(phone, "Rat 12").click()
    expect(phone.locator(".plan")).to_contain_text(re.compile("spark.*on Rat 12"))
    expect(phone.locator(".board")).not_to_contain_text("%")
    accessible(phone)

    press(phone, "Cancel")
    token(phone, "Ann").scroll_into_view_if_needed()
    touch, (x, y) = phone.context.new_cdp_session(phone), middle(token(phone, "Ann"))
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for kind, down in (("Start", 0), ("Move", 60), ("Move", 130), ("End", None)):
        points = [] if down is None else [{"x": x, "y": y + down}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(phone.locator(".destination")).to_have_text("bank is near: 1 action.")
    phone.locator(".go .primary").dblclick()
    network.next_command().reply()
    expect(place(phone, "bank")).to_have_accessible_name("bank, here")
    assert (network.commands, server.picture(fight)["hand"]["budget"]) == ([], "1 action")


def test_places_distances_and_starts_are_set_on_the_editors_board(server, visit):
    text = "\n".join(
        [
            "ruleset: pathwalker",
            "include: bestiary",
            "places:",
            "  ford: {}",
            "  bank: {ford: near}  # Over the stones.",
            "sides:",
            "  Party: [{name: Ann, at: ford}]",
            "  Foes: [{name: Rat, count: 3, at: ford}, {name: Spy, at: attic}]",
            "  Strays: [Soot crow x3]\n",
        ]
    )
    name = server.api.post("/encounters", json={"text": text}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}")

    def saved():
        expect(page.locator("h1 small")).to_have_text("saved")
        return (server.home / "encounters" / f"{name}.yaml").read_text()

    press(page, "Places")
    press(page, "ford and bank are near")
    assert saved() == text.replace("ford: near", "ford: far")
    hold(page, "Rat", "bank")
    page.mouse.up()
    token(page, "Ann").press("Enter")
    page.keyboard.press("Control")
    place(page, "attic").press("Enter")
    tap_place(page, "attic")
    page.get_by_label("Ground at attic").select_option("cover")
    page.get_by_label("attic to bank").select_option("distant")
    data = parse_document(saved(), "").data
    sheets = data["sides"]["Party"] + data["sides"]["Foes"]
    assert [own["at"] for own in sheets] == ["attic", "bank", "attic"]
    assert (data["places"]["attic"], data["ground"]) == ({"bank": "distant"}, {"attic": ["cover"]})
    accessible(page)
    for _ in range(6):
        press(page, "Undo")
    assert saved() == text
    token(page, "Soot crow x3").click()
    expect(page.get_by_role("heading", name="Soot crow x3")).to_be_visible()


def test_every_distance_is_drawn_true_if_it_can_be_and_labelled_rightly(server, visit):
    page, script = visit(server.url), Path(__file__).with_name("random_fields.js")
    page.route("**/random_fields.js", lambda route: route.fulfill(path=script))
    found = page.evaluate("import('/random_fields.js').then((fields) => fields.check())")
    assert found["faults"] == []
    assert min(found["true"], found["untrue"], found["lines"], found["labels"]) > 20
