"""The installed games and their examples, as plain data for either front."""

from functools import cache
from typing import Any

from fracas.api.encounter import load
from fracas.engine.ruleset import AnyRuleset
from fracas.files import examples as shipped


def _allowed(schema: dict[str, Any]) -> str:
    if schema.get("type") == "boolean":
        return "true, false"
    if "minimum" in schema and "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    return ", ".join(map(str, schema.get("enum", ())))


def describe(rules: AnyRuleset) -> dict[str, Any]:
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


@cache
def examples() -> list[dict[str, str]]:
    found = []
    for name in shipped.examples():
        encounter = load(shipped.PREFIX + name)
        sizes = " against ".join(str(len(members)) for members in encounter.sides.values())
        found.append(
            {
                "name": shipped.PREFIX + name,
                "title": encounter.title,
                "ruleset": encounter.ruleset,
                "sides": sizes,
            }
        )
    return found
