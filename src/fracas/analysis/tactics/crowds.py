"""Whom `smart` weighs in a crowd: one of each group who are alike, and only the likeliest groups.

So the odds that a decision needs do not grow in number with the crowd.
"""

from typing import Final

from fracas.analysis.tactics.observation import Observation, left
from fracas.engine.effects import CONDITION
from fracas.engine.places import BANDS
from fracas.engine.state import Combatant
from fracas.engine.steps import named_in
from fracas.engine.tracks import ENGINE_CELLS, PLACE

#: More enemies, or more allies, than this are a crowd.
CROWD: Final = 16
#: How many groups are weighed at each distance. With many kinds, odds are seldom met twice.
_MOST: Final = 12
_LEAST: Final = 2
_PAIRS_OF_KINDS: Final = 600
#: Among how many those are sought who are helped together.
_HELPED_TOGETHER: Final = 4


class Shortlist:
    def __init__(self) -> None:
        #: Those to weigh, each with all who are like them, themselves first.
        self.alike: dict[Combatant, list[Combatant]] = {}
        #: All the groups of standing enemies, shortlisted or not.
        self.groups: list[list[Combatant]] = []

    def next_to_act(self, who: Combatant) -> list[Combatant]:
        """A few of them in `who`'s place. The order of play is rolled, so it favors nobody."""
        near = {other for group in self.alike.values() for other in group}
        found: list[Combatant] = []
        for turn in who.state.waiting + who.state.order:
            for other in turn:
                if other in near and other.place == who.place and other not in found:
                    found.append(other)
            if len(found) >= _HELPED_TOGETHER:
                break
        return found


class Crowd:
    def __init__(self, view: Observation) -> None:
        self.view = view
        ranked = view.stage.ranked
        self.most = max(_LEAST, min(_MOST, _PAIRS_OF_KINDS // len(ranked)))
        self.ranks = {kind: rank for rank, kind in enumerate(ranked)}
        self.firsts = {kind: view.kinds.index(kind) for kind in ranked}

    def commonest(self, who: Combatant) -> Combatant:
        """One of the most numerous kind of enemy."""
        view = self.view
        rival = view.appraiser.rivals[view.stage.double(who).id][0]
        return view.state.cast[self.firsts[view.appraiser.kinds[rival.id]]]

    def to_strike(self, who: Combatant, wanted: tuple[Combatant, ...]) -> Shortlist:
        """Those who are most dangerous, easiest to hurt and nearest to falling."""
        shortlist, healths = Shortlist(), self.view.stage.healths
        groups = self._groups(who, [enemy for enemy in who.enemies if enemy.standing])
        shortlist.groups = groups
        if wanted is not who.enemies:
            groups = self._groups(who, list(wanted))
        promises = [self._appeal(group[0]) / max(1, left(group[0], healths)) for group in groups]
        shortlist.alike = self._best(who, groups, promises)
        return shortlist

    def to_heal(self, who: Combatant) -> Shortlist:
        """Those who are most dangerous and most hurt."""
        view, healths = self.view, self.view.stage.healths
        hurt = [a for a in who.allies if a.present and left(a, healths) < view.fulls[a.id]]
        groups, shortlist = self._groups(who, hurt), Shortlist()
        promises = [view.weight(group[0]) / (1 + left(group[0], healths)) for group in groups]
        shortlist.alike = self._best(who, groups, promises)
        return shortlist

    def to_help(self, who: Combatant) -> Shortlist:
        """Those who are most dangerous, least hurt and least helped."""
        view, shortlist = self.view, Shortlist()
        groups = self._groups(who, [ally for ally in who.allies if ally.standing])
        promises = [view.weight(group[0]) * view.use_of_effect(group[0]) for group in groups]
        shortlist.alike = self._best(who, groups, promises)
        return shortlist

    def _appeal(self, enemy: Combatant) -> float:
        return self.view.appraiser.appeal(self.view.stage.double(enemy))

    def _groups(self, who: Combatant, among: list[Combatant]) -> list[list[Combatant]]:
        """Those who are alike in all that a move's worth, or an objection to it, hangs on."""
        state, kinds, marks = self.view.state, self.view.kinds, self.view.marks
        cells, tracks, width = state.cells, len(ENGINE_CELLS), state.width
        ties: dict[Combatant, list[object]] = {who: [True]}
        for index, effect in enumerate(state.effects):
            if effect.owner is None and effect.kind == CONDITION:
                continue  # The marks have it. Ground can put one on everyone.
            ties.setdefault(effect.holder, []).append((effect.kind, effect.owner is who))
            if effect.record is not None:
                for named in named_in(effect.record):
                    ties.setdefault(named, []).append(index)
        groups: dict[object, list[Combatant]] = {}
        for other in among:
            base, own = other.base, ties.get(other)
            row = cells[base + tracks : base + width]
            row += (cells[base], cells[base + PLACE], kinds[other.id], marks[other.id])
            key: object = tuple(row) if own is None else (tuple(row), tuple(own))
            group = groups.get(key)
            if group is None:
                groups[key] = [other]
            else:
                group.append(other)
        return list(groups.values())

    def _best(
        self, who: Combatant, groups: list[list[Combatant]], promises: list[float]
    ) -> dict[Combatant, list[Combatant]]:
        """Ties go by the sheet, and those that are left stay together: the file decides nothing."""
        kinds = self.view.kinds
        ranks = [(-promises[n], self.ranks[kinds[g[0].id]], n) for n, g in enumerate(groups)]
        taken: list[set[tuple[float, int]]] = [set() for _ in BANDS]
        best: dict[Combatant, list[Combatant]] = {}
        for promise, rank, number in sorted(ranks):
            group = groups[number]
            band = taken[who.distance(group[0])]
            if len(band) < self.most or (promise, rank) in band:
                band.add((promise, rank))
                best[group[0]] = group
        return best
