"""The commands for saved fights: fights, log, export and import."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import Force, Json, print_json, warn
from fracas.errors import MalformedError
from fracas.text import printable


def log(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved fight.")],
    by: Annotated[str | None, typer.Option(metavar="WHO", help="Only what they did.")] = None,
    players: Annotated[bool, typer.Option("--players", help="Only what players know.")] = False,
    as_json: Json = False,
) -> None:
    """Print a saved fight's log."""
    from fracas.cli.table.screen import show_lines

    lines = fracas.resume(name).log(players=players, by=by)
    return print_json([asdict(line) for line in lines]) if as_json else show_lines(lines)


def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved fight.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="[OUT]", help="A file; else it is printed.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="markdown|json|discord", help="Markdown, unless OUT ends in .json."),
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Only what players know.")] = False,
    gm: Annotated[bool, typer.Option("--gm", help="With the secrets, for Discord too.")] = False,
    force: Force = False,
) -> None:
    """Write a saved fight out, to read or to import."""
    from fracas.cli.commands.targets import Target

    if players and gm:
        raise MalformedError("--players and --gm are two editions. Keep one of them.")
    usual = "json" if file and file.suffix.lower() == ".json" else "markdown"
    text = fracas.resume(name).export(format or usual, players=players if players or gm else None)
    Target(file, force=force).write(text)
    if file:
        print(printable(f"Wrote {file}."))


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A fight exported as JSON.")],
    name: Annotated[str | None, typer.Option(help="Save it under this name.")] = None,
) -> None:
    """Bring an exported fight back in, with its whole history."""
    from fracas.api.files import export_text

    text, warnings = export_text(file)
    warn(warnings)
    print(printable(f"Imported as {fracas.import_fight(text, name=name).name}."))


def fights(as_json: Json = False) -> None:
    """List the saved fights."""
    from fracas.cli.show import reports

    if as_json:
        print_json([asdict(fight) for fight in fracas.fights()])
    else:
        reports.show_fights(fracas.fights())
