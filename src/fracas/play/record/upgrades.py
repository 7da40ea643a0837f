"""Entries of older formats. None is ever rewritten, so each is upgraded whenever it is read."""

from collections.abc import Callable

from fracas.play.record.snapshots import Data

#: Of entries, and so of exports. Raise `store.schema.FORMAT` with it.
FORMAT = 2


def _from_1(entry: Data) -> Data:
    """The command was a line, and an undo or a redo had an empty snapshot."""
    entry = dict(entry)
    line, overruling = entry.pop("line", ""), entry.pop("overruling", False)
    entry.pop("typed", None)
    snapshot = entry["snapshot"] = entry.get("snapshot") or None
    if isinstance(snapshot, dict):
        entry["snapshot"] = _with_outcome(snapshot)
        if entry.get("parent") is not None and isinstance(state := snapshot.get("state"), dict):
            entry["command"] = {"line": line, "overrule": overruling}
            entry["half_done"] = bool(state.get("round") and state.get("agenda"))
    return entry


def _with_outcome(snapshot: Data) -> Data:
    """`ended` was the sentence for a draw or the GM's end. The state shows any other end."""
    upgraded = {key: value for key, value in snapshot.items() if key not in ("ended", "announced")}
    if text := snapshot.get("ended"):
        how = "gm" if str(text).endswith(" ends the fight.") else "stalemate"
        upgraded["outcome"] = {"how": how, "gm": {"text": text}, "players": {"text": text}}
    return upgraded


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
