"""Boons, banes, perks, and their criticals."""

import pytest
from adepts import again, axiom, lost, pool, roll


def on_attacks(effect, **keys):
    return {"effect": effect, "applies_to": "attack", **keys}


def attacks(scene, turns, target, times=2):
    """The pools of someone's next attacks."""
    return [pool(again(scene, 4 if n else turns), f"club {target}") for n in range(times)]


@pytest.mark.parametrize(
    ("effect", "script", "rolls"),
    [
        ("bonus_dice", [roll(2)], ["4d6", "3d6"]),
        ("bonus_dice", [roll(1)], ["3d6", "3d6"]),
        ("bonus_dice", [roll(2, wild=6), "double"], ["5d6", "3d6"]),
        ("advantage", [roll(2)], ["3d6 with Advantage", "3d6"]),
        ("advantage", [roll(2, wild=6), "double"], ["3d6 with Advantage"] * 2),
        ("threshold_reduction", [roll(2, wild=6), "double"], ["3d6 with Advantage", "3d6"]),
    ],
)
def test_a_boon_changes_the_next_roll_of_its_kind(effect, script, rolls):
    scene = axiom(on_attacks(effect)).do("it Bo", *script)
    scene.refuses("it Bo", "Primary Action")
    assert attacks(scene, 1, "Foe") == rolls


@pytest.mark.parametrize(("kind", "dice"), [("strike", "4d6"), ("power", "3d6"), ("save", "3d6")])
def test_a_boon_waits_for_its_declared_kind(kind, dice):
    scene = axiom({"effect": "bonus_dice", "applies_to": kind}).do("it Bo", roll(2))
    assert attacks(scene, 1, "Foe", 1) == [dice]


@pytest.mark.parametrize(
    ("effect", "first"), [("bonus_dice", "4d6"), ("advantage", "3d6 with Advantage")]
)
def test_boons_do_not_stack(effect, first):
    scene = again(axiom(on_attacks(effect)).do("it Bo", roll(2))).do("it Bo", roll(2))
    assert "does not stack" in scene.text
    assert attacks(scene, 1, "Foe") == [first, "3d6"]


def test_bonus_dice_of_two_kinds_do_not_add_up():
    other = {"powers": {"other": {"effect": "bonus_dice", "applies_to": "strike"}}}
    scene = again(axiom(on_attacks("bonus_dice"), other).do("it Bo", roll(2))).do(
        "other Bo", roll(2)
    )
    assert attacks(scene, 1, "Foe", 3) == ["4d6", "4d6", "3d6"]


@pytest.mark.parametrize(("successes", "effects"), [(2, []), (3, ["it"])])
def test_each_further_target_of_bonus_dice_costs_one(successes, effects):
    scene = axiom(on_attacks("bonus_dice")).do("it Ann, Bo", roll(successes))
    assert scene.effects("Ann") == scene.effects("Bo") == effects


def test_critical_another_gives_the_boon_to_one_more():
    scene = axiom(on_attacks("advantage")).do("it Bo", roll(2, wild=6), "another")
    assert scene.effects("Ann") == scene.effects("Bo") == ["it"]


@pytest.mark.parametrize(("defense", "successes", "damage"), [(2, 1, 1), (3, 1, 0), (1, 0, 0)])
def test_threshold_reduction_is_one_and_stops_at_one(defense, successes, damage):
    scene = axiom(on_attacks("threshold_reduction"), foe={"defense": defense}).do("it Bo", roll(2))
    assert (lost(scene.do("next").do("club Foe", successes)), scene.effects("Bo")) == (damage, [])


@pytest.mark.parametrize(
    ("keys", "successes", "needed"),
    [
        ({"range": "touch"}, 1, 1),
        ({}, 2, 1),
        ({}, 4, 3),
        ({"save_threshold": 3}, 2, 3),
        ({"save_threshold": 2}, 5, 4),
    ],
)
def test_the_save_against_a_bane(keys, successes, needed):
    def effects(saved):
        return (
            axiom(on_attacks("disadvantage", **keys))
            .do("it Foe", roll(successes), saved)
            .effects("Foe")
        )

    assert (effects(needed - 1), effects(needed)) == (["it"], [])


@pytest.mark.parametrize(
    ("power", "art", "save"),
    [
        ({}, {}, "Speed"),
        ({}, {"category": "resonance"}, "Wit"),
        ({}, {"category": "form"}, "Body"),
        ({}, {"save": "body"}, "Body"),
        ({"save": "wit"}, {"save": "body"}, "Wit"),
    ],
)
def test_which_save_it_is(power, art, save):
    scene = axiom(on_attacks("disadvantage", **power), art=art)
    assert scene.open("it Foe", roll(2)).prompt.name == f"{save} Save"


def test_each_target_of_an_area_bane_saves_alone():
    scene = axiom(on_attacks("dice_penalty", area="small")).do("it Foes", roll(3), 2, 1)
    assert (scene.effects("Foe"), scene.effects("Imp")) == ([], ["it"])


def test_critical_no_save():
    assert axiom(on_attacks("disadvantage")).do("it Foe", roll(2, wild=6)).effects("Foe") == ["it"]


