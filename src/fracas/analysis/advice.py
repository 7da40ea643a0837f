"""Choices side by side, and the best of them: among attacks, or a question's options."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import Any, TypeVar

from fracas.analysis.exact import ExactTable
from fracas.analysis.odds import Odds, Outcome, odds_from_here, odds_of
from fracas.analysis.tactics.smart import Smart
from fracas.analysis.tactics.stage import Impact
from fracas.analysis.tactics.worth import Stake
from fracas.dice.rolls import Roll
from fracas.engine.actions import Move, action_of, objection
from fracas.engine.questions import Choice
from fracas.engine.replay import Answer
from fracas.engine.state import Combatant
from fracas.engine.steps import named_in
from fracas.engine.table import Sources, Table
from fracas.engine.tactics import Tactics
from fracas.errors import TooLargeError

T = TypeVar("T")
#: Branches for one figure beside a choice: under a second.
QUICK_BUDGET = 40_000
#: A choice among dice is weighed for each way that they fall and each target: at most so often.
_MOST_WEIGHED = 5000


@dataclass(frozen=True)
class Survey:
    """All of one combatant's attacks against one target."""

    target: str
    #: By name, each attack that can be used on the target now.
    attacks: Mapping[str, Odds]
    #: The one that does the target most harm, composed ones included; None if none can be used.
    best: str | None
    best_odds: Odds | None
    #: Where the game lays attacks out in a grid: its rows and columns. A cell is `COLUMN ROW`.
    grid: tuple[tuple[str, ...], tuple[str, ...]] | None

    def to_json(self) -> dict[str, Any]:
        """The figures as data for `json.dumps`, as `--json` prints them."""
        best = self.best_odds and {"action": self.best, **self.best_odds.to_json()}
        return {"attacks": {n: odds.to_json() for n, odds in self.attacks.items()}, "best": best}


def survey(actor: Combatant, target: Combatant, tactics: Tactics, *, composed: bool) -> Survey:
    """Without `composed`, the best is sought among the listed attacks alone."""
    rules = actor.state.rules
    listed = [attack.name for attack in actor.attacks]
    names = dict.fromkeys([*listed, *(rules.attack_names(actor) if composed else ())])
    moves = [Move(actor, name, (target,)) for name in names]
    odds = {m.action: odds_of(m, tactics) for m in moves if objection(m, in_turn=True) is None}
    harms = {
        m.action: _harm(m, odds[m.action].after[target.name]) for m in moves if m.action in odds
    }
    best = max(harms, key=harms.__getitem__, default=None)
    attacks = {name: odds[name] for name in listed if name in odds}
    return Survey(target.name, attacks, best, odds[best] if best else None, rules.grid)


def _harm(move: Move, outcome: Outcome) -> float:
    """As the `smart` tactics score it, but from the exact odds."""
    actor, target = move.actor, move.targets[0]
    tracks = actor.state.judgment.gets_through(actor, action_of(move))
    left, impact = max(1, sum(target[track] for track in tracks)), Impact()
    impact.loss[left] = float(outcome.down)
    for lost, chance in outcome._drained.items():
        survived = min(lost, left - 1)
        impact.loss[survived] = impact.loss.get(survived, 0.0) + float(chance)
    return Stake(impact, sum(track.usual(target) for track in tracks)).harm(left)


class _FirstLots(Table):
    """Where the tactics would roll to pick among equals, a suggestion is the first of them."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.state)
        self.running, self.past = table.running, table.past

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        return roll.cases()[0][0]


class Suggestions(Tactics):
    """What Enter takes at a question: the answer of the `smart` tactics."""

    def __init__(self) -> None:
        super().__init__()
        self.name = "the answers that Enter would take"
        self.smart = Smart()

    def foregone(self, choice: Choice, cases: int) -> str:
        if isinstance(exact := choice.table, ExactTable):
            targets = max(1, len(set(named_in(exact.running))) - 1)
            if prod(exact.widths[: exact.depth]) * cases * targets > _MOST_WEIGHED:
                exact.unweighed = f"{choice.question.name}={choice.options[0]}"
                return choice.options[0]
        return ""

    def answer(self, choice: Choice) -> str:
        if choice.among and (unweighed := self.foregone(choice, 1)):
            return unweighed
        table = _FirstLots(choice.table)
        return self.smart.answer(
            Choice(table, choice.who, choice.question, choice.options, choice.among)
        )


def option_odds(choice: Choice, best: str, tactics: Tactics) -> dict[str, Odds]:
    """Of the sets of dice that may be named, only `best` is listed."""
    odds = {}
    try:
        for option in dict.fromkeys([*choice.options, best]):
            answer = Answer(choice.who, choice.question.name, False, option)
            odds[option] = odds_from_here(choice.table.state, tactics, answer, QUICK_BUDGET)
    except TooLargeError:
        return {}
    return odds
