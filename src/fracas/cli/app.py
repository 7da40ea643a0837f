"""The `fracas` command, and its subcommands in the order that help lists them."""

from typing import Annotated

import typer

from fracas.cli.commands import (
    building,
    campaigns,
    days,
    dice,
    forecasts,
    games,
    house,
    playing,
    saved,
    sheets,
)
from fracas.cli.parsing import DiceCommand, StrictCommand

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="And whether it is compiled.")] = False,
) -> None:
    """Run a tabletop fight, get its exact odds, and simulate it."""
    if version:
        from fracas.api import build

        print(f"fracas {build.version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        playing.serve()


for _command in (
    *(playing.serve, playing.play, playing.resume),
    *(sheets.new, sheets.check, sheets.roster, sheets.schema),
    *(saved.fights, saved.log, saved.review, saved.export, saved.import_),
    *(dice.odds, dice.roll),
    *(forecasts.sim, forecasts.balance, forecasts.compare, forecasts.sweep),
    days.day,
    building.build,
    *(games.rules, games.examples, games.bestiary),
):
    _kind = DiceCommand if _command in (dice.odds, dice.roll) else StrictCommand
    app.command(_command.__name__.rstrip("_"), cls=_kind)(_command)

for _name, _commands, _help in (
    ("campaign", campaigns.COMMANDS, "Keep one party through many fights."),
    ("house", house.COMMANDS, "Keep house rules, and see what they change."),
):
    _group = typer.Typer(rich_markup_mode=None, no_args_is_help=True)
    for _own in _commands:
        _group.command(_own.__name__.rstrip("_"), cls=StrictCommand)(_own)
    app.add_typer(_group, name=_name, help=_help)
