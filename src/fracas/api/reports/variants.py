"""Sweeps and comparisons in words, the same in the terminal, on a page and in Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.analysis.simulation.comparing import Comparison, Comparisons
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sweeping import Cell, Sweep
from fracas.api.reports.words import HOW_TOLD, Listing, give_or_take
from fracas.text import share

#: What is compared, each with the heading of its column.
MEASURES = {"win": "wins", "party_down": "anyone down", "rounds": "rounds", "draws": "draws"}
_OF_TWO = {"win": "the party wins", "party_down": "any of it goes down"}
_COLUMNS = ("win", "draws", "party_down", "rounds")
_ALIKE = "wins cannot be told from"
_STRICTER = "That asks for more than an interval which misses zero."
_LEFT, _ABOVE = "←", "↑"


class Spot(NamedTuple):
    """A cell of a heat map."""

    win: Rate
    figure: str
    #: Points at the neighbors that it cannot be told from.
    mark: str


def heat_map(result: Sweep) -> tuple[list[str], list[tuple[str, list[Spot]]]]:
    """Its headings, and each row's label and cells."""
    (down, labels), *others = result.axes.items()
    heads = [down, "wins"]
    for across, values in others:
        heads = [f"{down} \\ {across}", *map(str, values)]
    width, spots = len(heads) - 1, []
    for index, cell in enumerate(result.cells):
        near = {_LEFT: index - 1 if index % width else -1, _ABOVE: index - width}
        ways = [way for way, n in near.items() if n >= 0 and result.cells[n].values in cell.alike]
        figure = share(cell.win.rate, 1 if result.exact else 0)
        spots.append(Spot(cell.win, figure, "".join(["≈", *ways]) if ways else ""))
    cut = (spots[start : start + width] for start in range(0, len(spots), width))
    return heads, list(zip(map(str, labels), cut, strict=False))


def alike_in_words(result: Sweep, cell: Cell) -> str:
    """As `Ogre.hp=8,12; Ogre.might=4`. Each neighbor differs from the cell in one value."""
    parts = []
    for index, heading in enumerate(result.axes):
        if values := [str(own[index]) for own in cell.alike if own[index] != cell.values[index]]:
            parts.append(f"{heading.removesuffix('=')}={','.join(values)}")
    return "; ".join(parts)


def _figures(of: Cell | Simulation, *, exact: bool) -> list[str]:
    rates = (of.win, of.draws, of.party_down)
    shown = [share(rate.rate, 2) if exact else give_or_take(rate) for rate in rates]
    return [*shown, give_or_take(of.rounds), of.difficulty]


def cells(result: Sweep) -> Listing:
    heads = (*result.axes, *(MEASURES[m] for m in _COLUMNS), "verdict", _ALIKE)
    rows = [
        [*map(str, own.values), *_figures(own, exact=result.exact), alike_in_words(result, own)]
        for own in result.cells
    ]
    if not any(own.draws.rate for own in result.cells):
        for row in rows:
            row[len(result.axes) + 1] = ""
    return Listing(heads, rows, range(len(heads) - 2))


def compared(result: Comparison | Comparisons) -> Iterator[tuple[str, Listing]]:
    """Its tables, each with a caption or none."""
    drawn = any(own.draws.rate for own in result.variants)
    measures = [measure for measure in _COLUMNS if drawn or measure != "draws"]
    if isinstance(result, Comparison):
        yield "", _of_two(result, measures)
    else:
        yield "", _of_each(result, drawn=drawn)
        yield f"The difference from {result.labels[0]}", _from_the_first(result, measures)
    named = list(zip(result.labels, result.variants, strict=True))
    if any(own.plans != named[0][1].plans for _, own in named):
        plans = [(label, s, plan.words) for label, own in named for s, plan in own.plans.items()]
        yield "The team plans that were chosen", Listing(("", "side", "plan"), plans)


def _signed(pair: Comparison, measure: str) -> tuple[str, str]:
    """A difference and its interval. That in a rate is in points."""
    change: Mean = getattr(pair, measure)
    scale, digits = (1, 2) if measure == "rounds" else (100, 2 if pair.first.exact else 1)
    mean, low, high = (f"{n * scale:+.{digits}f}" for n in (change.mean, change.low, change.high))
    return mean, "" if pair.first.exact else f"{low} to {high}"


def _of_two(result: Comparison, measures: list[str]) -> Listing:
    rows, exact = [], result.first.exact
    for measure in measures:
        both: list[Rate | Mean] = [getattr(own, measure) for own in result.variants]
        shown = (
            share(own.rate, 2 if exact else 1) if isinstance(own, Rate) else f"{own.mean:.2f}"
            for own in both
        )
        told = "" if exact else "real" if measure in result.real else "cannot be told apart"
        rows.append([_OF_TWO.get(measure, measure), *shown, *_signed(result, measure), told])
    return Listing(("", *result.labels, "difference", "95% interval", ""), rows, range(1, 5))


def _of_each(result: Comparisons, *, drawn: bool) -> Listing:
    """Labels are long, so each variant has a number by which the others name it."""
    numbers = {label: str(number) for number, label in enumerate(result.labels, 1)}
    rows, exact = [], result.variants[0].exact
    for label, own in zip(result.labels, result.variants, strict=True):
        win, draws, *rest = _figures(own, exact=exact)
        alike = "" if exact else ", ".join(numbers[other] for other in result.alike[label])
        rows.append([f"{numbers[label]}. {label}", win, draws * drawn, *rest, alike])
    return Listing(("", *(MEASURES[m] for m in _COLUMNS), "verdict", _ALIKE), rows, range(1, 5))


def _from_the_first(result: Comparisons, measures: list[str]) -> Listing:
    def change(pair: Comparison, measure: str) -> str:
        mean, span = _signed(pair, measure)
        return f"{'≈ ' * (measure not in pair.real)}{mean} ({span})" if span else mean

    rows = [
        [f"{number}. {pair.labels[1]}", *(change(pair, measure) for measure in measures)]
        for number, pair in enumerate(result.pairs, 2)
    ]
    return Listing(("", *(MEASURES[m] for m in measures)), rows, range(1, len(measures) + 1))


def legend(result: Sweep | Comparison | Comparisons) -> list[str]:
    """What its marks mean. An exact one has none."""
    if isinstance(result, Sweep):
        if result.exact or len(result.cells) < 2:
            return []
        if not any(cell.alike for cell in result.cells):
            return ["The difference between each cell and its neighbors is real.", HOW_TOLD]
        left = f", and ≈{_LEFT} from the one to its left" * (len(result.axes) > 1)
        return [f"≈{_ABOVE} marks a cell that cannot be told from the one above{left}.", HOW_TOLD]
    if result.variants[0].exact:
        return []
    pairs = [result] if isinstance(result, Comparison) else result.pairs
    doubted: list[Mean] = [getattr(p, m) for p in pairs for m in MEASURES if m not in p.real]
    stricter = [_STRICTER] * any(own.low > 0 or own.high < 0 for own in doubted)
    marks = "≈ marks a difference that cannot be told from none. The others are real."
    return [*[marks] * isinstance(result, Comparisons), HOW_TOLD, *stricter]
