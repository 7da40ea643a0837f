"""Changing an encounter, balancing it, comparing two, and sweeping."""

import threading

import pytest
from games import fighter, walker
from scene import encounter

import fracas
from fracas.analysis.simulation.balancing import balance
from fracas.analysis.simulation.choosing import choose
from fracas.analysis.simulation.planning import Planner, portfolios_of
from fracas.analysis.simulation.searching import Search
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.simulation.workers import WorkerPool
from fracas.api.changes import check_changes

DUEL = encounter("aspect", [fighter("Ann", hp=5)], [fighter("Foe", hp=5)], tactics="simple")
RAID = encounter(
    "pathwalker",
    [walker("Ann", now={"life": 8})],
    [walker("St. Ode"), walker("Wolf", count=2), walker("Boar")],
)


def sheets(loaded):
    return {member.name: member for member in loaded._setup.members}


def test_a_count_keeps_its_place_and_is_named_as_a_file_would():
    assert RAID.changed("wolf.count=3").sides["Foes"][1:] == ("Wolf 1", "Wolf 2", "Wolf 3", "Boar")
    assert RAID.changed("Wolf.count=1").sides["Foes"] == ("St. Ode", "Wolf", "Boar")
    assert RAID.changed("Wolf.count=0").sides["Foes"] == ("St. Ode", "Boar")


def test_a_number_of_a_kind_a_combatant_or_a_side():
    changes = ("Foes.life=4", "Wolf 2.might=7", "St. Ode.axe.range=far", "Boar.arrives=3")
    cast = sheets(RAID.changed(*changes, "Ann.life=6", "rulings.heal_revives=off"))
    assert [member.sheet.life for member in cast.values()] == [6, 4, 4, 4, 4]
    assert [cast[f"Wolf {n}"].sheet.traits.might for n in (1, 2)] == [4, 7]
    assert (cast["St. Ode"].sheet.weapons["axe"].range, cast["Boar"].arrives) == ("far", 3)
    assert cast["Ann"].now == {"life": 6}
    assert RAID.changed("heal revives=off").rulings["heal_revives"] is False


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("Wulf.count=2", "Did you mean 'Wolf'"),
        ("Wolf.mite=2", "Did you mean 'might'"),
        ("Wolf=2", "Say what to vary"),
        ("heal_revive=off", "Did you mean 'heal_revives'"),
        ("Wolf.life=0", "cannot be 0.*least is 1"),
        ("Ann.count=0", "from 1 to"),
        ("Wolf.count=499", "from 0 to 497"),
        ("Foes.count=2", "not all alike"),
        ("Wolf.life=3..1", "must rise"),
        ("Wolf.life=1..", "LOW..HIGH"),
        ("Wolf.life=1,2", "one value"),
        ("Wolf.might=+1", r"`Wolf.might\+=1`.*`Wolf.might=1`"),
        ("Wolf.might=\uff0b\uff11", r"`Wolf.might\+=1`.*`Wolf.might=1`"),
        ("Wolf.might=-1..+1", r"`Wolf.might\+=-1..1`.*`Wolf.might=-1..1`"),
        ("Wolf.count=0,+2", r"`Wolf.count\+=0,2`"),
        ("actions_per_turn=+1", r"`actions_per_turn\+=1`"),
        ("Wolf.might=-1", "least is 0.*`Wolf.might-=1`"),
        ("Foes.might-=5", "St. Ode.might cannot be -1"),
        ("Wolf.might+=1d4", "only whole numbers"),
        ("Wolf.axe.range+=1", "Wolf 1's axe.range is no number"),
        ("heal_revives+=1", "no number"),
        ("Ann.now.life+=3", "outside 0 to 10"),
        ("Ann.now.lfie=3", "Did you mean 'life'"),
        ("Ann.now=3", "`Ann.now.life`"),
    ],
)
def test_a_change_that_is_refused(change, why):
    with pytest.raises(fracas.FracasError, match=why):
        RAID.changed(change)


def test_adding_changes_each_ones_own_number():
    mixed = RAID.changed("Wolf 2.might=7", "Boar.life=3")
    cast = sheets(mixed.changed("Foes.might+=1", "foes.life -= 2", "Wolf.arrives+=2"))
    assert [m.sheet.traits.might for m in cast.values()] == [4, 5, 5, 8, 5]
    assert [m.sheet.life for m in cast.values()] == [10, 8, 8, 8, 1]
    assert [m.arrives for m in cast.values()] == [1, 1, 3, 3, 1]
    assert RAID.changed("actions_per_turn+=1").rulings["actions_per_turn"] == 3
    assert RAID.changed("Wolf.count-=1").sides["Foes"] == ("St. Ode", "Wolf", "Boar")
    assert len(RAID.changed("Foes.count+=1").sides["Foes"]) == 7
    assert RAID.changed("Ann.might\uff0b\uff1d\uff11").title == "A fight, Ann.might+=1"


