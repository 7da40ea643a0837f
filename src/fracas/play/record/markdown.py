"""Markdown in which text can only be text, and the tables that are made of it."""

import re
from collections.abc import Collection, Iterable, Sequence

from fracas.text import printable

#: An address on the web, less the punctuation that follows it.
_ADDRESS = re.compile(r"""(?i)\b((?:https?://|www\.)[^\s<>|`\\]*[^\s<>|`\\.,;:!?'"”’*])""")
#: An underscore within a word starts nothing, and a ruling's name is easier to copy without a mark.
_MARKUP = re.compile(r"[\\`*\[\]<>|~#&$]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, at the start of a line too."""
    return re.sub(r"^(?:[-+=]|[0-9]+(?=[.)](?:\s|$)))", lambda m: _disarmed(m[0]), _inline(text))


def _inline(text: str) -> str:
    parts = _ADDRESS.split(printable(text))
    parts[::2] = (_MARKUP.sub(r"\\\g<0>", part) for part in parts[::2])
    parts[1::2] = map(_address, parts[1::2])
    return "".join(parts)


def _address(found: str) -> str:
    """A backslash would become part of an address, so it goes where nothing needs one."""
    address = found if "(" in found else found.rstrip(")")
    whole = f"<{address}>" if address[0] in "hH" else f"`{address}`"
    return whole + found[len(address) :]


def _disarmed(start: str) -> str:
    return f"{start}\\" if start.isdigit() else f"\\{start}"


def table(
    heads: Sequence[object], rows: Iterable[Sequence[object]], right: Collection[int] = ()
) -> str:
    """Every heading and cell is escaped. `right` has the columns that hold numbers."""

    def line(cells: Iterable[object]) -> str:
        # A line break would end the table.
        return f"| {' | '.join(_inline(' '.join(str(cell).splitlines())) for cell in cells)} |"

    rule = "".join("---:|" if column in right else "---|" for column in range(len(heads)))
    return "\n".join([line(heads), f"|{rule}", *map(line, rows)])
