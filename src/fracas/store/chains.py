"""Until format 5, one fight went on from another with no campaign. This makes one of each chain.

It reads the entries as plain data, so that it needs no game to be installed.
"""

import json
import re
import sqlite3
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

from fracas.engine.tracks import ENGINE_CELLS
from fracas.store.names import add_campaign
from fracas.store.packing import unpacked
from fracas.text import fold, printable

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
    """A chain that branches gives a campaign for one branch, and the rest stay apart.

    It ends at the fight that has the players' links, if one has. A later fight may have been
    only the GM's trial, which the links must not open.
    """
    linked = {fight for (fight,) in connection.execute("SELECT fight FROM links")}
    kept = {n for (n,) in connection.execute("SELECT id FROM fights WHERE folded IS NOT NULL")}
    fights = {fight.id: fight for fight in _fights(connection)}
    earlier_of = _pairs(connection, fights, linked)
    ends = sorted(fights, key=lambda n: (n in linked and n in kept, n in linked or n in kept, n))
    used: set[int] = set()
    for end in reversed(ends):
        chain, fight = list[int](), end
        while fight in fights and fight not in used:
            used.add(fight)
            chain.insert(0, fight)
            fight = earlier_of.get(fight, 0)
        if chain[1:] and kept.intersection(chain):
            name = printable(f"The party of {fights[chain[0]].title}")[:90].strip()
            campaign = add_campaign(connection, name, renumber=True)
            rows = zip(chain, repeat(campaign), [None, *chain])
            connection.executemany(
                "INSERT INTO parts (fight, campaign, follows) VALUES (?, ?, ?)", rows
            )


def _pairs(
    connection: sqlite3.Connection, fights: Mapping[int, _Fight], linked: Container[int]
) -> dict[int, int]:
    """By fight, the one that it went on from."""
    known: dict[int, int] = {}  # Formats 3 and 4 kept the pairs that the browser made.
    with suppress(sqlite3.OperationalError):
        known = dict(connection.execute("SELECT later, earlier FROM sequels WHERE earlier < later"))
    by_title: dict[tuple[str, str], list[_Fight]] = {}
    for fight in fights.values():
        alike = by_title.setdefault((fight.ruleset, fight.title), [])
        start = fight.seed, fight.after, fight.first
        is_copy = any((other.seed, other.after, other.first) == start for other in alike)
        rivals = by_title.get((fight.ruleset, fight.after), [])
        if rivals and fight.id not in known and (fight.after == fight.title or not is_copy):
            known[fight.id] = _likeliest(fight, rivals, linked)
        alike.append(fight)
    return known


def _likeliest(fight: _Fight, rivals: list[_Fight], linked: Container[int]) -> int:
    """Of the fights with that title, the one that ended most as this began.

    Going on took the links along, so of equals it is one that has none, and then the latest.
    """

    def gap(earlier: _Fight) -> tuple[int, bool, int]:
        shared = fight.first.keys() & earlier.last.keys()
        tracks = (
            (n, earlier.last[who].get(k, n)) for who in shared for k, n in fight.first[who].items()
        )
        return sum(abs(now - then) for now, then in tracks), earlier.id in linked, -earlier.id

    sharing = [earlier for earlier in rivals if earlier.last.keys() & fight.first.keys()]
    return min(sharing or rivals[-1:], key=gap).id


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
