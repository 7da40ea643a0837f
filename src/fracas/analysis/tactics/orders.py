"""An order of targets as it is written: `target Ogre then Wolf`."""

import re
from collections.abc import Iterable

from fracas.text import tidy

#: A name is put in quotes if it holds anything that would end it. A quote within is doubled.
_ENDS = r'[,+"]|\b(?:then|flees?)\b'
_NAME = rf'"(?:[^"]|"")+"|(?!\s)(?:(?!{_ENDS}).)+'
_START = r"(?<![^\s,+])target\s+"
_THEN = r"[\s,]*\bthen\s+"
_FLAGS = re.IGNORECASE | re.DOTALL
ORDER = re.compile(rf"{_START}(?:{_NAME})(?:{_THEN}(?:{_NAME}))*", _FLAGS)
_NAMED = re.compile(rf"(?:^{_START}|{_THEN})({_NAME})", _FLAGS)


def order_of(names: Iterable[str]) -> str:
    return "target " + " then ".join(map(_written, names))


def _written(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search(_ENDS, name, _FLAGS) else name


def names_of(order: str) -> list[str]:
    """None for any other word of a plan."""
    names = _NAMED.findall(order)
    return [tidy(name[1:-1].replace('""', '"') if name[0] == '"' else name) for name in names]
