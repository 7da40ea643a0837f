"""What the engine itself tells the table."""

from collections.abc import Mapping
from functools import cache
from inspect import signature
from types import MappingProxyType
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from fracas.engine.effects import Clock
from fracas.engine.state import Combatant, Turn
from fracas.engine.tracks import Track

#: By owner, the fields that are that owner's secret.
Secrets = Mapping[str, tuple[str, ...]]
#: The owner of secrets that players never get.
GM: Final = "the GM"


@mypyc_attr(allow_interpreted_subclasses=True)
class Event:
    """Something that happened. Its fields, the parameters of its `__init__`, fill the templates.

    A dataclass will do. Ours are written out, which makes them quicker once compiled.

    A template is a format string over the fields and `terms`. Users' text reaches it only
    through a field. The field `who` is the one whose secrets the event may give away, and
    `by`, if there is one, is the one who did it.

    The fields reach the screens as data too. Players are sent only those that their template
    shows or `implies`.
    """

    #: The template for the GM, and for the players when `who` is one of them.
    says: ClassVar[str] = ""
    #: The players' template when `who` is not one of them. None: the same. Empty: nothing.
    hints: ClassVar[str | None] = None
    #: For an event with secrets of others than `who`: by the attribute that holds their owner, the
    #: fields. Players get `says` if each owner is one of them, or a group with one of them in it.
    secrets: ClassVar[Secrets] = MappingProxyType({})
    #: Fields, or other attributes, that the players' wording gives away with no placeholder.
    implies: ClassVar[tuple[str, ...]] = ()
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


def is_hidden(who: Combatant | None) -> bool:
    return who is not None and who.member.hidden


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
    implies = ("by", "vital")

    def __init__(
        self, who: Combatant, track: Track, amount: int, left: int, by: Combatant | None
    ) -> None:
        self.who = who
        self.track = track
        self.amount = amount
        self.left = left
        self.by = by

    @property
    def vital(self) -> bool:
        return self.track.vital

    def templates(self) -> tuple[str, str | None]:
        return self.says, "{who} is hurt." if self.vital else "{who} is worn down."


class Healed(Event):
    says = "{who} regains {amount} {track}: now {left}."
    hints = "{who} recovers."
    implies = ("by",)

    def __init__(
        self, who: Combatant, track: Track, amount: int, left: int, by: Combatant | None
    ) -> None:
        self.who = who
        self.track = track
        self.amount = amount
        self.left = left
        self.by = by

    def templates(self) -> tuple[str, str | None]:
        return self.says, self.hints if self.amount or not is_hidden(self.by) else ""


_STATUS_WORDS = {
    "standing": "{who} is up again.",
    "down": "{who} is down.",
    "fled": "{who} flees.",
    "surrendered": "{who} surrenders.",
    "negotiated": "{who} comes to terms.",
    "out": "{who} drops out.",
    "removed": "{who} leaves the fight.",
    "escaped": "{who} escapes.",
}


class StatusChanged(Event):
    implies = ("status",)

    def __init__(self, who: Combatant, status: str) -> None:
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
    """The party feel what the hidden put on them, and do not see what is put on others."""

    def __init__(
        self, who: Combatant, name: str, clock: Clock | None, owner: Combatant | None = None
    ) -> None:
        self.who = who
        self.name = name
        self.clock = clock
        self.owner = owner

    def templates(self) -> tuple[str, str | None]:
        plain = "{who} now has {name}"
        says = plain + " {clock}." if self.clock else plain + "."
        return says, "" if is_hidden(self.owner) else plain + "."


class EffectEnded(Event):
    says = "{who} no longer has {name}."

    def __init__(self, who: Combatant, name: str, owner: Combatant | None) -> None:
        self.who = who
        self.name = name
        self.owner = owner

    def templates(self) -> tuple[str, str | None]:
        return self.says, "" if is_hidden(self.owner) else None


class TriedToEnd(Event):
    implies = ("ended",)

    def __init__(self, who: Combatant, name: str, ended: bool) -> None:
        self.who = who
        self.name = name
        self.ended = ended

    def templates(self) -> tuple[str, str | None]:
        return "{who} " + ("shakes" if self.ended else "fails to shake") + " off {name}.", None


class LostTurn(Event):
    says = "{who} is caught by surprise, and loses the turn."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class ItemUsed(Event):
    def __init__(self, who: Combatant, item: str, target: Combatant) -> None:
        self.who = who
        self.item = item
        self.target = target

    def templates(self) -> tuple[str, str | None]:
        return "{who} uses {item}" + ("." if self.target is self.who else " on {target}."), None


class SideBroke(Event):
    implies = ("flees",)

    def __init__(self, members: Turn, flees: bool) -> None:
        self.members = members
        self.flees = flees

    def templates(self) -> tuple[str, str | None]:
        return "That is too much for {members}.", None
