"""Which variants are told apart: luck must seldom pass for a difference, and a real one shows."""

import random
import threading
from array import array
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from games import fighter, walker
from scene import encounter

import fracas
from fracas.analysis.simulation.comparing import compare
from fracas.analysis.simulation.differences import MEASURES, UNCHECKED, Run, lean, tell_apart
from fracas.analysis.simulation.forecasting import with_plans
from fracas.analysis.simulation.workers import WorkerPool

DUEL = encounter("aspect", [fighter("Ann", hp=2)], [fighter("Foe", hp=2)], tactics="simple")
FRAIL = encounter(
    "pathwalker",
    [walker("Ann", life=1, path_die="none", traits={"might": 2})],
    [walker("Bo", life=1, count=2, traits={"might": 1, "swiftness": 1})],
    rulings={"actions_per_turn": 1},
    tactics="simple",
)
#: None of these can save Bo, but they use up other dice, so that the fights go otherwise.
USELESS = "Bo:defense=dodge,endure,take"
#: Ann does well to go for the frail one, who alone is a danger.
UNEVEN = encounter(
    "pathwalker",
    [walker("Ann", life=4, traits={"might": 8}, path_die="none")],
    [
        walker("Frail", life=1, traits={"might": 12, "swiftness": 0}),
        walker("Big", life=8, traits={"might": 0, "swiftness": 0, "magic": 0}),
    ],
)


@pytest.mark.parametrize(
    ("gained", "lost", "way"),
    [(0, 0, 0), (5, 0, 0), (6, 0, 1), (0, 6, -1), (60, 40, 0), (61, 39, 1)],
)
def test_a_rate_is_parted_where_the_exact_sign_test_parts_it(gained, lost, way):
    assert lean(Counter({1: gained, -1: lost, 0: 1000}), 0.05) == way


def test_one_very_long_fight_is_no_difference_in_rounds():
    assert lean(Counter({500: 1, 1: 20, -1: 20}), 0.05) == 0


def made_up(dice, win):
    won = (dice.random() < win for _ in range(200))
    outcomes = (w | (not w) << 2 | 1 + int(dice.expovariate(0.3)) << 3 for w in won)
    return Run(DUEL._trial("", None), outcomes=array("I", outcomes))


def test_the_risk_is_for_the_whole_result_however_much_is_compared():
    dice, alarms, uncorrected = random.Random(1), 0, 0
    asked = dict.fromkeys(combinations(range(4), 2), MEASURES)
    for _ in range(100):
        runs = [made_up(dice, 0.6) for _ in range(4)]
        alarms += any(tell_apart(runs, asked, 1, WorkerPool(1)).real.values())
        singly = ({pair: ("win",)} for pair in asked)
        uncorrected += any(
            any(tell_apart(runs, one, 1, WorkerPool(1)).real.values()) for one in singly
        )
    assert alarms <= 5 < uncorrected


def test_among_many_comparisons_more_proof_is_needed():
    first, second = (Run(DUEL._trial("", None), outcomes=array("I", [won] * 8)) for won in (0, 1))
    found = [
        tell_apart([first, second], {(0, 1): ("win",)}, 1, WorkerPool(1), among).real[0, 1]
        for among in (1, 10)
    ]
    assert found == [("win",), ()]


def test_variants_that_change_nothing_but_the_dice_are_seldom_told_apart():
    assert [pair.real for pair in FRAIL.compare_all(USELESS, exact=True).pairs] == [(), ()]
    results = [FRAIL.compare_all(USELESS, 60, seed=seed) for seed in range(40)]
    assert sum(len({own.win for own in result.variants}) > 1 for result in results) >= 30
    alarms = [
        any(pair.real for pair in result.pairs) or any(len(o) < 2 for o in result.alike.values())
        for result in results
    ]
    assert sum(alarms) <= 2


def planned_apart(second=UNEVEN):
    plans = (UNEVEN, "only attack, toughest"), (second, "only attack, weakest")
    return [with_plans(own._trial("", None), {"Party": plan}) for own, plan in plans]


def test_a_difference_that_comes_from_the_plans_alone_is_not_real():
    pair = compare(planned_apart(), "ab", 150, 1, WorkerPool(1)).pairs[0]
    assert abs(pair.win.mean) > 0.15
    assert pair.real == ()
    assert "under the same plans the two cannot be told apart" in pair.verdict


def test_a_real_difference_shows_through_other_plans():
    trials = planned_apart(UNEVEN.changed("Ann.life=12"))
    assert "win" in compare(trials, "ab", 60, 1, WorkerPool(1)).pairs[0].real


def test_a_stop_before_the_plans_are_checked_is_said():
    stop, trials = threading.Event(), planned_apart()
    workers = WorkerPool(1, stop=stop, progress=lambda played, _: played == 150 and stop.set())
    found = compare(trials, "ab", 150, 1, workers)
    assert (found.warnings, found.variants[0].stopped) == ((UNCHECKED,), False)


def test_several_variants_are_the_simulations_of_each_whoever_plays_them():
    found = DUEL.compare_all("Foe.hp=2,1,9,10,11", 40, seed=1)
    assert found == DUEL.compare_all("Foe.hp=2,1,9,10,11", 40, seed=1, jobs=2)
    assert found.variants[2] == DUEL.changed("Foe.hp=9").simulate(40, seed=1)
    two = DUEL.changed("Foe.hp=2").compare(DUEL.changed("Foe.hp=9"), 40, seed=1)
    assert replace(found.pairs[1], labels=two.labels, title="", verdict=two.verdict) == two
    assert found.alike["Foe.hp=10"] == ("Foe.hp=9", "Foe.hp=11")
    assert "win" in two.real


def test_the_verdict_names_what_else_differs_and_does_not_repeat_the_wins():
    alone = FRAIL.compare_all("Bo.count=1,2,3", exact=True)
    assert [pair.rounds.mean > 0 for pair in alone.pairs] == [True, True]
    assert "longer with Bo.count=2 and Bo.count=3 than with Bo.count=1." in alone.verdict
    assert "goes down" not in alone.verdict
    both = FRAIL.changed("Ann.count=2").compare_all("Bo.count=2,1", exact=True).pairs[0]
    assert "Someone in the party goes down less often with Bo.count=1." in both.verdict


def test_a_sweep_marks_neighbors_and_along_words_any_two():
    swept = FRAIL.sweep(["Ann.life=1,18,19", USELESS], 60, seed=1)
    alike = {cell.values: cell.alike for cell in swept.cells}
    assert alike[1, "dodge"] == ((1, "endure"), (1, "take"))
    assert alike[18, "endure"] == ((18, "dodge"), (18, "take"), (19, "endure"))
    assert alike[19, "take"] == ((18, "take"), (19, "dodge"), (19, "endure"))


def test_labels_are_kept_apart_and_counted():
    assert len(set(DUEL.compare_all([DUEL, DUEL], 2).labels)) == 3
    with pytest.raises(fracas.MalformedError, match="3 to compare, and 2 labels"):
        DUEL.compare_all([DUEL, DUEL], 2, labels=["a", "b"])
