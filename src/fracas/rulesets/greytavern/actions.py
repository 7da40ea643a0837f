"""Actions: what each costs, how it is rolled, and what it Exhausts or Harms."""

from types import MappingProxyType

from fracas.dice.rolls import meets, pool
from fracas.engine.actions import Action, Move, Setting, word_of
from fracas.engine.conditions import inflict
from fracas.engine.places import DISTANT
from fracas.engine.pools import ATTACK, DEFENSE, Pool
from fracas.engine.table import Table
from fracas.engine.tracks import Health
from fracas.engine.variants import adjusted
from fracas.rulesets.greytavern.events import (
    Buoyed,
    CutShort,
    Missed,
    Paid,
    Struck,
    StruckOnce,
    reaction_to,
)
from fracas.rulesets.greytavern.parts import (
    ACTED,
    CRITICAL,
    MARK,
    VITALITY,
    Character,
    saved,
)
from fracas.rulesets.greytavern.sheet import APPROACHES
from fracas.rulesets.greytavern.strings import String
from fracas.text import listed

#: What each Approach is for. The page gives these no numbers, so they are plain tags
#: unless the encounter defines them.
MARKS = {"cutting": "held", "piercing": "severed", "battering": "slowed", "shredding": "scarred"}
_NOT_ONESELF = "one buoys someone else up"


def energy_of(who: Character, approach: str) -> Health:
    return who.numbers.energy_of[approach]


def paired(who: Character, kind: str, of_type: str, approach: str, of_approach: str) -> int:
    """Every number in the game is one of the Type's plus one of the Approach's."""
    return who.numbers.types[kind][of_type] + who.numbers.approaches[approach][of_approach]


def force(who: Character, kind: str, approach: str) -> int:
    return paired(who, kind, "result", approach, "effect")


