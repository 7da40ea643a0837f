"""The foes that come with each game, and the GM's own beside them."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace

from fracas import rulesets
from fracas.analysis.tactics.styles import tactics_name
from fracas.api.kept import shelves
from fracas.api.kept.conditions import with_kept
from fracas.api.sheets import sheet_of
from fracas.engine.models.foes import Foe as Foe
from fracas.engine.models.keys import leaves
from fracas.engine.models.members import make_members
from fracas.engine.state import Combatant, State
from fracas.errors import FracasError, MalformedError, unknown
from fracas.files.bestiaries import bare_setup, kept_foe, shipped_foes
from fracas.files.includes import without
from fracas.text import counted, listed, plain, unaccented

MOST_LETTERS = 200
_RANKS = re.compile(r"(?<!\S)(?:ranks? ?)?([0-9]{1,3})(?: ?(?:-|–|\.\.|to) ?([0-9]{1,3}))?(?!\S)")


def foes(ruleset: str) -> list[Foe]:
    """Those that come with the game. An encounter gets them by `include: bestiary`."""
    return deepcopy(list(shipped_foes(rulesets.find(ruleset))))


def bestiary(ruleset: str, words: str = "") -> list[Foe]:
    """The GM's kept foes, and then those that come with the game.

    With `words`, those that match them all: a rank (`3`, `rank 3-5`), a role, or the start of a
    word in the name or the notes.
    """
    rules = rulesets.find(ruleset)
    kept = [kept_foe(sheet, rules) for sheet in shelves.sheets(ruleset, "bestiary")]
    found = [*deepcopy(kept), *foes(ruleset)]
    if len(words) > MOST_LETTERS:
        raise MalformedError(f"A search has at most {MOST_LETTERS} letters.")
    roles, words = {unaccented(foe.role) for foe in found}, unaccented(words)
    spans = (sorted((int(low), int(high or low))) for low, high in _RANKS.findall(words))
    if ranks := {rank for low, high in spans for rank in range(low, high + 1)}:
        found = [foe for foe in found if foe.rank in ranks or unaccented(foe.name) == words]
    for word in re.findall(r"[^\s,]+", _RANKS.sub("", words)):
        # Notes may speak of another's role: "it hides behind a brute".
        found = [foe for foe in found if _has(word, foe, notes=word not in roles)]
    return found


def _has(word: str, foe: Foe, *, notes: bool) -> bool:
    text = unaccented(f"{foe.name} {foe.role} {foe.about * notes} {'rank' * bool(foe.rank)}")
    # A script with no spaces has no starts of words.
    return bool(re.search(rf"(?<![a-z]){re.escape(word)}", text))


def numbers(ruleset: str, name: str, *, kept: bool = False) -> list[str]:
    """A foe's sheet in lines to read, with what its conditions do."""
    known = {foe.name: foe for foe in bestiary(ruleset) if foe.kept == kept}
    if (foe := known.get(name)) is None:
        raise unknown("foe called", name, known)
    setup = bare_setup(rulesets.find(ruleset))
    try:
        setup = foe.brought_into(with_kept(setup)[0] if kept else setup)
        member = make_members(setup, setup.sides[1], foe.sheet, tactics_name)[0]
    except FracasError:  # A kept sheet may need its encounter's catalog.
        return list(_as_written(without(foe.sheet, "name", "notes")))
    return [line for line in _lines(State(replace(setup, members=(member,))).cast[0]) if line]


def _as_written(data: Mapping[str, object]) -> Iterator[str]:
    """A line of the single values, and then one for each table or row of one."""
    rows: dict[tuple[str, ...], list[str]] = {(): []}
    for (*path, key), value in leaves(data):
        shown = listed(value) if isinstance(value, list) else plain(value)
        # A ready-made power has only its name.
        cell = key if value is True or value in (None, {}) else f"{key} {shown}"
        rows.setdefault(tuple(path), []).append(cell.replace("_", " "))
    for table, cells in rows.items():
        line = f"{', '.join(table)}: " * bool(table) + ", ".join(cells)
        yield from [line[0].upper() + line[1:]] if line else ()


def _lines(who: Combatant) -> Iterator[str]:
    setup, sheet = who.state.setup, sheet_of(who)
    yield ", ".join(f"{setup.words[track]} {value}" for track, value in sheet.full.items())
    yield sheet.summary
    said = {*sheet.full, *re.findall(r"\w+", sheet.summary.lower())}
    yield from _as_written(without(sheet.given, *said))
    for name, item in who.member.items.items():
        yield f"{name}, {counted(item.uses, 'use')}: {item.explain(setup.rules)}"
    words = {str(value) for _, value in leaves(who.member.sheet_data())}
    for name, rules in setup.all_conditions.items():
        if name in words or name in who.member.conditions:
            start = "Starts with" if name in who.member.conditions else "Condition"
            lasts = rules.lasts() and f" It lasts {rules.lasts()}."
            yield f"{start} {name}: {rules.explain(setup.rules)}{lasts}"
