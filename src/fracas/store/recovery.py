"""A damaged database is copied aside untouched, and what can be read of it goes into a new one."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from fracas.store.chains import campaigns_from_chains
from fracas.store.connections import code_of, connect, connect_unread
from fracas.store.folder import (
    JOURNALS,
    PRIVATE,
    draft_of,
    free_path,
    remove_journals,
    replacing,
    size_of,
)
from fracas.store.schema import (
    FORMAT,
    columns_of,
    format_of,
    is_cut_short,
    make_tables,
    seats_from_name,
)
from fracas.text import counted, printable

#: Rows are never deleted, so after this many that cannot be had, there are no more.
_MOST_MISSES = 20_000
_HEADER = 100


def is_damage(error: Exception) -> bool:
    told = ("no such table", "no such column", "unsupported file format")
    return (
        code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or (isinstance(error, sqlite3.OperationalError) and str(error).startswith(told))
        # SQLite's own complaint quotes the damage, and that may not be text.
        or isinstance(error, UnicodeDecodeError)
    )


def set_aside(path: Path) -> list[Path]:
    """The damaged databases that are still there."""
    return sorted(path.parent.glob(f"{path.stem}.damaged-*{path.suffix}"))


def _is_sound(path: Path) -> bool:
    if not size_of(path):
        return False
    try:
        with closing(connect(path)) as connection:
            connection.execute("BEGIN IMMEDIATE")  # So that no write is half done.
            for table, columns in columns_of(format_of(connection)).items():
                connection.execute(f"SELECT {columns} FROM {table} LIMIT 1")
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
            return (
                verdict == "ok" and format_of(connection) > 0 and not is_cut_short(connection, path)
            )
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error):
            return False
        raise


def recover(path: Path) -> None:
    """Set a damaged file aside, unless another process has just done so, and log what was saved."""
    with replacing(path):
        if _is_sound(path):
            return
        aside = free_path(path, "damaged")
        with draft_of(path, ".wreck") as draft:
            _copy(path, draft)
            draft.replace(aside)
        with draft_of(path, ".wreck") as wreck, draft_of(path, ".new") as fresh:
            _copy(aside, wreck)
            with suppress(FileNotFoundError):  # The log may hold the latest saves.
                _copy(Path(f"{path}-wal"), Path(f"{wreck}-wal"))
            saved = _salvage(wreck, fresh)
            for ending in JOURNALS:
                with suppress(FileNotFoundError):
                    Path(f"{path}{ending}").replace(f"{aside}{ending}")
            remove_journals(path)
            fresh.replace(path)
    message = printable(
        f"The saved fights were damaged. That file is kept as {aside}, and "
        f"{counted(saved, 'fight')} could be taken from it into a new one."
    )
    logging.getLogger("fracas").warning(message)


def _copy(source: Path, target: Path) -> None:
    target.touch(PRIVATE)
    shutil.copyfile(source, target)
    with target.open("r+b") as stream:
        os.fsync(stream.fileno())


def _rows(wreck: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    """One at a time, so that a bad page costs only its own."""
    row_id = misses = 0
    while misses < _MOST_MISSES:
        row_id, misses, row = row_id + 1, misses + 1, None
        with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):
            query = f"SELECT {columns} FROM {table} WHERE rowid = ?"
            row = wreck.execute(query, (row_id,)).fetchone()
        if row is not None:
            misses = 0
            yield row


def _salvage(wreck: Path, fresh: Path) -> int:
    make_tables(fresh)
    # With a new header, and no size in it, a file that was cut short or lost its own opens.
    header = bytearray(fresh.read_bytes()[:_HEADER])
    header[28:40] = bytes(12)
    with wreck.open("r+b") as stream:
        stream.write(header)
    with closing(connect(fresh)) as new, closing(connect_unread(wreck)) as old, new:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            old.execute("PRAGMA locking_mode = EXCLUSIVE")  # Its log then needs no index.
            old.execute("PRAGMA writable_schema = ON")  # It then reads past what it cannot.
        for table, columns in columns_of(FORMAT).items():
            marks = ", ".join("?" * len(columns.split(",")))
            for row in _rows(old, table, columns):
                with suppress(sqlite3.IntegrityError):
                    new.execute(f"INSERT INTO {table} VALUES ({marks})", row)
        # Only the lost header said which format it had, so look for the links of an older one too.
        for *link, name in _rows(old, "links", columns_of(2)["links"]):
            with suppress(sqlite3.IntegrityError):
                new.execute("INSERT INTO links VALUES (?, ?, ?, ?)", (*link, seats_from_name(name)))
        return _tie_up(new)


def _tie_up(new: sqlite3.Connection) -> int:
    """Leave no entries without their fight, and no fight without its start."""
    new.execute(
        "DELETE FROM entries WHERE typeof(fight) != 'integer' OR typeof(number) != 'integer'"
    )
    started = "SELECT fight FROM entries WHERE number = 0"
    new.execute(
        "INSERT OR IGNORE INTO fights SELECT fight, 'recovered-' || fight, 'recovered-' || fight, "
        "strftime('%Y-%m-%dT%H:%M:%f+00:00'), '{}' FROM entries WHERE number = 0"
    )
    new.execute(f"DELETE FROM fights WHERE id NOT IN ({started})")
    for table in ("entries", "links", "parts"):
        new.execute(f"DELETE FROM {table} WHERE fight NOT IN (SELECT id FROM fights)")
    # An id that is lost may be given to another fight or campaign.
    new.execute("UPDATE parts SET follows = NULL WHERE follows NOT IN (SELECT fight FROM parts)")
    new.execute(
        "INSERT OR IGNORE INTO campaigns (id, name, folded, key) SELECT DISTINCT campaign,"
        " 'recovered-' || campaign, 'recovered-' || campaign, 'recovered-' || campaign FROM parts"
    )
    if not new.execute("SELECT 1 FROM parts").fetchone():
        campaigns_from_chains(new)  # It may have been of an older format.
    return int(new.execute("SELECT count(*) FROM fights WHERE folded NOT LIKE ' %'").fetchone()[0])
