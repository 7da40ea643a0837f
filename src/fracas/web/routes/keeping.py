"""The GM's routes for what is kept between fights: encounters, sheets and conditions."""

from typing import Any

from fastapi import APIRouter, Depends
from pydantic import Field

from fracas.api import bestiaries, drafts
from fracas.api.kept import conditions, deleted, encounters, shelves
from fracas.api.kept.encounters import Kept
from fracas.api.kept.shelves import Shelf
from fracas.web.access import Body, FightId, Server, gm_only

router = APIRouter(dependencies=[Depends(gm_only)], tags=["Keeping"])


class Keeping(Body):
    text: str
    name: str | None = Field(default=None, description="The file to write over; else a new one.")
    stamp: str | None = Field(default=None, description="That file's stamp, when it was read.")


class Named(Body):
    name: str = Field(max_length=2000)


class Defined(Named):
    text: str = Field(description="An encounter, in YAML or JSON.")


@router.get("/encounters")
def list_encounters() -> list[encounters.KeptFile]:
    """Each file under `encounters`, with a `mistake` if it cannot be read as it is."""
    return encounters.listing()


@router.get("/encounters/{name}")
def kept_encounter(name: str) -> Kept:
    return encounters.read(name)


@router.post("/encounters")
def keep_encounter(keeping: Keeping) -> Kept:
    return encounters.keep(keeping.text, keeping.name, keeping.stamp)


@router.delete("/encounters/{name}")
def discard_encounter(name: str) -> dict[str, str]:
    """Returns its `text`. It goes to `/deleted`."""
    return {"text": encounters.discard(name)}


@router.get("/sheets/{ruleset}/{shelf}")
def kept_sheets(ruleset: str, shelf: Shelf) -> list[dict[str, Any]]:
    return shelves.sheets(ruleset, shelf)


@router.post("/sheets/{ruleset}/{shelf}")
def keep_sheet(
    ruleset: str, shelf: Shelf, sheet: dict[str, Any], replace: bool | None = None
) -> list[dict[str, Any]]:
    """Keep a combatant's sheet, less its part in one fight.

    `replace` says whether it may take the place of another of its name, which then goes to
    `/deleted`. Left out, it may if the two names are spelt just the same.
    """
    shelves.keep(ruleset, shelf, sheet, replacing=replace)
    return kept_sheets(ruleset, shelf)


@router.delete("/sheets/{ruleset}/{shelf}")
def discard_sheet(ruleset: str, shelf: Shelf, name: str) -> list[dict[str, Any]]:
    """It goes to `/deleted`."""
    shelves.discard(ruleset, shelf, name)
    return kept_sheets(ruleset, shelf)


@router.get("/bestiaries/{ruleset}")
def search_foes(ruleset: str, words: str = "") -> list[bestiaries.Foe]:
    """As `fracas bestiary`: the `kept` foes, and then those that come with the game."""
    return bestiaries.bestiary(ruleset, words)


@router.get("/bestiaries/{ruleset}/numbers")
def numbers_of_foe(ruleset: str, name: str, kept: bool = False) -> list[str]:
    """One foe's sheet, in lines to read."""
    return bestiaries.numbers(ruleset, name, kept=kept)


@router.get("/conditions/{ruleset}")
def kept_conditions(ruleset: str) -> list[conditions.KeptCondition]:
    return conditions.listing(ruleset)


@router.post("/conditions")
def keep_encounters_condition(defined: Defined) -> list[conditions.KeptCondition]:
    """Keep one of an encounter's own conditions. One that it replaces goes to `/deleted`."""
    return kept_conditions(drafts.keep_condition(defined.text, defined.name))


@router.post("/fights/{id}/conditions/kept")
def keep_condition(server: Server, id: FightId, named: Named) -> list[conditions.KeptCondition]:
    """Keep one of a fight's own conditions. One that it replaces goes to `/deleted`."""
    with server.at_table(id) as fight:
        fight.keep_condition(named.name)
        return kept_conditions(fight.ruleset)


@router.delete("/conditions/{ruleset}")
def discard_condition(ruleset: str, name: str) -> list[conditions.KeptCondition]:
    """It goes to `/deleted`. A fight that has begun still knows it."""
    conditions.discard(ruleset, name)
    return kept_conditions(ruleset)


@router.get("/deleted")
def list_deleted() -> list[deleted.Deleted]:
    """The encounters, sheets and conditions that were deleted or replaced, the latest first."""
    return deleted.listing()


@router.post("/deleted/{id}/restore", status_code=204)
def restore_deleted(id: str) -> None:
    """An encounter whose name is taken gets a number. The rest change places with a namesake."""
    deleted.restore(id)
