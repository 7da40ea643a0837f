"""The one way out to the terminal. Text is never read as markup, and cannot drive the screen."""

import io
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from fractions import Fraction

from rich.console import Console
from rich.table import Table
from rich.text import Text

from fracas.text import printable

Cell = str | Text


def _console(*, error: bool = False) -> Console:
    stream = sys.stderr if error else sys.stdout
    width = None if stream.isatty() else 200
    return Console(file=stream, width=width, markup=False, emoji=False, highlight=False)


def width() -> int:
    return _console().width


class _Held(io.StringIO):
    """Holds what is said, laid out as it would be for the real output."""

    def __init__(self) -> None:
        super().__init__()
        self.isatty = sys.stdout.isatty  # type: ignore[method-assign]


def held(show: Callable[[], None]) -> str:
    """What `show` would have printed."""
    with redirect_stdout(_Held()) as stream:
        show()
    return stream.getvalue()


def styled(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def say(text: str = "", style: str = "", *, error: bool = False) -> None:
    console = _console(error=error)
    console.print(styled(text, style), soft_wrap=not console.is_terminal)


def grid(
    rows: Iterable[Sequence[Cell]], heads: Sequence[str] = (), right: Sequence[int] = ()
) -> None:
    """Rows in columns. A column with nothing in it is left out."""
    cells = [[cell if isinstance(cell, Text) else styled(cell) for cell in row] for row in rows]
    used = [i for i in range(len(cells[0]) if cells else 0) if any(row[i].plain for row in cells)]
    table = Table(box=None, show_header=bool(heads), header_style="dim", pad_edge=False)
    for index in used:
        head = styled(heads[index]) if heads else ""
        table.add_column(head, justify="right" if index in right else "left", overflow="fold")
    for row in cells:
        table.add_row(*(row[index] for index in used))
    console = _console()
    indented = console.options.update_width(console.width - 2)
    for line in console.render_lines(table, indented, pad=False) if cells else ():
        text = Text.assemble("  ", *((part.text, part.style or "") for part in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% unless it is so."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    value = float(chance) * 100
    edge = min(value, 100 - value)
    if edge < 0.01:
        return "<0.01%" if value < 50 else ">99.99%"
    return f"{value:.{2 if edge < 1 else 1 if edge < 10 else 0}f}%"


def bar(share: Fraction | float, width: int) -> str:
    if "utf" not in (sys.stdout.encoding or "").lower():
        return "#" * round(share * width)
    whole, eighths = divmod(round(share * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def footnotes(lines: Iterable[str]) -> None:
    for line in lines:
        say(line, "dim")
