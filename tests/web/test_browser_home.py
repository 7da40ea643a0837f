"""The home page and the odds page, with replies that are late, lost and out of order."""

import re

from playwright.sync_api import expect
from scene import ENCOUNTERS
from screens import accessible, press

FORD = (ENCOUNTERS / "pathwalker.yaml").read_text()


def test_home_opens_renames_copies_exports_and_deletes(server, visit, tmp_path):
    # It stays open while its fight is deleted, and may ask after it just then.
    table = visit(f"{server.url}#/fight/{server.start(text=FORD, name='first')}", expecting=["404"])
    page = visit(server.url)
    press(page, "More for first")
    accessible(page)
    name = page.get_by_label("Name", exact=True)
    name.fill("secd")
    name.press("ArrowLeft")
    server.start(text=FORD, name="elsewhere")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_label("More for elsewhere")).to_be_visible()
    page.keyboard.type("on")
    press(page, "Rename")
    expect(page.locator(".item b").get_by_text("second", exact=True)).to_be_visible()
    expect(table.get_by_role("heading", level=1)).to_contain_text("second")
    expect(page.get_by_label("More for second", exact=True)).to_be_visible()
    press(page, "Copy")
    expect(page.get_by_label("More for second copy")).to_be_visible()
    with page.expect_download() as download:
        press(page, "as JSON")
    download.value.save_as(tmp_path / "fight.json")
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_label("More for second", exact=True)).to_have_count(0)
    page.locator(".notice").get_by_role("button", name="Bring it back").click()
    expect(page.get_by_label("More for second", exact=True)).to_be_visible()

    page.locator("input[type=file]").set_input_files(tmp_path / "fight.json")
    expect(page.locator(".order")).to_contain_text("Hexer")
    page.go_back()
    expect(page.locator(".hero")).to_be_visible()
    (tmp_path / "old.yaml").write_bytes(FORD.replace("life: 10", "lfie: 10").encode("utf-16"))
    page.locator("input[type=file]").set_input_files(tmp_path / "old.yaml")
    expect(page.locator(".stray")).to_contain_text("put its value under “Life”")


def test_a_change_whose_reply_was_lost_can_be_undone_and_made_again(server, visit):
    fight = server.start(text=FORD, name="twice")
    page = visit(server.url, expecting=["ERR_FAILED"])
    page.route(f"**/fights/{fight}", lambda route: (route.fetch(), route.abort()), times=1)

    def delete():
        if not page.get_by_role("button", name="Delete", exact=True).count():
            press(page, "More for twice")
        page.get_by_role("button", name="Delete", exact=True).click()

    delete()
    expect(page.locator(".notice")).to_contain_text("not answering")
    page.evaluate("dispatchEvent(new Event('focus'))")
    page.get_by_text(re.compile(r"^Deleted \(")).click()
    press(page, "Bring twice back")
    expect(page.get_by_label("More for twice")).to_be_visible()
    delete()
    expect(page.get_by_label("More for twice")).to_have_count(0)


def test_each_start_begins_one_fight_however_the_reply_comes(server, visit):
    server.api.post("/encounters", json={"text": FORD.replace("title:", "title: Mine #")})
    page = visit(server.url, expecting=["ERR_FAILED"])
    before, held = len(server.api.get("/fights").json()), []
    page.route(
        "**/fights", lambda r: held.append(r) if r.request.method == "POST" else r.fallback()
    )

    def sending(act):
        with page.expect_request(lambda r: r.method == "POST" and r.url.endswith("/fights")):
            act()
        expect(page.locator(".waiting")).to_be_attached()

    def begun():
        assert held == []
        return len(server.api.get("/fights").json()) - before

    # Late, and pressed again in every way.
    example = page.locator(".game").get_by_role("button", name="First blood")
    sending(lambda: example.press("Enter"))
    example.press("Enter")
    example.dblclick()
    held.pop().continue_()
    expect(page.locator(".order")).to_contain_text("Pell")
    assert begun() == 1

    # Lost twice after the server has begun it.
    page.go_back()
    for _ in range(2):
        sending(page.get_by_role("button", name="Start Mine").click)
        held[0].fetch()
        held.pop().abort()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
    sending(lambda: press(page, "Try again"))
    held.pop().continue_()
    expect(page.locator(".order")).to_contain_text("Hexer")
    assert begun() == 2

    # So late that the GM has gone on.
    page.go_back()
    sending(example.click)
    page.get_by_role("link", name="Odds").click()
    expect(page.get_by_role("heading", name="Exact odds")).to_be_visible()
    held.pop().continue_()
    expect(page.locator(".notice")).to_contain_text("has begun")
    assert page.url.endswith("#/odds")

    # Alone, as some of the party.
    page.go_back()
    page.get_by_label("I play alone").check()
    press(page, "mill yard")
    boxes = page.get_by_role("form", name="Whom do you play?").get_by_role("checkbox")
    boxes.nth(2).check()
    sending(page.get_by_role("button", name="Play", exact=True).dblclick)
    press(page, "All of them")
    held.pop().continue_()
    expect(page.locator(".seat")).to_be_visible()
    assert begun() == 4
    latest = server.api.get("/fights").json()[0]["id"]
    assert len(server.api.get(f"/fights/{latest}/solo").json()["seats"]) == 2


def test_the_odds_page(server, visit):
    page = visit(f"{server.url}#/odds", 390, expecting=["400"])
    page.get_by_label("Such as").fill("4d6kh3")
    press(page, "Show the odds")
    expect(page.get_by_role("heading", name="4d6kh3")).to_contain_text("mean 12.24")
    page.get_by_label("Encounter").select_option(label="Example: Toll at the ford")
    expect(page.locator(".odds").last).to_contain_text(re.compile("Raider 1.*hurt 57%.*Counter"))
    accessible(page)
    page.get_by_label("Such as").fill("2d0")
    press(page, "Show the odds")
    expect(page.get_by_role("alert")).to_contain_text("position 3")

    # What was asked for before is aborted, and its figures are not shown meanwhile.
    action, held = page.locator(".odds").last, []
    page.route("**/odds/action", lambda route: held.append(route), times=1)
    with page.expect_request("**/odds/action") as unwanted:
        press(page, "Hexer")
    expect(action.get_by_text("Working it out")).to_be_visible()
    expect(action.get_by_role("heading", name="Raider 1")).to_be_hidden()
    with page.expect_event("requestfailed", lambda request: request is unwanted.value):
        press(page, "Raider 2")
    expect(action.get_by_role("heading", name="Raider 2")).to_be_visible()


def test_a_page_that_got_no_answer_opens_by_itself_once_there_is_one(server, visit):
    page = visit(server.url, expecting=["ERR_FAILED"])
    page.route("**/api/v1/examples", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("heading", name="That did not open")).to_be_visible()
    page.unroute("**/api/v1/examples")
    expect(page.get_by_role("heading", name="Start a fight")).to_be_visible()
