"""What happens in Pathwalker, and how it is told."""

from dataclasses import dataclass

from fracas.engine.events import Event
from fracas.engine.state import Combatant, Turn


@dataclass(slots=True)
class Paired(Event):
    partners: Turn
    says = "{partners} fight on in Dual Combat."


@dataclass(slots=True)
class Missed(Event):
    who: Combatant
    by: Combatant
    weapon: str
    says = "{by} misses {who} with {weapon}."


@dataclass(slots=True)
class Hit(Event):
    who: Combatant
    by: Combatant
    weapon: str
    damage: int
    successes: int
    says = "{by} hits {who} with {weapon}: {damage} damage, {successes} to beat."
    headline = "hits"


@dataclass(slots=True)
class Dodged(Event):
    who: Combatant
    says = "{who} Dodges clear."


@dataclass(slots=True)
class Endured(Event):
    who: Combatant
    before: int
    after: int
    says = "{who} Endures: {before} damage becomes {after}."


@dataclass(slots=True)
class DefenseFailed(Event):
    who: Combatant
    defense: str
    needed: int
    says = "{who} fails to {defense}, which needed {needed} or more."


@dataclass(slots=True)
class Countered(Event):
    who: Combatant
    other: Combatant
    damage: int
    to_beat: int
    says = "{who} Counters, and turns it on {other}: {damage} damage, {to_beat} to beat."


@dataclass(slots=True)
class Clashed(Event):
    who: Combatant
    other: Combatant
    says = "The Powers of {who} and {other} clash, evenly matched."


@dataclass(slots=True)
class Gave(Event):
    who: Combatant
    partner: Combatant
    actions: int

    def templates(self) -> tuple[str, str | None]:
        return "{who} gives {partner} {actions} action" + ("." if self.actions == 1 else "s."), None


@dataclass(slots=True)
class TaskDone(Event):
    who: Combatant
    trait: str
    targets: Turn
    headline = "succeeds"

    def templates(self) -> tuple[str, str | None]:
        against = " against {targets}" if self.targets else ""
        return "{who} succeeds with {trait}" + against + ".", None


@dataclass(slots=True)
class TaskFailed(Event):
    who: Combatant
    trait: str
    says = "{who} tries {trait}, to no effect."
