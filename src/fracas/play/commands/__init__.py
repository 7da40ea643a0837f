"""The commands: all that can be done to a fight, as values. As data, each is known by its key."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError

from fracas.errors import MalformedError, unknown
from fracas.play.commands import (
    acting,
    attendance,
    cast,
    edits,
    flow,
    habits,
    history,
    identity,
    items,
    joining,
    notes,
    situation,
    tags,
    wounds,
)
from fracas.play.commands.base import Command
from fracas.text import listed

__all__ = ["KINDS", "OF_A_FIGHT", "Command", "read_command"]

KINDS: tuple[type[Command], ...] = (
    *(history.Typed, acting.Act, acting.Answer, acting.Dice, history.Aside, acting.EndTurn),
    *(joining.SaveAction, joining.RemoveAction),
    *(history.Undo, history.Redo, history.OverruleRoll),
    *(flow.BreakOff, flow.Reorder, flow.EndFight, flow.EndScene, flow.Rest),
    *(wounds.Damage, wounds.Restore, edits.Edit, edits.Ruling, tags.Tag, tags.Untag),
    *(cast.Add, cast.Enter, cast.Leave, cast.MoveTo, cast.NewPlace),
    *(situation.Define, situation.Ground, situation.SetGoal, items.SetItem, items.HandOver),
    *(identity.Rename, identity.ChangeSide, attendance.Attend),
    *(habits.RealDice, habits.Auto, habits.Always, habits.Ask, habits.Forget),
    *(notes.Note, notes.Roll),
)
#: Those that would do nothing between fights, or nothing that lasts.
OF_A_FIGHT: tuple[type[Command], ...] = (
    *(acting.EndTurn, flow.Reorder, flow.EndFight, habits.Auto),
    *(cast.MoveTo, cast.NewPlace, situation.Ground, situation.SetGoal),
)


@cache
def _by_key() -> dict[str, type[Command]]:
    return {kind.key(): kind for kind in KINDS}


def read_command(data: Mapping[str, Any]) -> Command:
    """Keys that hold nothing are passed over, since a form sends those of every command."""
    if not isinstance(data, Mapping):
        raise MalformedError("A command is a mapping, such as {'action': 'axe', 'targets': [...]}.")
    given = {key: value for key, value in data.items() if value not in (None, [], {})}
    if given.get("end_turn") is False:
        del given["end_turn"]
    keys = [key for key in given if key in _by_key()]
    if len(keys) > 1:
        raise MalformedError(f"{listed(keys)} are each a command. Give one at a time.")
    if not keys:
        if not data or data.keys() & _by_key().keys():
            raise MalformedError("That holds no command. Give one, such as `action` or `line`.")
        raise unknown("command called", str(next(iter(data), "")), _by_key())
    kind = _by_key()[keys[0]]
    if issubclass(kind, habits.Habit | flow.Rest) and not given.keys() & {"targets", "sides"}:
        # A list that came out empty must not be taken for everyone.
        for key in (key for key in ("targets", "sides") if data.get(key) == []):
            raise MalformedError(f"That names nobody. If it is for them all, leave out `{key}`.")
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        fault = min(error.errors(), key=lambda fault: fault["type"] == "missing")
        key = str(fault["loc"][0])
        if fault["type"] in ("extra_forbidden", "invalid_key"):
            raise unknown(f"key of {keys[0]} called", key, kind.model_fields) from None
        raise MalformedError(f"{key}: {fault['msg']}.") from None
