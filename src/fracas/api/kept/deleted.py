"""Encounters and sheets that were deleted or replaced, and bringing them back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from fracas.api.kept import encounters, shelves
from fracas.api.kept.folders import DELETED, ENCOUNTERS, LOCK, SHEETS, TIME, move
from fracas.errors import MalformedError
from fracas.store.database import home
from fracas.text import listed, printable, quote


@dataclass
class Deleted:
    id: str
    #: Where it was: `encounters`, `party` or `bestiary`.
    place: str
    title: str
    ruleset: str
    deleted: datetime


def _files() -> dict[str, Path]:
    files = sorted((home() / DELETED).glob("*/*/[!.]*"), reverse=True)
    return {own.parts[-3]: own for own in files if own.parent.name in (ENCOUNTERS, SHEETS)}


def listing() -> list[Deleted]:
    """The latest comes first."""
    found = []
    for id, file in _files().items():
        with suppress(ValueError):  # A folder that is not one of ours.
            when = datetime.strptime(id, TIME).replace(tzinfo=UTC)
            if file.parent.name == ENCOUNTERS:
                summary = encounters.summary(file)
                found.append(Deleted(id, ENCOUNTERS, summary["title"], summary["ruleset"], when))
            else:
                ruleset, _, shelf = file.stem.rpartition("-")
                found.append(Deleted(id, shelf, _names(file), ruleset, when))
    return found


def _names(file: Path) -> str:
    with suppress(MalformedError):
        return listed(map(shelves.name_of, shelves.sheets_in(file)))
    return printable(file.name)


def restore(id: str) -> None:
    """An encounter whose name is taken gets a number. A sheet changes places with its namesake."""
    with LOCK:
        if (file := _files().get(id)) is None:
            raise MalformedError(f"Nothing deleted has the id {quote(id)}. It may be back already.")
        if file.parent.name == ENCOUNTERS:
            move(file, encounters.free_file(file.stem, file.suffix))
        else:
            for part in shelves.read_parts(file):
                text = part.text if len(part.sheets) == 1 else ""
                for sheet in part.sheets:
                    shelves.put(home() / SHEETS / file.name, sheet, replacing=True, text=text)
        with suppress(OSError):
            file.unlink(missing_ok=True)
            file.parent.rmdir()
            file.parent.parent.rmdir()
