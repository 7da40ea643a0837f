"""The log gives each result, with the numbers that decided it."""

from adepts import BOLT, BURST, again, axiom, roll


def told(scene, kind):
    """The one line of a kind that the last input added."""
    (line,) = (line.text for line in scene.told if line.kind == kind)
    return line


def test_an_attack_is_told_against_defense_and_another_power_against_its_threshold():
    scene = axiom(BOLT, {"powers": {"ward": {"effect": "ward"}}})
    assert "needed 2" in told(scene.do("club Foe", 1), "Missed")
    assert "3 against 2" in told(scene.do("!club Foe", 3), "Hit")
    assert "needed 2" in told(scene.do("!it Foe", roll(1)), "Missed")
    assert "needed 4" in told(scene.do("!ward Bo", roll(3)), "Failed")
    assert "Ward cancels it" in told(scene.do("!ward Bo", roll(4)).do("!it Bo", roll(2)), "Warded")


def test_each_step_from_damage_to_health_is_told():
    foe = {"vulnerable": "fire", "resists": "fire", "powers": {"shield": {"effect": "absorption"}}}
    scene = axiom(BURST, foe=foe).do("it Foe", roll(6, wild=5), "body", 2, "yes", roll(5))
    assert "Foe Saves against it (Threshold 2)" in told(scene, "SaveMade")
    assert [line.text for line in scene.told if line.kind == "Adjusted"] == [
        "Foe: 6 damage becomes 3, by the Save.",
        "Foe: 3 damage becomes 6, by vulnerability.",
        "Foe: 6 damage becomes 4, by Resistance.",
    ]
    assert "4 damage" in told(scene, "Incoming")
    assert "takes 4 off" in told(scene, "Absorbed")


def test_resistance_and_absorption_are_told_as_far_as_they_went():
    imp = {"powers": {"shield": {"effect": "absorption"}}}
    scene = axiom(BURST | {"save": "body"}, foe={"resists": "fire"}, imp=imp)
    assert "1 damage becomes 0" in scene.do("it Foe", roll(3), 2).text
    assert "takes 1 off" in told(scene.do("!club Foe", 3, "yes", roll(1)), "Absorbed")
    again(scene, 3).do("!Bo: club Foe", 3, "yes", roll(0))
    assert "needed 1" in told(scene, "Failed")


def test_a_rally_a_perk_and_a_change_of_zone_are_told():
    perks = {"cheer": {"effect": "advantage", "applies_to": "attack"}}
    ann = {"now": {"clear_used": 3}, "perks": perks}
    scene = axiom({"effect": "barrier"}, ann, rulings={"fatigue": True}).do("rally", 3)
    assert (told(scene, "Rallied"), told(scene, "FatigueChanged")) == (
        "Ann Rallies.",
        "Ann is Clear.",
    )
    assert "cheer on Bo" in told(scene.do("!cheer Bo"), "PerkUsed")
    assert "Bo is now inside" in told(scene.do("!it", roll(3)).do("admit Bo"), "Crossed")


def test_a_roll_lists_the_sources_that_give_it_dice():
    scene = axiom(ann={"body": 0, "talents": {"strike": 2}})
    assert "(Body 0 + Strike 2)" in scene.open("club Foe").prompt.text
    assert "(Wit 3 + Art 3)" in scene.answer(0).open("!it Foe").prompt.text


def test_a_pool_is_of_d6s_and_shows_its_wild_die_apart():
    scene = axiom().open("club Foe")
    assert scene.prompt.dice == (6, 6, 6)
    assert "[Wild 2 | 5 4] = 1 success" in scene.answer([2, 5, 4]).text


def test_the_threshold_of_two_effects_is_explained_by_both():
    scene = axiom().open("improvise effect=barrier,heal radius=far")
    assert "Threshold 5: the higher of (far barrier 4) and (close range 2), +1" in scene.text
