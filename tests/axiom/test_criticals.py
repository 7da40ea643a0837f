"""Which options a critical or a spare success offers, and what each leaves alone."""

import pytest
from adepts import BOLT, BURST, axiom, lost, pool, roll
from games import PLACES

HEX = {"effect": "condition"}
WALL = {"effect": "barrier"}
BLAST = BURST | {"save": "body"}
BARE = {"category": None, "damage_type": None}


def offered(scene, line, *script):
    """The options of the question that a line leads to. The line is then broken off."""
    options = scene.open(line, *script).prompt.options
    scene.do("break")
    return options


def test_a_critical_condition_needs_a_save_and_no_condition_bane_beside_it():
    six = roll(3, wild=6)
    both = {"powers": {"both": {"effect": ["attack", "condition"], "condition": "prone"}}}
    scene = axiom(BOLT, both)
    assert offered(scene, "it Foe", six) == ("double", "advantage", "condition")
    assert offered(scene, "!both Foe", six) == ("double", "advantage", "no_save")
    assert offered(axiom(art=BARE), "it Foe", six) == ("double", "advantage")


def test_only_a_minor_condition_on_an_attribute_can_be_worsened():
    six = roll(3, wild=6)
    scene = axiom(HEX).do("it Foe", six, "worsen", 0)
    scene.do("!it Foe condition=prone", six).do("!it Imp severity=moderate", six)
    assert scene.effects("Foe") == ["moderate speed", "prone"]
    assert scene.effects("Imp") == ["moderate speed"]


def test_another_gives_an_ally_only_the_helpful_half():
    both = {"effect": ["attack", "bonus_dice"], "applies_to": "attack"}
    scene = axiom(both).do("it Foe", roll(4, wild=6), "another")
    assert (lost(scene), lost(scene, "Bo"), scene.effects("Foe")) == (4, 0, [])
    assert scene.effects("Ann") == scene.effects("Bo") == ["it"]


@pytest.mark.parametrize(("place", "effects"), [("bank", ["it"]), ("ridge", [])])
def test_another_takes_a_boon_as_far_as_its_range(place, effects):
    boon = {"effect": "bonus_dice", "applies_to": "attack", "range": "near"}
    scene = axiom(boon, bo={"at": place}, places=PLACES)
    scene.do("it", roll(3, wild=6), "another" if effects else "double")
    assert scene.effects("Bo") == effects


@pytest.mark.parametrize("way", [(6, "harder"), (3, "excess=save")])
def test_the_save_against_an_unnamed_condition_can_be_made_harder(way):
    wild, answer = way
    scene = axiom(BLAST | {"effect": ["attack", "condition"]})
    if wild == 6:
        scene.do("it Foe", roll(5, wild), answer, 0, 4)
    else:
        scene.do(f"it Foe {answer}", roll(5, wild), 0, 4)
    assert scene.effects("Foe") == ["minor body"]
    assert (
        axiom(BLAST | {"effect": ["attack", "condition"]})
        .do("it Foe", roll(5), 0, 4)
        .effects("Foe")
        == []
    )


def test_another_is_never_one_who_is_down():
    scene = axiom({"effect": "resistance"}).do("damage Bo 30").do("it", roll(3, wild=6))
    assert scene["Ann"].effects == (("it", "until the scene ends (×2)"),)


def test_a_second_defense_is_one_that_the_power_can_supply():
    six = roll(4, wild=6)
    assert offered(axiom(WALL), "it", six, "second") == ("protective_zone", "ward_field")
    field = {"powers": {"field": {"effect": "ward_field", "damage_type": "fire"}}}
    scene = axiom(
        {"effect": "protective_zone", "applies_to": "power", "save": "wit"}, field, art=BARE
    )
    scene.do("it", six, "second").do("!field", six, "second")
    assert scene.effects("Ann") == ["it", "it (barrier)", "field", "field (barrier)"]


def test_a_widened_area_reaches_those_standing_one_band_farther():
    places = {"ford": {"ridge": "far", "peak": "distant"}}
    scene = axiom(BLAST, bo={"at": "peak"}, imp={"at": "ridge"}, places=places)
    assert offered(scene, "it Foe", roll(3, wild=6)) == ("nobody", "Imp")
    assert lost(scene.do("damage Imp 30").do("!it Foe", roll(3, wild=6), 0)) == 3


