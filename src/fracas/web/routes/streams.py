"""Following a fight. Pages use a WebSocket, which takes none of a browser's few connections. Where
a proxy passes none, they ask for one piece of news at a time, which no buffer can hold back. Other
programs can also have server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from fracas.web.access import FightId, GmLink, PlayersLink, Server, token_of
from fracas.web.presence import Connected, Follower
from fracas.web.routes.replies import UNBUFFERED, raw_json
from fracas.web.state import News, ServerState

router = APIRouter(tags=["Following a fight"])
#: A page that has stopped answering for so long has lost its connection without a word.
_DEAD_SECONDS = 40


@dataclass
class NextNews:
    event: Literal["picture", "connected", "ping", "gone"]
    data: Any
    #: Send the latest of each event in `seen`, and what has not changed is not sent again.
    mark: str


@router.get("/fights/{id}/events", response_class=StreamingResponse)
def follow(server: Server, link: GmLink, id: FightId) -> StreamingResponse:
    """Server-sent events: the picture, now and after each change."""
    with server.at_table(id):
        return _as_events(server.stream(Follower(link.token), id))


@router.get("/table/events", response_class=StreamingResponse)
def follow_along(server: Server, link: PlayersLink) -> StreamingResponse:
    """Server-sent events: the picture, now and whenever it differs."""
    with server.at_table(link.fight):
        return _as_events(server.stream(Follower(link.token), None))


def _as_events(stream: AsyncIterator[News]) -> StreamingResponse:
    async def events() -> AsyncIterator[str]:
        yield "retry: 1000\n\n"
        async for event, data in stream:
            yield ("" if event == "picture" else f"event: {event}\n") + f"data: {data}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream", headers=UNBUFFERED)


@router.get("/fights/{id}/connected")
async def connected(server: Server, link: GmLink, id: FightId) -> list[Connected]:
    """The players' links that have a screen open on this fight."""
    await run_in_threadpool(server.picture, link, id)  # It refuses a fight that is not there.
    return server.presence.at(id)


@router.get("/fights/{id}/news", response_model=NextNews)
async def next_news(server: Server, link: GmLink, id: FightId, seen: str = "") -> Response:
    """The first message of the stream whose mark is not `seen`."""
    return await _next(server, Follower(link.token), id, seen)


@router.get("/table/news", response_model=NextNews)
async def next_public_news(
    server: Server, link: PlayersLink, seen: str = "", background: bool = False
) -> Response:
    """The first message of the stream whose mark is not `seen`."""
    return await _next(server, Follower(link.token, background), None, seen)


async def _next(server: ServerState, follower: Follower, number: int | None, seen: str) -> Response:
    async with aclosing(server.stream(follower, number, connected=True)) as stream:
        async for event, data in stream:
            mark = sha256(data.encode()).hexdigest()[:16]
            if event in ("ping", "gone") or mark not in seen:
                return raw_json(f'{{"event":"{event}","data":{data},"mark":"{mark}"}}')
    return Response(status_code=204)  # Fracas is closing.


@router.websocket("/fights/{id}/events")
async def follow_by_socket(socket: WebSocket, id: FightId) -> None:
    await _over_socket(socket, id)


@router.websocket("/table/events")
async def follow_along_by_socket(socket: WebSocket) -> None:
    await _over_socket(socket, None)


async def _over_socket(socket: WebSocket, number: int | None) -> None:
    """A page cannot read why a socket was refused, so a wrong link is let in and told `gone`."""
    server: ServerState = socket.app.state.server
    follower = Follower(token_of(socket))
    # Only the pages want `connected`, and they give their token as the first message.
    greeted = "token" not in socket.query_params

    async def tell() -> None:
        # Either can say that the page has left.
        with suppress(WebSocketDisconnect, RuntimeError):
            async with aclosing(server.stream(follower, number, connected=greeted)) as stream:
                async for event, data in stream:
                    await socket.send_text(f'{{"event":"{event}","data":{data}}}')
            await socket.close()

    async def hear() -> None:
        """A page answers each message. Once it has, a long silence means that it is gone."""
        patience = None
        with suppress(TimeoutError):
            while True:
                said = (await asyncio.wait_for(socket.receive(), patience)).get("text")
                if said not in ("looking", "background"):
                    return
                follower.answered(background=said == "background")
                patience = _DEAD_SECONDS
                await asyncio.sleep(0.05)  # So that a flood of answers takes little time.

    await socket.accept()
    telling = asyncio.create_task(tell())
    telling.add_done_callback(lambda _: hearing.cancel())
    hearing = asyncio.create_task(hear())
    await asyncio.wait([hearing])
    if not telling.cancel():
        telling.result()
