"""The GM's routes for saved fights: starting, keeping and exporting them."""

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from fracas.api import sequels
from fracas.api.encounter import Encounter, load, loads
from fracas.api.fight import Fight
from fracas.api.kept import shelves
from fracas.api.saved import fight_name, import_fight
from fracas.errors import MalformedError
from fracas.files import examples
from fracas.files.decoding import decode
from fracas.store.database import SavedFight
from fracas.store.recovery import set_aside
from fracas.web.access import Body, FightId, TheHouse, gm_only
from fracas.web.house import House
from fracas.web.routes.replies import Format, exported

router = APIRouter(dependencies=[Depends(gm_only)], tags=["The GM's fights"])


class GoingOn(Body):
    """Who comes into an encounter from an earlier fight."""

    after: int | None = Field(default=None, description="The fight whose party goes on.")
    replace_party: bool = Field(default=False, description="Leave the encounter's own party out.")
    bring_missing: bool = Field(default=True, description="Bring those whom it does not name, too.")

    def into(self, encounter: Encounter, house: House) -> Encounter:
        if self.after is None:
            return encounter
        with house.at_table(self.after) as session:
            return encounter.after(
                Fight(session), replace_party=self.replace_party, bring_missing=self.bring_missing
            )


class NewFight(GoingOn):
    """Give one of `example` and `text`."""

    example: str | None = None
    text: str | None = Field(default=None, description="An encounter, in YAML or JSON.")
    name: str | None = None
    seed: int | None = Field(default=None, ge=-(2**53), le=2**53)
    typed_dice: bool = False


class Renaming(Body):
    name: str


def _saved(house: House, name: str | None) -> SavedFight:
    return next(saved for saved in house.database.fights() if saved.name == name)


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
    fight = new.into(encounter, house).start(
        save=new.name or True, seed=new.seed, typed_dice=new.typed_dice, log_warnings=True
    )
    saved = _saved(house, fight.name)
    if new.after is not None:
        house.links.carry(new.after, saved.id)
        house.announce()
    return saved


@router.post("/imports", status_code=201)
async def import_exported_fight(house: TheHouse, request: Request) -> SavedFight:
    """The body is a fight's JSON export, as it stands."""
    text = decode(await request.body(), "the export").text
    return _saved(house, (await run_in_threadpool(import_fight, text)).name)


@router.get("/fights/{id}/export", response_class=Response)
def export(
    house: TheHouse, id: FightId, format: Format = "markdown", players: bool | None = None
) -> Response:
    """Unless `players` says otherwise, Discord gets their edition, and the rest are the GM's."""
    return exported(house, id, format, players)


@router.get("/fights/{id}/sequel")
def sequel(house: TheHouse, id: FightId) -> dict[str, str]:
    """The `text` of a new encounter to edit, with this fight's party, rulings and catalog."""
    with house.at_table(id) as session:
        return {"text": sequels.sequel(Fight(session))}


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
