"""A roll's dice, as data and in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from fracas.dice.expressions import Fallen
from fracas.dice.groups import Group
from fracas.dice.rolls import Roll
from fracas.engine.table import Sources


@dataclass(frozen=True)
class Die:
    """One die of a roll."""

    sides: int
    #: None before it is rolled, and where only a total was given.
    face: int | None = None
    #: What the game calls it, if it is special: `Wild Die`.
    label: str = ""
    #: A Fate die has three sides, which show -1, 0 and 1.
    fate: bool = False
    #: Whether it does not count, because it was not kept or was rolled again.
    dropped: bool = False
    #: Whether it added another die.
    exploded: bool = False
    #: Where the roll counts successes, whether this face is one.
    success: bool | None = None


@dataclass(frozen=True)
class Source:
    """What gave a pool some of its dice, or took some away."""

    name: str
    dice: int


def pool_of(roll: Roll[Any], faces: Sequence[int] = ()) -> tuple[Die, ...]:
    """The dice as they fell, or with no faces, those to pick up."""
    groups = roll.expression.groups
    if faces:
        pool = [
            _die(group, die)
            for group, own in zip(groups, roll.expression.fallen(faces), strict=True)
            for die in own
        ]
    else:
        pool = [Die(group.sides, fate=group.fate) for group in groups for _ in range(group.number)]
    pool[:1] = [replace(first, label=roll.first_die) for first in pool[:1]]
    return tuple(pool)


def _die(group: Group, die: Fallen) -> Die:
    success = group.counts.holds(die.face) if group.counts else None
    return Die(group.sides, die.face, "", group.fate, die.dropped, die.exploded, success)


def sources_of(sources: Sources) -> tuple[Source, ...]:
    return tuple(Source(name, dice) for name, dice in sources)


def explain(sources: Sources) -> str:
    """`Control 5 - Load 1 + boost 1`."""
    (label, number), *others = sources
    rest = (f"{'-' if n < 0 else '+'} {name} {abs(n)}" for name, n in others)
    return " ".join([f"{label} {number}", *rest])


def dice_with_sources(roll: Roll[Any], sources: Sources) -> str:
    return f"{roll} ({explain(sources)})" if sources else str(roll)
