"""The GM's routes for spreadsheets: cells into sheets, and sheets back out."""

from typing import Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from fracas import rulesets
from fracas.api import rosters
from fracas.api.encounter import loads
from fracas.engine.setup import MAX_COMBATANTS
from fracas.errors import EncounterError, MalformedError, Problem
from fracas.files.decoding import within
from fracas.files.includes import Library
from fracas.files.rosters.reading import read_roster
from fracas.web.access import Body, FightId, TheHouse, gm_only

router = APIRouter(dependencies=[Depends(gm_only)], tags=["Rosters"])
Format = Literal["csv", "tsv", "xlsx"]
_NAME = "roster"


class Side(Body):
    text: str
    side: str | None = None
    format: Format = "xlsx"


def _file(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream")


def _sheets(ruleset: str, raw: bytes) -> list[dict[str, Any]]:
    problems: list[Problem] = []
    library = Library(rules := rulesets.find(ruleset), problems)
    entries = library.add_all(read_roster(within(raw, _NAME), _NAME, rules))
    if problems:
        raise EncounterError(problems)
    if not 0 < len(entries) <= MAX_COMBATANTS:
        raise MalformedError(f"Under the headers there must be from 1 to {MAX_COMBATANTS} rows.")
    return [entry.data for entry in entries]


@router.post("/rosters/{ruleset}")
async def read(ruleset: str, request: Request) -> list[dict[str, Any]]:
    """The body is pasted cells, or the bytes of a CSV, TSV or xlsx file. Values are not checked."""
    return await run_in_threadpool(_sheets, ruleset, await request.body())


@router.get("/rosters/{ruleset}", response_class=Response)
def template(ruleset: str, format: Format = "xlsx") -> Response:
    return _file(rosters.template(ruleset, format))


@router.post("/rosters", response_class=Response)
def of_encounter(asked: Side) -> Response:
    """A side of an encounter; by default, the party."""
    return _file(rosters.of_setup(loads(asked.text)._setup, asked.side, asked.format))


@router.get("/fights/{id}/roster", response_class=Response)
def of_fight(house: TheHouse, id: FightId, format: Format = "xlsx") -> Response:
    """The party, with its wounds."""
    with house.at_table(id) as session:
        return _file(rosters.of_state(session.live.state, None, format))
