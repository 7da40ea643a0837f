"""What a forecast hangs on: the play, the enemies' cunning, the endings and the rulings."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from threading import Event

import pytest
from games import fighter, walker

import fracas
from fracas import Rate
from fracas.analysis.simulation import rulings
from fracas.analysis.simulation.verdict import judged
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.assigning import assign
from fracas.api.drafts import check
from fracas.api.ongoing import Ongoing


def text_of(ruleset, party, foes, **keys):
    return json.dumps({"ruleset": ruleset, "sides": {"Party": party, "Foes": foes}, **keys})


def load(*cast, **keys):
    return fracas.loads(text_of(*cast, **keys))


def talker(name, energy=8):
    """One Action costs 4, and nobody's Vitality is ever reached."""
    return {
        "name": name,
        "society": 1,
        "station": 1,
        "energies": {"all": 0, "wit": energy},
        "vitalities": {"all": 500},
        "types": {"all": {"attempt": 1, "result": 1, "deflection": 30, "resistance": 1}},
        "approaches": {"all": {"strike": 1, "effect": 1, "defense": 1, "prevention": 1}},
    }


DUEL = load("aspect", [fighter("Ann", hp=3)], [fighter("Foe", hp=3)])
TWINS = load("pathwalker", [walker("Ann", 3)], [walker("Bo", 3)])
SACK = {"name": "Sack", "hp": 1, "evasion": 99}


def test_the_careless_figure_is_of_a_simple_party_against_enemies_who_plan_for_it():
    found = fracas.forecast(TWINS, 60, seed=1)
    careless = TWINS.simulate(60, seed=1, tactics={"Party": "simple"})
    assert found.to_json().items() >= TWINS.simulate(60, seed=1).to_json().items()
    assert found.play["smart"] == fracas.Play(found.win, 60, found.plans)
    assert found.play["simple"] == fracas.Play(careless.win, 60, careless.plans)
    assert careless.win.high < found.win.low
    assert found.rulings_tried is None
    # The same two, whichever of them was asked for.
    assert fracas.forecast(TWINS, 60, seed=1, tactics={"Party": "simple"}).play == found.play


def test_a_careless_party_still_flees_and_gets_fewer_fights():
    tactics = {"Ann": "no plan, flee 100%", "Foe": "simple"}
    found = fracas.forecast(DUEL, 120, seed=1, tactics=tactics)
    fleeing = DUEL.simulate(100, seed=1, tactics=tactics | {"Ann": "simple, flee 100%"})
    assert (found.play["simple"].fights, found.play["simple"].win) == (100, fleeing.win)


def test_a_stop_leaves_out_what_was_not_played():
    stop = Event()
    stop.set()
    found = fracas.forecast(DUEL, 500, seed=1, try_rulings=True, stop=stop)
    assert (found.stopped, list(found.play)) == (True, ["smart"])
    assert len(found.rulings_tried.unsettled) == found.rulings_tried.tried > 0
    assert "in doubt" in found.rulings_tried.words[0]
    assert "no figure for the party played carelessly" in fracas.report(found)


def test_a_ruling_is_not_tried_if_it_takes_away_an_action_that_has_begun():
    keys = {"rulings": {"path_dice": "all", "enemy_turn": "first"}, "tactics": "simple"}
    hurt = load("pathwalker", [walker("Ann", 1)], [walker("Bo", 2, now={"life": 1})], **keys)
    fight, stop = hurt.start(seed=1), Event()
    stop.set()

    def tried():
        return fracas.forecast(fight, 1, try_rulings=True, stop=stop).rulings_tried.unsettled

    assert "path_dice=players" in tried()
    fight.do("dice typed")
    fight.do("heal Bo")
    assert fight.view().prompt and "path_dice=players" not in tried()


OWN = ("", "flee 25%", "weakest", "simple", "smart", "random, flee 25%", "hold ground")
PACK = [fighter(f"Wolf {'ABCDEFG'[at]}", tactics=own or None) for at, own in enumerate(OWN)]
KEPT = ["simple", "smart", "random, flee 25%", "smart, hold ground"]


