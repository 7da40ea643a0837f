"""Counts that are rolled, as files give them."""

from pathlib import Path

import pytest

import fracas
from fracas.api import rosters

CASES = Path(__file__).with_name("cases")
FIGHT = (CASES / "dice-count.yaml").read_text()


@pytest.fixture
def load(tmp_path):
    def load(foes, sheets="name,hp,evasion\nNewt,3,12\nWolf,4,9\nD6,1,9\n"):
        (tmp_path / "newt.csv").write_text(sheets, "utf-8")
        (tmp_path / "a.yaml").write_text(FIGHT.replace("[{1d4: Newt}]", foes), "utf-8")
        return fracas.load(tmp_path / "a.yaml")

    return load


def foes(loaded):
    return [(m.kind, m.count_dice) for m in loaded._setup.members[1:]]


def test_the_case():
    assert foes(fracas.load(CASES / "dice-count.yaml")) == [("Newt", "1d4")] * 4


@pytest.mark.parametrize(
    "written",
    [
        "[{use: Newt, count: 1d4+1}]",
        "[{use: Newt, count: 1 + D4}]",
        "[1d4+1 Newts]",
        "[1d4 + 1 newt]",
        "[1d4+1x Newt]",
        "[Newt x1d4+1]",
        "[Newt (×d4+1)]",
        "[{Newt: 1d4+1}]",
        "{1D4+1: Newts}",
        "Newts x 1d4+1",
    ],
)
def test_each_way_to_write_it(written, load):
    assert foes(load(written)) == [("Newt", "1d4 + 1")] * 5


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[2 Wolves]", [("Wolf", "")] * 2),
        ("[D6]", [("D6", "")]),
        ("[{D6: 2}]", [("D6", "")] * 2),
        ("[{use: Newt, count: 2D}]", [("Newt", "")] * 2),
        ("[1d2-1 Newt]", [("Newt", "1d2 - 1")]),
        ("[1d499 Newt]", [("Newt", "1d499")] * 499),
        ("[{use: Newt, count: 'max(1d4-2, 0)'}]", [("Newt", "max(1d4 - 2, 0)")] * 2),
    ],
)
def test_what_else_is_read(written, read, load):
    assert foes(load(written)) == read


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("[1d6! Newts]", "no highest roll"),
        ("[1d4-2 Newts]", "can give less than 0"),
        ("[1d1-1 Newts]", "always 0"),
        ("[1d501 Newts]", "can give 501, and a fight has at most 500"),
        ("[1d500 Newts]", "as many as its highest roll"),
        ("[1d499 Newts, Wolf]", "as many as its highest roll"),
        ("[{use: Newt, count: 2-5}]", "is a range"),
        ("[{use: Newt, count: 1d4 or so}]", "Take 'or so' out|1d4 or so"),
        ("[{use: Newt, count: 0}]", "the least is 1"),
        ("[{use: Newt, count: a few}]", "Expected a whole number"),
        ("[1d4 Nwets]", "No included sheet is called 'Nwets'"),
        ("\n    1d4: Newt #Boss", "After # comes a comment"),
    ],
)
def test_what_is_refused(written, cause, load):
    with pytest.raises(fracas.EncounterError, match=cause) as caught:
        load(written)
    assert {problem.line for problem in caught.value.problems} == {5 + written.count("\n")}


@pytest.mark.parametrize(
    ("written", "dice"),
    [
        ("[1d4+1 Newts]", ["1d4 + 1"] * 5),
        ("[1d2-1 Newts]", ["1d2 - 1"]),
        ("[1d2 Newts, 2 Newts]", ["1d2 + 2"] * 4),
        ("[1d2 Newts, {use: Newt, hp: 9}]", ["1d2", "1d2", ""]),
    ],
)
def test_a_roster_keeps_the_dice(written, dice, load):
    roster = rosters.roster(load(written), "Foes", "csv").decode("utf-8-sig")
    assert [own for _, own in foes(load("newt.csv", roster))] == dice
