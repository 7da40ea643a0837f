"""The search, on fights that are small enough to be solved."""

import re
from concurrent.futures import ThreadPoolExecutor
from math import exp
from threading import Event
from types import SimpleNamespace

import pytest

import fracas
from fracas.analysis.building import candidates, search
from fracas.analysis.building.aims import aim_at
from fracas.analysis.building.candidates import BORROWED, SUITED, Examiner
from fracas.analysis.building.mixes import Mixer, Wishes
from fracas.analysis.building.samples import Gauge, play_while_near
from fracas.analysis.building.strength import ThreatModel, lanchester, strength_of
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.tactics.plans import TeamPlan

PARTY = """
ruleset: pathwalker
tactics: simple
sides:
  Party: [{name: Ann, life: 4, path_die: none, traits: {might: 7}, weapons: {axe: {trait: might}}}]
  Foes: [{name: Old, life: 1, weapons: {club: {trait: might}}}]
"""
SMART = PARTY.replace("tactics: simple", "")
FOES = {"Rat": (1, 2), "Bat": (1, 4), "Dog": (2, 4), "Thug": (2, 7), "Bear": (4, 6), "Ogre": (6, 9)}


def sheets(*names):
    return "".join(
        f"- {{name: {name}, life: {FOES[name][0]}, path_die: none, "
        f"traits: {{might: {FOES[name][1]}}}, weapons: {{claw: {{trait: might}}}}}}\n"
        for name in names or FOES
    )


@pytest.fixture
def build(tmp_path):
    def build(*names, party=PARTY, **asked):
        (tmp_path / "foes.yaml").write_text(sheets(*names))
        asked = {"fights": 300, "seed": 1, "cap": 5} | asked
        return fracas.build_encounter(fracas.loads(party), tmp_path / "foes.yaml", **asked)

    return build


def test_the_exact_chance_of_what_is_built_is_near_the_target(build):
    win = 0.75
    built = build(win=win, cap=3, fights=1000)
    assert built.reached
    assert fracas.loads(built.text).solve().win.rate == pytest.approx(win, abs=0.07)
    assert len(fracas.loads(built.text).sides["Foes"]) == sum(built.foes.values()) <= 3


def test_the_party_is_played_with_the_very_plan_that_a_simulation_chooses(build, monkeypatch):
    """A short trial misses plans that a long one finds, and one may be worth many points."""
    monkeypatch.setattr(candidates, "_EFFORTS", (0, 0))
    party = SMART.replace(
        "sides:", "places: {wall: {field: far}}\ngoals: {Party: {hold: 2}}\nsides:"
    )
    party = party.replace("life: 4", "life: 1, at: wall").replace("Old,", "Old, at: field,")
    built = build("Ogre", party=party, win=1, cap=1, fights=200)
    assert built.win.rate == 1


@pytest.mark.parametrize(("off", "is_close"), [(0, False), (0.042, True)])
def test_a_close_call_is_played_until_other_dice_cannot_put_it_7_points_off(build, off, is_close):
    rate = build("Bear", win=0.75, cap=1, fights=1600).win.rate
    built = build("Bear", win=rate + off, cap=1, fights=10_000)
    assert (built.fights > 1600) == is_close


def test_it_is_played_with_team_plans_and_says_if_it_hangs_on_them(build):
    """Ann holds out only if she keeps away."""
    party = PARTY.replace(
        "tactics: simple", "places: {wall: {field: far}}\ngoals: {Party: {hold: 2}}"
    )
    party = party.replace("life: 4", "life: 1, at: wall").replace("Old,", "Old, at: field,")
    built = build("Ogre", party=party, win=1, cap=1, fights=200)
    assert fracas.loads(built.text).simulate(100, seed=2, tactics="no plan").win.high < 0.5
    assert (built.win.rate, built.reached) == (1, True)
    assert "if neither side has a team plan" in built.caveats[-2]
    assert built.caveats[-1].startswith("The party's plan, which the chance counts on: ")


def test_foes_whom_the_party_beats_with_no_plan_are_preferred(tmp_path, monkeypatch):
    """Ann holds out against the Ogre only if she keeps away, and a Slinger reaches her anyway."""
    party = PARTY.replace(
        "tactics: simple", "places: {wall: {field: far}}\ngoals: {Party: {hold: 2}}"
    )
    party = party.replace("life: 4", "life: 3, at: wall").replace("Old,", "Old, at: field,")
    ogre = sheets("Ogre").replace("might: 9", "might: 20")
    slinger = sheets("Rat").replace("Rat", "Slinger").replace("might}", "might, range: far}")
    (tmp_path / "foes.yaml").write_text(ogre + slinger)
    in_turn = iter([[((0, 1),)], [((1, 1),)]])
    monkeypatch.setattr(search.Search, "_propose", lambda *_: next(in_turn, []))
    asked = {"win": 1, "cap": 1, "fights": 200, "seed": 1}
    built = fracas.build_encounter(fracas.loads(party), tmp_path / "foes.yaml", **asked)
    assert (built.foes, built.reached) == ({"Slinger": 1}, True)


