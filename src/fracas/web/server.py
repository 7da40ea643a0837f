"""Starting the server, and saying where it is."""

import multiprocessing
import signal
import socket
import threading
import webbrowser
from concurrent.futures import Executor
from contextlib import suppress
from types import FrameType

import uvicorn

from fracas.api.campaigns import addresses as campaign_addresses
from fracas.api.links import gm_link, players_link
from fracas.api.saved import saved_fight
from fracas.api.workers import forecast_pool, odds_pool
from fracas.errors import IllegalError
from fracas.text import listed, printable
from fracas.web import figures
from fracas.web.addresses import lan_addresses
from fracas.web.app import create_app
from fracas.web.state import ServerState
from fracas.web.ticket import Ticket

USUAL_PORT = 8420


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """Links keep working after a restart only on the same port, so the usual one is tried first."""
    for candidate in (USUAL_PORT, 0) if port is None else (port,):
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", candidate))
        except OSError as error:
            cause = error.strerror
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise IllegalError(f"Cannot listen on port {port}: {cause}. Name another with --port.")


def _workers() -> Executor:
    workers = odds_pool()
    workers.submit(figures.of_dice, "d6")  # So that the first odds do not wait for a process.
    return workers


def run(listener: socket.socket, fight: str | None, *, lan: bool, browser: bool) -> None:
    port = listener.getsockname()[1]
    here = f"http://127.0.0.1:{port}"
    addresses = lan_addresses() if lan else []
    state = ServerState(_workers, forecast_pool, f"http://{addresses[0]}:{port}" if lan else None)
    number = saved_fight(fight).id if fight else None
    page = f"#/fight/{number}" if number else ""
    print(f"GM: {here}/t/{gm_link().token}{page}", flush=True)
    if number:
        print(f"Players: {state.address or here}/t/{players_link(number).token}")
    phones = "" if lan else " For players' phones, start it with --lan."
    print(f"Leave this window open while you play; Ctrl-C stops it.{phones}", flush=True)
    if others := addresses[1:]:
        print(
            f"If phones cannot reach {addresses[0]}, this computer is also {listed(others)}. "
            "Open your link with such an address in place of 127.0.0.1, and share from there.",
            flush=True,
        )
    if state.address and (moved := campaign_addresses.moved(state.address)):
        message = f"This computer's address has changed, so the players of {listed(moved)} need"
        print(printable(f"{message} new codes. The campaign's page shows them."), flush=True)
    ticket = Ticket(page) if browser else None
    if ticket:
        url = f"{here}/open/{ticket.code}"
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            state.closing = True  # Streams never end by themselves.
            state.announce()
            state.forecaster.stop()
            super().handle_exit(sig, frame)

    config = uvicorn.Config(
        create_app(state, ticket),
        log_level="warning",
        access_log=False,  # It would hold the tokens.
        # uvicorn would take these from the environment, or from what else is installed.
        workers=1,
        proxy_headers=False,
        forwarded_allow_ips=[],
        loop="asyncio",
        http="h11",
        ws="wsproto",
        ws_max_size=1000,  # A page sends nothing over its socket.
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    # uvicorn raises the signal again once it has stopped, and the workers must still be ended.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            Server(config).run([listener])
    finally:
        # In this order, or Python 3.11 prints a traceback for work that was cancelled earlier.
        for workers in filter(None, (state.workers, state.forecaster.workers)):
            workers.shutdown(wait=False, cancel_futures=True)
        for worker in multiprocessing.active_children():
            worker.terminate()
