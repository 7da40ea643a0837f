import json

import pytest
from games import PLACES, fighter, walker
from scene import ENCOUNTERS, encounter

import fracas
from fracas.analysis.simulation import wilson

(DUEL,) = json.loads((ENCOUNTERS.parent / "known-odds.json").read_text())["fights"]


def played(loaded):
    return [line.text for line in loaded.start(auto=True, seed=4).log()]


def test_the_known_duel_exactly_and_by_sampling():
    loaded = fracas.load(ENCOUNTERS.parent / DUEL["file"])
    exact, sampled = loaded.solve(), loaded.simulate(3000, seed=1)
    party = exact.wins["Party"]
    assert party.low == party.high == party.rate == pytest.approx(DUEL["wins"]["Party"], abs=1e-9)
    assert sampled.wins["Party"].low < party.rate < sampled.wins["Party"].high
    assert sampled.rounds.low < exact.rounds.mean < sampled.rounds.high


def test_equal_sides_are_even():
    red = fracas.load(ENCOUNTERS / "aspect-mirror.yaml").simulate(1000, seed=1).wins["Red"]
    assert red.low < 0.5 < red.high
    twins = encounter("aspect", [fighter("Ann", hp=3)], [fighter("Foe", hp=3)])
    assert twins.solve().wins["Party"].rate == pytest.approx(0.5, abs=1e-12)


def test_a_seed_gives_one_result_with_any_number_of_jobs():
    loaded = fracas.load(ENCOUNTERS / "aspect.yaml")
    assert loaded.simulate(200, seed=7) == loaded.simulate(200, seed=7, jobs=3)
    assert loaded.simulate(200, seed=7).rounds != loaded.simulate(200, seed=8).rounds


def test_a_stalemate_is_a_prompt_draw():
    loaded = encounter(
        "aspect", [fighter("Ann", evasion=28)], [fighter("Foe", evasion=28, count=2)]
    )
    result = loaded.simulate(50, seed=1)
    assert (result.draws.rate, result.rounds.mean < 10) == (1, True)
    assert loaded.solve().draws.rate == pytest.approx(1)
    assert "a draw" in played(loaded)[-1]


def test_a_slow_fight_is_not_called_a_draw():
    loaded = encounter("aspect", [fighter("Ann", evasion=28)], [fighter("Foe", evasion=22, hp=1)])
    result = loaded.simulate(60, seed=1)
    assert (result.wins["Party"].rate, result.rounds.mean > 5) == (1, True)


def test_a_fight_too_large_to_solve_is_refused():
    from fracas.analysis.simulation import solve
    from fracas.analysis.tactics import Plan

    setup = fracas.load(ENCOUNTERS / "aspect-mirror.yaml")._setup
    with pytest.raises(fracas.TooLargeError, match="Simulate"):
        solve(setup, Plan(setup), budget=2000)


def test_wilsons_interval():
    rate = wilson(81, 263)  # Newcombe's worked example.
    assert (round(rate.low, 4), round(rate.high, 4)) == (0.2553, 0.3662)
    assert (wilson(0, 10).low, wilson(10, 10).high) == (0, 1)


def test_simple_takes_the_first_usable_attack_on_the_first_enemy():
    foes = [{"name": "Far", "at": "ridge", "life": 1}, {"name": "Close", "life": 1}]
    log = " ".join(played(encounter("pathwalker", [walker("Ann")], foes, places=PLACES)))
    assert log.index("Far with spark") < log.index("Far is down") < log.index("Close with axe")
    assert "moves" not in log


def test_simple_follows_the_order_of_the_sheet():
    ann = {"name": "Ann", "powers": {"spark": {}}, "weapons": {"axe": {"trait": "might"}}}
    assert "with axe" not in " ".join(played(encounter("pathwalker", [ann], [{"name": "Foe"}])))


@pytest.mark.parametrize(
    ("game", "sheet"), [("pathwalker", walker("Ann", powers={})), ("aspect", fighter("Ann"))]
)
def test_simple_moves_only_to_reach(game, sheet):
    foe = sheet | {"name": "Foe", "at": "ridge", "weapons": {}}
    log = played(encounter(game, [sheet], [foe], places=PLACES))
    assert [line for line in log if "moves" in line] == ["Ann moves to ridge."]


def test_simple_aims_an_area_at_one_place():
    blast = {"aspect": "control", "damage": "1d6", "cost": 5, "range": "far"}
    ann = fighter(
        "Ann", hp=99, weapons={}, spells={"blast": blast | {"area": "small", "resist": "tact"}}
    )
    foes = [
        fighter(name, at=at, weapons={})
        for name, at in (("A", "bank"), ("B", "ridge"), ("C", "bank"))
    ]
    log = played(encounter("aspect", [ann], foes, places=PLACES))
    assert next(line for line in log if "casts" in line).startswith("Ann casts blast on A and C:")
