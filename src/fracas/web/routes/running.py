"""The GM's routes for running one fight."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fracas import LogLine
from fracas.api import hands, screens
from fracas.api.rests import RestPreview, rest_previews
from fracas.errors import IllegalError, MalformedError
from fracas.web import figures
from fracas.web.access import Body, FightId, GmLink, Server, gm_only
from fracas.web.routes.commands import GmCommand
from fracas.web.routes.replies import raw_json
from fracas.web.typed_odds import TypedOdds, odds_asked

router = APIRouter(dependencies=[Depends(gm_only)], tags=["Running a fight"])


class Actions(Body):
    lines: list[Annotated[str, Field(max_length=2000)]] | None = Field(None, max_length=64)
    commands: list[hands.Act] | None = Field(None, max_length=64)
    exact: bool = False
    version: int | None = Field(default=None, description="Give up if the fight is past this.")


@dataclass
class Done:
    #: What the command added to the log.
    told: list[LogLine]
    picture: screens.Picture
    #: If the line only looks, as `help` does, what it finds.
    looked: screens.Looked | None = None


@router.get("/fights/{id}", response_model=screens.Picture)
def look(server: Server, link: GmLink, id: FightId) -> Response:
    return raw_json(server.picture(link, id))


@router.post("/fights/{id}/commands", response_model=Done)
async def command(server: Server, link: GmLink, id: FightId, given: GmCommand) -> Response:
    def is_at_a_question() -> bool:
        with server.at_table(id) as fight:
            prompt = fight.view().prompt
            if prompt is None and fight.version == given.version:
                raise IllegalError("Nothing is being asked.")
            return bool(prompt and prompt.options)

    def run(command: dict[str, Any]) -> str:
        with server.at_table(id) as fight:
            line = command.get("line") if command.keys() <= {"line", "all_dice"} else None
            looked = screens.looked(fight, line) if isinstance(line, str) else None
            told = screens.as_json([] if looked else fight.apply(command, version=given.version))
            picture = server.open_fight(id).picture(link)
            return f'{{"told":{told},"picture":{picture},"looked":{screens.as_json(looked)}}}'

    command = given.model_extra or {}
    # A suggestion can take a while, so a worker makes it, and the fight is not held meanwhile.
    is_enter = list(command) == ["line"] and not str(command["line"]).strip()
    if is_enter and await run_in_threadpool(is_at_a_question):
        command = {"answer": (await server.work_out(figures.of_question, id)).best or ""}
    return raw_json(await run_in_threadpool(run, command))


@router.get("/fights/{id}/log")
def log(server: Server, id: FightId, by: str | None = None) -> list[LogLine]:
    with server.at_table(id) as fight:
        return fight.log(by=by)


@router.get("/fights/{id}/warnings")
def warnings(server: Server, id: FightId) -> list[str]:
    """What is on the sheets and probably not meant, unless the log began by saying so."""
    with server.at_table(id) as fight:
        return screens.new_warnings(fight)


@router.get("/fights/{id}/combatant")
def combatant(server: Server, id: FightId, name: str) -> screens.Details:
    """Someone's `sheet`, a `summary` of it, and their `hand` of actions. `name` may be an id."""
    with server.at_table(id) as fight:
        return screens.combatant(fight, name)


@router.get("/fights/{id}/hands")
def party_hands(server: Server, id: FightId) -> list[screens.Hand]:
    """The `hand` of each of the party who stands. Outside a fight it has their heals and items."""
    with server.at_table(id) as fight:
        return screens.party_hands(fight)


@router.get("/fights/{id}/form")
def form(server: Server, id: FightId) -> screens.SheetForm:
    """The schema of this game's sheet, and what its pickers offer in this fight."""
    with server.at_table(id) as fight:
        return screens.sheet_form(fight)


@router.get("/fights/{id}/conditions/form")
def condition_form(server: Server, id: FightId) -> screens.ConditionForm:
    """What a condition that is made up in this fight can say."""
    with server.at_table(id) as fight:
        return screens.condition_form(fight)


@router.get("/fights/{id}/help")
def help_(server: Server, id: FightId) -> list[screens.Verb]:
    """The commands of this fight's language."""
    with server.at_table(id) as fight:
        return screens.verbs(fight)


@router.get("/tactics")
def tactics() -> list[screens.Offer]:
    """Those to offer in a picker, with the installed ones."""
    return screens.tactics()


@router.get("/fights/{id}/rests")
def rests(server: Server, id: FightId) -> list[RestPreview]:
    """What each kind of rest would do to the party now."""
    with server.at_table(id) as fight:
        return rest_previews(fight)


@router.get("/fights/{id}/typed-odds")
async def typed_odds(
    server: Server, id: FightId, asked: Annotated[str, Query(max_length=2000)]
) -> TypedOdds:
    """What `odds ASKED` finds: of dice, of an action, or of `all` attacks on a target."""
    return await server.work_out(odds_asked, id, asked)


@router.post("/fights/{id}/odds")
async def odds(server: Server, id: FightId, asked: Actions) -> list[figures.Figures]:
    """The odds of each `[ACTOR:] ACTION [TARGET, ...]` in `lines`, or of each of `commands`."""
    if (asked.lines is None) == (asked.commands is None):
        raise MalformedError("Give either `lines` or `commands`.")
    actions = [*(asked.lines or ()), *(command.model_dump() for command in asked.commands or ())]
    return await server.work_out(figures.of_actions, id, actions, asked.exact, asked.version)


@router.get("/fights/{id}/advice")
async def advice(server: Server, id: FightId) -> figures.Advice:
    return await server.work_out(figures.of_question, id)


@router.get("/fights/{id}/best")
async def best(server: Server, id: FightId, actor: str, target: str) -> figures.Best:
    """The `action` that does the target most harm."""
    return await server.work_out(figures.best_attack, id, actor, target)
