"""Dice on their own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any

from fracas.dice.notation import parse
from fracas.dice.readings import reading
from fracas.dice.rolls import Total, throw

#: The distribution of exploding dice runs until what is left is under this.
_LEFT = Fraction(1, 10**12)


@dataclass(frozen=True)
class DiceRoll:
    """One roll of a dice expression, from `roll`."""

    #: The notation as it was read, and any words after it.
    expression: str
    label: str
    #: In the order thrown: dice that are added or rolled again follow those first picked up.
    faces: tuple[int, ...]
    #: With `vs`, the first less the second; with `6x`, the six together.
    total: int
    #: The faces and the numbers added, as in `[4 2] + 1`.
    arithmetic: str
    #: The total of each roll of a `6x`, and of each side of a `vs`.
    totals: tuple[int, ...] = ()
    #: Each roll with its result, as in `[4 2] + 1 = 7`.
    results: tuple[str, ...] = ()
    #: How it was read, in words; empty for dice and numbers that are simply added.
    reading: str = ""


@dataclass(frozen=True)
class DiceOdds:
    """The exact odds of a dice expression, from `dice_odds`."""

    expression: str
    label: str
    #: The chance of each total that can come up, in rising order. With `vs`, a total is the first
    #: less the second.
    distribution: Mapping[int, Fraction]
    mean: Fraction
    #: The chance of the totals of exploding dice that are too far out to be listed.
    beyond: Fraction = Fraction(0)
    #: With `vs`, the chances that the first is `higher`, `equal` and `lower`.
    chances: Mapping[str, Fraction] = field(default_factory=dict)
    reading: str = ""
    #: The part of `beyond` that lies under the listed totals.
    _below: Fraction = field(default=Fraction(0), repr=False)

    def likely(self) -> Mapping[int, Fraction]:
        """Without the long tails of exploding dice, which would squeeze the rest in a chart."""
        if not self.beyond:
            return self.distribution
        least = max(self.distribution.values()) / 2000
        likely = [total for total, chance in self.distribution.items() if chance >= least]
        return {t: p for t, p in self.distribution.items() if likely[0] <= t <= likely[-1]}

    def to_json(self) -> dict[str, Any]:
        """Plain data, with each fraction as text."""
        return {
            "expression": self.expression,
            "label": self.label,
            "reading": self.reading,
            "distribution": {str(total): str(p) for total, p in self.distribution.items()},
            "mean": str(self.mean),
            "beyond": str(self.beyond),
            **{outcome: str(chance) for outcome, chance in self.chances.items()},
        }


def roll(notation: str, *, seed: int | None = None) -> DiceRoll:
    """Roll dice, such as `4d6kh3` or `1d20+6 dex save`. Raises MalformedError for other text."""
    dice = parse(notation)
    random = Random(None if seed is None else str(seed)).random
    throws = [throw(dice, random) for _ in range(dice.times)]
    return DiceRoll(
        str(dice),
        dice.label,
        faces=tuple(face for faces in throws for face in faces),
        total=sum(map(dice.total, throws)),
        arithmetic="; ".join(map(dice.arithmetic, throws)),
        totals=tuple(total for faces in throws for total in dice.totals(faces)),
        results=tuple(map(Total(dice).arithmetic, throws)),
        reading=reading(dice),
    )


def dice_odds(notation: str) -> DiceOdds:
    """The exact distribution of dice notation. Raises TooLargeError if that would take long."""
    from fracas.dice import distributions

    dice = parse(notation)
    weights, ends, _ = distributions.totals(dice, _LEFT)
    ways = sum(weights.values())
    distribution = {total: Fraction(w, ways) for total, w in weights.items() if total not in ends}
    beyond = Fraction(sum(weights[end] for end in ends), ways)
    mean = Fraction(sum(total * weight for total, weight in weights.items()), ways)
    chances = {}
    if dice.against is not None:
        signs = distributions.clamped(dice, -1, 1).weights if ends else weights
        for outcome, sign in ("higher", 1), ("equal", 0), ("lower", -1):
            weight = sum(w for total, w in signs.items() if (total > 0) - (total < 0) == sign)
            chances[outcome] = Fraction(weight, sum(signs.values()))
    mean = distributions.mean(dice) if ends else mean
    below = Fraction(sum(weights[end] for end in ends if end < min(distribution)), ways)
    said = reading(dice)
    return DiceOdds(str(dice), dice.label, distribution, mean, beyond, chances, said, below)
