"""What dice notation stands for: arithmetic on groups of dice."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, isinf
from typing import NamedTuple, TypeAlias

from fracas.dice.groups import Comparison, Group

Node: TypeAlias = "int | Group | Sum | Operation | Check | Labelled"

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
}


class Sum(NamedTuple):
    #: Each with its sign, 1 or -1.
    terms: tuple[tuple[int, Node], ...]
    modifier: int


class Operation(NamedTuple):
    name: str
    left: Node
    right: Node


class Check(NamedTuple):
    """1 if a total meets the comparison, and else 0."""

    total: Node
    comparison: Comparison


class Labelled(NamedTuple):
    term: Node
    label: str


class Fallen(NamedTuple):
    """One die of a throw."""

    face: int
    dropped: bool
    exploded: bool

    def __str__(self) -> str:
        word = f"{self.face}{'!' * self.exploded}"
        return f"({word})" if self.dropped else word


def added(terms: Iterable[tuple[int, Node]]) -> Node:
    """The sum of signed terms, with inner sums opened and the numbers gathered at the end."""
    flat: list[tuple[int, Node]] = []
    modifier = 0
    for sign, term in terms:
        if isinstance(term, int):
            modifier += sign * term
        elif isinstance(term, Sum):
            flat += [(sign * own, inner) for own, inner in term.terms]
            modifier += sign * term.modifier
        else:
            flat.append((sign, term))
    if len(flat) == 1 and flat[0][0] > 0 and not modifier:
        return flat[0][1]
    return Sum(tuple(flat), modifier) if flat else modifier


def parts(node: Node) -> Sequence[Node]:
    match node:
        case Sum(terms):
            return [term for _, term in terms]
        case Operation(_, left, right):
            return left, right
        case Check(inner) | Labelled(inner):
            return (inner,)
    return ()


def groups_in(node: Node) -> list[Group]:
    if isinstance(node, Group):
        return [node]
    return [group for part in parts(node) for group in groups_in(part)]


def value(node: Node, rolled: Iterator[int]) -> int:
    """`rolled` gives the value of each group, in the order written."""
    match node:
        case int():
            return node
        case Group():
            return next(rolled)
        case Sum(terms, modifier):
            return modifier + sum([sign * value(term, rolled) for sign, term in terms])
        case Operation(name, left, right):
            return OPERATIONS[name](value(left, rolled), value(right, rolled))
        case Check(total, comparison):
            return int(comparison.holds(value(total, rolled)))
    return value(node.term, rolled)


def bounds(node: Node) -> tuple[float, float]:
    """No value lies outside these. They are whole numbers, or infinite."""
    match node:
        case int():
            return node, node
        case Group():
            return node.bounds()
        case Sum(terms, modifier):
            ends = [sorted(sign * end for end in bounds(term)) for sign, term in terms]
            return modifier + sum(end[0] for end in ends), modifier + sum(end[1] for end in ends)
        case Operation(name, left, right):
            first, second = bounds(left), bounds(right)
            corners = [_corner(name, a, b) for a in first for b in second]
            return min(corners), max(corners)
        case Check():
            return 0, 1
    return bounds(node.term)


def _corner(name: str, a: float, b: float) -> float:
    if name == "*":
        return a * b if a and b else 0
    if name != "/":
        return max(a, b) if name == "max" else min(a, b)
    if isinf(b):
        return -1 if a and (a < 0) != (b < 0) else 0
    return (inf if (a < 0) == (b < 0) else -inf) if isinf(a) else a // b


def size(node: Node) -> int:
    """A distance from 0 that nothing but a run of explosions can pass."""
    match node:
        case int():
            return abs(node)
        case Group():
            return node.number * (1 if node.counts else node.faces[-1]) * (1 + node.explodes)
        case Sum(terms, modifier):
            return abs(modifier) + sum(size(term) for _, term in terms)
        case Operation("*", left, right):
            return size(left) * size(right)
        case Check():
            return 1
    return max(map(size, parts(node)))


def written(node: Node, show: Callable[[Group], str] = str) -> str:
    """As notation. `show` is called for each group, in the order written."""

    def enclosed(inner: Node, bare: bool) -> str:
        return written(inner, show) if bare else f"({written(inner, show)})"

    match node:
        case int():
            return str(node)
        case Group():
            return show(node)
        case Sum(terms, modifier):
            words = [(sign, enclosed(term, not isinstance(term, Check))) for sign, term in terms]
            words += [(modifier, str(abs(modifier)))] if modifier else []
            text = " ".join(f"{'-' if sign < 0 else '+'} {word}" for sign, word in words)
            return text[2:] if text[0] == "+" else f"-{text[2:]}"
        case Operation("max" | "min" as name, left, right):
            first = written(left, show)
            more = isinstance(left, Operation) and left.name == name
            return f"{first[:-1] if more else f'{name}({first}'}, {written(right, show)})"
        case Operation(name, left, right):
            first = enclosed(left, _is_one_piece(left) or isinstance(left, Operation))
            return f"{first} {name} {enclosed(right, _is_one_piece(right))}"
        case Check(total, comparison):
            return f"{enclosed(total, isinstance(total, Group) and total.single)}{comparison}"
    bare = _is_one_piece(node.term) and not isinstance(node.term, Labelled)
    return f"{enclosed(node.term, bare)}[{node.label}]"


def _is_one_piece(node: Node) -> bool:
    if isinstance(node, int):
        return node >= 0
    if isinstance(node, Operation):
        return node.name in ("max", "min")
    return isinstance(node, Labelled) or (isinstance(node, Group) and not node.counts)


def _is_plain(node: Node) -> bool:
    match node:
        case Group():
            return node == Group(node.number, node.sides)
        case Sum(terms):
            return all((sign > 0 and _is_plain(t)) or not groups_in(t) for sign, t in terms)
        case Labelled(term):
            return _is_plain(term)
    return isinstance(node, int)


@dataclass(frozen=True)
class Expression:
    """A roll, and what it is for.

    Its faces are one for each of `dice`, and then, group by group, those of the further dice that
    explosions and rolling again call for.
    """

    first: Node
    #: What the first is held against, with `vs`. The total is then the first less this.
    against: "Node | None" = None
    #: How many times it is rolled. All else here is about one of those rolls.
    times: int = 1
    label: str = ""

    @cached_property
    def compared(self) -> tuple[Node, ...]:
        """The two sides of a `vs`, or else the one roll."""
        return (self.first,) if self.against is None else (self.first, self.against)

    @cached_property
    def root(self) -> Node:
        return added(zip((1, -1), self.compared, strict=False))

    @cached_property
    def groups(self) -> list[Group]:
        return groups_in(self.root)

    @cached_property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die that is picked up at first, in the order written."""
        return tuple(group.sides for group in self.groups for _ in range(group.number))

    @cached_property
    def open_ended(self) -> bool:
        return any(group.open_ended for group in self.groups)

    @cached_property
    def plain(self) -> bool:
        """Whether every face is simply added."""
        return self.against is None and _is_plain(self.first)

    def throw(self, next_face: Callable[[Group], int]) -> list[int]:
        """The faces, from a function that gives one for a die of a group."""
        faces: list[int] = []

        def noted(group: Group) -> int:
            faces.append(next_face(group))
            return faces[-1]

        self._pools(noted)
        return faces

    def _pools(self, next_face: Callable[[Group], int]) -> list[tuple[Group, list[int], set[int]]]:
        pools = [(group, [next_face(group) for _ in range(group.number)]) for group in self.groups]
        return [
            (group, faces, group.follow(faces, next_face) if group.open_ended else set())
            for group, faces in pools
        ]

    def _split(self, faces: Sequence[int]) -> list[tuple[Group, list[int], set[int]]]:
        """Each group with its own faces, and the places of those that were replaced."""
        if not self.open_ended:
            return [(g, list(faces[at : at + g.number]), set()) for g, at in self._starts]
        given = iter(faces)
        return self._pools(lambda _: next(given))

    @cached_property
    def _starts(self) -> list[tuple[Group, int]]:
        numbers = [group.number for group in self.groups]
        return [(group, sum(numbers[:index])) for index, group in enumerate(self.groups)]

    def totals(self, faces: Sequence[int]) -> list[int]:
        """The total of each of `compared`."""
        rolled = []
        for group, own, replaced in self._split(faces):
            if replaced or group.select:
                own = [own[place] for place in group.places_kept(own, replaced)]
            rolled.append(sum(map(group.counts.holds, own) if group.counts else own))
        values = iter(rolled)
        return [value(side, values) for side in self.compared]

    def total(self, faces: Sequence[int]) -> int:
        first, *against = self.totals(faces)
        return first - sum(against)

    def fallen(self, faces: Sequence[int]) -> list[list[Fallen]]:
        """For each of `groups`, what came of each of its dice."""
        found = []
        for group, own, replaced in self._split(faces):
            kept = set(group.places_kept(own, replaced))
            top = group.faces[-1] if group.explodes else None
            found.append(
                [
                    Fallen(face, place not in kept, face == top and place not in replaced)
                    for place, face in enumerate(own)
                ]
            )
        return found

    def arithmetic(self, faces: Sequence[int]) -> str:
        """`[6! 5 (1) 4] + 2`, with dice that exploded marked, and those left out in brackets."""
        pools = (f"[{' '.join(map(str, dice))}]" for dice in self.fallen(faces))
        texts = [written(side, lambda _: next(pools)) for side in self.compared]
        if self.against is None:
            return texts[0]
        totals = map(str, self.totals(faces))
        return " vs ".join(
            text if text == total else f"{text} = {total}"
            for text, total in zip(texts, totals, strict=True)
        )

    def __str__(self) -> str:
        """How it was read, without the label. Parsing this gives the same dice."""
        return f"{self.times}x" * (self.times > 1) + " vs ".join(map(written, self.compared))
