"""Team plans: what each word has a side do, and how one is chosen."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from adepts import adept
from games import walker
from scene import ENCOUNTERS, encounter

import fracas
from fracas.analysis.simulation.planning import Planner, _scores, effort_for, portfolios_of
from fracas.analysis.simulation.tally import DRAW
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.orders import names_of, order_of
from fracas.analysis.tactics.plans import PARTS, TeamPlan, in_words
from fracas.analysis.tactics.smart import Smart
from fracas.analysis.tactics.styles import Style, installed, offered, read_style, tactics_name
from fracas.dice.rolls import pool
from fracas.engine.state import State

FIELD = {"camp": {"field": "far", "wood": "near"}, "wood": {"field": "near"}}
OPEN_FIELD = fracas.load(ENCOUNTERS / "open-field.yaml")


def knight(name, at="camp", life=10, **keys):
    return walker(name, life, powers={}, at=at, **{"path_die": "none"} | keys)


def archer(name, at="camp", life=10, **keys):
    return knight(name, at, life, weapons={"bow": {"trait": "might", "range": "far"}}, **keys)


def moves(tactics, party, foes, **keys):
    """What the first of the party would do with a whole turn: each action, and on whom or where."""
    state = State(encounter("pathwalker", party, foes, places=FIELD, **keys)._setup)
    who = state.cast[0]
    state.active = (who,)
    return [
        (move.action, move.targets[0].name if move.targets else state.places.names[move.place])
        for move in Smart(read_style(tactics).plan).moves(who)
    ]


def test_a_knight_lets_them_come_only_while_someone_shoots_and_nobody_needs_him():
    ann, ogre = knight("Ann"), knight("Ogre", "field")
    goes = [("move", "field")]
    assert moves("no plan", [ann, archer("Bo")], [ogre]) == goes
    assert moves("let them come", [ann, archer("Bo")], [ogre]) == []
    assert moves("let them come", [ann, knight("Bo")], [ogre]) == goes
    assert moves("let them come", [ann, archer("Bo", "field")], [ogre]) == goes


def test_one_who_holds_ground_never_goes_and_still_fights():
    assert moves("hold ground", [knight("Ann")], [knight("Ogre", "field")]) == []
    assert moves("hold ground", [knight("Ann")], [knight("Ogre")]) == [("axe", "Ogre")]


def test_a_side_gathers_before_it_closes_and_then_everyone_comes():
    ann, bo, ogre = knight("Ann"), knight("Bo", "wood"), knight("Ogre", "field")
    assert moves("close together", [ann, bo], [ogre]) == []
    assert moves("close together", [bo, ann], [ogre]) == [("move", "camp")]
    assert moves("close together", [ann, knight("Bo")], [ogre]) == [("move", "field")]
    joining = [archer("Cy", "wood"), knight("Bo", "field")]
    assert moves("close together", joining, [ogre]) == [("move", "field")]
    assert moves("no plan", joining, [ogre]) == [("bow", "Ogre")]


def test_an_archer_keeps_away_only_from_one_who_reaches_her():
    assert moves("keep away", [archer("Ann")], [knight("Ogre")]) == [("move", "field")]
    assert moves("keep away", [archer("Ann")], [knight("Ogre", "wood")]) == [("bow", "Ogre")]
    assert moves("keep away", [archer("Ann")], [archer("Ogre")]) == [("bow", "Ogre")]
    assert moves("keep away", [knight("Ann")], [knight("Ogre")]) == [("axe", "Ogre")]


def test_skirmishers_step_out_of_melee_while_the_rest_close_in():
    assert moves("skirmish", [archer("Ann")], [knight("Ogre")]) == [("move", "field")]
    party, ogre = [knight("Ann"), archer("Bo")], knight("Ogre", "field")
    assert moves("skirmish", party, [ogre]) == [("move", "field")]
    assert moves("keep away", party, [ogre]) == []


def test_a_guard_goes_to_the_ward_and_stays_there():
    goals, ogre = {"Party": {"protect": "Heir"}}, knight("Ogre", "field")
    apart, beside = ([knight("Ann"), knight("Heir", at)] for at in ("wood", "camp"))
    assert moves("guard", apart, [ogre], goals=goals) == [("move", "wood")]
    assert moves("guard", beside, [ogre], goals=goals) == []
    assert moves("no plan", beside, [ogre], goals=goals) == [("move", "field")]


def test_a_charge_does_not_wait_for_time_to_win():
    cast, goals = ([knight("Ann")], [knight("Ogre", "field")]), {"Party": {"hold": 3}}
    assert moves("no plan", *cast, goals=goals) == []
    assert moves("charge", *cast, goals=goals) == [("move", "field")]


@pytest.mark.parametrize(
    ("aim", "move"),
    [
        ("weakest", ("axe", "Rat")),
        ("most dangerous", ("axe", "Ogre")),
        ("toughest", ("axe", "Ogre")),
        ("least dangerous", ("axe", "Rat")),
        ("focus fire", ("axe", "Wolf")),
        ("healer first", ("axe", "Priest")),
        ("shooters first", ("move", "wood")),
        ("goal first", ("axe", "Chief")),
        ("target priest", ("axe", "Priest")),
        ("target Slinger then Chief then Rat", ("axe", "Chief")),
    ],
)
def test_each_aim_has_its_own_target(aim, move):
    foes = [
        knight("Rat", life=2, weapons={}),
        knight("Ogre", life=40, traits={"might": 10}),
        knight("Wolf", life=3, traits={"might": 7}),
        knight("Priest", life=30, path_die="d4", traits={"might": 1}),
        archer("Slinger", "wood", life=30),
        knight("Chief", life=30),
    ]
    assert moves(aim, [knight("Ann")], foes, goals={"Party": {"defeat": "Chief"}}) == [move]


def test_a_target_is_a_name_or_a_kind_and_leaves_the_rest_to_what_pays():
    foes = [knight("Ogre", life=2), knight("Rat", count=2, life=30)]
    assert moves("target Rat", [knight("Ann")], foes) == [("axe", "Rat 1"), ("axe", "Rat 2")]
    assert moves("target Rat 2", [knight("Ann")], foes) == [("axe", "Rat 2")]
    assert moves("target Nobody", [knight("Ann")], foes) == [("axe", "Ogre")]
    hurt = knight("Ann", path_die="d8", now={"life": 1})
    assert moves("target Rat", [hurt], foes[1:]) == [("heal", "Ann")]


@pytest.mark.parametrize("name", ["Guard", "Bo, the Red", 'Al "Axe" Ek', "Now then", "Flee", "A+"])
def test_any_name_can_be_a_target(name):
    for names in ([name], [name, "Ogre"], ["Ogre", name]):
        style = Style(plan=TeamPlan("rush", order_of(names), "heal late"), flees=25)
        assert read_style(str(style)) == style and names_of(style.plan.aim) == names
    assert in_words(TeamPlan(aim=style.plan.aim)).endswith(f"go for Ogre, then {name}")


@pytest.mark.parametrize(
    ("tactics", "move"),
    [
        ("no plan", ("move", "field")),
        ("stand still", ("axe", "Ogre")),
        ("rush", ("axe", "Ogre")),
    ],
)
def test_some_plans_hold_even_for_one_who_would_hide(tactics, move):
    party = [knight("Heir", traits={"might": 2}), knight("Ann", traits={"might": 10})]
    goals = {"Party": {"protect": "Heir"}}
    assert moves(tactics, party, [knight("Ogre")], goals=goals) == [move]


def test_one_who_never_has_more_than_1_health_is_worth_raising():
    party = [knight("Ann", path_die="d8"), knight("Imp", life=1, now={"life": 0})]
    assert moves("no plan", party, [knight("Ogre", life=40)]) == [("heal", "Imp")]


@pytest.mark.parametrize(("life", "action"), [(5, "axe"), (4, "heal")])
def test_healing_comes_first_below_half_even_before_a_sure_kill(life, action):
    ann = knight("Ann", path_die="d4", traits={"might": 10})
    party = [ann, knight("Bo", now={"life": life}, traits={"might": 1})]
    foes = [knight("Ogre", life=1, traits={"might": 10})]
    assert moves("heal first", party, foes)[0][0] == action
    assert moves("no plan", party, foes)[0][0] == "axe"


def test_the_easiest_to_fell_need_not_be_the_weakest():
    soft = {"swiftness": 0, "endurance": 0, "might": 1}
    hard = {"swiftness": 10, "endurance": 10, "might": 10}
    foes = [knight("Imp", life=3, traits=hard), knight("Cow", life=4, traits=soft)]
    assert moves("weakest", [knight("Ann")], foes) == [("axe", "Imp")]
    assert moves("easiest", [knight("Ann")], foes) == [("axe", "Cow")]


def test_an_aim_does_not_say_where_to_go_when_nobody_is_in_reach():
    foes = [knight("Rat", "field", life=2, weapons={}), knight("Ogre", "wood", life=3)]
    assert moves("weakest", [knight("Ann")], foes) == [("move", "wood")]


def test_in_a_rush_even_an_archer_runs_at_the_nearest():
    foes = [knight("Ogre", "field", life=1), knight("Rat", "wood")]
    assert moves("rush", [archer("Ann")], foes) == [("move", "wood")]
    assert moves("rush", [archer("Ann", "wood")], foes) == [("bow", "Ogre")]


def test_a_hunter_leaves_a_melee_for_the_one_who_shoots_and_an_archer_does_not():
    foes = [knight("Ogre"), archer("Slinger", "wood", life=30)]
    assert moves("hunt shooters", [knight("Ann")], foes) == [("move", "wood")]
    assert moves("hunt shooters", [archer("Ann")], foes)[0][0] == "bow"
    caught = [knight("Ogre", life=1), archer("Slinger", life=30)]
    assert moves("hunt shooters", [knight("Ann")], caught) == [("axe", "Slinger")]
    assert moves("hunt shooters", [knight("Ann")], foes[:1]) == [("axe", "Ogre")]


def test_one_who_stands_still_passes_up_cover():
    cast, ground = ([archer("Ann")], [archer("Ogre", "field")]), {"wood": ["cover"]}
    assert moves("hold ground", *cast, ground=ground) == [("move", "wood")]
    assert moves("stand still", *cast, ground=ground) == [("bow", "Ogre")]


@pytest.mark.parametrize(("life", "action"), [(4, "axe"), (3, "potion")])
def test_items_come_last_until_someone_is_down_to_a_third(life, action):
    party = [knight("Ann", life=9, now={"life": life}, items={"potion": {"heal": 6}})]
    assert moves("items last", party, [knight("Ogre")])[0][0] == action
    assert moves("no plan", party, [knight("Ogre")])[0][0] == "potion"


def test_one_who_cannot_get_at_the_first_target_takes_another():
    foes = [archer("Slinger", "wood"), knight("Ogre")]
    assert moves("shooters first, hold ground", [knight("Ann")], foes) == [("axe", "Ogre")]


@pytest.mark.parametrize(
    ("tactics", "life", "action"),
    [
        ("no plan", 9, "axe"),
        ("heal early", 9, "heal"),
        ("no plan", 7, "heal"),
        ("heal late", 7, "axe"),
        ("heal late", 1, "heal"),
        ("no healing", 1, "axe"),
        ("only attack", 1, "axe"),
    ],
)
def test_a_plan_moves_the_point_at_which_one_heals(tactics, life, action):
    ann = knight("Ann", path_die="d4", now={"life": life}, traits={"might": 8})
    ogre = knight("Ogre", life=5, traits={"might": 10})
    assert moves(tactics, [ann], [ogre])[0][0] == action


def test_with_no_frills_a_caster_puts_all_into_the_one_on_whom_the_fight_hangs():
    ann = adept("Ann", wit=8) | {"talents": {"hearthfire": 3}, "powers": ["cinder dart"]}
    foes = [adept("Chief", health=30), adept("Imp", health=3)]
    fight = encounter(
        "axiom", [ann], foes, catalog="emberwold", goals={"Party": {"defeat": "Chief"}}
    )
    assert ("support", "no frills") in portfolios_of(fight._trial("", None))[0]
    for tactics, spreads in (("goal first", True), ("goal first, no frills", False)):
        result = fight.simulate(5, seed=1, tactics={"Party": tactics, "Foes": "simple"})
        assert ("excess=target" in result.combatants["Ann"].used) == spreads


def test_items_are_saved_and_reserves_are_spent():
    ann = knight("Ann", now={"life": 1}, items={"potion": {"uses": 1, "heal": "1d6"}})
    assert "potion" in moves("no plan", [ann], [knight("Ogre")])[0][0]
    assert moves("save", [ann], [knight("Ogre")]) == [("axe", "Ogre")]
    duel = encounter("pathwalker", [walker("Ann")], [walker("Foe")])
    used = (duel.simulate(5, seed=1, tactics=t).combatants["Ann"].used for t in ("spend", "save"))
    assert ["overexert=yes" in each for each in used] == [True, False]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Weakest + HOLD-GROUND flee 25%", "smart, hold ground, weakest, flee 25%"),
        ("smart no_plan", "smart, no plan"),
        ("simple, focus fire", "simple, focus fire"),
        ("Target Big  Ogre, then Rat + rush", "smart, rush, target Big Ogre then Rat"),
        ("simple target Rat flee 25%", "simple, target Rat, flee 25%"),
    ],
)
def test_plans_as_people_write_them(text, name):
    assert tactics_name(text) == name


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hold ground, keep away", "only one of hold ground and keep away"),
        ("no plan, spend", "only one of no plan and spend"),
        ("simple, hold ground", "goes only with smart"),
        ("weakest, target Rat", "only one of weakest and target Rat"),
        ("target the weakest", "write only `weakest`"),
        ("target", "mean.*target NAME"),
        ("hold grund", "mean.*hold ground"),
    ],
)
def test_a_plan_that_cannot_be_meant_is_refused(text, why):
    with pytest.raises(fracas.MalformedError, match=why):
        tactics_name(text)


def test_an_installed_bot_keeps_a_name_that_a_plan_has_too(monkeypatch):
    monkeypatch.setitem(installed(), "guard", None)
    assert tactics_name("guard, flee 25%") == "guard, flee 25%"
    assert tactics_name("smart, guard") == "smart, guard"


def test_every_word_is_offered_and_reads_back():
    assert [tactics_name(name) for name in offered()] == list(offered())
    assert all(f"smart, {word}" in offered() for words in PARTS.values() for word in words)


def test_only_what_can_matter_is_tried():
    duel = encounter("pathwalker", [knight("Ann")], [knight("Foe")])
    assert portfolios_of(duel._trial("", None)) == ([("resources", "spend")], [])
    tried = portfolios_of(OPEN_FIELD._trial({"Ogres": "weakest"}, None))
    assert ("ground", "let them come") in tried[0] and tried[1] == []


def chosen_from(chances, party, foes, effort=2000):
    """The plans that come of a trial in which the party's chance is known for each pair."""

    class Known(Planner):
        def _play(self, entrants, fights):
            for plans in entrants:
                chance = chances(*(set(filter(None, plan)) for plan in plans))
                self.scores[plans] = [[chance, 1 - chance]] * self.effort
                self.used[plans] = max(fights, self.used.get(plans, 0))

    plans = Known(None, (party, foes), None).choose(effort)
    return [set(filter(None, plan)) for plan in plans]


