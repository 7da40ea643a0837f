"""Several dice side by side: the chance of exactly, at least or at most each total."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from fracas.api.dice import DiceOdds, dice_odds
from fracas.api.tables.blocks import Block, Layout, chance_text
from fracas.errors import MalformedError, unknown
from fracas.text import keyword, quote

WAYS = ("exactly", "at_least", "at_most")
MOST_DICE = 8
#: With more totals than this, a row of text stands for several.
_MOST_ROWS = 60
#: Up to this many, the totals between two that can come up are listed too.
_MOST_FILLED = 400


class _Running:
    """Running sums of one distribution."""

    def __init__(self, odds: DiceOdds) -> None:
        self.odds, self.totals = odds, list(odds.distribution)
        self.sums = list(accumulate(odds.distribution.values(), initial=odds._below))

    def chance(self, way: str, low: int, high: int) -> Fraction:
        """Past the listed totals of exploding dice, it is right to within their `beyond`."""
        under = self.sums[bisect_left(self.totals, low)]
        through = self.sums[bisect_right(self.totals, high)]
        if way != "exactly":
            return through if way == "at_most" else 1 - under
        if low > self.totals[-1]:
            return self.odds.beyond - self.odds._below
        return self.odds._below if high < self.totals[0] else through - under


@dataclass(frozen=True)
class DiceTable:
    """The odds of several dice, to compare."""

    dice: tuple[DiceOdds, ...]
    #: `exactly`, `at_least` or `at_most`.
    show: str

    @cached_property
    def _running(self) -> list[_Running]:
        return [_Running(odds) for odds in self.dice]

    @property
    def names(self) -> list[str]:
        """Each expression, with its label."""
        return [f"{o.expression} ({o.label})" if o.label else o.expression for o in self.dice]

    @property
    def title(self) -> str:
        """What is shown, in words."""
        return f"Chance of {self.show.replace('_', ' ')} each total"

    def totals(self, *, likely: bool = False) -> list[int]:
        """In rising order. With `likely`, without the long tails of exploding dice."""
        own = (odds.likely() if likely else odds.distribution for odds in self.dice)
        found = sorted({total for totals in own for total in totals})
        whole = range(found[0], found[-1] + 1)
        return list(whole) if whole.stop - whole.start <= _MOST_FILLED else found

    def chances(self, low: int, high: int | None = None) -> list[Fraction]:
        """For each of the dice, at one total or over a range of them."""
        return [own.chance(self.show, low, low if high is None else high) for own in self._running]

    def to_json(self) -> dict[str, Any]:
        """Each of the dice as by itself, and under `shown` the chances that were asked for."""
        dice = []
        for own in self._running:
            shown = {str(total): str(own.chance(self.show, total, total)) for total in own.totals}
            dice.append(own.odds.to_json() | {"shown": shown})
        return {"show": self.show, "dice": dice}


def dice_table(dice: Sequence[str], show: str = "exactly") -> DiceTable:
    """Compare up to 8 dice expressions, as `exactly`, `at least` or `at most` each total."""
    way = next((way for way in WAYS if keyword(show).replace("_", "") == way.replace("_", "")), "")
    if not way:
        raise unknown("way to show dice called", show, (way.replace("_", "-") for way in WAYS))
    dice = [dice] if isinstance(dice, str) else dice
    if not 1 <= len(dice) <= MOST_DICE:
        raise MalformedError(f"From 1 to {MOST_DICE} dice can be compared, not {len(dice)}.")
    found = []
    for notation in dice:
        try:
            found.append(dice_odds(notation))
        except MalformedError as error:
            if len(dice) == 1 or quote(notation) in str(error):
                raise
            raise MalformedError(f"In {quote(notation)}: {error}") from None
    return DiceTable(tuple(found), way)


def _ranges(table: DiceTable) -> Iterator[tuple[int, int]]:
    """The totals of each row."""
    totals = table.totals(likely=True)
    if len(totals) > _MOST_ROWS:
        totals = [t for t in totals if any(t in odds.distribution for odds in table.dice)]
    if len(totals) <= _MOST_ROWS:
        yield from ((total, total) for total in totals)
        return
    step = -(-(totals[-1] - totals[0] + 1) // _MOST_ROWS)
    for low in range(totals[0], totals[-1] + 1, step):
        high = min(low + step - 1, totals[-1])
        yield {"exactly": (low, high), "at_least": (low, low), "at_most": (high, high)}[table.show]


def notes_on(table: DiceTable) -> list[str]:
    notes = [
        odds.reading.replace("Read as:", f"{odds.expression} is read as", 1)
        for odds in table.dice
        if odds.reading
    ]
    if any(odds.chances for odds in table.dice):
        notes.append("With vs, a total is the first roll less the second.")
    if any(odds.beyond for odds in table.dice):
        notes.append("Dice explode without limit, and the rarest totals are left out.")
    return notes


def laid_out(table: DiceTable) -> Layout:
    found = {span: table.chances(*span) for span in _ranges(table)}
    most = max(map(max, found.values()))
    rows = [
        (str(low) if low == high else f"{low} to {high}", *(chance_text(p, 2) for p in chances))
        for (low, high), chances in found.items()
    ]
    rows.append(("mean", *(f"{float(odds.mean):.2f}" for odds in table.dice)))
    sizes: list[tuple[float | None, ...]] = [
        tuple(float(chance / most) for chance in chances) for chances in found.values()
    ]
    sizes.append((None,) * len(table.dice))
    heads = ("total" if table.show == "exactly" else table.show.replace("_", " "), *table.names)
    return Layout(table.title, [Block("", heads, tuple(rows), tuple(sizes))], notes_on(table))


def spreadsheet_rows(table: DiceTable) -> Iterator[Sequence[object]]:
    """One total to a row. A chance runs from 0 to 1."""
    yield table.show.replace("_", " "), *table.names
    for total in table.totals():
        yield total, *map(float, table.chances(total))
