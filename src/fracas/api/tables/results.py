"""The odds of one action for each mix of values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from fracas.analysis.odds import Odds
from fracas.analysis.simulation.axes import Value


@dataclass(frozen=True)
class OddsCell:
    """The odds with one set of values. If the action is not possible there, `refusal` says why."""

    #: One value for each thing that is varied.
    values: tuple[Value, ...]
    odds: Odds | None
    refusal: str = ""
    targets: tuple[str, ...] = ()
    #: Everyone who is there, with the effects that they start with.
    cast: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    #: What the rules object to, if they are overruled.
    overruled: str = ""
    #: As the encounter spells them.
    actor: str = field(default="", repr=False)
    action: str = field(default="", repr=False)

    def to_json(self) -> dict[str, Any]:
        """Its `after` is that of its odds, or else null."""
        if self.odds is None:
            return {"values": list(self.values), "after": None, "refusal": self.refusal}
        odds = {k: own for k, own in self.odds.to_json().items() if k in ("after", "beyond")}
        return {"values": list(self.values), **odds}


@dataclass(frozen=True)
class Figure:
    """One chance or mean, through all the cells of a table."""

    #: Whose it is; empty if it is the action's own, as `hits` is.
    who: str
    #: `hurt`, `loss`, `healed`, `down`, `total`, an effect, or something that the game singles out.
    what: str
    #: In words, with `{}` in the place of `who`: for over a grid, and for over a column.
    long: str = field(repr=False)
    short: str = field(repr=False)
    #: Or else it is a mean.
    is_chance: bool
    #: One for each cell. It is None where the action is not possible, or `who` is not there.
    values: tuple[Fraction | None, ...]

    @property
    def key(self) -> str:
        """As `show` takes it."""
        return f"{self.who}:{self.what}" if self.who else self.what

    @property
    def title(self) -> str:
        """As `Chance that Bo is hurt`."""
        return self.long.replace("{}", self.who, 1)

    @property
    def head(self) -> str:
        """As `Bo: hurt`."""
        return self.short.replace("{}", self.who, 1)


@dataclass(frozen=True)
class OddsTable:
    """Exact odds of one action, for each value of one thing or each pair of values of two."""

    #: The encounter's.
    title: str
    actor: str
    action: str
    #: All who are a target in any cell.
    targets: tuple[str, ...]
    #: What is varied, with its values. The first gives the rows, and a second the columns.
    axes: Mapping[str, tuple[Value, ...]]
    #: Row by row.
    cells: tuple[OddsCell, ...]
    #: The settings and answers that were given for all of them.
    settings: Mapping[str, str] = field(default_factory=dict, repr=False)
    choose: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: As in the encounter, before any is varied.
    rulings: Mapping[str, object] = field(default_factory=dict, repr=False)
    #: All that say anything, the likeliest first; and those that were picked with `show`.
    figures: tuple[Figure, ...] = field(default=(), repr=False)
    shown: tuple[Figure, ...] = field(default=(), repr=False)
    #: What the figures suppose, in sentences.
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Plain data, with each probability as the text of a reduced fraction."""
        cells = [cell.to_json() for cell in self.cells]
        for figure in self.shown:
            for cell, value in zip(cells, figure.values, strict=True):
                cell.setdefault("shown", {})[figure.key] = None if value is None else str(value)
        return {"axes": {what: list(values) for what, values in self.axes.items()}, "cells": cells}