def test_the_party_finds_the_plan_that_stands_when_its_best_is_answered():
    def chances(party, foes):
        if "rush" in party:
            return 0.2 if "hold ground" in foes else 0.9
        return 0.5 + 0.1 * ("weakest" in party) + 0.05 * ("hold ground" in foes)

    party, foes = [("ground", "rush"), ("aim", "weakest")], [("ground", "hold ground")]
    assert chosen_from(chances, party, foes) == [{"weakest"}, set()]


def test_enemies_leave_a_whole_plan_for_one_better_habit():
    def chances(party, foes):
        if foes == {"heal first"}:
            return 0.55 if party else 0.5
        return 0.5 + 0.3 * len(party) - 0.08 * len(foes) + 0.3 * ("heal first" in foes)

    foes = [("ground", "rush"), ("aim", "weakest"), ("support", "heal first")]
    assert chosen_from(chances, [("ground", "charge")], foes) == [{"charge"}, {"heal first"}]


def test_a_long_trial_tries_each_enemy_first_and_then_who_comes_next():
    foes = [knight(name) for name in ("Ogre", "Rat", "Wolf", "Imp")]
    party = portfolios_of(encounter("pathwalker", [archer("Ann")], foes)._trial("", None))[0]
    assert {"target Ogre then Rat then Wolf", "target Imp then Wolf then Rat"} <= {
        word for _, word in party
    }
    gains = {"target Wolf": 0.1, "target Wolf then Ogre": 0.2, "spend": 0.1}

    def chances(party, _):
        return 0.5 + sum(gains.get(word, 0) for word in party)

    assert chosen_from(chances, party, [])[0] == {"target Wolf then Ogre", "spend"}
    assert chosen_from(chances, party, [], 1000)[0] == {"spend"}


