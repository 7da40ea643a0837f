"""What a Turn allows, and whom each action can be used on."""

from adepts import BOLT, again, axiom, lost, pool, roll
from games import PLACES

CHEER = {"effect": "advantage", "applies_to": "attack"}


def test_a_weapon_and_a_perk_each_take_the_primary_action():
    scene = axiom(ann={"perks": {"cheer": CHEER | {"uses": 2}}}).do("club Foe", 0)
    scene.refuses("club Foe", "Primary Action")
    scene.refuses("cheer Bo", "Primary Action")
    again(scene).do("cheer Bo").refuses("club Foe", "Primary Action")


def test_a_rally_needs_the_primary_action():
    scene = axiom(ann={"now": {"clear_used": 3}}, rulings={"fatigue": True})
    scene.do("club Foe", 0).refuses("rally", "Primary Action")


def test_only_a_move_beyond_near_needs_the_primary_action():
    scene = axiom(places=PLACES).do("club Foe", 0)
    scene.refuses("move ridge", "Primary Action")
    assert lost(again(scene).do("move bank").do("it Foe", roll(2))) == 2


def test_a_weapon_takes_the_gms_dice_and_edge():
    assert pool(axiom(), "club Foe extra=2 edge=advantage") == "5d6 with Advantage"


def test_a_weapon_deals_its_damage_type():
    torch = {"torch": {"attribute": "body", "damage_type": "fire"}}
    scene = axiom(ann={"weapons": torch}, foe={"vulnerable": "fire"})
    assert (lost(scene.do("club Foe", 2)), lost(scene.do("!torch Foe", 2))) == (2, 6)


def test_help_reaches_close_and_an_area_defense_its_radius():
    wall = {"powers": {"wall": {"effect": "barrier"}}}
    scene = axiom({"effect": "heal"}, wall, {"at": "ridge"}, bo={"at": "bank"}, places=PLACES)
    scene.refuses("it Bo", "reaches only close")
    scene.refuses("wall Foe", "reaches only near")
    assert scene.do("wall Bo", roll(3)).effects("Ann") == ["wall"]


def test_each_kind_of_action_has_its_purpose_and_its_targets():
    powers = {
        "hex": {"effect": "condition"},
        "mend": {"effect": "heal"},
        "cheer": CHEER,
        "bless": CHEER | {"effect": "bonus_dice"},
        "wall": {"effect": "barrier"},
        "key": {"counters": "barrier"},
        "shield": {"effect": "absorption"},
    }
    perks = {"nudge": CHEER | {"effect": "bonus_dice"}}
    actions = axiom(BOLT, {"powers": powers, "perks": perks}).fight.actions()
    found = {a.name: (a.purpose, a.aim, a.area, a.target_optional) for a in actions}
    # The last two: whether it takes several targets, and whether it can do with none.
    expected = {
        "it": ("attack", "enemy", False, False),
        "hex": ("hinder", "enemy", False, False),
        "mend": ("heal", "ally", False, True),
        "cheer": ("help", "ally", False, True),
        "bless": ("help", "ally", True, True),
        "wall": ("help", "anyone", True, True),
        "key": ("help", "anyone", False, True),
        "shield": ("reaction", "ally", False, True),
        "nudge": ("help", "ally", False, True),
        "improvise": ("other", "anyone", True, True),
    }
    assert {name: found[name] for name in expected} == expected
    assert list(found)[:2] == ["club", "it"]
