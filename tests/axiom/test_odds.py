"""In the odds of an area, an earlier target still protects a later one."""

from adepts import BURST, axiom, roll

WEAK = {"wit": 1, "talents": {"art": 1}}
PUFF = BURST | {"save": "body", "threshold": 1}


def imps_loss(scene, targets):
    return scene.fight.odds(f"Ann: it {targets}").after["Imp"].loss


def test_a_ward_field_covers_a_target_who_comes_after_its_maker():
    scene = axiom(PUFF, WEAK, {"powers": {"field": {"effect": "ward_field"}}})
    bare = imps_loss(scene, "Imp")
    scene.do("!Foe: field Imp", roll(4))
    assert imps_loss(scene, "Foe, Imp") == imps_loss(scene, "Imp") != bare


def test_an_earlier_target_absorbs_for_a_later_one_if_they_can():
    foe = {"powers": {"shield": {"effect": "absorption"}}, "resists": "fire"}
    scene = axiom(PUFF, WEAK, foe, rulings={"wild_die": "plain"})
    shielded = imps_loss(scene, "Imp")
    assert imps_loss(scene, "Foe, Imp") == shielded
    scene.do("tag Foe stunned")
    assert imps_loss(scene, "Foe, Imp") == imps_loss(scene, "Imp") != shielded
