"""What every command has, and how one names a combatant."""

from collections.abc import Iterable
from inspect import get_annotations
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from fracas.engine.state import Combatant, State
from fracas.errors import MalformedError, unknown
from fracas.play import names
from fracas.play.live import Live
from fracas.text import half_width, plain, printable, tidy

MAX_TEXT = 2000


def _text(value: object) -> object:
    """A number or a truth value is taken as it would be typed."""
    return printable(tidy(plain(value))) if isinstance(value, str | int) else value


def _value(value: object) -> object:
    return half_width(text) if isinstance(text := _text(value), str) else text


Text = Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_text)]
#: Text that Fracas reads, so that the digits of a full-width keyboard count as digits.
Value = Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(_value, str | int | bool)]
Values = Annotated[dict[Value, Value], Field(max_length=100)]
#: A combatant's id, or their whole name.
Who = Text
Several = Annotated[list[Text], Field(max_length=500)]
OneOrMore = Annotated[list[Text], Field(min_length=1, max_length=500)]


class Command(BaseModel):
    """One input to a fight. The first field that it adds is the key by which it is known."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    overrule: bool = Field(default=False, description="Allow it though the rules object.")

    @classmethod
    def key(cls) -> str:
        return next(iter(get_annotations(cls)))

    def apply(self, live: Live) -> None:
        """Change the fight, or raise. The caller then throws `live` away."""
        raise NotImplementedError

    def label(self, live: Live) -> str:
        """What `undo` calls it. It is asked before the command is applied."""
        given = self.model_dump(exclude_defaults=True, exclude={"overrule"})
        known = dict(zip(live.state.setup.uids, map(str, live.state.cast), strict=True))

        def words(value: Any) -> str:
            if isinstance(value, dict):
                return " ".join(f"{key}={item}" for key, item in value.items())
            if isinstance(value, list | tuple):
                return ", ".join(map(words, value))
            return "" if value is True else known.get(value, plain(value))

        values = [given.pop("sides", ""), given.pop("targets", ""), *given.values()]
        return tidy(" ".join([self.key().replace("_", " "), *map(words, values)]))


def find(state: State, who: str) -> Combatant:
    if who in state.setup.uids and (found := state.cast[state.setup.uids.index(who)]).counted:
        return found
    if named := names.named(state, who):
        return named
    raise unknown("combatant called", who, map(str, state.counted()))


def find_all(state: State, several: Iterable[str]) -> list[Combatant]:
    found = [find(state, who) for who in several]
    if len(set(found)) < len(found):
        raise MalformedError("Someone is named twice.")
    return found


def uids(cast: Iterable[Combatant]) -> list[str]:
    return [who.uid for who in cast]


def whole_name(text: str, known: Iterable[str], what: str) -> str:
    """One of these names, in any case. Only the language takes the start of one."""
    known = list(known)
    if name := names.exact(text, known):
        return name
    raise unknown(what, text, known)
