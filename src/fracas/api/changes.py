"""Changes to an encounter's numbers, and whether they agree with each other."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from fracas.analysis.simulation.axes import Axis
from fracas.analysis.simulation.reading import read_axis, read_varied
from fracas.engine.setup import Setup
from fracas.errors import MalformedError
from fracas.text import quote

if TYPE_CHECKING:
    from fracas.api.encounter import Encounter


def check_changes(
    encounter: "Encounter",
    changes: Sequence[str],
    varied: Sequence[str] = (),
    ruled: Collection[str] = (),
) -> list[str]:
    """The warnings of the changes, and of what will be `varied` after them.

    None may undo an earlier change, or one of the rulings that were just `ruled`.
    """
    return apply_changes(encounter, changes, varied, ruled)[1]


def apply_changes(
    encounter: "Encounter",
    changes: Sequence[str],
    varied: Sequence[str] = (),
    ruled: Collection[str] = (),
) -> tuple[Setup, list[str]]:
    setup, warnings = encounter._setup, []
    made: list[tuple[Axis, Setup]] = []
    for index, text in enumerate([*changes, *varied]):
        axis = (read_axis if index < len(changes) else read_varied)(setup, text, encounter._carried)
        if not isinstance(axis, Axis):
            continue
        if axis.label in ruled and not axis.sign:
            raise MalformedError(
                f"{quote(text)} would undo the ruling that was given. Keep one of them."
            )
        for earlier in (each for each, before in made if axis.undoes(each, before, setup)):
            raise MalformedError(
                f"{quote(text)} would undo {quote(earlier.written(earlier.values[0]))}. "
                "Keep one of them, or put the wider change first."
            )
        warnings += axis.warnings(setup)
        if index < len(changes):
            if len(axis.values) != 1:
                raise MalformedError(f"Give {axis.label} one value, as in `{axis.written(2)}`.")
            made.append((axis, setup))
            title = f"{setup.title}, {axis.written(axis.values[0])}"
            setup = replace(axis.apply(setup, axis.values[0]), title=title)
    return setup, list(dict.fromkeys(warnings))
