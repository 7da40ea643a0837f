"""Telling a setup's house rules from what is its own, and putting others in their place."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fracas.engine.models.definitions import defined
from fracas.engine.models.keys import leaves, merged, nest, value_at
from fracas.engine.models.mistakes import ModelError, validate
from fracas.engine.setup import HouseRules, Setup
from fracas.errors import MalformedError
from fracas.text import quote


def own_rulings(setup: Setup, house: HouseRules | None) -> dict[str, Any]:
    """Those that a file under these house rules would have to give, to be ruled as this is."""
    usual = validate(setup.rules.rulings, house.rulings if house else {}).model_dump(mode="json")
    own: dict[str, Any] = {}
    for path, value in leaves(setup.ruling_values()):
        if value != value_at(usual, path):
            own = merged(own, nest(path, value))
    return own


def own_conditions(given: Mapping[str, Any], house: HouseRules | None) -> dict[str, Any]:
    """Of conditions as data, those that the house rules do not have just so."""
    known = house.conditions if house else {}
    return {name: data for name, data in given.items() if known.get(name) != data}


def with_house_rules(setup: Setup, new: HouseRules | None, *, over_own: bool) -> Setup:
    """With `new` in the place of those that it has. Its own stand, unless `over_own`.

    A condition that the game lacks stays, since someone may have it.
    """
    old, rulings = setup.house_rules, new.rulings if new else {}
    own = own_rulings(setup, old)
    given = {name: rules.data() for name, rules in setup.conditions.items()}
    mine = own_conditions(given, old)
    games = setup.rules._conditions(setup.catalog)
    conditions = {n: rules for n, rules in setup.conditions.items() if n in mine or n not in games}
    try:
        for name, data in new.conditions.items() if new else ():
            if over_own or name not in mine:
                conditions[name] = defined(setup, name, data)
        data = merged(own, rulings) if over_own else merged(rulings, own)
        ruled = validate(setup.rules.rulings, data)
    except ModelError as error:
        which = f"The house rules {quote(new.name)} do" if new else "The game as written does"
        raise MalformedError(f"{which} not fit {setup.title}. {error}") from None
    return replace(setup, rulings=ruled, conditions=conditions, house_rules=new)
