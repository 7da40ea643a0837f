"""The tracks and questions that Pathwalker's rules share."""

from typing import Final

from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health
from fracas.rulesets.pathwalker.sheet import Rulings, Sheet

Character = Combatant[Sheet, Rulings]
saved = Saved("pathwalker")


def actions_per_turn(who: Character) -> int:
    extra = sum(talent.extra_actions for talent in who.sheet.talents.values())
    return max(1, who.rulings.actions_per_turn + extra)


LIFE: Final = Health("life", "Life", lambda who: who.sheet.full_life)
ACTIONS: Final = Counter("actions", actions_per_turn)
SPARE_DIE_SPENT: Final = Counter("spare_die_spent")

DEFENSE: Final = Question(
    "defense", ("dodge", "endure", "counter", "take"), "How do you meet the hit?", "whoever is hit"
)
ENDURE: Final = Question("endure", ("yes", "no"), "Try to Endure it?", "whoever fails a Dodge")
CLASH: Final = Question(
    "clash", ("cancel", "counter", "attack", "both"), "What comes of the clash?", "the GM"
)
DAMAGE: Final = Question(
    "damage", ("all", "1", "2"), "How much damage?", "the attacker", aside=True
)
SPARE_DIE: Final = Question(
    "spare_die", ("keep", "use"), "Add the spare die?", "a partner", aside=True
)
OVEREXERT: Final = Question(
    "overexert", ("no", "yes"), "Overexert, to roll again?", "a player who failed", aside=True
)
