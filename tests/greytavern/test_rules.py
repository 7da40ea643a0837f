from fractions import Fraction

import pytest
from greytavern.speakers import duel, lost, skilled, speaker
from scene import ENCOUNTERS, Scene, encounter

import fracas
from fracas.rulesets.greytavern.sheet import APPROACHES, HARMS, TYPES

ENERGY = {"cutting": "strength", "piercing": "wit", "battering": "awareness", "shredding": "will"}


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("approach", APPROACHES)
def test_each_pair_exhausts_its_energy_and_then_harms_its_vitality(kind, approach):
    energy, line = ENERGY[approach], f"{approach} {kind} Foe"
    scene = duel().do(line, [7])
    assert (lost(scene), lost(scene, "Ann")) == ({energy: 4}, {energy: 4})
    assert lost(duel(foe={"now": {energy: 0}}).do(line, [7])) == {energy: 20, HARMS[kind]: 4}


def test_each_pair_is_told_in_its_own_way():
    told = [duel().do(f"{a} {k} Foe", [7]).told for a in APPROACHES for k in TYPES]
    deeds = {line.text.split(" (")[0] for lines in told for line in lines if "Struck" in line.kind}
    assert len(deeds) == 16


@pytest.mark.parametrize("said", ["cutting infiltration", "Cutting Infiltrate", "cut inf"])
def test_an_action_is_named_as_players_say_it(said):
    assert "cutting infiltrate" in duel().do(f"{said} Foe", [7]).text


@pytest.mark.parametrize(
    ("face", "tie_hits", "hit"), [(6, True, 0), (7, True, 4), (7, False, 0), (8, False, 4)]
)
def test_a_hit_needs_the_reaction_score(face, tie_hits, hit):
    scene = duel(rulings={"tie_hits": tie_hits}).do("cutting assault Foe", [face])
    assert (lost(scene).get("strength", 0), lost(scene, "Ann")) == (hit, {"strength": 4})


def test_each_number_comes_from_its_own_row():
    ann = {
        "types": {"reason": {"attempt": 6, "result": 9}},
        "approaches": {"piercing": {"strike": 4, "effect": 1}},
    }
    foe = {
        "types": {"reason": {"deflection": 11, "resistance": 0}},
        "approaches": {"piercing": {"defense": 9, "prevention": 3}},
    }
    assert lost(duel(ann, foe).do("piercing reason Foe", [9])) == {}
    assert lost(duel(ann, foe).do("piercing reason Foe", [10])) == {"wit": 7}


def test_a_natural_1_or_20_is_nothing_special():
    assert lost(duel(skilled(9)).do("cutting assault Foe", [1])) == {"strength": 4}
    assert lost(duel(skilled(-11)).do("cutting assault Foe", [20])) == {}


def test_damage_is_net_or_gross_and_never_below_zero():
    assert lost(duel(rulings={"damage": "gross"}).do("cutting assault Foe", [7])) == {"strength": 7}
    armored = {"types": {"all": {"resistance": 9}}, "now": {"strength": 0}}
    assert lost(duel(foe=armored).do("cutting assault Foe", [20])) == {"strength": 20}


@pytest.mark.parametrize(("margin", "damage"), [(9, 4), (10, 8), (19, 8), (20, 16), (29, 16)])
def test_margins_double_and_quadruple(margin, damage):
    assert lost(duel(skilled(margin)).do("cutting assault Foe", [10])) == {"strength": damage}


@pytest.mark.parametrize(
    ("option", "now", "left"),
    [
        ("quadruple", 20, {"strength": 16}),
        ("exhaust", 20, {"strength": 20}),
        ("exhaust", 0, {"strength": 20}),
        ("quadruple", 0, {"strength": 20, "body": 16}),
    ],
)
def test_at_thirty_the_attacker_chooses(option, now, left):
    scene = duel(skilled(30), {"now": {"strength": now}}, {"spill": True})
    assert lost(scene.do("cutting assault Foe", [10], option)) == left


@pytest.mark.parametrize(("spill", "harm"), [(False, 0), (True, 3)])
def test_what_an_energy_cannot_take(spill, harm):
    scene = duel(foe={"now": {"strength": 1}}, rulings={"spill": spill})
    assert lost(scene.do("cutting assault Foe", [7])).get("body", 0) == harm


def test_the_pairing_and_the_names_can_be_changed():
    scene = duel(
        foe={"now": {"will": 0}}, rulings={"energy_of.cutting": "will"}, terms={"body": "Might"}
    )
    assert "Foe loses 4 Might" in scene.do("cutting assault Foe", [7]).text
    assert lost(scene, "Ann") == {"will": 4}


