"""Setups and states as plain data, and back. Names are stored, never positions of cells."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from fracas import rulesets
from fracas.engine.models.mistakes import validate
from fracas.engine.setup import Member, Setup
from fracas.engine.state import Combatant, State
from fracas.engine.steps import BY_NAME, NAME_OF
from fracas.engine.tracks import ENGINE_CELLS, STATUSES, Track
from fracas.errors import StorageError

Data = dict[str, Any]


def encode(value: Any) -> Any:
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, Combatant):
        return {"who": value.id}
    if isinstance(value, Track):
        return value.name
    if type(value) in NAME_OF:
        held = {name: encode(item) for name, item in value._asdict().items()}
        return {"record": NAME_OF[type(value)], "fields": held}
    if type(value) is tuple:
        return [encode(item) for item in value]
    if callable(value) and value in NAME_OF:
        return {"step": NAME_OF[value]}
    raise TypeError(f"{value!r} cannot be saved. Steps and their records need the `Saved` mark.")


def decode(data: Any, cast: Sequence[Combatant] | Mapping[int, Combatant]) -> Any:
    if isinstance(data, list):
        return tuple(decode(item, cast) for item in data)
    if not isinstance(data, dict):
        return data
    if "who" in data:
        return cast[data["who"]]
    name = data.get("step") or data["record"]
    if name not in BY_NAME:
        raise StorageError(f"This fight needs the rule {name}, which is not installed.")
    if "step" in data:
        return BY_NAME[name]
    return BY_NAME[name](**{key: decode(item, cast) for key, item in data["fields"].items()})


def setup_to(setup: Setup) -> Data:
    return {
        "ruleset": setup.rules.name,
        "title": setup.title,
        # Every ruling, so that a later change of a default leaves this fight as it was.
        "rulings": setup.ruling_values(),
        "sides": list(setup.sides),
        "members": [
            {f.name: getattr(member, f.name) for f in fields(member)}
            | {"sheet": member.sheet.data()}
            for member in setup.members
        ],
        "places": setup.places,
        "unlisted": list(setup.unlisted),
        "terms": setup.terms,
        "bestiary": setup.bestiary,
        "catalog": setup.catalog.data() if setup.catalog else None,
        "tactics": setup.tactics,
    }


def setup_from(data: Data) -> Setup:
    rules = rulesets.find(data["ruleset"])
    return Setup(
        rules=rules,
        title=data["title"],
        rulings=validate(rules.rulings, data["rulings"]),
        sides=tuple(data["sides"]),
        members=tuple(
            Member(**member | {"sheet": validate(rules.sheet, member["sheet"])})
            for member in data["members"]
        ),
        places=data["places"],
        unlisted=tuple(data["unlisted"]),
        terms=data["terms"],
        bestiary=data["bestiary"],
        catalog=validate(rules.catalog, data["catalog"]) if rules.catalog else None,
        tactics=data.get("tactics", {}),
    )


def _cell_names(state: State) -> list[str]:
    return [*ENGINE_CELLS, *(track.name for track in state.rules.tracks)]


def state_to(state: State) -> Data:
    names = _cell_names(state)
    return {
        "round": state.round,
        "cast": [
            {name: who.cell(offset) for offset, name in enumerate(names)}
            | {"status": STATUSES[who.status]}
            for who in state.cast
        ],
        "effects": encode(state.effects),
        "agenda": encode(tuple(state.agenda)),
        "order": [[who.id for who in turn] for turn in state.order],
        "active": [who.id for who in state.active],
        "waiting": [[who.id for who in turn] for turn in state.waiting],
    }


def state_from(setup: Setup, data: Data) -> State:
    """Members and tracks that the data does not know start as the setup has them."""
    state = State(setup)
    cast, names = state.cast, _cell_names(state)
    for who, saved in zip(cast, data["cast"], strict=False):
        cells = saved | {"status": STATUSES.index(saved["status"])}
        for offset, name in enumerate(names):
            if name in cells:
                who.set_cell(offset, cells[name])
    state.round = data["round"]
    state.effects = decode(data["effects"], cast)
    state.agenda[:] = decode(data["agenda"], cast)
    state.order = tuple(tuple(cast[i] for i in turn) for turn in data["order"])
    state.active = tuple(cast[i] for i in data["active"])
    state.waiting = tuple(tuple(cast[i] for i in turn) for turn in data["waiting"])
    return state
