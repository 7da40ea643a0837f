"""Remake docs/table.png. Run it with the Python that has the test extras."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from serving import Server, chromium  # noqa: E402

with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
    server = Server(home)
    try:
        fight = server.start(example="smugglers-quay", seed=1)
        server.do(
            fight, "always parting_attack=yes", "auto Smugglers, Mira, Pell, Sabe", "next", "manual"
        )
        browser = playwright.chromium.launch(executable_path=chromium())
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.goto(f"{server.url}#/fight/{fight}")
        page.locator(".card").first.click()
        page.locator(".target .figures").nth(2).wait_for()
        page.screenshot(path=ROOT / "docs" / "table.png")
    finally:
        server.stop()
