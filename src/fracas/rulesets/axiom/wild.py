"""Pools of d6 whose first die is the Wild Die."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from fracas.dice.rolls import Roll, Successes, successes
from fracas.errors import MalformedError
from fracas.text import counted

_WILD_DIE = "Wild Die"
_HINT = f" with the {_WILD_DIE} first"


class WildPool(Successes):
    """The rule reads the successes."""

    hint = _HINT
    first_die = _WILD_DIE

    def __init__(self, number: int, face: int, full: bool, edge: int) -> None:
        """`face` is the lowest that succeeds, before an `edge` of 1 or -1 changes it."""
        at_least = face - edge
        super().__init__(successes(number, 6, at_least).expression)
        self.at_least = at_least
        self.full = full
        self.edge = edge

    def count(self, wild: int, others: int) -> int:
        worth = int(wild >= self.at_least)
        if self.full:
            worth += (wild == 6) - (wild == 1)
        return max(0, others + worth)

    def throws(self) -> Iterator[tuple[int, int, int]]:
        """The Wild Die's face, the successes in all, and the weight."""
        for others, weight in successes(len(self.dice) - 1, 6, self.at_least).cases():
            for wild in range(1, 7):
                yield wild, self.count(wild, others), weight

    def read(self, faces: Sequence[int]) -> int:
        return self.count(faces[0], sum(face >= self.at_least for face in faces[1:]))

    def total(self, faces: Sequence[int]) -> int:
        return self.read(faces)

    def weights(self) -> Mapping[int, int]:
        weights: Counter[int] = Counter()
        for _, total, weight in self.throws():
            weights[total] += weight
        return dict(sorted(weights.items()))

    def from_total(self, total: int) -> int:
        most = len(self.dice) + self.full
        if not 0 <= total <= most:
            raise MalformedError(f"{self} gives from 0 to {most} successes, not {total}.")
        return total

    def arithmetic(self, faces: Sequence[int]) -> str:
        others = "".join(f" {face}" for face in faces[1:])
        return f"[Wild {faces[0]} |{others}] = {self.reading(faces)}"

    def __str__(self) -> str:
        edge = {1: " with Advantage", 0: "", -1: " with Disadvantage"}[self.edge]
        return f"{len(self.dice)}d6{edge}"


class PowerPool(Roll[tuple[int, int]]):
    """The rule reads the successes, and the Wild Die where it matters; elsewhere that is 0.

    A 1 matters with no successes, and a 6 where the roll can be a critical.
    """

    hint = _HINT
    first_die = _WILD_DIE

    def __init__(self, pool: WildPool, critical: bool) -> None:
        super().__init__(pool.expression)
        self.pool = pool
        self.critical = critical

    def _marked(self, total: int, wild: int) -> tuple[int, int]:
        matters = (wild == 1 and not total) or (wild == 6 and self.critical)
        return total, wild if matters else 0

    def read(self, faces: Sequence[int]) -> tuple[int, int]:
        return self._marked(self.pool.read(faces), faces[0])

    def total(self, faces: Sequence[int]) -> int:
        return self.pool.read(faces)

    def weights(self) -> Mapping[tuple[int, int], int]:
        weights: Counter[tuple[int, int]] = Counter()
        for wild, total, weight in self.pool.throws():
            weights[self._marked(total, wild)] += weight
        return dict(sorted(weights.items()))

    def words(self, value: tuple[int, int]) -> str:
        return counted(value[0], "success", "successes")

    def reading(self, faces: Sequence[int]) -> str:
        return self.pool.reading(faces)

    def arithmetic(self, faces: Sequence[int]) -> str:
        return self.pool.arithmetic(faces)

    def __str__(self) -> str:
        return str(self.pool)


class WeaponPool(PowerPool):
    """For weapon criticals, where a 1 matters on any miss."""

    def _marked(self, total: int, wild: int) -> tuple[int, int]:
        return total, wild if wild in (1, 6) else 0


@lru_cache(maxsize=1024)
def wild_pool(number: int, face: int, full: bool, edge: int = 0) -> WildPool:
    return WildPool(number, face, full, edge)


@lru_cache(maxsize=1024)
def power_pool(pool: WildPool, critical: bool = True) -> PowerPool:
    return PowerPool(pool, critical)


@lru_cache(maxsize=1024)
def weapon_pool(pool: WildPool) -> WeaponPool:
    return WeaponPool(pool, True)
