"""Every name that a user's file or saved fight can hold is on record, so that a loss is noticed."""

import inspect
import os
from pathlib import Path

import pytest

from fracas import rulesets
from fracas.analysis.tactics import assigned  # noqa: F401 (the tactics have saved steps too)
from fracas.engine import is_compiled
from fracas.engine.steps import BY_NAME
from fracas.files.schemas import encounter_schema

GAMES = ("aspect", "axiom", "greytavern", "pathwalker")
REQUIRED = " required"


def parameters(owner, function):
    for index, given in enumerate(inspect.signature(function).parameters.values()):
        place = f" at {index}" if given.kind <= given.POSITIONAL_OR_KEYWORD else ""
        yield f"{owner} :: {given.name}{place}" + REQUIRED * (given.default is given.empty)


def keys(schema, document, path="", seen=()):
    """The path of each key and each fixed word in a JSON Schema."""
    if not isinstance(schema, dict):
        return
    if (reference := schema.get("$ref")) and reference not in seen:
        target = document
        for part in reference.split("/")[1:]:
            target = target[part]
        yield from keys(target, document, path, (*seen, reference))
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        yield from keys(inner, document, f"{path}.{name}", seen)
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        yield from keys(inner, document, f"{path}[]", seen)
    for inner in (*schema.get("anyOf", ()), *schema.get("allOf", ())):
        yield from keys(inner, document, path, seen)
    yield from (f"{path}={word}" for word in schema.get("enum", ()))


def stored():
    for game in GAMES:
        rules = rulesets.find(game)
        yield game
        yield from (f"{game} :: key {name}" for name in encounter_schema(rules)["properties"])
        for part in ("sheet", "rulings", "catalog"):
            schema = getattr(rules, part).model_json_schema() if getattr(rules, part) else {}
            yield from (f"{game} :: {part}{path}" for path in keys(schema, schema))
        yield from (f"{game} :: track {track.name}" for track in rules.tracks)
        for question in rules.questions:
            yield from (f"{game} :: question {question.name}={o}" for o in question.options)
    for name, thing in list(BY_NAME.items()):
        if thing.__module__.startswith("fracas."):
            yield f"step {name}"
            yield from parameters(f"step {name}", thing)


def breaks(recorded, now):
    """What data that was stored under `recorded` would name in vain, or would fail to give."""
    gone = {line for line in recorded - now if line.removesuffix(REQUIRED) not in now}
    asked = {line for line in now - recorded if line.endswith(REQUIRED)}
    return sorted(gone | {line for line in asked if line.partition(" :: ")[0] in recorded})


@pytest.mark.skipif(is_compiled(), reason="Compiled functions have no signature.")
def test_nothing_is_taken_away_and_nothing_is_added_unawares():
    """After an addition that is meant, run with FRACAS_GOLDEN=write."""
    file, now = Path(__file__).with_name("stored.txt"), set(stored())
    recorded = set(file.read_text(encoding="utf-8").splitlines())
    assert breaks(recorded, now) == []
    if os.environ.get("FRACAS_GOLDEN") == "write":
        file.write_text("".join(f"{line}\n" for line in sorted(now)), encoding="utf-8")
    else:
        assert sorted(now - recorded) == []


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (lambda a, b=1, c=2: 0, False),
        (lambda a=0, b=1: 0, False),
        (lambda a, b: 0, True),
        (lambda a, c=1: 0, True),
        (lambda a, c=2, b=1: 0, True),
        (lambda a, *, b=1: 0, True),
        (lambda a, b=1, *, c: 0, True),
    ],
)
def test_what_counts_as_a_break(new, broken):
    before, after = ({"f", *parameters("f", f)} for f in (lambda a, b=1: 0, new))
    assert bool(breaks(before, after)) == broken
