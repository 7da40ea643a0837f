"""Best play: against brute force, in loops that can stall, and where it is refused."""

import re
from random import Random

import pytest
from naive import best_value, iterated

import fracas
from fracas.analysis.best import Solver
from fracas.analysis.budget import Budget
from fracas.analysis.minimax import DICE, MAX, MIN, Game
from fracas.analysis.position import position_of
from fracas.analysis.simulation.solving import solve
from fracas.rulesets.pathwalker.sheet import TRAITS

PATHWALKER = """
ruleset: pathwalker
rulings: {actions_per_turn: 1}
sides:
  Party:
    - {name: Ann, life: 2, path_die: d4, weapons: {axe: {trait: might}},
       traits: {might: 2, endurance: 1, swiftness: 0, awareness: 0, charm: 0, magic: 0, sage: 0,
                subterfuge: 0, survival: 0}}
  Foes:
    - {name: Bo, life: 2, weapons: {club: {trait: might}}, traits: {might: 2, swiftness: 1}}
"""
NO_HEALING = PATHWALKER.replace("life: 2, path_die: d4", "life: 1, path_die: none")
ASPECT = """
ruleset: aspect
sides:
  Party:
    - {name: Ann, hp: 2, evasion: 6, aspects: {finesse: 2},
       weapons: {rapier: {aspect: finesse, damage: 1d4, cost: 1}}}
  Foes:
    - {name: Bo, hp: 1, evasion: 7, aspects: {control: 2},
       weapons: {axe: {aspect: control, damage: 1d6, cost: 1}}}
"""
AXIOM = """
ruleset: axiom
catalog: {traditions: {arcane: {attribute: wit, category: force, save: speed}}}
sides:
  Party:
    - {name: Ann, body: 1, speed: 1, wit: 2, health: 1, talents: {arcane: 1},
       powers: {bolt: {tradition: arcane, effect: attack, range: far}}}
  Foes:
    - {name: Bo, body: 1, speed: 1, wit: 1, health: 1, weapons: {knife: {attribute: speed}}}
"""
GREY_TAVERN = """
ruleset: greytavern
sides:
  Party:
    - {name: Ann, society: 2, station: 2, energies: {all: 0, strength: 4}, vitalities: {all: 2},
       types: {all: {attempt: 3, result: 9, deflection: 9, resistance: 0}, assault: {result: 2}},
       approaches: {all: {strike: 0, effect: 1, defense: 4, prevention: 0}}}
  Foes:
    - {name: Bo, society: 1, station: 1, energies: {all: 0, wit: 4}, vitalities: {all: 2},
       types: {all: {attempt: 5, result: 9, deflection: 9, resistance: 0}, reason: {result: 2}},
       approaches: {all: {strike: 0, effect: 1, defense: 4, prevention: 0}}}
"""
DECLARED = [("range", "touch"), ("range", "near"), ("range", "distant")]
DECLARED += [("area", size) for size in ("small", "medium", "large")]
#: Each but one, to see that the solver loses nothing by leaving them out.
TASKS = [trait for trait in TRAITS if trait != "might"]
CASES = {
    "healing in a cycle": (PATHWALKER, {"overexert": "no"}, {"without": TASKS}),
    "overexerting": (NO_HEALING, {}, {"without": TASKS}),
    "always dodging": (
        PATHWALKER,
        {"overexert": "no", "Bo:defense": "dodge"},
        {"without": TASKS},
    ),
    "team actions and delays": (ASPECT, {}, {"without": ("unarmed", "grapple", "shove", "combo")}),
    "declared powers": (AXIOM, {}, {"more": {"Ann": [("bolt", (s,)) for s in DECLARED]}}),
    "composed Strings": (GREY_TAVERN, {}, {"more": {"Ann": [("cutting cutting assault", ())]}}),
}


@pytest.mark.parametrize("case", CASES)
def test_best_play_attains_the_value_that_brute_force_finds(case):
    text, choose, moves = CASES[case]
    encounter = fracas.loads(text)
    result = encounter.solve(tactics="best", choose=choose)
    assert 0.05 < result.win.rate < 0.95
    assert result.win.rate == pytest.approx(best_value(encounter, choose, **moves), abs=1e-9)
    assert result.win.rate + result.wins["Foes"].rate + result.draws.rate == pytest.approx(1)
    assert (result.tactics, result.exact) == ("best", True)


@pytest.mark.parametrize("theirs", ["smart", "random", "simple, flee 60%"])
def test_best_play_is_no_worse_than_other_tactics_against_the_same_enemy(theirs):
    duel = fracas.loads(PATHWALKER)

    def wins(party, foes):
        return duel.solve(tactics={"Party": party, "Foes": foes}, choose={"overexert": "no"}).win

    assert wins("best", theirs).rate >= max(wins("smart", theirs).rate, wins("best", "best").rate)
    assert wins(theirs, "best").rate <= min(wins(theirs, "smart").rate, wins("best", "best").rate)


def test_best_shares_a_turn_with_an_ally_who_has_other_tactics():
    pair = fracas.loads(PATHWALKER.replace("name: Bo, life: 2", "name: Bo, count: 2, life: 1"))
    wins = [
        pair.solve(tactics={"*": "simple", **best}, choose={"overexert": "no"})
        for best in ({}, {"Bo 2": "best"}, {"Bo": "best"})
    ]
    assert wins[0].win.rate > wins[1].win.rate > wins[2].win.rate
    assert "defense=counter" in wins[1].combatants["Bo 2"].used
    assert "defense=counter" not in wins[1].combatants["Bo 1"].used


