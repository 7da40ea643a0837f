"""Figures in words, the same in the terminal and on a page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from fracas.analysis.simulation.balancing import Balance
from fracas.analysis.simulation.comparing import Comparison, Comparisons
from fracas.analysis.simulation.forecasting import Forecast
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.results import Performance, Simulation
from fracas.analysis.simulation.rulings import RulingsTried
from fracas.analysis.simulation.sweeping import Sweep
from fracas.text import assumed, counted, listed, quote, share

T = TypeVar("T")
Result = Simulation | Balance | Comparison | Comparisons | Sweep
#: Less use than this in a fight is left to the JSON and the CSV.
_SELDOM = 0.05
IF_THEY_COME = "The figures of one who may not come are of the fights to which they do."
AT_THE_TABLE = "To have a side play so at the table, give it those tactics."
HOW_TOLD = (
    "A difference is called real only if luck, in the dice or in the choice of team plans, would "
    "give a false alarm anywhere in this report less than one time in twenty."
)
_PLAYED = {"simple": "played carelessly (simple)", "smart": "played well (smart)"}


class Listing(NamedTuple):
    """A table in words."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    #: The columns that hold numbers.
    right: Sequence[int] = ()

    def filled(self) -> "Listing":
        """Without the columns that have nothing in them."""
        kept = [n for n in range(len(self.heads)) if any(row[n] for row in self.rows)]
        right = [index for index, n in enumerate(kept) if n in self.right]
        rows = [[row[n] for n in kept] for row in self.rows]
        return Listing([self.heads[n] for n in kept], rows, right)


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


def outcomes(result: Simulation) -> list[tuple[str, Rate]]:
    wins = [(f"won by {side}", rate) for side, rate in result.wins.items()]
    party = next(iter(result.wins))
    return [*wins, ("a draw", result.draws), (f"any of {party} down", result.party_down)]


def cast(result: Simulation) -> Listing:
    rows = [
        [
            name,
            comes(own),
            *map(give_or_take, (own.dealt, own.taken)),
            give_or_take(own.down),
            give_or_take(own.fled) if own.fled.rate else "",
        ]
        for name, own in result.combatants.items()
    ]
    heads = ("in one fight", "comes", "deals", "takes", "goes down", "flees")
    return Listing(heads, rows, range(1, 6))


def tried(result: Balance, mark: str) -> Listing:
    """The `mark` goes before the nearest value."""
    rows = [
        [
            f"{mark * (own.value == result.value)}{own.value}",
            f"{own.fights:,}",
            share(own.win.rate),
            span(own.win),
        ]
        for own in result.tried
    ]
    return Listing((result.vary, "fights", "wins", "95% interval"), rows, range(4))


def title_of(result: Result) -> str:
    if not isinstance(result, Comparison | Comparisons):
        return result.title
    first, *others = result.labels
    if not result.title:
        return f"{first} against {others[0]}" if len(others) == 1 else listed(result.labels)
    values = [label.removeprefix(f"{first.rpartition('=')[0]}=") for label in others]
    return f"{result.title}, {first} against {listed(values)}"


def how_played(result: Result) -> str:
    if isinstance(result, Comparison | Comparisons):
        return how_played(result.variants[0]).replace(" fight", " paired fight", 1)
    stopped = "stopped after " * result.stopped
    if not isinstance(result, Balance) and result.exact:
        cells = len(result.cells) if isinstance(result, Sweep) else 0
        return f"{stopped}{counted(cells, 'cell')} solved exactly" if stopped else "solved exactly"
    if isinstance(result, Sweep):
        fights = counted(sum(cell.fights for cell in result.cells), "fight")
        return f"{stopped}{fights}, {result.cells[0].fights:,} to a cell, seed {result.seed}"
    return f"{stopped}{counted(result.fights, 'fight')}, seed {result.seed}"


def assumptions(result: Result) -> list[str]:
    if isinstance(result, Comparison | Comparisons):
        return list(_assumed_by_variants(result))
    varied = (*result.axes,) if isinstance(result, Sweep) else (getattr(result, "vary", ""),)
    rulings = {name: value for name, value in result.rulings.items() if name not in varied}
    goals = [_goals(result.goals)] if result.goals else []
    return [*goals, *assumed(result.tactics, rulings, result.choose)]


def _goals(goals: Mapping[str, str]) -> str:
    return f"Goals: {'; '.join(f'{side} to {goal}' for side, goal in goals.items()) or 'none'}."


def _assumed_by_variants(result: Comparison | Comparisons) -> Iterator[str]:
    """What all share is said once, and what a label says is not said again."""
    variants = dict(zip(result.labels, result.variants, strict=True))
    varied = result.labels[0].rpartition("=")[0] if result.title else None

    def each(lines: Mapping[str, str]) -> list[str]:
        named = [line.replace(":", f" for {label}:", 1) for label, line in lines.items()]
        return named if len(set(lines.values())) > 1 else [*lines.values()][:1]

    def unvaried(values: Mapping[str, T]) -> dict[str, T]:
        return {name: value for name, value in values.items() if name != varied}

    if not result.title:
        titled = ((label, own.title) for label, own in variants.items() if label != own.title)
        yield from (f"{label} is {quote(title, 200)}." for label, title in titled)
    if any(own.goals for own in variants.values()):
        yield from each({label: _goals(own.goals) for label, own in variants.items()})
    yield from each({k: assumed(v.tactics, {}, unvaried(v.choose))[0] for k, v in variants.items()})
    rulings = {label: unvaried(own.rulings) for label, own in variants.items()}
    shared = {
        name: value
        for name, value in rulings[result.labels[0]].items()
        if all((name, value) in own.items() for own in rulings.values())
    }
    if shared or not any(rulings.values()):
        yield assumed("", shared, {})[1]
    for label, own in rulings.items():
        if rest := {name: value for name, value in own.items() if name not in shared}:
            yield assumed("", rest, {})[1].replace(":", f" for {label}:", 1)


def heat(rate: float) -> str:
    """From orange through white to blue, all light enough for black text."""
    end, strength = ((240, 130, 70), 1 - 2 * rate) if rate < 0.5 else ((90, 160, 230), 2 * rate - 1)
    return "#" + "".join(f"{round(247 + (part - 247) * strength):02x}" for part in end)
