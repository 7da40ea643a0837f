"""Changing an encounter, balancing it, comparing two, and sweeping."""

import threading

import pytest
from games import fighter, walker
from scene import encounter

import fracas

DUEL = encounter("aspect", [fighter("Ann", hp=5)], [fighter("Foe", hp=5)], tactics="simple")
RAID = encounter(
    "pathwalker",
    [walker("Ann", now={"life": 8})],
    [walker("St. Ode"), walker("Wolf", count=2), walker("Boar")],
)


def sheets(loaded):
    return {member.name: member for member in loaded._setup.members}


def test_a_count_keeps_its_place_and_is_named_as_a_file_would():
    assert RAID.changed("wolf.count=3").sides["Foes"][1:] == ("Wolf 1", "Wolf 2", "Wolf 3", "Boar")
    assert RAID.changed("Wolf.count=1").sides["Foes"] == ("St. Ode", "Wolf", "Boar")
    assert RAID.changed("Wolf.count=0").sides["Foes"] == ("St. Ode", "Boar")


def test_a_number_of_a_kind_a_combatant_or_a_side():
    changes = ("Foes.life=4", "Wolf 2.might=7", "St. Ode.axe.range=far", "Boar.arrives=3")
    cast = sheets(RAID.changed(*changes, "Ann.life=6", "rulings.heal_revives=off"))
    assert [member.sheet.life for member in cast.values()] == [6, 4, 4, 4, 4]
    assert [cast[f"Wolf {n}"].sheet.traits.might for n in (1, 2)] == [4, 7]
    assert (cast["St. Ode"].sheet.weapons["axe"].range, cast["Boar"].arrives) == ("far", 3)
    assert cast["Ann"].now == {"life": 6}
    assert RAID.changed("heal revives=off").rulings["heal_revives"] is False


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("Wulf.count=2", "Did you mean 'Wolf'"),
        ("Wolf.mite=2", "Did you mean 'might'"),
        ("Wolf=2", "Say what to vary"),
        ("heal_revive=off", "Did you mean 'heal_revives'"),
        ("Wolf.life=0", "cannot be 0.*least is 1"),
        ("Ann.count=0", "from 1 to"),
        ("Wolf.count=499", "from 0 to 497"),
        ("Foes.count=2", "not all alike"),
        ("Wolf.life=3..1", "must rise"),
        ("Wolf.life=1..", "LOW..HIGH"),
        ("Wolf.life=1,2", "one value"),
    ],
)
def test_a_change_that_is_refused(change, why):
    with pytest.raises(fracas.FracasError, match=why):
        RAID.changed(change)


@pytest.mark.parametrize(("vary", "target"), [("Foe.hp", 0.8), ("Ann.hp=1..30", 0.9)])
def test_balance_finds_the_value_that_is_exactly_nearest(vary, target):
    found, key = DUEL.balance(vary, target, 1500, seed=1), vary.partition("=")[0]
    near = range(max(1, found.value - 1), found.value + 2)
    exact = {value: DUEL.changed(f"{key}={value}").solve().win.rate for value in near}
    assert found.value == min(exact, key=lambda value: abs(exact[value] - target))
    assert (found.reached, found.was) == (True, 5)
    assert found.win == DUEL.changed(f"{key}={found.value}").simulate(1500, seed=1).win


def test_balance_spends_its_fights_where_the_answer_is_close():
    found = DUEL.balance("Foe.hp=1..200", 0.5, 1600, seed=1)
    fights = {tried.value: tried.fights for tried in found.tried}
    assert (found.value, fights[5], fights[200]) == (5, 1600, 100)
    assert found.fights == sum(fights.values()) < 4000
    assert found.verdict.startswith("Keep Foe.hp at 5")


def test_balance_says_when_the_range_cannot_reach_it():
    found = DUEL.balance("Foe.hp=5..7", 0.95, 300, seed=1)
    assert (found.reached, found.value) == (False, 5)
    assert found.verdict.startswith("No Foe.hp from 5 to 7 reaches 95%")


