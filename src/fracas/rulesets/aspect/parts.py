"""The tracks and questions that the d4 system's rules share."""

from typing import Final

from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health, Track
from fracas.rulesets.aspect.sheet import ASPECTS, MANEUVERS, Rulings, Sheet
from fracas.text import fold

HALF: Final = "half"
DOUBLE: Final = "double"
NONE: Final = "none"


def _takes(sheet: Sheet) -> dict[str | None, str]:
    """How much raw damage of each kind, where that is not all of it."""
    resisted, vulnerable = sheet.all_resisted, sheet.vulnerable
    takes: dict[str | None, str] = {kind: HALF for kind in resisted if kind not in vulnerable}
    takes.update({kind: DOUBLE for kind in vulnerable if kind not in resisted})
    takes.update(dict.fromkeys(sheet.immune, NONE))
    return takes


class Numbers:
    """What a sheet comes to. A sheet's own fields are slow to read."""

    def __init__(self, sheet: Sheet, rulings: Rulings) -> None:
        self.scores: dict[str, int] = {aspect: sheet.score(aspect) for aspect in ASPECTS}
        self.best_aspect = self.best_of(ASPECTS)
        #: For `too_dear`: by Aspect, and then by Load and cost.
        self.refusals: dict[str, dict[int, str]] = {aspect: {} for aspect in ASPECTS}
        self.advantage = sheet.advantage
        self.fresh_load = -sheet.action_bonus
        self.to_hit = sheet.to_hit
        self.shield = sheet.shield
        self.thresholds: tuple[int, int] = sheet.thresholds_with(rulings, shield=sheet.shield)
        self.thresholds_without_shield: tuple[int, int] = sheet.thresholds_with(
            rulings, shield=False
        )
        self.takes = _takes(sheet)
        self.stress_boxes = sheet.stress_boxes
        self.check_die = rulings.check_die
        #: By the grade of a wound: none, a scratch, Serious and Critical.
        self.wound_hp = [0, rulings.scratch_hp, rulings.serious_hp, rulings.critical_hp]
        self.stress_per_hp = rulings.stress_per_hp
        self.stress_for_hp = rulings.stress_for_hp
        self.last_stand = rulings.last_stand
        means = [*sheet.weapons.items(), *sheet.spells.items()]
        own = [fold(name) for name, _ in means]
        #: A weapon or a spell of the same name takes the place of one.
        self.maneuvers = tuple([name for name in MANEUVERS if name not in own])
        self.unlisted_maneuvers = tuple([m for m in self.maneuvers if m not in sheet.maneuvers])
        self.dealing_stress = tuple([name for name, each in means if each.stress_dealt])

    def best_of(self, aspects: tuple[str, ...]) -> str:
        return max(aspects, key=self.scores.__getitem__)


class Boxes(Track):
    """They are marked one by one, and stay marked after the fight."""

    lasting = True


Character = Combatant[Sheet, Rulings, Numbers]
saved = Saved("aspect")

HP: Final = Health("hp", "HP", lambda who: who.sheet.hp)
LOAD: Final = Track("load", "Load", lambda who: who.numbers.fresh_load)
STRESS: Final = Boxes("stress", "Stress", lambda who: 0)
#: Whether its owner has done anything in this turn of their own.
ACTED: Final = Counter("acted")
#: Whether this turn's free move is used.
MOVED: Final = Counter("moved")
#: In a last stand, whether the last action is DUE or TAKEN.
LAST_ACTION: Final = Counter("last_action")
DUE: Final = 1
TAKEN: Final = 2
#: Whether its owner has got up with a lasting penalty in this fight.
SURVIVED: Final = Counter("survived")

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
SHIELD: Final = Question(
    "shield",
    ("keep", "destroy"),
    "Destroy the shield, to lose 1 HP less?",
    "the one who is wounded",
    aside=True,
)
STRESS_FOR_HP: Final = Question(
    "stress_for_hp",
    ("no", "1", "2", "3"),
    "How many HP are saved, by taking Stress?",
    "the one who is wounded",
    aside=True,
)
SAME: Final = "same"
DART: Final = Question(
    "dart",
    (SAME,),
    "Who gets the next dart?",
    "the caster",
    open=True,
    means={SAME: "The one who got the last."},
)
LAST_STAND: Final = Question(
    "last_stand",
    ("last_action", "chance", "survive"),
    "At 0 HP, which last stand?",
    "a player at 0 HP",
    means={
        "last_action": "One action with every die at its highest, and then out of the fight.",
        "chance": "Roll a d4, and the GM says what it means.",
        "survive": "Up with 1 HP, and a lasting penalty.",
    },
)
FATE: Final = Question(
    "fate",
    ("out", "down", "up"),
    "What does the d4 of the last stand mean?",
    "the GM",
    means={
        "out": "They are out of the fight.",
        "down": "They stay at 0 HP, and pick again in their next turn.",
        "up": "They get up with 1 HP, and take their turn.",
    },
)
HP_PICKS: Final = Question(
    "hp_picks",
    tuple([str(picks) for picks in range(9, -1, -1)]),
    "How many of the rest's picks go to HP? The others clear Stress.",
    "the one who rests",
)
QUESTIONS: Final = (RISK, PARTING_ATTACK, SHIELD, STRESS_FOR_HP, DART, LAST_STAND, FATE, HP_PICKS)
