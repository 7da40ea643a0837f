"""How fights ended, in words."""

from collections.abc import Mapping

from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.results import End
from fracas.analysis.simulation.tally import DRAW, Way
from fracas.engine.setup import Setup

#: A game's `endings` take the place of these.
_WORDS = {
    "down": "the losers are all down",
    "out": "one of the losers is out of the fight for good",
    "fled": "some or all of the losers flee",
    "surrendered": "the losers give up",
    "escaped": "some of the losers get away",
    "hold": "the winners hold out for as long as their goal asks",
    "defeat": "the winners bring down those whom their goal names",
    "reach": "the winners reach the place that their goal names",
    "escape": "the winners escape, as their goal asks",
    "protect": "the losers fail to protect someone",
    "goals": "both sides win or lose by their goals at once",
    "nobody": "nobody is left standing",
    "drawn": "the rules call it a draw",
    "stalled": "neither side can finish the other or will go to it, and Fracas calls it a draw",
}


def endings_of(setup: Setup, shares: Mapping[Way, Rate]) -> tuple[End, ...]:
    """By winner, with the draws last; and for each, the commonest first."""
    words = {**_WORDS, **setup.rules.endings}
    ways = sorted(shares, key=lambda way: (way[0] == DRAW, way[0], -shares[way].rate, way[1]))
    return tuple(
        End(None if winner == DRAW else setup.sides[winner], how, words[how], shares[winner, how])
        for winner, how in ways
        if shares[winner, how].rate
    )
