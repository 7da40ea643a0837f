"""What the engine itself tells the table."""

from functools import cache
from inspect import signature
from typing import Any, ClassVar

from mypy_extensions import mypyc_attr

from fracas.engine.effects import Clock
from fracas.engine.state import Combatant, Turn
from fracas.engine.tracks import DOWN, FLED, NEGOTIATED, OUT, REMOVED, STANDING, SURRENDERED, Track


@mypyc_attr(allow_interpreted_subclasses=True)
class Event:
    """Something that happened. Its fields, the parameters of its `__init__`, fill the templates.

    A dataclass will do. Ours are written out, which makes them seven times quicker once compiled.

    A template is a format string over the fields and `terms`. Users' text reaches it only
    through a field. The field `who` is the one whose secrets the event may give away, and
    `by`, if there is one, is the one who did it.
    """

    #: The template for the GM, and for the players when `who` is one of them.
    says: ClassVar[str] = ""
    #: The players' template when `who` is not one of them. None: the same. Empty: nothing.
    hints: ClassVar[str | None] = None
    #: If set, odds report the chance of this event under these words. It must not repeat.
    headline: ClassVar[str] = ""

    def templates(self) -> tuple[str, str | None]:
        """`says` and `hints`. Override it where the wording depends on the fields."""
        return self.says, self.hints


@cache
def _fields(kind: type) -> tuple[str, ...]:
    return tuple(signature(kind).parameters)


def values_of(event: Event) -> dict[str, Any]:
    kind: type = type(event)
    return {name: getattr(event, name) for name in _fields(kind)}


class RoundBegan(Event):
    says = "{terms[round]} {number}"

    def __init__(self, number: int) -> None:
        self.number = number


class TurnBegan(Event):
    says = "Up now: {members}."

    def __init__(self, members: Turn) -> None:
        self.members = members


class Arrived(Event):
    says = "{who} joins the fight."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Hurt(Event):
    says = "{who} loses {amount} {track}: {left} left."

    def __init__(
        self, who: Combatant, track: Track, amount: int, left: int, by: Combatant | None
    ) -> None:
        self.who = who
        self.track = track
        self.amount = amount
        self.left = left
        self.by = by

    def templates(self) -> tuple[str, str | None]:
        return self.says, "{who} is hurt." if self.track.vital else "{who} is worn down."


class Healed(Event):
    says = "{who} regains {amount} {track}: now {left}."
    hints = "{who} recovers."

    def __init__(
        self, who: Combatant, track: Track, amount: int, left: int, by: Combatant | None
    ) -> None:
        self.who = who
        self.track = track
        self.amount = amount
        self.left = left
        self.by = by


_STATUS_WORDS = {
    STANDING: "{who} is up again.",
    DOWN: "{who} is down.",
    FLED: "{who} flees.",
    SURRENDERED: "{who} surrenders.",
    NEGOTIATED: "{who} comes to terms.",
    OUT: "{who} drops out.",
    REMOVED: "{who} leaves the fight.",
}


class StatusChanged(Event):
    def __init__(self, who: Combatant, status: int) -> None:
        self.who = who
        self.status = status

    def templates(self) -> tuple[str, str | None]:
        return _STATUS_WORDS[self.status], None


class Moved(Event):
    says = "{who} moves to {place}."

    def __init__(self, who: Combatant, place: str) -> None:
        self.who = who
        self.place = place


class EffectBegan(Event):
    def __init__(self, who: Combatant, name: str, clock: Clock | None) -> None:
        self.who = who
        self.name = name
        self.clock = clock

    def templates(self) -> tuple[str, str | None]:
        plain = "{who} now has {name}"
        return (plain + " {clock}." if self.clock else plain + "."), plain + "."


class EffectEnded(Event):
    says = "{who} no longer has {name}."

    def __init__(self, who: Combatant, name: str) -> None:
        self.who = who
        self.name = name
