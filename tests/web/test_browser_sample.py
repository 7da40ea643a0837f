"""A party that is typed over a game's sample, in real Chromium."""

from playwright.sync_api import expect
from screens import press

SHARES_SERVER = True


def test_a_party_that_is_typed_over_the_sample_leaves_its_foes_behind(server, visit):
    page = visit(f"{server.url}#/edit/+/pathwalker")
    page.get_by_label("Name *").fill("Wren")
    press(page, "Start a campaign with this party")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Wren's party")
    assert server.api.get(f"/campaigns/{page.url.rpartition('/')[2]}").json()["prepared"] == []