@pytest.mark.parametrize(("result", "cost"), [(3, 3), (4, 4), (5, 4)])
def test_the_actor_pays_half_rounded_up(result, cost):
    ann = {"types": {"all": {"result": result}}}
    assert lost(duel(ann | {"now": {"wit": cost}}).do("piercing reason Foe", [1]), "Ann") == {
        "wit": 20
    }
    duel(ann | {"now": {"wit": cost - 1}}).refuses("piercing reason Foe", f"costs {cost} Wit")


@pytest.mark.parametrize(("resistance", "cost"), [(2, 0), (3, 1), (6, 1), (7, 2)])
def test_the_target_pays_a_quarter_rounded_down_even_on_a_miss(resistance, cost):
    scene = duel(foe={"types": {"all": {"resistance": resistance}}}).do("cutting assault Foe", [1])
    assert lost(scene).get("strength", 0) == cost


def test_a_target_emptied_by_its_own_cost_is_harmed():
    foe = {"types": {"all": {"resistance": 3}}, "now": {"strength": 1}}
    assert lost(duel(foe=foe).do("cutting assault Foe", [7]))["body"] == 3


def test_costs_can_be_ruled_out():
    scene = duel({"now": {"wit": 0}}, {"types": {"all": {"resistance": 3}}}, {"costs": False})
    assert lost(scene.do("piercing reason Foe", [1])) == {}


def test_each_approach_of_a_string_has_its_own_roll_cost_and_damage():
    scene = duel().do("cutting shredding cutting persuasion Foe", [7], [6], [17])
    assert (lost(scene), lost(scene, "Ann")) == ({"strength": 12}, {"strength": 8, "will": 4})
    scene.refuses("cutting assault Foe", "one Action")


def test_a_string_stops_when_it_cannot_be_paid_or_the_target_is_down():
    scene = duel({"now": {"will": 3}}).do("cutting shredding cutting persuasion Foe", [7])
    assert "the String ends" in scene.text
    frail = {"now": {"strength": 0, "resolve": 4}}
    assert duel(foe=frail).do("cutting cutting persuasion Foe", [7]).view.winner == "Party"


@pytest.mark.parametrize(
    ("string", "why"),
    [
        (
            "cutting shredding awareness persuasion",
            "Awareness is an Energy.*cutting, piercing, battering and shredding",
        ),
        ("cutting cutting cutting cutting reason", r"lower of Society \(3\) and Station \(4\)"),
        ("cutting reason piercing assault", "one Type"),
        ("cutting peircing reason", "Did you mean 'piercing'"),
        ("persuasion", "An Approach comes before"),
    ],
)
def test_an_impossible_string_is_refused_with_its_rule(string, why):
    duel().refuses(f"{string} Foe", why)
    with pytest.raises(fracas.EncounterError, match=why):
        duel({"strings": {"mine": string}})


def test_the_type_may_be_said_after_each_approach():
    scene = duel().do("cutting persuasion, shredding persuasion Foe", [7], [7])
    assert lost(scene) == {"strength": 4, "will": 4}


def test_a_string_of_reason_buoys_an_ally_too():
    assert lost(duel().do("damage Bo wit 9").do("piercing piercing reason Bo"), "Bo") == {"wit": 1}


def test_station_limits_a_string_too():
    duel({"station": 1}).refuses("cutting cutting reason Foe", r"Station \(1\)")


def test_a_string_is_saved_in_the_fight_and_used_again():
    scene = duel().do("save jab cutting piercing reason").do("jab Foe", [7], [7])
    scene.do("next").do("next").do("next").do("1 Foe", [7], [7])
    assert lost(scene) == {"strength": 8, "wit": 8}
    scene.refuses("Bo: save long cutting cutting cutting cutting reason", "the most is")


def test_the_action_chain_is_all_that_one_character_did():
    scene = duel().do("cutting assault Foe", [7]).do("next").do("piercing reason Foe", [1])
    chain = " ".join(line.text for line in scene.fight.log(by="Ann"))
    assert ("cutting assault" in chain, "loses 4 Strength" in chain, "piercing" in chain) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("line", ["piercing reason Bo", "buoy Bo", "buoy Bo approach=piercing"])
def test_reason_buoys_an_ally_with_no_roll(line):
    scene = duel().do("damage Bo 6 wit").do(line)
    assert (lost(scene, "Ann"), lost(scene, "Bo")) == ({"wit": 4}, {"wit": 2})


@pytest.mark.parametrize(
    ("approach", "tag"),
    [
        ("cutting", "held"),
        ("piercing", "severed"),
        ("battering", "slowed"),
        ("shredding", "scarred"),
    ],
)
def test_the_gm_tags_the_target_in_one_step(approach, tag):
    scene = duel().do(f"{approach} assault Foe", [7])
    assert (scene.effects("Foe"), scene.do("mark").effects("Foe")) == ([], [tag])
    assert sum(lost(scene).values()) == 4


