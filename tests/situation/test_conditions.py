"""Conditions as data, in every game."""

import json
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from duels import GAMES, duel, refusal
from games import PLACES, aspect, fighter, pathwalker, sixes, walker
from scene import Scene, encounter

import fracas
from fracas.engine.effects import CONDITION, GROUND, Effect
from fracas.engine.state import State
from fracas.engine.table import Table


def attack(loaded):
    return loaded.odds("Ann", GAMES[loaded.ruleset][1], ["Foe"], tactics="simple")


def odds(loaded):
    return attack(loaded).after["Foe"].tracks


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("change", [-2, 1])
@pytest.mark.parametrize("kind", ["attack", "all"])
def test_a_modifier_counts_in_the_games_own_unit(game, change, kind):
    wanted, has = odds(duel(game, GAMES[game][2](change))), {"conditions": ["it"]}
    own = duel(game, has, conditions={"it": {"rolls": {kind: change}}})
    aimed = duel(game, foe=has, conditions={"it": {"against": {kind: change}}})
    assert odds(own) == odds(aimed) == wanted != odds(duel(game))
    said = f"{'+-'[change < 0]} it"
    assert f"{said} {abs(change)}" in attack(own).dice
    assert f"{said} target {abs(change)}" in attack(aimed).dice


@pytest.mark.parametrize("game", GAMES)
def test_a_modifier_bears_on_no_other_roll(game):
    has = {"conditions": ["it"]}
    own = duel(game, has, conditions={"it": {"rolls": {"defense": 2}, "against": {"attack": 2}}})
    theirs = duel(game, foe=has, conditions={"it": {"rolls": {"attack": 2}}})
    assert odds(own) == odds(theirs) == odds(duel(game))


def sixes_of(dice):
    return [Fraction(comb(dice, k) * 5 ** (dice - k), 6**dice) for k in range(dice + 1)]


def test_odds_under_three_conditions_agree_with_plain_arithmetic():
    """Might 4 + 1 - 2 against a Dodge of 4 - 1, with no Endure."""
    conditions = {
        "inspired": {"rolls": {"attack": "+1"}},
        "cover": {"against": {"attack": -2}},
        "dazed": {"rolls": {"defense": -1}},
    }
    ann, foe = {"conditions": "inspired"}, {"conditions": "dazed", "at": "bank"}
    places = {"ford": {"bank": "close"}}
    loaded = duel(
        "pathwalker", ann, foe, conditions=conditions, places=places, ground={"bank": ["cover"]}
    )
    left = dict.fromkeys(range(7, 11), Fraction(0))
    for (hit, p), (dodge, q) in product(enumerate(sixes_of(3)), repeat=2):
        left[10 if dodge > hit else 10 - hit] += p * q
    found = loaded.odds("Ann", "axe", ["Foe"], choose={"defense": "dodge", "endure": "no"})
    assert found.after["Foe"].tracks["life"] == left


def test_an_areas_roll_is_an_attack_and_its_check_a_defense():
    blast = {"aspect": "control", "cost": 1, "damage": "3", "area": "small", "resist": "reflex"}
    conditions = {"keen": {"rolls": {"attack": 2}, "against": {"defense": -1}}}
    conditions["slow"] = {"rolls": {"defense": -1}, "against": {"attack": 5}}
    ann = fighter("Ann", spells={"blast": blast}, conditions="keen")
    scene = aspect([ann], [fighter("Foe", conditions="slow")], conditions=conditions)
    assert "7d4 (Control 5 + keen 2)" in scene.open("blast Foe").prompt.text
    assert "1d4 (Reflex 3 - keen target 1 - slow 1)" in scene.feed([20]).prompt.text


def test_a_pool_that_runs_out_of_dice_misses():
    loaded = duel("pathwalker", {"conditions": "x"}, conditions={"x": {"rolls": {"all": -9}}})
    assert odds(loaded) == {"life": {10: 1}}


