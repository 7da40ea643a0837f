"""What every request must pass, so that no other page or host can drive the table."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from fracas.api.files import MAX_EXPORT

MAX_BODY = 2_000_000
IMPORT_PATHS = ("/api/v1/imports", "/api/v1/files")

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
    def __init__(self, app: ASGIApp, *, lan: bool) -> None:
        self.app = app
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
        host, length = headers.get("host", ""), headers.get("content-length", "0")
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

        app = self.app
        if not self.knows(host):
            app = refusal(HTTPException(403, "This table does not answer to that host name."))
        elif headers.get("origin", f"http://{host}") != f"http://{host}":
            app = refusal(HTTPException(403, "Another web page cannot use this table."))
        elif not length.isdecimal() or len(length) > 12 or int(length) > limit:
            app = refusal(too_large)
        if scope["type"] == "websocket" and app is not self.app:
            app = WebSocketClose()
        await app(scope, counting, marking)


def refusal(error: HTTPException) -> JSONResponse:
    return JSONResponse({"error": "refused", "message": error.detail}, error.status_code)
