"""What a character can do with the actions of a turn."""

from types import MappingProxyType

from fracas.dice.rolls import pool
from fracas.engine.actions import Action, Move, Setting, number_of, word_of
from fracas.engine.places import CLOSE, DISTANT, band
from fracas.engine.pools import ATTACK
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.pathwalker.events import Gave, Hit, Missed, TaskDone, TaskFailed
from fracas.rulesets.pathwalker.exchange import Blow, defend
from fracas.rulesets.pathwalker.parts import ACTIONS, DAMAGE, HEALS_USED, LIFE, Character
from fracas.rulesets.pathwalker.rolls import partners, roll_trait, score, trait_pool, uses_spare_die
from fracas.rulesets.pathwalker.sheet import TRAITS
from fracas.text import counted

EXTRA_DICE = MappingProxyType({"dice": Setting("more or fewer dice", low=-10, high=10, gm=True)})
ANOTHER_TRAIT = MappingProxyType({"trait": Setting("roll another Trait", TRAITS, gm=True)})


def cannot_pay(who: Character, cost: int = 1) -> str | None:
    if who[ACTIONS] >= cost:
        return None
    if who[ACTIONS] <= 0:
        return f"{who.name} has no actions left"
    return f"that takes {cost} actions, and {who} has {who[ACTIONS]}"


def pay(who: Character, cost: int = 1) -> None:
    left = who[ACTIONS]
    who.add(ACTIONS, -cost if cost < left else -left)


def _unusual(cost: int) -> str:
    return f", {cost} actions" if cost > 1 else ""


class TraitAction(Action):
    settings = EXTRA_DICE

    def __init__(self, name: str, trait: str, cost: int = 1) -> None:
        super().__init__(name)
        self.cost = cost
        self.trait = trait

    def trait_of(self, move: Move) -> str:
        return word_of(move, "trait") or self.trait if move.settings else self.trait

    def objection(self, move: Move) -> str | None:
        trait = self.trait_of(move)
        if not score(move.actor, trait):
            return f"{move.actor}'s {trait.title()} is 0, and cannot be rolled"
        return cannot_pay(move.actor, self.cost)

    def roll(self, table: Table, move: Move, kind: str) -> int:
        pool = trait_pool(table, move.actor, self.trait_of(move), kind)
        for target in move.targets:
            pool.aim_at(target)
        if move.settings:
            pool.add("the GM", number_of(move, "dice"))
        return roll_trait(pool)


class Attack(TraitAction):
    purpose = "attack"
    aim = "enemy"
    settings = MappingProxyType({**EXTRA_DICE, **ANOTHER_TRAIT})

    def __init__(
        self, name: str, trait: str, reach: str, countered_with: str, condition: str, cost: int
    ) -> None:
        super().__init__(name, trait, cost)
        self.reach = band(reach)
        self.countered_with = countered_with
        self.condition = condition
        self.about = f"attack with {trait.title()}, {reach}{_unusual(cost)}"
        if condition:
            self.about += f", inflicts {condition}"

    def perform(self, table: Table, move: Move) -> None:
        attacker: Character = move.actor
        target = move.targets[0]
        pay(attacker, self.cost)
        rolled = self.roll(table, move, ATTACK)
        if not rolled:
            table.tell(Missed(target, attacker, self.name))
            return
        full = adjusted("hit_damage", attacker, target, rolled)
        pulled = table.choose(attacker, DAMAGE, DAMAGE.options[: max(1, full)])
        damage = full if pulled == "all" else int(pulled)
        table.tell(Hit(target, attacker, self.name, damage, rolled))
        reach = attacker.distance(target) if attacker.numbers.counters_need_reach else CLOSE
        blow = Blow(attacker, target, damage, rolled, self.countered_with, self.condition, reach)
        table.then(defend, blow)


class Task(TraitAction):
    """Any Trait, rolled for something other than damage. The GM applies what follows."""

    aim = "anyone"
    target_optional = True
    on_fallen = True
    reach = DISTANT
    about = "roll the Trait for a shove, a plea or any other task"

    def perform(self, table: Table, move: Move) -> None:
        who = move.actor
        pay(who)
        if self.roll(table, move, "task"):
            table.tell(TaskDone(who, self.trait.title(), move.targets))
        else:
            table.tell(TaskFailed(who, self.trait.title()))


def cannot_revive(move: Move) -> str | None:
    if move.targets and not move.targets[0].standing and not move.actor.rulings.heal_revives:
        return f"{move.targets[0]} is down, and the ruling heal_revives is off"
    return None


def heals_left(who: Character) -> int | None:
    """None if there is no limit."""
    most = who.numbers.most_heals
    return None if most is None else max(0, most - who[HEALS_USED])


class Heal(Action):
    purpose = "heal"
    aim = "ally"
    target_optional = True
    on_fallen = True

    def __init__(self, path_die: str, cost: int) -> None:
        super().__init__("heal")
        self.cost = cost
        self.sides = int(path_die[1:])
        self.about = f"restore a {path_die} of Life to oneself or a Close ally{_unusual(cost)}"

    def objection(self, move: Move) -> str | None:
        if heals_left(move.actor) == 0:
            return f"{move.actor} has no heals left, under the ruling heals_per_fight"
        return cannot_revive(move) or cannot_pay(move.actor, self.cost)

    def perform(self, table: Table, move: Move) -> None:
        healer = move.actor
        pay(healer, self.cost)
        if heals_left(healer):
            healer[HEALS_USED] += 1
        spare = uses_spare_die(table, healer)
        sources = (("Path Die", 1), ("spare die", 1)) if spare else ()
        life = table.roll(healer, "heal", pool(1 + spare, self.sides), sources)
        target = move.targets[0] if move.targets else healer
        table.heal(target, LIFE, adjusted("healing", healer, target, life), healer)


def walking_cost(move: Move) -> int:
    who: Character = move.actor
    return max(0, who.distance_to(move.place) * who.numbers.move_cost - who.numbers.move_discount)


class Walk(Action):
    purpose = "move"
    aim = "place"

    def __init__(self, cost: int) -> None:
        super().__init__("move")
        self.about = {
            0: "go anywhere, free",
            1: "go somewhere Near for one action, or Far for two",
        }.get(cost, f"go somewhere Near for {cost} actions, or Far for {2 * cost}")

    def objection(self, move: Move) -> str | None:
        return cannot_pay(move.actor, walking_cost(move))

    def cost_in_words(self, move: Move) -> str:
        actions = walking_cost(move)
        return counted(actions, "action") if actions else "free"

    def perform(self, table: Table, move: Move) -> None:
        pay(move.actor, walking_cost(move))
        table.move(move.actor, move.place)


class Give(Action):
    purpose = "help"
    aim = "ally"
    reach = DISTANT
    settings = MappingProxyType({"actions": Setting("how many; all if not said", low=1, main=True)})
    amount = "actions"
    numbered = False
    about = "pass actions to a partner in Dual Combat"

    def objection(self, move: Move) -> str | None:
        giver, partner = move.actor, move.targets[0]
        if partner not in partners(giver):
            return f"{giver} is not in Dual Combat with {partner}"
        if number_of(move, "actions") > giver[ACTIONS]:
            return f"{giver} has {counted(giver[ACTIONS], 'action')} to give"
        return cannot_pay(giver)

    def perform(self, table: Table, move: Move) -> None:
        giver, partner = move.actor, move.targets[0]
        given = number_of(move, "actions") or giver[ACTIONS]
        pay(giver, given)
        partner[ACTIONS] += given
        table.tell(Gave(giver, partner, given))
