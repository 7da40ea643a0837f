"""The editor's forecast, Balance, and the party's chances."""

import json
import re

from games import fighter
from playwright.sync_api import expect
from screens import accessible, command, press

from fracas.engine import is_compiled

SHARES_SERVER = True
BALANCE = re.compile("/forecasts/balance")


def aborting(page, address):
    return page.expect_event("requestfailed", lambda request: bool(address.search(request.url)))


def forecasting(server, visit, text, forecasts=True):
    name = server.api.post("/encounters", json={"text": text}).json()["name"]
    page = visit(f"{server.url}#/edit/{name}", forecasts=forecasts)
    page.set_default_timeout(120_000)
    return page


def settled_wins(page):
    """A change unsettles the forecast at once, so this is never the one from before it."""
    return int(page.locator(".forecast[data-state=settled] .heading b").inner_text().strip("<>%"))


def test_the_editor_forecasts_and_balances(server, visit):
    page = forecasting(server, visit, server.api.get("/examples/first-blood").json()["text"])
    forecast = page.get_by_role("region", name="Forecast")
    even = settled_wins(page)
    expect(forecast.get_by_text("the slow build")).to_have_count(0 if is_compiled() else 1)
    page.get_by_label("HP *").fill("3")
    assert settled_wins(page) < even - 20

    # While the new value is not saved, nothing can be forecast but the old encounter.
    forecast.get_by_label("Change").press("ArrowDown")
    expect(forecast.locator("form option:checked")).to_have_text("Dame Orsolya: HP")
    saves, asked = [], []
    page.route("**/drafts", lambda route: saves.append(route), times=1)
    page.on("request", lambda request: request.url.endswith("/forecasts") and asked.append(request))
    with page.expect_request("**/drafts"):
        press(page, "Balance to 80%")
    did = re.compile(r"changed “Dame Orsolya: HP” from 7 to \d+")
    expect(forecast).to_contain_text(did, timeout=120_000)
    expect(forecast.locator(".heading b")).to_be_hidden()
    assert asked == []
    saves[0].continue_()
    assert abs(settled_wins(page) - 80) < 15
    forecast.get_by_text("Who deals, takes and goes down").click()
    accessible(page)
    for part in ("Pell", "Rulings and words", "Dame Orsolya"):
        press(page, re.compile(f"^{part}"))
        expect(forecast).to_contain_text(did)
    press(page, "Put it back")
    expect(page.get_by_label("HP *")).to_have_value("7")
    expect(forecast).not_to_contain_text(did)

    page.get_by_label("HP *").fill("many")
    expect(forecast).to_contain_text("once the mistakes are mended")


def test_a_forecast_sharpens_in_place_and_follows_the_enemies_cunning(server, visit):
    foes = [{"name": "Sack", "hp": 1, "evasion": 1, "tactics": "flee 25%"}]
    text = json.dumps({"ruleset": "aspect", "sides": {"Party": [fighter("Ann")], "Foes": foes}})
    page = forecasting(server, visit, text, forecasts="with rulings")
    forecast = page.get_by_role("region", name="Forecast")
    size = forecast.bounding_box()
    expect(forecast).to_contain_text("No ruling by itself moves", timeout=120_000)
    expect(forecast).to_contain_text(re.compile(r"%played carelessly.*Party: each does what pays"))
    expect(forecast).to_contain_text("won by Party: the losers are all down")
    assert forecast.bounding_box() == size

    cunning = forecast.get_by_label("The other side is")
    expect(cunning).to_have_value("cunning")
    cunning.select_option("careless")
    expect(forecast).to_contain_text("simple, flee 25% (Foes)", timeout=120_000)
    expect(cunning).to_have_value("careless")
    press(page, "Undo: making the enemies careless")
    expect(cunning).to_have_value("cunning")


def test_the_forecast_balance_and_report_start_from_a_campaigns_party(server, visit):
    sides = {"Party": [fighter("Ann", hp=20)], "Foes": [fighter("Foe")]}
    text = json.dumps({"ruleset": "aspect", "title": "Ford", "tactics": "simple", "sides": sides})
    campaign = server.api.post("/campaigns", json={"text": text, "name": "Saga"}).json()
    server.do(campaign["now"], "damage Ann 19")
    page = forecasting(server, visit, text)
    fresh = settled_wins(page)
    page.goto(f"{page.url}/+/{campaign['id']}")
    expect(page.locator(".forecast")).to_contain_text("as it is now")
    assert settled_wins(page) < fresh - 40

    page.get_by_text("Who deals, takes and goes down").click()
    with page.expect_download() as download:
        press(page, "Download the report")
    assert "Saga" in download.value.path().read_text(encoding="utf-8")

    # A Balance that is still out when the party has rested was of another party.
    held = []
    page.route(BALANCE, lambda route: held.append(route), times=1)
    with page.expect_request(BALANCE) as balance:
        press(page, "Balance to 80%")
    assert balance.value.post_data_json["campaign"] == campaign["id"]
    with aborting(page, BALANCE):
        server.do(campaign["now"], "restore Ann 19")
    expect(page.locator(".forecast")).to_contain_text("The party changed, so Balance stopped.")
    assert abs(settled_wins(page) - fresh) < 10
    page.get_by_role("navigation").get_by_role("button", name="Foe", exact=True).click()
    expect(page.get_by_label("HP *")).to_have_value("9")
    expect(page.locator(".notice")).to_have_count(0)


