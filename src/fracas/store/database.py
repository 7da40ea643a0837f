"""One SQLite file holds every fight. Each write is committed before it returns."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from fracas.errors import IllegalError, MalformedError, StaleError, StorageError
from fracas.text import fold, quote, suggest

FORMAT = 1
_SCHEMA = (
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
        entry TEXT NOT NULL,
        PRIMARY KEY (fight, number)
    )""",
    """CREATE TABLE IF NOT EXISTS links (
        token TEXT PRIMARY KEY,
        role TEXT NOT NULL,
        fight INTEGER REFERENCES fights (id),
        seat TEXT NOT NULL
    )""",
    f"PRAGMA user_version = {FORMAT}",
)


@dataclass(frozen=True)
class SavedFight:
    """A line of the list of saved fights."""

    #: A number that stays the same when it is renamed.
    id: int
    name: str
    #: When it was last saved, in ISO 8601.
    saved: str
    title: str = ""
    ruleset: str = ""
    round: int = 0
    over: bool = False
    winner: str | None = None


def home() -> Path:
    if folder := os.environ.get("FRACAS_HOME"):
        return Path(folder).expanduser()
    import platformdirs

    return platformdirs.user_data_path("fracas", appauthor=False)


class Database:
    def __init__(self) -> None:
        self.path = home().absolute() / "fights.sqlite3"

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        """A connection whose work is committed whole, or not at all."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the links.
            with closing(sqlite3.connect(self.path, timeout=10)) as connection, connection:
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise StorageError(
                        f"{self.path} has format {version}, from a newer Fracas. Upgrade this one."
                    )
                for statement in _SCHEMA if version == 0 else ():
                    connection.execute(statement)
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise StorageError(
                f"Cannot use {self.path}: {error}. Nothing was changed. "
                "FRACAS_HOME can name another folder."
            ) from error

    def fights(self, *, deleted: bool = False) -> list[SavedFight]:
        """The latest first."""
        if not self.path.exists():
            return []
        with self.open() as connection:
            query = "SELECT id, name, saved, summary FROM fights WHERE (folded IS NULL) = ?"
            rows = connection.execute(
                f"{query} ORDER BY saved DESC, id DESC", (deleted,)
            ).fetchall()
        return [_listed(*row) for row in rows]

    def journal(self, fight: str | int) -> "SavedJournal":
        """By name, or by id."""
        column, key = ("id", fight) if isinstance(fight, int) else ("folded", _folded(fight))
        with self.open() as connection:
            query = f"SELECT id, name FROM fights WHERE {column} = ? AND folded IS NOT NULL"
            row = connection.execute(query, (key,)).fetchone()
        if row is None:
            mend = suggest(str(fight), (saved.name for saved in self.fights()))
            raise MalformedError(f"No saved fight is called {quote(fight)}. {mend}")
        return SavedJournal(self, row[1], fight=row[0])

    def rename(self, fight: int, name: str, *, renumber: bool = False) -> None:
        """This also brings back one that was deleted."""
        with self.open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("UPDATE fights SET folded = NULL WHERE id = ?", (fight,))
            name = _free_name(connection, name, renumber)
            update = "UPDATE fights SET name = ?, folded = ? WHERE id = ?"
            connection.execute(update, (name, _folded(name), fight))

    def delete(self, fight: int) -> None:
        """Free its name and keep all else, so that there is a way back."""
        with self.open() as connection:
            connection.execute("UPDATE fights SET folded = NULL WHERE id = ?", (fight,))


def _folded(name: str) -> str:
    return fold(name).encode("utf-8", "replace").decode()


def _listed(fight: int, name: str, saved: str, summary: str) -> SavedFight:
    try:
        return SavedFight(fight, name, saved, **json.loads(summary))
    except (ValueError, TypeError):
        return SavedFight(fight, name, saved)  # One damaged fight must not hide the others.


def _free_name(connection: sqlite3.Connection, wanted: str, renumber: bool) -> str:
    taken = {folded for (folded,) in connection.execute("SELECT folded FROM fights")}
    name, number = wanted, 1
    while _folded(name) in taken:
        if not renumber:
            raise IllegalError(
                f"A fight called {quote(name)} is already saved. Resume it, or pick another name."
            )
        number += 1
        name = f"{wanted}-{number}"
    return name


class SavedJournal:
    """One fight's entries. A new fight exists only once its first entry does.

    With `renumber`, a name that is taken gets a number; without, it is refused.
    """

    def __init__(
        self, database: Database, name: str, *, fight: int | None = None, renumber: bool = False
    ) -> None:
        self.database = database
        self.name = name
        self.fight = fight
        self.renumber = renumber
        self._read: dict[int, str] = {}

    def __len__(self) -> int:
        with self.database.open() as connection:
            query = "SELECT max(number) FROM entries WHERE fight = ?"
            (last,) = connection.execute(query, (self.fight,)).fetchone()
        if last is None:
            raise StorageError(f"The fight {quote(self.name)} has lost its entries.")
        return int(last) + 1

    def read(self, number: int) -> str:
        if number not in self._read:
            # Entries never change, and are mostly read backwards: fetch a run at a time.
            with self.database.open() as connection:
                query = (
                    "SELECT number, entry FROM entries WHERE fight = ? AND number BETWEEN ? AND ?"
                )
                self._read = dict(connection.execute(query, (self.fight, number - 63, number)))
        if number not in self._read:
            raise StorageError(f"Entry {number} of the fight {quote(self.name)} is missing.")
        return self._read[number]

    def append(self, number: int, text: str, summary: dict[str, Any]) -> None:
        self.write(number, [text], summary)

    def write(self, first: int, texts: Sequence[str], summary: dict[str, Any]) -> None:
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        fight, name = self.fight, self.name
        with self.database.open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            if fight is None:
                name = _free_name(connection, name, self.renumber)
                insert = "INSERT INTO fights (name, folded, saved, summary) VALUES (?, ?, '', '')"
                fight = connection.execute(insert, (name, _folded(name))).lastrowid
            rows = ((fight, number, text) for number, text in enumerate(texts, first))
            try:
                connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
            except sqlite3.IntegrityError:
                raise StaleError("The fight has just moved on, so that was not done.") from None
            update = "UPDATE fights SET saved = ?, summary = ? WHERE id = ?"
            connection.execute(update, (now, json.dumps(summary), fight))
        self.fight, self.name = fight, name
