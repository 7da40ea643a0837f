"""From a file to its bytes, within limits, and from bytes to text."""

import codecs
import re
from importlib.resources.abc import Traversable
from pathlib import Path

from fracas.errors import EncounterError, Problem

MAX_BYTES = 1_000_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
#: Read as Windows-1252: another old code page, or UTF-8 pasted into an old file.
_GARBLED = re.compile(r"[\xa1-\xff]{4}|Ã[\xa0-\xbf]|â€|[A-Za-z][£¥¯³¹¼¾¿ŽŠŸ][a-z]|[a-z]‘(?!\w)")


def refusal(message: str, name: str, line: int | None = None) -> EncounterError:
    return EncounterError([Problem(message, name, line)])


def read_bytes(file: Traversable, name: str, limit: int = MAX_BYTES) -> bytes:
    try:
        with file.open("rb") as stream:
            raw = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise refusal(f"Cannot read it: {cause}.", name) from None
    return within(raw, name, limit)


def within(raw: bytes, name: str, limit: int = MAX_BYTES) -> bytes:
    if len(raw) > limit:
        raise refusal(f"A file has at most {limit:,} bytes.", name)
    return raw


def beside(file: Path, name: str) -> Path:
    """A file that another names. Where only the letter case differs, it is found as on Windows."""
    path = file.parent / name.replace("\\", "/")
    try:
        if not path.exists():
            alike = [p for p in path.parent.iterdir() if p.name.casefold() == path.name.casefold()]
            path = alike[0] if len(alike) == 1 else path
        if path.exists() and not path.is_file():
            raise refusal("That is not an ordinary file.", "")  # A pipe would never end.
    except (OSError, ValueError):
        pass  # Reading it says why.
    return path


def read_text(file: Traversable, name: str) -> str:
    return decode(read_bytes(file, name), name)


def decode(raw: bytes, name: str) -> str:
    encodings = [encoding for bom, encoding in _BOMS if raw.startswith(bom)][:1]
    if not encodings and len(raw) % 2 == 0 and raw.count(0) > len(raw) / 8:
        encodings = ["utf-16-be" if raw[::2].count(0) > raw[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" in text:
            break
        if encoding == "cp1252" and (odd := _GARBLED.search(text)):
            line = text.count("\n", 0, odd.start()) + 1
            message = "This is neither all UTF-8 nor Windows-1252. Save it as UTF-8."
            raise refusal(message, name, line)
        return text
    raise refusal("This is not text that can be read. Save it as UTF-8.", name)
