"""The GM's routes for sharing a fight with the players."""

import io
from dataclasses import dataclass

import segno
from fastapi import APIRouter, Depends, HTTPException, Request, Response

from fracas.store.links import Link
from fracas.web.access import FightId, TheHouse, gm_only
from fracas.web.house import House

router = APIRouter(dependencies=[Depends(gm_only)], tags=["The players' links"])


@dataclass
class Shared:
    token: str
    role: str
    seat: str
    url: str


def _shared(house: House, request: Request, link: Link) -> Shared:
    base = (link.role != "gm" and house.address) or f"http://{request.url.netloc}"
    return Shared(link.token, link.role, link.seat, f"{base}/t/{link.token}")


@router.get("/fights/{id}/links")
def links(house: TheHouse, request: Request, id: FightId) -> list[Shared]:
    """The players' link, and a seat's for each of the party."""
    with house.at_table(id) as session:
        seats = [who.name for who in session.live.state.sides[0] if who.present]
        found = [house.links.get("players", id), *(house.links.get("seat", id, s) for s in seats)]
    return [_shared(house, request, link) for link in found]


def _known(house: House, token: str) -> Link:
    if link := house.links.find(token):
        return link
    raise HTTPException(404, "There is no such link.")


@router.delete("/links/{link}")
def revoke(house: TheHouse, request: Request, link: str) -> Shared:
    """End a link, the GM's own too, and get the one that takes its place."""
    old = _known(house, link)
    house.links.revoke(old)
    house.announce()
    return _shared(house, request, house.links.get(*old[1:]))


@router.get("/links/{link}/qr", response_class=Response)
def qr_code(house: TheHouse, request: Request, link: str) -> Response:
    image = io.BytesIO()
    url = _shared(house, request, _known(house, link)).url
    segno.make(url, micro=False).save(image, kind="svg", scale=5, border=3, light="#fff")
    return Response(image.getvalue(), media_type="image/svg+xml")
