"""Kinds of roll. Each says what a rule reads from the dice, so that odds need no more cases."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from fracas.dice.notation import Expression, Term, parse
from fracas.errors import MalformedError, TooLargeError
from fracas.text import counted

T = TypeVar("T")
Random = Callable[[], float]

# A larger pool is thrown die by die, which is quicker than tabulating it.
_TABULATED_DICE = 40


def throw(dice: Sequence[int], random: Random) -> list[int]:
    """One face for each die. Built on `random()` alone, which is the same in every Python."""
    return [1 + int(random() * sides) for sides in dice]


class Roll(Generic[T]):
    """Dice, and the value of type T that a rule reads from them."""

    #: What a single typed number stands for; empty where the rule needs the faces.
    shortcut = ""
    #: How to type the faces, where their order matters.
    hint = ""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.dice = expression.dice
        self._cases: tuple[tuple[T, int], ...] = ()
        self._values: list[T] = []
        self._bounds: list[float] | None = None
        self.ways = 0

    def read(self, faces: Sequence[int]) -> T:
        """The value that these faces give."""
        raise NotImplementedError

    def weights(self) -> Mapping[T, int]:
        """Every value that `read` can give, with its weight."""
        raise NotImplementedError

    def from_total(self, total: int) -> T:
        """The value for a single typed number."""
        raise MalformedError(f"This roll needs each face: {counted(len(self.dice), 'number')}.")

    def words(self, value: T) -> str:
        return str(value)

    def typed(self, total: int) -> str:
        """A typed total, for the log."""
        return self.words(self.from_total(total))

    def arithmetic(self, faces: Sequence[int]) -> str:
        return f"{self.expression.arithmetic(faces)} = {self.words(self.read(faces))}"

    def cases(self) -> tuple[tuple[T, int], ...]:
        """The weights, worked out once. They add up to `ways`."""
        if not self._cases:
            cases = tuple(case for case in self.weights().items() if case[1])
            self.ways = sum(weight for _, weight in cases)
            self._cases = cases
        return self._cases

    def draw(self, random: Random) -> T:
        """A value at random, without the faces."""
        bounds = self._bounds
        if bounds is None:
            bounds = self._bounds = self._tabulate()
        if bounds:
            return self._values[bisect_right(bounds, random())]
        return self.read(throw(self.dice, random))

    def _tabulate(self) -> list[float]:
        try:
            cases = self.cases() if len(self.dice) <= _TABULATED_DICE else ()
        except TooLargeError:
            cases = ()
        self._values = [value for value, _ in cases]
        return [below / self.ways for below in accumulate(weight for _, weight in cases)]

    def __str__(self) -> str:
        return str(self.expression)


class Total(Roll[int]):
    """The rule reads the sum."""

    shortcut = "the total"

    def read(self, faces: Sequence[int]) -> int:
        return self.expression.total(faces)

    def weights(self) -> Mapping[int, int]:
        from fracas.dice import distributions

        return distributions.totals(self.expression)

    def from_total(self, total: int) -> int:
        terms = self.expression.terms
        low, high = (
            self.read([t.sides if t.sign == sign else 1 for t in terms for _ in range(t.number)])
            for sign in (-1, 1)
        )
        if not low <= total <= high:
            raise MalformedError(
                f"{total} cannot be {self.shortcut} of {self}, which runs from {low} to {high}."
            )
        return total


class Successes(Total):
    """The rule reads how many dice show a face or better."""

    shortcut = "the number of successes"

    def words(self, value: int) -> str:
        return counted(value, "success", "successes")

    def __str__(self) -> str:
        term = self.expression.terms[0]
        return f"{term.number}d{term.sides}"


class Bands(Roll[int]):
    """The rule reads how many of some rising numbers a total reaches."""

    def __init__(self, roll: Total, marks: tuple[int, ...]) -> None:
        super().__init__(roll.expression)
        self.roll = roll
        self.marks = marks
        self.shortcut, self.hint = roll.shortcut, roll.hint

    def read(self, faces: Sequence[int]) -> int:
        return bisect_right(self.marks, self.roll.read(faces))

    def weights(self) -> Mapping[int, int]:
        weights = dict.fromkeys(range(len(self.marks) + 1), 0)
        for value, weight in self.roll.cases():
            weights[bisect_right(self.marks, value)] += weight
        return weights

    def from_total(self, total: int) -> int:
        return bisect_right(self.marks, self.roll.from_total(total))

    def words(self, value: int) -> str:
        if not value:
            return f"under {self.marks[0]}"
        below = f", under {self.marks[value]}" if value < len(self.marks) else ""
        return f"{self.marks[value - 1]} or more{below}"

    def typed(self, total: int) -> str:
        return self.roll.typed(total)

    def arithmetic(self, faces: Sequence[int]) -> str:
        return self.roll.arithmetic(faces)

    def __str__(self) -> str:
        return str(self.roll)


class Faces(Roll[tuple[int, ...]]):
    """The rule reads every face, highest first."""

    def read(self, faces: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(faces, reverse=True))

    def weights(self) -> Mapping[tuple[int, ...], int]:
        from fracas.dice import distributions

        return distributions.faces(self.expression)

    def words(self, value: tuple[int, ...]) -> str:
        return str(self.expression.modifier + sum(value))


@lru_cache(maxsize=4096)
def total(notation: str) -> Total:
    """The sum of any dice notation."""
    return Total(parse(notation))


@lru_cache(maxsize=4096)
def pool(number: int, sides: int, plus: str = "0") -> Total:
    """The sum of like dice, and of any further notation."""
    extra = parse(plus)
    return Total(Expression((Term(number, sides), *extra.terms), extra.modifier))


@lru_cache(maxsize=4096)
def successes(number: int, sides: int, at_least: int) -> Successes:
    """How many of the dice show `at_least` or more."""
    return Successes(Expression((Term(number, sides, at_least=at_least),)))


@lru_cache(maxsize=4096)
def meets(roll: Total, *marks: int) -> Bands:
    """How many of the rising `marks` the roll reaches: with one mark, whether it does."""
    return Bands(roll, marks)


@lru_cache(maxsize=4096)
def faces(notation: str) -> Faces:
    """Each face of plainly added dice."""
    return Faces(parse(notation))
