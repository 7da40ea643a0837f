"""What the d4 system adds to conditions: levels of Exhaustion, and a grappler's hold."""

from typing import Final

from fracas.engine.conditions import held_by, put_on
from fracas.engine.effects import CONDITION, Effect
from fracas.engine.table import Table
from fracas.rulesets.aspect.catalog import EXHAUSTION, GRAPPLE, Condition
from fracas.rulesets.aspect.parts import LOAD, Character

#: The scope of a condition that lasts only while its owner keeps hold.
HELD: Final = "held"


def added_load(who: Character) -> int:
    return sum([rules.load for _, rules in who.conditions if isinstance(rules, Condition)])


def reset_load(who: Character) -> None:
    who[LOAD] = who.numbers.fresh_load + (added_load(who) if who.conditions else 0)


def start_loaded(who: Character) -> None:
    """Conditions count from the start of the fight, unless the file gives the Load."""
    if added_load(who) and LOAD.name not in who.member.now:
        reset_load(who)


def give_condition(table: Table, effect: Effect, replacing_clock: bool) -> None:
    who, setup = effect.holder, table.state.setup
    if effect.kind == CONDITION and GRAPPLE in setup.all_conditions[effect.name].ends_with:
        effect = _as_a_hold(effect)
    elif effect.kind == CONDITION and _is_a_level(effect):
        effect = _in_place_of_the_last_level(table, effect)
    put_on(table, effect, replacing_clock)
    if not table.state.order:
        start_loaded(who)


def _is_a_level(effect: Effect) -> bool:
    """An encounter's own condition of such a name is an ordinary one."""
    return effect.name in EXHAUSTION and effect.name not in effect.holder.state.setup.conditions


def _in_place_of_the_last_level(table: Table, effect: Effect) -> Effect:
    """The bare name is one level more, and any other is that very level."""
    name = effect.name
    for level, known in enumerate(EXHAUSTION, 1):
        if (held := held_by(effect.holder, known)) is not None and held.kind == CONDITION:
            if effect.name == EXHAUSTION[0]:
                name = EXHAUSTION[min(level, len(EXHAUSTION) - 1)]
            if name != known:
                table.remove(held)
    return effect._replace(name=name)


def _as_a_hold(effect: Effect) -> Effect:
    """An enemy in the same place holds on, unless it comes from an area. The first source stays."""
    who, giver = effect.holder, effect.owner
    if held_by(who, effect.name) is not None:
        return effect._replace(owner=None, amount=0)
    if giver is None or effect.amount or not giver.standing:
        return effect
    holds = giver.side != who.side and giver.place == who.place
    return effect._replace(scope=HELD) if holds else effect


def is_held(who: Character) -> bool:
    return any(effect.scope == HELD for effect in who.effects)


def _let_go(table: Table, who: Character) -> None:
    for effect in table.state.effects:
        if effect.scope == HELD and (effect.owner is who or effect.holder is who):
            table.remove(effect)


def status_changed(table: Table, who: Character) -> None:
    if table.state.effects and not who.standing:
        _let_go(table, who)


def moved(table: Table, who: Character, origin: int) -> None:
    if who.place != origin:
        _let_go(table, who)
