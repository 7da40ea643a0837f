"""Who is asking. A token comes as `Authorization: Bearer`, or as `?token=` where no header can."""

from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request, Security
from fastapi.security import APIKeyQuery, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict

from fracas.store.links import Link
from fracas.web.house import House


class Body(BaseModel):
    """A request's JSON, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid")


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]


async def _link(
    house: TheHouse,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Security(HTTPBearer(auto_error=False))],
    query: Annotated[str | None, Security(APIKeyQuery(name="token", auto_error=False))],
) -> Link:
    link = house.links.find(bearer.credentials if bearer else query or "")
    if link is None:
        raise HTTPException(401, "This link does not open the table. Ask the GM for a new one.")
    return link


AnyLink = Annotated[Link, Depends(_link)]


async def gm_only(link: AnyLink) -> Link:
    if link.role != "gm":
        raise HTTPException(403, "That is for the GM.")
    return link


async def _players_only(link: AnyLink) -> Link:
    if link.role == "gm":
        raise HTTPException(403, "That takes the players' link or a seat's. The GM has /fights.")
    return link


GmLink = Annotated[Link, Depends(gm_only)]
PlayersLink = Annotated[Link, Depends(_players_only)]
FightId = Annotated[int, Path(ge=1, le=2**53)]
