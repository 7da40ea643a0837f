"""The GM's routes for the review of a fight, and for the exports that can hold it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool

from fracas import Review
from fracas.api.reports.reviews import check_edition
from fracas.api.reviews import Reviewing
from fracas.web.access import FightId, Server, gm_only
from fracas.web.routes.forecasting import MOST_FIGHTS, GivesWay
from fracas.web.routes.replies import Format, exported, in_lines
from fracas.web.state import ServerState

router = APIRouter(dependencies=[Depends(gm_only)], tags=["The GM's fights"])
_SECONDS = 120


@dataclass
class ReviewLine:
    """A line of a streamed review. The last holds the `result`, or else a `refusal`."""

    #: From 0 to 1.
    progress: float | None = None
    result: Review | None = None
    refusal: str | None = None


async def _reviewing(
    server: ServerState, id: int, fights: int | None, gives_way: bool
) -> tuple[Reviewing, Callable[[], Awaitable[Review]]]:
    def as_it_stands() -> Reviewing:
        with server.at_table(id) as fight:
            return Reviewing(fight, fights)

    reviewing = await run_in_threadpool(as_it_stands)
    topic = ("review", id) if gives_way else None
    return reviewing, partial(server.forecaster.run, topic, _SECONDS, reviewing.run)


@router.get("/fights/{id}/review", response_model=Review | ReviewLine)
async def review(
    server: Server,
    id: FightId,
    gives_way: GivesWay,
    fights: Annotated[int | None, Query(ge=1, le=MOST_FIGHTS)] = None,
    progress: bool = False,
) -> Review | Response:
    """As `fracas review --json`. After 120 seconds it has `stopped`: ask again to go on from there.

    With `progress`, the reply is lines of JSON, which say how far it is and then what it found.
    """
    reviewing, work = await _reviewing(server, id, fights, gives_way)
    return in_lines(ReviewLine, reviewing.done, work) if progress else await work()


@router.get("/fights/{id}/export", response_class=Response)
async def export(
    server: Server,
    id: FightId,
    gives_way: GivesWay,
    format: Format = "markdown",
    players: bool | None = None,
    review: bool = False,
) -> Response:
    """Unless `players` says otherwise, Discord gets their edition, and the rest are the GM's.

    With `review`, the GM's Markdown ends with the review, which is worked out if need be.
    """
    found: Review | bool = False
    if review:
        check_edition(format, players)
        reviewing, work = await _reviewing(server, id, None, gives_way)
        found = reviewing.latest() or await work()
    return await run_in_threadpool(exported, server, id, format, players, found)
