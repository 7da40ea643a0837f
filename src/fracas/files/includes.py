"""Sheets from other files: a party, a bestiary."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from fracas.engine.models.fields import MAX_NAMED, by_name
from fracas.engine.models.foes import BESTIARY, Foe, with_missing
from fracas.engine.models.keys import Path, field_name, merged, nest
from fracas.engine.models.members import COMMON_KEYS
from fracas.engine.models.mistakes import Mistake, ModelError
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import Setup
from fracas.errors import EncounterError, Problem
from fracas.files.decoding import MAX_BYTES, beside, read_bytes
from fracas.files.documents import MAX_PROBLEMS, Document, decode_document, unclear
from fracas.files.rosters.grids import SUFFIXES
from fracas.files.rosters.notes import NOTE_SUFFIXES, read_note, read_text
from fracas.files.rosters.reading import read_roster
from fracas.files.rosters.sheets import Roster
from fracas.files.rosters.trying import sift, warnings_for
from fracas.files.shorthands import spelt_out
from fracas.text import fold, quote, slips, suggest

MAX_FILES = 100
MAX_INCLUDED_BYTES = 2 * MAX_BYTES
MAX_SHEETS = 5000
#: In a larger library, a slip is only looked for among names with the same first letter.
_MOST_COMPARED = 200
_BESIDE_SHEETS = ("sheets", "include", "ruleset", "title", "conditions", "catalog")


class Source(NamedTuple):
    """A part of a document."""

    document: Document
    path: Path

    def problem(self, path: Path, message: str) -> Problem:
        return self.document.problem((*self.path, *path), message)

    def near_misses(self, base: Any, changes: Any, path: Path = ()) -> Iterator[Problem]:
        """Names in `changes` that would stand beside one in `base`, where they should change it."""
        if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
            return
        old = {field_name(key): key for key in islice(base, MAX_NAMED)}
        new = {field_name(key): key for key in islice(changes, MAX_NAMED)}
        for name, guess in slips((n for n in new if n not in old), old.keys() - new.keys()):
            yield self.problem(
                (*path, new[name]),
                f"{quote(new[name])} would be added beside {quote(old[guess])}, not change it. "
                f"Did you mean {quote(old[guess])}? If both are meant, name both here.",
            )
        for name in (name for name in new if name in old):
            yield from self.near_misses(base[old[name]], changes[new[name]], (*path, new[name]))


class Entry(NamedTuple):
    """A combatant's keys, and where they were written: its own place first, then what it uses."""

    data: dict[str, Any]
    sources: tuple[Source, ...]

    def problem(self, path: Path, message: str) -> Problem:
        """A problem at the place that gave the key."""
        having = (s for s in self.sources if s.document.has((*s.path, *path)))
        return next(having, self.sources[0]).problem(path, message)

    def problem_of(self, mistake: Mistake, start: str = "") -> Problem:
        """`start` says whose it is. What it asks for is to be written in the entry's own place."""
        asks = (*self.sources[0].path, *mistake.asks) if mistake.asks else ()
        problem = self.problem(mistake.path, f"{start}{mistake}")
        return problem._replace(cause=mistake.cause or mistake.message, asks=asks)

    def cut_short(self, read: Callable[[dict[str, Any]], object]) -> Iterator[Problem]:
        """Values that were cut at a `#`, though `read` would take them whole too."""
        for path in _leaves(self.data) if any(s.document.doubts for s in self.sources) else ():
            source = next((s for s in self.sources if s.document.has((*s.path, *path))), None)
            if source and (whole := source.document.doubt((*source.path, *path))):
                with suppress(ModelError):
                    read(merged(self.data, nest(path, whole)))
                    yield source.problem(path, unclear(whole))


