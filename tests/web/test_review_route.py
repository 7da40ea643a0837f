"""The review of a fight, over HTTP and on the GM's screen."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from games import walker
from playwright.sync_api import expect
from screens import accessible, command, press

from fracas.analysis.review import reviewing

SHARES_SERVER = True
SIDES = {"Party": [walker("Ann", life=1)], "Foes": [walker("Foe", life=1)]}
TEXT = json.dumps({"ruleset": "pathwalker", "tactics": "simple", "sides": SIDES})


def test_the_gm_alone_gets_it(gm, monkeypatch):
    monkeypatch.setattr(reviewing, "WORK", 2000)
    fight = gm.start(text=TEXT, seed=1)
    gm.do(fight, "auto all")
    path, seat = f"/fights/{fight}", gm.as_seat(fight, "Ann")
    *before, last = map(json.loads, gm.get(f"{path}/review?progress=true").text.splitlines())
    assert before[0]["progress"] == 0 and last["result"] == gm.get(f"{path}/review").json()
    assert last["result"]["verdict"] in gm.get(f"{path}/export?review=true").text
    assert "Review" not in gm.get(f"{path}/export").text
    assert gm.get(f"{path}/export?review=true&players=true").status_code == 400
    assert gm.get(f"{path}/review", headers=seat).status_code == 403
    assert "Review" not in gm.get("/table/export?review=true", headers=seat).text
    assert not gm.play(seat, line="review").is_success


def test_the_fight_goes_on_while_it_is_worked_out(gm, monkeypatch):
    begun, go, play = Event(), Event(), reviewing._play

    def held(*task):
        begun.set()
        assert go.wait(30)
        return play(*task)

    monkeypatch.setattr(reviewing, "_play", held)
    fight = gm.start(text=TEXT, seed=1)
    with ThreadPoolExecutor(1) as pool:
        reply = pool.submit(gm.get, f"/fights/{fight}/review?fights=5")
        assert begun.wait(30)
        gm.do(fight, "damage Foe 1")
        go.set()
        assert reply.result().json()["ending"] == "unfinished"


def test_the_panel_outlasts_a_rest_goes_into_the_notes_and_goes_with_an_undo(server, visit):
    fight = server.start(text=TEXT, seed=1)
    server.do(fight, "damage Foe 1")
    page = visit(f"{server.url}#/fight/{fight}")
    panel = page.get_by_role("region", name="Review")
    press(page, "Review the fight")
    expect(panel).to_contain_text("own changes counted most", timeout=60_000)
    expect(panel.locator(".points")).to_contain_text("damage Foe 1")
    accessible(page)
    command(page, "rest")
    expect(panel).to_contain_text("Save your notes")
    press(page, "Share")
    with page.expect_download() as saved:
        press(page, "Notes for you")
    assert "## Review" in Path(saved.value.path()).read_text("utf-8")
    server.do(fight, "undo", "undo")
    expect(panel).to_have_count(0)
