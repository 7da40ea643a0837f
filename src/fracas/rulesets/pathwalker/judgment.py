"""How a competent player sees Pathwalker."""

from mypy_extensions import mypyc_attr

from fracas.engine.actions import Move
from fracas.engine.effects import Effect
from fracas.engine.judgment import Judgment
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.pathwalker.actions import Task, walking_cost
from fracas.rulesets.pathwalker.parts import ACTIONS, DAMAGE, OVEREXERT, SPARE_DIE, TRIBULATION
from fracas.rulesets.pathwalker.rolls import OVEREXERTED


@mypyc_attr(allow_interpreted_subclasses=True)
class PathwalkerJudgment(Judgment):
    def done(self, who: Combatant) -> bool:
        return who[ACTIONS] <= 0

    def actions(self, who: Combatant) -> list[str]:
        """Partners could give one action to and fro for ever."""
        return [name for name in who.actions if name != "give"]

    def rules_out(self, move: Move) -> bool:
        """What a task gains is up to the GM."""
        return isinstance(move.actor.actions.get(move.action), Task)

    def unordered(self, effect: Effect) -> bool:
        return effect.kind == OVEREXERTED

    def tracks(self, who: Combatant) -> list[Track]:
        return []

    def toll(self, move: Move) -> float:
        return min(0.9, 0.05 + 0.4 * walking_cost(move))

    def has_reserves(self, who: Combatant) -> bool:
        return who.player

    def spending(self, choice: Choice) -> str:
        return "yes" if choice.question is OVEREXERT else ""

    def answer(self, choice: Choice) -> str:
        if choice.question is SPARE_DIE:
            return "use"  # A new one comes with each Rotation.
        if choice.question is OVEREXERT:
            return "no"  # Its price is also paid in the next fight, which the odds do not see.
        if choice.question is TRIBULATION:
            return choice.options[0]  # One that stops every action comes first.
        return "all" if choice.question is DAMAGE else ""
