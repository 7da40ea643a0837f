"""The `simple` tactics: a fixed baseline, which can be checked from outside."""

from fracas.analysis.tactics.targets import Targeting, in_place_of
from fracas.engine.actions import Action, Move, objection
from fracas.engine.state import Combatant


class _Attack:
    def __init__(self, who: Combatant, action: Action, enemy: Combatant) -> None:
        self.action = action
        self.reach: int = action.reach
        self.area: bool = action.area
        self.move = Move(who, action.name, (enemy,))


class Simple(Targeting):
    """The first usable attack on the first standing enemy, and the first option of a question."""

    def __init__(self, prefers: str = "") -> None:
        super().__init__(prefers)
        self.attacks: dict[Combatant, dict[Combatant, list[_Attack]]] = {}

    def _attacks(self, who: Combatant, enemy: Combatant) -> list[_Attack]:
        """Making a move takes longer than judging it."""
        own = self.attacks.get(who)
        if own is None:
            own = self.attacks[who] = {}
        attacks = own.get(enemy)
        if attacks is None:
            attacks = own[enemy] = [_Attack(who, action, enemy) for action in who.attacks]
        return attacks

    def move(self, who: Combatant) -> Move | None:
        enemy = self.enemy_of(who)
        if enemy is None:
            return None
        distance, in_reach = who.distance(enemy), False
        for attack in self._attacks(who, enemy):
            if attack.reach >= distance:
                in_reach, move = True, attack.move
                if attack.area:
                    move = Move(who, move.action, in_place_of(who, enemy))
                if attack.action.objection(move) is None:
                    return move
        return None if in_reach else approach(who, enemy)


def approach(who: Combatant, enemy: Combatant) -> Move | None:
    """The cheapest legal move to an enemy, for one who has something to attack with."""
    for move in who.state.rules.approach(who, enemy) if who.attacks else ():
        if objection(move) is None:
            return move
    return None
