"""The kept party and bestiary of each game: a file that is a list of sheets."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

from fracas import rulesets
from fracas.analysis.tactics.styles import tactics_name
from fracas.api.encounter import Encounter
from fracas.api.kept.conditions import with_kept
from fracas.api.kept.folders import LOCK, SHEETS, write_kept
from fracas.data_folder import home
from fracas.engine.models.foes import with_missing
from fracas.engine.models.keys import merged
from fracas.engine.models.members import common_keys, make_members
from fracas.engine.models.mistakes import ModelError
from fracas.errors import FracasError, IllegalError, MalformedError
from fracas.files.bestiaries import kept_foe, shipped_foes
from fracas.files.decoding import read_text
from fracas.files.documents import parse_document
from fracas.files.encounters import Reading
from fracas.files.includes import lookup, without
from fracas.files.rewriting import rewritten
from fracas.text import fold, quote

Sheet = dict[str, Any]
Shelf = Literal["party", "bestiary"]
#: What stays beside a sheet's own keys. A creature's conditions may be its nature, as a troll's
#: healing is; those of one of the party come of one fight.
_KEPT = {"party": ("notes", "items"), "bestiary": ("notes", "items", "conditions")}
YES = ("true", "yes", "on", "y", "t", "1")


class TakenError(IllegalError):
    """Another sheet on the shelf has the name."""


class Part(NamedTuple):
    """Some of a shelf's text, and the sheets in it. Nearly always that is one."""

    text: str
    sheets: list[Sheet]


def _file(ruleset: str, shelf: Shelf) -> Path:
    return home() / SHEETS / f"{rulesets.find(ruleset).name}-{shelf}.yaml"


def name_of(sheet: Sheet) -> str:
    return str(lookup(sheet, "name"))


@lru_cache(maxsize=10_000)
def _part(text: str, name: str) -> Part:
    data = parse_document(text, name).data or []
    if not isinstance(data, list) or not all(isinstance(sheet, dict) for sheet in data):
        raise MalformedError(f"{name} should be a list of sheets.")
    return Part(text, data)


def read_parts(file: Path) -> list[Part]:
    return _parts(read_text(file, str(file)).text if file.exists() else "", str(file))


def _parts(text: str, name: str) -> list[Part]:
    """Each sheet is parsed by itself, so that a change to one does not parse them all again."""
    first = re.match(r"(?:[ ]*(?:#.*)?\r?\n)*+( *)- ", text)
    # Nothing may follow the mark that ends a document, though each part would parse.
    if first and not re.search(r"(?m)^\.\.\.", text):
        # A sheet starts at its dash, or at the comments just above that.
        tops = re.compile(rf"(?m)^(?: {{0,{len(first[1])}}}#.*\n)*+({first[1]}- )?")
        later = (top.start() for top in tops.finditer(text, first.end()) if top[1])
        cuts = [0, *later, len(text)]
        with suppress(MalformedError):  # As with an alias, which needs the rest.
            return [_part(text[start:end], "") for start, end in pairwise(cuts)]
    return [_part(text, name)]


def sheets(ruleset: str, shelf: Shelf) -> list[Sheet]:
    return sheets_in(_file(ruleset, shelf))


def sheets_in(file: Path) -> list[Sheet]:
    return _sheets(read_parts(file))


def _sheets(parts: list[Part]) -> list[Sheet]:
    return [sheet for part in parts for sheet in part.sheets]


def _find(parts: list[Part], name: str) -> tuple[int, int] | None:
    """The part that holds the sheet of this name, and its place there. The same spelling wins."""
    found = [
        (name_of(sheet) != name, index, place)
        for index, part in enumerate(parts)
        for place, sheet in enumerate(part.sheets)
        if fold(name_of(sheet)) == fold(name)
    ]
    return min(found)[1:] if found else None


