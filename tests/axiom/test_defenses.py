"""Personal and area defenses, and their criticals."""

import pytest
from adepts import BOLT, BURST, again, axiom, inside, load, lost, pool, roll
from games import PLACES

from fracas.analysis.odds import odds_of
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.engine.actions import Move
from fracas.engine.state import State

ARMED = {"powers": {"bolt": BOLT, "burst": BURST | {"save": "body"}}}
SHIELD = {"powers": {"shield": {"effect": "absorption"}}}
ZONE = {"effect": "protective_zone", "applies_to": "power"}


@pytest.mark.parametrize(
    ("danger", "first"),
    [("power", "5d6"), ("fire", "5d6"), ("attack", "5d6"), ("body", "5d6"), ("frost", "3d6")],
)
def test_a_save_bonus_helps_one_save_against_its_kind(danger, first):
    scene = axiom({"effect": "save_bonus", "applies_to": danger, "dice": 2}, foe=ARMED, imp=ARMED)
    again(scene.do("it Bo", roll(2)), 2)
    assert pool(scene, "burst Bo", roll(3)) == first
    assert pool(scene.do("next"), "burst Bo", roll(3)) == "3d6"


@pytest.mark.parametrize(
    "power",
    [
        {"effect": "save_bonus", "applies_to": "power"},
        {"effect": "resistance"},
        {"effect": "ward"},
        ZONE,
        {"effect": "bonus_dice", "applies_to": "attack"},
    ],
    ids=str,
)
def test_it_outlasts_the_fight_and_ends_with_the_scene(power):
    scene = axiom(power).do("it", roll(4)).do("flee Foes")
    assert (scene.effects("Ann"), scene.do("scene").effects("Ann")) == (["it"], [])


@pytest.mark.parametrize(("successes", "damage"), [(0, 3), (1, 2), (5, 0)])
def test_absorption_takes_its_successes_off_one_hit(successes, damage):
    scene = axiom(imp=SHIELD).do("it Foe", roll(3), "yes", roll(successes))
    assert lost(scene) == damage
    assert lost(scene.do("next").do("club Foe", 2)) == damage + 2


def test_the_reaction_returns_on_its_owners_turn_and_can_be_kept():
    scene = (
        axiom(imp=SHIELD).do("it Foe", roll(3), "no").do("next").do("club Imp", 2, "yes", roll(2))
    )
    assert again(scene, 3).open("it Foe", roll(3)).prompt.name == "absorb"


def test_absorption_needs_damage_an_ally_in_range_and_a_free_reaction():
    resisting = axiom(foe={"resists": "fire"}, imp=SHIELD).do("it Foe", roll(2))
    away = axiom(imp=SHIELD | {"at": "bank"}, places=PLACES).do("it Foe", roll(3))
    stunned = axiom(imp=SHIELD).do("tag Imp stunned").do("it Foe", roll(3))
    enemy = axiom(bo=SHIELD).do("it Foe", roll(3))
    assert [lost(scene) for scene in (resisting, away, stunned, enemy)] == [0, 3, 3, 3]
    axiom(ann=SHIELD).refuses("shield", "is a Reaction")


@pytest.mark.parametrize(
    ("target", "place", "needed"), [("Imp", "bank", 1), ("Foe", "ford", 1), ("Foe", "bank", 2)]
)
def test_absorption_pays_for_the_distance_to_the_one_it_shields(target, place, needed):
    imp = {"at": place, "powers": {"shield": {"effect": "absorption", "range": "near"}}}

    def loss(successes):
        scene = axiom(imp=imp, places=PLACES)
        return lost(scene.do(f"it {target}", roll(3), "yes", roll(successes)), target)

    assert (loss(needed - 1), loss(needed)) == (3, 3 - needed)


@pytest.mark.parametrize("shielder", range(4))
def test_one_absorption_among_four_targets_equals_the_full_joint_result(shielder):
    state = State(load(BURST, foe=SHIELD | {"health": 3}, imp={"count": 3, "health": 4})._setup)
    ann, _, foe, *imps = state.cast
    imps.insert(shielder, foe)
    move, plan = Move(ann, "it", tuple(imps)), AssignedTactics(state.setup, default="simple")
    odds = odds_of(move, plan)
    assert odds == odds_of(move, plan, forget=False)
    first, *_, last = (odds.after[who.name].mean_loss for who in imps if who is not foe)
    assert first <= last
    assert shielder != 3 or first < last


