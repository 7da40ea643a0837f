"""Campaigns, in real Chromium."""

import json
import re

from games import walker
from playwright.sync_api import expect
from screens import accessible, command, log, press, sent
from serving import Server

POTION = {"potion": {"heal": "3", "uses": 2}}


def encounter(title, party=None, foes=None):
    party = party or [walker("Ann", items=POTION), walker("Bo")]
    sides = {"Party": party, "Foes": foes or [walker("Orc", count=2)]}
    return json.dumps({"ruleset": "pathwalker", "title": title, "sides": sides})


class Played:
    """A campaign that has had one fight, in which Ann lost 6 and Orc 2 lost 4."""

    def __init__(self, server, *prepared):
        self.server, api = server, server.api
        self.first = server.start(text=encounter("Ford"), seed=1)
        server.do(self.first, "damage Ann 6", 'damage "Orc 2" 4', "end")
        self.id = api.post("/campaigns", json={"after": self.first}).json()["id"]
        self.url = f"{server.url}#/campaign/{self.id}"
        kept = (api.post("/encounters", json={"text": encounter(own)}) for own in prepared)
        self.prepared = [own.json()["name"] for own in kept]
        api.patch(f"/campaigns/{self.id}", json={"prepared": self.prepared}).raise_for_status()

    def view(self):
        return self.server.api.get(f"/campaigns/{self.id}").json()

    def do(self, *lines):
        self.server.do(self.view()["now"], *lines)

    def link(self, seat=""):
        return self.server.link(self.view()["now"], seat)["url"]


def pick(page, name):
    page.locator(".roster").get_by_role("button", name=name).click()


def row(page, name):
    return page.locator(".who", has_text=name).first


def test_a_party_that_is_made_a_campaign_is_renamed_there_and_stays_one_party(server, visit):
    name = server.api.post("/encounters", json={"text": encounter("Mill")}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}")
    press(page, "Start a campaign with this party")
    pick(page, "Ann")
    press(page, "More")
    page.locator(".selected").get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("Anna")
    sent(page, lambda: page.keyboard.press("Enter"))

    # From the home page it cannot be started, or kept again, with the sheets in its file.
    page.get_by_role("link", name="Fracas").click()
    link = page.get_by_role("link", name=re.compile("^Mill"))
    expect(link).to_contain_text("for Ann's party")
    expect(page.get_by_role("button", name="Start Mill")).to_have_count(0)
    link.click()
    expect(page.locator(".cast section").first.locator("b")).to_have_text(["Anna", "Bo"])
    expect(page.get_by_role("button", name="Start a campaign")).to_have_count(0)
    press(page, "Start the fight")
    expect(page.locator(".order .side-0")).to_have_count(2)
    expect(page.locator(".order")).to_contain_text("Anna")


def test_a_character_cannot_be_changed_in_an_encounter_and_keeps_their_phone(server, visit):
    played = Played(server)
    phone, page = visit(played.link("Ann"), 390), visit(played.url)
    press(page, "+ A character or a foe")
    page.get_by_role("combobox", name="Foe", exact=True).select_option("Orc 2")
    page.get_by_label("A new name").fill("Grim")
    page.keyboard.press("Enter")
    expect(row(page, "Grim")).to_contain_text("6/10")
    page.get_by_role("link", name="New encounter").click()
    press(page, "+ Grim, the kept foe")
    expect(page.locator(".numbers")).to_contain_text("Now: Life 6/10")
    press(page, re.compile("^Ann"))
    expect(page.locator(".numbers")).to_contain_text("Life 4/10, potion \u00d72")
    expect(page.get_by_label("Name *")).to_have_count(0)
    page.get_by_label("Place").select_option("hilltop")
    accessible(page)

    press(page, "The file as text")
    box = page.get_by_label("Its text")
    box.fill(box.input_value().replace("name: Ann", "name: Anna"))
    press(page, "Start the fight")
    expect(page.locator(".notice")).to_contain_text("is not as the campaign has them")
    assert played.view()["between"]
    press(page, "Undo: the file's text")
    press(page, "Start the fight")
    expect(row(page, "Ann")).to_contain_text("hilltop")
    expect(row(page, "Grim")).to_contain_text("6/10")
    assert [own["played"] for own in played.view()["prepared"]] == [True]

    played.do("rename Ann Anna")
    while server.picture(played.view()["now"])["view"]["actor"] != "Anna":
        played.do("next")
    expect(phone.locator("h1")).to_contain_text("Anna")
    expect(phone.get_by_role("button", name="axe")).to_be_visible()