#: Gives the page lines of a balance one at a time, which `page.route` cannot.
STREAM = """() => {
    const real = fetch;
    window.fetch = async (url, options) => {
        if (!url.includes("/balance")) return real(url, options);
        window.asked = { ...JSON.parse(options.body), signal: options.signal };
        const start = (stream) => { window.say = (text) => stream.enqueue(text); };
        return new Response(new ReadableStream({ start }).pipeThrough(new TextEncoderStream()));
    };
}"""


def test_balance_shows_its_progress_stops_and_offers_a_number_that_can(server, visit):
    sides = {"Party": [fighter("Ann")], "Foes": [fighter("Foe")]}
    text = json.dumps({"ruleset": "aspect", "tactics": "simple", "sides": sides})
    page = forecasting(server, visit, text)
    forecast = page.get_by_role("region", name="Forecast")
    change = forecast.get_by_label("Change")
    expect(change).to_be_visible(timeout=120_000)  # It is hidden until the first figure.
    expect(change.locator("option:checked")).to_have_text("Whichever number works")

    # A forecast that is still out when the encounter changes is aborted.
    page.route("**/forecasts", lambda _: None)
    with page.expect_request("**/forecasts"):
        page.get_by_label("Title").fill("A")
    with aborting(page, re.compile("/forecasts$")):
        page.get_by_label("Title").fill("B")

    def asks(vary):
        page.wait_for_function("(vary) => window.asked?.vary === vary", arg=vary)

    def say(**line):
        text = json.dumps(line) + "\n"
        page.evaluate("(text) => { say(text.slice(0, 9)); say(text.slice(9)); }", text)

    def found(vary, win):
        asked = {"text": text, "vary": vary, "win": win, "fights": 20}
        return server.api.post("/forecasts/balance", json=asked).json()

    page.evaluate(STREAM)
    press(page, "Balance to 80%")
    asks(None)
    some = found("Foe.hp=3..4", 0.8)
    so_far = {"nearest": some["tried"][0], "playing": 6, "done": 0.4, "passed": ["Foe: Armor"]}
    say(progress={key: some[key] for key in some.keys() - {"notes"}} | so_far)
    expect(forecast.get_by_role("listitem")).to_have_text(
        [re.compile(r"3 wins >?\d+%"), re.compile(r"4 wins >?\d+%"), "6 playing…"]
    )
    expect(forecast.get_by_role("progressbar")).to_have_attribute("value", "400")
    accessible(page)
    press(page, "Stop")
    expect(forecast.get_by_role("button", name="Use 3 anyway")).to_be_visible()
    assert page.evaluate("asked.signal.aborted")

    change.select_option(label="Foe: Reflex")
    press(page, "Balance to 80%")
    asks("Foe.aspects.reflex")
    say(result=found("Foe.reflex=3..4", 0))
    expect(forecast).to_contain_text("“Foe: Reflex” cannot reach 80%")
    asks(None)
    say(result=(other := found(None, 0.8)))
    press(page, "Use that instead")
    expect(page.get_by_label("HP *")).to_have_value(str(other["value"]))
    expect(forecast.get_by_role("button", name="Put it back")).to_be_visible()
    page.get_by_label("Armor").fill("1")
    expect(page.locator(".balanced p")).to_have_text(re.compile(rf"to {other['value']}\.$"))
    page.get_by_label("HP *").fill("777")
    expect(page.locator(".balanced p")).to_have_count(0)


def test_the_gm_sees_the_partys_chances(server, visit):
    url = f"{server.url}#/fight/{server.start(example='first-blood', seed=1)}"
    page, other = visit(url, forecasts=True), visit(url, forecasts=True)
    page.set_default_timeout(90_000)
    chances = page.get_by_role("region", name="The party's chances")

    def settled():
        page.locator(".chances[data-state=settled]").wait_for()
        return int(chances.locator("b").inner_text().strip("<>%"))

    before = settled()
    expect(chances).to_contain_text(re.compile(r"\d+ to \d+%"))
    held = []
    page.route("**/forecast?fights=2000", lambda route: held.append(route))
    with page.expect_request("**/forecast?fights=2000"):
        command(page, "damage Dame 5")
    # The longer run tries more plans, so no interval is claimed before it is in.
    expect(chances).to_contain_text("a first look")
    expect(chances).not_to_contain_text(re.compile(r"\d+ to \d+%"))
    page.unroute("**/forecast?fights=2000")
    assert settled() > before
    # Two screens on one fight both get their figure.
    expect(other.locator(".chances[data-state=settled] b")).to_have_text(
        chances.locator("b").inner_text(), timeout=90_000
    )
    accessible(page)
    press(page, "Hide the party's chances")
    expect(chances).not_to_contain_text("%")
