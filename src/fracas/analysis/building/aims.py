"""What an encounter is built for: a chance of winning, or a word for its difficulty."""

from dataclasses import dataclass
from math import sqrt

from fracas.analysis.simulation.balancing import COARSE
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.simulation.verdict import EASY_UNHURT, MIDDLES
from fracas.errors import MalformedError, unknown
from fracas.text import keyword

_EASY = "easy"
#: The most that a point counts for near 0 and 1: in aiming at a band, and at a chance.
_IN_A_BAND, _OTHERWISE = 3.0, 1.25


@dataclass(frozen=True)
class Aim:
    win: float
    difficulty: str = ""

    @property
    def target(self) -> float:
        """The wanted `rate`."""
        return (1 + EASY_UNHURT) / 2 if self.difficulty == _EASY else self.win

    def rate(self, tally: Tally) -> float:
        """The party's wins. An easy fight must also put nobody down, so the worse of two counts."""
        wins = tally.wins(0) / tally.fights
        if self.difficulty != _EASY:
            return wins
        unhurt = sum(count for (_, _, downs), count in tally.endings.items() if not downs)
        scaled = 1 - (1 - wins) * (1 - self.target) / (1 - self.win)
        return max(0.0, min(unhurt / tally.fights, scaled))

    def miss(self, rate: float) -> float:
        """How far off a rate is. A point counts for more near 0 and 1, where bands are narrow."""
        most = _IN_A_BAND if self.difficulty else _OTHERWISE
        scale = max(1 / most, 2 * sqrt(self.target * (1 - self.target)))
        return abs(rate - self.target) / scale

    def is_near(self, wins: float) -> bool:
        return round(abs(wins - self.win), 9) <= COARSE

    def is_met_by(self, result: Simulation) -> bool:
        return self.is_near(result.win.rate) and self.difficulty in ("", result.difficulty)


def aim_at(win: float | None, difficulty: str | None) -> Aim:
    if difficulty is not None and win is None:
        if (word := keyword(difficulty)) not in MIDDLES:
            raise unknown("difficulty called", difficulty, MIDDLES)
        return Aim(MIDDLES[word], word)
    if win is None or difficulty is not None:
        raise MalformedError("Give either a chance of winning or a difficulty.")
    if not 0 <= win <= 1:
        raise MalformedError(f"A win rate runs from 0 to 1, not {win}.")
    return Aim(win)
