"""Varying answers and conditions, and solving each cell exactly."""

import threading

import pytest
from games import fighter, walker
from scene import encounter

import fracas
from fracas.analysis.simulation.grid import Grid
from fracas.analysis.simulation.solving import solve_with

RAID = encounter("pathwalker", [walker("Ann")], [walker("Wolf", count=2), walker("Dr: No")])
DUEL = encounter(
    "pathwalker",
    [walker("Ann", life=1, path_die="none", traits={"might": 2, "swiftness": 1})],
    [walker("Bo", life=1, traits={"might": 1, "swiftness": 1})],
    conditions={"inspired": {"rolls": {"attack": 1}}},
    rulings={"actions_per_turn": 1},
)


def answers(vary, choose=(), loaded=RAID):
    grid = Grid(loaded._setup, vary, loaded._choices(dict(choose)))
    return [dict(variant.choose) for variant in grid]


def test_an_answer_is_for_someone_or_for_everyone():
    assert answers("wolf:Defence=Dodge,take,dodge") == [
        {"Wolf:defense": "dodge"},
        {"Wolf:defense": "take"},
    ]
    assert answers("defense=take") == answers("*:defense=take") == [{"defense": "take"}]
    assert answers("Dr: No:defense=take") == [{"Dr: No:defense": "take"}]
    assert answers("Dr: No.life=3") == [{}]


def test_a_fixed_answer_holds_for_the_others():
    assert answers("Foes:defense=take", {"Wolf:defense": "dodge", "defense": "endure"}) == [
        {"Wolf:defense": "dodge", "defense": "endure", "Foes:defense": "take"}
    ]


def test_a_word_that_is_a_ruling_and_a_question_goes_by_its_values():
    both = encounter("aspect", [fighter("Ann")], [fighter("Foe")])
    assert answers("last_stand=off,on", loaded=both) == [{}, {}]
    assert answers("last_stand=survive", loaded=both) == [{"last_stand": "survive"}]


@pytest.mark.parametrize(
    ("vary", "choose", "why"),
    [
        ("Ann:defense=dodge,take", {"ann:defense": "take"}, "both varied and fixed"),
        ("Party:defense=dodge,take", {"Ann:defense": "take"}, "would change nothing"),
        (["Party:defense=dodge,take", "Ann:defense=take"], {}, "would change nothing"),
        (["defense=dodge,take", "*:defense=take"], {}, "undo each other"),
        (["Wolf 2:defense=dodge,take", "Wolf.count=1,2"], {}, "no 'Wolf 2' to answer for"),
        ("Wolf.count=1,2", {"Wolf 1:defense": "take"}, "as `Wolf:defense`"),
        ("Ann:defense", {}, "`Ann:defense=dodge,endure,counter,take`"),
        ("Ann:defense=dodge,conter", {}, "Did you mean 'counter'"),
        ("Ann:defnse=dodge", {}, "Did you mean 'defense'"),
        ("Ann:defense+=1", {}, "nothing can be added"),
        ("Ann.defense=dodge", {}, "write `Ann:defense`"),
        ("Ann:life=3,4", {}, "Write `Ann.life`"),
    ],
)
def test_an_answer_that_would_not_count_is_refused(vary, choose, why):
    with pytest.raises(fracas.MalformedError, match=why):
        answers(vary, choose)


@pytest.mark.parametrize("use", [RAID.changed, RAID.balance])
def test_an_answer_is_no_change_to_the_encounter(use):
    with pytest.raises(fracas.MalformedError, match="--choose Ann:defense=take"):
        use("Ann:defense=take")


def test_a_sampled_cell_has_its_answer():
    swept = DUEL.sweep("Bo:defense=counter,take", 30, seed=1, tactics="simple")
    alone = [
        DUEL.simulate(30, seed=1, tactics="simple", choose={"Bo:defense": option}).win
        for option in ("counter", "take")
    ]
    assert [cell.win for cell in swept.cells] == alone
    assert alone[0] != alone[1]


@pytest.mark.parametrize(("tactics", "jobs"), [("simple", 2), ("best", 1)])
def test_exact_cells_are_what_solving_each_gives(tactics, jobs):
    vary = ["Bo:defense=counter,take", "Ann.conditions=none,inspired"]
    fixed = {"overexert": "no", "spare_die": "keep"}
    swept = DUEL.sweep(vary, exact=True, tactics=tactics, choose=fixed, jobs=jobs)
    assert (swept.exact, swept.seed, swept.tactics) == (True, None, tactics)
    for cell in swept.cells:
        answer, condition = cell.values
        changed = DUEL.changed(f"Ann.conditions={condition}")
        alone = changed.solve(tactics=tactics, choose=fixed | {"Bo:defense": answer})
        assert (cell.win, cell.rounds, cell.alike) == (alone.win, alone.rounds, ())
    assert len({cell.win for cell in swept.cells}) == 4


def test_an_exact_comparison_has_no_doubt():
    found = DUEL.compare_all("Bo.charm=1,2", exact=True, tactics="simple").pairs[0]
    assert (found.real, found.verdict) == ((), "The party wins exactly as often in both.")
    other = DUEL.changed("Bo.life=2")
    found = DUEL.compare(other, exact=True, tactics="simple")
    assert found.second == other.solve(tactics="simple")
    assert found.win.low == found.win.high == found.second.win.rate - found.first.win.rate < 0
    assert "win" in found.real


def test_the_largest_cell_is_refused_first_and_by_name(monkeypatch):
    monkeypatch.setattr("fracas.analysis.simulation.solving.EXACT_BUDGET", 1000)
    solved = []
    with pytest.raises(fracas.TooLargeError, match=r"^Bo\.life=90: This fight is too large"):
        DUEL.sweep(
            "Bo.life=1,90,2", exact=True, tactics="simple", progress=lambda n, _: solved.append(n)
        )
    assert solved == [1]


def test_too_much_work_in_all_is_refused_after_one_cell(monkeypatch):
    spent, solved = [], []
    solve_with(DUEL._trial("simple", None), 1, spent)
    monkeypatch.setattr("fracas.analysis.simulation.solving_many.MOST_WORK", 4.5 * sum(spent))
    how = {"exact": True, "tactics": "simple"}
    with pytest.raises(fracas.TooLargeError, match="all 5 would take too long"):
        DUEL.sweep("Bo.charm=1..5", **how, progress=lambda n, _: solved.append(n))
    assert solved == [1]
    assert len(DUEL.sweep("Bo.charm=1..4", **how).cells) == 4
    assert len(DUEL.sweep("Bo.charm=1..5", **how, effort=2).cells) == 5


def test_a_rolled_count_must_be_fixed_in_every_cell():
    with pytest.raises(fracas.IllegalError, match="need a fixed count"):
        RAID.sweep("Wolf.count=1,1d3", exact=True)


@pytest.mark.parametrize("format", ["html", "markdown", "csv"])
def test_a_stopped_exact_sweep_has_no_holes(format):
    stop = threading.Event()
    watch = {"stop": stop, "progress": lambda solved, _: solved == 2 and stop.set()}
    swept = DUEL.sweep(["Bo.life=1,2", "Bo.charm=1..3"], exact=True, tactics="simple", **watch)
    assert ([cell.values for cell in swept.cells], swept.stopped) == ([(1, 1)], True)
    assert "Bo.charm" in fracas.report(swept, format)
