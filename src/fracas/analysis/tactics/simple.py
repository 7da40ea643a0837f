"""The `simple` tactics: a fixed baseline, which can be checked from outside."""

from fracas.analysis.tactics.targets import Targeting, in_place_of
from fracas.analysis.tactics.worth import MOST_KEPT
from fracas.engine.actions import Action, Move, act, objection, own_objection
from fracas.engine.models.areas import most_caught
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, Turn
from fracas.engine.steps import Step
from fracas.engine.tracks import STANDING


class _Attack:
    """Kept, because making a move takes longer than judging it."""

    def __init__(self, who: Combatant, action: Action, enemy: Combatant) -> None:
        self.action = action
        self.move = Move(who, action.name, (enemy,))
        self.catches = most_caught(who.rulings, action.size) if action.area else 1
        #: Whether any two places are out of its reach.
        self.may_fall_short = action.reach < who.state.places.farthest
        #: Compiled code keeps an optional tuple as one object, and so does not build it anew.
        self.step: Step | None = (act, (self.move,))


class _Aim:
    """One combatant's attacks on each enemy, and the enemy whom they last went for."""

    def __init__(self, who: Combatant) -> None:
        self.who = self.enemy = who
        self.attacks: list[_Attack] = []
        self.known: dict[Combatant, list[_Attack]] = {}

    def turn_to(self, enemy: Combatant) -> None:
        who, attacks = self.who, self.known.get(enemy)
        if attacks is None:
            if len(self.known) * len(who.attacks) * len(who.state.cast) > MOST_KEPT:
                self.known.clear()
            attacks = self.known[enemy] = [_Attack(who, action, enemy) for action in who.attacks]
        self.enemy, self.attacks = enemy, attacks


class Simple(Targeting):
    """The first usable attack on the first standing enemy, and the first option of a question."""

    def __init__(self, prefers: str = "") -> None:
        super().__init__(prefers)
        self.looks_back = False
        self.aims: dict[Combatant, _Aim] = {}
        #: That of whoever moved last, who mostly moves next as well.
        self.aim: _Aim | None = None

    def in_order(self, turn: Turn) -> Turn:
        return turn

    def foregone(self, choice: Choice, cases: int) -> str:
        return self.answer(choice)

    def next_step(self, who: Combatant) -> Step | None:
        cells = who.cells
        for enemy in who.enemies:
            if cells[enemy.base] == STANDING:
                break
        else:
            return None
        if self.prefers:
            enemy = self.preferred(who, self.prefers)[0]
        aim = self.aim
        if aim is None or aim.who is not who:
            aim = self.aims.get(who)
            if aim is None:
                aim = self.aims[who] = _Aim(who)
            self.aim = aim
        if aim.enemy is not enemy:
            aim.turn_to(enemy)
        in_reach = False
        for attack in aim.attacks:
            action = attack.action
            if attack.may_fall_short and action.reach < who.distance(enemy):
                continue
            in_reach = True
            if action.area:
                others = [other for other in in_place_of(who, enemy) if other is not enemy]
                caught = (enemy, *others[: attack.catches - 1])
                if caught != attack.move.targets:
                    attack.move = Move(who, action.name, caught)
                if own_objection(action, attack.move) is None:
                    return act, (attack.move,)
                continue
            move = attack.move  # With no condition, only the game can object.
            if (own_objection(action, move) if who.conditions else action.objection(move)) is None:
                return attack.step
            if len(who.attacks) > 1 and who.state.judgment.done(who):
                break
        return None if in_reach else approach(who, enemy)


def approach(who: Combatant, enemy: Combatant) -> Step | None:
    """The cheapest legal move to an enemy, for one who has something to attack with."""
    for move in who.state.rules.approach(who, enemy) if who.attacks else ():
        if objection(move) is None:
            return act, (move,)
    return None
