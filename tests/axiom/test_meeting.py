"""What one effect does to another."""

import pytest
from adepts import ART, BOLT, again, axiom, inside, lost, pool, roll
from scene import encounter

HEX = {"effect": "disadvantage", "applies_to": "attack"}
ZONE = {"effect": "protective_zone", "applies_to": "power"}
WALL = {"effect": "barrier"}
WORSE, PLAIN = "3d6 with Disadvantage", "3d6"


def having(**powers):
    return {"powers": powers}


def clubs(scene):
    return [pool(scene, "!Foe: club Ann") for _ in range(3)]


@pytest.mark.parametrize(
    ("first", "rolls"),
    [("attack", 2), ("strike", 2), ("action", 2), ("power", 2), ("save", 1), ("initiative", 1)],
)
def test_disadvantage_extends_any_that_bears_on_its_kind_of_roll(first, rolls):
    scene = axiom(HEX).do(f"it Foe applies_to={first}", roll(2), 0)
    scene.do("!it Foe", roll(2), 0)
    assert clubs(scene) == [WORSE] * rolls + [PLAIN] * (3 - rolls)


def test_disadvantage_on_one_save_does_not_extend_that_on_another():
    scene = axiom(HEX).do("it Foe applies_to=body", roll(2), 0)
    scene.do("!it Foe applies_to=wit", roll(2), 0)
    assert [pool(scene, "Foe: save wit") for _ in range(2)] == [WORSE, PLAIN]


def test_disadvantage_extends_a_zones():
    scene = axiom(HEX, having(zone=ZONE)).do("zone", roll(3)).do("admit Foe", 0)
    assert clubs(scene.do("!it Foe", roll(2), 0)) == [WORSE, WORSE, PLAIN]


def test_disadvantage_extends_that_of_fatigue():
    foe = {"now": {"clear_used": 3, "strain": 3}}
    scene = axiom(HEX, foe=foe, rulings={"fatigue": True}).do("it Foe", roll(2), 0)
    assert clubs(scene) == [WORSE, WORSE, PLAIN]


def test_a_zones_disadvantage_is_on_one_action_however_many_saves_fail():
    scene = axiom(ZONE, bo=having(other=ZONE)).do("it", roll(3)).do("admit Foe", 0)
    scene.do("next").do("other Foe", roll(3)).do("next", 0, 0)
    assert clubs(scene) == [WORSE, PLAIN, PLAIN]


def test_a_rally_is_the_action_that_a_zone_hinders():
    scene = axiom(ZONE, foe={"now": {"clear_used": 3}}, rulings={"fatigue": True})
    scene.do("it Foe", roll(3)).do("next").do("next", 0)
    assert (pool(scene, "rally"), scene.effects("Foe")) == (WORSE, [])


@pytest.mark.parametrize(("successes", "damage"), [(3, 0), (4, 4)])
def test_the_same_threshold_increase_counts_each_time(successes, damage):
    scene = axiom(HEX | {"effect": "threshold_increase"})
    scene.do("it Foe", roll(2), 0).do("!it Foe", roll(2), 0)
    assert scene.effects("Foe") == ["it", "it (2)"]
    assert (lost(scene.do("!Foe: club Ann", successes), "Ann"), scene.effects("Foe")) == (
        damage,
        [],
    )


def test_the_same_dice_penalty_counts_each_time():
    scene = axiom(HEX | {"effect": "dice_penalty"}).do("it Foe", roll(2), 0)
    assert pool(scene.do("!it Foe", roll(2), 0), "!Foe: club Ann") == "1d6"


def test_the_same_save_bonus_counts_each_time():
    scene = axiom({"effect": "save_bonus", "applies_to": "save"}).do("it", roll(1))
    assert pool(scene.do("!it", roll(1)), "save wit") == "5d6"


