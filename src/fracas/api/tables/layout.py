"""A table of odds laid out to be read, and as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from fracas.api.tables.blocks import Block, Layout, chance_text, folded
from fracas.api.tables.figures import main_figure, name_in
from fracas.api.tables.results import Figure, OddsCell, OddsTable
from fracas.text import assumed, counted, listed

#: In the place of a figure, with the number of its note.
_NO_FIGURE = "n/a"
_MOST_COLUMNS = 6
_MOST_NAMED = 9


def title_of(table: OddsTable) -> str:
    aimed = f" on {folded(table.targets)}" if table.targets else ""
    settings = "".join(f", {name}={value}" for name, value in table.settings.items())
    return f"{table.actor}: {table.action}{aimed}{settings}"


def _why_not(cell: OddsCell, figure: Figure) -> str:
    if cell.refusal or not figure.who or name_in(cell, figure.who):
        return cell.refusal
    return f"{figure.who} is not there."


class Texts:
    """The figures as text. Where there is none, a number leads to the reason."""

    def __init__(self, table: OddsTable, figures: Sequence[Figure]) -> None:
        reasons = dict.fromkeys(_why_not(cell, own) for own in figures for cell in table.cells)
        reasons.pop("", None)
        self.table = table
        self.marks = {
            reason: f"{_NO_FIGURE} ({number})" if len(reasons) > 1 else _NO_FIGURE
            for number, reason in enumerate(reasons, 1)
        }

    def of(self, figure: Figure) -> list[str]:
        return [
            self.marks[_why_not(cell, figure)] if value is None else _text(value, figure)
            for cell, value in zip(self.table.cells, figure.values, strict=True)
        ]

    def notes(self) -> list[str]:
        return [f"{mark}: {reason}" for reason, mark in self.marks.items()]


def _text(value: Fraction, figure: Figure) -> str:
    if figure.is_chance:
        return chance_text(value)
    return "<0.01" if 0 < value < Fraction(1, 200) else f"{float(value):.2f}"


def rulings_in_words(table: OddsTable) -> list[str]:
    """Those that are not varied, and the answers that are fixed."""
    varied = {what.rstrip("+-=") for what in table.axes}
    rulings = {name: value for name, value in table.rulings.items() if name not in varied}
    tactics = next(cell.odds.tactics for cell in table.cells if cell.odds)
    return assumed(tactics, rulings, table.choose)


def _together(figures: Sequence[Figure]) -> list[Figure]:
    """Those who have all the same figures stand as one."""
    by_who: dict[str, list[Figure]] = {}
    for figure in figures:
        by_who.setdefault(figure.who, []).append(figure)
    alike: dict[object, list[str]] = {}
    for who, own in by_who.items():
        # A reason for no figure names one combatant.
        apart = who if any(None in figure.values for figure in own) and _differ(figures) else ""
        alike.setdefault((apart, not who, *((f.what, f.values) for f in own)), []).append(who)
    return [
        replace(figure, long=_for_each(figure.long, names), short=_for_all(figure.short, names))
        for names in alike.values()
        for figure in by_who[names[0]]
    ]


def _differ(figures: Sequence[Figure]) -> bool:
    """Whether some have a figure in a cell where others have none."""
    return len({tuple(value is None for value in figure.values) for figure in figures}) > 1


def _for_all(words: str, names: Sequence[str]) -> str:
    return words.replace("{}", f"{folded(names)} (each)", 1) if names[1:] else words


def _for_each(words: str, names: Sequence[str]) -> str:
    return words.replace("{}", f"each of {folded(names)}", 1) if names[1:] else words


def _columns(table: OddsTable, figures: Sequence[Figure], texts: Texts) -> Iterator[Block]:
    """One thing is varied, so each figure is a column. One combatant's stay side by side."""
    ((what, values),) = table.axes.items()
    groups: list[list[Figure]] = [[]]
    for who in dict.fromkeys(figure.who for figure in figures):
        own = [figure for figure in figures if figure.who == who]
        if groups[-1] and len(groups[-1]) + len(own) > _MOST_COLUMNS:
            groups.append([])
        groups[-1] += own
    for group in groups:
        rows = zip(map(str, values), *map(texts.of, group), strict=True)
        yield Block("", (what, *(figure.head for figure in group)), tuple(rows))


def _grid(table: OddsTable, figure: Figure, texts: Texts) -> Block:
    (down, rows), (across, columns) = table.axes.items()
    width, shown = len(columns), texts.of(figure)
    most = 1 if figure.is_chance else max(abs(float(value or 0)) for value in figure.values) or 1
    sizes = [None if value is None else abs(float(value)) / most for value in figure.values]
    starts = range(0, len(shown), width)
    return Block(
        f"{figure.title}, by {down} (down) and {across} (across)",
        (down, *map(str, columns)),
        tuple((str(v), *shown[at : at + width]) for v, at in zip(rows, starts, strict=True)),
        tuple(tuple(sizes[at : at + width]) for at in starts),
    )


def figures_to_read(table: OddsTable) -> Sequence[Figure]:
    """A grid takes a table for each figure, so unless more are picked it has the main ones."""
    if table.shown or len(table.axes) == 1:
        return table.shown or table.figures
    main = main_figure(table).what
    return [figure for figure in table.figures if figure.what == main]


def laid_out(table: OddsTable) -> Layout:
    figures = _together(figures_to_read(table))
    texts = Texts(table, figures)
    if len(table.axes) == 1:
        blocks = list(_columns(table, figures, texts))
    else:
        blocks = [_grid(table, figure, texts) for figure in figures]
    notes = [*texts.notes(), *table.notes]
    return Layout(f"{title_of(table)} ({table.title})", blocks, notes)


def other_figures(table: OddsTable) -> str:
    """What else `show` takes, in words; empty if all is shown."""
    shown = {figure.key for figure in figures_to_read(table)}
    keys = [
        figure.what if figure.who in table.targets else figure.key
        for figure in table.figures
        if figure.key not in shown
    ]
    words = [f'"{key}"' if " " in key else key for key in dict.fromkeys(keys)]
    more = [counted(len(words) - _MOST_NAMED, "other")] * (len(words) > _MOST_NAMED)
    return listed([*words[:_MOST_NAMED], *more], "or") if words else ""


def spreadsheet_rows(table: OddsTable) -> Iterator[Sequence[object]]:
    """One cell to a row. A chance runs from 0 to 1."""
    figures = table.shown or table.figures
    yield *table.axes, *(figure.head for figure in figures), "why not"
    for index, cell in enumerate(table.cells):
        values = (figure.values[index] for figure in figures)
        reasons = filter(None, dict.fromkeys(_why_not(cell, figure) for figure in figures))
        yield *cell.values, *("" if v is None else float(v) for v in values), " ".join(reasons)
