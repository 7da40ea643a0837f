"""Perks: fixed boons and banes with uses per rest."""

import pytest
from adepts import again, axiom, load, pool
from games import PLACES

import fracas

CHEER = {"effect": "advantage", "applies_to": "attack"}
TRIP = {"effect": "condition", "condition": "prone", "save": "speed"}


def test_a_perk_has_no_roll_no_fatigue_and_uses_per_rest():
    perks = {"cheer": CHEER | {"uses": 2, "per": "long_rest"}}
    scene = axiom(ann={"perks": perks}, rulings={"fatigue": True}).do("cheer Bo")
    assert (pool(scene.do("next"), "club Foe"), scene["Ann"].remark) == (
        "3d6 with Advantage",
        "Clear 3",
    )
    again(again(scene, 3).do("cheer Bo")).refuses("cheer Bo", "no use of cheer left")
    scene.do("!rest short").refuses("cheer Bo", "no use of cheer left")
    assert scene.do("!rest long").do("cheer Bo").effects("Bo") == ["cheer"]


@pytest.mark.parametrize(("saved", "effects"), [(1, ["jeer"]), (2, [])])
def test_a_perks_bane_is_saved_against(saved, effects):
    scene = axiom(ann={"perks": {"jeer": CHEER | {"effect": "dice_penalty", "save": "wit"}}})
    assert scene.do("jeer Foe", saved).effects("Foe") == effects


def test_each_perk_has_one_use_of_its_own_until_a_short_rest():
    scene = axiom(ann={"perks": {"cheer": CHEER, "trip": TRIP}}).do("cheer")
    assert scene.effects("Ann") == ["cheer used 1/1", "cheer"]
    scene.refuses("cheer Bo", "no use of cheer left")
    assert again(scene).do("trip Foe", 1).effects("Foe") == ["prone"]
    assert scene.do("end").do("rest").effects("Ann") == []


def test_a_perk_counts_its_uses_one_at_a_time():
    scene = axiom(ann={"perks": {"cheer": CHEER | {"uses": 3}}})
    assert scene.do("cheer Bo").effects("Ann") == ["cheer used 1/3"]
    assert scene.do("!cheer Bo").effects("Ann") == ["cheer used 2/3"]


def test_a_perk_has_its_own_range_and_save_threshold():
    perks = {"trip": TRIP, "hurl": TRIP | {"range": "far", "save_threshold": 3}}
    scene = axiom(ann={"perks": perks}, foe={"at": "ridge"}, places=PLACES)
    scene.refuses("trip Foe", "reaches only near")
    assert scene.do("hurl Foe", 2).effects("Foe") == ["prone"]


def test_a_perks_condition_on_an_attribute_is_minor():
    scene = axiom(ann={"perks": {"trip": TRIP | {"condition": "wit"}}})
    assert scene.do("trip Foe", 1).effects("Foe") == ["minor wit"]


def test_a_perks_bane_must_name_its_save():
    with pytest.raises(fracas.EncounterError, match="Save cannot be determined"):
        load(ann={"perks": {"trip": {"effect": "condition"}}})