def test_the_same_ward_twice_cancels_two_powers():
    catalog = {"traditions": {"art": ART, "lore": ART | {"category": "form"}}}
    foe = {"talents": {"lore": 3}} | having(bolt=BOLT | {"tradition": "lore"})
    scene = axiom({"effect": "ward", "category": "form"}, foe=foe, catalog=catalog)
    scene.do("it", roll(4)).do("!it", roll(4))
    assert [lost(scene.do("!Foe: bolt Ann", roll(2)), "Ann") for _ in range(3)] == [0, 0, 2]


def warded(power, category="force", **keys):
    """Ann has the power. Foe and Bo each have a Ward."""
    ward = having(ward={"effect": "ward", "category": category})
    scene = axiom(power, having(bolt=BOLT), ward, bo=ward, **keys)
    return scene.do("!Foe: ward", roll(4)).do("!Bo: ward", roll(4))


def test_a_ward_cancels_a_protective_zones_test_and_breaks():
    scene = warded(ZONE).do("it Foe", roll(3)).do("next").do("next")
    assert (scene.effects("Foe"), again(scene, 3).do("next", 0).effects("Foe")) == (
        [],
        ["it (disadvantage)"],
    )
    other = warded(ZONE, "form").do("it Foe", roll(3)).do("next").do("next", 0)
    assert other.effects("Foe") == ["ward", "it (disadvantage)"]


def test_a_ward_takes_its_holder_through_a_barrier_once():
    scene = again(warded(WALL).do("it", roll(3)), 2).do("cross")
    assert (inside(scene), scene.effects("Foe")) == (["Ann", "Foe"], [])
    assert inside(scene.do("!cross", 2)) == ["Ann", "Foe"]


def test_a_ward_cancels_help_of_its_category_too():
    zone = warded(ZONE).do("it Bo", roll(3))
    assert [pool(zone, "Bo: save wit against=power") for _ in range(2)] == ["3d6", "4d6"]
    torch = {"weapons": {"club": {"attribute": "body", "damage_type": "fire"}}}
    field = warded({"effect": "ward_field"}, imp=torch).do("it Bo", roll(4))
    assert [lost(field.do("!Imp: club Bo", 3), "Bo") for _ in range(2)] == [3, 4]
    heal = warded({"effect": "heal"}).do("damage Bo 5").do("it Bo", roll(3))
    shield = warded({"effect": "absorption"}).do("!Imp: club Bo", 3, "yes", roll(3))
    assert [(lost(s, "Bo"), s.effects("Bo")) for s in (heal, shield)] == [(5, []), (3, [])]


def test_a_save_bonus_against_a_tradition_helps_against_its_zone():
    foe = having(guard={"effect": "save_bonus", "applies_to": "art"})
    scene = axiom(WALL, foe=foe).do("it", roll(3)).do("!Foe: guard", roll(1))
    assert pool(scene, "!Foe: cross") == "4d6"


def test_a_save_bonus_against_conditions_helps_against_an_attacks():
    foe = having(guard={"effect": "save_bonus", "applies_to": "condition"})
    scene = axiom(BOLT | {"condition": "prone"}, foe=foe).do("!Foe: guard", roll(1))
    assert pool(scene, "it Foe", roll(4), "yes") == "4d6"


def test_a_counter_finds_the_barrier_that_a_critical_added():
    scene = axiom({"counters": "sanctuary"}, foe=having(Sanctuary=ZONE))
    scene.do("!Foe: sanctuary", roll(3, wild=6), "second", "barrier")
    assert scene.effects("Foe") == ["Sanctuary", "Sanctuary (barrier)"]
    assert scene.do("it", roll(2)).effects("Foe") == ["Sanctuary"]
    assert "no barrier in range" in scene.do("!it", roll(2)).text


@pytest.mark.parametrize(("reach", "left"), [("close", ["wall"]), ("near", [])])
def test_a_counter_reaches_as_far_as_its_range(reach, left):
    foe = {"at": "peak"} | having(wall=WALL)
    scene = axiom({"counters": "barrier"}, foe=foe, places={"ford": {"peak": "distant"}})
    assert scene.do("!Foe: wall", roll(3)).do(f"it range={reach}", roll(2)).effects("Foe") == left


