"""The names of fights and of campaigns. No two of a kind are alike, whatever their letter case."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from typing import Literal

from fracas.engine.models.fields import MAX_NAME
from fracas.errors import IllegalError
from fracas.text import fold, printable, quote

Kind = Literal["fight", "campaign"]


def folded(name: str) -> str:
    return fold(name).encode("utf-8", "replace").decode()


def free_name(connection: sqlite3.Connection, kind: Kind, wanted: str, *, renumber: bool) -> str:
    taken = {own for (own,) in connection.execute(f"SELECT folded FROM {kind}s")}
    name, number = wanted, 1
    while folded(name) in taken:
        if not renumber:
            raise IllegalError(
                f"A {kind} called {quote(name)} is already saved. Resume it, or pick another name."
            )
        number += 1
        # An import would refuse a longer one.
        name = f"{wanted[: MAX_NAME - len(f'-{number}')]}-{number}"
    return name


def give_name(
    connection: sqlite3.Connection, kind: Kind, id: int, name: str, *, renumber: bool
) -> None:
    name = free_name(connection, kind, name, renumber=renumber)
    update = f"UPDATE {kind}s SET name = ?, folded = ? WHERE id = ?"
    connection.execute(update, (name, folded(name), id))


def name_after(characters: Sequence[str]) -> str:
    """For a campaign that is given no name. Players see it, so it tells of no encounter."""
    first = printable(characters[0])[:70].strip() if characters else ""
    return f"{first}'s party" if first else "The party"


def add_campaign(
    connection: sqlite3.Connection,
    name: str,
    *,
    renumber: bool,
    key: str = "",
    prepared: Sequence[str] = (),
) -> int:
    """With the `key` of another, it shares that one's links, and the address that they have."""
    name = free_name(connection, "campaign", name, renumber=renumber)
    insert = (
        "INSERT INTO campaigns (name, folded, key, prepared, address)"
        " SELECT ?, ?, ?, ?, coalesce(max(address), '') FROM campaigns WHERE key = ?"
    )
    row = name, folded(name), key or secrets.token_hex(8), json.dumps(prepared), key
    return connection.execute(insert, row).lastrowid or 0
