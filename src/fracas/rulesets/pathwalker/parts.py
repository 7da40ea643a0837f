"""The tracks and questions that Pathwalker's rules share."""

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


LIFE = Health("life", "Life", lambda who: who.sheet.full_life)
ACTIONS = Counter("actions", actions_per_turn)
SPARE_DIE_SPENT = Counter("spare_die_spent")

DEFENSE = Question(
    "defense", ("dodge", "endure", "counter", "take"), "How do you meet the hit?", "whoever is hit"
)
ENDURE = Question("endure", ("yes", "no"), "Try to Endure it?", "whoever fails a Dodge")
CLASH = Question(
    "clash", ("cancel", "counter", "attack", "both"), "What comes of the clash?", "the GM"
)
DAMAGE = Question("damage", ("all", "1", "2"), "How much damage?", "the attacker", aside=True)
SPARE_DIE = Question("spare_die", ("keep", "use"), "Add the spare die?", "a partner", aside=True)
OVEREXERT = Question(
    "overexert", ("no", "yes"), "Overexert, to roll again?", "a player who failed", aside=True
)
