"""`fracas campaign`, and its commands."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import (
    Choices,
    Dice,
    File,
    Force,
    House,
    Json,
    Rulings,
    Seed,
    Tactics,
    by_whom,
    is_typed,
    load,
    names_a_file,
    pairs,
    print_json,
    warn,
)
from fracas.errors import MalformedError
from fracas.text import printable

Name = Annotated[str, typer.Argument(metavar="CAMPAIGN", help="Its name.")]
Out = Annotated[Path | None, typer.Argument(metavar="[OUT]", help="A file; else it is printed.")]


def _say(text: str) -> None:
    print(printable(text))


def new(
    name: Name,
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="It has the party.")] = None,
    after: Annotated[str | None, typer.Option(metavar="FIGHT", help="Or this saved fight.")] = None,
) -> None:
    """Make a campaign of an encounter's party, or of a saved fight's."""
    if (file is None) == (after is None):
        raise MalformedError("Say where the party is: in a FILE, or --after a saved fight.")
    show(fracas.new_campaign(load(file) if file else after or "", name).name)


def list_(as_json: Json = False) -> None:
    """List the campaigns."""
    from fracas.cli.show.campaigns import show_campaigns

    saved = fracas.campaigns()
    return print_json([asdict(own) for own in saved]) if as_json else show_campaigns(saved)


def show(name: Name, as_json: Json = False) -> None:
    """The party as it is, the fights so far, and what is prepared."""
    from fracas.cli.show.campaigns import show_campaign

    view = fracas.open_campaign(name).view()
    return print_json(asdict(view)) if as_json else show_campaign(view)


def play(
    name: Name,
    encounter: Annotated[
        str | None, typer.Argument(metavar="[ENCOUNTER]", help="A file, or a prepared one's name.")
    ] = None,
    seed: Seed = None,
    dice: Dice = "rolled",
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    choose: Choices = None,
    as_json: Json = False,
) -> None:
    """Start the next fight. With no ENCOUNTER, go on with the fight or the time between fights."""
    from fracas.cli.show.campaigns import changed_house_rules
    from fracas.cli.table.terminal import run

    campaign, typed = fracas.open_campaign(name), is_typed(dice)
    if encounter is None:
        if typed or seed is not None or ruling or house or tactics or choose:
            raise MalformedError("Those flags are for a new fight, so name its ENCOUNTER.")
        warn(changed_house_rules(campaign.view()))
        now = campaign.now()
        view = now.view()
        finished = view.outcome is not None and view.prompt is None
        return run(campaign.go_on() if finished else now, resumed=True, as_json=as_json, ask=True)
    if (ruling or house is not None) and not names_a_file(encounter):
        raise MalformedError(
            "--ruling and --house need a file. A prepared encounter keeps its own."
        )
    fight = campaign.start(
        load(encounter, ruling, house=house) if names_a_file(encounter) else encounter,
        seed=seed,
        typed_dice=typed,
        choose=pairs("--choose", choose),
        tactics=by_whom(tactics),
    )
    return run(fight, resumed=False, as_json=as_json, ask=True)


def add(
    name: Name,
    file: File,
    who: Annotated[list[str] | None, typer.Argument(metavar="[WHO]...", help="Its party.")] = None,
) -> None:
    """Add characters from an encounter file."""
    fracas.open_campaign(name).add(load(file), who or ())
    show(name)


def keep(
    name: Name,
    foe: Annotated[str, typer.Argument(metavar="FOE", help="One of a fight's enemies.")],
    called: Annotated[str, typer.Option("--as", metavar="NAME", help="A name of their own.")] = "",
    fight: Annotated[str | None, typer.Option(metavar="NAME", help="The latest.")] = None,
) -> None:
    """Keep a foe, with their wounds, for any later encounter that names them."""
    fracas.open_campaign(name).keep_foe(foe, fight=fight, name=called)
    show(name)


def prepare(
    name: Name,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="An encounter.")] = None,
    drop: Annotated[str | None, typer.Option(metavar="NAME", help="Take one off the list.")] = None,
) -> None:
    """Keep a copy of an encounter with the campaign, or drop one."""
    from fracas.api.files import encounter_text

    campaign = fracas.open_campaign(name)
    if file is not None and drop is None:
        _say(f"Prepared as {campaign.prepare(encounter_text(file))}.")
    elif drop is not None and file is None:
        campaign.unprepare(drop)
        _say("It is off the list. Its file is still among your encounters.")
    else:
        raise MalformedError("Give one of a FILE and --drop.")


def house(
    name: Name,
    house_rules: Annotated[str, typer.Argument(metavar="SET", help="Kept house rules, or none.")],
) -> None:
    """Say which house rules its rests and its new encounters keep to."""
    fracas.open_campaign(name).use_house_rules(house_rules)
    show(name)


def undo(
    name: Name,
    whole: Annotated[bool, typer.Option("--fight", help="All of the present fight.")] = False,
) -> None:
    """Take back the last input or step, such as starting the wrong fight."""
    campaign = fracas.open_campaign(name)
    _say(f"Undone: {campaign.take_back() if whole else campaign.undo()}")


def redo(name: Name) -> None:
    """Bring back what was undone."""
    _say(f"Redone: {fracas.open_campaign(name).redo()}")


def _write(text: str, file: Path | None, force: bool) -> None:
    from fracas.cli.commands.targets import Target

    Target(file, force=force).write(text)
    if file:
        _say(f"Wrote {file}.")


def journal(
    name: Name,
    file: Out = None,
    players: Annotated[bool, typer.Option("--players", help="Only what players know.")] = False,
    force: Force = False,
) -> None:
    """Write the notes of all its fights, as Markdown."""
    _write(fracas.open_campaign(name).journal(players=players), file, force)


def export(name: Name, file: Out = None, force: Force = False) -> None:
    """Write all of it as JSON, which `fracas import` reads."""
    _write(fracas.open_campaign(name).export(), file, force)


def copies(
    restore: Annotated[int | None, typer.Argument(metavar="[N]", help="Restore this one.")] = None,
) -> None:
    """List the dated copies that Fracas has made, or restore one beside its campaign."""
    found = fracas.dated_copies()
    if restore is None:
        lines = [f"{n}  {own.date}  {own.name}" for n, own in enumerate(found, 1)]
        for line in lines or ["There is no copy yet."]:
            _say(line)
    elif 1 <= restore <= len(found):
        _say(f"Restored as {fracas.restore_copy(found[restore - 1].id).name}.")
    else:
        raise MalformedError(f"There is no copy {restore}. Leave out the number to see the list.")


def rename(name: Name, to: Annotated[str, typer.Argument(metavar="NEW")]) -> None:
    """Give it another name."""
    fracas.open_campaign(name).rename(to)


COMMANDS = (
    *(new, list_, show, play, add, keep, prepare, house),
    *(undo, redo, journal, export, copies, rename),
)
