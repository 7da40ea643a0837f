"""Tables of odds by HTTP, and on the odds page."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect
from screens import accessible, press

import fracas
from fracas.api.games import example_text
from fracas.api.tables.tabulating import TableQuestion, table_from_workers

FORD = "example:toll-at-the-ford"
AXE = {"actor": "Brann", "action": "axe", "targets": ["Raider 1"]}


def test_the_route_gives_what_python_does(gm):
    asked = AXE | {"vary": ["Brann.might=1,2", "defense=dodge,counter"]}
    table = fracas.load(FORD).changed("Raider.life=2").odds_table(**asked)
    body = asked | {"text": example_text(FORD), "changes": ["Raider.life=2"]}
    reply = gm.post("/odds/action/table", json=body).json()
    assert {key: reply[key] for key in ("axes", "cells")} == table.to_json()
    assert reply["csv"] == fracas.report(table, "csv")
    assert reply["figures"][0]["values"] == list(map(float, table.figures[0].values))
    many = gm.post("/odds/action/table", json=body | {"vary": ["Brann.life=1..9999"]})
    assert "at most 2,500" in many.json()["message"]


def test_a_table_that_nobody_waits_for_is_given_up():
    stop, batches = Event(), []

    class Stopping(ThreadPoolExecutor):
        def submit(self, *args):
            batches.append(args)
            stop.set()
            return super().submit(*args)

    question = TableQuestion(**AXE, vary=["Brann.life=1..100"])
    with Stopping(1) as workers, pytest.raises(fracas.TooLargeError):
        table_from_workers(fracas.load(FORD), question, workers, stop)
    assert len(batches) == 1


def saved(page, section, name):
    with page.expect_download() as download:
        press(section, name)
    return download.value.path().read_bytes()


def test_a_table_is_picked_saved_and_brought_back_by_its_address(server, visit):
    page = visit(f"{server.url}#/odds/+/{FORD}", 390, dark=True)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    action, dice = page.locator(".odds").first, page.locator(".odds").last
    page.get_by_role("combobox", name="Vary, for a table").select_option(label="Brann: Might")
    page.get_by_label("To", exact=True).fill("5")
    page.keyboard.press("Tab")
    also = page.get_by_role("combobox", name="And also vary")
    also.select_option(label="Defense, as Raider 1 answers")
    press(action, "Endure")
    page.get_by_role("combobox", name="Show").select_option(label="Chance that Brann is hurt")
    expect(action.get_by_role("img")).to_contain_text("dodge = take")
    press(page, "Heat map")
    last = action.get_by_role("row").last
    expect(last).to_have_text("50%22.5%0%")
    accessible(page)
    assert saved(page, action, "Save as a picture").startswith(b"\x89PNG")
    assert b"5,counter," in saved(page, action, "Save as CSV")
    press(action, "Copy as Markdown")
    expect(page.locator(".notice")).to_contain_text("Copied")
    assert "| 5 | 0% | 22.5% | 0% |" in page.evaluate("navigator.clipboard.readText()")

    page.reload()
    expect(last).to_have_text("50%22.5%0%")
    press(action, "Raider 2")
    expect(also).to_have_value("Raider 2:defense")
    page.go_back()
    expect(also).to_have_value("Raider 1:defense")
    expect(last).to_have_text("50%22.5%0%")

    press(dice, "Compare with other dice")
    page.keyboard.type("1d24/2")
    press(dice, "At least")
    page.reload()
    dice = page.locator(".odds").first
    expect(dice.get_by_role("img")).to_contain_text("1d24 / 2, mean 6")
    dice.get_by_text("The numbers").click()
    expect(dice.get_by_role("row").last).to_have_text("122.78%4.17%")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