def test_archers_let_the_ogres_come_and_the_plan_can_be_named_again():
    chosen = OPEN_FIELD.simulate(200, seed=1)
    assert chosen.plans["Party"].words.startswith(("let them come", "hold ground", "keep out"))
    assert chosen.win.low > OPEN_FIELD.simulate(100, seed=1, tactics="no plan").win.high
    logs = [OPEN_FIELD.simulated_log(8, seed=1, fights=size) for size in (None, 8, None)]
    assert logs[0] == logs[2] != logs[1]
    named = {side: plan.tactics for side, plan in chosen.plans.items()}
    assert OPEN_FIELD.simulate(200, seed=1, tactics=named).combatants == chosen.combatants


def test_workers_sweeps_and_logs_all_have_the_same_plans():
    small = OPEN_FIELD.changed("Ogre.count=2", "Ogre.life=4", "Archer.count=1")
    alone = small.simulate(50, seed=3)
    with ThreadPoolExecutor(3) as executor:
        assert small.simulate(50, seed=3, executor=executor) == alone
        cells = small.sweep("Ogre.might=7..8", 50, seed=3, executor=executor).cells
    assert (cells[1].win, cells[1].rounds) == (alone.win, alone.rounds)
    log = small.simulated_log(7, seed=3)
    assert small.changed("Ogre.might=8").simulated_log(7, seed=3, fights=50) == log


