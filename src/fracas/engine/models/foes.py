"""A foe of a bestiary, and what it brings into an encounter beside its sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fracas.engine.models.definitions import defined
from fracas.engine.models.keys import Path, field_name
from fracas.engine.models.mistakes import Mistake, ModelError, validate
from fracas.engine.setup import Setup
from fracas.text import fold

#: The word for the foes that come with a game, in `include` and in `add`.
BESTIARY = "bestiary"


@dataclass(frozen=True)
class Foe:
    """A ready-made enemy from a bestiary."""

    name: str
    #: These two are from the start of its notes, as in `Rank 3 brute.` They may be missing.
    rank: int | None
    role: str
    #: The rest of its notes.
    about: str
    #: As a file would give it, with its name and its notes.
    sheet: dict[str, Any]
    #: What an encounter needs for it under these two keys.
    conditions: dict[str, Any] = field(default_factory=dict)
    catalog: dict[str, Any] = field(default_factory=dict)
    #: Whether it is one of the GM's kept sheets, and did not come with the game.
    kept: bool = False

    def brought_into(self, setup: Setup) -> Setup:
        """The setup with what this foe needs. It is not yet in the cast."""
        return with_missing(setup, self.conditions, self.catalog)


def with_missing(setup: Setup, conditions: Mapping[str, Any], catalog: Mapping[str, Any]) -> Setup:
    """With those of these conditions and catalog entries that it lacks. Raises ModelError."""
    path: Path = ("catalog",)
    try:
        setup = _with_catalog(setup, catalog) if catalog else setup
        for name, data in conditions.items():
            path = ("conditions", name)
            if fold(name) not in setup.all_conditions:
                more = {fold(name): defined(setup, name, data)}
                setup = replace(setup, conditions={**setup.conditions, **more})
    except ModelError as error:
        raise ModelError([m._replace(path=(*path, *m.path)) for m in error.mistakes]) from None
    return setup


def _with_catalog(setup: Setup, more: Mapping[str, Any]) -> Setup:
    """An entry that the encounter has stays whole, since its own sheets count on it."""
    rules = setup.rules
    if rules.catalog is None:
        raise ModelError([Mistake((), f"{rules.title} has no catalogs.")])
    data = setup.catalog.data()
    for key, table in more.items():
        own = data.setdefault(field_name(key), table)
        if isinstance(own, Mapping) and isinstance(table, Mapping):
            lacking = {name: entry for name, entry in table.items() if fold(name) not in own}
            data[field_name(key)] = {**own, **lacking}
    if data == setup.catalog.data():
        return setup
    catalog = validate(rules.catalog, data)
    if mistakes := list(rules.catalog_mistakes(catalog)):
        raise ModelError(mistakes)
    return replace(setup, catalog=catalog)
