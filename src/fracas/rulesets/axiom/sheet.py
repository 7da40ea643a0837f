"""Axiom's sheet and rulings."""

from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from fracas.engine.models.areas import AreaRulings
from fracas.engine.models.base import Model
from fracas.engine.models.fields import Dice, Label, Named, NamedOrListed, Rounding, Several, Word
from fracas.engine.models.forms import Folded, Marks, Means, OnlyWith, Pick
from fracas.engine.models.rulings import stated, stated_table

Attribute = Literal["body", "speed", "wit"]
Category = Literal["force", "resonance", "form"]
Range = Literal["touch", "close", "near", "far", "distant"]
Area = Literal["small", "medium", "large"]
Severity = Literal["minor", "moderate", "major"]
Duration = Literal["instant", "scene", "short_rest", "persistent"]
Defense = Literal["save_bonus", "absorption", "resistance", "ward"]
AreaDefense = Literal["protective_zone", "ward_field", "barrier"]
Boon = Literal["bonus_dice", "advantage", "threshold_reduction"]
Bane = Literal["dice_penalty", "disadvantage", "threshold_increase", "condition"]
EffectName = Literal["attack", Defense, AreaDefense, Boon, Bane, "heal"]

ATTRIBUTES: tuple[str, ...] = get_args(Attribute)
CATEGORIES: tuple[str, ...] = get_args(Category)
RANGES: tuple[str, ...] = get_args(Range)
AREAS: tuple[str, ...] = get_args(Area)
SEVERITIES: tuple[str, ...] = get_args(Severity)
DURATIONS: tuple[str, ...] = get_args(Duration)
DEFENSES: tuple[str, ...] = get_args(Defense)
ZONES: tuple[str, ...] = get_args(AreaDefense)
BOONS: tuple[str, ...] = get_args(Boon)
BANES: tuple[str, ...] = get_args(Bane)
HOSTILE = ("attack", *BANES)
#: For `removes`: whichever of the target's conditions is the most severe.
WORST = "worst"

#: These end when they are used, or else with the scene.
ONE_USE = ("save_bonus", "ward", *BOONS, "disadvantage", "threshold_increase")
LASTING = (*ONE_USE, "resistance", *ZONES, "dice_penalty", "condition")
DECLARE_A_ROLL = (*BOONS, "dice_penalty", "disadvantage", "threshold_increase")
DECLARE_A_DANGER = ("save_bonus", "protective_zone")
#: The effects that read each key. Any zone may come to read them, by a critical's `second`.
READ_BY: dict[str, tuple[str, ...]] = {
    "dice": ("save_bonus",),
    "radius": ZONES,
    "category": ("ward",),
    "severity": ("condition",),
    "condition": ("attack", "condition"),
    "removes": ("heal",),
    "area": (*HOSTILE, *BOONS, "heal"),
    "duration": ("attack", *LASTING),
    "damage_type": (*HOSTILE, "resistance", *ZONES),
    "applies_to": (*DECLARE_A_ROLL, "save_bonus", *ZONES),
    "save": (*HOSTILE, *ZONES),
    "save_threshold": HOSTILE,
}
#: Those for which a form shows it unasked. The others that read it do well without.
NEEDED_BY = READ_BY | {
    "duration": LASTING,
    "damage_type": ("attack", "resistance", "ward_field"),
    "applies_to": (*DECLARE_A_ROLL, *DECLARE_A_DANGER),
    "save": (),
    "save_threshold": (),
}
_RANGED = [effect for effect in get_args(EffectName) if effect not in ZONES]
_EFFECTS = {
    "attack": "deals its successes as damage",
    "save_bonus": "more dice on the next Save against a danger",
    "absorption": "a Reaction that takes damage off one hit",
    "resistance": "less from one type of damage",
    "ward": "cancels the next power of one category",
    "protective_zone": "allies inside Save better, and enemies are hindered",
    "ward_field": "resistance for all who are inside",
    "barrier": "a wall that is hard to cross or to attack through",
    "bonus_dice": "one more die on an ally's next roll of a kind",
    "advantage": "on an ally's next roll of a kind, one more face succeeds",
    "threshold_reduction": "an ally's next roll of a kind needs one success fewer",
    "dice_penalty": "one die fewer on an enemy's rolls of a kind",
    "disadvantage": "on an enemy's next roll of a kind, one face fewer succeeds",
    "threshold_increase": "an enemy's next roll of a kind needs one success more",
    "condition": "gives an enemy a condition, or lowers an Attribute",
    "heal": "restores its successes in Health",
}
EFFECTS = Means(_EFFECTS)


def _by_effect(key: str) -> Marks:
    """A form has a power's key only for the effects that read it."""
    unless = {"effect": NEEDED_BY[key]} if NEEDED_BY[key] else {}
    return Marks(OnlyWith(effect=READ_BY[key]), Folded(**unless))


