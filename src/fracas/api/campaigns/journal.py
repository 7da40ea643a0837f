"""A campaign's notes, as one Markdown text."""

from collections.abc import Iterator
from datetime import datetime

from fracas.api.campaigns.parts import session_of
from fracas.api.fight import Fight
from fracas.play.record.exports import SECRETS, log_notes, notes
from fracas.play.record.markdown import escaped
from fracas.store.campaigns import Stored


def journal(stored: Stored, *, players: bool) -> str:
    """The parts that led to the present, less those that are deleted, and then the party."""
    return "\n".join(_lines(stored, players)).rstrip() + "\n"


def _lines(stored: Stored, players: bool) -> Iterator[str]:
    yield from (f"# {escaped(stored.name)}", "")
    if not players:
        yield from (f"**{SECRETS}**", "")
    was_between = False
    for part in (part for part in stored.line_to(stored.present) if not part.deleted):
        fight, saved = Fight(session_of(part)), part.saved
        told = fight.log(players=players)
        if not saved.between:
            # Players are not told when the GM last saved, which a secret input changes.
            when = datetime.fromisoformat(saved.saved)
            day = f" ({when.astimezone():%Y-%m-%d})" if when.year > 1970 and not players else ""
            yield from ("", f"## {escaped(saved.title)}{day}", "")
            yield from notes(fight.view(players=players), told, "###")
        elif told:
            yield from () if was_between else ("", "## Between fights", "")
            yield from log_notes(told, "###")
        was_between = saved.between and (was_between or bool(told))
        if saved.between and part is stored.present:
            yield from ("", "## The party now", "")
            yield from notes(fight.view(players=players), [], "###")
