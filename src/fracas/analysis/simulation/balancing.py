"""Balancing: the value of one number at which the party wins as often as is wanted."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fracas.analysis.simulation.axes import Axis
from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.searching import ENDLESS, Search, Stopped
from fracas.analysis.simulation.tally import DRAW
from fracas.play.telling.goals import goals_as_written

#: A nearest rate further off than this is worth a word.
COARSE = 0.05
JUMPS = "One step jumps over the target, so vary something finer to come closer."


@dataclass(frozen=True)
class Tried:
    """One value that balancing tried, and how the party fared with it."""

    value: int
    fights: int
    win: Rate


@dataclass(frozen=True)
class Balance:
    """The value at which the party's wins are nearest to the `target`."""

    title: str
    vary: str
    target: float
    value: int
    win: Rate
    #: Whether the target lies within the rates that the range gives.
    reached: bool
    #: In rising order of value.
    tried: tuple[Tried, ...]
    #: The value in the encounter, if it has one.
    was: int | None
    #: The result in plain words, which end with any `caveats`.
    verdict: str
    caveats: tuple[str, ...]
    #: All the fights that were played.
    fights: int
    seed: int
    tactics: str
    rulings: Mapping[str, object] = field(repr=False)
    choose: Mapping[str, str] = field(repr=False)
    goals: Mapping[str, str] = field(default_factory=dict, repr=False, kw_only=True)
    stopped: bool
    #: As in a `Simulation`.
    warnings: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """The figures as data for `json.dumps`, as `--json` prints them."""
        return asdict(self)


def balance(search: Search) -> Balance:
    with suppress(Stopped):
        if not search.close_in(search.values) and not search.axis.values:
            search.widen()
        search.settle(COARSE)
    return balance_so_far(search)


def tried_in(search: Search) -> tuple[Tried, ...]:
    return tuple(Tried(v, t.fights, search.win(v)) for v, t in sorted(search.tallies.items()))


def balance_so_far(search: Search) -> Balance:
    trial, axis, target, setup = search.trial, search.axis, search.target, search.trial.setup
    tried, value = tried_in(search), search.nearest()
    result = Balance(
        title=trial.title,
        vary=axis.heading,
        target=target,
        value=value,
        win=search.win(value),
        reached=search.has_reached(),
        tried=tried,
        was=search.was,
        verdict="",
        caveats=(),
        fights=sum(each.fights for each in tried),
        seed=search.seed,
        tactics=trial.assigned().name,
        rulings=setup.rulings_to_report(),
        choose=dict(trial.choose),
        goals=goals_as_written(trial.setup),
        stopped=search.workers.stopped,
        warnings=search.trials[value].warnings(),
    )
    caveats = tuple(_caveats(result)) if result.reached and not result.stopped else ()
    if (drawn := search.tallies[value].wins(DRAW) / search.tallies[value].fights) >= COARSE:
        caveats += (f"At that value, {drawn:.0%} of the fights are draws.",)
    longest = max(search.tallies, key=search.rounds)
    if not result.reached and (rounds := search.rounds(longest)) >= ENDLESS:
        caveats += (
            f"At {longest}, a fight already lasts {rounds:.0f} {setup.words['round'].lower()}s.",
        )
    caveats += tuple(axis.warnings(setup))
    verdict = _verdict(result, axis)
    return replace(result, verdict=" ".join([verdict, *caveats]), caveats=caveats)


def _verdict(result: Balance, axis: Axis) -> str:
    vary, value, win, target = result.vary, result.value, result.win, f"{result.target * 100:g}%"
    gives = f"the party wins {win.rate:.1%} of fights ({win.low:.1%} to {win.high:.1%})"
    if result.stopped:
        nearest = f"{axis.label} {axis.sign}= {value}"
        return f"Stopped early. The nearest so far is {nearest}, where {gives}."
    if not result.reached:
        or_range = ", or over another range" if axis.values else ""
        low, high = result.tried[0].value, result.tried[-1].value
        return (
            f"No {vary} from {low} to {high} reaches {target}. The nearest is {value}, "
            f"where {gives}. Vary something else{or_range}."
        )
    if axis.sign:
        way = "Raise" if (value > 0) == (axis.sign == "+") else "Lower"
        change = f"{way} {axis.label} by {abs(value)}" if value else f"Keep {axis.label} as it is"
        return f"{change}: {gives}."
    change = f"Keep {vary} at {value}" if value == result.was else f"Set {vary} to {value}"
    was = "" if result.was in (None, value) else f" (it is {result.was})"
    return f"{change}{was}: {gives}."


def _caveats(result: Balance) -> Iterator[str]:
    if abs(result.win.rate - result.target) > COARSE:
        yield JUMPS
    if _turns(result.tried):
        yield "The rate both rises and falls over this range, so other values may fit too."


def _turns(tried: Sequence[Tried]) -> bool:
    pairs = [(a.win, b.win) for index, a in enumerate(tried) for b in tried[index + 1 :]]
    return any(a.high < b.low for a, b in pairs) and any(a.low > b.high for a, b in pairs)
