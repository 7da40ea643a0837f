"""A browser can give a WebSocket no header, and a proxy logs its address. So a page sends its token
as the first message, and this passes that on as if it had come in `Authorization`."""

import asyncio

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.web.public import PublicAddress, arrived_at

_PATIENCE_SECONDS = 10
#: Public sockets that have yet to speak. A page that is turned away follows by plain requests.
MOST_SILENT = 50


class Greeting:
    def __init__(self, app: ASGIApp, *, public: PublicAddress | None) -> None:
        self.app = app
        self.public = public
        self._silent = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or "token" in QueryParams(scope["query_string"]):
            await self.app(scope, receive, send)
            return
        unread = [await receive()]
        counts = bool(arrived_at(self.public, scope))
        if counts and self._silent >= MOST_SILENT:
            await send({"type": "websocket.close"})
            return
        self._silent += counts
        try:
            await send({"type": "websocket.accept"})
            first = await asyncio.wait_for(receive(), _PATIENCE_SECONDS)
        except TimeoutError:
            first = {"type": "websocket.receive"}
        finally:
            self._silent -= counts
        if first["type"] == "websocket.disconnect":
            return
        token = (first.get("text") or "").encode("ascii", "replace").decode()
        MutableHeaders(scope=scope)["authorization"] = f"Bearer {token}"

        async def read_again() -> Message:
            return unread.pop() if unread else await receive()

        async def accepted_already(message: Message) -> None:
            if message["type"] != "websocket.accept":
                await send(message)

        await self.app(scope, read_again, accepted_already)
