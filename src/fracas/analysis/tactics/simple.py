"""The `simple` tactics: a fixed baseline, which can be checked from outside."""

from fracas.analysis.tactics.targets import Targeting, in_place_of
from fracas.analysis.tactics.worth import MOST_KEPT
from fracas.engine.actions import Action, Move, act, objection, own_objection
from fracas.engine.models.areas import most_caught
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, Turn
from fracas.engine.steps import Step
from fracas.engine.tracks import PLACE, STANDING


class _Attack:
    """Kept, because making a move takes longer than judging it."""

    def __init__(self, who: Combatant, action: Action, enemy: Combatant) -> None:
        self.action = action
        self.move = Move(who, action.name, (enemy,))
        self.catches = most_caught(who.rulings, action.size) if action.area else 1
        self.step: Step = (act, (self.move,))


class Simple(Targeting):
    """The first usable attack on the first standing enemy, and the first option of a question."""

    def __init__(self, prefers: str = "") -> None:
        super().__init__(prefers)
        #: For each combatant, the enemy that it last went for, and its attacks on them.
        self.aims: dict[Combatant, tuple[Combatant, list[_Attack]]] = {}
        self.attacks: dict[tuple[Combatant, Combatant], list[_Attack]] = {}

    def in_order(self, turn: Turn) -> Turn:
        return turn

    def foregone(self, choice: Choice, cases: int) -> str:
        return self.answer(choice)

    def _aim(self, who: Combatant, enemy: Combatant) -> list[_Attack]:
        attacks = self.attacks.get((who, enemy))
        if attacks is None:
            if len(self.attacks) * len(who.attacks) > MOST_KEPT:
                self.attacks.clear()
            attacks = self.attacks[who, enemy] = [_Attack(who, a, enemy) for a in who.attacks]
        self.aims[who] = enemy, attacks
        return attacks

    def next_step(self, who: Combatant) -> Step | None:
        cells = who.cells
        for enemy in who.enemies:
            if cells[enemy.base] == STANDING:
                break
        else:
            return None
        if self.prefers:
            enemy = self.preferred(who, self.prefers)[0]
        aim = self.aims.get(who)
        distance = who.state.places.bands[cells[who.base + PLACE]][cells[enemy.base + PLACE]]
        in_reach = False
        for attack in aim[1] if aim is not None and aim[0] is enemy else self._aim(who, enemy):
            action = attack.action
            if action.reach < distance:
                continue
            in_reach = True
            if action.area:
                others = [other for other in in_place_of(who, enemy) if other is not enemy]
                caught = (enemy, *others[: attack.catches - 1])
                if caught != attack.move.targets:
                    attack.move = Move(who, action.name, caught)
                if own_objection(action, attack.move) is None:
                    return act, (attack.move,)
            elif own_objection(action, attack.move) is None:
                return attack.step
            elif len(who.attacks) > 1 and who.state.judgment.done(who):
                break
        return None if in_reach else approach(who, enemy)


def approach(who: Combatant, enemy: Combatant) -> Step | None:
    """The cheapest legal move to an enemy, for one who has something to attack with."""
    for move in who.state.rules.approach(who, enemy) if who.attacks else ():
        if objection(move) is None:
            return act, (move,)
    return None
