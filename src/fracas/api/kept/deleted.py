"""Kept things that were deleted or replaced, and bringing them back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from fracas.api.kept import conditions, encounters, house_rules, shelves
from fracas.api.kept.folders import (
    CONDITIONS,
    DELETED,
    ENCOUNTERS,
    HOUSE_RULES,
    LOCK,
    SHEETS,
    TIME,
    move,
)
from fracas.data_folder import home
from fracas.errors import MalformedError
from fracas.text import listed, printable, quote, slug

OF_HOUSE_RULES = "house rules"


@dataclass
class Deleted:
    id: str
    #: Where it was: `encounters`, `party`, `bestiary`, `conditions` or `house rules`.
    place: str
    title: str
    ruleset: str
    deleted: datetime


def _files() -> dict[str, Path]:
    files = sorted((home() / DELETED).glob("*/*/[!.]*"), reverse=True)
    folders = ENCOUNTERS, SHEETS, CONDITIONS, HOUSE_RULES
    return {own.parts[-3]: own for own in files if own.parent.name in folders}


def listing() -> list[Deleted]:
    """The latest comes first."""
    found = []
    for id, file in _files().items():
        with suppress(ValueError):  # A folder that is not one of ours.
            when = datetime.strptime(id, TIME).replace(tzinfo=UTC)
            if file.parent.name == ENCOUNTERS:
                summary = encounters.summary(file)
                found.append(Deleted(id, ENCOUNTERS, summary["title"], summary["ruleset"], when))
            elif file.parent.name == HOUSE_RULES:
                ruleset = encounters.summary(file)["ruleset"]
                found.append(Deleted(id, OF_HOUSE_RULES, slug(file.stem), ruleset, when))
            elif file.parent.name == CONDITIONS:
                found.append(Deleted(id, CONDITIONS, _names(file), file.stem, when))
            else:
                ruleset, _, shelf = file.stem.rpartition("-")
                found.append(Deleted(id, shelf, _names(file), ruleset, when))
    return found


def _names(file: Path) -> str:
    with suppress(MalformedError):
        if file.parent.name == CONDITIONS:
            return listed(conditions.conditions_in(file))
        return listed(map(shelves.name_of, shelves.sheets_in(file)))
    return printable(file.name)


def restore(id: str) -> None:
    """An encounter whose name is taken gets a number. The rest change places with a namesake."""
    with LOCK:
        if (file := _files().get(id)) is None:
            raise MalformedError(f"Nothing deleted has the id {quote(id)}. It may be back already.")
        if file.parent.name == ENCOUNTERS:
            move(file, encounters.free_file(file.stem, file.suffix))
        elif file.parent.name == HOUSE_RULES:
            if slug(file.stem) in house_rules.files():
                house_rules.discard(file.stem)
            move(file, home() / HOUSE_RULES / file.name)
        elif file.parent.name == CONDITIONS:
            for name, rules in conditions.conditions_in(file).items():
                conditions.put(home() / CONDITIONS / file.name, name, rules)
        else:
            for part in shelves.read_parts(file):
                text = part.text if len(part.sheets) == 1 else ""
                for sheet in part.sheets:
                    shelves.put(home() / SHEETS / file.name, sheet, replacing=True, text=text)
        with suppress(OSError):
            file.unlink(missing_ok=True)
            file.parent.rmdir()
            file.parent.parent.rmdir()
