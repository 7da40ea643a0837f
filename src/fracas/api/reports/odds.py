"""Tables of odds as CSV and as Markdown."""

from collections.abc import Iterator

from fracas.api.reports import posts, spreadsheets
from fracas.api.tables import dice, layout
from fracas.api.tables.blocks import Layout
from fracas.api.tables.dice import DiceTable
from fracas.api.tables.results import OddsTable

spreadsheets.rows_of.register(OddsTable, layout.spreadsheet_rows)
spreadsheets.rows_of.register(DiceTable, dice.spreadsheet_rows)


def _post(laid_out: Layout, *assumptions: str) -> Iterator[str]:
    yield posts.heading(laid_out.title)
    for block in laid_out.blocks:
        yield posts.paragraph(block.title)
        yield posts.table(block.heads, block.rows, range(len(block.heads)))
    yield posts.closing("exact odds", [*laid_out.notes, *assumptions])


@posts.blocks_of.register
def _of_action(table: OddsTable) -> Iterator[str]:
    return _post(layout.laid_out(table), *table.warnings, *layout.rulings_in_words(table))


@posts.blocks_of.register
def _of_dice(table: DiceTable) -> Iterator[str]:
    return _post(dice.laid_out(table))
