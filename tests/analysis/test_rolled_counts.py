"""Counts that are rolled, in simulations and odds."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from games import fighter
from scene import encounter

import fracas
from fracas.analysis.simulation.levers import Lever, levers


def pond(count="1d3", *others):
    return encounter(
        "aspect", [fighter("Ann", hp=12)], [fighter("Newt", hp=3, count=count), *others]
    )


def near(estimate, value):
    reach = estimate.high - estimate.low
    return estimate.low - reach / 2 <= value <= estimate.high + reach / 2


def test_it_goes_as_the_mix_of_the_fixed_counts():
    rolled = pond().simulate(1500, seed=1)
    fixed = [pond(count).simulate(1000, seed=count + 1) for count in (1, 2, 3)]
    assert fixed[0].win.low > rolled.win.high > rolled.win.low > fixed[2].win.high
    assert near(rolled.win, sum(each.win.rate for each in fixed) / 3)
    assert near(rolled.rounds, sum(each.rounds.mean for each in fixed) / 3)
    first, second, third = (rolled.combatants[f"Newt {n}"] for n in (1, 2, 3))
    assert first.comes.low == 1
    assert near(second.comes, 2 / 3)
    assert near(third.comes, 1 / 3)
    assert near(third.dealt, fixed[2].combatants["Newt 3"].dealt.mean)
    assert near(third.down, fixed[2].combatants["Newt 3"].down.rate)


def test_workers_agree_and_a_log_shows_the_roll():
    with ThreadPoolExecutor(2) as workers:
        assert pond().simulate(40, seed=1, executor=workers) == pond().simulate(40, seed=1)
    counts = set()
    for number in range(1, 13):
        first, *rest = (line.text for line in pond().simulated_log(number, seed=1, fights=20))
        start, _, count = first.rpartition(": ")
        assert start == "Roll for the count of Newt, 1d3"
        named = [n for n in (1, 2, 3) if f"Newt {n}" in " ".join(rest)]
        assert named == list(range(1, int(count) + 1))
        counts.add(count)
    assert counts == {"1", "2", "3"}


def test_a_fight_in_progress_keeps_its_roll():
    fight = pond().start(typed_dice=True)
    assert list(fight.simulate(30, seed=1).combatants) == ["Ann", "Newt 1", "Newt 2", "Newt 3"]
    fight.do("2")
    cast = fight.simulate(30, seed=1).combatants
    assert {name: own.comes.rate for name, own in cast.items()} == {
        "Ann": 1,
        "Newt 1": 1,
        "Newt 2": 1,
    }


def test_fights_to_which_nobody_comes_are_won():
    result = pond("1d2-1").changed("Newt.hp=500").simulate(200, seed=1)
    assert result.win.rate == pytest.approx(1 - result.combatants["Newt"].comes.rate)
    assert near(result.win, 0.5)


def test_what_is_exact_asks_for_a_fixed_count():
    for ask in (
        lambda fight: fight.changed("Ann.hp=1", "Newt.hp=1").solve(tactics="simple"),
        lambda fight: fight.odds("Ann", "sword", "Newt"),
        lambda fight: fight.survey("Ann", "Newt"),
    ):
        with pytest.raises(fracas.IllegalError, match=r'Newt \(1d3\).*--set "Newt.count=3"'):
            ask(pond())
        assert ask(pond().changed("Newt.count=1"))


@pytest.mark.parametrize(
    ("was", "change", "now"),
    [("1d3", "=2", 2), (2, "=1d3", "1d3"), ("1d3", "+=1", "1d3+1"), ("1d3", "-=1", "1d3-1")],
)
def test_a_changed_count_is_as_if_it_were_written(was, change, now):
    toad = fighter("Toad")
    changed = pond(was, toad).changed(f"Newt.count{change}")
    assert changed._setup.members == pond(now, toad)._setup.members


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("Newt.count-=2", "less than 0"),
        ("Newt.count=1d6!", "no highest roll"),
        ("Newt.count=1d500", "runs from 1 to 499"),
        ("Newt 2.count=3", "one of a rolled count"),
    ],
)
def test_a_change_that_cannot_be_is_refused(change, cause):
    with pytest.raises(fracas.MalformedError, match=cause):
        pond().changed(change)


def test_it_can_be_swept_and_balanced():
    cells = pond().sweep("Newt.count=2,1d3", 50, seed=1).cells
    assert [cell.win for cell in cells] == [pond(n).simulate(50, seed=1).win for n in (2, "1d3")]
    found = pond().balance("Newt.count", pond(2).simulate(100, seed=1).win.rate, 100, seed=1)
    assert (found.value, found.was) == (2, None)


def test_the_editor_balances_a_rolled_count_unless_it_is_shared_between_entries():
    count = Lever("Newt", "count", "Newt: how many")
    assert count in levers(pond()._setup)
    assert count not in levers(pond("1d3", fighter("Newt", hp=3, count=2))._setup)
