"""How a competent player sees the d4 system."""

from mypy_extensions import mypyc_attr

from fracas.engine.actions import Action, Move
from fracas.engine.effects import Effect
from fracas.engine.judgment import Judgment
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.aspect.checks import COMBO, DISTRACT, left_to_pay
from fracas.rulesets.aspect.movement import adjacent
from fracas.rulesets.aspect.parts import LOAD, PARTING_ATTACK, Character


@mypyc_attr(allow_interpreted_subclasses=True)
class AspectJudgment(Judgment):
    def done(self, who: Character) -> bool:
        return left_to_pay(who, who.numbers.best_aspect) < 1

    def tracks(self, who: Combatant) -> list[Track]:
        return [LOAD]

    def notices(self, effect: Effect) -> bool:
        """A die more or less from a Team Action helps or hinders every choice alike."""
        return False

    def use_of(self, who: Combatant, action: Action) -> float:
        """A Team Action's target often falls before it tells, and a combo needs an ally."""
        if action.name != COMBO:
            return 0.5 if action.name == DISTRACT else 1.0
        allies = who.allies
        return 0.5 * (len([ally for ally in allies if ally.standing]) - 1) / max(1, len(allies) - 1)

    def toll(self, move: Move) -> float:
        paid = 0.05 if move.action == "move" else 0.35
        return paid + (0.45 if adjacent(move.actor) else 0.0)

    def answer(self, choice: Choice) -> str:
        # Its Load is gone by the start of one's own turn.
        return "yes" if choice.question is PARTING_ATTACK else ""
