"""Which parts of a plan could make a difference to a side, and so are worth a trial."""

from fracas.analysis.tactics import plans
from fracas.analysis.tactics.goals import shares_at_stake
from fracas.analysis.tactics.orders import names_of, order_of
from fracas.analysis.tactics.targets import heals, reach_of
from fracas.engine.actions import Move, action_of
from fracas.engine.goals import goal_of
from fracas.engine.items import UseItem
from fracas.engine.places import CLOSE
from fracas.engine.state import Combatant

#: Among more kinds of enemy, one more or less matters little, and there are too many to try.
_MOST_NAMED = 8


def portfolio(team: list[Combatant]) -> list[tuple[str, str]]:
    """For those of one side who follow its plan: each part, with a word for it."""
    who = team[0]
    state, enemies = who.state, who.enemies
    actions = [action_of(Move(own, name)) for own in team for name in state.judgment.actions(own)]
    stakes, goal = shares_at_stake(state.setup), goal_of(who)
    field = len(state.places.names) > 1 and any(action.aim == "place" for action in actions)
    several = len(enemies) > 1
    shoots = any(reach_of(ally) > CLOSE for ally in who.allies)
    shot_at = any(reach_of(enemy) > CLOSE for enemy in enemies)
    unlike = len({enemy.member.kind for enemy in enemies}) > 1
    items = any(isinstance(action, UseItem) for action in actions)
    healing = any(heals(member) for member in team)
    helping = any(action.purpose in ("help", "hinder") or action.cures for action in actions)
    sheltered = goal is not None and bool(goal.protected or goal.runners)
    matters = {
        plans.LET_THEM_COME: field and shoots,
        plans.HOLD_GROUND: field,
        plans.STAND_STILL: field and (state.has_ground or sheltered),
        plans.RUSH: field and (shoots or shot_at or state.has_ground or bool(state.goals)),
        plans.HUNT: field and shot_at and any(reach_of(member) == CLOSE for member in team),
        plans.TOGETHER: field and len(who.allies) > 1,
        plans.KEEP_AWAY: field and (shoots or (goal is not None and bool(goal.holds))),
        plans.SKIRMISH: field and shoots,
        plans.GUARD: field and any(stakes[ally.id] for ally in who.allies),
        plans.CHARGE: field and bool(state.goals or state.has_ground),
        plans.FOCUS: several,
        plans.WEAKEST: several,
        plans.DANGEROUS: unlike,
        plans.EASIEST: unlike,
        plans.TOUGHEST: unlike,
        plans.HARMLESS: unlike,
        plans.SPREAD: several,
        plans.HEALER_FIRST: len({heals(enemy) for enemy in enemies}) > 1,
        plans.SHOOTERS_FIRST: len({reach_of(enemy) > CLOSE for enemy in enemies}) > 1,
        plans.GOAL_FIRST: len({bool(stakes[enemy.id]) for enemy in enemies}) > 1,
        plans.HEAL_EARLY: healing,
        plans.HEAL_FIRST: healing,
        plans.HEAL_LATE: healing,
        plans.NO_HEALING: healing,
        plans.HELP_FIRST: helping,
        plans.ONLY_ATTACK: helping,
        plans.NO_FRILLS: several or bool(state.goals),
        plans.SPEND: any(state.judgment.has_reserves(member) for member in team),
        plans.SPARE: items,
        plans.SAVE: items,
    }
    named = [("aim", order) for order in _orders(enemies)]
    return [(part, w) for part, words in plans.PARTS.items() for w in words if matters[w]] + named


def _orders(enemies: tuple[Combatant, ...]) -> list[str]:
    """Each kind first; and all of them down the list, or up it, as a GM may well take them."""
    kinds = list(dict.fromkeys(enemy.member.kind for enemy in enemies))
    if not 1 < len(kinds) <= _MOST_NAMED:
        return []
    orders = [*([kind] for kind in kinds), kinds[:-1], kinds[:0:-1]]
    return list(dict.fromkeys(map(order_of, orders)))


def is_fine_point(word: str) -> bool:
    """Whether it seldom gains enough for a short trial to tell."""
    return word == plans.NO_FRILLS or bool(names_of(word))


def longer_orders(order: str, tried: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """With one more of a portfolio's names at its end. Whoever is last needs no naming."""
    names = names_of(order)
    rest = dict.fromkeys(name for _, word in tried for name in names_of(word) if name not in names)
    return [("aim", order_of([*names, name])) for name in rest if names and len(rest) > 1]
