"""Remake the manual's pictures. Run it with the Python that has the test extras."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from serving import Server, chromium  # noqa: E402


def visit(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(120_000)
    page.goto(url)
    return page


def table(server: Server, browser: Browser) -> Page:
    fight = server.start(example="smugglers-quay", seed=2)
    server.do(fight, "set Smugglers tactics simple", "auto Smugglers")
    # The party takes the first attack that it can, up to one that can be made in round 2.
    while True:
        picture = server.picture(fight)
        view = picture["view"]
        actions = [] if view["prompt"] else picture["hand"]["actions"]
        attack = next((a for a in actions if a["purpose"] == "attack" and a["targets"]), None)
        if attack and view["round"] > 1:
            break
        line = f"{attack['name']} {attack['targets'][0]}" if attack else "next"
        server.do(fight, "" if view["prompt"] else line)
    page = visit(browser, f"{server.url}#/fight/{fight}", 1440, 900)
    page.locator(".card").first.click()
    page.locator(".piece .odds").first.wait_for()
    page.locator(".chances[data-state=settled]").wait_for()
    return page


def board(server: Server, browser: Browser) -> Locator:
    fight = server.start(example="winter-shrine", seed=3)
    server.do(fight, "next", "move Wolf 1 to steps", "damage Brann 3")
    page = visit(browser, f"{server.url}#/fight/{fight}", 1100, 1100)
    page.locator(".card").first.click()
    page.locator(".piece .odds").nth(2).wait_for()
    return page.locator(".board")


def editor(server: Server, browser: Browser) -> Page:
    text = server.api.get("/examples/brood-mother").json()["text"]
    name = server.api.post("/encounters", json={"text": text}).json()["name"]
    page = visit(browser, f"{server.url}#/edit/{name}", 1280, 760)
    page.locator(".forecast[data-state=settled]").wait_for()
    return page


def seat(server: Server, browser: Browser) -> Page:
    fight = server.start(example="duel-on-the-bridge", typed_dice=True)
    server.do(fight, "6", "next", "1 Brann", "=2")
    page = visit(browser, server.link(fight, "Brann")["url"], 390, 760)
    page.locator(".option").first.wait_for()
    return page


with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
    server = Server(home)
    try:
        browser = playwright.chromium.launch(executable_path=chromium())
        for scene in (table, board, editor, seat):
            scene(server, browser).screenshot(path=ROOT / "docs" / f"{scene.__name__}.png")
    finally:
        server.stop()
