"""The tactics that Fracas ships."""

from collections.abc import Mapping

from fracas.engine.actions import Move, objection
from fracas.engine.questions import Question, allows
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant
from fracas.engine.tactics import Tactics
from fracas.errors import unknown
from fracas.text import keyword


class Simple(Tactics):
    """The fixed baseline: the first usable attack on the first standing enemy; first options."""

    def move(self, who: Combatant) -> Move | None:
        for enemy in who.enemies:
            if enemy.standing:
                break
        else:
            return None
        distance, in_reach = who.distance(enemy), False
        for attack in who.attacks:
            if attack.reach < distance:
                continue
            in_reach = True
            targets: tuple[Combatant, ...] = (enemy,)
            if attack.area:
                targets = tuple(e for e in who.enemies if e.standing and e.place == enemy.place)
            move = Move(who, attack.name, targets)
            if attack.objection(move) is None:
                return move
        if who.attacks and not in_reach:
            for move in who.state.rules.approach(who, enemy):
                if objection(move) is None:
                    return move
        return None

    def answer(
        self,
        who: Combatant | None,
        question: Question,
        options: tuple[str, ...],
        among: tuple[int, ...],
    ) -> str:
        return options[0]


KNOWN: Mapping[str, type[Tactics]] = {"simple": Simple}
DEFAULT = "simple"


def tactics_name(word: str) -> str:
    if keyword(word) not in KNOWN:
        raise unknown("tactics called", word, KNOWN)
    return keyword(word)


class Plan(Tactics):
    """Each combatant's own tactics, under the answers that were fixed for everyone."""

    def __init__(self, setup: Setup, tactics: str = "", choose: Mapping[str, str] | None = None):
        self.everyone = tactics_name(tactics) if tactics else ""
        self.choose = dict(choose or {})
        self.tactics = {name: kind() for name, kind in KNOWN.items()}
        used = {self.everyone or member.tactics or DEFAULT for member in setup.members}
        self.name = ", ".join(sorted(used))

    def of(self, who: Combatant | None) -> Tactics:
        return self.tactics[self.everyone or (who and who.member.tactics) or DEFAULT]

    def move(self, who: Combatant) -> Move | None:
        return self.of(who).move(who)

    def answer(
        self,
        who: Combatant | None,
        question: Question,
        options: tuple[str, ...],
        among: tuple[int, ...],
    ) -> str:
        chosen = self.choose.get(question.name)
        if chosen is not None and allows(chosen, options, among):
            return chosen
        return self.of(who).answer(who, question, options, among)
