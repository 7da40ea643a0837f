"""Goals, conditions, ground and items on the fight's screens."""

import json

from games import PLACES, walker
from network import Network
from playwright.sync_api import expect
from screens import accessible, press, sent

POTION = {"potion": {"uses": 2, "heal": 3}}


def begun(server, **keys):
    """Ann is up, and all dice are real. Her axe is 4d6."""
    party = [walker("Ann", items=POTION), walker("<b>Prince</b>", npc=True)]
    sides = {"Party": party, "Foes": [walker("Orc")]}
    text = json.dumps({"ruleset": "pathwalker", "places": PLACES, "sides": sides, **keys})
    fight = server.start(text=text, typed_dice=True)
    server.do(fight, "6", "5")
    return fight


def enter(page):
    sent(page, lambda: page.keyboard.press("Enter"))


def test_goals_are_shown_revealed_and_changed_and_end_the_fight(server, visit):
    goals = {"Party": {"hold": 3}, "Foes": {"defeat": ["<b>Prince</b>"], "secret": True}}
    fight = begun(server, goals=goals)
    page = visit(f"{server.url}#/fight/{fight}")
    seat = visit(server.link(fight, "Ann")["url"], width=390)
    shown, public = (own.get_by_role("group", name="Goals") for own in (page, seat))
    expect(shown).to_contain_text("Foes secret Defeat <b>Prince</b>")
    expect(public).to_have_text("Party Hold for 3 rotations 3 to go, with this one")

    shown.get_by_role("button", name="Foes").click()
    sent(page, lambda: press(page, "Reveal it to the players"))
    expect(public).to_contain_text("Foes Defeat <b>Prince</b>")

    shown.get_by_role("button", name="Party").click()
    page.get_by_label("Get somewhere").select_option("Escape by")
    page.get_by_label("The place").select_option("ford")
    page.get_by_label("Who must get there").select_option("Ann")
    page.get_by_text("It loses by any of these").click()
    accessible(page)
    with page.expect_request("**/commands") as request:
        enter(page)
    assert request.value.post_data_json["keys"] == {"escape": "ford", "who": ["Ann"]}

    seat.locator(".moves").get_by_role("button", name="escape").click()
    accessible(seat)
    sent(seat, lambda: press(seat, "Go"))
    for ending in (page.locator(".ended"), seat.locator(".banner")):
        expect(ending).to_contain_text("Party met their goal, to get Ann out by ford.")
        expect(ending).not_to_contain_text("standing")


def test_a_condition_is_made_up_in_a_few_taps_and_kept(server, visit):
    fight = begun(server)
    page = visit(f"{server.url}#/fight/{fight}")
    axe = page.locator(".card", has_text="axe")
    page.get_by_role("region", name="Order").get_by_role("button", name="Ann").click()
    page.keyboard.type("gmarked")
    enter(page)
    expect(page.locator(".order .chip.effect")).to_have_text("marked tag")

    page.keyboard.press("g")
    press(page, "Make one up")
    page.get_by_label("Lasts").select_option("to the end of Ann's next turn")
    page.get_by_label("Their rolls, attack: less").dblclick()
    accessible(page)
    enter(page)
    expect(axe).to_contain_text("2d6")
    expect(axe).to_contain_text("hindered")
    expect(page.locator(".undo small")).to_have_text("hindered on Ann")
    on = page.get_by_label("On Ann", exact=True)
    expect(on).to_contain_text("A plain tag, which changes no roll.")
    expect(on).to_contain_text("-2 dice on attack rolls. Lasts until the end of Ann's")
    sent(page, on.get_by_label("Remove hindered").click)
    expect(axe).to_contain_text("4d6")

    def kept():
        shelf = server.api.get("/conditions/pathwalker").json()
        return {own["name"]: own["rules"] for own in shelf}

    page.keyboard.press("g")
    page.get_by_label("Keep hindered").click()
    page.get_by_label("Stop keeping hindered").click()
    expect(page.get_by_label("Keep hindered")).to_be_visible()
    assert kept() == {}
    press(page, "Put it back")
    expect(page.get_by_label("Stop keeping hindered")).to_be_visible()
    assert kept() == {"hindered": {"rolls": {"attack": -2}, "turns": 1}}


def test_quick_changes_to_ground_and_items_all_count_on_a_slow_link(server, visit):
    conditions = {"dim": {"against": {"attack": -1}}, "muddy": {"rolls": {"defense": -1}}}
    fight = begun(server, conditions=conditions)
    network = Network()
    page = visit(f"{server.url}#/fight/{fight}", network=network)
    seat = visit(server.link(fight, "Ann")["url"], width=390)
    press(page, "Ground")
    for name in conditions:
        page.get_by_label("bank", exact=True).select_option(name)
    page.get_by_role("region", name="Order").get_by_role("button", name="Ann").click()
    page.keyboard.press("i")
    page.get_by_label("potion: more").dblclick()
    for _ in range(4):
        network.next_command().reply()
    for own in (page, seat):
        expect(own.locator(".card", has_text="potion")).to_contain_text("4 left")

    seat.get_by_role("button", name="bank, near").click()
    expect(seat.locator(".destination")).to_contain_text("muddy -1 die on defense rolls.")
    expect(seat.locator(".board .chip")).to_have_text(list(conditions))
    seat.get_by_text("Hand over an item").click()
    seat.get_by_role("combobox", name="To").select_option("<b>Prince</b>")
    sent(seat, seat.get_by_role("button", name="Hand it over").dblclick)
    rows = server.picture(fight)["view"]["combatants"]
    assert [rows[name]["items"]["potion"]["uses"] for name in ("Ann", "<b>Prince</b>")] == [3, 1]
    accessible(page)

    press(page, "Share")
    expect(page.locator(".link h3")).to_have_text(["The players' screen", "Ann's seat"])


def test_players_who_lose_to_a_secret_goal_are_told_that_their_own_failed(gm):
    prince = ["<b>Prince</b>"]
    goals = {"Party": {"protect": prince}, "Foes": {"defeat": prince, "secret": True}}
    fight = begun(gm, goals=goals)
    gm.do(fight, "damage <b>Prince</b> 10")
    public = gm.get("/table", headers=gm.as_seat(fight)).json()["view"]
    assert public["reason"] == "Party failed to protect <b>Prince</b>."
    assert gm.picture(fight)["view"]["reason"] == "Foes met their goal, to defeat <b>Prince</b>."
