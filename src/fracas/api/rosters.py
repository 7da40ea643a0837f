"""Rosters: a template for a game, a side of an encounter or a fight, and sheets from a file."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from fracas import rulesets
from fracas.api.encounter import Encounter, loads
from fracas.api.fight import Fight
from fracas.engine.effects import CONDITION
from fracas.engine.items import items_left
from fracas.engine.models.members import check_member
from fracas.engine.setup import MAX_COMBATANTS, Member, Setup, count_of, rolled_in
from fracas.engine.state import State
from fracas.engine.tracks import REMOVED
from fracas.errors import EncounterError, FracasError, MalformedError, Problem
from fracas.files import examples
from fracas.files.bestiaries import bare_setup
from fracas.files.catalogs import read_catalog
from fracas.files.decoding import within
from fracas.files.documents import Document
from fracas.files.includes import Library, lookup
from fracas.files.rosters.notes import read_upload
from fracas.files.rosters.sheets import Roster
from fracas.files.rosters.writing import write_roster
from fracas.play import names
from fracas.play.carry import lasting_effects, wounds_of
from fracas.text import fold, listed, quote

_LIKE_A_NAME = re.compile(r"[\w'-]{1,30}(?: [\w'-]{1,30}){0,2}")


def _sheets(members: Iterable[Member]) -> Iterator[dict[str, Any]]:
    """Those who are alike share a row. Where they stand and when they come is the encounter's."""
    kinds: dict[str, list[Member]] = {}
    for member in members:
        kinds.setdefault(member.kind, []).append(member)
    for kind, kin in kinds.items():
        rows = [
            {"name": m.name, **m.sheet_data(), "surprised": m.surprised or None}
            | {"tactics": m.tactics or None, "now": dict(m.now)}
            for m in kin
        ]
        numbered = all(m.name.rstrip("0123456789 ") == kind.rstrip("0123456789 ") for m in kin)
        if (
            numbered
            and count_of(kin) != 1
            and all(row | {"name": kin[0].name} == rows[0] for row in rows)
        ):
            rows = [rows[0] | {"name": kind, "count": count_of(kin)}]
        else:
            for ids in reversed(rolled_in(kin)):
                rows[ids.start : ids.stop] = [rows[ids[0]] | {"count": kin[ids[0]].count_dice}]
        yield from rows


def _as_it_stands(state: State) -> Setup:
    """With the tracks, conditions and items that carry into a next fight."""
    members = (
        replace(
            who.member,
            now=wounds_of(who),
            count_dice="",
            conditions=tuple(e.name for e in lasting_effects(who) if e.kind == CONDITION),
            surprised=False,
            items=items_left(who),
        )
        for who in state.counted()
        if who.status != REMOVED
    )
    return replace(state.setup, members=tuple(members))


def roster(source: Encounter | Fight, side: str | None, format: str) -> bytes:
    """A side as `csv`, `tsv` or `xlsx`; by default, the party. A fight's has its wounds."""
    if isinstance(source, Fight):
        setup = _as_it_stands(source._session.live.state)
    else:
        setup = source._setup
    own = names.one_of(side, setup.sides, "side called") if side else setup.sides[0]
    return write_roster(
        setup.rules, list(_sheets(m for m in setup.members if m.side == own)), format
    )


def _conditions_in(document: Document) -> Iterator[str]:
    """Those of a roster that look like names, and not like remarks."""
    for sheet in filter(None, document.data) if isinstance(document, Roster) else ():
        items = sheet.get("items")
        named = [sheet.get("conditions")]
        for item in items.values() if isinstance(items, dict) else ():
            named += [lookup(item, "condition"), lookup(item, "ends")]
        for given in filter(None, named):
            words = map(str, given) if isinstance(given, list) else str(given).split(",")
            yield from (fold(word) for word in words if _LIKE_A_NAME.fullmatch(fold(word)))


def read(
    ruleset: str, raw: bytes, name: str, conditions: Iterable[str] | None = None
) -> tuple[list[dict[str, Any]], list[Problem]]:
    """The sheets in a file or in pasted cells, and what was passed over. Values are not checked.

    `conditions` are those of the encounter that they are for. With None it is not known, so any
    name under `conditions` is kept, and a warning says which the encounter must define.
    """
    rules = rulesets.find(ruleset)
    document = read_upload(within(raw, name), name, rules)
    setup = bare_setup(rules)
    named = _conditions_in(document) if conditions is None else map(fold, conditions)
    own = {name: rules.condition() for name in named if name not in setup.all_conditions}
    problems: list[Problem] = []
    library = Library(replace(setup, conditions=own), problems)
    entries = library.add_all(document)
    if own and conditions is None:
        lacking = listed(map(quote, islice(own, 10)))
        message = f"{rules.title} has no rules for {lacking}. Define each under `conditions`."
        library.warnings.append(Problem(message, name))
    if problems:
        raise EncounterError(problems)
    if not 0 < len(entries) <= MAX_COMBATANTS:
        raise MalformedError(f"Under the headers there must be from 1 to {MAX_COMBATANTS} rows.")
    return [entry.data for entry in entries], list(library.warnings)


def template(ruleset: str, format: str) -> bytes:
    """The starter's sheets as examples, less those that need its catalog."""
    rules = rulesets.find(ruleset)
    sheets: list[dict[str, Any]] = []
    with suppress(FracasError):
        setup = loads(examples.starter(ruleset))._setup
        bare = replace(setup, catalog=read_catalog(rules, Document(""), None, []))
        fitting = (m for m in setup.members if not check_member(bare, replace(m, now={}), {}))
        sheets = [{"name": m.kind, **m.sheet.data()} for m in {m.kind: m for m in fitting}.values()]
    return write_roster(rules, sheets, format, blank=True)
