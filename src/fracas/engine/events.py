"""What the engine itself tells the table."""

from dataclasses import dataclass
from typing import ClassVar

from fracas.engine.effects import Clock
from fracas.engine.state import Combatant, Turn
from fracas.engine.tracks import DOWN, FLED, NEGOTIATED, OUT, REMOVED, STANDING, SURRENDERED, Track


class Event:
    """Something that happened. Subclasses are dataclasses whose fields fill the templates.

    A template is a format string over the fields and `terms`. Users' text reaches it only
    through a field. The field `who` is the one whose secrets the event may give away, and
    `by`, if there is one, is the one who did it.
    """

    __slots__ = ()

    #: The template for the GM, and for the players when `who` is one of them.
    says: ClassVar[str] = ""
    #: The players' template when `who` is not one of them. None: the same. Empty: nothing.
    hints: ClassVar[str | None] = None
    #: If set, odds report the chance of this event under these words. It must not repeat.
    headline: ClassVar[str] = ""

    def templates(self) -> tuple[str, str | None]:
        """`says` and `hints`. Override it where the wording depends on the fields."""
        return self.says, self.hints


@dataclass(slots=True)
class RoundBegan(Event):
    number: int
    says = "{terms[round]} {number}"


@dataclass(slots=True)
class TurnBegan(Event):
    members: Turn
    says = "Up now: {members}."


@dataclass(slots=True)
class Arrived(Event):
    who: Combatant
    says = "{who} joins the fight."


@dataclass(slots=True)
class Hurt(Event):
    who: Combatant
    track: Track
    amount: int
    left: int
    by: Combatant | None
    says = "{who} loses {amount} {track}: {left} left."
    hints = "{who} is hurt."


@dataclass(slots=True)
class Healed(Event):
    who: Combatant
    track: Track
    amount: int
    left: int
    by: Combatant | None
    says = "{who} regains {amount} {track}: now {left}."
    hints = "{who} recovers."


_STATUS_WORDS = {
    STANDING: "{who} is up again.",
    DOWN: "{who} is down.",
    FLED: "{who} flees.",
    SURRENDERED: "{who} surrenders.",
    NEGOTIATED: "{who} comes to terms.",
    OUT: "{who} drops out.",
    REMOVED: "{who} leaves the fight.",
}


@dataclass(slots=True)
class StatusChanged(Event):
    who: Combatant
    status: int

    def templates(self) -> tuple[str, str | None]:
        return _STATUS_WORDS[self.status], None


@dataclass(slots=True)
class Moved(Event):
    who: Combatant
    place: str
    says = "{who} moves to {place}."


@dataclass(slots=True)
class EffectBegan(Event):
    who: Combatant
    name: str
    clock: Clock | None

    def templates(self) -> tuple[str, str | None]:
        plain = "{who} now has {name}"
        return (plain + " {clock}." if self.clock else plain + "."), plain + "."


@dataclass(slots=True)
class EffectEnded(Event):
    who: Combatant
    name: str
    says = "{who} no longer has {name}."