def test_resistance_takes_two_off_its_type_and_only_one_is_carried():
    frost = {"powers": {"other": {"effect": "resistance", "damage_type": "frost"}}}
    scene = axiom({"effect": "resistance"}, frost, ARMED, bo={"health": 40}).do("it Bo", roll(3))
    assert lost(again(scene, 2).do("bolt Bo", roll(3)), "Bo") == 1
    again(scene, 2).do("other Bo", roll(3))
    assert (scene.effects("Bo"), lost(again(scene, 2).do("bolt Bo", roll(3)), "Bo")) == (
        ["other"],
        4,
    )


def test_resistance_counts_once():
    scene = axiom({"effect": "resistance"}, {"resists": "fire"}, ARMED).do("it", roll(3))
    assert lost(again(scene, 2).do("bolt Ann", roll(3)), "Ann") == 1


def test_a_longer_duration_lasts_longer():
    scene = axiom({"effect": "barrier", "duration": "short_rest"}).do("it", roll(4)).do("end")
    assert (scene.do("scene").effects("Ann"), scene.do("rest").effects("Ann")) == (["it"], [])


def test_a_ward_cancels_one_power_of_its_category_and_no_weapon():
    scene = axiom({"effect": "ward"}, foe=ARMED, imp=ARMED).do("it", roll(4))
    again(scene, 2).do("club Ann", 2).do("next").do("bolt Ann", roll(1))
    assert (lost(scene, "Ann"), scene.effects("Ann")) == (2, ["it"])
    again(scene, 3).do("bolt Ann", roll(5))
    assert (lost(scene, "Ann"), scene.effects("Ann")) == (2, [])


def test_a_ward_lets_other_categories_through():
    scene = axiom({"effect": "ward", "category": "form"}, foe=ARMED).do("it", roll(4))
    assert lost(again(scene, 2).do("bolt Ann", roll(3)), "Ann") == 3


def test_critical_longer_is_one_more_scene():
    scene = axiom({"effect": "resistance"}).do("it", roll(3, wild=6), "longer")
    assert (scene.do("scene").effects("Ann"), scene.do("scene").effects("Ann")) == (["it"], [])


def test_critical_another_covers_an_adjacent_ally():
    assert axiom({"effect": "resistance"}).do("it", roll(3, wild=6), "another").effects("Bo") == [
        "it"
    ]
    apart = axiom({"effect": "resistance"}, bo={"at": "bank"}, places=PLACES)
    assert apart.do("it", roll(3, wild=6)).effects("Bo") == []


def test_without_places_those_named_are_inside_and_the_gm_moves_them():
    scene = axiom({"effect": "ward_field"}).do("it Bo", roll(4))
    assert inside(scene) == ["Ann", "Bo"]
    assert inside(scene.do("expel Bo").do("admit Foe")) == ["Ann", "Foe"]
    assert inside(scene.do("next").do("Ann: dismiss")) == []


@pytest.mark.parametrize(
    ("radius", "wild", "answer", "caught"),
    [("near", 3, [], 3), ("far", 3, [], 4), ("near", 6, ["widen"], 4)],
)
def test_with_places_the_radius_decides(radius, wild, answer, caught):
    scene = axiom(
        {"effect": "ward_field", "radius": radius},
        foe={"at": "bank"},
        imp={"at": "ridge"},
        places=PLACES,
    )
    assert len(inside(scene.do("it", roll(4, wild), *answer))) == caught


def test_a_projected_zone_stands_around_its_target():
    keys = {"art": {"projection": True}, "foe": {"at": "ridge"}, "places": PLACES}
    scene = axiom({"effect": "barrier", "range": "far"}, **keys)
    assert inside(scene.do("it Foe", roll(3))) == []
    assert inside(scene.do("!it Foe", roll(4))) == ["Foe"]


def test_a_protective_zone_helps_allies_inside():
    scene = again(axiom(ZONE, foe=ARMED).do("it", roll(3)), 2).do("Ann: admit Imp", 2)
    scene.open("burst Ann, Bo, Imp", roll(3))
    assert [len(scene.feed([0] * bool(n)).prompt.dice) for n in range(3)] == [4, 3, 3]


