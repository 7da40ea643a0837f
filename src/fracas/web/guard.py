"""What every request must pass, so that no other page or host can drive the table."""

import ipaddress
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from fracas.api.files import MAX_EXPORT
from fracas.web.public import PublicAddress, arrived_at

STATIC = Path(__file__).parent / "static"
MAX_BODY = 2_000_000
IMPORT_PATHS = ("/api/v1/imports", "/api/v1/files")
_PROXY_HEADERS = (
    "forwarded",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, *, lan: bool, public: PublicAddress | None) -> None:
        self.app = app
        self.public = public
        self.lan = lan
        machine = socket.gethostname().lower()
        self.names = {"localhost", *((machine, f"{machine}.local") if lan else ())}

    def knows(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this machine."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or ipaddress.ip_address(name).is_loopback or self.lan
        except ValueError:
            return False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        length, public = headers.get("content-length", "0"), arrived_at(self.public, scope)
        importing = scope["path"] in IMPORT_PATHS
        limit = MAX_EXPORT if importing else MAX_BODY
        mend = " In a terminal, `fracas import FILE` reads an export of any size." * importing
        too_large = HTTPException(413, f"A request holds at most {limit:,} bytes.{mend}")
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large
            return message

        async def marking(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if objection := self._objection(headers, public):
            await _turned_away(HTTPException(403, objection), scope)(scope, counting, marking)
        elif not length.isdecimal() or len(length) > 12 or int(length) > limit:
            await _turned_away(too_large, scope)(scope, counting, marking)
        else:
            await self.app(_as_sent_to(public, scope) if public else scope, counting, marking)

    def _objection(self, headers: Headers, public: PublicAddress | None) -> str:
        host = headers.get("host", "")
        origins = {f"http://{host}"} if self.knows(host) else set()
        if public and (origins or public.is_named(host)):
            origins.add(public.origin)
        if not origins:
            return "This table does not answer to that host name."
        if "origin" in headers and headers["origin"] not in origins:
            return "Another web page cannot use this table."
        if self.public and not public and any(name in headers for name in _PROXY_HEADERS):
            return f"This port is the GM's own. Point the proxy at port {self.public.port}."
        return ""


def _as_sent_to(public: PublicAddress, scope: Scope) -> Scope:
    """Whatever the proxy has rewritten, so that no reply names this machine's own address."""
    scheme, _, host = public.origin.partition("://")
    own = {**scope, "scheme": scheme if scope["type"] == "http" else scheme.replace("http", "ws")}
    MutableHeaders(scope=own)["host"] = host
    return own


def refusal(error: HTTPException) -> JSONResponse:
    body = {"error": "refused", "message": error.detail}
    return JSONResponse(body, error.status_code, error.headers)


def closed_page(status: int = 401) -> Response:
    return FileResponse(STATIC / "closed.html", status)


def _turned_away(error: HTTPException, scope: Scope) -> ASGIApp:
    return WebSocketClose() if scope["type"] == "websocket" else refusal(error)


async def refuse(error: HTTPException, scope: Scope, receive: Receive, send: Send) -> None:
    """In the form that suits what was asked for: a page, a socket or the API."""
    is_page = scope["type"] == "http" and not scope["path"].startswith(("/api/", "/static/"))
    reply = closed_page(error.status_code) if is_page else _turned_away(error, scope)
    with suppress(OSError):  # A socket that has been closed meanwhile.
        await reply(scope, receive, send)
