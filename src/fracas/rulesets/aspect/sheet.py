"""The d4 system's sheet and rulings."""

from functools import cache
from itertools import combinations
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    TypeAdapter,
    WithJsonSchema,
    model_validator,
)

from fracas.engine.models import forms
from fracas.engine.models.areas import AreaRulings
from fracas.engine.models.base import Model, whole
from fracas.engine.models.fields import Dice, Label, Name, Named, Rounding, Several, Word
from fracas.engine.models.forms import Folded, OnlyWith, Pick
from fracas.engine.models.mistakes import FieldError
from fracas.engine.models.rulings import stated
from fracas.text import fold, quote, suggest

AspectName = Literal[
    "agility",
    "fortitude",
    "ingenuity",
    "control",
    "presence",
    "endurance",
    "finesse",
    "reflex",
    "poise",
    "discipline",
    "resilience",
    "grit",
    "insight",
    "tact",
    "willpower",
]
ASPECTS: tuple[str, ...] = get_args(AspectName)
Score = Annotated[int, Field(ge=-50, le=50)]
Number = Annotated[int, Field(ge=0, le=10_000)]
Positive = Annotated[int, Field(ge=1, le=10_000)]
DamageName = Annotated[Label, Pick("damage_type")]
Maneuver = Literal["unarmed", "grapple", "shove"]
MANEUVERS: tuple[str, ...] = get_args(Maneuver)
_MANEUVERS_DO = forms.Means(
    {"unarmed": "a strike with no damage die", "grapple": "restrains", "shove": "knocks prone"}
)

ATTRIBUTES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
#: The two attributes of each Aspect. The Aspects are listed in the order of the pairs.
_PAIRS = dict(zip(ASPECTS, combinations(ATTRIBUTES, 2), strict=True))
_AVERAGE = 10


def _attribute(word: str) -> str:
    for short, long in ATTRIBUTES.items():
        if word in (short, long):
            return short
    raise ValueError(f"There is no attribute {quote(word)}. {suggest(word, ATTRIBUTES)}")


def _each_once(given: object) -> object:
    names = [fold(str(name)) for name in given] if isinstance(given, dict) else []
    for short, long in ATTRIBUTES.items():
        if names.count(short) + names.count(long) > 1:
            raise ValueError(f"{long.title()} is given twice.")
    return given


Attributes = Annotated[
    dict[Annotated[Label, AfterValidator(_attribute)], Annotated[int, Field(ge=1, le=60)]],
    BeforeValidator(_each_once),
    Pick(words=ATTRIBUTES, closed=True),
    forms.Means({short: long.title() for short, long in ATTRIBUTES.items()}),
]


class Armor(NamedTuple):
    serious: int = 0
    resists: tuple[str, ...] = ()
    evasion: int = 0

    def __str__(self) -> str:
        resists = f", resists {' and '.join(self.resists)}" if self.resists else ""
        evasion = f", Evasion {self.evasion}" if self.evasion else ""
        return f"Serious +{self.serious}{resists}{evasion}"


ArmorName = Literal["padded", "leather", "chainmail", "plate"]
ARMORS = {
    "padded": Armor(1, ("bludgeoning",)),
    "leather": Armor(2),
    "chainmail": Armor(3, ("slashing",)),
    "plate": Armor(5, ("slashing", "piercing"), -2),
}
_ARMORS_DO = forms.Means({name: str(armor) for name, armor in ARMORS.items()})


@cache
def _number() -> TypeAdapter[int]:
    return TypeAdapter(Number)


def _armor(value: object) -> int | str:
    if not (isinstance(value, str) and value.strip()[:1].isalpha()):
        return _number().validate_python(whole(value))
    if fold(value) not in ARMORS:
        raise ValueError(f"Expected a whole number, or an armor's name. {suggest(value, ARMORS)}")
    return fold(value)


NumberOrArmor = Annotated[
    int | str,
    PlainValidator(_armor),
    WithJsonSchema(
        {"anyOf": [{"type": "integer", "minimum": 0, "maximum": 10_000}, {"enum": list(ARMORS)}]}
    ),
]


