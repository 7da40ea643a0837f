"""Exact odds of what is pending: how everyone ends up once the agenda is empty."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from fracas.analysis.budget import Budget
from fracas.analysis.chain import visits
from fracas.analysis.exact import BEYOND, BUDGET, ExactTable, Graph, Note, budget_of
from fracas.engine.actions import Move, act, action_of
from fracas.engine.effects import Effect
from fracas.engine.replay import Answer, answered, unwrap
from fracas.engine.state import Combatant, State
from fracas.engine.steps import Step, named_in
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import DOWN, STATUS, Track
from fracas.engine.turns import is_flow
from fracas.play.telling.dice import dice_with_sources
from fracas.text import listed

Distribution = Mapping[int, Fraction]


def mean(distribution: Distribution) -> Fraction:
    return sum((value * chance for value, chance in distribution.items()), Fraction(0))


def as_json(distribution: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(outcome): str(chance) for outcome, chance in distribution.items()}


def _by_track(distributions: Mapping[str, Distribution]) -> dict[str, dict[str, str]]:
    return {track: as_json(values) for track, values in distributions.items()}


class _Ending(NamedTuple):
    """One way in which someone can end up."""

    who: Combatant
    cells: tuple[int, ...]
    effects: tuple[str, ...]
    #: By track, what they have paid on the way.
    paid: tuple[tuple[str, int], ...]


class _OddsTable(ExactTable):
    """Keeps what is paid as an effect, so that paths merge only if they have cost the same."""

    PAID = "paid during these odds"

    def pay(self, who: Combatant, track: Track, amount: int) -> None:
        super().pay(who, track, amount)
        for effect in who.effects:
            if effect.kind == self.PAID and effect.scope == track.name:
                self.amend(effect, amount=effect.amount + amount)
                return
        self.state.effects += (Effect(self.PAID, who, self.PAID, None, track.name, amount),)

    def profile(self, who: Combatant) -> _Ending:
        _, cells, names = super().profile(who)
        if self.PAID not in names:
            return _Ending(who, cells, names, ())
        paid = tuple((e.scope, e.amount) for e in who.effects if e.kind == self.PAID)
        return _Ending(who, cells, tuple(name for name in names if name != self.PAID), paid)


@dataclass(frozen=True)
class Outcome:
    """How one combatant ends up. Outcomes that cannot happen are left out."""

    #: For each track, the chance of each value.
    tracks: Mapping[str, Distribution]
    #: The chance of having each effect.
    effects: Mapping[str, Fraction]
    #: The same, for those effects alone that it does not have now.
    gains: Mapping[str, Fraction]
    down: Fraction
    #: The chance of each loss of health, over all health tracks. Healing is a negative loss.
    #: What is `paid` is no part of it.
    loss: Distribution
    #: For each health track that may pay a cost, the chance of each amount.
    paid: Mapping[str, Distribution] = field(default_factory=dict)
    #: The same in words, with the changes to tracks that are not health: `pays 4 Wit`, `Load +2`.
    costs: tuple[str, ...] = ()
    #: Where it is not `down`, the chance of each loss and payment together.
    _drained: Distribution = field(default_factory=dict, repr=False)

    @property
    def hurt(self) -> Fraction:
        """The chance of being harmed."""
        return sum((chance for lost, chance in self.loss.items() if lost > 0), Fraction(0))

    @property
    def mean_loss(self) -> Fraction:
        """The health that they lose on average. It is below zero for a heal."""
        return mean(self.loss)


@dataclass(frozen=True)
class Odds:
    """The exact result of an action, or of the rest of one."""

    #: By name: the actor, each target, and anyone else who can be touched.
    after: Mapping[str, Outcome]
    #: The chance of events that the game singles out, such as `hits`.
    chances: Mapping[str, Fraction]
    #: The first roll, and where its dice come from.
    dice: str
    #: The questions on the way, asides apart, each with its legal options.
    questions: Mapping[str, tuple[str, ...]]
    rulings: Mapping[str, object] = field(repr=False)
    tactics: str = ""
    #: What the roll needs and why, where the game says.
    explanation: str = ""
    #: The chance that exploding dice go further than they are followed. `after` leaves it out.
    beyond: Fraction = Fraction(0)
    #: For each of the `questions`, the answers that are supposed: several, if the dice decide.
    answers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: As `risk=none`, an answer that is supposed since the suggestion has too many cases to follow.
    unweighed: str = ""

    @property
    def supposing(self) -> str:
        """The `answers` in a sentence; empty if there are none."""
        if self.unweighed:
            return (
                f"Supposing {self.unweighed}: there are too many cases to follow what Enter takes."
            )
        said = (f"{name} is {listed(given, 'or')}" for name, given in self.answers.items())
        return f"Supposing that {'; '.join(said).replace('_', ' ')}." if self.answers else ""

    def to_json(self) -> dict[str, Any]:
        """Plain data, with each probability as the text of a reduced fraction."""
        after = {
            name: {
                "tracks": _by_track(outcome.tracks),
                "effects": as_json(outcome.effects),
                "down": str(outcome.down),
                **({"paid": _by_track(outcome.paid)} if outcome.paid else {}),
            }
            for name, outcome in self.after.items()
        }
        return {
            "after": after,
            "chances": as_json(self.chances),
            "rulings": dict(self.rulings),
            "tactics": self.tactics,
            "answers": {name: list(given) for name, given in self.answers.items()},
            **({"beyond": str(self.beyond)} if self.beyond else {}),
        }


def odds_of(
    move: Move, tactics: Tactics, budget: int | Budget = BUDGET, *, forget: bool = True
) -> Odds:
    """The odds of a move from the present state, leaving aside anything pending.

    The `budget` is a number of branches, or one whose work the caller will read afterwards.
    """
    budget = budget_of(budget) if isinstance(budget, int) else budget
    odds = _odds(move.actor.state, [(act, (move,))], tactics, budget, forget)
    return replace(odds, explanation=action_of(move).explain(move))


def odds_from_here(
    state: State, tactics: Tactics, answer: Answer | None = None, budget: int = BUDGET
) -> Odds:
    """The odds of the rest of the action in progress, if its open question gets `answer`."""
    *older, step = state.agenda
    agenda = [pending for pending in older if not is_flow(pending)]
    agenda.append(answered(step, answer) if answer else step)
    return _odds(state, agenda, tactics, budget_of(budget), True)


def _odds(state: State, agenda: list[Step], tactics: Tactics, budget: Budget, forget: bool) -> Odds:
    start = state.key()
    table = _OddsTable(state, tactics)
    before = {who: table.profile(who) for who in state.cast}
    state.agenda[:] = agenda
    try:
        graph = Graph(state, tactics, budget, forget=forget, set_aside=True, table=table)
        totals = _note_totals(graph)
    finally:
        state.restore(start)

    beyond = totals.pop(BEYOND, Fraction(0))
    ends: dict[Combatant, dict[_Ending, Fraction]] = defaultdict(dict)
    for note, chance in totals.items():
        if not isinstance(note, str):
            ends[note[0]][note] = chance
    touched = [who for who in state.cast if list(ends[who]) != [before[who]]]
    named = named_in(tuple((half.step, half.given) for half in map(unwrap, agenda)))
    shown = dict.fromkeys([*named, *touched])
    first = graph.table.first_roll
    asked = {q: legal for q, legal in graph.table.asked.items() if not (q.aside or q.open)}
    return Odds(
        after={who.name: _outcome(before[who], ends[who].items()) for who in shown},
        chances={note: chance for note, chance in totals.items() if isinstance(note, str)},
        dice=dice_with_sources(first.roll, first.sources) if first else "",
        questions={q.name: tuple(legal) for q, legal in asked.items()},
        answers={q.name: _answers(legal, graph.table.answered[q]) for q, legal in asked.items()},
        rulings=state.setup.rulings_to_report(),
        tactics=tactics.name,
        beyond=beyond,
        unweighed=graph.table.unweighed,
    )


def _answers(legal: Iterable[str], given: Collection[str]) -> tuple[str, ...]:
    named = tuple(option for option in legal if option in given)
    return named + ("some dice",) * (len(named) < len(given))


def _note_totals(graph: Graph) -> dict[Note, Fraction]:
    state = graph.state
    seen, endless = visits(graph.edges, Fraction(1), graph.budget)
    stuck = set(endless)
    # Whole numbers over each denominator: adding fractions one by one is most of an area's time.
    sums: dict[Note, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for node, chance in enumerate(seen):
        notes, ways = graph.notes[node], sum(graph.edges[node].values())
        if graph.keys[node] == BEYOND:
            notes, ways = {BEYOND: 1}, 1
        elif not ways or node in stuck:
            state.restore(graph.keys[node])
            left = (who for who in state.cast if not graph.forgotten(who))
            notes, ways = dict.fromkeys(map(graph.table.profile, left), 1), 1
        top, bottom = chance.numerator, chance.denominator * ways
        for note, weight in notes.items():
            sums[note][bottom] += top * weight
    totals = {note: _sum(parts) for note, parts in sums.items()}
    return {note: chance for note, chance in totals.items() if chance}


def _sum(parts: Mapping[int, int]) -> Fraction:
    common = lcm(*parts)
    return Fraction(sum([top * (common // bottom) for bottom, top in parts.items()]), common)


def _outcome(before: _Ending, ends: Iterable[tuple[_Ending, Fraction]]) -> Outcome:
    state = before.who.state
    rules, healths = state.rules, [state.offset_of(track) for track in state.rules.healths]
    tracks: dict[str, dict[int, Fraction]] = {t.name: defaultdict(Fraction) for t in rules.shown}
    effects: dict[str, Fraction] = defaultdict(Fraction)
    loss: dict[int, Fraction] = defaultdict(Fraction)
    drained: dict[int, Fraction] = defaultdict(Fraction)
    down = Fraction(0)
    paid: dict[str, dict[int, Fraction]] = {t.name: defaultdict(Fraction) for t in rules.healths}
    for (_, cells, names, payments), chance in ends:
        bill = dict(payments)
        for name, amounts in paid.items():
            amounts[bill.get(name, 0)] += chance
        for track in rules.shown:
            tracks[track.name][cells[state.offset_of(track)]] += chance
        for name in names:
            effects[name] += chance
        drop = sum(before.cells[offset] - cells[offset] for offset in healths)
        loss[drop - sum(bill.values())] += chance
        if cells[STATUS] == DOWN:
            down += chance
        else:
            drained[drop] += chance
    paid = {name: dict(sorted(amounts.items())) for name, amounts in paid.items() if any(amounts)}
    words = state.setup.words
    costs = [f"pays {_amount(amounts, '')} {words[name]}" for name, amounts in paid.items()]
    for track in (track for track in rules.shown if not track.health):
        was = before.cells[state.offset_of(track)]
        if any(changes := {now - was: chance for now, chance in tracks[track.name].items()}):
            costs.append(f"{words[track.name]} {_amount(changes, '+')}")
    return Outcome(
        {name: dict(sorted(values.items())) for name, values in tracks.items()},
        dict(effects),
        {name: chance for name, chance in effects.items() if name not in before.effects},
        down,
        dict(sorted(loss.items())),
        paid,
        tuple(costs),
        dict(drained),
    )


def _amount(amounts: Distribution, sign: str) -> str:
    low, high = min(amounts), max(amounts)
    return f"{low:{sign}}" if low == high else f"{low:{sign}} to {high:{sign}}"
