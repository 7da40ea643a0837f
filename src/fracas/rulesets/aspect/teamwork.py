"""Team Actions, and delaying a turn."""

from fracas.engine.actions import Action, Aim, Move
from fracas.engine.effects import Effect
from fracas.engine.events import is_hidden
from fracas.engine.places import DISTANT
from fracas.engine.state import State, Turn
from fracas.engine.table import Table
from fracas.engine.turns import actions_pending, postpone, turn_of
from fracas.rulesets.aspect.checks import BOOST, COMBO, DISTRACT, cannot_pay, pay
from fracas.rulesets.aspect.events import Delayed, Helped
from fracas.rulesets.aspect.movement import ANY_ASPECT, paying_aspect
from fracas.rulesets.aspect.parts import ACTED, Character


def busy(who: Character) -> str | None:
    """An action is paid for after its roll, so until then Load does not show that it has begun."""
    for move in actions_pending(who.state) if who.state.agenda else ():
        if move.actor is who:
            return f"{who} is in the middle of {move.action}"
    return None


class TeamAction(Action):
    off_turn = True
    reach = DISTANT
    settings = ANY_ASPECT

    def __init__(self, name: str, aim: Aim, dice: int, cost: int, about: str) -> None:
        super().__init__(name)
        self.cost = cost
        self.purpose = "help" if dice > 0 else "hinder"
        self.aim = aim
        self.dice = dice
        self.about = about + (f", cost {cost}" if cost > 1 else "")

    def objection(self, move: Move) -> str | None:
        helper, target = move.actor, move.targets[0]
        if target is helper:
            return "a Team Action helps someone else"
        for effect in target.effects:
            if effect.owner is helper and effect.kind == self.name:
                return f"{helper.name} already has a {self.name} on {target.name}'s next roll"
        return busy(helper) or cannot_pay(helper, paying_aspect(move), self.cost)

    def perform(self, table: Table, move: Move) -> None:
        pay(move.actor, self.cost)
        table.tell(Helped(move.actor, self.name, move.targets[0]))
        table.add(Effect(self.name, move.targets[0], self.name, move.actor, "", self.dice))


def edge(dice: int) -> str:
    """`Advantage`, or `2 Disadvantages`."""
    word = "Advantage" if dice > 0 else "Disadvantage"
    return f"{abs(dice)} {word}s" if abs(dice) > 1 else word


def team_actions(who: Character) -> list[Action]:
    dice, cost = who.rulings.team_action_dice, who.rulings.team_action_cost
    more, fewer = edge(dice), edge(-dice)
    return [
        TeamAction(BOOST, "ally", dice, cost, f"{more} on an ally's next roll"),
        TeamAction(DISTRACT, "enemy", -dice, cost, f"{fewer} on an enemy's next roll"),
        TeamAction(
            COMBO, "enemy", dice, cost, f"{more} on the next attack by an ally on that enemy"
        ),
    ]


def _turns_left(state: State) -> list[Turn]:
    return [state.active, *state.waiting]


class Delay(Action):
    aim = "anyone"
    target_optional = True
    off_turn = True
    reach = DISTANT
    about = "act after the one named, or the next, from now on"

    def later(self, who: Character) -> list[Character]:
        """Those whose turns in this round come after `who`'s."""
        state = who.state
        turns = _turns_left(state)
        if not turn_of(who) or turn_of(who) not in turns:
            return []
        following = turns[turns.index(turn_of(who)) + 1 :]
        return [other for turn in following for other in turn if other.standing]

    def objection(self, move: Move) -> str | None:
        who = move.actor
        if reason := busy(who):
            return reason
        if who[ACTED] or turn_of(who) not in _turns_left(who.state):
            return f"{who} has already acted in this round"
        if who in who.state.active and who.state.agenda:
            return f"{who}'s turn cannot pass while a roll or a question is open"
        if not self.later(who):
            return f"nobody acts after {who} in this round"
        if move.targets and move.targets[0] not in self.later(who):
            return f"{move.targets[0]} does not act after {who} in this round"
        return None

    def perform(self, table: Table, move: Move) -> None:
        who = move.actor
        # A player means the next one whom they know of.
        later = sorted(self.later(who), key=lambda other: who.player and is_hidden(other))
        other = next(iter(move.targets or later), who)
        if other is not who and turn_of(other) and turn_of(who):
            table.tell(Delayed(who, other))
            postpone(table, who, other)
