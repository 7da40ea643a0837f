"""Where a team plan has someone stand: whether they wait for the enemy, and where they go first."""

from fracas.analysis.tactics.goals import wards_of
from fracas.analysis.tactics.plans import (
    CHARGE,
    GUARD,
    HOLD_GROUND,
    HUNT,
    KEEP_AWAY,
    LET_THEM_COME,
    RUSH,
    SKIRMISH,
    STAND_STILL,
    TOGETHER,
)
from fracas.analysis.tactics.targets import reach_of
from fracas.engine.actions import Move, objection
from fracas.engine.goals import goal_of
from fracas.engine.places import CLOSE, DISTANT
from fracas.engine.state import Combatant


def way_to(who: Combatant, place: int) -> Move | None:
    """The cheapest legal move to a place."""
    for way in who.state.rules.approach(who, who) if place != who.place else ():
        if objection(move := Move(who, way.action, (), place, way.settings)) is None:
            return move
    return None


def _nearest(who: Combatant) -> int:
    """The band of the nearest standing enemy."""
    nearest = DISTANT + 1
    for enemy in who.enemies:
        if enemy.standing:
            nearest = min(nearest, who.distance(enemy))
    return nearest


def in_melee(who: Combatant) -> list[Combatant]:
    """Those of their side who have an enemy close."""
    return [ally for ally in who.allies if ally.standing and _nearest(ally) == CLOSE]


def has_target(who: Combatant) -> bool:
    return _nearest(who) <= reach_of(who)


def _can_attack(who: Combatant) -> bool:
    """Whether any of their side has an enemy in reach."""
    return any(ally.standing and has_target(ally) for ally in who.allies)


def _leader(who: Combatant) -> Combatant:
    """The one to gather round: the first of those whose reach is shortest."""
    armed = [(reach_of(a), a.member.kind, a.id) for a in who.allies if a.standing and a.attacks]
    return who.state.cast[min(armed)[2]] if armed else who


def _prey(who: Combatant, ground: str) -> Combatant | None:
    """The nearest of those whom the plan has them run at."""
    if ground == HUNT and reach_of(who) > CLOSE:
        return None
    prey: Combatant | None = None
    for enemy in who.enemies:
        wanted = enemy.standing and (ground == RUSH or reach_of(enemy) > CLOSE)
        if wanted and (prey is None or who.distance(enemy) < who.distance(prey)):
            prey = enemy
    return prey


def binds(who: Combatant, ground: str) -> bool:
    """Whether the plan comes before their goal, which would have them run, hide or wait."""
    if ground == HUNT:
        return _prey(who, ground) is not None
    return ground in (CHARGE, RUSH, STAND_STILL)


def waits(who: Combatant, ground: str) -> bool:
    """Whether they leave closing in to the enemy, for now."""
    if ground in (HOLD_GROUND, STAND_STILL):
        return True
    if ground in (RUSH, HUNT):
        prey = _prey(who, ground)
        return prey is not None and who.distance(prey) == CLOSE
    if ground == SKIRMISH:
        return reach_of(who) > CLOSE and has_target(who)
    if ground == GUARD:
        return bool(wards_of(who))
    if ground == TOGETHER:
        if in_melee(who):
            return True
        apart = any(ally.standing and ally.place != who.place for ally in who.allies)
        return apart and not _can_attack(who)
    if ground in (LET_THEM_COME, KEEP_AWAY):
        if has_target(who) or (ground == KEEP_AWAY and _holds(who)):
            return True
        return _can_attack(who) and not in_melee(who)
    return False


def first_move(who: Combatant, ground: str) -> Move | None:
    """The move that the plan asks for before anything else. It never leads back within a turn."""
    if ground == KEEP_AWAY:
        holds = _holds(who)
        return back_off(who, shooting=not holds) if holds or reach_of(who) > CLOSE else None
    if ground in (RUSH, HUNT):
        prey = _prey(who, ground)
        return way_to(who, prey.place) if prey and who.distance(prey) > CLOSE else None
    if ground == SKIRMISH:
        return back_off(who, shooting=True) if reach_of(who) > _nearest(who) == CLOSE else None
    if ground == GUARD:
        wards = wards_of(who)
        beside = any(ward.place == who.place for ward in wards)
        return way_to(who, wards[0].place) if wards and not beside else None
    if ground == TOGETHER and _nearest(who) != CLOSE:
        if fighting := in_melee(who):
            return way_to(who, min([(who.distance(a), a.place) for a in fighting])[1])
        return None if _can_attack(who) else way_to(who, _leader(who).place)
    return None


def _holds(who: Combatant) -> bool:
    goal = goal_of(who)
    return goal is not None and bool(goal.holds)


def back_off(who: Combatant, *, shooting: bool = False) -> Move | None:
    """To where the fewest enemies reach, and of such places the farthest from the nearest.

    One who is `shooting` keeps an enemy in reach, and moves only to get out of someone's.
    """
    armed = [enemy for enemy in who.enemies if enemy.standing and enemy.attacks]
    reaches = [reach_of(enemy) for enemy in armed]
    ranked: list[tuple[int, int, int]] = []
    for place in range(len(who.state.places.names)) if armed else range(0):
        distances = [enemy.distance_to(place) for enemy in armed]
        reaching = sum([distance <= reaches[n] for n, distance in enumerate(distances)])
        ranked.append((reaching, -min(distances), place))
    for reaching, nearness, place in sorted(ranked):
        here = ranked[who.place]
        if (reaching, nearness) >= here[:2] or (shooting and reaching == here[0]):
            break
        if not (shooting and -nearness > reach_of(who)) and (way := way_to(who, place)):
            return way
    return None