def test_adding_starts_from_a_health_that_the_rules_work_out():
    loaded = encounter("pathwalker", [walker("Ann", life=None)], [walker("Foe")])
    assert sheets(loaded.changed("Ann.life+=2"))["Ann"].sheet.life == 3 + 4 + 2


def test_adding_starts_from_any_number_that_the_rules_fill_in():
    assert sheets(DUEL.changed("Ann.serious+=1"))["Ann"].sheet.thresholds.serious == 5 + 1
    hall = fracas.load("example:guildhall")
    before, after = (sheets(each) for each in (hall, hall.changed("Party.reason.attempt+=1")))
    for name in hall.sides["Party"]:
        was = before[name].sheet.types.filled["reason"]["attempt"]
        assert after[name].sheet.types.reason.attempt == was + 1


def test_a_number_below_nought_is_the_number_itself():
    changed, warnings = DUEL.changed("Ann.control=-1"), check_changes(DUEL, ["Ann.control=-1"])
    assert sheets(changed)["Ann"].sheet.aspects.control == -1
    assert warnings == ["Ann.control=-1 makes it -1. For 1 less, write `Ann.control-=1`."]
    assert check_changes(DUEL, ["Ann.tact=-1"], ["Ann.control=-1..1"]) == []


@pytest.mark.parametrize(
    ("changes", "starts", "full"),
    [
        (["Ann.life=9"], 8, 9),
        (["Ann.life=8"], 8, 8),
        (["Ann.life=7"], 7, 7),
        (["Party.life+=5"], 8, 15),
        (["Ann.now.life=3"], 3, 10),
        (["Ann.life=20", "Ann.now.life+=4"], 12, 20),
    ],
)
def test_a_maximum_never_heals_and_what_one_starts_with_has_its_own_key(changes, starts, full):
    ann = RAID.changed(*changes).start(typed_dice=True).view().combatants["Ann"]
    assert (ann.tracks["life"], ann.full["life"]) == (starts, full)


def test_varying_the_maximum_of_one_who_is_hurt_says_so():
    assert "does not heal Ann" in RAID.balance("Ann.life=9..10", 0.5, 5).verdict
    assert check_changes(RAID, ["Wolf.life=12", "Ann.now.life=9", "Ann.might=9"]) == []


def test_more_of_a_wounded_kind_are_all_wounded():
    loaded = encounter("pathwalker", [walker("Ann")], [walker("Wolf", count=2, now={"life": 3})])
    cast = loaded.changed("Wolf.count+=1").start(typed_dice=True).view().combatants
    assert [cast[f"Wolf {n}"].tracks["life"] for n in (1, 2, 3)] == [3, 3, 3]


@pytest.mark.parametrize(
    "changes",
    [
        ("Wolf.might=5", "wolf.traits.might=6"),
        ("Wolf 2.might=5", "Foes.might=6"),
        ("Wolf.might+=1", "Wolf.might=1"),
        ("Wolf.count=3", "Wolf.count=1"),
        ("Boar.life=3", "Boar.count=2", "Boar.life=4"),
        ("heal_revives=off", "rulings.heal revives=on"),
    ],
)
def test_a_change_that_would_undo_an_earlier_one_is_refused(changes):
    with pytest.raises(fracas.MalformedError, match="would undo"):
        RAID.changed(*changes)


def test_changes_to_one_key_that_all_count():
    changes = ("Foes.might=6", "Foes.might=6", "Boar.might=1", "Wolf.might+=1", "Wolf.might+=1")
    assert [m.sheet.traits.might for m in sheets(RAID.changed(*changes)).values()] == [
        *(4, 6, 8, 8, 1)
    ]


def test_a_misspelt_word_is_refused_as_in_a_file():
    assert sheets(DUEL.changed("Foe.resists=slashing"))["Foe"].sheet.resists == ("slashing",)
    with pytest.raises(fracas.MalformedError, match="Is it 'slashing'"):
        DUEL.changed("Foe.resists=slahsing")


