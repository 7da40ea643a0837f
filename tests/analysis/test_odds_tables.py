"""Tables of an action's odds, and of several dice."""

import csv
import io
import json
import random
from fractions import Fraction
from itertools import product

import pytest
from games import walker

import fracas
from fracas.api.tables import tabulating
from fracas.api.tables.blocks import chance_text
from fracas.api.tables.variables import variables

FORD = "example:toll-at-the-ford"
AXE = ("Brann", "axe", ["Raider 1"])
#: One action in each game.
ACTIONS = {
    FORD: AXE,
    "example:first-blood": ("Pell", "rapier", ["Dame Orsolya"]),
    "example:bell-and-ember": ("Kessa", "cinder dart", ["Cantor"]),
    "example:last-word": ("Tamsin", "rebuttal", ["Beadle"]),
}


def duel(ann=(), bo=(), **keys):
    sides = {"Party": [walker("Ann", **dict(ann))], "Foes": [walker("Bo", **dict(bo))]}
    return fracas.loads(json.dumps({"ruleset": "pathwalker", "sides": sides, **keys}))


def rows(table):
    return list(csv.reader(io.StringIO(fracas.report(table, "csv"))))


def alone(encounter, action, picked, values):
    """The odds of one cell, asked with no table."""
    changes, choose, settings = [], {}, {}
    for variable, value in zip(picked, values, strict=True):
        if variable.group == "Answers":
            choose[variable.what] = str(value)
        elif variable.group != "The action":
            changes.append(f"{variable.what}={value}")
        elif value != "none":
            settings[variable.what.removeprefix("with.")] = value
    try:
        return encounter.changed(*changes).odds(
            *action, choose=choose, settings=settings, overrule=True
        )
    except fracas.FracasError:
        return None


@pytest.mark.parametrize("file", ACTIONS)
def test_each_cell_is_what_plain_odds_give(file):
    encounter, action, lots = fracas.load(file), ACTIONS[file], random.Random(file)
    groups = {}
    for variable in variables(encounter, *action):
        groups.setdefault(variable.group, []).append(variable)
    assert {action[0], action[2][0], "Answers", "Rulings"} <= set(groups)
    different = set()
    for first in [*groups] * 2:
        second = lots.choice([group for group in groups if group != first])
        picked = [lots.choice(groups[group]) for group in (first, second)]
        ends = [own.values.replace("..", ",").split(",") for own in picked]
        vary = [f"{own.what}={e[0]},{e[-1]}" for own, e in zip(picked, ends, strict=True)]
        table = encounter.odds_table(*action, vary=vary, overrule=True)
        assert [cell.values for cell in table.cells] == list(product(*table.axes.values()))
        for cell, data in zip(table.cells, table.to_json()["cells"], strict=True):
            odds = alone(encounter, action, picked, cell.values)
            assert data["after"] == (odds and odds.to_json()["after"]), (vary, cell.values)
            different.add(json.dumps(data["after"]))
    assert len(different) > 4


def test_the_json_has_the_second_axis_fastest():
    table = duel().odds_table("Ann", "axe", "Bo", vary=["Ann.might=1..2", "Bo:defense=take,dodge"])
    data = table.to_json()
    assert list(data) == ["axes", "cells"]
    assert data["axes"] == {"Ann.might": [1, 2], "Bo:defense": ["take", "dodge"]}
    assert [list(cell) for cell in data["cells"]] == [["values", "after"]] * 4
    assert data["cells"][1]["values"] == [1, "dodge"]
    assert data["cells"][2]["after"]["Bo"]["tracks"]["life"] == {
        "8": "1/36",
        "9": "5/18",
        "10": "25/36",
    }


def test_each_figure_is_worked_out_by_hand():
    table = duel(bo={"life": 2}).odds_table(
        "Ann",
        "axe",
        "Bo",
        vary="Ann.might=1,2",
        choose={"defense": "take"},
        show=["hurt", "Bo:mean loss", "Foes:fell", "Ann:hurt", "hits"],
    )
    hit = (Fraction(1, 6), Fraction(11, 36))
    assert {figure.key: figure.values for figure in table.shown} == {
        "Bo:hurt": hit,
        "Bo:loss": (Fraction(1, 6), Fraction(1, 3)),
        "Bo:down": (0, Fraction(1, 36)),
        "Ann:hurt": (0, 0),
        "hits": hit,
    }
    assert table.to_json()["cells"][1]["shown"]["Bo:down"] == "1/36"


