"""The odds of each option of an open question, and the one that they favor."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from fracas.analysis.odds import Odds, odds_from_here, worth
from fracas.engine.questions import sets_of, written
from fracas.engine.replay import Answer
from fracas.engine.state import State
from fracas.engine.tactics import Tactics
from fracas.errors import TooLargeError
from fracas.play.live import Choice

#: Branches for one figure beside a choice: under a second.
QUICK_BUDGET = 40_000
_MOST_SETS = 4096


class Advice(NamedTuple):
    odds: Mapping[str, Odds]
    best: str


def advise(state: State, choice: Choice, tactics: Tactics) -> Advice:
    """Of the sets of dice that may be named, only the best is listed, if it beats the options."""
    # Sets with one sum are one answer to a rule that adds them; the fewest dice stand for the rest.
    sets = sorted(islice(sets_of(choice.among), _MOST_SETS), key=len, reverse=True)
    by_sum = {sum(faces): written(faces) for faces in sets}
    odds = {}
    try:
        for option in dict.fromkeys([*choice.options, *by_sum.values()]):
            answer = Answer(choice.who, choice.question.name, False, option)
            odds[option] = odds_from_here(state, tactics, answer, QUICK_BUDGET)
    except TooLargeError:
        return Advice({}, choice.options[0])
    who = choice.who
    best = max(odds, key=lambda o: worth(odds[o], state, who.side)) if who else choice.options[0]
    return Advice({option: odds[option] for option in (*choice.options, best)}, best)
