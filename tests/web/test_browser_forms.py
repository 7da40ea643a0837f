"""The forms that are made from schemas, in real Chromium."""

import json
import re

from playwright.sync_api import expect
from screens import accessible, press

from fracas.files.documents import parse_document

SHARES_SERVER = True
ANOTHER = {"label": "Another…"}


def editing(server, visit, game, ann, **more):
    """Bo has a mistake, so that no forecast is run."""
    sides = {"A": [{"name": "Ann"} | ann], "B": [{"name": "Bo", "count": "0"}]}
    text = json.dumps({"ruleset": game, "sides": sides} | more)
    name = server.api.post("/encounters", json={"text": text}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}")

    def saved():
        expect(page.locator("h1 small")).to_have_text(re.compile("^saved"))
        text = server.api.get(f"/encounters/{name}").json()["text"]
        return parse_document(text, "").data["sides"]["A"][0]

    return page, saved


def labels(entry):
    return entry.locator(".field > label")


def test_a_caster_is_built_by_picking(server, visit):
    ann = {"body": "2", "speed": "2", "wit": "4"}
    page, saved = editing(server, visit, "axiom", ann, catalog="emberwold")
    # Keys only move through a list that adds, until Enter.
    for key in ("ArrowDown", "ArrowDown", "End"):
        page.get_by_label("Add to Talents").press(key)
    page.get_by_label("Add to Powers").press_sequentially("hush")
    expect(page.get_by_label("Add to Talents")).to_have_value("")
    assert saved() == {"name": "Ann"} | ann
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_have_text(
        "Undo: adding hush to Powers of Ann"
    )
    hush = page.get_by_role("group", name="hush")
    expect(hush.get_by_label("Range").locator(":checked")).to_have_text("close (usual)")
    expect(labels(hush)).to_have_text(
        ["Tradition", "Effect", "Range", "Duration", "Category", "More"]
    )
    expect(hush).to_contain_text("cancels the next power of one category")
    press(page, "Add bellsong to Talents")
    talent = page.get_by_label("bellsong", exact=True)
    talent.fill("")
    talent.press("3")

    page.get_by_label("Add to Powers").select_option(**ANOTHER)
    page.keyboard.type("Étude No 2\n")
    own = page.get_by_role("group", name="Étude No 2")
    expect(own.locator(".field .mistake")).to_have_text(
        "Pick what the power does. If it is ready-made, tick its setting under Catalog."
    )
    expect(labels(own)).to_have_text(["Tradition", "Effect", "More"])
    own.get_by_label("Tradition").select_option("bellsong")
    own.get_by_label("Effect").select_option("save_bonus")
    expect(own.get_by_label("Applies to")).to_contain_text("environmental")
    press(own, "Remove save bonus")
    own.get_by_label("Effect").select_option("advantage")
    expect(own.get_by_label("Applies to")).not_to_contain_text("environmental")
    expect(own.locator(".field .mistake")).to_have_text("Pick what it applies to.")
    accessible(page)
    own.get_by_label("Applies to").select_option("attack")
    own.get_by_label("More").select_option("threshold")
    page.keyboard.type("2")
    etude = {
        "tradition": "bellsong",
        "effect": ["advantage"],
        "applies_to": "attack",
        "threshold": "2",
    }
    made = {"talents": {"bellsong": "3"}, "powers": {"hush": {}, "Étude No 2": etude}}
    assert saved() == {"name": "Ann"} | ann | made
    expect(page.locator(".form .mistake")).to_have_count(0)


def test_odd_values_stay_and_own_words_are_kept_as_they_are_typed(server, visit):
    axe = {"aspect": "luck", "cost": "1", "damage": "1d6", "on_success": "none"}
    ann = {
        "hp": "5",
        "evasion": "5",
        "Armour": "2",
        "resists": "Moon, fire",
        "weapons": {"axe": axe},
    }
    page, saved = editing(server, visit, "aspect", ann)
    expect(page.get_by_label("Armor")).to_have_value("2")
    expect(page.get_by_label("Aspect *")).to_have_value("luck")
    expect(page.get_by_label("Damage if resisted")).to_have_value("none")
    expect(page.get_by_label("Resisted with")).to_have_count(0)

    page.get_by_label("Resists").select_option(**ANOTHER)
    page.keyboard.type("cold  ")
    assert saved()["resists"] == ["Moon", "fire", "cold"]
    page.keyboard.type("iron")
    press(page, "Remove fire")
    expect(page.get_by_label("Resists")).to_have_value("cold  iron")
    page.get_by_label("Damage type").press("End")
    expect(page.get_by_label("Damage type").locator(":checked")).to_have_text("Another…")
    page.keyboard.type("\nfireworks")
    expect(page.get_by_role("button", name="Undo")).to_have_text("Undo: Damage type (axe) of Ann")
    changed = {"resists": ["Moon", "cold iron"], "weapons": {"axe": axe | {"type": "fireworks"}}}
    assert saved() == {"name": "Ann"} | ann | changed


def test_a_string_is_picked_word_by_word_and_ends_in_its_type(server, visit):
    page, saved = editing(server, visit, "greytavern", {"strings": {"jab": "cutting reason"}})
    for word in ("cutting", "assault"):
        page.get_by_label("jab", exact=True).select_option(word)
    assert saved()["strings"] == {"jab": "cutting cutting assault"}
    inflicts = page.get_by_role("group", name="Inflicts")
    inflicts.get_by_role("combobox").select_option("jab")
    inflicts.get_by_label("jab", exact=True).select_option("poisoned")
    assert saved()["inflicts"] == {"jab": "poisoned"}
    press(page, "Add someone to A")
    expect(page.get_by_label("Name *")).not_to_have_value("Ann")
    expect(inflicts.get_by_role("option").last).to_have_text("shredding")
