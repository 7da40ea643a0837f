"""The shape of an entry, which is checked when one comes from outside."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fracas.engine.effects import Clock, Effect
from fracas.engine.models.fields import Name
from fracas.engine.places import BANDS
from fracas.engine.setup import MAX_COMBATANTS
from fracas.engine.state import Combatant, State
from fracas.engine.steps import NAME_OF
from fracas.engine.tracks import PLACE

Count = Annotated[int, Field(ge=0, le=10**9)]
Number = Annotated[int, Field(ge=-(10**10), le=10**10)]
#: Its length is asked for, so that pydantic also refuses half a surrogate pair.
Text = Annotated[str, Field(max_length=100_000)]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _Member(_Shape):
    name: Annotated[Text, Field(min_length=1)]
    kind: Annotated[Text, Field(min_length=1)]
    side: Text
    sheet: dict[str, Any]
    at: Text
    hidden: bool
    arrives: Count
    tactics: Text
    now: dict[Text, Number]
    unedited: dict[str, Any] | None = None
    notes: Text = ""
    count_dice: Text = ""
    uid: Text = ""


class _Setup(_Shape):
    ruleset: Text
    title: Text
    sides: list[Name] = Field(min_length=2, max_length=MAX_COMBATANTS)
    members: list[_Member] = Field(min_length=2, max_length=MAX_COMBATANTS)
    places: dict[Text, dict[Text, Annotated[str, Field(pattern=f"^({'|'.join(BANDS)})$")]]] = Field(
        max_length=2 * MAX_COMBATANTS
    )
    unlisted: list[Text]
    terms: dict[Text, Text]
    bestiary: dict[Text, dict[str, Any]]
    tactics: dict[Text, Text] = Field(default_factory=dict)


class _State(_Shape):
    round: Count
    cast: list[dict[Text, Number | Text]]
    effects: list[dict[str, Any]]
    agenda: list[list[Any]]
    order: list[Annotated[list[Count], Field(min_length=1)]]
    active: list[Count]
    waiting: list[Annotated[list[Count], Field(min_length=1)]]


class _Snapshot(_Shape):
    state: _State
    seed: int
    habits: dict[Text, dict[Text, Text]]
    thrown: dict[Text, Count]
    for_now: dict[Text, Annotated[tuple[Text, Count | None], Field(strict=False)]]
    ended: Text
    announced: bool
    aliases: dict[Text, Text]
    cut_down: list[Text] = Field(default_factory=list)


class _Who(_Shape):
    who: Count


class _Facts(_Shape):
    who: _Who | None = None
    by: _Who | None = None


class _Line(_Shape):
    kind: Text
    text: Text
    public: Text
    data: _Facts


class _Entry(_Shape):
    typed: Text
    head: Count
    undone: Count | None
    line: Text
    label: Text
    overruling: bool
    parent: Count | None
    back: Count | None
    setup_at: Count
    setup: _Setup | None
    snapshot: _Snapshot | Annotated[dict[str, Any], Field(max_length=0)]
    lines: list[_Line]
    passed: list[Annotated[tuple[Text, Count | None, Text, list[Text]], Field(strict=False)]]
    forced: dict[Text, Text]


def check_entry(data: object) -> None:
    """Raises ValueError, with the first thing that is wrong."""
    try:
        _Entry.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"] if str(part)[:1] != "_")
        raise ValueError(f"{where or 'it'}: {first['msg']}.") from None


def check_state(state: State) -> None:
    """The same for what only makes sense beside the setup."""
    names = {who.name for who in state.cast}
    seated = [who for turn in state.order for who in turn]
    faults = {
        "a track is no number": not all(type(value) is int for value in state.cells),
        "a name is used twice": len(names) < len(state.cast),
        "a rolled count is cut short": any(
            ids.stop > len(state.cast) for ids in state.setup.rolled
        ),
        "a side is empty": not all(state.sides),
        "someone is at no place": not set(state.cells[PLACE :: state.width])
        <= set(range(len(state.places.names))),
        "the order is broken": len(set(seated)) < len(seated)
        or not {*state.waiting, state.active} <= {*state.order, ()},
        "an effect is malformed": not all(map(_is_effect, state.effects)),
        "a step is malformed": not all(
            len(step) == 2 and step[0] in NAME_OF and type(step[1]) is tuple
            for step in state.agenda
        ),
    }
    for fault in (fault for fault, found in faults.items() if found):
        raise ValueError(f"{fault}.")


def _is_effect(effect: object) -> bool:
    someone: Any = Combatant | None
    if not isinstance(effect, Effect):
        return False
    kinds: tuple[Any, ...] = (str, Combatant, str, someone, str, int, Clock | None, object)
    clock = zip(effect.clock or (), (kinds[0], someone, int), strict=False)
    return all(isinstance(*pair) for pair in (*zip(effect, kinds, strict=True), *clock))
