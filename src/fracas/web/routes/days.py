"""The GM's route for the odds of a day."""

from concurrent.futures import Executor
from threading import Event

from fastapi import APIRouter, Depends
from pydantic import Field

import fracas
from fracas import Day, Encounter, load, loads
from fracas.api.days import MOST_ENCOUNTERS, USUAL_DAYS, USUAL_REST
from fracas.api.kept import encounters
from fracas.errors import MalformedError
from fracas.web.access import Body, Server, gm_only
from fracas.web.routes.fights import GoingOn
from fracas.web.routes.forecasting import MOST_FIGHTS, GivesWay

router = APIRouter(
    dependencies=[Depends(gm_only)],
    tags=["Forecasts"],
    responses={204: {"description": "A newer request has taken its place."}},
)
_SECONDS = 120


class DayEncounter(Body):
    """Give one of the three."""

    text: str | None = Field(default=None, description="An encounter, in YAML or JSON.")
    kept: str | None = Field(default=None, description="The name of a kept one.")
    example: str | None = None

    def read(self) -> Encounter:
        if [self.text, self.kept, self.example].count(None) != 2:
            raise MalformedError("Give one of `text`, `kept` and `example`.")
        if self.example is not None:
            return load("example:" + self.example.removeprefix("example:"))
        if self.kept is not None:
            return loads(encounters.read(self.kept).text)
        return loads(self.text or "")


class DayForecasting(GoingOn):
    fights: list[DayEncounter] = Field(min_length=1, max_length=MOST_ENCOUNTERS)
    rest: str | list[str] = Field(default=USUAL_REST, description="For all gaps, or for each.")
    days: int = Field(default=USUAL_DAYS, ge=1, le=MOST_FIGHTS)
    seed: int = Field(default=1, ge=-(2**53), le=2**53)


def _read(number: int, fight: DayEncounter) -> Encounter:
    try:
        return fight.read()
    except MalformedError as error:
        name = fight.kept or fight.example
        where = f"Fight {number}" + (f", {name}," if name else "")
        raise MalformedError(f"{where} cannot be played. {error}") from error


@router.post("/forecasts/day")
async def forecast_day(server: Server, asked: DayForecasting, gives_way: GivesWay) -> Day:
    """As `fracas day --json`. Stops after two minutes."""

    def work(executor: Executor, stop: Event) -> Day:
        first, *later = (_read(number, own) for number, own in enumerate(asked.fights, 1))
        fights = [asked.into(first, server), *later]
        return fracas.day(
            fights, asked.days, rest=asked.rest, seed=asked.seed, executor=executor, stop=stop
        )

    return await server.forecaster.run("day" if gives_way else None, _SECONDS, work)
