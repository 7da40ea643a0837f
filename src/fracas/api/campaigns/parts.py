"""The party that a campaign's parts have left, and the beginning of a next part."""

from functools import lru_cache
from typing import NamedTuple

from fracas.api.campaigns import copies
from fracas.api.fight import AUTOPILOT, Fight, seed_or_any
from fracas.api.kept.conditions import with_kept
from fracas.play.live import Live
from fracas.play.party import Party, party_after
from fracas.play.record.journal import MemoryJournal
from fracas.play.session import Session, summary
from fracas.store import campaigns
from fracas.store.campaigns import NextPart, Part, Stored
from fracas.store.database import Database, SavedJournal
from fracas.store.names import name_after


class Source(NamedTuple):
    """A party, and where a saved fight that it goes on to belongs."""

    party: Party
    #: None if it is from a fight that is not saved, or that its campaign has gone on from.
    next_part: NextPart | None
    #: Otherwise, a fight that the tactics play alone is only a trial, and joins no campaign.
    for_real: bool = False


def session_of(part: Part) -> Session:
    return Session(part.journal(), AUTOPILOT)


def left_at(session: Session, head: int | None) -> Live:
    """A mended database may have lost that entry."""
    if head is None or head >= session.version:
        return session.live
    return session.at(session.entry(head).head)


def source_of(fight: Fight) -> Source:
    """The party as a fight has it now, with any of its campaign who are not in that fight."""
    session = fight._session
    journal, live = session.journal, session.live
    if not isinstance(journal, SavedJournal) or journal.fight is None:
        return Source(party_after(live), None)
    campaign = None if live.between else fight.campaign
    stored = campaigns.find(campaign) if campaign else None
    earlier = _party_before(stored, stored.parts[journal.fight]) if stored else None
    joins = stored is None or _is_latest(stored, journal.fight)
    party = party_after(live, earlier)
    next_part = NextPart(journal.fight, session.version, session.last.head, name=usual_name(party))
    return Source(party, next_part if joins else None)


def usual_name(party: Party) -> str:
    return name_after([own.member.name for own in party.characters if own.attendance == "present"])


def _is_latest(stored: Stored, fight: int) -> bool:
    """Whether nothing is lost by going on from it: all that follows is a fight begun by mistake."""
    line = [part for part in stored.line_to(stored.present) if not part.deleted]
    later = [part for part in line if part.saved.id > fight]
    if later and later[0].saved.between and later[0].follows == fight:
        untouched = session_of(later[0]).last.head == 0
        later = later[1:] if untouched else later
    return stored.parts[fight] in line and not any(part.saved.over for part in later)


def _party_before(stored: Stored, part: Part) -> Party | None:
    """The time between fights holds the whole party, so nothing before the latest is read."""
    line = stored.line_to(part)
    start = max((n for n, each in enumerate(line[:-1]) if each.saved.between), default=0)
    return _party_through(stored.key, tuple(line[start:-1]), part.head)


@lru_cache(maxsize=8)
def _party_through(_key: str, line: tuple[Part, ...], head: int | None) -> Party | None:
    """Every look at a fight asks this. A part says when it was saved, so no answer goes stale."""
    party, heads = None, [*(part.head for part in line[1:]), head]
    for part, left in zip(line, heads, strict=False):
        party = party_after(left_at(session_of(part), left), party)
    return party


def between_fights(party: Party, title: str) -> Fight:
    """A time between fights that is not saved yet, so that a refused input leaves no trace."""
    setup, carried = party.between_fights(title)
    absent = ("absent", "left")

    def prepare(live: Live) -> None:
        carried.set_table(live)
        live.absent = {n for n, each in enumerate(party.characters) if each.attendance in absent}
        for who in live.state.cast:
            setup.rules.ready_outside(who)

    setup, seed = with_kept(setup)[0], seed_or_any(None)
    return Fight(Session.start(MemoryJournal(), AUTOPILOT, setup, seed, prepare, between=True))


def begin_between(between: Fight, next_part: NextPart) -> int:
    """Save it as the next part, with any input that it has had. Returns its campaign's id."""
    session, journal = between._session, SavedJournal(Database(), "between fights")
    journal.made = next_part.add
    texts = [session.journal.read(number) for number in range(session.version)]
    journal.write(0, texts, summary(session.live))
    return begun(journal)


def begun(journal: SavedJournal) -> int:
    """Once a part is saved: the campaign's id. After a fight, a dated copy is made."""
    stored = campaigns.find(Database().find(journal.fight or 0).campaign or 0)
    before = stored.line_to(stored.present)[-2:-1]
    if not any(part.saved.between for part in before):
        copies.keep(stored)
    return stored.id
