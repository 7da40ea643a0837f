"""The GM's routes for saved fights: starting, keeping and exporting them."""

from dataclasses import asdict, dataclass

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fracas import Encounter, Fight, SavedFight, load, loads
from fracas.api import links, saved, sequels
from fracas.api.kept import shelves
from fracas.api.opening import OpenedEncounter, open_file
from fracas.api.screens import heading_of
from fracas.errors import MalformedError
from fracas.web.access import Body, FightId, Server, gm_only
from fracas.web.routes.links import Shared, solo_link
from fracas.web.state import ServerState

router = APIRouter(dependencies=[Depends(gm_only)], tags=["The GM's fights"])


class GoingOn(Body):
    """Who comes into an encounter from an earlier fight."""

    after: int | None = Field(default=None, description="The fight whose party goes on.")
    replace_party: bool = Field(default=False, description="Leave the encounter's own party out.")
    bring_missing: bool = Field(default=True, description="Bring those whom it does not name, too.")

    def into(self, encounter: Encounter, server: ServerState) -> Encounter:
        if self.after is None:
            return encounter
        with server.at_table(self.after) as fight:
            return encounter.after(
                fight, replace_party=self.replace_party, bring_missing=self.bring_missing
            )


class NewFight(GoingOn):
    """Give one of `example` and `text`."""

    example: str | None = None
    text: str | None = Field(default=None, description="An encounter, in YAML or JSON.")
    name: str | None = None
    seed: int | None = Field(default=None, ge=-(2**53), le=2**53)
    typed_dice: bool = False
    solo: str | list[str] = Field(default=[], description="Whom one player plays, with no GM.")


@dataclass(frozen=True)
class Listed(SavedFight):
    #: What the GM's screens call it: the `name` that it was given, or else its `title`.
    heading: str = ""


@dataclass(frozen=True)
class Opened:
    """One of the two."""

    fight: Listed | None = None
    encounter: OpenedEncounter | None = None


@dataclass(frozen=True)
class Started(Listed):
    #: For a solo fight, its seat's.
    link: Shared | None = None


@dataclass(frozen=True)
class Sequel:
    text: str


class Renaming(Body):
    name: str


def _headed(fight: SavedFight) -> Listed:
    return Listed(**asdict(fight), heading=heading_of(fight.name, fight.title))


def _listed(fight: Fight) -> Listed:
    return _headed(saved.saved_fight(saved.id_of(fight)))


@router.get("/fights")
def list_fights(deleted: bool = False) -> list[Listed]:
    return [_headed(fight) for fight in saved.fights(deleted=deleted)]


@router.get("/damaged")
def damaged() -> list[str]:
    """The damaged databases that were set aside, and are still there."""
    return [str(path) for path in saved.damaged_databases()]


@router.post("/fights", status_code=201)
def start_fight(server: Server, request: Request, new: NewFight) -> Started:
    if (new.example is None) == (new.text is None):
        raise MalformedError("Give one of `example` and `text`.")
    example = "example:" + (new.example or "").removeprefix("example:")
    encounter = shelves.with_bestiary(load(example) if new.text is None else loads(new.text))
    fight = new.into(encounter, server).start(
        save=new.name or True,
        seed=new.seed,
        typed_dice=new.typed_dice,
        solo=new.solo,
        log_warnings=True,
    )
    if new.after is not None:
        links.carry(new.after, saved.id_of(fight))
        server.announce()
    listed = _listed(fight)
    link = solo_link(server, request, listed.id) if listed.solo else None
    return Started(**asdict(listed), link=link)


@router.post("/imports", status_code=201)
async def import_exported_fight(request: Request) -> Listed:
    """The body is a fight's JSON export, as it stands."""
    content = await request.body()
    return await run_in_threadpool(lambda: _listed(saved.import_fight(content)))


@router.post("/files", status_code=201)
async def open_any_file(request: Request, name: str = "") -> Opened:
    """The body is a file of that `name`: an exported fight is imported, and an encounter kept."""
    opened = await run_in_threadpool(open_file, await request.body(), name)
    if isinstance(opened, OpenedEncounter):
        return Opened(encounter=opened)
    return Opened(fight=await run_in_threadpool(_listed, opened))


@router.get("/fights/{id}/sequel")
def sequel(server: Server, id: FightId) -> Sequel:
    """The `text` of a new encounter to edit, with this fight's party, rulings and catalog."""
    with server.at_table(id) as fight:
        return Sequel(sequels.sequel(fight))


@router.patch("/fights/{id}")
def rename(server: Server, id: FightId, to: Renaming) -> Listed:
    renamed = saved.rename_fight(id, to.name)
    server.announce()
    return _headed(renamed)


@router.post("/fights/{id}/copies", status_code=201)
def copy(id: FightId) -> Listed:
    return _listed(saved.copy_fight(id))


@router.delete("/fights/{id}", status_code=204)
def delete(server: Server, id: FightId) -> None:
    saved.delete_fight(id)
    server.announce()


@router.post("/fights/{id}/restore", status_code=204)
def restore(id: FightId) -> None:
    saved.restore_fight(id)
