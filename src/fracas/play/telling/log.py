"""The log as one audience gets it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_core import to_jsonable_python

from fracas.engine.state import Combatant
from fracas.play.telling.aliases import REAL_NAMES, Names
from fracas.play.telling.narration import Line

#: How much of the log a screen is sent.
LOG_LINES = 120


@dataclass(frozen=True)
class LogLine:
    """One event, in words and as data."""

    #: The name of the event, such as `Rolled` or `Hurt`.
    kind: str
    text: str
    #: The event's own, as plain JSON. A line that release 1.0 saved has none.
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    #: Its place in this audience's log, from 1. A word on an undo is in no log, and has 0.
    number: int = field(default=0, compare=False)


def counts_of(newest_first: Iterable[Line]) -> tuple[int, int]:
    """How many lines the GM and the players have had. It reads back to the first that says."""
    gm = players = 0
    for line in newest_first:
        if line.counts:
            return gm + line.counts[0], players + line.counts[1]
        gm, players = gm + bool(line.text), players + bool(line.public)
    return gm, players


def numbered(lines: Iterable[Line], counts: tuple[int, int] = (0, 0)) -> list[Line]:
    """The lines, counted on from those before them."""
    found = []
    for line in lines:
        counts = counts[0] + bool(line.text), counts[1] + bool(line.public)
        found.append(replace(line, counts=counts))
    return found


def told(lines: Iterable[Line]) -> list[LogLine]:
    """New lines, for the GM. Players get theirs from `Audience`, which may hold some back."""
    return [_edition(line, False, (line.counts or (0, 0))[0]) for line in lines if line.text]


def read_log(
    newest_first: Callable[[], Iterable[Line]],
    names: Names,
    last: int | None = None,
    by: Combatant | None = None,
) -> list[LogLine]:
    """The log of the audience that has these `names`, or only its `last` lines, oldest first."""
    players = names is not REAL_NAMES
    found: list[LogLine] = []
    number = counts_of(newest_first())[players]
    for line in newest_first():
        if last is not None and len(found) >= last:
            break
        if line.public if players else line.text:
            number = line.counts[players] if line.counts else number
            if by is None or _is_by(line, by, names, players):
                found.append(_edition(line, players, number))
            number -= 1
    return found[::-1]


def _edition(line: Line, players: bool, number: int) -> LogLine:
    """The fields are a copy, so that no caller can change what the next one is told."""
    text, fields = (line.public, line.public_fields) if players else (line.text, line.fields)
    return LogLine(line.kind, text, to_jsonable_python(fields), number)


def _is_by(line: Line, who: Combatant, names: Names, players: bool) -> bool:
    """Whether this audience knows `who` as the event's `by`, or if it has none, as its `who`."""
    role = "by" if "by" in (line.fields or line.data) else "who"
    if not names.sees(who):
        return False
    if not line.fields:
        return bool(line.data.get(role) == {"who": who.id})
    doer = (line.public_fields if players else line.fields).get(role)
    return isinstance(doer, dict) and doer.get("id") == names.id_of(who)
