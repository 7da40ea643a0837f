"""Odds in the terminal: headlines, histograms and options side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from fracas.api.tables.blocks import folded
from fracas.cli.show.output import Cell, bar, footnotes, grid, percent, say, styled
from fracas.errors import TooLargeError
from fracas.text import assumed

if TYPE_CHECKING:
    from fracas import DiceOdds, Odds, Outcome, Survey

_MOST_ROWS = 40


def headline(outcome: Outcome) -> str:
    """`hurt 57%, avg 0.8, down 1.2%`. Empty if nothing can befall them."""
    parts = []
    if outcome.hurt:
        parts.append(f"hurt {percent(outcome.hurt)}, avg {float(outcome.mean_loss):.2f}")
    elif outcome.mean_loss:
        parts.append(f"regains avg {float(-outcome.mean_loss):.2f}")
    if outcome.down and (outcome.down < 1 or outcome.hurt):
        parts.append(f"down {percent(outcome.down)}")
    parts += [f"{name} {percent(chance)}" for name, chance in outcome.gains.items()]
    return ", ".join([*parts, *outcome.costs])


def alike(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Names that have the same figures, folded into one row."""
    groups: dict[str, list[str]] = {}
    for name, figures in pairs:
        groups.setdefault(figures, []).append(name)
    return [(folded(names), figures) for figures, names in groups.items()]


def chances(odds: Odds) -> str:
    return ", ".join(f"{what} {percent(chance)}" for what, chance in odds.chances.items())


def compare(options: Mapping[str, Odds], best: str | None = None) -> None:
    rows: list[list[Cell]] = []
    for option, odds in options.items():
        touched = [(name, text) for name, o in odds.after.items() if (text := headline(o))]
        figures = [("", chances(odds))] * bool(odds.chances) + alike(touched)
        for index, (names, text) in enumerate(figures or [("", "nobody is hurt")]):
            mark = "> " if option == best else "  " if best else ""
            rows.append([styled("" if index else mark + option, "bold"), names, text])
    grid(rows)


def histogram(head: str, distribution: Mapping[int, Fraction], *, at_least: bool = False) -> None:
    values = list(distribution)
    step = -(-(values[-1] - values[0] + 1) // _MOST_ROWS) if len(values) > _MOST_ROWS else 1
    bins: dict[int, Fraction] = {}
    for value, chance in distribution.items():
        low = value - (value - values[0]) % step
        bins[low] = bins.get(low, Fraction(0)) + chance
    rows: list[list[Cell]] = []
    left, most = Fraction(1), max(bins.values())
    for low, chance in bins.items():
        high = min(low + step - 1, values[-1])
        label = str(low) if high == low else f"{low} to {high}"
        above = percent(left) if at_least else ""
        rows.append([label, percent(chance), above, styled(bar(chance / most, 30), "cyan")])
        left -= chance
    grid(rows, (head, "chance", "at least", ""), right=(0, 1, 2))


def show_dice_odds(odds: DiceOdds) -> None:
    label = f" ({odds.label})" if odds.label else ""
    low, high = min(odds.distribution), max(odds.distribution)
    if odds.chances:
        figures = ", ".join(f"{what} {percent(chance)}" for what, chance in odds.chances.items())
    else:
        figures = f"from {low} to {high}{' and beyond' if odds.beyond else ''}"
        figures += f", mean {float(odds.mean):g}"
    say(f"{odds.expression}{label}: {figures}", "bold")
    if odds.reading:
        say(odds.reading)
    shown = odds.likely()
    histogram("difference" if odds.chances else "total", shown, at_least=True)
    if odds.beyond:
        _say_beyond(1 - sum(shown.values()))


def _say_beyond(chance: Fraction | int) -> None:
    say(f"Dice explode without limit. The chance of what is not shown is {float(chance):.1g}.")


def show_odds(
    title: str,
    ask: Callable[[dict[str, str]], Odds],
    terms: Mapping[str, str],
    chosen: Mapping[str, str],
) -> None:
    """`ask` gives the odds with some further answers fixed."""
    odds = ask({})
    say(f"{title}: {odds.dice}" if odds.dice else title, "bold")
    if odds.explanation:
        say(odds.explanation)
    if odds.supposing:
        say(odds.supposing)
    if odds.chances:
        say(chances(odds).capitalize())
    pictures = ((name, repr(outcome)) for name, outcome in odds.after.items())
    by_picture = {repr(outcome): outcome for outcome in odds.after.values()}
    for names, picture in alike(pictures):
        outcome = by_picture[picture]
        if headline(outcome) or any(len(values) > 1 for values in outcome.tracks.values()):
            say()
            say(f"{names}: {headline(outcome)}", "bold")
            _show_tracks(outcome, terms)
    if not any(map(headline, odds.after.values())) and not odds.chances:
        say("Nobody can be hurt or helped by it.")
    if odds.beyond:
        _say_beyond(odds.beyond)
    _show_questions(odds, ask)
    say()
    footnotes(assumed(odds.tactics, odds.rulings, chosen))


def attack_grid(survey: Survey) -> None:
    """Each cell is the chance to hit, and the health that the target can expect to lose."""
    target = survey.target

    def cell(name: str) -> Cell:
        odds = survey.attacks.get(name)
        if odds is None:
            return styled("-", "dim")
        outcome = odds.after[target]
        hits = percent(odds.chances.get("hits", 0))
        return styled(f"{hits} {float(outcome.mean_loss):4.1f}", "bold" * (name == survey.best))

    rows, columns = survey.grid or ((), ())
    cells = ([row, *(cell(f"{column} {row}") for column in columns)] for row in rows)
    grid(cells, (f"{target}: hits, avg loss", *columns), right=range(1, len(columns) + 1))


def show_survey(survey: Survey, terms: Mapping[str, str]) -> None:
    target = survey.target
    if survey.best is None or survey.best_odds is None:
        say(f"No attack can be used on {target} now.")
        return
    rows, columns = survey.grid or ((), ())
    in_grid = {f"{column} {row}" for row in rows for column in columns}
    attack_grid(survey)
    grid(
        [styled(name, "bold"), odds.dice, headline(odds.after[target])]
        for name, odds in survey.attacks.items()
        if name not in in_grid
    )
    say()
    outcome = survey.best_odds.after[target]
    say(f"Best: {survey.best}. {target}: {headline(outcome) or 'no effect'}", "bold")
    _show_tracks(outcome, terms)


def _show_tracks(outcome: Outcome, terms: Mapping[str, str]) -> None:
    for track, values in outcome.tracks.items():
        if len(values) > 1:
            histogram(terms[track], values)


def _show_questions(odds: Odds, ask: Callable[[dict[str, str]], Odds]) -> None:
    """Each question on the way, those too that only another answer leads to."""
    todo: list[tuple[str, tuple[str, ...], dict[str, str]]] = []
    todo += [(name, options, {}) for name, options in odds.questions.items()]
    for name, options, given in todo:
        after = "".join(f", after {question}={option}" for question, option in given.items())
        say()
        say(f"If whoever is asked answers {name}{after}", "bold")
        try:
            results = {option: ask(given | {name: option}) for option in options}
        except TooLargeError as error:
            say(str(error))
            continue
        compare(results)
        for option, result in results.items():
            for later, legal in result.questions.items():
                if all(later != known for known, _, _ in todo):
                    todo.append((later, legal, given | {name: option}))
