"""Rulings in words, each beside what the game has as written."""

from collections.abc import Sequence

from fracas.engine.models.base import label
from fracas.engine.models.keys import leaves, value_at
from fracas.engine.setup import Setup
from fracas.text import plain


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else plain(value).replace("_", " ")


def ruling_line(path: Sequence[str], value: object, written: object) -> str:
    """As `Success face: 5, not 6.`"""
    other = "where the game sets none" if written is None else f"not {in_words(written)}"
    beside = "as written" if value == written else other
    return f"{', '.join(map(label, path))}: {in_words(value)}, {beside}."


def changed_rulings(setup: Setup) -> list[str]:
    """A line for each that is not as the game has it, wherever it was set."""
    usual = setup.rules.rulings().model_dump(mode="json")
    pairs = ((path, value, value_at(usual, path)) for path, value in leaves(setup.ruling_values()))
    return [ruling_line(path, value, written) for path, value, written in pairs if value != written]
