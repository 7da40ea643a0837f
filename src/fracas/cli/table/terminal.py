"""The loop that runs a fight in the terminal, from a prompt or from standard input."""

import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from fracas import (
    AmbiguousError,
    DiceOdds,
    Fight,
    FracasError,
    LogLine,
    MalformedError,
    Odds,
    Review,
    StaleError,
    Survey,
    open_campaign,
)
from fracas.api.lists import LISTS
from fracas.api.viewpoints import Viewpoint, viewpoint_of
from fracas.cli.commands.running import watched
from fracas.cli.show import charts
from fracas.cli.show.output import grid, held, say, styled
from fracas.cli.show.reviews import show_review
from fracas.cli.table import chances, reference, screen
from fracas.text import tidy

_LINES_ON_RESUME = 12
#: Reads a line, given the prompt and text to start from. Raises EOFError at the end.
Reader = Callable[[str, str], str]


class Terminal:
    """Shows a fight as text."""

    def __init__(self, point: Viewpoint) -> None:
        self.point = point
        self.turn: object = None
        self.choices = ""
        #: Only the GM has them, and only at a prompt.
        self.chances: chances.LiveChances | None = None

    def greet(self, resumed: bool) -> None:
        lines = self.point.log(last=_LINES_ON_RESUME if resumed else None)
        view = self.point.view()
        saved = "between fights, and saved" if view.between else f"saved as {self.point.name}"
        say(f"{view.title}: {saved} after every input.", "bold")
        self.changed(lines)

    def echo(self, prompt: str, line: str) -> None:
        say(prompt + line, "bold")

    def idle(self) -> None:
        """The line was empty, or a comment."""

    def changed(self, lines: Sequence[LogLine]) -> None:
        screen.show_lines(lines)
        view = self.point.view()
        rows = view.combatants.values()
        order = [(who.name, who.active, who.absent) for who in rows]
        turn = (view.round, view.outcome, order, view.goals, view.ground)
        choices = held(lambda: screen.show_choices(self.point))
        if turn != self.turn and (view.round or view.outcome or view.between):
            screen.show_order(self.point)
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
            self.changed(self.point.log(last=_LINES_ON_RESUME))

    def look(self, word: str, rest: str) -> None:
        point = self.point
        if word == "help":
            reference.show_help(point, rest)
        elif word in LISTS:
            grid([styled(head, "bold"), text] for head, text in point.listing(word, rest))
        elif word == "log":
            screen.show_lines(point.log_asked(rest))
        elif word == "odds" and rest:
            self.odds(rest)
        elif word == "chances" and self.chances:
            self.chances.ask(rest)
        elif word == "chances":
            chances.show_chances(chances.at_once(point, rest))
        elif word == "show" and rest:
            reference.show_sheet(point, rest)
        elif word == "review" and point.gm:
            show_review(_review_of(point.gm))
            say(f"For your notes: {self._command('export')} notes.md --review", "dim")
        else:
            screen.show_order(point)
            screen.show_choices(point)

    def odds(self, line: str) -> None:
        terms, fixed = self.point.view().terms, dict(re.findall(r"(\w+)=(\S+)", line))

        def ask(also: dict[str, str]) -> Odds:
            bare = re.sub(r" (\w+)=\S+", lambda m: "" if m[1] in also else m[0], line)
            return self.point.action_odds(" ".join([bare, *(f"{k}={v}" for k, v in also.items())]))

        match self.point.odds(line):
            case DiceOdds() as dice:
                charts.show_dice_odds(dice)
            case Survey() as survey:
                charts.show_survey(survey, terms)
            case None:
                charts.show_odds(line, ask, terms, fixed)

    def part(self) -> None:
        try:
            self.point.refresh()
        except FracasError as error:  # As when it was deleted elsewhere.
            say(str(error), "yellow", error=True)
            return
        campaign = self.point.gm and self.point.gm.campaign
        if campaign:
            command = self._command("campaign play", open_campaign(campaign).name)
            say(f"Saved. To go on with the campaign: {command}", "dim")
        else:
            say(f"Saved. To come back: {self._command('resume')}", "dim")

    def _command(self, verb: str, name: str = "") -> str:
        name = name or self.point.name or ""
        quoted = name if re.fullmatch(r"[\w.-]+", name) else json.dumps(name, ensure_ascii=False)
        return f"{os.environ.get('FRACAS_COMMAND', 'fracas')} {verb} {quoted}"


