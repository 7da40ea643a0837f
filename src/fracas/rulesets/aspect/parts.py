"""The tracks and questions that the d4 system's rules share."""

from typing import Final

from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health, Track
from fracas.rulesets.aspect.sheet import Rulings, Sheet

Character = Combatant[Sheet, Rulings]
saved = Saved("aspect")

HP: Final = Health("hp", "HP", lambda who: who.sheet.hp)
LOAD: Final = Track("load", "Load", lambda who: -who.sheet.action_bonus)
#: Whether its owner has done anything in this turn of their own.
ACTED: Final = Counter("acted")
#: Whether this turn's free move is used.
MOVED: Final = Counter("moved")

RISK: Final = Question(
    "risk",
    ("none", "highest", "lowest", "all"),
    "Which damage dice go to the DC?",
    "the caster of an area",
    any_dice=True,
)
PARTING_ATTACK: Final = Question(
    "parting_attack",
    ("yes", "no"),
    "Attack the one who leaves? If not, the next enemy there may.",
    "the enemy left behind",
)
