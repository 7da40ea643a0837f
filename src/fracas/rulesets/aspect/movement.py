"""Moving, what it costs, and the attack on one who leaves a melee carelessly."""

from types import MappingProxyType

from fracas.engine.actions import Action, Move, Setting, act, objection, word_of
from fracas.engine.events import is_hidden
from fracas.engine.places import CLOSE, NEAR
from fracas.engine.table import Table
from fracas.rulesets.aspect.checks import cannot_pay, pay
from fracas.rulesets.aspect.events import Exerted, Leaving
from fracas.rulesets.aspect.parts import LOAD, MOVED, PARTING_ATTACK, Character, saved
from fracas.rulesets.aspect.sheet import ASPECTS

ANY_ASPECT = MappingProxyType({"aspect": Setting("the Aspect that pays for it", ASPECTS, gm=True)})


def paying_aspect(move: Move) -> str:
    who: Character = move.actor
    return word_of(move, "aspect") or who.numbers.best_aspect


def adjacent(who: Character) -> tuple[Character, ...]:
    return tuple([enemy for enemy in who.enemies if enemy.standing and enemy.place == who.place])


class Exert(Action):
    """Movement that costs an action and changes no place: a hazard, or what a feature names."""

    purpose = "move"
    settings = ANY_ASPECT
    about = "pay for a hazard or a feature without changing place"

    def efforts(self, move: Move) -> int:
        """How many times it costs `move_cost`."""
        return 1

    def load(self, move: Move) -> int:
        who: Character = move.actor
        return self.efforts(move) * who.rulings.move_cost

    def objection(self, move: Move) -> str | None:
        cost = self.load(move)
        return cannot_pay(move.actor, paying_aspect(move), cost) if cost else None

    def perform(self, table: Table, move: Move) -> None:
        cost = self.load(move)
        pay(move.actor, cost)
        if cost:
            table.tell(Exerted(move.actor, cost))


class Travel(Exert):
    """Going to another place. One Near move a turn is free; each band beyond it is a push."""

    aim = "place"

    def __init__(
        self, name: str, about: str, *, paid: int = 0, safe: bool = False, unpaid: bool = False
    ) -> None:
        super().__init__(name)
        self.about = about
        self.paid = paid
        self.safe = safe
        self.unpaid = unpaid
        if unpaid:
            self.settings = MappingProxyType({})

    def pushes(self, move: Move) -> int:
        allowance = CLOSE if move.actor[MOVED] else NEAR
        return max(0, move.actor.distance_to(move.place) - allowance)

    def efforts(self, move: Move) -> int:
        return 0 if self.unpaid else self.paid + self.pushes(move)

    def objection(self, move: Move) -> str | None:
        if self.unpaid and self.pushes(move):
            return f"that is farther than {move.actor} can still move for free; use push"
        return super().objection(move)

    def cost_in_words(self, move: Move) -> str:
        load = self.load(move)
        paid = f"{move.actor.state.setup.words[LOAD.name]} +{load}" if load else "free"
        return paid + (", risks an attack" if adjacent(move.actor) and not self.safe else "")

    def perform(self, table: Table, move: Move) -> None:
        who = move.actor
        super().perform(table, move)
        who[MOVED] = 1
        near = adjacent(who)
        if near and not self.safe:
            # To speak of a melee with none but the hidden would give them away.
            if not all(is_hidden(enemy) for enemy in near):
                table.tell(Leaving(who))
            table.then(parting_attack, who, near)
        table.then(go, who, move.place)


@saved
def parting_attack(table: Table, leaver: Character, enemies: tuple[Character, ...]) -> None:
    """Offer the attack to each adjacent enemy in turn, until one takes it."""
    enemy = enemies[0]
    moves = [Move(enemy, attack.name, (leaver,)) for attack in enemy.attacks if not attack.area]
    move = next((move for move in moves if objection(move, in_turn=True) is None), None)
    hostile = enemy.side != leaver.side  # One of them may have changed sides while this waited.
    if hostile and move is not None and table.choose(enemy, PARTING_ATTACK) == "yes":
        table.then(act, move)
    elif len(enemies) > 1:
        table.then(parting_attack, leaver, enemies[1:])


@saved
def go(table: Table, who: Character, place: int) -> None:
    if who.standing:
        table.move(who, place)


def ways_to_move() -> list[Action]:
    return [
        Travel("move", "go somewhere Near, free; an adjacent enemy may attack", unpaid=True),
        Travel("push", "go Far, or move a second time"),
        Travel("disengage", "leave a melee safely", paid=1, safe=True),
        Travel("hazard", "go there across a hazard", paid=1),
        Exert("exert"),
    ]
