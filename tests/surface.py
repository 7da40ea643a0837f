"""All that Fracas promises to keep, as one line for each promise."""

import dataclasses
import inspect
import re
from pathlib import Path

import typer

import fracas
from fracas import authoring, rulesets, testing
from fracas.cli.app import app
from fracas.engine.steps import BY_NAME
from fracas.files.schemas import encounter_schema
from fracas.play.commands import COMMANDS, SHORT

GAMES = ("aspect", "axiom", "greytavern", "pathwalker")
REQUIRED = " required"
#: Classes that callers construct. Of the others, they only read what Fracas made.
CONSTRUCTED = ("Clock", "Effect", "Move", "Question", "Setting")


def chosen_members():
    """The manual's table of the classes that have only some members public."""
    page = (Path(__file__).parents[1] / "docs/compatibility.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \| (.*) \|$", page, re.MULTILINE)
    quoted = re.compile(r"`(\w+)`").findall
    return {name: quoted(members) for names, members in rows for name in quoted(names)}


def parameters(owner, function):
    for index, given in enumerate(inspect.signature(function).parameters.values()):
        place = f" at {index}" if given.kind <= given.POSITIONAL_OR_KEYWORD else ""
        stars = {given.VAR_POSITIONAL: "*", given.VAR_KEYWORD: "**"}.get(given.kind, "")
        required = given.default is given.empty and not stars
        yield f"{owner} :: {stars}{given.name}{place}" + REQUIRED * required


def members_of(kind):
    """Those of the class, those that it declares, and those that its `__init__` sets."""
    names = set()
    for own in (base for base in kind.__mro__ if base.__module__.startswith("fracas")):
        names |= {*vars(own), *inspect.get_annotations(own)}
        if not dataclasses.is_dataclass(own) and inspect.isfunction(vars(own).get("__init__")):
            names |= set(re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(own.__init__)))
    return names


def of_class(owner, kind, chosen):
    yield from (
        f"{owner} is a {base.__name__}"
        for base in kind.__mro__[1:]
        if base.__name__ in fracas.__all__
    )
    if kind.__name__ in CONSTRUCTED:
        yield from parameters(owner, kind)
    for name in members_of(kind):
        if name in chosen if chosen else not name.startswith("_"):
            yield f"{owner}.{name}"
            if inspect.isfunction(member := getattr(kind, name, None)):
                yield from parameters(f"{owner}.{name}", member)


def python():
    chosen = chosen_members()
    for module in (fracas, authoring, testing):
        for name in module.__all__:
            owner, thing = f"{module.__name__}.{name}", getattr(module, name)
            yield owner
            if inspect.isfunction(thing):
                yield from parameters(owner, thing)
            elif isinstance(thing, type):
                yield from of_class(owner, thing, chosen.get(name))


def commands():
    root = typer.main.get_command(app)
    for owner, command in [
        ("fracas", root),
        *((f"fracas {n}", c) for n, c in root.commands.items()),
    ]:
        yield owner
        arguments = [given for given in command.params if given.param_type_name == "argument"]
        for index, given in enumerate(arguments):
            yield f"{owner} :: argument {index}" + REQUIRED * given.required
        for given in (given for given in command.params if given not in arguments):
            for flag in (*given.opts, *given.secondary_opts):
                yield (
                    f"{owner} :: {flag}{' VALUE' * (not given.is_flag)}" + REQUIRED * given.required
                )
    yield from (f"table {word}" for word in (*COMMANDS, *SHORT))
    for game in GAMES:
        yield from (f"table {short.word} in {game}" for short in rulesets.find(game).shorthands)


def keys(schema, document, path="", seen=()):
    """Each key's path in a JSON Schema, and whether it must be given."""
    if not isinstance(schema, dict):
        return
    if (reference := schema.get("$ref")) and reference not in seen:
        target = document
        for part in reference.split("/")[1:]:
            target = target[part]
        yield from keys(target, document, path, (*seen, reference))
    for name, inner in schema.get("properties", {}).items():
        yield f"{path}.{name}", name in schema.get("required", ())
        yield from keys(inner, document, f"{path}.{name}", seen)
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        yield from keys(inner, document, f"{path}[]", seen)
    for inner in (*schema.get("anyOf", ()), *schema.get("allOf", ())):
        yield from keys(inner, document, path, seen)
    yield from ((f"{path}={word}", False) for word in schema.get("enum", ()))


def http(openapi):
    def json_keys(part):
        return keys(part.get("content", {}).get("application/json", {}).get("schema"), openapi)

    for route, methods in openapi["paths"].items():
        for method, operation in methods.items():
            owner = f"{method.upper()} {route}"
            yield owner
            for given in operation.get("parameters", ()):
                yield f"{owner} :: {given['in']} {given['name']}" + REQUIRED * given["required"]
            for path, required in json_keys(operation.get("requestBody", {})):
                yield f"{owner} :: body{path}" + REQUIRED * required
            for status, response in operation["responses"].items():
                if status < "300":
                    yield f"{owner} :: gives {status}"
                    yield from (f"{owner} :: gives {path}" for path, _ in json_keys(response))


def stored():
    for game in GAMES:
        rules = rulesets.find(game)
        yield game
        yield from (f"{game} :: key {name}" for name in encounter_schema(rules)["properties"])
        for part in ("sheet", "rulings", "catalog"):
            schema = getattr(rules, part).model_json_schema() if getattr(rules, part) else {}
            yield from (f"{game} :: {part}{path}" for path, _ in keys(schema, schema))
        yield from (f"{game} :: track {track.name}" for track in rules.tracks)
        for question in rules.questions:
            yield from (f"{game} :: question {question.name}={o}" for o in question.options)
    for name, thing in list(BY_NAME.items()):
        if thing.__module__.startswith("fracas."):
            yield f"step {name}"
            yield from parameters(f"step {name}", thing)


def breaks(recorded, now):
    """What a program that was written to `recorded` would miss, or would fail to give."""
    gone = {line for line in recorded - now if line.removesuffix(REQUIRED) not in now}
    asked = {line for line in now - recorded if line.endswith(REQUIRED)}
    return sorted(gone | {line for line in asked if line.partition(" :: ")[0] in recorded})