def test_neither_side_waits_for_ever_where_waiting_would_pay_both():
    cast = [knight("Ann", life=3)], [knight("Foe", "field", life=3)]
    standoff = encounter("pathwalker", *cast, places=FIELD)
    assert standoff.simulate(1, seed=1, tactics="hold ground").draws.rate == 1
    assert standoff.simulate(200, seed=1).draws.rate == 0


@pytest.mark.parametrize(
    ("party", "foes", "at", "content"),
    [
        ("keep away", "no plan", "camp", True),
        ("no plan", "hold ground", "field", True),
        ("no plan", "no plan", "camp", False),
        ("no plan", "keep away", "field", False),
    ],
)
def test_enemies_take_a_draw_over_a_loss_only_if_the_party_brings_it(party, foes, at, content):
    cast = [archer("Ann")], [archer("Foe", at)]
    state = State(encounter("pathwalker", *cast, places=FIELD)._setup)
    plans = read_style(party).plan, read_style(foes).plan
    drawn, won, lost = (_scores(state, plans, winner) for winner in (DRAW, 0, 1))
    assert (drawn[1] > won[1]) == content and drawn[1] < lost[1] and drawn[0] < lost[0]


def test_with_a_goal_the_harm_done_counts_for_little_beside_a_win():
    def gained_by_harm(**keys):
        cast = [knight("Ann")], [knight("Ogre")]
        state = State(encounter("pathwalker", *cast, places=FIELD, **keys)._setup)
        plans = (read_style("no plan").plan,) * 2
        unharmed = _scores(state, plans, 1)[0]
        state.cast[1][state.rules.vitals[0]] = 0
        return _scores(state, plans, 1)[0] - unharmed

    assert gained_by_harm(goals={"Party": {"hold": 3}}) < 0.05 < gained_by_harm()


