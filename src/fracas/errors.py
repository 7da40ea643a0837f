"""Whatever Fracas refuses, it refuses with one of these, and nothing has changed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fracas.text import quote, suggest


class FracasError(Exception):
    """The base of every refusal. Its text is written for the person at the keyboard."""

    def __init__(self, cause: str = "", *, at_a_prompt: str = "") -> None:
        """`at_a_prompt` says what to type next, which is no help beside a button."""
        super().__init__(f"{cause} {at_a_prompt}" if at_a_prompt else cause)
        self.cause = cause


class MalformedError(FracasError):
    """The input could not be understood."""


class NotFoundError(MalformedError):
    """There is no such saved fight or link, or it has been deleted."""


class IllegalError(FracasError):
    """The input was understood, and cannot be done now."""


class ObjectionError(IllegalError):
    """The rules forbid it, and the GM may overrule them."""


class AmbiguousError(FracasError):
    """The input can be read in several ways. `readings` spells each one out."""

    def __init__(self, message: str, readings: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)


class TooLargeError(FracasError):
    """An exact answer would take more work than the budget allows."""


class StaleError(FracasError):
    """The fight has moved on since the command was made."""


class StorageError(FracasError):
    """A fight could not be saved or read back."""


class Problem(NamedTuple):
    """One mistake in a file, or one warning about it."""

    message: str
    file: str = ""
    line: int | None = None
    #: The keys and positions that lead to it, in lower case with underscores.
    path: tuple[str | int, ...] = ()
    #: In a roster: the column, as `D`, or in a workbook the cell, as `Party!D3`.
    cell: str = ""
    #: The message as it stands beside its field on a form, if that differs.
    cause: str = ""
    #: The path of a field that would mend it, if that is another.
    asks: tuple[str | int, ...] = ()

    @property
    def place(self) -> str:
        """The file with its line or cell, in words."""
        if "!" in self.cell:
            return f"{self.file}, cell {self.cell}"
        column = f", column {self.cell}" if self.cell else ""
        return f"{self.file}, line {self.line}{column}" if self.line else self.file

    def __str__(self) -> str:
        place = self.place
        return f"{place}: {self.message}" if place else self.message


class EncounterError(MalformedError):
    """An encounter has mistakes. `problems` holds all that were found."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = tuple(problems)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.problems,)


def unknown(what: str, word: str, known: Iterable[str]) -> MalformedError:
    """The error for a word that is not one of the known ones."""
    return MalformedError(f"There is no {what} {quote(word)}. {suggest(word, known)}")


def cause_of(error: Exception) -> str:
    """What the system says went wrong, without its number or the file's name."""
    return getattr(error, "strerror", None) or str(error)