def test_a_counter_that_names_someone_spares_other_barriers():
    scene = axiom({"counters": "barrier"}, foe=having(wall=WALL), bo=having(wall=WALL))
    scene.do("!Foe: wall", roll(3)).do("!Bo: wall", roll(3)).do("it Foe", roll(2))
    assert (scene.effects("Foe"), scene.effects("Bo")) == ([], ["wall"])


@pytest.mark.parametrize(
    ("name", "about"), [("shatter", "counters barrier, near"), ("peal", "attack, near")]
)
def test_counters_changes_a_ready_made_power(name, about):
    plain = {"body": 3, "speed": 3, "wit": 3}
    ann = (
        plain
        | {"name": "Ann", "talents": {"bellsong": 3}}
        | having(**{name: {"counters": "barrier"}})
    )
    fight = encounter("axiom", [ann], [plain | {"name": "Foe"}], catalog="emberwold").start(seed=1)
    assert fight.actions("Ann")[0].about == about


def test_zones_of_two_powers_with_like_names_stand_side_by_side():
    scene = axiom(BOLT, having(**{"wall (low)": WALL, "wall (high)": WALL}))
    scene.do("wall (low)", roll(3)).do("!wall (high)", roll(3))
    assert scene.effects("Ann") == ["wall (low)", "wall (high)"]


def test_an_improvised_zone_replaces_only_one_of_its_kind():
    scene = axiom()
    for effect in ("barrier", "ward_field", "barrier"):
        scene.do(f"!improvise effect={effect}", "yes", roll(4))
    assert len(scene.effects("Ann")) == 2


def test_both_zones_of_one_casting_are_dismissed_together():
    scene = axiom(WALL).do("it", roll(3, wild=6), "second", "ward_field")
    assert scene.do("dismiss").effects("Ann") == []


def test_a_personal_defense_that_comes_with_a_zone_is_for_one_ally():
    scene = axiom({"effect": ["barrier", "resistance"]}).do("it Foe, Bo, Ann", roll(4))
    assert [len(scene.effects(name)) for name in scene.order] == [1, 1, 0, 0]


def test_one_whom_the_attack_puts_down_makes_no_save_against_its_bane():
    scene = axiom(HEX | {"effect": ["attack", "disadvantage"]}, foe={"health": 3})
    assert scene.do("it Foe", roll(3))["Foe"].status == "down"


def test_a_severity_that_is_said_stands_over_the_written_one():
    for written, said in [
        ({"condition": "moderate body"}, "severity=minor"),
        ({"condition": "wit", "severity": "moderate"}, 'condition="minor body"'),
    ]:
        scene = axiom({"effect": "condition"} | written).do(f"it Foe {said}", roll(2), 0)
        assert scene.effects("Foe") == ["minor body"]


def test_after_one_effect_on_the_attribute_alone_every_odd_talent_has_disadvantage():
    catalog = {"traditions": {"art": ART, "lore": ART}}
    ann = {"talents": {"lore": 1}, "now": {"clear_used": 3}} | having(
        weak=BOLT | {"tradition": "lore"}
    )

    def pools(*names):
        scene = axiom(BOLT, ann, rulings={"fatigue": True}, catalog=catalog)
        return [pool(scene, f"!{name} Foe") for name in names]

    assert pools("weak", "it") == ["3d6", "4d6 with Disadvantage"]
    assert pools("it", "weak", "weak") == ["5d6", "3d6", WORSE]


def test_a_rally_ends_the_disadvantage_of_strain():
    scene = axiom(BOLT, {"now": {"clear_used": 3, "strain": 2}}, rulings={"fatigue": True})
    assert [pool(scene, "!it Foe") for _ in range(2)] == ["3d6", WORSE]
    scene.do("!rally", 3)
    assert [pool(scene, "!it Foe") for _ in range(4)] == ["6d6"] * 3 + ["5d6"]
