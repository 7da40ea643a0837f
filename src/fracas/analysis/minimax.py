"""The value of a game of chance and two players, on a graph with loops, and how to play it.

One player makes the chance of reaching a win as large as it can, and the other as small. Play that
never ends is no win, so the values are the least that fit. Each loop is solved by improving one
player's strategy against the other's best reply, as Hoffman and Karp do, and nothing is cut off.
"""

from collections import deque
from collections.abc import Collection
from heapq import heapify, heappop, heappush
from typing import Final

from fracas.analysis.budget import Budget
from fracas.analysis.chain import components

#: Who moves at a node. One with nowhere to go is an end, whoever that is.
DICE: Final = 0
MAX: Final = 1
MIN: Final = 2
#: Values that differ by less than this share are equal: the rest is rounding.
_ROUNDING: Final = 1e-12
#: Passes over a loop to guess at its strategies, which saves most of the rounds of improvement.
_GUESSES: Final = 8
#: In the units of a `Budget`: one look at a node, and one multiplication in solving a loop.
_LOOK: Final = 0.02
_PRODUCT: Final = 0.005
_SOLVING: Final = "solving its loops"

#: For some nodes, those to which play may go from there.
Ways = dict[int, list[int]]


class Game:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.movers: list[int] = []
        #: For each node, those that follow it. A player prefers the first of any that are equal.
        self.onward: list[list[int]] = []
        #: Where the dice move, the chance of each of those.
        self.chances: dict[int, list[float]] = {}
        self.values: list[float] = []

    def add(self, value: float) -> int:
        """A new node. It is an end with this value, until it is given nodes that follow it."""
        self.movers.append(DICE)
        self.onward.append([])
        self.values.append(value)
        return len(self.values) - 1

    def solve(self, first: int) -> None:
        """Find the values of the nodes from `first` on. Earlier ones have theirs."""
        ways = {n: self.onward[n] for n in range(first, len(self.values)) if self.onward[n]}
        for nodes in self._components(ways):
            node = nodes[0]
            if len(nodes) > 1 or node in ways[node]:
                self._solve_loop(nodes)
            elif self.movers[node] == DICE:
                self.values[node] = self._mean(node)
            else:
                self.values[node] = self.values[self._best(node)]

    def _components(self, ways: Ways) -> list[list[int]]:
        """The strongly connected ones, each after all that it leads to."""
        self.budget.spend(3 * _LOOK * len(ways), _SOLVING)
        nodes = [-1, *ways]
        numbers = {node: number for number, node in enumerate(nodes)}
        edges = [list(range(1, len(nodes)))]
        edges += [[numbers[n] for n in onward if n in numbers] for onward in ways.values()]
        return [[nodes[number] for number in found] for found in components(edges)[:0:-1]]

    def _mean(self, node: int) -> float:
        values, chances, total = self.values, self.chances[node], 0.0
        for index, other in enumerate(self.onward[node]):
            total += chances[index] * values[other]
        return total

    def _best(self, node: int) -> int:
        values, best = self.values, self.onward[node][0]
        sign = 1.0 if self.movers[node] == MAX else -1.0
        for other in self.onward[node]:
            if sign * (values[other] - values[best]) > 0:
                best = other
        return best

    def _equal(self, one: int, other: int) -> bool:
        a, b = self.values[one], self.values[other]
        return abs(a - b) <= _ROUNDING * max(a, b)

    def _improve(self, node: int, ways: Ways) -> bool:
        """Only for a gain: a change to an equal choice could be one that puts a win off forever."""
        best = self._best(node)
        if self._equal(best, ways[node][0]):
            return False
        ways[node] = [best]
        return True

    def _solve_loop(self, nodes: list[int]) -> None:
        values, movers, onward = self.values, self.movers, self.onward
        # The strategies: a player's node has one way on.
        ways = {node: onward[node] if movers[node] == DICE else onward[node][:1] for node in nodes}
        self.budget.spend(_GUESSES * _LOOK * len(nodes), _SOLVING)
        for node in nodes[::-1] * _GUESSES:
            if movers[node] == DICE:
                values[node] = self._mean(node)
            else:
                self._improve(node, ways)
                values[node] = values[ways[node][0]]
        exits = [n for node in nodes for n in onward[node] if n not in ways and values[n] > 0]
        while True:
            # From all others, the minimizer can keep play from every win, if need be forever.
            replies = {node: onward[node] if movers[node] == MIN else ways[node] for node in nodes}
            hopeful = self._leading_to(exits, replies, MIN)
            for node in nodes:
                values[node] = 0.0
            while True:
                self._evaluate({node: ways[node] for node in hopeful})
                if not [n for n in hopeful if movers[n] == MIN and self._improve(n, ways)]:
                    break
            if not [n for n in nodes if movers[n] == MAX and self._improve(n, ways)]:
                return

    def _leading_to(self, goals: Collection[int], ways: Ways, against: int) -> dict[int, int]:
        """The nodes from which a goal may be reached, whatever the player `against` does.

        Each comes with its way there, which is its first one wherever that will do.
        """
        self.budget.spend(2 * _LOOK * len(ways), _SOLVING)
        before: Ways = {}
        for node, onward in ways.items():
            for other in onward:
                before.setdefault(other, []).append(node)
        escapes = {node: len(ways[node]) for node in ways if self.movers[node] == against}
        found: dict[int, int] = {}
        steps = deque([(n, goal) for goal in dict.fromkeys(goals) for n in before.get(goal, [])])
        second_choices: deque[tuple[int, int]] = deque()
        while steps or second_choices:
            settling = not steps
            node, way = second_choices.popleft() if settling else steps.popleft()
            if node in found:
                continue
            if node in escapes:
                escapes[node] -= 1
                if escapes[node]:
                    continue
            elif not settling and self.movers[node] != DICE and way != ways[node][0]:
                second_choices.append((node, way))
                continue
            found[node] = way
            steps.extend([(earlier, node) for earlier in before.get(node, [])])
        return found

    def _evaluate(self, ways: Ways) -> None:
        """The values under fixed strategies, which leave each of these nodes in the end."""
        for nodes in self._components(ways):
            node = nodes[0]
            if len(nodes) > 1 or node in ways[node]:
                self._eliminate(nodes, ways)
            elif self.movers[node] == DICE:
                self.values[node] = self._mean(node)
            else:
                self.values[node] = self.values[ways[node][0]]

    def _eliminate(self, nodes: list[int], ways: Ways) -> None:
        """Solve a loop's equations by taking its nodes out, those with fewest neighbours first."""
        values = self.values
        rows = {node: _Row() for node in nodes}
        for node, row in rows.items():
            for other, chance in zip(ways[node], self.chances.get(node, [1.0]), strict=True):
                if other in rows:
                    row.onward[other] = chance
                    rows[other].before.add(node)
                else:
                    row.out += chance
                    row.gain += chance * values[other]
        queue = [(row.cost(), node) for node, row in rows.items()]
        heapify(queue)
        order: list[int] = []
        while queue:
            cost, node = heappop(queue)
            if rows[node].cost() > cost:
                heappush(queue, (rows[node].cost(), node))
                continue
            self.budget.spend(4 * _LOOK + _PRODUCT * cost, _SOLVING)
            _take_out(node, rows)
            order.append(node)
        for node in order[::-1]:
            row = rows[node]
            values[node] = sum([p * values[other] for other, p in row.onward.items()], row.gain)

    def strategies(self, root: int) -> dict[int, int]:
        """For the players' nodes that best play can reach, where it goes from there.

        Putting a win off is as good as taking it, by the values alone. So among its best choices
        the maximizer first makes sure of progress, and then both take those that end the game.
        """
        values, movers = self.values, self.movers
        ways: Ways = {}
        ends: list[int] = []
        reached, seen = [root], {root}
        for node in reached:
            onward = self.onward[node]
            if not onward:
                ends.append(node)
                continue
            if movers[node] != DICE:
                best = self._best(node)
                onward = [other for other in onward if self._equal(other, best)]
            ways[node] = onward
            reached += [other for other in onward if other not in seen]
            seen.update(onward)
        lost = [node for node in ways if not values[node]]
        hopeful = {node: onward for node, onward in ways.items() if values[node]}
        for node, way in self._leading_to(ends + lost, hopeful, MIN).items():
            if movers[node] == MAX:
                ways[node] = [way]
        ending = self._leading_to(ends, ways, -1)
        return {n: ending.get(n, onward[0]) for n, onward in ways.items() if movers[n] != DICE}


class _Row:
    """One node's equation in a loop."""

    def __init__(self) -> None:
        #: The chance of going to each node in the loop, and the nodes that lead here.
        self.onward: dict[int, float] = {}
        self.before: set[int] = set()
        #: The chance of leaving the loop, and that of leaving it and winning.
        self.out = 0.0
        self.gain = 0.0

    def cost(self) -> int:
        return len(self.onward) * len(self.before)


def _take_out(node: int, rows: dict[int, _Row]) -> None:
    """Have all that lead to a node go straight on to where it leads."""
    row = rows[node]
    row.onward.pop(node, 0.0)
    row.before.discard(node)
    # One less the chance of coming back would lose all its digits in a very long fight.
    leave = sum(row.onward.values(), row.out)
    row.out /= leave
    row.gain /= leave
    row.onward = {other: chance / leave for other, chance in row.onward.items()}
    for other in row.onward:
        rows[other].before.discard(node)
        rows[other].before |= row.before
    for earlier in row.before:
        source = rows[earlier]
        onward, through = source.onward, source.onward.pop(node)
        source.out += through * row.out
        source.gain += through * row.gain
        for other, chance in row.onward.items():
            onward[other] = onward.get(other, 0.0) + through * chance
