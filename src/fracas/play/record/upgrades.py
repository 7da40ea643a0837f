"""Entries of older formats. None is ever rewritten, so each is upgraded whenever it is read."""

from collections.abc import Callable
from typing import Any

from fracas.engine.effects import Effect
from fracas.engine.steps import NAME_OF
from fracas.play.record.snapshots import Data, effect_of_format_2

#: Of entries, and so of exports. Raise `store.schema.FORMAT` with it.
FORMAT = 4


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


def _from_2(entry: Data) -> Data:
    """Effects had `extra` for a record, and conditions had no kind of their own."""
    return entry | {"snapshot": _with_old_effects(entry.get("snapshot"))}


def _with_old_effects(data: Any) -> Any:
    """They are in pending steps too."""
    if isinstance(data, list):
        return [_with_old_effects(item) for item in data]
    if not isinstance(data, dict):
        return data
    old = {"record": NAME_OF[effect_of_format_2]} if data.get("record") == NAME_OF[Effect] else {}
    return {key: _with_old_effects(value) for key, value in data.items()} | old


#: From each format to the next. Format 4 only gained fields, for the time between fights.
_UPGRADES: dict[int, Callable[[Data], Data]] = {1: _from_1, 2: _from_2, 3: dict}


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