class JsonTerminal(Terminal):
    """Answers each input with one line of JSON."""

    def send(self, **data: Any) -> None:
        print(json.dumps(data), flush=True)

    def greet(self, resumed: bool) -> None:
        self.changed(self.point.log())

    def echo(self, prompt: str, line: str) -> None:
        """JSON holds answers only."""

    def idle(self) -> None:
        self.changed([])

    def changed(self, lines: Sequence[LogLine], **more: Any) -> None:
        point = self.point
        told, view = [asdict(line) for line in lines], asdict(point.view())
        self.send(**more, name=point.name, version=point.version(), log=told, view=view)

    def after_refusal(self, error: FracasError, readings: Sequence[str]) -> None:
        """One line too many would leave a program reading each answer an input late."""
        refusal = {"error": str(error), "readings": list(readings)}
        if isinstance(error, StaleError):
            self.changed(self.point.log(last=_LINES_ON_RESUME), **refusal)
        else:
            self.send(**refusal)

    def look(self, word: str, rest: str) -> None:
        point = self.point
        if word == "odds" and rest:
            self.send(odds=(point.odds(rest) or point.action_odds(rest)).to_json())
        elif word == "chances":
            self.send(chances=chances.at_once(point, rest).to_json())
        elif word == "show" and rest:
            name = point.find(rest)
            sheet = point.sheet(name)
            self.changed([], sheet={"name": name, **(sheet.given if sheet else {})})
        elif word in LISTS:
            self.changed([], listed=point.listing(word, rest))
        elif word == "review" and point.gm:
            self.changed([], review=_review_of(point.gm).to_json())
        elif word == "help":
            self.changed([], help=held(lambda: reference.show_help(point, rest)))
        else:
            self.changed(point.log_asked(rest) if word == "log" else [])

    def part(self) -> None:
        """JSON holds answers only."""


def _review_of(fight: Fight) -> Review:
    with watched() as watch:
        return fight.review(jobs=None, **watch)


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

        point = terminal.point
        terminal.chances = chances.LiveChances(point, point.gm) if point.gm else None
        return prompter(point, terminal.chances)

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
    point = viewpoint_of(fight)
    terminal = JsonTerminal(point) if as_json else Terminal(point)
    for warning in point.gm.warnings if resumed and point.gm else ():
        say(f"Warning: {warning}", "yellow", error=True)
    terminal.greet(resumed)
    if ask and sys.stdin is not None:
        try:
            _converse(terminal, _reader(terminal))
        finally:
            if terminal.chances:
                terminal.chances.watch.close()
    terminal.part()


def _converse(terminal: Terminal, read: Reader) -> None:
    point = terminal.point
    readings: Sequence[str] = ()
    kept, number = "", 0
    while True:
        view = point.view()
        speaker = (view.prompt.who or view.terms["gm"]) if view.prompt else point.actor()
        start, kept, offered, readings = kept, "", readings, ()
        number, word, line = number + 1, "", ""
        try:
            word, line = point.read(read(f"{speaker or ''}> ", start))
            if not word and line in map(str, range(1, len(offered) + 1)):
                word, line = point.read(offered[int(line) - 1])
            if word == "quit":
                return
            if word:
                point.refresh()
                terminal.look(word, line)
            elif not line.startswith("# ") and (line or view.prompt):
                terminal.changed(point.do(line))
            elif point.refresh():
                terminal.changed(point.log(last=_LINES_ON_RESUME))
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
            if word:
                readings = [f"{word} {reading}" for reading in readings]
            if isinstance(error, StaleError):
                point.refresh()
            terminal.refused(error, "" if sys.stdin.isatty() else f"Line {number}: ", readings)
            if isinstance(error, MalformedError) and view.prompt and view.prompt.dice:
                kept = f"{word} {line}".strip()