def keep(ruleset: str, shelf: Shelf, sheet: Sheet, *, replacing: bool | None) -> None:
    """Keep a combatant's sheet, less its part in one fight.

    With `replacing` left open, it replaces only one whose name is spelt just the same.
    """
    name = lookup(sheet, "name")
    if not isinstance(name, str) or not name.strip():
        raise MalformedError("A sheet needs a name before it can be kept.")
    common = common_keys(rules := rulesets.find(ruleset))
    if used := lookup(sheet, "use"):
        for foe in (foe for foe in shipped_foes(rules) if fold(foe.name) == fold(str(used))):
            sheet = merged(foe.sheet, sheet)
    if shelf == "party" and "npc" in common and fold(str(lookup(sheet, "npc"))) in YES:
        raise IllegalError(f"{name} is the GM's own. Keep this sheet in the bestiary.")
    kept = {"name": name} | without(sheet, *(key for key in common if key not in _KEPT[shelf]))
    put(_file(ruleset, shelf), kept, replacing=replacing)


def put(file: Path, sheet: Sheet, *, replacing: bool | None, text: str = "") -> None:
    """Write a sheet, as `text` if that is given. One that it replaces goes to `deleted`."""
    new = _part(text or rewritten("", [sheet]), "The sheet")
    name = name_of(new.sheets[0])
    with LOCK:
        parts = read_parts(file)
        if (found := _find(parts, name)) is None:
            last = parts[-1]
            ended = last.text.removesuffix("\n") + "\n" * bool(last.text)
            joined = Part(ended + _lined_up(new.text, last), last.sheets + new.sheets)
            write_kept(file, _text_with(parts, -1, joined))
            return
        index, place = found
        own = list(parts[index].sheets)
        if own[place] == new.sheets[0]:
            return
        if not (replacing or (replacing is None and name_of(own[place]) == name)):
            raise TakenError(f"Another sheet called {quote(name_of(own[place]))} is kept already.")
        old, own[place] = _alone(parts[index], place), new.sheets[0]
        part = parts[index]
        changed = _lined_up(text, part) if text and len(own) == 1 else rewritten(part.text, own)
        write_kept(file, _text_with(parts, index, Part(changed, own)), old)


def discard(ruleset: str, shelf: Shelf, name: str) -> None:
    file = _file(ruleset, shelf)
    with LOCK:
        parts = read_parts(file)
        if found := _find(parts, name):
            index, place = found
            part = parts[index]
            rest = [*part.sheets[:place], *part.sheets[place + 1 :]]
            # The comments above the first sheet may be about the whole shelf.
            above = re.split(r"(?m)^(?= *[^\s#])", part.text)[0] if index == 0 else ""
            changed = rewritten(part.text, rest) if rest else above
            write_kept(file, _text_with(parts, index, Part(changed, rest)), _alone(part, place))


def _alone(part: Part, place: int) -> str:
    return part.text if len(part.sheets) == 1 else rewritten("", [part.sheets[place]])


def _lined_up(text: str, beside: Part) -> str:
    """A list's items, as far in as those of another part."""
    theirs, own = (re.search(r"(?m)^( *)- ", one) for one in (beside.text, text))
    if theirs and own:
        text = re.sub(rf"(?m)^ {{0,{len(own[1])}}}(?=.)", theirs[1], text)
    return text.removesuffix("\n") + "\n"


def _text_with(parts: list[Part], index: int, part: Part) -> str:
    """The shelf with one part changed. If the parts do not join up so, it is changed as a whole."""
    changed = list(parts)
    changed[index] = part
    text, wanted = "".join(own.text for own in changed), _sheets(changed)
    with suppress(MalformedError):
        if _sheets(_parts(text, "")) == wanted:
            return text
    return rewritten("".join(own.text for own in parts), wanted)


def with_bestiary(loaded: Encounter) -> Encounter:
    """The same, with every kept sheet that fits it ready to be called in."""
    setup, known = loaded._setup, {}
    as_played = with_kept(setup)[0]  # A saved fight knows the kept conditions too.
    for sheet in sheets(loaded.ruleset, "bestiary"):
        with suppress(FracasError):
            try:
                member = make_members(as_played, setup.sides[-1], sheet, tactics_name)[0]
            except ModelError:
                foe = kept_foe(sheet, setup.rules)
                fitted = foe.brought_into(as_played)
                member = make_members(fitted, setup.sides[-1], sheet, tactics_name)[0]
                lacking = {k: v for k, v in foe.conditions.items() if k not in as_played.conditions}
                setup, as_played = with_missing(setup, lacking, foe.catalog), fitted
            known[member.kind] = member.sheet_data()
    return Encounter(Reading(replace(setup, bestiary={**known, **setup.bestiary}), loaded.warnings))
