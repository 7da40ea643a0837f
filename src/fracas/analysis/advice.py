"""Choices side by side, and the one that the odds favor: among attacks, or a question's options."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from fracas.analysis.odds import Odds, harm, odds_from_here, odds_of, worth
from fracas.engine.actions import Move, objection
from fracas.engine.questions import sets_of, written
from fracas.engine.replay import Answer
from fracas.engine.state import Combatant, State
from fracas.engine.tactics import Tactics
from fracas.errors import TooLargeError
from fracas.play.live import Choice

#: Branches for one figure beside a choice: under a second.
QUICK_BUDGET = 40_000
_MOST_SETS = 4096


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
        best = self.best_odds and {"action": self.best, **self.best_odds.to_json()}
        return {"attacks": {n: odds.to_json() for n, odds in self.attacks.items()}, "best": best}


def survey(actor: Combatant, target: Combatant, tactics: Tactics, *, composed: bool) -> Survey:
    """Without `composed`, the best is sought among the listed attacks alone."""
    rules = actor.state.rules
    listed = [attack.name for attack in actor.attacks]
    names = dict.fromkeys([*listed, *(rules.attack_names(actor) if composed else ())])
    moves = [Move(actor, name, (target,)) for name in names]
    odds = {m.action: odds_of(m, tactics) for m in moves if objection(m, in_turn=True) is None}
    best = max(odds, key=lambda name: harm(target, odds[name].after[target.name]), default=None)
    attacks = {name: odds[name] for name in listed if name in odds}
    return Survey(target.name, attacks, best, odds[best] if best else None, rules.grid)


class Advice(NamedTuple):
    odds: Mapping[str, Odds]
    best: str


def _restful(odds: Odds) -> bool:
    return not odds.dice and any(outcome.hurt for outcome in odds.after.values())


def advise(state: State, choice: Choice, tactics: Tactics) -> Advice:
    """Of the sets of dice that may be named, only the best is listed, if it beats the options."""
    # Sets with one sum are one answer to a rule that adds them; the fewest dice stand for the rest.
    sets = sorted(islice(sets_of(choice.among), _MOST_SETS), key=len, reverse=True)
    by_sum = {sum(faces): written(faces) for faces in sets}
    odds = {}
    try:
        for option in dict.fromkeys([*choice.options, *by_sum.values()]):
            answer = Answer(choice.who, choice.question.name, False, option)
            odds[option] = odds_from_here(state, tactics, answer, QUICK_BUDGET)
    except TooLargeError:
        return Advice({}, choice.options[0])
    who = choice.who
    best = choice.options[0]
    if who is not None:
        # Of equals, one with no roll: hopeless dice only keep the table waiting.
        best = max(odds, key=lambda o: (worth(odds[o], state, who.side), _restful(odds[o])))
    return Advice({option: odds[option] for option in (*choice.options, best)}, best)
