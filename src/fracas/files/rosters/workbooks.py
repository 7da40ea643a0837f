"""Reading and writing xlsx. The only module that knows openpyxl."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils.cell import range_boundaries

from fracas.errors import EncounterError
from fracas.files.decoding import refusal
from fracas.files.rosters.grids import MAX_COLUMNS, MAX_ROWS, Grid, Unreadable, letters, too_large
from fracas.files.tidying import plain_text

#: Unpacked. A workbook is a zip archive, which can be a thousand times its size.
MAX_UNPACKED = 10_000_000
MAX_WORKSHEETS = 50
_MOST_MERGED = 100_000


def read_workbook(raw: bytes, name: str) -> list[Grid]:
    """Each worksheet that is not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            _check(archive, name)
            return list(_grids(raw, archive, name))
    except EncounterError:
        raise
    except Exception as error:  # openpyxl raises all sorts for a damaged file.
        cause = type(error).__name__
        raise refusal(f"This workbook is damaged ({cause}). Save it again.", name) from None


def _check(archive: zipfile.ZipFile, name: str) -> None:
    parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    if sum(part.file_size for part in parts) > MAX_UNPACKED:
        raise refusal(f"A workbook holds at most {MAX_UNPACKED:,} bytes, unpacked.", name)
    if "[Content_Types].xml" not in archive.namelist():
        raise refusal("This is not an xlsx workbook. Save it as xlsx or CSV.", name)
    # No spreadsheet program writes one, and its entities could expand without end.
    if any(b"<!DOCTYPE" in archive.read(part).replace(b"\0", b"") for part in parts):
        raise refusal("This workbook has a DOCTYPE, and is not read. Save it again.", name)


def _grids(raw: bytes, archive: zipfile.ZipFile, name: str) -> Iterator[Grid]:
    books = (
        openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    with closing(next(books)) as values, closing(next(books)) as formulas:
        if len(values.worksheets) > MAX_WORKSHEETS:
            raise refusal(f"A workbook has at most {MAX_WORKSHEETS} worksheets.", name)
        sheets: Iterable[tuple[Any, Any]] = zip(values.worksheets, formulas.worksheets, strict=True)
        for sheet, written in sheets:
            if sheet.sheet_state == "visible":
                xml = archive.read(sheet._worksheet_path)
                rows = _cells(sheet, written if re.search(rb"<(\w+:)?f[ >/]", xml) else None, name)
                _spread(rows, re.findall(rb'mergeCell ref="([A-Z0-9:]+)"', xml))
                yield Grid(sheet.title, sorted(rows.items()))


def _rows(sheet: Any, name: str) -> Iterator[tuple[int, Sequence[Any]]]:
    sheet.reset_dimensions()  # The size that a file claims is often wrong.
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        # Formatted cells far out are no mistake, and each pads its whole row.
        cells += len(row) + 1
        if cells > MAX_ROWS * MAX_COLUMNS:
            raise too_large(name)
        if row:
            yield number, row


def _cells(sheet: Any, written: Any, name: str) -> dict[int, list[str]]:
    formulas = {
        (number, column)
        for number, row in (_rows(written, name) if written else ())
        for column, cell in enumerate(row)
        if cell.data_type == "f"
    }
    rows = {}
    for number, row in _rows(sheet, name):
        texts = [_text(cell, (number, column) in formulas) for column, cell in enumerate(row)]
        while texts and not texts[-1].strip():
            texts.pop()
        if texts:
            rows[number] = texts
        if len(rows) > MAX_ROWS or len(texts) > MAX_COLUMNS:
            raise too_large(name)
    return rows


def _text(cell: Any, is_formula: bool) -> str:
    value = cell.value
    if value is None:
        unsaved = is_formula and cell.data_type == "n"
        message = "This formula has no saved result. Open the workbook, and save it again."
        return Unreadable(message) if unsaved else ""
    if cell.data_type == "e":
        return Unreadable(f"This cell holds the error {value}.")
    if isinstance(value, datetime.time) and cell.number_format.lower() == "h:mm":
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable(
            f"The spreadsheet made this a date or a time ({value}). Type it again after an "
            "apostrophe, or format the cell as text or as a number."
        )
    if type(value) is int and re.fullmatch("0{2,20}", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, float):
        return f"{value:.12g}"  # A formula's 3.9999999999999996 shows as 4.
    return str(value).lower() if isinstance(value, bool) else plain_text(str(value))


def _spread(rows: dict[int, list[str]], merges: list[bytes]) -> None:
    """Merged cells show one value for several, so each gets it. Text across is only a heading."""
    left = _MOST_MERGED
    for merge in merges:
        column, top, last, bottom = (bound or 0 for bound in range_boundaries(merge.decode()))
        first = rows.get(top, [])[column - 1 : column]
        if not first:
            continue
        last = min(last, MAX_COLUMNS) if first[0].lstrip("-").isdigit() else column
        for number in range(top, min(bottom, top + MAX_ROWS) + 1):
            if (left := left - max(1, last - column + 1)) < 0:
                return
            if row := rows.get(number):
                row += [""] * (last - len(row))
                row[column - 1 : last] = first * (last - column + 1)


def write_workbook(title: str, rows: Sequence[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value != "":
                cell = sheet.cell(number, column, value if isinstance(value, int) else str(value))
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"  # Never a formula, or a date.
                if number == 1:
                    cell.font = Font(bold=True)
    for column, cells in enumerate(zip(*rows, strict=True)):
        width = max(len(str(value)) for value in cells)
        sheet.column_dimensions[letters(column)].width = min(40, width + 2)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()
