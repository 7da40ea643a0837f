"""What the server gives the forms: choices, and mistakes in the forms' own words."""

import json
import re
from typing import Annotated, get_args

import pytest

from fracas import rulesets
from fracas.api import drafts
from fracas.authoring import Label, Model, Pick, Several
from fracas.engine.models.choices import choices_of
from fracas.engine.models.goals import Goal
from fracas.engine.models.labels import schemas_in
from fracas.engine.models.members import Common
from fracas.rulesets.axiom.sheet import EFFECTS, EffectName, Power
from fracas.rulesets.pathwalker import Pathwalker

ROWS = {
    "types": {"all": {"attempt": 1, "result": 1, "deflection": 1, "resistance": 1}},
    "approaches": {"all": {"strike": 1, "effect": 1, "defense": 1, "prevention": 1}},
    "energies": {"all": 9},
    "vitalities": {"all": 9},
}
SHEETS = {
    "aspect": {"hp": 5, "evasion": 5},
    "axiom": {"body": 2, "speed": 2, "wit": 2, "talents": {"hearthfire": 1}},
    "greytavern": {"society": 2, "station": 2, **ROWS},
    "pathwalker": {},
}
ANN = ["sides", "A", 0]
OWN = {"tradition": "hearthfire"}
MACE = {"aspect": "grit", "cost": 1, "damage": "1d6"}


def checked(game, ann, **more):
    sides = {"A": [SHEETS[game] | {"name": "Ann"} | ann], "B": [SHEETS[game] | {"name": "Bo"}]}
    catalog = {"catalog": "emberwold"} if game == "axiom" else {}
    return drafts.check(json.dumps({"ruleset": game, "sides": sides} | catalog | more))


def power(**keys):
    return {"powers": {"Zap": keys}}


# The game, Ann's keys, what is said, and the field of hers that is asked for.
MISTAKES = [
    ("axiom", {"vulnerable": [""]}, "Fill this in.", ""),
    ("axiom", {"body": None}, "Fill this in.", ""),
    ("axiom", {"shield": "maybe"}, "'maybe' is neither yes nor no.", ""),
    ("axiom", {"body": {"a": 1}}, "This takes plain words or a number. Put it in afresh.", ""),
    (
        "axiom",
        power(),
        "Pick what the power does. If it is ready-made, tick its setting under Catalog.",
        "powers/Zap/effect",
    ),
    ("axiom", power(effect="heal"), "Pick the tradition that", "powers/Zap/tradition"),
    ("axiom", power(effect="advantage", **OWN), "Pick what it applies", "powers/Zap/applies_to"),
    ("axiom", power(effect="heal", dice=2, **OWN), "is 'save bonus'.", "powers/Zap/dice"),
    (
        "axiom",
        power(effect="ward", area="small", **OWN),
        "no “Area”. For many, use protective zone",
        "powers/Zap/area",
    ),
    (
        "axiom",
        power(effect="my_own", **OWN),
        "'my_own' is not allowed. Choose from attack, save bonus,",
        "",
    ),
    ("axiom", {"powers": ["peal"]}, "takes the Talent 'bellsong'.", "talents/bellsong"),
    ("aspect", {"evasion": None}, "for an object its “Defense DC”.", "evasion"),
    ("aspect", {"spells": {"x": MACE | {"damage": "2d"}}}, "'2d' cannot be rolled.", ""),
    ("aspect", {"spells": {"x": MACE | {"area": "small"}}}, "Pick the Aspect", "spells/x/resist"),
    (
        "aspect",
        {"spells": {"x": MACE | {"on_success": "none"}}},
        "“Damage if resisted” needs an “Area”",
        "spells/x/on_success",
    ),
    ("greytavern", {"energies": {"wit": 3}}, "here or under “All”.", "energies/strength"),
    ("pathwalker", {"path_di": "d4"}, "put its value under “Path die”.", ""),
    ("pathwalker", {"weapons": {"axe": "big"}}, "'big' does not fit here.", ""),
]


@pytest.mark.parametrize(("game", "ann", "said", "asks"), MISTAKES)
def test_a_mistake_is_told_in_the_words_of_the_form(game, ann, said, asks):
    [problem] = checked(game, ann).problems
    assert said in problem.cause
    assert not re.search(r"`|\w[._]\w|Ann", problem.cause.replace("'my_own'", ""))
    assert problem.asks == ([*ANN, *asks.split("/")] if asks else [])
    assert problem.message.startswith("Ann: ")


