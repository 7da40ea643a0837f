"""What a table of odds supposes, and what in it may not be as the designer meant."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from fracas.analysis.simulation.axes import members_named
from fracas.api.tables.figures import changes_along
from fracas.api.tables.results import OddsTable
from fracas.engine.setup import Setup
from fracas.text import listed


def _idle_axes(table: OddsTable) -> Iterator[str]:
    """Something that changes nothing is likely not what was meant."""
    for at, (what, values) in enumerate(table.axes.items()):
        if values[1:] and not any(changes_along(table, own, at) for own in table.figures):
            yield f"{what} changes none of this action's figures."


def _untaken_answers(table: OddsTable, setup: Setup, answered: Collection[str]) -> Iterator[str]:
    """An answer holds only where it is legal, and another is supposed in its place."""
    for at, what in enumerate(table.axes):
        who, _, question = what.rpartition(":")
        # The odds do not say who gave an answer, so a target's must not pass for someone else's.
        is_aimed_at = not who or any(own.name in table.targets for own in members_named(setup, who))
        for cell in table.cells if what in answered and is_aimed_at else ():
            given = cell.odds.answers.get(question, ()) if cell.odds else ()
            if given and str(cell.values[at]) not in given:
                wanted = f"{what}={cell.values[at]}"
                yield f"Where {wanted} is not possible, {listed(given, 'or')} is supposed."


def notes_on(table: OddsTable, setup: Setup, answered: Collection[str]) -> tuple[str, ...]:
    """`answered` has the axes that are answers. A setting or a ruling can have such a name too."""
    all_odds = [cell.odds for cell in table.cells if cell.odds]
    varied = {what.rpartition(":")[2] for what in answered}
    answers: dict[str, dict[str, None]] = {}
    for odds in all_odds:
        for question in (question for question in odds.answers if question not in varied):
            answers.setdefault(question, {}).update(dict.fromkeys(odds.answers[question]))
    first = replace(all_odds[0], answers={name: tuple(own) for name, own in answers.items()})
    notes = [first.supposing, *(odds.supposing for odds in all_odds if odds.unweighed)]
    overruled = list(dict.fromkeys(cell.overruled for cell in table.cells if cell.overruled))
    if overruled:
        notes.append(f"The rules are overruled where {listed(overruled[:3], 'or where')}.")
    notes += [*_untaken_answers(table, setup, answered), *_idle_axes(table)]
    if beyond := max(odds.beyond for odds in all_odds):
        notes.append(f"Dice explode without limit. A chance of {float(beyond):.1g} is left out.")
    return tuple(filter(None, dict.fromkeys(notes)))
