"""The routes for the players' screen and for seats. The link says which fight."""

from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Response
from pydantic import ConfigDict

from fracas import Fight, Seat, open_campaign
from fracas.api import build, hands, links, saved
from fracas.api.screens import PublicPicture
from fracas.web.access import AnyLink, PlayersLink, Server
from fracas.web.routes.commands import SeatCommand
from fracas.web.routes.links import Purpose, purpose_of
from fracas.web.routes.replies import Format, exported, raw_json
from fracas.web.tokens import link_id

router = APIRouter(tags=["The players' table"])


@dataclass
class Me(Purpose):
    #: For the GM, the id of their own link, by which to revoke it.
    link_id: str | None
    #: Whether other devices on this network can join.
    lan: bool
    #: The address at which players join from afar, if there is one.
    public_url: str | None
    #: For the GM, on a build that is not compiled: that it is slow, and what to do.
    slow_build: str
    #: Whether it opens a part of a campaign, which has a journal.
    in_campaign: bool


@router.get("/me")
def me(server: Server, link: AnyLink) -> Me:
    """What this link is for."""
    purpose = purpose_of(server, link, players=True)
    slow = build.slowness() if link.role == "gm" else ""
    in_campaign = bool(link.fight and saved.saved_fight(link.fight).campaign)
    lan = server.address is not None
    public = server.public.origin if server.public else None
    own = link_id(link.token) if link.role == "gm" else None
    return Me(
        **vars(purpose),
        link_id=own,
        lan=lan,
        public_url=public,
        slow_build=slow,
        in_campaign=in_campaign,
    )


@router.get("/table", response_model=PublicPicture)
def look_on(server: Server, link: PlayersLink) -> Response:
    return raw_json(server.picture(link))


@router.get("/table/export", response_class=Response)
def export_for_players(server: Server, link: PlayersLink, format: Format = "markdown") -> Response:
    return exported(server, link.fight, format, players=True)


@router.get("/table/journal", response_class=Response)
def journal_for_players(link: PlayersLink) -> Response:
    """The players' edition of the campaign's journal."""
    campaign = saved.saved_fight(link.fight or 0).campaign
    if campaign is None:
        raise HTTPException(404, "This fight is not part of a campaign.")
    return Response(open_campaign(campaign).journal(players=True), media_type="text/markdown")


class Planned(hands.Act):
    """An action that may not be whole yet."""

    # FastAPI warns of a body whose model is built late.
    model_config = ConfigDict(defer_build=False)


def _seat(fight: Fight, link: PlayersLink) -> Seat:
    if not links.seat_names(fight, link):
        raise HTTPException(403, "This link acts for nobody in this fight.")
    return links.seat_of(fight, link)


@router.post("/table/preview")
def preview(server: Server, link: PlayersLink, command: Planned) -> hands.PreviewView:
    """What the roll of a seat's action would need, as far as its character can know."""
    with server.at_table(link.fight) as fight:
        return hands.seat_preview(_seat(fight, link), command)


@router.post("/table/commands", response_model=PublicPicture)
def play(server: Server, link: PlayersLink, given: SeatCommand) -> Response:
    """Act, answer or roll for the seat's own character."""
    with server.at_table(link.fight) as fight:
        _seat(fight, link).apply(given.model_extra or {}, version=given.version)
        return raw_json(server.open_fight(link.fight).picture(link))