def test_a_place_is_given_by_labels_and_by_names_as_they_are_written():
    [problem] = checked("axiom", {"powers": {"Cold Snap": {"save_threshold": "x"}}}).problems
    assert problem.where == ["", "A", "Ann", "Powers", "Cold Snap", "Save threshold"]
    [problem] = checked("pathwalker", {}, rulings={"success_face": 9}).problems
    assert problem.where == ["Rulings", "Success face"]
    assert problem.cause == "'9' is too high: the most is 6."
    [problem] = checked("pathwalker", {}, terms={"round": "x" * 200}).problems
    assert problem.where == ["Terms", "round", ""]


@pytest.mark.parametrize("game", SHEETS)
def test_every_list_and_field_that_a_mark_names_is_there(game):
    rules, lists = rulesets.find(game), checked(game, {}).choices
    models = (rules.sheet, rules.rulings, rules.catalog, rules.condition, Common, Goal)
    schemas = list(schemas_in([model.model_json_schema() for model in models if model]))
    keys = {key for schema in schemas for key in schema.get("properties", ())}
    for schema in schemas:
        picks = schema.get("picks", ())
        assert {pick["list"] for pick in picks if "list" in pick} <= lists.keys()
        assert {*schema.get("only_with", ()), *schema.get("folded_unless", ())} <= keys


def test_every_effect_is_explained_and_no_word_of_a_power_must_be_typed():
    assert set(EFFECTS.keywords["means"]) == set(get_args(EffectName))
    for key, field in Power.model_json_schema()["properties"].items():
        inner = list(schemas_in(field))
        assert any("enum" in s or "picks" in s or s.get("type") == "integer" for s in inner), key


def offered(draft, name):
    return [choice.value for choice in draft.choices[name]]


def test_choices_come_from_the_catalog_and_the_sheets_despite_mistakes():
    ann = {"weapons": {"rod": {"attribute": "body", "damage_type": "salt"}}, "powers": ["nothing"]}
    half_made = ["emberwold", {"traditions": {"tide": {}}}]
    for draft in (checked("axiom", ann), checked("axiom", ann, catalog=half_made)):
        assert draft.problems
        assert {"salt", "radiant"} <= set(offered(draft, "damage_type"))
        dart = next(own for own in draft.choices["powers"] if own.value == "cinder dart")
        assert dart.about == "hearthfire: attack, burning"
        assert dart.usual == {"effect": "attack", "condition": "burning", "range": "near", **OWN}


SITUATION = {
    "conditions": {"Dazed": {"prevents": "move", "turns": 2}},
    "places": {"ford": {"Hill": "far"}},
}


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("ann", [{}, {"count": "lots"}])
def test_the_encounters_own_names_are_offered_with_mistakes_or_without(game, ann):
    draft = checked(game, ann, **SITUATION)
    assert bool(draft.problems) == bool(ann)
    for name in ("known_condition", "condition"):
        first = draft.choices[name][0]
        assert (first.value, first.about) == ("dazed", "No move. It lasts for 2 of their turns.")
        assert "surprised" in offered(draft, name)
    assert "dazed" not in offered(draft, "game_condition")
    assert offered(draft, "place") == ["ford", "Hill"]
    assert [(c.value, c.about) for c in draft.choices["combatant"]] == [("Ann", "A"), ("Bo", "B")]


def test_a_condition_with_a_mistake_can_still_be_picked():
    draft = checked("pathwalker", {}, conditions={"odd": {"turns": "x"}, "odder": 3})
    assert offered(draft, "known_condition")[:2] == ["odd", "odder"]


def test_a_fights_form_offers_its_conditions(gm):
    fight = gm.start(text=checked("pathwalker", {}, **SITUATION).text)
    choices = gm.get(f"/fights/{fight}/form").json()["choices"]
    assert choices["known_condition"][0]["value"] == choices["condition"][0]["value"] == "dazed"


def test_another_game_gets_pickers_from_its_own_models_and_hooks():
    class Sheet(Model):
        fears: Annotated[Several[Label], Pick("dread")] = ()

    class Grim(Pathwalker):
        def suggestions(self, catalog):
            return {"dread": {"dark": "at night"}, "mood": ["glum"]}

        def sheet_suggestions(self, sheet):
            return {"dread": sheet.fears}

    assert Sheet.model_json_schema()["properties"]["fears"]["picks"] == [{"list": "dread"}]
    lists = choices_of(Grim(), None, [Sheet(fears="Geese, dark")])
    assert [(own.value, own.about) for own in lists["dread"]] == [
        ("dark", "at night"),
        ("geese", ""),
    ]
    assert [own.value for own in lists["mood"]] == ["glum"]
