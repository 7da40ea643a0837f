"""The dated copies that Fracas makes of each campaign: one for each of its last few evenings."""

import gzip
import json
import logging
import re
import zlib
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from fracas.api.campaigns import exports
from fracas.api.kept.folders import COPIES, made
from fracas.data_folder import home
from fracas.errors import FracasError, NotFoundError, StorageError
from fracas.files.writing import write_file
from fracas.store import campaigns
from fracas.store.campaigns import Stored
from fracas.text import printable

MOST_KEPT = 5
_ENDING = ".json.gz"
_ID = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})-([\w-]+)-([0-9]+)")
_NAME = re.compile(r'"name":("(?:[^"\\]|\\.)*")')
_UNREADABLE = (OSError, EOFError, zlib.error, UnicodeDecodeError)


@dataclass(frozen=True)
class DatedCopy:
    """A copy that Fracas made of a campaign, which `restore_copy` brings back."""

    id: str
    #: The campaign's name on that day.
    name: str
    #: In ISO 8601.
    date: str


def keep(stored: Stored) -> None:
    """A later copy of the same day replaces the earlier. A failure must not stop the table."""
    own = f"{stored.key}-{stored.id}{_ENDING}"
    try:
        text = "".join(exports.pieces(stored)).encode("utf-8", "replace")
        file = made(home() / COPIES / f"{date.today()}-{own}")
        write_file(file, gzip.compress(text, compresslevel=1), replace=True)
        for old in sorted(file.parent.glob(f"*-{own}"))[:-MOST_KEPT]:
            old.unlink()
    except (FracasError, OSError) as error:
        message = f"No dated copy of {stored.name} could be made. {error}"
        logging.getLogger("fracas").warning(printable(message))


def listing() -> list[DatedCopy]:
    """The latest first. They need no database, which may be what was lost."""
    files = sorted((home() / COPIES).glob(f"*{_ENDING}"), reverse=True)
    found = ((file, _ID.fullmatch(file.name.removesuffix(_ENDING))) for file in files)
    return [DatedCopy(own[0], _name_in(file), own[1]) for file, own in found if own]


def _name_in(file: Path) -> str:
    try:
        with gzip.open(file, "rt", encoding="utf-8") as stream:
            found = _NAME.search(stream.read(2000))
        return printable(json.loads(found[1])) if found else "A damaged copy"
    except (*_UNREADABLE, ValueError):
        return "A damaged copy"


def restore(id: str) -> int:
    """As a campaign beside the one that it is a copy of, and with the same links."""
    copy, parts = next((own for own in listing() if own.id == id), None), _ID.fullmatch(id)
    if copy is None or parts is None:
        raise NotFoundError("There is no such copy.")
    file = home() / COPIES / f"{id}{_ENDING}"
    try:
        text = gzip.decompress(file.read_bytes()).decode()
    except _UNREADABLE as error:
        raise StorageError(f"The copy {file} cannot be read: {error}. Try another.") from None
    taken = any(own.name == copy.name for own in campaigns.listing())
    name = f"{copy.name[:80]} ({copy.date})" if taken else copy.name
    return exports.bring_in(text, name=name, key=parts[2])
