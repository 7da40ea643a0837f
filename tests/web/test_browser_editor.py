"""The editor's forms, spreadsheets and files, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect
from scene import ENCOUNTERS
from screens import accessible, command, press, sent

import fracas

#: The lists whose choice does not fit beside their arrow.
CUT_OFF = """(lists) => lists.flatMap((list) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.font = getComputedStyle(list).font;
    const { text } = list.selectedOptions[0];
    return pen.measureText(text).width + 40 > list.clientWidth ? [text] : [];
})"""
FORD = (ENCOUNTERS / "pathwalker.yaml").read_text()


def test_a_fight_made_in_the_editor(server, visit):
    page = visit(server.url)
    page.get_by_role("link", name="New encounter for Pathwalker").click()
    page.get_by_label("Title").fill("Wolves at the door")
    page.get_by_label("Name of side 1").fill("The Watch")
    press(page, "Add someone to Bandits")
    page.get_by_label("Name *").fill("<b>Wolf</b>")
    page.get_by_label("Count", exact=True).fill("2")
    page.get_by_label("Life", exact=True).first.fill("lots")
    expect(page.locator(".field .mistake")).to_have_text(
        "Expected a whole number, and found 'lots'."
    )
    accessible(page)
    page.get_by_label("Life", exact=True).first.fill("2")
    page.get_by_label("Add to Weapons").fill("bite")
    page.get_by_label("Add to Weapons").press("Enter")
    expect(page.locator(".entry .mistake")).to_have_text("Fill this in.")
    page.get_by_label("Trait *").select_option("might")
    press(page, "Keep in the bestiary")
    press(page, "Rulings and words")
    expect(page.locator(".form")).to_contain_text("The lowest face that counts")
    page.get_by_label("Success face").fill("4")
    press(page, "Places")
    page.get_by_role("combobox", name="road to hilltop").select_option("near")
    expect(page.locator("h1")).to_have_text(re.compile("saved$"))

    file = server.home / "encounters" / "wolves-at-the-door.yaml"
    expect(page).to_have_url(re.compile(file.stem))
    press(page, "Start the fight")
    expect(page.locator(".order")).to_contain_text("<b>Wolf</b> 2")
    loaded = fracas.load(file)
    assert (loaded.rulings["success_face"], loaded.sides["Bandits"][-1]) == (4, "<b>Wolf</b> 2")
    assert next(iter(loaded.sides)) == "The Watch"
    assert "# Rolled to heal" in file.read_text(encoding="utf-8")

    press(page, "Table")
    sent(
        page,
        page.get_by_role("group", name="Bandits").get_by_role("button", name="Surrender").click,
    )
    sent(page, lambda: press(page, re.compile("^Rest")))
    command(page, "damage Wren 3")
    press(page, "Go on")
    page.get_by_label("Prepare an encounter").select_option(label="Example: Duel on the bridge")
    press(page, "Start Duel on the bridge")
    expect(page.locator("h1")).to_contain_text("Duel on the bridge")
    expect(page.locator(".order")).to_contain_text(re.compile("Wren.*6/9"))


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern"])
def test_the_editor_draws_every_games_forms(server, visit, game):
    page = visit(f"{server.url}#/edit/+/{game}", 390, dark=True)
    accessible(page)
    assert page.locator(".form select").evaluate_all(CUT_OFF) == []
    parts = page.locator(".cast button[aria-pressed]")
    for index in range(parts.count()):
        parts.nth(index).click()
        expect(page.locator(".form input, .form select").first).to_be_visible()
    accessible(page)
    press(page, "Start the fight")
    expect(page.locator(".actor")).to_be_visible()


def editing(server, visit, **options):
    name = server.api.post("/encounters", json={"text": FORD}).json()["name"]
    return name, visit(f"{server.url}#/edit/{name}", **options)


def saved_sides(server, page, name):
    expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile("saved$"))
    return fracas.loads(server.api.get(f"/encounters/{name}").json()["text"]).sides


def test_cells_are_pasted_into_the_editor_and_a_side_goes_back_out(server, visit, tmp_path):
    name, page = editing(server, visit, expecting=["400"])
    paste = """(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.evaluate(paste, "Name\tLife\tMite\nOsk\t4\t3\n")
    press(page, "Add them")
    expect(page.get_by_role("alert")).to_contain_text("Row 1, column C: Unknown column 'Mite'")
    accessible(page)
    page.get_by_label("Paste the cells").fill("Name\tLife\tMight\nOsk\t4\t3\nbrann\t12\t6\n")
    press(page, "Add them")
    expect(page.get_by_text("1 added to Party, and 1 replaced.")).to_be_visible()
    assert saved_sides(server, page, name)["Party"] == ("brann", "Ysolde", "Osk")

    press(page, "From a spreadsheet, to Party")
    with page.expect_download() as download:
        press(page, "Party, as it is here")
    download.value.save_as(tmp_path / "party.xlsx")
    for who in ("brann", "Ysolde", "Osk"):
        page.get_by_role("navigation").get_by_role("button", name=who).click()
        press(page, re.compile("^Remove$"))
    press(page, "From a spreadsheet, to Party")
    page.locator("input[type=file]").set_input_files(tmp_path / "party.xlsx")
    expect(page.get_by_text("3 added to Party.")).to_be_visible()
    assert saved_sides(server, page, name)["Party"] == ("brann", "Ysolde", "Osk")


def test_the_editor_takes_a_note_and_says_what_it_passed_over(server, visit, tmp_path):
    name, page = editing(server, visit)
    note = "---\nhp: 7 (2d6)\ncr: 1\n---\n| Attack | Damage |\n|-|-|\n| Bite | 1d6 |\n"
    (tmp_path / "Newt.md").write_text(note)
    press(page, "From a spreadsheet, to Party")
    page.locator("input[type=file]").set_input_files(tmp_path / "Newt.md")
    expect(page.locator(".notice")).to_contain_text("passed over: 'cr' and 'Damage'.")
    expect(page.locator(".notice")).to_contain_text("For 'Bite', give the column trait")
    assert saved_sides(server, page, name)["Party"][-1] == "Newt"


def test_the_editor_keeps_both_versions_when_a_file_was_changed_elsewhere(server, visit):
    name, page = editing(server, visit, expecting=["409"])
    file, theirs = server.home / "encounters" / f"{name}.yaml", FORD.replace("Hexer", "Witch")
    file.write_text(theirs)
    page.get_by_label("Name *").fill("Bran")
    press(page, "Keep mine as a copy")
    expect(page).not_to_have_url(re.compile(f"/{name}$"))
    assert saved_sides(server, page, page.url.rpartition("/")[2])["Party"][0] == "Bran"
    assert file.read_text() == theirs
