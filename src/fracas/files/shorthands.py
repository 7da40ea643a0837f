"""Short ways to put included sheets on a side: `Goblin`, `Goblin x3`, `3: Goblin`."""

import re
from collections.abc import Container
from typing import Any

from fracas.engine.models.keys import field_name
from fracas.text import fold

_AFTER = re.compile(r"(?i)(?P<use>.+?) ?\(? ?[x×*] ?(?P<count>\d{1,9}) ?\)?")
_BEFORE = re.compile(r"(?i)(?P<count>\d{1,9})(?: ?[x×*] | ?[×*:] ?| )(?P<use>.+)")


def _is_number(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(r"[x×]?\d{1,9}[x×]?", text))


def spelt_out(entry: Any, sheets: Container[str], keys: Container[str]) -> Any:
    """The entry with `use` and `count`, if it is a shorthand. `keys` are a combatant's own.

    A sheet's whole name wins, so that `Unit X3` can be one.
    """
    if isinstance(entry, str):
        forms = [found for form in (_AFTER, _BEFORE) if (found := form.fullmatch(entry[:200]))]
        known = [found for found in forms if fold(found["use"]) in sheets]
        if fold(entry) in sheets or not forms:
            return {"use": entry}
        return (known or forms)[0].groupdict()
    if isinstance(entry, dict) and len(entry) == 1:
        ((key, value),) = entry.items()
        if _is_number(key) and isinstance(value, str) and fold(key) not in sheets:
            return {"use": value, "count": key.strip("x×")}
        if _is_number(value) and field_name(key) not in keys:
            return {"use": key, "count": value.strip("x×")}
    return entry
