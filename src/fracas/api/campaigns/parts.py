"""The party that a campaign's parts have left, and the beginning of a next part."""

from typing import NamedTuple

from fracas.api.campaigns import copies
from fracas.api.fight import AUTOPILOT, Fight, seed_or_any
from fracas.api.kept.conditions import with_kept
from fracas.play.live import Live
from fracas.play.party import Party, party_after
from fracas.play.session import Session
from fracas.store import campaigns
from fracas.store.campaigns import NextPart, Part, Stored
from fracas.store.chains import name_after
from fracas.store.database import Database, SavedJournal


class Source(NamedTuple):
    """A party, and where a saved fight that it goes on to belongs."""

    party: Party
    #: None if it is from a fight that is not saved, or that its campaign has gone on from.
    next_part: NextPart | None
    #: Otherwise, a fight that the tactics play alone is only a trial, and joins no campaign.
    for_real: bool = False


def session_of(part: Part) -> Session:
    journal = SavedJournal(Database(), part.saved.name, fight=part.saved.id)
    journal.even_deleted = True
    return Session(journal, AUTOPILOT)


def left_at(session: Session, head: int | None) -> Live:
    """A mended database may have lost that entry."""
    return session.live if head is None or head >= session.version else session.at(head)


def source_of(fight: Fight) -> Source:
    """The party as a fight has it now, with any of its campaign who are not in that fight."""
    session = fight._session
    journal, live = session.journal, session.live
    if not isinstance(journal, SavedJournal) or journal.fight is None:
        return Source(party_after(live), None)
    name = name_after(live.state.setup.title)
    next_part = NextPart(journal.fight, session.version, session.last.head, name=name)
    campaign = None if live.between else fight.campaign
    stored = campaigns.find(campaign) if campaign else None
    earlier = _party_before(stored, stored.parts[journal.fight]) if stored else None
    joins = stored is None or _is_latest(stored, journal.fight)
    return Source(party_after(live, earlier), next_part if joins else None)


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
    party = None
    for earlier, later in zip(line[start:], line[start + 1 :], strict=False):
        party = party_after(left_at(session_of(earlier), later.head), party)
    return party


def begin_between(party: Party, title: str, next_part: NextPart) -> int:
    """Begin a time between fights. Returns its campaign's id."""
    setup, carried = party.between_fights(title)
    absent = ("absent", "left")

    def prepare(live: Live) -> None:
        carried.set_table(live)
        live.absent = {n for n, each in enumerate(party.characters) if each.attendance in absent}
        for who in live.state.cast:
            setup.rules.ready_outside(who)

    journal = SavedJournal(Database(), "between fights")
    journal.made = next_part.add
    Session.start(journal, AUTOPILOT, with_kept(setup)[0], seed_or_any(None), prepare, between=True)
    return begun(journal)


def begun(journal: SavedJournal) -> int:
    """Once a part is saved: the campaign's id. After a fight, a dated copy is made."""
    stored = campaigns.find(Database().find(journal.fight or 0).campaign or 0)
    before = stored.line_to(stored.present)[-2:-1]
    if not any(part.saved.between for part in before):
        copies.keep(stored)
    return stored.id
