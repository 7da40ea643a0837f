"""Pools of d4 and Load: what attacks, areas and movement have in common."""

from typing import Final

from fracas.dice.rolls import Total
from fracas.dice.rolls import pool as like_dice
from fracas.engine.effects import Effect
from fracas.engine.pools import Pool
from fracas.engine.table import Sources, Table
from fracas.rulesets.aspect.events import AtTheirHighest, too_dear
from fracas.rulesets.aspect.parts import ACTED, DUE, LAST_ACTION, LOAD, TAKEN, Character

BOOST: Final = "boost"
DISTRACT: Final = "distract"
COMBO: Final = "combo"


def check(table: Table, who: Character, aspect: str, kind: str, *, load: bool = True) -> Pool:
    """The Aspect, less any Load."""
    pool = Pool(table, who, aspect, kind)
    pool.add_score(aspect, who.numbers.scores[aspect])
    if load and (carried := who[LOAD]) > 0:
        pool.add("Load", -carried)
    return pool


def d4s(pool: Pool, advantage: int = 0, attacking: Character | None = None) -> int:
    """How many dice a check comes to. It uses up the Team Actions that bear on it."""
    who: Character = pool.who
    if net := who.numbers.advantage + advantage:
        pool.add("Advantage", net)
    if who.effects or (attacking is not None and attacking.effects):
        _spend_team_actions(pool, attacking)
    return pool.at_least(1)


def dice_of(pool: Pool, advantage: int = 0) -> Total:
    """The roll for a check that is no attack."""
    who: Character = pool.who
    return like_dice(d4s(pool, advantage), who.numbers.check_die)


def _spend_team_actions(pool: Pool, attacking: Character | None) -> None:
    helpers: tuple[Character | None, ...] = ()
    for effect in pool.who.state.effects:
        if effect.amount and bears_on(effect, pool.who, attacking) and effect.owner not in helpers:
            helpers += (effect.owner,)
            pool.spend(effect, effect.kind)


def bears_on(effect: Effect, who: Character, attacking: Character | None) -> bool:
    if effect.kind == COMBO and effect.owner is not None:
        ally = effect.owner.side == who.side and effect.owner is not who
        return ally and effect.holder is attacking
    return effect.kind in (BOOST, DISTRACT) and effect.holder is who


def is_critical(who: Character) -> bool:
    return who[LAST_ACTION] == DUE


def action_roll(
    table: Table, who: Character, purpose: str, roll: Total, sources: Sources = ()
) -> int:
    """A roll for an action of one's own. In a critical success, every die is at its highest."""
    if not (who.numbers.last_stand and is_critical(who)):
        return table.roll(who, purpose, roll, sources)
    highest = roll.span()[1]
    if highest is None:  # Exploding dice have none, so they can only do better than their faces.
        highest = max(sum(roll.dice), table.roll(who, purpose, roll, sources))
    if roll.dice:
        table.tell(AtTheirHighest(who, purpose, str(roll), highest))
    return highest


def cannot_pay(who: Character, aspect: str, cost: int) -> str | None:
    numbers = who.numbers
    if numbers.last_stand and who[LAST_ACTION] == TAKEN:
        return f"{who.name} has taken their last action" if cost > 0 else None
    load = who[LOAD]
    if numbers.scores[aspect] - load >= cost:
        return None
    return too_dear(who, aspect, load, cost)


def pay(who: Character, cost: int) -> None:
    who.add(LOAD, cost)
    if who in who.state.active:
        who[ACTED] = 1
    if who.numbers.last_stand and cost and is_critical(who):
        who[LAST_ACTION] = TAKEN
