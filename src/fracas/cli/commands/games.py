"""The commands that list what is installed: rules, examples and foes."""

from dataclasses import asdict
from typing import Annotated

import typer

from fracas.cli.commands.flags import Json, print_json


def rules(
    ruleset: Annotated[str | None, typer.Argument(metavar="[RULESET]")] = None,
    as_json: Json = False,
) -> None:
    """List the games, or one game's rulings and questions."""
    from fracas.api import games as installed
    from fracas.cli.show import games

    if ruleset:
        game = installed.game(ruleset)
        return print_json(game) if as_json else games.show_game(game)
    known, faults = installed.games()
    games.show_faults(faults)
    return print_json(known) if as_json else games.show_games(known)


def examples(as_json: Json = False) -> None:
    """List the encounters that come with Fracas."""
    from fracas.api import games as installed
    from fracas.cli.show import games

    found = installed.examples()
    games.show_faults(installed.example_faults())
    return print_json(found) if as_json else games.show_examples(found)


def bestiary(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help="See `fracas rules`.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORDS]...", help="Of a name or notes; a role; a rank, or 3-5."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List or search a game's foes and your own. A single match is shown with its numbers."""
    from fracas.api import bestiaries
    from fracas.cli.show import games

    found = bestiaries.bestiary(ruleset, " ".join(words or ()))
    if as_json:
        return print_json([asdict(foe) for foe in found])
    lines = (
        bestiaries.numbers(ruleset, found[0].name, kept=found[0].kept) if len(found) == 1 else []
    )
    return games.show_foes(found, lines, len(bestiaries.bestiary(ruleset)))
