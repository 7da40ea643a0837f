"""Exact distributions as whole-number weights. The only module that knows icepool."""

from functools import lru_cache
from math import comb, prod
from typing import Any

import icepool

from fracas.dice.notation import Expression, Term
from fracas.errors import TooLargeError

# Each keeps the slowest accepted expression to a few seconds.
MAX_TOTALS = 2500
MAX_KEEP_WORK = 4_000_000
MAX_FACE_CASES = 200_000


def totals(expression: Expression) -> dict[int, int]:
    """Each total that can come up, in rising order, with its weight."""
    _check_size(expression)
    die: Any = icepool.Die([expression.modifier])
    for term in expression.terms:
        die = die + _term(term) if term.sign > 0 else die - _term(term)
    return {int(total): weight for total, weight in die.items() if weight}


def faces(expression: Expression) -> dict[tuple[int, ...], int]:
    """Each set of faces that can come up, highest first, with its weight."""
    cases = prod(comb(term.number + term.sides - 1, term.number) for term in expression.terms)
    if cases > MAX_FACE_CASES:
        raise TooLargeError(f"{expression} can fall in too many ways to follow each die exactly.")
    if not expression.dice:
        return {(): 1}
    pool: Any = icepool.Pool([icepool.d(sides) for sides in expression.dice])
    return {rising[::-1]: weight for rising, weight in pool.expand().items()}


@lru_cache(maxsize=512)
def _term(term: Term) -> Any:
    # Worth never falls as the face rises, so keeping by worth is keeping by face.
    die: Any = icepool.Die([term.worth(face) for face in range(1, term.sides + 1)])
    if not term.keep:
        return term.number @ die
    pool = die.pool(term.number)
    return (pool.highest(term.keep) if term.keep > 0 else pool.lowest(-term.keep)).sum()


def _check_size(expression: Expression) -> None:
    spread = work = 0
    for term in expression.terms:
        worths = 2 if term.at_least else term.sides
        own = (abs(term.keep) or term.number) * (worths - 1)
        spread += own
        if term.keep:
            work += worths * own * abs(term.keep) * term.number // 2
    if (spread > MAX_TOTALS and len(expression.dice) > 1) or work > MAX_KEEP_WORK:
        raise TooLargeError(
            f"{expression} is too large for exact odds. Use fewer or smaller dice; "
            "it can still be rolled."
        )
