"""The database's tables, its format, and the way up from each older one."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

FORMAT = 2
TABLES = ("fights", "entries", "links")
_STATEMENTS = (
    """CREATE TABLE IF NOT EXISTS fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT UNIQUE, -- NULL while it is deleted
        saved TEXT NOT NULL,
        summary TEXT NOT NULL
    )""",
    """CREATE TABLE IF NOT EXISTS entries (
        fight INTEGER NOT NULL REFERENCES fights (id),
        number INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE IF NOT EXISTS links (
        token TEXT PRIMARY KEY,
        role TEXT NOT NULL,
        fight INTEGER REFERENCES fights (id),
        seat TEXT NOT NULL
    )""",
)


def packed(entry: str) -> bytes:
    """A fifth of the size, and with a checksum: a flipped bit cannot pass for another number."""
    return zlib.compress(entry.encode())


def unpacked(stored: object) -> str:
    """Empty if it is damaged."""
    try:
        return stored if isinstance(stored, str) else zlib.decompress(stored).decode()  # type: ignore[arg-type]
    except (zlib.error, ValueError, TypeError):
        return ""


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=10)
    connection.text_factory = lambda raw: raw.decode("utf-8", "replace")
    return connection


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_cut_short(connection: sqlite3.Connection, path: Path) -> bool:
    """SQLite itself would read the rest of a last page as zeros."""
    return bool(path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0])


def free_path(path: Path, why: str) -> Path:
    """Where to keep a copy of the database, beside it and over nothing."""
    stem = f"{path.stem}.{why}-{datetime.now():%Y-%m-%d}"
    names = (f"{stem}{f'-{n}' * (n > 1)}{path.suffix}" for n in count(1))
    return next(own for name in names if not (own := path.with_name(name)).exists())


def _pack_entries(connection: sqlite3.Connection) -> None:
    connection.create_function("packed", 1, packed)
    connection.execute("UPDATE entries SET entry = packed(entry) WHERE typeof(entry) = 'text'")


#: From each format to the next.
_MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {1: _pack_entries}


def bring_up(connection: sqlite3.Connection, path: Path) -> None:
    """Make the tables, or back up and migrate. It is one transaction, so a kill loses nothing."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = format_of(connection)  # Another process may have got here first.
        if version >= FORMAT:
            return
        if version == 0:
            for statement in _STATEMENTS:
                connection.execute(statement)
        else:
            _back_up(path, version)
            for older in range(version, FORMAT):
                _MIGRATIONS[older](connection)
        connection.execute(f"PRAGMA user_version = {FORMAT}")


def _back_up(path: Path, version: int) -> None:
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        with closing(connect(path)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(free_path(path, f"format-{version}"))
    finally:
        draft.unlink(missing_ok=True)
