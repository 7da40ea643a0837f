"""The tracks, questions and derived numbers that Axiom's rules share."""

from typing import Final, cast

from fracas.engine.effects import Effect
from fracas.engine.questions import Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Saved
from fracas.engine.tracks import Counter, Health
from fracas.rulesets.axiom.catalog import CRITICALS, Catalog
from fracas.rulesets.axiom.condition_keys import Condition
from fracas.rulesets.axiom.sheet import ATTRIBUTES, ZONES, Rulings, Sheet


class Numbers:
    """What every roll reads of a sheet and the rulings, whose own fields are slow to read."""

    def __init__(self, sheet: Sheet, rulings: Rulings) -> None:
        self.attributes: dict[str, int] = {name: getattr(sheet, name) for name in ATTRIBUTES}
        self.talents: dict[str, int] = sheet.talents
        self.favored: tuple[str, ...] = sheet.favored_save
        self.armor = sheet.armor
        self.shield = int(sheet.shield)
        self.defense = sheet.defense or 0
        self.armor_penalty = sheet.armor if rulings.armor_penalty else 0
        self.full_wild_die = rulings.wild_die == "full"
        self.weapon_criticals = rulings.weapon_criticals
        self.actions_per_turn = rulings.actions_per_turn
        self.success_face = rulings.success_face
        self.base_health = rulings.base_health
        self.base_defense = rulings.base_defense
        self.condition_margin = rulings.condition_margin
        self.usual_save = rulings.usual_save
        self.fatigue = rulings.fatigue
        self.thresholds: dict[object, int] = {}


Character = Combatant[Sheet, Rulings, Numbers]
Targets = tuple[Character, ...]
saved = Saved("axiom")

SHORT_REST, LONG_REST = "short rest", "long rest"


def catalog_of(who: Character) -> Catalog:
    catalog: Catalog = who.state.setup.catalog
    return catalog


def rules_of(who: Character, name: str) -> Condition | None:
    return cast("Condition | None", who.state.setup.all_conditions.get(name))


def suffered(who: Character) -> list[tuple[Effect, Condition]]:
    return cast("list[tuple[Effect, Condition]]", who.conditions)


def worst_on(who: Character, name: str) -> tuple[str, int]:
    """The condition that takes the most from an Attribute, and how much. It stops at 0."""
    worst, lost = "", 0
    for effect, condition in suffered(who):
        if condition.lost.get(name, 0) > lost:
            worst, lost = effect.name, condition.lost[name]
    return worst, min(lost, who.numbers.attributes[name])


def attribute(who: Character, name: str) -> int:
    """Body, Speed or Wit, less the worst Condition on it."""
    score = who.numbers.attributes[name]
    return score - worst_on(who, name)[1] if who.conditions else score


def cover_of(who: Character) -> tuple[str, int]:
    """The condition that is the best cover, and what it adds to a shield, which is cover too."""
    best, most = "", who.numbers.shield
    for effect, condition in suffered(who):
        if (condition.cover or 0) > most:
            best, most = effect.name, condition.cover or 0
    return best, most - who.numbers.shield


def defense(who: Character) -> int:
    numbers = who.numbers
    own = numbers.defense or (
        numbers.base_defense + (attribute(who, "speed") + numbers.armor) // 3 + numbers.shield
    )
    return own + cover_of(who)[1] if who.conditions else own


HEALTH: Final = Health(
    "health",
    "Health",
    lambda who: who.sheet.health or who.numbers.base_health + attribute(who, "body"),
)
#: How many Primary Actions of this Turn are used.
ACTED: Final = Counter("acted")
MINOR_USED: Final = Counter("minor_used")
MOVED: Final = Counter("moved")
REACTED: Final = Counter("reacted")
#: From the end of a fight until one's next Turn, if it should go on.
AT_EASE: Final = Counter("at_ease")
#: Effects made, or Turns taken, while Clear; and effects made since.
CLEAR_USED: Final = Counter("clear_used", lasting=True)
STRAIN: Final = Counter("strain", lasting=True)
#: Whether Strain has left an effect with only the Attribute to roll.
ATTRIBUTE_ONLY: Final = Counter("attribute_only", lasting=True)
RALLIED: Final = Counter("rallied", lasting=True)
RALLY_FAILED: Final = Counter("rally_failed", lasting=True)
NEEDS_LONG_REST: Final = Counter("needs_long_rest", lasting=True)
COUNTERS: Final = (
    ACTED,
    MOVED,
    REACTED,
    CLEAR_USED,
    STRAIN,
    RALLIED,
    RALLY_FAILED,
    NEEDS_LONG_REST,
    ATTRIBUTE_ONLY,
    MINOR_USED,
    AT_EASE,
)


