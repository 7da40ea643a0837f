"""Conditions in play: having one, getting one, and what each does as a turn starts."""

from __future__ import annotations

from typing import Final

from fracas.dice.rolls import total
from fracas.engine.effects import (
    CONDITION,
    GROUND,
    ROUND_END,
    TAG,
    TURN_END,
    TURN_START,
    Clock,
    Effect,
    longer_of,
)
from fracas.engine.events import TriedToEnd
from fracas.engine.state import Combatant
from fracas.engine.steps import saved
from fracas.engine.table import Table
from fracas.engine.tracks import Track
from fracas.text import fold

#: The condition that every game has.
SURPRISED: Final = "surprised"
#: What a condition can prevent in any game.
MOVE: Final = "move"
ACTION: Final = "action"
ATTACK_GIVER: Final = "attack_giver"


def held_by(who: Combatant, name: str) -> Effect | None:
    """The condition or the plain tag of this name, unless it is the ground's."""
    for effect in who.effects:
        if effect.name == name and effect.kind in (CONDITION, TAG) and effect.scope != GROUND:
            return effect
    return None


def prevented(who: Combatant, deed: str) -> str | None:
    """Why someone has no `move`, no `action`, or none of what else their game lets be prevented."""
    for effect, condition in who.conditions:
        if deed in condition.prevents:
            return f"{who} is {effect.name}, and has no {deed}"
    return None


def attack_prevented(who: Combatant, targets: tuple[Combatant, ...]) -> str | None:
    for effect, condition in who.conditions:
        if ATTACK_GIVER in condition.prevents and effect.owner in targets:
            return f"{who} is {effect.name}, and cannot attack {effect.owner}"
    return None


def loses_turn(who: Combatant) -> bool:
    """Whether this is the turn that a surprise costs."""
    surprise = held_by(who, SURPRISED)
    return surprise is not None and is_surprise(surprise) and surprise.clock == Clock(TURN_END, who)


def is_surprise(effect: Effect) -> bool:
    """An older catalog may have a condition of that name with rules of its own."""
    return (
        effect.kind == CONDITION
        and effect.name == SURPRISED
        and effect.holder.state.setup.has_surprise
    )


def can_act(who: Combatant) -> bool:
    """Whether anything is left of someone's part in a shared turn."""
    return who.state.rules.can_act(who) and not loses_turn(who)


def effect_for(who: Combatant, name: str, giver: Combatant | None, strength: int = 0) -> Effect:
    """A condition as it would begin now. A name with no rules is a plain tag."""
    known = who.state.setup.all_conditions
    condition = known.get(name) or known.get(fold(name))
    if condition is None:
        return Effect(name, who)
    name = name if name in known else fold(name)
    owner = giver if condition.names_its_giver else None
    amount = strength if condition.ends_with else 0
    return Effect(name, who, CONDITION, owner, "", amount, condition.clock(who, giver))


def inflict(
    table: Table, who: Combatant, name: str, giver: Combatant | None = None, strength: int = 0
) -> None:
    """Give a condition for its usual time. `strength` is the result of the roll that gave it."""
    who.state.rules.give_condition(table, effect_for(who, name, giver, strength), False)


def put_on(table: Table, effect: Effect, replacing_clock: bool) -> None:
    """Nobody has one condition twice: it lasts as long as the longer, or as the GM has said."""
    who = effect.holder
    held = held_by(who, effect.name)
    if held is None:
        table.add(effect)
    elif effect.kind == CONDITION or held.kind == TAG:
        clock = effect.clock if replacing_clock else longer_of(who, effect.clock, held.clock)
        owner, amount = effect.owner or held.owner, max(effect.amount, held.amount)
        table.amend(held, kind=effect.kind, owner=owner, amount=amount, clock=clock)


def start_clocks(table: Table, who: Combatant) -> None:
    """The conditions that someone starts with last from when they arrive."""
    for name in who.member.conditions:
        effect = effect_for(who, name, None)
        if effect.clock is None or effect.clock.moment not in (ROUND_END, TURN_START):
            continue
        if (held := held_by(who, name)) is not None:
            table.amend(held, clock=effect.clock)
        else:
            who.state.rules.give_condition(table, effect, True)


def stand_on_ground(table: Table, who: Combatant) -> None:
    """Give someone the conditions of their place, and take off those of any other."""
    state = who.state
    names = state.setup.ground.get(state.places.names[who.place], ())
    for effect in who.effects:
        if effect.kind == CONDITION and effect.scope == GROUND and effect.name not in names:
            table.remove(effect)
    for name in names:
        table.add(Effect(name, who, CONDITION, scope=GROUND))
    if names:
        cap_health(table, who)


def cap_health(table: Table, who: Combatant) -> None:
    """Cut health down to its maximum, which a condition may have lowered."""
    for track in who.state.rules.healths:
        table.hurt(who, track, who[track] - track.usual(who))


def rolled_amount(table: Table, who: Combatant, purpose: str, dice: str) -> int:
    """Roll the dice. A plain number is taken as it is, so that nobody is asked to roll it."""
    roll = total(dice)
    return table.roll(who, purpose, roll) if roll.dice else roll.expression.total(())


def health_track(who: Combatant, name: str) -> Track:
    """The health track of this name, or else the game's first."""
    healths, name = who.state.rules.healths, who.state.rules.track_name(name)
    return next((track for track in healths if track.name == name), healths[0])


def hurt_or_heal_each_turn(table: Table, who: Combatant) -> None:
    for effect, condition in who.conditions:
        for track, dice in (condition.damage or {}).items():
            who.state.rules.condition_damage(table, effect, track, dice)
        for track, dice in (condition.heal or {}).items():
            table.then(regain, who, effect.name, track, dice)


def start_turn_with_conditions(table: Table, who: Combatant) -> None:
    hurt_or_heal_each_turn(table, who)
    if any(condition.ends_with for _, condition in who.conditions):
        table.then(roll_to_end_any, who)


@saved
def suffer(table: Table, who: Combatant, name: str, track: str, dice: str) -> None:
    if who.standing:
        table.hurt(who, health_track(who, track), rolled_amount(table, who, name, dice))


@saved
def regain(table: Table, who: Combatant, name: str, track: str, dice: str) -> None:
    health = health_track(who, track)
    if who.standing and who[health] < health.usual(who):
        table.heal(who, health, rolled_amount(table, who, name, dice))


@saved
def roll_to_end_any(table: Table, who: Combatant) -> None:
    names = [e.name for e, rules in who.conditions if rules.ends_with and held_by(who, e.name)]
    if who.standing and names:
        for name in who.state.rules.conditions_to_roll_for(table, who, tuple(names)):
            table.then(roll_to_end, who, name)


@saved
def roll_to_end(table: Table, who: Combatant, name: str) -> None:
    effect, condition = held_by(who, name), who.state.setup.all_conditions.get(name)
    if effect is None or condition is None or not (who.standing and condition.ends_with):
        return
    if dice := condition.ending_dice:
        ended = table.roll(who, f"ending {name}", total(dice)) >= (condition.needs or 0)
    else:
        ended = who.state.rules.roll_to_end(table, effect, condition)
    table.tell(TriedToEnd(who, name, ended))
    if ended:
        table.remove(effect)


def explain(effect: Effect) -> str:
    """What any effect does, in a sentence or two. Empty for a plain tag."""
    state = effect.holder.state
    if effect.record is not None:
        return effect.record.explain(effect)
    condition = state.setup.all_conditions.get(effect.name) if effect.kind == CONDITION else None
    if condition is None:
        return state.rules.explain(effect)
    return condition.explain(state.rules)
