"""A checked encounter as a file's data again, with nothing left in other files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from fracas.engine.setup import Member, Setup, copies, count_of
from fracas.files.catalogs import CORE, read_catalog
from fracas.files.documents import Document
from fracas.files.examples import shipped


def encounter_data(setup: Setup) -> dict[str, Any]:
    """Included sheets that nobody uses are left out."""
    usual = setup.rules.rulings().model_dump(mode="json")
    data = {
        "ruleset": setup.rules.name,
        "title": setup.title,
        "rulings": {key: own for key, own in setup.ruling_values().items() if own != usual[key]},
        "terms": dict(setup.terms),
        "catalog": _catalog_layers(setup),
        "conditions": {name: rules.data() for name, rules in setup.conditions.items()},
        "places": {place: dict(bands) for place, bands in setup.places.items()},
        "ground": {place: list(names) for place, names in setup.ground.items()},
        "goals": {side: goal.data() for side, goal in setup.goals.items()},
        "tactics": dict(setup.tactics),
        "sides": {side: list(_entries(setup, side)) for side in setup.sides},
    }
    return {key: value for key, value in data.items() if value}


def _entries(setup: Setup, side: str) -> Iterator[dict[str, Any]]:
    """Those who are alike, and numbered as a count would number them, share one."""
    before = [m for m in setup.members if m.side in setup.sides[: setup.sides.index(side)]]
    own = (member for member in setup.members if member.side == side)
    for _, group in groupby(own, key=lambda member: replace(member, name="", uid="")):
        alike = list(group)
        first, count = alike[0], count_of(alike)
        if count != 1 and _names(copies(first, count, before)) == _names(alike):
            yield {"name": first.kind, "count": count} | _keys(setup, first)
        else:
            yield from ({"name": member.name} | _keys(setup, member) for member in alike)
        before += alike


def _names(members: Sequence[Member]) -> list[str]:
    return [member.name for member in members]


def _keys(setup: Setup, member: Member) -> dict[str, Any]:
    keys = {
        "at": member.at or next(iter(setup.places), ""),
        "hidden": member.hidden,
        "arrives": member.arrives > 1 and member.arrives,
        "surprised": member.surprised,
        "tactics": member.tactics != setup.tactics.get(member.side) and member.tactics,
        "now": dict(member.now),
    }
    return {key: value for key, value in keys.items() if value} | member.sheet_data()


def _catalog_layers(setup: Setup) -> list[Any]:
    """The shipped catalogs that it holds, by name, and then whatever differs from them."""
    if setup.catalog is None:
        return []

    def read(layers: list[Any]) -> Any:
        catalog = read_catalog(setup.rules, Document("", {"catalog": layers}), None, [])
        return catalog and catalog.data()

    own = setup.catalog.data()
    known = (name for name in shipped(setup.rules, "catalogs") if name != CORE)
    names = [name for name in known if _has_keys(own, read([name]))]
    layers = [layer for layer in (*names, _changes(read(names), own)) if layer]
    return layers if read(layers) == own else [own]


def _has_keys(whole: Any, part: Any) -> bool:
    if not isinstance(part, Mapping):
        return True
    return isinstance(whole, Mapping) and all(
        key in whole and _has_keys(whole[key], part[key]) for key in part
    )


def _changes(base: Any, own: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(own, Mapping)):
        return own
    changed = (key for key in own if key not in base or base[key] != own[key])
    return {key: _changes(base.get(key), own[key]) for key in changed}
