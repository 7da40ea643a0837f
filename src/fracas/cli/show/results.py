"""What sim, balance, compare and sweep print."""

import sys

from fracas import Balance, Comparison, Comparisons, Rate, Simulation, Sweep
from fracas.api.reports import variants, words
from fracas.api.reports.words import Result, span
from fracas.cli.show.charts import alike
from fracas.cli.show.output import Cell, bar, footnotes, grid, say, styled
from fracas.text import plain, share

#: With more cells than this, the heat map stands alone.
_MOST_ROWS = 60
_PLAIN_MARKS = str.maketrans("≈←↑", "~<^")


def show(result: Result) -> None:
    say(f"{words.title_of(result)}: {words.how_played(result)}", "bold")
    if not isinstance(result, Sweep):
        say(result.verdict)
    if isinstance(result, Simulation) and result.rating:
        say(result.rating)
    for warning in result.warnings:
        say(warning, "yellow")
    say()
    if isinstance(result, Simulation):
        _simulation(result)
    elif isinstance(result, Balance):
        _balance(result)
    elif isinstance(result, Sweep):
        _sweep(result)
    else:
        _comparison(result)
    say()
    footnotes(words.plays_left_out(result) if isinstance(result, Simulation) else ())
    footnotes(words.assumptions(result))
    if isinstance(result, Simulation) and not result.exact:
        again = f"-n {result.fights} --seed {result.seed}"
        footnotes([f"To read a fight, add `{again} --log typical`, or `worst` or `best`."])
        if words.rulings_tried(result) is None:
            footnotes(["To see which rulings decide it, add `--try-rulings`."])


def _simulation(result: Simulation) -> None:
    party, digits = next(iter(result.wins)), 4 if result.exact else 1

    def rates(named: list[tuple[str, Rate]]) -> list[list[Cell]]:
        return [
            [name, share(rate.rate, digits), span(rate), styled(bar(rate.rate, 24), "cyan")]
            for name, rate in named
        ]

    rows = rates(words.outcomes(result))
    rows.append(["rounds", f"{result.rounds.mean:.2f}", span(result.rounds), ""])
    interval = "" if result.exact else "95% interval"
    grid(rows, ("", "", interval, "") if interval else (), right=(1, 2))
    say()
    if plays := words.plays(result):
        grid(rates(plays), (f"{party} wins", "", interval, ""), right=(1, 2))
        say()
    if plans := words.plans(result):
        grid(plans, ("", "the plan", "as tactics"))
        footnotes([f"  {words.AT_THE_TABLE}"])
        say()
    ended = ([share(rate.rate, digits), name] for name, rate in words.endings(result))
    grid(ended, ("", "how it ends"), right=(0,))
    say()
    if tried := words.rulings_tried(result):
        say(tried.words[0], "bold")
        grid([paragraph] for paragraph in tried.words[1:])
        if flags := [f"{own.ruling}={plain(own.value)}" for own in tried.effects]:
            footnotes([f"  For --ruling, these are {', '.join(flags)}."])
        say()
    _cast(result, party)


def _cast(result: Simulation, party: str) -> None:
    cast = result.combatants
    heads, rows, right = words.cast(result)
    named = (styled(name, "bold" * (own.side == party)) for name, own in cast.items())
    grid(([name, *row[1:]] for name, row in zip(named, rows, strict=True)), heads, right)
    if any(map(words.comes, cast.values())):
        footnotes([f"  {words.IF_THEY_COME}"])
    say()
    used = ((name, words.uses(own, lambda mean: f"{mean.mean:.1f}")) for name, own in cast.items())
    grid(([names, text or "nothing"] for names, text in alike(used)), ("", "uses, in one fight"))


def _balance(result: Balance) -> None:
    heads, listed, right = words.tried(result, "> ")
    rows: list[list[Cell]] = []
    for tried, (value, *figures) in zip(result.tried, listed, strict=True):
        chosen = tried.value == result.value
        drawn = styled(bar(tried.win.rate, 20), "cyan" if chosen else "dim")
        rows.append([styled(value, "bold" * chosen), *figures, drawn])
    grid(rows, (*heads, ""), right)


def _shown(text: str) -> str:
    """Where the marks cannot be printed, others stand for them."""
    return text if "utf" in (sys.stdout.encoding or "").lower() else text.translate(_PLAIN_MARKS)


def _comparison(result: Comparison | Comparisons) -> None:
    for index, (caption, (heads, rows, right)) in enumerate(variants.compared(result)):
        for line in ["", caption][not index :] if caption else ():
            say(line)
        grid(([*map(_shown, row)] for row in rows), heads, right)
    _legend(result)


def _sweep(result: Sweep) -> None:
    if len(result.cells) <= _MOST_ROWS:
        heads, listed, right = variants.cells(result)
        grid(listed, heads, right)
        say()
    say(f"The wins of {result.party}")
    across, rows = variants.heat_map(result)
    width = 6 if result.exact else 5
    room = max((len(spot.mark) for _, spots in rows for spot in spots), default=0)
    drawn: list[list[Cell]] = []
    for label, spots in rows:
        heat = (
            styled(
                _shown(f"{spot.figure:>{width}} {spot.mark:{room}}"),
                f"#000000 on {words.heat(spot.win.rate)}",
            )
            for spot in spots
        )
        drawn.append([label, *heat, *[""] * (len(across) - 1 - len(spots))])
    # Set to the right, a cell would lose the room that it keeps for a mark.
    grid(drawn, [across[0], *(f"{head:>{width}}" for head in across[1:])], right=(0,))
    _legend(result)


def _legend(result: Sweep | Comparison | Comparisons) -> None:
    if lines := variants.legend(result):
        say()
        footnotes(map(_shown, lines))
