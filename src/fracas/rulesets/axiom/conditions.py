"""What Axiom adds to conditions: its own, declared durations, lowered Attributes and removal."""

from functools import cache
from typing import Final

from fracas.engine.conditions import (
    SURPRISED,
    cap_health,
    effect_for,
    held_by,
    put_on,
)
from fracas.engine.effects import TAG, Effect
from fracas.engine.table import Table
from fracas.rulesets.axiom.condition_keys import Condition, clock_for
from fracas.rulesets.axiom.durations import keep_the_better
from fracas.rulesets.axiom.parts import Character, rules_of, suffered
from fracas.rulesets.axiom.sheet import ATTRIBUTES, SEVERITIES, WORST

#: The Attribute and the dice lost, by the name of the Condition.
IMPAIRMENTS: Final = {
    f"{severity} {name}": (name, dice)
    for dice, severity in enumerate(SEVERITIES, 1)
    for name in ATTRIBUTES
}
MAJOR: Final = 3


@cache
def shipped() -> dict[str, Condition]:
    """Those that lie under every catalog. A catalog's own takes the whole place of one."""
    written: dict[str, object] = {
        "cover": {"cover": 1},
        "poisoned": {
            "rolls": {"action": -1},
            "damage": 1,
            "damage_type": "poison",
            "ends_with": "body",
        },
    }
    for name, (attribute, dice) in IMPAIRMENTS.items():
        written[name] = {"lowers": {attribute: dice}}
    return {name: Condition.model_validate(keys) for name, keys in written.items()}


def full_name(name: str) -> str:
    """An Attribute's name stands for a Minor Condition on it."""
    return f"minor {name}" if name in ATTRIBUTES else name


def endable(who: Character) -> list[tuple[Effect, Condition]]:
    """All but the ground's, which end only by leaving it."""
    held = [(held_by(who, effect.name), condition) for effect, condition in suffered(who)]
    return [(effect, condition) for effect, condition in held if effect and effect.kind != TAG]


def impairments(who: Character) -> list[tuple[Effect, Condition]]:
    return [(effect, condition) for effect, condition in endable(who) if condition.lowers]


def removable(who: Character, word: str) -> tuple[Effect | None, int]:
    """The most severe of the conditions that `removes` means by this word, and its Severity."""
    found: Effect | None = None
    grade = 1
    for effect, condition in endable(who):
        harmful = condition.is_harmful and effect.name != SURPRISED
        meant = word == effect.name or word in condition.lowers or (word == WORST and harmful)
        if meant and (found is None or condition.grade > grade):
            found, grade = effect, condition.grade
    return found, grade


def usual_duration(who: Character, name: str) -> str:
    condition = rules_of(who, name)
    return condition.usual_duration if condition else "persistent"


def inflict(
    table: Table, who: Character, name: str, duration: str = "", giver: Character | None = None
) -> None:
    """A power may declare the duration."""
    name = full_name(name)
    effect, condition = effect_for(who, name, giver), rules_of(who, name)
    if duration and duration != usual_duration(who, name):
        turns = condition.turns if condition else None
        effect = effect._replace(clock=clock_for(who, duration, turns or 1))
    give_condition(table, effect, False)


def give_condition(table: Table, effect: Effect, replacing_clock: bool) -> None:
    """Of the game's own on one Attribute, the worse takes the place of the other.

    Any other that lowers it stays beside them, since it may have further rules.
    """
    who, name = effect.holder, effect.name
    held, condition = held_by(who, name), rules_of(who, name)
    renewed = held is not None and (replacing_clock or held.kind == TAG)
    if name in IMPAIRMENTS and condition is shipped()[name] and not renewed:
        attribute, dice = IMPAIRMENTS[name]
        keep_the_better(table, effect._replace(scope=attribute, amount=dice))
    else:
        put_on(table, effect, replacing_clock)
    if condition is not None and condition.lowers:
        cap_health(table, who)
