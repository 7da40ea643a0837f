"""What happens in the d4 system, and how it is told. An enemy's numbers stay with the GM."""

from types import MappingProxyType

from fracas.engine.events import Event
from fracas.engine.state import Combatant, Turn
from fracas.engine.table import Table
from fracas.rulesets.aspect.parts import DOUBLE, HALF, NONE, Character

_WOUNDS = ("no wound", "a scratch", "a solid blow", "a grave wound")
_TAKES = {
    HALF: ", after resisting its type",
    DOUBLE: ", doubled by a vulnerability",
    NONE: ", being immune to its type",
}


def too_dear(who: Character, aspect: str, load: int, cost: int) -> str:
    """Nearly every turn ends in one of a few such refusals, so their wording is kept."""
    refusals, key = who.numbers.refusals[aspect], (load << 32) + cost
    words = refusals.get(key)
    if words is None:
        score = who.numbers.scores[aspect]
        has = f"{score - load} ({aspect.title()} {score}, Load {load})"
        words = refusals[key] = f"it costs {cost}, and {who.name} has {has}"
    return words


class Attacked(Event):
    says = "{by} attacks {who} with {means}: {total} against {to_hit}."
    hints = "{by} attacks {who} with {means}."
    secrets = MappingProxyType({"who": ("to_hit",), "by": ("total",)})

    def __init__(self, who: Combatant, by: Combatant, means: str, total: int, to_hit: int) -> None:
        self.who = who
        self.by = by
        self.means = means
        self.total = total
        self.to_hit = to_hit


def tell_attack(
    table: Table, who: Combatant, by: Combatant, means: str, total: int, to_hit: int
) -> None:
    """This and a wound come with every attack, so they are made only for a table that narrates."""
    if table.narrates:
        table.tell(Attacked(who, by, means, total, to_hit))


class Wounded(Event):
    """Raw damage is the attacker's total less the target's number, so it is the secret of both."""

    secrets = MappingProxyType({"who": ("raw", "serious", "critical"), "attacker": ("raw",)})
    implies = ("hp",)

    def __init__(
        self,
        who: Combatant,
        attacker: Combatant,
        raw: int,
        halved: bool,
        serious: int,
        critical: int,
        hp: int,
        takes: str | None,
        grade: int,
    ) -> None:
        self.who = who
        self.attacker = attacker
        self.raw = raw
        self.halved = halved
        self.serious = serious
        self.critical = critical
        self.hp = hp
        self.takes = takes
        #: From 0 for no wound, to 3 for a Critical one.
        self.grade = grade

    def templates(self) -> tuple[str, str | None]:
        told = "{who} takes " + _WOUNDS[self.grade]
        raw = ": {raw} raw damage" + _TAKES.get(self.takes or "", "")
        bars = " (Serious {serious}, Critical {critical})" if self.grade else ""
        return f"{told}{raw}{bars}.", f"{told}."


def tell_wound(
    table: Table,
    who: Combatant,
    by: Combatant,
    raw: int,
    serious: int,
    critical: int,
    grade: int,
    hp: int,
    takes: str | None,
) -> None:
    if table.narrates:
        raw, halved = max(0, raw), takes == HALF
        table.tell(Wounded(who, by, raw, halved, serious, critical, hp, takes, grade))


class Cast(Event):
    secrets = MappingProxyType({"who": ("dc", "damage", "risked")})

    def __init__(
        self, who: Combatant, spell: str, targets: Turn, dc: int, damage: int, risked: int
    ) -> None:
        self.who = who
        self.spell = spell
        self.targets = targets
        self.dc = dc
        self.damage = damage
        self.risked = risked

    def templates(self) -> tuple[str, str | None]:
        told = "{who} casts {spell} on {targets}"
        risked = ", {risked} of it from Risk Dice" if self.risked else ""
        return told + ": {damage} damage, DC {dc}" + risked + ".", told + "."


class Resisted(Event):
    says = "{who} meets the DC."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Leaving(Event):
    says = "{who} turns to leave the melee."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Exerted(Event):
    says = "{who} pays {load} {terms[load]}."
    hints = ""

    def __init__(self, who: Combatant, load: int) -> None:
        self.who = who
        self.load = load


class Helped(Event):
    says = "{who} takes a Team Action: {action} on {target}."

    def __init__(self, who: Combatant, action: str, target: Combatant) -> None:
        self.who = who
        self.action = action
        self.target = target


class Delayed(Event):
    says = "{who} delays until after {other}."
    hints = "{who} delays."

    def __init__(self, who: Combatant, other: Combatant) -> None:
        self.who = who
        self.other = other


class AtTheirHighest(Event):
    says = "{who} has a critical success: {dice} for {purpose} counts as {total}."
    hints = ""

    def __init__(self, who: Combatant, purpose: str, dice: str, total: int) -> None:
        self.who = who
        self.purpose = purpose
        self.dice = dice
        self.total = total


class Shielded(Event):
    says = "{who} takes the blow on their shield, for 1 {terms[hp]} less."
    hints = "{who} takes the blow on their shield."

    def __init__(self, who: Combatant) -> None:
        self.who = who


class Stressed(Event):
    says = "{who} takes {points} {terms[stress]}."
    hints = "{who} takes {terms[stress]}."

    def __init__(self, who: Combatant, points: int) -> None:
        self.who = who
        self.points = points


class Calmed(Event):
    says = "{who} clears {points} {terms[stress]}: now {left}."
    hints = ""

    def __init__(self, who: Combatant, points: int, left: int) -> None:
        self.who = who
        self.points = points
        self.left = left


class CastOn(Event):
    def __init__(self, who: Combatant, spell: str, target: Combatant) -> None:
        self.who = who
        self.spell = spell
        self.target = target

    def templates(self) -> tuple[str, str | None]:
        return "{who} casts {spell}" + ("." if self.target is self.who else " on {target}."), None


class Struck(Event):
    def __init__(self, who: Combatant, immune: bool) -> None:
        self.who = who
        self.immune = immune

    def templates(self) -> tuple[str, str | None]:
        told = "A dart strikes {who}"
        return told + ", who is immune" * self.immune + ".", told + "."


class Overpowered(Event):
    says = "{who} fails to resist {by}'s {action}."
    headline = "wins the contest"

    def __init__(self, who: Combatant, by: Combatant, action: str) -> None:
        self.who = who
        self.by = by
        self.action = action


class HeldOff(Event):
    says = "{who} resists {by}'s {action}."

    def __init__(self, who: Combatant, by: Combatant, action: str) -> None:
        self.who = who
        self.by = by
        self.action = action


class LastStand(Event):
    says = "{who} starts the turn at 0 {terms[hp]}, and makes a last stand."

    def __init__(self, who: Combatant) -> None:
        self.who = who
