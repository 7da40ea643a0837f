"""Mystic Fatigue, Backlash, Rally and rests."""

import pytest
from adepts import BOLT, again, axiom, load, lost, pool, roll
from scene import Scene, encounter

BITE = {"backlash": {"text": "It bites.", "damage": "1d4", "condition": "prone"}}
FUMBLE = [1, 5, 2, 2, 2]


def tired(power=BOLT, rulings=(), **keys):
    return axiom(
        power, {"now": {"clear_used": 3}}, rulings={"fatigue": True, **dict(rulings)}, **keys
    )


def casts(scene, times):
    return [pool(scene, "!it Foe") for _ in range(times)]


def test_fatigue_is_off_unless_ruled_on():
    assert casts(axiom(), 8) == ["6d6"] * 8


def test_clear_then_a_die_less_each_time_then_disadvantage():
    expected = ["6d6"] * 3 + ["5d6", "4d6", "3d6"] + ["3d6 with Disadvantage"] * 2
    assert casts(axiom(rulings={"fatigue": True}), 8) == expected


def test_the_highest_odd_talent_sets_the_limit_for_all():
    catalog = {"traditions": {name: {"attribute": "wit"} for name in ("art", "lore")}}
    ann = {"talents": {"art": 1, "lore": 2, "strike": 5}}
    assert casts(axiom(BOLT, ann, rulings={"fatigue": True}, catalog=catalog), 3) == [
        "4d6",
        "4d6",
        "3d6",
    ]


def test_a_reaction_is_an_effect_too():
    scene = axiom(imp={"powers": {"shield": {"effect": "absorption"}}}, rulings={"fatigue": True})
    assert scene.do("it Foe", roll(3), "yes", roll(1))["Imp"].remark == "Reaction spent, Clear 2"


def test_clear_can_be_counted_in_turns():
    scene = axiom(rulings={"fatigue": True, "clear_counts": "turns"})
    assert casts(again(scene, 8), 5) == ["6d6"] * 5
    assert casts(again(scene), 2) == ["5d6", "4d6"]


def test_a_catalog_renames_the_states():
    scene = axiom(rulings={"fatigue": True}, catalog={"terms": {"clear": "Lit", "strained": "Dim"}})
    assert scene["Ann"].remark == "Lit 3"
    casts(scene, 3)
    assert ("Ann is Dim." in scene.text, scene["Ann"].remark) == (True, "Dim")


@pytest.mark.parametrize("power", [BOLT, {"effect": "heal", "range": "touch"}], ids=str)
def test_backlash_is_a_wild_1_with_nothing_left_while_strained(power):
    scene = tired(power, art=BITE).do("it Bo", FUMBLE, [3])
    assert ("It bites." in scene.text, lost(scene, "Ann"), scene.effects("Ann")) == (
        True,
        3,
        ["prone"],
    )
    scene.refuses("it Bo", "Primary Action")
    assert len(scene.open("!it Bo").prompt.dice) == 4


def test_no_backlash_with_a_success_left_or_without_the_wild_1_or_while_clear():
    scenes = [
        tired(art=BITE).do("it Foe", [1, 5, 5, 2, 2]),
        tired(art=BITE).do("it Foe", [2, 1, 1, 1, 1]),
        axiom(art=BITE, rulings={"fatigue": True}).do("it Foe", [*FUMBLE, 2]),
    ]
    assert ["Backlash" in scene.text for scene in scenes] == [False] * 3


def test_backlash_can_be_ruled_always():
    scene = axiom(art=BITE, rulings={"backlash": "always"}).do("it Foe", [*FUMBLE, 2], [2])
    assert lost(scene, "Ann") == 2


def test_a_rally_is_a_wit_save_against_three_once_a_scene():
    axiom(rulings={"fatigue": True}).refuses("rally", "is not Strained")
    scene = tired().do("rally", [5, 5, 5])
    scene.refuses("it Foe", "Primary Action")
    assert casts(scene, 4) == ["6d6"] * 3 + ["5d6"]
    again(scene).refuses("rally", "in this scene")
    assert scene.do("scene").do("rally", 3)["Ann"].remark == "Clear 3"