def test_a_sweep_and_a_balance_of_what_is_added():
    swept = DUEL.sweep("Party.hp+=0..2", 30, seed=1)
    assert swept.axes == {"Party.hp+=": (0, 1, 2)}
    plain = DUEL.sweep("Ann.hp=5..7", 30, seed=1)
    assert [cell.win for cell in swept.cells] == [cell.win for cell in plain.cells]
    less, so = (DUEL.balance(vary, 0.8, 300, seed=1) for vary in ("Foe.hp-=0..4", "Foe.hp=1..5"))
    assert (5 - less.value, less.win, less.was) == (so.value, so.win, 0)
    assert less.verdict.startswith(f"Lower Foe.hp by {less.value}:")
    assert DUEL.balance("Foe.hp+=", 0.8, 300, seed=1).value == -less.value


def test_balance_widens_its_own_range_and_never_one_that_was_given():
    tough = DUEL.changed("Ann.hp=80")
    found = tough.balance("Foe.hp", 0.5, 100, seed=1)
    assert (found.reached, 60 < found.value < 100) == (True, True)
    given = tough.balance("Foe.hp=1..20", 0.5, 100, seed=1)
    assert (given.reached, given.tried[-1].value) == (False, 20)


def test_balance_stops_widening_where_only_the_fights_grow():
    found = DUEL.changed("Ann.evasion=99").balance("Foe.hp", 0.5, 10, seed=1)
    assert (found.reached, 100 < found.tried[-1].value < 3000) == (False, True)
    assert "a fight already lasts" in found.verdict


def test_balance_widens_downwards():
    found = DUEL.balance("Foe.advantage", 0.9, 100, seed=1)
    assert (found.reached, found.value < 0) == (True, True)


def test_balance_widens_as_far_as_the_key_goes_and_not_the_wrong_way():
    idle = DUEL.balance("Foe.tact", 0.99, 30, seed=1)
    assert idle.verdict.startswith("No Foe.tact from -50 to 50 reaches 99%")
    wrong = DUEL.balance("Foe.count", 0.99, 100, seed=1)
    assert wrong.verdict.startswith("No Foe.count from 1 to 8 reaches 99%")


@pytest.mark.parametrize(("vary", "target"), [("Foe.hp", 0.8), ("Ann.hp=1..30", 0.9)])
def test_balance_finds_the_value_that_is_exactly_nearest(vary, target):
    found, key = DUEL.balance(vary, target, 1500, seed=1), vary.partition("=")[0]
    near = range(max(1, found.value - 1), found.value + 2)
    exact = {value: DUEL.changed(f"{key}={value}").solve().win.rate for value in near}
    assert found.value == min(exact, key=lambda value: abs(exact[value] - target))
    assert (found.reached, found.was) == (True, 5)
    assert found.win == DUEL.changed(f"{key}={found.value}").simulate(1500, seed=1).win


def test_balance_spends_its_fights_where_the_answer_is_close():
    found = DUEL.balance("Foe.hp=1..200", 0.5, 1600, seed=1)
    fights = {tried.value: tried.fights for tried in found.tried}
    assert (found.value, fights[5], fights[200]) == (5, 1600, 100)
    assert found.fights == sum(fights.values()) < 4000
    assert found.verdict.startswith("Keep Foe.hp at 5")


def test_balance_says_when_the_range_cannot_reach_it():
    found = DUEL.balance("Foe.hp=5..7", 0.95, 300, seed=1)
    assert (found.reached, found.value) == (False, 5)
    assert found.verdict.startswith("No Foe.hp from 5 to 7 reaches 95%")


def test_balance_says_when_a_step_is_coarse():
    found = DUEL.balance("Foe.count", 0.3, 300, seed=1)
    assert found.reached
    assert "One step jumps" in found.verdict


@pytest.mark.parametrize(("vary", "target"), [("Ann.hp=1..200", 1), ("Foe.hp=1..200", 0)])
def test_balance_to_a_certainty_makes_the_smallest_change(vary, target):
    found = DUEL.balance(vary, target, 200, seed=1)
    assert (found.win.rate, found.value < 30) == (target, True)
    assert next(tried.fights for tried in found.tried if tried.value == found.value) == 200


def test_a_change_shows_in_the_title_and_a_name_may_hold_an_equals_sign():
    odd = encounter("aspect", [fighter("a=b")], [fighter("Foe")], title="Odd", tactics="simple")
    assert odd.changed("a=b.hp=3").simulate(1).title == "Odd, a=b.hp=3"
    assert odd.balance("a=b.hp", 0.5, 5).vary == "a=b.hp"


