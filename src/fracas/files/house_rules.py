"""House rules: a file of rulings and conditions that many encounters can name."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from pydantic import Field

from fracas import rulesets
from fracas.engine.models.base import Model
from fracas.engine.models.definitions import defined
from fracas.engine.models.fields import Name, Named, Notes
from fracas.engine.models.keys import Path
from fracas.engine.models.mistakes import ModelError, validate
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import HouseRules, Setup
from fracas.errors import EncounterError, FracasError, MalformedError, Problem
from fracas.files.decoding import beside
from fracas.files.documents import MAX_PROBLEMS, Document, read_document
from fracas.files.includes import lookup, without
from fracas.text import fold, quote, slug

KEY = "house_rules"
#: The word for the game as written, so no set can have it as a name.
NONE = "none"
SUFFIXES = (".yaml", ".yml", ".json")
#: Gives the file of a kept set by its name, or raises MalformedError.
Finder = Callable[[str], FilePath]


class _Keys(Model):
    ruleset: Name
    notes: Notes = ""
    rulings: dict[str, Any] = Field(default_factory=dict)
    conditions: Named[Any] = Field(default_factory=dict)


class HouseFile(NamedTuple):
    """A set that has no mistake of its own. A condition may still not fit some catalog."""

    house: HouseRules
    rules: AnyRuleset
    document: Document

    def require_game(self, rules: AnyRuleset) -> None:
        if self.rules is not rules:
            raise MalformedError(
                f"The house rules {quote(self.house.name)} are for {self.rules.title}, and this "
                f"is {rules.title}. Name a set for this game."
            )

    def misfits(self, setup: Setup) -> list[Problem]:
        """What is wrong with its conditions, in an encounter with that catalog."""
        problems: list[Problem] = []
        for name, data in self.house.conditions.items():
            try:
                defined(setup, name, data)
            except ModelError as error:
                problems += _placed(self.document, ("conditions", name), error)
        return problems


def is_path(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) or "/" in name or "\\" in name


def looks_like_house_rules(data: object) -> bool:
    if not isinstance(data, Mapping) or without(data, "$schema", *_Keys.model_fields):
        return False
    return any(lookup(data, key) is not None for key in ("rulings", "conditions"))


def _placed(document: Document, path: Path, error: ModelError) -> Iterable[Problem]:
    for mistake in (own._replace(path=(*path, *own.path)) for own in error.mistakes):
        problem = document.problem(mistake.path, str(mistake))
        yield problem._replace(cause=mistake.cause or mistake.message)


def read_house_rules(document: Document, name: str) -> HouseFile:
    """Raises EncounterError with every mistake."""
    data, problems = document.data, list(document.problems)
    if not isinstance(data, dict) or lookup(data, "sides") is not None:
        message = "These are no house rules, which have `ruleset`, `rulings` and `conditions`."
        raise EncounterError([document.problem((), message)])

    def checked(model: type[Model], given: object, *path: str) -> Any:
        try:
            return validate(model, given)
        except ModelError as error:
            problems.extend(_placed(document, path, error))
            return None

    if (keys := checked(_Keys, without(data, "$schema"))) is None:
        raise EncounterError(problems)
    try:
        rules = rulesets.find(keys.ruleset)
    except FracasError as error:
        raise EncounterError([*problems, document.problem(("ruleset",), str(error))]) from None
    rulings = checked(rules.rulings, keys.rulings, "rulings")
    conditions = {
        fold(own): checked(rules.condition, given, "conditions", own)
        for own, given in keys.conditions.items()
    }
    if problems:
        raise EncounterError(problems[:MAX_PROBLEMS])
    as_data = {own: condition.data() for own, condition in conditions.items()}
    return HouseFile(HouseRules(name, rulings.data(), as_data), rules, document)


def open_house_rules(name: str, file: FilePath | None, find: Finder | None) -> HouseFile:
    """A kept set by its name, or a file by its path from `file`."""
    if is_path(name) and file is not None:
        path = beside(file, name)
        return read_house_rules(read_document(path, str(path)), path.name)
    if is_path(name) or find is None:
        raise MalformedError(
            f"The file {quote(name)} cannot be read from here. Keep those house rules under a "
            "name, and give that."
        )
    path = find(name)
    return read_house_rules(read_document(path, str(path)), slug(path.stem))
