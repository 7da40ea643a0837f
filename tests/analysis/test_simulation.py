"""Simulating and solving: the figures, their intervals, and who does the work."""

import hashlib
import json
import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from games import fighter, pathwalker, sixes, walker
from mirrors import FOURS
from scene import ENCOUNTERS, encounter

import fracas
from fracas.analysis.simulation.intervals import Rate, paired, wilson
from fracas.analysis.simulation.solving import solve
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.verdict import how_often, judged
from fracas.analysis.tactics import answers, observation, options, targets, weighing, worth
from fracas.engine import is_compiled

(DUEL,) = json.loads((ENCOUNTERS.parent / "known-odds.json").read_text())["fights"]
SEEDS = Path(__file__).parent.parent / "golden" / "seeds.json"


def holds(sampled, exact):
    return sampled.low <= exact.low <= sampled.high


def test_the_known_duel_exactly_and_by_sampling():
    loaded = fracas.load(ENCOUNTERS.parent / DUEL["file"])
    exact, sampled = loaded.solve(tactics="simple"), loaded.simulate(3000, seed=1, tactics="simple")
    party = exact.wins["Party"]
    assert party.low == party.high == party.rate == pytest.approx(DUEL["wins"]["Party"], abs=1e-9)
    assert holds(sampled.win, party)
    assert holds(sampled.rounds, exact.rounds)
    own, true = sampled.combatants["Brann"], exact.combatants["Brann"]
    for figure in ("dealt", "taken", "down"):
        assert holds(getattr(own, figure), getattr(true, figure)), figure
    assert all(holds(own.used[what], true.used[what]) for what in ("axe", "defense=dodge"))


def test_exact_and_sampled_agree_under_smart_where_the_fallen_get_up():
    party = [walker(name, 2, powers={}) for name in ("Ann", "Bo")]
    loaded = encounter("pathwalker", party, [walker("Foe", 1, powers={})], {"actions_per_turn": 1})
    exact, sampled = loaded.solve(), loaded.simulate(3000, seed=2)
    assert holds(sampled.win, exact.win)
    assert holds(sampled.party_down, exact.party_down)
    assert holds(sampled.combatants["Ann"].down, exact.combatants["Ann"].down)
    assert exact.party_down.rate > 1 - exact.win.rate


def test_one_who_starts_down_is_not_counted_as_going_down():
    party = [fighter("Ann", hp=3), fighter("Bo", now={"hp": 0})]
    exact = encounter("aspect", party, [fighter("Foe", hp=3)], tactics="simple").solve()
    assert exact.party_down.rate == pytest.approx(1 - exact.win.rate)
    assert exact.combatants["Bo"].down.rate == 0


def test_about_95_in_100_intervals_hold_the_exact_value():
    loaded = encounter("aspect", [fighter("Ann", hp=4)], [fighter("Foe", hp=3)], tactics="simple")
    exact = loaded.solve()
    runs = [loaded.simulate(60, seed=seed) for seed in range(300)]
    assert 273 <= sum(holds(run.win, exact.win) for run in runs) <= 295


def test_equal_sides_are_even():
    mirror = fracas.load(ENCOUNTERS / "aspect-mirror.yaml")
    for tactics, fights in (("simple", 1000), ("smart", 300)):
        red = mirror.simulate(fights, seed=1, tactics=tactics).wins["Red"]
        assert red.low < 0.5 < red.high
    twins = encounter("aspect", [fighter("Ann", hp=3)], [fighter("Foe", hp=3)])
    assert twins.solve().wins["Party"].rate == pytest.approx(0.5, abs=1e-12)


def test_a_seed_gives_one_result_whoever_does_the_work():
    loaded = fracas.load(ENCOUNTERS / "pathwalker.yaml")
    alone = loaded.simulate(100, seed=7)
    assert alone == loaded.simulate(100, seed=7, jobs=3)
    with ThreadPoolExecutor(3) as threads:
        assert alone == loaded.simulate(100, seed=7, executor=threads)
    usual = multiprocessing.get_start_method()
    multiprocessing.set_start_method("spawn", force=True)  # As on Windows and macOS.
    try:
        assert alone == loaded.simulate(100, seed=7, jobs=2)
    finally:
        multiprocessing.set_start_method(usual, force=True)
    assert alone.rounds != loaded.simulate(100, seed=8).rounds


