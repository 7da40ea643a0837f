"""Whose rulings and conditions count in an encounter.

Each of these stands over the next: single rulings that are given with the file, house rules that
are given with it, the file's own, the house rules that it names, and the game.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path as FilePath
from typing import Any, Literal

from fracas.engine.models.definitions import defined
from fracas.engine.models.keys import Path, leaves, merged, nest, value_at
from fracas.engine.models.mistakes import ModelError, validate
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import HouseRules, Setup
from fracas.errors import EncounterError, FracasError, MalformedError, Problem
from fracas.files.documents import Document
from fracas.files.house_rules import KEY, NONE, Finder, HouseFile, open_house_rules
from fracas.files.includes import lookup
from fracas.text import fold, plain, quote

#: House rules in the place of those that a file names. None leaves that to the file.
Imposed = HouseFile | Literal["none"] | None


def overridden(rules: AnyRuleset, given: Mapping[str, Any], overrides: Mapping[str, object]) -> Any:
    """The game's model of these rulings, with single ones over them, named as `ruling.part`."""
    for name, value in overrides.items():
        given = merged(given, nest(name.split("."), value))
    try:
        return validate(rules.rulings, given)
    except ModelError as error:
        raise MalformedError("\n".join(f"Ruling {m}" for m in error.mistakes)) from None


class Layers:
    """What goes wrong is added to `problems`, and what is overridden to `warnings`."""

    def __init__(
        self, document: Document, imposed: Imposed, problems: list[Problem], warnings: list[Problem]
    ) -> None:
        self.document, self.problems, self.warnings = document, problems, warnings
        self.replaces = imposed is not None
        self.imposed = imposed if isinstance(imposed, HouseFile) else None
        self.named: HouseFile | None = None

    @property
    def house(self) -> HouseRules | None:
        """Those that count."""
        counts = self.imposed if self.replaces else self.named
        return counts.house if counts else None

    def _warn(self, path: Path, message: str) -> None:
        self.warnings.append(self.document.problem(path, message))

    def open(self, rules: AnyRuleset, file: FilePath | None, find: Finder | None) -> None:
        if self.imposed:
            try:
                self.imposed.require_game(rules)
            except MalformedError as error:
                self.problems.append(self.document.problem(("ruleset",), str(error)))
        name = lookup(self.document.data, KEY)
        if isinstance(name, str) and name and fold(name) != NONE:
            failure = self._open_named(name, rules, file, find)
            if not self.replaces:
                self.problems += failure
            elif not (self.named and self.named.house == self.house):
                others = quote(self.house.name) if self.house else "the game as written"
                self._warn((KEY,), f"The house rules {quote(name)} give way to {others}.")
        for counts in filter(None, [self.imposed if self.replaces else self.named]):
            self.warnings += counts.document.warnings

    def _open_named(
        self, name: str, rules: AnyRuleset, file: FilePath | None, find: Finder | None
    ) -> list[Problem]:
        try:
            found = open_house_rules(name, file, find)
            found.require_game(rules)
        except EncounterError as error:
            return self._from_here(name, list(error.problems))
        except FracasError as error:
            return [self.document.problem((KEY,), str(error))]
        self.named = found
        return []

    def _from_here(self, name: str, problems: list[Problem]) -> list[Problem]:
        """A set's mistakes keep their own file and line, and are told at the key that names it."""
        start = f"In the house rules {quote(name)}: "
        return [self.document.problem((KEY,), f"{start}{problem}") for problem in problems]

    def rulings(
        self, rules: AnyRuleset, overrides: Mapping[str, object], checked: Callable[..., Any]
    ) -> Any:
        own = lookup(self.document.data, "rulings")
        house = self.house or HouseRules("")
        given = merged({} if self.replaces else house.rulings, own if isinstance(own, dict) else {})
        if (ruled := checked(rules.rulings, given, ("rulings",))) is None:
            return rules.rulings()
        values = ruled.model_dump(mode="json")
        for path, theirs in leaves(house.rulings):
            ours = value_at(values, path)
            if ours != theirs and self.document.has(("rulings", *path)):
                what = f"The ruling {'.'.join(path)} is {plain(ours)} here, and {plain(theirs)}"
                self._differs(("rulings", *path), what, house)
        given = merged(given, house.rulings) if self.replaces else given
        return overridden(rules, given, overrides)

    def _differs(self, path: Path, what: str, house: HouseRules) -> None:
        counts = "The house rules count." if self.replaces else "This encounter's own counts."
        self._warn(path, f"{what} in the house rules {quote(house.name)}. {counts}")

    def with_conditions(self, setup: Setup) -> Setup:
        """`setup` has the file's own."""
        own, named, imposed = setup.conditions, {}, {}
        if self.named:
            misfits = self.named.misfits(setup)
            if not self.replaces:
                self.problems += self._from_here(self.named.house.name, misfits)
            named = _defined(setup, self.named.house, bool(misfits))
        if self.replaces:
            # The file may use one that the game lacks, and there is no other to put in its place.
            games = setup.rules._conditions(setup.catalog)
            named = {name: rules for name, rules in named.items() if name not in games}
        if self.imposed:
            self.problems += (misfits := self.imposed.misfits(setup))
            imposed = _defined(setup, self.imposed.house, bool(misfits))
        for name, data in self.house.conditions.items() if self.house else ():
            if self.house and name in own and own[name].data() != data:
                what = f"The condition {quote(name)} has other rules here than"
                self._differs(("conditions", name), what, self.house)
        return replace(setup, conditions={**named, **own, **imposed}, house_rules=self.house)


def _defined(setup: Setup, house: HouseRules, flawed: bool) -> dict[str, Any]:
    """Flawed ones are blank, so that each use of a name is not a mistake too."""
    return {
        name: setup.rules.condition() if flawed else defined(setup, name, data)
        for name, data in house.conditions.items()
    }
