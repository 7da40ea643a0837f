"""House rules over HTTP and in the browser."""

from base64 import b64encode
from pathlib import Path

from campaigning import text
from playwright.sync_api import expect
from screens import accessible

OURS = "# Since May.\nruleset: pathwalker\nrulings: {actions_per_turn: 3}\n"


def test_the_routes_overwrite_nothing_unseen_and_read_no_file_of_the_servers(gm, tmp_path):
    stamp = gm.post("/house-rules", json={"name": "Ours", "text": OURS}).json()["stamp"]
    changed = {"name": "ours", "text": OURS.replace("3", "4")}
    for wrong, status in (({}, 409), ({"stamp": "old"}, 409), ({"text": "a: 1"}, 400)):
        assert gm.post("/house-rules", json=changed | wrong).status_code == status
    assert gm.post("/house-rules", json=changed | {"stamp": stamp}).status_code == 200

    (file := tmp_path / "secret.yaml").write_text(OURS)
    campaign = gm.post("/campaigns", json={"text": text("Start")}).json()
    step = {key: campaign[key] for key in ("now", "version")} | {"name": str(file)}
    assert gm.post(f"/campaigns/{campaign['id']}/house-rules", json=step).status_code == 400
    assert gm.post("/forecasts/house-rules", json={"name": str(file)}).status_code == 400
    texts = {
        "f/a.yaml": text("Ford", "Bear", more="house_rules: r/ours.yaml\ninclude: foes.csv"),
        "f/b.yaml": text("T", more=f"house_rules: {file}"),
        "f/c.yaml": text("T", more=f"include: {'../' * 20}{file}"),
        "f/foes.csv": "Name,Life\nBear,3",
        "f/r/ours.yaml": OURS,
    }

    def compared(texts):
        files = [{"name": n, "content": b64encode(t.encode()).decode()} for n, t in texts.items()]
        return gm.post("/forecasts/house-rules", json={"name": "ours", "files": files, "fights": 2})

    result = compared(texts).json()["comparison"]
    assert [Path(own["name"]) for own in result["encounters"]] == [Path("f/a.yaml")]
    broken = [own["reason"] for own in result["left_out"] if own["why"] == "broken"]
    assert [(own[0], "outside the folder" in own) for own in broken] == [("f", True)] * 2
    for name in ("../a.yaml", str(tmp_path / "new.yaml"), "f//a.yaml"):
        assert "cannot be called" in compared({name: OURS}).json()["message"]
    seat = gm.as_seat(campaign["now"])
    assert gm.get("/house-rules", headers=seat).status_code == 403


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def few_fights(route):
    route.continue_(post_data=route.request.post_data_json | {"fights": 20})


def test_a_set_is_made_compared_picked_and_deleted(server, visit):
    own = text("<b>Ford</b>", more="rulings: {actions_per_turn: 1}")
    name = server.api.post("/encounters", json={"text": own}).json()["name"]
    page = visit(f"{server.url}#/house", width=390, forecasts=True)
    page.route("**/forecasts/house-rules*", few_fights)
    page.get_by_label("New house rules").select_option("pathwalker")
    page.get_by_label("Name", exact=True).fill("Our table")
    page.get_by_label("Actions per turn").fill("99")
    press(page, "Save")
    expect(page.locator("#notices")).to_contain_text("Mend what is marked first.")
    page.get_by_label("Actions per turn").fill("3")
    page.get_by_placeholder("A new condition").fill("keen")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_role("group", name="keen")).to_be_visible()
    press(page, "Compare")
    expect(page.get_by_role("button", name="Save as CSV")).to_be_visible()
    expect(page.get_by_role("group", name="The party wins")).to_contain_text("<b>Ford</b>")
    accessible(page)
    press(page, "Save")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()

    page.goto(f"{server.url}#/edit/{name}")
    page.get_by_role("button", name="Rulings and words").click()
    page.get_by_label("House rules", exact=True).select_option("our-table")
    expect(page.get_by_label("Actions per turn")).to_have_attribute("placeholder", "3")
    expect(page.locator("h1 small")).to_have_text("saved")
    saved = server.api.get(f"/encounters/{name}").json()["text"]
    assert "house_rules: our-table" in saved
    assert "actions_per_turn" not in saved
    assert "keen" not in saved

    page.get_by_role("link", name="Edit them").click()
    press(page, "Delete")
    expect(page.locator("#notices")).to_contain_text("will not open without it: <b>Ford</b>")
    page.locator("#notices").get_by_role("button", name="Bring it back").click()
    expect(page.get_by_label("Actions per turn")).to_have_value("3")
