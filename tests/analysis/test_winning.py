"""Winning chances beside each choice: exact, sampled, grouped and ranked."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest
from duels import GAMES
from games import fighter, walker

import fracas
from fracas.analysis.simulation import candidates
from fracas.analysis.simulation.ranking import Wins, ranked


def started(ruleset, party, foes, seed=1, **keys):
    """They act in the order of their names."""
    text = json.dumps({"ruleset": ruleset, "sides": {"Party": party, "Foes": foes}, **keys})
    fight = fracas.loads(text).start(seed=seed)
    while fight.view().prompt:
        fight.do("")
    names = sorted(fight.view().combatants)
    for number, name in enumerate(names):
        fight.do(f"set {name} initiative {99 - number}")
    while fight.view().actor != names[0]:
        fight.do("next")
    return fight


def duel(seed=1):
    ann, foe = (walker(name, 2, powers={}) for name in ("Ann", "Foe"))
    fight = started("pathwalker", [ann], [foe], seed, rulings={"heals_per_fight": 0})
    fight.do("always overexert=no")
    return fight


def at_a_defense():
    fight = duel()
    for line in ("dice typed", "axe Foe", "6 6 1 1"):
        fight.do(line)
    assert fight.view().prompt.name == "defense"
    return fight


def by_line(found):
    return {choice.line: choice for choice in found.choices}


@pytest.fixture
def unsolved(monkeypatch):
    return lambda: monkeypatch.setattr(candidates, "_MOST_SOLVED", 0)


@pytest.mark.parametrize(("moment", "side"), [(duel, "Party"), (at_a_defense, "Foes")])
def test_sampled_figures_agree_with_exact_ones(moment, side, unsolved):
    fight = moment()
    exact = fight.chances()
    unsolved()
    sampled = fight.chances(1200, seed=1)
    assert (exact.side, exact.exact, exact.assumes, exact.fights) == (side, True, "best play", 0)
    assert (sampled.side, sampled.exact, sampled.assumes) == (side, False, "tactics")
    truth = by_line(exact)
    assert truth.keys() == by_line(sampled).keys()
    for choice in sampled.choices:
        error = (choice.win.high - choice.win.low) / 4
        assert choice.win.rate == pytest.approx(truth[choice.line].chance, abs=3 * error)
        for worse in (own for own in sampled.choices if own.rank > choice.rank):
            assert truth[worse.line].chance < truth[choice.line].chance
    assert sampled.choices[-1].rank > 1


def test_the_best_exact_figure_is_the_fights_value_and_the_others_add_up():
    fight = duel()
    found = by_line(fight.chances())
    assert found["Ann: axe Foe"].rank == 1
    fight.do("next")
    assert fight.chances().choices[0].chance == pytest.approx(1 - found["next"].chance)


def test_a_fight_too_large_for_best_play_is_still_exact_by_the_tactics(monkeypatch):
    fight, stages = duel(), []
    best = fight.chances()
    fight.do("set Foe tactics random")
    monkeypatch.setattr(candidates, "_BEST_BUDGET", 10)
    found = fight.chances(400, meanwhile=stages.append)
    assert (found.exact, found.assumes, found.basis) == (True, "tactics", "exact, by the tactics")
    assert [stage.exact for stage in stages] == [False, True]
    assert found.choices[0].chance > best.choices[0].chance + 0.01


def test_standing_answers_and_those_said_with_an_action_hold(unsolved):
    def rates(fight, **asked):
        found = fight.chances(300, seed=1, **asked)
        return {own.line: own.win.rate for own in found.choices}, found.exact

    free, bound, axe = duel(), duel(), "Ann: axe Foe"
    for fight in (free, bound):
        fight.do("set Foe traits.swiftness 12")
    bound.do("always defense=take for Foe")
    assert rates(bound)[0][axe] > rates(free)[0][axe] + 0.1
    said, exact = rates(free, also="axe Foe defense=take")
    assert (said[f"{axe} defense=take"] > said[axe], exact) == (True, False)
    unsolved()
    assert rates(bound)[0][axe] > said[axe] + 0.1


def test_the_fights_own_dice_are_neither_used_nor_foretold(unsolved):
    unsolved()
    one, other, untouched = duel(1), duel(2), duel(1)
    assert one.chances(100, seed=1).choices == other.chances(100, seed=1).choices
    assert one.do("axe Foe") == untouched.do("axe Foe")


def crowd():
    sides = {"Party": [fighter("Ann"), fighter("Bo")], "Foes": [fighter("Goblin", hp=2, count=6)]}
    fight = fracas.loads(json.dumps({"ruleset": "aspect", "sides": sides})).start(typed_dice=True)
    for total in (12, 11, 9, 8, 7, 6, 5, 4):
        fight.do(str(total))
    return fight


def swords(fight):
    found = fight.chances(1, seed=1).choices
    own = (choice for choice in found if choice.command.get("action") == "sword")
    return sorted([choice.line[-1], *(who.name[-1] for who in choice.alike)] for choice in own)


def test_targets_are_played_once_if_they_are_alike_in_all_that_matters():
    fight = crowd()
    assert swords(fight) == [list("123456")]
    for line in ("damage Goblin 2 1", "tag Goblin 3 slow: -2 attack", "order Goblin 4 before Bo"):
        fight.do(line)
    assert swords(fight) == [list("156"), ["2"], ["3"], ["4"]]


def test_where_there_is_no_room_every_action_keeps_its_likeliest_target(monkeypatch):
    fight = crowd()
    fight.do("damage Goblin 5 1")
    every = fight.chances(1, seed=1)
    actions = {choice.command.get("action") for choice in every.choices}
    monkeypatch.setattr(candidates, "_MOST", len(actions))
    few = fight.chances(1, seed=1)
    assert {choice.command.get("action") for choice in few.choices} == actions
    assert few.left_out == len(every.choices) - len(actions) > 0
    assert "Ann: sword Goblin 5" in by_line(few)


@pytest.mark.parametrize("game", GAMES)
def test_each_choice_can_be_given_as_a_line_and_as_data(game, unsolved):
    unsolved()
    sheet, attack, _ = GAMES[game]
    fight = started(game, [sheet("Ann")], [sheet("Foe")])
    found = by_line(fight.chances(1, seed=1))
    assert {f"Ann: {attack} Foe", "next"} <= found.keys()
    for choice in found.values():
        told = [line.text for line in fight.do(choice.line)]
        fight.do("undo")
        assert [line.text for line in fight.apply(choice.command)] == told
        fight.do("undo")


def test_fights_go_to_the_best_and_a_seed_gives_one_result_on_any_workers(unsolved):
    unsolved()
    fight, stages = duel(), []
    found = fight.chances(800, seed=1, meanwhile=stages.append)
    with ThreadPoolExecutor(2) as executor:
        assert fight.chances(800, seed=1, executor=executor) == found
    assert found.choices[0].fights > 2 * found.choices[-1].fights
    assert found.fights == pytest.approx(800, rel=0.1)
    assert [own.settled for own in stages] == [False] * (len(stages) - 1) + [True]
    assert stages[0].fights < stages[1].fights < found.fights


def test_a_stop_gives_what_there_is(unsolved):
    unsolved()
    stop = Event()
    found = duel().chances(10**6, meanwhile=lambda _: stop.set(), stop=stop)
    assert ({choice.fights for choice in found.choices}, found.settled) == ({32}, False)
    assert duel().chances(stop=stop).choices == []


def test_one_who_shares_a_turn_can_be_named_and_can_end_their_part(unsolved):
    unsolved()
    text = {"Party": [walker("Ann")], "Foes": [walker("Orc", count=2)]}
    fight = fracas.loads(json.dumps({"ruleset": "pathwalker", "sides": text})).start(seed=1)
    while fight.view().actor == "Ann":
        fight.do("next")
    found = fight.chances(1, actor="Orc 2", seed=1)
    assert {"next", "done Orc 2", "Orc 2: axe Ann"} <= by_line(found).keys()
    with pytest.raises(fracas.IllegalError, match="Ann has no choice"):
        fight.chances(actor="Ann")
    with pytest.raises(fracas.IllegalError, match="Orc 2's action"):
        fight.chances(also="Orc 2: axe Ann")


@pytest.mark.parametrize(
    ("lines", "cause"), [(["end"], "is over"), (["dice typed", "axe Foe"], "no choice to weigh")]
)
def test_with_nothing_to_choose_it_is_refused(lines, cause):
    fight = duel()
    for line in lines:
        fight.do(line)
    with pytest.raises(fracas.IllegalError, match=cause):
        fight.chances()


def tossed(random, chance, fights=200):
    return Wins(fights, sum((random.random() < chance) << n for n in range(fights)))


def test_many_equal_choices_are_seldom_parted_and_a_worse_one_is():
    random = Random(1)
    races = [[tossed(random, 0.5) for _ in range(30)] for _ in range(40)]
    assert sum(len(ranked(equal)) > 1 for equal in races) <= 2
    worse, better = tossed(random, 0.15), tossed(random, 0.97, 64)
    assert ranked([worse, *races[0], better]) == [[better], races[0], [worse]]
