"""What is counted over many fights. All are whole numbers, so the order of adding never matters."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

DRAW: Final = -1
#: What is counted for each combatant, beside what it used.
DEALT, TAKEN, DOWNED, FLED = "/dealt", "/taken", "/downed", "/fled"
#: The fights to which a rolled count did not bring it.
ABSENT = "/absent"

#: The winning side or DRAW, the rounds, and how many of the party went down.
Ending = tuple[int, int, int]
#: The winning side or DRAW, and a word for how it ended: see `arena.way_ended`.
Way = tuple[int, str]
#: How well a fight went for the party: higher is better.
Fortune = tuple[int, int, int]


@dataclass
class Tally:
    fights: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    ways: Counter[Way] = field(default_factory=Counter)
    #: The number of the first fight that ended each way.
    firsts: dict[Ending, int] = field(default_factory=dict)
    #: The worst fight and the best, each as its fortune and its number.
    extremes: list[tuple[Fortune, int]] = field(default_factory=list)
    #: By a combatant's id and what is counted: the sum over the fights, and that of the squares.
    sums: Counter[tuple[int, str]] = field(default_factory=Counter)
    squares: Counter[tuple[int, str]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.endings.update(other.endings)
        self.ways.update(other.ways)
        for ending, number in other.firsts.items():
            self.firsts[ending] = min(number, self.firsts.get(ending, number))
        extremes = self.extremes + other.extremes
        self.extremes = [min(extremes), max(extremes)] if extremes else []
        self.sums.update(other.sums)
        self.squares.update(other.squares)

    def wins(self, side: int) -> int:
        return sum(count for (winner, _, _), count in self.endings.items() if winner == side)
