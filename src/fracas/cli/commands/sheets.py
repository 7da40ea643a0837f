"""The commands for encounter files and rosters: new, check, roster and schema."""

import os
from pathlib import Path
from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import File, Force, House, Json, Rulings, load, print_json, ruled
from fracas.errors import MalformedError
from fracas.text import keyword, printable

Game = Annotated[str, typer.Argument(metavar="RULESET", help="See `fracas rules`.")]


def _format(file: Path) -> str:
    return file.suffix.lower().removeprefix(".")


def new(
    ruleset: Game,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="RULESET.yaml; or .csv, .tsv or .xlsx.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a commented starter encounter, or a roster to fill in."""
    from fracas.api.files import is_roster
    from fracas.api.games import starter
    from fracas.api.rosters import template
    from fracas.cli.commands.targets import Target

    file = file or Path(f"{keyword(ruleset)}.yaml")
    target = Target(file, force=force)
    if is_roster(file):
        target.write(template(ruleset, _format(file)))
        then = f"Fill it in, then name it in an encounter, as `include: {file.name}`."
    else:
        target.write(starter(ruleset))
        then = "Edit it, then give it to `fracas check` or `fracas play`."
    print(printable(f"Wrote {file}. {then}"))


def roster(
    source: Annotated[
        str, typer.Argument(metavar="FILE|NAME", help="An encounter file, or a saved fight.")
    ],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[OUT]", help=".csv, .tsv or .xlsx; else CSV is printed."),
    ] = None,
    side: Annotated[str | None, typer.Option(help="By default, the party.")] = None,
    force: Force = False,
) -> None:
    """Write a party as a spreadsheet, which an encounter can include."""
    from fracas.api import rosters
    from fracas.cli.commands.targets import Target

    format = _format(file) if file else "csv"
    if source.startswith("example:") or os.path.isfile(source):  # noqa: PTH113 (it never raises)
        content = rosters.roster(load(source), side, format)
    else:
        try:
            fight = fracas.resume(source)
        except MalformedError as error:
            raise MalformedError(f"There is no such file. {error}") from None
        content = rosters.roster(fight, side, format)
    Target(file, force=force).write(content)
    if file:
        print(printable(f"Wrote {file}."))


def schema(ruleset: Game) -> None:
    """Print the JSON Schema of a game's encounter files, for a text editor."""
    from fracas.api import games

    print_json(games.schema(ruleset))


def check(file: File, ruling: Rulings = None, house: House = None, as_json: Json = False) -> None:
    """Say what a file holds, and every mistake in it."""
    from fracas.cli.show import reports

    encounter = fracas.load(file, rulings=ruled(ruling), house_rules=house)
    if as_json:
        print_json(reports.encounter_data(encounter))
    else:
        reports.show_encounter(encounter)
