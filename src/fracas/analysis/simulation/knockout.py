"""Picking the best of several ways to play, from paired trials, by successive elimination."""

from collections.abc import Callable, Mapping, Sequence
from math import fsum, sqrt
from typing import TypeVar

T = TypeVar("T")
#: Has each entrant play so many trials, and gives the score of every one. None after a stop.
Scores = Callable[[list[T], int], Mapping[T, Sequence[float]] | None]

#: A gain of less than this share of the trials is not worth a change.
_NEGLIGIBLE = 0.01
#: In standard errors: how far one may trail and stay in, and how far it must lead to be taken.
_DOUBT, _PROOF = 2.0, 1.0
#: Two that score the same in each of so many trials are one way to play, under two names.
_ALIKE = 60


def knockout(entrants: list[T], play: Scores[T], trials: int, most: int) -> tuple[T, list[T]]:
    """The best, and all that may be better than the first, which wins a near tie.

    Each starts with so many `trials`. Each round doubles those of the ones that could still beat
    the leader, and has room for fewer. None gets more than `most`.
    """
    first = leader = entrants[0]
    promising: dict[T, bool] = {}
    while len(entrants) > 1 and (scores := play(entrants, trials)) is not None:
        own = {each: scores[each][:trials] for each in entrants}
        merits = {}
        for each in entrants:
            gain, error = _gain(own[each], own[entrants[0]])
            if entrants[0] == first != each:
                promising[each] = gain > _NEGLIGIBLE
                gain -= _PROOF * error + _NEGLIGIBLE / 2
            merits[each] = gain
        leader = max(merits, key=merits.__getitem__)
        leads = {each: _gain(own[each], own[leader]) for each in entrants}
        hopes = {each: gain + _DOUBT * error for each, (gain, error) in leads.items()}
        hopeful = [each for each in hopes if hopes[each] > _NEGLIGIBLE]
        if (room := most // trials) <= 1:
            break
        if trials >= _ALIKE:
            ways = {tuple(own[each]): each for each in reversed(hopeful)}
            hopeful = [each for each in hopeful if each in ways.values()]
        staying = sorted(hopeful, key=hopes.__getitem__, reverse=True)[:room]
        entrants = [each for each in entrants if each == leader or each in staying]
        trials *= 2
    return leader, [each for each, good in promising.items() if good]


def _gain(scores: Sequence[float], over: Sequence[float]) -> tuple[float, float]:
    """The mean of the paired differences, and its standard error."""
    gains = [own - other for own, other in zip(scores, over, strict=True)]
    mean = fsum(gains) / len(gains)
    # Two that differ at all can differ in a win, though a few trials may not show it.
    squares = fsum((gain - mean) * (gain - mean) for gain in gains) + any(gains) / 2
    return mean, sqrt(squares) / len(gains)
