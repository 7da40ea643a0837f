"""Working out the odds of one action for each mix of values, within one budget."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from threading import Event

from fracas.analysis.budget import Budget, OverBudgetError
from fracas.analysis.exact import BUDGET, profile
from fracas.analysis.odds import odds_of
from fracas.analysis.simulation.answers import AnswerAxis
from fracas.analysis.simulation.axes import Value
from fracas.analysis.simulation.grid import Grid
from fracas.analysis.simulation.reading import read_values, read_varied
from fracas.analysis.simulation.trial import PackedTrial, Trial
from fracas.analysis.tactics.assigning import Given
from fracas.api.changes import check_changes
from fracas.api.encounter import Encounter
from fracas.api.tables.figures import all_figures, one_name_each, read_figures
from fracas.api.tables.notes import notes_on
from fracas.api.tables.results import OddsCell, OddsTable
from fracas.engine.actions import Setting, action_of, objection
from fracas.engine.state import State
from fracas.errors import FracasError, MalformedError, ObjectionError, TooLargeError, unknown
from fracas.files.encounters import Reading
from fracas.play import names
from fracas.play.moves import unaimed_order
from fracas.text import keyword, nearest, tidy

MOST_CELLS = 2_500
#: In the units of a `Budget`, for all cells together: half of what one action may take.
MOST_WORK = 500_000
#: A cell may take so many times an even share, since the work often grows towards one corner.
_SHARES = 4
#: The work of setting a cell up, for each combatant.
_SETTING_UP = 6
#: Cells are handed out in batches of about this much work, between which a table can be stopped.
_BATCH = 8_000
#: Before the name of a setting that is also a ruling's.
SETTING = "with."
#: As the value of a setting, it leaves the setting out.
NOT_GIVEN = "none"
_SUGGESTION = re.compile(r" (?:Did you mean|Choose from) .*")

Mix = tuple[Value, ...]
#: A cell, its work, and the kind of error that it was refused with.
Worked = tuple[OddsCell, float, type[FracasError] | None]


@dataclass(frozen=True)
class TableQuestion:
    """The arguments of `Encounter.odds_table`."""

    actor: str
    action: str
    targets: Sequence[str]
    vary: Sequence[str]
    show: Sequence[str] = ()
    settings: Mapping[str, str] = field(default_factory=dict)
    choose: Mapping[str, str] = field(default_factory=dict)
    tactics: Given = ""
    overrule: bool = False


def settings_of(encounter: Encounter, actor: str, action: str) -> Mapping[str, Setting]:
    """Empty if the file has no such actor or action. A cell then says so."""
    with suppress(FracasError):
        who = names.combatant(State(encounter._setup), actor)
        return action_of(unaimed_order(who, action, {}).move).settings
    return {}


def without_settings(encounter: Encounter, question: TableQuestion) -> list[str]:
    """What it varies of the encounter and the answers."""
    settings = settings_of(encounter, question.actor, question.action)
    return [text for text in question.vary if not _setting_in(text, settings, encounter)]


def with_fixed(
    encounter: Encounter, question: TableQuestion, fixed: Iterable[str]
) -> tuple[TableQuestion, list[str]]:
    """Each is spelt as what is varied, with one value.

    The settings and answers among them go into the question. The rest are changes to make.
    """
    known = settings_of(encounter, question.actor, question.action)
    settings, choose, changes = dict(question.settings), dict(question.choose), []
    for text in fixed:
        if name := _setting_in(text, known, encounter):
            given, values = settings, read_values(text, tidy(text.partition("=")[2]))
        elif isinstance(axis := read_varied(encounter._setup, text), AnswerAxis):
            given, name, values = choose, axis.label, axis.values
        else:
            changes.append(text)
            continue
        if name in given or values[1:]:
            raise MalformedError(f"Fix {name} once, with one value.")
        given[name] = str(values[0])
    return replace(question, settings=_only_given(settings, known), choose=choose), changes


def _only_given(values: Mapping[str, str], settings: Mapping[str, Setting]) -> dict[str, str]:
    return {
        name: value
        for name, value in values.items()
        if keyword(value) != NOT_GIVEN or name not in settings or NOT_GIVEN in settings[name].words
    }


def _setting_in(text: str, settings: Mapping[str, Setting], encounter: Encounter) -> str:
    """The setting that `text` varies; empty if it varies something else."""
    what = keyword(text.partition("=")[0])
    if what.startswith(SETTING) and what.removeprefix(SETTING) in settings:
        return what.removeprefix(SETTING)
    questions = (question.name for question in encounter._setup.rules.questions)
    known = "." in what or ":" in what or what in (*settings, *encounter.rulings, *questions)
    if not known and nearest(what, settings, 0.8):
        raise unknown("setting called", what, settings)
    return what if what in settings and what not in encounter.rulings else ""


class Tabulation:
    """A table that is yet to be worked out. Making it refuses what is malformed or too large."""

    def __init__(self, encounter: Encounter, question: TableQuestion) -> None:
        if not 1 <= len(question.vary) <= 2:
            raise MalformedError(f"A table varies one thing, or two, not {len(question.vary)}.")
        self.encounter, self.question = encounter, question
        self.choose = encounter._choices(question.choose)
        self.settings = settings_of(encounter, question.actor, question.action)
        #: For each axis, the setting that it is, if it is one.
        self.varied = [_setting_in(text, self.settings, encounter) for text in question.vary]
        self.others = [t for t, name in zip(question.vary, self.varied, strict=True) if not name]
        self.grid = Grid(encounter._setup, self.others, self.choose, encounter._carried)
        headings = iter(self.grid.headings.items())
        self.axes = dict(
            self._setting_axis(name, text) if name else next(headings)
            for name, text in zip(self.varied, question.vary, strict=True)
        )
        self.size = prod(map(len, self.axes.values()))
        if self.size > MOST_CELLS:
            raise TooLargeError(
                f"That is {self.size:,} cells, and a table of odds has at most {MOST_CELLS:,}. "
                "Take a shorter range, or steps, as in `1..40:5`."
            )

    def _setting_axis(self, name: str, text: str) -> tuple[str, Mix]:
        given = tidy(text.partition("=")[2])
        if not given:
            words = ",".join(self.settings[name].words) or "0..3"
            raise MalformedError(f"Give the values to try, as in `{name}={words}`.")
        if name in self.question.settings or self.varied.count(name) > 1:
            raise MalformedError(f"{name} is given twice. Keep one of them.")
        values = read_values(text, given)
        who = names.combatant(State(self.encounter._setup), self.question.actor)
        for value in values[:MOST_CELLS]:
            unaimed_order(who, self.question.action, self._settings({name: value}))
        return f"{SETTING}{name}" if name in self.encounter.rulings else name, values

    def _settings(self, varied: Mapping[str, Value]) -> dict[str, str]:
        given = {name: str(value) for name, value in varied.items()}
        return dict(self.question.settings) | _only_given(given, self.settings)

    def cells(self, mixes: Iterable[Mix]) -> list[Worked]:
        return [self._cell(mix) for mix in mixes]

    def _cell(self, mix: Mix) -> Worked:
        pairs = list(zip(self.varied, mix, strict=True))
        variant = self.grid.variant(tuple(value for name, value in pairs if not name))
        asked, setup = self.question, variant.setup
        encounter = Encounter(Reading(setup, ()), self.encounter._carried)
        settings = self._settings({name: value for name, value in pairs if name})
        budget = Budget(BUDGET, min(MOST_WORK, _SHARES * MOST_WORK // self.size))
        set_up = _SETTING_UP * len(setup.members)
        try:
            how = settings, variant.choose, asked.tactics, asked.overrule
            move, tactics = encounter._posed(asked.actor, asked.action, asked.targets, *how)
            cast = {who.name: profile(who)[2] for who in move.actor.state.cast}
            overruled = objection(move, in_turn=True) or ""
            odds = odds_of(move, tactics, budget)
        except OverBudgetError:
            raise self._too_large(mix) from None
        except FracasError as error:
            if isinstance(error, TooLargeError):
                raise TooLargeError(f"With {self.label(mix)}: {error}") from None
            kind = ObjectionError if isinstance(error, ObjectionError) else MalformedError
            return OddsCell(mix, None, str(error)), set_up, kind
        targets = tuple(who.name for who in move.targets)
        cell = OddsCell(mix, odds, "", targets, cast, overruled, move.actor.name, move.action)
        return cell, set_up + budget.work, None

    def label(self, mix: Mix) -> str:
        pairs = zip(self.axes, mix, strict=True)
        return " and ".join(f"{what.removesuffix('=')}={value}" for what, value in pairs)

    def _too_large(self, mix: Mix | None = None) -> TooLargeError:
        where = f", most of all with {self.label(mix)}" if mix else ""
        return TooLargeError(
            f"That table would take too long to work out exactly{where}. Take fewer values than "
            f"these {self.size:,}, smaller ones, or fewer targets."
        )

    def _samples(self) -> list[Mix]:
        """The corners, the likely largest first, and the middle."""
        ends = [(values[-1], values[0]) for values in self.axes.values()]
        middle = tuple(values[len(values) // 2] for values in self.axes.values())
        return list(dict.fromkeys([*product(*ends), middle]))

    def _check_values(self) -> None:
        """A value that the encounter cannot have is refused before any odds are worked out."""
        first = tuple(axis.values[0] for axis in self.grid.axes)
        for at, axis in enumerate(self.grid.axes):
            # Numbers have bounds, so the ends of a range stand for it.
            numbers = [value for value in axis.values if isinstance(value, int)]
            words: list[Value] = [value for value in axis.values if isinstance(value, str)]
            words += sorted(numbers)[:: max(1, len(numbers) - 1)]
            for value in words:
                self.grid.variant((*first[:at], value, *first[at + 1 :]))

    def _worked(self, work_out: Callable[[Sequence[Mix]], list[Worked]]) -> Iterator[Worked]:
        """A few cells come first, to tell whether the rest can be afforded."""
        samples, spent = self._samples(), 0.0
        done: dict[Mix, Worked] = {}
        for mix in samples:
            (done[mix],) = work_out([mix])
            spent += done[mix][1]
            if spent / len(samples) * self.size > MOST_WORK:
                raise self._too_large()
        mixes = list(product(*self.axes.values()))
        rest = [mix for mix in mixes if mix not in done]
        step = max(1, int(_BATCH / max(work for _, work, _ in done.values())))
        for start in range(0, len(rest), step):
            for worked in work_out(rest[start : start + step]):
                done[worked[0].values] = worked
                spent += worked[1]
            # The samples may have misled, but work that is mostly done is not thrown away.
            if spent > 2 * MOST_WORK:
                raise self._too_large()
        return (done[mix] for mix in mixes)

    def table(self, work_out: Callable[[Sequence[Mix]], list[Worked]] | None = None) -> OddsTable:
        """If the action is possible in no cell, this raises what it was refused with."""
        self._check_values()
        worked = list(self._worked(work_out or self.cells))
        cells = tuple(cell for cell, _, _ in worked)
        first = next((cell for cell in cells if cell.odds), None)
        if first is None:
            raise (worked[0][2] or MalformedError)(cells[0].refusal)
        # The other cells show that the words were right, so no others are offered.
        cells = tuple(replace(own, refusal=_SUGGESTION.sub("", own.refusal)) for own in cells)
        setup = self.encounter._setup
        actors = one_name_each(cells, (cell.actor for cell in cells if cell.odds))
        table = OddsTable(
            title=Trial(setup, carried=self.encounter._carried).title,
            actor=actors[0],
            action=first.action,
            targets=tuple(one_name_each(cells, (name for cell in cells for name in cell.targets))),
            axes=self.axes,
            cells=cells,
            settings=dict(self.question.settings),
            choose=self.choose,
            rulings=setup.rulings_to_report(),
            warnings=tuple(check_changes(self.encounter, (), self.others)),
        )
        shown = read_figures(table, setup, self.question.show)
        table = replace(table, figures=tuple(all_figures(table)), shown=shown)
        answered = [axis.heading for axis in self.grid.axes if isinstance(axis, AnswerAxis)]
        return replace(table, notes=notes_on(table, setup, answered))


def table_from_workers(
    encounter: Encounter, question: TableQuestion, executor: Executor, stop: Event
) -> OddsTable:
    """The cells go to the `executor` a batch at a time, so that other work has its turn."""
    packed = Trial(encounter._setup, carried=encounter._carried).packed

    def work_out(mixes: Sequence[Mix]) -> list[Worked]:
        if stop.is_set():
            raise TooLargeError("That table has taken too long. Take fewer values.")
        return executor.submit(_cells_of, packed, question, mixes).result()

    return Tabulation(encounter, question).table(work_out)


def _cells_of(packed: PackedTrial, question: TableQuestion, mixes: Sequence[Mix]) -> list[Worked]:
    encounter = Encounter(Reading(packed.rebuilt(), ()), packed.carried)
    return Tabulation(encounter, question).cells(mixes)
