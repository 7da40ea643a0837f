"""The commands for chance: odds and roll."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

import fracas
from fracas.cli.commands.flags import (
    After,
    Changes,
    Choices,
    Force,
    House,
    Json,
    ReplaceParty,
    Rulings,
    Seed,
    Tactics,
    by_whom,
    load,
    names_a_file,
    pairs,
    print_json,
    with_changes,
)
from fracas.cli.commands.forecasts import Csv, Markdown
from fracas.cli.main import show_roll
from fracas.errors import MalformedError, ObjectionError, unknown
from fracas.text import keyword, quote

if TYPE_CHECKING:
    from fracas.cli.commands.running import Outputs


def _no_stray_flags(context: typer.Context, words: list[str]) -> None:
    flags = [flag for param in context.command.params for flag in param.opts if flag[0] == "-"]
    for word in words:
        if word.startswith("--"):
            raise unknown("flag", word, flags)


def odds(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(metavar="DICE | FILE ACTOR ACTION [TARGET...]")],
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHAT=LOW..HIGH",
            help="Make a table: once or twice. A number, a ruling, an answer or a setting.",
        ),
    ] = None,
    also: Annotated[
        list[str] | None, typer.Option("--and", metavar="DICE", help="More dice, to compare.")
    ] = None,
    show: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[WHO:]WHAT",
            help="With --vary: hurt, loss, down or an effect. For dice: at-least or at-most.",
        ),
    ] = None,
    setting: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="NAME=VALUE", help="A setting of the action, as dice=1."),
    ] = None,
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Even if it is out of range or cannot be paid for.")
    ] = False,
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    house: House = None,
    tactics: Tactics = None,
    choose: Choices = None,
    as_json: Json = False,
    csv: Csv = None,
    markdown: Markdown = None,
    force: Force = False,
) -> None:
    """Exact odds of dice, or of an action in an encounter, alone or as a table."""
    from fracas.cli.show import charts

    def outputs() -> "Outputs":
        from fracas.cli.commands.running import Outputs

        return Outputs(as_json, csv, None, force, markdown)

    _no_stray_flags(context, words)
    as_table = bool(show) or csv is not None or markdown is not None
    if not names_a_file(words[0]):
        of_action = (vary, setting, overrule, change, ruling, tactics, choose, replace_party)
        if any(of_action) or after is not None or house is not None:
            raise MalformedError(
                f"There is no file {quote(words[0])}, and dice take no such flags."
            )
        if also or as_table:
            return _compare_dice([" ".join(words), *(also or ())], show or [], outputs())
        dice = fracas.dice_odds(" ".join(words))
        return print_json(dice.to_json()) if as_json else charts.show_dice_odds(dice)

    if also:
        raise MalformedError("--and compares dice. To make a table of an action, use --vary.")
    if as_table and not vary:
        raise MalformedError(
            "--show, --csv and --markdown are for a table. Say what it varies, as in "
            "`--vary NAME.KEY=1..6`."
        )
    loaded = load(words[0], ruling, after, replace_party, house=house)
    if len(words) < 3:
        raise MalformedError("Name who acts, and how: `fracas odds FILE ACTOR ACTION [TARGET...]`.")
    chosen, own = pairs("--choose", choose), pairs("--with", setting)

    from fracas.api.odds import SURVEY_WORDS, instead

    surveys = keyword(words[2]) in SURVEY_WORDS
    if vary:
        from fracas.api.tables.tabulating import TableQuestion, Tabulation, without_settings
        from fracas.cli.show.tables import show_odds_table

        if surveys:
            raise MalformedError(f"A table is of one action. Name it, in the place of {words[2]}.")
        how = (show or (), own, chosen, by_whom(tactics), overrule)
        question, out = TableQuestion(words[1], words[2], words[3:], vary, *how), outputs()
        encounter = with_changes(loaded, ruling, change, without_settings(loaded, question))
        with _mends(words):
            table = Tabulation(encounter, question).table()
        return out.give(table, show=show_odds_table)

    encounter = with_changes(loaded, ruling, change)
    if surveys:
        if len(words) != 4 or setting or overrule:
            raise MalformedError("Write it as `fracas odds FILE ACTOR all TARGET`.")
        survey = encounter.survey(words[1], words[3], choose=chosen, tactics=by_whom(tactics))
        if as_json:
            return print_json(survey.to_json())
        return charts.show_survey(survey, encounter.terms)

    def ask(answers: dict[str, str]) -> "fracas.Odds":
        with _mends(words):
            return encounter.odds(
                words[1],
                words[2],
                words[3:],
                settings={name: value for name, value in own.items() if name not in answers},
                choose=instead(chosen, answers),
                tactics=by_whom(tactics),
                overrule=overrule,
            )

    if as_json:
        return print_json(ask({}).to_json())
    return charts.show_odds(" ".join(words[1:]), ask, encounter.terms, chosen)


@contextmanager
def _mends(words: list[str]) -> Iterator[None]:
    """Adds to a refusal what would mend it on a command line."""
    try:
        yield
    except MalformedError as error:
        if len(words) > 4 and not any(" " in word for word in words[1:]):
            raise MalformedError(f"{error} A name with a space in it needs quotes.") from None
        raise
    except ObjectionError as error:
        raise ObjectionError(f"{error} Add --overrule to see the odds anyway.") from None


def _compare_dice(dice: list[str], show: list[str], outputs: "Outputs") -> None:
    from fracas.api.tables.dice import dice_table
    from fracas.cli.show.tables import show_dice_table

    if len(set(map(keyword, show))) > 1:
        raise MalformedError("Dice are shown in one way: exactly, at-least or at-most.")
    outputs.give(dice_table(dice, *show[:1]), show=show_dice_table)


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
