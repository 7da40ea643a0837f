"""Where an area defense stands, who is in it, and what it does at its edge."""

import pytest
from adepts import BOLT, BURST, again, axiom, inside, load, lost, pool, roll
from games import PLACES
from scene import Scene

WALL = {"effect": "barrier"}
FIELD = {"effect": "ward_field"}
ZONE = {"effect": "protective_zone", "applies_to": "power"}
AWAY = {"foe": {"at": "ridge"}, "imp": {"at": "ridge"}, "places": PLACES}


def test_without_places_several_can_be_named_admitted_and_expelled_at_any_time():
    scene = axiom(FIELD).do("it Ann, Bo", roll(4)).do("next").do("damage Imp 30")
    assert inside(scene.do("Ann: admit Foe, Imp")) == ["Ann", "Bo", "Foe", "Imp"]
    assert inside(scene.do("Ann: expel Ann, Imp")) == ["Bo", "Foe"]


def test_without_places_a_projected_zone_leaves_the_practitioner_out():
    scene = axiom(WALL | {"range": "near"}, art={"projection": True})
    assert inside(scene.do("it Foe", roll(3))) == ["Foe"]


def test_a_protective_zone_follows_unless_it_is_projected_onto_another():
    scene = axiom(ZONE | {"range": "far"}, art={"projection": True}, **AWAY)
    assert inside(scene.do("it", roll(4)).do("move Ann bank")) == ["Ann", "Bo", "Foe", "Imp"]
    assert inside(scene.do("!it Bo", roll(4)).do("move Ann ridge")) == ["Bo"]


def test_a_field_stays_where_it_was_raised():
    places = {"ford": {"bank": "far"}}
    scene = axiom(FIELD, {"at": "bank"}, bo={"at": "bank"}, places=places).do("it Ann, Bo", roll(4))
    assert inside(scene.do("move Ann ford")) == ["Bo"]


def test_a_zone_that_follows_leaves_with_its_maker_and_a_field_does_not():
    scene = axiom(ZONE, {"powers": {"field": FIELD}}, **AWAY).do("it", roll(3))
    assert scene.do("!field", roll(4)).do("flee Ann")["Bo"].remark == "in field"


def test_the_gms_word_on_who_is_inside_holds_until_they_move():
    scene = axiom(FIELD, **AWAY).do("it", roll(4)).do("expel Bo").do("admit Foe")
    assert inside(scene) == ["Ann", "Foe"]
    scene.do("place peak ford=far").do("move Bo bank").do("move Foe peak")
    assert inside(scene) == ["Ann", "Bo"]


def test_casting_a_zone_again_replaces_it_and_no_other():
    scene = axiom(WALL, {"powers": {"field": FIELD}}).do("field", roll(4))
    scene.do("!it Bo", roll(3, wild=6), "second", "ward_field")
    assert scene.effects("Ann") == ["field", "it", "it (ward field)"]
    scene.do("!it", roll(3))
    assert (scene.effects("Ann"), inside(scene)) == (["field", "it"], ["Ann"])


def test_one_of_several_zones_must_be_named():
    scene = axiom(WALL, {"powers": {"field": FIELD}}).do("tag Ann prone")
    scene.refuses("dismiss", "no such zone")
    scene.do("it", roll(3)).do("!field", roll(4)).refuses("dismiss", "several")
    assert scene.do("dismiss power=field").effects("Ann") == ["prone", "it"]


def test_a_boon_that_comes_with_a_zone_outlasts_it():
    scene = axiom({"effect": ["barrier", "advantage"], "applies_to": "attack"})
    scene.do("it", roll(4)).do("!it Bo", roll(4))
    assert (inside(scene), scene.effects("Bo")) == (["Ann", "Bo"], ["it (advantage)"])
    assert pool(scene, "!club Bo") == "3d6 with Advantage"


def test_a_zone_does_not_go_into_the_next_fight():
    scene = axiom(WALL).do("it", roll(3)).do("tag Ann exhausted").do("tag Ann stunned").do("end")
    assert Scene(load(WALL), 4, 3, 2, 1, after=scene.fight).effects("Ann") == ["exhausted"]


