"""Who is asking. A token comes as `Authorization: Bearer`, or as `?token=` where no header can."""

import logging
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request, Security
from fastapi.security import APIKeyQuery, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from fracas.api import links
from fracas.api.links import Link
from fracas.errors import StorageError
from fracas.web.state import ServerState


class Body(BaseModel):
    """A request's JSON, in which a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid")


async def _server(request: Request) -> ServerState:
    server: ServerState = request.app.state.server
    return server


Server = Annotated[ServerState, Depends(_server)]


def link_of(token: str) -> Link | None:
    try:
        return links.find(token)
    except StorageError as error:
        # Nobody is known to be the GM yet, and the cause names the GM's files.
        logging.getLogger("fracas").warning(error)
        raise StorageError(
            "The saved fights cannot be read. The window in which Fracas runs says why."
        ) from None


def _link(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Security(HTTPBearer(auto_error=False))],
    query: Annotated[str | None, Security(APIKeyQuery(name="token", auto_error=False))],
) -> Link:
    link = link_of(bearer.credentials if bearer else query or "")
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
Id = Annotated[int, Field(ge=1, le=2**53)]
