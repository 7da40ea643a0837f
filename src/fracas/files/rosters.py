"""A roster: one sheet to a row, under a row of headers. It reads as a list of sheets would."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from fracas.engine.models import Path, field_name
from fracas.engine.ruleset import AnyRuleset
from fracas.errors import EncounterError, MalformedError, Problem
from fracas.files.columns import Column, read_column
from fracas.files.decoding import refusal
from fracas.files.documents import MAX_PROBLEMS, Document, parse_document
from fracas.files.grids import MAX_COLUMNS, Grid, Unreadable, letters, read_grids
from fracas.text import fold, quote, tidy

_BLANKS = ("", "-", "–", "—", "n/a")
_SUMS = ("total", "totals", "sum", "average", "grand total")
_HAD = dict.fromkeys(("yes", "y", "true", "x", "1", "✓"), True)
_HAD |= dict.fromkeys(("no", "n", "false", "0"), False)

#: Its row and column in the file, and its text.
Cell = tuple[int, int, str]
Table = list[dict[int, Cell]]


def read_roster(raw: bytes, name: str, rules: AnyRuleset) -> Document:
    """Every worksheet that has a `name` column is read."""
    document = Document(name, [])
    tables = [(grid, _table(grid, rules)) for grid in read_grids(raw, name)]
    if not any(table for _, table in tables):
        raise refusal("A roster needs a row of headers, with `name` among them.", name, 1)
    for grid, table in tables:
        if table:
            _Reader(document, grid.title, rules).read(table)
    return document


def _cleaned(text: str) -> str:
    if isinstance(text, Unreadable):
        return text
    # The apostrophe is the mark that keeps a spreadsheet from running text as a formula.
    text = re.sub(r"^'(?=[-=+@])", "", tidy(text))
    return text[1:-1].strip() if re.fullmatch(r"“[^“”]*”|‘[^‘’]*’", text) else text


def _table(grid: Grid, rules: AnyRuleset) -> Table:
    """The header and the rows below it. One with a sheet to each column is turned round."""
    rows = [
        {at: (number, at, text) for at, cell in enumerate(cells) if (text := _cleaned(cell))}
        for number, cells in grid.rows
    ]

    def known(cells: list[Cell]) -> int:
        count = 0
        for _, _, text in cells[:MAX_COLUMNS]:
            with suppress(MalformedError):
                count += read_column(rules, text, suggesting=False) is not None
        return count

    for top, row in enumerate(rows):
        at = next(
            (at for at, cell in row.items() if field_name(cell[2].strip(":*")) == "name"), None
        )
        if at is None:
            continue
        below = [other for other in rows[top:] if at in other]
        across, down = known(list(row.values())), known([other[at] for other in below])
        if across > 1 or down <= 1 or len(row) == 1:
            return rows[top:]
        turned: dict[int, dict[int, Cell]] = {}
        for index, other in enumerate(rows[top:]):
            for column, cell in other.items():
                turned.setdefault(column, {})[index] = cell
        return [turned[column] for column in sorted(turned) if column >= at]
    return []


class _Reader:
    def __init__(self, document: Document, title: str, rules: AnyRuleset) -> None:
        self.document = document
        self.title = title
        self.rules = rules
        self.headers: dict[tuple[str, ...], Cell] = {}

    def label(self, row: int, column: int) -> str:
        return f"{self.title}!{letters(column)}{row}" if self.title else letters(column)

    def refuse(self, cell: Cell, message: str) -> None:
        problem = Problem(message, self.document.name, cell[0], (), self.label(*cell[:2]))
        self.document.problems.append(problem)

    def read(self, table: Table) -> None:
        header, *rows = table
        columns = dict(self.columns(header))
        titles = [fold(cell[2]) for cell in header.values()]
        for row in rows:
            if len(self.document.problems) > MAX_PROBLEMS:
                return
            filled = [at for at, cell in row.items() if fold(cell[2]) not in _BLANKS]
            if [fold(cell[2]) for cell in row.values()] == titles or not filled:
                continue  # The header again, as on a printed page; or a rule under it.
            first = row[filled[0]]
            if first[2].startswith(("# ", "```")) or (len(filled) == 1 and first[2][0] == "#"):
                continue
            if row is rows[-1] and len(rows) > 1 and fold(first[2]).rstrip(":") in _SUMS:
                self.refuse(
                    first, "This looks like a row of sums. Start it with `# `, or move it up."
                )
                continue
            for at in [at for at in filled if at not in header][:1]:
                mend = "" if self.title else " If a cell before it holds a comma, put it in quotes."
                self.refuse(row[at], f"{quote(row[at][2])} has no header above it.{mend}")
            if any(at in columns for at in filled):
                self.sheet(columns, row, first)

    def columns(self, header: dict[int, Cell]) -> Iterator[tuple[int, Column]]:
        seen = self.headers
        spelt: dict[tuple[str, ...], str] = {}
        for at, cell in header.items():
            try:
                column = read_column(self.rules, cell[2])
            except MalformedError as error:
                self.refuse(cell, cell[2] if isinstance(cell[2], Unreadable) else str(error))
                continue
            if column is None:
                continue
            key = tuple(map(field_name, column.path))
            if seen.setdefault(key, cell) is not cell:
                twice = f"first at {self.label(*seen[key][:2])}"
                self.refuse(cell, f"The column {quote(cell[2])} is given twice; {twice}.")
                continue
            # `Axe.trait` and `axe.range` are one weapon.
            path = tuple(spelt.setdefault(key[: n + 1], part) for n, part in enumerate(column.path))
            yield at, column._replace(path=path)

    def blank(self, first: Cell, path: Path) -> tuple[int, str] | None:
        """Where the sheet that starts at `first` would have a value that it lacks."""
        header = self.headers.get(tuple(field_name(part) for part in path))
        if header is None:
            return None
        turned = len({cell[0] for cell in self.headers.values()}) > 1
        row, column = (header[0], first[1]) if turned else (first[0], header[1])
        return row, self.label(row, column)

    def sheet(self, columns: dict[int, Column], row: dict[int, Cell], first: Cell) -> None:
        document, sheet, index = self.document, dict[str, Any](), len(self.document.data)
        found = len(document.problems)
        document.note((index,), first[0], self.label(*first[:2]))
        document.blanks[index] = partial(self.blank, first)
        for at, cell in row.items():
            column = columns.get(at)
            if column is None or (fold(cell[2]) in _BLANKS and column.path != ("name",)):
                continue
            try:
                if (value := _value(column, cell[2])) is not None:
                    _put(sheet, column.path, value)
            except MalformedError as error:
                self.refuse(cell, f"{'.'.join(column.path)}: {error}")
            for depth in range(1, len(column.path) + 1):
                document.note((index, *column.path[:depth]), cell[0], self.label(*cell[:2]))
        # A sheet that lacks a cell would only be blamed for that a second time.
        whole = len(document.problems) == found
        document.data.append(sheet if whole else None)


def _value(column: Column, text: str) -> Any:
    if isinstance(text, Unreadable):
        raise MalformedError(text)
    if column.kind == "entry" and fold(text) in _HAD:
        return {} if _HAD[fold(text)] else None
    if column.kind == "value":
        return text
    if ":" in text or text[0] in "[{":
        try:
            inner = parse_document(text if text[0] in "[{" else f"{{{text}}}", "")
        except EncounterError as error:
            raise MalformedError(error.problems[0].message) from None
        if inner.problems:
            raise MalformedError(inner.problems[0].message)
        return inner.data
    if column.kind == "entry":
        raise MalformedError(f"Expected yes or no, and found {quote(text)}.")
    return [tidy(name) for name in re.split("[,;]", text) if name.strip()]


def _put(table: dict[str, Any], path: tuple[str, ...], value: Any) -> None:
    """Columns may fill one table between them, but not one key twice."""
    key, rest = path[0], path[1:]
    if key not in table and not rest:
        table[key] = value
        return
    held = table[key] = _as_table(table.get(key, {}))
    if rest:
        _put(held, rest, value)
        return
    for inner, item in _as_table(value).items():
        _put(held, (inner,), item)


def _as_table(value: Any) -> dict[str, Any]:
    if value is None or (isinstance(value, list) and all(isinstance(n, str) for n in value)):
        return {name: {} for name in value or ()}
    if not isinstance(value, dict):
        raise MalformedError("Another cell of this row gives it too.")
    return value
