"""The loop that runs a fight in the terminal, from a prompt or from standard input."""

import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import fracas
from fracas import AmbiguousError, Fight, FracasError, LogLine, MalformedError, StaleError
from fracas.cli.show import charts
from fracas.cli.show.output import held, say
from fracas.cli.table import screen
from fracas.dice.notation import starts_like_dice
from fracas.play.language import names
from fracas.play.language.lines import verb_in
from fracas.play.language.moves import narrowed, split_actor, whole_number
from fracas.text import tidy

_LINES_ON_RESUME = 12
_LOOKING = ("show", "odds", "log", "help")
#: Reads a line, given the prompt and text to start from. Raises EOFError at the end.
Reader = Callable[[str, str], str]


class Terminal:
    """Shows a fight as text."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.turn: object = None
        self.choices = ""

    def greet(self, resumed: bool) -> None:
        lines = self.fight.log(last=_LINES_ON_RESUME if resumed else None)
        say(f"{self.fight.view().title}: saved as {self.fight.name} after every input.", "bold")
        self.changed(lines)

    def echo(self, prompt: str, line: str) -> None:
        say(prompt + line, "bold")

    def idle(self) -> None:
        """The line was empty, or a comment."""

    def changed(self, lines: Sequence[LogLine]) -> None:
        screen.show_lines(lines)
        view = self.fight.view()
        rows = view.combatants.values()
        turn = (view.round, view.outcome, [(who.name, who.active) for who in rows])
        choices = held(lambda: screen.show_choices(self.fight))
        if turn != self.turn and (view.round or view.outcome):
            screen.show_order(self.fight)
        # A note or a tag leaves the choices as they stand on the screen.
        if (turn, choices) != (self.turn, self.choices) or view.prompt:
            sys.stdout.write(choices)
        self.turn, self.choices = turn, choices

    def refused(self, error: FracasError, place: str, readings: Sequence[str]) -> None:
        say(f"{place}{error}", "yellow", error=True)
        for number, reading in enumerate(readings, 1):
            say(f"  {number}  {reading}", error=True)
        if readings:
            say("Type a number, or anything else to go on.", "dim", error=True)
        self.after_refusal(error, readings)

    def after_refusal(self, error: FracasError, readings: Sequence[str]) -> None:
        if isinstance(error, StaleError):
            self.changed(self.fight.log(last=_LINES_ON_RESUME))

    def look(self, word: str, rest: str) -> None:
        fight = self.fight
        if word == "help":
            screen.show_help(fight, rest)
        elif word == "log":
            screen.show_lines(_log(fight, rest))
        elif word == "odds" and rest:
            self.odds(rest)
        elif word == "show" and rest:
            screen.show_sheet(fight, rest)
        else:
            screen.show_order(fight)
            screen.show_choices(fight)

    def odds(self, line: str) -> None:
        if dice := _dice_odds(self.fight, line):
            charts.show_dice_odds(dice)
            return
        if found := _survey(self.fight, line):
            charts.show_survey(found, self.fight.view().terms)
            return
        fixed = dict(re.findall(r"(\w+)=(\S+)", line))

        def ask(also: dict[str, str]) -> fracas.Odds:
            bare = re.sub(r" (\w+)=\S+", lambda m: "" if m[1] in also else m[0], line)
            return self.fight.odds(" ".join([bare, *(f"{k}={v}" for k, v in also.items())]))

        charts.show_odds(line, ask, self.fight.view().terms, fixed)

    def part(self) -> None:
        name = self.fight.name or ""
        quoted = name if re.fullmatch(r"[\w.-]+", name) else json.dumps(name, ensure_ascii=False)
        command = os.environ.get("FRACAS_COMMAND", "fracas")
        say(f"Saved. To come back: {command} resume {quoted}", "dim")


class JsonTerminal(Terminal):
    """Answers each input with one line of JSON."""

    def send(self, **data: Any) -> None:
        print(json.dumps(data), flush=True)

    def greet(self, resumed: bool) -> None:
        self.changed(self.fight.log())

    def echo(self, prompt: str, line: str) -> None:
        """JSON holds answers only."""

    def idle(self) -> None:
        self.changed([])

    def changed(self, lines: Sequence[LogLine], **more: Any) -> None:
        fight = self.fight
        told, view = [asdict(line) for line in lines], asdict(fight.view())
        self.send(**more, name=fight.name, version=fight.version, log=told, view=view)

    def after_refusal(self, error: FracasError, readings: Sequence[str]) -> None:
        """One line too many would leave a program reading each answer an input late."""
        refusal = {"error": str(error), "readings": list(readings)}
        if isinstance(error, StaleError):
            self.changed(self.fight.log(last=_LINES_ON_RESUME), **refusal)
        else:
            self.send(**refusal)

    def look(self, word: str, rest: str) -> None:
        fight = self.fight
        if word == "odds" and rest:
            odds = _dice_odds(fight, rest) or _survey(fight, rest) or fight.odds(rest)
            self.send(odds=odds.to_json())
        elif word == "show" and rest:
            who = names.combatant(fight._session.live.state, rest)
            self.changed([], sheet={"name": who.name, **who.sheet.data()})
        elif word == "help":
            self.changed([], help=held(lambda: screen.show_help(fight, rest)))
        else:
            self.changed(_log(fight, rest) if word == "log" else [])

    def part(self) -> None:
        """JSON holds answers only."""


def _log(fight: Fight, rest: str) -> list[LogLine]:
    if rest.casefold() == "players":
        return fight.log(players=True)
    if rest and not rest.isdecimal():
        return fight.log(by=rest)
    return fight.log(last=whole_number(rest, "log", 1, 10**6) if rest else None)


def _survey(fight: Fight, line: str) -> fracas.Survey | None:
    """The odds of a line such as `all TARGET`."""
    state = fight._session.live.state
    actor, text = split_actor(state, line, exactly=False)
    word, _, target = text.partition(" ")
    if word.casefold() not in charts.SURVEY_WORDS:
        return None
    return fight.survey(target, actor.name if actor else None)


def _dice_odds(fight: Fight, line: str) -> fracas.DiceOdds | None:
    """The odds of a line that is dice and not an action."""
    if not starts_like_dice(line):
        return None
    try:
        fight.odds(line, budget=0)
    except MalformedError:
        # An action's number starts like dice too, and its mistake is not one in dice.
        if not re.match(r"[0-9]+(?:$| (?!vs\b)[^\W\d](?![0-9]))", line):
            return fracas.dice_odds(line)
    except FracasError:
        pass
    return None


def _piped_line() -> str:
    """A script of commands is most likely UTF-8, whatever the machine's own code page is."""
    raw = sys.stdin.buffer.readline()
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode(sys.stdin.encoding, "replace")


