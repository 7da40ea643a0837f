"""Winning chances beside each choice: the route, and the GM's screen."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from games import fighter, walker
from playwright.sync_api import expect
from screens import accessible, command, press, sent

from fracas.analysis.simulation import racing

SHARES_SERVER = True
RATS = {"Party": [fighter("Ann", hp=3)], "Foes": [fighter("Rat", hp=1, count=4)]}
BOXES = """[...document.querySelectorAll(".desk button, .turn button")]
    .filter((button) => button.checkVisibility())
    .map((button) => JSON.stringify(button.getBoundingClientRect()))"""


def rats(gm):
    fight = gm.start(text=json.dumps({"ruleset": "aspect", "sides": RATS}), typed_dice=True)
    gm.do(fight, "12", "4", "4", "4", "4", "dice rolled")
    return fight


def test_each_request_goes_on_from_the_last_until_the_fight_moves(gm, monkeypatch):
    monkeypatch.setattr("fracas.api.winning._FIGHTS_EACH", 40)
    monkeypatch.setattr("fracas.api.winning._SECONDS", 0)
    fight = rats(gm)
    path, version = f"/fights/{fight}/chances", gm.picture(fight)["version"]
    played = [0]
    while not (found := gm.post(path, json={"version": version}).json())["settled"]:
        played.append(found["fights"])
    assert played == sorted(played)
    assert max(choice["fights"] for choice in found["choices"]) == 40
    assert (found["side"], found["version"], found["exact"]) == ("Party", version, False)

    also = {"action": "sword", "targets": ["Rat 3"]}
    again = gm.post(path, json={"also": also}).json()
    (asked,) = (choice for choice in again["choices"] if choice["asked"])
    assert (asked["line"], asked["added"]) == ("Ann: sword Rat 1", False)
    assert again["fights"] == found["fights"]
    assert gm.post(path, json={"also": {"action": "sword"}}).status_code == 400

    gm.do(fight, "next")
    assert gm.post(path, json={"version": version}).status_code == 204
    assert gm.post(path, json={}).json()["side"] == "Foes"


def test_a_command_does_not_wait_for_them(gm, monkeypatch):
    monkeypatch.setattr("fracas.api.winning._SECONDS", 0)
    begun, free, real = Event(), Event(), racing.shortlist

    def held_up(*given):
        begun.set()
        assert free.wait(30)
        return real(*given)

    monkeypatch.setattr(racing, "shortlist", held_up)
    fight = rats(gm)
    version = gm.picture(fight)["version"]
    with ThreadPoolExecutor(1) as page:
        asking = page.submit(gm.post, f"/fights/{fight}/chances", json={})
        assert begun.wait(30)
        gm.do(fight, "next")
        assert not asking.done()
        free.set()
        assert asking.result().json()["version"] == version


def test_they_come_on_request_beside_the_buttons_and_move_nothing(server, visit):
    ann, foe = walker("Ann", 2, powers={}), walker("Foe", 2, powers={})
    sides = {"Party": [ann], "Foes": [foe]}
    text = json.dumps({"ruleset": "pathwalker", "rulings": {"heals_per_fight": 0}, "sides": sides})
    fight = server.start(text=text, seed=1)
    while server.picture(fight)["view"]["actor"] != "Ann":
        server.do(fight, "next")
    server.do(fight, "dice typed", "always overexert=no")

    def figures():
        while not (found := server.api.post(f"/fights/{fight}/chances", json={}).json())["settled"]:
            pass
        return {choice["line"]: choice["figure"] for choice in found["choices"]}

    page, asked = visit(f"{server.url}#/fight/{fight}"), []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "axe")
    expect(page.locator(".outlook .fate").first).to_be_visible()
    page.get_by_label("Command line").fill("note half typ")
    assert not any("/chances" in url for url in asked)
    boxes, turn = page.evaluate(BOXES), figures()

    press(page, "Winning chances")
    for button in (".card", ".target", ".go .primary"):
        expect(page.locator(f"{button} .winning.ahead")).to_contain_text(turn["Ann: axe Foe"])
    expect(page.locator(".turn .winning:not(.ahead)")).to_contain_text(turn["next"])
    expect(page.locator(".winning-switch")).to_contain_text("Party · exact, at best play")
    assert page.evaluate(BOXES) == boxes
    expect(page.get_by_label("Command line")).to_have_value("note half typ")
    accessible(page)

    sent(page, lambda: page.locator(".go .primary").click())
    expect(page.locator(".winning")).to_have_count(0)
    command(page, "6 6 1 1")
    for option, figure in figures().items():
        expect(page.locator(f"[data-option={option}] .winning")).to_contain_text(figure)
    expect(page.locator(".winning-switch")).to_contain_text("Foes")
    command(page, "chances off")
    expect(page.locator(".winning")).to_have_count(0)
