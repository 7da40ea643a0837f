"""Starting and stopping the server, and where the GM's token may not show."""

import os
import shlex
import signal
import socket
import sys
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect
from screens import press
from serving import Server

from fracas.web import ticket
from fracas.web.ticket import Ticket

linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
HERE = ("127.0.0.1", 0)
BROWSER = """
import os, sys
with open(sys.argv[1] + ".draft", "w") as file:
    print(*sys.argv[2:], ascii(os.environ), sep="\\n", file=file)
os.rename(file.name, sys.argv[1])
"""


@pytest.fixture
def opened(home, tmp_path):
    """A server, and the address and environment with which it started the browser."""
    (script := tmp_path / "browser.py").write_text(BROWSER)
    noted = tmp_path / "noted"
    command = shlex.join(map(str, (sys.executable, script, noted, "%s")))
    server = Server(home, "example:first-blood", BROWSER=command)
    try:
        deadline = time.monotonic() + 60
        while not noted.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        yield server, *noted.read_text().splitlines()
    finally:
        server.stop()


def token_of(server):
    return server.url.rpartition("/")[2]


def test_the_browser_is_started_with_an_address_that_works_once(opened):
    server, url, environment = opened
    assert token_of(server) not in url + environment
    wrong, first, second = (httpx.get(own, trust_env=False) for own in (f"{url}x", url, url))
    assert server.base + first.headers["Location"] == server.links["GM"]
    for refused in (wrong, second):
        assert (refused.status_code, "takes a link" in refused.text) == (401, True)


def test_browser_lands_on_the_fight_and_a_qr_codes_address_holds_no_token(opened, visit):
    server, url, _ = opened
    page = visit(url)
    page.reload()
    assert page.url == server.links["GM"]
    with page.expect_request("**/qr") as asked:
        press(page, "Share")
    expect(page.get_by_role("img", name="QR code").first).to_be_visible()
    tokens = [
        token_of(server),
        *(link["token"] for link in server.api.get("/fights/1/links").json()),
    ]
    assert not any(token in asked.value.url for token in tokens)


def test_a_link_gets_its_own_qr_code_and_no_other(gm):
    fight = gm.start(example="first-blood")
    own, other = (link["token"] for link in gm.get(f"/fights/{fight}/links").json())
    answers = (gm.get(f"/links/{link}/qr", headers=gm.as_seat(fight)) for link in (own, other))
    assert [answer.status_code for answer in answers] == [200, 403]


@pytest.mark.parametrize(("late", "good"), [(-5, True), (0, False)])
def test_a_ticket_expires(late, good, monkeypatch):
    own, then = Ticket(), time.time()
    monkeypatch.setattr(time, "time", lambda: then + ticket.LIFE_SECONDS + late)
    assert own.redeem(own.code, HERE, 0) == good


def test_a_ticket_is_not_spent_by_another_machine():
    own = Ticket()
    assert not own.redeem(own.code, ("192.168.1.9", 0), 0)
    assert own.redeem(own.code, HERE, 0)


@linux
def test_a_ticket_is_not_spent_by_another_account(monkeypatch):
    user, own = os.geteuid(), Ticket()
    owner = user or 65534  # Root is always let in.
    with socket.create_server(HERE) as listener:
        os.seteuid(owner)
        try:
            client = socket.create_connection(listener.getsockname())
        finally:
            os.seteuid(user)
        with client:
            for account, good in ((owner - 1, False), (owner, True)):
                monkeypatch.setattr(os, "geteuid", lambda account=account: account)
                assert own.redeem(own.code, client.getsockname(), client.getpeername()[1]) == good


@linux
def test_no_token_is_in_a_log_or_given_to_a_worker(home, capfd):
    server = Server(home, "example:first-blood")
    try:
        token = token_of(server)
        for path in (f"/t/{token}", f"/api/v1/nowhere?token={token}"):
            server.api.get(server.base + path, headers={"Upgrade": "x", "Connection": "Upgrade"})
        assert server.api.get(server.url).headers["Referrer-Policy"] == "no-referrer"
        parent = f"PPid:\t{server.process.pid}\n"
        workers = [own.parent for own in Path("/proc").glob("*/status") if parent in read(own)]
        assert workers
        assert not any(token in read(w / "cmdline") + read(w / "environ") for w in workers)
    finally:
        server.stop()
    assert token not in capfd.readouterr().err


def read(file):
    try:
        return file.read_text("latin-1")
    except OSError:  # That process has ended.
        return ""


def test_variables_that_are_meant_for_other_servers_change_nothing(home, capfd):
    server = Server(
        home,
        "example:first-blood",
        WEB_CONCURRENCY="auto",
        FORWARDED_ALLOW_IPS="*",
        FASTAPI_OTEL_AUTO_CONFIGURE="true",
        OTEL_EXPORTER_OTLP_ENDPOINT="not an address",
    )
    try:
        moved = server.api.get("/me/", headers={"X-Forwarded-Proto": "https"})
        assert moved.headers["Location"] == f"{server.base}/api/v1/me"
    finally:
        server.stop()
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX's signals.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_while_a_screen_is_open(stop, home, capfd):
    """This hangs on `handle_exit`, which uvicorn does not document."""
    server = Server(home, "example:first-blood")
    try:
        with server.api.stream("GET", "/fights/1/events") as stream:
            lines = stream.iter_lines()
            next(line for line in lines if line.startswith("data:"))
            server.process.send_signal(stop)
            assert not any(lines)
        assert (server.process.wait(30), capfd.readouterr().err) == (0, "")
    finally:
        server.stop()
