"""Telling when a fight that the tactics play will never end."""

from fracas.analysis.exact import Graph
from fracas.engine.state import State
from fracas.engine.tactics import Tactics, play_on
from fracas.engine.tracks import EXPECTED, INITIATIVE
from fracas.errors import TooLargeError

#: After this many rounds in which nobody reaches a new low, look for a proof that nobody can.
QUIET_ROUNDS = 4
#: With no proof, this many such rounds are a draw.
MOST_QUIET_ROUNDS = 200
_PROOF_BUDGET = 50_000


class _Progress(Exception):
    pass


class Stalemate:
    """Watches one fight after another. Call `reached` whenever nothing is pending."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics = tactics
        self.proofs: dict[object, bool] = {}
        self.reset()

    def reset(self) -> None:
        self.round = self.quiet = 0
        self.lows: list[int] = []

    def reached(self, state: State) -> bool:
        if state.round == self.round:
            return False
        self.round = state.round
        if state.rules.drawn(state):
            return True
        health = _health(state)
        lows = list(map(min, self.lows, health)) if len(self.lows) == len(health) else health
        if lows != self.lows or any(who.status == EXPECTED for who in state.cast):
            self.lows, self.quiet = lows, 0
            return False
        self.quiet += 1
        if self.quiet == QUIET_ROUNDS:
            return self._hopeless(state, health)
        return self.quiet >= MOST_QUIET_ROUNDS

    def _hopeless(self, state: State, health: list[int]) -> bool:
        # Whether anyone can be hurt does not hang on the order, so one proof serves every order.
        varying = {INITIATIVE, *(t.cell for t in state.rules.tracks if not t.health)}
        cells = (v for i, v in enumerate(state.cells) if i % state.width not in varying)
        key = (*cells, state.effects)

        def go_on() -> bool:
            if _health(state) != health or not play_on(state, self.tactics):
                raise _Progress
            return True

        if key not in self.proofs:
            try:
                Graph(state, self.tactics, budget=_PROOF_BUDGET, go_on=go_on)
                self.proofs[key] = True
            except (_Progress, TooLargeError):
                self.proofs[key] = False
        return self.proofs[key]


def _health(state: State) -> list[int]:
    cells, width = state.cells, state.width
    return [value for track in state.rules.healths for value in cells[track.cell :: width]]
