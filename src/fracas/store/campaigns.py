"""Campaigns. Each is a line of parts, which are saved as fights are: fights, and the times between.

Where a campaign stands is stored nowhere. It is the latest of its parts that is not deleted. So one
transaction begins a part and moves the party and the links there, and deleting it moves them back.
"""

import json
import os
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from fracas.errors import IllegalError, NotFoundError, StaleError
from fracas.store.database import (
    CAMPAIGN_MOVED_ON,
    Database,
    SavedFight,
    SavedJournal,
    add_entries,
    add_fight,
    delete_in,
    listed,
    name_of,
    restore_in,
)
from fracas.store.folder import size_of
from fracas.store.names import add_campaign, folded, give_name
from fracas.store.packing import unpacked
from fracas.store.schema import FORMAT, format_of
from fracas.text import quote, suggest

_GONE = "There is no such campaign. It may have been deleted."


class Part(NamedTuple):
    saved: SavedFight
    deleted: bool
    #: The part that the party came from, and the entry there. With no entry, it is the latest.
    follows: int | None
    head: int | None
    #: The prepared encounter that it was started from.
    encounter: str

    def journal(self) -> SavedJournal:
        journal = SavedJournal(Database(), self.saved.name, fight=self.saved.id)
        journal.even_deleted = True
        return journal

    def began_at(self, part: int, head: object) -> bool:
        """Whether it has the party as that entry of that part left it."""
        return self.follows == part and self.head in (None, head)


@dataclass(frozen=True)
class Stored:
    """A campaign as the database has it at one moment."""

    id: int
    name: str
    key: str
    prepared: tuple[str, ...]
    address: str
    #: By id, the oldest first.
    parts: dict[int, Part]

    @property
    def present(self) -> Part:
        return next(part for part in reversed(self.parts.values()) if not part.deleted)

    def line_to(self, part: Part) -> list[Part]:
        """The parts that lead to it, and then itself."""
        line = [part]
        while (follows := line[-1].follows or 0) in self.parts and follows < line[-1].saved.id:
            line.append(self.parts[follows])
        return line[::-1]


def _read(connection: sqlite3.Connection, condition: str, *values: object) -> list[Stored]:
    """Less any whose parts are all deleted."""
    query = f"SELECT id, name, key, prepared, address FROM campaigns WHERE {condition}"
    found = []
    for number, name, key, prepared, address in connection.execute(query, values).fetchall():
        rows = connection.execute(
            "SELECT id, name, saved, summary, folded IS NULL, follows, head, encounter"
            " FROM parts JOIN fights ON id = fight WHERE campaign = ? ORDER BY id",
            (number,),
        )
        parts = {row[0]: Part(listed(*row[:4]), bool(row[4]), *row[5:]) for row in rows}
        if not all(part.deleted for part in parts.values()):
            found.append(Stored(number, str(name), str(key), _names(prepared), str(address), parts))
    return found


def _names(stored: Any) -> tuple[str, ...]:
    """A list that is damaged must not hide the campaign."""
    try:
        return tuple(map(str, json.loads(stored)))
    except (ValueError, TypeError):
        return ()


def listing(*, deleted: bool = False) -> list[Stored]:
    """The latest played first."""
    database = Database()
    if size_of(database.path) is None:
        return []
    writable = all(os.access(own, os.W_OK) for own in (database.path, database.path.parent))
    with database.open(any_format=not writable) as connection:
        if format_of(connection) < FORMAT:
            return []  # Its chains of fights become campaigns only once it can be written.
        found = _read(connection, "(folded IS NULL) = ?", deleted)
    return sorted(found, key=lambda own: (own.present.saved.saved, own.id), reverse=True)


def find(campaign: str | int) -> Stored:
    """By name, or by id."""
    by_id = isinstance(campaign, int)
    condition = "folded IS NOT NULL AND " + ("id = ?" if by_id else "folded = ?")
    with Database().open() as connection:
        found = _read(connection, condition, str(campaign) if by_id else folded(str(campaign)))
    if found:
        return found[0]
    if by_id:
        raise NotFoundError(_GONE)
    mend = suggest(str(campaign), (own.name for own in listing()))
    raise NotFoundError(f"No campaign is called {quote(campaign)}. {mend}")


