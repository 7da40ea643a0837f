"""From one fight to the next, in real Chromium."""

import json

from games import fighter, walker
from playwright.sync_api import expect
from screens import accessible, command, log, press, sent


def fight_of(server, ruleset, party, foes, **more):
    text = json.dumps({"ruleset": ruleset, "sides": {"Party": party, "Foes": foes}, **more})
    return server.start(text=text, seed=2)


def test_the_party_its_rulings_and_its_phones_go_on_to_a_new_encounter(server, visit):
    rulings = {"actions_per_turn": 3}
    fight = fight_of(
        server, "pathwalker", [walker("Ann", life=9)], [walker("Foe")], rulings=rulings
    )
    phone = visit(server.link(fight, "Ann")["url"], 390)
    server.do(fight, "damage Ann 4", "surrender Foes")
    gm = visit(f"{server.url}#/fight/{fight}")
    press(gm, "Go on as a campaign")
    gm.get_by_label("Prepare an encounter").select_option(label="Example: Duel on the bridge")
    command(gm, "note a redraw")
    press(gm, "Start Duel on the bridge")
    expect(phone.locator("h1")).to_contain_text("Duel on the bridge")
    expect(log(gm)).to_contain_text("actions_per_turn is 2 here, and was 3 there")

    gm.go_back()  # That was the wrong one.
    press(gm, "Take it back")
    expect(gm.locator("h1")).to_contain_text("Between fights")
    gm.get_by_role("link", name="New encounter").click()
    gm.get_by_label("Title").fill("The road home")
    expect(gm.get_by_role("navigation", name="Parts")).not_to_contain_text("Wren")
    expect(gm.get_by_role("navigation", name="Parts")).to_contain_text("Life 5/9")
    expect(gm.locator("h1")).to_contain_text("saved")
    gm.reload()
    expect(gm.locator(".for-campaign")).to_contain_text("from its party as it is now")
    accessible(gm)
    press(gm, "Start the fight")
    expect(phone.locator("h1")).to_contain_text("The road home")
    expect(phone.locator(".order")).to_contain_text("5/9")
    expect(log(gm)).not_to_contain_text("actions_per_turn")


def test_a_new_encounter_has_the_kept_party_and_offers_the_fields_that_it_lacks(server, visit):
    server.api.post("/sheets/aspect/party", json=fighter("Ann")).raise_for_status()
    page = visit(f"{server.url}#/edit/+/aspect")
    server.api.delete("/sheets/aspect/party", params={"name": "Ann"})
    expect(page.get_by_label("Name *")).to_have_value("Ann")
    page.get_by_label("Add to Spells").fill("blast")
    page.get_by_label("Add to Spells").press("Enter")
    blast = page.get_by_role("group", name="blast")
    blast.get_by_label("Aspect *").select_option("control")
    blast.get_by_label("Cost *").fill("1")
    blast.get_by_label("Damage", exact=True).fill("2d6")
    blast.get_by_label("Area").select_option("small")
    press(page, "Start a campaign with this party")
    expect(page.locator(".notice")).to_contain_text("Mend what is marked")
    expect(blast.locator(".field .mistake")).to_contain_text("Pick the Aspect")
    blast.get_by_label("Resisted with").select_option("tact")
    expect(page.locator(".mistake")).to_have_count(0)


def test_a_seat_sees_its_own_numbers_and_is_up_again_after_the_tactics(server, visit):
    blast = {"aspect": "control", "damage": "1d4", "cost": 1, "area": "large", "resist": "tact"}
    ann = fighter("Ann", hp=40, aspects={"reflex": 30}, spells={"blast": blast})
    fight = fight_of(server, "aspect", [ann], [fighter("Rat", count=2)])
    server.do(fight, "auto Foes", "dice typed Party")
    phone = visit(server.link(fight, "Ann")["url"], 390)
    for round_number in (2, 3):
        sent(phone, lambda: press(phone, "End my turn"))
        expect(phone.locator("h1")).to_contain_text(f"Round {round_number}")
    phone.get_by_text("Your sheet").click()
    expect(phone.locator(".own")).to_contain_text("Evasion")
    press(phone, "blast")
    for rat in ("Rat 1", "Rat 2"):
        press(phone, rat)
    sent(phone, phone.locator(".go .primary").click)
    expect(phone.locator(".question")).to_contain_text("blast on Rat 1 and Rat 2")
    accessible(phone)


def test_an_encounters_own_party_gives_way_to_a_campaigns_in_a_step_to_undo(server, visit):
    campaign = server.api.post("/campaigns", json={"example": "docking-ring"}).json()["id"]
    starter = next(g["starter"] for g in server.api.get("/rulesets").json() if g["name"] == "axiom")
    name = server.api.post("/encounters", json={"text": starter}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}/+/{campaign}")
    expect(page.locator(".notice")).to_contain_text("has taken the place of Edda")
    press(page, "Undo: putting in the party")
    expect(page.locator(".cast")).to_contain_text("Edda")
    press(page, "Put in the party as it is now")
    expect(page.locator(".cast")).to_contain_text("Lio")
    press(page, "Start the fight")
    expect(page.locator(".order")).to_contain_text("Lio")
    expect(page.locator(".order")).not_to_contain_text("Edda")
