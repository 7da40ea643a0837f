"""Counts that are rolled, at the table."""

import json

import pytest
from games import fighter
from scene import ENCOUNTERS, encounter

import fracas
from fracas.api import rosters
from fracas.play.telling import pictures

ANN = fighter("Ann")


def pond(count="1d4", *others, **keys):
    return encounter("aspect", [ANN], [fighter("Newt", count=count, **keys), *others])


def typed(loaded, *lines, **options):
    """With these lines, and then any initiative left to Fracas."""
    fight = loaded.start(typed_dice=True, seed=1, **options)
    for line in lines:
        fight.do(line)
    while fight.view().prompt:
        fight.do("")
    return fight


def cast(fight):
    return sorted(fight.view().combatants)


@pytest.mark.parametrize("face", [1, 2, 4])
def test_the_gm_is_asked_for_real_dice_and_so_many_come(face):
    fight = pond("1d4+1").start(typed_dice=True)
    prompt = fight.view().prompt
    assert (prompt.who, prompt.name, prompt.dice) == (None, "the count of Newt", (4,))
    assert cast(fight) == ["Ann"]
    with pytest.raises(fracas.MalformedError, match="cannot show '5'"):
        fight.do("5")
    (line,) = fight.do(str(face))
    assert line.text.startswith("Roll for the count of Newt, 1d4 + 1: ")
    assert line.text.endswith(f"= {face + 1} (typed)")
    assert cast(fight) == ["Ann", *(f"Newt {n}" for n in range(1, face + 2))]


def test_a_seed_gives_one_count_and_other_seeds_give_the_others():
    counts = [[len(cast(pond().start(seed=n))) - 1 for n in range(30)] for _ in range(2)]
    assert counts[0] == counts[1]
    assert set(counts[0]) == {1, 2, 3, 4}


def test_the_roll_is_resumed_imported_and_undone_and_an_undo_is_no_new_roll():
    pond("1d20").start(typed_dice=True, seed=3, save="pond")
    fight = fracas.import_fight(fracas.resume("pond").export("json"))
    fight.do("")
    rolled = cast(fight)
    assert cast(fracas.resume(fight.name)) == rolled != ["Ann"]
    fight.do("undo")
    assert cast(fight) == ["Ann"]
    fight.do("")
    assert cast(fight) == rolled
    fight.do("overrule roll 1")
    assert cast(fight) == ["Ann", "Newt 1"]


def test_those_who_never_came_are_nowhere():
    fight = typed(pond(), "2")
    for line in ("enter Newt 3", "damage Newt 4, 1", "remove Newt 3", "tag Ann wet until Newt 3"):
        with pytest.raises(fracas.FracasError):
            fight.do(line)
    roster = rosters.roster(fight, fight.view().combatants["Newt 1"].side, "csv")
    assert roster.splitlines()[1:] == [b"Newt,9,10,control,1d8,slashing,2,5,3,2"]
    fight.do("damage Newts 99")
    assert fight.view().outcome.endswith(": defeated.")
    shown = fight.export() + pictures.as_json(pictures.picture(fight._session, 1, ""))
    assert ["Newt 2" in shown, "Newt 3" in shown, "Newt 4" in shown] == [True, False, False]


def test_later_ones_are_numbered_on_from_those_who_came():
    fight = typed(pond(), "2")
    fight.do("dice rolled")
    fight.do("add Newt")
    fight.do("damage Newt 3, 1")
    assert fight.view().combatants["Newt 3"].tracks["hp"] == 8
    assert cast(fracas.import_fight(fight.export("json"))) == ["Ann", "Newt 1", "Newt 2", "Newt 3"]


def test_on_a_zero_none_come():
    alone = typed(pond("1d4-1"), "1")
    assert (cast(alone), alone.view().winner) == (["Ann"], next(iter(pond().sides)))
    helped = typed(pond("1d4-1", fighter("Toad")), "1")
    assert (cast(helped), helped.view().outcome) == (["Ann", "Toad"], None)


def test_only_those_who_were_rolled_arrive_later():
    fight = typed(pond(arrives=2), "2")
    assert fight.view().combatants["Newt 2"].status == "expected"
    fight.do("dice rolled")
    arrivals = [line.text for line in fight.do("next") if line.kind == "Arrived"]
    assert arrivals == ["Newt 1 joins the fight.", "Newt 2 joins the fight."]


