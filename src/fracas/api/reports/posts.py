"""Results as Markdown to post, with what a reader needs to get the same figures."""

from collections.abc import Iterable, Iterator
from functools import singledispatch

import fracas
from fracas.analysis.simulation.balancing import Balance
from fracas.analysis.simulation.comparing import Comparison, Comparisons
from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sweeping import Sweep
from fracas.api.reports import variants, words
from fracas.api.reports.words import Listing, Result, span
from fracas.errors import MalformedError
from fracas.play.record.markdown import escaped, table
from fracas.text import share, tidy

__all__ = ["blocks_of", "closing", "heading", "listing", "paragraph", "table"]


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


def listing(listed: Listing) -> str:
    """A table without its empty columns; or with no rows, nothing."""
    return table(*listed.filled()) if listed.rows else ""


@blocks_of.register
def _fights(result: Result) -> Iterator[str]:
    yield heading(words.title_of(result))
    yield "" if isinstance(result, Sweep) else paragraph(result.verdict)
    yield from map(paragraph, result.warnings)
    if isinstance(result, Simulation):
        yield from _simulation(result)
    elif isinstance(result, Balance):
        yield listing(words.tried(result, "▸ "))
    else:
        yield from _sweep(result) if isinstance(result, Sweep) else _comparison(result)
        yield paragraph(" ".join(variants.legend(result)))
    yield closing(words.how_played(result), words.assumptions(result))


def _simulation(result: Simulation) -> Iterator[str]:
    def rates(head: str, named: list[tuple[str, Rate]], *more: list[str]) -> str:
        rows = [[name, share(own.rate, 4 if result.exact else 1), span(own)] for name, own in named]
        return listing(Listing((head, "", "95% interval"), [*rows, *more], (1, 2)))

    rounds = ["rounds", f"{result.rounds.mean:.2f}", span(result.rounds)]
    yield paragraph(result.rating)
    yield rates("result", words.outcomes(result), rounds)
    yield rates("how it ends", words.endings(result))
    yield rates(f"{next(iter(result.wins))} wins", words.plays(result))
    yield from map(paragraph, words.plays_left_out(result))
    yield listing(Listing(("side", "the plan", "as tactics"), words.plans(result)))
    if tried := words.rulings_tried(result):
        yield from map(paragraph, tried.words)
    yield listing(words.cast(result))
    if any(map(words.comes, result.combatants.values())):
        yield paragraph(words.IF_THEY_COME)


def _comparison(result: Comparison | Comparisons) -> Iterator[str]:
    for caption, listed in variants.compared(result):
        yield heading(caption, 3) if caption else ""
        yield listing(listed)


def _sweep(result: Sweep) -> Iterator[str]:
    yield heading(f"The wins of {result.party}", 3)
    heads, rows = variants.heat_map(result)
    marked = ([label, *(f"{s.figure} {s.mark}".strip() for s in spots)] for label, spots in rows)
    yield table(heads, (row + [""] * (len(heads) - len(row)) for row in marked))
    yield heading("Every cell", 3)
    yield listing(variants.cells(result))
