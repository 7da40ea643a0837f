"""The foes to build from: those of a file, or the game's, with or without the GM's kept ones."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from fracas import rulesets
from fracas.analysis.tactics.styles import tactics_name
from fracas.api import bestiaries
from fracas.api.kept.conditions import with_kept
from fracas.engine.models.foes import BESTIARY, Foe, with_missing
from fracas.engine.models.keys import merged
from fracas.engine.models.members import make_members
from fracas.engine.models.mistakes import ModelError
from fracas.engine.setup import Setup
from fracas.errors import EncounterError, IllegalError, Problem
from fracas.files.bestiaries import foe_of, shipped_foes, with_needs
from fracas.files.catalogs import read_catalog
from fracas.files.decoding import read_bytes
from fracas.files.documents import MAX_PROBLEMS, Document, read_document
from fracas.files.includes import Entry, Library, lookup, without
from fracas.text import fold

_YAML = (".yaml", ".yml", ".json")


def foes_for(setup: Setup, file: Path | None, *, kept: bool) -> tuple[list[Foe], list[str]]:
    """With the warnings of their file. A kept foe takes the place of another of its name."""
    if file is None or (fold(str(file)) == BESTIARY and not file.is_file()):
        foes, warnings = bestiaries.foes(setup.rules.name), list[str]()
    else:
        foes, warnings = _read(setup, file)
    if kept:
        own = [foe for foe in bestiaries.bestiary(setup.rules.name) if foe.kept]
        foes = [*_with_needs(own, with_kept(setup)[0]), *foes]
    by_name: dict[str, Foe] = {}
    for foe in foes:
        by_name.setdefault(fold(foe.name), foe)
    if not by_name:
        raise IllegalError(
            f"{file} has no foes in it."
            if file
            else f"{setup.rules.title} comes with no bestiary. Name a file of sheets to build from."
        )
    return list(by_name.values()), warnings


def _with_needs(foes: list[Foe], known: Setup) -> list[Foe]:
    conditions = {name: rules.data() for name, rules in known.conditions.items()}
    catalog = known.catalog.data() if known.catalog else {}
    return [with_needs(f, f.conditions | conditions, merged(f.catalog, catalog)) for f in foes]


def _read(setup: Setup, file: Path) -> tuple[list[Foe], list[str]]:
    """As `include` would read it, with every mistake in any of its sheets."""
    read_bytes(file, str(file))  # Or a missing file would be blamed on a line of `include`.
    document = Document(str(file))
    if file.suffix.lower() in _YAML:
        document = read_document(file, str(file))
    problems: list[Problem] = []
    empty = replace(setup, members=(), goals={})
    library = Library(_with_setting(empty, document, file), problems, shipped_foes)
    neighbor = file.with_name(f"{file.name}~")  # It stands for the encounter that includes it.
    library.include(Document(str(file), {"include": file.name}), neighbor)
    entries = [entry for own in library.files.values() for entry in own]
    party = {(fold(m.kind), repr(m.sheet)) for m in setup.members if _is_player(setup, m.side)}
    foes = []
    for entry in (entry for entry in entries if not _is_in_a_party(setup, entry)):
        sheet = without(entry.data, "count", "arrives", "at", "hidden")
        try:
            member = make_members(library.setup, setup.sides[0], sheet, tactics_name)[0]
        except ModelError as error:
            start = f"{lookup(sheet, 'name')}: "
            problems += [entry.problem_of(mistake, start) for mistake in error.mistakes]
        else:
            if (fold(member.kind), repr(member.sheet)) not in party:
                foes.append(foe_of(sheet))
        if len(problems) > MAX_PROBLEMS:
            break
    if problems := problems or library.slips:
        raise EncounterError(list(dict.fromkeys(problems))[:MAX_PROBLEMS])
    foes = [*_with_needs(foes, library.setup), *library.foes.values()]
    return foes, [str(warning) for warning in library.warnings]


def _is_player(setup: Setup, side: object) -> bool:
    return fold(str(side)) == fold(setup.sides[0])


def _is_in_a_party(setup: Setup, entry: Entry) -> bool:
    """Another encounter lends its enemies, and not its players."""
    path = entry.sources[0].path
    return len(path) == 3 and path[0] == "sides" and _is_player(setup, path[1])


def _with_setting(setup: Setup, document: Document, file: Path) -> Setup:
    """With the catalog and the conditions of a bestiary that is an encounter itself."""
    game = lookup(document.data, "ruleset")
    if isinstance(game, str) and (rules := rulesets.find(game)) is not setup.rules:
        message = f"These foes are for {rules.title}, and the party is for {setup.rules.title}."
        raise EncounterError([document.problem(("ruleset",), message)])
    if lookup(document.data, "sides") is None:
        return setup
    problems: list[Problem] = []
    catalog = read_catalog(setup.rules, document, file, problems)
    conditions: Any = lookup(document.data, "conditions")
    try:
        conditions = conditions if isinstance(conditions, dict) else {}
        setup = with_missing(setup, conditions, catalog.data() if catalog else {})
    except ModelError as error:
        problems += [document.problem(own.path, str(own)) for own in error.mistakes]
    if problems:
        raise EncounterError(problems)
    return setup
