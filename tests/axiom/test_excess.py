"""Spare successes: each buys something, or is not offered."""

from collections import Counter

import pytest
from adepts import BOLT, BURST, axiom, load, lost, roll
from games import PLACES
from scene import Scene

BLAST = BURST | {"save": "body"}
WALL = {"powers": {"wall": {"effect": "barrier"}}}


def offered(scene, line, *script):
    """What a spare success could buy, besides damage."""
    prompt = scene.do("ask excess").open(line, *script).prompt
    return prompt.options[1:] if prompt and prompt.name == "excess" else ()


def losses(scene):
    return [lost(scene, name) for name in scene.order[1:]]


def test_a_targeted_attack_buys_a_further_target_in_place_of_one_damage():
    assert losses(axiom().do("it Foe excess=target", roll(3), "Imp")) == [0, 2, 2]
    assert losses(axiom().do("it Foe excess=target", roll(2))) == [0, 2, 0]


@pytest.mark.parametrize(("defense", "options"), [(3, ("target",)), (4, ())])
def test_the_roll_must_meet_the_further_targets_defense(defense, options):
    assert offered(axiom(imp={"defense": defense}), "it Foe", roll(3)) == options


def test_spare_successes_count_from_what_the_attack_needed():
    assert offered(axiom(), "it Foe range=far", roll(3)) == ()
    assert offered(axiom(), "it Foe range=far", roll(4)) == ("target",)


def test_a_critical_doubles_what_is_left():
    scene = axiom().do("it Foe excess=target", roll(3, wild=6), "double", "Imp")
    assert losses(scene) == [0, 4, 4]


@pytest.mark.parametrize("power", [BOLT, BLAST], ids=str)
def test_an_ally_is_a_further_target_only_by_name(power):
    saves = [0] * ("area" in power)
    alone = axiom(power).do("damage Imp 30").do("it Foe excess=target", roll(4), *saves)
    assert losses(alone) == [0, 4, 30]
    named = axiom(power).do("it Foe excess=target", roll(4), "Bo", *saves * 2)
    assert losses(named) == [3, 3, 0]


@pytest.mark.parametrize(
    ("imp", "bo", "options"),
    [("ford", "ford", ("target",)), ("ridge", "ford", ("range",)), ("peak", "ridge", ())],
)
def test_range_is_offered_only_with_an_enemy_at_the_next_band(imp, bo, options):
    places = {"ford": {"ridge": "far", "peak": "distant"}}
    for power in (BOLT, BLAST):
        scene = axiom(power, imp={"at": imp}, bo={"at": bo}, places=places)
        assert offered(scene, "it Foe", roll(4)) == options


def crowd(power, imps):
    away = {"bo": {"at": "ridge"}, "imp": {"at": "ridge", "count": imps}, "places": PLACES}
    return Scene(load(power, **away), *range(imps + 3, 0, -1))


def test_range_catches_the_enemies_there_and_no_ally():
    assert losses(crowd(BLAST, 2).do("it Foe excess=range", roll(4), 0, 0, 0)) == [0, 3, 3, 3]


def test_where_more_stand_than_it_catches_they_are_named():
    scene = crowd(BLAST, 3).do("it Foe excess=range", roll(4), "Imp 3", "Imp 1", 0, 0, 0)
    assert losses(scene) == [0, 3, 3, 0, 3]
    assert losses(crowd(BOLT, 2).do("it Foe excess=range", roll(3), "Imp 2")) == [0, 2, 0, 2]


def test_only_a_roll_that_was_made_through_a_barrier_is_carried_through_it():
    assert offered(axiom(BOLT, WALL).do("wall Foe", roll(3)), "!it Foe", roll(3)) == ()
    sixes = [3, 6, 6, 6, 2, 2]
    assert offered(axiom(BOLT, WALL).do("wall", roll(3)), "!it Foe", sixes) == ("target",)


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ({}, ()),
        ({"condition": "wit"}, ("save",)),
        ({"condition": "prone"}, ("save",)),
        ({"condition": "blinded"}, ("save", "duration")),
        ({"condition": "wit", "duration": "scene"}, ("save", "duration")),
        ({"effect": ["attack", "dice_penalty"], "applies_to": "attack"}, ("duration",)),
    ],
    ids=str,
)
def test_a_harder_save_and_a_longer_duration_need_something_to_bear_on(keys, options):
    assert offered(axiom(BLAST | keys), "it Foes", roll(5)) == options


def test_no_save_leaves_none_to_make_harder():
    scene = axiom(BLAST | {"effect": ["attack", "condition"]})
    assert offered(scene, "it Foes", roll(5, wild=6), "no_save") == ()


def test_a_step_of_duration_counts_from_the_declared_one():
    scene = axiom(BLAST | {"condition": "stunned", "duration": "scene"})
    scene.do("it Foe excess=duration", roll(4), 0, 0)
    assert scene["Foe"].effects == (("stunned", "until a short rest"),)


@pytest.mark.parametrize(
    ("foe", "imp", "successes", "answer"),
    [
        ({}, {}, 4, "target"),
        ({"health": 4}, {}, 4, "damage"),
        ({}, {"resists": "fire"}, 3, "damage"),
    ],
)
def test_smart_spreads_an_attack_when_that_does_more(foe, imp, successes, answer):
    scene = axiom(foe=foe, imp=imp).do("ask excess").open("it Foe", roll(successes))
    assert scene.fight.suggestion() == answer


def test_smart_buys_range_for_the_enemies_that_it_catches():
    assert crowd(BLAST, 2).do("ask excess").open("it Foe", roll(4)).fight.suggestion() == "range"


def test_smart_favors_none_of_several_like_enemies():
    loaded = load(BOLT, foe={"health": 40}, imp={"count": 8, "health": 9})
    after = loaded.odds("Ann", "it", "Foe", tactics="smart").after
    assert all(after[f"Imp {n}"].loss == after["Imp 1"].loss != {0: 1} for n in range(2, 9))
    assert "Bo" not in after


def test_smart_does_not_widen_a_small_area_over_a_crowd():
    scene = crowd(BLAST, 4).open("it Foe", roll(3, wild=6))
    asked = Counter()
    while scene.prompt.name == "target":
        answer = scene.fight.suggestion()
        asked[answer.split()[0]] += 1
        scene.feed([answer])
    assert asked == {"Imp": 3, "nobody": 1}


@pytest.mark.parametrize(("hidden", "options"), [(False, ("target",)), (True, ())])
def test_a_player_is_offered_nothing_that_only_a_hidden_enemy_would_give(hidden, options):
    assert offered(axiom(imp={"hidden": hidden}), "it Foe", roll(3)) == options


@pytest.mark.parametrize(
    ("imp", "goal", "answer"),
    [
        ({"health": 2}, {"protect": ["Imp"], "hold": 9}, "damage"),
        ({"health": 2}, {"hold": 9}, "target"),
        ({"health": 200}, {"hold": 9}, "damage"),
        ({"health": 200}, {"defeat": ["Imp"]}, "target"),
    ],
)
def test_smart_spreads_an_attack_with_its_goal_in_mind(imp, goal, answer):
    scene = axiom(imp=imp, goals={"Party": goal}).do("ask excess").open("it Foe", roll(4))
    assert scene.fight.suggestion() == answer
