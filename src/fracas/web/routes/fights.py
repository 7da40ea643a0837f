"""The GM's routes for saved fights: starting, keeping and exporting them."""

from dataclasses import asdict, dataclass
from typing import Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fracas import Campaign, Encounter, Fight, SavedFight, load, loads, open_campaign
from fracas.api import saved
from fracas.api.kept import shelves
from fracas.api.opening import OpenedEncounter, open_file
from fracas.api.screens import heading_of
from fracas.errors import MalformedError
from fracas.web.access import Body, FightId, Id, Server, gm_only
from fracas.web.routes.links import Shared, solo_link
from fracas.web.state import ServerState

router = APIRouter(dependencies=[Depends(gm_only)], tags=["The GM's fights"])


class GoingOn(Body):
    """Who comes into an encounter: a campaign's party, or that of an earlier fight."""

    campaign: Id | None = Field(default=None, description="Its party takes the encounter's place.")
    after: Id | None = Field(default=None, description="The fight whose party goes on.")
    replace_party: bool = Field(default=False, description="Leave the encounter's own party out.")
    bring_missing: bool = Field(default=True, description="Bring those whom it does not name, too.")

    def into(self, encounter: Encounter, server: ServerState) -> Encounter:
        if self.campaign is not None:
            return self.the_campaign().bring(encounter)
        if self.after is None:
            return encounter
        with server.at_table(self.after) as fight:
            return encounter.after(
                fight, replace_party=self.replace_party, bring_missing=self.bring_missing
            )

    def the_campaign(self) -> Campaign:
        if self.after is not None or not self.bring_missing:
            raise MalformedError("`campaign` goes with neither `after` nor `bring_missing`.")
        return open_campaign(self.campaign or 0)


class NewFight(GoingOn):
    """Give one of `example` and `text`. With a `campaign`, `prepared` alone will do."""

    prepared: str | None = Field(default=None, description="Which of the campaign's this is.")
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
    """One of the three."""

    campaign: int | None = None
    fight: Listed | None = None
    encounter: OpenedEncounter | None = None


@dataclass(frozen=True)
class Started(Listed):
    #: For a solo fight, its seat's.
    link: Shared | None = None


class Renaming(Body):
    name: str


def _headed(fight: SavedFight) -> Listed:
    return Listed(**asdict(fight), heading=heading_of(fight.name, fight.title))


def _listed(fight: Fight) -> Listed:
    return _headed(saved.saved_fight(saved.id_of(fight)))


def _encounter(new: NewFight) -> Encounter:
    if (new.example is None) == (new.text is None):
        raise MalformedError("Give one of `example` and `text`.")
    example = "example:" + (new.example or "").removeprefix("example:")
    return load(example) if new.text is None else loads(new.text)


@router.get("/fights")
def list_fights(deleted: bool = False) -> list[Listed]:
    return [_headed(fight) for fight in saved.fights(deleted=deleted)]


@router.get("/damaged")
def damaged() -> list[str]:
    """The damaged databases that were set aside, and are still there."""
    return [str(path) for path in saved.damaged_databases()]


@router.post("/fights", status_code=201)
def start_fight(server: Server, request: Request, new: NewFight) -> Started:
    options: dict[str, Any] = {"seed": new.seed, "typed_dice": new.typed_dice, "solo": new.solo}
    options["log_warnings"] = True
    if new.campaign is not None:
        only_named = new.prepared and new.example is None and new.text is None
        source = new.prepared if new.prepared and only_named else _encounter(new)
        campaign = new.the_campaign()
        fight = campaign.start(source, prepared=new.prepared or "", name=new.name, **options)
    elif new.prepared is not None:
        raise MalformedError("`prepared` needs its `campaign`.")
    else:
        encounter = new.into(shelves.with_bestiary(_encounter(new)), server)
        fight = encounter.start(save=new.name or True, **options)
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
    """The body is a file of that `name`: an export is imported, and an encounter kept."""
    opened = await run_in_threadpool(open_file, await request.body(), name)
    if isinstance(opened, OpenedEncounter):
        return Opened(encounter=opened)
    if isinstance(opened, Campaign):
        return Opened(campaign=opened.id)
    return Opened(fight=await run_in_threadpool(_listed, opened))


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
def restore(server: Server, id: FightId) -> None:
    saved.restore_fight(id)
    server.announce()
