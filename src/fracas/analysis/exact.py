"""The exact driver: runs each step once for every path of answers, and merges equal states."""

from collections.abc import Callable, Iterator
from math import lcm
from typing import Any, Final, NamedTuple, TypeVar

from mypy_extensions import mypyc_attr

from fracas.analysis.budget import CURRENT, Budget
from fracas.analysis.chain import Edges
from fracas.dice.rolls import Roll
from fracas.engine.effects import Effect, shown_on
from fracas.engine.events import Event
from fracas.engine.picking import Pickable
from fracas.engine.questions import Choice, Question
from fracas.engine.state import Combatant, Key, State
from fracas.engine.steps import Step
from fracas.engine.sweep import sweep_on, swept
from fracas.engine.table import Sources, Table
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import REMOVED

T = TypeVar("T")

#: How many runs of a step one question may take.
BUDGET = 2_000_000
_MOST_WORK: Final = 1_000_000
#: How many cells count as one unit of work, in a state that is kept and in one that is copied.
_CELLS_KEPT: Final = 128
_CELLS_COPIED: Final = 1024
#: The same for multiplications in tabulating a roll, and for the bits of a weight.
_PRODUCTS: Final = 100
_BITS: Final = 2000
#: The work of one path, when one target's part of a sweep is run without the rest.
_APART: Final = 0.25
_FOLLOWING: Final = "following every way that it can go"

#: How a combatant ends up: who, their cells, and the names of their effects.
Profile = tuple[Combatant, tuple[int, ...], tuple[str, ...]]
#: What is noted on the way, and not kept in the state, such as a profile or an event's headline.
Note = Any
#: In the place of a state: exploding dice went further than they are followed.
BEYOND: Key = ((), (), (), (), (), (), ())


class Rolled(NamedTuple):
    who: Combatant | None
    roll: Roll[Any]
    sources: Sources


class _Asked(Exception):
    """A step that was run apart from its sweep has a question, for which tactics need the whole."""


def budget_of(branches: int) -> Budget:
    """The budget for one question of odds."""
    return Budget(branches, min(_MOST_WORK, 4 * branches))


def profile(who: Combatant) -> Profile:
    state = who.state
    names = tuple(dict.fromkeys(e.name for e in shown_on(who))) if state.effects else ()
    return who, tuple(state.cells[who.base : who.base + state.width]), names


@mypyc_attr(allow_interpreted_subclasses=True)
class ExactTable(Table):
    """Answers a step's rolls like an odometer: each run takes the next path."""

    def __init__(self, state: State, tactics: Tactics) -> None:
        super().__init__(state)
        self.tactics = tactics
        self.path: list[int] = []
        self.widths: list[int] = []
        self.depth = 0
        self.weight = self.ways = 1
        self.notes: list[Note] = []
        self.beyond = False
        #: The answers on this path, each with the number of rolls before it.
        self.given: list[tuple[int, str]] = []
        self.asks = 0
        self.first_roll: Rolled | None = None
        #: Each question met, with every option that was legal at some time.
        self.asked: dict[Question, dict[str, None]] = {}
        #: The same, with every answer that it got.
        self.answered: dict[Question, dict[str, None]] = {}
        #: An answer that the tactics gave unweighed, since there were too many cases.
        self.unweighed = ""
        #: What the tactics will pick among the dice that were just rolled, if that is known.
        self.foregone = ""
        #: Whether the running step is one target's part of a sweep, without the rest.
        self.apart = False

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        cases: tuple[tuple[Any, int], ...] = roll.cases()
        if isinstance(roll, Pickable):
            choice = Choice(self, who, roll.question, roll.question.options, ())
            self.foregone = self.tactics.foregone(choice, len(cases))
            if self.foregone:
                cases = roll.cases_under(self.foregone)
        if self.depth == len(self.path):
            self.path.append(0)
            self.widths.append(len(cases))
            self.first_roll = self.first_roll or Rolled(who, roll, sources)
            budget = CURRENT.get()
            if budget is not None:
                budget.spend_once(roll, roll.work / _PRODUCTS, "tabulating its dice")
        value: T
        value, weight = cases[self.path[self.depth]]
        self.depth += 1
        self.weight *= weight
        self.ways *= roll.ways
        if roll.beyond and value in roll.beyond:
            self.beyond = True
        self.past.append(purpose)
        self.past.append(value)
        return value

    def decide(self, choice: Choice) -> str:
        """An answer that the tactics simply gave holds for every path with the same start."""
        if self.apart:
            raise _Asked
        foregone = ""
        if choice.among:
            foregone, self.foregone = self.foregone, ""
        asks, depth, pending = self.asks, self.depth, len(self.state.agenda)
        self.asks += 1
        if asks < len(self.given):
            return self.given[asks][1]
        legal = self.asked.setdefault(choice.question, {})
        for option in choice.options:
            legal[option] = None
        answer = foregone or self.tactics.answer(choice)
        self.answered.setdefault(choice.question, {})[answer] = None
        if asks == len(self.given) and depth == self.depth and pending == len(self.state.agenda):
            self.given.append((depth, answer))
        return answer

    def tell(self, event: Event) -> None:
        if event.headline:
            self.notes.append(event.headline)

    def profile(self, who: Combatant) -> Note:
        """What is noted of someone whose part is over."""
        return profile(who)

    def paths(self, key: Key) -> Iterator[None]:
        """Run the next step of `key` along each path, yielding while the state shows its result."""
        self.first_path()
        while True:
            self.state.restore(key)
            self.step()
            yield
            if not self.next_path():
                return

    def first_path(self) -> None:
        self.given.clear()
        self.path.clear()
        self.widths.clear()
        self._begin()

    def next_path(self) -> bool:
        """False once all have been taken."""
        path, widths, given = self.path, self.widths, self.given
        while path and path[-1] + 1 == widths[-1]:
            path.pop()
            widths.pop()
        if not path:
            return False
        path[-1] += 1
        while given and given[-1][0] >= len(path):
            given.pop()
        self._begin()
        return True

    def _begin(self) -> None:
        self.depth, self.weight, self.ways, self.notes = 0, 1, 1, []
        self.beyond, self.asks, self.foregone = False, 0, ""
        # Odds show where the first dice come from, and nothing else that is only told.
        self.narrates = self.first_roll is None


