"""Conditions: Minor and Moderate ones on an Attribute, and those that a catalog names."""

from fracas.engine.effects import SCENE, Clock, Effect, end_of_next_turn
from fracas.engine.table import Table
from fracas.rulesets.axiom.catalog import Condition
from fracas.rulesets.axiom.events import NotStacked
from fracas.rulesets.axiom.parts import HEALTH, IMPAIRED, NAMED, SHORT_REST, Character, catalog_of
from fracas.rulesets.axiom.sheet import ATTRIBUTES, DURATIONS

#: The Attribute and the dice lost, by the name of the Condition.
IMPAIRMENTS = {
    f"{severity} {name}": (name, dice)
    for dice, severity in enumerate(("minor", "moderate"), 1)
    for name in ATTRIBUTES
}


def clock_for(who: Character, duration: str, turns: int = 1) -> Clock | None:
    if duration == "instant":
        return end_of_next_turn(who, turns)
    return {"scene": Clock(SCENE), "short_rest": Clock(SHORT_REST)}.get(duration)


def inflict(
    table: Table, who: Character, name: str, longer: int = 0, clock: Clock | None = None
) -> None:
    """Give someone a condition, `longer` steps of duration past its own, or with this clock."""
    name = f"minor {name}" if name in ATTRIBUTES else name
    if name in IMPAIRMENTS:
        _impair(table, who, name, clock)
        return
    if condition := catalog_of(who).all_conditions.get(name):
        duration = DURATIONS[min(DURATIONS.index(condition.duration) + longer, len(DURATIONS) - 1)]
        clock = clock or clock_for(who, duration, condition.turns)
    held = next((e for e in who.effects if e.kind == NAMED and e.name == name), None)
    if held:
        table.amend(held, clock=clock)
    else:
        table.add(Effect(name, who, NAMED, clock=clock))


def _impair(table: Table, who: Character, name: str, clock: Clock | None) -> None:
    attribute, dice = IMPAIRMENTS[name]
    for held in who.effects:
        if held.kind == IMPAIRED and held.scope == attribute:
            if held.amount >= dice:
                table.tell(NotStacked(who, held.name))
                return
            table.remove(held)
    table.add(Effect(name, who, IMPAIRED, scope=attribute, amount=dice, clock=clock))
    table.hurt(who, HEALTH, who[HEALTH] - HEALTH.usual(who))


def suffered(who: Character) -> list[tuple[Effect, Condition]]:
    """The named conditions on someone that have rules. Any other is only a tag."""
    if not who.effects:
        return []
    known = catalog_of(who).all_conditions
    return [(e, known[e.name]) for e in who.effects if e.kind == NAMED and e.name in known]


def prevented(who: Character, deed: str) -> str | None:
    for effect, condition in suffered(who) if who.effects else ():
        if deed in condition.prevents:
            return f"{who} is {effect.name}, and has no {deed}"
    return None
