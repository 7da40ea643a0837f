"""Starting the server, and saying where it is."""

import multiprocessing
import signal
import socket
import sys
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
from fracas.web.public import PublicAddress
from fracas.web.state import ServerState
from fracas.web.ticket import Ticket

USUAL_PORT = 8420
#: More than the connections that the public address will hold.
_OPEN_FILES = 4096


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


def _listen_beside(public_port: int, *, lan: bool) -> socket.socket:
    """The GM's own port. It is the next one if it can be, so that it too outlasts a restart."""
    with suppress(IllegalError, OverflowError):
        return listen(public_port + 1, lan=lan)
    return listen(0, lan=lan)


def _allow_more_open_files() -> None:
    """macOS allows 256 unless it is asked, and a flood would leave the GM none."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, _OPEN_FILES), most))


def _workers() -> Executor:
    workers = odds_pool()
    workers.submit(figures.of_dice, "d6")  # So that the first odds do not wait for a process.
    return workers


def _say_where(state: ServerState, here: str, page: str, number: int | None) -> None:
    public, gm = state.public, gm_link().token
    print(f"GM: {here}/t/{gm}{page}")
    if number:
        token = players_link(number).token
        print(f"Players: {public.link(token) if public else f'{state.address or here}/t/{token}'}")
    if public and public.gm:
        print(f"GM from afar: {public.link(gm)}{page.removeprefix('#')}")
    if public:
        print(f"Point the tunnel or proxy for {public.origin} at http://127.0.0.1:{public.port}")
    phones = "" if state.address or public else " For players' phones, start it with --lan."
    print(f"Leave this window open while you play; Ctrl-C stops it.{phones}", flush=True)
    address = public.origin if public else state.address
    if address and (moved := campaign_addresses.moved(address)):
        whose = "The table's" if public else "This computer's"
        message = f"{whose} address has changed, so the players of {listed(moved)} need"
        print(printable(f"{message} new codes. The campaign's page shows them."), flush=True)


def run(
    listener: socket.socket,
    fight: str | None,
    *,
    lan: bool,
    browser: bool,
    public: PublicAddress | None = None,
) -> None:
    """With a `public` address, the `listener` is the proxy's."""
    listeners = [listener]
    if public:
        _allow_more_open_files()
        listeners.append(_listen_beside(public.port, lan=lan))
    port = listeners[-1].getsockname()[1]
    here = f"http://127.0.0.1:{port}"
    addresses = lan_addresses() if lan else []
    on_network = f"http://{addresses[0]}:{port}" if lan else None
    state = ServerState(_workers, forecast_pool, on_network, public)
    number = saved_fight(fight).id if fight else None
    page = f"#/fight/{number}" if number else ""
    _say_where(state, here, page, number)
    if (others := addresses[1:]) and not public:
        print(
            f"If phones cannot reach {addresses[0]}, this computer is also {listed(others)}. "
            "Open your link with such an address in place of 127.0.0.1, and share from there.",
            flush=True,
        )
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
        ws_max_size=1000,  # A page sends only its token, and a word for each message.
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    # uvicorn raises the signal again once it has stopped, and the workers must still be ended.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            Server(config).run(listeners)
    finally:
        # In this order, or Python 3.11 prints a traceback for work that was cancelled earlier.
        for workers in filter(None, (state.workers, state.forecaster.workers)):
            workers.shutdown(wait=False, cancel_futures=True)
        for worker in multiprocessing.active_children():
            worker.terminate()
