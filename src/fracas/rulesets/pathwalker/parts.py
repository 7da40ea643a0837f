"""The tracks and questions that Pathwalker's rules share."""

from typing import Final

from fracas.dice.rolls import successes
from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health
from fracas.rulesets.pathwalker.catalog import TRIBULATIONS
from fracas.rulesets.pathwalker.sheet import Rulings, Sheet


class Numbers:
    """What a sheet comes to under the rulings. Their own fields are slow to read."""

    def __init__(self, sheet: Sheet, rulings: Rulings) -> None:
        talents = sheet.talents
        self.traits: dict[str, int] = dict(sheet.traits)
        self.full_life = sheet.life or rulings.base_life + sheet.path_bonus + sheet.traits.endurance
        extra = sum([talent.extra_actions for talent in talents.values()])
        self.actions_per_turn = max(1, rulings.actions_per_turn + extra)
        self.move_discount = sum([talent.move_discount for talent in talents.values()])
        #: The Talents that give a die, each with the Traits and kinds of roll that get it.
        self.extra_dice: list[tuple[str, tuple[str, ...]]] = [
            (name, talent.extra_die) for name, talent in talents.items() if talent.extra_die
        ]
        self.most_dice = most = rulings.most_dice
        #: By the number of dice.
        self.rolls = [successes(dice, 6, rulings.success_face) for dice in range(most + 1)]
        self.dodge_margin = rulings.dodge_margin
        self.endure_margin = rulings.endure_margin
        self.counter_margin = rulings.counter_margin
        self.endure_percent = rulings.endure_percent
        self.move_cost = rulings.move_cost
        self.most_overexertions = rulings.most_overexertions
        self.enemies_roll = rulings.enemy_turn == "rolled"
        self.counters_need_reach = rulings.counter_reach == "weapon"
        self.most_heals: int | None = rulings.heals_per_fight


Character = Combatant[Sheet, Rulings, Numbers]
saved = Saved("pathwalker")

LIFE: Final = Health("life", "Life", lambda who: who.numbers.full_life)
ACTIONS: Final = Counter("actions", lambda who: who.numbers.actions_per_turn)
SPARE_DIE_SPENT: Final = Counter("spare_die_spent")
#: Counted only while a ruling limits them, so that exact odds have no more cases than they need.
HEALS_USED: Final = Counter("heals_used")
#: The rest that stands for the next evening of play.
EVENING: Final = "evening"


def defenses_in_words(rulings: Rulings) -> dict[str, str]:
    def beat(margin: int) -> str:
        return "Match it" if not margin else "Beat it" if margin == 1 else f"Beat it by {margin}"

    percent = rulings.endure_percent
    left = {0: "nothing", 50: "half"}.get(percent, f"{percent}% of it")
    return {
        "dodge": f"{beat(rulings.dodge_margin)} with Swiftness, and take nothing.",
        "endure": f"{beat(rulings.endure_margin)} with Endurance, and take {left}.",
        "counter": f"{beat(rulings.counter_margin)}, and turn it on the attacker. "
        "Fail, and take it all.",
        "take": "Take it all, with no roll.",
    }


DEFENSE: Final = Question(
    "defense",
    ("dodge", "endure", "counter", "take"),
    "How do you meet the hit?",
    "whoever is hit",
)
ENDURE: Final = Question("endure", ("yes", "no"), "Try to Endure it?", "whoever fails a Dodge")
CLASH: Final = Question(
    "clash",
    ("cancel", "counter", "attack", "both"),
    "What comes of the clash?",
    "the GM",
    means={
        "cancel": "Nobody is hurt.",
        "counter": "The Counter stands.",
        "attack": "The Counter fails.",
        "both": "Both are hurt.",
    },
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
TRIBULATION: Final = Question(
    "tribulation",
    tuple(TRIBULATIONS),
    "Which do you try to shake off?",
    "one who has several",
    open=True,
)
