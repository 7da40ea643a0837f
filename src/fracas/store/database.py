"""One SQLite file holds every fight. Each write is committed before it returns."""

import errno
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from fracas.data_folder import home
from fracas.errors import NotFoundError, StaleError, StorageError, cause_of
from fracas.store import recovery
from fracas.store.connections import code_of, connect, copy_log_in, has_log, start_log
from fracas.store.folder import make_private, size_of
from fracas.store.names import folded, free_name, give_name
from fracas.store.packing import packed, unpacked
from fracas.store.schema import FORMAT, create, format_of, is_cut_short, migrate
from fracas.text import quote, suggest

_MENDS = {
    sqlite3.SQLITE_FULL: "The disk is full. Free some space, and try again.",
    sqlite3.SQLITE_IOERR: "The disk may be full or failing. Free some space, and try again.",
    sqlite3.SQLITE_BUSY: "Another program is holding it. Close that, and try again.",
}
#: A higher number can only be damage.
_MOST_ENTRIES = 10_000_000
_LISTED = "SELECT id, name, saved, summary FROM fights"
_GONE = "There is no such fight. It may have been deleted."
CAMPAIGN_MOVED_ON = "The campaign has moved on since you last looked, so that was not done."
_FAULTS = (sqlite3.Error, UnicodeDecodeError)
_READ_ONLY = "Make it and its folder writable and try again, or name another in FRACAS_HOME."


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
    #: Whether it was started for one player alone.
    solo: bool = False
    #: The id of the campaign that it is part of, if any.
    campaign: int | None = None
    #: Whether it is no fight, but a campaign's time between two. `fights` leaves those out.
    between: bool = False


