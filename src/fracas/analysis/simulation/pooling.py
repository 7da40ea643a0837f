"""The average of a difference over several encounters that were played on separate dice."""

from collections.abc import Sequence
from math import fsum, hypot
from statistics import NormalDist

from fracas.analysis.simulation.differences import RISK
from fracas.analysis.simulation.intervals import Mean

_NORMAL = NormalDist()
#: How many standard errors a 95% interval reaches.
_REACH = _NORMAL.inv_cdf(0.975)


def pooled(differences: Sequence[Mean]) -> Mean:
    """Each counts the same. Their errors are independent, so they add in squares."""
    count = len(differences)
    mean = fsum(own.mean for own in differences) / count
    below = hypot(*(own.mean - own.low for own in differences)) / count
    above = hypot(*(own.high - own.mean for own in differences)) / count
    return Mean(mean, mean - below, mean + above)


def with_error(difference: Mean, error: float) -> Mean:
    """With the interval that it would have under one more standard error, of this size."""
    mean, reach = difference.mean, _REACH * error
    below, above = hypot(mean - difference.low, reach), hypot(difference.high - mean, reach)
    return Mean(mean, mean - below, mean + above)


def is_clear_of_zero(difference: Mean, tests: int) -> bool:
    """Whether its 95% interval still is, once widened by Bonferroni's rule for so many tests."""
    wider = _NORMAL.inv_cdf(1 - RISK / tests / 2) / _REACH
    mean = difference.mean
    return abs(mean) > wider * (mean - difference.low if mean > 0 else difference.high - mean)
