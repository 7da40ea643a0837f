"""Pathwalker's sheet and rulings."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from fracas.engine.models.base import Model
from fracas.engine.models.conditions import KnownCondition
from fracas.engine.models.fields import Named, NamedOrListed, Rounding, Several, Word
from fracas.engine.models.forms import Means
from fracas.engine.models.rulings import stated
from fracas.text import fold

Trait = Literal[
    "awareness",
    "charm",
    "endurance",
    "magic",
    "might",
    "sage",
    "subterfuge",
    "survival",
    "swiftness",
]
TRAITS: tuple[str, ...] = get_args(Trait)
RollKind = Literal["attack", "dodge", "endure", "counter", "task", "tribulation"]
Range = Word[Literal["close", "near", "far"]]
Score = Annotated[int, Field(ge=0, le=100)]
Inflicted = Annotated[
    KnownCondition | None, Field(title="Inflicts", description="When its hit lands.")
]


class Traits(Model):
    awareness: Score = 2
    charm: Score = 2
    endurance: Score = 2
    magic: Score = 2
    might: Score = 2
    sage: Score = 2
    subterfuge: Score = 2
    survival: Score = 2
    swiftness: Score = 2


class Weapon(Model):
    trait: Word[Trait]
    range: Range = "close"
    condition: Inflicted = None


class Power(Model):
    range: Range = "close"
    condition: Inflicted = None


class Talent(Model):
    extra_actions: int = Field(default=0, ge=-4, le=5, description="More actions in each turn.")
    move_discount: int = Field(default=0, ge=-5, le=5, description="Fewer actions for each move.")
    extra_die: Several[Word[Literal[Trait, RollKind]]] = Field(
        default=(), description="One more die on these Traits or kinds of roll."
    )


class Sheet(Model):
    traits: Traits = Field(default_factory=Traits)
    life: int | None = Field(default=None, ge=1, le=10_000, description="Worked out if left empty.")
    path_bonus: Score = 0
    path_die: Word[Literal["d4", "d6", "d8", "none"]] | None = Field(
        default=None, description="If left empty, as the ruling on Path Dice says."
    )
    weapons: Named[Weapon] = Field(default_factory=dict)
    powers: Named[Power] = Field(default_factory=dict)
    talents: NamedOrListed[Talent] = Field(default_factory=dict)


def _limit(value: object) -> object:
    """`Model` has tried the value as a whole number already, so words are read from its text."""
    return None if fold(str(value)) in ("none", "null", "no limit", "unlimited") else value


Limit = Annotated[Annotated[int, Field(ge=0, le=100)] | None, BeforeValidator(_limit)]


class Rulings(Model):
    success_face: int = Field(
        default=6, ge=4, le=6, description="The lowest face that counts as a success."
    )
    actions_per_turn: int = Field(
        default=2, ge=1, le=5, description="The game allows several actions, and names no number."
    )
    enemy_turn: Annotated[
        Word[Literal["last", "first", "rolled"]],
        Means({"last": "after the players", "first": "before them", "rolled": "by Combat Flow"}),
    ] = Field(
        default="last",
        description="When the Wayfinder's characters act: together after the players, together "
        "before them, or each by its own Combat Flow.",
    )
    endure_rounding: Rounding = Field(
        default="up", description="How the damage that is left after Enduring is rounded."
    )
    heal_revives: bool = Field(default=True, description="Whether a heal gets the fallen up.")
    counter_target: Annotated[
        Word[Literal["latest", "original"]],
        Means({"latest": "the Counter's successes", "original": "the first attack's"}),
    ] = Field(
        default="latest",
        description="The number to beat after a Counter: its own successes, or the first attack's.",
    )
    counter_reach: Annotated[
        Word[Literal["any", "weapon"]],
        Means({"any": "at any distance", "weapon": "only as far as one could attack"}),
    ] = Field(
        default="any",
        description="Whether a Counter needs a weapon or a Power that reaches the attacker.",
    )
    path_dice: Annotated[
        Word[Literal["players", "all"]], Means({"players": "the party", "all": "everyone"})
    ] = Field(default="players", description="Who has a d6 to heal with, if the sheet gives none.")
    heals_per_fight: Limit = Field(
        default=None,
        description="How often each healer can heal in one fight. If left empty, without limit.",
    )
    overexert_returns: Annotated[
        Word[Literal["rest", "evening"]],
        Means({"rest": "with any rest", "evening": "with the next evening of play"}),
    ] = Field(default="rest", description="When the dice that Overexerting took come back.")

    base_life: int = stated(3, 1, 100, "Life before the Path Bonus and Endurance are added.")
    most_dice: int = stated(10, 1, 20, "The most dice in one roll.")
    dodge_margin: int = stated(1, 0, 3, "How many successes more than the hit a Dodge needs.")
    endure_margin: int = stated(1, 0, 3, "How many successes more than the hit Enduring needs.")
    counter_margin: int = stated(0, 0, 3, "How many successes more than the hit a Counter needs.")
    endure_percent: int = stated(
        50, 0, 100, "The percentage of the damage that is left after Enduring."
    )
    attack_cost: int = stated(1, 1, 5, "The actions that an attack takes.")
    heal_cost: int = stated(1, 1, 5, "The actions that a heal takes.")
    move_cost: int = stated(
        1, 0, 3, "The actions that it takes to go somewhere Near. Far takes twice as many."
    )
    most_overexertions: int = stated(
        3, 0, 5, "How often a player can Overexert one Trait before its dice come back."
    )
