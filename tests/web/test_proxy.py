"""Remote play, behind a real nginx."""

import json

import pytest
from games import walker
from playwright.sync_api import expect
from proxy import SETTINGS
from screens import accessible, log, press

DUEL = json.dumps(
    {
        "title": "Duel",
        "ruleset": "pathwalker",
        "sides": {"Party": [walker("Ann"), walker("Bo")], "Foes": [walker("Foe", life=9)]},
    }
)
IN_THE_BACKGROUND = """
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    window.requestAnimationFrame = () => {};
    window.notified = [];
    window.Notification = class {
        static permission = "granted";
        constructor(title) { notified.push(title); }
        close() {}
    };
    document.dispatchEvent(new Event("visibilitychange"));
"""


def table(proxied):
    """A new fight, and Pell's token."""
    fight = proxied.server.start(example="first-blood", seed=1)
    return fight, proxied.server.link(fight, "Pell")["token"]


def test_it_prints_a_public_link_for_the_players_and_a_port_of_its_own_for_the_gm(proxied):
    server = proxied.server
    assert server.links["Players"] == f"{proxied.origin}/#/t/{server.link(1)['token']}"
    assert server.link(1)["url"] == server.links["Players"]
    assert server.base == f"http://127.0.0.1:{server.port}"
    assert server.port != server.public_port


@pytest.mark.parametrize("setting", ["default", "upgrading"])
def test_a_seat_is_served_and_the_gm_is_not(proxied, setting):
    fight, token = table(proxied)
    with proxied.client(setting, token) as seat:
        version = seat.get("/api/v1/table").json()["version"]
        done = seat.post("/api/v1/table/commands", json={"end_turn": True, "version": version})
        assert done.status_code == 200, done.text
        assert seat.get("/api/v1/me", headers={"Origin": "https://other.test"}).status_code == 403
        assert seat.post("/api/v1/table/commands", content="#" * 64_001).status_code == 413
    own = proxied.server.token
    with proxied.client(setting, own) as gm:
        for path in (
            "/api/v1/me",
            f"/api/v1/fights/{fight}",
            "/api/v1/fights/1/events",
            f"/t/{own}",
        ):
            assert gm.get(path).status_code == 403, path
    for path, first in (("", own), (f"?token={own}", None)):
        with proxied.socket(setting, f"/api/v1/fights/{fight}/events{path}", first) as messages:
            assert list(messages) == []


def test_events_pass_a_buffer(proxied):
    fight, token = table(proxied)
    with (
        proxied.client() as client,
        client.stream("GET", f"/api/v1/table/events?token={token}") as s,
    ):
        pictures = (line for line in s.iter_lines() if line.startswith('data: {"version'))
        next(pictures)
        proxied.server.do(fight, "note Through the buffer")
        assert "Through the buffer" in next(pictures)


@pytest.mark.parametrize("setting", [name for name in SETTINGS if name != "cutting"])
def test_news_passes_a_proxy_that_no_stream_does(proxied, setting):
    fight, token = table(proxied)
    with proxied.client(setting, token) as seat:
        first = seat.get("/api/v1/table/news").json()
        assert first["data"] == seat.get("/api/v1/table").json()
        proxied.server.do(fight, "note Asked for")
        second = seat.get("/api/v1/table/news", params={"seen": first["mark"]}).json()
        assert "Asked for" in second["data"]["log"][-1]["text"]


def test_a_socket_that_is_cut_for_being_idle_is_caught_up_by_the_next(proxied):
    fight, token = table(proxied)
    with proxied.socket("cutting", "/api/v1/table/events", token) as messages:
        list(messages)
    proxied.server.do(fight, "note Meanwhile")
    with proxied.socket("upgrading", "/api/v1/table/events", token) as messages:
        assert "Meanwhile" in next(messages)["data"]["log"][-1]["text"]
        (pell,) = proxied.server.api.get(f"/fights/{fight}/connected").json()
        assert pell["seats"] == [proxied.server.link(fight, "Pell")["seats"][0]["id"]]
    assert token not in proxied.logs()


def test_a_seat_plays_through_nginx_as_it_comes(proxied, visit):
    server = proxied.server
    fight = server.start(text=DUEL, typed_dice=True)
    server.do(fight, "1", "6")
    gm = visit(f"{server.url}#/fight/{fight}")
    company = gm.get_by_role("list", name="Who is connected")
    expect(company).to_contain_text("Ann not connected")
    press(gm, "Share")
    expect(gm.get_by_role("img", name="QR code for Ann's seat")).to_be_visible()
    link = gm.get_by_label("Link to Ann's seat").input_value()
    gm.keyboard.press("Escape")

    phone = visit(link, 390, expecting=["WebSocket"])
    expect(company).to_contain_text("Ann connected")
    assert phone.title() == "Duel · Fracas"
    phone.evaluate(IN_THE_BACKGROUND)
    server.do(fight, "next")
    expect(phone).to_have_title("▶ Your turn, Ann · Duel · Fracas")
    assert phone.evaluate("notified") == ["Your turn, Ann"]
    expect(company).to_contain_text("Waiting for Ann to act · in the background")
    accessible(gm)

    phone.reload()
    press(phone, "axe")
    phone.locator(".go .primary").click()
    expect(company).to_contain_text("Waiting for Ann to roll · connected")
    phone.get_by_label("Or the number of successes").fill("2")
    press(phone, "Use these dice")
    gm.locator("[data-option=take]").click()
    expect(log(phone)).to_contain_text("Foe is hurt")
    assert phone.context.cookies() == []

    token, logs = link.rpartition("/")[2], proxied.logs()
    assert ("POST /api/v1/table/commands" in logs, token in logs) == (True, False)
