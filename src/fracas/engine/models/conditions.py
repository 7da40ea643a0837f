"""A condition as a file or the GM gives it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from fracas.dice.notation import starts_like_dice
from fracas.dice.rolls import total
from fracas.engine.conditions import ACTION, ATTACK_GIVER, MOVE
from fracas.engine.effects import (
    FIGHT_END,
    ROUND_END,
    SCENE,
    TURN_START,
    Clock,
    end_of_next_turn,
)
from fracas.engine.models.amounts import Amounts, in_words, track_mistakes
from fracas.engine.models.base import Model
from fracas.engine.models.fields import Label, Several, Word, clean_dice
from fracas.engine.models.forms import Folded, Means, OnlyWith, Pick
from fracas.engine.models.mistakes import FieldError, Mistake
from fracas.engine.pools import ALL, INITIATIVE
from fracas.engine.state import Combatant
from fracas.text import counted, listed, quote, suggest, with_article

if TYPE_CHECKING:
    from fracas.engine.ruleset import AnyRuleset

_NEXT_TURN, _GIVERS_TURN, _GIVERS_TURN_END = "next turn", "giver's turn", "giver's turn end"
#: What `until` can be in any game, beside its rests.
MOMENTS = {
    _NEXT_TURN: "until the start of their next turn",
    _GIVERS_TURN: "until the start of the giver's next turn",
    _GIVERS_TURN_END: "until the end of the giver's next turn",
    ROUND_END: "until the end of the round",
    FIGHT_END: "until the fight ends",
    SCENE: "until the scene ends",
}
NO_SURPRISE = "The catalog has a `surprised` of its own. Rename that one."
NOT_FROM_GROUND = "Surprise costs one turn, so no place can give it."
PREVENTS = Means(
    {MOVE: "cannot move", ACTION: "cannot act", ATTACK_GIVER: "cannot attack whoever gave it"}
)


def _spaced(word: str) -> str:
    return re.sub(r"givers?’?s?(?= )", "giver's", word.replace("_", " "))


Spaced = Annotated[Label, AfterValidator(_spaced)]
Modifier = Annotated[int, Field(ge=-20, le=20)]
MOST_TIMES = 100
Times = Annotated[int, Field(ge=1, le=MOST_TIMES)]
#: The name of a condition that must have rules.
KnownCondition = Annotated[Label, Pick("known_condition", closed=True)]


class Condition(Model):
    """What a named condition does to whoever has it, and how long it lasts."""

    rolls: Annotated[dict[Spaced, Modifier], Pick("roll_kind", closed=True)] = Field(
        default_factory=dict, title="Their rolls", description="More or less on the holder's own."
    )
    against: Annotated[dict[Spaced, Modifier], Pick("aimed_roll_kind", closed=True)] = Field(
        default_factory=dict,
        title="Rolls against them",
        description="More or less on rolls that are aimed at the holder.",
    )
    prevents: Annotated[Several[Word[Literal["move", "action", "attack_giver"]]], PREVENTS] = ()
    damage: Amounts | None = Field(default=None, description="As each of their turns starts.")
    heal: Amounts | None = Field(default=None, description="As each of their turns starts.")
    turns: Times | None = Field(default=None, description="It lasts for so many of their turns.")
    rounds: Annotated[Times | None, Folded()] = Field(
        default=None, description="It lasts for so many rounds, from when it is given."
    )
    until: Annotated[Spaced | None, Pick("moment", closed=True)] = None
    ends_with: Annotated[Several[Spaced], Pick("ending_roll"), Folded()] = Field(
        default=(), description="A roll that can end it, as each of their turns starts; or dice."
    )
    needs: Annotated[Annotated[int, Field(ge=1, le=1000)] | None, OnlyWith(ends_with=())] = Field(
        default=None, description="What that roll must reach."
    )

    @classmethod
    @cache
    def surprise(cls) -> Self:
        """The condition that costs its holder their first turn."""
        return cls(prevents=(MOVE, ACTION), turns=1)

    @model_validator(mode="after")
    def _whole(self) -> Self:
        times = [f"`{key}`" for key in ("turns", "rounds", "until") if getattr(self, key)]
        if len(times) > 1:
            raise FieldError(f"{listed(times)} each say how long it lasts. Give only one.", "until")
        if self.needs and not self.ends_with:
            raise FieldError("`needs` is for a roll that ends it. Give `ends_with`.", "ends_with")
        if self.ending_dice:
            low, high = total(self.ending_dice).span()
            if self.ends_with[1:] or not self.needs:
                raise FieldError("Give one roll of dice, and what it `needs`.", "needs")
            if high is not None and high < self.needs:
                raise FieldError(f"{self.ending_dice} gives from {low} to {high}.", "needs")
        return self

    @cached_property
    def on_rolls(self) -> dict[str, int]:
        """By kind of roll, what it adds to the holder's own."""
        return self.rolls

    @cached_property
    def on_rolls_against(self) -> dict[str, int]:
        """By kind of roll, what it adds to those that are aimed at the holder."""
        return self.against

    @cached_property
    def ending_dice(self) -> str:
        """Empty if what ends it is one of the game's own rolls."""
        return next((clean_dice(roll) for roll in self.ends_with if starts_like_dice(roll)), "")

    @property
    def names_its_giver(self) -> bool:
        """Whether its rules need to know who gave it."""
        return ATTACK_GIVER in self.prevents or bool(self.ends_with and not self.ending_dice)

    @property
    def is_harmful(self) -> bool:
        """On the whole."""
        helps = sum(self.on_rolls.values()) - sum(self.on_rolls_against.values())
        return bool(self.prevents or self.damage) or helps < 0

    def clock(self, who: Combatant, giver: Combatant | None) -> Clock | None:
        """For one that `who` gets now. With no giver, it goes by whoever is up."""
        active = who.state.active
        giver = giver or (active[0] if active else None)
        # Before the fight, the opening of the first round is counted as the end of one.
        early = not who.state.order
        if self.turns:
            return end_of_next_turn(who, self.turns)
        if self.rounds:
            by_turn = Clock(TURN_START, active[0], self.rounds) if active else None
            return by_turn or Clock(ROUND_END, left=self.rounds + early)
        if self.until in (_NEXT_TURN, _GIVERS_TURN):
            return Clock(TURN_START, giver if giver and self.until == _GIVERS_TURN else who)
        if self.until == _GIVERS_TURN_END:
            return end_of_next_turn(giver or who)
        if self.until:
            return Clock(self.until, left=1 + (early and self.until == ROUND_END))
        # Nobody rolls between fights, and the giver stays behind.
        return Clock(FIGHT_END) if self.ends_with or self.names_its_giver else None

    def lasts(self) -> str:
        """How long, in words. Empty if it stays."""
        if self.turns:
            return f"for {self.turns} of their turns" if self.turns > 1 else "for their next turn"
        if self.rounds:
            return f"for {counted(self.rounds, 'round')}"
        return MOMENTS.get(self.until, f"until {with_article(self.until)}") if self.until else ""

    def sentences(self, rules: AnyRuleset) -> Iterator[str]:
        """A game that adds keys adds their sentences."""
        if deeds := [deed for deed in self.prevents if deed != ATTACK_GIVER]:
            yield f"No {listed(deeds, 'or')}."
        if ATTACK_GIVER in self.prevents:
            yield "No attack on whoever gave it."
        for kind, change in self.on_rolls.items():
            yield f"{modifier(change, rules)} on {kind} rolls."
        for kind, change in self.on_rolls_against.items():
            yield f"{modifier(change, rules)} on {kind} rolls against them."
        if self.damage:
            yield f"{self.damage_in_words(rules)} as each of their turns starts."
        if self.heal:
            health = in_words(self.heal, rules, rules.healths[0].label)
            yield f"{health} back as each of their turns starts."
        if self.ends_with:
            rolls = self.ending_dice or listed(map(str.title, self.ends_with), "or")
            needs = f", if it reaches {self.needs}" if self.needs else ""
            yield f"A roll of {rolls} as their turn starts can end it{needs}."

    def damage_in_words(self, rules: AnyRuleset) -> str:
        """What it takes each turn, as part of a sentence."""
        damage = self.damage or {}
        return in_words(damage, rules, "damage") + ("" if "" in damage else " lost")

    def explain(self, rules: AnyRuleset) -> str:
        """All that it does, in sentences for the screens."""
        return " ".join(self.sentences(rules))

    def mistakes(self, rules: AnyRuleset, catalog: Any) -> Iterator[Mistake]:
        """What only its game can tell."""
        for key, aimed in (("rolls", False), ("against", True)):
            kinds = roll_kinds(rules, catalog, aimed=aimed)
            for kind in (kind for kind in getattr(self, key) if kind not in kinds):
                message = f"No roll{' at someone' * aimed} is of the kind {quote(kind)}."
                if not kinds:
                    message = f"The rolls of {rules.title} cannot be changed by a condition."
                yield Mistake((key, kind), f"{message} {suggest(kind, kinds)}".strip())
        for key in ("damage", "heal"):
            yield from track_mistakes(key, getattr(self, key) or {}, rules)
        if self.until and self.until not in (known := moments(rules)):
            mend = suggest(self.until, known)
            yield Mistake(("until",), f"It cannot last until {quote(self.until)}. {mend}")
        for roll in () if self.ending_dice else self.ends_with:
            if roll not in rules.ending_rolls:
                mend = suggest(roll, [*rules.ending_rolls, "1d20"])
                yield Mistake(("ends_with",), f"There is no roll called {quote(roll)}. {mend}")


