"""Best play: every position that a small fight can come to, solved as a game."""

from collections.abc import Callable, Collection
from typing import Any, Final

from fracas.analysis.budget import CURRENT, Budget
from fracas.analysis.minimax import MAX, MIN, Game
from fracas.analysis.position import END, Players, Position, legal_moves, run_on
from fracas.analysis.tactics.worth import WEIGHING
from fracas.engine.actions import Move, action_of
from fracas.engine.effects import ITEM_USED, Effect
from fracas.engine.questions import Choice, Question
from fracas.engine.state import Combatant, Key, State
from fracas.engine.steps import Step
from fracas.engine.tactics import Tactics, next_step
from fracas.engine.tracks import EXPECTED, INITIATIVE
from fracas.engine.turns import end_turn

#: So many cells of a position make a unit of work; and moves that are listed or might be weighed;
#: and multiplications in tabulating a roll.
_CELLS: Final = 128
_MOVES: Final = 4
_PRODUCTS: Final = 100
_FOLLOWING: Final = "following every way that it can be played"


def simplify(state: State) -> None:
    """Between moves, wipe out what no rule will read, so that equal states merge."""
    # Only newcomers read the initiative numbers.
    if EXPECTED not in state.cells[:: state.width]:
        for who in state.cast:
            who.set_cell(INITIATIVE, 0)
    if len(state.effects) > 1:
        loose = [e for e in state.effects if e.kind == ITEM_USED or state.judgment.unordered(e)]
        if loose:
            fixed = [effect for effect in state.effects if effect not in loose]
            state.effects = tuple(fixed + sorted(loose, key=_rank))


def _rank(effect: Effect) -> tuple[int, str, int]:
    return effect.holder.id, effect.name, -1 if effect.owner is None else effect.owner.id


class Best(Tactics):
    """Plays as a `Solver` has told it to. Until then it has no move and no answer."""

    def __init__(self) -> None:
        super().__init__()
        #: By the state, or for a question by the step's start and its `Table.past`.
        self.choices: dict[object, Any] = {}
        #: The state before the running step. The driver keeps it up to date.
        self.start: Key | None = None

    def move(self, who: Combatant) -> Move | None:
        """In a shared turn, it may be an ally's."""
        move: Move | None = self.choices.get(who.state.key()) if self.choices else None
        return move

    def answer(self, choice: Choice) -> str:
        if choice.who is None:
            return choice.options[0]
        answer: str = self.choices[self.start, tuple(choice.table.past)] if self.choices else ""
        return answer


class _Settled(Players):
    def __init__(self, answer: Callable[[Choice], str]) -> None:
        self.settled = answer

    def answer(self, choice: Choice) -> str:
        return self.settled(choice) or (choice.options[0] if choice.who is None else "")

    def between_moves(self, state: State) -> None:
        simplify(state)


