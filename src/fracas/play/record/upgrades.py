"""Entries of older formats. None is ever rewritten, so each is upgraded whenever it is read."""

from collections.abc import Callable

from fracas.play.record.snapshots import Data

#: Of entries, and so of exports. Raise `store.schema.FORMAT` with it.
FORMAT = 2


def _from_1(entry: Data) -> Data:
    """An undo or a redo had an empty snapshot."""
    return entry | {"snapshot": entry.get("snapshot") or None}


#: From each format to the next.
_UPGRADES: dict[int, Callable[[Data], Data]] = {1: _from_1}


def upgraded(entry: object) -> Data:
    """The entry in today's format. Raises ValueError if it has none that is known."""
    if not isinstance(entry, dict):
        raise ValueError("it is not an entry.")
    format = entry.get("format", 1)
    if type(format) is not int or not 1 <= format <= FORMAT:
        raise ValueError("its format is unknown.")
    for older in range(format, FORMAT):
        entry = _UPGRADES[older](entry)
    return entry | {"format": FORMAT}
