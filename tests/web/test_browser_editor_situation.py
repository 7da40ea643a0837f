"""Goals, conditions, ground and items in the editor, in real Chromium."""

import re

from playwright.sync_api import expect
from screens import accessible, press

from fracas.files.documents import parse_document

PRINCE = """ruleset: pathwalker
title: Protect the prince
places: {ford: {gate: near}}  # By the river.
sides:
  Party:
    - {name: Asha, at: ford, life: 10, traits: {might: 6}, weapons: {sword: {trait: might}}}
    - {name: Prince, at: gate, life: 3}  # He is nine.
  Assassins:
    - {name: Brigand, at: ford, count: 3, traits: {might: 5}, weapons: {axe: {trait: might}}}
"""
SITUATION = """conditions:
  muddy: {prevents: move}  # Knee deep.
ground: {ford: [muddy, cover]}
surprised: Assassins
goals:
  Party: {protect: [Prince, Asha], escape: ford, who: Prince}  # Get him out.
  Assassins: {defeat: Prince}
"""


class Editing:
    def __init__(self, server, visit, text, **options):
        name = server.api.post("/encounters", json={"text": text}).json()["name"]
        self.file = server.home / "encounters" / f"{name}.yaml"
        self.page = visit(f"{server.url}#/edit/{name}", **options)

    def pick(self, name):
        self.page.locator(".cast").get_by_role("button", name=re.compile(f"^{name}")).click()

    def group(self, name):
        return self.page.locator(".form").get_by_role("group", name=name, exact=True)

    def add(self, table, name):
        self.page.get_by_label(f"Add to {table}").fill(name)
        self.page.keyboard.press("Enter")

    def retype(self, label, text):
        self.page.get_by_label(label).select_text()
        self.page.keyboard.press("Delete")
        self.page.keyboard.type(text)

    def text(self):
        expect(self.page.locator("h1 small")).to_have_text("saved")
        return self.file.read_text()

    def data(self):
        return parse_document(self.text(), "").data


def test_goals_a_condition_ground_and_a_potion_are_picked(server, visit):
    editing = Editing(server, visit, PRINCE, width=390)
    page = editing.page
    editing.pick("Goals")
    party, foes = editing.group("Party"), editing.group("Assassins")
    party.get_by_label("Hold").fill("5")
    party.get_by_label("Protect").select_option("Prince")
    expect(foes.get_by_label("Defeat").locator("option")).to_have_text(["add…", "Asha", "Prince"])
    foes.get_by_label("Defeat").select_option("Prince")
    foes.get_by_label("They start surprised").check()
    foes.get_by_label("Hold").fill("6")
    expect(foes.locator(".field .mistake")).to_contain_text("this goal can never be met")
    accessible(page)
    foes.get_by_label("Hold").fill("")

    editing.pick("Conditions")
    editing.add("Conditions", "dazzled")
    page.get_by_label("Add to Their rolls").select_option("attack")
    editing.group("dazzled").get_by_label("attack", exact=True).fill("-2")
    expect(page.locator(".does")).to_have_text("-2 dice on attack rolls.")
    accessible(page)
    editing.pick("Places")
    page.locator(".place", has_text="gate").press("Enter")
    page.get_by_label("Ground at gate").select_option("dazzled")
    editing.pick("Asha")
    editing.add("Items", "flash")
    expect(editing.group("flash").locator(".mistake")).to_contain_text("Say what it heals")
    editing.group("flash").get_by_label("Gives").select_option("dazzled")

    data = editing.data()
    assert data["goals"] == {
        "Party": {"hold": "5", "protect": ["Prince"]},
        "Assassins": {"defeat": ["Prince"]},
    }
    assert (data["surprised"], data["ground"]) == (["Assassins"], {"gate": ["dazzled"]})
    assert data["sides"]["Party"][0]["items"] == {"flash": {"condition": "dazzled"}}

    page.get_by_label("The GM's own").check()
    press(page, "Keep in the bestiary")
    expect(page.locator(".notice")).to_contain_text("needs dazzled, which only this encounter has")
    press(page, "Keep dazzled too")
    expect(page.locator(".notice")).to_contain_text("Kept for any fight")
    page.goto(f"{server.url}#/edit/+/pathwalker")
    press(page, "From the bestiary, to Party")
    press(page.locator(".foes > li", has_text="Asha"), "Add")
    page.locator(".cast").get_by_role("button", name="Asha").first.click()
    expect(editing.group("flash")).to_contain_text("-2 dice on attack rolls.")


def test_a_name_is_followed_wherever_it_is_used_in_one_step(server, visit):
    text = PRINCE + SITUATION
    editing = Editing(server, visit, text)
    page = editing.page
    # Each new name passes through one that is in use.
    for part, label, old, new in [
        ("Prince", "Name *", "Prince", "Ashan"),
        ("Conditions", "Name of condition 1", "muddy", "cover of mud"),
        ("Places", "Name of place 1", "ford", "gateway"),
        ("Goals", "Name of side 2", "Assassins", "Party foes"),
    ]:
        editing.pick(part)
        editing.retype(label, new)
        assert editing.text() == text.replace(old, new)
        page.keyboard.press("Control+z")
        assert editing.text() == text

    editing.pick("Prince")
    press(page, re.compile("^Remove$"))
    expect(page.locator(".notice")).to_contain_text("out of the goals of Party and Assassins")
    editing.pick("Conditions")
    press(page, "Remove muddy")
    assert editing.data()["ground"] == {"ford": ["cover"]}
    editing.pick("Places")
    press(page, "Remove ford")
    data = editing.data()
    assert (data["goals"]["Party"], data["ground"]) == ({"protect": ["Asha"]}, {})
    for _ in range(3):
        press(page, "Undo")
    assert editing.text() == text


def test_dice_have_a_track_where_the_game_has_several(server, visit):
    starter = server.api.get("/rulesets").json()
    text = next(game["starter"] for game in starter if game["name"] == "greytavern")
    editing = Editing(server, visit, text + "conditions:\n  cut: {damage: 1d6 body, heal: 2}\n")
    page = editing.page
    editing.pick("Conditions")
    expect(page.get_by_label("Damage to Might", exact=True)).to_have_value("1d6")
    expect(page.locator(".field .mistake")).to_have_text("Pick the track.")
    page.get_by_label("Track 1 of Heal").select_option(label="Might")
    page.get_by_label("Damage", exact=True).select_option(label="Wit")
    page.keyboard.type("1d4")
    cut = {"damage": {"body": "1d6", "wit": "1d4"}, "heal": {"body": "2"}}
    assert editing.data()["conditions"] == {"cut": cut}
