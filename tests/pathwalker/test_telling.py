"""What the table is told of an exchange and of Dual Combat."""

import pytest
from games import pathwalker, sixes, walker
from scene import Scene, encounter


def test_a_hit_is_told_with_its_damage_and_the_number_to_beat():
    scene = pathwalker().open("axe Foe damage=1", sixes(3))
    assert "Ann hits Foe with axe: 1 damage, 3 to beat." in scene.text


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (["dodge", sixes(3)], "Foe Dodges clear."),
        (["dodge", sixes(2), "no"], "Foe fails to Dodge, which needed 3 or more."),
        (["endure", sixes(3)], "Foe Endures: 2 damage becomes 1."),
        (["endure", sixes(2)], "Foe fails to Endure, which needed 3 or more."),
        (["counter", sixes(3), "take"], "Foe Counters, and turns it on Ann: 2 damage, 3 to beat."),
        (["counter", sixes(1)], "Foe fails to Counter, which needed 2 or more."),
    ],
)
def test_a_defense_is_told_with_its_numbers(script, told):
    assert told in pathwalker().do("axe Foe", sixes(2), *script).text


def test_a_clash_is_told_before_the_gm_settles_it():
    scene = pathwalker().open("spark Foe", sixes(1), "counter", sixes(1))
    assert "The Powers of Foe and Ann clash" in scene.text


def test_dual_combat_is_told_with_all_its_partners_and_so_is_a_gift():
    cast = [walker(name) for name in ("Ann", "Bo", "Cy")]
    scene = Scene(encounter("pathwalker", cast, [walker("Foe", count=2)]), [4], [4], [4])
    pairings = [line.text for line in scene.fight.log() if "Dual Combat" in line.text]
    assert pairings[-1] == "Ann, Bo and Cy fight on in Dual Combat."
    assert "Bo gives Cy 2 actions." in scene.do("Bo: give Cy").text
