"""What `day` prints."""

from fracas import Day
from fracas.api.reports import days
from fracas.api.reports.words import span
from fracas.cli.show.output import Cell, bar, footnotes, grid, say, styled
from fracas.text import share


def show_day(day: Day) -> None:
    say(f"{days.title_of(day)}: {days.how_played(day)}", "bold")
    say(day.verdict)
    for warning in day.warnings:
        say(warning, "yellow")
    say()
    rows: list[list[Cell]] = [
        [name, share(rate.rate), span(rate), styled(bar(rate.rate, 24), "cyan")]
        for name, rate in days.ends(day)
    ]
    grid(rows, ("of all days", "", "95% interval", ""), right=(1, 2))
    say()
    for listed in days.listings(day):
        grid(listed.rows, listed.heads, listed.right)
        say()
    footnotes(days.assumptions(day))
