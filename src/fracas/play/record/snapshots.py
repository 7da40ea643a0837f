"""Setups and states as they are saved, and back. Names are stored, never positions of cells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from fracas import rulesets
from fracas.engine.effects import Effect
from fracas.engine.models.base import Model
from fracas.engine.models.goals import Goal
from fracas.engine.models.items import Item
from fracas.engine.models.mistakes import validate
from fracas.engine.setup import HouseRules, Member, Setup
from fracas.engine.state import Combatant, State
from fracas.engine.steps import BY_NAME, NAME_OF
from fracas.engine.steps import saved as saved_by_name
from fracas.engine.tracks import STATUSES, Track
from fracas.errors import StorageError

Data = dict[str, Any]
M = TypeVar("M", bound=Model)
Count = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Number = Annotated[int, Field(strict=True, ge=-(10**18), le=10**18)]


class SavedModel(BaseModel):
    """A part of the saved format. A new field needs a default, which older data is read with."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class SavedSetup(SavedModel):
    ruleset: str
    title: str
    #: Every ruling, so that a later change of a default leaves this fight as it was.
    rulings: Data
    sides: tuple[str, ...]
    #: Each with its sheet as plain data.
    members: tuple[Member, ...]
    places: Mapping[str, Mapping[str, str]]
    unlisted: tuple[str, ...]
    terms: Mapping[str, str]
    bestiary: Mapping[str, Mapping[str, Any]]
    catalog: Data | None
    tactics: Mapping[str, str] = {}
    #: These two are as a file has them.
    conditions: Mapping[str, Data] = {}
    goals: Mapping[str, Data] = {}
    ground: Mapping[str, tuple[str, ...]] = {}
    #: What they gave is among the `rulings` and `conditions`, so the fight does not need them.
    house_rules: HouseRules | None = None


class SavedState(SavedModel):
    round: Count
    #: Each combatant's cells by name. The status is a word.
    cast: list[dict[str, Number | str]]
    #: These two are as `encode` gives them.
    effects: list[Data]
    agenda: list[list[Any]]
    order: list[Annotated[list[Count], Field(min_length=1)]]
    active: list[Count]
    waiting: list[Annotated[list[Count], Field(min_length=1)]]
    holds: list[Count] = []


@saved_by_name
def effect_of_format_2(extra: Any = None, **fields: Any) -> Effect:
    """What an upgraded entry has in the place of each effect. Only its game can bring it over."""
    effect = Effect(**fields)
    return effect.holder.state.rules.upgrade_effect(effect, extra)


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


def _as_data(models: Mapping[str, Model]) -> dict[str, Data]:
    return {name: model.data() for name, model in models.items()}


def _as_models(model: type[M], data: Mapping[str, Data]) -> dict[str, M]:
    return {name: validate(model, own) for name, own in data.items()}


def setup_to(setup: Setup) -> SavedSetup:
    return SavedSetup(
        ruleset=setup.rules.name,
        title=setup.title,
        rulings=setup.ruling_values(),
        sides=setup.sides,
        members=tuple(
            replace(member, sheet=member.sheet.data(), items=_as_data(member.items))
            for member in setup.members
        ),
        places=setup.places,
        unlisted=setup.unlisted,
        terms=setup.terms,
        bestiary=setup.bestiary,
        catalog=setup.catalog.data() if setup.catalog else None,
        tactics=setup.tactics,
        conditions=_as_data(setup.conditions),
        goals=_as_data(setup.goals),
        ground=setup.ground,
        house_rules=setup.house_rules,
    )


def setup_from(saved: SavedSetup) -> Setup:
    rules = rulesets.find(saved.ruleset)
    return Setup(
        rules=rules,
        title=saved.title,
        rulings=validate(rules.rulings, saved.rulings),
        sides=saved.sides,
        members=tuple(
            replace(m, sheet=validate(rules.sheet, m.sheet), items=_as_models(Item, m.items))
            for m in saved.members
        ),
        places=saved.places,
        unlisted=saved.unlisted,
        terms=saved.terms,
        bestiary=saved.bestiary,
        catalog=validate(rules.catalog, saved.catalog) if rules.catalog else None,
        tactics=saved.tactics,
        conditions=_as_models(rules.condition, saved.conditions),
        goals=_as_models(Goal, saved.goals),
        ground=saved.ground,
        house_rules=saved.house_rules,
    )


def state_to(state: State) -> SavedState:
    names = state.rules.cell_names
    return SavedState(
        round=state.round,
        cast=[
            {name: who.cell(offset) for offset, name in enumerate(names)}
            | {"status": STATUSES[who.status]}
            for who in state.cast
        ],
        effects=encode(state.effects),
        agenda=encode(tuple(state.agenda)),
        order=[[who.id for who in turn] for turn in state.order],
        active=[who.id for who in state.active],
        waiting=[[who.id for who in turn] for turn in state.waiting],
        holds=list(state.holds),
    )


def state_from(setup: Setup, saved: SavedState) -> State:
    """Members and tracks that were not saved start as the setup has them."""
    state = State(setup)
    cast, names = state.cast, state.rules.cell_names
    for who, own in zip(cast, saved.cast, strict=False):
        cells: Data = own | {"status": STATUSES.index(own["status"])}
        for offset, name in enumerate(names):
            if name in cells:
                who.set_cell(offset, cells[name])
    state.round = saved.round
    newcomers = (effect for effect in state.effects if effect.holder.id >= len(saved.cast))
    state.effects = (*decode(saved.effects, cast), *newcomers)
    if state.holds and saved.holds:
        state.holds = tuple(saved.holds)
    state.agenda[:] = decode(saved.agenda, cast)
    state.order = tuple(tuple(cast[i] for i in turn) for turn in saved.order)
    state.active = tuple(cast[i] for i in saved.active)
    state.waiting = tuple(tuple(cast[i] for i in turn) for turn in saved.waiting)
    return state