def test_harm_to_the_actor_and_to_each_target_says_whose_it_is():
    table = duel().odds_table("Ann", "axe", "Bo", vary="Bo:defense=take,counter")
    hurt = {figure.title: figure.values for figure in table.figures}["Chance that Ann is hurt"]
    assert hurt[0] == 0 < hurt[1]

    larder = fracas.load("example:ogres-larder")
    blast = larder.odds_table("Oru", "fireblast", ["Ogre", "Goblins"], vary="Goblin.count=1,2")
    figures = {figure.key: figure.values for figure in blast.figures}
    assert blast.targets == ("Ogre", "Goblin 1", "Goblin 2")
    goblin, ogre = figures["Goblin 1:loss"][0], figures["Ogre:loss"][0]
    assert figures["Goblin 2:loss"] == (None, goblin)
    assert figures["total"] == (ogre + goblin, ogre + 2 * goblin)
    assert "n/a: Goblin 2 is not there." in fracas.report(blast, "markdown")


def test_an_effect_and_a_heal():
    bell = fracas.load("example:bell-and-ember")
    dart = ("Kessa", "cinder dart", "Cantor")
    table = bell.odds_table(*dart, vary="Kessa.wit=2,4", show=["Burning", "prone"], overrule=True)
    burning, prone = (figure.values for figure in table.shown)
    assert burning[1] == bell.odds(*dart, overrule=True).after["Cantor"].effects["burning"]
    assert (0 < burning[0] < burning[1], prone) == (True, (0, 0))

    heal = duel(ann={"now": {"life": 1}}).odds_table("Ann", "heal", "Ann", vary="Ann.sage=1,2")
    assert (heal.figures[0].key, min(heal.figures[0].values) > 0) == ("Ann:healed", True)


def test_a_cell_in_which_it_is_not_possible_says_why():
    held = duel(conditions={"held": {"prevents": ["action"]}})
    table = held.odds_table("Ann", "axe", "Bo", vary="Ann.conditions=none,held", show="hurt")
    why = table.cells[1].refusal
    assert "held" in why
    assert table.to_json()["cells"][1] == {
        "values": ["held"],
        "after": None,
        "refusal": why,
        "shown": {"Bo:hurt": None},
    }
    assert rows(table)[2] == ["held", "", why]
    assert "| held | n/a |" in fracas.report(table, "markdown")
    with pytest.raises(fracas.ObjectionError, match="held"):
        held.odds_table("Ann", "axe", "Bo", vary=["Ann.conditions=held", "Bo.life=1,2"])
    anyway = held.odds_table("Ann", "axe", "Bo", vary="Ann.conditions=held", overrule=True)
    assert any("overruled where" in note for note in anyway.notes)


def test_what_has_no_effect_is_remarked_on():
    table = duel().odds_table("Ann", "axe", "Bo", vary=["Ann.might=1,2", "Ann.charm=1,2"])
    assert [note for note in table.notes if "changes none" in note] == [
        "Ann.charm changes none of this action's figures."
    ]
    unarmed = duel(bo={"weapons": {}, "powers": {}}, rulings={"counter_reach": "weapon"})
    far = unarmed.odds_table("Ann", "spark", "Bo", vary="Bo:defense=dodge,counter")
    assert far.cells[1].odds.answers["defense"] == ("dodge",)
    assert "Where Bo:defense=counter is not possible, dodge is supposed." in far.notes
    idle = fracas.load(FORD).odds_table(*AXE, vary="Hexer:defense=dodge,counter")
    assert idle.notes[1:] == ("Hexer:defense changes none of this action's figures.",)
    # This setting has a question's name.
    dart = fracas.load("example:bell-and-ember").odds_table(
        "Kessa", "cinder dart", "Cantor", vary="condition=burning,prone", overrule=True
    )
    assert "condition is yes" in dart.notes[0]
    assert not any("not possible" in note for note in dart.notes)


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"vary": []}, "one thing, or two"),
        ({"vary": ["Brann.might=1,2", "dice=1,2", "Raider.life=1,2"]}, "one thing, or two"),
        ({"vary": ["dice=1,2", "Dice=3"]}, "given twice"),
        ({"vary": "dice=1,2", "settings": {"dice": 1}}, "given twice"),
        ({"vary": "dice=1,99"}, "whole number from"),
        ({"vary": "dicee=1,2"}, "Did you mean 'dice'"),
        ({"vary": "dice"}, "Give the values"),
        ({"vary": "Brann.might=-2..2"}, "cannot be -2"),
        ({"vary": "defense=dodge,take", "choose": {"defense": "take"}}, "varied and fixed"),
        ({"vary": "Brann.might=1", "show": "hurtt"}, "Did you mean 'hurt'"),
        ({"vary": "Brann.might=1", "show": "Bran:hurt"}, "Did you mean 'Brann'"),
        ({"vary": "Brann.might=1", "show": "Hexer:hurt"}, "Nothing can befall"),
        ({"vary": "Brann.might=1", "show": "Brann:hits"}, "nobody's own"),
    ],
)
def test_refusals(asked, why):
    with pytest.raises(fracas.MalformedError, match=why):
        fracas.load(FORD).odds_table(*AXE, **asked)


