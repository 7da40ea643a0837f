"""Telling when a fight that the tactics play will never end."""

from typing import Final

from fracas.analysis.budget import Budget
from fracas.analysis.exact import Graph
from fracas.engine.goals import is_holding
from fracas.engine.outcome import outcome_of
from fracas.engine.state import Key, State
from fracas.engine.tactics import Tactics, play_on
from fracas.engine.tracks import EXPECTED, INITIATIVE, TURN_BEGUN
from fracas.engine.turns import next_turn
from fracas.errors import TooLargeError

#: After this many rounds in which nobody's health has changed, look for a proof that none can.
STILL_ROUNDS: Final = 4
#: With no proof, this many rounds in which nobody reaches a new low are a draw.
MOST_QUIET_ROUNDS: Final = 200
#: A round in which wounds were healed counts this many times, since the healers are keeping up.
HEALED_ROUND: Final = 5
#: With more combatants than this, someone is always at a new low. So a side's whole health is
#: watched instead, and it must fall by one part in `_PARTS`.
MANY_COMBATANTS: Final = 32
_PARTS: Final = 50
_PROOF_BUDGET: Final = 50_000
_PROOF_WORK: Final = 200_000
_MOST_PROOFS: Final = 2000


class _Progress(Exception):
    pass


class Stalemate:
    """Watches one fight after another. Call `reached` whenever nothing is pending."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics = tactics
        self.proofs: dict[Key, bool] = {}
        self.round = self.quiet = self.still = 0
        self.lows: list[int] = []
        self.last: list[int] = []

    def reset(self) -> None:
        self.round = self.quiet = self.still = 0
        self.lows, self.last = [], []

    def reached(self, state: State) -> bool:
        if state.round == self.round:
            return False
        self.round = state.round
        health, last, lows = _health(state), self.last, self.lows
        self.last = health
        crowd = len(state.cast) > MANY_COMBATANTS
        watched = _by_side(state, health) if crowd else health
        if len(last) != len(health):
            self.lows = list(watched)
            return False
        lower = False
        for index, value in enumerate(watched):
            low = lows[index]
            if value < low and (not crowd or value < low - low // _PARTS):
                lows[index], lower = value, True
        if lower or EXPECTED in state.cells[:: state.width] or (state.holds and is_holding(state)):
            self.quiet = self.still = 0
            return False
        healed = health != last and any(value > last[n] for n, value in enumerate(health))
        self.quiet += HEALED_ROUND if healed else 1
        self.still = self.still + 1 if health == last else 0
        if self.still == STILL_ROUNDS and self._hopeless(state, health):
            return True
        return self.quiet >= MOST_QUIET_ROUNDS

    def _hopeless(self, state: State, health: list[int]) -> bool:
        """Whether anyone can be hurt does not depend on the order, so one order is enough."""
        start, round_number = state.key(), state.round
        for who in state.cast:
            who.set_cell(INITIATIVE, 0)
            who.set_cell(TURN_BEGUN, 0)
        state.order = tuple([(who,) for who in state.cast])
        state.active, state.waiting = (), ()
        state.agenda.append((next_turn, ()))
        key = state.key()

        def go_on() -> bool:
            outcome = outcome_of(state)
            if _health(state) != health or (outcome is not None and not outcome.drawn):
                raise _Progress
            return play_on(state, self.tactics)

        if key not in self.proofs:
            if len(self.proofs) > _MOST_PROOFS:
                self.proofs.clear()
            try:
                budget = Budget(_PROOF_BUDGET * 20 // len(key[0]), _PROOF_WORK)
                Graph(state, self.tactics, budget, go_on=go_on)
                self.proofs[key] = True
            except (_Progress, TooLargeError):
                self.proofs[key] = False
        state.restore(start)
        state.round = round_number
        return self.proofs[key]


def _by_side(state: State, health: list[int]) -> list[int]:
    totals = [0] * len(state.sides)
    for index, value in enumerate(health):
        totals[state.cast[index % len(state.cast)].side] += value
    return totals


def _health(state: State) -> list[int]:
    health: list[int] = []
    for track in state.rules.healths:
        health += state.cells[state.offset_of(track) :: state.width]
    return health
