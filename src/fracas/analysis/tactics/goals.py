"""What goals mean to `smart`: who matters most, who runs, and who lets the enemy come."""

from fracas.engine.actions import Move, objection
from fracas.engine.goals import ESCAPE, goal_of, share_at_stake
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, State


def shares_at_stake(setup: Setup) -> list[float]:
    """For each member, the share of its side's cause that falls with it; 0 for most."""
    if not setup.goals:
        return [0.0] * len(setup.members)
    return [share_at_stake(who) for who in State(setup).cast]


def is_running(who: Combatant) -> bool:
    goal = goal_of(who)
    return goal is not None and who in goal.runners


def run(who: Combatant) -> Move | None:
    """For one who must get to a place: the way out, or the legal move that comes nearest."""
    goal = goal_of(who)
    if goal is None or who not in goal.runners:
        return None
    if who.place == goal.place:
        moves = [Move(who, ESCAPE)] if goal.escapes else []
    else:
        bands = who.state.places.bands[goal.place]
        # Two places can be close, and only the very one will do.
        ranked = [(band, place != goal.place, place) for place, band in enumerate(bands)]
        here = (bands[who.place], True)
        nearer = [place for band, other, place in sorted(ranked) if (band, other) < here]
        ways = list(who.state.rules.approach(who, who))
        moves = [way._replace(place=place) for place in nearer for way in ways]
    return next((move for move in moves if objection(move) is None), None)


def is_exposed(who: Combatant) -> bool:
    for enemy in who.enemies:
        if enemy.standing and any(who.distance(enemy) <= own.reach for own in enemy.attacks):
            return True
    return False


def _needed(state: State) -> list[Combatant]:
    """Those whose fall would end the fight."""
    needed = [other for own in state.goals for other in own.protected]
    return needed + [own.targets[0] for own in state.goals if len(own.targets) == 1]


def wards_of(who: Combatant) -> list[Combatant]:
    """Those of their own side whose fall would end the fight."""
    return [other for other in _needed(who.state) if other.side == who.side and other.standing]


def _is_guarded(who: Combatant) -> bool:
    """Whether the fight hangs on them, and someone is left to do the fighting."""
    wards = wards_of(who)
    return who in wards and any(a.standing and a.attacks and a not in wards for a in who.allies)


def stays_put(who: Combatant) -> bool:
    """Time is on the side that holds, and one who is protected leaves closing in to the guards."""
    goal = goal_of(who)
    if is_running(who):
        return True
    return ((goal is not None and bool(goal.holds)) or _is_guarded(who)) and not is_exposed(who)


def is_ward(who: Combatant) -> bool:
    """One who is protected, and has a guard."""
    goal = goal_of(who)
    return goal is not None and who in goal.protected and not is_running(who) and _is_guarded(who)
