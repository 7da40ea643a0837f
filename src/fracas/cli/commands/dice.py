"""The commands for chance: odds and roll."""

from dataclasses import asdict
from typing import Annotated

import typer

import fracas
from fracas.cli.commands.flags import (
    After,
    Changes,
    Choices,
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
from fracas.cli.main import show_roll
from fracas.errors import MalformedError, ObjectionError, unknown
from fracas.text import keyword, quote


def _no_stray_flags(context: typer.Context, words: list[str]) -> None:
    flags = [flag for param in context.command.params for flag in param.opts if flag[0] == "-"]
    for word in words:
        if word.startswith("--"):
            raise unknown("flag", word, flags)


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
    change: Changes = None,
    after: After = None,
    replace_party: ReplaceParty = False,
    ruling: Rulings = None,
    tactics: Tactics = None,
    choose: Choices = None,
    as_json: Json = False,
) -> None:
    """Exact odds of dice, or of an action in an encounter."""
    from fracas.cli.show import charts

    _no_stray_flags(context, words)
    if not names_a_file(words[0]):
        if any(
            (setting, overrule, change, ruling, tactics, choose, replace_party, after is not None)
        ):
            raise MalformedError(
                f"There is no file {quote(words[0])}, and dice take no such flags."
            )
        dice = fracas.dice_odds(" ".join(words))
        return print_json(dice.to_json()) if as_json else charts.show_dice_odds(dice)

    encounter = with_changes(load(words[0], ruling, after, replace_party), ruling, change)
    if len(words) < 3:
        raise MalformedError("Name who acts, and how: `fracas odds FILE ACTOR ACTION [TARGET...]`.")
    chosen, own = pairs("--choose", choose), pairs("--with", setting)

    from fracas.api.odds import SURVEY_WORDS, instead

    if keyword(words[2]) in SURVEY_WORDS:
        if len(words) != 4 or setting or overrule:
            raise MalformedError("Write it as `fracas odds FILE ACTOR all TARGET`.")
        survey = encounter.survey(words[1], words[3], choose=chosen, tactics=by_whom(tactics))
        if as_json:
            return print_json(survey.to_json())
        return charts.show_survey(survey, encounter.terms)

    def ask(also: dict[str, str]) -> "fracas.Odds":
        try:
            return encounter.odds(
                words[1],
                words[2],
                words[3:],
                settings={name: value for name, value in own.items() if name not in also},
                choose=instead(chosen, also),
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
    return charts.show_odds(" ".join(words[1:]), ask, encounter.terms, chosen)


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
