"""Weapons: their Talents, conditions, criticals and fumbles; and the Minor Action."""

from fractions import Fraction
from itertools import product

import pytest
from adepts import BOLT, again, axiom, load, lost, pool, roll
from games import PLACES

import fracas

BOW = {"attribute": "speed", "talent": "precision", "range": "near"}
FANG = {"attribute": "body", "condition": "blinded"}
ON = {"weapon_criticals": True}
#: With the club, against Defense 2.
CRITICAL, FUMBLE = roll(2, 6, 3), roll(1, 1, 3)


def armed(weapon, rulings=None, **keys):
    ann = {"weapons": {"arm": weapon}} | keys.pop("ann", {})
    return axiom(ann=ann, rulings=rulings, **keys)


def test_a_weapon_rolls_the_talent_that_it_names_and_otherwise_strike():
    scene = armed(BOW, ann={"talents": {"strike": 1, "precision": 2}})
    assert scene.fight.odds("arm Foe").dice == "5d6 (Speed 3 + Precision 2)"
    assert scene.fight.odds("club Foe").dice == "4d6 (Body 3 + Strike 1)"


def test_a_boon_on_a_talent_helps_only_the_weapons_that_roll_it():
    perks = {"aim": {"effect": "bonus_dice", "applies_to": "whips"}}
    ann = {"talents": {"whips": 1}, "perks": perks}
    scene = armed(BOW | {"talent": "whips"}, ann=ann).do("aim")
    assert not scene.fight.warnings
    assert (pool(scene, "!club Foe"), pool(scene, "!arm Foe")) == ("3d6", "5d6")


@pytest.mark.parametrize(
    ("weapon", "why"),
    [
        (BOW | {"talent": "precison"}, "no Talent 'precison'. Did you mean 'precision'"),
        (FANG | {"condition": "poisond"}, "no condition 'poisond'. Did you mean 'poisoned'"),
        (FANG | {"condition": "itchy"}, "no condition 'itchy'"),
        (BOW | {"save": "wit"}, "`save` is for a weapon's `condition`"),
        (BOW | {"save_threshold": 3}, "`save_threshold` is for a weapon's `condition`"),
    ],
)
def test_a_weapon_with_a_key_that_could_do_nothing_is_refused(weapon, why):
    with pytest.raises(fracas.EncounterError, match=why):
        load(ann={"weapons": {"arm": weapon}})


def test_a_weapons_condition_takes_two_spare_successes_and_a_failed_body_save():
    scene = armed(FANG).do("arm Foe", 3).do("!arm Foe", 4, "no").do("!arm Foe", 4, "yes", 2)
    assert (scene.effects("Foe"), "Body Save" in scene.text) == ([], True)
    assert scene.do("!arm Foe", 4, "yes", 1).effects("Foe") == ["blinded"]
    assert lost(scene) == 15


def test_a_weapon_can_name_its_save_and_an_attribute():
    scene = armed(FANG | {"condition": "wit", "save": "wit", "save_threshold": 3})
    assert scene.do("arm Foe", 4, "yes", 3).effects("Foe") == []
    assert scene.do("!arm Foe", 4, "yes", 2).effects("Foe") == ["minor wit"]


def test_a_save_against_a_weapon_is_against_something_physical():
    guard = {"powers": {"guard": {"effect": "save_bonus", "applies_to": "physical"}}}
    scene = armed(FANG, foe=guard).do("!Foe: guard", roll(1))
    assert pool(scene, "arm Foe", 4, "yes") == "4d6"


def test_standing_up_takes_the_minor_action_and_leaves_the_rest():
    scene = axiom(places=PLACES).do("tag Ann prone").do("stand")
    assert scene.fight.picture().hand.budget == "Primary Action, move, Reaction"
    assert lost(scene.do("move bank").do("it Foe", roll(2))) == 2


def test_without_the_ruling_the_wild_die_does_nothing_more_for_a_weapon():
    scene = axiom().do("club Foe", CRITICAL).do("!club Foe", FUMBLE)
    assert (lost(scene), scene.effects("Ann")) == (2, [])


def test_only_a_hit_with_a_six_is_critical_and_only_a_miss_with_a_one_a_fumble():
    scene = axiom(rulings=ON, foe={"defense": 3}, imp={"defense": 1})
    scene.do("club Foe", CRITICAL).do("!club Imp", FUMBLE).do("!club Foe", roll(0, 2, 3))
    assert (lost(scene), lost(scene, "Imp"), scene.effects("Ann")) == (0, 1, [])


def test_a_critical_doubles_the_bonus_too():
    scene = armed({"attribute": "body", "bonus": 2}, ON)
    assert lost(scene.do("arm Foe", CRITICAL, "double")) == 8


def test_a_criticals_advantage_is_on_the_next_attack_on_that_target():
    hexing = {"powers": {"hex": {"effect": "condition"}}}
    scene = axiom(BOLT, hexing, rulings=ON).do("club Foe", CRITICAL, "advantage")
    rolls = [pool(scene, f"!{line}") for line in ("club Imp", "hex Foe", "it Foe", "club Foe")]
    assert (lost(scene), rolls) == (2, ["3d6", "6d6", "6d6 with Advantage", "3d6"])


