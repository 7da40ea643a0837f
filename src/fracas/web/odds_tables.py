"""Tables of odds as the odds page draws them, with the same as Markdown and as CSV."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from fracas import report
from fracas.api.tables import dice, layout
from fracas.api.tables.blocks import chance_text
from fracas.api.tables.figures import main_figure
from fracas.api.tables.results import OddsTable
from fracas.web.odds_replies import ExactOutcome


@dataclass(frozen=True)
class TableFigure:
    """One chance or mean through all the cells."""

    #: As `show` takes it.
    key: str
    title: str
    is_chance: bool
    #: Null where there is no figure. Its text then leads to one of the `reasons`.
    values: list[float | None]
    texts: list[str]
    reasons: list[str]
    markdown: str


class ExactCell(BaseModel):
    values: list[int | str]
    after: dict[str, ExactOutcome] | None
    beyond: str | None = None
    refusal: str | None = None
    shown: dict[str, str | None] | None = None


class ActionTable(BaseModel):
    axes: dict[str, list[int | str]]
    cells: list[ExactCell]
    #: Who does what to whom, and the encounter's title.
    title: str
    encounter: str
    figures: list[TableFigure]
    #: The key of the one to show first.
    main: str
    notes: list[str]
    csv: str


@dataclass(frozen=True)
class DiceLine:
    name: str
    mean: float
    #: One for each of the totals.
    values: list[float]
    texts: list[str]


@dataclass(frozen=True)
class DiceChart:
    title: str
    #: Without the long tails of exploding dice.
    totals: list[int]
    lines: list[DiceLine]
    notes: list[str]
    markdown: str
    csv: str


def action_table(table: OddsTable) -> dict[str, Any]:
    figures = []
    for figure in table.shown or table.figures:
        texts = layout.Texts(table, [figure])
        values = [None if value is None else float(value) for value in figure.values]
        markdown = report(replace(table, shown=(figure,)), "markdown")
        words = texts.of(figure), texts.notes(), markdown
        figures.append(TableFigure(figure.key, figure.title, figure.is_chance, values, *words))
    return table.to_json() | {
        "title": layout.title_of(table),
        "encounter": table.title,
        "figures": figures,
        "main": (table.shown[0] if table.shown else main_figure(table)).key,
        "notes": [*table.notes, *table.warnings],
        "csv": report(table, "csv"),
    }


def dice_chart(notations: list[str], show: str) -> DiceChart:
    table = dice.dice_table(notations, show)
    totals = table.totals(likely=True)
    columns = zip(*map(table.chances, totals), strict=True)
    lines = [
        DiceLine(name, float(odds.mean), list(map(float, own)), [chance_text(p, 2) for p in own])
        for name, odds, own in zip(table.names, table.dice, columns, strict=True)
    ]
    files = report(table, "markdown"), report(table, "csv")
    return DiceChart(table.title, totals, lines, dice.notes_on(table), *files)