@pytest.mark.parametrize(
    ("kind", "how"),
    [
        ("assault", "beaten"),
        ("reason", "out-argued"),
        ("infiltrate", "outflanked"),
        ("persuasion", "won over"),
    ],
)
def test_any_vitality_at_zero_is_a_fall_and_the_log_says_how(kind, how):
    def struck(left):
        return duel(foe={"now": {"wit": 0, HARMS[kind]: left}}).do(f"piercing {kind} Foe", [7])

    assert (struck(5)["Foe"].status, struck(4)["Foe"].status) == ("standing", "down")
    assert f"Foe has been {how}." in struck(4).text


def test_order_is_a_d20_each():
    assert Scene(encounter("greytavern", [speaker("Ann")], [speaker("Foe")]), [4], [5]).order == [
        "Foe",
        "Ann",
    ]


def drained(left):
    return {"now": dict.fromkeys(ENERGY.values(), 0) | {"will": left}}


def test_one_who_cannot_pay_for_anything_drops_out():
    assert duel(foe=drained(4)).do("next").do("next").active == ["Foe"]
    scene = duel(foe=drained(3)).do("next").do("next")
    assert (scene["Foe"].status, scene.view.winner) == ("out", "Party")


def test_the_spent_may_pass_until_all_are_spent():
    scene = duel(drained(4), drained(0), {"spent": "passes"}).do("remove Bo").do("next").do("next")
    assert (scene["Foe"].status, scene.view.outcome) == ("standing", None)
    assert "a draw" in scene.do("shredding assault Foe", [1]).view.outcome


def test_each_energy_returns_in_its_own_way():
    scene = duel(drained(4))
    assert list(lost(scene.do("flee Foe"), "Ann")) == ["wit", "awareness", "will"]
    assert list(lost(scene.do("pondery Ann"), "Ann")) == ["awareness", "will"]
    assert list(lost(scene.do("rest"), "Ann")) == ["will"]
    assert lost(scene.do("rally Ann"), "Ann") == {}


def test_free_damage_asks_which_track():
    assert "damage Foe 3 wit" in duel().refuses("damage Foe 3", "Which track").readings


def test_a_table_must_be_complete():
    sheet = speaker("Ann") | {"energies": {"wit": 3}}
    with pytest.raises(fracas.EncounterError, match="'strength' is missing"):
        encounter("greytavern", [sheet], [speaker("Foe")])


def test_simple_tries_strings_and_then_pairs_in_the_order_of_the_table():
    ann = speaker("Ann", strings={"jab": "shredding reason"}, energies={"all": 4})
    loaded = encounter("greytavern", [ann], [speaker("Foe", types={"all": {"attempt": -50}})])
    log = " ".join(line.text for line in loaded.start(auto=True, seed=1).log(by="Ann"))
    used = ["shredding reason", "cutting assault", "piercing assault", "battering assault"]
    assert sorted(used, key=log.index) == used


def test_odds_of_all_sixteen_pairs_and_the_best_string():
    survey = fracas.load(ENCOUNTERS / "greytavern.yaml").survey("Tamsin", "Magistrate")
    assert len(survey.attacks) == 17
    assert survey.attacks["piercing reason"].chances == {"hits": Fraction(3, 5)}
    assert survey.best == "cutting cutting assault"


def test_the_best_string_is_one_that_can_be_paid_for():
    best = (
        duel({"now": {"strength": 8, "wit": 0, "awareness": 0, "will": 0}}).fight.survey("Foe").best
    )
    assert best == "cutting cutting assault"


def test_order_is_rolled_on_one_twenty_sided_die():
    assert Scene(encounter("greytavern", [speaker("Ann")], [speaker("Foe")])).prompt.dice == (20,)


def test_it_is_no_draw_while_someone_fresh_is_on_the_way():
    foes = [speaker("Foe", **drained(0)), speaker("Late", arrives=3)]
    loaded = encounter("greytavern", [speaker("Ann", **drained(4))], foes, {"spent": "passes"})
    assert Scene(loaded, [20], [1]).do("shredding assault Foe", [1]).view.outcome is None


def test_unless_ruled_the_hit_that_empties_an_energy_does_no_harm():
    scene = duel(foe={"now": {"strength": 1}}).do("cutting assault Foe", [7])
    assert lost(scene) == {"strength": 20}


def test_an_empty_energy_is_no_fall():
    assert duel().do("damage Foe 20 wit")["Foe"].status == "standing"