@pytest.mark.parametrize(
    ("level", "played"),
    [
        ("careless", ["simple, flee 50%", "simple, flee 25%", "simple, weakest"]),
        ("sensible", ["smart, no plan, flee 50%", "smart, no plan, flee 25%", "smart, weakest"]),
        ("cunning", ["smart, flee 50%", "smart, flee 25%", "smart, weakest"]),
    ],
)
def test_cunning_keeps_what_was_said_of_one_combatant_by_flag_and_in_the_editor(level, played):
    text = text_of("aspect", [fighter("Ann")], PACK, tactics="flee 50%")
    wanted = ["smart, flee 50%", *played, *KEPT]
    assert fracas.loads(text)._trial({"*enemies": level}, None).styles() == wanted

    checked = check(text)
    assert [own.name for own in checked.cunning if own.present] == ["cunning"]
    for name in ("careless", level):
        picked = next(own for own in checked.cunning if own.name == name)
        for edit in picked.edits:
            place = checked.data
            for key in edit.path[:-1]:
                place = place[key]
            place[edit.path[-1]] = edit.value
        checked = check(checked.text, checked.data)
    assert fracas.loads(checked.text)._trial("", None).styles() == wanted
    assert [own.name for own in checked.cunning if own.present] == [level]
    assert "Wolf F (random, flee 25%)" in picked.note and "Wolf B" not in picked.note


def test_cunning_goes_with_other_tactics_unless_they_contradict_it():
    def played(level, **given):
        return DUEL._trial({"*enemies": level, **given}, None).styles()

    assert played("cunning", **{"*": "simple"}) == ["simple", "smart"]
    assert played("careless", Foes="weakest, flee 10%") == ["", "simple, weakest, flee 10%"]
    assert played("careless", Foe="flee 10%") == ["", "simple, flee 10%"]
    for level, said in (("careless", "smart"), ("cunning", "simple"), ("sensible", "guard")):
        with pytest.raises(fracas.MalformedError, match="Keep one of them"):
            played(level, Foes=said)
    with pytest.raises(fracas.FracasError, match="Did you mean 'cunning'"):
        assign(DUEL._setup, {"*enemies": "cuning"})


@pytest.mark.parametrize(
    ("ruleset", "party", "foes", "keys", "ends"),
    [
        ("aspect", [fighter("Ann")], [SACK | {"evasion": 1}], {}, {("Party", "down")}),
        (
            "aspect",
            [fighter("Ann")],
            [SACK | {"hp": 2, "now": {"hp": 1}, "tactics": "flee 60%"}],
            {},
            {("Party", "fled")},
        ),
        ("aspect", [fighter("Ann")], [SACK], {"goals": {"Foes": {"hold": 2}}}, {("Foes", "hold")}),
        ("aspect", [SACK | {"name": "Bag"}], [SACK], {}, {(None, "stalled")}),
        ("greytavern", [talker("Ann", 40)], [talker("Bo")], {}, {("Party", "out")}),
        (
            "greytavern",
            [talker("Ann")],
            [talker("Bo")],
            {"rulings": {"spent": "passes"}},
            {(None, "drawn")},
        ),
    ],
)
def test_how_fights_end_sampled_and_solved(ruleset, party, foes, keys, ends):
    encounter = load(ruleset, party, foes, tactics="simple", **keys)
    for result in (encounter.simulate(5, seed=1), encounter.solve()):
        assert {(end.winner, end.how) for end in result.endings} == ends
        [end] = result.endings
        assert end.share.rate == 1
        assert (f"In every fight, {end.words}." in result.verdict) == (end.how != "down")
        assert ("spent" in end.words) == (ruleset == "greytavern")


def test_the_ruling_that_decides_a_fight_between_twins_is_named():
    twins = TWINS.changed("heals_per_fight=0")._trial("simple", None)
    tried = rulings.try_rulings(twins, 1, WorkerPool(0))
    effects = {(own.ruling, own.value): own for own in tried.effects}
    assert effects["enemy_turn", "first"].win.high < -0.05
    # Nobody who plays `simple` heals.
    assert not {"path_dice", "heals_per_fight", "heal_revives"} & {name for name, _ in effects}
    assert "With “before them” in place of “after the players”, the party's wins fall" in str(
        tried.words
    )


