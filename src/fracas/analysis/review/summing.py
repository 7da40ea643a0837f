"""From the fights that were played on from each moment, to a review and its words."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import add, sub
from typing import NamedTuple

from fracas.analysis.review.course import Cause, Course, Stretch, Told
from fracas.analysis.review.results import Ending, Review, ReviewedTurn, Share, TurningPoint
from fracas.analysis.review.retracing import ACTED
from fracas.analysis.simulation.intervals import Mean, Rate, mean_of, wilson
from fracas.analysis.simulation.planning import chosen_plans
from fracas.analysis.simulation.trial import Trial
from fracas.engine.setup import Setup
from fracas.text import counted

_MOST_POINTS = 5
_LEAST_SWING = 0.08
#: A fight has a hundred swings, so one must be this many times its 95% margin to be no fluke.
_SURE = 1.75
_MOST_TOLD = 3
#: The kinds of event that say most of a turn, the best first; and those that say nothing.
_HARM = ("StatusChanged", "Hurt", "Healed")
_UNTOLD = ("Rolled", "Chose", "TurnBegan", "RoundBegan", "Noted", "NotedPrivately", "Ended", ACTED)
#: The first moment of a span, and its last.
Span = tuple[int, int]


class Outline(NamedTuple):
    """A course, and how much of it is simulated."""

    course: Course
    ending: Ending
    #: The turns that are shown, and the moments that are kept.
    turns: list[int]
    moments: list[int]


class Summary:
    """`wins` has a row for each fight's number, with a 1 or a 0 for each moment that was kept."""

    def __init__(self, trial: Trial, outline: Outline, wins: Sequence[bytes]) -> None:
        self.trial, self.outline, self.course = trial, outline, outline.course
        self.fights = len(wins)
        self.wins = dict(zip(outline.moments, zip(*wins, strict=True), strict=True))
        self.labels = _labels(trial.setup)
        ends = self.course.turn_ends()
        self.ends = [ends[turn] for turn in outline.turns]
        #: By the turn that is shown and by cause, the spans between moments that were kept.
        self.spans: dict[tuple[int, Cause], list[Span]] = defaultdict(list)
        for start, end in pairwise(outline.moments):
            causes = {stretch.cause for stretch in self.course.stretches[start:end]}
            cause = causes.pop() if len(causes) == 1 else "mixed"
            self.spans[bisect_left(self.ends, end), cause].append((start, end))

    def _chance(self, moment: int) -> Rate:
        if (won := self.course.moments[moment].won) is not None:
            return Rate(float(won), float(won), float(won))
        return wilson(sum(self.wins[moment]), self.fights)

    def _change(self, spans: Sequence[Span]) -> Mean:
        """Its interval is from each fight's own sum, since the moments share their dice."""
        sums = [0] * self.fights
        for start, end in spans:
            sums = list(map(add, sums, map(sub, self.wins[end], self.wins[start])))
        # One more pair that differs keeps the interval open where none happened to.
        squares = sum(own * own for own in sums) + bool(spans)
        return mean_of(sum(sums), squares, self.fights, signed=True)

    def _shares(self) -> dict[Cause, Share]:
        shares: dict[Cause, Share] = {}
        for cause, label in self.labels.items():
            spans = [span for (_, own), part in self.spans.items() if own == cause for span in part]
            change = self._change(spans)
            text = f"{_points(change.mean)} ± {max(1, round(100 * _margin(change)))} points"
            if spans and not _is_clear(change):
                text = f"too small to tell ({text})"
            elif not spans:
                known = not any(own == "mixed" for _, own in self.spans)
                usual = "none" if cause == "luck" else "none: just what the tactics would do"
                text = usual if known else "none that could be told apart"
            if spans or cause in ("luck", "party", "enemies"):
                shares[cause] = Share(label, change, text)
        return shares

    def _turning_points(self) -> Iterator[TurningPoint]:
        changes = {key: self._change(spans) for key, spans in self.spans.items()}
        sure = [
            key
            for key, change in changes.items()
            if abs(change.mean) >= max(_LEAST_SWING, _SURE * _margin(change))
        ]
        largest = sorted(sure, key=lambda key: -abs(changes[key].mean))[:_MOST_POINTS]
        for shown, cause in (key for key in sure if key in largest):
            change = changes[shown, cause]
            what = " ".join(_sentence(text) for text in self._what(shown, cause) if text)
            size = f"{self.labels[cause]}, {_points(change.mean)} points."
            yield TurningPoint(shown, cause, change, f"{self._when(shown)}. {size} {what}".strip())

    def _turns_in(self, shown: int) -> range:
        turns = self.outline.turns
        return range(turns[shown - 1] + 1 if shown else 0, turns[shown] + 1)

    def _when(self, shown: int) -> str:
        own = self._turns_in(shown)
        turn = self.course.turns[own[-1]]
        if not turn.round:
            return "Initiative"
        whose = f"up to the turn of {turn.who}" if own[1:] else turn.who
        return ", ".join(filter(None, [f"{self.trial.setup.words['round']} {turn.round}", whose]))

    def _what(self, shown: int, cause: Cause) -> list[str]:
        course, own = self.course, self._turns_in(shown)
        if cause not in ("luck", "mixed"):
            parts = (course.stretches[start:end] for start, end in self.spans[shown, cause])
            return [*dict.fromkeys(_choice(stretch) for part in parts for stretch in part)][
                :_MOST_TOLD
            ]
        if not course.turns[own[-1]].round:
            return [f"First up: {turn.who}" for turn in course.turns[own.stop :][:1]]
        lines = [*(turn.line for turn in course.turns), len(course.told)]
        return _gist(course.told[lines[own.start] : lines[own.stop]])

    def _verdict(self, opening: Rate, result: Rate, shares: Iterable[Share]) -> str:
        setup = self.trial.setup
        was, now = (percent(own, "over ", "under ") for own in (opening, result))
        party, start = setup.sides[0], f"from a chance of {was} at the start"
        how = {
            "won": f"{party} won, {start}.",
            "lost": f"{party} lost, {start}.",
            "drawn": f"It was a draw. {party} had a chance of {was} to win.",
            "ended": f"The {setup.words['gm']} ended the fight with {party} at {now}, {start}.",
            "unfinished": f"The fight is not over. {party} stands at {now}, {start}.",
        }[self.outline.ending]
        clear = [share for share in shares if _is_clear(share.change)]
        if not clear:
            return f"{how} No share of luck or choice can be told from the noise."
        most, *rest = sorted(clear, key=lambda share: -abs(share.change.mean))
        way = "for" if most.change.mean > 0 else "against"
        opposed = [own for own in rest if own.change.mean * most.change.mean < 0]
        others = "".join(f" {own.label} went the other way." for own in opposed[:1])
        return f"{how} {most.label} counted most, and went {way} {party}.{others}"

    def _notes(self, shares: Iterable[Share], stopped: bool) -> Iterator[str]:
        course, trial = self.course, self.trial
        fights = counted(self.fights, "fight") + " (it was stopped early)" * stopped
        yield (
            f"Each chance is from {fights}, played on from that point by the tactics: "
            f"{trial.assigned().name}. A choice counts for what it gained or lost against theirs, "
            "before its dice fell. Each ± is a 95% interval."
        )
        if any(abs(share.change.mean) > 1 for share in shares):
            yield "A share can pass 100 points, since a chance can be won back and lost again."
        for side, plan in chosen_plans(trial).items():
            yield f"The plan for {side}: {plan.words}."
        if len(self.outline.turns) < len(course.turns):
            yield f"The chart has {len(self.outline.turns)} of the {len(course.turns):,} turns."
        if course.unrepeated:
            yield (
                f"{counted(course.unrepeated, 'input')} would not come out the same today, as "
                "after a change of rules, so only the saved result of each was used."
                + " The review starts after the first of them."
                * course.starts_late
            )

    def review(self, seed: int, *, stopped: bool) -> Review:
        setup, shares = self.trial.setup, self._shares()
        opening, result = self._chance(0), self._chance(self.ends[-1])
        turns = (self.course.turns[turn] for turn in self.outline.turns)
        return Review(
            title=setup.title,
            party=setup.sides[0],
            ending=self.outline.ending,
            verdict=self._verdict(opening, result, shares.values()),
            opening=opening,
            result=result,
            turns=tuple(
                ReviewedTurn(
                    turn.round, turn.who if turn.round else "Initiative", self._chance(end)
                )
                for turn, end in zip(turns, self.ends, strict=True)
            ),
            turning_points=tuple(self._turning_points()),
            shares=shares,
            notes=tuple(self._notes(shares.values(), stopped)),
            round_word=setup.words["round"],
            fights=self.fights,
            seed=seed,
            stopped=stopped,
        )


