"""What a competent player knows about a game, beyond what its odds say."""

from mypy_extensions import mypyc_attr

from fracas.engine.actions import Action, Move
from fracas.engine.effects import Effect
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track


@mypyc_attr(allow_interpreted_subclasses=True)
class Judgment:
    """Advice to the `smart` tactics. It holds no rule: they get every figure by running the rules.

    The defaults play a game soundly. A subclass makes that quicker, or wiser.
    """

    def minds_range(self) -> bool:
        """Whether an attack rolls otherwise from too far off. It is then tried out from close."""
        return False

    def done(self, who: Combatant) -> bool:
        """Whether nothing that is worth weighing is left of this turn."""
        return False

    def actions(self, who: Combatant) -> list[str]:
        """The actions to weigh, composed ones too."""
        return [name for name, action in who.actions.items() if not action.gm]

    def rules_out(self, move: Move) -> bool:
        """Whether best play is sought without this legal move, as when it can gain nothing."""
        return False

    def unordered(self, effect: Effect) -> bool:
        """Whether no rule minds where it stands among the effects, so that such states merge."""
        return False

    def tracks(self, who: Combatant) -> list[Track]:
        """The tracks, health apart, that change the odds of one's own actions."""
        return [track for track in who.state.rules.tracks if not track.health]

    def notices(self, effect: Effect) -> bool:
        """Whether an effect can change which action is best."""
        return True

    def gets_through(self, who: Combatant, action: Action) -> list[Track]:
        """The health that this attack must use up to put its target down."""
        return list(who.state.rules.vitals)

    def use_of(self, who: Combatant, action: Action) -> float:
        """How much of the worth of this action's effects on an enemy can be had now, up to 1."""
        return 1.0

    def toll(self, move: Move) -> float:
        """The share of a turn's worth that this move to another place gives up. Above 0."""
        return 0.5

    def last_resort(self, who: Combatant) -> Move | None:
        """What to try when nothing pays. It need not be legal."""
        return None

    def answer(self, choice: Choice) -> str:
        """An answer by rule of thumb. Empty has the odds of each option weighed."""
        return ""

    def has_reserves(self, who: Combatant) -> bool:
        """Whether `spending` has anything for them to spend."""
        return False

    def spending(self, choice: Choice) -> str:
        """The answer of one who saves nothing for a later fight. Empty leaves it to `answer`."""
        return ""

    def expects(self, choice: Choice) -> str:
        """The answer that is counted on when the question comes up in looking ahead."""
        return self.answer(choice) or choice.options[0]
