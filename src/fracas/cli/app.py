"""The `fracas` command: its commands and flags."""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import fracas
from fracas.cli import forecasts, sheets
from fracas.cli.flags import (
    Choices,
    File,
    Json,
    Rulings,
    Seed,
    Tactics,
    by_whom,
    load,
    pairs,
    print_json,
)
from fracas.cli.main import show_roll
from fracas.errors import IllegalError, MalformedError, ObjectionError, unknown
from fracas.text import keyword, printable, quote

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# Dice such as `1d20 -2` look like flags.
_TAKES_DICE = {"ignore_unknown_options": True}


def _no_stray_flags(context: typer.Context, words: list[str]) -> None:
    flags = [flag for param in context.command.params for flag in param.opts if flag[0] == "-"]
    for word in words:
        if word.startswith("--"):
            raise unknown("flag", word, flags)


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="And whether it is compiled.")] = False,
) -> None:
    """Run a tabletop fight, get its exact odds, and simulate it."""
    if version:
        from fracas.engine import is_compiled

        print(f"fracas {fracas.__version__} ({'compiled' if is_compiled() else 'pure Python'})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="Start this fight.")] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8420, or a free one.")] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print links.")] = False,
    seed: Seed = None,
    ruling: Rulings = None,
    tactics: Tactics = None,
    choose: Choices = None,
) -> None:
    """Open the table in the browser. `fracas` alone does the same."""
    from fracas.web.server import listen, run

    if file is None and (seed is not None or ruling or tactics or choose):
        raise MalformedError("--seed, --ruling, --tactics and --choose need a FILE to start.")
    encounter = None if file is None else load(file, ruling)
    listener = listen(port, lan=lan)
    chosen = pairs("--choose", choose)
    fight = encounter and encounter.start(
        save=True, seed=seed, choose=chosen, tactics=by_whom(tactics)
    )
    run(listener, fight.name if fight else None, lan=lan, browser=not no_browser)


app.command()(sheets.new)
app.command()(sheets.roster)
app.command()(sheets.schema)


@app.command()
def check(file: File, ruling: Rulings = None, as_json: Json = False) -> None:
    """Say what a file holds, and every mistake in it."""
    from fracas.cli import reports

    encounter = load(file, ruling)
    if as_json:
        print_json(reports.encounter_data(encounter))
    else:
        reports.show_encounter(encounter)


@app.command()
def play(
    file: File,
    name: Annotated[str | None, typer.Option(help="Save the fight under this name.")] = None,
    seed: Seed = None,
    dice: Annotated[str, typer.Option(metavar="typed|rolled", help="Whose dice.")] = "rolled",
    auto: Annotated[bool, typer.Option("--auto", help="The tactics play everyone.")] = False,
    after: Annotated[
        str | None, typer.Option(metavar="NAME", help="Bring in the party from a saved fight.")
    ] = None,
    ruling: Rulings = None,
    tactics: Tactics = None,
    choose: Choices = None,
    as_json: Json = False,
) -> None:
    """Run a fight, from a prompt or from lines on standard input."""
    from fracas.cli.terminal import run

    if keyword(dice) not in ("typed", "rolled"):
        raise unknown("kind of dice called", dice, ("typed", "rolled"))
    fight = load(file, ruling).start(
        save=True if name is None else name,
        seed=seed,
        typed_dice=keyword(dice) == "typed",
        auto=auto,
        after=after,
        choose=pairs("--choose", choose),
        tactics=by_whom(tactics),
    )
    run(fight, resumed=False, as_json=as_json, ask=not auto)


@app.command()
def resume(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="The latest.")] = None,
    as_json: Json = False,
) -> None:
    """Go on with a saved fight."""
    from fracas.cli.terminal import run

    if name is None:
        saved = fracas.fights()
        if not saved:
            raise IllegalError("No fight is saved yet. Start one with `fracas play`.")
        name = saved[0].name
    run(fracas.resume(name), resumed=True, as_json=as_json, ask=True)


@app.command()
def log(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved fight.")],
    by: Annotated[str | None, typer.Option(metavar="WHO", help="Only what they did.")] = None,
    players: Annotated[bool, typer.Option("--players", help="Only what players know.")] = False,
    as_json: Json = False,
) -> None:
    """Print a saved fight's log."""
    from fracas.cli.screen import show_lines

    lines = fracas.resume(name).log(players=players, by=by)
    return print_json([asdict(line) for line in lines]) if as_json else show_lines(lines)


