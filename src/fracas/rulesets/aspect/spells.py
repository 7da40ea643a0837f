"""Spells that make no check: healing, and darts that always hit."""

from fracas.dice.rolls import total
from fracas.engine.actions import Move
from fracas.engine.events import is_hidden
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.aspect.attacks import Offense
from fracas.rulesets.aspect.checks import action_roll, pay
from fracas.rulesets.aspect.events import CastOn, Struck
from fracas.rulesets.aspect.parts import DART, HP, NONE, SAME, Character, saved
from fracas.rulesets.aspect.sheet import Spell
from fracas.rulesets.aspect.wounds import Affliction, afflict, soften
from fracas.text import counted


class Heal(Offense):
    target_optional = True
    on_fallen = True

    def __init__(self, name: str, spell: Spell) -> None:
        super().__init__(name, spell)
        self.purpose = "heal"
        self.aim = "ally"
        self.dice: str = spell.heal or "0"
        self.about = self.described("heal", f"{self.dice} HP")

    def perform(self, table: Table, move: Move) -> None:
        caster, roll = move.actor, total(self.dice)
        target = move.targets[0] if move.targets else caster
        hp = action_roll(table, caster, "healing", roll) if roll.dice else roll.read(())
        pay(caster, self.cost)
        table.tell(CastOn(caster, self.name, target))
        table.heal(target, HP, adjusted("healing", caster, target, hp), caster)
        if self.affliction is not None:
            afflict(table, target, self.affliction, caster)


class Darts(Offense):
    """The first goes to the one who is named, and the caster is asked about each of the others."""

    def __init__(self, name: str, spell: Spell) -> None:
        super().__init__(name, spell)
        self.darts: int = spell.darts or 0
        self.about = self.described("sure hit", f"{counted(self.darts, 'dart')} of 1 HP")

    def perform(self, table: Table, move: Move) -> None:
        caster, target = move.actor, move.targets[0]
        pay(caster, self.cost)
        table.tell(CastOn(caster, self.name, target))
        _throw(table, caster, target, self.darts, self.reach, self.type, self.affliction)


def _throw(
    table: Table,
    caster: Character,
    target: Character,
    darts: int,
    reach: int,
    kind: str | None,
    affliction: Affliction | None,
) -> None:
    immune = target.numbers.takes.get(kind) == NONE
    table.tell(Struck(target, immune))
    if not immune:
        table.then(soften, target, 1, caster, affliction, False)
    if darts > 1:
        table.then(next_dart, caster, target, darts - 1, reach, kind, affliction)


@saved
def next_dart(
    table: Table,
    caster: Character,
    last: Character,
    darts: int,
    reach: int,
    kind: str | None,
    affliction: Affliction | None,
) -> None:
    targets = {SAME: last} if last.standing else {}
    for enemy in caster.enemies:
        seen = not (caster.player and is_hidden(enemy))
        if enemy is not last and enemy.standing and seen and caster.distance(enemy) <= reach:
            targets[enemy.name] = enemy
    if targets:
        target = targets[table.choose(caster, DART, tuple(targets))]
        _throw(table, caster, target, darts, reach, kind, affliction)