class Aspects(Model):
    agility: Score = 0
    fortitude: Score = 0
    ingenuity: Score = 0
    control: Score = 0
    presence: Score = 0
    endurance: Score = 0
    finesse: Score = 0
    reflex: Score = 0
    poise: Score = 0
    discipline: Score = 0
    resilience: Score = 0
    grit: Score = 0
    insight: Score = 0
    tact: Score = 0
    willpower: Score = 0


class Thresholds(Model):
    serious: Positive | None = None
    critical: Positive | None = None


class Means(Model):
    """A weapon or a spell."""

    aspect: Word[AspectName]
    damage: Dice | None = Field(default=None, description="Dice, such as 1d8.")
    type: DamageName | None = Field(default=None, title="Damage type")
    cost: Positive = Field(description="In Load.")
    range: Word[Literal["close", "near", "far", "distant"]] = "close"
    area: Word[Literal["small", "medium", "large"]] | None = None
    resist: Annotated[Word[AspectName] | None, OnlyWith(area=())] = Field(
        default=None, title="Resisted with"
    )
    on_success: Annotated[Word[Literal["half", "none"]], OnlyWith(area=())] = Field(
        default="half", title="Damage if resisted"
    )
    condition: Annotated[
        Name | None, Pick("known_condition"), Pick("condition", when={"area": ()})
    ] = Field(default=None, description="On a wound, or on a failed check.")
    stress_dealt: Annotated[Positive | None, Folded()] = Field(
        default=None, description="On a wound, or on a failed check."
    )

    @property
    def does_something(self) -> bool:
        return bool(self.damage or self.condition or self.stress_dealt)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.area and not self.resist:
            raise FieldError(
                "An area needs `resist`: the Aspect that its targets roll.",
                "resist",
                on_a_form="Pick the Aspect that those in the area roll.",
            )
        if not self.area:
            for key in sorted(self.model_fields_set & {"resist", "on_success"}):
                raise FieldError(
                    f"`{key}` needs an `area`: only an area is resisted by a check.", key
                )
        if not self.does_something:
            raise FieldError(
                "'damage' is missing. Give its dice, such as 1d8.",
                "damage",
                on_a_form="Give its dice, such as 1d8.",
            )
        return self


class Spell(Means):
    heal: Annotated[Dice | None, Folded()] = Field(
        default=None, title="HP healed", description="Dice, in place of damage."
    )
    darts: Annotated[Annotated[int, Field(ge=1, le=20)] | None, Folded()] = Field(
        default=None, description="In place of damage. Each always hits, for 1 HP."
    )

    @property
    def does_something(self) -> bool:
        return super().does_something or bool(self.heal or self.darts)

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        clashes = {
            "heal": ("damage", "darts", "area", "type", "stress_dealt"),
            "darts": ("damage", "area"),
        }
        for kind, keys in clashes.items():
            for key in (key for key in keys if getattr(self, kind) and getattr(self, key)):
                raise FieldError(f"A spell with `{kind}` has no `{key}`. Take one out.", key)
        return self


@cache
def bare_hands(aspect: str) -> Means:
    return Means.model_validate({"aspect": aspect, "damage": 0, "type": "bludgeoning", "cost": 1})


