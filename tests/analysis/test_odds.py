import json
from collections import Counter
from fractions import Fraction

import pytest
from games import PLACES, fighter, pathwalker, sixes, walker
from hypothesis import given
from hypothesis import strategies as st
from scene import ENCOUNTERS, encounter

import fracas
from fracas.analysis.chain import visits
from fracas.analysis.odds import odds_of
from fracas.analysis.sampled import SampledTable
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.engine.actions import act
from fracas.engine.state import State
from fracas.play import names
from fracas.play.language.orders import make_order

KNOWN = json.loads((ENCOUNTERS.parent / "known-odds.json").read_text())
each_case = pytest.mark.parametrize("case", KNOWN["actions"], ids=lambda case: case["action"])


def prepared(case):
    setup = fracas.load(ENCOUNTERS.parent / case["file"], rulings=case["rulings"])._setup
    state = State(setup)
    order = make_order(names.combatant(state, case["actor"]), case["action"], case["targets"], {})
    return state, order.move, AssignedTactics(setup, case["choose"], default="simple")


@each_case
def test_known_odds(case):
    loaded = fracas.load(ENCOUNTERS.parent / case["file"], rulings=case["rulings"])
    odds = loaded.odds(case["actor"], case["action"], case["targets"], choose=case["choose"])
    after = odds.to_json()["after"]
    for name, expected in case["after"].items():
        for group, parts in expected.items():
            assert {part: after[name][group][part] for part in parts} == parts
    for outcome in odds.after.values():
        assert {sum(values.values()) for values in outcome.tracks.values()} == {1}


@each_case
def test_sampling_agrees_with_exact_odds(case):
    state, move, plan = prepared(case)
    exact, start, tries = odds_of(move, plan), state.key(), 3000
    table, seen = SampledTable(state, plan), Counter()
    for _ in range(tries):
        state.restore(start)
        state.agenda.append((act, (move,)))
        table.finish()
        seen.update((w.name, t.name, w[t]) for w in state.cast for t in state.rules.shown)
    for name, outcome in exact.after.items():
        for track, values in outcome.tracks.items():
            assert sum(seen[name, track, value] for value in values) == tries
            for value, chance in values.items():
                spread = 4.5 * (tries * chance * (1 - chance)) ** 0.5 + 1
                assert abs(seen[name, track, value] - tries * chance) <= spread


@each_case
def test_forgetting_swept_targets_changes_nothing(case):
    _, move, plan = prepared(case)
    assert odds_of(move, plan) == odds_of(move, plan, forget=False)


def test_a_caster_can_be_caught_in_their_own_area():
    loaded = fracas.load(ENCOUNTERS / "aspect.yaml")
    after = loaded.odds("Oru", "fireblast", ["Oru", "Ogre"]).after
    assert (after["Oru"].tracks["load"], after["Oru"].hurt) == ({5: 1}, 1)
    assert (after["Oru"].costs, after["Ogre"].costs) == (("Load +3",), ())


def test_an_endless_counter_chain_is_solved_not_cut():
    """One die each: the defender is hurt after 0, 2, 4... Counters that succeed."""
    one = {"traits": {"might": 1}}
    loaded = encounter("pathwalker", [walker("Ann", **one)], [walker("Foe", **one)])
    after = loaded.odds("Ann", "axe", "Foe", choose={"defense": "counter"}).after
    assert (after["Foe"].hurt, after["Ann"].hurt) == (Fraction(1, 7), Fraction(1, 42))