def test_balance_keeps_to_what_the_sheet_allows():
    found = fracas.load("example:bell-and-ember").balance("Cantor.armor", 0.01, 20, seed=1)
    assert {tried.value for tried in found.tried} <= {0, 1, 2, 3}
    with pytest.raises(fracas.MalformedError, match="whole numbers"):
        DUEL.balance("Foe.damage", 0.5)
    with pytest.raises(fracas.MalformedError, match="from 0 to 1"):
        DUEL.balance("Foe.hp", 80)


def searching(rate, vary, fights=4000):
    """A search for 80%, in which `rate` gives the wins at a value, in a run of some size."""

    class Known(Search):
        def play(self, value, fights):
            fights = min(fights, self.fights)
            if fights > self.tallies.get(value, Tally()).fights:
                wins, tally = round(fights * rate(value, fights)), Tally()
                tally.fights = fights
                tally.endings.update({(0, 1, 0): wins, (1, 1, 0): fights - wins})
                self.trials[value], self.tallies[value] = self.trial, tally
                self._planners[value] = Planner(None, portfolios_of(self.trial), self.workers)

    return Known(RAID._trial("", None), RAID._axis(vary), 0.8, fights, 1, WorkerPool(1))


@pytest.mark.parametrize("shift", [-3, -1, 1, 3])
def test_balance_follows_the_target_when_a_full_run_has_other_plans(shift):
    def rate(life, fights):
        return max(0.0, min(1.0, 0.8 - 0.15 * (life - 10.4 - (shift - 0.4) * (fights >= 2000))))

    found = balance(searching(rate, "Boar.life=1..20"))
    assert (found.value, found.win.rate) == (10 + shift, 0.8)


def test_a_number_that_meets_the_target_only_at_its_end_is_not_passed_over():
    coarse = searching(lambda life, _: 0.9 if life < 3 else 0.5, "Boar.life=1..4")
    just = searching(lambda life, _: 0.8 if life == 4 else 1.0, "Wolf.life=1..4")
    assert choose([coarse, just]) is just


def test_a_stopped_balance_gives_what_it_has():
    stop = threading.Event()
    found = DUEL.balance("Foe.hp", 0.5, stop=stop, progress=lambda *_: stop.set())
    assert (found.stopped, len(found.tried)) == (True, 1)


def test_compare_pairs_its_seeds():
    same = DUEL.compare(DUEL, 300, seed=1)
    assert (same.win.mean, same.rounds.low, same.rounds.high) == (0, 0, 0)
    assert same.verdict.startswith("No clear difference")

    harder = DUEL.changed("Foe.hp=6")
    found = DUEL.compare(harder, 1000, seed=1, jobs=2)
    assert (found.first, found.second) == (
        DUEL.simulate(1000, seed=1),
        harder.simulate(1000, seed=1),
    )
    assert found.win.low < harder.solve().win.rate - DUEL.solve().win.rate < found.win.high < 0
    assert found.win.high - found.win.low < found.first.win.high - found.first.win.low
    assert "Foe.hp=6 is worse than A fight" in found.verdict


def test_a_sweep_is_a_simulation_for_each_cell():
    swept = DUEL.sweep(["Foe.count=1..2", "Ann.damage=1d4,2d8"], 40, seed=1)
    assert [cell.values for cell in swept.cells] == [(1, "1d4"), (1, "2d8"), (2, "1d4"), (2, "2d8")]
    alone = DUEL.changed("Foe.count=1", "Ann.damage=2d8").simulate(40, seed=1)
    assert (swept.cells[1].win, swept.cells[1].rounds) == (alone.win, alone.rounds)


@pytest.mark.parametrize(
    ("vary", "why"),
    [
        (["Foe.hp"], "Give the values"),
        (["Foe.hp=1,2", "foe.hp=3,4"], "undo each other"),
        (["Foe.hp=1,2", "Foes.hp=3,4"], "undo each other"),
        (["Foe.hp=1..200", "Ann.hp=1..200"], "at most 10,000 cells"),
        (["Foe.hp=3,0"], "cannot be 0"),
    ],
)
def test_a_sweep_is_refused_before_any_fight(vary, why):
    with pytest.raises(fracas.MalformedError, match=why):
        DUEL.sweep(vary, progress=lambda *_: pytest.fail("A fight was played."))
