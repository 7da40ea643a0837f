"""The tracks and questions that the d4 system's rules share."""

from typing import Final

from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health, Track
from fracas.rulesets.aspect.sheet import ASPECTS, Rulings, Sheet


class Numbers:
    """What a sheet comes to. A sheet's own fields are slow to read."""

    def __init__(self, sheet: Sheet) -> None:
        self.scores: dict[str, int] = dict(sheet.aspects)
        self.best_aspect = max(ASPECTS, key=self.scores.__getitem__)
        self.advantage = sheet.advantage
        self.fresh_load = -sheet.action_bonus
        self.to_hit = sheet.to_hit
        self.serious = sheet.serious
        self.critical = sheet.critical
        self.resists: tuple[str, ...] = sheet.resists


Character = Combatant[Sheet, Rulings, Numbers]
saved = Saved("aspect")

HP: Final = Health("hp", "HP", lambda who: who.sheet.hp)
LOAD: Final = Track("load", "Load", lambda who: who.numbers.fresh_load)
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
    means={
        "none": "All of them stay as damage.",
        "highest": "That die raises the DC, and does no damage.",
        "lowest": "That die raises the DC, and does no damage.",
        "all": "They raise the DC, and do no damage.",
    },
)
PARTING_ATTACK: Final = Question(
    "parting_attack",
    ("yes", "no"),
    "Attack the one who leaves? If not, the next enemy there may.",
    "the enemy left behind",
)
