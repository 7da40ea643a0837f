"""Team plans: what a whole side agrees on, before each of it weighs its own moves."""

from typing import Final, NamedTuple

from fracas.analysis.tactics.orders import names_of

WEAKEST: Final = "weakest"
DANGEROUS: Final = "most dangerous"
EASIEST: Final = "easiest"
TOUGHEST: Final = "toughest"
HARMLESS: Final = "least dangerous"
SPREAD: Final = "spread"
FOCUS: Final = "focus fire"
HEALER_FIRST: Final = "healer first"
SHOOTERS_FIRST: Final = "shooters first"
GOAL_FIRST: Final = "goal first"
#: The aims for which one walks past other enemies.
FIRSTS: Final = (HEALER_FIRST, SHOOTERS_FIRST, GOAL_FIRST)

LET_THEM_COME: Final = "let them come"
HOLD_GROUND: Final = "hold ground"
STAND_STILL: Final = "stand still"
RUSH: Final = "rush"
HUNT: Final = "hunt shooters"
TOGETHER: Final = "close together"
KEEP_AWAY: Final = "keep away"
SKIRMISH: Final = "skirmish"
GUARD: Final = "guard"
CHARGE: Final = "charge"

HEAL_FIRST: Final = "heal first"
HEAL_EARLY: Final = "heal early"
HEAL_LATE: Final = "heal late"
NO_HEALING: Final = "no healing"
HELP_FIRST: Final = "help first"
ONLY_ATTACK: Final = "only attack"
NO_FRILLS: Final = "no frills"

SPEND: Final = "spend"
SPARE: Final = "items last"
SAVE: Final = "save"


class TeamPlan(NamedTuple):
    """Each part is one of its `PARTS`, or empty for whatever pays at the moment.

    The aim may also be an order of targets, by name.
    """

    ground: str = ""
    aim: str = ""
    support: str = ""
    resources: str = ""


NO_PLAN: Final = TeamPlan()
#: For each part of a plan, its words as tactics are written, and as a GM would say them.
PARTS: Final[dict[str, dict[str, str]]] = {
    "ground": {
        LET_THEM_COME: "let them come, and shoot meanwhile",
        HOLD_GROUND: "hold ground, and never go to them",
        STAND_STILL: "stay where they are, and do not even take cover",
        RUSH: "all run at the nearest enemy, those who shoot too",
        HUNT: "those who fight hand to hand run down the nearest who shoots",
        TOGETHER: "gather, and all close in together",
        KEEP_AWAY: "keep out of their reach",
        SKIRMISH: "close in, while those who shoot step out of melee",
        GUARD: "stay beside the one who must be protected",
        CHARGE: "take the fight to them",
    },
    "aim": {
        FOCUS: "all go for one enemy at a time",
        WEAKEST: "go for the weakest",
        DANGEROUS: "go for the most dangerous",
        EASIEST: "go for whoever falls to the fewest blows",
        TOUGHEST: "go for the one with the most health when unhurt",
        HARMLESS: "go for the least dangerous",
        SPREAD: "go for the least hurt",
        HEALER_FIRST: "go for the healer first",
        SHOOTERS_FIRST: "go for those who shoot first",
        GOAL_FIRST: "go straight for the one on whom the fight hangs",
    },
    "support": {
        HEAL_EARLY: "heal early",
        HEAL_FIRST: "heal whoever is below half before anything else",
        HEAL_LATE: "heal only those who are about to fall",
        NO_HEALING: "lose no time on healing",
        HELP_FIRST: "help each other before attacking",
        ONLY_ATTACK: "do nothing but attack",
        NO_FRILLS: "take the first option whenever the rules offer a choice",
    },
    "resources": {
        SPEND: "spend everything, whatever it costs later",
        SPARE: "keep items until someone is down to a third of their health",
        SAVE: "use no items",
    },
}


def in_words(plan: TeamPlan) -> str:
    """As in `let them come, and shoot meanwhile; go for the weakest`."""
    said = [
        PARTS[part].get(word) or f"of those in reach, go for {', then '.join(names_of(word))}"
        for part, word in zip(PARTS, plan, strict=True)
        if word
    ]
    return "; ".join(said) or "each does what pays best at the moment"


def with_part(plan: TeamPlan, part: str, word: str) -> TeamPlan:
    return TeamPlan(*[word if name == part else plan[n] for n, name in enumerate(PARTS)])
