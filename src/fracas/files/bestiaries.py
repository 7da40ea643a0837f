"""The foes that a game ships, in its package's `bestiary.yaml`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from fracas import rulesets
from fracas.analysis.tactics.styles import tactics_name
from fracas.engine.models.foes import BESTIARY, Foe
from fracas.engine.models.keys import merged
from fracas.engine.models.members import make_members
from fracas.engine.models.mistakes import ModelError
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import Setup
from fracas.errors import EncounterError, Problem
from fracas.files.catalogs import read_catalog
from fracas.files.documents import Document, read_document
from fracas.files.includes import Library, lookup, without
from fracas.text import fold

_RANK_AND_ROLE = re.compile(r"(?i)\s*rank (\d{1,3})(?:,? ([^\W\d]+))?(?:[.:]\s|[.:]?\s*(?:\n|$))")


def foe_of(sheet: Mapping[str, Any]) -> Foe:
    """Rank and role are in the notes, so that they go wherever the sheet does."""
    name, notes = str(lookup(sheet, "name")), str(lookup(sheet, "notes") or "")
    if found := _RANK_AND_ROLE.match(notes):
        about = notes[found.end() :].strip()
        return Foe(name, int(found[1]), fold(found[2] or ""), about, dict(sheet))
    return Foe(name, None, "", notes.strip(), dict(sheet))


def bare_setup(rules: AnyRuleset) -> Setup:
    """An encounter of this game with nobody in it, and nothing of its own."""
    catalog = read_catalog(rules, Document(""), None, [])
    return Setup(rules, BESTIARY, rules.rulings(), ("Party", "Foes"), (), catalog=catalog)


@cache
def shipped_foes(rules: AnyRuleset) -> tuple[Foe, ...]:
    """Empty for a game with no such file. Raises EncounterError for one with mistakes."""
    if (file := rulesets.inherited_file(rules, f"{BESTIARY}.yaml")) is None:
        return ()
    document = read_document(file, f"The bestiary of {rules.name}")
    problems: list[Problem] = []
    bare, foes = bare_setup(rules), []
    library = Library(bare, problems)
    library.include(document, None)
    entries = library.add_all(document)
    beside = document.data if lookup(document.data, "sheets") else {}
    needs = [lookup(beside, key) or {} for key in ("conditions", "catalog")]
    for entry in () if problems else entries:
        foe = with_needs(foe_of(without(entry.data, "count", "arrives", "at", "hidden")), *needs)
        try:
            make_members(foe.brought_into(bare), bare.sides[1], foe.sheet, tactics_name)
        except ModelError as error:
            problems += [entry.problem_of(mistake, f"{foe.name}: ") for mistake in error.mistakes]
        foes.append(foe)
    if problems:
        raise EncounterError(problems)
    return tuple(foes)


def kept_foe(sheet: Mapping[str, Any], rules: AnyRuleset) -> Foe:
    """One of the GM's own may have begun as one of the game's, and need what that did."""
    conditions: dict[str, Any] = {}
    catalog: dict[str, Any] = {}
    with suppress(EncounterError):
        for foe in shipped_foes(rules):
            conditions, catalog = conditions | foe.conditions, merged(catalog, foe.catalog)
    return with_needs(replace(foe_of(sheet), kept=True), conditions, catalog)


def with_needs(foe: Foe, conditions: Mapping[str, Any], catalog: Mapping[str, Any]) -> Foe:
    """With the conditions and catalog entries that its sheet names, and those that they name."""
    words: set[str] = set()
    while more := set(_words([foe.sheet, foe.conditions, foe.catalog])) - words:
        words |= more
        parts = {key: _named(part, words) for key, part in catalog.items()}
        parts = {key: part for key, part in parts.items() if part}
        foe = replace(foe, conditions=_named(conditions, words), catalog=parts)
    return foe


def _named(table: Any, words: set[str]) -> Any:
    if not isinstance(table, Mapping):
        return table
    return {name: entry for name, entry in table.items() if fold(name) in words}


def _words(data: object) -> Iterator[str]:
    """Every key and value, at any depth."""
    if isinstance(data, Mapping):
        data = [*data, *data.values()]
    if isinstance(data, list):
        yield from (word for part in data for word in _words(part))
    else:
        yield from map(fold, str(data).split(","))