class _Rest:
    """The state around one target of a sweep. Comparing with it is quicker than making a key."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.cells = list(state.cells)
        self.effects = state.effects
        self.agenda = list(state.agenda)
        self.turns = (state.order, state.active, state.waiting, state.holds)

    def is_unchanged(self, who: Combatant) -> bool:
        """The effects on `who` are left out of the comparison."""
        state, effects = self.state, self.effects
        return (
            state.cells == self.cells
            and state.agenda == self.agenda
            and (state.effects is effects or _without(state.effects, who) == _without(effects, who))
            and (state.order, state.active, state.waiting, state.holds) == self.turns
        )

    def restore(self) -> None:
        state = self.state
        state.cells[:], state.effects, state.agenda[:] = self.cells, self.effects, self.agenda
        state.order, state.active, state.waiting, state.holds = self.turns


class Graph:
    """Every state that can follow the present one, until nothing is pending.

    `go_on` may then put more on the agenda, and says whether it did. With `forget`, each target
    of a sweep is noted and dropped from the state once it is done, so that states merge; and for a
    target whose part touches nothing else, no state is made at all.

    The furthest totals of exploding dice go on as the least of them, which no float can tell from
    the truth. With `set_aside`, they lead to BEYOND instead.
    """

    def __init__(
        self,
        state: State,
        tactics: Tactics,
        budget: Budget,
        *,
        forget: bool = False,
        set_aside: bool = False,
        go_on: Callable[[], bool] | None = None,
        table: ExactTable | None = None,
    ) -> None:
        self.state = state
        self.table = table or ExactTable(state, tactics)
        self.budget = budget
        self.forget = forget
        self.set_aside = set_aside
        self.go_on = go_on
        self.blank = [REMOVED] + [-1] * (state.width - 1)
        self.keys: list[Key] = []
        self.edges: list[Edges] = []
        #: For each state, the weight of each note among its edges' weights.
        self.notes: list[dict[Note, int]] = []
        #: The targets whose part in a sweep has been seen to need the whole state.
        self.involved: set[Combatant] = set()
        self.profiles: dict[tuple[object, ...], Note] = {}
        start, round_number = state.key(), state.round
        outer = CURRENT.set(budget)
        try:
            self._explore()
        finally:
            CURRENT.reset(outer)
            state.restore(start)
            state.round = round_number

    def forgotten(self, who: Combatant) -> bool:
        return self.state.cells[who.base : who.base + self.state.width] == self.blank

    def _explore(self) -> None:
        state, table, keys, budget = self.state, self.table, self.keys, self.budget
        if not state.agenda and self.go_on:
            self.go_on()
        keys.append(state.key())
        numbers = {keys[0]: 0}
        copying = len(state.cells) / _CELLS_COPIED
        for key in keys:
            edges: Edges = {}
            notes: dict[Note, int] = {}
            self.edges.append(edges)
            self.notes.append(notes)
            sweeping = self.forget and key[2] and key[2][-1][0] is sweep_on
            ways = self._sweep_apart(key, notes) if sweeping else 0
            if ways:
                edges[self._number(numbers)] = ways
                continue
            for _ in table.paths(key) if key[2] else ():
                budget.branch()
                budget.spend(copying + table.ways.bit_length() / _BITS, _FOLLOWING)
                self._settle()
                number = self._number(numbers)
                weight = table.weight
                if table.ways != ways:
                    common = lcm(ways or table.ways, table.ways)
                    _scale(edges, notes, common // (ways or common))
                    ways, weight = common, weight * (common // table.ways)
                edges[number] = edges.get(number, 0) + weight
                for note in table.notes:
                    notes[note] = notes.get(note, 0) + weight

    def _sweep_apart(self, key: Key, notes: dict[Note, int]) -> int:
        """Note and forget the next targets of a sweep, for as long as each can be run apart.

        Returns the weight of all their paths, or 0 if the first cannot.
        """
        state, budget = self.state, self.budget
        rule, targets, shared, needed = key[2][-1][1]
        state.restore(key)
        state.agenda.pop()
        rest = _Rest(state)
        ways = done = 0
        for who in targets:
            if who in needed or who in self.involved or not who.present:
                break
            endings = self._endings(who, (rule, (who, *shared)), rest)
            if endings is None:
                self.involved.add(who)
                rest.restore()
                break
            for note, weight, among in endings:
                if not ways or ways % among:
                    common = lcm(ways or among, among)
                    _scale({}, notes, common // (ways or common))
                    ways = common
                notes[note] = notes.get(note, 0) + weight * (ways // among)
            budget.spend(len(endings) * (_APART + ways.bit_length() / _BITS), _FOLLOWING)
            self._forget(who)
            rest.cells[who.base : who.base + state.width] = self.blank
            rest.effects = state.effects
            done += 1
        if done < len(targets):
            state.agenda.append((sweep_on, (rule, targets[done:], shared, needed)))
        self.table.beyond = False
        return ways

    def _endings(
        self, who: Combatant, step: Step, rest: _Rest
    ) -> list[tuple[Note, int, int]] | None:
        """Each note of a target's part, with its weight and out of how many. None if the part asks
        a question, leaves something pending, or changes anything but the target."""
        state, table = self.state, self.table
        cells, start, end = state.cells, who.base, who.base + state.width
        own = cells[start:end]
        endings: list[tuple[Note, int, int]] = []
        table.first_path()
        table.apart = True
        try:
            while True:
                self.budget.branch()
                table.run(step)
                ending = (who, *cells[start:end], *(who.effects if state.effects else ()))
                note = self.profiles.get(ending)
                if note is None:
                    note = self.profiles[ending] = table.profile(who)
                cells[start:end] = own
                if table.beyond or not rest.is_unchanged(who):
                    return None
                if state.effects is not rest.effects:
                    state.effects = rest.effects
                for headline in table.notes:
                    endings.append((headline, table.weight, table.ways))
                endings.append((note, table.weight, table.ways))
                if not table.next_path():
                    return endings
        except _Asked:
            return None
        finally:
            table.apart = False

    def _number(self, numbers: dict[Key, int]) -> int:
        """The present state's number. `go_on` is first called, once for each new state."""
        state, table = self.state, self.table
        after = state.key()
        if table.beyond and self.set_aside:
            after, table.notes = BEYOND, []
        new = len(self.keys)
        number = numbers.setdefault(after, new)
        if number == new:
            self.budget.spend(1 + len(state.cells) / _CELLS_KEPT, _FOLLOWING)
            if not state.agenda and self.go_on and after is not BEYOND:
                self.go_on()
                idle, after = after, state.key()
                number = numbers[idle] = numbers.setdefault(after, new)
            if number == new:
                self.keys.append(after)
        return number

    def _settle(self) -> None:
        state = self.state
        agenda = state.agenda
        if agenda and agenda[-1][0] is swept:
            (who,) = agenda.pop()[1]
            if self.forget:
                self.table.notes.append(self.table.profile(who))
                self._forget(who)

    def _forget(self, who: Combatant) -> None:
        state = self.state
        state.cells[who.base : who.base + state.width] = self.blank
        if state.effects:
            state.effects = _without(state.effects, who)


def _without(effects: tuple[Effect, ...], who: Combatant) -> tuple[Effect, ...]:
    return tuple([effect for effect in effects if effect.holder is not who])


def _scale(edges: Edges, notes: dict[Note, int], factor: int) -> None:
    if factor > 1:
        for number in edges:
            edges[number] *= factor
        for note in notes:
            notes[note] *= factor
