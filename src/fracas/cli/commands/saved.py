"""The commands for saved fights: fights, log, review, export and import."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import Force, Jobs, Json, print_json, warn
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


def review(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved fight.")],
    number: Annotated[
        int | None,
        typer.Option("-n", "--fights", help="From each point; by default, fewer for a long fight."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Other dice for the simulations.")] = 1,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Review a saved fight: the party's chance turn by turn, and luck against choice."""
    from fracas.cli.commands.running import watched
    from fracas.cli.show.reviews import show_review

    fight = fracas.resume(name)
    with watched() as watch:
        found = fight.review(number, seed=seed, jobs=jobs, **watch)
    return print_json(found.to_json()) if as_json else show_review(found)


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
    review: Annotated[bool, typer.Option("--review", help="End your notes with one.")] = False,
    force: Force = False,
) -> None:
    """Write a saved fight out, to read or to import."""
    from fracas.api.reports.reviews import check_edition
    from fracas.cli.commands.running import watched
    from fracas.cli.commands.targets import Target

    if players and gm:
        raise MalformedError("--players and --gm are two editions. Keep one of them.")
    usual = "json" if file and file.suffix.lower() == ".json" else "markdown"
    fight, target = fracas.resume(name), Target(file, force=force)
    format, edition, found = format or usual, players if players or gm else None, None
    if review:
        check_edition(format, edition)
        with watched() as watch:
            found = fight.review(jobs=None, **watch)
    target.write(fight.export(format, players=edition, review=found or False))
    if file:
        print(printable(f"Wrote {file}."))


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export, as JSON.")],
    name: Annotated[str | None, typer.Option(help="Save it under this name.")] = None,
) -> None:
    """Bring an exported fight or campaign back in, with its whole history."""
    from fracas.api.files import export_text
    from fracas.api.opening import import_any

    text, warnings = export_text(file)
    warn(warnings)
    print(printable(f"Imported as {import_any(text, name).name}."))


def fights(as_json: Json = False) -> None:
    """List the saved fights."""
    from fracas.cli.show import reports

    if as_json:
        print_json([asdict(fight) for fight in fracas.fights()])
    else:
        reports.show_fights(fracas.fights())