def test_a_step_of_duration_goes_no_farther_than_persistent():
    scene = axiom(BLAST | {"condition": "blinded"}).do("ask excess")
    scene.open("it Foes", roll(6, wild=5), "duration", "duration")
    assert scene.prompt.options == ("damage", "save")
    assert scene.answer("damage", 0, 0, 0, 2)["Foe"].effects == (("blinded", ""),)


def test_only_an_attack_has_successes_to_spend():
    scene = axiom(HEX, {"powers": {"bolt": BOLT}}).do("ask excess")
    scene.do("it Foe area=small", roll(5), 0).do("!bolt Imp", roll(3), "damage")
    assert (scene.effects("Foe"), lost(scene, "Imp")) == (["minor speed"], 3)


def test_an_area_attack_alone_is_freed_of_its_threshold_by_the_ruling():
    powers = {"powers": {"hex": HEX | {"area": "small"}, "blast": BLAST}}
    scene = axiom(BOLT, powers, rulings={"area_needs_threshold": False}).do("ask excess")
    scene.do("it Foe", roll(1)).do("!hex Foe", roll(2)).do("!blast Foe", roll(0))
    assert (lost(scene), scene.effects("Foe")) == (0, [])
    assert lost(scene.do("!blast Foe", roll(1), 0)) == 1


def test_players_are_not_offered_a_hidden_target():
    scene = axiom(BLAST).do("add Orc use=Imp", 0).do("hide Imp").open("it Foe", roll(3, wild=6))
    assert scene.prompt.options == ("nobody", "Imp", "Orc", "Bo")
    assert scene.fight.view(players=True).prompt.options == ("nobody", "Orc", "Bo")
    assert axiom(BLAST).do("hide Imp").open("it Foe", roll(3, wild=6)).prompt.options == ()


@pytest.mark.parametrize(
    ("duration", "clock"),
    [("instant", "until the scene ends"), ("scene", "until the scene ends (×2)")],
)
def test_longer_adds_a_scene(duration, clock):
    scene = axiom({"effect": "resistance", "duration": duration})
    assert scene.do("it", roll(3, wild=6), "longer")["Ann"].effects == (("it", clock),)


def test_longer_is_not_offered_for_what_outlasts_the_scene():
    scene = axiom({"effect": ["barrier", "resistance"], "duration": "short_rest"})
    assert offered(scene, "it", roll(5, wild=6)) == ("widen", "second", "another")


def test_widen_needs_a_further_band_and_an_enemy_to_catch():
    scene = axiom(BLAST | {"condition": "prone"})
    assert offered(scene, "it Foe", roll(3, wild=6)) == ("harder", "widen")
    for line in ("!it Foes", "!it Foe range=distant"):
        assert "harder" in scene.open(line, roll(5, wild=6)).text
        scene.do("break")


@pytest.mark.parametrize(("band", "first"), [("far", "critical"), ("distant", "second")])
def test_a_zone_is_widened_only_over_ground_that_is_there(band, first):
    scene = axiom(WALL, places={"ford": {"peak": band}})
    assert scene.open("it", roll(3, wild=6)).prompt.name == first


@pytest.mark.parametrize(
    ("effect", "options"),
    [
        ("bonus_dice", ("double", "another", "advantage")),
        ("threshold_reduction", ("double", "another", "advantage")),
        ("advantage", ("double", "another")),
    ],
)
def test_a_boon_is_offered_advantage_unless_it_is_that(effect, options):
    scene = axiom({"effect": effect, "applies_to": "attack"})
    assert offered(scene, "it Bo", roll(2, wild=6)) == options


def test_critical_advantage_comes_with_the_stated_boon():
    scene = axiom({"effect": "bonus_dice", "applies_to": "attack"})
    scene.do("it Bo", roll(2, wild=6), "advantage").do("next")
    assert [pool(scene, "!club Foe") for _ in range(2)] == ["4d6 with Advantage", "3d6"]
