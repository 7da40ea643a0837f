"""The GM's routes for running one fight."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field

from fracas.engine.questions import Choice
from fracas.errors import IllegalError
from fracas.play.commands import COMMANDS
from fracas.play.language import names
from fracas.play.telling import pictures
from fracas.play.telling.log import LogLine, told
from fracas.web import figures
from fracas.web.access import Body, FightId, GmLink, Server, gm_only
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
def look(server: Server, link: GmLink, id: FightId) -> Response:
    return raw_json(server.picture(link, id))


@router.get("/fights/{id}/events", response_class=StreamingResponse)
def follow(server: Server, link: GmLink, id: FightId) -> StreamingResponse:
    """Server-sent events: the picture, now and after each change."""
    with server.at_table(id):
        return StreamingResponse(server.stream(link.token, id), media_type="text/event-stream")


@router.post("/fights/{id}/commands", response_model=Done)
async def command(server: Server, link: GmLink, id: FightId, given: Command) -> Response:
    def run(line: str) -> str:
        with server.at_table(id) as fight:
            session = fight._session
            if not line.strip() and session.version == given.version and not session.live.prompt:
                raise IllegalError("Nothing is being asked.")
            new = told(session.do(line, given.version))
            picture = server.open_fight(id).picture(link)
            return f'{{"told":{pictures.as_json(new)},"picture":{picture}}}'

    def at_a_question() -> bool:
        with server.at_table(id) as fight:
            return isinstance(fight._session.live.prompt, Choice)

    line = given.line
    if not line.strip() and await run_in_threadpool(at_a_question):
        line = (await server.work_out(figures.of_question, id)).best or ""
    return raw_json(await run_in_threadpool(run, line))


@router.get("/fights/{id}/log")
def log(server: Server, id: FightId, by: str | None = None) -> list[LogLine]:
    with server.at_table(id) as fight:
        return fight.log(by=by)


@router.get("/fights/{id}/warnings")
def warnings(server: Server, id: FightId) -> list[str]:
    """What is on the sheets and probably not meant, unless the log began by saying so."""
    with server.at_table(id) as fight:
        told = " ".join(line.text for line in fight._session.entry(0).lines)
        return [warning for warning in fight.warnings if warning not in told]


@router.get("/fights/{id}/combatant")
def combatant(server: Server, id: FightId, name: str) -> dict[str, Any]:
    """Someone's `sheet`, a `summary` of it, and their `hand` of actions."""
    with server.at_table(id) as fight:
        who = names.combatant(fight._session.live.state, name)
        return pictures.sheet_of(who) | {"hand": pictures.hand_of(who)}


@router.get("/fights/{id}/help")
def help_(server: Server, id: FightId) -> list[dict[str, str]]:
    """The commands of this fight's language."""
    with server.at_table(id) as fight:
        own = fight._session.live.state.rules.shorthands
    return [{"usage": str(c[0]), "about": str(c[1])} for c in (*own, *COMMANDS.values())]


@router.post("/fights/{id}/odds")
async def odds(server: Server, id: FightId, asked: Lines) -> list[figures.Figures]:
    """The odds of each `[ACTOR:] ACTION [TARGET, ...]`."""
    return await server.work_out(figures.of_lines, id, asked.lines, asked.exact, asked.version)


@router.get("/fights/{id}/advice")
async def advice(server: Server, id: FightId) -> figures.Advice:
    return await server.work_out(figures.of_question, id)


@router.get("/fights/{id}/best")
async def best(server: Server, id: FightId, actor: str, target: str) -> dict[str, str | None]:
    """The `action` that does the target most harm."""
    return {"action": await server.work_out(figures.best_attack, id, actor, target)}
