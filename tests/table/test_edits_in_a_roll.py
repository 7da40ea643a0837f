"""An edit means what it says about the numbers on the screen, in the middle of an action too."""

from dataclasses import replace
from random import Random

import pytest
from games import aspect, fighter
from scene import ENCOUNTERS, Scene

import fracas


def at_tamsins_roll(**options):
    scene = Scene(fracas.load("example:guildhall"), typed_dice=False, **options)
    scene.do("dice typed Party").open("!Tamsin: piercing reason Warden")
    assert scene["Tamsin"].tracks["wit"] == scene["Tamsin"].full["wit"] - 4
    return scene


@pytest.mark.parametrize("wit", [20, 16, 3, 0])
def test_a_cost_that_was_paid_is_not_taken_again(wit):
    scene = at_tamsins_roll(save="hall").open(f"set Tamsin wit {wit}")
    assert scene["Tamsin"].tracks["wit"] == wit
    assert fracas.resume("hall").view() == scene.view
    while scene.prompt:
        scene.open("")
    assert scene["Tamsin"].tracks["wit"] == wit
    assert sum(line.kind == "Paid" for line in scene.fight.log()) == 1


def test_an_edit_counts_from_the_number_that_is_shown():
    scene = at_tamsins_roll()
    shown = scene["Tamsin"].tracks["wit"]
    assert f"from {shown} to {shown + 1}" in scene.open("set Tamsin wit += 1").text
    assert scene["Tamsin"].tracks["wit"] == shown + 1


@pytest.mark.parametrize("line", ["remove Warden", "flee Tamsin", "break", "end"])
def test_what_was_paid_stays_paid_when_the_action_comes_to_nothing(line):
    scene = at_tamsins_roll()
    paid = scene["Tamsin"].tracks["wit"]
    scene.do(line)
    assert scene["Tamsin"].tracks["wit"] == paid


def test_an_edit_to_the_sheet_changes_the_dice_that_are_asked_for():
    scene = aspect([fighter("Ann")], [fighter("Foe")])
    dice = len(scene.open("sword Foe").prompt.dice)
    assert len(scene.open("set Ann control += 1").prompt.dice) == dice + 1


def test_a_boost_is_spent_once_on_the_roll_that_is_open():
    scene = aspect([fighter("Ann"), fighter("Bo")], [fighter("Foe")])
    scene.do("!Bo: boost Ann")
    dice = scene.open("sword Foe").prompt.dice
    assert scene.effects("Ann") == []
    assert scene.open("damage Ann 1").prompt.dice == dice
    scene.answer([1] * len(dice))
    assert scene.effects("Ann") == []


def any_line(fight, random):
    if prompt := fight.view().prompt:
        return random.choice(prompt.options or [""])
    open_to = [action for action in fight.actions() if action.targets]
    action = random.choice(open_to) if open_to else None
    return f"{action.name} {random.choice(action.targets)}" if action else "next"


def numbers(view):
    return {name: (dict(who.tracks), who.effects) for name, who in view.combatants.items()}


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
@pytest.mark.parametrize("seed", range(3))
def test_an_edit_at_any_question_changes_only_what_it_names(game, seed):
    random = Random(seed)
    fight = fracas.load(ENCOUNTERS / f"{game}.yaml").start(seed=seed, typed_dice=True)
    edits = 0
    for _ in range(45):
        view = fight.view()
        if view.outcome:
            break
        if not view.prompt:
            fight.do(any_line(fight, random))
            continue
        who = view.combatants[view.prompt.who or view.actor]
        if view.round and who.status == "standing":
            track = random.choice(list(who.full))
            value = random.choice([who.full[track], random.randint(1, who.full[track])])
            fight.do(f"set {who.name} {track} {value}")
            wanted = replace(who, tracks={**who.tracks, track: value})
            expected = replace(view, combatants={**view.combatants, who.name: wanted})
            assert numbers(fight.view()) == numbers(expected)
            edits += 1
        fight.do("")
    assert edits


@pytest.mark.parametrize("game", ["aspect", "axiom", "greytavern", "pathwalker"])
def test_edits_that_change_nothing_leave_the_fight_as_it_would_have_gone(game):
    random, loaded = Random(game), fracas.load(ENCOUNTERS / f"{game}.yaml")
    edited, plain = (loaded.start(seed=1, typed_dice=True) for _ in range(2))
    for _ in range(40):
        if (view := plain.view()).outcome:
            break
        if view.prompt:
            who = view.combatants[view.prompt.who or view.actor]
            edited.apply({"set": dict(who.tracks), "targets": [who.id]})
        line = any_line(plain, random)
        assert edited.do(line) == plain.do(line)
        assert edited.view() == plain.view()


@pytest.mark.parametrize(
    ("before", "edit", "who", "wit"),
    [
        (["set Tamsin wit 0"], "set Tamsin wit 20", "Tamsin", 20),
        (
            ["set Warden types.all.resistance 8", "set Warden wit 0"],
            "set Warden wit 9",
            "Warden",
            9,
        ),
        (["set Warden wit 9"], "set Warden types.all.resistance 8", "Warden", None),
    ],
)
def test_nor_is_one_taken_that_could_not_be_paid_or_was_not_owed(before, edit, who, wit):
    scene = Scene(fracas.load("example:guildhall"), typed_dice=False).do("dice typed Party")
    for line in before:
        scene.do(line)
    shown = scene.open("!Tamsin: piercing reason Warden")[who].tracks["wit"]
    assert "spends" not in scene.open(edit).text
    assert "spends" not in scene.open("1").text
    assert scene[who].tracks["wit"] == (wit or shown)


def test_a_change_of_sides_that_would_turn_an_attack_into_help_must_wait():
    scene = at_tamsins_roll()
    scene.refuses("side Warden Party", "Finish it first")
    assert scene.do("break").do("side Warden Party")["Warden"].side == "Party"
