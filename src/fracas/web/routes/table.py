"""The routes for the players' screen and for seats. The link says which fight."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import StreamingResponse

from fracas.api import links
from fracas.api.screens import PublicPicture
from fracas.web.access import AnyLink, PlayersLink, Server
from fracas.web.routes.commands import SeatCommand
from fracas.web.routes.links import purpose_of
from fracas.web.routes.replies import Format, exported, raw_json

router = APIRouter(tags=["The players' table"])


@router.get("/me")
def me(server: Server, link: AnyLink) -> dict[str, Any]:
    """This link's `role`, `seat` and `seats`, and whether other devices can join (`lan`)."""
    return asdict(purpose_of(server, link, players=True)) | {"lan": server.address is not None}


@router.get("/table", response_model=PublicPicture)
def look_on(server: Server, link: PlayersLink) -> Response:
    return raw_json(server.picture(link))


@router.get("/table/events", response_class=StreamingResponse)
def follow_along(server: Server, link: PlayersLink) -> StreamingResponse:
    """Server-sent events: the picture, now and whenever it differs."""
    with server.at_table(link.fight):
        return StreamingResponse(server.stream(link.token, None), media_type="text/event-stream")


@router.get("/table/export", response_class=Response)
def export_for_players(server: Server, link: PlayersLink, format: Format = "markdown") -> Response:
    return exported(server, link.fight, format, players=True)


@router.post("/table/commands", response_model=PublicPicture)
def play(server: Server, link: PlayersLink, given: SeatCommand) -> Response:
    """Act, answer or roll for the seat's own character."""
    with server.at_table(link.fight) as fight:
        if not links.seat_names(fight, link):
            raise HTTPException(403, "This link acts for nobody in this fight.")
        links.seat_of(fight, link).apply(given.model_extra or {}, version=given.version)
        return raw_json(server.open_fight(link.fight).picture(link))
