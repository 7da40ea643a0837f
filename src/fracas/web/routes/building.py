"""The GM's route for building an encounter."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fracas import Build
from fracas.api.building.building import Builder
from fracas.api.building.parties import party_in_text, party_of
from fracas.api.building.results import BuildProgress
from fracas.errors import MalformedError
from fracas.web.access import Server, gm_only
from fracas.web.routes.fights import GoingOn
from fracas.web.routes.forecasting import MOST_FIGHTS, GivesWay
from fracas.web.routes.replies import in_lines

router = APIRouter(
    dependencies=[Depends(gm_only)],
    tags=["Forecasts"],
    responses={204: {"description": "A newer request has taken its place."}},
)
_SECONDS = 300


class Building(GoingOn):
    """Give `text` or `campaign`, or both; and one of `win` and `difficulty`."""

    text: str | None = Field(default=None, description="An encounter that holds the party.")
    win: float | None = Field(default=None, ge=0, le=1)
    difficulty: str | None = None
    shape: str | None = Field(default=None, description="boss, leader, horde or band.")
    require: list[str] = Field(default=[], max_length=100, description="As `Ogre` or `Wolf x3`.")
    bar: list[str] = Field(default=[], max_length=5000)
    cap: int | None = Field(default=None, description="The most foes.")
    offers: int = 3
    fights: int = Field(default=2000, ge=1, le=MOST_FIGHTS, description="Of the forecast to match.")
    seed: int | None = Field(default=None, ge=-(2**53), le=2**53)


@dataclass
class BuildLine:
    """A line of a streamed build. The last holds the `result`, or else a `refusal`."""

    progress: BuildProgress | None = None
    result: Build | None = None
    refusal: str | None = None


@router.post("/forecasts/build", response_model=Build | BuildLine)
async def build(
    server: Server, asked: Building, gives_way: GivesWay, progress: bool = False
) -> Build | Response:
    """As `fracas build --kept --json`, with each encounter's `text`. Nothing is saved.

    With `progress`, the reply is lines of JSON, and it stops when they are no longer read. It also
    stops after five minutes.
    """

    def checked() -> Builder:
        if asked.text is None and asked.campaign is None:
            raise MalformedError("Give the `text` of an encounter, or a `campaign`.")
        if asked.text is None:
            party = party_of(asked.the_campaign())
        else:
            party = asked.into(party_in_text(asked.text), server)
        wishes = asked.model_dump(exclude={"text", *GoingOn.model_fields})
        return Builder(party, None, kept=True, **wishes)

    builder = await run_in_threadpool(checked)
    work = partial(server.forecaster.run, "build" if gives_way else None, _SECONDS, builder.run)
    return in_lines(BuildLine, lambda: builder.progress, work) if progress else await work()
