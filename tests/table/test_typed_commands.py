"""Commands as data, and the language as one way to make them."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from games import PLACES, pathwalker, sixes, walker
from scene import Scene, encounter

import fracas
from fracas.play.commands import KINDS, read_command
from fracas.play.commands.attendance import Attend
from fracas.play.commands.history import Typed
from fracas.play.commands.joining import RemoveAction, SaveAction


def melee(**options):
    party = [walker("Ann", at="ford"), walker("Bo", at="ford")]
    foes = [walker("Orc", count=2, at="ford"), walker("Wolf", arrives=3, at="ridge")]
    loaded = encounter("pathwalker", party, foes, places=PLACES)
    scene = Scene(loaded, typed_dice=False, **options)
    while scene.view.actor != "Ann":
        scene.do("next")
    return scene


def state(fight):
    return fight.view(), fight.log()


SAME = [
    ([], "axe orc 2", {"action": "axe", "targets": ["Orc 2"]}),
    ([], "!Bo: axe o1", {"action": "axe", "actor": "Bo", "targets": ["Orc 1"], "overrule": True}),
    ([], "move bank", {"action": "move", "place": "bank"}),
    (["dice typed", "axe o1"], "6 6 1 1", {"dice": "6 6 1 1"}),
    (["dice typed", "axe o1", "6666"], "dodge", {"answer": "dodge"}),
    (["dice typed", "axe o1", "6666"], "damage=1", {"aside": ["damage", 1]}),
    (["dice typed", "axe o1", "6666"], "overrule roll 1 1 1 1", {"overrule_roll": "1 1 1 1"}),
    (["dice typed", "axe o1"], "break", {"break_off": True}),
    (["dice typed", "axe o1", "6666"], "undo action", {"undo": "action"}),
    (["note a"], "undo", {"undo": "input"}),
    (["note a", "undo"], "redo", {"redo": True}),
    ([], "next", {"end_turn": True}),
    ([], "order Ann after Orc 1", {"reorder": "Ann", "after": "Orc 1"}),
    ([], "end", {"end_fight": True}),
    ([], "scene", {"end_scene": True}),
    (["damage Ann 2", "end"], "rest", {"rest": ""}),
    ([], "damage Orcs 1d4", {"damage": "1d4", "targets": ["Orc 1", "Orc 2"]}),
    (["damage Bo 5"], "restore Bo 3", {"restore": 3, "targets": ["bo"], "track": "life"}),
    ([], "set Bo might += 1", {"set": {"might": "+=1"}, "targets": ["Bo"]}),
    ([], "hide Orc 1", {"set": {"hidden": True}, "targets": ["Orc 1"]}),
    ([], "ruling endure_rounding down", {"ruling": "endure_rounding", "value": "down"}),
    (
        [],
        "tag Bo on fire until end of Ann",
        {"tag": ["on fire"], "targets": ["Bo"], "until": "next turn end", "of": "Ann"},
    ),
    (["tag Bo wet"], "untag Bo w", {"untag": ["wet"], "targets": ["Bo"]}),
    ([], "define mud: -1 attack", {"define": "mud", "rules": {"rolls": {"attack": -1}}}),
    (
        [],
        "tag Bo mired cannot move",
        {"tag": ["mired"], "targets": ["Bo"], "rules": {"prevents": "move"}},
    ),
    ([], "ground ford cover", {"ground": "ford", "conditions": ["cover"]}),
    ([], "goal Party hold 3", {"goal": "Party", "keys": {"hold": 3}}),
    ([], "item Bo salve heals 2", {"item": "salve", "targets": ["Bo"], "keys": {"heal": 2}}),
    (["item Ann salve heals 2"], "hand salve to Bo", {"hand_over": "salve", "to": "Bo"}),
    ([], "add Orc x2", {"add": "Orc", "keys": {"count": 2}}),
    ([], "enter Wolf", {"enter": ["Wolf"]}),
    ([], "flee Foes", {"leave": "flee", "sides": ["Foes"]}),
    ([], "move Bo ridge", {"move": ["Bo"], "place": "ridge"}),
    ([], "place mill ford=far", {"new_place": "mill", "distances": {"ford": "far"}}),
    ([], "rename Orc 2 Snik", {"rename": "Orc 2", "to": "Snik"}),
    ([], "side Orc 2 Party", {"side": "Party", "targets": ["Orc 2"]}),
    (["dice typed Party"], "dice rolled Bo", {"real_dice": False, "targets": ["Bo"]}),
    ([], "auto Foes", {"auto": True, "sides": ["Foes"]}),
    ([], "always defense=dodge", {"always": ["defense", "dodge"]}),
    ([], "ask damage for Ann", {"ask": "damage", "targets": ["Ann"]}),
    (["ask damage for Ann"], "forget damage for Ann", {"forget": "damage", "targets": ["Ann"]}),
    ([], "secret a trap", {"note": "a trap", "secret": True}),
    ([], "roll 2d6", {"roll": "2d6"}),
]


@pytest.mark.parametrize(("before", "line", "command"), SAME, ids=[row[1] for row in SAME])
def test_a_command_does_what_its_line_does(before, line, command):
    typed, given = melee().fight, melee().fight
    for earlier in before:
        typed.do(earlier), given.do(earlier)
    start = state(given)
    typed.do(line), given.apply(command)
    assert state(given) == state(typed) != start
    assert not re.search("[0-9a-f]{8}", given.undoes or "")


def test_every_kind_of_command_is_tried_and_in_the_manual():
    elsewhere = {Typed, SaveAction, RemoveAction, Attend}
    assert {type(read_command(row[2])) for row in SAME} | elsewhere == set(KINDS)
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    assert [key for kind in KINDS for key in kind.model_fields if f"`{key}`" not in manual] == []


def test_an_id_does_for_a_name():
    scene = melee()
    scene.fight.apply({"damage": 3, "targets": [scene["Orc 2"].id]})
    assert scene["Orc 2"].tracks["life"] == 7


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ({}, "holds no command"),
        ({"end_turn": False, "line": None}, "holds no command"),
        ({"damge": 3, "targets": ["Bo"]}, "Did you mean 'damage'"),
        ({"damage": 3, "target": ["Bo"]}, "Did you mean 'targets'"),
        ({"damage": 3}, "targets: Field required"),
        ({"damage": 3, "note": "x"}, "Give one at a time"),
        ({"damage": 1.5, "targets": ["Bo"]}, "damage: Input should be"),
        ({"damage": 3, "targets": "Bo"}, "targets: Input should be a valid list"),
        ({"damage": 3, "targets": ["B"]}, "no combatant called 'B'"),
        ({"damage": 3, "targets": ["Bo", "bo"]}, "named twice"),
        ({"damage": 3, "targets": ["Bo"], "track": "mana"}, "no track of health called"),
        ({"action": "ax", "targets": ["Orc 1"]}, "no action 'ax'"),
        ({"action": "axe"}, "needs a target"),
        ({"action": "axe", "targets": ["Orc 1", "Orc 2"]}, "takes one target"),
        ({"action": "axe", "targets": ["Orc 1"], "place": "bank"}, "takes no place"),
        ({"action": "move", "place": "bank", "targets": ["Bo"]}, "takes no target"),
        ({"answer": "dodge"}, "not what is being asked"),
        ({"dice": "6"}, "not what is being asked"),
        ({"tag": ["wet"], "targets": ["Bo"], "times": 2}, "needs `until`"),
        ({"tag": ["wet"], "targets": ["Bo"], "until": "scene", "of": "Ann"}, "whose turn"),
        ({"reorder": "Ann"}, "one of `before` and `after`"),
        ({"leave": "flee"}, "Say who leaves"),
        ({"auto": True, "targets": []}, "leave out `targets`"),
        ({"rest": "", "targets": [], "overrule": True}, "leave out `targets`"),
        ({"note": "x" * 2001}, "at most 2000"),
        ("next", "A command is a mapping"),
    ],
)
def test_a_command_that_is_not_whole_is_refused_and_changes_nothing(command, why):
    fight = melee().fight
    before = fight.version, state(fight)
    with pytest.raises(fracas.FracasError, match=why):
        fight.apply(command)
    assert (fight.version, state(fight)) == before


def test_text_in_a_command_stays_text():
    scene = melee()
    name = 'Al, "the Axe": x=1'
    scene.fight.apply({"rename": "Bo", "to": name})
    scene.fight.apply({"tag": ["owes Ann for 3 days"], "targets": [name]})
    assert scene[name].effects == (("owes Ann for 3 days", ""),)
    assert scene.fight.apply({"note": "a\x1b[2J\ud800"})[0].text == r"Note: a\x1b[2J\ud800"


def test_commands_made_of_random_parts_are_applied_or_refused():
    random, fight = Random(1), melee().fight
    values = [value for _, _, command in SAME for value in command.values()]
    values += [None, "", [], {}, -1, [[]], {"": ""}, ["", ""], 10**30]
    applied = 0
    for _ in range(1500):
        command = dict(random.choice(SAME)[2])
        kind = type(read_command(command))
        command[random.choice(list(kind.model_fields))] = random.choice(values)
        version = fight.version
        try:
            fight.apply(command)
            applied += 1
            fight.apply(
                {"undo": "input"} if fight.undoes and "undo" not in command else {"note": 1}
            )
        except fracas.FracasError:
            assert fight.version in (version, version + 1)
    assert applied > 50
    assert fracas.import_fight(json.dumps(json.loads(fight.export("json")))).view() == fight.view()


@pytest.mark.parametrize("weapon", ["side sword", "side", "rename", "tag", "hide whip"])
def test_an_action_of_whoever_is_up_comes_before_a_command_of_its_name(weapon):
    scene = pathwalker({"weapons": {weapon: {"trait": "might"}}})
    scene.do(f"{weapon} Foe", sixes(0))
    assert scene.fight.log(last=1)[0].kind == "Missed"
    scene.do("tag Foe wet").do("rename Foe Orc").do("side Orc Party")
    assert (scene.effects("Orc"), scene["Orc"].side) == (["wet"], "Party")