@pytest.mark.parametrize(
    ("counts", "miss", "stage"),
    [({0: 2, 1: 1}, 0.1, SUITED), ({0: 1, 1: 4}, 0.1, BORROWED), ({0: 2, 1: 1}, 0.5, BORROWED)],
)
def test_plans_suit_a_like_mix_unless_they_come_from_a_one_sided_fight(counts, miss, stage):
    wishes, examiner = Wishes(4, 20, "", {}), SimpleNamespace(aim=aim_at(0.5, None), fights=100)
    own = search.Search(examiner, [0, 1], wishes)
    own.mixer = Mixer({0: 1.0, 1: 0.5}, wishes, 1)
    lender = own.planned[(0, 3),] = SimpleNamespace(mix=((0, 3),), effort=500, miss=miss)
    assert own._loan(own.mixer.mix_of(counts))[1:] == (stage, lender)


@pytest.mark.parametrize(("win", "fights"), [(1, 64), (0.2, 8)])
def test_a_mix_is_played_only_while_it_may_yet_pass(win, fights):
    """The foe has no attack."""
    party = PARTY.replace("life: 1, weapons: {club: {trait: might}}", "life: 1")
    packed, gauge = fracas.loads(party)._trial("", None).packed, Gauge(aim_at(win, None), 0.1, 0)
    assert play_while_near(packed, [()], 1, gauge, 8, range(64)).tally.fights == fights


def test_a_mix_is_played_under_the_best_of_the_plans_that_it_borrows():
    party = PARTY.replace(
        "tactics: simple", "places: {wall: {field: far}}\ngoals: {Party: {hold: 2}}"
    )
    party = party.replace("life: 4", "life: 1, at: wall").replace("Old, life: 1", "Old, life: 30")
    party = party.replace("Old,", "Old, at: field, traits: {might: 9},")
    packed, gauge = fracas.loads(party)._trial("", None).packed, Gauge(aim_at(1, None), 0.1, 0)
    tried = [(TeamPlan(ground=word), TeamPlan()) for word in ("rush", "keep away", "")]
    sample = play_while_near(packed, tried, 1, gauge, 8, range(32))
    assert (sample.plans, sample.tally.fights, sample.wins) == (tried[1], 32, 1)


@pytest.mark.parametrize(
    "asked",
    [{"fights": 100}, {"party": SMART, "fights": 30, "cap": 2, "bar": ["Rat", "Bear", "Ogre"]}],
    ids=["simple", "with plans"],
)
def test_a_seed_gives_one_result_on_any_workers(build, asked):
    asked = asked | {"win": 0.5}
    alone = build(**asked)
    with ThreadPoolExecutor(3) as threads:
        assert build(**asked, executor=threads) == alone
    assert build(**asked, jobs=2) == alone


def test_a_foe_of_whom_there_can_be_only_one_is_still_measured(build, monkeypatch):
    monkeypatch.setattr(Examiner, "can_play", lambda _, mix: all(n == 1 for _, n in mix))
    party = PARTY.replace("[{name: Ann,", "[{name: Ann, count: 3,")
    assert build("Ogre", party=party, win=0.9, fights=20).foes == {"Ogre": 1}


@pytest.mark.parametrize(
    ("foe", "win", "nearest", "mend"),
    [("Rat", 0.1, 2, "more than 2 foes"), ("Ogre", 0.95, 1, "other foes")],
)
def test_a_target_out_of_reach_is_said_to_be_with_the_nearest(build, foe, win, nearest, mend):
    built = build(foe, win=win, cap=2)
    assert (built.reached, built.foes) == (False, {foe: nearest})
    assert "The nearest is" in built.verdict
    assert mend in built.verdict


def test_it_does_not_give_up_at_the_end_of_one_budget(build, monkeypatch):
    monkeypatch.setattr(search, "_BUDGET", 500_000)
    asked = {"win": 0.5, "fights": 100, "seed": 3}
    assert build(**asked).reached
    monkeypatch.setattr(search, "_MOST_BUDGETS", 1)
    assert not build(**asked).reached


def test_a_shape_a_required_foe_and_a_barred_one_are_kept_to(build):
    built = build(win=0.3, shape="horde", require="Bats x2", bar=["dog", "Thug"], cap=7, fights=100)
    assert built.foes["Bat"] >= 2
    assert not {"Dog", "Thug"} & set(built.foes)
    assert built.shape == "horde"
    assert 5 <= sum(built.foes.values()) <= 7


def test_offers_differ_in_their_foes(build):
    built = build(win=0.5, offers=2, fights=200)
    (other,) = built.others
    assert abs(other.win.rate - 0.5) <= 0.05 + 1e-9
    assert next(iter(other.foes)) != next(iter(built.foes))


