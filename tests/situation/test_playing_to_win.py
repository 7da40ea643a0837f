"""What `smart` makes of goals, items, conditions and cover. `simple` makes nothing of them."""

import pytest
from duels import GAMES, GOALS, PRINCE, duel
from games import PLACES, walker
from scene import encounter

import fracas

COVER = {"cover": {"against": {"attack": -3}}}
TRACKS = {"pathwalker": "life", "aspect": "hp", "axiom": "health", "greytavern": "body"}


def uses(loaded, name, action, tactics="smart", fights=20):
    used = loaded.simulate(fights, seed=1, tactics=tactics).combatants[name].used
    return used[action].mean if action in used else 0


def first_move(loaded, name="Ann"):
    """What `smart` first does for someone who is first to act, as the log's lines."""
    fight = loaded.start(seed=1)
    return [line for line in fight.do(f"auto {name}") if line.kind != "NotedPrivately"]


def test_assassins_go_for_the_prince():
    def taken(text):
        cast = fracas.loads(text).simulate(60, seed=1, tactics="no plan").combatants
        return cast["Prince"].taken.mean, cast["Asha"].taken.mean + cast["Dov"].taken.mean

    prince, guards = taken(PRINCE + GOALS)
    assert prince > 2 and guards < prince
    prince, guards = taken(PRINCE)
    assert prince < guards


def test_guards_heal_the_one_whom_they_protect():
    party = [
        walker("Ann"),
        walker("Heir", 8, now={"life": 4}, weapons={}, powers={}, path_die="none"),
    ]

    def first_roll(**keys):
        lines = first_move(encounter("pathwalker", party, [walker("Foe")], **keys))
        return next(line.fields["purpose"] for line in lines if line.kind == "Rolled")

    assert (first_roll(), first_roll(goals={"Party": {"protect": "Heir"}})) == ("attack", "heal")


def test_one_who_must_be_taken_alive_is_spared():
    foes = [walker("Foe", 2), walker("Witness", 1)]
    goals = {"Party": {"protect": "Witness", "defeat": "Foe"}}
    loaded = encounter("pathwalker", [walker("Ann", 30)], foes, goals=goals)
    result = loaded.simulate(20, seed=1, choose={"defense": "take"})
    assert (result.combatants["Witness"].taken.mean, result.win.rate) == (0, 1)


@pytest.mark.parametrize("game", ["pathwalker", "aspect", "axiom"])
@pytest.mark.parametrize("key", ["reach", "escape"])
def test_runners_run(game, key):
    places = {"ford": {"bank": "near", "ridge": "distant"}}
    keys = {"places": places, "goals": {"Party": {key: "ridge"}}, "surprised": "Foes"}
    result = duel(game, **keys).simulate(5, seed=1)
    assert result.win.rate == 1 and result.combatants["Foe"].taken.mean <= 1
    assert uses(duel(game, **keys), "Ann", "move", "simple") == 0


def test_a_side_that_holds_lets_the_enemy_come():
    ann, foe = {"powers": {}}, {"at": "ridge", "powers": {}}
    assert uses(duel("pathwalker", ann, foe, places=PLACES), "Ann", "move") > 0
    holding = duel("pathwalker", ann, foe, places=PLACES, goals={"Party": {"hold": 3}})
    assert uses(holding, "Ann", "move") == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_potion_is_drunk_when_hurt_and_not_before(game):
    track = TRACKS[game]
    ann = {"items": {"potion": {"heal": {track: 6}}}}
    if game == "pathwalker":  # So that she has no other heal, and meets no Counter.
        ann |= {"path_die": "none", "weapons": {}, "powers": {}}
    bound = {"conditions": {"bound": {"prevents": "action"}}, "goals": {"Party": {"hold": 2}}}
    hurt = duel(game, ann | {"now": {track: 1}}, {"conditions": "bound"}, **bound)
    assert (uses(hurt, "Ann", "potion"), uses(hurt, "Ann", "potion", "simple")) == (1, 0)
    assert uses(duel(game, ann, {"conditions": "bound"}, **bound), "Ann", "potion") == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_condition_is_inflicted_if_it_helps_and_cured_if_it_hurts(game):
    conditions = {"crippled": {"prevents": "action"}, "damp": {}}
    items = {"net": {"uses": 5, "condition": "crippled"}, "mud": {"condition": "damp"}}
    loaded = duel(game, {"items": items}, conditions=conditions, surprised="Foes")
    assert (uses(loaded, "Ann", "net", fights=5), uses(loaded, "Ann", "mud", fights=5)) == (1, 0)
    weak = {"weak": {"rolls": {"attack": -15}}}
    ann = {"items": {"cure": {"ends": "weak"}}, "conditions": "weak"}
    assert uses(duel(game, ann, conditions=weak, surprised="Foes"), "Ann", "cure", fights=5) == 1


def test_cover_is_taken_by_one_who_can_shoot_from_it():
    def loaded(**ann):
        keys = {"conditions": COVER, "places": PLACES, "ground": {"bank": "cover"}}
        return duel(
            "pathwalker",
            ann,
            {"at": "ridge", "weapons": {}, "conditions": "rooted"},
            **keys | {"conditions": COVER | {"rooted": {"prevents": "move"}}},
        )

    assert uses(loaded(), "Ann", "move") == 1
    moved = next(line for line in first_move(loaded()) if line.kind == "Moved")
    assert moved.fields["place"] == "bank"
    moved = next(line for line in first_move(loaded(powers={})) if line.kind == "Moved")
    assert moved.fields["place"] == "ridge"


def test_cover_on_both_sides_is_no_reason_never_to_fight():
    ann, foe = {"powers": {}, "path_die": "none"}, {"at": "bank", "powers": {}}
    ground = {"ford": "cover", "bank": "cover"}
    keys = {
        "conditions": {"cover": {"against": {"attack": -1}}},
        "places": PLACES,
        "ground": ground,
    }
    assert duel("pathwalker", ann, foe, **keys).simulate(10, seed=1).draws.rate == 0


def test_the_prince_keeps_out_of_the_way_where_he_can():
    goals = "goals: {Party: {protect: [Prince], hold: 1}, Assassins: {defeat: [Prince]}}\n"
    cornered = fracas.loads(PRINCE + goals).simulate(40, seed=1)
    free = fracas.loads(PRINCE + goals + "places: {hall: {tower: far}}").simulate(40, seed=1)
    assert (cornered.win.rate < 0.5, free.win.rate) == (True, 1)
