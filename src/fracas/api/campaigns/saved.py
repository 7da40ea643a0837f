"""Making, finding and bringing back campaigns."""

from fracas.api.campaigns import copies, exports, views
from fracas.api.campaigns.campaign import Campaign
from fracas.api.campaigns.copies import DatedCopy
from fracas.api.campaigns.parts import begin_between, between_fights, source_of, usual_name
from fracas.api.campaigns.views import SavedCampaign
from fracas.api.encounter import Encounter
from fracas.api.fight import Fight
from fracas.api.kept.shelves import with_bestiary
from fracas.api.saved import fight_name, fights, resume
from fracas.errors import IllegalError, MalformedError
from fracas.files.decoding import decode
from fracas.play.carry import starting_state
from fracas.play.party import party_in
from fracas.store import campaigns as store
from fracas.store.campaigns import NextPart
from fracas.text import fold, quote


def new_campaign(source: Encounter | Fight | str | int, name: str | None = None) -> Campaign:
    """A campaign of an encounter's party, or of a fight's, which may be given by name or id.

    A saved fight becomes its first, with its links. If that is over, the party has gone on from it.
    """
    chosen = None if name is None else fight_name(name, "campaign")
    if isinstance(source, Encounter):
        ready = source if source._carried else with_bestiary(source)
        party, next_part = party_in(starting_state(ready._setup, ready._carried)), None
    else:
        fight = source if isinstance(source, Fight) else resume(source)
        party, next_part, _ = source_of(fight)
        if fight.campaign is not None:
            raise IllegalError(f"{party.title} is part of a campaign already.")
    if not party.characters:
        raise IllegalError(f"{party.title} has no party to make a campaign of.")
    title = chosen or usual_name(party)
    follows = next_part and next_part.follows
    if follows and (not fight._session.live.over or fight._session.live.prompt):
        return Campaign(store.around(follows, title, renumber=not chosen))
    first = (next_part or NextPart(None))._replace(
        name=title, chosen=bool(chosen), from_present=True
    )
    return Campaign(begin_between(between_fights(party, title), first))


def open_campaign(name: str | int) -> Campaign:
    """By name, or by the `id` that `campaigns` lists."""
    return Campaign(store.find(name).id)


def is_campaign(name: str) -> bool:
    """For a name that may also be a fight's. One that is both is refused."""
    found = any(fold(own.name) == fold(name) for own in store.listing())
    if found and any(fold(own.name) == fold(name) for own in fights()):
        raise MalformedError(
            f"Both a campaign and a fight are called {quote(name)}. Rename one of them."
        )
    return found


def campaigns(*, deleted: bool = False) -> list[SavedCampaign]:
    """The campaigns, or else those that were `deleted`; the latest played first."""
    return [views.listed(stored) for stored in store.listing(deleted=deleted)]


def import_campaign(text: str | bytes, *, name: str | None = None) -> Campaign:
    """Save a campaign from its export, with links of its own. A taken name gets a number."""
    text = decode(text, "the export")[0] if isinstance(text, bytes) else text
    return Campaign(exports.bring_in(text, name=name))


def restore_campaign(id: int) -> Campaign:
    """Bring back one of `campaigns(deleted=True)`. A name that has been taken gets a number."""
    store.restore(id)
    return Campaign(id)


def dated_copies() -> list[DatedCopy]:
    """Those that Fracas has made of every campaign, the latest first."""
    return copies.listing()


def restore_copy(id: str) -> Campaign:
    """Open one of the `dated_copies` as a campaign beside the present one, which stays as it is.

    The two share the players' links, which open whichever was played last.
    """
    return Campaign(copies.restore(id))
