"""The GM's routes for running one fight."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field

from fracas.api.fight import Fight
from fracas.engine.questions import Choice
from fracas.errors import IllegalError
from fracas.play.commands import COMMANDS
from fracas.play.language import names
from fracas.play.telling import pictures
from fracas.play.telling.log import LogLine, told
from fracas.web import figures
from fracas.web.access import Body, FightId, GmLink, TheHouse, gm_only
from fracas.web.routes.replies import raw_json

router = APIRouter(dependencies=[Depends(gm_only)], tags=["Running a fight"])


class Command(Body):
    line: str = Field(description="As in the terminal. An empty one takes the suggestion.")
    version: int = Field(description="That of the picture on which the command was made.")


class Lines(Body):
    lines: list[Annotated[str, Field(max_length=2000)]] = Field(max_length=64)
    exact: bool = False
    version: int | None = Field(default=None, description="Give up if the fight is past this.")


@dataclass
class Done:
    #: What the command added to the log.
    told: list[LogLine]
    picture: pictures.Picture


@router.get("/fights/{id}", response_model=pictures.Picture)
def look(house: TheHouse, link: GmLink, id: FightId) -> Response:
    with house.at_table(id):
        return raw_json(house.room(id).picture(link))


@router.get("/fights/{id}/events", response_class=StreamingResponse)
def follow(house: TheHouse, link: GmLink, id: FightId) -> StreamingResponse:
    """Server-sent events: the picture, now and after each change."""
    with house.at_table(id):
        return StreamingResponse(house.stream(link.token, id), media_type="text/event-stream")


@router.post("/fights/{id}/commands", response_model=Done)
async def command(house: TheHouse, link: GmLink, id: FightId, given: Command) -> Response:
    def run(line: str) -> str:
        with house.at_table(id) as session:
            if not line.strip() and session.version == given.version and not session.live.prompt:
                raise IllegalError("Nothing is being asked.")
            new = told(session.do(line, given.version))
            return f'{{"told":{pictures.as_json(new)},"picture":{house.room(id).picture(link)}}}'

    line = given.line
    if not line.strip():
        room = await run_in_threadpool(house.room, id)
        if isinstance(room.session.live.prompt, Choice):
            line = (await house.work_out(figures.of_question, id)).best or ""
    return raw_json(await run_in_threadpool(run, line))


@router.get("/fights/{id}/log")
def log(house: TheHouse, id: FightId, by: str | None = None) -> list[LogLine]:
    with house.at_table(id) as session:
        return Fight(session).log(by=by)


@router.get("/fights/{id}/warnings")
def warnings(house: TheHouse, id: FightId) -> list[str]:
    """What is on the sheets and probably not meant, unless the log began by saying so."""
    with house.at_table(id) as session:
        told = " ".join(line.text for line in session.entry(0).lines)
        return [warning for warning in Fight(session).warnings if warning not in told]


@router.get("/fights/{id}/combatant")
def combatant(house: TheHouse, id: FightId, name: str) -> dict[str, Any]:
    """Someone's `sheet`, a `summary` of it, and their `hand` of actions."""
    with house.at_table(id) as session:
        who = names.combatant(session.live.state, name)
        return pictures.sheet_of(who) | {"hand": pictures.hand_of(who)}


@router.get("/fights/{id}/help")
def help_(house: TheHouse, id: FightId) -> list[dict[str, str]]:
    """The commands of this fight's language."""
    with house.at_table(id) as session:
        own = session.live.state.rules.shorthands
    return [{"usage": str(c[0]), "about": str(c[1])} for c in (*own, *COMMANDS.values())]


@router.post("/fights/{id}/odds")
async def odds(house: TheHouse, id: FightId, asked: Lines) -> list[figures.Figures]:
    """The odds of each `[ACTOR:] ACTION [TARGET, ...]`."""
    return await house.work_out(figures.of_lines, id, asked.lines, asked.exact, asked.version)


@router.get("/fights/{id}/advice")
async def advice(house: TheHouse, id: FightId) -> figures.Advice:
    return await house.work_out(figures.of_question, id)


@router.get("/fights/{id}/best")
async def best(house: TheHouse, id: FightId, actor: str, target: str) -> dict[str, str | None]:
    """The `action` that does the target most harm."""
    return {"action": await house.work_out(figures.best_attack, id, actor, target)}