def test_a_stop_names_a_ruling_that_is_already_beyond_doubt():
    stop = Event()
    duel = load("greytavern", [talker("Ann", 12)], [talker("Bo")], tactics="simple")
    # The present values, and the five others up to `spent`, have had their first look by then.
    workers = WorkerPool(0, progress=lambda done, _: done >= 6 * 64 and stop.set(), stop=stop)
    tried = rulings.try_rulings(duel._trial("", None), 1, workers)
    spent = next(own for own in tried.effects if own.ruling == "spent")
    assert (spent.fights, spent.win.mean, spent.draws.mean) == (64, -1, 1)
    assert "energy_of.cutting=wit" in tried.unsettled


def test_which_values_are_tried():
    def others(trial):
        return {(other.ruling, other.value) for other in rulings._others(trial)}

    trial = TWINS._trial("", None)
    assert others(trial) >= {
        *(("actions_per_turn", 1), ("actions_per_turn", 3), ("heal_revives", False)),
        *(("heals_per_fight", 1), ("enemy_turn", "first"), ("enemy_turn", "rolled")),
    }
    assert ("heals_per_fight", None) in others(TWINS.changed("heals_per_fight=2")._trial("", None))
    begun = Ongoing(TWINS.start(seed=1))._trial("", None)
    assert others(trial) - others(begun) == {("enemy_turn", "first"), ("enemy_turn", "rolled")}


@pytest.mark.parametrize(("shift", "named"), [(0, 0), (0.02, 0), (0.09, 30), (-0.3, 30)])
def test_noise_names_no_ruling_and_hides_none(shift, named):
    """With the worst of pairings: the two series have nothing in common."""

    class Coins(rulings._Series):
        def play(self, fights):
            chance, random = self.trial, self.seed.random
            self.winners += [int(random() > chance) for _ in range(fights - len(self.winners))]

    dice, workers = Random(1), WorkerPool(0)
    pairs = ([Coins(chance, dice, workers) for chance in (0.5 + shift, 0.5)] for _ in range(30))
    assert sum(own.matters(base, 4096) for own, base in pairs) == named


def test_a_ruling_that_cannot_matter_costs_few_fights_on_any_workers():
    played = []
    sack = load("aspect", [fighter("Ann")], [SACK | {"evasion": 1}], tactics="simple")
    asked = {"seed": 1, "try_rulings": True}
    found = fracas.forecast(sack, 5, progress=lambda done, _: played.append(done), **asked)
    assert found.rulings_tried.words == (
        "No ruling by itself moves the party's chance by more than 5 points.",
    )
    assert played[-1] == 10 + 64 * (1 + found.rulings_tried.tried)
    with ThreadPoolExecutor(2) as executor:
        assert fracas.forecast(sack, 5, executor=executor, **asked) == found


@pytest.mark.parametrize(
    ("win", "reach", "said"),
    [
        (0.55, 0, "deadly because the party loses nearly one such fight in two; with 70% wins"),
        (0.5, 0, "about one such fight in two"),
        (0.3, 0, "loses most such fights"),
        (0.0, 0, "hopeless because the party loses all such fights; with 10% wins"),
        (0.78, 0, "hard because the party loses more than one such fight in five; with 90%"),
        (0.899, 0, "about one such fight in ten"),
        (0.93, 0, "wins 90% or more, but not 97%"),
        (0.99, 0, "not called easy, because too often someone goes down"),
        (0.68, 0, "it wins 68%, and with 70% wins it would be hard"),
        (0.69, 0.02, "on the edge of hard"),
    ],
)
def test_a_verdict_says_what_it_rests_on(win, reach, said):
    result = DUEL.simulate(1, seed=1, tactics={"Foe": "simple"})
    assert result.verdict.endswith(
        "the party plays well, and that its enemies are careless. "
        "No team plans were tried, and they can move it a long way."
    )
    wins = {"Party": Rate(win, win - reach, win + reach)}
    assert said in judged(replace(result, wins=wins, party_down=Rate(1, 1, 1)), "Round").verdict


def test_an_easy_fight_is_not_on_the_edge_of_hard_for_lack_of_fights():
    result = DUEL.simulate(1, seed=1, tactics={"Foe": "simple"})
    few = replace(result, wins={"Party": Rate(1, 0.88, 1)}, party_down=Rate(0, 0, 0.12))
    verdict = judged(few, "Round").verdict
    assert verdict.startswith("Easy.")
    assert verdict.endswith("this is a rough guess.")
