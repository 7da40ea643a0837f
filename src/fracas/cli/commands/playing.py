"""The commands that run a fight: serve, play and resume."""

from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import (
    After,
    Choices,
    Dice,
    File,
    House,
    Json,
    ReplaceParty,
    Rulings,
    Seed,
    Tactics,
    by_whom,
    is_typed,
    load,
    pairs,
)
from fracas.errors import IllegalError, MalformedError


def serve(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="Start this fight.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8420, or a free one.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where a tunnel or proxy serves players afar."),
    ] = None,
    public_gm: Annotated[
        bool, typer.Option("--public-gm", help="Let your own link work there too.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print links.")] = False,
    seed: Seed = None,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    choose: Choices = None,
) -> None:
    """Open the table in the browser. `fracas` alone does the same."""
    from fracas.web.public import PublicAddress, origin_of
    from fracas.web.server import USUAL_PORT, listen, run

    if file is None and (seed is not None or ruling or house or tactics or choose):
        raise MalformedError("--seed, --ruling, --house, --tactics and --choose need a FILE.")
    if public_gm and public_url is None:
        raise MalformedError("--public-gm needs a --public-url.")
    origin = None if public_url is None else origin_of(public_url)
    encounter = None if file is None else load(file, ruling, house=house)
    # A proxy is set to one port, so another will not do if the usual one is taken.
    listener = listen(USUAL_PORT if origin and port is None else port, lan=lan)
    public = PublicAddress(origin, listener.getsockname()[1], public_gm) if origin else None
    chosen = pairs("--choose", choose)
    fight = encounter and encounter.start(
        save=True, seed=seed, choose=chosen, tactics=by_whom(tactics), log_warnings=True
    )
    run(listener, fight.name if fight else None, lan=lan, browser=not no_browser, public=public)


def play(
    file: File,
    name: Annotated[str | None, typer.Option(help="Save the fight under this name.")] = None,
    seed: Seed = None,
    dice: Dice = "rolled",
    auto: Annotated[bool, typer.Option("--auto", help="The tactics play everyone.")] = False,
    solo: Annotated[
        str | None,
        typer.Option("--as", metavar="NAMES", help="Play these alone, and see no secrets."),
    ] = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    choose: Choices = None,
    as_json: Json = False,
) -> None:
    """Run a fight, from a prompt or from lines on standard input."""
    from fracas.cli.table.terminal import run

    if is_typed(dice) and auto:
        raise MalformedError("With --auto, Fracas rolls every die. Leave out that or --dice typed.")
    if auto and solo is not None:
        raise MalformedError("With --auto, nobody is left for you to play. Leave out that or --as.")
    # A file's warnings can name what a player has yet to find out.
    fight = load(file, ruling, after, replace_party, house=house, quietly=solo is not None).start(
        save=True if name is None else name,
        seed=seed,
        typed_dice=is_typed(dice),
        auto=auto,
        solo=() if solo is None else [solo],
        choose=pairs("--choose", choose),
        tactics=by_whom(tactics),
    )
    run(fight, resumed=False, as_json=as_json, ask=not auto)


def resume(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The latest.")] = None,
    as_json: Json = False,
) -> None:
    """Go on with a saved fight."""
    from fracas.cli.table.terminal import run

    if name is None:
        saved = fracas.fights()
        if not saved:
            raise IllegalError("No fight is saved yet. Start one with `fracas play`.")
        name = saved[0].name
    run(fracas.resume(name), resumed=True, as_json=as_json, ask=True)
