"""The GM's route for the winning chances beside each choice."""

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fracas import WinningChances
from fracas.api.hands import Act
from fracas.api.winning import Work
from fracas.web.access import Body, FightId, Server, gm_only
from fracas.web.forecasts import Superseded

router = APIRouter(
    dependencies=[Depends(gm_only)],
    tags=["Forecasts"],
    responses={204: {"description": "The fight is no longer at that version."}},
)
#: Only a stage of a very large fight takes so long. What it has played is kept.
_SECONDS = 20


class ChancesAsked(Body):
    actor: str | None = Field(None, max_length=2000, description="By default, whoever decides.")
    also: Act | None = Field(None, description="One more action of theirs to weigh.")
    version: int | None = Field(None, description="Give up if the fight is not at this.")


@router.post("/fights/{id}/chances")
async def winning_chances(server: Server, id: FightId, asked: ChancesAsked) -> WinningChances:
    """The deciding side's chance of winning after each choice. Ask again until it is `settled`."""

    def as_it_stands() -> Work:
        with server.at_table(id) as fight:
            if asked.version not in (None, fight.version):
                raise Superseded
            also = asked.also.model_dump() if asked.also else None
            return server.open_fight(id).chances(asked.actor).work(fight, also)

    return await server.forecaster.run(None, _SECONDS, await run_in_threadpool(as_it_stands))
