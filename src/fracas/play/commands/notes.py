"""Commands that only write in the log."""

from fracas.dice.notation import parse
from fracas.dice.rolls import total
from fracas.play.commands.registry import command, usage_error
from fracas.play.live import Live
from fracas.play.telling.events import Noted, NotedPrivately


@command("note TEXT", "Write in the log: loot, clues, aftermath.", "The log")
def note(live: Live, rest: str) -> None:
    if not rest:
        raise usage_error("note")
    live.tell(Noted(f"Note: {rest}"))


@command("secret TEXT", "Write a note that the players never see.", "The log")
def secret(live: Live, rest: str) -> None:
    if not rest:
        raise usage_error("secret")
    live.tell(NotedPrivately(f"Secret: {rest}"))


@command("roll DICE", "Roll any dice into the log.", "The log")
def roll(live: Live, rest: str) -> None:
    if not rest:
        raise usage_error("roll")
    expression = parse(rest)
    live.roll(None, expression.label or "the table", total(str(expression)))