def test_it_hurts_and_heals_as_the_holders_turn_starts():
    conditions = {"bleeding": {"damage": 2}, "mending": {"heal": "1d4"}}
    scene = pathwalker(foe={"conditions": ["bleeding"], "life": 5}, conditions=conditions)
    assert scene["Foe"].tracks["life"] == 5
    assert scene.do("next")["Foe"].tracks["life"] == 3
    assert scene.do("next").do("tag Foe mending").do("next", [3])["Foe"].tracks["life"] == 4
    scene.do("set Foe life 2").do("next").do("next")
    assert (scene["Foe"].status, scene.view.winner) == ("down", "Party")


@pytest.mark.parametrize("written", [{"body": 3}, "3 body", "Body: 3", "3 to Body"])
def test_with_several_tracks_it_names_one(written):
    conditions = {"bleeding": {"damage": written}}
    loaded = duel("greytavern", {"conditions": "bleeding"}, conditions=conditions)
    assert Scene(loaded, [20], [1])["Ann"].tracks["body"] == 27


@pytest.mark.parametrize("game", GAMES)
def test_it_stops_acting_at_the_table_and_in_a_simulation(game):
    loaded = duel(game, {"conditions": "bound"}, conditions={"bound": {"prevents": "action"}})
    fight = loaded.start(seed=1)
    if fight.view().actor != "Ann":
        fight.do("next")
    with pytest.raises(fracas.ObjectionError, match="Ann is bound, and has no action"):
        fight.do(f"{GAMES[game][1]} Foe")
    for tactics in ("smart", "simple", "random"):
        used = loaded.simulate(3, seed=1, tactics=tactics).combatants["Ann"].used
        assert [name for name in used if "=" not in name] == []


def test_it_stops_moving_and_nothing_else():
    conditions = {"stuck": {"prevents": ["move"]}}
    scene = pathwalker({"conditions": "stuck"}, conditions=conditions, places=PLACES)
    scene.refuses("move bank", "Ann is stuck, and has no move")
    scene.do("axe Foe", sixes(0))


@pytest.mark.parametrize(
    ("lasts", "turns"),
    [
        ({"turns": 1}, 2),
        ({"turns": 2}, 4),
        ({"rounds": 1}, 2),
        ({"rounds": 2}, 4),
        ({"until": "next turn"}, 1),
        ({"until": "giver's turn"}, 2),
        ({"until": "givers_turn_end"}, 3),
        ({"until": "round end"}, 2),
    ],
)
def test_how_long_it_lasts(lasts, turns):
    """Ann gives it to Foe in her turn, and so many turns then end before it does."""
    scene = pathwalker(conditions={"it": lasts}).do("tag Foe it")
    for _ in range(turns):
        assert scene.effects("Foe") == ["it"]
        scene.do("next")
    assert scene.effects("Foe") == []


@pytest.mark.parametrize("lasts", [{"rounds": 1}, {"until": "round end"}])
def test_one_from_the_start_lasts_through_the_first_round(lasts):
    scene = pathwalker({"conditions": "it"}, conditions={"it": lasts})
    assert scene.do("next").effects("Ann") == ["it"]
    assert scene.do("next").effects("Ann") == []


def test_with_no_duration_it_stays_and_never_stacks():
    scene = pathwalker({"conditions": "it"}, conditions={"it": {"rolls": {"attack": 1}}})
    scene.refuses("tag Ann it", "already has")
    assert len(scene.do("next").do("next").open("axe Foe").prompt.dice) == 5


def test_a_roll_ends_it():
    it = {"ends_with": "1d20", "needs": 11}
    scene = pathwalker(foe={"conditions": "it"}, conditions={"it": it})
    assert scene.do("next", [10]).effects("Foe") == ["it"]
    assert scene.do("next").do("next", [11]).effects("Foe") == []


