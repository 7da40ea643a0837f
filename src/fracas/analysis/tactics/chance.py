"""The `random` tactics. Their dice are the table's, so seeds and exact odds cover them too."""

from typing import Final

from fracas.analysis.position import aimed
from fracas.analysis.tactics.lots import lot, one_of
from fracas.analysis.tactics.simple import approach
from fracas.analysis.tactics.targets import Targeting
from fracas.engine.actions import Action, Move, act, action_of, objection
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.steps import Step, saved
from fracas.engine.table import Table

_ALL: Final = 10_000


def _moves(who: Combatant, action: Action, enemy: Combatant | None, most: int) -> list[Move]:
    """The first legal moves: of those at enemies, only those at `enemy`, if one is given."""
    found = []
    for move in aimed(who, action):
        wanted = enemy is None or action.aim != "enemy" or enemy in move.targets
        if wanted and objection(move) is None:
            found.append(move)
            if len(found) == most:
                break
    return found


@saved
def act_at_random(table: Table, who: Combatant, enemy: Combatant | None) -> None:
    if actions := _usable(who, enemy, _ALL):
        moves = _moves(who, actions[lot(table, len(actions))], enemy, _ALL)
        table.then(act, moves[lot(table, len(moves))])


def _usable(who: Combatant, enemy: Combatant | None, most: int) -> list[Action]:
    """The first actions that hurt or help, and have a legal move."""
    found = []
    for name in who.state.judgment.actions(who):
        action = who.actions.get(name) or action_of(Move(who, name))
        if action.purpose in ("attack", "heal", "help", "hinder") and _moves(who, action, enemy, 1):
            found.append(action)
            if len(found) == most:
                break
    return found


class AtRandom(Targeting):
    """With an enemy in reach, any action that hurts or helps, on any target; and any answer."""

    def next_step(self, who: Combatant) -> Step | None:
        standing = [enemy for enemy in who.enemies if enemy.standing]
        if not standing or who.state.judgment.done(who):
            return None
        preferred = self.preferred(who, self.prefers) if self.prefers else []
        reach = max([attack.reach for attack in who.attacks], default=0)
        if not any(who.distance(enemy) <= reach for enemy in standing):
            ways = [approach(who, enemy) for enemy in preferred or standing]
            if steps := [step for step in dict.fromkeys(ways) if step is not None]:
                return one_of(steps)
        aims: list[Combatant | None] = [*preferred] if preferred else [None]
        return one_of([(act_at_random, (who, aim)) for aim in aims if _usable(who, aim, 1)])

    def answer(self, choice: Choice) -> str:
        if choice.who is None:
            return choice.options[0]
        return choice.options[lot(choice.table, len(choice.options))]
