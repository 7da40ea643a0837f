"""The routes for the players' screen and for seats. The link says which fight."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import StreamingResponse

from fracas.errors import IllegalError, StaleError, StorageError
from fracas.play.telling import pictures
from fracas.web import seats
from fracas.web.access import AnyLink, PlayersLink, TheHouse
from fracas.web.routes.replies import Format, exported, raw_json

router = APIRouter(tags=["The players' table"])


@router.get("/me")
def me(house: TheHouse, link: AnyLink) -> dict[str, str | bool]:
    """The `role` of this link, its `seat`, and whether other devices can join (`lan`)."""
    return {"role": link.role, "seat": link.seat, "lan": house.address is not None}


@router.get("/table", response_model=pictures.PublicPicture)
def look_on(house: TheHouse, link: PlayersLink) -> Response:
    with house.at_table(link.fight):
        return raw_json(house.room(link.fight).picture(link))


@router.get("/table/events", response_class=StreamingResponse)
def follow_along(house: TheHouse, link: PlayersLink) -> StreamingResponse:
    """Server-sent events: the picture, now and whenever it differs."""
    with house.at_table(link.fight):
        return StreamingResponse(house.stream(link.token, None), media_type="text/event-stream")


@router.get("/table/export", response_class=Response)
def export_for_players(house: TheHouse, link: PlayersLink, format: Format = "markdown") -> Response:
    return exported(house, link.fight, format, players=True)


@router.post("/table/commands", response_model=pictures.PublicPicture)
def play(house: TheHouse, link: PlayersLink, command: seats.SeatCommand) -> Response:
    """Act, answer or roll for the seat's own character."""
    with house.at_table(link.fight) as session:
        party = session.live.state.sides[0]
        who = next((w for w in party if w.name == link.seat and w.present), None)
        if who is None:
            raise HTTPException(403, "This link acts for nobody in this fight.")
        audience = house.room(link.fight).audience()
        if house.room(link.fight).public_picture(link.seat).version != command.version:
            raise StaleError("The fight has moved on since you last looked, so that was not done.")
        if not audience.current:
            raise IllegalError("Not now: wait for the GM.")
        try:
            session.do(seats.line_for(session, who, command))
        except StorageError:
            raise StorageError("The fight could not be saved. Tell the GM.") from None
        return raw_json(house.room(link.fight).picture(link))
