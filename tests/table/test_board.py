"""What a board is drawn from: distances, zones, reach and the cost of each move."""

import json

import pytest
from adepts import ART, adept
from games import PLACES, fighter, walker
from scene import ENCOUNTERS

import fracas
from fracas.play.telling.audience import Audience
from fracas.play.telling.pictures import as_json, public_picture

WALL = {"wall": {"effect": "barrier", "radius": "near"}}


def begun(game, party, foes, **keys):
    """It is the turn of the first of the party."""
    data = {"ruleset": game, "places": PLACES, "sides": {"Party": party, "Foes": foes}, **keys}
    fight = fracas.loads(json.dumps(data)).start(seed=1)
    while fight.view().actor != party[0]["name"]:
        fight.do("next")
    return fight


def axiom(party, foes, **keys):
    return begun("axiom", party, foes, catalog={"traditions": {"art": ART}}, **keys)


def raise_wall(fight, who):
    fight.do(f"dice typed {who}")
    fight.do(f"overrule {who}: wall")
    fight.do(" ".join("5" * len(fight.view().prompt.dice)))


def players(fight):
    seat = [fight._session.live.state.cast[0].uid]
    return public_picture(Audience(fight._session), seat)


def costs(picture):
    ways = picture.hand.ways.items()
    return {place: {w.action: w.cost for w in own if not w.objection} for place, own in ways}


def test_a_walk_costs_what_the_board_says():
    fight = begun("pathwalker", [walker("Ann")], [walker("Orc", at="ridge")])
    assert fight.picture().board.bands == (("ford", "ridge", "far"),)
    assert costs(fight.picture()) == {"bank": {"move": "1 action"}, "ridge": {"move": "2 actions"}}
    fight.do("move bank")
    assert fight.picture().hand.budget == "1 action"
    fight.do("move Ann to ford")
    [way] = fight.picture().hand.ways["ridge"]
    assert (way.cost, way.objection) == ("2 actions", "that takes 2 actions, and Ann has 1")


def test_leaving_a_melee_is_a_risk_that_players_hear_of_only_if_they_see_the_enemy():
    fight = begun("aspect", [fighter("Ann")], [fighter("Orc"), fighter("Imp", at="ridge")])
    risky = {"move": "free, risks an attack", "disengage": "Load +1"}
    assert costs(players(fight))["bank"].items() >= risky.items()
    assert "move" not in costs(players(fight))["ridge"]
    fight.do("hide Orc")
    assert costs(fight.picture())["bank"]["move"] == "free, risks an attack"
    assert costs(players(fight))["bank"]["move"] == "free"
    assert costs(players(fight))["ridge"]["push"] == "Load +1"
    before = fight.view().combatants["Ann"].tracks["load"]
    fight.do("push ridge parting_attack=no")
    assert fight.view().combatants["Ann"].tracks["load"] == before + 1


def test_a_barrier_lies_on_the_places_in_its_radius_and_adds_to_a_move():
    fight = axiom([adept("Ann", WALL)], [adept("Orc", at="ridge")])
    far = "move and Primary Action"
    assert costs(fight.picture()) == {"bank": {"move": "the move"}, "ridge": {"move": far}}
    raise_wall(fight, "Ann")
    for picture in (fight.picture(), players(fight)):
        [zone] = picture.board.zones
        assert (zone.places, zone.barrier) == (("ford", "bank"), True)
        assert zone.does == "It stands between those inside and those outside."
        assert [own.cost for [own] in picture.hand.ways.values()] == [
            "the move",
            f"{far}, and a Save",
        ]


def test_players_see_an_enemys_zone_without_its_rules_and_none_of_the_hidden():
    foes = [adept("Orc", WALL, at="ridge"), adept("Imp", at="bank")]
    fight = axiom([adept("Ann")], foes)
    raise_wall(fight, "Orc")
    assert [(zone.places, zone.does) for zone in players(fight).board.zones] == [
        (("bank", "ridge"), "")
    ]
    fight.do("hide Orc")
    assert players(fight).board.zones == ()
    assert costs(players(fight))["bank"] == {"move": "the move"}
    assert len(fight.picture().board.zones) == 1


def test_a_place_of_the_hidden_is_on_no_players_board_and_their_moves_change_nothing():
    foes = [walker("Orc"), walker("Spy", hidden=True, at="attic")]
    fight = begun("pathwalker", [walker("Ann")], foes)
    fight.do("place attic ford=distant")
    assert ("ford", "attic", "distant") in fight.picture().board.bands
    before = as_json(players(fight))
    assert "attic" not in before
    fight.do("move Spy to ford")
    assert as_json(players(fight)) == before


@pytest.mark.parametrize(
    ("size", "rulings", "catches"), [("small", {}, 2), ("medium", {"medium_area": 5}, 5)]
)
def test_an_area_says_how_many_it_catches(size, rulings, catches):
    powers = {"burst": {"effect": "attack", "area": size, "range": "near"}}
    fight = axiom([adept("Ann", powers)], [adept("Orc")], rulings=rulings)
    actions = {own.name: (own.catches, own.reach) for own in fight.picture().hand.actions}
    assert (actions["burst"], actions["move"][0]) == ((catches, "near"), 0)


def test_there_is_no_board_in_one_place_or_where_nobody_moves_or_once_it_is_over():
    assert begun("pathwalker", [walker("Ann")], [walker("Orc")], places={}).picture().board is None
    text = (ENCOUNTERS / "greytavern.yaml").read_text("utf-8") + "places: {bar: {door: far}}\n"
    assert fracas.loads(text).start(seed=1).picture().board is None
    fight = begun("pathwalker", [walker("Ann")], [walker("Orc")])
    fight.do("damage Orc 99")
    assert (fight.picture().board, players(fight).board) == (None, None)