def test_ground_gives_it_to_whoever_is_there_and_counts_once():
    cover = {"cover": {"against": {"attack": -2}}}
    scene = pathwalker(conditions=cover, places=PLACES, ground={"Bank": "cover"})
    assert scene.view.ground == {"bank": {"cover": "-2 dice on attack rolls against them."}}
    assert scene.do("move Foe bank")["Foe"].from_ground == ("cover",)
    scene.do("tag Foe cover").do("spark Foe", sixes(0, of=2))
    assert scene.effects("Foe") == ["cover"]
    assert scene.do("untag Foe cover")["Foe"].from_ground == ("cover",)
    scene.do("move Foe ford").do("spark Foe", sixes(0, of=4))
    assert scene.effects("Foe") == []


def test_newcomers_get_their_own_and_the_grounds():
    conditions = {"cover": {"against": {"attack": -2}}, "keen": {"rolls": {"all": 1}}}
    keys = {"conditions": conditions, "places": PLACES, "ground": {"bank": "cover"}}
    scene = pathwalker(foe={"conditions": "keen"}, **keys).do("untag Foe keen")
    scene.do("add Foe at=bank")
    assert (scene.effects("Foe"), scene.effects("Foe 2")) == ([], ["keen", "cover"])


def test_a_name_with_no_rules_is_shown_as_a_plain_tag():
    scene = pathwalker(conditions={"keen": {"rolls": {"attack": 1}}})
    row = scene.do("tag Ann keen").do("tag Ann muddy")["Ann"]
    assert (row.plain, row.explained) == (("muddy",), {"keen": "+1 die on attack rolls."})


def test_the_surprised_lose_their_first_turn_and_still_defend():
    scene = pathwalker(foe={"surprised": True})
    scene.do("axe Foe", sixes(1), "dodge", sixes(2)).do("next")
    assert "Foe is caught by surprise" in scene.text
    assert (scene.view.round, scene.active, scene.effects("Foe")) == (2, ["Ann"], [])
    assert scene.do("next").active == ["Foe"]


def test_in_a_shared_turn_the_others_go_on():
    foes = [walker("Foe", surprised=True), walker("Imp")]
    scene = Scene(encounter("pathwalker", [walker("Ann")], foes), [6]).do("next")
    assert scene.view.actor == "Imp"
    scene.refuses("Foe: axe Ann", "Foe is surprised")


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_side_is_surprised(game):
    loaded = duel(game, surprised="foes", goals={"Party": {"hold": 1}})
    foe = loaded.simulate(10, seed=1).combatants["Foe"]
    assert [name for name in foe.used if "=" not in name] == []


@pytest.mark.parametrize(
    ("keys", "path", "says"),
    [
        ({"ann": {"conditions": ["inspierd"]}}, "conditions", "Did you mean 'inspired'"),
        ({"ground": {"frod": "inspired"}, "places": PLACES}, "frod", "Did you mean 'ford'"),
        ({"ground": {"ford": "inspierd"}, "places": PLACES}, "ford", "Did you mean 'inspired'"),
        ({"ground": {"ford": "inspired"}}, "ford", "Add it under `places`"),
        ({"ground": {"ford": "surprised"}, "places": PLACES}, "ford", "no place can give it"),
        ({"surprised": "Fose"}, "surprised", "Did you mean 'Foes'"),
        ({"it": {"rolls": {"atack": 1}}}, "atack", "Did you mean 'attack'"),
        ({"it": {"roll": {"attack": 1}}}, "roll", "Did you mean 'rolls'"),
        ({"it": {"rolls": {"attack": 21}}}, "attack", "the most is 20"),
        ({"it": {"damage": 0}}, "damage", "would do nothing"),
        ({"it": {"damage": "1 lfie"}}, "damage", "Did you mean 'life'"),
        ({"it": {"prevents": "mvoe"}}, 0, "Did you mean 'move'"),
        ({"it": {"turns": 1, "rounds": 2}}, "it", "Give only one"),
        ({"it": {"until": "dawn"}}, "until", "cannot last until 'dawn'"),
        ({"it": {"needs": 3}}, "it", "Give `ends_with`"),
        ({"it": {"ends_with": "1d6"}}, "it", "what it `needs`"),
        ({"it": {"ends_with": "1d6", "needs": 7}}, "it", "from 1 to 6"),
        ({"it": {"ends_with": "luck"}}, "ends_with", "no roll called 'luck'"),
        ({"game": "greytavern", "it": {"damage": 1}}, "damage", "Say which track"),
        ({"game": "aspect", "it": {"against": {"initiative": 1}}}, "initiative", "No roll at"),
    ],
)
def test_what_is_refused(keys, path, says):
    conditions = {"inspired": {"rolls": {"attack": 1}}, "it": keys.get("it")}
    problem = refusal(conditions=conditions, **{k: v for k, v in keys.items() if k != "it"})
    assert says in problem.message
    assert path in problem.path and problem.line


