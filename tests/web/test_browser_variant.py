"""The manual's variant on the screens, with one of the game's own numbers changed."""

import re

from playwright.sync_api import expect
from screens import accessible, command, log, press
from test_own_games import EXAMPLE


def test_a_variant_is_edited_and_played(server, visit):
    (server.home / "games").mkdir()
    (server.home / "games" / "mighty.py").write_text(EXAMPLE, encoding="utf-8")
    page = visit(server.url)
    page.get_by_role("link", name=re.compile("New encounter for .*mighty blows")).click()
    press(page, "Rulings and words")
    expect(page.get_by_label("Success face")).to_be_visible()
    expect(margin := page.get_by_label("Dodge margin")).to_be_hidden()
    page.get_by_text("The game's own numbers", exact=True).click()
    margin.fill("9")
    expect(page.locator(".field .mistake")).to_contain_text("3")
    margin.fill("")
    expect(page.locator(".field .mistake")).to_have_count(0)
    margin.fill("2")
    expect(page.locator("h1")).to_have_text(re.compile("saved$"))
    accessible(page)

    press(page, "Start the fight")
    for line in ("dice typed Wren", "!Wren: spear Bandit 1", "=2"):
        command(page, line)
    expect(log(page)).to_contain_text("3 damage, 2 to beat")
    expect(page.get_by_text("Beat it by 2 with Swiftness").first).to_be_visible()
