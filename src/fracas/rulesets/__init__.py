"""The games. Each is found through the `fracas.rulesets` entry point, the built-in ones too."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, TypeVar

from fracas.errors import MalformedError, unknown
from fracas.text import keyword

if TYPE_CHECKING:
    from fracas.engine.ruleset import AnyRuleset

T = TypeVar("T")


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
    from fracas.engine.ruleset import Ruleset

    try:
        rules = _entry_points()[name].load()()
        if not isinstance(rules, Ruleset):
            raise TypeError(f"{type(rules).__name__} is no subclass of Ruleset")
        # Saved fights and workers find a game by its `name`, which a variant inherits.
        namesake = _entry_points().get(rules.name)
        if namesake and namesake.value != _entry_points()[name].value:
            raise TypeError(f"its name is {rules.name}, like another game's. Set name = '{name}'")
    except (Exception, SystemExit) as error:
        raise _broken(name, error) from error
    return rules


def _broken(name: str, error: BaseException) -> MalformedError:
    return MalformedError(f"The ruleset {name} is installed, but broken: {error!r}")


def of_each(read: Callable[[AnyRuleset], T]) -> tuple[list[T], list[str]]:
    """What `read` makes of each game that works, and what is wrong with each other one."""
    found, faults = [], []
    for name in names():
        try:
            found.append(read(_load(name)))
        except MalformedError as error:
            faults.append(str(error))
        except Exception as error:
            faults.append(str(_broken(name, error)))
    return found, faults


def folder(rules: AnyRuleset) -> Traversable | None:
    """The package that holds a ruleset's starter and examples."""
    return _package_of(type(rules))


def catalog_folders(rules: AnyRuleset) -> list[Traversable]:
    """Those of the games of which it is a variant, and last its own."""
    games = (game for game in reversed(type(rules).__mro__) if getattr(game, "catalog", None))
    return [package / "catalogs" for game in games if (package := _package_of(game))]


def _package_of(game: type) -> Traversable | None:
    package = sys.modules[game.__module__].__package__
    return resources.files(package) if package else None
