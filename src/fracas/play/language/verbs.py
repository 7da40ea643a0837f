"""The table of verbs, from which the parser, the help and the completion all read."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import get_annotations
from typing import NamedTuple, TypeVar, cast

from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.errors import MalformedError
from fracas.play.commands import Command
from fracas.play.live import Throw
from fracas.text import quote


@dataclass(frozen=True)
class Speaker:
    """Whoever typed a line, and the fight as they know it. This one is the GM."""

    state: State
    prompt: Choice | Throw | None
    #: Their last command, if the rules objected to it.
    refused: Command | None = None
    #: Whom they have picked to act.
    acting: Combatant | None = None

    def actor(self) -> Combatant | None:
        """Who acts if a line names nobody. None leaves that to the turn and to the action."""
        return self.acting

    def verbs(self) -> list[str]:
        """Those that they may use."""
        return list(VERBS)

    def require(self, kind: type[Command], actor: Combatant | None = None) -> None:
        """Refuse before the rest of a line is read, since its refusals could tell them secrets."""


Reader = Callable[[Speaker, str], Command]
R = TypeVar("R", bound=Reader)


class Verb(NamedTuple):
    usage: str
    about: str
    topic: str
    #: None for one that only looks, which the front end carries out.
    read: Reader | None = None
    #: Whether one with nothing to `read` is for the GM alone.
    gm: bool = False

    @property
    def makes(self) -> type[Command] | None:
        """The kind of command, from the annotation of what reads it."""
        return cast(type[Command], get_annotations(self.read)["return"]) if self.read else None


VERBS: dict[str, Verb] = {}
SHORT = {"n": "next", "u": "undo", "q": "quit", "exit": "quit", "?": "help", "s": "show"}
SHORT |= {"goals": "goal", "items": "item"}
#: The verbs that list what there is, when nothing follows them.
LISTS = ("conditions", "goal", "ground", "item")


def declare(
    usage: str, about: str, topic: str, read: Reader | None = None, *, gm: bool = False
) -> None:
    VERBS[usage.split(" ")[0]] = Verb(usage, about, topic, read, gm)


def verb(usage: str, about: str, topic: str) -> Callable[[R], R]:
    def register(read: R) -> R:
        declare(usage, about, topic, read)
        return read

    return register


def usage_error(name: str) -> MalformedError:
    return MalformedError(f"Write it as `{VERBS[name].usage}`.")


def nothing_after(name: str, rest: str) -> None:
    if rest:
        about = VERBS[name].about
        raise MalformedError(f"`{name}` takes nothing after it, but {quote(rest)} follows. {about}")
