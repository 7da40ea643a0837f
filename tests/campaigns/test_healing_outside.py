"""Heals, cures and items once no fight is on."""

import pytest
from campaigning import PARTY, WOLF, begun, encounter, lives, on_the_field, play
from games import fighter
from scene import encounter as made

import fracas
from fracas import IllegalError, ObjectionError


def after_a_fight(**keys):
    fight = encounter("One", **keys).start(seed=1)
    return play(fight, "damage Asha 9", "damage Wolf 99", "dice typed")


def test_heals_need_no_turn_no_actions_and_no_overrule():
    fight = after_a_fight(more="rulings: {heals_per_fight: 1}")
    for life in (2, 3, 4, 5):
        play(fight, "Bo: heal Asha", "1")
        assert on_the_field(fight)["Asha"] == life
    assert "Overruled" not in [line.kind for line in fight.log()]
    assert fight.view().winner == "Party"


def test_the_healer_walks_over():
    party = PARTY.replace("life: 8", "life: 8, at: hill")
    fight = after_a_fight(party=party, more="places: {ford: {hill: distant}}")
    assert "Asha" in next(own for own in fight.actions("Bo") if own.name == "heal").targets
    assert fight.view().combatants["Bo"].place == "hill"
    assert on_the_field(play(fight, "Bo: heal Asha", "2"))["Asha"] == 3


def test_an_item_is_used_up_and_no_further():
    campaign = play(begun(), "damage Bo 7", "Asha: potion Bo", "Asha: potion Bo")
    assert lives(campaign)["Bo"] == 7
    with pytest.raises(ObjectionError, match="no potion left"):
        campaign.do("Asha: potion Bo")


def test_only_heals_and_items_are_offered_and_allowed():
    campaign = begun()
    assert [own.name for own in campaign.now().actions("Asha")] == ["heal", "potion"]
    with pytest.raises(ObjectionError, match="only heals"):
        campaign.do("Asha: axe Bo")
    with pytest.raises(IllegalError, match="only heals"):
        campaign.now().seat("Asha").do("axe Bo")


def test_one_who_is_down_cannot_heal_but_can_be_healed():
    campaign = play(begun(), "damage Asha 10")
    with pytest.raises(ObjectionError, match="not standing"):
        campaign.do("Asha: potion")
    campaign.now().seat("Bo").do("heal Asha")
    assert campaign.now().view().combatants["Asha"].status == "standing"


def test_a_spell_can_be_cast_again_whatever_load_it_left():
    mend = {"mend": {"aspect": "control", "heal": "1", "cost": 5}}
    party = [fighter("Ann", spells=mend), fighter("Bo", now={"hp": 1})]
    campaign = fracas.new_campaign(made("aspect", party, [fighter("Foe")]))
    play(campaign, *["Ann: mend Bo"] * 3)
    assert campaign.view().characters[1].tracks["hp"] == 4


def test_medicine_has_no_disadvantage_and_is_still_once_a_day_across_fights():
    sheet = {"body": 2, "speed": 2, "wit": 3, "health": 12}
    party = [{"name": "Ann", **sheet}, {"name": "Bo", **sheet, "now": {"health": 1}}]
    loaded = made("axiom", party, [{"name": "Foe", **sheet}])
    campaign = fracas.new_campaign(loaded)
    ended = play(loaded.start(seed=1), "end")
    odds = [fight.odds("Ann: medicine Bo").after["Bo"] for fight in (campaign.now(), ended)]
    assert odds[0] == odds[1] != loaded.odds("Ann", "medicine", "Bo").after["Bo"]
    campaign.do("Ann: medicine Bo")
    play(campaign.start(loaded), "set Bo health=1", "end")
    with pytest.raises(ObjectionError, match="Medicine today"):
        campaign.do("Ann: medicine Bo")


def test_no_wolf_is_healed():
    with pytest.raises(ObjectionError, match="not on Bo's side"):
        after_a_fight(foes=WOLF).do("Bo: heal Wolf")