def test_a_stop_gives_the_nearest_so_far_or_says_that_there_is_none(build):
    stop = Event()
    built = build(win=0.5, stop=stop, progress=lambda played, _: played > 400 and stop.set())
    assert (built.stopped, built.reached) == (True, False)
    assert built.verdict.startswith("Stopped early")
    assert fracas.loads(built.text).title == built.title
    with pytest.raises(fracas.IllegalError, match="stopped before"):
        build(win=0.5, stop=stop)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"win": None}, "either a chance"),
        ({"difficulty": "hard"}, "either a chance"),
        ({"win": 70}, "from 0 to 1"),
        ({"win": None, "difficulty": "haard"}, "Did you mean 'hard'"),
        ({"shape": "hord"}, "Did you mean 'horde'"),
        ({"require": "Oger"}, "Did you mean 'Ogre'"),
        ({"bar": "Dragon"}, "no foe in the bestiary called 'Dragon'"),
        ({"require": "Rat x1d4"}, "a number of them"),
        ({"require": ["Rat x3", "3 Bats"]}, "6 are required, and the cap is 5 foes"),
        ({"require": "Rat", "bar": "Rat"}, "both required and barred"),
        ({"bar": list(FOES)}, "all barred"),
        ({"shape": "horde", "cap": 4}, "a horde is 5 or more"),
        ({"shape": "boss", "require": "Rat x4"}, "No mix of these foes makes a boss"),
        ({"cap": 0}, "from 1 to 100"),
        ({"offers": 6}, "from 1 to 5"),
        ({"tactics": {"Old": "simple"}}, "no side or combatant"),
    ],
)
def test_refusals(build, asked, message):
    with pytest.raises(fracas.FracasError, match=message):
        build(**{"win": 0.5} | asked)


def test_a_difficulty_aims_at_the_middle_of_its_band():
    words = ("easy", "moderate", "hard", "deadly", "hopeless")
    assert [aim_at(None, word).win for word in words] == [0.985, 0.935, 0.8, 0.4, 0.05]


def test_an_easy_fight_must_also_put_nobody_down():
    tally = Tally(fights=100)
    tally.endings.update({(0, 3, 0): 60, (0, 3, 1): 39, (1, 3, 2): 1})
    assert (aim_at(None, "easy").rate(tally), aim_at(0.985, None).rate(tally)) == (0.6, 0.99)


@pytest.mark.parametrize(
    ("counts", "shape"),
    [
        ({0: 1}, "boss"),
        ({0: 1, 3: 2}, "boss"),
        ({0: 1, 3: 3}, "leader"),
        ({0: 1, 2: 2}, "leader"),
        ({0: 1, 1: 2}, "band"),
        ({0: 2}, "band"),
        ({3: 5}, "band"),
        ({3: 6}, "horde"),
    ],
)
def test_shapes_come_from_measured_strength(counts, shape):
    mixer = Mixer({0: 1.0, 1: 0.7, 2: 0.6, 3: 0.1}, Wishes(4, 20, "", {}), 1)
    assert mixer.shape_of(mixer.mix_of(counts)) == shape


@pytest.mark.parametrize(
    ("other", "differs"),
    [({0: 1, 3: 9}, False), ({1: 1, 2: 9}, False), ({1: 2, 2: 1}, True), ({1: 1, 4: 1}, True)],
)
def test_mixes_differ_by_their_strongest_foe_and_their_bulk(other, differs):
    mixer = Mixer({0: 1.0, 1: 0.9, 2: 0.5, 3: 0.5, 4: 2.0}, Wishes(4, 20, "", {4: 1}), 1)
    mixes = (mixer.mix_of({4: 1} | counts) for counts in ({0: 1, 2: 8}, other))
    assert mixer.differ(*mixes) == differs


def test_the_model_learns_which_foe_was_misjudged():
    truth, measured = {0: 0.5, 1: 0.2}, {0: 0.5, 1: 0.15}
    assert strength_of(3, lanchester(((1, 3),), truth)) == pytest.approx(0.2)
    model = ThreatModel(Mixer(measured, Wishes(4, 20, "", {}), 1))
    for mix in (((1, 5),), ((0, 2),), ((0, 1), (1, 2)), ((1, 7),)):
        model.learn(mix, lanchester(mix, truth), 0.0001)
    new = ((0, 1), (1, 4))
    assert exp(lanchester(new, measured) - lanchester(new, truth)) < 0.9
    assert model.threat(new) == pytest.approx(lanchester(new, truth), abs=0.03)


def test_the_foes_plan_is_written_in_so_that_no_run_picks_another(build):
    party = PARTY.replace("tactics: simple", "tactics: {Foes: flee 10%}")
    party = party.replace("[{name: Ann,", "[{name: Ann, count: 2,")
    built = build("Thug", party=party, win=0.9, cap=2, fights=60)
    loaded = fracas.loads(built.text)
    assert re.fullmatch(r"smart, .+, flee 10%", loaded._setup.tactics["Foes"])
    assert "Foes" not in loaded.simulate(30, seed=1).plans
