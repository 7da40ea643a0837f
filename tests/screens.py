"""Working the pages in Chromium."""

import re
from importlib.util import find_spec
from pathlib import Path

from playwright.sync_api import expect
from serving import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)
# Importing its wrapper would read the script in the machine's own encoding, and may fail.
AXE = Path(find_spec("axe_playwright_python").origin).with_name("axe.min.js").read_text("utf-8")


def accessible(page):
    page.evaluate(AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [
        (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def sent(page, act):
    """Do something that sends a command, and wait until the screen shows its result."""
    page.keyboard.press("Control")  # Or an Enter would be taken for a bounce of the last one.
    with page.expect_response(re.compile("/commands")) as answer:
        act()
    assert answer.value.ok, answer.value.text()
    answer.value.finished()
    expect(page.locator("main[aria-busy=true]")).to_have_count(0)


def command(page, line):
    page.get_by_label("Command line").fill(line)
    sent(page, lambda: page.get_by_label("Command line").press("Enter"))


def log(page):
    return page.get_by_role("region", name="Log", exact=True)
