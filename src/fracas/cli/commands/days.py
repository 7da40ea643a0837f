"""The command that plays several encounters in a row."""

from typing import Annotated

import typer

from fracas.cli.commands.flags import (
    After,
    Choices,
    Enemies,
    Force,
    House,
    Jobs,
    Json,
    ReplaceParty,
    Rulings,
    Seed,
    Tactics,
    how_to_play,
    load_one_of_several,
)
from fracas.cli.commands.forecasts import Markdown


def day(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="The fights, in order. The first has the party."),
    ],
    rest: Annotated[
        str,
        typer.Option(
            metavar="KIND|heal|none",
            help="Between the fights: one for all the gaps, or one for each, as heal,short.",
        ),
    ] = "heal",
    number: Annotated[int, typer.Option("-n", "--days", help="How many days.")] = 2000,
    seed: Seed = None,
    jobs: Jobs = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    choose: Choices = None,
    as_json: Json = False,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Play several encounters in a row many times, and say how the day tends to go."""
    from fracas.api import days
    from fracas.cli.commands.running import Outputs, watched
    from fracas.cli.show.days import show_day

    days.check_length(len(files))
    first = load_one_of_several(files[0], ruling, after, replace_party, house=house)
    encounters = [first, *(load_one_of_several(file, ruling, house=house) for file in files[1:])]
    between = rest.split(",") if "," in rest else rest
    play = how_to_play(tactics, enemies, choose)
    outputs = Outputs(as_json, None, None, force, markdown)
    with watched("days") as watch:
        result = days.day(encounters, number, rest=between, seed=seed, jobs=jobs, **play, **watch)
    outputs.give(result, show=show_day)
