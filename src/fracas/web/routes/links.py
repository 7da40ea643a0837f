"""The GM's routes for sharing a fight with the players."""

import io
import ipaddress
from contextlib import suppress
from dataclasses import dataclass

import segno
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import Field

from fracas.api import links, saved
from fracas.api.campaigns import addresses
from fracas.api.links import Link
from fracas.text import listed
from fracas.web.access import AnyLink, Body, FightId, Server, gm_only
from fracas.web.public import arrived_at
from fracas.web.state import ServerState
from fracas.web.tokens import link_id, token_named

router = APIRouter(tags=["The players' links"])
_FOR_THE_GM = [Depends(gm_only)]


@dataclass
class Character:
    id: str
    name: str


@dataclass
class Purpose:
    role: str
    #: The present name of whoever it acts for, if anyone.
    seat: str
    seats: list[Character]


@dataclass
class Shared(Purpose):
    #: It stands for the token in a route's path, and opens nothing.
    id: str
    token: str
    url: str


class NewSeat(Body):
    characters: list[str] = Field(max_length=500, description="By name or id.")


def purpose_of(server: ServerState, link: Link, *, players: bool = False) -> Purpose:
    if not link.seats:
        return Purpose(link.role, "", [])
    with server.at_table(link.fight) as fight:
        names = links.seat_names(fight, link, players=players)
    seats = [Character(id, name) for id, name in names.items()]
    return Purpose(link.role, listed(names.values()) if names else "", seats)


def _came_by_network_address(request: Request) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(request.url.hostname or "")
        return not (address.is_loopback or address.is_unspecified)
    return False


def players_address(server: ServerState, request: Request) -> str | None:
    """On a machine with several addresses, the GM picks one by opening the table there."""
    if server.public:
        return server.public.origin
    own = f"http://{request.url.netloc}"
    return own if server.address and _came_by_network_address(request) else server.address


def _url(server: ServerState, request: Request, link: Link) -> str:
    if server.public and (link.role != "gm" or arrived_at(server.public, request.scope)):
        return server.public.link(link.token)
    base = link.role != "gm" and players_address(server, request)
    return f"{base or f'http://{request.url.netloc}'}/t/{link.token}"


def shared(server: ServerState, request: Request, link: Link) -> Shared:
    purpose = vars(purpose_of(server, link))
    return Shared(
        **purpose, id=link_id(link.token), token=link.token, url=_url(server, request, link)
    )


@router.get("/fights/{id}/links", dependencies=_FOR_THE_GM)
def list_links(server: Server, request: Request, id: FightId) -> list[Shared]:
    """The players' link, and a seat's for each of the party."""
    with server.at_table(id) as fight:
        found = links.of_fight(fight)
    campaign, address = saved.saved_fight(id).campaign, players_address(server, request)
    if campaign and address:
        addresses.note(campaign, address, only_first=True)
    return [shared(server, request, link) for link in found]


@router.post("/fights/{id}/links", dependencies=_FOR_THE_GM, status_code=201)
def link_for_several(server: Server, request: Request, id: FightId, seat: NewSeat) -> Shared:
    """One link that acts for all these of the party. Each keeps their own link too."""
    with server.at_table(id) as fight:
        link = links.seat_link(fight, seat.characters)
    return shared(server, request, link)


@router.get("/fights/{id}/solo", dependencies=_FOR_THE_GM)
def solo_link(server: Server, request: Request, id: FightId) -> Shared | None:
    """The seat's link, if the fight was started for one player alone."""
    with server.at_table(id) as fight:
        link = links.solo_link(fight)
    return shared(server, request, link) if link else None


@router.delete("/links/{link}", dependencies=_FOR_THE_GM)
def revoke(server: Server, request: Request, link: str) -> Shared:
    """End a link, the GM's own too, and get the one that takes its place."""
    new = links.renew(token_named(link))
    server.announce()
    return shared(server, request, new)


async def _own_or_gm(link: str, asker: AnyLink) -> None:
    if link not in (asker.token, link_id(asker.token)):
        await gm_only(asker)


@router.get("/links/{link}/qr", response_class=Response, dependencies=[Depends(_own_or_gm)])
def qr_code(server: Server, request: Request, link: str) -> Response:
    """For the GM, or for that link itself. It is named by its id or its token."""
    if (known := links.find(token_named(link))) is None:
        raise HTTPException(404, "There is no such link.")
    image, url = io.BytesIO(), _url(server, request, known)
    segno.make(url, micro=False).save(image, kind="svg", scale=5, border=3, light="#fff")
    return Response(image.getvalue(), media_type="image/svg+xml")
