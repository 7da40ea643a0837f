"""The commands that list what is installed: rules and examples."""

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
