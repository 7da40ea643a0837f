"""Dice on their own."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from fracas.dice.notation import parse
from fracas.dice.rolls import Total, throw


@dataclass(frozen=True)
class DiceRoll:
    #: The notation as it was read, and any words after it.
    expression: str
    label: str
    faces: tuple[int, ...]
    total: int
    #: The faces and the numbers added, as in `[4 2] + 1`.
    arithmetic: str


@dataclass(frozen=True)
class DiceOdds:
    expression: str
    label: str
    #: The chance of each total that can come up, in rising order.
    distribution: Mapping[int, Fraction]
    mean: Fraction

    def to_json(self) -> dict[str, Any]:
        """Plain data, with each fraction as text."""
        return {
            "expression": self.expression,
            "distribution": {str(total): str(p) for total, p in self.distribution.items()},
            "mean": str(self.mean),
        }


def roll(notation: str, *, seed: int | None = None) -> DiceRoll:
    """Roll dice, such as `4d6kh3` or `1d20+6 dex save`. Raises MalformedError for other text."""
    dice = parse(notation)
    faces = throw(dice.dice, Random(None if seed is None else str(seed)).random)
    return DiceRoll(str(dice), dice.label, tuple(faces), dice.total(faces), dice.arithmetic(faces))


def dice_odds(notation: str) -> DiceOdds:
    """The exact distribution of dice notation. Raises TooLargeError if that would take long."""
    dice = parse(notation)
    total = Total(dice)
    cases = total.cases()
    distribution = {value: Fraction(weight, total.ways) for value, weight in cases}
    mean = Fraction(sum(value * weight for value, weight in cases), total.ways)
    return DiceOdds(str(dice), dice.label, distribution, mean)
