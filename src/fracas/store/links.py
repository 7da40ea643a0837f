"""The links that open the table. Each has its own token, which lasts until it is revoked.

Nothing is kept in memory, since another server may be using the same database.
"""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from fracas.errors import NotFoundError
from fracas.store.campaigns import present_for
from fracas.store.database import Database

Role = Literal["gm", "players", "seat"]
#: So much of a token finds its row. The whole is then compared in constant time.
_PREFIX = 8


class Link(NamedTuple):
    """The GM's opens every fight. Any other opens one, or wherever its campaign stands."""

    token: str
    role: Role
    #: The one that it opens now.
    fight: int | None = None
    #: For a seat, the lasting ids of the characters that it acts for.
    seats: tuple[str, ...] = ()


#: A link's role, fight and seats.
Purpose = tuple[Role, int | None, tuple[str, ...]]


def find(token: str) -> Link | None:
    """None also while its fight or its campaign is deleted."""
    with Database().open() as connection:
        return _find(connection, token)


def find_all(tokens: Iterable[str]) -> dict[str, Link]:
    with Database().open() as connection:
        return {token: link for token in tokens if (link := _find(connection, token))}


def roles() -> dict[str, Role]:
    """Every token that has not been revoked, whether or not it opens anything now."""
    with Database().open() as connection:
        return dict(connection.execute("SELECT token, role FROM links").fetchall())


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
        return _select(connection, _SHARED_BY, fight=fight)


def renew(token: str) -> Link:
    """Revoke a link, and make the one that takes its place."""
    with Database().open() as connection:
        connection.execute("BEGIN IMMEDIATE")
        if (old := _find(connection, token)) is None:
            raise NotFoundError("There is no such link.")
        # A campaign made from a chain of fights may have two for a seat, and both must end.
        connection.execute(f"DELETE FROM links WHERE {_SAME_PURPOSE}", _stored(old[1:]))
        return _make(connection, old[1:])


#: The links that were made for a fight, or for any other that shares links with it.
_SHARED_BY = """(fight IS :fight OR fight IN (
    SELECT fight FROM parts JOIN campaigns ON id = campaign WHERE key = (
        SELECT key FROM parts JOIN campaigns ON id = campaign WHERE fight = :fight)))"""
_SAME_PURPOSE = f"role = :role AND seats = :seats AND {_SHARED_BY}"


def _stored(purpose: Purpose) -> dict[str, object]:
    role, fight, seats = purpose
    return {"role": role, "fight": fight, "seats": json.dumps(sorted(seats))}


def _select(connection: sqlite3.Connection, condition: str, **values: object) -> list[Link]:
    """The oldest first, less those that open nothing and any that is damaged."""
    query = "SELECT token, role, fight, seats FROM links"
    rows = connection.execute(
        f"{query} WHERE {condition} AND json_valid(seats) ORDER BY rowid", values
    )
    return [
        Link(token, role, opens, tuple(json.loads(ids)))
        for token, role, fight, ids in rows.fetchall()
        if (opens := fight and present_for(connection, fight)) or fight is None
    ]


def _find(connection: sqlite3.Connection, token: str) -> Link | None:
    given = token.encode("utf-8", "replace")
    alike = _select(
        connection, f"substr(token, 1, {_PREFIX}) = :start", start=given.decode()[:_PREFIX]
    )
    return next((k for k in alike if secrets.compare_digest(k.token.encode(), given)), None)


def _oldest(connection: sqlite3.Connection, purpose: Purpose) -> Link | None:
    return next(iter(_select(connection, _SAME_PURPOSE, **_stored(purpose))), None)


def _make(connection: sqlite3.Connection, purpose: Purpose) -> Link:
    role, fight, seats = purpose
    opens = fight and present_for(connection, fight)
    if fight is not None and opens is None:
        raise NotFoundError("There is no such fight. It may have been deleted.")
    link = Link(secrets.token_urlsafe(24), role, opens, tuple(sorted(seats)))
    insert = "INSERT INTO links VALUES (:token, :role, :fight, :seats)"
    connection.execute(insert, _stored(purpose) | {"token": link.token})
    return link