Score = Annotated[int, Field(ge=0, le=30)]
Threshold = Annotated[int, Field(ge=1, le=30)]
DamageName = Annotated[Label, Pick("damage_type")]
#: The name of a condition, or an Attribute for a Condition on that.
ConditionName = Annotated[Label, Pick("condition", closed=True)]
Declared = Annotated[
    Label,
    Pick("applies_to", when={"effect": DECLARE_A_ROLL}),
    Pick("danger", when={"effect": DECLARE_A_DANGER}),
]


class Power(Model):
    """What is not given comes from a ready-made power of the same name, then from the tradition."""

    tradition: Annotated[Label | None, Pick("tradition", closed=True)] = None
    focus: Annotated[Label | None, Pick(names_in="foci", closed=True)] = None
    effect: Annotated[Several[Word[EffectName]], EFFECTS] = ()
    range: Annotated[Word[Range] | None, Folded(effect=_RANGED, counters=())] = None
    area: Annotated[Word[Area] | None, _by_effect("area")] = None
    duration: Annotated[Word[Duration] | None, _by_effect("duration")] = None
    damage_type: Annotated[DamageName | None, _by_effect("damage_type")] = None
    condition: Annotated[Label | None, Pick("condition"), _by_effect("condition")] = None
    severity: Annotated[
        Word[Severity] | None, _by_effect("severity"), Folded(condition=ATTRIBUTES)
    ] = None
    removes: Annotated[
        Label | None, Pick(words=[WORST]), Pick("condition", closed=True), _by_effect("removes")
    ] = Field(default=None, description="A condition that it ends, in place of healing.")
    applies_to: Annotated[Declared | None, _by_effect("applies_to")] = None
    category: Annotated[Word[Category] | None, _by_effect("category")] = Field(
        default=None, description="What a Ward stops."
    )
    dice: Annotated[int | None, _by_effect("dice")] = Field(
        default=None, ge=1, le=10, description="The size of a Save Bonus."
    )
    radius: Annotated[Word[Literal["near", "far"]] | None, _by_effect("radius")] = None
    counters: Annotated[Label | None, Pick("counters"), Folded()] = Field(
        default=None,
        title="Breaks",
        description="Any barrier, or one by its name. It needs no effect.",
    )
    save: Annotated[Word[Attribute] | None, _by_effect("save")] = None
    save_threshold: Annotated[Threshold | None, _by_effect("save_threshold")] = None
    threshold: Annotated[Threshold | None, Folded()] = Field(
        default=None, description="In place of the one worked out."
    )


class Perk(Model):
    effect: Annotated[
        Word[Literal[Boon, Bane, "heal"]], Means(_EFFECTS | {"heal": "restores Health"})
    ]
    heal: Annotated[Dice | None, OnlyWith(effect=("heal",))] = Field(
        default=None, title="Heals", description="A number, or dice."
    )
    uses: int = Field(default=1, ge=1, le=100)
    per: Word[Literal["scene", "short_rest", "long_rest"]] = "short_rest"
    range: Word[Range] | None = None
    applies_to: Annotated[Declared | None, _by_effect("applies_to")] = None
    condition: Annotated[Label | None, Pick("condition"), _by_effect("condition")] = None
    # A perk has no tradition to take its Save from.
    save: Annotated[Word[Attribute] | None, OnlyWith(effect=BANES)] = None
    save_threshold: Annotated[Threshold | None, _by_effect("save_threshold")] = None


class Weapon(Model):
    attribute: Word[Literal["body", "speed"]]
    talent: Annotated[Label, Pick("weapon_talent"), Pick(names_in="talents", closed=True)] = (
        "strike"
    )
    range: Word[Range] = "close"
    bonus: Score = Field(default=0, description="More damage.")
    damage_type: DamageName | None = None
    condition: Annotated[ConditionName | None, Folded()] = Field(
        default=None, description="A hit with successes to spare can inflict it."
    )
    save: Annotated[Word[Attribute] | None, OnlyWith(condition=())] = Field(
        default=None, description="Against its condition. Body if left empty."
    )
    save_threshold: Annotated[Threshold | None, OnlyWith(condition=())] = Field(
        default=None, description="Usually 2 if left empty."
    )


class Sheet(Model):
    body: Score
    speed: Score
    wit: Score
    talents: Annotated[dict[Label, Score], Pick("talents")] = Field(
        default_factory=dict, description="Dice added to rolls. A caster needs their tradition's."
    )
    foci: Annotated[dict[Label, Score], Pick("foci")] = Field(
        default_factory=dict, description="Under any name. A power adds the dice of one Focus."
    )
    favored_save: Several[Word[Attribute]] = Field(default=(), description="It has one more die.")
    armor: int = Field(default=0, ge=0, le=3, description="0 to 3.")
    shield: bool = False
    defense: Threshold | None = Field(default=None, description="Worked out if left empty.")
    health: int | None = Field(
        default=None, ge=1, le=10_000, description="Usually 20 + Body if left empty."
    )
    resists: Several[DamageName] = ()
    vulnerable: Several[DamageName] = ()
    weapons: Named[Weapon] = Field(default_factory=dict)
    powers: Annotated[NamedOrListed[Power], Pick("powers")] = Field(
        default_factory=dict, description="Ready-made in the catalog, or under a name of your own."
    )
    perks: Named[Perk] = Field(
        default_factory=dict, description="Boons, banes and healing that need no roll."
    )

    @cached_property
    def kept(self) -> list[Any]:
        """The last catalog that its powers were read under, and what they came to."""
        return []


