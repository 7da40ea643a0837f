"""The GM's commands. Importing the modules fills the table."""

from fracas.play.commands import cast, edits, flow, habits, notes, tags, wounds
from fracas.play.commands.registry import COMMANDS, SHORT, Command

__all__ = [
    "COMMANDS",
    "SHORT",
    "Command",
    "cast",
    "edits",
    "flow",
    "habits",
    "notes",
    "tags",
    "wounds",
]