def modifier(change: int, rules: AnyRuleset) -> str:
    return f"{change:+} {rules.unit[abs(change) != 1]}".strip()


def roll_kinds(rules: AnyRuleset, catalog: Any, *, aimed: bool = False) -> dict[str, str]:
    """Each with a few words on it; with `aimed`, those that can be against someone."""
    own = {k: v for k, v in rules.roll_kinds(catalog).items() if not (aimed and k == INITIATIVE)}
    return own | {ALL: "every roll"} if own else {}


def preventable(rules: AnyRuleset) -> dict[str, str]:
    """What `prevents` takes in this game, each with a few words on it."""
    return _preventable(rules.condition)


@cache
def _preventable(model: type[Condition]) -> dict[str, str]:
    schema = model.model_json_schema()["properties"]["prevents"]
    means = schema.get("means", {})
    return {deed: means.get(deed, f"has no {deed}") for deed in schema["items"]["enum"]}


def moments(rules: AnyRuleset) -> dict[str, str]:
    return MOMENTS | {rest: f"until {with_article(rest)}" for rest in rules.rests}


def unknown_conditions(
    named: Iterable[tuple[tuple[str | int, ...], str]], known: Iterable[str]
) -> Iterator[Mistake]:
    """For names that must have rules, each with the keys down to it."""
    for path, name in named:
        if name not in known:
            missing = f"There is no condition {quote(name)}. {suggest(name, known)}"
            yield Mistake(path, f"{missing} A new one goes under `conditions`.")
