"""The kept encounters: one file each, which the GM may also put there or change by hand."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NotRequired

from typing_extensions import TypedDict

from fracas import rulesets
from fracas.api.kept.folders import ENCOUNTERS, LOCK, move, place_when_deleted, write_kept
from fracas.data_folder import home
from fracas.errors import EncounterError, FracasError, MalformedError, StaleError
from fracas.files.decoding import CodePageWarning, read_text
from fracas.files.documents import parse_document, read_document
from fracas.files.house_rules import KEY, looks_like_house_rules
from fracas.files.includes import lookup
from fracas.files.tidying import data_block, plain_text
from fracas.text import printable, quote, slug

_USUAL = ".yaml"
_SUFFIXES = (_USUAL, ".yml", ".json", ".md")
#: Windows has no files by these names.
DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[0-9¹²³]")
_MAIN_KEY = re.compile(r"""(?im)(?:^|[{,])[ \t>"']*+(?:ruleset|sides)["']? *+:""")


@dataclass
class Kept:
    name: str
    text: str
    #: Changes whenever the text does.
    stamp: str


class KeptFile(TypedDict):
    name: str
    title: str
    ruleset: str
    file: str
    changed: datetime | None
    #: False for a file of sheets, say.
    is_encounter: bool
    #: Those that it names, if any.
    house_rules: NotRequired[str]
    #: Why it cannot be read as it is.
    mistake: NotRequired[str]


def looks_like_encounter(text: str, data: object) -> bool:
    """`data` is None if the text cannot be read. A file of sheets may name its game too."""
    if isinstance(data, dict):
        has_sides, has_game, has_sheets = (
            lookup(data, key) is not None for key in ("sides", "ruleset", "sheets")
        )
        return has_sides or (has_game and not has_sheets and not looks_like_house_rules(data))
    return _MAIN_KEY.search(plain_text(text)) is not None


def stamp_of(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]


def _has_suffix(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def _name(file: Path) -> str:
    """An encounter goes by its file's name, less the usual ending where that leaves no doubt."""
    return file.stem if file.suffix == _USUAL and not _has_suffix(file.stem) else file.name


def _file(name: str) -> Path:
    if name[:1] in ("", ".") or Path(name).name != name or printable(name) != name:
        raise MalformedError("An encounter's name is that of its file, with no folder.")
    return home() / ENCOUNTERS / (name if _has_suffix(name) else name + _USUAL)


def free_file(stem: str, suffix: str) -> Path:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    files = (_file(name + suffix) for name in names if not DEVICES.fullmatch(name))
    return next(file for file in files if not os.path.lexists(file))


def _new_file(text: str, stem: str) -> Path:
    title, is_note = "", False
    with suppress(EncounterError):
        is_note = data_block(plain_text(text), "The encounter").start > 0
        title = str(lookup(parse_document(text, "encounter").data, "title") or "")
    stem = slug(title or stem).encode()[:80].decode(errors="ignore") or "encounter"
    return free_file(stem, ".md" if is_note else _USUAL)


def listing() -> list[KeptFile]:
    files = sorted((home() / ENCOUNTERS).glob("[!.]*"))
    return [summary(file) for file in files if _has_suffix(file.name)]


def summary(file: Path) -> KeptFile:
    changed, version = None, None
    with suppress(OSError, ValueError):  # Reading it says why.
        found = file.stat()
        version = found.st_mtime_ns, found.st_ctime_ns, found.st_size
        changed = datetime.fromtimestamp(found.st_mtime, UTC)
    return _summary(file, changed, version)


@lru_cache(maxsize=10_000)
def _summary(file: Path, changed: datetime | None, _version: object) -> KeptFile:
    name, data, mistakes = printable(_name(file)), None, list[object]()
    is_encounter = True
    try:
        if name != _name(file):
            raise MalformedError(f"The name of {printable(str(file))} is not text. Rename it.")
        document = read_document(file, str(file))
        data = document.data
        is_encounter = looks_like_encounter(document.text, data)
        mistakes += document.problems
        mistakes += [own for own in document.warnings if isinstance(own, CodePageWarning)]
    except MalformedError as error:
        mistakes.append(str(error).partition("\n")[0])
    title, ruleset = (str(lookup(data, key) or "") for key in ("title", "ruleset"))
    found = KeptFile(
        name=name,
        title=title or name,
        ruleset=ruleset,
        file=printable(file.name),
        changed=changed,
        is_encounter=is_encounter,
    )
    if isinstance(house := lookup(data, KEY), str):
        found["house_rules"] = house
    if mistakes:
        found["mistake"] = str(mistakes[0])
    return found


def read(name: str) -> Kept:
    text = read_text(file := _file(name), file.name).text
    return Kept(name, text, stamp_of(text))


def keep(text: str, name: str | None = None, stamp: str | None = None, *, stem: str = "") -> Kept:
    """Write a new file, or over the one of that `name` if it still has that `stamp`.

    The text may be unreadable, since a file is saved while it is being mended. A new file is
    named after its title, or else the `stem`.
    """
    text = text.encode("utf-8", "replace").decode().removeprefix("\ufeff")
    with LOCK:
        file = _new_file(text, stem) if name is None else _file(name)
        old = read(_name(file)) if os.path.lexists(file) else None
        # A save that is sent again finds its own text there.
        if old is not None and old.stamp != stamp and old.text != text:
            raise StaleError("The file was changed somewhere else, so this was not saved.")
        # The editor saves before it starts a fight, from a read-only file too.
        if old is None or text != old.text:
            write_kept(file, text)
    return Kept(_name(file), text, stamp_of(text))


def discard(name: str) -> str:
    """Returns its text, if it is text."""
    with LOCK:
        file, text = _file(name), ""
        if not os.path.lexists(file):
            raise MalformedError(f"No encounter called {quote(name)} is kept.")
        with suppress(MalformedError):
            text = read(name).text
        move(file, place_when_deleted(file))
    return text


def is_of(written: str, ruleset: str) -> bool:
    """Whether a file's `ruleset`, as it is written there, is this game."""
    with suppress(FracasError):
        return rulesets.find(written).name == ruleset
    return False
