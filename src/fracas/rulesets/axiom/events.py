"""What happens in Axiom, and how it is told."""

from dataclasses import dataclass

from fracas.engine.events import Event
from fracas.engine.state import Combatant, Turn


@dataclass(slots=True)
class Declared(Event):
    who: Combatant
    by: Combatant
    explanation: str
    says = "{by} improvises. {explanation}"
    hints = ""


@dataclass(slots=True)
class Missed(Event):
    who: Combatant
    by: Combatant
    means: str
    needed: int
    says = "{by} misses {who} with {means}: it needed {needed}."
    hints = "{by} misses {who} with {means}."


@dataclass(slots=True)
class Hit(Event):
    who: Combatant
    by: Combatant
    means: str
    successes: int
    needed: int
    says = "{by} hits {who} with {means}: {successes} against {needed}."
    hints = "{by} hits {who} with {means}."
    headline = "hits"


@dataclass(slots=True)
class Worked(Event):
    who: Combatant
    power: str
    successes: int
    needed: int
    says = "{who}'s {power} works: {successes} against Threshold {needed}."
    hints = "{who}'s {power} works."
    headline = "works"


@dataclass(slots=True)
class Failed(Event):
    who: Combatant
    power: str
    needed: int
    says = "{who}'s {power} fails: it needed {needed}."
    hints = "{who}'s {power} fails."


@dataclass(slots=True)
class Critical(Event):
    who: Combatant
    option: str
    text: str

    def templates(self) -> tuple[str, str | None]:
        return "A critical for {who}: {option}." + (" {text}" if self.text else ""), None


@dataclass(slots=True)
class Backlashed(Event):
    who: Combatant
    power: str
    text: str

    def templates(self) -> tuple[str, str | None]:
        return "Backlash! {who}'s {power} fails." + (" {text}" if self.text else ""), None


@dataclass(slots=True)
class SaveMade(Event):
    who: Combatant
    against: str
    needed: int
    made: bool

    def templates(self) -> tuple[str, str | None]:
        told = "{who} " + ("Saves" if self.made else "fails to Save") + " against {against}"
        return told + " (Threshold {needed}).", told + "."


@dataclass(slots=True)
class Adjusted(Event):
    who: Combatant
    before: int
    after: int
    why: str
    says = "{who}: {before} damage becomes {after}, by {why}."
    hints = ""


@dataclass(slots=True)
class Incoming(Event):
    who: Combatant
    damage: int
    says = "{who} is about to take {damage} damage."
    hints = ""


@dataclass(slots=True)
class Absorbed(Event):
    who: Combatant
    by: Combatant
    power: str
    amount: int
    says = "{by}'s {power} takes {amount} off the damage to {who}."
    hints = "{by}'s {power} shields {who}."


@dataclass(slots=True)
class Warded(Event):
    who: Combatant
    power: str
    says = "{who}'s Ward cancels {power}."


@dataclass(slots=True)
class NotStacked(Event):
    who: Combatant
    held: str
    says = "{who} already has {held}, and it does not stack."


@dataclass(slots=True)
class Crossed(Event):
    who: Combatant
    zone: str
    inside: bool

    def templates(self) -> tuple[str, str | None]:
        return "{who} is now " + ("inside" if self.inside else "outside") + " {zone}.", None


@dataclass(slots=True)
class PerkUsed(Event):
    who: Combatant
    perk: str
    targets: Turn
    says = "{who} uses {perk} on {targets}."


@dataclass(slots=True)
class FatigueChanged(Event):
    who: Combatant
    strained: bool

    def templates(self) -> tuple[str, str | None]:
        return "{who} is " + ("{terms[strained]}." if self.strained else "{terms[clear]}."), None


@dataclass(slots=True)
class Rallied(Event):
    who: Combatant
    says = "{who} Rallies."
    headline = "rallies"
