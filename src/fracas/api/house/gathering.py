"""Finding the encounters to compare on, and saying why any other file is left out."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from fracas import rulesets
from fracas.api.kept import encounters
from fracas.engine.ruleset import AnyRuleset
from fracas.errors import EncounterError, FracasError, MalformedError, cause_of
from fracas.files import examples
from fracas.files.decoding import FILES_READ, decode, read_bytes
from fracas.files.documents import Document, parse_document
from fracas.files.house_rules import SUFFIXES, looks_like_house_rules
from fracas.files.includes import lookup
from fracas.files.rosters.grids import SUFFIXES as ROSTER_SUFFIXES
from fracas.files.rosters.notes import NOTE_SUFFIXES
from fracas.text import printable, quote

MOST_FILES = 1000
Why = Literal["not an encounter", "broken", "another game", "not played"]


@dataclass(frozen=True)
class LeftOut:
    """A file that a comparison did not play, and why."""

    name: str
    why: Why
    #: The same in a sentence. For a broken file, its mistakes with their lines.
    reason: str

    @property
    def line(self) -> str:
        """The name and the reason. A mistake names its file already."""
        return self.reason if self.reason.startswith(self.name) else f"{self.name}: {self.reason}"


class Subject(NamedTuple):
    """What looks like an encounter. It may yet have mistakes."""

    name: str
    document: Document
    #: Where its paths start from.
    file: Path | None
    rules: AnyRuleset


@dataclass
class Gathered:
    subjects: list[Subject] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    #: A folder that names are given from, since its own place means nothing to the reader.
    root: Path | None = None
    _seen: set[object] = field(default_factory=set)

    def leave_out(self, name: str, why: Why, reason: str) -> None:
        self.left_out.append(LeftOut(printable(self._shown(name)), why, self._shown(reason)))

    def _shown(self, text: str) -> str:
        return text.replace(f"{self.root}{os.sep}", "") if self.root else text

    def _is_new(self, what: object) -> bool:
        if len(self._seen) >= MOST_FILES:
            raise MalformedError(f"That is over {MOST_FILES:,} files. Name a smaller folder.")
        known = what in self._seen
        self._seen.add(what)
        return not known

    def add_examples(self, rules: AnyRuleset) -> None:
        for name in examples.shipped(rules, "examples"):
            self.add(examples.PREFIX + name)

    def add_kept(self, names: Iterable[str] | None = None) -> None:
        """All of the browser's encounters, or those named. As there, they include no files."""
        for name in [own["name"] for own in encounters.listing()] if names is None else names:
            try:
                if self._is_new(("kept", name)):
                    self._add_text(name, encounters.read(name).text, None)
            except EncounterError as error:
                self.leave_out(name, "broken", str(error))

    def add(self, place: str | os.PathLike[str]) -> None:
        """A folder's files, one file, or `example:NAME`."""
        name = os.fspath(place)
        if name.startswith(examples.PREFIX):
            file = examples.example(name.removeprefix(examples.PREFIX))
            if self._is_new(str(file)):
                self._add_bytes(name, read_bytes(file, name), None)
        elif os.path.isdir(name):  # noqa: PTH112 (unlike Path, it never raises)
            for path in sorted(islice(_listed(Path(name)), MOST_FILES + 1)):
                self._add_file(path)
        elif os.path.lexists(name):
            self._add_file(Path(name))
        else:
            raise MalformedError(f"There is no folder or file {quote(name)}.")

    def _may_be_one(self, name: str) -> bool:
        ending = Path(name).suffix.lower()
        if ending in ROSTER_SUFFIXES:
            self.leave_out(name, "not an encounter", "It is a spreadsheet.")
        elif ending not in (*SUFFIXES, *NOTE_SUFFIXES):
            self.leave_out(name, "not an encounter", "It is not YAML, JSON or Markdown.")
        return ending in (*SUFFIXES, *NOTE_SUFFIXES)

    def _add_file(self, file: Path) -> None:
        name = str(file)
        if not self._is_new(os.path.realpath(file)):
            return
        if os.path.isdir(file):  # noqa: PTH112
            self.leave_out(name, "not an encounter", "It is a folder. To look in it, name it too.")
        elif not os.path.isfile(file):  # noqa: PTH113
            self.leave_out(name, "not an encounter", "It is not an ordinary file.")
        elif self._may_be_one(name):
            try:
                self._add_bytes(name, read_bytes(file, name), file)
            except EncounterError as error:
                self.leave_out(name, "broken", str(error))

    def _add_bytes(self, name: str, raw: bytes, file: Path | None) -> None:
        try:
            self._add_text(name, decode(raw, name).text, file)
        except EncounterError as error:
            self.leave_out(name, "broken", str(error))

    def _add_text(self, name: str, text: str, file: Path | None) -> None:
        is_note = Path(name).suffix.lower() in NOTE_SUFFIXES
        try:
            document = parse_document(text, name)
        except EncounterError:
            if not is_note or encounters.looks_like_encounter(text, None):
                raise
            document = Document(name)
        if looks_like_house_rules(document.data):
            self.leave_out(name, "not an encounter", "It holds house rules.")
        elif not encounters.looks_like_encounter(text, document.data):
            self.leave_out(name, "not an encounter", "It has no `sides`.")
            # It may be an earlier report, which the next one should be free to replace.
            if is_note and file and file in (read := FILES_READ.get() or []):
                read.remove(file)
        else:
            self.subjects.append(
                Subject(printable(self._shown(name)), document, file, _game_of(document))
            )


def _listed(folder: Path) -> Iterator[Path]:
    try:
        yield from (path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise MalformedError(f"Cannot read the folder {folder}: {cause_of(error)}.") from None


def _game_of(document: Document) -> AnyRuleset:
    name = lookup(document.data, "ruleset")
    try:
        if not isinstance(name, str):
            raise MalformedError("It needs a `ruleset`, which names its game.")
        return rulesets.find(name)
    except FracasError as error:
        raise EncounterError([document.problem(("ruleset",), str(error))]) from None
