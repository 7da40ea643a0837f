"""The command that builds an encounter for a party."""

from pathlib import Path
from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import (
    After,
    Changes,
    Enemies,
    Force,
    House,
    Jobs,
    Json,
    ReplaceParty,
    Rulings,
    Seed,
    Tactics,
    by_whom,
    load,
    print_json,
    rate_of,
    warn,
    with_changes,
)
from fracas.errors import MalformedError
from fracas.text import keyword, quote


def build(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="The party's file. For a campaign, --after alone will do."
        ),
    ] = None,
    bestiary: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="BESTIARY", help="A file of sheets; by default, the game's."
        ),
    ] = None,
    kept: Annotated[bool, typer.Option("--kept", help="Also use your kept sheets.")] = False,
    win: Annotated[str | None, typer.Option(metavar="RATE", help="The party's, as 80%.")] = None,
    difficulty: Annotated[
        str | None, typer.Option(metavar="WORD", help="easy, moderate, hard, deadly or hopeless.")
    ] = None,
    out: Annotated[str, typer.Option(metavar="NEW", help="The encounter file to write.")] = "",
    shape: Annotated[
        str | None, typer.Option(metavar="WORD", help="boss, leader, horde or band.")
    ] = None,
    require: Annotated[
        list[str] | None, typer.Option(metavar="FOE", help='It must be there, as "Wolf x2".')
    ] = None,
    bar: Annotated[list[str] | None, typer.Option(metavar="FOE", help="It must not.")] = None,
    cap: Annotated[int | None, typer.Option(help="The most foes.")] = None,
    number: Annotated[
        int, typer.Option("-n", "--fights", help="As sure as a sim of so many; fewer is quicker.")
    ] = 10_000,
    seed: Seed = None,
    jobs: Jobs = None,
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    as_json: Json = False,
    force: Force = False,
) -> None:
    """Find foes that give a party a wanted chance of winning, and write the encounter."""
    from fracas.api.building.building import Builder
    from fracas.api.building.parties import load_party, party_of
    from fracas.api.files import as_json_text, is_roster
    from fracas.cli.commands.running import watched
    from fracas.cli.commands.targets import Target
    from fracas.cli.show.output import footnotes, say

    if file is None and after is None:
        raise MalformedError("Missing argument FILE. For a campaign, --after alone will do.")
    if (win is None) == (difficulty is None):
        raise MalformedError("Give one of --win and --difficulty, as in --win 80%.")
    if not out or out.startswith("-") or is_roster(Path(out)):
        raise MalformedError("--out takes the encounter file to write, as in --out ambush.yaml.")
    if file is not None:
        party = load(
            file, ruling, after, replace_party, house=house, quietly=True, reader=load_party
        )
    elif ruling or house is not None:
        raise MalformedError("A campaign has its own rules. For --ruling or --house, give a FILE.")
    else:
        party = party_of(fracas.open_campaign(str(after)))
    party = with_changes(party, ruling, change)
    warn(own for own in party.warnings if not _is_of_enemies(own, party))
    builder = Builder(
        party,
        None if bestiary is None else Path(bestiary),
        win=None if win is None else rate_of(win),
        difficulty=difficulty,
        shape=shape,
        require=require or (),
        bar=bar or (),
        cap=cap,
        kept=kept,
        offers=1,
        fights=number,
        seed=seed,
        tactics=by_whom(tactics, enemies),
    )
    target = Target(Path(out), force=force)
    with watched() as watch:
        built = builder.run(None, jobs=jobs, **watch)
    target.write(as_json_text(built.text) if out.lower().endswith(".json") else built.text)
    warn(built.warnings)
    if as_json:
        warn([] if built.reached else [built.verdict])
        print_json({key: own for key, own in built.to_json().items() if key != "text"})
    else:
        say(built.verdict, "bold")
        for caveat in built.caveats:
            say(caveat)
        if after is not None:
            say(f"It is for the party as it is now, so play it with --after {quote(after)}.")
        footnotes([f"From {built.fights:,} fights. Seed {built.seed}."])
        say(f"Wrote {out}.")


def _is_of_enemies(warning: fracas.Problem, party: "fracas.Encounter") -> bool:
    """The old enemies are gone, and what was wrong with them too."""
    match warning.path:
        case ("sides", side, *_):
            return keyword(str(side)) != keyword(next(iter(party.sides)))
    return False
