"""Sheets from other files: a party, a bestiary."""

from collections.abc import Iterator, Mapping
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from fracas.engine.models import Path, field_name, merged
from fracas.errors import EncounterError, Problem
from fracas.files.documents import Document, read_document
from fracas.text import fold, quote, suggest

MAX_FILES = 100


class Source(NamedTuple):
    """A part of a document."""

    document: Document
    path: Path

    def problem(self, path: Path, message: str) -> Problem:
        return self.document.problem((*self.path, *path), message)


class Entry(NamedTuple):
    """A combatant's keys, and where they were written: its own place first, then what it uses."""

    data: dict[str, Any]
    sources: tuple[Source, ...]

    def problem(self, path: Path, message: str) -> Problem:
        """A problem at the place that gave the key."""
        having = (s for s in self.sources if s.document.has((*s.path, *path)))
        return next(having, self.sources[0]).problem(path, message)


def lookup(data: object, key: str) -> Any:
    pairs = data.items() if isinstance(data, Mapping) else ()
    return next((value for name, value in pairs if field_name(name) == key), None)


def without(data: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if field_name(name) not in keys}


class Library:
    """Every sheet that an encounter includes, directly or through another file."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self.sheets: dict[str, Entry] = {}
        self.unread = False
        self.read: set[FilePath] = set()

    def include(
        self, document: Document, file: FilePath | None, above: tuple[FilePath, ...] = ()
    ) -> None:
        """Read the files that `document`, which came from `file`, includes."""
        given = lookup(document.data, "include") or []
        for index, name in enumerate(given if isinstance(given, list) else [given]):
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
        if file is None:
            raise EncounterError(
                [Problem("An upload cannot include files. Open it with `fracas serve FILE`.")]
            )
        path = file.parent / name.replace("\\", "/")
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
            raise EncounterError([Problem("Included sheets must be in YAML or JSON.")])
        if path.resolve() in (*above, file.resolve()):
            raise EncounterError([Problem("These files include each other in a circle.")])
        if path.resolve() in self.read:
            return
        if len(self.read) >= MAX_FILES:
            raise EncounterError([Problem(f"At most {MAX_FILES} files can be included.")])
        self.read.add(path.resolve())
        included = read_document(path, str(path))
        self.problems += included.problems
        self.include(included, path, (*above, file.resolve()))
        for place, data in self._entries(included):
            self._add(Source(included, place), data)

    def _entries(self, document: Document) -> Iterator[tuple[Path, Any]]:
        """A list of sheets, sheets by name, the same under `sheets`, or another encounter's."""
        data = document.data
        groups: list[tuple[Path, Any]] = [((), data)]
        if isinstance(sides := lookup(data, "sides"), Mapping):
            groups = [(("sides", side), members) for side, members in sides.items()]
        elif lookup(data, "sheets") is not None:
            groups = [(("sheets",), lookup(data, "sheets"))]
            for key in without(data, "sheets", "include", "ruleset", "title"):
                mend = suggest(key, ("sheets", "include", "ruleset", "title"))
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

    def _add(self, source: Source, data: object) -> None:
        entry = self.entry(source, data)
        name = lookup(entry.data, "name") if entry else None
        if entry and not isinstance(name, str):
            self.problems.append(source.problem((), "This sheet needs a `name`."))
        elif entry and name and self.sheets.setdefault(fold(name), entry) is not entry:
            first = self.sheets[fold(name)].problem((), "")
            message = f"{quote(name)} is also a sheet in {first.file}, line {first.line}."
            self.problems.append(source.problem((), message))

    def entry(self, source: Source, data: object) -> Entry | None:
        """A combatant's keys, laid over the sheet that it uses."""
        if not isinstance(data, dict):
            message = "Expected a combatant: `name: ...` and its other keys, or `use: ...`."
            self.problems.append(source.problem((), message))
            return None
        use = lookup(data, "use")
        if use is None:
            return Entry(data, (source,))
        used = self.sheets.get(fold(str(use)))
        if used is None and self.unread:
            return None  # The file that could not be read may well have it.
        if used is None:
            known = [lookup(sheet.data, "name") for sheet in self.sheets.values()]
            mend = suggest(str(use), known) if known else "No file under `include` holds any."
            message = f"No included sheet is called {quote(use)}. {mend}"
            self.problems.append(source.problem(("use",), message))
            return None
        # How many there are and when they come is the encounter's to say, not the sheet's.
        base = without(used.data, "count", "arrives", "at", "hidden")
        return Entry(merged(base, without(data, "use")), (source, *used.sources))