def test_a_saved_fight_keeps_the_rules(home):
    loaded = duel("pathwalker", {"conditions": "it"}, conditions={"it": {"rolls": {"attack": 2}}})
    exported = loaded.start(seed=1).export("json")
    assert json.loads(exported)["format"] == 4
    assert "it 2" in fracas.import_fight(exported, name="again").odds("axe Foe").dice


def test_a_late_arrivals_conditions_last_from_when_they_come():
    foes = [walker("Foe"), walker("Imp", arrives=3, conditions="it")]
    loaded = encounter("pathwalker", [walker("Ann")], foes, conditions={"it": {"rounds": 1}})
    scene = Scene(loaded, [6]).do("next").do("next").do("next").do("next")
    assert (scene.view.round, scene.do("next").effects("Imp")) == (3, ["it"])
    assert scene.do("next").effects("Imp") == []


def test_a_catalogs_own_surprised_costs_no_turn():
    catalog = {"conditions": {"surprised": {"dice_against": {"attack": 1}, "duration": "instant"}}}
    scene = Scene(duel("axiom", catalog=catalog), 4, 1).do("tag Foe surprised")
    assert scene.do("next").active == ["Foe"]
    assert "of its own" in refusal("axiom", {"surprised": True}, catalog=catalog).message


def test_a_clock_does_not_count_the_turn_that_is_being_taken_among_those_to_come():
    scene = pathwalker().do("tag Ann wet until the end of her next turn")
    assert scene["Ann"].effects == (("wet", "until the end of Ann's next turn"),)


@pytest.mark.parametrize(
    "ann", [{"conditions": "calm"}, {"items": {"tea": {"heal": {"wit": 12}}}}, {}]
)
def test_nobody_is_spent_who_is_about_to_get_energy_back(ann):
    now = dict.fromkeys(("strength", "wit", "awareness", "will"), 0)
    loaded = duel("greytavern", ann | {"now": now}, conditions={"calm": {"heal": "6 wit"}})
    assert Scene(loaded, [20], [1])["Ann"].status == ("standing" if ann else "out")


def test_a_bonus_to_defense_is_asked_about_where_the_sheet_has_such_a_number():
    scene = Scene(duel("axiom"), 4, 1)
    error = scene.refuses(
        "tag Ann braced +1 Defense", "Defense on their sheet", fracas.AmbiguousError
    )
    explained = [Scene(duel("axiom"), 4, 1).do(line)["Ann"].explained for line in error.readings]
    assert ["die" in each["braced"] for each in explained] == [True, False]


def test_each_holder_has_their_own_effects_through_changes_and_going_back():
    state = State(duel("aspect", conditions={"it": {"rolls": {"all": -1}}})._setup)
    table, (ann, foe), empty = Table(state), state.cast, state.key()
    ground, given = Effect("it", ann, CONDITION, scope=GROUND), Effect("it", ann, CONDITION)
    tag = Effect("marked", foe)
    for effect in (ground, tag, given):
        table.add(effect)
    full, rules = state.key(), state.setup.all_conditions["it"]

    def held():
        return ann.effects, ann.conditions, foe.effects, foe.conditions

    assert held() == ([ground, given], [(ground, rules)], [tag], [])
    table.remove(ground)
    assert held() == ([given], [(given, rules)], [tag], [])
    state.restore(empty)
    assert held() == ([], [], [], [])
    state.restore(full)
    assert held() == ([ground, given], [(ground, rules)], [tag], [])