@given(
    st.lists(st.integers(0, 10), min_size=4, max_size=4),
    st.sampled_from(["dodge", "endure", "counter", "take"]),
    st.sampled_from(["cancel", "counter", "attack", "both"]),
    st.sampled_from(["no", "yes"]),
)
def test_odds_sum_to_one(scores, defense, clash, overexert):
    traits = dict(zip(("magic", "swiftness", "endurance"), scores[1:], strict=True))
    cast = (
        [walker("Ann", 3, traits={"magic": min(4, scores[0]) + 1})],
        [walker("Foe", 4, traits=traits)],
    )
    choose = {"defense": defense, "clash": clash, "overexert": overexert}
    odds = encounter("pathwalker", *cast).odds("Ann", "spark", "Foe", choose=choose)
    assert [sum(outcome.tracks["life"].values()) for outcome in odds.after.values()] == [1, 1]


def test_odds_from_the_middle_of_an_attack():
    scene = pathwalker(foe={"traits": {"swiftness": 3, "endurance": 0}}).open("axe Foe", sixes(2))
    options = scene.fight.option_odds()
    assert options["dodge"].after["Foe"].tracks["life"] == {
        8: Fraction(215, 216),
        10: Fraction(1, 216),
    }
    assert options["take"].after["Foe"].loss == {2: 1}
    assert scene.prompt.name == "defense"


def test_the_best_dice_to_risk_are_found_among_all_sets():
    blast = {"aspect": "control", "damage": "4d6", "cost": 1, "area": "small", "resist": "reflex"}
    cast = [fighter("Ann", spells={"blast": blast | {"on_success": "none"}})], [fighter("Foe")]
    fight = encounter("aspect", *cast).start(typed_dice=True)
    for line in ("12", "3", "blast Foe", "9", "6 5 4 1"):
        fight.do(line)
    # Risking the 4 puts the DC past 3d4, and still leaves a Critical 12.
    assert fight.option_odds()[fight.suggestion()].after["Foe"].loss == {3: 1}
    assert fight.suggestion() in ("highest", "4", "5", "4 1")


def test_those_touched_on_the_way_are_reported():
    loaded = encounter(
        "aspect", [fighter("Ann")], [fighter("Foe"), fighter("Far", at="ridge")], places=PLACES
    )
    after = loaded.odds("Ann", "move", "bank").after
    assert (list(after), after["Foe"].tracks["load"]) == (["Ann", "Foe"], {1: 1})


def test_a_task_has_a_chance():
    odds = fracas.load(ENCOUNTERS / "pathwalker.yaml").odds("Brann", "charm")
    assert odds.chances == {"succeeds": Fraction(11, 36)}


def test_an_illegal_action_has_odds_only_if_overruled():
    loaded = encounter("pathwalker", [walker("Ann")], [walker("Foe", at="ridge")], places=PLACES)
    with pytest.raises(fracas.ObjectionError, match="Foe is far"):
        loaded.odds("Ann", "axe", "Foe")
    assert loaded.odds("Ann", "axe", "Foe", overrule=True).after["Foe"].hurt > 0


def test_past_its_budget_the_answer_is_a_refusal_and_the_fight_is_unharmed():
    fight = pathwalker().fight
    before = fight.view()
    with pytest.raises(fracas.TooLargeError):
        fight.odds("axe Foe", budget=5)
    assert fight.view() == before


def test_a_loop_with_no_way_out_keeps_what_enters_it():
    seen, endless = visits([{1: 1, 3: 3}, {2: 1}, {1: 1}, {}], Fraction(1))
    assert (sorted(endless), seen[1] + seen[2], seen[3]) == ([1, 2], Fraction(1, 4), Fraction(3, 4))


@given(
    st.lists(
        st.dictionaries(st.integers(0, 5), st.integers(1, 4), max_size=4), min_size=6, max_size=6
    )
)
def test_visits_satisfy_the_flow_equations(loops):
    edges = [{**edge, 6: 1} for edge in loops] + [{}]
    seen, _ = visits(edges, Fraction(1))
    for node in range(7):
        inflow = sum(seen[i] * e.get(node, 0) / sum(e.values()) for i, e in enumerate(edges[:6]))
        assert seen[node] == inflow + (node == 0)
    assert seen[6] == 1