def present_for(connection: sqlite3.Connection, fight: int) -> int | None:
    """What a link that was made for this fight opens now. None if that is nothing.

    A campaign shares its links with those restored from its copies. They open the latest played,
    though the part that was played has been taken back.
    """
    query = "SELECT key FROM parts JOIN campaigns ON id = campaign WHERE fight = ?"
    if (row := connection.execute(query, (fight,)).fetchone()) is None:
        query, row = "SELECT id FROM fights WHERE id = ? AND folded IS NOT NULL", (fight,)
    else:
        query = (
            "SELECT max(CASE WHEN fights.folded IS NOT NULL THEN fight END) AS present FROM parts"
            " JOIN campaigns ON campaigns.id = campaign JOIN fights ON fights.id = fight"
            " WHERE key = ? AND campaigns.folded IS NOT NULL GROUP BY campaign"
            " HAVING present IS NOT NULL ORDER BY max(saved) DESC, present DESC"
        )
    found = connection.execute(query, row).fetchone()
    return int(found[0]) if found else None


class NextPart(NamedTuple):
    """Where a new part goes. After a single fight, or after none, it also makes the campaign."""

    follows: int | None
    #: How many entries that one had when the party was read, and the one that it was read from.
    version: int = 0
    head: int | None = None
    #: Whether that one must still be where the campaign stands.
    from_present: bool = False
    encounter: str = ""
    #: For a new campaign. A name that was not chosen gets a number if it is taken.
    name: str = ""
    chosen: bool = False

    def add(self, connection: sqlite3.Connection, fight: int) -> None:
        campaign = None
        if self.follows is not None:
            name_of(connection, self.follows)
            query = "SELECT max(number) + 1 FROM entries WHERE fight = ?"
            if connection.execute(query, (self.follows,)).fetchone()[0] != self.version:
                raise StaleError(CAMPAIGN_MOVED_ON)
            campaign = _campaign_of(connection, self.follows)
        if campaign is None:
            campaign = add_campaign(connection, self.name, renumber=not self.chosen)
            if self.follows is not None:
                _add_part(connection, self.follows, campaign)
        elif not (found := _read(connection, "folded IS NOT NULL AND id = ?", campaign)):
            raise IllegalError("That fight's campaign is deleted. Bring it back first.")
        elif self.from_present and found[0].present.saved.id != self.follows:
            raise StaleError(CAMPAIGN_MOVED_ON)
        elif self.from_present and not found[0].present.saved.over:
            raise under_way(found[0].present.saved.title)
        _add_part(connection, fight, campaign, self.follows, self.head, self.encounter)


def under_way(title: str) -> IllegalError:
    return IllegalError(f"{title} is still under way. End it, or take it back, first.")


def _campaign_of(connection: sqlite3.Connection, fight: int) -> int | None:
    row = connection.execute("SELECT campaign FROM parts WHERE fight = ?", (str(fight),)).fetchone()
    return int(row[0]) if row else None


def _add_part(
    connection: sqlite3.Connection,
    fight: int,
    campaign: int,
    follows: int | None = None,
    head: int | None = None,
    encounter: str = "",
) -> None:
    row = fight, campaign, follows, head, encounter
    connection.execute("INSERT INTO parts VALUES (?, ?, ?, ?, ?)", row)


def around(fight: int, name: str, *, renumber: bool) -> int:
    """Make a campaign whose one part is this single fight."""
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        name_of(connection, fight)
        if _campaign_of(connection, fight) is not None:
            raise StaleError("That fight has just become part of a campaign.")
        campaign = add_campaign(connection, name, renumber=renumber)
        _add_part(connection, fight, campaign)
    return campaign


class WholePart(NamedTuple):
    """One of a campaign that is being imported."""

    name: str
    texts: Sequence[str]
    summary: dict[str, Any]
    deleted: bool
    #: The position of an earlier one in the same list.
    follows: int | None
    head: int | None
    encounter: str
    #: When it was last saved.
    saved: str


def add_whole(name: str, key: str, prepared: Sequence[str], parts: Sequence[WholePart]) -> int:
    """Its present part counts as saved now, so that links which it shares open it."""
    present = [part for part in parts if not part.deleted][-1]
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        campaign = add_campaign(connection, name, renumber=True, key=key, prepared=prepared)
        ids: list[int] = []
        for part in parts:
            between = bool(part.summary.get("between"))
            fight, _ = add_fight(connection, part.name, renumber=True, between=between)
            add_entries(connection, fight, 0, part.texts, part.summary)
            if part is not present:
                connection.execute("UPDATE fights SET saved = ? WHERE id = ?", (part.saved, fight))
            if part.deleted:
                connection.execute("UPDATE fights SET folded = NULL WHERE id = ?", (fight,))
            follows = None if part.follows is None else ids[part.follows]
            _add_part(connection, fight, campaign, follows, part.head, part.encounter)
            ids.append(fight)
    return campaign


