"""The public address: what it accepts, whom it serves, and how it meets a flood."""

import asyncio
import re

import httpx
import pytest
from serving import PATIENCE
from starlette.responses import PlainTextResponse
from starlette.websockets import WebSocketDisconnect

from fracas.api import links
from fracas.errors import MalformedError
from fracas.web import gate, greeting, pacing, presence
from fracas.web.app import create_app
from fracas.web.gate import MOST, Gate
from fracas.web.presence import Connected, Follower, Presence
from fracas.web.public import PublicAddress, origin_of
from fracas.web.ticket import Ticket

ORIGIN = "https://table.example"
PUBLIC = PublicAddress(ORIGIN, 8420)
OUTSIDE = "http://127.0.0.1:8420"


@pytest.fixture
def gm(new_client):
    return new_client(public=PUBLIC)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(gate, "HELD_SECONDS", 0)


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Table.Example/", ORIGIN),
        ("https://table.example:443", ORIGIN),
        ("https://table.example:8443", f"{ORIGIN}:8443"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("https://[2001:DB8:0::1]", "https://[2001:db8::1]"),
        ("http://localhost:8080", "http://localhost:8080"),
    ],
)
def test_an_address_is_spelt_as_a_browser_will(given, origin):
    assert origin_of(given) == origin


@pytest.mark.parametrize(
    "given",
    [
        *(
            "",
            "table.example",
            "ftp://table.example",
            "https://",
            "https://a b",
            "https://*.example",
        ),
        *("https://0.0.0.0", "https://1.2.3", "https://straße.example", f"{ORIGIN}:0"),
        *(f"{ORIGIN}:x", f"{ORIGIN}/fracas", f"{ORIGIN}?a=1", f"{ORIGIN}/#a"),
        *("http://table.example", "http://192.168.1.9", "https://me:secret@table.example"),
    ],
)
def test_an_address_that_would_not_work_is_refused(given):
    with pytest.raises(MalformedError, match="--public-url") as refused:
        origin_of(given)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(
    ("headers", "public", "own"),
    [
        ({}, 200, 200),
        ({"Host": "table.example", "Origin": ORIGIN}, 200, 403),
        ({"Origin": ORIGIN}, 200, 403),
        ({"X-Forwarded-For": "192.0.2.7"}, 200, 403),
        ({"Host": "table.example", "Origin": "http://table.example"}, 403, 403),
        ({"Host": "table.example", "Origin": f"{ORIGIN}:8443"}, 403, 403),
        ({"Host": "table.example.other.test"}, 403, 403),
        ({"Host": "other.test", "X-Forwarded-Host": "table.example"}, 403, 403),
    ],
)
def test_host_and_origin_at_each_port(gm, headers, public, own):
    seat = gm.as_seat(gm.start(example="first-blood")) | headers
    found = [gm.get(url, headers=seat).status_code for url in (f"{OUTSIDE}/api/v1/me", "/me")]
    assert found == [public, own]


def test_no_route_answers_the_gm_there(gm, monkeypatch):
    monkeypatch.setattr(pacing, "BURST_SECONDS", 1000)
    seat, own = gm.as_seat(gm.start(example="first-blood")), links.gm_link().token
    for path, methods in gm.get("/openapi.json").json()["paths"].items():
        for method in methods:
            url = OUTSIDE + re.sub(r"\{\w+\}", "1", path)
            assert gm.request(method, url).status_code == 403, path
    assert "--public-gm" in gm.get(f"{OUTSIDE}/api/v1/fights").json()["message"]
    both = gm.get(f"{OUTSIDE}/api/v1/me?token={own}", headers=seat)
    assert both.json()["role"] == "players"
    page = gm.get(f"{OUTSIDE}/t/{own}")
    assert (page.status_code, "script" in page.text) == (403, False)


