"""Replies that several routes share."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Literal

from fastapi import HTTPException, Response
from fastapi.responses import StreamingResponse

from fracas import Review
from fracas.api.screens import as_json
from fracas.errors import FracasError
from fracas.web.forecasts import Superseded
from fracas.web.state import ServerState

Format = Literal["markdown", "json", "discord"]
_MEDIA = {"markdown": "text/markdown", "json": "application/json", "discord": "text/plain"}
_PROGRESS_SECONDS = 0.25
#: Without it, nginx holds back a reply that comes in parts until its buffer is full.
UNBUFFERED = {"X-Accel-Buffering": "no"}


def raw_json(text: str) -> Response:
    return Response(text, media_type="application/json")


def exported(
    server: ServerState,
    number: int | None,
    format: str,
    players: bool | None,
    review: Review | bool = False,
) -> Response:
    with server.at_table(number) as fight:
        text = fight.export(format, players=players, review=review)
    return Response(text, media_type=_MEDIA[format])


def in_lines(
    line: Callable[..., object],
    progress: Callable[[], object],
    work: Callable[[], Awaitable[object]],
) -> Response:
    """Lines of JSON with the `progress` of some work, and last its `result` or a `refusal`."""

    async def last_line() -> object:
        """The reply has begun, so it is too late for an error's status."""
        try:
            return line(result=await work())
        except FracasError as error:
            return line(refusal=str(error))
        except HTTPException as error:
            return line(refusal=error.detail)
        except Superseded:
            return line(refusal="It was stopped before it had a result.")

    async def lines() -> AsyncIterator[str]:
        task = asyncio.ensure_future(last_line())
        try:
            while not task.done():
                yield as_json(line(progress=progress())) + "\n"
                await asyncio.wait([task], timeout=_PROGRESS_SECONDS)
            yield as_json(task.result()) + "\n"
        finally:
            task.cancel()

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers=UNBUFFERED)
