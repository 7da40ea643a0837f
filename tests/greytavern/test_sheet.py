"""Reading a sheet, and what is said of a doubtful one."""

import pytest
from greytavern.speakers import duel, lost, speaker
from scene import encounter

import fracas


def loaded(**ann):
    return encounter("greytavern", [speaker("Ann", **ann)], [speaker("Foe")])


@pytest.mark.parametrize("row", ["infiltrate", "Infiltration"])
def test_the_row_for_infiltrate_has_either_name(row):
    scene = duel({"types": {row: {"result": 6}}}).do("cutting infiltrate Foe", [7])
    assert lost(scene) == {"strength": 6}


@pytest.mark.parametrize(
    ("types", "why"),
    [({"infiltrate": {"result": 1}, "infiltration": {"result": 2}}, "infiltration"), (3, "types")],
)
def test_a_doubled_row_or_a_table_without_rows_is_refused(types, why):
    with pytest.raises(fracas.EncounterError, match=why):
        loaded(types=types)


@pytest.mark.parametrize(
    ("energies", "warnings"),
    [
        ({"all": 0, "strength": 8}, []),
        ({"all": 7}, ["has too little Energy to finish jab."]),
        ({"all": 3}, ["cannot pay for any Action.", "has too little Energy to finish jab."]),
    ],
)
def test_too_little_energy_is_warned_of(energies, warnings):
    found = loaded(energies=energies, strings={"jab": "cutting cutting reason"}).warnings
    assert sorted(problem.message for problem in found) == [f"Ann {text}" for text in warnings]


def test_the_least_of_sheets_can_act_and_fall():
    least = {"society": 1, "station": 1, "vitalities": {"all": 1}}
    least["energies"] = dict.fromkeys(("all", "strength", "wit", "awareness", "will"), 0)
    scene = duel(least, least, {"costs": False}).do("cutting assault Foe", [7])
    assert scene["Foe"].status == "down"