@pytest.mark.parametrize(
    "line",
    ["add 1d4 Newt", "add 1d4 newts", "add Newt x1d4", 'add Newt count="1d4"', "add d4 Newt"],
)
def test_add_rolls_too(line):
    fight = typed(pond(2))
    fight.do(line)
    assert cast(fight) == ["Ann", "Newt 1", "Newt 2"]
    fight.do("2")
    while fight.view().prompt:
        fight.do("")
    rows = fight.view().combatants
    assert sorted(rows) == ["Ann", "Newt 1", "Newt 2", "Newt 3", "Newt 4"]
    assert all(row.initiative for row in rows.values())


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("2 Newts", ["Newt 2", "Newt 3"]),
        ("2d1 Rat use=Newt", ["Rat 1", "Rat 2"]),
        ("3 Stooges use=Newt", ["3 Stooges"]),
        ("Rex D4 use=Newt", ["Rex D4"]),
        ("D20 Golem use=Newt", ["D20 Golem"]),
    ],
)
def test_add_tells_a_count_from_a_name(words, names):
    fight = pond(1).start(seed=1)
    fight.do(f"add {words}")
    assert cast(fight) == sorted(["Ann", "Newt", *names])


def test_an_added_wave_comes_in_its_round():
    fight = pond(1).start(seed=1)
    fight.do("add 2d1 Newt arrives=3")
    while fight.view().round < 3:
        assert fight.view().combatants["Newt 3"].status == "expected"
        fight.do("next")
    assert fight.view().combatants["Newt 3"].status == "standing"


def test_a_count_is_still_rolled_if_the_fight_is_ended_first_and_goes_on():
    fight = typed(pond("1d4", fighter("Toad")), "end", "add Toad", "", "", "", "3")
    assert cast(fight) == ["Ann", "Newt 1", "Newt 2", "Newt 3", "Toad", "Toad 2"]


def test_nothing_is_rolled_for_a_side_that_has_left():
    loaded = pond("1d4", fighter("Toad"))
    fight = typed(loaded, f"flee {list(loaded.sides)[1]}")
    assert "Newt" not in fight.export()
    assert fight.view().outcome


def test_a_party_that_was_rolled_goes_on_as_it_is():
    loaded = encounter("aspect", [ANN, fighter("Guard", count="1d4")], [fighter("Toad")])
    first = typed(loaded, "2")
    first.do("damage Guard 2, 1")
    for later in (loaded, encounter("aspect", [ANN], [fighter("Toad")])):
        fight = later.start(after=first)
        assert cast(fight) == ["Ann", "Guard 1", "Guard 2", "Toad"]
        assert fight.view().combatants["Guard 2"].tracks["hp"] == 8
        assert "count of" not in fight.export()


def test_a_rest_is_only_for_those_who_came():
    guards = fighter("Guard", count="1d4", now={"hp": 1})
    fight = typed(encounter("aspect", [ANN, guards], [fighter("Toad")]), "1")
    fight.do("end")
    fight.do("rest")
    assert "Guard 1" in fight.log()[-1].text
    assert "Guard 2" not in fight.export()


def test_an_export_that_lacks_some_of_a_rolled_count_is_refused():
    data = json.loads(pond().start(seed=1).export("json"))
    data["entries"][0]["setup"]["members"][1]["count_dice"] = "1d6"
    with pytest.raises(fracas.MalformedError, match="cut short"):
        fracas.import_fight(json.dumps(data))


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
@pytest.mark.parametrize("tactics", ["smart", "simple", "random"])
def test_no_game_or_tactics_brings_in_one_who_never_came(game, tactics):
    loaded = fracas.load(ENCOUNTERS / f"{game}.yaml")
    kinds = [loaded._setup.members[at].kind for at in (0, -1)]
    loaded = loaded.changed(*(f"{kind}.count=1d3" for kind in kinds))
    fewer = 0
    for seed in range(3):
        fight = loaded.start(seed=seed, auto=True, tactics=tactics)
        absent = {name for side in loaded.sides.values() for name in side} - set(cast(fight))
        assert fight.view().outcome
        assert [name for name in absent if name in fight.export()] == []
        fewer += len(absent)
    assert fewer


def test_only_those_who_came_take_a_rest():
    sheet = {"body": 2, "speed": 2, "wit": 2, "talents": {"fortitude": 1}, "now": {"health": 1}}
    loaded = encounter(
        "axiom", [{"name": "Corm", "count": "1d8", **sheet}], [{"name": "Bo", **sheet}]
    )
    fight = typed(loaded, "2")
    fight.do("end")
    fight.do("rest long rest")
    asked = []
    while prompt := fight.view().prompt:
        asked.append(prompt.who)
        fight.do("")
    assert set(asked) == {"Corm 1", "Corm 2"}


def test_a_count_is_not_said_to_be_an_action_to_break_off():
    with pytest.raises(fracas.IllegalError, match=r"yet to roll. Do that first\.$"):
        pond().start(typed_dice=True).do("next")
