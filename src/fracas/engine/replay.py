"""Running a step again on the answers that it has had: to go on with it, or to try an option."""

from typing import Any, NamedTuple, TypeVar, cast

from fracas.dice.rolls import Roll
from fracas.engine.changes import (
    Changes,
    Values,
    changes_between,
    put_all,
    put_changed,
    put_shown,
    take_back,
    values_in,
)
from fracas.engine.events import EffectBegan, EffectEnded, Event
from fracas.engine.picking import Pickable
from fracas.engine.questions import Choice, Question
from fracas.engine.state import Combatant
from fracas.engine.steps import Step, saved
from fracas.engine.table import Sources, Table

T = TypeVar("T")


@saved
class Answer(NamedTuple):
    """What `who` rolled for a purpose, or answered to a question. With None, anyone may have."""

    who: Combatant | None
    to: str
    rolled: bool
    value: Any


class HalfDone(NamedTuple):
    """A step that was stopped at a roll or a question. These are the arguments of `resume`."""

    step: Step
    given: tuple[Answer, ...] = ()
    #: The kinds of event that it has told.
    told: tuple[str, ...] = ()
    #: One for each thing that it has asked. All of them are in the state already.
    changes: tuple[Changes, ...] = ()


class Replay(Table):
    """Gives a step the answers that it already had, and then asks `table`.

    Things may have changed in between. An answer that no longer fits is dropped and the question
    is put again; dice that were rolled stand.
    """

    def __init__(self, table: Table, step: Step, given: tuple[Answer, ...]) -> None:
        super().__init__(table.state)
        self.running = step
        self.table = table
        self.narrates = False
        self.given = list(given)
        self.answers: list[Answer] = []

    def _recall(self, who: Combatant | None, to: str, rolled: bool) -> Answer | None:
        for index, answer in enumerate(self.given):
            if answer.to == to and answer.rolled == rolled and answer.who in (who, None):
                return self.given.pop(index)
        return None

    def _asking(self, asked: str, *, rolled: bool, answered: bool) -> None:
        """The step has come to a roll or a question."""

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        answer = self._recall(who, purpose, True)
        self._asking(purpose, rolled=True, answered=answer is not None)
        if answer is None:
            asked: Roll[Any] = roll
            if self.given and isinstance(asked, Pickable):
                asked = asked.faces  # The pick may be among the given answers, and not the table's.
            answer = Answer(who, purpose, True, self.table.roll(who, purpose, asked, sources))
        self.answers.append(answer)
        self.past += purpose, answer.value
        return cast(T, answer.value)

    def decide(self, choice: Choice) -> str:
        name = choice.question.name
        answer = self._recall(choice.who, name, False)
        if answer is not None and not choice.allows(answer.value):
            answer = None
        self._asking(name, rolled=False, answered=answer is not None)
        if answer is None:
            answer = Answer(choice.who, name, False, self.table.decide(choice))
        self.answers.append(answer)
        return cast(str, answer.value)

    def play(self) -> None:
        rule, args = self.running
        rule(self, *args)


class _Stop(NamedTuple):
    """A roll or a question that a step has come to. `Changes` are made of it if the step stops."""

    asked: str
    told: int
    values: Values
    #: What the step was known to have changed on the way, from earlier runs.
    known: list[Changes]


