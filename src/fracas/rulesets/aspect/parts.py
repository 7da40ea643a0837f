"""The tracks and questions that the d4 system's rules share."""

from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health, Track
from fracas.rulesets.aspect.sheet import Rulings, Sheet

Character = Combatant[Sheet, Rulings]
saved = Saved("aspect")

HP = Health("hp", "HP", lambda who: who.sheet.hp)
LOAD = Track("load", "Load", lambda who: -who.sheet.action_bonus)
#: Whether its owner has done anything in this turn of their own.
ACTED = Counter("acted")
#: Whether this turn's free move is used.
MOVED = Counter("moved")

RISK = Question(
    "risk",
    ("none", "highest", "lowest", "all"),
    "Which damage dice go to the DC?",
    "the caster of an area",
    any_dice=True,
)
PARTING_ATTACK = Question(
    "parting_attack",
    ("yes", "no"),
    "Attack the one who leaves? If not, the next enemy there may.",
    "the enemy left behind",
)
