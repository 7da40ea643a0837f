"""Results as CSV: one figure, or one tried value, to a row."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import singledispatch

from fracas.analysis.simulation.balancing import Balance
from fracas.analysis.simulation.comparing import Comparison, Comparisons
from fracas.analysis.simulation.differences import MEASURES
from fracas.analysis.simulation.forecasting import Forecast
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sweeping import Sweep
from fracas.api.reports import variants
from fracas.errors import MalformedError
from fracas.text import inert, plain

Row = Sequence[object]


def written(rows: Iterable[Row]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([map(inert, row) for row in rows])
    return stream.getvalue()


@singledispatch
def rows_of(result: object) -> Iterable[Row]:
    """The headings, and then the rows. Each kind of result registers its own."""
    raise MalformedError(f"A {type(result).__name__} cannot be had as CSV.")


@rows_of.register
def _simulation(result: Simulation) -> Iterator[Row]:
    yield "measure", "who", "what", "value", "low", "high"
    yield from _figures(result)


def _figures(result: Simulation) -> Iterator[Row]:
    for side, rate in result.wins.items():
        yield "wins", side, "", *astuple(rate)
    yield "draws", "", "", *astuple(result.draws)
    yield "anyone down", next(iter(result.wins)), "", *astuple(result.party_down)
    yield "rounds", "", "", *astuple(result.rounds)
    for end in result.endings:
        yield "ending", end.winner or "", end.how, *astuple(end.share)
    for side, plan in result.plans.items():
        yield "plan", side, plan.tactics, plan.words, "", ""
    if isinstance(result, Forecast):
        yield from _hangs_on(result, next(iter(result.wins)))
    for name, performance in result.combatants.items():
        rolled = ["comes"] if performance.comes.rate < 1 else []
        for measure in (*rolled, "dealt", "taken", "down", "fled"):
            yield measure, name, "", *astuple(getattr(performance, measure))
        for what, used in performance.used.items():
            yield "used", name, what, *astuple(used)
    for measure in ("fights", "seed", "tactics", "verdict"):
        yield measure, "", "", getattr(result, measure), "", ""
    for measure, values in (("ruling", result.rulings), ("choose", result.choose)):
        yield from ((measure, "", name, plain(value), "", "") for name, value in values.items())


def _hangs_on(result: Forecast, party: str) -> Iterator[Row]:
    for name, play in result.play.items():
        yield "wins if played", party, name, *astuple(play.win)
    if tried := result.rulings_tried:
        for effect in tried.effects:
            ruled = f"{effect.ruling}={plain(effect.value)}"
            yield "change in wins", party, ruled, *astuple(effect.win)
        yield "rulings tried", "", "", " ".join(tried.words), "", ""


@rows_of.register
def _comparison(result: Comparison) -> Iterator[Row]:
    yield "encounter", "measure", "who", "what", "value", "low", "high"
    for measure, name in variants.MEASURES.items():
        yield "difference", name, "", "", *astuple(getattr(result, measure))
    for measure, name in variants.MEASURES.items():
        yield "told apart", name, "", "", int(measure in result.real), "", ""
    for label, own in zip(result.labels, (result.first, result.second), strict=True):
        yield from ((label, *row) for row in _figures(own))


def _ends(*names: str) -> list[str]:
    return [f"{name}{end}" for name in names for end in ("", "_low", "_high")]


@rows_of.register
def _balance(result: Balance) -> Iterator[Row]:
    yield result.vary, "fights", *_ends("win"), "nearest"
    for tried in result.tried:
        yield tried.value, tried.fights, *astuple(tried.win), int(tried.value == result.value)


def _estimates(of: object) -> list[float]:
    return [figure for measure in MEASURES for figure in astuple(getattr(of, measure))]


@rows_of.register
def _comparisons(result: Comparisons) -> Iterator[Row]:
    changes = (column for m in MEASURES for column in (*_ends(f"{m}_change"), f"{m}_change_real"))
    yield "variant", "fights", *_ends(*MEASURES), "difficulty", "cannot_be_told_from", *changes
    for label, own, pair in zip(result.labels, result.variants, (None, *result.pairs), strict=True):
        row = [label, own.fights, *_estimates(own), own.difficulty, "; ".join(result.alike[label])]
        for m in MEASURES:
            row += [*astuple(getattr(pair, m)), int(m in pair.real)] if pair else [""] * 4
        yield row


@rows_of.register
def _sweep(result: Sweep) -> Iterator[Row]:
    yield *result.axes, "fights", *_ends(*MEASURES), "difficulty", "cannot_be_told_from"
    for cell in result.cells:
        alike = variants.alike_in_words(result, cell)
        yield *cell.values, cell.fights, *_estimates(cell), cell.difficulty, alike
