"""Whom to go for."""

from fracas.analysis.tactics.lots import NOTHING
from fracas.analysis.tactics.observation import left
from fracas.analysis.tactics.orders import names_of
from fracas.analysis.tactics.plans import (
    DANGEROUS,
    EASIEST,
    FIRSTS,
    FOCUS,
    GOAL_FIRST,
    HARMLESS,
    HEALER_FIRST,
    PARTS,
    SHOOTERS_FIRST,
    SPREAD,
    TOUGHEST,
    WEAKEST,
)
from fracas.analysis.tactics.worth import MOST_KEPT, Appraiser, appraiser_of
from fracas.engine.goals import named_by
from fracas.engine.places import CLOSE
from fracas.engine.state import Combatant, State, Turn
from fracas.engine.tactics import Tactics


def is_order(aim: str) -> bool:
    """Whether it names its targets."""
    return bool(aim) and aim not in PARTS["aim"]


def reach_of(who: Combatant) -> int:
    """The farthest band that any of their attacks reaches; -1 if they have none."""
    reach = -1
    for attack in who.attacks:
        reach = max(reach, attack.reach)
    return reach


def heals(who: Combatant) -> bool:
    return any(action.purpose == "heal" and not action.gm for action in who.actions.values())


def health_of(who: Combatant) -> float:
    """The share of health that is left in the worst-hit of the tracks that put someone down."""
    return min([who[track] / max(1, track.usual(who)) for track in who.state.rules.vitals])


def in_place_of(who: Combatant, enemy: Combatant) -> list[Combatant]:
    """The standing enemies among whom an area on this one would fall."""
    return [other for other in who.enemies if other.standing and other.place == enemy.place]


class Targeting(Tactics):
    """Tactics that can be told whom to go for, by the `aim` of a plan."""

    def __init__(self, prefers: str = "") -> None:
        super().__init__()
        self.prefers = prefers
        self.appraiser: Appraiser | None = None
        self.orders: dict[Turn, Turn] = {}
        #: By an order of targets, each combatant's place in it, in the fight `ranked_in`.
        self.ranks: dict[str, list[int]] = {}
        self.ranked_in: State | None = None

    def in_order(self, turn: Turn) -> Turn:
        """The most dangerous first, so that the order of the file decides nothing."""
        order = self.orders.get(turn)
        if order is None:
            if len(self.orders) > MOST_KEPT:
                self.orders.clear()
            ranks = [(-round(self._threat(who), 9), who.member.kind, who.id) for who in turn]
            order = self.orders[turn] = tuple([turn[0].state.cast[r[2]] for r in sorted(ranks)])
        return order

    def preferred(self, who: Combatant, aim: str) -> list[Combatant]:
        """The standing enemies who suit best. But for a `first`, those in reach come first."""
        standing = [enemy for enemy in who.enemies if enemy.standing]
        if aim not in FIRSTS:
            reach = max(CLOSE, reach_of(who))
            standing = [enemy for enemy in standing if who.distance(enemy) <= reach] or standing
        return self.first_of(standing, aim)

    def first_of(self, enemies: list[Combatant], aim: str) -> list[Combatant]:
        ranks = [self._rank(enemy, aim) for enemy in enemies]
        least = min(ranks, default=0.0)
        return [enemy for n, enemy in enumerate(enemies) if ranks[n] <= least + NOTHING]

    def _ranks(self, state: State, order: str) -> list[int]:
        if self.ranked_in is not state:
            self.ranks, self.ranked_in = {}, state
        if order not in self.ranks:
            groups = [named_by(state, (name,)) for name in names_of(order)]
            self.ranks[order] = [
                min([n for n, group in enumerate(groups) if who in group], default=len(groups))
                for who in state.cast
            ]
        return self.ranks[order]

    def _rank(self, enemy: Combatant, aim: str) -> float:
        if is_order(aim):
            return float(self._ranks(enemy.state, aim)[enemy.id])
        if aim == DANGEROUS:
            return -self._threat(enemy)
        if aim == HARMLESS:
            return self._threat(enemy)
        if aim == HEALER_FIRST:
            return -float(heals(enemy))
        if aim == SHOOTERS_FIRST:
            return -float(reach_of(enemy) > CLOSE)
        stage = self._appraiser(enemy).stage
        if aim == GOAL_FIRST:
            return -stage.at_stake[stage.kind_of[enemy.id]]
        health = left(enemy, stage.healths)
        if aim == WEAKEST:
            return float(health)
        double = stage.double(enemy)
        if aim == TOUGHEST:
            return -float(self._appraiser(enemy).full(double, stage.healths))
        if aim in (SPREAD, EASIEST):
            share = health / self._appraiser(enemy).full(double, stage.healths)
            return -share if aim == SPREAD else share / self._appraiser(enemy).softness(double)
        assert aim == FOCUS
        return -self._appraiser(enemy).appeal(double) / max(1, health)

    def _appraiser(self, who: Combatant) -> Appraiser:
        if self.appraiser is None or self.appraiser.setup is not who.state.setup:
            self.appraiser = appraiser_of(who.state.setup)
        return self.appraiser

    def _threat(self, who: Combatant) -> float:
        appraiser = self._appraiser(who)
        return appraiser.threat(appraiser.stage.kind_of[who.id])
