"""A roll in the making: where its dice come from, and the conditions that bear on it."""

from typing import Final, TypeVar

from mypy_extensions import mypyc_attr

from fracas.dice.rolls import Roll
from fracas.engine.effects import Effect
from fracas.engine.state import Combatant
from fracas.engine.table import Sources, Table

T = TypeVar("T")

#: The kinds of roll that every game has.
ATTACK: Final = "attack"
DEFENSE: Final = "defense"
ALL: Final = "all"
#: A game that has this kind aims it at nobody.
INITIATIVE: Final = "initiative"


@mypyc_attr(acyclic=True, free_list_len=1)
class Pool:
    """Counts in the game's own unit: dice, or points on one die.

    `kinds` are the words by which a condition or an effect can name the roll.
    """

    _start = ""
    #: Whether the roller's own conditions have been counted.
    _counted = False

    def __init__(self, table: Table, who: Combatant, *kinds: str) -> None:
        self.table = table
        self.who = who
        self.kinds = kinds
        self.size = 0
        self.sources: Sources = ()

    def add(self, source: str, amount: int) -> None:
        """Add a number under its name, which the log and the odds show."""
        if self.table.narrates:
            self._name(source, amount)
        self.size += amount

    def add_score(self, name: str, amount: int) -> None:
        """A number from the sheet, by its key."""
        if self.table.narrates:
            self._name(name.title(), amount)
        self.size += amount

    def _name(self, source: str, amount: int) -> None:
        """The first source is named even if it gives nothing."""
        if amount and self._start and not self.sources:
            self.sources = ((self._start, self.size),)
        if amount or not (self.sources or self._start):
            self.sources += ((source, amount),)

    def start_at(self, source: str, amount: int) -> None:
        """What the roll itself shows, as a d20 does its bonus. It is named only beside more."""
        self._start, self.size = source, amount

    def is_of(self, kind: str) -> bool:
        """Whether a modifier for that kind of roll bears on this one."""
        return kind == ALL or kind in self.kinds

    def _sum(self, modifiers: dict[str, int]) -> int:
        total = 0
        for kind, amount in modifiers.items():
            if self.is_of(kind):
                total += amount
        return total

    def aim_at(self, target: Combatant) -> None:
        """Count the conditions of the one whom an attack is for, or whom a defense answers."""
        if not target.conditions:
            return
        for effect, condition in target.conditions:
            if amount := self._sum(condition.on_rolls_against):
                self.add(f"{effect.name} target", amount)

    def _add_own_conditions(self) -> None:
        self._counted = True
        for effect, condition in self.who.conditions:
            if amount := self._sum(condition.on_rolls):
                self.add(effect.name, amount)

    def total(self) -> int:
        """What it comes to, with the conditions of the one who rolls."""
        if self.who.conditions and not self._counted:
            self._add_own_conditions()
        return self.size

    def at_least(self, least: int) -> int:
        """The same, raised to this if it is lower."""
        if self.who.conditions and not self._counted:
            self._add_own_conditions()
        if self.size < least:
            self.size = least
        return self.size

    def held(self, kind: str) -> list[Effect]:
        """The roller's effects of one kind whose scope names this roll."""
        found = []
        for effect in self.who.effects:
            if effect.kind == kind and effect.scope in self.kinds:
                found.append(effect)
        return found

    def spend(self, effect: Effect, source: str = "") -> None:
        """Add an effect's `amount`, which uses it up."""
        self.add(source or effect.name, effect.amount)
        self.table.remove(effect)

    def use(self, effect: Effect) -> None:
        """Use one of the `amount` rolls for which an effect lasts."""
        if effect.amount > 1:
            self.table.amend(effect, amount=effect.amount - 1)
        else:
            self.table.remove(effect)

    def roll(self, purpose: str, roll: Roll[T]) -> T:
        """Make the roll that the game has built from the `total`."""
        return self.table.roll(self.who, purpose, roll, self.sources)
