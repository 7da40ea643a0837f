"""The table of commands, from which the parser, the help and the completion all read."""

from collections.abc import Callable
from typing import NamedTuple

from fracas.errors import MalformedError
from fracas.play.live import Live
from fracas.text import quote

Handler = Callable[[Live, str], None]


class Command(NamedTuple):
    usage: str
    about: str
    topic: str
    #: None for one that the session or the front end carries out.
    handler: Handler | None = None


COMMANDS: dict[str, Command] = {}
SHORT = {"n": "next", "u": "undo", "q": "quit", "exit": "quit", "?": "help", "s": "show"}


def declare(usage: str, about: str, topic: str, handler: Handler | None = None) -> None:
    COMMANDS[usage.split(" ")[0]] = Command(usage, about, topic, handler)


def command(usage: str, about: str, topic: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        declare(usage, about, topic, handler)
        return handler

    return register


def usage_error(name: str) -> MalformedError:
    return MalformedError(f"Write it as `{COMMANDS[name].usage}`.")


def nothing_after(name: str, rest: str) -> None:
    if rest:
        about = COMMANDS[name].about
        raise MalformedError(f"`{name}` takes nothing after it, but {quote(rest)} follows. {about}")


declare("undo", "Take back the last input. Its dice are kept.", "Mistakes")
declare("redo", "Bring back what was undone.", "Mistakes")
declare(
    "overrule [COMMAND | roll [NAME:] DICE]",
    "Allow what the rules refused, or change the last roll. `!COMMAND` is the same.",
    "Mistakes",
)
declare("show [NAME]", "The order and the choices, or one combatant's sheet.", "Looking")
declare("odds ACTION | all TARGET | DICE", "Exact odds, before you commit.", "Looking")
declare(
    "log [N | NAME | players]",
    "The last N lines, what NAME did, or what the players know.",
    "Looking",
)
declare("help [COMMAND]", "This list, or one command.", "Looking")
declare("quit", "Leave. The fight is already saved.", "Looking")
