"""Several who could absorb one hit, and one who cannot."""

from adepts import BOLT, axiom, lost, roll

SHIELD = {"powers": {"shield": {"effect": "absorption"}}}


def test_each_who_could_absorb_is_asked_while_damage_is_left():
    scene = axiom(foe=SHIELD, imp=SHIELD).do("it Foe", roll(3), "no", "no")
    assert lost(scene) == 3
    assert lost(scene.do("!it Foe", roll(3), "yes", roll(2), "yes", roll(1))) == 3


def test_once_a_hit_is_absorbed_the_next_keeps_their_reaction():
    scene = axiom(foe=SHIELD, imp=SHIELD).do("it Foe", roll(3), "yes", roll(3))
    assert (lost(scene), scene["Imp"].remark) == (0, "")


def test_one_who_is_down_absorbs_nothing():
    assert lost(axiom(imp=SHIELD).do("damage Imp 30").do("it Foe", roll(3))) == 3


def test_an_absorption_can_backlash():
    art = {"backlash": {"damage": "1d4"}}
    scene = axiom(BOLT, imp=SHIELD, art=art, rulings={"backlash": "always"})
    scene.do("it Foe", roll(3), "yes", roll(0, wild=1), [4])
    assert (lost(scene), lost(scene, "Imp"), scene.text.count("shield fails")) == (3, 4, 1)