def test_the_gm_can_ask_to_be_served_there(new_client):
    gm = new_client(public=PublicAddress(ORIGIN, 8420, gm=True))
    fight, own = gm.start(example="first-blood"), links.gm_link().token
    url = f"{OUTSIDE}/api/v1/fights/{fight}"
    assert gm.get(url).json() == gm.picture(fight)
    assert gm.get(url, headers=gm.as_seat(fight)).status_code == 403
    with gm.websocket_connect(f"{url}/events".replace("http", "ws")) as socket:
        socket.send_text(own)
        assert [socket.receive_json()["event"] for _ in "12"] == ["picture", "connected"]
    new = gm.delete(f"{OUTSIDE}/api/v1/links/{gm.get('/me').json()['link_id']}").json()
    assert new["url"] == f"{ORIGIN}/#/t/{new['token']}"
    assert gm.get(url).status_code == 401


def test_the_ticket_is_not_redeemed_there_even_so(new_client):
    state, ticket = new_client(public=PublicAddress(ORIGIN, 8420, gm=True)).state, Ticket()

    async def tries():
        transport = httpx.ASGITransport(create_app(state, ticket), client=("127.0.0.1", 0))
        client = httpx.AsyncClient(transport=transport, params={"token": links.gm_link().token})
        bases = OUTSIDE, "http://127.0.0.1:8421"
        return [(await client.get(f"{base}/open/{ticket.code}")).status_code for base in bases]

    assert asyncio.run(tries()) == [401, 303]


def test_links_of_both_forms_open_the_page_and_an_id_opens_nothing(gm):
    link = gm.link(gm.start(example="first-blood"), "Pell")
    assert link["url"] == f"{ORIGIN}/#/t/{link['token']}"
    assert gm.get(f"/links/{link['id']}/qr").text == gm.get(f"/links/{link['token']}/qr").text
    del gm.headers["Authorization"]
    paths = "/", f"/t/{link['token']}", f"/api/v1/me?token={link['token']}"
    assert [gm.get(OUTSIDE + path).status_code for path in paths] == [200] * 3
    paths = f"/t/{link['id']}", f"/api/v1/me?token={link['id']}", f"/api/v1/links/{link['id']}/qr"
    assert [gm.get(OUTSIDE + path).status_code for path in paths] == [401] * 3


def test_a_campaign_notices_a_new_public_address(new_client):
    first = new_client(public=PUBLIC)
    first.link(first.post("/campaigns", json={"example": "first-blood"}).json()["now"])
    later = first, new_client(public=PublicAddress("https://other.example", 8420))
    assert [gm.get("/campaigns/1").json()["moved"] for gm in later] == [False, True]


@pytest.mark.parametrize(("method", "status"), [("GET", 200), ("HEAD", 200), ("POST", 405)])
def test_nobody_waits_for_a_body_on_the_way_to_the_files(gm, method, status):
    async def never():
        yield await asyncio.Future()

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(gm.app)) as client:
            url, headers = f"{OUTSIDE}/static/mark.svg", {"Idempotency-Key": "x"}
            reply = client.request(method, url, headers=headers, content=never())
            return await asyncio.wait_for(reply, PATIENCE)

    assert asyncio.run(ask()).status_code == status


def test_silent_sockets_are_few(gm, monkeypatch):
    monkeypatch.setattr(greeting, "MOST_SILENT", 1)
    path = "/api/v1/table/events"
    with gm.websocket_connect(f"ws://127.0.0.1:8420{path}"):
        with pytest.raises(WebSocketDisconnect), gm.websocket_connect(f"ws://127.0.0.1:8420{path}"):
            pass
        with gm.websocket_connect(f"ws://127.0.0.1{path}") as own:
            own.send_text("wrong")
            assert own.receive_json()["event"] == "gone"