class Database:
    def __init__(self) -> None:
        self.path = home().absolute() / "fights.sqlite3"
        if os.path.islink(self.path):  # noqa: PTH114 (unlike Path, it never raises)
            self.path = Path(os.path.realpath(self.path))  # SQLite keeps its log there.
        self._is_private = False

    def _prepare(self) -> None:
        if not self._is_private:
            make_private(self.path)
            self._is_private = True
        size = size_of(self.path)
        if size is None:
            home().mkdir(mode=0o700, parents=True, exist_ok=True)
            create(self.path)
        elif size == 0:  # SQLite would take it for a new database, and delete its log.
            recovery.recover(self.path)

    def _connect(self, any_format: bool) -> sqlite3.Connection:
        connection = connect(self.path)
        try:
            version = format_of(connection)
            if version > FORMAT:
                raise StorageError(
                    f"{self.path} has format {version}, from a newer Fracas. Upgrade this one."
                )
            if version < 1 or is_cut_short(connection, self.path):
                raise sqlite3.OperationalError("unsupported file format")
            if version < FORMAT and not any_format:
                migrate(connection, self.path)
            connection.execute("SELECT 1 FROM fights, entries, links LIMIT 0")
            if has_log(connection):
                return connection
            start_log(connection)
        except BaseException:
            connection.close()
            raise
        connection.close()
        return connect(self.path)

    @contextmanager
    def open(self, *, any_format: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection whose work is committed whole, or not at all.

        Reading fights takes `any_format`, so an old file that cannot be written still opens.
        """
        try:
            self._prepare()
            try:
                connection = self._connect(any_format)
            except _FAULTS as error:
                if not recovery.is_damage(error):
                    raise
                recovery.recover(self.path)
                connection = self._connect(any_format)
            try:
                with closing(connection):
                    with connection:
                        yield connection
                    if connection.total_changes:
                        copy_log_in(connection)
            except _FAULTS as error:
                if not recovery.is_damage(error):
                    raise
                recovery.recover(self.path)
                raise StorageError(
                    "The saved fights were damaged, and have been set aside and mended as far as "
                    "they could be. What you asked for was not done, so ask again."
                ) from error
        except (*_FAULTS, OSError) as error:
            full = getattr(error, "errno", 0) in (errno.ENOSPC, errno.EFBIG)
            code = sqlite3.SQLITE_FULL if full else code_of(error)
            cause = cause_of(error)
            raise StorageError(
                f"Cannot use {self.path}: {cause}. Nothing was changed. "
                f"{_MENDS.get(code, _READ_ONLY)}"
            ) from error

    def fights(self, *, deleted: bool = False) -> list[SavedFight]:
        """The latest first. Those of a campaign that is deleted go and come back with it."""
        if not os.path.exists(self.path):  # noqa: PTH110 (unlike Path, it never raises)
            return []
        with self.open(any_format=True) as connection:
            query = f"{_LISTED} WHERE (folded IS NULL) = ? ORDER BY saved DESC, id DESC"
            found = [listed(*row) for row in connection.execute(query, (deleted,)).fetchall()]
            owners = _owners(connection)
        return [
            replace(fight, campaign=campaign)
            for fight in found
            for campaign, kept in [owners.get(fight.id, (None, True))]
            if kept and not fight.between
        ]

    def find(self, fight: str | int) -> SavedFight:
        """By name, or by id. An id goes in as text, which no size can overflow."""
        column, key = ("id", str(fight)) if isinstance(fight, int) else ("folded", folded(fight))
        with self.open(any_format=True) as connection:
            query = f"{_LISTED} WHERE {column} = ? AND folded IS NOT NULL"
            if (row := connection.execute(query, (key,)).fetchone()) is not None:
                campaign, _ = _owners(connection, row[0]).get(row[0], (None, True))
                return replace(listed(*row), campaign=campaign)
        if isinstance(fight, int):
            raise NotFoundError(_GONE)
        mend = suggest(fight, (saved.name for saved in self.fights()))
        raise NotFoundError(f"No saved fight is called {quote(fight)}. {mend}")

    def journal(self, fight: str | int) -> "SavedJournal":
        saved = self.find(fight)
        journal = SavedJournal(self, saved.name, fight=saved.id)
        journal.titled_by = saved.campaign if saved.between else None
        return journal

    def rename(self, fight: int, name: str) -> None:
        with self.open() as connection:
            delete_in(connection, fight)  # So that its own name is free, to be spelt another way.
            give_name(connection, "fight", fight, name, renumber=False)


def restore_in(connection: sqlite3.Connection, fight: int) -> None:
    query = f"{_LISTED} WHERE id = ? AND folded IS NULL"
    if (row := connection.execute(query, (str(fight),)).fetchone()) is None:
        raise NotFoundError("No deleted fight has that id.")
    if listed(*row).between:
        keep_unnamed(connection, fight)
    else:
        give_name(connection, "fight", fight, str(row[1]), renumber=True)


def _owners(
    connection: sqlite3.Connection, fight: int | None = None
) -> dict[int, tuple[int, bool]]:
    """By fight, its campaign and whether that is still there. An older format has none."""
    if format_of(connection) < FORMAT:
        return {}
    rows = connection.execute(
        "SELECT fight, id, folded IS NOT NULL FROM parts JOIN campaigns ON id = campaign"
        " WHERE fight = coalesce(?, fight)",
        (fight,),
    )
    return {fight: (campaign, bool(kept)) for fight, campaign, kept in rows}


def _is_left_behind(connection: sqlite3.Connection, part: int) -> bool:
    later = connection.execute(
        "SELECT 1 FROM parts JOIN fights ON id = fight WHERE folded IS NOT NULL AND id > :part"
        " AND campaign = (SELECT campaign FROM parts WHERE fight = :part)",
        {"part": part},
    )
    return later.fetchone() is not None


def name_of(connection: sqlite3.Connection, fight: int | None) -> str:
    """Raises NotFoundError if it is deleted, which a write must ask in its own transaction."""
    query = "SELECT name FROM fights WHERE id = ? AND folded IS NOT NULL"
    if (row := connection.execute(query, (fight,)).fetchone()) is None:
        raise NotFoundError(_GONE)
    return str(row[0])


def delete_in(connection: sqlite3.Connection, fight: int) -> None:
    """Free its name and keep all else, so that there is a way back."""
    update = "UPDATE fights SET folded = NULL WHERE id = ? AND folded IS NOT NULL"
    if not connection.execute(update, (fight,)).rowcount:
        raise NotFoundError(_GONE)


def listed(fight: int, name: object, saved: object, summary: Any) -> SavedFight:
    """One damaged row must not hide the others, so whatever it lacks is left blank."""
    try:
        when = datetime.fromisoformat(str(saved)).astimezone(UTC).isoformat(timespec="milliseconds")
    except (ValueError, OverflowError, OSError):
        when = datetime.fromtimestamp(0, UTC).isoformat()
    try:
        found = SavedFight(fight, str(name), when, **json.loads(summary))
        if all(isinstance(text, str) for text in (found.title, found.ruleset, found.winner or "")):
            return found
    except (ValueError, TypeError):
        pass
    return SavedFight(fight, str(name), when)


def add_fight(
    connection: sqlite3.Connection, name: str, *, renumber: bool, between: bool
) -> tuple[int, str]:
    """Its id and its name. It must get its first entry in the same transaction."""
    name = name if between else free_name(connection, "fight", name, renumber=renumber)
    insert = "INSERT INTO fights (name, folded, saved, summary) VALUES (?, ?, '', '')"
    fight = connection.execute(insert, (name, None if between else folded(name))).lastrowid or 0
    if between:
        keep_unnamed(connection, fight)
    return fight, name


def keep_unnamed(connection: sqlite3.Connection, fight: int) -> None:
    """The time between fights takes up no name. No name starts with a space."""
    connection.execute("UPDATE fights SET folded = ' ' || id WHERE id = ?", (fight,))


def add_entries(
    connection: sqlite3.Connection,
    fight: int,
    first: int,
    texts: Sequence[str],
    summary: dict[str, Any],
) -> None:
    rows = ((fight, number, packed(text)) for number, text in enumerate(texts, first))
    try:
        connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
    except sqlite3.IntegrityError:
        raise StaleError("The fight has just moved on, so that was not done.") from None
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    update = "UPDATE fights SET saved = ?, summary = ? WHERE id = ?"
    connection.execute(update, (now, json.dumps(summary), fight))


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
        #: Given the id of a new fight, in the transaction that makes it.
        self.made: Callable[[sqlite3.Connection, int], None] | None = None
        #: A campaign reads its past, though a fight of it be deleted.
        self.even_deleted = False
        #: The campaign whose name is the `title`, if this is a time between its fights.
        self.titled_by: int | None = None
        self.title = ""
        self._read: dict[int, object] = {}

    def __len__(self) -> int:
        """Also catches up with a new name or title. Raises NotFoundError if it was deleted."""
        with self.database.open(any_format=True) as connection:
            self.name = self.name if self.even_deleted else name_of(connection, self.fight)
            if self.titled_by is not None:
                query = "SELECT coalesce(max(name), '') FROM campaigns WHERE id = ?"
                self.title = str(connection.execute(query, (self.titled_by,)).fetchone()[0])
            query = "SELECT max(number) FROM entries WHERE fight = ? AND number < ?"
            (last,) = connection.execute(query, (self.fight, _MOST_ENTRIES)).fetchone()
        if last is None:
            raise StorageError(f"The fight {quote(self.name)} has lost its entries.")
        if any(number > last for number in self._read):
            self._read = {}  # The database was mended, and these numbers will be used again.
        return int(last) + 1

    def read(self, number: int) -> str:
        """Empty if it is damaged or missing."""
        if number not in self._read:
            # Entries never change, and are mostly read backwards: fetch a run at a time.
            with self.database.open(any_format=True) as connection:
                query = (
                    "SELECT number, entry FROM entries WHERE fight = ? AND number BETWEEN ? AND ?"
                )
                self._read = dict(connection.execute(query, (self.fight, number - 63, number)))
        return unpacked(self._read.get(number))

    def write(self, first: int, texts: Sequence[str], summary: dict[str, Any]) -> None:
        with self.database.open() as connection:
            connection.execute("BEGIN IMMEDIATE")
            between = bool(summary.get("between"))
            if self.fight is None:
                fight, name = add_fight(
                    connection, self.name, renumber=self.renumber, between=between
                )
                if self.made is not None:
                    self.made(connection, fight)
            else:
                fight, name = self.fight, name_of(connection, self.fight)
                # A change to it would reach nobody, and show nowhere.
                if between and _is_left_behind(connection, fight):
                    raise StaleError(CAMPAIGN_MOVED_ON)
            add_entries(connection, fight, first, texts, summary)
        self.fight, self.name = fight, name
