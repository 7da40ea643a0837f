"""Kinds of roll. Each says what a rule reads from the dice, so that odds need no more cases."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import isinf
from typing import Final, Generic, TypeVar

from fracas.dice.expressions import Expression, added, bounds
from fracas.dice.groups import Comparison, Group
from fracas.dice.notation import parse_amount
from fracas.dice.readings import margin
from fracas.dice.streams import BITS, Stream
from fracas.errors import MalformedError, TooLargeError
from fracas.text import counted

T = TypeVar("T")
Random = Callable[[], float]

# A larger pool is thrown die by die, which is quicker than tabulating it.
_TABULATED_DICE = 40
_TABULATED_SPREAD = 2500
# Of one exploding roll, so that an action with hundreds of them leaves out under 1e-12.
_ONE_IN = 10**15
_WORK_OF_A_CASE = 100
_USUAL_DICE: Final = 16
# A draw looks its value up by its highest 8 bits.
_LOW_BITS: Final = BITS - 8


def throw(expression: Expression, random: Random, given: Sequence[int | None] = ()) -> list[int]:
    """The faces, but for those given. Built on `random()`, which is the same in every Python."""
    typed = iter(given)

    def next_face(group: Group) -> int:
        ours, theirs = group.faces[int(random() * group.sides)], next(typed, None)
        return ours if theirs is None else theirs

    return expression.throw(next_face)


class Roll(Generic[T]):
    """Dice, and the value of type T that a rule reads from them."""

    #: What a single typed number stands for; empty where the rule needs the faces.
    shortcut = ""
    #: How to type the faces, where their order matters.
    hint = ""
    #: What the game calls the first die, where that one is special.
    first_die = ""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.dice = expression.dice
        self._cases: tuple[tuple[T, int], ...] = ()
        #: For each case, the first number of a stream that is past it.
        self._bounds: list[int] = []
        #: By a number's highest bits, its value; None where they leave more than one case.
        self._slots: list[T | None] = []
        self._is_thrown = False
        self._refusal = ""
        self._ordinary = not any(group.fate or group.open_ended for group in expression.groups)
        self.ways = 0
        #: What its cases took to work out, in multiplications of small numbers.
        self.work = 0.0
        #: Among the cases of exploding dice, the values that stand for all further out as well.
        self.beyond: tuple[T, ...] = ()

    def read(self, faces: Sequence[int]) -> T:
        """The value that these faces give."""
        raise NotImplementedError

    def total(self, faces: Sequence[int]) -> int:
        """The number that the roller calls out: the sum, or the successes."""
        return self.expression.total(faces)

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

    def reading(self, faces: Sequence[int]) -> str:
        """What the faces come to, for the log."""
        return self.words(self.read(faces))

    def arithmetic(self, faces: Sequence[int]) -> str:
        return f"{self.expression.arithmetic(faces)} = {self.reading(faces)}"

    def cases(self) -> tuple[tuple[T, int], ...]:
        """The weights, worked out once. They add up to `ways`."""
        if not self._cases:
            if self._refusal:
                raise TooLargeError(self._refusal)
            try:
                cases = tuple(case for case in self.weights().items() if case[1])
            except TooLargeError as error:
                self._refusal = str(error)
                raise
            self.ways = sum(weight for _, weight in cases)
            self.work += _WORK_OF_A_CASE * len(cases)
            self._cases = cases
        return self._cases

    def draw(self, stream: Stream) -> T:
        """A value at random, without the faces."""
        if not (self._bounds or self._tabulated()):
            return self._thrown(stream)
        number = stream.next()
        value = self._slots[number >> _LOW_BITS]
        return self._cases[bisect_right(self._bounds, number)][0] if value is None else value

    def _thrown(self, stream: Stream) -> T:
        if self._ordinary:
            return self.read([1 + int(stream.random() * sides) for sides in self.dice])
        return self.read(throw(self.expression, stream.random))

    def _tabulated(self) -> bool:
        """Exploding dice have no end to their spread, so they are thrown, and never cut short."""
        if self._is_thrown:
            return False
        low, high = bounds(self.expression.root)
        narrow = high - low <= _TABULATED_SPREAD or (len(self.dice) == 1 and self._ordinary)
        try:
            cases = self.cases() if narrow and len(self.dice) <= _TABULATED_DICE else ()
        except TooLargeError:
            cases = ()
        ends = [(below << BITS) // self.ways for below in accumulate(w for _, w in cases)]
        slots: list[T | None] = []
        for (value, _), end in zip(cases, ends, strict=True):
            slots += [value] * ((end >> _LOW_BITS) - len(slots))
            if len(slots) << _LOW_BITS < end:
                slots.append(None)
        # The bounds come last, since another thread may be drawing.
        self._is_thrown, self._slots, self._bounds = not ends, slots, ends
        return bool(ends)

    def __str__(self) -> str:
        return str(self.expression)


class Total(Roll[int]):
    """The rule reads the sum."""

    shortcut = "the total"

    def __init__(self, expression: Expression) -> None:
        super().__init__(expression)
        if any(group.fate for group in expression.groups):
            self.hint += " (Fate dice as +, - or 0)"
        if expression.open_ended:
            self.hint += ", then those of any dice added or rolled again"

    def read(self, faces: Sequence[int]) -> int:
        return self.expression.total(faces)

    def weights(self) -> Mapping[int, int]:
        from fracas.dice import distributions

        totals = distributions.totals(self.expression, Fraction(1, _ONE_IN))
        self.beyond, self.work = totals.beyond, totals.work
        return totals.weights

    def between(self, low: int, high: int) -> tuple[Mapping[int, int], float]:
        """Exact weights, in which the totals outside two limits may be counted as those limits.

        With them comes the `work` that they took.
        """
        from fracas.dice import distributions

        if any(isinf(end) for end in bounds(self.expression.root)):
            totals = distributions.clamped(self.expression, low, high)
            return totals.weights, totals.work
        return dict(self.cases()), len(self.cases())

    def span(self) -> tuple[int | None, int | None]:
        """The least and the most that it can give, where there is such a number."""
        low, high = bounds(self.expression.root)
        return None if isinf(low) else int(low), None if isinf(high) else int(high)

    def from_total(self, total: int) -> int:
        low, high = self.span()
        wrong = f"{total} cannot be {self.shortcut} of {self}"
        if (low is not None and total < low) or (high is not None and total > high):
            start = "" if low is None else f"from {low} "
            end = "up" if high is None else f"{'' if start else 'up '}to {high}"
            raise MalformedError(f"{wrong}, which runs {start}{end}.")
        with suppress(TooLargeError):
            if not self.expression.plain and total not in self.between(total - 1, total + 1)[0]:
                raise MalformedError(f"{wrong}: no faces give it.")
        return total

    def words(self, value: int) -> str:
        return str(value) if self.expression.against is None else margin(value)

    def arithmetic(self, faces: Sequence[int]) -> str:
        joint = " =" if self.expression.against is None else ":"
        return f"{self.expression.arithmetic(faces)}{joint} {self.reading(faces)}"


class Successes(Total):
    """The rule reads how many dice show a face or better."""

    shortcut = "the number of successes"

    def span(self) -> tuple[int | None, int | None]:
        """A game may count a die as two, so this goes by the cases and not by the dice."""
        values = [value for value, _ in self.cases()]
        return min(values), max(values)

    def words(self, value: int) -> str:
        return counted(value, "success", "successes")

    def __str__(self) -> str:
        group = self.expression.groups[0]
        return f"{group.number}{group.die}"


class Bands(Roll[int]):
    """The rule reads how many of some rising numbers a total reaches."""

    def __init__(self, roll: Total, marks: tuple[int, ...]) -> None:
        super().__init__(roll.expression)
        self.roll = roll
        self.marks = marks
        self.shortcut, self.hint, self.first_die = roll.shortcut, roll.hint, roll.first_die

    def total(self, faces: Sequence[int]) -> int:
        return self.roll.total(faces)

    def read(self, faces: Sequence[int]) -> int:
        return bisect_right(self.marks, self.roll.read(faces))

    def weights(self) -> Mapping[int, int]:
        weights = dict.fromkeys(range(len(self.marks) + 1), 0)
        totals, self.work = self.roll.between(self.marks[0] - 1, self.marks[-1])
        for value, weight in totals.items():
            weights[bisect_right(self.marks, value)] += weight
        return weights

    def from_total(self, total: int) -> int:
        return bisect_right(self.marks, self.roll.from_total(total))

    def words(self, value: int) -> str:
        """The totals in a band, of those that the roll can give."""
        low, high = self.roll.span()
        if value:
            low = self.marks[value - 1] if low is None else max(low, self.marks[value - 1])
        if value < len(self.marks):
            high = self.marks[value] - 1 if high is None else min(high, self.marks[value] - 1)
        if high is None:
            return f"{low} or more"
        if low is None:
            return f"{high} or less"
        return self.roll.words(high) if low == high else f"{low} to {self.roll.words(high)}"

    def typed(self, total: int) -> str:
        return self.roll.typed(total)

    def reading(self, faces: Sequence[int]) -> str:
        return self.roll.reading(faces)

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
        return str(self.expression.total(value))


@lru_cache(maxsize=4096)
def total(notation: str) -> Total:
    """The sum of any dice notation."""
    return Total(parse_amount(notation))


@lru_cache(maxsize=4096)
def pool(number: int, sides: int, plus: str = "0") -> Total:
    """The sum of like dice, and of any further notation."""
    return Total(Expression(added([(1, Group(number, sides)), (1, parse_amount(plus).first)])))


class Pools:
    """A `pool` of any number of one die, for an action that rolls it time after time."""

    def __init__(self, sides: int, plus: str = "0") -> None:
        self.sides = sides
        self.plus = plus
        self._usual: list[Total | None] = [None] * _USUAL_DICE

    def of(self, number: int) -> Total:
        if number < 0 or number >= _USUAL_DICE:
            return pool(number, self.sides, self.plus)
        roll = self._usual[number]
        if roll is None:
            roll = self._usual[number] = pool(number, self.sides, self.plus)
        return roll


@lru_cache(maxsize=4096)
def successes(number: int, sides: int, at_least: int) -> Successes:
    """How many of the dice show `at_least` or more."""
    return Successes(Expression(Group(number, sides, counts=Comparison(">=", at_least))))


@lru_cache(maxsize=4096)
def meets(roll: Total, *marks: int) -> Bands:
    """How many of the rising `marks` the roll reaches: with one mark, whether it does."""
    return Bands(roll, marks)


@lru_cache(maxsize=4096)
def faces(notation: str) -> Faces:
    """Each face of plainly added dice."""
    expression = parse_amount(notation)
    if any(group.fate or group.open_ended for group in expression.groups):
        raise MalformedError(f"The rule reads each face, so it needs plain dice, not {expression}.")
    return Faces(expression)