@pytest.mark.parametrize("name", FOURS)
def test_a_seed_gives_the_same_compiled_and_not(name):
    """CI runs this both ways. After a change that is meant, run with FRACAS_GOLDEN=write."""
    loaded = fracas.load(f"example:{name}")
    results = [
        loaded.simulate(40, seed=1, tactics=t).to_json() for t in ("smart", "simple", "random")
    ]
    digest = hashlib.sha256(json.dumps(results).encode()).hexdigest()[:16]
    known = json.loads(SEEDS.read_text())
    if os.environ.get("FRACAS_GOLDEN") == "write":
        SEEDS.write_text(json.dumps(known := known | {name: digest}, indent=2) + "\n")
    assert digest == known[name]


@pytest.mark.skipif(is_compiled(), reason="Compiled constants cannot be changed.")
@pytest.mark.parametrize("name", ["smugglers-quay", "docking-ring"])
def test_what_smart_has_kept_changes_nothing(name, monkeypatch):
    loaded = fracas.load(f"example:{name}")
    usual = loaded.simulate(6, seed=1)
    for module in (answers, observation, options, weighing, targets, worth):
        monkeypatch.setattr(module, "MOST_KEPT", 60)
    assert loaded.simulate(6, seed=1) == usual


def test_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    loaded, vary = fracas.load("example:first-blood"), ["Rival.hp=4,8", "Pell.evasion=12,14"]
    with distributed.Client(n_workers=2, threads_per_worker=2, dashboard_address=None) as client:
        executor = client.get_executor()
        assert loaded.sweep(vary, 50, seed=1, executor=executor) == loaded.sweep(vary, 50, seed=1)
        assert loaded.simulate(300, seed=1, executor=executor) == loaded.simulate(300, seed=1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stopped_run_is_the_start_of_the_whole_one(jobs):
    loaded, stop, heard = fracas.load("example:first-blood"), threading.Event(), []

    def progress(played, planned):
        heard.append((played, planned))
        if played >= 200:
            stop.set()

    result = loaded.simulate(10**8, seed=1, jobs=jobs, progress=progress, stop=stop)
    assert heard[-1] == (result.fights, 10**8)
    assert heard[-2][0] < 200 <= result.fights
    assert result == replace(loaded.simulate(result.fights, seed=1), stopped=True)


@pytest.mark.parametrize("tactics", ["simple", "smart", "random"])
def test_a_stalemate_is_a_prompt_draw(tactics):
    foes = [fighter("Foe", evasion=40, count=2)]
    loaded = encounter("aspect", [fighter("Ann", evasion=40)], foes, tactics=tactics)
    if tactics != "random":
        result = loaded.simulate(20, seed=1)
        assert (result.difficulty, result.draws.rate, result.rounds.mean < 10) == (
            "stalemate",
            1,
            True,
        )
        assert loaded.solve().draws.rate == pytest.approx(1)
    assert "a draw" in loaded.simulated_log(1, seed=1, fights=1)[-1].text
    assert "a draw" in loaded.start(auto=True, seed=4).log()[-1].text


def test_healers_who_keep_up_with_each_other_draw():
    healer = {"life": 30, "path_die": "d8"}
    loaded = encounter("pathwalker", [walker("Ann", **healer)], [walker("Foe", **healer)])
    result = loaded.simulate(10, seed=1)
    assert (result.draws.rate, result.rounds.mean < 300) == (1, True)


def test_a_slow_fight_is_not_called_a_draw():
    loaded = encounter("aspect", [fighter("Ann", evasion=28)], [fighter("Foe", evasion=22, hp=1)])
    result = loaded.simulate(60, seed=1, tactics="simple")
    assert (result.wins["Party"].rate, result.rounds.mean > 5) == (1, True)


def test_a_fight_too_large_to_solve_is_refused_with_the_budget():
    setup = fracas.load(ENCOUNTERS / "aspect-mirror.yaml")._setup
    with pytest.raises(fracas.TooLargeError, match=r"8 combatants is 500 branches\. Simulate"):
        solve(Trial(setup), budget=2000)


def test_the_figures_of_a_fight_are_those_of_its_log():
    loaded = fracas.load("example:toll-at-the-ford")
    run = {"seed": 2, "tactics": "no plan"}
    result, log = loaded.simulate(1, **run), loaded.simulated_log(1, **run)
    texts = [line.text for line in log]
    assert result.rounds.mean == sum(line.kind == "RoundBegan" for line in log)
    for name, own in result.combatants.items():
        lost = [
            int(text.split(" loses ")[1].split()[0]) for text in texts if f"{name} loses" in text
        ]
        assert (own.taken.mean, own.down.rate) == (sum(lost), f"{name} is down." in texts)
    heals = sum(text.startswith("Brann rolls heal") for text in texts)
    assert result.combatants["Brann"].used["heal"].mean == heals
    party, raiders = (
        [own for own in result.combatants.values() if own.side == side] for side in result.wins
    )
    assert sum(own.dealt.mean for own in party) == sum(own.taken.mean for own in raiders)


def test_the_notable_fights_are_what_they_are_called():
    loaded = fracas.load("example:first-blood")
    result = loaded.simulate(300, seed=2)
    logs = {k: loaded.simulated_log(number, seed=2) for k, number in result.notable.items()}
    assert "Winner: Rival" in logs["worst"][-1].text
    assert "Winner: Party" in logs["best"][-1].text
    assert (
        f"Winner: {max(result.wins, key=lambda s: result.wins[s].rate)}" in logs["typical"][-1].text
    )
    assert sum(result.lengths.values()) == sum(result.downs.values()) == pytest.approx(1)


def test_the_rest_of_a_fight_from_the_middle_of_a_question():
    scene = pathwalker(foe={"life": 2}).open("axe Foe", sixes(4))
    before = scene.fight.export("json")
    assert scene.fight.simulate(50, seed=1).win.rate > 0.95
    assert scene.fight.export("json") == before
    scene.answer("take")
    with pytest.raises(fracas.IllegalError, match="is over"):
        scene.fight.simulate()


def test_the_rest_of_a_fight_keeps_to_the_standing_answers():
    fight = pathwalker().do("always defense=take for Foe").fight
    assert [w for w in fight.simulate(20).combatants["Foe"].used if "=" in w] == ["defense=take"]


def test_wilsons_interval():
    rate = wilson(81, 263)  # Newcombe's worked example.
    assert (round(rate.low, 4), round(rate.high, 4)) == (0.2553, 0.3662)
    assert (wilson(0, 10).low, wilson(10, 10).high) == (0, 1)


def test_the_paired_interval():
    change = paired(16, 6, 98)  # (10 ± 1.96 × √22) / 100
    assert (round(change.low, 4), round(change.high, 4)) == (0.0081, 0.1919)
    assert paired(0, 0, 100).low < 0 < paired(0, 0, 100).high


@pytest.mark.parametrize(
    ("win", "down", "draws", "word"),
    [
        (0.97, 0.19, 0, "easy"),
        (0.97, 0.21, 0, "moderate"),
        (0.96, 0.1, 0, "moderate"),
        (0.9, 0.5, 0, "moderate"),
        (0.89, 0.5, 0, "hard"),
        (0.7, 0.5, 0, "hard"),
        (0.69, 0.5, 0, "deadly"),
        (0.1, 0.9, 0.49, "deadly"),
        (0.09, 0.9, 0, "hopeless"),
        (0.5, 0, 0.5, "stalemate"),
    ],
)
def test_verdicts(win, down, draws, word):
    win, down, draws = (Rate(rate, rate, rate) for rate in (win, down, draws))
    result = fracas.load("example:first-blood").simulate(1, seed=1, tactics="simple")
    result = replace(result, wins={"Party": win}, party_down=down, draws=draws)
    assert judged(result, "Round").difficulty == word


def test_shares_in_words():
    assert [how_often(share) for share in (0, 0.004, 0.1, 0.84, 0.95, 1)] == [
        "no fight",
        "about 1 fight in 200",
        "about 1 fight in 10",
        "about 8 fights in 10",
        "about 19 fights in 20",
        "every fight",
    ]
