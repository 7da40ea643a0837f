"""Replies that the GM's routes and the players' share."""

from typing import Literal

from fastapi import Response

from fracas.web.state import ServerState

Format = Literal["markdown", "json", "discord"]
_MEDIA = {"markdown": "text/markdown", "json": "application/json", "discord": "text/plain"}


def raw_json(text: str) -> Response:
    return Response(text, media_type="application/json")


def exported(
    server: ServerState, number: int | None, format: str, players: bool | None
) -> Response:
    with server.at_table(number) as fight:
        text = fight.export(format, players=players)
    return Response(text, media_type=_MEDIA[format])
