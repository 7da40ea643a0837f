"""Pending work as data: a step is a rule function and its arguments."""

from collections.abc import Callable
from typing import Any, TypeVar

from fracas.engine.state import Combatant

Rule = Callable[..., None]
Step = tuple[Rule, tuple[Any, ...]]
T = TypeVar("T", bound=Callable[..., Any])

BY_NAME: dict[str, Any] = {}
NAME_OF: dict[Any, str] = {}


class Saved:
    """A decorator that names a step function or a NamedTuple, so that a saved fight can hold it.

    The name is `owner.function`. It and the arguments are part of the saved format.
    Arguments are numbers, text, None, combatants, named things, and tuples of those.
    """

    def __init__(self, owner: str) -> None:
        self.owner = owner

    def __call__(self, thing: T) -> T:
        name = f"{self.owner}.{thing.__name__}"
        taken = BY_NAME.get(name)
        # The same definition may run again, as when its module is reloaded.
        if taken is not None and _where(taken) != _where(thing):
            raise TypeError(f"{name} is already defined in {taken.__module__}")
        BY_NAME[name] = thing
        NAME_OF[thing] = name
        return thing


def _where(thing: Any) -> tuple[str, str]:
    return thing.__module__, thing.__qualname__


saved = Saved("engine")


def named_in(value: object) -> list[Combatant]:
    """The combatants that a step or an argument holds."""
    found: list[Combatant] = []
    _gather((value,), found)
    return found


def _gather(values: tuple[object, ...], found: list[Combatant]) -> None:
    for value in values:
        if isinstance(value, Combatant):
            found.append(value)
        elif isinstance(value, tuple):
            _gather(value, found)