def test_one_who_is_absent_stays_out_of_a_prepared_encounter_until_brought_in(server, visit):
    played = Played(server, "Bridge")
    phone, page = visit(played.link("Bo"), 390), visit(played.url)
    pick(page, "Bo")
    sent(page, lambda: press(page, "Absent"))
    expect(phone.locator(".mydesk")).to_contain_text("Bo is absent")
    press(page, "Start Bridge")
    expect(phone.locator("h1")).to_contain_text("Bridge")
    expect(phone.locator(".mydesk")).to_contain_text("Bo is absent")
    expect(page.locator(".order")).to_contain_text("Orc 1")
    expect(page.locator(".order")).not_to_contain_text("Bo")
    press(page, "Add")
    sent(page, lambda: press(page, "Bring back Bo"))
    expect(phone.locator(".order")).to_contain_text("Bo")

    command(page, "end")
    press(page, "Go on")
    expect(page.locator("h1")).to_contain_text("Between fights")
    command(page, "retire Bo")
    expect(phone.locator(".mydesk")).to_contain_text("Bo has retired")
    sent(page, lambda: press(page, "Bring Bo back"))
    expect(phone.get_by_role("button", name="heal")).to_be_visible()


def test_the_phones_leave_a_wrong_fight_after_a_restart_and_get_new_codes(tmp_path, visit):
    server = Server(tmp_path, lan=True)
    try:
        played = Played(server, "Wrong", "Right")
        old = played.link("Ann")
        page = visit(played.url, expecting=["WebSocket", "ERR_"])
        press(page, "Start Wrong")
        expect(page.locator("h1")).to_contain_text("Wrong")
        first, server = server, Server(tmp_path, lan=True)
        first.stop()

        page.goto(f"{server.url}#/campaign/{played.id}")
        expect(page.get_by_role("alert")).to_contain_text("address has changed")
        new = page.get_by_label("Link to Ann's seat").input_value()
        assert new == old.replace(first.base, server.base)
        phone = visit(new, 390, expecting=["WebSocket"])
        expect(phone.locator("h1")).to_contain_text("Wrong")
        accessible(page)
        press(page, "They all have them")
        expect(page.get_by_text("address has changed")).to_have_count(0)

        # This deletes that fight, and the link lives on.
        press(page, "Take it back")
        expect(phone.locator("h1")).to_contain_text("Between fights")
        phone.reload()
        expect(row(phone, "Ann")).to_contain_text("4/10")
        expect(page.get_by_text("Taken back (1)")).to_be_visible()
        press(page, "Start Right")
        expect(phone.locator("h1")).to_contain_text("Right")
    finally:
        server.stop()


def test_heals_need_no_overrule_and_one_undo_goes_through_inputs_and_steps(server, visit):
    played = Played(server)
    page, tv = visit(played.url), visit(played.link())
    press(page, "Ann: potion")
    sent(page, lambda: page.keyboard.press("Enter"))
    expect(row(tv, "Ann")).to_contain_text("7/10")
    expect(log(page)).not_to_contain_text("overrules")
    accessible(page)

    # What is typed outlasts the new part that keeping a foe begins.
    page.get_by_label("A note for the journal").fill("Half a thought")
    held = []
    page.route("**/foes?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/foes?*"):
        press(page, "+ A character or a foe")
    page.get_by_label("A new name").fill("Grim")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("nobody was kept")
    held[0].continue_()
    expect(page.get_by_role("option", name="Orc 1")).to_have_count(1)
    page.get_by_label("A new name").click()
    page.keyboard.press("Enter")
    expect(row(page, "Grim")).to_be_visible()
    expect(page.get_by_role("region", name="Log", exact=True)).to_contain_text("potion")
    expect(page.get_by_label("A note for the journal")).to_have_value("Half a thought")
    command(page, "note Dawn")
    expect(log(tv)).to_contain_text("Dawn")
    assert "Grim" not in tv.content()

    history = page.locator(".turn")
    steps = ("note", "adding Grim", "Ann: potion", "going on from Ford")
    for undone in steps:
        history.get_by_role("button", name=f"Undo {undone}").dblclick()
    expect(page.get_by_text("This fight is over")).to_be_visible()
    expect(tv.locator("h1")).not_to_contain_text("Between fights")
    for redone in reversed(steps):
        history.get_by_role("button", name=f"Redo {redone}").click()
    expect(log(page)).to_contain_text("Dawn")
    expect(row(page, "Ann")).to_contain_text("7/10")

    page.get_by_role("link", name=re.compile("^Ford")).click()
    expect(page.get_by_role("alert").first).to_contain_text("no longer reach the party")
    expect(page.get_by_role("button", name="Go on")).to_have_count(0)


def test_an_undo_whose_reply_is_lost_counts_once_and_a_late_rest_is_refused(server, visit):
    played = Played(server, "Moor")
    played.do("absent Bo")
    step = {key: played.view()[key] for key in ("now", "version")}
    server.api.post(f"/campaigns/{played.id}/foes", json=step | {"who": "Orc 1", "name": "Grim"})
    page = visit(played.url, expecting=["ERR_FAILED", "409"])
    page.route("**/undo", lambda route: route.fetch() and route.abort(), times=1)
    press(page, "Undo adding")
    expect(page.locator(".turn")).to_contain_text("absent Bo")
    with page.expect_response("**/undo"):
        press(page, "Try again")
    assert played.view()["undoes"] == "absent Bo"

    # Another tab starts a fight while a rest is on its way.
    def overtaken(route):
        server.start(campaign=played.id, prepared=played.prepared[0])
        route.continue_()

    page.route("**/commands", overtaken)
    press(page, re.compile("^Rest"))
    expect(page.locator(".notice")).to_contain_text("Rest · The campaign has moved on")
    expect(page.get_by_role("button", name="Go to the fight")).to_be_visible()