def test_balance_says_when_a_step_is_coarse():
    found = DUEL.balance("Foe.count", 0.3, 300, seed=1)
    assert found.reached
    assert "One step jumps" in found.verdict


@pytest.mark.parametrize(("vary", "target"), [("Ann.hp=1..200", 1), ("Foe.hp=1..200", 0)])
def test_balance_to_a_certainty_makes_the_smallest_change(vary, target):
    found = DUEL.balance(vary, target, 200, seed=1)
    assert (found.win.rate, found.value < 30) == (target, True)
    assert next(tried.fights for tried in found.tried if tried.value == found.value) == 200


def test_a_change_shows_in_the_title_and_a_name_may_hold_an_equals_sign():
    odd = encounter("aspect", [fighter("a=b")], [fighter("Foe")], title="Odd", tactics="simple")
    assert odd.changed("a=b.hp=3").simulate(1).title == "Odd, a=b.hp=3"
    assert odd.balance("a=b.hp", 0.5, 5).vary == "a=b.hp"


def test_balance_keeps_to_what_the_sheet_allows():
    found = fracas.load("example:bell-and-ember").balance("Cantor.armor", 0.01, 20, seed=1)
    assert {tried.value for tried in found.tried} <= {0, 1, 2, 3}
    with pytest.raises(fracas.MalformedError, match="whole numbers"):
        DUEL.balance("Foe.damage", 0.5)
    with pytest.raises(fracas.MalformedError, match="from 0 to 1"):
        DUEL.balance("Foe.hp", 80)


def test_a_stopped_balance_gives_what_it_has():
    stop = threading.Event()
    found = DUEL.balance("Foe.hp", 0.5, stop=stop, progress=lambda *_: stop.set())
    assert (found.stopped, len(found.tried)) == (True, 1)


def test_compare_pairs_its_seeds():
    same = DUEL.compare(DUEL, 300, seed=1)
    assert (same.win.mean, same.rounds.low, same.rounds.high) == (0, 0, 0)
    assert same.verdict.startswith("No clear difference")

    harder = DUEL.changed("Foe.hp=6")
    found = DUEL.compare(harder, 1000, seed=1, jobs=2)
    assert (found.first, found.second) == (
        DUEL.simulate(1000, seed=1),
        harder.simulate(1000, seed=1),
    )
    assert found.win.low < harder.solve().win.rate - DUEL.solve().win.rate < found.win.high < 0
    assert found.win.high - found.win.low < found.first.win.high - found.first.win.low
    assert "Foe.hp=6 is worse than A fight" in found.verdict


def test_a_sweep_is_a_simulation_for_each_cell():
    swept = DUEL.sweep(["Foe.count=1..2", "Ann.damage=1d4,2d8"], 40, seed=1)
    assert [cell.values for cell in swept.cells] == [(1, "1d4"), (1, "2d8"), (2, "1d4"), (2, "2d8")]
    alone = DUEL.changed("Foe.count=1", "Ann.damage=2d8").simulate(40, seed=1)
    assert (swept.cells[1].win, swept.cells[1].rounds) == (alone.win, alone.rounds)


@pytest.mark.parametrize(
    ("vary", "why"),
    [
        (["Foe.hp"], "Give the values"),
        (["Foe.hp=1,2", "foe.hp=3,4"], "undo each other"),
        (["Foe.hp=1,2", "Foes.hp=3,4"], "undo each other"),
        (["Foe.hp=1..200", "Ann.hp=1..200"], "at most 10,000 cells"),
        (["Foe.hp=3,0"], "cannot be 0"),
    ],
)
def test_a_sweep_is_refused_before_any_fight(vary, why):
    with pytest.raises(fracas.MalformedError, match=why):
        DUEL.sweep(vary, progress=lambda *_: pytest.fail("A fight was played."))
