"""Results as Markdown to post, with what a reader needs to get the same figures."""

from collections.abc import Iterable
from functools import singledispatch

import fracas
from fracas.errors import MalformedError
from fracas.play.record.markdown import escaped, table
from fracas.text import tidy

__all__ = ["blocks_of", "closing", "heading", "paragraph", "table"]


@singledispatch
def blocks_of(result: object) -> Iterable[str]:
    """Each kind of result registers its own: a `heading`, `paragraph`s, `table`s, a `closing`."""
    raise MalformedError(f"A {type(result).__name__} cannot be had as Markdown.")


def heading(text: str, level: int = 2) -> str:
    return f"{'#' * level} {paragraph(text)}"


def paragraph(text: str) -> str:
    return escaped(tidy(text))


def closing(how_played: str, assumptions: Iterable[str]) -> str:
    """`how_played` is as `200 fights, seed 1`. Another version may play a seed otherwise."""
    lines = [f"Fracas {fracas.__version__}: {how_played}.", *assumptions]
    return "\n".join(f"- {paragraph(line)}" for line in lines)
