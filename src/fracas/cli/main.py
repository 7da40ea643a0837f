"""Where the `fracas` command starts."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

from fracas.api.dice import DiceRoll, roll
from fracas.errors import FracasError
from fracas.text import printable

#: Writing a file or a fight makes a FracasError of these, so one that gets here is from printing.
_CANNOT_PRINT = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def show_roll(rolled: DiceRoll) -> None:
    label = f" ({rolled.label})" if rolled.label else ""
    if rolled.reading:
        print(rolled.reading)
    gap = "\n  " if len(rolled.results) > 1 else " "
    print(f"{rolled.expression}{label}:", *rolled.results, sep=gap)


def _with_home(word: str) -> str:
    """Windows' shells leave the `~` of a path to the program."""
    is_path = os.name == "nt" and word.startswith(("~/", "~\\"))
    return os.path.expanduser(word) if is_path else word  # noqa: PTH111 (it never raises)


def _run(words: list[str]) -> None:
    # Loading Typer takes longer than all the rest of a plain roll.
    if words[:1] == ["roll"] and words[1:] and not any(w.startswith("-") for w in words):
        show_roll(roll(" ".join(words[1:])))
        return
    from fracas.cli.app import app

    # Left to find the words itself on Windows, Typer would turn `Gob*` into names of files.
    app([_with_home(word) for word in words], prog_name="fracas")


def _fail(message: str, code: int) -> NoReturn:
    with suppress(OSError):
        print(printable(message), end="\n" * bool(message), file=sys.stderr)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python would try again as it ends, and show a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)


def main() -> None:
    gc.set_threshold(20_000)  # Imports leave no garbage, and looking for it slows every start.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            _run(sys.argv[1:])
        except SystemExit as end:
            if end.code:
                raise
        sys.stdout.flush()
    except FracasError as error:
        _fail(str(error), 2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        _fail("", 1)  # Whoever was reading, such as `head`, has had enough.
    except OSError as error:
        if error.errno not in _CANNOT_PRINT:
            raise
        _fail(f"Cannot print it all: {error.strerror}.", 2)
