"""The tracks and questions that Grey Tavern's rules share."""

from typing import Final

from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health
from fracas.rulesets.greytavern.sheet import ENERGIES, HARMS, VITALITY_NAMES, Rulings, Sheet
from fracas.text import fold


class Numbers:
    """What every Action reads of a sheet and the rulings, whose own fields are slow to read."""

    def __init__(self, sheet: Sheet, rulings: Rulings) -> None:
        self.types: dict[str, dict[str, int]] = sheet.types.filled
        self.approaches: dict[str, dict[str, int]] = sheet.approaches.filled
        self.energy_of: dict[str, Health] = {
            approach: ENERGY[energy] for approach, energy in rulings.energy_of
        }
        self.action_cost_percent = rulings.action_cost_percent if rulings.costs else 0
        self.reaction_cost_percent = rulings.reaction_cost_percent if rulings.costs else 0
        self.actions_per_turn = rulings.actions_per_turn
        self.action_die = rulings.action_die
        self.margin_step = rulings.margin_step
        self.strong_hit_times = rulings.strong_hit_times
        self.great_hit_times = rulings.great_hit_times
        #: By Approach, and by the folded name of a saved String.
        self.inflicts: dict[str, str] = {fold(k): name for k, name in sheet.inflicts.items()}


Character = Combatant[Sheet, Rulings, Numbers]
saved = Saved("greytavern")


def _bar(table: str, name: str) -> Health:
    def full(who: Character) -> int:
        return int(getattr(who.sheet, table).filled[name])

    return Health(name, VITALITY_NAMES.get(name, name.title()), full, vital=table == "vitalities")


ENERGY: Final = {name: _bar("energies", name) for name in ENERGIES}
#: By the Action Type that Harms it.
VITALITY: Final = {kind: _bar("vitalities", name) for kind, name in HARMS.items()}
#: How many Actions of this turn are taken.
ACTED: Final = Counter("acted")

CRITICAL: Final = Question(
    "critical",
    ("quadruple", "exhaust"),
    "Quadruple the damage, or empty their bar?",
    "the attacker, on a critical hit",
)
MARK: Final = Question(
    "mark", ("no", "yes"), "Tag the target with the Approach?", "the GM", aside=True
)
