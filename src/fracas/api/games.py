"""The installed games and their examples, as plain data for either front."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from typing_extensions import TypedDict

from fracas import rulesets
from fracas.api.encounter import load, loads
from fracas.engine.models.goals import Goal
from fracas.engine.models.members import Common, common_keys
from fracas.engine.models.rulings import STATED
from fracas.engine.ruleset import AnyRuleset
from fracas.errors import FracasError
from fracas.files import examples as shipped
from fracas.files.catalogs import CORE
from fracas.files.decoding import read_text
from fracas.files.schemas import encounter_schema


class RulingInfo(TypedDict):
    default: Any
    allowed: str
    about: str
    #: Whether it is a number that the game states, and no open point.
    stated: bool


class QuestionInfo(TypedDict):
    name: str
    asked_of: str
    options: Sequence[str]
    any_dice: bool
    aside: bool


class GameInfo(TypedDict):
    name: str
    title: str
    credit: str
    tracks: list[str]
    terms: Mapping[str, str]
    rulings: dict[str, RulingInfo]
    questions: list[QuestionInfo]


class Schemas(TypedDict):
    sheet: dict[str, Any]
    rulings: dict[str, Any]
    catalog: dict[str, Any] | None
    #: The keys that stand beside a sheet's, in this game.
    common: dict[str, Any]
    condition: dict[str, Any]
    goal: dict[str, Any]


class Game(GameInfo):
    """With all that its encounters are edited by."""

    schemas: Schemas
    catalogs: list[str]
    starter: str
    rests: list[str]


class Example(TypedDict):
    name: str
    title: str
    ruleset: str
    #: Their sizes, as in `2 against 3`.
    sides: str


def _allowed(schema: dict[str, Any]) -> str:
    if schema.get("type") == "null":
        return "none"
    if "anyOf" in schema:
        return ", ".join(filter(None, map(_allowed, schema["anyOf"])))
    if schema.get("type") == "boolean":
        return "true, false"
    if "minimum" in schema and "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    return ", ".join(map(str, schema.get("enum", ())))


def _describe(rules: AnyRuleset) -> GameInfo:
    schemas = rules.rulings.model_json_schema().get("properties", {})
    return {
        "name": rules.name,
        "title": rules.title,
        "credit": rules.credit,
        "tracks": [track.name for track in rules.shown],
        "terms": rules.terms,
        "rulings": {
            name: {
                "default": default,
                "allowed": _allowed(schemas[name]),
                "about": schemas[name].get("description", ""),
                "stated": STATED in schemas[name],
            }
            for name, default in rules.rulings().model_dump(mode="json").items()
        },
        "questions": [
            {
                "name": question.name,
                "asked_of": question.asked_of,
                "options": question.options,
                "any_dice": question.any_dice,
                "aside": question.aside,
            }
            for question in rules.questions
        ],
    }


def game(ruleset: str) -> GameInfo:
    """Its title, tracks, words, rulings and questions."""
    return _describe(rulesets.find(ruleset))


def games() -> tuple[list[GameInfo], list[str]]:
    """The same of each game that works, and what is wrong with the rest."""
    return rulesets.of_each(_describe)


def own_games_folder() -> Path:
    """Where a game that is one Python file goes."""
    return rulesets.own_folder()


def schema(ruleset: str) -> dict[str, Any]:
    """The JSON Schema of a game's encounter files."""
    return encounter_schema(rulesets.find(ruleset))


def starter(ruleset: str) -> str:
    """The text of a game's commented first encounter."""
    return shipped.starter(ruleset)


def _fault(what: str, error: Exception) -> str:
    return f"{what} is broken: {error if isinstance(error, FracasError) else repr(error)}"


@cache
def starter_or_blank(ruleset: str) -> tuple[str, list[str]]:
    """What a new encounter starts from, and what is wrong with the game's own starter."""
    faults = []
    if shipped.starter_file(rulesets.find(ruleset)):
        try:
            loads(text := shipped.starter(ruleset))
        except Exception as error:
            faults.append(_fault(f"The starter of {ruleset}", error))
        else:
            return text, []
    return json.dumps({"ruleset": ruleset, "sides": {"Party": [], "Foes": []}}), faults


def _common_schema(rules: AnyRuleset) -> dict[str, Any]:
    keys = [key for key in common_keys(rules) if key != "items" or rules._own_hook("pay_for_item")]
    schema = Common.model_json_schema()
    return schema | {"properties": {key: schema["properties"][key] for key in keys}}


def _for_editing(rules: AnyRuleset) -> tuple[Game, list[str]]:
    text, faults = starter_or_blank(rules.name)
    return {
        **_describe(rules),
        "schemas": {
            "sheet": rules.sheet.model_json_schema(),
            "rulings": rules.rulings.model_json_schema(),
            "catalog": rules.catalog.model_json_schema() if rules.catalog else None,
            "common": _common_schema(rules),
            "condition": rules.condition.model_json_schema(),
            "goal": Goal.model_json_schema(),
        },
        "catalogs": [name for name in shipped.shipped(rules, "catalogs") if name != CORE],
        "starter": text,
        "rests": list(rules.rests),
    }, faults


def for_editing() -> tuple[list[Game], list[str]]:
    """Each game that works, with its schemas and starter; and what is wrong with the rest."""
    found, faults = rulesets.of_each(_for_editing)
    return [game for game, _ in found], faults + [fault for _, own in found for fault in own]


@cache
def _examples() -> tuple[list[Example], list[str]]:
    """Each example that loads, and what is wrong with any other or with its game."""
    found: list[Example] = []
    faults = games()[1]
    for name in (shipped.PREFIX + name for name in shipped.examples()):
        try:
            encounter = load(name)
        except Exception as error:
            faults.append(_fault(name, error))
            continue
        sizes = " against ".join(str(len(members)) for members in encounter.sides.values())
        found.append(
            {"name": name, "title": encounter.title, "ruleset": encounter.ruleset, "sides": sizes}
        )
    return found, faults


def examples() -> list[Example]:
    return _examples()[0]


def example_text(name: str) -> str:
    """`name` may start with `example:`."""
    return read_text(shipped.example(name.removeprefix(shipped.PREFIX)), name).text


def example_faults() -> list[str]:
    return _examples()[1]
