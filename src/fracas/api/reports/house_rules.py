"""A house rule against the game as written: in words, as CSV and as Markdown."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass

from fracas.analysis.simulation.differences import MEASURES
from fracas.api.house.results import HouseComparison, RuleEffect
from fracas.api.reports import posts, spreadsheets
from fracas.text import assumed, counted, share

OVER_ALL = "Over all"
REAL = "real"
HOW_TOLD = (
    "A change is marked real where luck is unlikely to explain it, allowing for how many figures "
    "are compared: the chance of any false mark is under 5%. Each range is a 95% interval of that "
    "one change. Over all, each encounter counts the same."
)


@dataclass(frozen=True)
class EffectTable:
    """One measure. A row has the encounter, both figures, the change, its range and its mark."""

    title: str
    heads: tuple[str, ...]
    rows: list[tuple[str, ...]]


def title(result: HouseComparison) -> str:
    rule = f"The house rules {result.house_rules}" if result.house_rules else "A house rule"
    return f"{rule} against the game as written"


def _named(result: HouseComparison) -> list[tuple[str, Mapping[str, RuleEffect]]]:
    """By title, and by file too where two have the same."""
    titles = Counter(row.title for row in result.encounters)
    return [
        (row.title + f" ({row.name})" * (titles[row.title] > 1), row.effects)
        for row in result.encounters
    ]


def _cells(measure: str, effect: RuleEffect) -> tuple[str, ...]:
    if measure == "rounds":
        both = f"{effect.written:.2f}", f"{effect.house:.2f}"
        mean, low, high = (f"{own:+.2f}" for own in astuple(effect.difference))
    else:
        both = share(effect.written), share(effect.house)
        mean, low, high = (f"{own * 100:+.1f}" for own in astuple(effect.difference))
    return *both, mean, f"{low} to {high}", REAL * effect.real


def tables(result: HouseComparison) -> list[EffectTable]:
    """That of the draws is left out if there were none."""
    titles = {
        "win": "The party wins",
        "rounds": f"Length in {result.round}s",
        "party_down": "Someone in the party goes down",
        "draws": "Draws",
    }
    named = _named(result)
    named += [(OVER_ALL, result.overall)] * (len(named) > 1)
    heads = ("Encounter", "As written", "House rule", "Change", "Range", "")
    return [
        EffectTable(title, heads, [(name, *_cells(measure, own[measure])) for name, own in named])
        for measure, title in titles.items()
        if measure != "draws" or result.overall[measure].written + result.overall[measure].house
    ]


def notes(result: HouseComparison) -> list[str]:
    named = zip(_named(result), result.encounters, strict=True)
    return [f"{name}: {' '.join(row.notes)}" for (name, _), row in named if row.notes]


def how_played(result: HouseComparison) -> str:
    each = f" in each of {len(result.encounters)} encounters" * (len(result.encounters) > 1)
    fights = counted(result.fights, "paired fight")
    return f"{'stopped early, with up to ' * result.stopped}{fights}{each}, seed {result.seed}"


def assumptions(result: HouseComparison) -> list[str]:
    return [assumed(result.tactics, {}, result.choose)[0], HOW_TOLD]


@posts.blocks_of.register
def _blocks(result: HouseComparison) -> Iterator[str]:
    def listed(lines: list[str]) -> str:
        return "\n".join(f"- {posts.paragraph(line)}" for line in lines)

    yield posts.heading(title(result))
    yield listed(list(result.changes))
    yield posts.paragraph(result.verdict)
    for table in tables(result):
        yield posts.heading(table.title, 3)
        yield posts.table(table.heads, table.rows, right=range(1, 5))
    left_out = [own.line for own in result.left_out]
    for heading, lines in (("Notes", notes(result)), ("Left out", left_out)):
        yield from (posts.heading(heading, 3), listed(lines)) if lines else ()
    yield posts.heading("How it was played", 3)
    yield posts.closing(how_played(result), assumptions(result))


@spreadsheets.rows_of.register
def _rows(result: HouseComparison) -> Iterator[spreadsheets.Row]:
    figures = ("as_written", "house_rule", "change", "low", "high", "real")
    yield "encounter", "file", "measure", *figures, "fights", "seed", "note"

    def cells(effect: RuleEffect) -> tuple[object, ...]:
        return effect.written, effect.house, *astuple(effect.difference), int(effect.real)

    for row in result.encounters:
        for measure in MEASURES:
            played = row.fights, row.seed, " ".join(row.notes)
            yield row.title, row.name, measure, *cells(row.effects[measure]), *played
    fights, rule = sum(row.fights for row in result.encounters), " ".join(result.changes)
    for measure in MEASURES:
        yield OVER_ALL, "", measure, *cells(result.overall[measure]), fights, result.seed, rule
    for own in result.left_out:
        yield "", own.name, f"left out: {own.why}", *[""] * (len(figures) + 2), own.reason
