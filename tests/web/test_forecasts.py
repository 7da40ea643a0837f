"""Forecasts for the screens: their routes, and how they give way."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest
from games import fighter
from scene import ENCOUNTERS

import fracas
from fracas.analysis.simulation.workers import WorkerPool
from fracas.api.dice import dice_odds
from fracas.files.examples import starter
from fracas.web.forecasts import Forecaster, Superseded
from fracas.web.routes import replies

DUEL = (ENCOUNTERS / "pathwalker-duel.yaml").read_text()


def as_sent(result):
    return json.loads(json.dumps(result.to_json()))


def test_an_encounters_forecast_is_its_simulation(gm):
    found = gm.post("/forecasts", json={"text": DUEL, "fights": 30}).json()
    assert found["verdict"] == fracas.loads(DUEL).simulate(30, seed=1).verdict
    assert found["levers"][:2] == [
        {"name": "Captain", "key": "life", "label": "Captain: Life"},
        {"name": "Captain", "key": "count", "label": "Captain: how many"},
    ]
    assert found.items() >= as_sent(fracas.loads(DUEL).simulate(30, seed=1)).items()
    assert "The worst fight" in gm.post("/forecasts/report", json={"text": DUEL, "fights": 5}).text
    assert gm.post("/forecasts", json={"text": DUEL, "fights": 20_001}).status_code == 422
    assert gm.post("/forecasts", json={"text": "ruleset: chess"}).json()["error"] == "encounter"


def test_the_rulings_follow_a_forecast_with_its_plans(gm):
    sides = {"Party": [fighter("Ann")], "Foes": [{"name": "Sack", "hp": 1, "evasion": 1}]}
    text = json.dumps({"ruleset": "aspect", "sides": sides})
    whole = as_sent(fracas.forecast(fracas.loads(text), 5, seed=1, try_rulings=True))
    assert gm.post("/forecasts", json={"text": text, "fights": 5}).json()["play"] == whole["play"]
    quick = gm.post("/forecasts", json={"text": text, "fights": 5, "play": False}).json()
    assert quick["play"] == {}

    def tried(plans):
        return gm.post("/forecasts/rulings", json={"text": text, "plans": plans}).json()

    plans = {side: own["tactics"] for side, own in quick["plans"].items()}
    assert tried(plans) == whole["rulings_tried"]
    assert "Did you mean 'Foes'" in tried({"Fos": "charge"})["message"]
    assert "more than a plan" in tried({"Foes": "simple"})["message"]


@pytest.mark.parametrize("name", ["first-blood", "bell-and-ember", "last-word"])
def test_every_lever_can_be_pulled(name, gm):
    text = gm.get(f"/examples/{name}").json()["text"]
    levers, loaded = (
        gm.post("/forecasts", json={"text": text, "fights": 1}).json()["levers"],
        fracas.loads(text),
    )
    assert len({lever["label"] for lever in levers}) == len(levers)
    for lever in levers:
        assert not {".", "_"} & set(lever["label"])
        assert loaded.changed(f"{lever['name']}.{lever['key']}=2")._setup.members


def test_a_balance_says_what_to_change(gm):
    asked = {"text": DUEL, "vary": "captain.might=6..10", "win": 0.5, "fights": 20}
    found = gm.post("/forecasts/balance", json=asked).json()
    assert (found["name"], found["path"]) == ("Captain", ["traits", "might"])
    assert found["label"] == "Captain: Might"
    assert (
        found.items() >= as_sent(fracas.loads(DUEL).balance(asked["vary"], 0.5, 20, seed=1)).items()
    )


@pytest.mark.parametrize("game", ["pathwalker", "greytavern"])
def test_with_no_number_named_one_of_the_enemies_is_found_that_reaches_the_target(game, gm):
    asked = {"text": starter(game), "fights": 50}
    forecast = gm.post("/forecasts", json=asked).json()
    found = gm.post("/forecasts/balance", json=asked).json()
    assert found["label"] != forecast["levers"][0]["label"]
    assert found["reached"] and abs(found["win"]["rate"] - 0.8) <= 0.05
    assert found["name"] not in fracas.loads(asked["text"]).sides["Party"]


def test_the_party_is_left_alone_when_no_number_of_the_enemies_will_do(gm):
    sides = {"Party": [fighter("Ann")], "Foes": [{"name": "Sack", "hp": 1, "evasion": 1}]}
    text = json.dumps({"ruleset": "aspect", "tactics": "simple", "sides": sides})
    found = gm.post("/forecasts/balance", json={"text": text, "win": 0.9, "fights": 2}).json()
    assert found["name"] == "Sack"


def test_a_balance_says_in_plain_words_that_it_does_not_heal(gm):
    asked = {"text": starter("pathwalker"), "vary": "Osk.life=7..8", "fights": 2}
    found = gm.post("/forecasts/balance", json=asked).json()
    assert "Osk.now.life" in found["caveats"][-1]
    assert found["notes"][-1] == "A higher one does not heal those who start hurt."
    assert "now" not in str(found["notes"])


def test_a_balance_streams_its_progress_and_ends_as_it_would_have(gm, monkeypatch):
    monkeypatch.setattr(replies, "_PROGRESS_SECONDS", 0.001)
    asked = {"text": DUEL, "vary": "Captain.might", "win": 0.5, "fights": 60}

    def lines(asked):
        reply = gm.post("/forecasts/balance?progress=true", json=asked)
        return [json.loads(line) for line in reply.text.splitlines()]

    *before, last = lines(asked)
    assert last["result"] == gm.post("/forecasts/balance", json=asked).json()
    steps = [line["progress"] for line in before if line["progress"]]
    done = [step["done"] for step in steps]
    assert done == sorted(done) and 0 <= done[0] < done[-1] <= 1
    assert steps[-1]["nearest"] in steps[-1]["tried"]
    assert "lfie" in lines(asked | {"vary": "Captain.lfie"})[-1]["refusal"]


@pytest.mark.parametrize(
    "route",
    [
        "POST /forecasts",
        "POST /forecasts/report",
        "POST /forecasts/balance",
        "POST /forecasts/balance?progress=true",
        "GET /fights/1/forecast?fights=20000",
    ],
)
def test_pages_do_not_stop_each_other_and_an_aborted_request_stops_its_work(route, gm, monkeypatch):
    gm.start(text=DUEL)
    pools, ended = [], Semaphore(0)
    monkeypatch.setattr(WorkerPool, "__enter__", lambda workers: pools.append(workers) or workers)
    monkeypatch.setattr(WorkerPool, "__exit__", lambda *_: ended.release())
    method, address = route.split()
    path, _, query = address.partition("?")
    headers = {**gm.headers, "host": "127.0.0.1", "background": "forecast"}
    headers["content-type"] = "application/json"
    scope = {"type": "http", "method": method, "path": f"/api/v1{path}"}
    scope["query_string"] = query.encode()
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    body = json.dumps({"text": DUEL, "fights": 20_000}).encode()

    async def two_pages():
        pages, sent = [asyncio.Queue(), asyncio.Queue()], asyncio.Queue()
        requests = []
        for page in pages:
            page.put_nowait({"type": "http.request", "body": body})
            requests.append(asyncio.create_task(gm.app(dict(scope), page.get, sent.put)))
            while len(pools) < len(requests):
                await asyncio.sleep(0.01)
        for page, workers in zip(pages, pools, strict=True):
            assert not workers.stop.is_set()
            page.put_nowait({"type": "http.disconnect"})
            assert await asyncio.to_thread(ended.acquire, timeout=15)
            assert workers.stopped
        await asyncio.gather(*requests)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(two_pages(), 60)).result()


def test_a_balance_of_what_is_added(gm):
    asked = {"text": DUEL, "vary": "captain.might+=0..2", "fights": 20}
    found = gm.post("/forecasts/balance", json=asked).json()
    assert (found["vary"], found["was"]) == ("Captain.might+=", 0)
    refused = gm.post("/forecasts/balance", json=asked | {"vary": "Captain.might=+1..+2"})
    assert (refused.status_code, "Captain.might+=1..2" in refused.text) == (400, True)


@pytest.mark.parametrize("party", [{}, {"replace_party": True}, {"bring_missing": False}])
def test_forecasts_go_on_from_a_fight_as_starting_does(party, gm):
    fight = gm.start(example="toll-at-the-ford", name="ford")
    gm.do(fight, "damage Brann 9")
    asked = {"text": DUEL, "after": fight, **party}
    later = fracas.loads(DUEL).after("ford", **party)
    found = gm.post("/forecasts", json=asked | {"fights": 20}).json()
    assert found["verdict"] == later.simulate(20, seed=1).verdict
    assert set(found["combatants"]) == set(gm.picture(gm.start(**asked))["view"]["combatants"])
    asked |= {"fights": 10}
    assert "after Toll at the ford" in gm.post("/forecasts/report", json=asked).text
    found = gm.post("/forecasts/balance", json=asked | {"vary": "Captain.life=2..3"}).json()
    assert found["verdict"] == later.balance("Captain.life=2..3", 0.8, 10, seed=1).verdict
    assert gm.post("/forecasts", json=asked | {"after": 99}).status_code == 404


def test_a_files_warnings_begin_the_gms_log_alone(gm):
    fight = gm.start(text="ruleset: pathwalker\nsides: {A: [{name: Ann}], B: [{name: Imp}]}")
    assert "Warning: Imp has no attack." in gm.get(f"/fights/{fight}/log").text
    assert "Warning" not in gm.get("/table", headers=gm.as_seat(fight)).text


def test_a_fights_chances_follow_it_and_leave_its_dice_alone(gm):
    fights = [gm.start(example="first-blood", seed=5) for _ in range(2)]
    before = gm.get(f"/fights/{fights[0]}/forecast?fights=50").json()
    for fight in fights:
        gm.do(fight, "damage Dame 6")
    after = gm.get(f"/fights/{fights[0]}/forecast?fights=50").json()
    assert after["win"]["rate"] > before["win"]["rate"]
    assert after["version"] == gm.picture(fights[0])["version"]
    for fight in fights:
        gm.do(fight, "auto all")
    assert gm.get(f"/fights/{fights[0]}/log").json() == gm.get(f"/fights/{fights[1]}/log").json()
    assert gm.get(f"/fights/{fights[0]}/forecast").status_code == 409


def test_players_get_no_forecast(gm):
    fight = gm.start(example="first-blood")
    seat = gm.as_seat(fight, "Pell")
    assert gm.get(f"/fights/{fight}/forecast", headers=seat).status_code == 403
    assert gm.post("/forecasts", json={"text": DUEL}, headers=seat).status_code == 403


def test_a_newer_request_stops_an_older_one_on_its_topic_alone():
    async def ask():
        forecaster, ran = Forecaster(lambda: ThreadPoolExecutor(1)), []

        def request(name, topic, seconds):
            def work(_, stop):
                ran.append(name)
                return stop.wait(30) and name

            return forecaster.run(topic, seconds, work)

        requests = [("old", 1, 30), ("skipped", 1, 30), ("other", 2, 0.01), ("new", 1, 0.01)]
        return await asyncio.gather(*(request(*r) for r in requests), return_exceptions=True), ran

    # Playwright keeps a loop running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        (old, skipped, other, new), ran = thread.submit(asyncio.run, ask()).result()
    assert (type(old), type(skipped), other, new) == (Superseded, Superseded, "other", "new")
    assert "skipped" not in ran


def test_a_forecast_that_is_cut_off_by_closing_is_no_error():
    async def close():
        forecaster = Forecaster(ThreadPoolExecutor)
        task = asyncio.create_task(forecaster.run("topic", 60, lambda _, stop: stop.wait(5)))
        await asyncio.sleep(0.05)
        task.cancel()
        await task

    with pytest.raises(Superseded):
        asyncio.run(close())


def test_the_odds_of_an_action_go_on_from_a_fight_too(gm):
    fight = gm.start(example="first-blood", seed=1)
    gm.do(fight, "set Pell hp 1")
    text = gm.get("/examples/first-blood").json()["text"]
    weapon = next(iter(fracas.loads(text).survey("Dame", "Pell").attacks))
    asked = {"text": text, "actor": "Dame", "action": weapon, "targets": ["Pell"]}
    fresh, hurt = (gm.post("/odds/action", json=asked | more) for more in ({}, {"after": fight}))
    fresh, hurt = (reply.json()["odds"]["after"]["Pell"] for reply in (fresh, hurt))
    assert (fresh["down"], hurt["down"]) == (0, fresh["hurt"])
    assert gm.post("/odds/action", json=asked | {"after": 99}).status_code == 404


def test_exact_odds_come_just_as_the_command_line_gives_them(gm):
    for dice in ("2d6", "d20+5 vs 15", "2d6!"):
        assert gm.post("/odds/dice", json={"dice": dice}).json() == dice_odds(dice).to_json()
    asked = {"text": DUEL, "actor": "Brann", "action": "axe", "targets": ["Captain"]}
    exact = gm.post("/odds/action", json=asked).json()["odds"]["exact"]
    assert exact == fracas.loads(DUEL).odds("Brann", "axe", "Captain").to_json()
