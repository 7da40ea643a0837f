"""Plain20: roll a d20 against Armor, and parry if you still can."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from fracas.authoring import (
    Action,
    Combatant,
    Counter,
    Dice,
    Event,
    Health,
    Model,
    Move,
    Named,
    Question,
    Ruleset,
    Saved,
    Table,
    Word,
    band,
    meets,
    pool,
    total,
)


class Weapon(Model):
    bonus: int = 0
    damage: Dice
    range: Word[Literal["close", "near", "far"]] = "close"


class Sheet(Model):
    hp: int = Field(ge=1)
    armor: int = 10
    quickness: int = 0
    weapons: Named[Weapon] = Field(default_factory=dict)


class Rulings(Model):
    parry: int = Field(default=3, ge=0, le=10, description="The damage that a parry stops.")


Fighter = Combatant[Sheet, Rulings]
saved = Saved("plain20")

HP = Health("hp", "HP", lambda who: who.sheet.hp)
ACTED = Counter("acted")
PARRIED = Counter("parried")
PARRY = Question("parry", ("yes", "no"), "Use this round's parry?", "whoever is hit")


@dataclass
class Missed(Event):
    who: Fighter
    by: Fighter
    says = "{by} misses {who}."


@dataclass
class Hit(Event):
    who: Fighter
    by: Fighter
    damage: int
    says = "{by} hits {who} for {damage}."
    headline = "hits"


class OncePerTurn(Action):
    def objection(self, move: Move) -> str | None:
        return f"{move.actor} has acted in this turn" if move.actor[ACTED] else None


class Attack(OncePerTurn):
    purpose = "attack"
    aim = "enemy"

    def __init__(self, name: str, weapon: Weapon) -> None:
        super().__init__(name)
        self.weapon = weapon
        self.reach = band(weapon.range)
        self.about = f"d20{weapon.bonus:+} for {weapon.damage}"

    def perform(self, table: Table, move: Move) -> None:
        attacker, target = move.actor, move.targets[0]
        attacker[ACTED] = 1
        d20 = pool(1, 20, str(self.weapon.bonus))
        if not table.roll(attacker, "attack", meets(d20, target.sheet.armor)):
            table.tell(Missed(target, attacker))
            return
        damage = max(0, table.roll(attacker, "damage", total(self.weapon.damage)))
        table.tell(Hit(target, attacker, damage))
        table.then(take_hit, target, attacker, damage)


@saved
def take_hit(table: Table, target: Fighter, attacker: Fighter, damage: int) -> None:
    if not target[PARRIED] and table.choose(target, PARRY) == "yes":
        target[PARRIED] = 1
        damage -= target.rulings.parry
    table.hurt(target, HP, damage, attacker)


class Walk(OncePerTurn):
    purpose = "move"
    aim = "place"
    about = "go to any place"

    def perform(self, table: Table, move: Move) -> None:
        move.actor[ACTED] = 1
        table.move(move.actor, move.place)


class Plain20(Ruleset[Sheet, Rulings]):
    name = "plain20"
    title = "Plain20"
    sheet = Sheet
    rulings = Rulings
    tracks = (HP, ACTED, PARRIED)
    questions = (PARRY,)

    def initiative(self, table: Table, who: Fighter) -> int:
        return table.roll(who, "initiative", pool(1, 20, str(who.sheet.quickness)))

    def actions(self, who: Fighter) -> Iterator[Action]:
        for name, weapon in who.sheet.weapons.items():
            yield Attack(name, weapon)
        yield Walk("move")

    def start_turn(self, table: Table, who: Fighter) -> None:
        who[ACTED] = who[PARRIED] = 0
