"""What happens in Axiom, and how it is told."""

from types import MappingProxyType

from fracas.engine.events import GM, Event, is_hidden
from fracas.engine.state import Combatant, Turn


class Declared(Event):
    says = "{by} improvises. {explanation}"
    hints = ""
    secrets = MappingProxyType({"who": ("explanation",), "by": ("explanation",)})

    def __init__(self, who: Combatant, by: Combatant, explanation: str) -> None:
        self.who = who
        self.by = by
        self.explanation = explanation


class Missed(Event):
    says = "{by} misses {who} with {means}: it needed {needed}."
    hints = "{by} misses {who} with {means}."
    secrets = MappingProxyType({"who": ("needed",), "by": ("needed",)})

    def __init__(self, who: Combatant, by: Combatant, means: str, needed: int) -> None:
        self.who = who
        self.by = by
        self.means = means
        self.needed = needed


class Hit(Event):
    says = "{by} hits {who} with {means}: {successes} against {needed}."
    hints = "{by} hits {who} with {means}."
    secrets = MappingProxyType({"who": ("needed",), "by": ("successes", "needed")})
    headline = "hits"

    def __init__(
        self, who: Combatant, by: Combatant, means: str, successes: int, needed: int
    ) -> None:
        self.who = who
        self.by = by
        self.means = means
        self.successes = successes
        self.needed = needed


class HitAgain(Hit):
    """With a critical's further attack, which the odds do not count as the action's own hit."""

    headline = ""

    def __init__(
        self, who: Combatant, by: Combatant, means: str, successes: int, needed: int
    ) -> None:
        super().__init__(who, by, means, successes, needed)


class Fumbled(Event):
    def __init__(self, who: Combatant, weapon: str, option: str) -> None:
        self.who = who
        self.weapon = weapon
        self.option = option

    def templates(self) -> tuple[str, str | None]:
        what = {
            "dropped": "drops {weapon}",
            "damaged": "damages {weapon}",
            "ally": "lets {weapon} go astray",
            "prone": "falls",
        }
        return "A fumble! {who} " + what[self.option] + ".", None


class PickedUp(Event):
    says = "{who} picks up {weapon}."

    def __init__(self, who: Combatant, weapon: str) -> None:
        self.who = who
        self.weapon = weapon


class Worked(Event):
    says = "{who}'s {power} works: {successes} against Threshold {needed}."
    hints = "{who}'s {power} works."
    headline = "works"

    def __init__(self, who: Combatant, power: str, successes: int, needed: int) -> None:
        self.who = who
        self.power = power
        self.successes = successes
        self.needed = needed


class Failed(Event):
    says = "{who}'s {power} fails: it needed {needed}."
    hints = "{who}'s {power} fails."

    def __init__(self, who: Combatant, power: str, needed: int) -> None:
        self.who = who
        self.power = power
        self.needed = needed


class Critical(Event):
    def __init__(self, who: Combatant, option: str, text: str, times: int = 0) -> None:
        self.who = who
        self.option = option
        self.text = text
        #: What it multiplies damage by; 0 if it does not.
        self.times = times

    def templates(self) -> tuple[str, str | None]:
        what = "{option}." if self.times in (0, 2) else "{times} times the damage."
        return "A critical for {who}: " + what + (" {text}" if self.text else ""), None


class Backlashed(Event):
    def __init__(self, who: Combatant, power: str, text: str) -> None:
        self.who = who
        self.power = power
        self.text = text

    def templates(self) -> tuple[str, str | None]:
        return "Backlash! {who}'s {power} fails." + (" {text}" if self.text else ""), None


class SaveMade(Event):
    """The Threshold may be what an enemy rolled, or a number on its sheet."""

    secrets = MappingProxyType({GM: ("needed",)})
    implies = ("made",)

    def __init__(self, who: Combatant, against: str, needed: int, made: bool) -> None:
        self.who = who
        self.against = against
        self.needed = needed
        self.made = made

    def templates(self) -> tuple[str, str | None]:
        told = "{who} " + ("Saves" if self.made else "fails to Save") + " against {against}"
        return told + " (Threshold {needed}).", told + "."


class Withstood(Event):
    """For the odds of a Save that the GM calls for. `SaveMade` has the words."""

    headline = "saves"

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Reached(Event):
    says = "{by}'s {power} reaches {who} too."

    def __init__(self, who: Combatant, by: Combatant, power: str) -> None:
        self.who = who
        self.by = by
        self.power = power


class NothingCountered(Event):
    says = "{who}'s {power} finds no barrier in range that it can break."

    def __init__(self, who: Combatant, power: str) -> None:
        self.who = who
        self.power = power


class Adjusted(Event):
    says = "{who}: {before} damage becomes {after}, by {why}."
    hints = ""

    def __init__(self, who: Combatant, before: int, after: int, why: str) -> None:
        self.who = who
        self.before = before
        self.after = after
        self.why = why


class Incoming(Event):
    says = "{who} is about to take {damage} damage."
    hints = ""

    def __init__(self, who: Combatant, damage: int) -> None:
        self.who = who
        self.damage = damage


class Absorbed(Event):
    says = "{by}'s {power} takes {amount} off the damage to {who}."
    hints = "{by}'s {power} shields {who}."
    secrets = MappingProxyType({"who": ("amount",), "by": ("amount",)})

    def __init__(self, who: Combatant, by: Combatant, power: str, amount: int) -> None:
        self.who = who
        self.by = by
        self.power = power
        self.amount = amount


class Warded(Event):
    says = "{who}'s Ward cancels {power}."

    def __init__(self, who: Combatant, power: str) -> None:
        self.who = who
        self.power = power


class NotStacked(Event):
    says = "{who} already has {held}, and it does not stack."
    hints = ""

    def __init__(self, who: Combatant, held: str) -> None:
        self.who = who
        self.held = held


class Crossed(Event):
    implies = ("inside",)

    def __init__(self, who: Combatant, zone: str, inside: bool, owner: Combatant) -> None:
        self.who = who
        self.owner = owner
        self.zone = zone
        self.inside = inside

    def templates(self) -> tuple[str, str | None]:
        says = "{who} is now " + ("inside" if self.inside else "outside") + " {zone}."
        return says, "" if is_hidden(self.owner) else None


class PerkUsed(Event):
    says = "{who} uses {perk} on {targets}."

    def __init__(self, who: Combatant, perk: str, targets: Turn) -> None:
        self.who = who
        self.perk = perk
        self.targets = targets


class FatigueChanged(Event):
    implies = ("strained",)

    def __init__(self, who: Combatant, strained: bool) -> None:
        self.who = who
        self.strained = strained

    def templates(self) -> tuple[str, str | None]:
        return "{who} is " + ("{terms[strained]}." if self.strained else "{terms[clear]}."), None


class Rallied(Event):
    says = "{who} Rallies."
    headline = "rallies"

    def __init__(self, who: Combatant) -> None:
        self.who = who
