"""What happens in Pathwalker, and how it is told."""

from fracas.engine.events import Event
from fracas.engine.state import Combatant, Turn


class Paired(Event):
    says = "{partners} fight on in Dual Combat."

    def __init__(self, partners: Turn) -> None:
        self.partners = partners


class Missed(Event):
    says = "{by} misses {who} with {weapon}."

    def __init__(self, who: Combatant, by: Combatant, weapon: str) -> None:
        self.who = who
        self.by = by
        self.weapon = weapon


class Hit(Event):
    says = "{by} hits {who} with {weapon}: {damage} damage, {successes} to beat."
    headline = "hits"

    def __init__(
        self, who: Combatant, by: Combatant, weapon: str, damage: int, successes: int
    ) -> None:
        self.who = who
        self.by = by
        self.weapon = weapon
        self.damage = damage
        self.successes = successes


class Dodged(Event):
    says = "{who} Dodges clear."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Endured(Event):
    says = "{who} Endures: {before} damage becomes {after}."

    def __init__(self, who: Combatant, before: int, after: int) -> None:
        self.who = who
        self.before = before
        self.after = after


class DefenseFailed(Event):
    says = "{who} fails to {defense}, which needed {needed} or more."

    def __init__(self, who: Combatant, defense: str, needed: int) -> None:
        self.who = who
        self.defense = defense
        self.needed = needed


class Countered(Event):
    says = "{who} Counters, and turns it on {other}: {damage} damage, {to_beat} to beat."

    def __init__(self, who: Combatant, other: Combatant, damage: int, to_beat: int) -> None:
        self.who = who
        self.other = other
        self.damage = damage
        self.to_beat = to_beat


class Clashed(Event):
    says = "The Powers of {who} and {other} clash, evenly matched."

    def __init__(self, who: Combatant, other: Combatant) -> None:
        self.who = who
        self.other = other


class Gave(Event):
    def __init__(self, who: Combatant, partner: Combatant, actions: int) -> None:
        self.who = who
        self.partner = partner
        self.actions = actions

    def templates(self) -> tuple[str, str | None]:
        return "{who} gives {partner} {actions} action" + ("." if self.actions == 1 else "s."), None


class TaskDone(Event):
    headline = "succeeds"

    def __init__(self, who: Combatant, trait: str, targets: Turn) -> None:
        self.who = who
        self.trait = trait
        self.targets = targets

    def templates(self) -> tuple[str, str | None]:
        against = " against {targets}" if self.targets else ""
        return "{who} succeeds with {trait}" + against + ".", None


class TaskFailed(Event):
    says = "{who} tries {trait}, to no effect."

    def __init__(self, who: Combatant, trait: str) -> None:
        self.who = who
        self.trait = trait
