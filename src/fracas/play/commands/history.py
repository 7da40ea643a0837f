"""Second thoughts. The session carries these out, since they work on the fight's record."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from fracas.errors import IllegalError, MalformedError
from fracas.play.commands.base import Command, Value, Who, find
from fracas.play.habits import question_named, read_choice
from fracas.play.live import Live, Passed
from fracas.text import suggest


class Undo(Command):
    """Take back the last input, or the whole of the last action with its rolls and answers."""

    undo: Literal["input", "action"]


class Redo(Command):
    """Bring back what was undone."""

    redo: Literal[True]


class Revision(Command):
    """The last input is run again, with the same dice but for one roll or aside."""

    def change(self, live: Live, passed: Sequence[Passed]) -> dict[str, str]:
        """The mark of the one among `passed` that is to differ, and its new value."""
        raise NotImplementedError


def _of(live: Live, actor: str | None, passed: Sequence[Passed]) -> list[Passed]:
    who = None if actor is None else find(live.state, actor)
    return [each for each in passed if who is None or each.who == who.id]


class Aside(Revision):
    """Answer an aside that the last input passed over."""

    aside: tuple[Value, Value] = Field(description="Its name, and the option.")
    actor: Who | None = None

    def change(self, live: Live, passed: Sequence[Passed]) -> dict[str, str]:
        rules, option = live.state.rules, self.aside[1]
        name = question_named(rules, self.aside[0])
        asides = [p for p in _of(live, self.actor, passed) if p.name == name and p.options]
        if not asides:
            raise IllegalError(
                f"The rules gave no chance for {name} in the last input. Say it with the action, "
                f"as `{name}=OPTION`, or have it put to you with `ask {name}`."
            )
        aside = asides[-1]
        if option:
            option = read_choice(rules, name, option)[1]
        elif len(aside.options) == 1:
            option = aside.options[0]
        if option not in aside.options:
            raise MalformedError(f"Write {name}=OPTION. {suggest('', aside.options)}")
        return {aside.mark: option}


class OverruleRoll(Revision):
    """Other dice for the last input's last roll, or for the `actor`'s last."""

    overrule_roll: Value
    actor: Who | None = None

    def change(self, live: Live, passed: Sequence[Passed]) -> dict[str, str]:
        if not self.overrule_roll:
            raise MalformedError("Give the faces or the total: `overrule roll [NAME:] DICE`.")
        rolls = [each for each in _of(live, self.actor, passed) if not each.options]
        if not rolls:
            whose = "" if self.actor is None else f" by {find(live.state, self.actor)}"
            raise IllegalError(f"The last input held no roll{whose}. `undo` back to one first.")
        return {rolls[-1].mark: self.overrule_roll}


class Typed(Command):
    """A line of the terminal's language, which stands for any other command."""

    line: str = Field(description="At a question, an empty one takes the suggestion or rolls.")
    all_dice: bool = Field(default=False, description="Refuse too few faces, if none is `_`.")
    actor: Who | None = Field(default=None, description="Who acts if the line names nobody.")