def test_a_dice_penalty_lasts_through_the_targets_next_turn():
    scene = again(axiom(on_attacks("dice_penalty")).do("it Foe", roll(2), 0), 2)
    assert [pool(scene, "club Ann"), pool(scene, "!club Ann"), pool(again(scene), "club Ann")] == [
        "2d6",
        "2d6",
        "3d6",
    ]
    weak = axiom(on_attacks("dice_penalty"), foe={"body": 1}).do("it Foe", roll(2), 0)
    assert attacks(weak, 2, "Ann", 1) == ["1d6"]


@pytest.mark.parametrize(("casts", "rolls"), [(1, 1), (2, 2), (3, 2)])
def test_disadvantage_lasts_one_roll_or_two(casts, rolls):
    scene = axiom(on_attacks("disadvantage"))
    for _ in range(casts):
        scene.do("!it Foe", roll(2), 0)
    assert attacks(scene, 2, "Ann", 3) == ["3d6 with Disadvantage"] * rolls + ["3d6"] * (3 - rolls)


@pytest.mark.parametrize(
    ("line", "successes", "damage"),
    [("", 2, 0), ("", 3, 3), ("surroundings=1", 3, 0), ("surroundings=1", 4, 4)],
)
def test_a_threshold_increase_adds_to_the_surroundings_once(line, successes, damage):
    scene = again(axiom(on_attacks("threshold_increase")).do("it Foe", roll(2), 0), 2)
    assert (lost(scene.do(f"club Ann {line}", successes), "Ann"), scene.effects("Foe")) == (
        damage,
        [],
    )


WITHER = {"effect": "condition", "condition": "body"}


def test_a_minor_condition_takes_a_die_and_full_health():
    scene = axiom(WITHER, foe={"health": None}).do("it Foe", roll(2), 0)
    assert (scene["Foe"].tracks, scene["Foe"].full) == ({"health": 22}, {"health": 22})
    assert attacks(scene, 2, "Ann") == ["2d6", "2d6"]


@pytest.mark.parametrize("said", [{"condition": "minor body"}, {"applies_to": "body"}])
def test_other_ways_to_name_the_attribute(said):
    assert axiom({"effect": "condition"} | said).do("it Foe", roll(2), 0).effects("Foe") == [
        "minor body"
    ]


def test_defense_is_worked_out_anew():
    scene = axiom(WITHER | {"condition": "speed"}).do("it Foe", roll(2), 0)
    assert lost(scene.do("next").do("club Foe", 1)) == 1


@pytest.mark.parametrize(("saved", "effects"), [(2, ["moderate body"]), (3, [])])
def test_moderate_raises_the_save(saved, effects):
    assert (
        axiom(WITHER | {"severity": "moderate"}).do("it Foe", roll(3), saved).effects("Foe")
        == effects
    )


def test_critical_worsen_and_only_the_worse_applies():
    scene = axiom(WITHER, foe={"body": 5}).do("it Foe", roll(2), 0)
    scene.do("!it Foe", roll(2, wild=6), "worsen", 0).do("!it Foe", roll(2), 0)
    assert (scene.effects("Foe"), attacks(scene, 2, "Ann", 1)) == (["moderate body"], ["3d6"])


@pytest.mark.parametrize(("saved", "effects"), [(1, ["minor wit"]), (2, [])])
def test_a_condition_lasts_until_a_save_after_a_long_rest(saved, effects):
    scene = axiom().do("tag Bo minor wit").do("end").do("scene").do("rest")
    assert scene.do("rest long", saved).effects("Bo") == effects


def test_healing_ends_a_condition():
    assert (
        axiom({"effect": "heal"}).do("tag Bo moderate wit").do("it Bo", roll(2)).effects("Bo") == []
    )


def test_a_stronger_boon_takes_the_place_of_a_weaker():
    scene = axiom(on_attacks("bonus_dice")).do("it Bo", roll(2))
    scene.do("!it Bo", roll(2, wild=6), "double")
    assert attacks(scene, 1, "Foe") == ["5d6", "3d6"]


def test_a_boon_for_allies_leaves_the_practitioner_out():
    scene = axiom(on_attacks("threshold_reduction")).do("it Bo", roll(2))
    assert (scene.effects("Ann"), attacks(scene, 1, "Foe", 1)) == ([], ["3d6"])


def test_a_threshold_of_one_is_not_reduced_to_nothing():
    bo = {"weapons": {"club": {"attribute": "body", "bonus": 2}}}
    scene = axiom(on_attacks("threshold_reduction"), foe={"defense": 1}, bo=bo)
    assert lost(scene.do("it Bo", roll(2)).do("next").do("club Foe", 0)) == 0


def test_threshold_increases_add_up_and_one_reduction_counts():
    powers = {"powers": {"drag": {"effect": "threshold_increase", "applies_to": "attack"}}}
    scene = axiom(on_attacks("threshold_reduction"), foe=powers).do("it Bo", roll(2))
    scene.do("!it Bo applies_to=strike", roll(2))
    scene.do("!Foe: drag Bo", roll(2), 0).do("!Foe: drag Bo applies_to=strike", roll(2), 0).do(
        "next"
    )
    assert (lost(scene.do("club Foe", 2)), scene.effects("Bo")) == (0, ["it (strike)"])
    assert "needed 3" in scene.text


def test_disadvantage_imposed_again_is_one_effect():
    scene = axiom(on_attacks("disadvantage")).do("it Foe", roll(2), 0).do("!it Foe", roll(2), 0)
    assert scene.effects("Foe") == ["it"]
