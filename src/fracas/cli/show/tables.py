"""Tables of exact odds in the terminal."""

from fracas.api.reports.words import heat
from fracas.api.tables import dice, layout
from fracas.api.tables.blocks import Block
from fracas.api.tables.dice import DiceTable
from fracas.api.tables.results import OddsTable
from fracas.cli.show.output import Cell, bar, footnotes, grid, say, styled, width

#: Between two columns, and before the first.
_GAP = 2
_LONGEST_BAR = 20


def show_odds_table(table: OddsTable) -> None:
    laid_out = layout.laid_out(table)
    say(laid_out.title, "bold")
    for block in laid_out.blocks:
        say()
        if block.sizes:
            say(block.title)
            _heat_map(block)
        else:
            grid(block.rows, block.heads, right=range(len(block.heads)))
    say()
    for note in laid_out.notes:
        say(note)
    if others := layout.other_figures(table):
        footnotes([f"For other figures, add --show with {others}."])
    footnotes(layout.rulings_in_words(table))


def _heat_map(block: Block) -> None:
    """One that is wider than the screen comes in parts, so that no figure is broken."""
    lines = (block.heads, *block.rows)
    label, *figures = (max(map(len, column)) + _GAP for column in zip(*lines, strict=True))
    fit = max(1, (width() - label) // max(figures))
    for start in range(0, len(figures), fit):
        part = slice(start, start + fit)
        rows = [
            [row[0], *map(_shaded, row[1:][part], sizes[part])]
            for row, sizes in zip(block.rows, block.sizes, strict=True)
        ]
        if start:
            say()
        grid(rows, (block.heads[0], *block.heads[1:][part]), right=range(fit + 1))


def _shaded(text: str, size: float | None) -> Cell:
    # The upper half of the scale runs from white to blue.
    return styled(text, "dim" if size is None else f"#000000 on {heat((1 + size) / 2)}")


def show_dice_table(table: DiceTable) -> None:
    laid_out = dice.laid_out(table)
    (block,) = laid_out.blocks
    taken = sum(max(map(len, own)) + _GAP for own in zip(block.heads, *block.rows, strict=True))
    room = min(_LONGEST_BAR, (width() - taken) // len(table.dice) - _GAP)
    rows: list[list[Cell]] = []
    for (label, *texts), sizes in zip(block.rows, block.sizes, strict=True):
        rows.append([label])
        for text, size in zip(texts, sizes, strict=True):
            rows[-1] += [text, styled(bar(size, room) if size and room > 2 else "", "cyan")]
    heads = [block.heads[0], *(head for name in block.heads[1:] for head in (name, ""))]
    say(laid_out.title, "bold")
    grid(rows, heads, right=(0, *range(1, len(heads), 2)))
    footnotes(laid_out.notes)
