"""Where kept files are, and where they go when they are deleted or replaced."""

import shutil
import threading
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from fracas.data_folder import home
from fracas.errors import StorageError, cause_of
from fracas.files.decoding import decode, read_bytes, within
from fracas.files.writing import check_writable, write_file

ENCOUNTERS, SHEETS, CONDITIONS, DELETED = "encounters", "sheets", "conditions", "deleted"
COPIES, HOUSE_RULES = "copies", "house-rules"
#: Between looking at a kept file and writing it, no other request may.
LOCK = threading.RLock()
#: The name of a folder under `deleted` is the time, in UTC.
TIME = "%Y-%m-%d-%H%M%S-%f"


def made(file: Path) -> Path:
    """The file, once its folders are there. They hold the GM's secrets, so they are private."""
    try:
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in reversed(file.relative_to(home()).parents):
            (home() / folder).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        message = f"Cannot make {error.filename}: {cause_of(error)}. Nothing was changed."
        raise StorageError(message) from None
    return file


def place_when_deleted(file: Path) -> Path:
    """A new folder under `deleted` is laid out as the data folder is, so it says what it holds."""
    folders = (home() / DELETED / datetime.now(UTC).strftime(TIME) for _ in count())
    return made(next(own for own in folders if not own.exists()) / file.relative_to(home()))


def move(file: Path, to: Path) -> None:
    try:
        shutil.move(file, made(to))
    except OSError as error:
        raise StorageError(f"Cannot move {file} to {to}: {cause_of(error)}.") from None


def write_kept(file: Path, text: str, displaced: str = "") -> None:
    """Write a kept file. What is `displaced` from it goes under `deleted` first."""
    within(text.encode("utf-8", "replace"), file.name)  # It could not be read back.
    check_writable(made(file), replace=True)
    if file.exists() and decode(raw := read_bytes(file, str(file)), str(file)).warnings:
        # If its code page was not the one taken, its words are only in the old bytes.
        write_file(place_when_deleted(file), raw, replace=False)
    if displaced:
        write_file(place_when_deleted(file), displaced, replace=False)
    write_file(file, text, replace=True)
