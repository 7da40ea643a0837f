"""The arguments and flags that several commands share."""

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer

import fracas
from fracas.errors import MalformedError, unknown
from fracas.text import fold, keyword, quote

if TYPE_CHECKING:
    from fracas import Encounter

File = Annotated[str, typer.Argument(metavar="FILE", help="An encounter file, or example:NAME.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that is there.")]
Seed = Annotated[int | None, typer.Option(help="Get the same dice again.")]
Jobs = Annotated[int | None, typer.Option(help="Processes; by default, all cores.")]
Dice = Annotated[str, typer.Option(metavar="typed|rolled", help="Whose dice.")]
Tactics = Annotated[
    list[str] | None,
    typer.Option(
        metavar="[WHO=]NAME",
        help="smart, simple, random or, with --exact, best; "
        "add weakest, dangerous, spread or flee 25%.",
    ),
]
Enemies = Annotated[
    str | None,
    typer.Option(metavar="careless|sensible|cunning", help="How well the other sides play."),
]
Rulings = Annotated[
    list[str] | None, typer.Option("--ruling", metavar="NAME=VALUE", help="Change a ruling.")
]
House = Annotated[
    str | None,
    typer.Option("--house", metavar="NAME|FILE", help="Play by these house rules, or by none."),
]
Choices = Annotated[
    list[str] | None,
    typer.Option("--choose", metavar="[WHO:]QUESTION=OPTION", help="Fix an answer."),
]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME.KEY=VALUE", help="Try a change, as Goblin.count=6 or Party.might+=1."
    ),
]
After = Annotated[
    str | None, typer.Option(metavar="NAME", help="Bring in a campaign's party, or a fight's.")
]
ReplaceParty = Annotated[
    bool, typer.Option("--replace-party", help="With --after: leave the file's own party out.")
]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or ():
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and value):
            raise MalformedError(f"{flag} takes NAME=VALUE, not {quote(pair)}.")
        who, colon, word = name.rpartition(":")
        if keyword(first := found.setdefault(who + colon + keyword(word), value)) != keyword(value):
            raise MalformedError(
                f"{flag} gives {quote(name)} two values, {quote(first)} and {quote(value)}. "
                "Keep one of them."
            )
    return found


def ruled(rulings: list[str] | None) -> dict[str, str]:
    found = pairs("--ruling", rulings)
    for name, value in found.items():
        if name.endswith(("+", "-")) or fold(value).startswith("+"):
            raise MalformedError(
                f"--ruling takes the value itself, and cannot add to {quote(name.strip('+- '))}. "
                "Leave out the sign, and give what it should be."
            )
    return found


def warn(warnings: Iterable[object]) -> None:
    """On standard error, so that JSON and CSV stay clean."""
    for warning in warnings:
        from fracas.cli.show.output import say

        say(f"Warning: {warning}", "yellow", error=True)


def names_a_file(word: str) -> bool:
    named = word.startswith("example:") or word.lower().endswith((".yaml", ".yml", ".json"))
    return named or os.path.isfile(word)  # noqa: PTH113 (unlike Path, it never raises)


def load(
    file: str,
    rulings: list[str] | None = None,
    after: str | None = None,
    replace_party: bool = False,
    *,
    house: str | None = None,
    quietly: bool = False,
    reader: "Callable[..., Encounter] | None" = None,
) -> "Encounter":
    """The encounter that a command's flags describe. Its warnings are shown, unless `quietly`."""
    if replace_party and after is None:
        raise MalformedError(
            "--replace-party needs --after, to name the fight whose party goes on."
        )
    encounter = (reader or fracas.load)(file, rulings=ruled(rulings), house_rules=house)
    if after is not None:
        encounter = _going_on(encounter, after, replace_party)
    warn(() if quietly else encounter.warnings)
    return encounter


def load_one_of_several(
    file: str,
    rulings: list[str] | None,
    after: str | None = None,
    replace_party: bool = False,
    *,
    house: str | None,
) -> "Encounter":
    """A ruling is given for all of them, so its refusal says which file it did not fit."""
    from fracas.api.varying import naming

    with naming(file) if ruled(rulings) else nullcontext():
        return load(file, rulings, after, replace_party, house=house)


def _going_on(encounter: "Encounter", name: str, replace_party: bool) -> "Encounter":
    from fracas.api.campaigns.saved import is_campaign

    if is_campaign(name):
        return fracas.open_campaign(name).bring(encounter)
    return encounter.after(name, replace_party=replace_party)


def rate_of(text: str) -> float:
    """`0.8`, `80%` and `80` are the same."""
    if found := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]*)?|\.[0-9]+) ?(%?)", text.strip()):
        value = float(found[1])
        value /= 100 if found[2] or value > 1 else 1
        if value <= 1:
            return value
    raise MalformedError(f"--win takes a rate, as in 0.8 or 80%, not {quote(text)}.")


def is_typed(dice: str) -> bool:
    if keyword(dice) not in ("typed", "rolled"):
        raise unknown("kind of dice called", dice, ("typed", "rolled"))
    return keyword(dice) == "typed"


def with_changes(
    encounter: "Encounter",
    rulings: list[str] | None,
    changes: list[str] | None,
    varied: Sequence[str] = (),
) -> "Encounter":
    """With each --set. Neither that nor a --vary may undo an earlier one, or a --ruling."""
    from fracas.api.changes import check_changes

    warn(check_changes(encounter, changes or (), varied, pairs("--ruling", rulings)))
    return encounter.changed(*changes or ())


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def by_whom(tactics: list[str] | None, enemies: str | None = None) -> dict[str, str]:
    """`simple` is for everyone, and `Goblin=simple` for a side, a kind or one combatant.

    Several for the same ones are read as if they were written together.
    """
    given: dict[str, str] = {}
    for text in tactics or ():
        name, _, style = re.sub(r"(?i)\bflees? *=", "flee ", text).rpartition("=")
        if not style.strip(" ,+"):
            raise MalformedError(f"--tactics takes NAME or WHO=NAME, not {quote(text)}.")
        name = name.strip() or "*"
        who = next((known for known in given if fold(known) == fold(name)), name)
        given[who] = f"{given[who]}, {style}" if who in given else style
    return given if enemies is None else given | {"*enemies": enemies}


def how_to_play(
    tactics: list[str] | None, enemies: str | None, choose: list[str] | None
) -> dict[str, Any]:
    """The `tactics` and `choose` of a simulation."""
    return {"tactics": by_whom(tactics, enemies), "choose": pairs("--choose", choose)}
