"""The starter files and example encounters that rulesets ship."""

import json
from importlib.resources.abc import Traversable

from fracas import rulesets
from fracas.engine.ruleset import AnyRuleset
from fracas.errors import MalformedError, unknown
from fracas.text import fold

PREFIX = "example:"


def shipped(rules: AnyRuleset, kind: str) -> dict[str, Traversable]:
    """The YAML files in one folder of a ruleset's package, by name."""
    folder = rulesets.folder(rules)
    files = (folder / kind).iterdir() if folder and (folder / kind).is_dir() else ()
    named = {file.name.removesuffix(".yaml"): file for file in files if file.name.endswith(".yaml")}
    return dict(sorted(named.items()))


def examples() -> dict[str, Traversable]:
    found: dict[str, Traversable] = {}
    for name in rulesets.names():
        found |= shipped(rulesets.find(name), "examples")
    return found


def example(name: str) -> Traversable:
    known = examples()
    if fold(name) not in known:
        raise unknown("example", name, known)
    return known[fold(name)]


def starter(ruleset: str) -> str:
    rules = rulesets.find(ruleset)
    folder = rulesets.folder(rules)
    if folder is None or not (folder / "starter.yaml").is_file():
        raise MalformedError(f"{rules.title} comes with no starter file.")
    return (folder / "starter.yaml").read_text(encoding="utf-8")


def starter_or_blank(ruleset: str) -> str:
    try:
        return starter(ruleset)
    except MalformedError:
        return json.dumps({"ruleset": ruleset, "sides": {"Party": [], "Foes": []}})