@app.command()
def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A saved fight.")],
    format: Annotated[str, typer.Option(metavar="markdown|json|discord")] = "markdown",
    players: Annotated[bool, typer.Option("--players", help="Only what players know.")] = False,
) -> None:
    """Write a saved fight to standard output."""
    text = fracas.resume(name).export(format, players=players)
    # It is a file's content, and must not lose letters to the terminal's encoding.
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A fight exported as JSON.")],
    name: Annotated[str | None, typer.Option(help="Save it under this name.")] = None,
) -> None:
    """Bring an exported fight back in, with its whole history."""
    from fracas.files.decoding import decode, read_bytes
    from fracas.play.imports import MAX_EXPORT

    text = decode(read_bytes(file, str(file), MAX_EXPORT), str(file))
    print(printable(f"Imported as {fracas.import_fight(text, name=name).name}."))


@app.command()
def fights(as_json: Json = False) -> None:
    """List the saved fights."""
    from fracas.cli import reports

    if as_json:
        print_json([asdict(fight) for fight in fracas.fights()])
    else:
        reports.show_fights(fracas.fights())


@app.command(context_settings=_TAKES_DICE)
def odds(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="DICE | FILE ACTOR ACTION [TARGET...]")],
    setting: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAME=VALUE", help="A setting of the action, as dice=1."),
    ] = None,
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Even if it is out of range or cannot be paid for.")
    ] = False,
    ruling: Rulings = None,
    tactics: Tactics = None,
    choose: Choices = None,
    as_json: Json = False,
) -> None:
    """Exact odds of dice, or of an action in an encounter."""
    from fracas.cli import charts

    _no_stray_flags(context, words)
    if not _names_a_file(words[0]):
        if setting or overrule or ruling or tactics or choose:
            raise MalformedError(
                f"There is no file {quote(words[0])}, and dice take no such flags."
            )
        dice = fracas.dice_odds(" ".join(words))
        return print_json(dice.to_json()) if as_json else charts.show_dice_odds(dice)

    encounter = load(words[0], ruling)
    if len(words) < 3:
        raise MalformedError("Name who acts, and how: `fracas odds FILE ACTOR ACTION [TARGET...]`.")
    chosen = pairs("--choose", choose)

    if keyword(words[2]) in charts.SURVEY_WORDS:
        if len(words) != 4 or setting or overrule:
            raise MalformedError("Write it as `fracas odds FILE ACTOR all TARGET`.")
        survey = encounter.survey(words[1], words[3], choose=chosen, tactics=by_whom(tactics))
        terms = encounter._setup.words
        return print_json(survey.to_json()) if as_json else charts.show_survey(survey, terms)

    def ask(also: dict[str, str]) -> "fracas.Odds":
        try:
            return encounter.odds(
                words[1],
                words[2],
                words[3:],
                settings=pairs("--with", setting),
                choose=chosen | also,
                tactics=by_whom(tactics),
                overrule=overrule,
            )
        except MalformedError as error:
            if len(words) > 4:
                raise MalformedError(f"{error} A name with a space in it needs quotes.") from None
            raise
        except ObjectionError as error:
            raise ObjectionError(f"{error} Add --overrule to see the odds anyway.") from None

    if as_json:
        return print_json(ask({}).to_json())
    return charts.show_odds(" ".join(words[1:]), ask, encounter._setup.words, chosen)


def _names_a_file(word: str) -> bool:
    named = word.startswith("example:") or word.lower().endswith((".yaml", ".yml", ".json"))
    return named or os.path.isfile(word)  # noqa: PTH113 (unlike Path, it never raises)


@app.command(context_settings=_TAKES_DICE)
def roll(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 4d6kh3 or d20+5.")],
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Roll dice."""
    _no_stray_flags(context, words)
    rolled = fracas.roll(" ".join(words), seed=seed)
    if as_json:
        print_json(asdict(rolled))
    else:
        show_roll(rolled)


for _command in (forecasts.sim, forecasts.balance, forecasts.compare, forecasts.sweep):
    app.command()(_command)


@app.command()
def rules(
    ruleset: Annotated[str | None, typer.Argument(metavar="[RULESET]")] = None,
    as_json: Json = False,
) -> None:
    """List the games, or one game's rulings and questions."""
    from fracas import rulesets
    from fracas.api.games import describe
    from fracas.cli import games

    if ruleset:
        game = describe(rulesets.find(ruleset))
        return print_json(game) if as_json else games.show_game(game)
    known = [describe(rulesets.find(name)) for name in rulesets.names()]
    return print_json(known) if as_json else games.show_games(known)


@app.command()
def examples(as_json: Json = False) -> None:
    """List the encounters that come with Fracas."""
    from fracas.api.games import examples as shipped
    from fracas.cli import games

    found = shipped()
    return print_json(found) if as_json else games.show_examples(found)