def _leaves(data: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, value in data.items():
        yield from ((key, *p) for p in _leaves(value)) if isinstance(value, Mapping) else [(key,)]


def lookup(data: object, key: str) -> Any:
    pairs = data.items() if isinstance(data, Mapping) else ()
    return next((value for name, value in pairs if field_name(name) == key), None)


def put(data: Any, path: Path, value: object) -> None:
    """Replace what is at the end of a problem's path."""
    key = path[0] if isinstance(data, list) else next(k for k in data if field_name(k) == path[0])
    if path[1:]:
        put(data[key], path[1:], value)
    else:
        data[key] = value


def without(data: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if field_name(name) not in keys}


def _less(data: Any, path: tuple[str, ...]) -> Any:
    table = by_name(data)
    if not isinstance(table, Mapping):
        return data
    key, rest = field_name(path[0]), path[1:]
    if not rest:
        return without(table, key)
    return {k: _less(v, rest) if field_name(k) == key else v for k, v in table.items()}


def _is_file_beside(file: FilePath, name: str) -> bool:
    with suppress(EncounterError):  # As for a folder.
        return beside(file, name).is_file()
    return False


class Library:
    """Every sheet that an encounter includes, directly or through another file.

    `setup` is that encounter so far, with its conditions and with nobody in it. It gains the
    conditions and catalog entries that sheets bring. `shipped` gives a game's own bestiary.
    """

    def __init__(
        self,
        setup: Setup,
        problems: list[Problem],
        shipped: Callable[[AnyRuleset], Sequence[Foe]] = lambda rules: (),
    ) -> None:
        self.setup = setup
        self.shipped = shipped
        #: The game's own, once included. One counts only if it is used, and no sheet has its name.
        self.foes: dict[str, Foe] = {}
        self.rules = setup.rules
        self.problems = problems
        #: Kept apart, since a misspelt key of the game's own is a problem already.
        self.slips: list[Problem] = []
        self.warnings: list[Problem] = []
        self.sheets: dict[str, Entry] = {}
        self.unread = False
        self.read: set[FilePath] = set()
        self.bytes = 0
        #: The sheets of each file, by the name under which it was included.
        self.files: dict[str, list[Entry]] = {}

    def include(
        self, document: Document, file: FilePath | None, above: tuple[FilePath, ...] = ()
    ) -> None:
        """Read the files that `document`, which came from `file`, includes."""
        given = lookup(document.data, "include") or []
        for index, name in enumerate(
            given[: MAX_FILES + 1] if isinstance(given, list) else [given]
        ):
            try:
                self._read(name, document, file, above)
            except EncounterError as error:
                self.unread = True
                for problem in error.problems:
                    whole = problem.line is None
                    message = f"{quote(name)}: {problem.message}"
                    here = document.problem(("include", index), message)
                    self.problems.append(here if whole else problem)

    def _read(
        self, name: object, document: Document, file: FilePath | None, above: tuple[FilePath, ...]
    ) -> None:
        if not isinstance(name, str) or "\0" in name:
            raise EncounterError([Problem("Expected a file's name.")])
        if fold(name) == BESTIARY and not (file and _is_file_beside(file, name)):
            self.foes = {fold(foe.name): foe for foe in self.shipped(self.rules)}
            if not self.foes:
                raise EncounterError([Problem(f"{self.rules.title} comes with no bestiary.")])
            return
        if file is None:
            message = (
                "Other files cannot be included here. Put their sheets into the encounter itself, "
                "or start it from its file with `fracas serve FILE`."
            )
            raise EncounterError([Problem(message)])
        path = beside(file, name)
        if path.resolve() in (*above, file.resolve()):
            raise EncounterError([Problem("These files include each other in a circle.")])
        if path.resolve() in self.read:
            return
        if len(self.read) >= MAX_FILES:
            raise EncounterError([Problem(f"At most {MAX_FILES} files can be included.")])
        self.read.add(path.resolve())
        raw = read_bytes(path, str(path))
        self.bytes += len(raw)
        if self.bytes > MAX_INCLUDED_BYTES:
            message = f"Included files have at most {MAX_INCLUDED_BYTES:,} bytes in all."
            raise EncounterError([Problem(message)])
        included: Document
        if path.suffix.lower() in SUFFIXES:
            included = read_roster(raw, str(path), self.rules)
        elif path.suffix.lower() in NOTE_SUFFIXES:
            included = read_note(raw, str(path), self.rules)
        elif path.suffix.lower() == ".txt":
            included = read_text(raw, str(path), self.rules)
        else:
            included = decode_document(raw, str(path))
        self.include(included, path, (*above, file.resolve()))
        self.files[fold(name)] = self.add_all(included)

    def add_all(self, document: Document) -> list[Entry]:
        """Those that the file stands for as a whole. A hidden row can only be used by name."""
        roster = document if isinstance(document, Roster) else Roster("")
        left_out = list(roster.left_out)
        self.problems += document.problems
        self.warnings += document.warnings
        # A row that could not be read may well be the sheet that is asked for.
        self.unread |= bool(document.problems)
        added = []
        for place, data in self._entries(document):
            if len(self.sheets) >= MAX_SHEETS:
                raise EncounterError([Problem(f"At most {MAX_SHEETS:,} sheets can be included.")])
            if len(self.problems) > MAX_PROBLEMS:
                break
            if data is not None and place in roster.tried and self.setup.sides:
                left_out += sift(self.setup, data, roster.tried[place], self._whole)
            if data is not None or not document.problems:
                entry = self._add(Source(document, place), data)
                added.append(None if place in roster.hidden else entry)
        self.warnings += warnings_for(left_out)
        return [entry for entry in added if entry]

    def _whole(self, data: dict[str, Any]) -> dict[str, Any]:
        """Over the sheet that it uses, for a trial. `entry` is what reports on that."""
        used = self._used(str(lookup(data, "use") or ""))
        return without(merged(used.data if used else {}, data), "use", "count")

    def _used(self, name: str) -> Entry | None:
        if fold(name) in self.sheets or (foe := self.foes.get(fold(name))) is None:
            return self.sheets.get(fold(name))
        self.setup = foe.brought_into(self.setup)
        return Entry(deepcopy(foe.sheet), ())

    def _bring(self, document: Document) -> None:
        """The `conditions` and the `catalog` that stand beside a file's `sheets`."""
        given = {key: lookup(document.data, key) or {} for key in ("conditions", "catalog")}
        try:
            for key, table in given.items():
                if not isinstance(table, Mapping) or len(table) > MAX_NAMED:
                    message = f"Expected up to {MAX_NAMED} names, each with its keys under it."
                    raise ModelError([Mistake((key,), message)])
            for name in given["conditions"]:
                if fold(name) in self.setup.all_conditions:
                    message = f"{quote(name)} has rules already, and those are the ones that count."
                    self.warnings.append(document.problem(("conditions", name), message))
            self.setup = with_missing(self.setup, given["conditions"], given["catalog"])
        except ModelError as error:
            self.problems += [document.problem(own.path, str(own)) for own in error.mistakes]

    def _entries(self, document: Document) -> Iterator[tuple[Path, Any]]:
        """A list of sheets, sheets by name, the same under `sheets`, or another encounter's."""
        data = document.data
        groups: list[tuple[Path, Any]] = [((), data)]
        if isinstance(sides := lookup(data, "sides"), Mapping):
            groups = []
            for side, members in sides.items():
                for index, member in enumerate(members if isinstance(members, list) else ()):
                    # One with no name of its own is a sheet that is here already.
                    if lookup(member, "name") is not None:
                        yield ("sides", side, index), member
        elif lookup(data, "sheets") is not None:
            groups = [(("sheets",), lookup(data, "sheets"))]
            self._bring(document)
            for key in without(data, *_BESIDE_SHEETS):
                mend = suggest(key, _BESIDE_SHEETS)
                self.problems.append(document.problem((key,), f"Unknown key {quote(key)}. {mend}"))
        for path, group in groups:
            if isinstance(group, list):
                yield from (((*path, index), sheet) for index, sheet in enumerate(group))
            elif isinstance(group, Mapping):
                for name, sheet in without(group, "include", "ruleset").items():
                    named = {"name": name} | sheet if isinstance(sheet, dict) else sheet
                    yield (*path, name), named
            else:
                self.problems.append(document.problem(path, "Expected a list of sheets."))

    def _add(self, source: Source, data: object) -> Entry | None:
        entry = self.entry(source, data)
        name = lookup(entry.data, "name") if entry else None
        if entry and not isinstance(name, str):
            self.problems.append(source.problem((), "This sheet needs a `name`."))
        elif entry and name and self.sheets.setdefault(fold(name), entry) is not entry:
            first = self.sheets[fold(name)].problem((), "")
            message = f"{quote(name)} is also a sheet in {first.place}."
            if isinstance(source.document, Roster) and first.file == source.document.name:
                message += (
                    " A creature takes one row. For a further attack, add columns such as "
                    "`Attack 2 name`; for another creature, change the name."
                )
            self.problems.append(source.problem((), message))
        else:
            return entry
        return None

    def entries(self, source: Source, data: object) -> list[Entry]:
        """What an item of a side stands for: a combatant, a shorthand, or a whole included file."""
        if isinstance(data, str) and fold(data) in self.files and fold(data) not in self.sheets:
            return self.files[fold(data)]
        keys = (*COMMON_KEYS, *self.rules.sheet.model_fields)
        entry = self.entry(
            source, spelt_out(data, ChainMap[str, Any](self.sheets, self.foes), keys)
        )
        return [entry] if entry else []

    def entry(self, source: Source, data: object) -> Entry | None:
        """A combatant's keys, laid over the sheet that it uses."""
        if not isinstance(data, dict):
            message = "Expected a combatant: `name: ...` and its other keys, or `use: ...`."
            self.problems.append(source.problem((), message))
            return None
        use = lookup(data, "use")
        if use is None:
            return Entry(data, (source,))
        used = self._used(str(use))
        if used is None and self.unread:
            return None  # The file that could not be read may well have it.
        if used is None:
            known = [lookup(sheet.data, "name") for sheet in self.sheets.values()]
            known += [foe.name for key, foe in self.foes.items() if key not in self.sheets]
            if len(known) > _MOST_COMPARED:
                known = [name for name in known if fold(name)[:1] == fold(str(use))[:1]]
            mend = suggest(str(use), known[:_MOST_COMPARED])
            if not (self.sheets or self.foes):
                mend = "No file under `include` holds any. For a sheet here, start with `name:`."
            with suppress(EncounterError):
                if any(fold(foe.name) == fold(str(use)) for foe in self.shipped(self.rules)):
                    mend = f"To use the one that comes with Fracas, add `include: {BESTIARY}`."
            message = f"No included sheet is called {quote(use)}. {mend}"
            self.problems.append(source.problem(("use",), message))
            return None
        # How many there are and when they come is the encounter's to say, not the sheet's.
        base = without(used.data, "count", "arrives", "at", "hidden")
        for path in source.document.lacks.get(source.path, ()):
            base = _less(base, path)
        if len(self.slips) <= MAX_PROBLEMS:
            self.slips += source.near_misses(base, data)
        return Entry(merged(base, without(data, "use")), (source, *used.sources))
