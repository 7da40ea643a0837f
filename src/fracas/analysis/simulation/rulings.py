"""Which rulings decide a fight: their other values, each tried against the same fights.

Only open points are tried. A number that the game states is no guess of ours.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from fracas.analysis.sampled import SampledTable
from fracas.analysis.simulation.intervals import Mean, paired
from fracas.analysis.simulation.tally import DRAW
from fracas.analysis.simulation.trial import PackedTrial, Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.engine.models.base import label
from fracas.engine.models.edits import with_ruling
from fracas.engine.models.mistakes import ModelError
from fracas.engine.models.rulings import is_stated
from fracas.errors import IllegalError
from fracas.text import listed, plain

#: A value is named if it moves the party's chance by more than this.
MOVES = 0.05
#: A value gets the first number of fights, and twice as many for as long as it is in doubt. With
#: the last, luck alone would need over three standard errors to pass `MOVES`.
_FIRST_FIGHTS, _MOST_FIGHTS = 64, 4096
#: Short of a stop, none is named on fewer, so that its figure means something.
_FEWEST_TO_NAME = 256
#: To be named early it must pass `MOVES` by so many 95% intervals, since it is looked at often.
_PROOF = 1.5
#: What is tried for a number that is left empty.
_FOR_NO_NUMBER = (1, 3)


@dataclass(frozen=True)
class RulingEffect:
    """Another value of a ruling. Its changes are from the fights as they are ruled now."""

    ruling: str
    value: Any
    #: In the party's wins, and in the draws.
    win: Mean
    draws: Mean
    fights: int


@dataclass(frozen=True)
class RulingsTried:
    """The other values that a forecast tried for the rulings, and what each changed."""

    #: Those that move the party's chance by more than 5 points, the largest first.
    effects: tuple[RulingEffect, ...]
    #: The same for a GM to read: a summary, and then a paragraph for each ruling.
    words: tuple[str, ...]
    #: How many other values there were, and as `NAME=VALUE` those that a stop left in doubt.
    tried: int
    unsettled: tuple[str, ...]


@dataclass(frozen=True)
class _Other:
    """Another value of a ruling."""

    path: tuple[str, ...]
    value: Any
    #: The ruling's name on a form, what it decides, and this value in words.
    label: str
    about: str
    change: str

    @property
    def ruling(self) -> str:
        return ".".join(self.path)


def _neighbours(schema: Mapping[str, Any], now: Any) -> list[Any]:
    """Every other word, or the numbers next to it. Some may be beyond the ruling's bounds."""
    kinds = schema.get("anyOf", [schema])
    types = [kind.get("type") for kind in kinds]
    values = [word for kind in kinds for word in kind.get("enum", ())]
    values += [False, True] * ("boolean" in types)
    if type(now) is int and not values:
        step = max(1, abs(now) // 4)
        values += [now - step, now + step]
    elif now is None and "integer" in types:
        values += _FOR_NO_NUMBER
    return [value for value in values + [None] * ("null" in types) if value != now]


def _said(schema: Mapping[str, Any], value: Any) -> str:
    if isinstance(value, bool):
        return "“yes”" if value else "“no”"
    if isinstance(value, str):
        return f"“{schema.get('means', {}).get(value, value)}”"
    return "no number" if value is None else str(value)


def _others(trial: Trial) -> Iterator[_Other]:
    rules = trial.setup.rules
    whole = rules.rulings.model_json_schema()

    def under(path: tuple[str, ...], field: Any, now: Any) -> Iterator[_Other]:
        schema = whole.get("$defs", {}).get(field.get("$ref", "").rpartition("/")[2], {}) | field
        for key, inner in schema.get("properties", {}).items():
            yield from under((*path, key), inner, now[key])
        ruling = whole["properties"][path[0]]
        whose = f" for {label(path[-1])}" if path[1:] else ""
        for value in _neighbours(schema, now):
            change = f"{_said(schema, value)} in place of {_said(schema, now)}{whose}"
            yield _Other(path, value, label(path[0]), ruling.get("description", ""), change)

    for name, now in trial.setup.ruling_values().items():
        too_late = trial.state is not None and name in rules.opening_rulings
        if not (too_late or is_stated(rules.rulings.model_fields[name])):
            yield from under((name,), whole["properties"][name], now)


def play_for_winners(packed: PackedTrial, seed: int, numbers: range) -> list[int]:
    arena = packed.arena(paired=True)
    return [arena.fight(seed, number)[0] for number in numbers]


class _Series:
    """The winner of each fight of a trial, as far as it has been played."""

    def __init__(self, trial: Trial, seed: int, workers: WorkerPool) -> None:
        self.trial, self.seed, self.workers = trial, seed, workers
        self.winners: list[int] = []

    def play(self, fights: int) -> None:
        numbers = self.workers.batches(range(len(self.winners) + 1, fights + 1))
        tasks = ((self.trial.packed, self.seed, batch) for batch in numbers)
        for winners in self.workers.play(play_for_winners, tasks):
            self.winners += winners

    def change(self, base: "_Series", side: int = 0) -> Mean:
        pairs = zip(self.winners, base.winners, strict=False)
        changes = [(now == side) - (was == side) for now, was in pairs]
        return paired(changes.count(1), changes.count(-1), len(changes))

    def matters(self, base: "_Series", most: int) -> bool | None:
        """None if it is still in doubt after `most` fights, or at a stop."""
        fights = max(_FIRST_FIGHTS, len(self.winners))
        while fights <= most:
            base.play(fights)
            self.play(fights)
            if len(self.winners) < _FIRST_FIGHTS:
                break
            change, stopped = self.change(base), self.workers.stopped
            if max(-change.low, change.high) < MOVES:
                return False
            sure = abs(change.mean) - _PROOF * (change.high - change.low) / 2 > MOVES
            if stopped:
                return sure or None
            if fights == _MOST_FIGHTS or (sure and fights >= _FEWEST_TO_NAME):
                return abs(change.mean) > MOVES
            fights *= 2
        return None


def try_rulings(trial: Trial, seed: int, workers: WorkerPool) -> RulingsTried:
    """One at a time, with the trial's plans as they are."""
    workers.check_bots(trial.bots)
    base, series = _Series(trial, seed, workers), {}
    for other in _others(trial):
        # It may be out of bounds, or take away an action that someone is in the middle of.
        with suppress(ModelError, IllegalError):
            ruled = replace(trial, setup=with_ruling(trial.setup, other.ruling, other.value))
            if ruled.state is not None:
                SampledTable(ruled.opening(), ruled.tactics()).finish()
            series[other] = _Series(ruled, seed, workers)
    # All get a short look first, so that a stop leaves in doubt only those that are close.
    matter: dict[_Other, bool | None] = dict.fromkeys(series)
    for most in (_FIRST_FIGHTS, _FEWEST_TO_NAME, _MOST_FIGHTS):
        for other in [other for other in series if matter[other] is None]:
            matter[other] = series[other].matters(base, most)
    effects = {
        other: RulingEffect(
            other.ruling, other.value, own.change(base), own.change(base, DRAW), len(own.winners)
        )
        for other, own in series.items()
        if matter[other]
    }
    effects = dict(sorted(effects.items(), key=lambda pair: -abs(pair[1].win.mean)))
    unsettled = tuple(f"{o.ruling}={plain(o.value)}" for o in series if matter[o] is None)
    words = _summary(effects, len(series), len(unsettled)), *_paragraphs(effects)
    return RulingsTried(tuple(effects.values()), words, len(series), unsettled)


def _summary(effects: Mapping[_Other, RulingEffect], tried: int, unsettled: int) -> str:
    names = dict.fromkeys(f"“{other.label}”" for other in effects)
    which = f"{listed(names)} {'moves' if len(names) == 1 else 'each move'}"
    if not names:
        which = "No ruling was seen to move" if unsettled else "No ruling by itself moves"
    summary = f"{which} the party's chance by more than {MOVES * 100:.0f} points."
    late = f" It was stopped with {unsettled} of the {tried} other values in doubt."
    alone = " Each was tried alone, so one may hide another."
    return summary + alone * bool(names) + late * bool(unsettled)


def _paragraphs(effects: Mapping[_Other, RulingEffect]) -> Iterator[str]:
    def points(change: Mean) -> str:
        return f"{'rise' if change.mean > 0 else 'fall'} by {abs(change.mean) * 100:.0f}"

    for name, about in {other.label: other.about for other in effects}.items():
        sentences = [f"{name}: {about}".strip()]
        for other, effect in effects.items():
            if other.label == name:
                moved = [f"the party's wins {points(effect.win)} points"]
                moved += [f"draws {points(effect.draws)}"] * (abs(effect.draws.mean) > MOVES)
                sentences.append(f"With {other.change}, {listed(moved)}.")
        yield " ".join(sentences)
