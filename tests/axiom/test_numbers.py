"""The game's own numbers, as rulings."""

import pytest
from adepts import BOLT, BURST, axiom, load, lost, pool, roll
from games import budget


def test_primary_actions_in_a_turn():
    scene = axiom(rulings={"actions_per_turn": 2})
    assert budget(scene).startswith("2 Primary Actions, Minor")
    assert budget(scene.do("club Foe", 2)).startswith("Primary Action, Minor")
    scene.do("it Foe", roll(2)).refuses("club Foe", "has used this Turn's Primary Actions")


@pytest.mark.parametrize(
    ("edge", "face", "told"),
    [
        ("", 4, "3d6"),
        ("advantage", 3, "3d6 with Advantage"),
        ("disadvantage", 5, "3d6 with Disadvantage"),
    ],
)
def test_the_face_that_succeeds(edge, face, told):
    line, ruled = f"club Foe edge={edge}" if edge else "club Foe", {"success_face": 4}
    assert pool(axiom(rulings=ruled), line) == told
    assert lost(axiom(rulings=ruled).do(line, [face, face, face - 1])) == 2


def test_base_health_and_defense():
    ruled = {"foe": {"health": None}, "rulings": {"base_health": 5, "base_defense": 2}}
    assert axiom(**ruled)["Foe"].full["health"] == 8
    assert [lost(axiom(**ruled).do("club Foe", successes)) for successes in (2, 3)] == [0, 3]


@pytest.mark.parametrize(("line", "of"), [("it Foe", 6), ("club Foe", 3)])
def test_what_a_critical_multiplies(line, of):
    scene = axiom(rulings={"critical_times": 3, "weapon_criticals": True})
    assert scene.open(line, roll(2, 6, of)).prompt.means["double"].startswith("3 times the damage")
    assert lost(scene.answer("double")) == 6
    assert "A critical for Ann: 3 times the damage." in scene.text


def test_smart_takes_no_critical_that_multiplies_by_one():
    scene = axiom(rulings={"critical_times": 1, "weapon_criticals": True})
    assert scene.open("club Foe", roll(2, 6, 3)).fight.suggestion() == "attack"


@pytest.mark.parametrize(("key", "damage"), [("resists", 0), ("vulnerable", 9)])
def test_resistance_and_vulnerability(key, damage):
    scene = axiom(foe={key: "fire"}, rulings={"resistance": 3, "vulnerable_times": 3})
    assert lost(scene.do("it Foe", roll(3))) == damage


@pytest.mark.parametrize(("successes", "asked"), [(2, False), (3, True)])
def test_the_margin_for_a_condition(successes, asked):
    scene = axiom(BOLT | {"condition": "prone"}, rulings={"condition_margin": 1})
    assert bool(scene.open("it Foe", roll(successes)).prompt) == asked


@pytest.mark.parametrize(("successes", "saved"), [(2, False), (3, True)])
def test_the_usual_save(successes, saved):
    ruled = {"usual_save": 3}
    scene = axiom(BURST, rulings=ruled).do("it Foe", roll(3), "body", successes)
    assert lost(scene) == (1 if saved else 3)
    scene = axiom(BOLT | {"condition": "prone"}, rulings=ruled)
    assert bool(scene.do("it Foe", roll(4), "yes", successes).effects("Foe")) != saved
    hex_ = {"perks": {"hex": {"effect": "dice_penalty", "applies_to": "attack", "save": "wit"}}}
    assert bool(axiom(ann=hex_, rulings=ruled).do("hex Foe", successes).effects("Foe")) != saved
    assert ("Ann Saves" in axiom(rulings=ruled).do("save wit", successes).text) == saved


@pytest.mark.parametrize(("successes", "made"), [(0, False), (1, True)])
def test_rallying_crossing_and_medicine(successes, made):
    scene = axiom(ann={"now": {"clear_used": 3}}, rulings={"fatigue": True, "rally_save": 1})
    assert ("Rallies" in scene.do("rally", successes).text) == made
    scene = axiom({"effect": "barrier"}, rulings={"barrier_save": 1}).do("it", roll(3))
    assert ("Ann Saves" in scene.do("cross", successes).text) == made
    scene = axiom(bo={"now": {"health": 20}}, rulings={"medicine_threshold": 1})
    assert lost(scene.do("medicine Bo", successes, *[[4]] * made), "Bo") == (6 if made else 10)


@pytest.mark.parametrize(
    ("power", "whom", "table", "row"),
    [
        ({"effect": "heal", "range": "near"}, "Bo", "range", "near"),
        ({"effect": "heal", "range": "near", "area": "small"}, "Bo", "burst", "near"),
        ({"effect": "heal", "area": "small"}, "Bo", "area", "small"),
        ({"effect": "resistance", "duration": "scene"}, "Bo", "duration", "scene"),
        ({"effect": "resistance"}, "Bo", "defense", "resistance"),
    ],
)
def test_the_tables_of_thresholds(power, whom, table, row):
    ruling = f"ruling {table}_thresholds.{row} 5"
    assert "it needed 5" in axiom(power).do(ruling).do(f"it {whom}", roll(4)).text
    assert "5 against Threshold 5" in axiom(power).do(ruling).do(f"it {whom}", roll(5)).text
    loaded = load(power).changed(f"{table}_thresholds.{row}=5")
    assert loaded.odds("Ann", "it", whom).explanation.startswith("Threshold 5")
