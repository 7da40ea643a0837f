"""Grey Tavern's sheet and rulings."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, model_validator

from fracas.engine.models.base import Model
from fracas.engine.models.conditions import KnownCondition
from fracas.engine.models.fields import Name, Named, Word
from fracas.engine.models.forms import Means, Phrase, Pick
from fracas.engine.models.keys import field_name
from fracas.engine.models.mistakes import FieldError
from fracas.engine.models.rulings import stated
from fracas.text import quote

Energy = Literal["strength", "wit", "awareness", "will"]
ENERGIES: tuple[str, ...] = get_args(Energy)
APPROACHES = ("cutting", "piercing", "battering", "shredding")
#: Each Action Type, and the Vitality that it Harms.
HARMS = {"assault": "body", "reason": "logic", "infiltrate": "senses", "persuasion": "resolve"}
TYPES = tuple(HARMS)
#: The game's words for the Vitalities that it names. That Instinct is `senses` is our guess.
VITALITY_NAMES = {"body": "Might", "senses": "Instinct"}
#: What answers each Action Type.
REACTION_TYPES = {
    "assault": "Defense",
    "reason": "Ignore",
    "infiltrate": "Filtration",
    "persuasion": "Rejection",
}
#: What answers each Approach. The game pairs only Bouncy with Piercing; we pair the rest in order.
REACTION_APPROACHES = dict(zip(APPROACHES, ("sturdy", "bouncy", "hard", "flexible"), strict=True))

Score = Annotated[int, Field(ge=-100, le=1000)]
Bar = Annotated[int, Field(ge=1, le=10_000)]


_ALL = "What stands under All fills whatever is left blank."


class TypeRow(Model):
    attempt: Score | None = None
    result: Score | None = None
    deflection: Score | None = None
    resistance: Score | None = None


class ApproachRow(Model):
    strike: Score | None = None
    effect: Score | None = None
    defense: Score | None = None
    prevention: Score | None = None


class Rows(Model):
    """A table in which `all` fills whatever a row does not give."""

    #: Other words for some of its rows.
    other_words: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _either_word(cls, data: Any) -> Any:
        if not (cls.other_words and isinstance(data, dict)):
            return data
        rows = {key: cls.other_words.get(field_name(key), key) for key in data}
        for key, row in rows.items():
            if row != key and row in map(field_name, data):
                raise FieldError(f"{quote(key)} is another word for `{row}`. Write that.", key)
        return {rows[key]: value for key, value in data.items()}

    @cached_property
    def filled(self) -> dict[str, Any]:
        rows = self.model_dump(exclude_none=True)
        fill = rows.pop("all", None)
        names = [name for name in type(self).model_fields if name != "all"]
        if isinstance(fill, dict):
            return {name: fill | rows[name] for name in names}
        return {name: rows.get(name, fill) for name in names}

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for name, row in self.filled.items():
            cells = type(getattr(self, name)).model_fields if isinstance(row, dict) else ()
            lacking = [name] if row is None else [f"{name}.{c}" for c in cells if c not in row]
            if lacking:
                raise FieldError(
                    f"'{lacking[0]}' is missing. Give it there, or under `all`.",
                    *lacking[0].split("."),
                    on_a_form="Fill this in, here or under `all`.",
                )
        return self


def _type(name: str) -> Any:
    return Field(default_factory=TypeRow, description=f"Answered by {REACTION_TYPES[name]}.")


def _approach(name: str) -> Any:
    answer = REACTION_APPROACHES[name].title()
    return Field(default_factory=ApproachRow, description=f"Answered by {answer}.")


class Types(Rows):
    other_words: ClassVar[Mapping[str, str]] = {"infiltration": "infiltrate"}

    all: TypeRow = Field(default_factory=TypeRow)
    assault: TypeRow = _type("assault")
    reason: TypeRow = _type("reason")
    infiltrate: TypeRow = _type("infiltrate")
    persuasion: TypeRow = _type("persuasion")


class Approaches(Rows):
    all: ApproachRow = Field(default_factory=ApproachRow)
    cutting: ApproachRow = _approach("cutting")
    piercing: ApproachRow = _approach("piercing")
    battering: ApproachRow = _approach("battering")
    shredding: ApproachRow = _approach("shredding")


class Energies(Rows):
    all: Annotated[int, Field(ge=0, le=10_000)] | None = None
    strength: Annotated[int, Field(ge=0, le=10_000)] | None = None
    wit: Annotated[int, Field(ge=0, le=10_000)] | None = None
    awareness: Annotated[int, Field(ge=0, le=10_000)] | None = None
    will: Annotated[int, Field(ge=0, le=10_000)] | None = None


class Vitalities(Rows):
    other_words: ClassVar[Mapping[str, str]] = {
        word.lower(): name for name, word in VITALITY_NAMES.items()
    }

    all: Bar | None = None
    body: Bar | None = Field(default=None, title=VITALITY_NAMES["body"])
    logic: Bar | None = None
    senses: Bar | None = Field(default=None, title=VITALITY_NAMES["senses"])
    resolve: Bar | None = None


class Sheet(Model):
    society: int = Field(ge=1, le=20)
    station: int = Field(ge=1, le=20)
    types: Types = Field(description=_ALL)
    approaches: Approaches = Field(description=_ALL)
    energies: Energies = Field(description=_ALL)
    vitalities: Vitalities = Field(description=_ALL)
    strings: Named[Annotated[Name, Phrase(APPROACHES, ends_in=TYPES)]] = Field(
        default_factory=dict, description="Each is one or more Approaches, and then a Type."
    )
    inflicts: Annotated[
        Named[KnownCondition], Pick(words=APPROACHES), Pick(names_in="strings", closed=True)
    ] = Field(
        default_factory=dict, description="The condition that a hit gives, by Approach or String."
    )

    @property
    def longest_string(self) -> int:
        return min(self.society, self.station)


class EnergyOf(Model):
    cutting: Word[Energy] = "strength"
    piercing: Word[Energy] = "wit"
    battering: Word[Energy] = "awareness"
    shredding: Word[Energy] = "will"


class Rulings(Model):
    damage: Annotated[
        Word[Literal["net", "gross"]], Means({"net": "they come off", "gross": "nothing comes off"})
    ] = Field(default="net", description="Whether Resistance and Prevention come off the damage.")
    spill: bool = Field(
        default=False, description="Whether what an Energy cannot take Harms the Vitality at once."
    )
    tie_hits: bool = Field(default=True, description="Whether equalling the Reaction Score hits.")
    costs: bool = Field(default=True, description="Whether acting and reacting use up Energy.")
    spent: Annotated[
        Word[Literal["out", "passes"]],
        Means({"out": "they drop out", "passes": "they stay in, and pass"}),
    ] = Field(default="out", description="What becomes of one who cannot pay for any action.")
    energy_of: EnergyOf = Field(
        default_factory=EnergyOf, description="The Energy that each Approach uses and Exhausts."
    )
    actions_per_turn: int = Field(
        default=1, ge=1, le=5, description="How many Actions a turn has. A String is one."
    )

    action_die: int = stated(20, 4, 100, "The sides of the die for Action Success.")
    margin_step: int = stated(
        10,
        1,
        50,
        "The margin that makes a hit strong. Twice this makes it great, and three times this "
        "makes it critical.",
    )
    strong_hit_times: int = stated(2, 1, 10, "What a strong hit multiplies its damage by.")
    great_hit_times: int = stated(
        4, 1, 10, "What a great or a critical hit multiplies its damage by."
    )
    action_cost_percent: int = stated(
        50, 0, 200, "The percentage of Result + Effect that the actor pays, rounded up."
    )
    reaction_cost_percent: int = stated(
        25, 0, 200, "The percentage of Resistance + Prevention that the target pays, rounded down."
    )
