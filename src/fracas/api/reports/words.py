"""Figures in words, the same in the terminal and on a page."""

from collections.abc import Callable
from fractions import Fraction

from fracas.analysis.simulation.balancing import Balance
from fracas.analysis.simulation.comparing import Comparison
from fracas.analysis.simulation.forecasting import Forecast
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.results import Performance, Simulation
from fracas.analysis.simulation.rulings import RulingsTried
from fracas.analysis.simulation.sweeping import Cell, Sweep
from fracas.text import assumed, counted

Result = Simulation | Balance | Comparison | Sweep
#: Less use than this in a fight is left to the JSON and the CSV.
_SELDOM = 0.05
IF_THEY_COME = "The figures of one who may not come are of the fights to which they do."
AT_THE_TABLE = "To have a side play so at the table, give it those tactics."
_PLAYED = {"simple": "played carelessly (simple)", "smart": "played well (smart)"}


def share(chance: Fraction | float, digits: int = 1) -> str:
    """Never 0% or 100% unless it is so."""
    least = 0.1**digits / 100
    if 0 < chance < least / 2:
        return f"<{least:.{digits}%}"
    return f">{1 - least:.{digits}%}" if 1 - least / 2 <= chance < 1 else f"{chance:.{digits}%}"


def span(estimate: Rate | Mean) -> str:
    """Its 95% interval; empty for an exact one."""
    if estimate.low == estimate.high:
        return ""
    if isinstance(estimate, Rate):
        return f"{estimate.low:.1%} to {estimate.high:.1%}"
    return f"{estimate.low:.2f} to {estimate.high:.2f}"


def give_or_take(estimate: Rate | Mean) -> str:
    """`4.2 ±0.1`, with the wider half of the interval."""
    if isinstance(estimate, Rate):
        reach = max(estimate.rate - estimate.low, estimate.high - estimate.rate)
        return share(estimate.rate) + (f" ±{max(0.1, reach * 100):.1f}" if reach else "")
    reach = estimate.high - estimate.mean
    return f"{estimate.mean:.2f}" + (f" ±{max(0.01, reach):.2f}" if reach else "")


def comes(performance: Performance) -> str:
    """How often a rolled count brings it; empty if it is in every fight."""
    return give_or_take(performance.comes) if performance.comes.rate < 1 else ""


def uses(performance: Performance, shown: Callable[[Mean], str]) -> str:
    often = ((name, used) for name, used in performance.used.items() if used.mean >= _SELDOM)
    return ", ".join(f"{name} {shown(used)}" for name, used in often)


def plays(result: Simulation) -> list[tuple[str, Rate]]:
    """The party's wins under each way of playing, if this is a forecast."""
    found = result.play if isinstance(result, Forecast) else {}
    return [(_PLAYED[name], own.win) for name, own in found.items()]


def plays_left_out(result: Simulation) -> list[str]:
    why = "it is too much to solve" if result.exact else "the run was stopped"
    missing = [n for n in _PLAYED if isinstance(result, Forecast) and n not in result.play]
    return [f"There is no figure for the party {_PLAYED[name]}: {why}." for name in missing]


def plans(result: Simulation) -> list[tuple[str, str, str]]:
    """Whose plan it is, the plan and its tactics. A party with none gets that of good play."""
    rows = [(side, own.words, own.tactics) for side, own in result.plans.items()]
    party = next(iter(result.wins))
    well = result.play.get("smart") if isinstance(result, Forecast) else None
    if well and party in well.plans and party not in result.plans:
        rows.append((f"{party}, played well", well.plans[party].words, well.plans[party].tactics))
    return rows


def endings(result: Simulation) -> list[tuple[str, Rate]]:
    winners = ("a draw" if end.winner is None else f"won by {end.winner}" for end in result.endings)
    pairs = zip(winners, result.endings, strict=True)
    return [(f"{winner}: {end.words}", end.share) for winner, end in pairs]


def rulings_tried(result: Simulation) -> RulingsTried | None:
    return result.rulings_tried if isinstance(result, Forecast) else None


def how_played(result: Result) -> str:
    if isinstance(result, Comparison):
        return how_played(result.first).replace(" fight", " paired fight", 1)
    if isinstance(result, Simulation) and result.exact:
        return "solved exactly"
    fights = (
        sum(cell.fights for cell in result.cells) if isinstance(result, Sweep) else result.fights
    )
    return f"{'stopped after ' * result.stopped}{counted(fights, 'fight')}, seed {result.seed}"


def assumptions(result: Result) -> list[str]:
    if isinstance(result, Comparison):
        both = result.first, result.second
        any_goals = any(own.goals for own in both)
        lines = zip(*(_assumed(own, with_goals=any_goals) for own in both), strict=True)
        return [
            line
            for pair in lines
            for line in (
                pair[:1]
                if pair[0] == pair[1]
                else [
                    own.replace(":", f" for {name}:", 1)
                    for name, own in zip(result.labels, pair, strict=True)
                ]
            )
        ]
    return _assumed(result, with_goals=bool(result.goals))


def _assumed(result: Simulation | Balance | Sweep, *, with_goals: bool) -> list[str]:
    goals = "; ".join(f"{side} to {goal}" for side, goal in result.goals.items())
    varied = (*result.axes,) if isinstance(result, Sweep) else (getattr(result, "vary", ""),)
    rulings = {name: value for name, value in result.rulings.items() if name not in varied}
    lines = assumed(result.tactics, rulings, result.choose)
    return [f"Goals: {goals or 'none'}.", *lines] if with_goals else lines


def differences(result: Comparison) -> list[list[str]]:
    """Rows of what is compared, each encounter's figure, the difference and its interval."""
    first, second = result.first, result.second

    def points(change: Mean) -> list[str]:
        return [f"{change.mean * 100:+.1f}", f"{change.low * 100:+.1f} to {change.high * 100:+.1f}"]

    rounds, downs = result.rounds, (first.party_down.rate, second.party_down.rate)
    return [
        ["the party wins", share(first.win.rate), share(second.win.rate), *points(result.win)],
        ["any of it goes down", *map(share, downs), *points(result.party_down)],
        [
            "rounds",
            f"{first.rounds.mean:.2f}",
            f"{second.rounds.mean:.2f}",
            f"{rounds.mean:+.2f}",
            f"{rounds.low:+.2f} to {rounds.high:+.2f}",
        ],
    ]


def laid_out(result: Sweep) -> tuple[list[str], list[tuple[str, tuple[Cell, ...]]]]:
    """A heat map's headings, and each row's label and cells."""
    (down, rows), *others = result.axes.items()
    heads = [down, "wins"]
    for across, values in others:
        heads = [f"{down} \\ {across}", *map(str, values)]
    width = len(heads) - 1
    cut = (result.cells[start : start + width] for start in range(0, len(result.cells), width))
    return heads, list(zip(map(str, rows), cut, strict=False))


CELL_HEADS = ("wins", "draws", "anyone down", "rounds", "verdict")


def cell_row(cell: Cell) -> list[str]:
    rates = map(give_or_take, (cell.win, cell.draws, cell.party_down))
    return [*map(str, cell.values), *rates, give_or_take(cell.rounds), cell.difficulty]


def heat(rate: float) -> str:
    """From orange through white to blue, all light enough for black text."""
    end, strength = ((240, 130, 70), 1 - 2 * rate) if rate < 0.5 else ((90, 160, 230), 2 * rate - 1)
    return "#" + "".join(f"{round(247 + (part - 247) * strength):02x}" for part in end)
