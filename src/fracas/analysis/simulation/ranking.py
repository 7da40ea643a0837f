"""Ranking choices that played the same fights, so that those within the noise come out equal."""

from dataclasses import dataclass

from fracas.analysis.simulation.differences import RISK, Changes, lean


@dataclass(eq=False)
class Wins:
    """How one choice has done in the fights from number 1 on."""

    fights: int = 0
    #: A bit for each fight, the first lowest.
    bits: int = 0

    @property
    def count(self) -> int:
        return self.bits.bit_count()

    def add(self, bits: int, fights: int) -> None:
        self.bits |= bits << self.fights
        self.fights += fights


def pooled(rank: list[Wins]) -> tuple[int, int]:
    """Their wins and fights together. The luckiest one's own rate would flatter them."""
    return sum(own.count for own in rank), sum(own.fights for own in rank)


def ranked(choices: list[Wins]) -> list[list[Wins]]:
    """Groups that cannot be told apart, the best first. Each choice must have played."""
    # Luck picks who is compared with whom, so the risk is shared among all pairs (Bonferroni).
    pairs = max(1, len(choices) * (len(choices) - 1) // 2)
    ranks: list[list[Wins]] = []
    for rank in _parted(choices, RISK / pairs):
        # One that has played few fights may be behind in those, and still have the higher rate.
        while ranks and _rate(rank) >= _rate(ranks[-1]):
            rank = ranks.pop() + rank
        ranks.append(rank)
    return ranks


def _rate(rank: list[Wins]) -> float:
    wins, fights = pooled(rank)
    return wins / fights


def _parted(choices: list[Wins], risk: float) -> list[list[Wins]]:
    """One is parted from the leader only if it also differs from the middle one of those who stay.

    Against a lucky leader alone, the unlucky among many equals would be parted from the rest.
    """
    if not choices:
        return []
    leader = max(choices, key=lambda own: (own.fights, own.count))
    level = [own for own in choices if not _compared(own, leader, risk)]
    middle = sorted(level, key=lambda own: (own.fights, own.count))[len(level) // 2]
    parts: dict[int, list[Wins]] = {1: [], 0: [], -1: []}
    for own in choices:
        way = _compared(own, leader, risk)
        parts[way if way == _compared(own, middle, risk) else 0].append(own)
    return [*_parted(parts[1], risk), parts[0], *_parted(parts[-1], risk)]


def _compared(own: Wins, other: Wins, risk: float) -> int:
    """McNemar's test, on the fights that both have played: 1 is ahead, -1 behind and 0 unproven."""
    differ = (own.bits ^ other.bits) & ((1 << min(own.fights, other.fights)) - 1)
    gained, lost = (differ & own.bits).bit_count(), (differ & other.bits).bit_count()
    return lean(Changes({1: gained, -1: lost}), risk)
