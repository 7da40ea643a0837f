"""`--choose WHO:QUESTION=OPTION`, and `--tactics best`."""

import pytest

import fracas
from fracas.api.ongoing import Ongoing

FORD, DUEL = "example:toll-at-the-ford", "example:duel-on-the-bridge"
SHORT = ("--set", "Brann.life=1", "--set", "Captain.life=1", "--choose", "overexert=no")
SHORT += ("--choose", "damage=all", "--ruling", "actions_per_turn=1")
LAYERS = {
    "raider 2:defense": "take",
    "Raider:Defense": "endure",
    "Raiders : defense": "counter",
    "defense": "dodge",
}


def flags(choose):
    return [word for pair in choose.items() for word in ("--choose", "=".join(pair))]


def defenses(figures):
    return {name.partition("=")[2] for name in figures["used"] if name.startswith("defense")}


def test_the_narrowest_holds_in_a_simulation(run):
    result = run("sim", FORD, "-n", "20", "--tactics", "simple", "--json", *flags(LAYERS)).json
    given = {name: defenses(figures) for name, figures in result["combatants"].items()}
    assert (given["Raider 1"], given["Raider 2"]) == ({"endure"}, {"take"})
    assert (given["Hexer"], given["Brann"]) == ({"counter"}, {"dodge"})
    assert list(result["choose"])[:3] == ["Raider 2:defense", "Raider:defense", "Raiders:defense"]


def test_the_narrowest_holds_in_odds_and_at_the_table():
    ford = fracas.load(FORD)
    live = ford.start(seed=1, choose=LAYERS)._session.live
    standing = {who.name: live.habits.get("answer defense", who) for who in live.state.cast}
    for name, option in (("Raider 1", "endure"), ("Raider 2", "take"), ("Hexer", "counter")):
        odds = ford.odds("Brann", "axe", name, choose=LAYERS, overrule=True)
        assert option == standing[name] in odds.answers["defense"]
    assert standing["Brann"] == "dodge"


def test_odds_still_compare_the_options_of_a_question_that_is_fixed_for_someone(run):
    own, everyone = (
        run("odds", DUEL, "Brann", "axe", "Captain", "--choose", f"{who}defense=take").out
        for who in ("Captain:", "")
    )
    assert own.replace("Captain:defense", "defense") == everyone


def test_a_forecast_of_a_fight_replaces_only_the_standing_answers_of_those_named():
    fight = fracas.load(DUEL).start(seed=1, choose={"defense": "endure"})
    result = Ongoing(fight).simulate(5, tactics="simple", choose={"Party:defense": "take"})
    given = [defenses(own) for own in result.to_json()["combatants"].values()]
    assert given == [{"take"}, {"endure"}]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (["Bran:defense=take"], "Brann"),
        ([":defense=take"], "no side or combatant"),
        (["Brann:defence=tak"], "take"),
        (["Brann:clash=both"], "the GM alone"),
        (["Brann:defense=take", "brann:defense=dodge"], "two answers"),
        (["*:defense=take", "defense=dodge"], "two answers"),
    ],
)
def test_what_cannot_be_meant_is_refused(run, given, said):
    result = run("sim", DUEL, "-n", "1", *(word for each in given for word in ("--choose", each)))
    assert result.code
    assert said in result.err


def test_one_who_plays_alone_learns_no_enemys_name_from_a_slip():
    with pytest.raises(fracas.MalformedError, match=r"nobody called 'Captai' to answer for\.$"):
        fracas.load(DUEL).start(solo="Brann", choose={"Captai:defense": "take"})


def test_a_fixed_answer_costs_its_side_under_best_play(run):
    def wins(*more):
        result = run("sim", DUEL, "--exact", "--tactics", "best", "--json", *SHORT, *more).json
        return result["wins"]["Party"]["rate"]

    free = wins("--effort", "2")
    assert wins("--choose", "Party:defense=take") < free < wins("--choose", "Raiders:defense=take")


def test_best_play_goes_on_from_a_question_in_a_live_fight():
    short = fracas.load(DUEL).changed("Brann.life=1", "Captain.life=1")
    fight = short.start(seed=1, typed_dice=True, choose={"overexert": "no"})
    for line in ("3", "axe Captain", "6 1 1 1 1"):
        fight.do(line)
    wins = {
        option: Ongoing(fight).solve(tactics="best", choose=option and {"Captain:defense": option})
        for option in (None, "counter", "take")
    }
    assert wins[None].win.rate <= wins["counter"].win.rate < wins["take"].win.rate == 1


@pytest.mark.parametrize("more", [("--effort", "2"), ("--exact", "--effort", "0")])
def test_effort_is_for_exact_answers_and_has_bounds(run, more):
    assert "effort" in run("sim", DUEL, *more).err
