"""What sim, balance, compare and sweep print."""

from fracas import Balance, Comparison, Rate, Simulation, Sweep
from fracas.api.reports import words
from fracas.api.reports.words import Result, give_or_take, share, span
from fracas.cli.show.charts import alike
from fracas.cli.show.output import Cell, bar, footnotes, grid, say, styled
from fracas.text import plain

#: With more cells than this, the heat map stands alone.
_MOST_ROWS = 60


def show(result: Result) -> None:
    title = " against ".join(result.labels) if isinstance(result, Comparison) else result.title
    say(f"{title}: {words.how_played(result)}", "bold")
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
    elif isinstance(result, Comparison):
        heads = ("", *result.labels, "difference", "95% interval")
        grid(words.differences(result), heads, right=(1, 2, 3, 4))
    else:
        _sweep(result)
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
    endings = [(f"won by {side}", rate) for side, rate in result.wins.items()]
    endings += [("a draw", result.draws), (f"any of {party} down", result.party_down)]

    def rates(named: list[tuple[str, Rate]]) -> list[list[Cell]]:
        return [
            [name, share(rate.rate, digits), span(rate), styled(bar(rate.rate, 24), "cyan")]
            for name, rate in named
        ]

    rows = rates(endings)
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
    grid(
        (
            [
                styled(name, "bold" if own.side == party else ""),
                words.comes(own),
                *map(give_or_take, (own.dealt, own.taken)),
                give_or_take(own.down),
                give_or_take(own.fled) if own.fled.rate else "",
            ]
            for name, own in cast.items()
        ),
        ("in one fight", "comes", "deals", "takes", "goes down", "flees"),
        right=(1, 2, 3, 4, 5),
    )
    if any(map(words.comes, cast.values())):
        footnotes([f"  {words.IF_THEY_COME}"])
    say()
    used = ((name, words.uses(own, lambda mean: f"{mean.mean:.1f}")) for name, own in cast.items())
    grid(([names, text or "nothing"] for names, text in alike(used)), ("", "uses, in one fight"))


def _balance(result: Balance) -> None:
    rows: list[list[Cell]] = []
    for tried in result.tried:
        chosen = tried.value == result.value
        value = styled(f"{'> ' * chosen}{tried.value}", "bold" * chosen)
        drawn = styled(bar(tried.win.rate, 20), "cyan" if chosen else "dim")
        rows.append([value, f"{tried.fights:,}", share(tried.win.rate), span(tried.win), drawn])
    grid(rows, (result.vary, "fights", "wins", "95% interval", ""), right=(0, 1, 2, 3))


def _sweep(result: Sweep) -> None:
    if len(result.cells) <= _MOST_ROWS:
        heads = (*result.axes, *words.CELL_HEADS)
        grid(map(words.cell_row, result.cells), heads, right=range(len(heads) - 1))
        say()
    say(f"The wins of {result.party}")
    across, rows = words.laid_out(result)
    drawn: list[list[Cell]] = []
    for label, cells in rows:
        rates = [cell.win.rate for cell in cells]
        heat = (styled(f"{share(r, 0):>5} ", f"#000000 on {words.heat(r)}") for r in rates)
        drawn.append([label, *heat, *[""] * (len(across) - 1 - len(cells))])
    grid(drawn, across, right=range(len(across)))