class Flooded:
    """A gate on a clock that stands still. Behind it, what is marked `Stay` is never answered."""

    def __init__(self, gm, monkeypatch):
        fight = gm.start(example="toll-at-the-ford")
        self.brann, self.ysolde = (gm.as_seat(fight, name) for name in ("Brann", "Ysolde"))
        self.reached = []
        monkeypatch.setattr(pacing, "monotonic", lambda: 0.0)
        transport = httpx.ASGITransport(Gate(self.behind, public=PUBLIC))
        self.client = httpx.AsyncClient(transport=transport, base_url=f"{OUTSIDE}/api/v1")

    async def behind(self, scope, receive, send):
        self.reached.append(dict(scope["headers"]))
        if b"stay" in self.reached[-1]:
            await asyncio.Event().wait()
        await PlainTextResponse("")(scope, receive, send)

    async def status(self, path, headers):
        return (await self.client.get(path, headers=headers)).status_code


@pytest.fixture
def flooded(gm, monkeypatch):
    return Flooded(gm, monkeypatch)


def test_wrong_tokens_are_slowed_and_lock_nobody_out(flooded, gm, monkeypatch):
    reads, read = [], links.roles
    monkeypatch.setattr(links, "roles", lambda: reads.append(1) or read())

    async def flood():
        guesses = (flooded.status("/me", {"Authorization": f"Bearer {n}"}) for n in range(600))
        found = await asyncio.gather(*guesses)
        assert (found.count(401), found.count(429), flooded.reached) == (11, 589, [])
        assert len(reads) <= 2
        newcomer = gm.as_seat(1)
        return [await flooded.status("/me", own) for own in (flooded.brann, newcomer)]

    assert asyncio.run(flood()) == [200, 200]


@pytest.mark.parametrize(("path", "kind"), [("/table", "requests"), ("/table/news", "streams")])
def test_a_flood_from_one_link_holds_up_no_other_and_not_the_gm(flooded, path, kind):
    async def flood():
        staying = flooded.brann | {"Stay": "", "Background": "odds"}
        assert await flooded.status(path, flooded.brann) == 200
        sent = [asyncio.ensure_future(flooded.status(path, staying)) for _ in range(MOST[kind] + 1)]
        assert await next(asyncio.as_completed(sent)) == 429
        others = (path, flooded.ysolde), ("http://127.0.0.1:8421/api/v1/fights", {})
        assert [await flooded.status(*other) for other in others] == [200, 200]
        assert sum(own.done() for own in sent) == 1
        assert not any(b"background" in headers for headers in flooded.reached)
        for own in sent:
            own.cancel()
        await asyncio.wait(sent)
        assert await flooded.status(path, flooded.brann) == 200

    asyncio.run(flood())


def test_a_lane_allows_a_burst_and_then_charges_for_slow_work(monkeypatch):
    clock = [100.0]

    async def sleep(seconds):
        clock[0] += seconds

    async def starts(lasting):
        lane, found, clock[0] = pacing.Lane(), [], 100.0
        for _ in range(8):
            async with lane.turn(1, per_second=4):
                found.append(clock[0] - 100)
                clock[0] += lasting
        return found

    monkeypatch.setattr(pacing, "monotonic", lambda: clock[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    assert asyncio.run(starts(0)) == [0, 0, 0, 0, 0, 1, 2, 3]
    assert asyncio.run(starts(1)) == [0, 1, 4, 8, 12, 16, 20, 24]


def test_a_screen_counts_until_it_has_left_or_is_silent(monkeypatch):
    def at(second):
        monkeypatch.setattr(presence, "monotonic", lambda: second)
        return known.at(1)

    known, link = Presence(), links.Link("a", "seat", 1, ("ann",))
    phone, laptop = Follower("a"), Follower("a")
    assert at(0) == []
    for follower in (phone, laptop):
        known.follows(follower, link)
        follower.answered(background=follower is phone)
    known.left(laptop)
    looking, behind = ([Connected("seat", ("ann",), hidden)] for hidden in (False, True))
    assert known.at(2) == []
    assert [at(second) for second in (4, 6, 14)] == [looking, behind, []]
