"""The games. Each is found through the `fracas.rulesets` entry point, the built-in ones too, or
is a file in the `games` folder of the user's data folder.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from fracas.data_folder import home
from fracas.errors import MalformedError, unknown
from fracas.text import keyword

if TYPE_CHECKING:
    from fracas.engine.ruleset import AnyRuleset

T = TypeVar("T")


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {point.name: point for point in metadata.entry_points(group="fracas.rulesets")}


def own_folder() -> Path:
    return home().absolute() / "games"


def _own_files() -> dict[str, Path]:
    """The user's games, by name. They are not run until one is wanted."""
    try:
        files = sorted(own_folder().glob("*.py"))
    except OSError:
        return {}
    return {file.stem: file for file in files if not file.name.startswith((".", "_"))}


def names() -> list[str]:
    return sorted({*_entry_points(), *_own_files()})


def _meant(name: str, known: Iterable[str]) -> str | None:
    word = keyword(name)
    spellings = (word, (grey := word.replace("gray", "grey")), grey.replace("_", ""))
    return next((own for own in sorted(known) if keyword(own) in spellings), None)


def find(name: str) -> AnyRuleset:
    """An installed game comes first, so that no file can take the place of one."""
    if known := _meant(name, _entry_points()):
        return _load(known)
    files = _own_files()
    if known := _meant(name, files):
        return _load_file(files[known])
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


@cache
def _load_file(file: Path) -> AnyRuleset:
    from fracas.rulesets.own import game_in

    if namesake := _meant(file.stem, _entry_points()):
        raise MalformedError(f"{file} has the name of the game {namesake}. Rename the file.")
    return game_in(file)


def _broken(name: str, error: BaseException) -> MalformedError:
    return MalformedError(f"The ruleset {name} is installed, but broken: {error!r}")


def of_each(read: Callable[[AnyRuleset], T]) -> tuple[list[T], list[str]]:
    """What `read` makes of each game that works, and what is wrong with each other one."""
    found, faults = [], []
    games = [(name, partial(_load, name)) for name in sorted(_entry_points())]
    games += [(name, partial(_load_file, file)) for name, file in _own_files().items()]
    for name, load in games:
        try:
            found.append(read(load()))
        except MalformedError as error:
            faults.append(str(error))
        except Exception as error:
            faults.append(str(_broken(name, error)))
    return found, faults


def folder(rules: AnyRuleset) -> Traversable | None:
    """The package that holds a ruleset's examples."""
    return _package_of(type(rules))


def inherited_file(rules: AnyRuleset, name: str) -> Traversable | None:
    """A game's own file, or else that of the game of which it is a variant, if its sheets fit."""
    needed = {key for key, field in rules.sheet.model_fields.items() if field.is_required()}
    for game in type(rules).__mro__:
        sheet = getattr(game, "sheet", None)
        if not (sheet and issubclass(rules.sheet, sheet) and needed <= set(sheet.model_fields)):
            continue
        if (package := _package_of(game)) and (package / name).is_file():
            return package / name
    return None


def catalog_folders(rules: AnyRuleset) -> list[Traversable]:
    """Those of the games of which it is a variant, and last its own."""
    games = (game for game in reversed(type(rules).__mro__) if getattr(game, "catalog", None))
    return [package / "catalogs" for game in games if (package := _package_of(game))]


def _package_of(game: type) -> Traversable | None:
    package = sys.modules[game.__module__].__package__
    return resources.files(package) if package else None
