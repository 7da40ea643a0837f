"""What a request to the public address must pass, beyond the guard.

All of them come from the proxy's address, so they are told apart by their links. Wrong tokens
share one allowance, and each right one has its own, which nobody else can use up.
"""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.web.access import WRONG_LINK, token_of
from fracas.web.guard import refuse
from fracas.web.pacing import Lane
from fracas.web.public import PublicAddress, arrived_at
from fracas.web.tokens import KnownTokens, link_id

#: At one time. The first two are for each link, and the rest for all together.
MOST = {"requests": 16, "streams": 20, "all streams": 200, "files": 300, "held": 500}
#: What each costs its lane, in seconds.
_REQUEST, _STREAM, _FILE, _WRONG = 0.1, 0.05, 0.01, 0.4
#: A link's requests take at most a quarter of the server's time.
_COST_OF_A_SECOND = 4
HELD_SECONDS = 1
MAX_PLAYERS_BODY = 64_000
_BODY_SECONDS = 10

_FILES = re.compile(r"/|/static/.*|/favicon\.ico|/api/v1/openapi\.json")
_FOR_PLAYERS = re.compile(r"/t/[^/]+|/api/v1/(me|table(/[a-z]+)?|links/[^/]+/qr)")
_STREAMS = re.compile(r"/api/v1/table/(events|news)")

_NOT_HERE = (
    "This is the public address, which serves only the players. "
    "The GM uses the address that Fracas printed after “GM:”, or starts it with --public-gm."
)


class Busy(HTTPException):
    def __init__(self, message: str = "Too many requests came at once. Ask again.") -> None:
        super().__init__(429, message, {"Retry-After": str(HELD_SECONDS)})


class Gate:
    def __init__(self, app: ASGIApp, *, public: PublicAddress | None) -> None:
        self.app = app
        self.public = public
        self._known = KnownTokens()
        self._files, self._wrong = Lane(), Lane()
        #: By the id of a link that is known, so a stranger cannot add to them.
        self._lanes: defaultdict[str, Lane] = defaultdict(Lane)
        self._taken: Counter[tuple[str, str]] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        public = scope["type"] != "lifespan" and arrived_at(self.public, scope)
        if not public:
            await self.app(scope, receive, send)
            return
        try:
            await self._admit(public, scope, receive, send)
        except HTTPException as error:
            if isinstance(error, Busy):
                # Whoever waits for each reply is slowed by this, and it costs no work.
                with suppress(Busy), self._place("held"):
                    await asyncio.sleep(HELD_SECONDS)
            await refuse(error, scope, receive, send)
        except ClientDisconnect:
            pass

    async def _admit(
        self, public: PublicAddress, scope: Scope, receive: Receive, send: Send
    ) -> None:
        path = scope["path"]
        if _FILES.fullmatch(path):
            # A body that never came would hold up everyone's files.
            if scope.get("method") not in ("GET", "HEAD"):
                raise HTTPException(405, "That address can only be read.")
            _drop_background(scope)
            with self._place("files"):
                await self._in_turn(self._files, _FILE, 0, scope, receive, send)
            return
        in_path = path.startswith("/t/")
        link = link_id(path.removeprefix("/t/") if in_path else token_of(HTTPConnection(scope)))
        role = await self._role(link)
        if role == "gm" and public.gm:
            await self.app(scope, receive, send)
            return
        _drop_background(scope)
        lane = self._lanes[link]
        if role == "gm" or not _FOR_PLAYERS.fullmatch(path):
            why = _NOT_HERE if role == "gm" else "That is for the GM."
            raise HTTPException(403, why) if lane.spend(_REQUEST) else Busy()
        if _STREAMS.fullmatch(path):
            with self._place("streams", link), self._place("all streams"):
                async with lane.turn(_STREAM):
                    pass
                await self.app(scope, receive, send)
            return
        with self._place("requests", link):
            # First, or a connection that died halfway would hold up the link's next request.
            receive = await _with_body_read(scope, receive)
            await self._in_turn(lane, _REQUEST, _COST_OF_A_SECOND, scope, receive, send)

    async def _role(self, link: str) -> str:
        if not self._known.knows(link):
            # Also if there is no place to wait in, so that a new link is known at its next try.
            read = self._known.read_again()
            with self._place("held"):
                await read
            for revoked in self._lanes.keys() - self._known.roles.keys():
                del self._lanes[revoked]
        if role := self._known.roles.get(link):
            return role
        if self._wrong.spend(_WRONG):
            raise HTTPException(401, WRONG_LINK)
        raise Busy(f"{WRONG_LINK} Too many wrong links have been tried.")

    async def _in_turn(
        self, lane: Lane, cost: float, per_second: float, scope: Scope, receive: Receive, send: Send
    ) -> None:
        async with lane.turn(cost, per_second=per_second) as end:

            async def ending(message: Message) -> None:
                end()  # The work is done, however slowly the reply is read.
                await send(message)

            await self.app(scope, receive, ending)

    @contextmanager
    def _place(self, kind: str, link: str = "") -> Iterator[None]:
        if self._taken[kind, link] >= MOST[kind]:
            raise Busy
        self._taken[kind, link] += 1
        try:
            yield
        finally:
            self._taken -= Counter([(kind, link)])


def _drop_background(scope: Scope) -> None:
    """With that header, a request would take one of the few places that the GM's odds have."""
    del MutableHeaders(scope=scope)["background"]


async def _with_body_read(scope: Scope, receive: Receive) -> Receive:
    if scope["type"] != "http":
        return receive
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for part in Request(scope, receive).stream():
                body += part
                if len(body) > MAX_PLAYERS_BODY:
                    limit = f"A player's request holds at most {MAX_PLAYERS_BODY:,} bytes."
                    raise HTTPException(413, limit)
    except TimeoutError:
        raise HTTPException(408, "The request did not arrive whole. Send it again.") from None
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def read_again() -> Message:
        return unread.pop() if unread else await receive()

    return read_again
