"""A JSON Schema of each game's encounter files, for text editors.

It knows each key by its usual spelling. `fracas check` takes more, and checks more.
"""

from typing import Any

from fracas.engine.models.counts import DIE
from fracas.engine.models.forms import KEYWORDS
from fracas.engine.models.goals import Goal
from fracas.engine.models.members import Common
from fracas.engine.places import BANDS
from fracas.engine.ruleset import AnyRuleset
from fracas.files.encounters import FORMAT

Schema = dict[str, Any]
_TEXT: Schema = {"type": "string"}
_NAME: Schema = {"type": ["string", "integer"]}
#: A share of a side may also be `50%`, `half` or `0.5`.
_SHARES: list[Schema] = [_TEXT, {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}]


def _either(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _one_or_more(item: Schema) -> Schema:
    return _either(item, {"type": "array", "items": item})


def _table(values: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": values}


def _widened(schema: Any, whole: bool = True) -> Any:
    """With the short forms that a file may use. Without `whole`, no key is required."""
    if not isinstance(schema, dict):
        return schema
    own = {key: value for key, value in schema.items() if key not in ("title", *KEYWORDS)}
    for key in ("properties", "$defs"):
        if key in own:
            own[key] = {name: _widened(inner, whole) for name, inner in own[key].items()}
    for key in ("items", "additionalProperties", "propertyNames"):
        if key in own:
            own[key] = _widened(own[key], whole)
    if own.get("propertyNames") == {}:
        del own["propertyNames"]
    if "anyOf" in own:
        own["anyOf"] = [_widened(option, whole) for option in own["anyOf"]]
    if not whole:
        own.pop("required", None)
        if "$ref" in own:
            own["$ref"] += "Changes"
    kind = own.get("type")
    if schema.get("by_track"):
        own |= {"type": [*_NAME["type"], "object"], "additionalProperties": _NAME}
    elif kind == "string" and "enum" not in own:
        own["type"] = _NAME["type"]
    elif kind == "array":
        own["type"] = ["array", "string", "null"]
    elif kind == "object" and "required" not in own:
        listed = "$ref" in str(own.get("additionalProperties"))
        own["type"] = ["object", "null", *["array"] * listed]
    return own


def encounter_schema(rules: AnyRuleset) -> Schema:
    definitions: Schema = {}

    def part(model: Any, whole: bool = True) -> Schema:
        schema: Schema = _widened(model.model_json_schema(), whole)
        suffix = "" if whole else "Changes"
        definitions.update({name + suffix: own for name, own in schema.pop("$defs", {}).items()})
        schema.pop("description", None)
        return schema

    common, sheet, changes = part(Common), part(rules.sheet), part(rules.sheet, whole=False)
    keys = common["properties"] | {"tactics": _one_or_more(_TEXT)}
    definitions["Combatant"] = {
        "type": "object",
        "if": {"required": ["use"]},
        "then": {"properties": keys | changes["properties"], "additionalProperties": False},
        "else": {
            "properties": keys | sheet["properties"],
            "required": ["name", *sheet.get("required", ())],
            "additionalProperties": False,
        },
    }
    counted = {
        "type": "object",
        "description": "Included sheets by number or by dice, as `3: Goblin` or `1d4: Goblin`.",
        "minProperties": 1,
        "propertyNames": {"pattern": f"^[0-9]+$|^[0-9]*{DIE}"},
        "additionalProperties": _NAME,
    }
    shorthand = _NAME | {"description": "An included sheet, as `Goblin` or `Goblin x3`."}
    entry = _either({"$ref": "#/$defs/Combatant"}, shorthand, counted)
    side = _either({"type": "array", "minItems": 1, "items": entry}, shorthand, counted)
    places = _either(_table(_table({"enum": list(BANDS)})), {"type": "array", "items": _NAME})
    goal = part(Goal)
    for key in ("flees_at", "yields_at"):
        goal["properties"][key]["anyOf"] += _SHARES
    properties = {
        "$schema": _TEXT,
        "format": {"type": "integer", "minimum": 1, "maximum": FORMAT},
        "ruleset": {"const": rules.name},
        "title": _NAME,
        "house_rules": _TEXT | {"description": "A kept set's name, or the path of its file."},
        "rulings": part(rules.rulings),
        "terms": _table(_NAME),
        "tactics": _either(_one_or_more(_TEXT), _table(_one_or_more(_TEXT))),
        "include": _one_or_more(_TEXT)
        | {"description": "Files of sheets, or the game's `bestiary`."},
        "places": places,
        "conditions": _table(part(rules.condition)),
        "ground": _table(_one_or_more(_TEXT)) | {"description": "By place, its conditions."},
        "goals": _table(goal) | {"description": "By side."},
        "surprised": _one_or_more(_NAME) | {"description": "Sides that lose their first turn."},
        "sides": {
            "type": "object",
            "description": "The first side is the players'.",
            "minProperties": 2,
            "additionalProperties": side,
        },
    }
    if rules.catalog is not None:
        properties["catalog"] = _one_or_more(_either(_TEXT, part(rules.catalog, whole=False)))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A Fracas encounter for {rules.title}",
        "type": "object",
        "required": ["ruleset", "sides"],
        "properties": properties,
        "additionalProperties": False,
        "$defs": dict(sorted(definitions.items())),
    }
