"""The arguments and flags that several commands share."""

import json
import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

import fracas
from fracas.errors import MalformedError
from fracas.text import keyword, quote

if TYPE_CHECKING:
    from fracas import Encounter

File = Annotated[str, typer.Argument(metavar="FILE", help="An encounter file, or example:NAME.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int | None, typer.Option(help="Get the same dice again.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[WHO=]NAME",
        help="smart, simple or random; add weakest, dangerous, spread or flee 25%.",
    ),
]
Rulings = Annotated[
    list[str] | None, typer.Option("--ruling", metavar="NAME=VALUE", help="Change a ruling.")
]
Choices = Annotated[
    list[str] | None,
    typer.Option("--choose", metavar="QUESTION=OPTION", help="Whoever is asked answers so."),
]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or ():
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and value):
            raise MalformedError(f"{flag} takes NAME=VALUE, not {quote(pair)}.")
        if found.setdefault(keyword(name), value) != value:
            raise MalformedError(f"{flag} gives {quote(name)} two values.")
    return found


def load(file: str, rulings: list[str] | None) -> "Encounter":
    return fracas.load(file, rulings=pairs("--ruling", rulings))


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def by_whom(tactics: list[str] | None) -> dict[str, str]:
    """`simple` is for everyone, and `Goblin=simple` for a side, a kind or one combatant."""
    given = {}
    for text in tactics or ():
        who, _, style = re.sub(r"(?i)\bflee *=", "flee ", text).rpartition("=")
        given[who.strip() or "*"] = style
    return given
