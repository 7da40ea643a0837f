"""The links that open the table. Each has its own token, which lasts until it is revoked.

Nothing is kept in memory, since another server may be using the same database.
"""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from fracas.errors import NotFoundError
from fracas.store.database import Database, name_of

Role = Literal["gm", "players", "seat"]
#: So much of a token finds its row. The whole is then compared in constant time.
_PREFIX = 8


class Link(NamedTuple):
    """The GM's opens every fight, and any other opens one."""

    token: str
    role: Role
    fight: int | None = None
    #: For a seat, the lasting ids of the characters that it acts for.
    seats: tuple[str, ...] = ()


#: A link's role, fight and seats.
Purpose = tuple[Role, int | None, tuple[str, ...]]


def find(token: str) -> Link | None:
    """None also while its fight is deleted."""
    with Database().open() as connection:
        return _find(connection, token)


def find_all(tokens: Iterable[str]) -> dict[str, Link]:
    with Database().open() as connection:
        return {token: link for token in tokens if (link := _find(connection, token))}


def get(purposes: Sequence[Purpose]) -> list[Link]:
    """The link for each purpose, made if there is none."""
    with Database().open() as connection:
        found = [link for purpose in purposes if (link := _oldest(connection, purpose))]
        if len(found) == len(purposes):
            return found
        connection.execute("BEGIN IMMEDIATE")  # Another server may be making the same ones.
        return [_oldest(connection, each) or _make(connection, each) for each in purposes]


def of_fight(fight: int) -> list[Link]:
    with Database().open() as connection:
        return _select(connection, "fight = ?", fight)


def renew(token: str) -> Link:
    """Revoke a link, and make the one that takes its place."""
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        if (old := _find(connection, token)) is None:
            raise NotFoundError("There is no such link.")
        # A seat may have gathered two on its way from fight to fight, and both must end.
        connection.execute(f"DELETE FROM links WHERE {_SAME_PURPOSE}", _stored(old[1:]))
        return _make(connection, old[1:])


def carry(earlier: int, later: int) -> None:
    """Links follow the party into its next fight, also from one that was started by mistake."""
    with Database().open() as connection:
        connection.execute(
            "UPDATE links SET fight = :later"
            " WHERE fight IN (:earlier, (SELECT later FROM sequels WHERE earlier = :earlier))",
            {"earlier": earlier, "later": later},
        )
        connection.execute("INSERT OR REPLACE INTO sequels VALUES (?, ?)", (earlier, later))


_SAME_PURPOSE = "role = ? AND fight IS ? AND seats = ?"


def _stored(purpose: Purpose) -> tuple[str, int | None, str]:
    role, fight, seats = purpose
    return role, fight, json.dumps(sorted(seats))


def _select(connection: sqlite3.Connection, condition: str, *values: object) -> list[Link]:
    """The oldest first, less those of deleted fights and any that is damaged."""
    rows = connection.execute(
        "SELECT token, role, fight, seats FROM links LEFT JOIN fights ON fights.id = fight"
        f" WHERE (fight IS NULL OR folded IS NOT NULL) AND {condition} AND json_valid(seats)"
        " ORDER BY links.rowid",
        values,
    )
    return [Link(token, role, fight, tuple(json.loads(ids))) for token, role, fight, ids in rows]


def _find(connection: sqlite3.Connection, token: str) -> Link | None:
    given = token.encode("utf-8", "replace")
    alike = _select(connection, f"substr(token, 1, {_PREFIX}) = ?", given.decode()[:_PREFIX])
    return next((k for k in alike if secrets.compare_digest(k.token.encode(), given)), None)


def _oldest(connection: sqlite3.Connection, purpose: Purpose) -> Link | None:
    return next(iter(_select(connection, _SAME_PURPOSE, *_stored(purpose))), None)


def _make(connection: sqlite3.Connection, purpose: Purpose) -> Link:
    role, fight, seats = purpose
    if fight is not None:
        name_of(connection, fight)
    link = Link(secrets.token_urlsafe(24), role, fight, tuple(sorted(seats)))
    connection.execute("INSERT INTO links VALUES (?, ?, ?, ?)", (link.token, *_stored(purpose)))
    return link
