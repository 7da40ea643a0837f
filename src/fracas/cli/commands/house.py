"""The commands under `fracas house`, which keep house rules and try them out."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.commands.flags import (
    Choices,
    Enemies,
    Force,
    House,
    Jobs,
    Json,
    Rulings,
    Seed,
    Tactics,
    how_to_play,
    print_json,
    ruled,
    warn,
)
from fracas.cli.commands.forecasts import Csv, Markdown
from fracas.errors import MalformedError

Name = Annotated[str, typer.Argument(metavar="NAME", help="The name of a kept set.")]
Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Whose rulings they are.")]


def list_(as_json: Json = False) -> None:
    """List the house rules that are kept."""
    from fracas.api.house.sets import house_rules
    from fracas.cli.show.house_rules import show_sets

    return print_json(list(map(asdict, house_rules()))) if as_json else show_sets(house_rules())


def show(
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="A kept set, or a file.")],
    as_json: Json = False,
) -> None:
    """Say what a set changes, or what is wrong with it."""
    from fracas.api.house.sets import checked_and_described
    from fracas.cli.show.house_rules import show_set

    found, warnings = checked_and_described(name)
    warn(warnings)
    return print_json(asdict(found)) if as_json else show_set(found)


def keep(
    name: Name,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Keep a copy.")] = None,
    game: Game = None,
    ruling: Rulings = None,
    # A parameter called `force` would forbid replacing a file that was read, which is the point.
    replace: Annotated[bool, typer.Option("--force", help="Let FILE replace a kept set.")] = False,
) -> None:
    """Keep a file or some rulings under a name, or change the rulings of a kept set."""
    from fracas.api.house.sets import keep_from

    if file is None and not ruling:
        raise MalformedError("Say what to keep: a FILE, or --ruling NAME=VALUE.")
    kept, warnings = keep_from(name, file, game, ruled(ruling), replace=replace)
    warn(warnings)
    show(kept)


def delete(name: Name) -> None:
    """Delete a set. It can be restored, and saved fights go on as before."""
    from fracas.api.house.sets import delete_house_rules
    from fracas.cli.show.output import say

    gone = delete_house_rules(name)
    warn(f"{title} names them, and will not open without them." for title in gone.used_by)
    say(f"Deleted. `fracas house restore {gone.name}` brings them back.")


def restore(name: Name) -> None:
    """Bring back a set as it was before it was last deleted or changed."""
    from fracas.api.house import sets

    show(sets.restore(name))


def compare(
    places: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FOLDER|FILE]...", help="The encounters to play."),
    ] = None,
    house: House = None,
    ruling: Rulings = None,
    examples: Annotated[bool, typer.Option("--examples", help="Play the game's examples.")] = False,
    kept: Annotated[bool, typer.Option("--kept", help="Play the browser's encounters.")] = False,
    game: Game = None,
    number: Annotated[int, typer.Option("-n", "--fights", help="For each encounter.")] = 1000,
    seed: Seed = None,
    jobs: Jobs = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    choose: Choices = None,
    as_json: Json = False,
    csv: Csv = None,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Compare a house rule with the game as written, over many encounters."""
    from fracas.api.house.comparing import HouseRun, rule_to_try
    from fracas.api.house.gathering import Gathered
    from fracas.cli.commands.running import Outputs, watched
    from fracas.cli.show.house_rules import show_comparison

    if house is None and not ruling:
        raise MalformedError("Say what to try: --house NAME|FILE, or --ruling NAME=VALUE.")
    if not (places or examples or kept):
        raise MalformedError("Say what to play: a FOLDER, --examples or --kept.")
    gathered = Gathered()
    for place in places or ():
        gathered.add(place)
    if kept:
        gathered.add_kept()
    tried = rule_to_try(house, ruled(ruling), game, gathered)
    if examples:
        gathered.add_examples(tried.rules)
    run = HouseRun(gathered, tried, number, seed=seed, **how_to_play(tactics, enemies, choose))
    outputs = Outputs(as_json, csv, None, force, markdown)
    with watched() as watch:
        result = run.play(jobs=jobs, **watch)
    outputs.give(result, show=show_comparison)


COMMANDS = (list_, show, keep, delete, restore, compare)
