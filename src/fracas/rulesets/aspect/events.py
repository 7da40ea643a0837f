"""What happens in the d4 system, and how it is told. An enemy's numbers stay with the GM."""

from dataclasses import dataclass

from fracas.engine.events import Event
from fracas.engine.state import Combatant, Turn

_WOUNDS = ("no wound", "a scratch", "a solid blow", "a grave wound")


@dataclass(slots=True)
class Attacked(Event):
    who: Combatant
    by: Combatant
    means: str
    total: int
    to_hit: int
    says = "{by} attacks {who} with {means}: {total} against {to_hit}."
    hints = "{by} attacks {who} with {means}."


@dataclass(slots=True)
class Wounded(Event):
    who: Combatant
    raw: int
    halved: bool
    serious: int
    critical: int
    hp: int

    def templates(self) -> tuple[str, str | None]:
        told = "{who} takes " + _WOUNDS[self.hp]
        raw = ": {raw} raw damage" + (", after resisting its type" if self.halved else "")
        bars = " (Serious {serious}, Critical {critical})" if self.hp else ""
        return f"{told}{raw}{bars}.", f"{told}."


@dataclass(slots=True)
class Cast(Event):
    who: Combatant
    spell: str
    targets: Turn
    dc: int
    damage: int
    risked: int

    def templates(self) -> tuple[str, str | None]:
        told = "{who} casts {spell} on {targets}"
        risked = ", {risked} of it from Risk Dice" if self.risked else ""
        return told + ": {damage} damage, DC {dc}" + risked + ".", None


@dataclass(slots=True)
class Resisted(Event):
    who: Combatant
    says = "{who} meets the DC."


@dataclass(slots=True)
class Leaving(Event):
    who: Combatant
    says = "{who} turns to leave the melee."


@dataclass(slots=True)
class Exerted(Event):
    who: Combatant
    load: int
    says = "{who} pays {load} {terms[load]}."
    hints = ""


@dataclass(slots=True)
class Helped(Event):
    who: Combatant
    action: str
    target: Combatant
    says = "{who} takes a Team Action: {action} on {target}."


@dataclass(slots=True)
class Delayed(Event):
    who: Combatant
    other: Combatant
    says = "{who} delays until after {other}."