class Resumption(Replay):
    """Goes on with a half-done step, from the numbers that the state has now.

    A function cannot be entered in its middle. So the step's changes are taken back, it runs from
    its start, and at each thing that it had asked, the numbers are put as they stood there. What
    the GM has changed meanwhile therefore stays, and nothing is paid or told twice. Only since the
    last answer can the step do something new, such as spend a boost on the roll that is open.
    """

    def __init__(self, table: Table, half: HalfDone) -> None:
        super().__init__(table, half.step, half.given)
        self.narrates = True
        self.untold = list(half.told)
        self.told = list(half.told)
        #: What it had asked and has not yet come to again, the last first, with the numbers there.
        self.ahead: list[tuple[Changes, Values]] = []
        for changes in half.changes[::-1]:
            self.ahead.append((changes, values_in(self.state)))
            take_back(self.state, changes)
        self.start = values_in(self.state)
        self.behind: list[_Stop] = []
        #: What it has newly told on the way to what was open, unless it has since asked anew.
        self.held: list[Event] | None = []

    def _stops_to(self, asked: str) -> int:
        """In how many stops the earlier run asked this; 0 if it never did."""
        names = [changes.asked for changes, _ in self.ahead[::-1]]
        return names.index(asked) + 1 if asked in names else 0

    def _asking(self, asked: str, *, rolled: bool, answered: bool) -> None:
        stops = self._stops_to(asked)
        # A new question is only an extra stop. A new roll or answer leaves the earlier run behind.
        if (stops and not answered) or (rolled and not stops):
            stops = len(self.ahead)
        elif not stops:
            self._release()
        known = self._catch_up(stops, asked)
        told = len(self.told) - len(self.untold)
        self.behind.append(_Stop(asked, told, values_in(self.state), known))

    def _catch_up(self, stops: int, asked: str = "") -> list[Changes]:
        known = []
        for _ in range(stops):
            changes, values = self.ahead.pop()
            known.append(changes)
            self.untold = self.told[changes.told :] if self.ahead else []
            if self.ahead:
                put_all(self.state, values)
                continue
            put_changed(self.state, values, changes)
            if asked == changes.asked and self.held is not None:
                # It is back where it was, so it owes nothing more, whatever it could now afford.
                put_shown(self.state, values)
                self.held = [e for e in self.held if isinstance(e, EffectBegan | EffectEnded)]
            self._release()
        return known

    def _release(self) -> None:
        held, self.held = self.held or [], None
        for event in held:
            self.told.append(type(event).__name__)
            self.table.tell(event)

    def choose(
        self,
        who: Combatant | None,
        question: Question,
        options: tuple[str, ...] = (),
        among: tuple[int, ...] = (),
    ) -> str:
        options = options or question.options
        if not self._stops_to(question.name):
            if len(self.ahead) > 1:  # An edit has raised it, but its moment has passed.
                return options[0]
        elif len(options) == 1 and not among and self._stops_to(question.name) == 1:
            # An edit has left nothing to ask.
            self._asking(question.name, rolled=False, answered=True)
        return super().choose(who, question, options, among)

    def tell(self, event: Event) -> None:
        kind = type(event).__name__
        if kind in self.untold:
            self.untold.remove(kind)
        elif len(self.ahead) == 1 and self.held is not None:
            self.held.append(event)
        elif len(self.ahead) < 2:
            self.told.append(kind)
            self.table.tell(event)

    def play(self) -> None:
        super().play()
        self._catch_up(len(self.ahead))

    def stopped(self) -> Step:
        """The step, with all that it has been given, has told and has changed so far."""
        if self.ahead:  # It is at a new question, short of where it had got to.
            self.behind.pop()
            self._asking(self.ahead[0][0].asked, rolled=True, answered=False)
        changes, before = [], self.start
        for asked, told, after, known in self.behind:
            changes.append(changes_between(self.state, before, after, asked, told, known))
            before = after
        given = (*self.answers, *self.given)
        return resume, (self.running, given, tuple(self.told), tuple(changes))


@saved
def resume(
    table: Table,
    step: Step,
    given: tuple[Answer, ...],
    told: tuple[str, ...],
    changes: tuple[Changes, ...] = (),
) -> None:
    Resumption(table, HalfDone(step, given, told, changes)).play()


def rehearse(table: Table, step: Step, given: tuple[Answer, ...]) -> None:
    """The step that goes through `step` again, in silence."""
    Replay(table, step, given).play()


def answers_in(past: tuple[Any, ...]) -> tuple[Answer, ...]:
    """From `Table.past`, which does not say who gave each."""
    return tuple(
        [
            Answer(None, asked if isinstance(asked, str) else asked.name, type(asked) is str, value)
            for asked, value in zip(past[::2], past[1::2], strict=True)
        ]
    )


def unwrap(step: Step) -> HalfDone:
    return HalfDone(*step[1]) if step[0] is resume else HalfDone(step)


def answered(step: Step, answer: Answer) -> Step:
    """The step with one more answer."""
    half = unwrap(step)
    return resume, (half.step, (*half.given, answer), half.told, half.changes)