def test_a_choice_does_not_hang_on_an_earlier_one():
    trial = OPEN_FIELD.changed("Ogre.count=1", "Ogre.life=4")._trial("", None)
    used, fresh = (Planner(trial.packed, portfolios_of(trial), WorkerPool(1)) for _ in range(2))
    used.choose(50)
    assert (used.choose(200), used.used) == (fresh.choose(200), fresh.used)
    assert [effort_for(trial, n) for n in (29, 50, 199, 10**6)] == [0, 50, 50, 8000]


def test_a_stop_ends_the_trial_of_plans_too():
    stop, calls = threading.Event(), []
    result = OPEN_FIELD.simulate(
        10_000, seed=1, stop=stop, progress=lambda *counts: (calls.append(counts), stop.set())
    )
    assert result.plans == {} and "No team plans were tried" in result.verdict
    assert result.stopped and calls == [(0, 10_000), (result.fights, 10_000)]


def test_paired_dice_are_fair_and_outlast_a_changed_choice():
    duel = fracas.load("example:first-blood")
    arena = duel._trial("simple", None).packed.arena(paired=True)
    wins = sum(arena.fight(1, number)[0] == 0 for number in range(1500))
    assert wins / 1500 == pytest.approx(duel.solve(tactics="simple").win.rate, abs=0.035)

    def roll(*before):
        arena.seed(1, 1)
        ann, foe = arena.state.cast
        for purpose in before:
            arena.roll(foe, purpose, pool(1, 1000))
        return [arena.roll(ann, "attack", pool(1, 1000)) for _ in range(3)]

    assert roll() == roll("attack", "dodge") and len(set(roll())) == 3
