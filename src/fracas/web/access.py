"""Who is asking. A token comes as `Authorization: Bearer`, or as `?token=` where no header can."""

import logging
from typing import Annotated

from fastapi import Depends, HTTPException, Path, Request, Security
from fastapi.security import APIKeyQuery, HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection

from fracas.api import links
from fracas.api.links import Link
from fracas.errors import StorageError
from fracas.web.state import ServerState

WRONG_LINK = "This link does not open the table. Ask the GM for a new one."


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


def token_of(connection: HTTPConnection) -> str:
    """The gate and the routes both ask this, so they cannot be shown different tokens."""
    scheme, bearer = get_authorization_scheme_param(connection.headers.get("authorization"))
    in_query = connection.query_params.get("token")
    if connection.scope["type"] == "websocket" and in_query is not None:
        return in_query
    return bearer if bearer and scheme.lower() == "bearer" else in_query or ""


def _link(
    request: Request,
    # These two are for the OpenAPI schema.
    _bearer: Annotated[object, Security(HTTPBearer(auto_error=False))],
    _query: Annotated[object, Security(APIKeyQuery(name="token", auto_error=False))],
) -> Link:
    link = link_of(token_of(request))
    if link is None:
        raise HTTPException(401, WRONG_LINK)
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
