"""The GM's routes for how a fight will go: an encounter's, and the rest of one in progress."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

import fracas
from fracas import RulingsTried, loads, report
from fracas.api.balancing import Balanced, BalanceProgress, Balancer
from fracas.api.forecasts import (
    Chances,
    EditorForecast,
    chances_from,
    for_the_editor,
    notable_logs,
    rulings_tried,
)
from fracas.web.access import FightId, Server, gm_only
from fracas.web.background import MOST_HELD
from fracas.web.routes.fights import GoingOn
from fracas.web.routes.replies import in_lines

router = APIRouter(
    dependencies=[Depends(gm_only)],
    tags=["Forecasts"],
    responses={204: {"description": "A newer request has taken its place."}},
)
MOST_FIGHTS = 20_000
_SHORT_RUN = 200
_SECONDS, _RULINGS_SECONDS, _BALANCE_SECONDS = 20, 60, 120
#: One seed for all, so that a figure moves only when the fight does.
_SEED = 1


class Subject(GoingOn):
    text: str = Field(description="An encounter, in YAML or JSON.")
    seed: int = Field(default=_SEED, ge=-(2**53), le=2**53)


class Forecasting(Subject):
    fights: int = Field(default=2000, ge=1, le=MOST_FIGHTS)


class StagedForecasting(Forecasting):
    play: bool = Field(default=True, description="False leaves `play` empty, which is quicker.")


class TryingRulings(Subject):
    plans: dict[str, str] = Field(
        description="By side, the `tactics` of each of the forecast's `plans`."
    )


class Balancing(Forecasting):
    vary: str | None = Field(
        default=None,
        max_length=500,
        description="NAME.KEY[=LOW..HIGH], or with += or -=. Left out, an enemy's number is found.",
    )
    win: float = Field(default=0.8, ge=0, le=1)


@dataclass
class BalanceLine:
    """A line of a streamed balance. The last holds the `result`, or else a `refusal`."""

    progress: BalanceProgress | None = None
    result: Balanced | None = None
    refusal: str | None = None


def _gives_way(request: Request) -> bool:
    """Pages abort what they no longer want, so one page's request need not stop another's."""
    return request.headers.get("background") not in MOST_HELD


GivesWay = Annotated[bool, Depends(_gives_way)]


@router.post("/forecasts")
async def forecast(server: Server, asked: StagedForecasting, gives_way: GivesWay) -> EditorForecast:
    """As `fracas sim --json`, and the `levers` that can be balanced. Stops after 20 seconds."""

    def work(executor: Executor, stop: Event) -> EditorForecast:
        encounter = asked.into(loads(asked.text), server)
        run = fracas.forecast if asked.play else fracas.Encounter.simulate
        result = run(encounter, asked.fights, seed=asked.seed, executor=executor, stop=stop)
        return for_the_editor(encounter, result)

    return await server.forecaster.run("encounter" if gives_way else None, _SECONDS, work)


@router.post("/forecasts/rulings")
async def forecast_rulings(
    server: Server, asked: TryingRulings, gives_way: GivesWay
) -> RulingsTried:
    """The `rulings_tried` of `fracas sim --try-rulings --json`. Stops after a minute."""

    def work(executor: Executor, stop: Event) -> RulingsTried:
        encounter = asked.into(loads(asked.text), server)
        return rulings_tried(encounter, asked.plans, asked.seed, executor, stop)

    return await server.forecaster.run("rulings" if gives_way else None, _RULINGS_SECONDS, work)


@router.post("/forecasts/report", response_class=Response)
async def forecast_report(server: Server, asked: Forecasting, gives_way: GivesWay) -> Response:
    """The text of the page that `fracas sim --html` writes."""

    def work(executor: Executor, stop: Event) -> str:
        def made(fights: int) -> tuple[int, str]:
            encounter = asked.into(loads(asked.text), server)
            result = fracas.forecast(
                encounter, fights, seed=asked.seed, executor=executor, stop=stop
            )
            return result.fights, report(result, logs=notable_logs(encounter, result))

        # Choosing plans for the whole run can use up the time, so a short run is had first.
        sizes = sorted({min(asked.fights, _SHORT_RUN), asked.fights})
        return max(made(size) for size in sizes if size == sizes[0] or not stop.is_set())[1]

    page = await server.forecaster.run("report" if gives_way else None, _SECONDS, work)
    return Response(page, media_type="text/plain")


@router.post("/forecasts/balance", response_model=Balanced | BalanceLine)
async def balance(
    server: Server, asked: Balancing, gives_way: GivesWay, progress: bool = False
) -> Balanced | Response:
    """As `fracas balance --json`, with whose `name` and which `path` of keys to change.

    With `progress`, the reply is lines of JSON, which say how far it is and then what it found.
    """
    encounter = await run_in_threadpool(lambda: asked.into(loads(asked.text), server))
    balancer = Balancer(encounter, asked.vary, asked.win, asked.fights, asked.seed)
    topic = "encounter" if gives_way else None
    work = partial(server.forecaster.run, topic, _BALANCE_SECONDS, balancer.run)
    return in_lines(BalanceLine, lambda: balancer.progress, work) if progress else await work()


@router.get("/fights/{id}/forecast")
async def chances(
    server: Server,
    id: FightId,
    gives_way: GivesWay,
    fights: Annotated[int, Query(ge=1, le=MOST_FIGHTS)] = 1000,
) -> Chances:
    """The rest of the fight, played by everyone's tactics on dice that are not the fight's."""

    def as_it_stands() -> Callable[[Executor, Event], Chances]:
        with server.at_table(id) as fight:
            return chances_from(fight, fights, _SEED)

    work = await run_in_threadpool(as_it_stands)
    return await server.forecaster.run(id if gives_way else None, _SECONDS, work)
