"""Nothing that Fracas writes runs in a spreadsheet, and it all reads back."""

import csv
import io
import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fracas
from fracas import rulesets
from fracas.api.reports.spreadsheets import written
from fracas.files.rosters.reading import read_roster
from fracas.files.rosters.writing import FORMATS, write_roster
from fracas.text import inert, tidy, without_marks

RULES = rulesets.find("pathwalker")
STARTS = tuple("=+-@＝＋－＠")
TEXTS = st.text("=+-@＝＠,;\t\n'\" a1#“”", min_size=1, max_size=8)


def formulas(text):
    """What would run, wherever the lines are split, and whether or not quotes are heeded."""
    cells = [cell.lstrip('" ') for cell in re.split("[,;\t\r\n]", text)]
    for delimiter in ",;\t":
        cells += [
            cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row
        ]
    return [cell for cell in cells if cell.lstrip(" ").startswith(STARTS)]


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("before", ["", " ", "\t", "\r", "x;", "x, ", 'x;"', "x\t", "x\n", "x\r"])
def test_each_start_of_a_formula_is_marked(before, start):
    text = written([["a", f"{before}{start}1+1"]])
    assert formulas(text) == []
    assert "\r" not in text


def test_only_what_could_run_is_marked():
    cells = ["\tx", "x;=1", "'=1", "a-b, c", "O'Hara; 'Tis", -3]
    assert [*map(inert, cells)] == ["'\tx", "x;'=1", "''=1", "a-b, c", "O'Hara; 'Tis", -3]


@given(TEXTS)
def test_any_text_is_inert_and_comes_back(text):
    assert formulas(written([["a", text]])) == []
    assert without_marks(inert(text)) == text


@pytest.mark.parametrize("format", FORMATS)
@given(name=TEXTS.map(tidy).filter(bool) | st.just('a" ,b'))
def test_any_name_comes_back_from_a_roster(format, name):
    sheets = [{"name": name, "life": "3", "weapons": {f"x{name}y": {"trait": "might"}}}]
    content = write_roster(RULES, sheets, format)
    assert read_roster(content, "out", RULES).data == sheets
    if format == "xlsx":
        cells = openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows()
        assert {cell.data_type for row in cells for cell in row} == {"s"}
    else:
        assert formulas(content.decode("utf-8-sig")) == []


def test_a_report_of_a_fight_holds_no_formula():
    sides = '{"A;=1": [{name: "x;=1+1", powers: {"y,@z": {}}}], B: [{name: Foe}]}'
    text = fracas.report(
        fracas.loads(f"ruleset: pathwalker\nsides: {sides}").simulate(2, seed=1), "csv"
    )
    assert "x;'=1+1" in text
    assert formulas(text) == []
