"""What happens in Pathwalker, and how it is told.

A defender chooses how to meet a hit by its numbers, so both in an exchange know them.
"""

from types import MappingProxyType

from fracas.engine.events import Event, is_hidden
from fracas.engine.state import Combatant, Turn


class Paired(Event):
    says = "{partners} fight on in Dual Combat."

    def __init__(self, partners: Turn) -> None:
        self.partners = partners

    def templates(self) -> tuple[str, str | None]:
        """The last has just joined. Players hear of it if they see that one and another."""
        seen = [who for who in self.partners if not is_hidden(who)]
        return self.says, None if seen[1:] and seen[-1] is self.partners[-1] else ""


class Missed(Event):
    says = "{by} misses {who} with {weapon}."

    def __init__(self, who: Combatant, by: Combatant, weapon: str) -> None:
        self.who = who
        self.by = by
        self.weapon = weapon


class Hit(Event):
    says = "{by} hits {who} with {weapon}: {damage} damage, {successes} to beat."
    hints = "{by} hits {who} with {weapon}."
    secrets = MappingProxyType({"exchange": ("damage", "successes")})
    headline = "hits"

    def __init__(
        self, who: Combatant, by: Combatant, weapon: str, damage: int, successes: int
    ) -> None:
        self.who = who
        self.by = by
        self.weapon = weapon
        self.damage = damage
        self.successes = successes

    @property
    def exchange(self) -> Turn:
        return self.who, self.by


class Dodged(Event):
    says = "{who} Dodges clear."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Endured(Event):
    says = "{who} Endures: {before} damage becomes {after}."
    hints = "{who} Endures."
    secrets = MappingProxyType({"exchange": ("before", "after")})

    def __init__(self, who: Combatant, attacker: Combatant, before: int, after: int) -> None:
        self.who = who
        self.attacker = attacker
        self.before = before
        self.after = after

    @property
    def exchange(self) -> Turn:
        return self.who, self.attacker


class DefenseFailed(Event):
    says = "{who} fails to {defense}, which needed {needed} or more."
    hints = "{who} fails to {defense}."
    secrets = MappingProxyType({"exchange": ("needed",)})

    def __init__(self, who: Combatant, attacker: Combatant, defense: str, needed: int) -> None:
        self.who = who
        self.attacker = attacker
        self.defense = defense
        self.needed = needed

    @property
    def exchange(self) -> Turn:
        return self.who, self.attacker


class Countered(Event):
    says = "{who} Counters, and turns it on {other}: {damage} damage, {to_beat} to beat."
    hints = "{who} Counters, and turns it on {other}."
    secrets = MappingProxyType({"exchange": ("damage", "to_beat")})

    def __init__(self, who: Combatant, other: Combatant, damage: int, to_beat: int) -> None:
        self.who = who
        self.other = other
        self.damage = damage
        self.to_beat = to_beat

    @property
    def exchange(self) -> Turn:
        return self.who, self.other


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
