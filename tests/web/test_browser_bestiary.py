"""The bestiaries in the editor, and as reinforcements."""

import json

import pytest
from playwright.sync_api import expect
from screens import accessible, press, sent

import fracas

BO = {"body": 3, "speed": 3, "wit": 3, "weapons": {"club": {"attribute": "body"}}}
SIDES = {"Party": [BO | {"name": "Ann", "at": "gate"}], "Foes": [BO | {"name": "Bo", "at": "yard"}]}
TEXT = json.dumps(
    {"ruleset": "axiom", "catalog": "farlight", "places": ["gate", "yard"], "sides": SIDES}
)


@pytest.mark.parametrize("width", [1440, 390])
def test_foes_are_found_looked_at_and_added_with_all_that_they_need(server, visit, width):
    own = BO | {"name": "Vitriol slug", "notes": "Rank 2 brute. <b>Mine</b>, and no acid."}
    server.api.post("/sheets/axiom/bestiary", json=own)
    name = server.api.post("/encounters", json={"text": TEXT}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}", width=width)
    press(page, "From the bestiary, to Foes")
    rows = page.locator(".foes > li")
    expect(rows).to_have_count(21)
    page.keyboard.type("acid")
    expect(rows).to_have_count(2)
    mine, ours = rows.all()
    expect(mine).to_contain_text("Yours<b>Mine</b>")
    expect(ours).to_contain_text("rank 5 controllerFracas")
    press(ours, "Numbers")
    expect(ours).to_contain_text("Condition etched: 2 acid damage")
    ours.get_by_role("button", name="Add").dblclick()
    expect(ours.get_by_label("How many")).to_have_value("2")
    press(mine, "Add")
    mine.get_by_label("How many").fill("")
    page.keyboard.type("1d4")
    accessible(page)

    press(page, "Show all")
    page.get_by_label("Role").select_option("boss")
    expect(rows).to_have_count(3)
    press(rows.first, "Add")
    press(rows.first, "One fewer")
    page.get_by_label("Rank").select_option("1")
    expect(page.get_by_text("0 of 21")).to_be_visible()
    expect(page.locator("h1 small")).to_have_text("saved")
    saved = fracas.loads(server.api.get(f"/encounters/{name}").json()["text"])
    slugs = saved._setup.members[2:]
    assert [(m.kind, m.count_dice, m.at) for m in slugs] == [
        *[("Vitriol slug", "", "yard")] * 2,
        *[("Vitriol slug again", "1d4", "yard")] * 4,
    ]
    assert saved.warnings == ()
    assert {"gravitics", "marrowwork"} <= set(saved._setup.catalog.traditions)


def test_a_shipped_foe_is_called_into_a_fight(server, visit):
    fight = server.start(text=TEXT, seed=1)
    page = visit(f"{server.url}#/fight/{fight}")
    page.get_by_role("button", name="Add", exact=True).first.click()
    page.get_by_label("Who").select_option(label="Static wisp (rank 2, shooter, Fracas)")
    expect(page.get_by_text("A spark left over from a storm")).to_be_visible()
    page.get_by_label("How many").fill("2")
    sent(page, lambda: page.get_by_label("How many").press("Enter"))
    assert {"Static wisp 1", "Static wisp 2"} <= set(server.picture(fight)["order"])


def test_a_hidden_one_tells_the_players_nothing(gm):
    fight = gm.start(text=TEXT, seed=1)
    seat = gm.as_seat(fight, "Ann")
    before = gm.get("/table", headers=seat).json()
    gm.do(fight, "add Vitriol slug side=Foes hidden=true")
    assert "Vitriol slug" in gm.picture(fight)["order"]
    assert gm.get("/table", headers=seat).json() == before
    assert gm.get("/bestiaries/axiom", headers=seat).status_code == 403