def test_a_ward_field_resists_only_its_damage_type():
    scene = axiom(FIELD | {"damage_type": "frost"}, {"powers": {"bolt": BOLT}})
    scene.do("it Foe", roll(4))
    assert lost(scene.do("!bolt Foe", roll(3))) == 3
    assert lost(scene.do("!bolt Foe damage_type=frost", roll(3))) == 3 + 1


def test_protective_zones_give_one_die_in_all_and_only_on_the_declared_saves():
    powers = {"other": ZONE | {"applies_to": "fire"}, "burst": BURST | {"save": "body"}}
    scene = axiom(ZONE | {"applies_to": "frost"}, {"powers": powers}).do("it Bo", roll(3))
    assert pool(scene, "!burst Bo", roll(3)) == "3d6"
    scene.do("!other Bo", roll(3)).do("!it Bo applies_to=force", roll(3))
    assert pool(scene, "!burst Bo", roll(3)) == "4d6"


def test_a_second_protective_zone_helps_against_powers():
    scene = axiom(WALL, {"powers": {"burst": BURST | {"save": "body"}}})
    scene.do("it Bo", roll(3, wild=6), "second", "protective_zone")
    assert pool(scene, "!burst Bo", roll(3)) == "4d6"


def test_a_protective_zone_tests_only_a_standing_enemy_who_was_outside():
    scene = axiom(ZONE, imp={"at": "ridge"}, places=PLACES).do("it", roll(3))
    scene.do("move Foe bank").do("admit Foe").do("move Foe ford").do("move Foe ridge")
    scene.do("place peak ford=far").do("move Foe peak").do("expel Foe")
    scene.do("damage Imp 30").do("admit Imp").do("expel Bo").do("admit Bo")
    assert scene.effects("Foe") == scene.effects("Imp") == scene.effects("Bo") == []
    scene.do("move Foe bank", 2).do("expel Foe")
    assert scene.do("move Foe ford", 1).effects("Foe") == ["it (disadvantage)"]


def test_a_barrier_stops_melee_powers_and_no_bow_or_bane():
    ann = {
        "weapons": {"bow": {"attribute": "speed", "range": "near"}},
        "powers": {"jolt": BOLT | {"range": "touch"}, "hex": {"effect": "condition"}},
    }
    scene = again(axiom(WALL, ann).do("it", roll(3)))
    scene.refuses("jolt Foe", "stands between")
    assert pool(scene, "bow Foe") == "3d6"
    assert pool(again(scene), "hex Foe range=touch") == pool(scene, "!hex Foe") == "6d6"


def test_each_barrier_on_the_way_takes_a_save_of_its_own():
    scene = axiom(WALL, {"powers": {"other": WALL}}, **AWAY).do("it", roll(3))
    scene.do("!other", roll(3)).do("next")
    assert scene.do("move bank")["Bo"].place == "bank"
    assert scene.do("!move ridge", 3, 2)["Bo"].place == "bank"
    assert scene.do("!move ridge", 3, 3)["Bo"].place == "ridge"


def test_crossing_by_name_takes_the_move_whether_or_not_it_works():
    scene = axiom(WALL, {"powers": {"other": WALL}})
    scene.refuses("cross", "no such zone")
    assert inside(scene.do("it", roll(3)).do("cross", 2)) == ["Ann"]
    scene.refuses("cross", "Turn's move")
    assert inside(scene.do("!other", roll(3)).do("!cross", 3)) == []
    assert scene["Ann"].remark == "in other"


@pytest.mark.parametrize(("counters", "left"), [("other", ["it"]), ("barrier", [])])
def test_a_counter_breaks_the_barrier_that_it_names(counters, left):
    scene = axiom(WALL, {"powers": {"other": WALL}}).do("it", roll(3)).do("!other", roll(3))
    assert scene.do(f"!improvise counters={counters}", "yes", roll(2)).effects("Ann") == left


def test_an_instant_zone_lasts_through_its_makers_next_turn():
    scene = again(axiom(WALL | {"duration": "instant"}).do("it", roll(3)))
    assert (scene.effects("Ann"), scene.do("next").effects("Ann")) == (["it"], [])