TableThreshold = Annotated[int, Field(ge=1, le=10)]


class RangeThresholds(Model):
    touch: TableThreshold = 1
    close: TableThreshold = 2
    near: TableThreshold = 2
    far: TableThreshold = 3
    distant: TableThreshold = 4


class BurstThresholds(Model):
    touch: TableThreshold = 3
    close: TableThreshold = 3
    near: TableThreshold = 3
    far: TableThreshold = 4
    distant: TableThreshold = 5


class AreaThresholds(Model):
    small: TableThreshold = 3
    medium: TableThreshold = 4
    large: TableThreshold = 5


class DurationThresholds(Model):
    instant: TableThreshold = 1
    scene: TableThreshold = 2
    short_rest: TableThreshold = 4
    persistent: TableThreshold = 5


class DefenseThresholds(Model):
    save_bonus: TableThreshold = 1
    absorption: TableThreshold = 1
    resistance: TableThreshold = 3
    ward: TableThreshold = 4


class Rulings(AreaRulings):
    wild_die: Annotated[
        Word[Literal["full", "plain"]],
        Means({"full": "6 counts twice, and 1 takes one away", "plain": "it counts as any die"}),
    ] = Field(
        default="full",
        description="Whether the Wild Die's 6 is two successes and its 1 takes one away.",
    )
    criticals: bool = Field(default=True, description="Whether a Wild 6 makes a power critical.")
    weapon_criticals: bool = Field(
        default=False,
        description="Whether the Wild Die gives weapons criticals and fumbles.",
    )
    fatigue: bool = Field(default=False, description="Whether Mystic Fatigue is played.")
    clear_counts: Word[Literal["effects", "turns"]] = Field(
        default="effects", description="What uses up the Clear state."
    )
    backlash: Word[Literal["strained", "always"]] = Field(
        default="strained", description="Whether Backlash needs the practitioner to be Strained."
    )
    half_damage: Rounding = Field(
        default="down", description="How damage is rounded when a Save halves it."
    )
    area_needs_threshold: bool = Field(
        default=True, description="Whether an area attack must meet its Threshold to do anything."
    )
    armor_penalty: bool = Field(
        default=True, description="Whether armor takes dice from powers and Speed Saves."
    )
    long_rest_after_rally: bool = Field(
        default=True, description="Whether a short rest is not enough for one who has Rallied."
    )
    actions_per_turn: int = Field(
        default=1, ge=1, le=3, description="How many Primary Actions a Turn has."
    )

    success_face: int = stated(
        5,
        3,
        5,
        "The lowest face that counts as a success. It is one lower with Advantage, and one higher "
        "with Disadvantage.",
    )
    base_health: int = stated(20, 1, 1000, "Health before Body is added.")
    base_defense: int = stated(1, 1, 10, "Defense before Speed, armor and a shield are added.")
    critical_times: int = stated(2, 1, 5, "What a critical multiplies damage by.")
    vulnerable_times: int = stated(
        2, 1, 5, "What a vulnerability multiplies damage by, unless a catalog says otherwise."
    )
    resistance: int = stated(2, 0, 10, "What Resistance takes off damage.")
    condition_margin: int = stated(
        2, 0, 10, "How many successes above Defense a hit needs to deliver a condition."
    )
    usual_save: int = stated(2, 1, 10, "The Threshold of a Save for which nothing gives another.")
    barrier_save: int = stated(3, 1, 10, "The Threshold of the Save to cross a barrier.")
    rally_save: int = stated(3, 1, 10, "The Threshold of the Save to Rally.")
    medicine_threshold: int = stated(2, 1, 10, "What Medicine needs. On oneself it needs 1 more.")
    range_thresholds: RangeThresholds = stated_table(
        RangeThresholds, "What a power on one target needs, by its range, unless it is an attack."
    )
    burst_thresholds: BurstThresholds = stated_table(
        BurstThresholds, "What a power with an area needs, by its range."
    )
    area_thresholds: AreaThresholds = stated_table(
        AreaThresholds, "What a power with an area needs, by its size."
    )
    duration_thresholds: DurationThresholds = stated_table(
        DurationThresholds, "What a power needs, by how long it lasts."
    )
    defense_thresholds: DefenseThresholds = stated_table(
        DefenseThresholds, "What each defense on one target needs."
    )
