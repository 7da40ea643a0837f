"""The public names, flags and routes are on record, so that a break is noticed."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import surface

from fracas.engine import is_compiled
from fracas.web.app import create_app
from fracas.web.house import House

uncompiled = pytest.mark.skipif(is_compiled(), reason="Compiled functions have no signature.")


def routes():
    house = House(ThreadPoolExecutor, ThreadPoolExecutor, None)
    return surface.http(create_app(house).app.openapi())


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        pytest.param("python", surface.python, marks=uncompiled),
        ("commands", surface.commands),
        ("http", routes),
        pytest.param("stored", surface.stored, marks=uncompiled),
    ],
)
def test_nothing_is_taken_away_and_nothing_is_added_unawares(name, lines):
    """After an addition that is meant, run with FRACAS_GOLDEN=write."""
    file, now = Path(__file__).with_name(f"{name}.txt"), set(lines())
    recorded = set(file.read_text(encoding="utf-8").splitlines())
    assert surface.breaks(recorded, now) == []
    if os.environ.get("FRACAS_GOLDEN") == "write":
        file.write_text("".join(f"{line}\n" for line in sorted(now)), encoding="utf-8")
    else:
        assert sorted(now - recorded) == []


@uncompiled
def test_each_member_that_the_manual_promises_is_there():
    found = {".".join(line.split(".")[-2:]) for line in surface.python()}
    chosen = surface.chosen_members()
    assert {f"{name}.{member}" for name in chosen for member in chosen[name]} - found == set()
    assert "Table" in chosen


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (lambda a, b=1, c=2: 0, False),
        (lambda a=0, b=1: 0, False),
        (lambda a, b: 0, True),
        (lambda a, c=1: 0, True),
        (lambda a, c=2, b=1: 0, True),
        (lambda a, *, b=1: 0, True),
        (lambda a, b=1, *, c: 0, True),
    ],
)
def test_what_counts_as_a_break(new, broken):
    before, after = ({"f", *surface.parameters("f", f)} for f in (lambda a, b=1: 0, new))
    assert bool(surface.breaks(before, after)) == broken