def test_one_who_cannot_lose_does_not_put_the_win_off():
    harmless = fracas.loads(PATHWALKER.replace("might: 2, swiftness", "might: 0, swiftness"))
    result = harmless.solve(tactics="best", choose={"overexert": "no"})
    assert result.win.rate == 1
    assert "heal" not in result.combatants["Ann"].used


def test_a_side_that_cannot_be_beaten_ends_the_fight_rather_than_stall():
    helpless = PATHWALKER.replace("might: 2, endurance", "might: 0, endurance")
    result = fracas.loads(helpless).solve(tactics="best", choose={"overexert": "no"})
    assert result.wins["Foes"].rate == 1


def test_a_fight_that_nobody_can_end_is_a_draw_however_much_health_is_in_it():
    harmless = PATHWALKER.replace("might: 2", "might: 0").replace("life: 2", "life: 900")
    assert fracas.loads(harmless).solve(tactics="best").draws.rate == 1


def test_best_play_names_the_dice_that_it_risks():
    blast = "spells: {blast: {aspect: finesse, damage: 2d4, cost: 2, area: small, resist: reflex}}"
    caster = fracas.loads(re.sub("weapons: {rapier.*}}(?=})", blast, ASPECT))
    best, smart = (caster.solve(tactics={"*": "simple", "Ann": own}) for own in ("best", "smart"))
    assert best.win.rate >= smart.win.rate - 1e-12
    assert any(name.startswith("risk=") for name in best.combatants["Ann"].used)


def random_game(seed):
    random, game = Random(seed), Game(Budget(0, 10**9))
    for value in (1.0, *[0.0] * 11):
        game.add(value)
    for node in range(2, 12):
        game.movers[node] = random.choice([DICE, MAX, MIN])
        game.onward[node] = random.sample(range(12), 2 + (game.movers[node] == DICE))
        if game.movers[node] == DICE:
            game.chances[node] = [0.5, 0.3, 0.2]
    return game


def by_iteration(game, kept):
    """With the choices at the `kept` nodes fixed."""
    graph = []
    for node in range(2, 12):
        onward = [kept[node]] if node in kept else game.onward[node]
        ways = list(zip(onward, game.chances.get(node, [1] * len(onward)), strict=True))
        graph.append((node, {DICE: sum, MAX: max, MIN: min}[game.movers[node]], ways))
    return iterated(graph, [1.0, *[0.0] * 11])


def test_in_any_loops_the_values_are_the_least_and_the_strategies_attain_them():
    between = 0
    for seed in range(100):
        game = random_game(seed)
        game.solve(0)
        assert game.values == pytest.approx(by_iteration(game, {}), abs=1e-8)
        both = game.strategies(2)
        for kept in (
            both,
            *({n: both[n] for n in both if game.movers[n] == m} for m in (MAX, MIN)),
        ):
            assert by_iteration(game, kept)[2] == pytest.approx(game.values[2], abs=1e-8)
        between += 0 < game.values[2] < 1
    assert between > 15


def test_each_choice_of_a_live_fight_has_its_value():
    duel = fracas.loads(NO_HEALING)
    fight = duel.start(seed=1, typed_dice=True)
    fight.do("3")
    state = fight._session.live.state
    before, position = state.key(), position_of(state)
    solver = Solver(state, Budget(10**6, 10**6), 0)
    values = {choice: solver.value(position.after(choice)) for choice in position.choices}
    best = max(values, key=values.get)
    assert best.action == "axe"
    assert values[best] == pytest.approx(duel.solve(tactics="best").win.rate)
    assert state.key() == before
    with pytest.raises(fracas.TooLargeError):
        Solver(state, Budget(10**6, 50), 0).value(position)


def test_too_large_a_fight_is_refused_with_what_to_do():
    trial = fracas.load("example:duel-on-the-bridge")._trial("best", None)
    with pytest.raises(fracas.TooLargeError, match=r"--tactics smart.*--choose overexert=no"):
        solve(trial, work=1000)


@pytest.mark.parametrize(
    "use",
    [
        lambda duel: duel.simulate(10, tactics="best"),
        lambda duel: duel.sweep("Bo.life=1,2", 10, tactics={"Bo": "best"}),
        lambda duel: duel.odds("Ann", "axe", "Bo", tactics="best"),
        lambda duel: duel.start(save="duel", tactics="best"),
        lambda duel: duel.start().do("set Bo tactics best"),
        lambda duel: fracas.loads(PATHWALKER + "tactics: best").simulate(10),
    ],
)
def test_best_anywhere_else_is_refused(use):
    with pytest.raises(fracas.IllegalError, match=r"--exact.*use `smart`"):
        use(fracas.loads(PATHWALKER))
    assert not fracas.fights()


@pytest.mark.parametrize("words", ["best, weakest", "best, flee 25%", "best, smart"])
def test_best_takes_no_other_words(words):
    with pytest.raises(fracas.MalformedError, match="best"):
        fracas.loads(PATHWALKER).solve(tactics=words)
