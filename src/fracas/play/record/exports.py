"""A fight as Markdown, as Discord messages, and as JSON that can be imported."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from fracas.errors import unknown
from fracas.play.record.markdown import escaped, table
from fracas.play.record.upgrades import FORMAT
from fracas.play.session import Session
from fracas.play.telling.aliases import REAL_NAMES
from fracas.play.telling.audience import Audience
from fracas.play.telling.lists import effect_words, goal_rows, ground_rows, item_words
from fracas.play.telling.log import LogLine, read_log
from fracas.play.telling.views import CombatantView, View, view
from fracas.text import keyword, printable

FORMATS = ("markdown", "json", "discord")
#: Discord counts in UTF-16, and takes 2,000.
_MESSAGE = 1900
SECRETS = "This is the GM's edition. It holds secrets, so keep it from the players."


def export(session: Session, name: str, format: str, *, players: bool | None) -> str:
    """With no edition named, text for a channel is the players', and the rest is the GM's."""
    format = keyword(format)
    if format not in FORMATS:
        raise unknown("format called", format, FORMATS)
    if players is None:
        players = format == "discord"
    if format == "json" and not players:
        entries = [session.entry(n).model_dump() for n in range(session.version)]
        top = {"fracas": "fight", "warning": SECRETS, "format": FORMAT, "name": name}
        return json.dumps(top | {"entries": entries}, separators=(",", ":")) + "\n"
    if players:
        audience = Audience(session)
        shown, told = audience.view(), audience.log()
    else:
        shown, told = view(session.live, players=False), read_log(session.newest_first, REAL_NAMES)
    if format == "json":
        log = [asdict(line) for line in told]
        known = {"fracas": "players' log", "format": FORMAT, "view": asdict(shown), "log": log}
        return json.dumps(known, indent=2) + "\n"
    if format == "markdown":
        return "\n".join(_markdown(shown, told, players=players)) + "\n"
    return "\n\n".join(_messages(_discord(shown, told, players=players))) + "\n"


def _state_of(who: CombatantView, shown: View) -> list[str]:
    tracks = [
        f"{shown.terms[track]} {value}" + (f"/{who.full[track]}" if track in who.full else "")
        for track, value in who.tracks.items()
    ]
    state = ", ".join(tracks) or who.health
    status = "" if who.status in ("standing", state) else who.status
    more = [status, "absent" * who.absent, *effect_words(who, clocks=False), *item_words(who)]
    return [who.name, who.side, state, ", ".join(filter(None, more))]


def _situation(shown: View) -> list[str]:
    return [f"{head}. {text}" for head, text in (*goal_rows(shown), *ground_rows(shown))]


def _markdown(shown: View, told: list[LogLine], *, players: bool) -> Iterator[str]:
    yield from (f"# {escaped(shown.title)}", "")
    if not players:
        yield from (f"**{SECRETS}**", "")
    yield from notes(shown, told, "##")


def notes(shown: View, told: list[LogLine], heading: str) -> Iterator[str]:
    """The lines of Markdown under a fight's title. `heading` is the mark for each round's."""
    if shown.outcome:
        yield from (escaped(shown.outcome), "")
    for text in _situation(shown):
        yield from (escaped(text), "")
    cast = (_state_of(who, shown) for who in shown.combatants.values())
    yield table(("Name", "Side", "State", "Notes"), cast)
    yield ""
    yield from log_notes(told, heading)


def log_notes(told: list[LogLine], heading: str) -> Iterator[str]:
    for line in told:
        text = escaped(line.text)
        if line.kind == "RoundBegan":
            yield from ("", f"{heading} {text}", "")
        else:
            yield f"- **{text}**" if line.kind in ("TurnBegan", "Ended") else f"- {text}"


def _discord(shown: View, told: list[LogLine], *, players: bool) -> Iterator[str]:
    def safe(text: str, bold: bool = False) -> Iterator[str]:
        # Cut first, so that no escape is cut in two. The gap after @ stops a mention.
        for cut in textwrap.wrap(printable(text), _MESSAGE // 3, break_on_hyphens=False):
            piece = re.sub("(?<!/)@|@(?=everyone|here)", "@\u200b", escaped(cut))
            yield f"**{piece}**" if bold else piece

    if not players:
        yield f"**{SECRETS}**"
    yield from safe(shown.title, bold=True)
    for line in told:
        yield from safe(line.text, bold=line.kind in ("RoundBegan", "Ended"))
    for who in shown.combatants.values():
        name, _, *state = _state_of(who, shown)
        yield from safe(f"{name}: {', '.join(filter(None, state))}")
    for text in _situation(shown):
        yield from safe(text)


def _messages(lines: Iterable[str]) -> Iterator[str]:
    message = ""
    for line in filter(None, lines):
        if len(f"{message}\n{line}".encode("utf-16-le")) // 2 > _MESSAGE:
            yield message
            message = ""
        message = f"{message}\n{line}" if message else line
    yield message
