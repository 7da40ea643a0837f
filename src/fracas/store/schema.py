"""The database's tables, its format, and the way up from each older one."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from fracas.engine.setup import new_uid
from fracas.store.chains import campaigns_from_chains
from fracas.store.connections import connect
from fracas.store.folder import draft_of, free_path, remove_journals, replacing
from fracas.store.packing import packed

FORMAT = 5
_CAMPAIGNS = (
    """CREATE TABLE campaigns (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT UNIQUE, -- NULL while it is deleted
        key TEXT NOT NULL, -- shared with those restored from its copies, and so are its links
        prepared TEXT NOT NULL DEFAULT '[]', -- the names of kept encounters, as JSON
        address TEXT NOT NULL DEFAULT '' -- at which the players were last given their links
    )""",
    """CREATE TABLE parts (
        fight INTEGER PRIMARY KEY REFERENCES fights (id),
        campaign INTEGER NOT NULL REFERENCES campaigns (id),
        follows INTEGER REFERENCES fights (id),
        head INTEGER, -- the entry of that one from which the party came; NULL for its latest
        encounter TEXT NOT NULL DEFAULT '' -- the prepared one that it was started from
    )""",
)
_STATEMENTS = (
    """CREATE TABLE fights (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        folded TEXT UNIQUE, -- NULL while it is deleted
        saved TEXT NOT NULL,
        summary TEXT NOT NULL
    )""",
    """CREATE TABLE entries (
        fight INTEGER NOT NULL REFERENCES fights (id),
        number INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE links (
        token TEXT PRIMARY KEY,
        role TEXT NOT NULL,
        fight INTEGER REFERENCES fights (id),
        seats TEXT NOT NULL -- a sorted JSON list of lasting ids
    )""",
    *_CAMPAIGNS,
)


def columns_of(version: int) -> dict[str, str]:
    """Each table's columns in a format."""
    columns = {"fights": "id, name, folded, saved, summary", "entries": "fight, number, entry"}
    if version < 3:
        return columns | {"links": "token, role, fight, seat"}
    columns["links"] = "token, role, fight, seats"
    if version < 5:
        return columns
    campaigns = "id, name, folded, key, prepared, address"
    return columns | {"campaigns": campaigns, "parts": "fight, campaign, follows, head, encounter"}


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def is_cut_short(connection: sqlite3.Connection, path: Path) -> bool:
    """SQLite itself would read the rest of a last page as zeros."""
    return bool(path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0])


def make_tables(draft: Path) -> None:
    with closing(connect(draft)) as connection, connection:
        connection.execute("BEGIN")
        for statement in (*_STATEMENTS, f"PRAGMA user_version = {FORMAT}"):
            connection.execute(statement)


def create(path: Path) -> None:
    """The file appears whole or not at all, so an empty one can only be damage."""
    with replacing(path), draft_of(path, ".new") as draft:
        if not path.exists():  # Another process may have got here first.
            make_tables(draft)
            remove_journals(path)
            draft.replace(path)


def _pack_entries(connection: sqlite3.Connection) -> None:
    connection.create_function("packed", 1, packed)
    connection.execute("UPDATE entries SET entry = packed(entry) WHERE typeof(entry) = 'text'")


def seats_from_name(name: object) -> str:
    """Until format 3 a seat held a name. Nobody could be renamed then, so it gives the id."""
    return json.dumps([new_uid(str(name))] if name else [])


def _seat_by_id(connection: sqlite3.Connection) -> None:
    connection.create_function("seats_from_name", 1, seats_from_name)
    connection.execute("ALTER TABLE links RENAME COLUMN seat TO seats")
    connection.execute("UPDATE links SET seats = seats_from_name(seats)")


def _make_campaigns(connection: sqlite3.Connection) -> None:
    for statement in _CAMPAIGNS:
        connection.execute(statement)
    campaigns_from_chains(connection)
    connection.execute("DROP TABLE IF EXISTS sequels")


#: From each format to the next.
_MIGRATIONS: dict[int, Callable[[sqlite3.Connection], None]] = {
    1: _pack_entries,
    2: _seat_by_id,
    3: lambda connection: None,  # Only its entries changed, and they are upgraded as they are read.
    4: _make_campaigns,
}


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Back up, and bring up to date. It is one transaction, so a kill loses nothing."""
    with replacing(path):
        version = format_of(connection)  # Another process may have got here first.
        if version >= FORMAT:
            return
        backup = _back_up(connection, path, version)
        try:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for older in range(version, FORMAT):
                    _MIGRATIONS[older](connection)
                connection.execute(f"PRAGMA user_version = {FORMAT}")
        except sqlite3.Error:
            backup.unlink()  # Or each try would leave another.
            raise


def _back_up(connection: sqlite3.Connection, path: Path, version: int) -> Path:
    """From this connection, since where the log has no index there can be no second one."""
    with draft_of(path, ".draft") as draft:
        with closing(connect(draft)) as copy:
            connection.backup(copy)
        return draft.replace(free_path(path, f"format-{version}"))
