"""The order in which a file lists its combatants decides no forecast."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from adepts import adept
from games import fighter, walker
from greytavern.speakers import speaker
from scene import encounter

import fracas
from fracas.analysis.tactics.lots import best_groups
from fracas.analysis.tactics.smart import Smart
from fracas.engine.state import State
from fracas.files.documents import read_document
from fracas.files.examples import example

CASES = Path(__file__).parents[1] / "cases"
FRAIL = {
    "aspect": lambda name: fighter(name, hp=1, aspects={"reflex": 1, "control": 1}),
    "axiom": lambda name: adept(name, health=1, body=2, speed=1, wit=0),
}
STURDY = {"aspect": fighter, "axiom": adept, "greytavern": speaker, "pathwalker": walker}


class Asking(fracas.Bot):
    def move(self, who):
        return super().move(who)


def test_three_identical_sides_win_equally_often():
    result = fracas.load(CASES / "three-sides.yaml").simulate(1500, seed=1)
    assert all(abs(win.rate - 1 / 3) < 0.04 for win in result.wins.values()), result.wins


@pytest.mark.parametrize(
    "tactics", ["smart", "weakest", "spread", "dangerous", "random", "random, weakest", Asking()]
)
@pytest.mark.parametrize("game", ["aspect", "axiom"])
def test_like_heroes_fall_exactly_as_often(game, tactics):
    make = FRAIL[game]
    fight = encounter(game, [make("Ann"), make("Bo")], [make("Foe")])
    ann, bo, _ = fight.solve(tactics={"Party": "simple", "Foes": tactics}).combatants.values()
    assert ann.down.rate == pytest.approx(bo.down.rate) and ann.down.rate > 0.05


@pytest.mark.parametrize("game", STURDY)
def test_like_heroes_are_equally_good_targets_and_a_hurt_one_is_better(game):
    make = STURDY[game]
    fight = encounter(game, [make(name) for name in ("Ann", "Bo", "Cy")], [make("Foe")])
    state = State(fight._setup)
    *heroes, foe = state.cast
    state.active = (foe,)
    assert [move.targets for move in Smart().moves(foe)] == [(hero,) for hero in heroes]
    for track in state.rules.healths:
        heroes[1][track] = 2
    assert [move.targets for move in Smart().moves(foe)] == [(heroes[1],)]


def test_simple_goes_for_the_first_in_the_file():
    make = FRAIL["axiom"]
    fight = encounter("axiom", [make("Ann"), make("Bo")], [make("Foe")])
    ann, bo, _ = fight.solve(tactics="simple").combatants.values()
    assert ann.down.rate > 1.5 * bo.down.rate


def test_enemies_in_equally_good_places_are_approached_equally_often():
    make = FRAIL["axiom"]
    foes = [make("Foe") | {"at": "left"}, make("Imp") | {"at": "right"}]
    fight = encounter("axiom", [make("Ann") | {"at": "middle"}], foes)
    _, foe, imp = fight.solve().combatants.values()
    assert foe.down.rate == pytest.approx(imp.down.rate)


@pytest.mark.parametrize("name", ["smugglers-quay", "docking-ring", "high-table", "mill-yard"])
def test_a_file_in_reverse_order_gives_the_same_forecast(name):
    data = read_document(example(name), name).data
    reverse = data | {"sides": {side: cast[::-1] for side, cast in data["sides"].items()}}
    fights = (fracas.loads(json.dumps(each)) for each in (data, reverse))
    one, other = (fight.simulate(150, seed=1, tactics="no plan") for fight in fights)
    rates = [(one.win, other.win)]
    rates += [(own.down, other.combatants[who].down) for who, own in one.combatants.items()]
    assert all(a.low <= b.high and b.low <= a.high for a, b in rates)


def test_those_who_share_a_turn_take_it_in_the_same_order_whatever_the_file():
    foes = [walker("Imp", traits={"might": 1, "magic": 1}), walker("Ogre")]
    for cast in (foes, foes[::-1]):
        fight = encounter("pathwalker", [walker("Ann", 1)], cast, {"enemy_turn": "first"})
        for tactics, first in (("smart", "Ogre"), ("random", "Ogre"), ("simple", cast[0]["name"])):
            log = fight.simulated_log(1, seed=1, fights=3, tactics=tactics)
            assert next(x.text for x in log if "rolls attack" in x.text).startswith(first)


@pytest.mark.parametrize("seed", range(20))
def test_the_groups_of_an_area_are_the_best_and_treat_equals_alike(seed):
    random, crowd = Random(seed), fracas.load(CASES / "small-area.yaml")
    worths = [float(random.randint(0, 2)) for _ in range(random.randint(1, 7))]
    among, size = State(crowd._setup).cast[: len(worths)], random.randint(1, 4)
    worth = dict(zip(among, worths, strict=True))
    groups = best_groups(among, worths, size)
    most = max(map(sum, combinations(worths, min(size, len(worths)))))
    assert {sum(map(worth.get, group)) for group in groups} == {most}
    assert {len(set(group)) for group in groups} == {min(size, len(worths))}
    times = Counter(who for group in groups for who in group)
    assert all(times[a] == times[b] for a, b in combinations(among, 2) if worth[a] == worth[b])


@pytest.mark.parametrize("tactics", ["smart", "simple", "random", "weakest"])
@pytest.mark.parametrize(
    ("size", "rulings", "caught"),
    [("small", {}, 2), ("medium", {}, 4), ("large", {}, 20), ("small", {"small_area": 3}, 3)],
)
def test_an_area_catches_as_many_as_its_size_allows(tactics, size, rulings, caught):
    text = (CASES / "small-area.yaml").read_text().replace("area: small", f"area: {size}")
    text = text.replace("3d6", "1d4")  # Any damage fells a rat, and fewer dice are weighed sooner.
    fight = fracas.loads(text.replace("reflex: 5", "reflex: 40"), rulings=rulings)
    logs = [fight.simulated_log(n, seed=1, fights=3, tactics=tactics) for n in (1, 2, 3)]
    casts = [line.text for log in logs for line in log if line.kind == "Cast"]
    assert casts[0].count("Rat ") == caught == max(cast.count("Rat ") for cast in casts)
