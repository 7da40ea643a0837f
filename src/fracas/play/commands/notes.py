"""Commands that only write in the log."""

from dataclasses import replace

from pydantic import Field

from fracas.dice.expressions import Expression
from fracas.dice.notation import parse
from fracas.dice.readings import reading
from fracas.dice.rolls import Total
from fracas.play.commands.base import Command, Text, Value
from fracas.play.live import Live
from fracas.play.telling.events import Noted, NotedPrivately


class Note(Command):
    """Write in the log."""

    note: Text = Field(min_length=1)
    secret: bool = False

    def apply(self, live: Live) -> None:
        secret = NotedPrivately(f"Secret: {self.note}")
        live.tell(secret if self.secret else Noted(f"Note: {self.note}"))


class Roll(Command):
    """Roll any dice into the log."""

    roll: Value

    def apply(self, live: Live) -> None:
        roll_into_log(live, parse(self.roll), "the table")


def roll_into_log(live: Live, expression: Expression, purpose: str) -> int:
    """Say how the dice were read, and roll them. Returns the total of all their rolls."""
    if words := reading(expression):
        live.tell(NotedPrivately(words))
    one = Total(replace(expression, times=1))
    return sum(live.roll(None, expression.label or purpose, one) for _ in range(expression.times))
