"""Balancing by whichever of several numbers can reach the target."""

from collections.abc import Iterable
from contextlib import suppress

from fracas.analysis.simulation.balancing import COARSE
from fracas.analysis.simulation.searching import Search, Stopped

#: After so many numbers whose steps jump over the target, the nearest of them will do.
_MOST_COARSE = 8


def _miss(search: Search) -> float:
    return search.miss(search.nearest())


def is_near(search: Search) -> bool:
    """A sure win is not near 95%, though 85% is near 80%. A value of 0 is a last resort."""
    if search.nearest() == 0 != search.was or not search.has_reached():
        return False
    return _miss(search) <= min(COARSE, search.target / 2, (1 - search.target) / 2)


def choose(searches: Iterable[Search]) -> Search | None:
    """The first that comes near the target within its usual range, or else the nearest.

    A number that cannot reach the target costs only the fights at the two ends of its range. An
    end may be on the target itself, though no value is beyond it.
    """
    begun: list[Search] = []
    reaching: list[Search] = []
    with suppress(Stopped):
        for search in searches:
            begun.append(search)
            if search.straddles():
                reaching.append(search)
                search.close_in(search.values)
            if is_near(search):
                search.settle(COARSE)
            if is_near(search):
                return search
            if len(reaching) == _MOST_COARSE:
                break
    return min(reaching or (own for own in begun if own.tallies), key=_miss, default=None)