def test_one_that_is_too_large_is_refused_after_a_few_cells_at_most(monkeypatch):
    ford, asked, odds_of = fracas.load(FORD), [], tabulating.odds_of
    monkeypatch.setattr(tabulating, "odds_of", lambda *args: asked.append(1) or odds_of(*args))
    with pytest.raises(fracas.TooLargeError, match="2,550 cells"):
        ford.odds_table(*AXE, vary=["Brann.life=1..51", "Raider.life=1..50"])
    assert not asked
    vary = ["Brann.life=1..50", "Raider.life=1..50"]
    with pytest.raises(fracas.TooLargeError, match="too long"):
        ford.changed("Brann.might=12").odds_table(*AXE, vary=vary, choose={"defense": "counter"})
    assert 0 < len(asked) <= 5


def test_the_second_axis_can_add_to_the_first():
    ford = fracas.load(FORD)
    table = ford.odds_table(*AXE, vary=["Party.might+=0,2", "Brann.might+=0,1"])
    plain = ford.odds_table(*AXE, vary="Brann.might=5..8")
    assert table.figures[0].values == plain.figures[0].values
    for first, second in (("Party.might+=0,1", "Brann.might=1,2"), ("Brann.might+=0,1",) * 2):
        with pytest.raises(fracas.MalformedError, match="undo each other"):
            ford.odds_table(*AXE, vary=[first, second])


def test_names_stay_text():
    name = "=A1 | <b>"
    sides = {"Party": [walker("Ann")], "Foes": [walker(name)]}
    odd = fracas.loads(json.dumps({"ruleset": "pathwalker", "sides": sides}))
    table = odd.odds_table("Ann", "axe", [name], vary=f"{name}.life=1,2", show=f"{name}:down")
    assert rows(table)[0][:2] == [f"'{name}.life", f"'{name}: down"]
    assert r"=A1 \| \<b\>: down |" in fracas.report(table, "markdown")


def test_a_chance_is_never_rounded_to_certain_or_impossible():
    near = Fraction(1, 10**400)
    chances = (0, near, Fraction(1, 1500), Fraction(1, 2), 1 - near, 1)
    assert [chance_text(Fraction(chance)) for chance in chances] == [
        *("0%", "<0.1%", "0.1%", "50.0%", ">99.9%", "100%")
    ]


def test_dice_are_compared_in_three_ways():
    dice = ["2d6", "1d12", "1d4+20"]
    at_7 = {
        "exactly": [Fraction(1, 6), Fraction(1, 12), 0],
        "At least": [Fraction(7, 12), Fraction(1, 2), 1],
        "at-most": [Fraction(7, 12), Fraction(7, 12), 0],
    }
    for way, chances in at_7.items():
        table = fracas.dice_table(dice, way)
        assert table.chances(7) == chances
        assert table.to_json()["dice"][0]["shown"]["7"] == str(chances[0])
        assert rows(table)[7] == ["7", *(str(float(chance)) for chance in chances)]
    with pytest.raises(fracas.MalformedError, match="From 1 to 8"):
        fracas.dice_table(["d6"] * 9)


@pytest.mark.parametrize("dice", ["1d6!", "3-1d4!", "1d4!-1d6!", "4d6kh3"])
def test_at_least_and_at_most_are_exact_where_dice_explode(dice):
    for way, sign in (("at least", ">="), ("at most", "<=")):
        table = fracas.dice_table([dice], way)
        for total in (-3, 1, 2, 9):
            assert table.chances(total) == [fracas.dice_odds(f"({dice}){sign}{total}").mean]


def test_many_totals_are_gathered_and_none_is_lost():
    lines = fracas.report(fracas.dice_table(["1d1000", "1d6"]), "markdown").splitlines()
    assert "| 1 to 17 | 1.70% | 100% |" in lines
    assert "| 987 to 1000 | 1.40% | 0% |" in lines
