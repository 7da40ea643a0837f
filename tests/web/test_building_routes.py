"""Building an encounter, over HTTP and on its page."""

import json

from playwright.sync_api import expect

import fracas
from fracas.api import bestiaries

PARTY = """
ruleset: greytavern
title: A quiet word
tactics: simple
sides:
  Party:
    - name: Ilse
      society: 1
      station: 1
      energies: {all: 8}
      vitalities: {all: 4}
      types: {all: {attempt: 5, result: 3, deflection: 7, resistance: 1}}
      approaches: {all: {strike: 3, effect: 2, defense: 4, prevention: 0}}
  Them: [Yard goose]
include: bestiary
"""
STRONG = [foe.name for foe in bestiaries.foes("greytavern") if foe.rank > 2]
ASKED = {"win": 0.5, "fights": 100, "seed": 1, "offers": 1, "bar": STRONG}


def test_it_streams_its_progress_and_saves_nothing(gm):
    reply = gm.post("/forecasts/build?progress=true", json={"text": PARTY, **ASKED})
    *earlier, last = map(json.loads, reply.text.splitlines())
    assert earlier
    assert all(line["result"] is None for line in earlier)
    built = last["result"]
    assert len(fracas.loads(built["text"]).sides["Them"]) == sum(built["foes"].values())
    assert not set(built["foes"]) & set(STRONG)
    assert gm.get("/encounters").json() == []


def test_refusals(gm):
    assert "`campaign`" in gm.post("/forecasts/build", json=ASKED).json()["message"]
    assert gm.post("/forecasts/build", json={"campaign": 9, **ASKED}).status_code == 404
    reply = gm.post("/forecasts/build?progress=true", json={"text": PARTY, **ASKED, "cap": 0})
    assert reply.status_code == 400


def quicker(page):
    def send(route):
        quick = {"fights": 100, "seed": 1, "bar": STRONG, "offers": 2}
        route.continue_(post_data=route.request.post_data_json | quick)

    page.route("**/forecasts/build*", send)


def test_an_offer_is_prepared_once_for_its_campaign_and_outlasts_the_editor(server, visit):
    campaign = server.api.post("/campaigns", json={"text": PARTY, "name": "Vale"}).json()["id"]
    page = visit(f"{server.url}#/build", width=390, forecasts=True)
    quicker(page)
    page.get_by_role("link", name="Vale").click()
    page.get_by_label("Require a foe").select_option("Yard goose")
    page.get_by_label("Most foes").fill("4")
    expect(page.get_by_label("How hard")).to_have_value("moderate")
    page.get_by_label("How hard").select_option("hard")
    page.get_by_role("button", name="Build three").dblclick()
    expect(page.get_by_role("heading", name="Built to be hard")).to_be_visible(timeout=120_000)
    expect(page.locator(".built").first).to_contain_text("Yard goose")
    for _ in range(2):
        page.get_by_role("button", name="Open in the editor").first.click()
        page.wait_for_url(f"**/+/{campaign}")
        page.locator("main.editor").wait_for()
        page.go_back()
        expect(page.get_by_label("Most foes")).to_have_value("4")
    (prepared,) = server.api.get(f"/campaigns/{campaign}").json()["prepared"]
    assert "Yard goose" in prepared["title"]


def test_stop_drops_the_request_and_keeps_the_form(server, visit):
    page = visit(f"{server.url}#/build/example/mill-yard", forecasts=True)
    page.get_by_label("Shape").select_option("horde")
    page.get_by_role("button", name="Build three").click()
    expect(page.locator(".searching")).to_contain_text("Measuring", timeout=60_000)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Stop").click()
    expect(page.locator(".builds")).to_contain_text("It was stopped.")
    expect(page.get_by_label("Shape")).to_have_value("horde")
