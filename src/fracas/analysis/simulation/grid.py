"""Every mix of the values of one or two things, each as an encounter and its fixed answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from fracas.analysis.simulation.answers import AnswerAxis
from fracas.analysis.simulation.axes import Axis, Value, members_named
from fracas.analysis.simulation.reading import read_varied
from fracas.engine.setup import Setup
from fracas.errors import MalformedError
from fracas.play.carry import Carried
from fracas.text import quote


@dataclass(frozen=True)
class Variant:
    """One cell of a grid."""

    #: One for each axis.
    values: tuple[Value, ...]
    #: As `Goblin.count=4, Bo:defense=dodge`.
    label: str
    setup: Setup
    #: The answers that were fixed and those of this cell, as `read_answers` gives them.
    choose: Mapping[str, str]


class Grid:
    """Made at once whatever its size, so that a caller can refuse one that is too large.

    `choose` is from `read_answers`. Raises MalformedError if the axes and answers do not agree.
    """

    def __init__(
        self,
        setup: Setup,
        vary: str | Sequence[str],
        choose: Mapping[str, str],
        carried: Carried | None = None,
    ) -> None:
        texts = [vary] if isinstance(vary, str) else vary
        if len(texts) > 2:
            raise MalformedError(f"A table varies one thing, or two, not {len(texts)}.")
        self.setup, self.choose = setup, choose
        self.axes = [read_varied(setup, text, carried) for text in texts]
        for axis in (axis for axis in self.axes if not axis.values):
            example = axis.written("1..6")
            raise MalformedError(f"Give the values to try, as in `{example}` or `=a,b`.")
        if self.axes[1:] and self._clash(*self.axes):
            raise MalformedError(
                f"{self.axes[0].label} and {self.axes[1].label} would undo each other. "
                "Vary two different things."
            )
        answers = [axis for axis in self.axes if isinstance(axis, AnswerAxis)]
        for axis in answers:
            others = {own.label: str(own.values[0]) for own in answers if own is not axis}
            axis.check_against(setup, {**choose, **others})
        #: What stands over each axis, with its values.
        self.headings = {axis.heading: axis.values for axis in self.axes}
        self.size = prod(len(axis.values) for axis in self.axes)

    def _clash(self, first: Axis | AnswerAxis, second: Axis | AnswerAxis) -> bool:
        if isinstance(first, Axis) and isinstance(second, Axis):
            return first.clashes(second, self.setup)
        return first.label == second.label

    def __iter__(self) -> Iterator[Variant]:
        """The second axis runs fastest. Raises MalformedError at a value that cannot be had."""
        return map(self.variant, product(*(axis.values for axis in self.axes)))

    def variant(self, values: tuple[Value, ...]) -> Variant:
        pairs = list(zip(self.axes, values, strict=True))
        label = ", ".join(axis.written(value) for axis, value in pairs)
        answers = {axis.label: str(value) for axis, value in pairs if isinstance(axis, AnswerAxis)}
        changes = [(axis, value) for axis, value in pairs if isinstance(axis, Axis)]
        setup, choose = self.setup, {**self.choose, **answers}
        # A count goes last: it may take away those whom the other value is for.
        for axis, value in sorted(changes, key=lambda change: change[0].counts):
            setup = axis.apply(setup, value)
        for key in choose:
            self._check_still_named(key, setup, label)
        return Variant(values, label, setup, choose)

    def _check_still_named(self, key: str, setup: Setup, label: str) -> None:
        """A count renumbers a kind, and an answer for one of them could then be nobody's."""
        who, _, question = key.rpartition(":")
        if who and not members_named(setup, who):
            kind = members_named(self.setup, who)[0].kind
            if members_named(setup, kind):
                raise MalformedError(
                    f"With {label}, there is no {quote(who)} to answer for. Give the answer to "
                    f"all of that kind, as `{kind}:{question}`."
                )
