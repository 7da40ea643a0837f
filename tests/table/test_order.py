"""Turn order and clocks: the kinds of fault that other trackers have."""

import pytest
from games import aspect, fighter, sixes, walker
from scene import Scene, encounter


def four(**keys):
    return aspect([fighter("Ann"), fighter("Bo")], [fighter("Foe"), fighter("Imp", **keys)])


def turns(scene, number):
    return [scene.do("next").active[0] for _ in range(number)]


def test_removing_the_last_in_their_turn_starts_the_next_round():
    scene = four()
    turns(scene, 3)
    scene.do("remove Imp")
    assert (scene.view.round, scene.active) == (2, ["Ann"])


def test_falling_to_a_counter_in_the_last_turn_starts_the_next_round():
    foes = [walker("Foe"), walker("Imp", life=1)]
    loaded = encounter("pathwalker", [walker("Ann")], foes, {"enemy_turn": "rolled"})
    scene = Scene(loaded, [6], [5], [4]).do("next").do("next")
    scene.do("axe Ann", sixes(1), "counter", sixes(1), "take")
    assert (scene.view.round, scene.active) == (2, ["Ann"])


def test_of_three_tied_the_third_still_acts_and_the_tie_stays_settled():
    loaded = encounter("aspect", [fighter("Ann"), fighter("Bo")], [fighter("Foe", count=2)])
    scene = Scene(loaded, 9, 3, 9, 9)
    first, second, third, last = scene.order
    scene.do("next").do(f"damage {first}, 9")
    assert turns(scene, 5) == [third, last, second, third, last]


def test_a_round_starts_with_the_first_who_can_act():
    scene = four().do("next").do("damage Ann 9")
    assert turns(scene, 3) == ["Foe", "Imp", "Bo"]


def test_when_nobody_can_act_the_fight_ends():
    scene = four().do("damage all 9")
    assert "nobody is left" in scene.view.outcome
    scene.refuses("next", "over")
    down = [fighter("Ann", now={"hp": 0})], [fighter("Foe", now={"hp": 0})]
    assert encounter("aspect", *down).start().view().outcome


@pytest.mark.parametrize(
    ("rolled", "following"), [(12, ["Foe", "Imp", "Imp 2"]), (3, ["Foe", "Imp", "Imp 2"])]
)
def test_adding_someone_in_a_turn_disturbs_nothing(rolled, following):
    scene = aspect(
        [fighter("Ann", aspects={"reflex": 2}), fighter("Bo")], [fighter("Foe"), fighter("Imp")]
    )
    scene.do("next").do("sword Foe", 6).do("tag Ann dazed until Bo").do("add Imp", rolled)
    assert (scene.active, scene["Bo"].tracks["load"], scene.effects("Ann")) == (
        ["Bo"],
        1,
        ["dazed"],
    )
    assert turns(scene, 3) == following
    assert scene.view.round == (2 if rolled == 12 else 1)


def test_editing_the_order_gives_and_takes_no_turn():
    scene = (
        four().do("next").do("sword Foe", 6).do("order Imp before Ann").do("order Ann after Foe")
    )
    assert (scene.active, scene["Bo"].tracks["load"]) == (["Bo"], 1)
    assert turns(scene, 6) == ["Imp", "Foe", "Imp", "Bo", "Foe", "Ann"]


def test_moving_the_active_combatant_keeps_them_active():
    scene = four().do("order Ann after Imp")
    assert (scene.active, turns(scene, 4)) == (["Ann"], ["Bo", "Foe", "Imp", "Bo"])


@pytest.mark.parametrize("meanwhile", ["note nothing", "remove Foe", "damage Foe 9", "flee Foe"])
def test_an_effect_ends_at_the_named_turn_or_where_it_would_have_been(meanwhile):
    scene = four().do("tag Ann marked until Foe").do("tag Ann cursed").do(meanwhile).do("next")
    assert scene.effects("Ann") == ["marked", "cursed"]
    assert scene.do("next").effects("Ann") == ["cursed"]
    turns(scene, 8)
    assert scene.effects("Ann") == ["cursed"]
    assert scene.do("untag Ann cursed").effects("Ann") == []


def test_an_effect_tells_tied_combatants_apart():
    loaded = encounter("aspect", [fighter("Ann")], [fighter("Foe", count=2)])
    scene = Scene(loaded, 12, 5, 5)
    scene.do(f"tag Ann marked until {scene.order[2]}")
    assert scene.do("next").effects("Ann") == ["marked"]
    assert scene.do("next").effects("Ann") == []


@pytest.mark.parametrize(
    ("clock", "lasts"),
    [
        ("until Ann", 4),
        ("until end of Bo", 2),
        ("until the end of Ann's next turn", 5),
        ("for 2 rounds", 8),
        ("for two rounds", 8),
        ("1 round", 4),
    ],
)
def test_clocks_count_turns(clock, lasts):
    scene = four().do(f"tag Imp slow {clock}")
    turns(scene, lasts - 1)
    assert scene.effects("Imp") == ["slow"]
    assert scene.do("next").effects("Imp") == []


def test_a_wave_arrives_in_its_round_and_keeps_the_fight_alive():
    scene = four(arrives=3).do("damage Foe 9")
    assert scene.view.outcome is None
    turns(scene, 3)
    assert (scene.view.round, scene["Imp"].status) == (2, "expected")
    scene.do("next", 3)
    assert (scene.view.round, scene.order[-1], scene["Imp"].status) == (3, "Imp", "standing")


def test_a_wave_can_be_called_in_early_and_the_fled_can_return():
    scene = four(arrives=5).do("enter Imp", 3).do("flee Foe").do("enter Foe")
    assert turns(scene, 3) == ["Bo", "Foe", "Imp"]


def test_a_side_that_flees_takes_its_waves_along():
    assert four(arrives=5).do("flee Foes").view.winner == "Party"


def test_reinforcements_restart_a_fight_that_was_over():
    scene = four().do("damage Foes 9").do("add Imp", 3)
    assert (scene.view.outcome, turns(scene, 2)) == (None, ["Bo", "Imp 2"])
