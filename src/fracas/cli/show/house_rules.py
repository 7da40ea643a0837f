"""House rules in the terminal."""

from fracas.api.house.results import HouseComparison
from fracas.api.house.sets import HouseRules
from fracas.api.reports import house_rules as words
from fracas.cli.show.output import footnotes, grid, say, styled
from fracas.text import counted, listed


def show_sets(sets: list[HouseRules]) -> None:
    def holds(own: HouseRules) -> str:
        counts = counted(len(own.rulings), "ruling"), counted(len(own.conditions), "condition")
        return own.mistake or listed(counts)

    if not sets:
        say("No house rules are kept yet. Keep some with `fracas house keep`.")
    grid(
        ([styled(own.name, "bold"), own.ruleset, holds(own)] for own in sets), ("name", "game", "")
    )


def show_set(own: HouseRules) -> None:
    say(f"{own.name} ({own.ruleset})", "bold")
    for line in [*own.notes.splitlines(), *(own.changes or ["It changes nothing yet."])]:
        say(line)
    if own.used_by:
        say(f"Kept encounters that name it: {listed(own.used_by)}.")


def show_comparison(result: HouseComparison) -> None:
    say(f"{words.title(result)}: {words.how_played(result)}", "bold")
    for line in result.changes:
        say(line)
    say()
    say(result.verdict, "bold")
    for table in words.tables(result):
        say()
        grid(table.rows, (table.title, *map(str.lower, table.heads[1:])), right=range(1, 5))
    say()
    for line in words.notes(result):
        say(line)
    for own in result.left_out:
        say(f"Left out: {own.line}", "yellow")
    footnotes(words.assumptions(result))
