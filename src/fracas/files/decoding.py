"""From a file to its bytes, within limits, and from bytes to text."""

import locale
import os
import re
from contextvars import ContextVar
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from fracas.errors import EncounterError, Problem, cause_of
from fracas.text import listed, quote

MAX_BYTES = 1_000_000
#: While a command that writes runs, the files that it has read, which it may not replace.
FILES_READ: ContextVar[list[Path] | None] = ContextVar("FILES_READ", default=None)
#: While files from another computer are read, the folder outside which they may name nothing.
ONLY_WITHIN: ContextVar[Path | None] = ContextVar("ONLY_WITHIN", default=None)

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_AS_UTF_8 = (
    "save it again as UTF-8: in a spreadsheet, Save As “CSV UTF-8” or xlsx; "
    "in a text editor, Save As with the encoding UTF-8."
)


class CodePageWarning(Problem):
    """Old code pages cannot be told apart, so the one that was taken may be the wrong one."""

    __slots__ = ()


class Decoded(NamedTuple):
    text: str
    warnings: list[Problem]


def refusal(message: str, name: str, line: int | None = None) -> EncounterError:
    return EncounterError([Problem(message, name, line)])


def read_bytes(file: Traversable, name: str, limit: int = MAX_BYTES) -> bytes:
    if isinstance(file, Path) and (read := FILES_READ.get()) is not None:
        read.append(file)
    try:
        with file.open("rb") as stream:
            raw = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise refusal(f"Cannot read it: {cause_of(error)}.", name) from None
    return within(raw, name, limit)


def within(raw: bytes, name: str, limit: int = MAX_BYTES) -> bytes:
    if len(raw) > limit:
        raise refusal(f"A file has at most {limit:,} bytes.", name)
    return raw


def beside(file: Path, name: str) -> Path:
    """A file that another names. Where only the letter case differs, it is found as on Windows."""
    path = file.parent / name.replace("\\", "/")
    if (root := ONLY_WITHIN.get()) and not Path(os.path.normpath(path)).is_relative_to(root):
        raise refusal("That is outside the folder that was sent.", "")
    try:
        if not path.exists():
            alike = [p for p in path.parent.iterdir() if p.name.casefold() == path.name.casefold()]
            path = alike[0] if len(alike) == 1 else path
        if path.exists() and not path.is_file():
            raise refusal("That is not an ordinary file.", "")  # A pipe would never end.
    except (OSError, ValueError):
        pass  # Reading it says why.
    return path


def read_text(file: Traversable, name: str) -> Decoded:
    return decode(read_bytes(file, name), name)


def decode(raw: bytes, name: str) -> Decoded:
    import chardet  # It is slow to load, and not every command reads a file.

    # Excel saves in the machine's own code page. With more to choose from, `José` is Cyrillic.
    encodings = (*_UNICODE, "cp1252", locale.getencoding())
    # Something must follow a last `é`, or chardet takes it for UTF-8 that was cut short.
    # A DOS end mark would make it take a short file for no text at all.
    ended = raw.removesuffix(b"\n\x1a") + raw[:4]
    found = chardet.detect(
        ended, max_bytes=len(ended) + 1, include_encodings=encodings, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise refusal(f"This is not text that can be read. If it is text, {_AS_UTF_8}", name)
    if encoding in _UNICODE or text.isascii():
        return Decoded(text, [])
    return Decoded(text, [_code_page_warning(text, encoding, name)])


def _code_page_warning(text: str, encoding: str, name: str) -> Problem:
    words = re.finditer(r"[^\t-\r ,;:|\"']+", text)
    doubtful = [word for word in words if not word[0].isascii()]
    # Curly quotes and no-break spaces are the same in most code pages; letters are not.
    doubtful.sort(key=lambda word: not any(c.isalpha() and c > "~" for c in word[0]))
    shown = list(dict.fromkeys(word[0] for word in doubtful))[:3]
    message = (
        f"This is not saved in Unicode, so it was read as {re.sub('^cp', 'Windows-', encoding)}, "
        f"which gives {listed(map(quote, shown))}. If that is wrong, and to be safe on any "
        f"machine, {_AS_UTF_8}"
    )
    return CodePageWarning(message, name, text.count("\n", 0, doubtful[0].start()) + 1)
