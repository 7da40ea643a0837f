"""Figures as rows of text, which the terminal and Markdown both show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from fracas.text import share


@dataclass(frozen=True)
class Block:
    title: str
    heads: tuple[str, ...]
    #: Each starts with its label.
    rows: tuple[tuple[str, ...], ...]
    #: For a chart, the size of each figure of each row, from 0 to 1. None is no figure.
    sizes: tuple[tuple[float | None, ...], ...] = ()


@dataclass(frozen=True)
class Layout:
    title: str
    blocks: Sequence[Block]
    notes: Sequence[str]


def folded(names: Iterable[str]) -> str:
    """`Goblin 1, 2, 3, Ogre`."""
    shown, last_kind = [], None
    for name in names:
        kind, _, number = name.rpartition(" ")
        numbered = bool(kind) and number.isdigit()
        shown.append(number if numbered and kind == last_kind else name)
        last_kind = kind if numbered else None
    return ", ".join(shown)


def chance_text(chance: Fraction, digits: int = 1) -> str:
    """What is certain, or cannot happen, has no decimals."""
    return share(chance, 0 if chance in (0, 1) else digits)