class Solver:
    """The chance that one `side` wins, if it makes that as large as it can and the rest as small.

    It chooses for those who are `free`, wherever the `tactics` have no move or answer for them.
    What it has solved is kept for the next position. Once over its budget, it is of no more use.
    """

    def __init__(
        self,
        state: State,
        budget: Budget,
        side: int = 0,
        tactics: Tactics | None = None,
        free: Collection[Combatant] | None = None,
    ) -> None:
        self.state = state
        self.budget = budget
        self.side = side
        self.tactics: Tactics = Best() if tactics is None else tactics
        self.free = set(state.cast if free is None else free)
        self.players = _Settled(self.tactics.answer)
        self.copying = 1 + len(state.cells) / _CELLS
        self.game = Game(budget)
        self.lost, self.won = self.game.add(0.0), self.game.add(1.0)
        self.numbers: dict[object, int] = {}
        self.unexplored: list[tuple[int, Position]] = []
        #: The asides that it has had to decide, which a smaller search would leave unsaid.
        self.asides: dict[Question, None] = {}
        #: For each decision: what `Best` knows it by, and the choice that leads to each next node.
        self.decisions: dict[int, tuple[object, tuple[Any, ...]]] = {}

    def value(self, position: Position) -> float:
        """Raises TooLargeError if that takes more than the budget."""
        return min(1.0, self.game.values[self._solved(position)])

    def teach(self, best: Best, position: Position) -> None:
        """Have `best` play best from this position on."""
        for node, way in self.game.strategies(self._solved(position)).items():
            known_by, choices = self.decisions[node]
            best.choices[known_by] = choices[self.game.onward[node].index(way)]

    def _solved(self, position: Position) -> int:
        state, first = self.state, len(self.game.values)
        start, round_number = state.key(), state.round
        outer = CURRENT.set(self.budget)
        try:
            root = self._number(position.played_by(self.players))
            while self.unexplored:
                node, unexplored = self.unexplored.pop()
                self._explore(node, unexplored)
        finally:
            CURRENT.reset(outer)
            state.restore(start)
            state.round = round_number
        self.game.solve(first)
        return root

    def _new(self, position: Position) -> int:
        self.budget.spend(self.copying, _FOLLOWING)
        node = self.game.add(0.0)
        self.unexplored.append((node, position))
        return node

    def _number(self, position: Position) -> int:
        if position.kind == END:
            return self.won if position.winner == self.side else self.lost
        key: object = (position.start, position.given) if position.given else position.start
        node = self.numbers.get(key)
        if node is None:
            node = self.numbers[key] = self._new(position)
        return node

    def _after(self, position: Position, choice: Any) -> int:
        self.budget.branch()
        self.budget.spend(self.copying / 2, _FOLLOWING)
        stop = position.within_step(choice)
        # Within one step, only one way leads to each position.
        return self._onward() if stop is None else self._new(stop)

    def _onward(self) -> int:
        """The node that the state comes to, from between two steps."""
        key = self.state.key()
        node = self.numbers.get(key)
        if node is None:
            node = self.numbers[key] = self._number(run_on(self.state, self.players, key))
        return node

    def _explore(self, node: int, position: Position) -> None:
        roll, asked, who = position.roll, position.asked, position.who
        if roll is not None:
            cases = roll.cases()
            self.budget.spend_once(roll, roll.work / _PRODUCTS, "tabulating its dice")
            chances: dict[int, float] = {}
            for value, weight in cases:
                other = self._after(position, value)
                chances[other] = chances.get(other, 0.0) + weight / roll.ways
            self._rolls(node, chances)
            return
        assert who is not None
        if asked is not None:
            if asked.question.aside:
                self.asides[asked.question] = None
            self._decides(node, position, who, list(position.choices))
            return
        self.state.restore(position.start)
        free = [mover for mover in position.movers if mover in self.free]
        played = [mover for mover in position.movers if mover not in self.free]
        self.budget.spend(sum([len(w.actions) * len(w.enemies) for w in played]) / 20, WEIGHING)
        step: Step = next_step(self.state, self.tactics)
        if free and step[0] is end_turn:
            self._decides(node, position, free[0], self._moves(free))
        else:
            self.state.agenda.append(step)
            self._rolls(node, {self._onward(): 1.0})

    def _rolls(self, node: int, chances: dict[int, float]) -> None:
        self.game.onward[node], self.game.chances[node] = list(chances), list(chances.values())

    def _decides(self, node: int, position: Position, who: Combatant, choices: list[Any]) -> None:
        ways: dict[int, Any] = {}
        for choice in choices:
            ways.setdefault(self._after(position, choice), choice)
        self.game.onward[node] = list(ways)
        self.game.movers[node] = MAX if who.side == self.side else MIN
        known_by: object = position.start
        if position.asked is not None:
            known_by = position.start, tuple(position.asked.table.past)
        self.decisions[node] = known_by, tuple(ways.values())

    def _moves(self, free: list[Combatant]) -> list[Any]:
        """Where it makes no difference, one attacks, or else does nothing."""
        judgment = self.state.judgment
        self.budget.spend(sum([len(who.actions) for who in free]) / _MOVES, _FOLLOWING)
        moves = [move for who in free for move in legal_moves(who) if not judgment.rules_out(move)]
        attacks: list[Any] = []
        others: list[Any] = []
        for move in moves:
            (attacks if action_of(move).purpose == "attack" else others).append(move)
        return [*attacks, None, *others]
