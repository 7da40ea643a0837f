"""A request that comes again with its `Idempotency-Key` gets the first reply, and is done once."""

import asyncio
from hashlib import sha256
from time import monotonic
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.web.guard import refusal
from fracas.web.public import PublicAddress, arrived_at

_KEPT_SECONDS = 600
_MOST_KEPT = 200


class _Kept(NamedTuple):
    at: float
    #: Of the request's body.
    digest: bytes
    reply: list[Message]


class OncePerKey:
    def __init__(self, app: ASGIApp, *, public: PublicAddress | None = None) -> None:
        self.app = app
        self.public = public
        #: Those that succeeded, oldest first. A flood from afar pushes out none from the GM's port.
        self._kept: dict[PublicAddress | None, dict[object, _Kept]] = {None: {}, public: {}}
        self._running: dict[object, asyncio.Event] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        if "idempotency-key" not in headers or scope["method"] in ("GET", "HEAD"):
            await self.app(scope, receive, send)
            return
        # With the token in it, one link cannot be given another's reply.
        asker = headers.get("authorization"), scope["query_string"]
        key = headers["idempotency-key"], scope["method"], scope["path"], asker
        try:
            for message in await self._reply(key, scope, receive):
                await send(dict(message))
        except HTTPException as error:
            await refusal(error)(scope, receive, send)
        except ClientDisconnect:
            pass  # Nothing was done, and it may be asked again.

    async def _reply(self, key: object, scope: Scope, receive: Receive) -> list[Message]:
        body = await Request(scope, receive).body()
        digest = sha256(body).digest()
        replies = self._kept[arrived_at(self.public, scope)]
        while key in self._running:
            await self._running[key].wait()
        if (kept := replies.get(key)) and monotonic() - kept.at <= _KEPT_SECONDS:
            if kept.digest != digest:
                raise HTTPException(422, "That Idempotency-Key was given with another request.")
            return kept.reply

        unread: list[Message] = [{"type": "http.request", "body": body}]
        reply: list[Message] = []

        async def read_again() -> Message:
            return unread.pop() if unread else await receive()

        async def keep(message: Message) -> None:
            reply.append(message)

        self._running[key] = asyncio.Event()
        try:
            await self.app(scope, read_again, keep)
            if reply and reply[0]["status"] < 300:
                replies[key] = _Kept(monotonic(), digest, reply)
                if len(replies) > _MOST_KEPT:
                    del replies[next(iter(replies))]
        finally:
            self._running.pop(key).set()
        return reply