def actions_left(who: Character) -> int:
    return max(0, who.numbers.actions_per_turn - who[ACTED])


def use_action(who: Character) -> None:
    if actions_left(who):
        who.add(ACTED, 1)


_CASTER = "the practitioner"
NOBODY: Final = "nobody"
CRITICAL: Final = Question(
    "critical",
    tuple(dict.fromkeys(option for row in CRITICALS.values() for option in row)),
    "A critical! What does it do?",
    _CASTER,
    means={
        "double": "Twice the damage, or twice the boon.",
        "advantage": "Advantage on your next roll against them, or along with the boon.",
        "condition": "They must Save against the condition too.",
        "harder": "The Save against its condition is 2 harder.",
        "widen": "It reaches a band farther.",
        "longer": "It lasts a scene longer.",
        "another": "One more ally gets it too.",
        "second": "A second area defense comes with it.",
        "no_save": "They get no Save.",
        "worsen": "The Condition is Moderate, not Minor.",
    },
)
WEAPON_CRITICAL: Final = Question(
    "critical",
    ("double", "advantage", "attack"),
    "A critical! What does it do?",
    "one who hits with a weapon",
    means={
        "double": "Twice the damage.",
        "advantage": "Advantage on your next attack on them.",
        "attack": "Attack an enemy beside them, at once.",
    },
)
FUMBLE: Final = Question(
    "fumble",
    ("dropped", "damaged", "ally", "prone"),
    "A fumble! What goes wrong?",
    "the GM",
    means={
        "dropped": "Picking the weapon up takes a Minor Action.",
        "damaged": "The weapon rolls one die fewer.",
        "ally": "An ally beside the attacker takes the roll's damage.",
        "prone": "The attacker falls.",
    },
)
CONDITION: Final = Question(
    "condition", ("yes", "no"), "Deliver the condition too?", "the attacker"
)
MINOR_CONDITION: Final = Question(
    "condition",
    ("no", "yes"),
    "Deliver a Minor Condition too?",
    "the practitioner, if the power names none",
    aside=True,
)
EXCESS: Final = Question(
    "excess",
    ("damage", "range", "target", "save", "duration"),
    "Spend a spare success, in place of one damage?",
    _CASTER,
    aside=True,
    means={
        "range": "It also catches enemies a band farther.",
        "target": "It also catches one whom you name.",
        "save": "The Save against its condition is 1 harder.",
        "duration": "What it leaves lasts a step longer.",
    },
)
SAVE: Final = Question(
    "save",
    ("speed", "body"),
    "Which Save?",
    "each target of an area",
    means={"speed": "Speed + Acrobatics, less armor.", "body": "Body + Fortitude."},
)
ABSORB: Final = Question(
    "absorb", ("yes", "no"), "Use your Reaction to absorb it?", "each who could"
)
TARGET: Final = Question("target", (NOBODY,), "Who else does it reach?", _CASTER, open=True)
SECOND: Final = Question("second", ZONES, "Which second defense?", _CASTER)
CAST: Final = Question("cast", ("yes", "no"), "Go ahead with it?", "one who improvises")
QUESTIONS: Final = (
    CRITICAL,
    CONDITION,
    MINOR_CONDITION,
    EXCESS,
    SAVE,
    ABSORB,
    TARGET,
    SECOND,
    CAST,
    WEAPON_CRITICAL,
    FUMBLE,
)
