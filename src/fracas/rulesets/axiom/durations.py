"""How long effects last, and what comes of a second one like the first."""

from fracas.engine.effects import FIGHT_END, SCENE, Clock, Effect, end_of_next_turn
from fracas.engine.table import Table
from fracas.rulesets.axiom.events import NotStacked
from fracas.rulesets.axiom.names import named_apart
from fracas.rulesets.axiom.parts import LONG_REST, SHORT_REST, Character

#: Shortest first. Any clock on a Turn or a round is shorter still.
_LENGTHS = {FIGHT_END: 1, SCENE: 2, SHORT_REST: 3, LONG_REST: 4}


def clock_for(who: Character, duration: str, turns: int = 1) -> Clock | None:
    if duration == "instant":
        return end_of_next_turn(who, turns)
    return {"scene": Clock(SCENE), "short_rest": Clock(SHORT_REST)}.get(duration)


def _length(clock: Clock | None) -> tuple[int, int]:
    return (_LENGTHS.get(clock.moment, 0), clock.left) if clock else (len(_LENGTHS) + 1, 0)


def longer_of(clock: Clock | None, other: Clock | None) -> Clock | None:
    return clock if _length(clock) >= _length(other) else other


def alike(effect: Effect) -> list[Effect]:
    """Its holder's effects of the same kind and scope."""
    return [e for e in effect.holder.effects if e.kind == effect.kind and e.scope == effect.scope]


def _outdoes(effect: Effect, other: Effect) -> bool:
    return effect.amount >= other.amount and _length(effect.clock) >= _length(other.clock)


def keep_the_better(table: Table, effect: Effect) -> None:
    """For what does not add up. If one is stronger and the other lasts longer, both stay."""
    others = alike(effect)
    for held in others:
        if _outdoes(held, effect):
            table.tell(NotStacked(effect.holder, held.name))
            return
    for held in others:
        if _outdoes(effect, held):
            table.remove(held)
    table.add(named_apart(effect))


def add_another(table: Table, effect: Effect) -> None:
    """For what counts each time that it is cast. The second of a name is `name (2)`."""
    effect = named_apart(effect)
    taken, name, number = [held.name for held in effect.holder.effects], effect.name, 1
    while name in taken:
        number += 1
        name = f"{effect.name} ({number})"
    table.add(effect._replace(name=name))
