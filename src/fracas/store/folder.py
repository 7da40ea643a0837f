"""The database's file and those beside it. They hold the tokens, so all are private."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

#: The endings of the files in which SQLite keeps changes that are under way.
JOURNALS = ("-journal", "-wal")
PRIVATE = 0o600
_KIN = r"\.(damaged|format)-.*\.sqlite3|\.(lock|draft|new|wreck)"


def size_of(path: Path | str) -> int | None:
    try:
        return os.stat(path).st_size  # noqa: PTH116
    except FileNotFoundError:
        return None


def make_private(path: Path) -> None:
    """Close the database and its kin to other accounts. The folder may not be ours to change."""
    names = f"{re.escape(path.name)}|{re.escape(path.stem)}({_KIN})"
    kin = re.compile(f"({names})({'|'.join(JOURNALS)}|-shm)?")
    with suppress(OSError):
        for file in (file for file in path.parent.iterdir() if kin.fullmatch(file.name)):
            # It may have just gone, be another account's, or be on a disk that has no modes.
            with suppress(OSError):
                if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                    file.chmod(mode & 0o700)


def remove_journals(path: Path) -> None:
    """SQLite would play them back into the next file of that name."""
    for ending in (*JOURNALS, "-shm"):
        Path(f"{path}{ending}").unlink(missing_ok=True)


@contextmanager
def draft_of(path: Path, suffix: str) -> Iterator[Path]:
    """An empty, private file, which goes unless it is renamed. SQLite's journals take its mode."""
    draft = path.with_suffix(suffix)

    def remove() -> None:
        draft.unlink(missing_ok=True)
        remove_journals(draft)

    remove()
    try:
        draft.touch(PRIVATE, exist_ok=False)
        yield draft
    finally:
        remove()


@contextmanager
def replacing(path: Path) -> Iterator[None]:
    """Held by the one process that may put a new file in the database's place."""
    file = path.with_suffix(".lock")
    file.touch(PRIVATE)
    # SQLite's locks work on every system, and end with their process.
    with closing(sqlite3.connect(file, timeout=60)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def free_path(path: Path, why: str) -> Path:
    """Where to keep a copy of the database, beside it and over nothing."""
    stem = f"{path.stem}.{why}-{datetime.now():%Y-%m-%d}"
    names = (f"{stem}{f'-{n}' * (n > 1)}{path.suffix}" for n in count(1))
    return next(own for name in names if not (own := path.with_name(name)).exists())
