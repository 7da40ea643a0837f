"""Effects that differ have names that differ, in the log and in the order."""

import pytest
from adepts import BOLT, again, axiom, pool, roll
from games import PLACES

import fracas
from fracas.analysis.simulation.arena import Arena

ZONE = {"effect": "protective_zone", "applies_to": "power"}


def test_an_enemys_disadvantage_is_not_told_as_the_zone_itself():
    scene = axiom(ZONE, foe={"at": "ridge"}, imp={"at": "ridge"}, places=PLACES).do("it", roll(3))
    assert "Ann now has it until the scene ends." in scene.text
    scene.do("move Foe ford", 1)
    assert "Foe now has it (disadvantage) until the scene ends." in scene.text
    assert scene.do("untag Foe it").effects("Foe") == []


def test_the_halves_of_a_power_keep_their_names_wherever_they_land():
    scene = axiom({"effect": ["bonus_dice", "dice_penalty"], "applies_to": "attack"})
    scene.do("it Foe", roll(3), 0)
    assert (scene.effects("Ann"), scene.effects("Foe")) == (["it"], ["it (dice penalty)"])


def test_the_only_thing_that_a_power_leaves_has_its_name():
    scene = axiom({"effect": ["attack", "dice_penalty"], "applies_to": "attack"})
    assert scene.do("it Foe", roll(3), 0).effects("Foe") == ["it"]


def test_a_criticals_advantage_is_not_the_boon_and_ends_in_its_own_words():
    scene = axiom({"effect": "bonus_dice", "applies_to": "attack"})
    scene.do("it Bo", roll(2, wild=6), "advantage").do("next")
    assert scene.effects("Bo") == ["it", "it (advantage)"]
    assert pool(scene, "club Foe") == "4d6 with Advantage"
    assert "Bo no longer has it.\nBo no longer has it (advantage)." in scene.text


def test_advantage_against_one_target_is_not_that_against_another():
    scene = axiom(BOLT).do("it Foe", roll(2, wild=6), "advantage")
    assert again(scene).do("it Imp", roll(2, wild=6), "advantage").effects("Ann") == [
        "it",
        "it (2)",
    ]
    assert again(scene).do("it Foe", roll(2)).effects("Ann") == ["it (2)"]


def test_two_powers_of_one_name_on_one_holder():
    theirs = {"powers": {"it": {"effect": "disadvantage", "applies_to": "attack"}}}
    scene = axiom({"effect": "advantage", "applies_to": "attack"}, foe=theirs).do("it Bo", roll(2))
    assert scene.do("!Foe: it Bo", roll(2), 0).effects("Bo") == ["it", "it (disadvantage)"]


def test_a_power_that_is_named_like_a_condition():
    scene = axiom(ann={"powers": {"prone": {"effect": "dice_penalty", "applies_to": "attack"}}})
    scene.do("prone Foe", roll(2), 0).do("tag Foe prone")
    assert scene.effects("Foe") == ["prone (dice penalty)", "prone"]


def test_improvised_zones_can_be_dismissed_one_at_a_time():
    scene = axiom().do("improvise effect=barrier", "yes", roll(3))
    scene.do("!improvise effect=ward_field", "yes", roll(4))
    scene.do('dismiss power="improvised power (barrier)"')
    assert scene.effects("Ann") == ["improvised power (ward field)"]


@pytest.mark.parametrize("example", ["thorn-abbot", "docking-ring"])
def test_in_random_fights_a_name_stands_for_one_kind_of_effect(example):
    kinds = {}

    class Watching(Arena):
        def tell(self, event):
            for effect in self.state.effects:
                kinds.setdefault(effect.name, set()).add(effect.kind)

    trial = fracas.load(f"example:{example}")._trial("random", None)
    arena = Watching(trial.opening(), trial.tactics())
    for number in range(20):
        arena.fight(1, number)
    assert any(name.endswith(")") for name in kinds)
    assert {name: len(found) for name, found in kinds.items()} == dict.fromkeys(kinds, 1)