def test_a_criticals_further_attack_has_no_critical_or_fumble_of_its_own():
    scene = axiom(rulings=ON).do("club Foe", CRITICAL, "attack", roll(3, 6, 3))
    scene.do("!club Foe", CRITICAL, "attack", FUMBLE)
    assert (lost(scene), lost(scene, "Imp"), scene.effects("Ann")) == (4, 3, [])


def test_a_further_attack_needs_an_enemy_in_the_targets_place():
    scene = armed(BOW, ON, foe={"at": "bank"}, places=PLACES)
    assert scene.open("arm Foe", CRITICAL).prompt.options == ("double", "advantage")


def test_the_odds_of_criticals_and_fumbles_are_those_of_the_faces():
    scene = axiom(rulings=ON)
    loss, hits, fumbles = {}, 0, 0
    for wild, *others in product(range(1, 7), repeat=3):
        got = max(0, sum(face >= 5 for face in others) + {6: 2, 5: 1, 1: -1}.get(wild, 0))
        damage = 0 if got < 2 else got * 2 if wild == 6 else got
        loss[damage] = loss.get(damage, 0) + Fraction(1, 216)
        hits, fumbles = hits + (got >= 2), fumbles + (got < 2 and wild == 1)
    odds = scene.fight.odds("club Foe critical=double")
    assert odds.after["Foe"].loss == loss
    assert odds.after["Ann"].gains == {"club (dropped)": Fraction(fumbles, 216)}
    further = scene.fight.odds("club Foe critical=attack")
    assert further.chances == {"hits": Fraction(hits, 216)}
    assert further.after["Imp"].hurt == Fraction(1, 6) * Fraction(hits, 216)


def test_a_dropped_weapon_takes_the_minor_action_to_pick_up():
    scene = axiom(rulings=ON)
    scene.refuses("pick up", "has dropped no weapon")
    assert scene.do("club Foe", FUMBLE, "dropped").effects("Ann") == ["club (dropped)"]
    assert scene.do("pick up").do("tag Ann prone").effects("Ann") == ["prone"]
    scene.refuses("stand", "Minor Action")


def test_an_attack_picks_its_weapon_up_if_the_minor_action_is_left():
    scene = again(axiom(rulings=ON).do("club Foe", FUMBLE, "dropped").do("tag Ann prone"))
    scene.do("stand").refuses("club Foe", "club is dropped, and Ann has used")
    scene.refuses("pick up", "Minor Action")
    again(scene).do("club Foe", roll(2, 3, 3))
    assert (lost(scene), scene.effects("Ann"), "picks up club" in scene.text) == (2, [], True)
    scene.do("tag Ann prone").refuses("stand", "Minor Action")


def test_a_damaged_weapon_has_a_die_fewer_until_a_long_rest():
    scene = armed(BOW, ON).do("club Foe", FUMBLE, "damaged")
    assert (pool(scene, "!club Foe"), pool(scene, "!arm Foe")) == ("2d6", "3d6")
    assert "damaged" not in scene.open("!club Foe", [1, 2]).prompt.options
    assert scene.answer("dropped").do("end").do("rest").effects("Ann") == ["club (damaged)"]
    assert scene.do("rest long").effects("Ann") == []


def test_a_fumble_can_hit_an_ally_with_the_rolls_damage_or_throw_the_attacker_down():
    scene = armed({"attribute": "body", "bonus": 2}, ON).do("arm Foe", FUMBLE, "ally")
    assert (lost(scene, "Bo"), lost(scene)) == (3, 0)
    assert scene.do("!arm Foe", FUMBLE, "prone").effects("Ann") == ["prone"]


def test_a_fumble_is_the_gms_and_offers_no_ally_who_is_far_or_would_take_nothing():
    far = axiom(rulings=ON, bo={"at": "bank"}, places=PLACES).open("club Foe", FUMBLE)
    harmless = axiom(rulings=ON).open("club Foe", roll(0, 1, 3))
    assert far.prompt.options == harmless.prompt.options == ("dropped", "damaged", "prone")
    with pytest.raises(fracas.IllegalError):
        far.fight.seat("Ann").apply({"answer": "damaged"})


@pytest.mark.parametrize("tactics", ["simple", "smart", "random"])
def test_the_tactics_fight_on_after_a_fumble(tactics):
    plain = {"talents": {"art": 0}, "health": 8}
    loaded = load(BOLT | {"threshold": 30}, plain, plain, bo=plain, imp=plain, rulings=ON)
    result = loaded.simulate(30, seed=1, jobs=1, tactics=tactics)
    assert result.draws.rate == 0 and result.combatants["Bo"].used["critical=double"].mean > 0


@pytest.mark.parametrize(("health", "answer"), [(2, "attack"), (3, "double")])
def test_smart_attacks_again_when_the_hit_is_enough_as_it_is(health, answer):
    scene = axiom(rulings=ON, foe={"health": health}).open("club Foe", CRITICAL)
    assert scene.fight.suggestion() == answer


@pytest.mark.parametrize(("health", "answer"), [(5, "attack"), (6, "double")])
def test_smart_counts_a_vulnerability_as_the_catalog_has_it(health, answer):
    """The hit does 2, and 3 more to the vulnerable."""
    catalog = {"vulnerability": {"ion": {"times": 1, "plus": 3}}}
    foe = {"health": health, "vulnerable": ["ion"]}
    scene = armed({"attribute": "body", "damage_type": "ion"}, ON, foe=foe, catalog=catalog)
    assert scene.open("arm Foe", CRITICAL).fight.suggestion() == answer
