"""A private copy of a fight on which the real rules are tried out, to see what would come of it.

Only the few who take part are on stage, at full health and with the effects that they are given.
So an outlook hangs on nothing but its scene, and can be kept and used at any health.
"""

import json
from dataclasses import replace
from typing import Any, Final, TypeVar

from fracas.analysis.budget import Budget
from fracas.analysis.chain import visits
from fracas.analysis.exact import Graph
from fracas.analysis.sampled import SampledTable
from fracas.analysis.tactics.goals import shares_at_stake
from fracas.dice.rolls import Roll
from fracas.engine.effects import ITEM_USED, Effect
from fracas.engine.judgment import Judgment
from fracas.engine.questions import Choice
from fracas.engine.setup import Member, Setup
from fracas.engine.state import Combatant, Key, State
from fracas.engine.steps import Step
from fracas.engine.table import Sources
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import REMOVED, STANDING
from fracas.errors import TooLargeError

T = TypeVar("T")

#: How many of one kind can be on stage at once.
DOUBLES: Final = 4
#: An outlook with more branches than this is sampled instead, from a fixed seed.
_BRANCHES: Final = 3000
_WORK: Final = 200_000
_SAMPLES: Final = 200
#: The work of an outlook that has no branches.
_SETTING_UP: Final = 3

#: Cells that differ from a fresh combatant's: whose, the offset, and the value.
Cells = tuple[tuple[Combatant, int, int], ...]
#: Who is on stage (the first one acts), their effects and cells, and what happens.
Scene = tuple[tuple[Combatant, ...], tuple[Effect, ...], Cells, Step]


class Impact:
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
        self.impacts = [Impact() for _ in cast]
        #: How many ways it can branch, which grows with the dice that are rolled.
        self.branches = 0
        #: What it took to work out, in the units of a `Budget`.
        self.work = 0.0


class ByThumb(Tactics):
    """Answers the further questions of a scene without looking ahead again."""

    def __init__(self, judgment: Judgment) -> None:
        super().__init__()
        self.judgment = judgment

    def answer(self, choice: Choice) -> str:
        return self.judgment.expects(choice)


class _Rolled(Exception):
    pass


class _NoDice(SampledTable):
    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        raise _Rolled