def test_one_phone_plays_two_characters_between_fights_and_in_one(server, visit):
    played = Played(server, "Gate")
    page = visit(played.url, 390)
    press(page, "Share")
    page.get_by_text("One link for several").click()
    for name in ("Ann", "Bo"):
        page.get_by_role("checkbox", name=name).check()
    press(page, "Make their link")
    phone = visit(
        page.get_by_label(re.compile("Link to (Ann and Bo|Bo and Ann)")).input_value(), 390
    )
    switch = phone.get_by_role("group", name="Whom you play")
    switch.get_by_role("button", name="Ann").click()
    phone.get_by_text("Hand over an item").click()
    phone.get_by_role("combobox", name="To", exact=True).select_option(label="Bo")
    sent(phone, lambda: press(phone, "Hand it over"))

    played.do("dice typed Party")
    expect(page.locator(".on")).to_contain_text("Real dice")
    switch.get_by_role("button", name="Bo").click()
    press(phone, "heal")
    sent(phone, phone.locator(".go .primary").click)
    phone.keyboard.press("2")
    sent(phone, lambda: phone.keyboard.press("Enter"))
    expect(log(phone)).to_contain_text("Ann regains 2")
    expect(phone.locator("h1")).to_contain_text("Bo ·")
    accessible(phone)
    with phone.expect_download() as saved:
        press(phone, "Save the journal")
    assert "Ann hands potion to Bo" in saved.value.path().read_text(encoding="utf-8")

    fight = server.start(campaign=played.id, prepared=played.prepared[0], seed=1)
    while server.picture(fight)["view"]["prompt"]:
        server.do(fight, "_")
    while server.picture(fight)["view"]["actor"] != "Ann":
        server.do(fight, "next")
    expect(phone.locator(".banner.mine")).to_contain_text("Ann")
    expect(phone.locator("h1")).to_contain_text("Ann ·")
    switch.get_by_role("button", name="Bo").click()
    expect(phone.locator("h1")).to_contain_text("Bo ·")
    expect(phone.locator(".carried")).to_contain_text("potion 1 left")


def test_prepared_encounters_are_ordered_and_have_the_chance_of_the_party_now(server, visit):
    played = Played(server, "Cave", "Keep")
    page = visit(played.url)
    asked = []

    def forecast(route):
        asked.append(route.request.post_data_json)
        share = played.view()["characters"][0]["tracks"]["life"] / 20
        rate = {"rate": share, "low": 0.1, "high": 0.6}
        route.fulfill(json={"wins": {"Party": rate}, "party": "Party", "fights": 200})

    titles = page.locator(".prepared b")
    press(page, "Move Keep earlier")
    expect(titles).to_have_text(["Keep", "Cave"])
    press(page, "Take Keep off")
    expect(titles).to_have_text(["Cave"])
    press(page, "Put it back")
    expect(titles).to_have_text(["Keep", "Cave"])

    page = visit(server.url, forecasts=True)
    page.route("**/forecasts", forecast)
    page.goto(played.url)
    expect(page.locator(".prepared strong")).to_have_text(["20% to win"] * 2)
    assert {own["campaign"] for own in asked} == {played.id}
    press(page, re.compile("^Rest"))
    expect(page.locator(".prepared strong")).to_have_text(["50% to win"] * 2)
    page.unroute_all(behavior="ignoreErrors")


def test_home_exports_imports_deletes_and_restores_a_campaign(server, visit):
    played = Played(server)
    page = visit(server.url)
    press(page, f"More for {played.view()['name']}")
    page.get_by_label("Name", exact=True).fill("<i>Saga</i>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="<i>Saga</i>")).to_be_visible()
    expect(page.locator(f'a[href="#/fight/{played.first}"]')).to_have_count(0)
    with page.expect_download() as saved:
        press(page, "Export the campaign")
    press(page, re.compile("^Delete$"))
    expect(page.get_by_role("link", name="<i>Saga</i>")).to_have_count(0)
    press(page, "Bring it back")
    expect(page.get_by_role("link", name="<i>Saga</i>")).to_be_visible()
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.locator("h1")).to_contain_text("<i>Saga</i>-2")

    played.do("rest")
    page.go_back()
    page.get_by_text("Dated copies").click()
    accessible(page)
    press(page, "Restore Ann's party")
    expect(row(page, "Ann")).to_contain_text("4/10")
    assert played.view()["characters"][0]["tracks"] == {"life": 10}
