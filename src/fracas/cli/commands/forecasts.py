"""The commands that play an encounter many times: sim, balance, compare and sweep."""

import os
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fracas.cli.commands.flags import (
    After,
    Changes,
    Choices,
    Enemies,
    File,
    Force,
    House,
    Jobs,
    Json,
    ReplaceParty,
    Rulings,
    Seed,
    Tactics,
    how_to_play,
    load,
    load_one_of_several,
    names_a_file,
    print_json,
    rate_of,
    ruled,
    warn,
    with_changes,
)
from fracas.errors import MalformedError, NotFoundError, unknown
from fracas.text import keyword, listed, quote

if TYPE_CHECKING:
    from fracas import Encounter
    from fracas.cli.commands.running import Outputs

Fights = Annotated[int, typer.Option("-n", "--fights", help="How many fights.")]
Csv = Annotated[str | None, typer.Option(metavar="FILE", help="Also write CSV; - prints it.")]
Html = Annotated[str | None, typer.Option(metavar="FILE", help="Also write a page with charts.")]
Markdown = Annotated[
    str | None, typer.Option(metavar="FILE", help="Also write Markdown to post; - prints it.")
]
Exact = Annotated[bool, typer.Option("--exact", help="Solve a small encounter, with no dice.")]
Effort = Annotated[int, typer.Option(help="Allow --exact so many times the work.")]
_FIGHTS, _FIGHTS_TO_A_CELL = 10_000, 1000
_NOTABLE = ("typical", "worst", "best")
_WHAT_TO_COMPARE = (
    "Give two files or more; or one file and its values, as in `--vary fatigue=off,on`."
)


def _check_effort(effort: int, exact: bool) -> None:
    if effort != 1 and not exact:
        raise MalformedError("--effort is for --exact. To play more fights, use -n.")


def _note_idle_flags(outputs: "Outputs", idle: Mapping[str, bool]) -> None:
    """`idle` says which of the flags that --exact has no use for were given."""
    from fracas.cli.show.output import footnotes

    if not outputs.printed and any(idle.values()):
        footnotes([f"{listed(idle)} play no part here: --exact rolls no dice."])


def _file_or_fight(
    name: str,
    ruling: list[str] | None,
    house: str | None,
    change: list[str] | None,
    after: str | None,
    replace_party: bool,
) -> "Encounter":
    """A file comes before a saved fight of the same name."""
    import fracas
    from fracas.api.ongoing import Ongoing
    from fracas.api.saved import saved_fight

    missing = None
    try:
        # With an ending such as .yaml it is a file, so the saved fights need not be opened.
        saved = None if names_a_file(name) and re.search("[.:]", name) else saved_fight(name)
    except NotFoundError as error:
        saved, missing = None, error
    if saved is None or names_a_file(name):
        if missing and not (os.path.lexists(name) or re.search(r"[./\\]", name)):
            raise NotFoundError(f"There is no file {quote(name)}. {missing}")
        warn([f"This is the file {quote(name)}, not the saved fight of that name."] * bool(saved))
        return with_changes(load(name, ruling, after, replace_party, house=house), ruling, change)
    if change:
        raise MalformedError(
            f"--set changes a file, and {quote(name)} is a saved fight. Make the change in the "
            "fight, where `undo` takes it back."
        )
    if after is not None or replace_party:
        raise MalformedError(
            f"{quote(name)} is a saved fight, and has its party. --after and --replace-party are "
            "for a file."
        )
    return Ongoing(fracas.resume(saved.id), ruled(ruling), house)


