"""Until format 5, one fight went on from another with no campaign. This makes one of each chain.

It reads the entries as plain data, so that it needs no game to be installed.
"""

import json
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from fracas.engine.tracks import ENGINE_CELLS
from fracas.store.packing import unpacked
from fracas.text import fold

#: A fight's first lines named the title of the one before it, and nothing else did.
_WENT_ON = re.compile(r"As (.+) left them: .*")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class _Fight(NamedTuple):
    id: int
    ruleset: str
    title: str
    seed: int
    #: The title of the fight that it went on from, if it did.
    after: str
    #: By name, the party's tracks at its start and at its end.
    first: dict[str, dict[str, int]]
    last: dict[str, dict[str, int]]


def campaigns_from_chains(connection: sqlite3.Connection) -> None:
    known: dict[int, int] = {}  # Formats 3 and 4 kept the pairs that the browser made.
    with suppress(sqlite3.OperationalError):
        known = dict(connection.execute("SELECT later, earlier FROM sequels"))
    by_title: dict[tuple[str, str], list[_Fight]] = {}
    campaign_of: dict[int, int] = {}
    for fight in _fights(connection):
        alike = by_title.setdefault((fight.ruleset, fight.title), [])
        is_copy = any((other.seed, other.first) == (fight.seed, fight.first) for other in alike)
        rivals = [] if is_copy else by_title.get((fight.ruleset, fight.after), [])
        earlier = known.get(fight.id) or _likeliest(fight, rivals)
        alike.append(fight)
        if earlier is None or earlier >= fight.id:
            continue
        if earlier not in campaign_of:
            campaign_of[earlier] = _new_campaign(connection, fight.after or fight.title)
            _add(connection, earlier, campaign_of[earlier], None)
        campaign_of[fight.id] = campaign_of[earlier]
        _add(connection, fight.id, campaign_of[earlier], earlier)


def _likeliest(fight: _Fight, rivals: list[_Fight]) -> int | None:
    """Of the fights with that title, the one that ended most as this began; or else the latest."""

    def gap(earlier: _Fight) -> tuple[int, int]:
        pairs = (
            (own, earlier.last[name]) for name, own in fight.first.items() if name in earlier.last
        )
        return sum(
            abs(n - old.get(key, n)) for own, old in pairs for key, n in own.items()
        ), -earlier.id

    sharing = [earlier for earlier in rivals if earlier.last.keys() & fight.first.keys()]
    return min(sharing or rivals[-1:], key=gap).id if rivals else None


def _fights(connection: sqlite3.Connection) -> Iterator[_Fight]:
    """One whose record is damaged stays a single fight."""
    for (number,) in connection.execute("SELECT id FROM fights ORDER BY id").fetchall():
        with suppress(*_DAMAGE):
            yield _read(connection, number)


def _read(connection: sqlite3.Connection, fight: int) -> _Fight:
    def entry(number: int) -> Any:
        query = "SELECT entry FROM entries WHERE fight = ? AND number = ?"
        return json.loads(unpacked(connection.execute(query, (fight, number)).fetchone()[0]))

    def party(of: Any) -> dict[str, dict[str, int]]:
        setup = entry(of["setup_at"])["setup"]
        return {
            fold(member["name"]): {key: n for key, n in cells.items() if key not in ENGINE_CELLS}
            for member, cells in zip(
                setup["members"], of["snapshot"]["state"]["cast"], strict=False
            )
            if member["side"] == setup["sides"][0]
        }

    query = "SELECT max(number) FROM entries WHERE fight = ?"
    first, last = entry(0), entry(entry(connection.execute(query, (fight,)).fetchone()[0])["head"])
    texts = (line["text"] if isinstance(line, dict) else line[1] for line in first["lines"])
    after = next((found[1] for text in texts if (found := _WENT_ON.fullmatch(text))), "")
    ruleset, title = first["setup"]["ruleset"], first["setup"]["title"]
    seed = first["snapshot"]["seed"]
    return _Fight(fight, ruleset, title, seed, after, party(first), party(last))


def _new_campaign(connection: sqlite3.Connection, title: str) -> int:
    taken = {folded for (folded,) in connection.execute("SELECT folded FROM campaigns")}
    names = (name_after(title) + f"-{n}" * (n > 1) for n in count(1))
    name = next(name for name in names if fold(name) not in taken)
    insert = "INSERT INTO campaigns (name, folded, key) VALUES (?, ?, ?)"
    return connection.execute(insert, (name, fold(name), new_key())).lastrowid or 0


def _add(connection: sqlite3.Connection, fight: int, campaign: int, follows: int | None) -> None:
    insert = "INSERT INTO parts (fight, campaign, follows) VALUES (?, ?, ?)"
    connection.execute(insert, (fight, campaign, follows))


def name_after(title: str) -> str:
    """For a campaign that is given no name, from its first encounter's title."""
    return f"The party of {title}"[:90].strip()


def new_key() -> str:
    return secrets.token_hex(8)