@pytest.mark.parametrize(("saved", "dice"), [(1, "3d6 with Disadvantage"), (2, "3d6")])
def test_an_enemy_who_starts_a_turn_inside_saves(saved, dice):
    scene = axiom(ZONE).do("it Foe", roll(3)).do("next").do("next", saved)
    assert (pool(scene, "club Ann"), scene.effects("Foe")) == (dice, [])


def test_a_protective_zone_follows_and_tests_an_enemy_who_enters():
    scene = axiom(ZONE, foe={"at": "ridge"}, imp={"at": "ridge"}, places=PLACES).do("it", roll(3))
    assert scene.do("move Foe bank", 1).effects("Foe") == ["it (disadvantage)"]
    assert inside(scene.do("move Ann ridge")) == ["Ann", "Foe", "Imp"]


def test_a_ward_field_covers_enemies_too_and_only_inside():
    scene = axiom({"effect": "ward_field"}, bo=ARMED).do("it Foe", roll(4)).do("next")
    assert lost(scene.do("bolt Foe", roll(3))) == 1
    assert lost(again(scene.do("Ann: expel Foe")).do("bolt Foe", roll(3))) == 4


def walled(**keys):
    foe = {
        "at": "ridge",
        "powers": {"bolt": BOLT | {"range": "far"}, "key": {"counters": "barrier"}},
    }
    return again(axiom({"effect": "barrier"}, foe=foe, places=PLACES, **keys).do("it", roll(3)), 2)


@pytest.mark.parametrize(("saved", "place"), [(2, "ridge"), (3, "bank")])
def test_crossing_a_barrier_takes_a_save(saved, place):
    assert walled().do("move bank", saved)["Foe"].place == place
    assert walled(art={"save": "wit"}).do("move bank", "body", saved)["Foe"].place == place


def test_ranged_powers_through_a_barrier_have_disadvantage_either_way():
    scene = walled(bo={"powers": {"bolt": BOLT | {"range": "far"}}})
    assert pool(scene, "bolt Ann") == "6d6 with Disadvantage"
    assert pool(again(scene, 3), "bolt Foe") == "6d6 with Disadvantage"
    assert pool(again(scene), "bolt Imp") == "6d6"


def test_only_a_power_that_counters_it_breaks_a_barrier():
    assert walled().do("key", roll(1)).effects("Ann") == ["it"]
    assert walled().do("key", roll(2)).effects("Ann") == []


def test_without_places_a_barrier_is_crossed_by_name():
    scene = again(axiom({"effect": "barrier"}).do("it", roll(3)), 2)
    scene.refuses("club Ann", "stands between")
    assert lost(scene.do("cross", 3).do("club Ann", 2), "Ann") == 2


def test_critical_second_raises_two_defenses():
    scene = axiom({"effect": "barrier"}, foe=ARMED).do(
        "it", roll(3, wild=6), "second", "ward_field"
    )
    assert lost(again(scene, 2).do("bolt Ann", [3, 6, 6, 6, 5, 5]), "Ann") == 1


def test_critical_widen_without_places_takes_in_more():
    scene = axiom({"effect": "barrier"}).do("it", roll(3, wild=6), "widen", "Bo", "nobody")
    assert inside(scene) == ["Ann", "Bo"]


def test_a_save_bonus_against_a_condition_helps_against_that_one():
    guard = {"effect": "save_bonus", "condition": "prone"}
    scene = axiom(guard, {"powers": {"bolt": BOLT}}).do("it Bo", roll(1))
    assert pool(scene, "!bolt Bo condition=blinded", roll(4), "yes") == "3d6"
    assert pool(scene, "!bolt Bo condition=prone", roll(4), "yes") == "4d6"


def test_a_save_bonus_is_no_resistance_and_no_ward():
    scene = axiom({"effect": "save_bonus", "applies_to": "fire"}, ARMED).do("it Bo", roll(1))
    scene.do("!it Bo applies_to=force", roll(1))
    assert (lost(scene.do("!bolt Bo", roll(3)), "Bo"), scene.effects("Bo")) == (
        3,
        ["it", "it (force)"],
    )