def _reader(terminal: Terminal) -> Reader:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from fracas.cli.table.completion import prompter

        return prompter(terminal.fight)

    def read(prompt: str, kept: str) -> str:
        line = _piped_line()
        if not line:
            raise EOFError
        line = tidy(line.removeprefix("\ufeff"))
        terminal.echo(prompt, line)
        return line

    return read


def run(fight: Fight, *, resumed: bool, as_json: bool, ask: bool) -> None:
    """Play until `quit` or the end of input. Without `ask`, only show what has happened."""
    terminal = JsonTerminal(fight) if as_json else Terminal(fight)
    for warning in fight.warnings if resumed else ():
        say(f"Warning: {warning}", "yellow", error=True)
    terminal.greet(resumed)
    if ask and sys.stdin is not None:
        _converse(terminal, _reader(terminal))
    terminal.part()


def _converse(terminal: Terminal, read: Reader) -> None:
    fight = terminal.fight
    readings: Sequence[str] = ()
    kept, number = "", 0
    while True:
        view = fight.view()
        speaker = (view.prompt.who or view.terms["gm"]) if view.prompt else view.actor
        start, kept, offered, readings = kept, "", readings, ()
        number, word = number + 1, ""
        try:
            line = narrowed(tidy(read(f"{speaker or ''}> ", start)))
            if line in map(str, range(1, len(offered) + 1)):
                line = offered[int(line) - 1]
            word, rest = verb_in(fight._session.speaker(), line)
            if word == "quit":
                return
            if word in _LOOKING:
                fight.refresh()
                terminal.look(word, rest)
            elif not line.startswith("# ") and (line or view.prompt):
                terminal.changed(fight.do(line))
            elif fight.refresh():
                terminal.changed(fight.log(last=_LINES_ON_RESUME))
            else:
                terminal.idle()
        except EOFError:
            return
        except KeyboardInterrupt:
            say("Type `quit` to leave. The fight is saved.", "dim", error=True)
            if not sys.stdin.isatty():
                raise
        except FracasError as error:
            readings = error.readings if isinstance(error, AmbiguousError) else ()
            if word in _LOOKING:
                readings = [f"{word} {reading}" for reading in readings]
            if isinstance(error, StaleError):
                fight.refresh()
            terminal.refused(error, "" if sys.stdin.isatty() else f"Line {number}: ", readings)
            if isinstance(error, MalformedError) and view.prompt and view.prompt.dice:
                kept = line
