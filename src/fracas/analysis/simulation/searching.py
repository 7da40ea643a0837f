"""Searching one number for a wanted win rate, with most of the fights spent where it is close."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log2

from fracas.analysis.simulation.axes import Axis
from fracas.analysis.simulation.intervals import Rate, wilson
from fracas.analysis.simulation.planning import Planner, effort_for, portfolios_of
from fracas.analysis.simulation.sampling import play_more
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.engine.setup import Setup
from fracas.errors import MalformedError

_FIRST_LOOK = 100
#: An interval is looked at again and again, so it must miss the target by this much of its width.
_CLEAR = 0.25
#: How far a range is widened, for a key that has no limit of its own.
_FURTHEST = 10_000
#: With no gain in sight, a range is not widened past fights of this many rounds.
ENDLESS = 100


def search_range(setup: Setup, axis: Axis) -> Sequence[int]:
    """What was given; or from the least that is allowed to about four times the present value."""
    numbers = sorted(value for value in axis.values if isinstance(value, int))
    present = axis.present(setup)
    if len(numbers) < len(axis.values) or isinstance(present, bool | str | list | dict):
        raise MalformedError(
            f"{axis.label} must be whole numbers to be balanced. For other values, use a sweep."
        )
    if numbers:
        return numbers
    start = (
        present
        if isinstance(present, int)
        else next((n for n in (5, 1, 10, 20) if axis.allows(setup, n)), 1)
    )
    axis.apply(setup, start)
    low = _edge(setup, axis, start, max(_least(axis), min(0, start - 5 * (start < 0))))
    high = _edge(setup, axis, start, max(4 * start, start + (7 if axis.counts else 15)))
    return range(low, high + 1)


def _least(axis: Axis) -> int:
    """A file cannot give a count of 0."""
    return 1 if axis.counts and not axis.sign else -_FURTHEST


def _edge(setup: Setup, axis: Axis, good: int, wanted: int) -> int:
    """`wanted`, or else the nearest value to it that the sheet allows."""
    if axis.allows(setup, wanted):
        return wanted
    while abs(wanted - good) > 1:
        middle = (good + wanted) // 2
        good, wanted = (middle, wanted) if axis.allows(setup, middle) else (good, middle)
    return good


def _apart(one: Rate, other: Rate) -> bool:
    return one.high < other.low or other.high < one.low


class Search:
    """`fights` is the most that any one value gets. Every value is played on the same seeds."""

    def __init__(
        self, trial: Trial, axis: Axis, target: float, fights: int, seed: int, workers: WorkerPool
    ) -> None:
        self.trial, self.axis, self.target = trial, axis, target
        self.fights, self.seed, self.workers = fights, seed, workers
        self.trials: dict[int, Trial] = {}
        self._planners: dict[int, Planner] = {}
        self.tallies: dict[int, Tally] = {}
        self.values, present = search_range(trial.setup, axis), axis.present(trial.setup)
        self.was = present if isinstance(present, int) else None
        for value in (self.values[0], self.values[-1]):
            axis.apply(trial.setup, value)
        workers.planned = None
        #: The value that is being played.
        self.playing = self.values[0]
        self._halved = 0.0

    @property
    def done(self) -> float:
        """From 0 to 1, roughly: half is halving the range, and half is playing one value."""
        most = max((tally.fights for tally in self.tallies.values()), default=0)
        return (self._halved + most / self.fights) / 2

    def win(self, value: int) -> Rate:
        return wilson(self.tallies[value].wins(0), self.tallies[value].fights)

    def play(self, value: int, fights: int) -> None:
        self.playing = value
        fights = min(fights, self.fights)
        tally = self.tallies.get(value, Tally())
        if tally.fights >= fights:
            return
        if value not in self.trials:
            trial = replace(self.trial, setup=self.axis.apply(self.trial.setup, value))
            self.trials[value] = trial
            self._planners[value] = Planner(trial.packed, portfolios_of(trial), self.workers)
        self.workers.check_bots(self.trial.bots)
        plans = self._planners[value].choose(effort_for(self.trials[value], fights))
        if self.workers.stopped and self.tallies:
            raise Stopped
        if plans != self.trials[value].plans:
            # More fights have shown a better plan, so those under the old one no longer count.
            self.trials[value], tally = replace(self.trials[value], plans=plans), Tally()
        play_more(self.trials[value], tally, fights, self.seed, self.workers)
        if tally.fights:
            self.tallies[value] = tally
        if self.workers.stopped:
            raise Stopped

    def above(self, value: int) -> bool:
        """Which side of the target a value is on, from as few fights as make that clear."""
        fights = _FIRST_LOOK
        while True:
            self.play(value, fights)
            win = self.win(value)
            margin = _CLEAR * (win.high - win.low)
            if (
                fights >= self.fights / 2
                or not win.low - margin <= self.target <= win.high + margin
            ):
                return win.rate >= self.target if self.target else win.rate > 0
            fights *= 2

    def straddles(self) -> bool:
        """Whether the target lies between the rates at the two ends of the range."""
        return self.above(self.values[0]) != self.above(self.values[-1])

    def close_in(self, values: Sequence[int]) -> bool:
        """Halve the range, down to two neighbours with the target between them, if it has any."""
        low, last = 0, len(values) - 1
        side = self.above(values[low])
        # If the ends agree, the rate may still turn in between.
        probes = dict.fromkeys(last * quarter // 4 for quarter in (4, 2, 1, 3))
        high = next((index for index in probes if self.above(values[index]) != side), None)
        while high is not None and high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.above(values[middle]) == side else (low, middle)
            self._halved = max(self._halved, 1 - log2(high - low) / log2(last))
        return high is not None

    def widen(self) -> None:
        """Double the range that was tried until it holds the target, or the key allows no more."""
        while True:
            low, high = min(self.tallies), max(self.tallies)
            step = max(1, high - low)
            ways = [
                (high, max(high, min(high + step, _FURTHEST))),
                (low, min(low, max(low - step, _least(self.axis)))),
            ]
            open_ends = (
                (end, further)
                for end, wanted in sorted(ways, key=lambda way: self.miss(way[0]))
                if self._promising(end)
                and (further := _edge(self.trial.setup, self.axis, end, wanted)) != end
            )
            end, further = next(open_ends, (0, 0))
            if end == further:
                return
            if self.above(further) != self.above(end):
                self.close_in(range(min(end, further), max(end, further) + 1))
                return

    def _promising(self, end: int) -> bool:
        """False if the rate is clearly nearer the target elsewhere, or only the fights grow."""
        ranked = sorted(self.tallies, key=self.miss)
        own, best, worst = (self.win(value) for value in (end, ranked[0], ranked[-1]))
        return not _apart(own, best) and (_apart(own, worst) or self.rounds(end) < ENDLESS)

    def rounds(self, value: int) -> float:
        tally = self.tallies[value]
        return sum(rounds * count for (_, rounds, _), count in tally.endings.items()) / tally.fights

    def miss(self, value: int) -> float:
        return abs(self.win(value).rate - self.target)

    def settle(self, coarse: float) -> None:
        """Play on until the nearest value has all its fights, and no other might be nearer.

        More fights bring better plans, which can move a rate far beyond its first interval. So the
        target may turn out to lie elsewhere than the first looks had it, and a miss by more than
        `coarse` is believed only once the values on both sides have had such plans.
        """
        self._halved = 1.0
        while True:
            best = self.nearest()
            rivals = [
                value
                for value in [best, *sorted(self.tallies, key=self.miss)[:3]]
                if self.tallies[value].fights < self.fights and self._might_beat(value, best)
            ]
            if rivals:
                self.play(rivals[0], 2 * self.tallies[rivals[0]].fights)
            elif unseen := self._unseen(best):
                self.above(unseen[len(unseen) // 2])
            elif self.miss(best) > coarse and (doubtful := self._doubtful(best)):
                self.play(doubtful[0], self.fights)
            else:
                return

    def _bracket(self, best: int) -> tuple[int, ...]:
        """The two nearest to `best`, of those that were tried, with the target between them."""
        pairs = [
            pair
            for pair in pairwise(sorted(self.tallies))
            if len({self.win(value).rate > self.target for value in pair}) > 1
        ]
        return min(pairs, key=lambda pair: min(abs(value - best) for value in pair), default=())

    def _unseen(self, best: int) -> list[int]:
        """The values within the bracket, unless `best` is on the target."""
        win, ends = self.win(best), self._bracket(best)
        if not ends or win.low <= self.target <= win.high:
            return []
        within = range(ends[0] + 1, ends[1])
        return (
            [value for value in self.values if value in within] if self.axis.values else [*within]
        )

    def _doubtful(self, best: int) -> list[int]:
        """The ends of the bracket that have yet to get the plans of a full run."""
        return [
            value
            for value in self._bracket(best)
            if effort_for(self.trials[value], self.tallies[value].fights)
            < effort_for(self.trials[value], self.fights)
            and any(self._planners[value].portfolios)
        ]

    def has_reached(self) -> bool:
        """Whether the target lies within the rates so far, or the interval of the nearest."""
        win, rates = self.win(self.nearest()), [self.win(value).rate for value in self.tallies]
        return min(rates) <= self.target <= max(rates) or win.low <= self.target <= win.high

    def _might_beat(self, value: int, best: int) -> bool:
        win = self.win(value)
        least = max(0.0, win.low - self.target, self.target - win.high)
        return value == best or (least < self.miss(best) and win.rate not in (0, 1))

    def nearest(self) -> int:
        """Of values with the same rate, the smallest change."""
        was = self.was or 0
        return min(self.tallies, key=lambda value: (self.miss(value), abs(value - was)))


class Stopped(Exception):
    pass