def test_after_a_failed_rally_there_is_no_try_before_a_short_rest():
    scene = again(tired().do("rally", 2)).do("scene")
    scene.refuses("rally", "before a short rest")
    assert scene.do("!rest").do("rally", 3)["Ann"].remark == "Clear 3"


def test_a_short_rest_ends_strain_and_the_end_of_the_fight_does_not():
    scene = tired()
    casts(scene, 3)
    assert scene.do("end").do("scene")["Ann"].remark == "Strained"
    assert scene.do("rest")["Ann"].remark == "Clear 3"


def test_disadvantage_takes_a_long_rest():
    scene = tired()
    casts(scene, 4)
    assert scene.do("end").do("rest")["Ann"].remark == "Strained"
    assert scene.do("rest long")["Ann"].remark == "Clear 3"


@pytest.mark.parametrize(("ruled", "after"), [(True, "Strained"), (False, "Clear 3")])
def test_a_rally_takes_a_long_rest_by_ruling(ruled, after):
    scene = tired(rulings={"long_rest_after_rally": ruled}).do("rally", 3)
    casts(scene, 3)
    assert scene.do("end").do("rest")["Ann"].remark == after


def test_rests_heal_body_and_a_long_one_a_die_for_each_fortitude():
    scene = axiom(ann={"talents": {"fortitude": 2}}).do("damage Ann 20").do("end")
    assert (lost(scene.do("rest"), "Ann"), lost(scene.do("rest long", [2, 5]), "Ann")) == (17, 7)


def test_strain_and_the_scenes_effects_go_into_the_next_fight():
    scene = tired({"effect": "resistance"}).do("it", roll(3, of=5)).do("end")
    later = Scene(load(rulings={"fatigue": True}), 4, 3, 2, 1, after=scene.fight)
    assert (later.effects("Ann"), pool(later, "it Foe")) == (["it"], "4d6")


def test_a_long_rest_leaves_a_short_one_enough_again():
    scene = tired().do("rally", 2).do("!rest long")
    casts(scene, 3)
    assert scene.do("end").do("rest")["Ann"].remark == "Clear 3"


def test_one_with_no_odd_talent_never_tires():
    plain = {"body": 3, "speed": 3, "wit": 3}
    sides = [plain | {"name": "Ann"}], [plain | {"name": "Foe"}]
    scene = Scene(encounter("axiom", *sides, {"fatigue": True, "clear_counts": "turns"}), 2, 1)
    assert (scene["Ann"].remark, "rally" in [a.name for a in scene.fight.actions()]) == ("", False)


def test_effects_count_against_clear_only_while_fatigue_is_on():
    scene = axiom(ann={"now": {"clear_used": 3}})
    assert casts(scene, 1) == ["6d6"]
    scene = axiom()
    casts(scene, 1)
    assert scene.do("ruling fatigue true")["Ann"].remark == "Clear 3"


def test_becoming_strained_is_told_once():
    scene = tired()
    casts(scene, 1)
    assert "is Strained" not in scene.text


def test_a_long_rest_rolls_d6s_only_for_the_hurt_who_have_fortitude():
    scene = axiom(ann={"talents": {"fortitude": 2}}).do("damage Bo 9").do("end")
    assert lost(scene.do("rest long"), "Bo") == 9 - 3
    assert scene.do("damage Ann 1").open("rest long").prompt.dice == (6, 6)


@pytest.mark.parametrize(("saved", "why"), [(2, "before a short rest"), (3, "in this scene")])
def test_a_rally_is_remembered_in_the_next_fight(saved, why):
    scene = tired().do("rally", saved)
    casts(scene, 3)
    later = Scene(load(rulings={"fatigue": True}), 4, 3, 2, 1, after=scene.do("end").fight)
    later.refuses("rally", why)
    assert later.do("end").do("rest")["Ann"].remark == "Strained"