def cost(who: Character, kind: str, approach: str) -> int:
    return max(0, (force(who, kind, approach) * who.numbers.action_cost_percent + 99) // 100)


def can_pay(who: Character, kind: str, approach: str) -> bool:
    return who[energy_of(who, approach)] >= cost(who, kind, approach)


def spend(table: Table, who: Character, energy: Health, amount: int, by: Character) -> int:
    paid = min(who[energy], amount)
    if paid > 0:
        table.pay(who, energy, paid)
        table.tell(Paid(who, energy, paid, by))
    return paid


def actions_left(who: Character) -> int:
    return max(0, who.numbers.actions_per_turn - who[ACTED])


def use_action(who: Character) -> None:
    if actions_left(who):
        who.add(ACTED, 1)


def cannot_act(who: Character) -> str | None:
    if actions_left(who):
        return None
    most = who.numbers.actions_per_turn
    return f"{who} has had this turn's " + ("one Action" if most == 1 else f"{most} Actions")


def objection_to(who: Character, kind: str, approach: str) -> str | None:
    if reason := cannot_act(who):
        return reason
    if not can_pay(who, kind, approach):
        energy, price = energy_of(who, approach), cost(who, kind, approach)
        return f"{approach} {kind} costs {price} {energy.label}, and {who} has {who[energy]}"
    return None


def action_success(table: Table, actor: Character, kind: str, approach: str) -> Pool:
    """What the actor adds to the die, whoever the target is."""
    success = Pool(table, actor, ATTACK, kind, approach)
    success.start_at("Attempt and Strike", bonus(actor, kind, approach))
    return success


def reaction_score(
    table: Table, target: Character, by: Character, kind: str, approach: str
) -> Pool:
    """It is not rolled, and stands where another game has a roll for defense."""
    score = Pool(table, target, DEFENSE)
    score.start_at("Reaction Score", paired(target, kind, "deflection", approach, "defense"))
    score.aim_at(by)
    if by.state.is_adjusted:
        usual = score.total()
        score.add("house rule", adjusted("reaction_score", target, by, usual) - usual)
    return score


def reaction_in_words(target: Character, by: Character, kind: str, approach: str) -> str:
    """With the conditions that change it, which the roll cannot show."""
    score = reaction_score(Table(by.state), target, by, kind, approach)
    reaction = reaction_to(f"{approach} {kind}").format(terms=by.state.setup.words)
    told = f"Reaction Score {score.total()} ({reaction})"
    changes = [f"{name} {change:+}" for name, change in score.sources[1:]]
    return f"{told}, with {listed(changes)}." if changes else f"{told}."


def attempt(
    table: Table,
    actor: Character,
    target: Character,
    kind: str,
    approach: str,
    alone: bool,
    condition: str = "",
) -> None:
    """One Approach: both pay, the actor rolls, and a hit Exhausts or Harms.

    `condition` is what the String that it is part of inflicts.
    """
    rulings, energy, pair = actor.rulings, energy_of(actor, approach), f"{approach} {kind}"
    numbers = actor.numbers
    guard = paired(target, kind, "resistance", approach, "prevention")
    spend(table, actor, energy, cost(actor, kind, approach), actor)
    spend(table, target, energy, guard * numbers.reaction_cost_percent // 100, actor)

    score = reaction_score(table, target, actor, kind, approach).total()
    success = action_success(table, actor, kind, approach)
    success.aim_at(target)
    die, step = pool(1, numbers.action_die, str(success.total())), numbers.margin_step
    hit = score + (not rulings.tie_hits)
    margins = meets(die, hit, score + step, score + 2 * step, score + 3 * step)
    degree = success.roll("Action Success", margins)
    if not degree:
        table.tell(Missed(target, actor, pair, score))
        return

    struck = StruckOnce if alone else Struck
    if degree == 4 and table.choose(actor, CRITICAL) == "exhaust":
        table.tell(struck.emptying(target, actor, pair, score))
        table.hurt(target, energy, target[energy], actor)
    else:
        times = (
            1
            if degree == 1
            else numbers.strong_hit_times
            if degree == 2
            else numbers.great_hit_times
        )
        net = force(actor, kind, approach) - (guard if rulings.damage == "net" else 0)
        damage = adjusted("hit_damage", actor, target, max(0, net) * times)
        table.tell(struck(target, actor, pair, score, damage, times))
        exhaust_or_harm(table, target, energy, VITALITY[kind], damage, actor)
    if actor.numbers.inflicts and target.standing:
        for name in (actor.numbers.inflicts.get(approach, ""), condition):
            if name:
                inflict(table, target, name, actor)
    if target.standing and table.choose(None, MARK) == "yes":
        inflict(table, target, MARKS[approach], actor)


def exhaust_or_harm(
    table: Table, target: Character, energy: Health, vitality: Health, damage: int, by: Character
) -> None:
    exhausted = table.hurt(target, energy, damage, by)
    if not exhausted or by.rulings.spill:
        table.hurt(target, vitality, damage - exhausted, by)


@saved
def go_on(
    table: Table,
    actor: Character,
    target: Character,
    kind: str,
    approaches: tuple[str, ...],
    condition: str = "",
) -> None:
    """The rest of a String."""
    if not (actor.standing and target.standing):
        return
    if not can_pay(actor, kind, approaches[0]):
        table.tell(CutShort(actor, approaches[0]))
        return
    attempt(table, actor, target, kind, approaches[0], False, condition)
    if approaches[1:]:
        table.then(go_on, actor, target, kind, approaches[1:], condition)


def buoy(table: Table, actor: Character, ally: Character, approach: str) -> None:
    energy = energy_of(actor, approach)
    table.tell(Buoyed(ally, actor, approach))
    paid = spend(table, actor, energy, cost(actor, "reason", approach), actor)
    table.heal(ally, energy, adjusted("healing", actor, ally, paid), actor)


def bonus(who: Character, kind: str, approach: str) -> int:
    return paired(who, kind, "attempt", approach, "strike")


def terms_of(who: Character, kind: str, approach: str) -> tuple[str, ...]:
    price, energy = cost(who, kind, approach), energy_of(who, approach).label
    added, dealt = bonus(who, kind, approach), force(who, kind, approach)
    terms = f"{added:+}", f"costs {price}", f"force {dealt}", f"in {energy}"
    condition = who.numbers.inflicts.get(approach)
    return (*terms, f"inflicts {condition}") if condition else terms


class Attack(Action):
    """One Approach, or a String of them. Reason aimed at an ally buoys them up instead."""

    purpose = "attack"
    aim = "enemy"
    reach = DISTANT

    def __init__(
        self, name: str, string: String, terms: tuple[str, ...] = (), condition: str = ""
    ) -> None:
        super().__init__(name)
        self.string = string
        self.numbered = name != str(string)
        self.condition = condition
        self.about = str(string) if self.numbered else ", ".join(terms)
        if condition:
            self.about += f", inflicts {condition}"

    def brief(self, who: Character) -> tuple[str, ...]:
        kind, approach = self.string.type, self.string.approaches[0]
        added = action_success(Table(who.state), who, kind, approach).total()
        return f"{added:+}", f"costs {cost(who, kind, approach)}"

    def objection(self, move: Move) -> str | None:
        if self.string.type == "reason" and move.actor in move.targets:
            return _NOT_ONESELF
        return objection_to(move.actor, self.string.type, self.string.approaches[0])

    def explain(self, move: Move) -> str:
        actor, target, (approaches, kind) = move.actor, move.targets[0], self.string
        if kind == "reason" and target.side == actor.side:
            return ""
        told = [reaction_in_words(target, actor, kind, each) for each in dict.fromkeys(approaches)]
        return " ".join(told)

    def perform(self, table: Table, move: Move) -> None:
        actor, target, (approaches, kind) = move.actor, move.targets[0], self.string
        use_action(actor)
        if kind == "reason" and target.side == actor.side:
            buoy(table, actor, target, approaches[0])
            for approach in approaches[1:]:
                if not can_pay(actor, kind, approach):
                    table.tell(CutShort(actor, approach))
                    break
                buoy(table, actor, target, approach)
            return
        attempt(table, actor, target, kind, approaches[0], not approaches[1:], self.condition)
        if approaches[1:]:
            table.then(go_on, actor, target, kind, approaches[1:], self.condition)


def action_for(move: Move) -> Action:
    """One on the list, or else the String that the move spells out."""
    *approaches, kind = move.action.split(" ")
    if move.action in move.actor.actions or kind not in VITALITY:
        return move.actor.actions[move.action]
    return Attack(move.action, String(tuple(approaches), kind))


class Buoy(Action):
    purpose = "help"
    aim = "ally"
    reach = DISTANT
    settings = MappingProxyType(
        {"approach": Setting("else the ally's emptiest", APPROACHES, main=True)}
    )
    about = "pass an ally the Energy that a Reason Action costs"

    def approach(self, move: Move) -> str:
        actor, ally = move.actor, move.targets[0]

        def need(approach: str) -> tuple[bool, int]:
            energy = energy_of(ally, approach)
            return can_pay(actor, "reason", approach), energy.usual(ally) - ally[energy]

        return word_of(move, "approach") or max(APPROACHES, key=need)

    def objection(self, move: Move) -> str | None:
        if move.targets[0] is move.actor:
            return _NOT_ONESELF
        return objection_to(move.actor, "reason", self.approach(move))

    def perform(self, table: Table, move: Move) -> None:
        use_action(move.actor)
        buoy(table, move.actor, move.targets[0], self.approach(move))
