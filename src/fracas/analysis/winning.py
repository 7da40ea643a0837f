"""The deciding side's chance of winning after each of its choices, as plain values."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from math import ceil
from typing import Any, Literal

from fracas.analysis.simulation.candidates import Candidate
from fracas.analysis.simulation.intervals import Rate, wilson
from fracas.analysis.simulation.racing import Race
from fracas.analysis.simulation.ranking import pooled
from fracas.play.telling.aliases import CombatantRef
from fracas.text import counted

#: Exact values that differ by less are equal: the rest is rounding.
_ROUNDING = 1e-6


@dataclass(frozen=True)
class WeighedChoice:
    """An action with its aim, an answer or the end of the turn, and how the fight goes after it."""

    #: What to give `Fight.do`, and the same for `Fight.apply`.
    line: str
    command: Mapping[str, Any]
    #: Other targets who are like its own. They were not played apart.
    alike: tuple[CombatantRef, ...]
    #: 1 is the best. Choices that cannot be told apart share a rank, a `chance` and a `figure`.
    rank: int
    chance: float
    #: The `chance` as screens write it.
    figure: str
    #: How its own `fights` went. An exact one has none.
    win: Rate
    fights: int
    #: Whether it is the one that was asked for as `also`, and whether it is here only for that.
    asked: bool
    added: bool


@dataclass(frozen=True)
class WinningChances:
    """Each choice that is open at `version`, the best first."""

    version: int
    #: Who chooses, and whose chances they are. At a question for the GM, they are the party's.
    who: str
    side: str
    exact: bool
    #: How everyone plays after the choice.
    assumes: Literal["best play", "tactics"]
    #: Empty if it was stopped before it had any figure.
    choices: list[WeighedChoice]
    #: How many more there were, which a crowd left no time for.
    left_out: int
    fights: int
    #: False while more fights are to come.
    settled: bool
    #: What the figures rest on: in a few words, and in full.
    basis: str
    note: str

    def to_json(self) -> dict[str, Any]:
        """The chances as data for `json.dumps`."""
        return asdict(self)


def _figure(chance: float, *, exact: bool) -> str:
    """Never 0% or 100% unless it is so, which no sample can tell."""
    places, certain = int(exact), exact and min(chance, 1 - chance) < 1e-12
    points, least = round(100 * chance, places), 10**-places
    if certain:
        return f"{points:.0f}%"
    if points in (0, 100):
        return f">{100 - least}%" if points else f"<{least}%"
    return f"{points:.{places}f}%"


def _weighed(race: Race, own: Candidate, rank: int, chance: float) -> WeighedChoice:
    wins = None if race.is_exact else race.wins[own.line]
    return WeighedChoice(
        line=own.line,
        command=own.command.model_dump(exclude_defaults=True),
        alike=own.alike,
        rank=rank,
        chance=chance,
        figure=_figure(chance, exact=wins is None),
        win=wilson(wins.count, wins.fights) if wins else Rate(*[race.exact[own.line]] * 3),
        fights=wins.fights if wins else 0,
        asked=race.also is not None and own.covers(race.also),
        added=own is race.also,
    )


def _solved(race: Race) -> list[WeighedChoice]:
    choices, rank, chance = [], 0, 2.0
    for own in sorted(race.candidates, key=lambda own: -round(race.exact[own.line] / _ROUNDING)):
        if race.exact[own.line] < chance - _ROUNDING:
            rank, chance = rank + 1, race.exact[own.line]
        choices.append(_weighed(race, own, rank, chance))
    return choices


def _sampled(race: Race) -> list[WeighedChoice]:
    choices = []
    for number, rank in enumerate(race.ranks(), 1):
        wins, fights = pooled(rank)
        members = (own for own in race.candidates if race.wins[own.line] in rank)
        choices += [_weighed(race, own, number, wins / fights) for own in members]
    return choices


def winning_chances(race: Race, version: int) -> WinningChances:
    exact, settled, decision = race.is_exact, race.settled, race.decision
    choices = _solved(race) if exact else _sampled(race)
    side, fights = race.trial.setup.sides[decision.side], 0 if exact else race.played
    note = f"The chance that {side} will win after each choice"
    best_play = exact and race.best_play
    if best_play:
        basis = "exact, at best play"
        note += ". It is exact, if both sides then play perfectly."
    elif exact:
        basis = "exact, by the tactics"
        note += ". It is exact, if all then play by their tactics."
    else:
        reach = max((own.win.high - own.win.low for own in choices if own.rank == 1), default=1)
        margin = f"± {ceil(50 * reach)}"
        basis = f"by the tactics, {margin}"
        note += (
            f", if all then play by their tactics: {counted(fights, 'fight')}"
            f"{'' if settled else ' so far'}, {margin} points for the best. "
            "Choices that are too close to tell apart share a figure."
        )
    plain = {own.line for own in race.candidates if own.plain}
    best = [own.line for own in choices if own.rank == 1]
    if best and plain.isdisjoint(best):
        note += f" The best is {best[0]}."
    if race.left_out:
        note += f" There was no room for {counted(race.left_out, 'more choice')}."
    assumes: Literal["best play", "tactics"] = "best play" if best_play else "tactics"
    found = (choices, race.left_out, fights, settled, basis, note)
    return WinningChances(version, decision.who, side, exact, assumes, *found)
