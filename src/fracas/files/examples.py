"""The starter files and example encounters that rulesets ship."""

import re
from importlib.resources.abc import Traversable

from fracas import rulesets
from fracas.engine.ruleset import AnyRuleset
from fracas.errors import MalformedError, unknown
from fracas.files.decoding import read_text
from fracas.files.tidying import plain_text
from fracas.text import fold

PREFIX = "example:"


def shipped(rules: AnyRuleset, kind: str) -> dict[str, Traversable]:
    """The YAML files in one folder of a ruleset's package, by name."""
    own = [folder / kind] if (folder := rulesets.folder(rules)) else []
    folders = rulesets.catalog_folders(rules) if kind == "catalogs" else own
    files = (file for folder in folders if folder.is_dir() for file in folder.iterdir())
    named = {file.name.removesuffix(".yaml"): file for file in files if file.name.endswith(".yaml")}
    return dict(sorted(named.items()))


def _all_examples() -> tuple[dict[str, Traversable], list[str]]:
    by_game, faults = rulesets.of_each(lambda rules: shipped(rules, "examples"))
    return {name: file for own in by_game for name, file in own.items()}, faults


def examples() -> dict[str, Traversable]:
    """Those of the games that work."""
    return _all_examples()[0]


def example(name: str) -> Traversable:
    known, faults = _all_examples()
    if fold(name) not in known:
        raise MalformedError("\n".join([str(unknown("example", name, known)), *faults]))
    return known[fold(name)]


def starter_file(rules: AnyRuleset) -> Traversable | None:
    return rulesets.inherited_file(rules, "starter.yaml")


def starter(ruleset: str) -> str:
    rules = rulesets.find(ruleset)
    if (file := starter_file(rules)) is None:
        raise MalformedError(f"{rules.title} comes with no starter file.")
    text = plain_text(read_text(file, f"The starter of {rules.name}").text)
    # A variant may have the starter of the original, which names that.
    for original in {getattr(game, "name", rules.name) for game in type(rules).__mro__} - {
        rules.name
    }:
        named = rf"(?m)(^ruleset: |`fracas rules ){re.escape(original)}\b(?!-)"
        text = re.sub(named, lambda found: found[1] + rules.name, text)
    return text
