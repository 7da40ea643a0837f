"""The GM's routes for saved fights: keeping them, running them, and sharing them."""

import io
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import segno
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field

from fracas.api.encounter import load, loads
from fracas.api.fight import Fight, LogLine, fight_name, import_fight
from fracas.engine.questions import Choice
from fracas.errors import IllegalError, MalformedError
from fracas.files import examples
from fracas.files.decoding import decode
from fracas.play import exports, names, views
from fracas.play.commands import COMMANDS
from fracas.store.database import SavedFight
from fracas.store.links import Link
from fracas.store.recovery import set_aside
from fracas.web import figures, pictures, shelves
from fracas.web.access import Body, FightId, GmLink, TheHouse, gm_only
from fracas.web.house import House

router = APIRouter(dependencies=[Depends(gm_only)], tags=["The GM's fights"])
Format = Literal["markdown", "json", "discord"]
_MEDIA = {"markdown": "text/markdown", "json": "application/json", "discord": "text/plain"}


class NewFight(Body):
    """Give one of `example` and `text`."""

    example: str | None = None
    text: str | None = Field(default=None, description="An encounter, in YAML or JSON.")
    name: str | None = None
    seed: int | None = Field(default=None, ge=-(2**53), le=2**53)
    typed_dice: bool = False
    after: int | None = Field(default=None, description="The fight whose party and links go on.")
    replace_party: bool = Field(default=False, description="Leave the encounter's own party out.")


class Command(Body):
    line: str = Field(description="As in the terminal. An empty one takes the suggestion.")
    version: int = Field(description="That of the picture on which the command was made.")


class Renaming(Body):
    name: str


class Lines(Body):
    lines: list[Annotated[str, Field(max_length=2000)]] = Field(max_length=64)
    exact: bool = False
    version: int | None = Field(default=None, description="Give up if the fight is past this.")


@dataclass
class Done:
    #: What the command added to the log.
    told: list[LogLine]
    picture: pictures.Picture


@dataclass
class Shared:
    token: str
    role: str
    seat: str
    url: str


def _saved(house: House, name: str | None) -> SavedFight:
    return next(saved for saved in house.database.fights() if saved.name == name)


def raw_json(text: str) -> Response:
    return Response(text, media_type="application/json")


def exported(house: House, number: int | None, format: str, players: bool) -> Response:
    with house.at_table(number) as session:
        text = exports.export(session, house.room(number).name, format, players=players)
    return Response(text, media_type=_MEDIA[format])


@router.get("/fights")
def list_fights(house: TheHouse, deleted: bool = False) -> list[SavedFight]:
    return house.database.fights(deleted=deleted)


@router.get("/damaged")
def damaged(house: TheHouse) -> list[str]:
    """The damaged databases that were set aside, and are still there."""
    return [str(path) for path in set_aside(house.database.path)]


@router.post("/fights", status_code=201)
def start_fight(house: TheHouse, new: NewFight) -> SavedFight:
    if (new.example is None) == (new.text is None):
        raise MalformedError("Give one of `example` and `text`.")
    example = examples.PREFIX + (new.example or "").removeprefix(examples.PREFIX)
    encounter = shelves.with_bestiary(load(example) if new.text is None else loads(new.text))
    earlier = None if new.after is None else house.room(new.after)
    fight = encounter.start(
        save=new.name or True,
        seed=new.seed,
        typed_dice=new.typed_dice,
        after=earlier.name if earlier else None,
        replace_party=new.replace_party,
    )
    saved = _saved(house, fight.name)
    if earlier:
        house.links.carry(earlier.number, saved.id)
        house.announce()
    return saved


@router.post("/imports", status_code=201)
async def import_exported_fight(house: TheHouse, request: Request) -> SavedFight:
    """The body is a fight's JSON export, as it stands."""
    text = decode(await request.body(), "the export")
    return _saved(house, (await run_in_threadpool(import_fight, text)).name)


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
            told = [LogLine(new.kind, new.text) for new in session.do(line, given.version)]
            return f'{{"told":{pictures.as_json(told)},"picture":{house.room(id).picture(link)}}}'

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


@router.get("/fights/{id}/combatant")
def combatant(house: TheHouse, id: FightId, name: str) -> dict[str, Any]:
    """Someone's `sheet`, a `summary` of it, and their `hand` of actions."""
    with house.at_table(id) as session, views.as_shown(session.live) as state:
        who = names.combatant(state, name)
        return pictures.sheet_of(who) | {"hand": pictures.hand_of(who, gm=True)}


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


@router.get("/fights/{id}/export", response_class=Response)
def export(
    house: TheHouse, id: FightId, format: Format = "markdown", players: bool = False
) -> Response:
    return exported(house, id, format, players)


@router.patch("/fights/{id}")
def rename(house: TheHouse, id: FightId, to: Renaming) -> SavedFight:
    house.database.rename(house.saved_id(id), fight_name(to.name))
    house.forget(id)
    return _saved(house, fight_name(to.name))


@router.post("/fights/{id}/copies", status_code=201)
def copy(house: TheHouse, id: FightId) -> SavedFight:
    text = bytes(exported(house, id, "json", players=False).body).decode()
    return _saved(house, import_fight(text, name=f"{house.room(id).name[:90]} copy").name)


@router.delete("/fights/{id}", status_code=204)
def delete(house: TheHouse, id: FightId) -> None:
    house.database.delete(house.saved_id(id))
    house.forget(id)


@router.post("/fights/{id}/restore", status_code=204)
def restore(house: TheHouse, id: FightId) -> None:
    gone = next((saved for saved in house.database.fights(deleted=True) if saved.id == id), None)
    if gone is None:
        raise HTTPException(404, "No deleted fight has that id.")
    house.database.rename(id, gone.name, renumber=True)
    house.forget(id)


def _shared(house: House, request: Request, link: Link) -> Shared:
    base = (link.role != "gm" and house.address) or f"http://{request.url.netloc}"
    return Shared(link.token, link.role, link.seat, f"{base}/t/{link.token}")


@router.get("/fights/{id}/links")
def links(house: TheHouse, request: Request, id: FightId) -> list[Shared]:
    """The players' link, and a seat's for each of the party."""
    with house.at_table(id) as session:
        seats = [who.name for who in session.live.state.sides[0] if who.present]
        found = [house.links.get("players", id), *(house.links.get("seat", id, s) for s in seats)]
    return [_shared(house, request, link) for link in found]


def _known(house: House, token: str) -> Link:
    if link := house.links.find(token):
        return link
    raise HTTPException(404, "There is no such link.")


@router.delete("/links/{link}")
def revoke(house: TheHouse, request: Request, link: str) -> Shared:
    """End a link, the GM's own too, and get the one that takes its place."""
    old = _known(house, link)
    house.links.revoke(old)
    house.announce()
    return _shared(house, request, house.links.get(*old[1:]))


@router.get("/links/{link}/qr", response_class=Response)
def qr_code(house: TheHouse, request: Request, link: str) -> Response:
    image = io.BytesIO()
    url = _shared(house, request, _known(house, link)).url
    segno.make(url, micro=False).save(image, kind="svg", scale=5, border=3, light="#fff")
    return Response(image.getvalue(), media_type="image/svg+xml")
