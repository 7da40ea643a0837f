"""Servers that share a data folder agree at once, since each asks the database."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Barrier

import pytest
from serving import Server

import fracas
from fracas.api import links

DUEL = "duel-on-the-bridge"


@pytest.fixture
def other(gm, new_client):
    return new_client()


def token_of(seat):
    return seat["Authorization"].removeprefix("Bearer ")


def test_a_new_link_opens_the_other_and_a_revoked_one_does_not(gm, other):
    seat = gm.as_seat(gm.start(example=DUEL), "Brann")
    assert other.get("/table", headers=seat).json()["seat"] == "Brann"
    new = gm.delete(f"/links/{token_of(seat)}").json()
    assert other.get("/table", headers=seat).status_code == 401
    pages = [other.get(f"http://127.0.0.1/t/{t}") for t in (token_of(seat), new["token"])]
    assert [page.status_code for page in pages] == [401, 200]
    assert other.delete(f"/links/{token_of(seat)}").status_code == 404
    assert other.link(1, "Brann") == new


def test_the_gms_own_link_is_revoked_in_both(gm, other):
    gm.delete(f"/links/{token_of(gm.headers)}")
    assert other.get("/fights").status_code == 401


def test_a_deleted_fight_is_gone_from_every_route_until_it_is_restored(gm, other):
    fight = gm.start(example=DUEL, seed=1)
    seat, version, at = other.as_seat(fight), other.picture(fight)["version"], f"/fights/{fight}"
    text = other.get(f"/examples/{DUEL}").json()["text"]
    action = {"text": text, "actor": "Brann", "action": "axe", "targets": ["Captain"]}
    reading = ("", "/log", "/links", "/export", "/hands", "/advice", "/forecast?fights=1")
    requests = [
        *(("GET", at + path, None) for path in reading),
        ("POST", f"{at}/odds", {"lines": ["Brann: axe Captain"]}),
        ("POST", "/odds/action", action | {"after": fight}),
        ("POST", f"{at}/copies", None),
        ("PATCH", at, {"name": "renamed"}),
    ]

    def statuses(*more):
        return {
            other.request(how, path, json=body).status_code
            for how, path, body in (*requests, *more)
        }

    assert statuses() == {200, 201}
    gm.delete(at)
    assert statuses(
        ("POST", f"{at}/commands", {"line": "note too late", "version": version}),
        ("POST", "/fights", {"example": DUEL, "after": fight}),
        ("GET", f"{at}/events", None),
        ("DELETE", at, None),
    ) == {404}
    assert other.get("/table", headers=seat).status_code == 401
    gm.post(f"{at}/restore")
    assert other.post(f"{at}/restore").status_code == 404
    assert (statuses(), other.picture(fight)["version"]) == ({200, 201}, version)
    assert other.get("/table", headers=seat).status_code == 200


def test_a_new_name_shows_in_the_other(gm, other):
    fight = gm.start(example=DUEL, name="first")
    assert other.picture(fight)["name"] == "first"
    gm.patch(f"/fights/{fight}", json={"name": "second"})
    assert (
        other.picture(fight)["name"]
        == other.get(f"/fights/{fight}/export?format=json").json()["name"]
        == "second"
    )


def test_links_go_on_in_both_also_from_a_fight_that_the_other_started_by_mistake(gm, other):
    fight = gm.start(example=DUEL)
    seat = other.as_seat(fight, "Brann")
    for starter, watcher in ((gm, other), (other, gm)):
        later = starter.start(example="toll-at-the-ford", after=fight)
        assert watcher.as_seat(later, "Brann") == seat


def test_those_who_make_a_link_at_once_make_one(gm):
    together = Barrier(4)

    def share(number):
        fight = fracas.resume(number)
        together.wait(10)
        return tuple(links.of_fight(fight))

    with ThreadPoolExecutor(4) as threads:
        for _ in range(5):
            assert len(set(threads.map(share, [gm.start(example=DUEL)] * 4))) == 1


def test_a_database_that_cannot_be_read_is_not_named_to_whoever_asks(gm, home, caplog):
    with closing(sqlite3.connect(home / "fights.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    reply = gm.get("/me", headers={"Authorization": "Bearer a-guess"})
    assert (reply.status_code, str(home) in reply.text) == (507, False)
    assert "newer Fracas" in caplog.text


def test_streams_in_another_process_follow_and_end(tmp_path):
    with ExitStack() as stack:
        stack.callback((one := Server(tmp_path)).stop)
        stack.callback((two := Server(tmp_path)).stop)
        fight = one.start(example=DUEL)
        token = one.link(fight, "Brann")["token"]

        def follow(path, **headers):
            stream = stack.enter_context(two.api.stream("GET", path, headers=headers))
            return (line for line in stream.iter_lines() if line.startswith(("data", "event")))

        seat = follow("/table/events", Authorization=f"Bearer {token}")
        own = follow(f"/fights/{fight}/events")
        assert all("Brann" in next(stream) for stream in (seat, own))
        one.do(fight, "note the bridge sways")
        assert all("the bridge sways" in next(stream) for stream in (seat, own))
        one.api.delete(f"/links/{token}")
        assert list(seat) == ["event: gone", "data: {}"]
        one.api.delete(f"/fights/{fight}")
        assert list(own) == ["event: gone", "data: {}"]