class Stage:
    def __init__(self, setup: Setup) -> None:
        kinds: list[list[Member]] = []
        numbers: dict[tuple[str, str, float], int] = {}
        #: For each member of the real fight, the number of its kind: one side, one sheet with its
        #: items, and one part in the goals.
        self.kind_of: list[int] = []
        for member, share in zip(setup.members, shares_at_stake(setup), strict=True):
            items = {name: item.data() for name, item in member.items.items()}
            sheet = json.dumps([member.sheet.data(), items])
            kind = numbers.setdefault((member.side, sheet, share), len(kinds))
            if kind == len(kinds):
                kinds.append([])
            kinds[kind].append(member)
            self.kind_of.append(kind)
        #: By kind, the share of its side's cause that falls with each of them.
        self.at_stake = [share for _, _, share in numbers]
        sheets = [json.dumps(kin[0].sheet.model_dump(mode="json"), sort_keys=True) for kin in kinds]
        ranks = [(-len(kin), sheets[kind], kind) for kind, kin in enumerate(kinds)]
        #: The kinds, most numerous first. Ties go by the sheet, and not by the order of the file.
        self.ranked = [kind for _, _, kind in sorted(ranks)]
        members = [
            replace(member, now={}, arrives=1, conditions=(), surprised=False)
            for kin in kinds
            for member in kin[:DOUBLES]
        ]
        if setup.rules.judgment.minds_range():
            members = [replace(member, at="") for member in members]
        self.state = state = State(replace(setup, members=tuple(members), ground={}, goals={}))
        #: The stand-ins of each kind.
        self.doubles: list[list[Combatant]] = []
        seated = 0
        for members in kinds:
            self.doubles.append(state.cast[seated : seated + min(len(members), DOUBLES)])
            seated += len(self.doubles[-1])
        #: Each stand-in's cells, standing and unhurt.
        self.fresh = [
            [STANDING, *state.cells[who.base + 1 : who.base + state.width]] for who in state.cast
        ]
        #: Those who are on stage, and the key of the state with them alone in it.
        self.seated: tuple[Combatant, ...] = ()
        self.start = state.key()
        self.enemies = {who.side: who.enemies for who in state.cast}
        self.judgment: Judgment = setup.rules.judgment
        self.thumb = ByThumb(self.judgment)
        self.sampler = SampledTable(state, self.thumb)
        self.no_dice = _NoDice(state, self.thumb)
        self.healths: list[int] = [state.offset_of(track) for track in setup.rules.healths]
        self.lasting = [
            [state.offset_of(track) for track in self.judgment.tracks(who) if track.lasting]
            for who in state.cast
        ]
        for who in state.cast:
            who.base = 0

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

    def _seat(self, cast: tuple[Combatant, ...]) -> None:
        """All who are off stage share the first row of cells, so a crowd makes no key longer."""
        for who in self.seated:
            who.base = 0
            who.allies, who.enemies = self.state.sides[who.side], self.enemies[who.side]
        cells = [REMOVED, *self.fresh[0][1:]]
        in_order = [self.state.cast[number] for number in sorted([who.id for who in cast])]
        for who in cast:
            who.base = len(cells)
            cells += self.fresh[who.id]
            who.allies = tuple([other for other in in_order if other.side == who.side])
            who.enemies = tuple([other for other in in_order if other.side != who.side])
        self.state.rival_cell = self.state.other_rival_cell = 0
        self.seated, self.start = cast, (tuple(cells), (), (), (), cast[:1], (), ())

    def set(self, cast: tuple[Combatant, ...], effects: tuple[Effect, ...], cells: Cells) -> None:
        if cast != self.seated:
            self._seat(cast)
        self.state.restore(self.start)
        for who, offset, value in cells:
            who.set_cell(offset, value)
        self.state.effects = effects

    def sequel(self, scene: Scene) -> Key | None:
        """The state after a scene's own step, if that rolls no dice."""
        cast, effects, cells, step = scene
        self.set(cast, effects, cells)
        try:
            self.no_dice.run(step)
        except _Rolled:
            return None
        return self.state.key()

    def outlook(self, scene: Scene) -> Outlook:
        cast, effects, cells, step = scene
        state = self.state
        self.set(cast, effects, cells)
        before = list(state.cells)
        state.agenda.append(step)
        outlook = Outlook(cast)
        for key, chance in self._endings(outlook):
            after = key[0]
            for who, impact in zip(cast, outlook.impacts, strict=True):
                lost = 0
                for offset in self.healths:
                    lost += before[who.base + offset] - after[who.base + offset]
                impact.loss[lost] = impact.loss.get(lost, 0.0) + chance
                if offsets := self.lasting[who.id]:
                    tracks = tuple([(who, offset, after[who.base + offset]) for offset in offsets])
                    impact.tracks[tracks] = impact.tracks.get(tracks, 0.0) + chance
            if key[1] is not effects:
                _note(outlook, cast, [e for e in key[1] if e not in effects], chance)
                _note(outlook, cast, [e for e in effects if e not in key[1]], -chance)
        return outlook

    def _endings(self, outlook: Outlook) -> list[tuple[Key, float]]:
        budget = Budget(_BRANCHES, _WORK)
        try:
            graph = Graph(self.state, self.thumb, budget)
        except TooLargeError:
            outlook.branches = _BRANCHES
            outlook.work = budget.branches + budget.work + 4 * _SAMPLES
            return self._sampled_endings()
        outlook.branches = budget.branches - sum([bool(edges) for edges in graph.edges])
        outlook.work = _SETTING_UP + budget.branches + budget.work + len(graph.keys) / 2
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
        if effect.holder in cast and effect.kind != ITEM_USED:
            effects = outlook.impacts[cast.index(effect.holder)].effects
            effects[effect] = effects.get(effect, 0.0) + chance


def recast(value: Any, stand_ins: dict[Combatant, Combatant]) -> Any:
    """A step or an argument, with stand-ins in the place of those whom it names."""
    if isinstance(value, Combatant):
        return stand_ins[value]
    if not isinstance(value, tuple):
        return value
    return tuple.__new__(value.__class__, [recast(item, stand_ins) for item in value])
