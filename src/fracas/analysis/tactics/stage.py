"""A private copy of a fight on which the real rules are tried out, to see what would come of it.

Only the few who take part are on stage, at full health and with the effects that they are given.
So an outlook hangs on nothing but its scene, and can be kept and used at any health.
"""

from dataclasses import replace
from typing import Any, Final, TypeVar, cast

from fracas.analysis.chain import visits
from fracas.analysis.exact import Graph
from fracas.analysis.sampled import SampledTable
from fracas.dice.rolls import Roll
from fracas.engine.effects import Effect
from fracas.engine.judgment import Judgment
from fracas.engine.questions import Choice
from fracas.engine.setup import Member, Setup
from fracas.engine.state import Combatant, Key, State
from fracas.engine.steps import Step
from fracas.engine.table import Sources, Table
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import REMOVED, STANDING, STATUS
from fracas.errors import TooLargeError

T = TypeVar("T")

#: How many of one kind can be on stage at once.
DOUBLES: Final = 4
#: An outlook with more branches than this is sampled instead, from a fixed seed.
_BUDGET: Final = 3000
_SAMPLES: Final = 200

#: Cells that differ from a fresh combatant's: whose, the offset, and the value.
Cells = tuple[tuple[Combatant, int, int], ...]
#: Who is on stage (the first one acts), their effects and cells, and what happens.
Scene = tuple[tuple[Combatant, ...], tuple[Effect, ...], Cells, Step]


class Fate:
    """What a scene does to one combatant."""

    def __init__(self) -> None:
        #: The chance of each loss over all health tracks. Healing is a negative loss.
        self.loss: dict[int, float] = {}
        #: The chance of gaining each effect, or as a negative number of losing it.
        self.effects: dict[Effect, float] = {}
        #: The chance of ending with each change in tracks that last.
        self.tracks: dict[Cells, float] = {}

    def mean_loss(self) -> float:
        return sum([lost * chance for lost, chance in self.loss.items()], 0.0)


class Outlook:
    def __init__(self, cast: tuple[Combatant, ...]) -> None:
        self.fates = [Fate() for _ in cast]
        #: How many ways it can branch, which grows with the dice that are rolled.
        self.branches = 0


class ByThumb(Tactics):
    """Answers the further questions of a scene without looking ahead again."""

    def __init__(self, judgment: Judgment) -> None:
        super().__init__()
        self.judgment = judgment

    def answer(self, choice: Choice) -> str:
        return self.judgment.expects(choice)