def _labels(setup: Setup) -> dict[Cause, str]:
    return {
        "luck": "Luck",
        "party": f"Choices by {setup.sides[0]}",
        "enemies": f"Choices by {'the others' if setup.sides[2:] else setup.sides[1]}",
        "gm": f"The {setup.words['gm']}'s own changes",
        "mixed": "Luck and choice together",
    }


def _choice(stretch: Stretch) -> str:
    _, said, usual = stretch
    return f"{said} (the tactics: {usual})" if said and usual else said


def _gist(told: Sequence[Told]) -> list[str]:
    """What was tried, and the few lines that say most of what came of it."""
    acts = Counter(own.text for own in told if own.kind == ACTED)
    tried = [text + f" (\N{MULTIPLICATION SIGN}{n})" * (n > 1) for text, n in acts.items()]
    latest = {(own.kind, own.who): n for n, own in enumerate(told)}
    harm = [n for wanted in _HARM for (kind, _), n in latest.items() if kind == wanted]
    others = dict.fromkeys(own.text for own in told if own.text and own.kind not in _UNTOLD)
    came = [told[n].text for n in sorted(harm[:_MOST_TOLD])]
    return tried[:_MOST_TOLD] + (came or [*list(others)[1 - _MOST_TOLD :], "Nobody is hurt"])


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _margin(change: Mean) -> float:
    return change.high - change.mean


def _is_clear(change: Mean) -> bool:
    return abs(change.mean) > max(_margin(change), 0.005)


def _points(change: float) -> str:
    points = round(100 * change)
    return f"{points:+}" if points else "0"


def percent(chance: Rate, over: str = ">", under: str = "<") -> str:
    """Never 0% or 100% from a sample."""
    whole = round(100 * chance.rate)
    if chance.low < chance.high and whole in (0, 100):
        return f"{over}99%" if whole else f"{under}1%"
    return f"{whole}%"
