"""Mixes of foes: their shapes, and drawing those that the GM's wishes allow."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from random import Random

#: Each kind of foe by its number, with how many of it there are. The strongest comes first.
Mix = tuple[tuple[int, int], ...]

BOSS, LEADER, HORDE, BAND = "boss", "leader", "horde", "band"
SHAPES = {
    BOSS: "a boss",
    LEADER: "a leader with followers",
    HORDE: "a horde",
    BAND: "a band",
}
#: A boss has this share of the strength, and at most so many helpers.
_BOSS_SHARE, _HELPERS = 0.6, 2
#: A leader is this many times as strong as any follower.
_LEAD = 1.5
#: Kinds in one mix, beside those that are required.
_MOST_KINDS = 3
#: As a share of the strength of two mixes that differ.
_MOST_IN_COMMON = 1 / 3


@dataclass(frozen=True)
class Wishes:
    #: How many are in the party.
    party: int
    most: int
    shape: str
    #: By foe, the fewest that must be there.
    required: Mapping[int, int]

    def fewest(self, shape: str) -> int:
        return {BOSS: 1, BAND: 2, LEADER: 3, HORDE: max(5, self.party + 2)}[shape]


def size_of(mix: Mix) -> int:
    return sum(count for _, count in mix)


class Mixer:
    """`strengths` are as each foe was measured alone, so a mix keeps its shape and its order."""

    def __init__(self, strengths: Mapping[int, float], wishes: Wishes, seed: int) -> None:
        self.strengths, self.wishes = strengths, wishes
        self.random = Random(seed)

    def mix_of(self, counts: Mapping[int, int]) -> Mix:
        kinds = sorted(counts, key=lambda foe: (-self.strengths[foe], foe))
        return tuple((foe, counts[foe]) for foe in kinds if counts[foe])

    def shares(self, mix: Mix) -> dict[int, float]:
        """Each kind's part in the strength of all."""
        total = fsum(count * self.strengths[foe] for foe, count in mix)
        return {foe: count * self.strengths[foe] / total for foe, count in mix}

    def shape_of(self, mix: Mix) -> str:
        (first, alike), size = mix[0], size_of(mix)
        if alike == 1 and size <= 1 + _HELPERS and self.shares(mix)[first] >= _BOSS_SHARE:
            return BOSS
        leads = alike == 1 and self.strengths[first] >= _LEAD * self.strengths[mix[1][0]]
        if leads and size >= self.wishes.fewest(LEADER):
            return LEADER
        return HORDE if size >= self.wishes.fewest(HORDE) else BAND

    def in_common(self, one: Mix, other: Mix) -> float:
        """As a share of the strength of each."""
        theirs = self.shares(other)
        return fsum(min(share, theirs.get(foe, 0.0)) for foe, share in self.shares(one).items())

    def differ(self, one: Mix, other: Mix) -> bool:
        """Beside those that are required, they have another strongest foe, and few in common."""
        ours, theirs = self._unrequired(one), self._unrequired(other)
        another = dict(ours[:1]).keys() != dict(theirs[:1]).keys()
        return another and self.in_common(ours, theirs) <= _MOST_IN_COMMON

    def _unrequired(self, mix: Mix) -> Mix:
        return self.mix_of({foe: n - self.wishes.required.get(foe, 0) for foe, n in mix})

    def allows(self, mix: Mix) -> bool:
        wishes, counts = self.wishes, dict(mix)
        return (
            0 < size_of(mix) <= wishes.most
            and len(counts.keys() - wishes.required.keys()) <= _MOST_KINDS
            and all(counts.get(foe, 0) >= least for foe, least in wishes.required.items())
            and wishes.shape in ("", self.shape_of(mix))
        )

    def drawn(self, number: int, near: Sequence[Mix], enough: Callable[[Mix], bool]) -> list[Mix]:
        """Those of one kind, a number at random, and small changes to the `near` ones.

        All but the first are filled up with one more kind, to just under and just over `enough`.
        """
        foes, required = list(self.strengths), self.wishes.required
        starts = [(self._at_random(foes), self.random.choice(foes)) for _ in range(number)]
        starts += [(counts, foe) for mix in near for counts in _lessened(mix) for foe in foes]
        mixes = [
            self.mix_of({**required, foe: count})
            for foe in foes
            for count in range(self.wishes.most + 1)
        ]
        mixes += [mix for counts, foe in starts for mix in self._filled(counts, foe, enough)]
        return [mix for mix in dict.fromkeys(mixes) if self.allows(mix)]

    def _at_random(self, foes: Sequence[int]) -> dict[int, int]:
        counts = dict(self.wishes.required)
        for _ in range(self.random.randint(1, _MOST_KINDS - 1)):
            foe, room = self.random.choice(foes), self.wishes.most - sum(counts.values())
            counts[foe] = counts.get(foe, 0) + 1 + int(self.random.random() ** 4 * room / 2)
        return counts

    def _filled(
        self, start: Mapping[int, int], foe: int, enough: Callable[[Mix], bool]
    ) -> list[Mix]:
        counts, mixes = dict(start), [self.mix_of(start)]
        while sum(counts.values()) < self.wishes.most and not (mixes[-1] and enough(mixes[-1])):
            counts[foe] = counts.get(foe, 0) + 1
            mixes.append(self.mix_of(counts))
        return mixes[-2:]


def _lessened(mix: Mix) -> Iterator[dict[int, int]]:
    counts = dict(mix)
    yield counts
    for foe, count in mix:
        yield from (counts | {foe: fewer} for fewer in dict.fromkeys((count - 1, 0)))
