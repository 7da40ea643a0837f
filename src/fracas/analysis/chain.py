"""How probability flows through a graph of states, loops included. Nothing is cut off."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from fracas.analysis.budget import Budget

Number = TypeVar("Number", Fraction, float)
#: A state's successors, each with its whole-number weight.
Edges = dict[int, int]
_SOLVING = "solving its equations"
#: So many new terms take the memory of a unit of work.
_TERMS_KEPT = 8


def components(edges: Sequence[Iterable[int]]) -> list[list[int]]:
    """The strongly connected components under state 0, each before all that it leads to.

    This is Tarjan's algorithm on a stack of our own, since a fight is deeper than Python's.
    """
    number, low = [0] * len(edges), [0] * len(edges)
    placed = len(edges) + 1
    found: list[list[int]] = []
    count = number[0] = low[0] = 1
    open_nodes = [0]
    path: list[tuple[int, Iterator[int], int]] = [(0, iter(edges[0]), 0)]
    while path:
        node, onward, height = path[-1]
        for other in onward:
            if not number[other]:
                count = number[other] = low[other] = count + 1
                path.append((other, iter(edges[other]), len(open_nodes)))
                open_nodes.append(other)
                break
            low[node] = min(low[node], number[other])
        else:
            path.pop()
            if low[node] == number[node]:
                found.append(open_nodes[height:])
                del open_nodes[height:]
                for member in found[-1]:
                    number[member] = placed
            else:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])
    return found[::-1]


def sums_work(number: Number) -> float:
    """What one multiplication and addition with such a number costs a `Budget`."""
    if isinstance(number, float):
        return 0.01
    thousands = number.denominator.bit_length() / 1000
    return 0.25 + thousands / 2 + thousands * thousands / 8


def visits(
    edges: Sequence[Edges], one: Number, budget: Budget | None = None
) -> tuple[list[Number], list[int]]:
    """The expected visits to each state from state 0, and the states of loops with no way out.

    For a state with no edges, or in such a loop, it is the chance of arriving there.
    """
    seen = [one * 0] * len(edges)
    seen[0] = one
    endless: list[int] = []
    for component in components(edges):
        first = component[0]
        if len(component) == 1 and first not in edges[first]:
            inside: set[int] = set()
        else:
            inside = set(component)
            if all(other in inside for node in component for other in edges[node]):
                endless.extend(component)
                continue
            _solve_loop(component, edges, seen, one, budget)
        for node in component:
            ways = sum(edges[node].values())
            if budget is not None:
                budget.spend(len(edges[node]) * sums_work(seen[node]), _SOLVING)
            for other, weight in edges[node].items():
                if other not in inside:
                    share = seen[node] if weight == ways else _share(seen[node], weight, ways)
                    seen[other] = seen[other] + share if seen[other] else share
    return seen, endless


def _share(whole: Number, weight: int, ways: int) -> Number:
    # Hundreds of dice fall in more ways than a float can hold.
    if isinstance(whole, float) and ways.bit_length() > 900:
        return whole * (weight / ways)
    return whole * weight / ways


def _solve_loop(
    nodes: list[int], edges: Sequence[Edges], seen: list[Number], one: Number, budget: Budget | None
) -> None:
    """Turn what enters a loop into visits, by taking its states out one at a time."""
    into: dict[int, dict[int, Number]] = {node: {} for node in nodes}
    onto: dict[int, set[int]] = {node: set() for node in nodes}
    for node in nodes:
        ways = sum(edges[node].values())
        for other, weight in edges[node].items():
            if other in into:
                into[other][node] = _share(one, weight, ways)
                onto[node].add(other)
    # Later states first: those deep in a round have few neighbours, so few edges are added.
    for node in reversed(nodes):
        sources = into[node]
        if node in sources:
            leave = one - sources.pop(node)
            seen[node] /= leave
            for source in sources:
                sources[source] /= leave
            onto[node].discard(node)
        for source in sources:
            onto[source].discard(node)
        row_work = sum([sums_work(through) for through in sources.values()], sums_work(seen[node]))
        for other in sorted(onto[node]):
            row = into[other]
            chance, size = row.pop(node), len(row)
            seen[other] += seen[node] * chance
            for source, through in sources.items():
                row[source] = row.get(source, 0) + through * chance
            if budget is not None:
                work = max(row_work, len(sources) * sums_work(chance))
                budget.spend(work + (len(row) - size) / _TERMS_KEPT, _SOLVING)
        for source in sources:
            onto[source] |= onto[node]
    for node in nodes:
        for source, through in into[node].items():
            if budget is not None:
                budget.spend(sums_work(seen[source]), _SOLVING)
            seen[node] += seen[source] * through
