"""The links that open the table in a browser: the GM's, the players', and the seats'."""

from collections.abc import Sequence

from fracas.api.fight import Fight, party_members
from fracas.api.saved import id_of
from fracas.api.seat import Seat
from fracas.errors import MalformedError
from fracas.play.telling.aliases import REAL_NAMES, unseen
from fracas.play.telling.pictures import is_playable
from fracas.store import links
from fracas.store.links import Link, Purpose, find, find_all, renew, roles

__all__ = [
    "Link",
    "find",
    "find_all",
    "gm_link",
    "of_fight",
    "players_link",
    "renew",
    "roles",
    "seat_link",
    "seat_names",
    "seat_of",
    "solo_link",
]


def gm_link() -> Link:
    return links.get([("gm", None, ())])[0]


def players_link(fight: int) -> Link:
    return links.get([("players", fight, ())])[0]


def seat_link(fight: Fight, characters: Sequence[str]) -> Link:
    """One link that acts for all these of the party, given by name."""
    cast = party_members(fight._session.live.state, characters)
    if not cast:
        raise MalformedError("Name at least one character for the seat.")
    return links.get([("seat", id_of(fight), tuple({who.uid for who in cast}))])[0]


def solo_link(fight: Fight) -> Link | None:
    """The seat's, if the fight was started for one player alone."""
    seat = fight.solo
    return links.get([("seat", id_of(fight), seat._uids)])[0] if seat else None


def of_fight(fight: Fight) -> list[Link]:
    """The players' link, a seat's for each of their characters, and any made for several."""
    number, party = id_of(fight), fight._session.live.state.sides[0]
    seats: list[tuple[str, ...]] = [(who.uid,) for who in party if is_playable(who)]
    seats += dict.fromkeys(link.seats for link in links.of_fight(number) if link.seats[1:])
    purposes: list[Purpose] = [("seat", number, ids) for ids in seats]
    return links.get([("players", number, ()), *purposes])


def seat_of(fight: Fight, link: Link) -> Seat:
    """A link may hold characters who are not in this fight, and the players' own holds none."""
    # An enemy who has the name of someone who stayed behind has their id too.
    secret = {who.uid for who in fight._session.live.state.cast if not who.player and unseen(who)}
    return Seat(fight._audience, [uid for uid in link.seats if uid not in secret])


def seat_names(fight: Fight, link: Link, *, players: bool = False) -> dict[str, str]:
    """By id, the name of each of the link's characters who is in this fight's party."""
    live = fight._session.live
    party = (who for who in live.state.sides[0] if who.counted and not who.member.npc)
    own = (who for who in party if who.uid in link.seats)
    return {ref.id: ref.name for ref in map((live.aliases if players else REAL_NAMES).own, own)}
