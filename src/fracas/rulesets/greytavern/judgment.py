"""How a competent player sees Grey Tavern."""

from mypy_extensions import mypyc_attr

from fracas.engine.actions import Action
from fracas.engine.judgment import Judgment
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.greytavern.actions import Attack, Buoy, actions_left, energy_of
from fracas.rulesets.greytavern.parts import VITALITY
from fracas.rulesets.greytavern.sheet import APPROACHES, TYPES
from fracas.rulesets.greytavern.strings import String


@mypyc_attr(allow_interpreted_subclasses=True)
class GreyTavernJudgment(Judgment):
    def done(self, who: Combatant) -> bool:
        return not actions_left(who)

    def actions(self, who: Combatant) -> list[str]:
        """The saved Strings, and each Approach repeated in full: one Energy is enough to break."""
        attacks = [attack for attack in who.attacks if isinstance(attack, Attack)]
        names = {(a.string, a.condition): a.name for a in attacks if a.numbered}
        for kind in TYPES:
            for approach in APPROACHES:
                string = String((approach,) * who.sheet.longest_string, kind)
                names.setdefault((string, ""), str(string))
        added = [  # By a variant of the game.
            name
            for name, action in who.actions.items()
            if not (action.gm or isinstance(action, (Attack, Buoy)))
        ]
        return [*names.values(), *added]

    def tracks(self, who: Combatant) -> list[Track]:
        return []

    def gets_through(self, who: Combatant, action: Action) -> list[Track]:
        if not isinstance(action, Attack):
            return super().gets_through(who, action)
        energies = dict.fromkeys([energy_of(who, each) for each in action.string.approaches])
        return [*energies, VITALITY[action.string.type]]