def _set(connection: sqlite3.Connection, campaign: int, column: str, value: str | None) -> None:
    update = f"UPDATE campaigns SET {column} = ? WHERE id = ? AND folded IS NOT NULL"
    if not connection.execute(update, (value, str(campaign))).rowcount:
        raise NotFoundError(_GONE)


def set_prepared(campaign: int, names: Sequence[str], was: Sequence[str]) -> None:
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        if any(own.prepared != tuple(was) for own in _read(connection, "id = ?", campaign)):
            raise StaleError(CAMPAIGN_MOVED_ON)
        _set(connection, campaign, "prepared", json.dumps(list(names)))


def set_address(campaign: int, address: str) -> None:
    """Those that share its links share their address."""
    with Database().open() as connection:
        connection.execute(
            "UPDATE campaigns SET address = ? WHERE key = (SELECT key FROM campaigns WHERE id = ?)",
            (address, campaign),
        )


def delete(campaign: int) -> None:
    with Database().open() as connection:
        _set(connection, campaign, "folded", None)


def rename(campaign: int, name: str) -> None:
    with Database().open() as connection:
        _set(connection, campaign, "folded", None)  # So that its own name is free.
        give_name(connection, "campaign", campaign, name, renumber=False)


def restore(campaign: int) -> None:
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        if not (found := _read(connection, "folded IS NULL AND id = ?", str(campaign))):
            raise NotFoundError("No deleted campaign has that id.")
        give_name(connection, "campaign", campaign, found[0].name, renumber=True)


def take_back(campaign: int, part: int) -> None:
    """Delete the present part, so that the one before it is the present again."""
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        if [own.present.saved.id for own in _read(connection, "id = ?", campaign)] != [part]:
            raise StaleError(CAMPAIGN_MOVED_ON)
        connection.execute("UPDATE fights SET folded = NULL WHERE id = ?", (part,))


def delete_fight(fight: int) -> None:
    """A campaign that is left with no part at all is no more, and its fights are single again."""
    with Database().open() as connection:
        delete_in(connection, fight)
        campaign = _campaign_of(connection, fight)
        if campaign is not None and not _read(connection, "id = ?", campaign):
            connection.execute("DELETE FROM parts WHERE campaign = ?", (campaign,))
            connection.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))


def restore_fight(fight: int, *, only_in_its_place: bool = False) -> None:
    """One that was taken back is the present again only if the party has not changed since.

    Otherwise it would undo those changes, so it comes back as a single fight.
    """
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        for stored in _read(connection, "id = ?", _campaign_of(connection, fight)):
            part, now = stored.parts[fight], stored.present.saved.id
            led_here = part in stored.line_to(stored.present)
            if not (led_here or part.began_at(now, _head_of(connection, now))):
                if only_in_its_place or part.saved.between:
                    raise StaleError(CAMPAIGN_MOVED_ON)
                connection.execute("DELETE FROM parts WHERE fight = ?", (fight,))
                connection.execute("UPDATE links SET fight = ? WHERE fight = ?", (now, fight))
        restore_in(connection, fight)


def _head_of(connection: sqlite3.Connection, fight: int) -> object:
    query = "SELECT entry FROM entries WHERE fight = ? ORDER BY number DESC"
    (entry,) = connection.execute(query, (fight,)).fetchone()
    return json.loads(unpacked(entry) or "{}").get("head")


def holder_of_links(campaign: int) -> str:
    """The name of another campaign, if it is that one which this one's links open."""
    with Database().open() as connection:
        for own in _read(connection, "id = ?", campaign):
            opened = present_for(connection, own.present.saved.id)
            for other in _read(connection, "id = ?", _campaign_of(connection, opened or 0)):
                return other.name * (other.id != campaign)
    return ""


def take_links(campaign: int) -> None:
    """It counts as played now, so the links that it shares open it."""
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    with Database().open() as connection:
        for own in _read(connection, "id = ?", campaign):
            connection.execute(
                "UPDATE fights SET saved = ? WHERE id = ?", (now, own.present.saved.id)
            )