def sim(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE|NAME", help="An encounter file, example:NAME, or a saved fight."
        ),
    ],
    number: Fights = _FIGHTS,
    seed: Seed = None,
    jobs: Jobs = None,
    exact: Exact = False,
    effort: Effort = 1,
    log: Annotated[
        str | None, typer.Option(metavar="typical|worst|best|N", help="Print that fight's log.")
    ] = None,
    try_rulings: Annotated[
        bool, typer.Option("--try-rulings", help="Also find the rulings that decide it.")
    ] = False,
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    choose: Choices = None,
    as_json: Json = False,
    csv: Csv = None,
    html: Html = None,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Play an encounter or the rest of a fight many times, and say how it tends to go."""
    from fracas.api.forecasts import exact_forecast, forecast, notable_logs
    from fracas.cli.commands.running import Outputs, watched

    if try_rulings and (exact or log is not None):
        raise MalformedError("--try-rulings plays many fights. Leave out --exact and --log.")
    _check_effort(effort, exact)
    encounter = _file_or_fight(file, ruling, house, change, after, replace_party)
    outputs = Outputs(as_json, csv, html, force, markdown)
    play = how_to_play(tactics, enemies, choose)
    if log is not None:
        if exact or csv or html or markdown:
            raise MalformedError("--log prints one fight, so it goes without --exact or a file.")
        return _show_log(encounter, keyword(log), number, seed, jobs, play, as_json)
    if exact:
        outputs.give(exact_forecast(encounter, **play, effort=effort))
        idle = {"-n": number != _FIGHTS, "--seed": seed is not None, "--jobs": jobs is not None}
        return _note_idle_flags(outputs, idle)
    with watched() as watch:
        result = forecast(
            encounter, number, try_rulings=try_rulings, seed=seed, jobs=jobs, **play, **watch
        )
    return outputs.give(result, notable_logs(encounter, result, play["tactics"]) if html else {})


def _show_log(
    encounter: "Encounter",
    which: str,
    fights: int,
    seed: int | None,
    jobs: int | None,
    play: dict[str, Any],
    as_json: bool,
) -> None:
    from dataclasses import asdict

    from fracas.cli.commands.running import watched
    from fracas.cli.show.output import say
    from fracas.cli.table.screen import show_lines

    if re.fullmatch("[0-9]{1,12}", which):
        if seed is None:
            raise MalformedError("A fight's number needs the --seed of the run that it was in.")
        number, title = int(which), f"fight {int(which)} of a run of {fights:,}"
        if fights != _FIGHTS and number > fights:
            raise MalformedError(f"A run of -n {fights} has no fight {number}.")
    elif which in _NOTABLE:
        with watched() as watch:
            result = encounter.simulate(fights, seed=seed, jobs=jobs, **play, **watch)
        seed, number = result.seed or 0, result.notable[which]
        title = f"the {which} of {result.fights:,} fights, number {number}"
    else:
        raise unknown("fight called", which, _NOTABLE)
    size = None if which in _NOTABLE else fights
    lines = encounter.simulated_log(number, seed=seed, fights=size, **play)
    if as_json:
        print_json({"seed": seed, "number": number, "log": [asdict(line) for line in lines]})
    else:
        say(f"{encounter.title}: {title}, seed {seed}", "bold")
        show_lines(lines)


def balance(
    file: File,
    vary: Annotated[
        str, typer.Option(metavar="NAME.KEY[=LOW..HIGH]", help="A count, or a number on a sheet.")
    ],
    win: Annotated[
        str, typer.Option(metavar="RATE", help="The first side's wins, as 80%.")
    ] = "80%",
    number: Annotated[int, typer.Option("-n", "--fights", help="The most for one value.")] = 4000,
    seed: Seed = None,
    jobs: Jobs = None,
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    choose: Choices = None,
    as_json: Json = False,
    csv: Csv = None,
    html: Html = None,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Find the count or the number that gives a wanted win rate."""
    from fracas.cli.commands.running import Outputs, watched

    encounter = with_changes(
        load(file, ruling, after, replace_party, house=house), ruling, change, [vary]
    )
    outputs = Outputs(as_json, csv, html, force, markdown)
    play = how_to_play(tactics, enemies, choose)
    with watched() as watch:
        result = encounter.balance(
            vary, rate_of(win), number, seed=seed, jobs=jobs, **play, **watch
        )
    outputs.give(result)


def compare(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Encounter files, or example:NAME; or only one."),
    ],
    vary: Annotated[
        str | None,
        typer.Option(
            metavar="WHAT=A,B,...", help="With one file: as fatigue=off,on or Ogre.hp=8,12,16."
        ),
    ] = None,
    number: Fights = _FIGHTS,
    seed: Seed = None,
    jobs: Jobs = None,
    exact: Exact = False,
    effort: Effort = 1,
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    choose: Choices = None,
    as_json: Json = False,
    csv: Csv = None,
    html: Html = None,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Play several files, or values of one thing, on the same seeds, and say what differs."""
    from fracas.api.varying import check_number, naming
    from fracas.cli.commands.running import Outputs, watched

    if (len(files) > 1) == (vary is not None):
        raise MalformedError(_WHAT_TO_COMPARE)
    if vary is None:
        check_number(len(files))
    _check_effort(effort, exact)

    def read(file: str) -> "Encounter":
        encounter = load_one_of_several(file, ruling, after, replace_party, house=house)
        if vary is not None:
            return with_changes(encounter, ruling, change, [vary])
        with naming(file):
            return with_changes(encounter, ruling, change)

    first, *others = map(read, files)
    outputs = Outputs(as_json, csv, html, force, markdown)
    how = how_to_play(tactics, enemies, choose)
    how.update(exact=exact, effort=effort)
    how.update(labels=files if others else None, seed=seed, jobs=jobs)
    with watched("solved" if exact else "fights") as watch:
        result = first.compare_all(others if vary is None else vary, number, **how, **watch)
    outputs.give(result if result.pairs[1:] else result.pairs[0])
    if exact:
        _note_idle_flags(outputs, {"-n": number != _FIGHTS, "--seed": seed is not None})


def sweep(
    file: File,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="WHAT=LOW..HIGH",
            help="Once or twice. Also LOW..HIGH:STEP, or a list, as Bo:defense=dodge,counter.",
        ),
    ],
    number: Annotated[
        int, typer.Option("-n", "--fights", help="For each cell.")
    ] = _FIGHTS_TO_A_CELL,
    seed: Seed = None,
    jobs: Jobs = None,
    exact: Exact = False,
    effort: Effort = 1,
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    enemies: Enemies = None,
    choose: Choices = None,
    as_json: Json = False,
    csv: Csv = None,
    html: Html = None,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Simulate every mix of one or two values, as a table and a heat map."""
    from fracas.cli.commands.running import Outputs, watched

    _check_effort(effort, exact)
    encounter = with_changes(
        load(file, ruling, after, replace_party, house=house), ruling, change, vary
    )
    outputs = Outputs(as_json, csv, html, force, markdown)
    how = how_to_play(tactics, enemies, choose)
    how.update(exact=exact, effort=effort)
    with watched("solved" if exact else "fights") as watch:
        result = encounter.sweep(vary, number, seed=seed, jobs=jobs, **how, **watch)
    outputs.give(result)
    if exact:
        _note_idle_flags(outputs, {"-n": number != _FIGHTS_TO_A_CELL, "--seed": seed is not None})
