"""The games. Each is found through the `fracas.rulesets` entry point, the built-in ones too."""

from __future__ import annotations

import sys
from functools import cache
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from fracas.errors import MalformedError, unknown
from fracas.text import keyword

if TYPE_CHECKING:
    from fracas.engine.ruleset import AnyRuleset


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group="fracas.rulesets")}


def names() -> list[str]:
    return sorted(_entry_points())


def find(name: str) -> AnyRuleset:
    word = keyword(name).replace("gray", "grey")
    for known in names():
        if keyword(known) in (word, word.replace("_", "")):
            return _load(known)
    raise unknown("ruleset", name, names())


@cache
def _load(name: str) -> AnyRuleset:
    try:
        rules: AnyRuleset = _entry_points()[name].load()()
    except Exception as error:
        raise MalformedError(f"The ruleset {name} is installed, but broken: {error!r}") from error
    return rules


def folder(rules: AnyRuleset) -> Traversable | None:
    """The package that holds a ruleset's starter and examples."""
    package = sys.modules[type(rules).__module__].__package__
    return resources.files(package) if package else None