class Sheet(Model):
    aspects: Aspects = Field(default_factory=Aspects)
    attributes: Annotated[Attributes, Folded()] = Field(
        default_factory=dict,
        description="They give each Aspect that is left empty. One that is left out is 10.",
    )
    hp: Positive
    evasion: Number | None = None
    defense_dc: Number | None = Field(
        default=None, title="Defense DC", description="For an object."
    )
    armor: NumberOrArmor = 0
    wears: Annotated[Word[ArmorName] | None, _ARMORS_DO] = None
    shield: bool = False
    thresholds: Thresholds = Field(
        default_factory=Thresholds, description="For wounds. They are worked out if left empty."
    )
    action_bonus: Score = Field(default=1, description="How far below 0 Load starts.")
    advantage: Score = 0
    resists: Several[DamageName] = ()
    immune: Annotated[Several[DamageName], Folded()] = Field(default=(), title="Immune to")
    vulnerable: Annotated[Several[DamageName], Folded()] = Field(default=(), title="Vulnerable to")
    stress_boxes: Annotated[Number, Folded()] = 5
    maneuvers: Annotated[Several[Word[Maneuver]], _MANEUVERS_DO, Folded()] = Field(
        default=(), description="Anyone can try these. The tactics use only those that are listed."
    )
    weapons: Named[Means] = Field(default_factory=dict)
    spells: Named[Spell] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.evasion is None and self.defense_dc is None:
            raise FieldError(
                "'evasion' is missing. An object has `defense_dc` instead.",
                "evasion",
                on_a_form="Fill this in, or for an object its `defense_dc`.",
            )
        if self.evasion is not None and self.defense_dc is not None:
            raise FieldError("Give `evasion` or `defense_dc`, not both.", "defense_dc")
        if self.wears and isinstance(self.armor, str):
            raise FieldError("`armor` and `wears` both name an armor. Take one out.", "armor")
        serious, critical = self.thresholds_with(_AS_WRITTEN, shield=self.shield)
        if self.thresholds.critical and critical < serious:
            raise FieldError(
                f"Critical ({critical}) is below Serious ({serious}).", "thresholds", "critical"
            )
        for name in (*self.weapons, *self.spells):
            if fold(name) in self.maneuvers:
                raise FieldError(f"{quote(name)} is a weapon or a spell here too.", "maneuvers")
        return self

    def score(self, aspect: str) -> int:
        if not self.attributes or aspect in self.aspects.model_fields_set:
            return int(getattr(self.aspects, aspect))
        above = sum(self.attributes.get(name, _AVERAGE) - _AVERAGE for name in _PAIRS[aspect])
        return (above + 1) // 2

    @property
    def worn(self) -> Armor:
        return ARMORS.get(self.wears or str(self.armor), Armor())

    @property
    def all_resisted(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.resists, *self.worn.resists]))

    @property
    def to_hit(self) -> int:
        return max(0, self.evasion + self.worn.evasion) if self.evasion else self.defense_dc or 0

    def thresholds_with(self, rulings: "Rulings", *, shield: bool) -> tuple[int, int]:
        """Serious and Critical."""
        armor = self.worn.serious + (self.armor if isinstance(self.armor, int) else 0)
        armor += rulings.shield_bonus * shield
        serious = self.thresholds.serious or rulings.serious_base + self.score("fortitude") + armor
        return serious, self.thresholds.critical or rulings.critical_times * serious


class Rulings(AreaRulings):
    risk_dice: bool = Field(default=True, description="Whether casters may use Risk Dice.")
    half_damage: Rounding = Field(default="down", description="How halved damage is rounded.")
    area_evasion: bool = Field(
        default=False, description="Whether Evasion is taken off area damage, after the check."
    )
    load_on_resistance: bool = Field(
        default=False, description="Whether Load takes dice from a Resistance Check."
    )
    move_cost: int = Field(
        default=1, ge=0, le=3, description="The Load for movement that costs an action."
    )
    stress_for_hp: bool = Field(
        default=False, description="Whether one may take Stress in place of losing HP."
    )
    last_stand: bool = Field(
        default=False, description="Whether a player who starts a turn at 0 HP makes a last stand."
    )
    maneuver_cost: int = Field(
        default=2, ge=1, le=5, description="The Load for a grapple or a shove."
    )

    check_die: int = stated(4, 2, 12, "The sides of the dice that a check rolls.")
    serious_base: int = stated(
        5, 1, 50, "The Serious threshold before Fortitude and armor are added."
    )
    critical_times: int = stated(2, 1, 10, "How many times Serious the Critical threshold is.")
    shield_bonus: int = stated(1, 0, 10, "What a shield adds to the Serious threshold.")
    scratch_hp: int = stated(1, 0, 10, "The HP that a wound below Serious costs.", "Scratch HP")
    serious_hp: int = stated(2, 1, 10, "The HP that a Serious wound costs.", "Serious HP")
    critical_hp: int = stated(3, 1, 10, "The HP that a Critical wound costs.", "Critical HP")
    stress_per_hp: int = stated(
        2, 1, 5, "The Stress that saves 1 HP, where Stress for HP is played.", "Stress per HP"
    )
    team_action_cost: int = stated(1, 1, 5, "The Load for a boost, a distraction or a combo.")
    team_action_dice: int = stated(1, 1, 3, "The dice that a Team Action gives or takes away.")


#: A sheet is checked before its encounter's rulings are known.
_AS_WRITTEN = Rulings.model_construct()
