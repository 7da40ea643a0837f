"""Estimates with their 95% intervals."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.959963984540054


@dataclass(frozen=True)
class Rate:
    """A share of the fights, with the bounds of its 95% interval."""

    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Mean:
    """An average over the fights, with the bounds of its 95% interval."""

    mean: float
    low: float
    high: float


def wilson(hits: int, tries: int) -> Rate:
    """Wilson's score interval, which stays sound near 0 and 1."""
    rate, pull = hits / tries, _Z * _Z / tries
    middle = (rate + pull / 2) / (1 + pull)
    reach = _Z * sqrt(rate * (1 - rate) / tries + pull / (4 * tries)) / (1 + pull)
    low = middle - reach if hits else 0.0
    return Rate(rate, low, middle + reach if hits < tries else 1.0)


def mean_of(total: int, squares: int, tries: int, *, signed: bool = False) -> Mean:
    """The normal interval of a mean, from the sum of the values and that of their squares."""
    mean = total / tries
    reach = _Z * sqrt((squares * tries - total * total) / max(1, tries - 1)) / tries
    return Mean(mean, mean - reach if signed else max(0.0, mean - reach), mean + reach)


def paired(gained: int, lost: int, tries: int) -> Mean:
    """The change in a rate, from the pairs that differ each way: Agresti and Min's interval."""
    padded, lead = tries + 2, gained - lost
    reach = _Z * sqrt(gained + lost + 1 - lead * lead / padded) / padded
    change = lead / tries
    low, high = max(-1.0, lead / padded - reach), min(1.0, lead / padded + reach)
    return Mean(change, min(low, change), max(high, change))