class Stage:
    def __init__(self, setup: Setup) -> None:
        kinds: list[list[Member]] = []
        by_name: dict[tuple[str, str], list[int]] = {}
        #: For each member of the real fight, the number of its kind.
        self.kind_of: list[int] = []
        for member in setup.members:
            kin = by_name.setdefault((member.side, member.kind), [])
            same = [kind for kind in kin if kinds[kind][0].sheet == member.sheet]
            if not same:
                kin.append(len(kinds))
                kinds.append([])
            kind = same[0] if same else kin[-1]
            kinds[kind].append(member)
            self.kind_of.append(kind)
        members = [replace(m, now={}, arrives=1) for kin in kinds for m in kin[:DOUBLES]]
        self.state = state = State(replace(setup, members=tuple(members)))
        #: The stand-ins of each kind.
        self.doubles: list[list[Combatant]] = []
        seated = 0
        for members in kinds:
            self.doubles.append(state.cast[seated : seated + min(len(members), DOUBLES)])
            seated += len(self.doubles[-1])
        for who in state.cast:
            who.set_cell(STATUS, REMOVED)
        self.empty = state.key()
        self.judgment: Judgment = setup.rules.judgment
        self.thumb = ByThumb(self.judgment)
        self.sampler = SampledTable(state, self.thumb)
        self.healths: list[int] = [track.cell for track in setup.rules.healths]
        self.lasting = [
            [track.cell for track in self.judgment.tracks(who) if track.lasting]
            for who in state.cast
        ]

    def stand_ins(self, cast: list[Combatant]) -> dict[Combatant, Combatant] | None:
        """Someone on stage for each of these; None if too many are of one kind."""
        found: dict[Combatant, Combatant] = {}
        for who in cast:
            if who not in found:
                free = [d for d in self.doubles[self.kind_of[who.id]] if d not in found.values()]
                if not free:
                    return None
                found[who] = free[0]
        return found

    def double(self, who: Combatant) -> Combatant:
        return self.doubles[self.kind_of[who.id]][0]

    def set(self, cast: tuple[Combatant, ...], effects: tuple[Effect, ...], cells: Cells) -> None:
        state = self.state
        state.restore(self.empty)
        for who in cast:
            who.set_cell(STATUS, STANDING)
        for who, offset, value in cells:
            who.set_cell(offset, value)
        state.effects, state.active = effects, cast[:1]

    def outlook(self, scene: Scene) -> Outlook:
        cast, effects, cells, step = scene
        state = self.state
        self.set(cast, effects, cells)
        before = list(state.cells)
        state.agenda.append(step)
        outlook = Outlook(cast)
        for key, chance in self._endings(outlook):
            after = key[0]
            for who, fate in zip(cast, outlook.fates, strict=True):
                lost = 0
                for offset in self.healths:
                    lost += before[who.base + offset] - after[who.base + offset]
                fate.loss[lost] = fate.loss.get(lost, 0.0) + chance
                if offsets := self.lasting[who.id]:
                    tracks = tuple([(who, offset, after[who.base + offset]) for offset in offsets])
                    fate.tracks[tracks] = fate.tracks.get(tracks, 0.0) + chance
            if key[1] is not effects:
                _note(outlook, cast, [e for e in key[1] if e not in effects], chance)
                _note(outlook, cast, [e for e in effects if e not in key[1]], -chance)
        return outlook

    def _endings(self, outlook: Outlook) -> list[tuple[Key, float]]:
        try:
            graph = Graph(self.state, self.thumb, budget=_BUDGET)
        except TooLargeError:
            outlook.branches = _BUDGET
            return self._sampled_endings()
        outlook.branches = graph.runs - sum([bool(edges) for edges in graph.edges])
        seen, _ = visits(graph.edges, 1.0)
        return [(key, seen[node]) for node, key in enumerate(graph.keys) if not graph.edges[node]]

    def _sampled_endings(self) -> list[tuple[Key, float]]:
        state, start = self.state, self.state.key()
        self.sampler.seed(0, 0)
        endings = []
        for _ in range(_SAMPLES):
            state.restore(start)
            self.sampler.finish()
            endings.append((state.key(), 1 / _SAMPLES))
        return endings


def _note(outlook: Outlook, cast: tuple[Combatant, ...], of: list[Effect], chance: float) -> None:
    for effect in of:
        if effect.holder in cast:
            effects = outlook.fates[cast.index(effect.holder)].effects
            effects[effect] = effects.get(effect, 0.0) + chance


def recast(value: Any, stand_ins: dict[Combatant, Combatant]) -> Any:
    """A step or an argument, with stand-ins in the place of those whom it names."""
    if isinstance(value, Combatant):
        return stand_ins[value]
    if not isinstance(value, tuple):
        return value
    return tuple.__new__(value.__class__, [recast(item, stand_ins) for item in value])


class _Rehearsal(Table):
    """Gives a step what it has had so far in the real fight, and then asks `table`."""

    def __init__(self, table: Table, step: Step, past: tuple[Any, ...]) -> None:
        super().__init__(table.state)
        self.table = table
        self.running = step
        self.narrates = False
        self.script = list(past)

    def _recall(self, asked: object) -> Any:
        for index in range(0, len(self.script), 2):
            if self.script[index] == asked:
                self.script.pop(index)
                return self.script.pop(index)
        return None

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        value = self._recall(purpose)
        return self.table.roll(who, purpose, roll, sources) if value is None else cast(T, value)

    def decide(self, choice: Choice) -> str:
        option = self._recall(choice.question)
        return str(option) if option and choice.allows(option) else self.table.decide(choice)


def rehearse(table: Table, step: Step, past: tuple[Any, ...]) -> None:
    """The step that goes through `step` again, with the same `past`."""
    step[0](_Rehearsal(table, step, past), *step[1])
