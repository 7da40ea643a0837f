"""Medicine, perks that heal, and powers that remove a condition."""

import pytest
from adepts import again, axiom, load, lost, pool, roll
from games import PLACES

import fracas

HEAL = {"effect": "heal"}
MEDIC = {"talents": {"medicine": 2}}
HURT = {"now": {"health": 10}}


def test_medicine_is_wit_and_medicine_with_disadvantage_in_a_fight():
    odds = axiom(ann=MEDIC, bo=HURT).fight.odds("medicine Bo")
    assert odds.dice == "5d6 with Disadvantage (Wit 3 + Medicine 2)"
    assert pool(axiom(bo=HURT), "medicine Bo") == "3d6 with Disadvantage"


@pytest.mark.parametrize(
    ("patient", "script", "left"),
    [("Bo", (1,), 20), ("Bo", (2, [3, 4]), 13), ("Ann", (2,), 20), ("Ann", (3, [1, 2, 3]), 14)],
)
def test_medicine_needs_two_or_on_oneself_three_and_heals_a_die_a_success(patient, script, left):
    scene = axiom(ann=MEDIC | HURT, bo=HURT).do(f"medicine {patient}", *script)
    assert lost(scene, patient) == left
    scene.refuses("club Foe", "Primary Action")


def test_a_patient_has_one_try_a_day_whoever_makes_it():
    scene = axiom(ann=MEDIC, bo=HURT).do("medicine Bo", 0).do("next")
    scene.refuses("medicine", "Bo has had Medicine today")
    scene.refuses("medicine Ann", "Ann is not hurt")
    scene.do("end").do("rest").refuses("Ann: medicine Bo", "today")
    assert lost(scene.do("rest long").do("Ann: medicine Bo", 2, 2), "Bo") == 12


def test_after_the_fight_anyone_can_give_medicine_and_with_no_disadvantage():
    scene = axiom(ann=MEDIC | HURT, bo=HURT).do("club Foe", 0).do("damage Foe, Imp 30")
    assert pool(scene, "Ann: medicine Bo") == "5d6"
    scene.fight.seat("Bo").do("medicine Ann")
    assert lost(scene.answer(2, 7), "Ann") == 13
    scene.refuses("Bo: club Ann", "only heals, cures and items")


def test_medicine_gets_the_fallen_up_but_only_from_close_by():
    scene = axiom(bo={"at": "bank"}, places=PLACES).do("damage Bo 30")
    scene.refuses("medicine Bo", "reaches only close")
    assert scene.do("move bank").do("medicine Bo", 2, 5)["Bo"].status == "standing"


def test_a_sheets_own_action_called_medicine_stays_what_it_was():
    scene = axiom(ann={"powers": {"Medicine": HEAL}}, bo=HURT)
    assert lost(scene.do("medicine Bo", roll(2)), "Bo") == 18


@pytest.mark.parametrize("tactics", ["smart", "random"])
def test_the_tactics_leave_medicine_to_those_with_the_talent(tactics):
    def uses(talents):
        loaded = load(ann={"wit": 9, "talents": talents}, bo={"now": {"health": 3}})
        return loaded.simulate(10, seed=1, jobs=1, tactics=tactics).combatants["Ann"].used

    assert "medicine" in uses({"medicine": 9}) and "medicine" not in uses({})


def test_a_perk_can_heal_and_renew_with_the_scene():
    perks = {"wind": {"effect": "heal", "heal": "1d6+1", "per": "scene"}}
    scene = axiom(ann=HURT | {"perks": perks}, bo=HURT).do("wind", [4])
    again(scene).refuses("wind Bo", "no use of wind left in this scene")
    scene.do("scene").do("wind Bo", [1])
    assert (lost(scene, "Ann"), lost(scene, "Bo")) == (15, 18)


@pytest.mark.parametrize(
    ("perk", "why"),
    [
        (HEAL, "Say how much it heals"),
        ({"effect": "advantage", "applies_to": "attack", "heal": 2}, "`heal` does nothing"),
    ],
)
def test_a_perks_amount_goes_with_its_effect(perk, why):
    with pytest.raises(fracas.EncounterError, match=why):
        load(ann={"perks": {"wind": perk}})


@pytest.mark.parametrize(
    ("name", "needed"),
    [("minor wit", 2), ("moderate wit", 3), ("major wit", 4), ("blinded", 2), ("doomed", 4)],
)
def test_a_power_removes_a_condition_against_its_severity_and_one_in_place_of_healing(name, needed):
    doomed = {"doomed": {"rolls": {"attack": -1}, "severity": "major"}}
    scene = axiom(HEAL, bo=HURT, art={"thresholds": {"heal": 1}}, conditions=doomed)
    line = f'!it Bo removes="{name}"'
    assert scene.do(f"tag Bo {name}").do(line, roll(needed - 1)).effects("Bo") == [name]
    assert (scene.do(line, roll(needed)).effects("Bo"), lost(scene, "Bo")) == ([], 20)


def test_the_worst_is_the_most_severe_that_does_harm():
    scene = axiom(HEAL | {"removes": "worst"}, bo={"conditions": ["cover"]})
    scene.refuses("it Bo", "Bo has no condition to remove")
    scene.do("tag Bo blinded").do("tag Bo moderate wit").do("it Bo", roll(3))
    assert scene.effects("Bo") == ["cover", "blinded"]
    assert scene.do("!it Bo", roll(2)).effects("Bo") == ["cover"]


def test_what_cannot_be_removed_is_refused():
    scene = axiom(HEAL, places=PLACES, ground={"ford": ["exhausted"]})
    scene.refuses("it Bo removes=exhausted", "no condition 'exhausted' to remove")
    scene.refuses("it Bo removes=blindd", "slip for 'blinded'")
    for power, why in (
        (HEAL | {"removes": "blindd"}, "Did you mean 'blinded'"),
        (HEAL | {"removes": "wit", "area": "small"}, "from one target"),
        ({"effect": "attack", "removes": "wit"}, "`removes` does nothing"),
    ):
        with pytest.raises(fracas.EncounterError, match=why):
            load(power)


def test_plain_healing_leaves_a_major_condition():
    scene = axiom(HEAL).do("tag Bo major wit").do("tag Bo moderate speed")
    assert scene.do("it Bo", roll(5)).effects("Bo") == ["major wit"]


def test_smart_removes_a_condition_that_is_worth_it():
    def uses(conditions):
        bo = {"body": 9, "conditions": conditions}
        loaded = load(HEAL | {"removes": "worst"}, {"body": 1}, bo=bo)
        return loaded.simulate(5, seed=1, jobs=1).combatants["Ann"].used

    assert "it" in uses(["major body"]) and "it" not in uses([])
