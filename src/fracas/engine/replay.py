"""A step that was stopped at a question, as data that any driver can go on with."""

from typing import Any, NamedTuple, TypeVar, cast

from fracas.dice.rolls import Roll
from fracas.engine.events import Event
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.steps import Step, saved
from fracas.engine.table import Sources, Table

T = TypeVar("T")


@saved
class Answer(NamedTuple):
    """What `who` rolled for a purpose, or answered to a question."""

    who: Combatant | None
    to: str
    rolled: bool
    value: Any


class Replay(Table):
    """Gives a step the answers that it already had, then asks `table`, and notes what it gets.

    The GM may have changed things in between. An answer that no longer fits is dropped and the
    question is put again; dice that were rolled stand.
    """

    def __init__(
        self, table: Table, step: Step, given: tuple[Answer, ...], told: tuple[str, ...]
    ) -> None:
        super().__init__(table.state)
        self.running = step
        self.table = table
        self.given = list(given)
        self.answers: list[Answer] = []
        self.untold = list(told)
        self.told = list(told)

    def _recall(self, who: Combatant | None, to: str, rolled: bool) -> Answer | None:
        for answer in self.given:
            if (answer.who, answer.to, answer.rolled) == (who, to, rolled):
                self.given.remove(answer)
                return answer
        return None

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        answer = self._recall(who, purpose, True)
        if answer is None:
            answer = Answer(who, purpose, True, self.table.roll(who, purpose, roll, sources))
        self.answers.append(answer)
        self.past += purpose, answer.value
        return cast(T, answer.value)

    def decide(self, choice: Choice) -> str:
        answer = self._recall(choice.who, choice.question.name, False)
        if answer is None or not choice.allows(answer.value):
            answer = Answer(choice.who, choice.question.name, False, self.table.decide(choice))
        self.answers.append(answer)
        return cast(str, answer.value)

    def tell(self, event: Event) -> None:
        kind = type(event).__name__
        if kind in self.untold:
            self.untold.remove(kind)
        else:
            self.told.append(kind)
            self.table.tell(event)

    def play(self) -> None:
        rule, args = self.running
        rule(self, *args)

    def stopped(self) -> Step:
        """The step, with all that it has been given and has told so far."""
        return resume, (self.running, (*self.answers, *self.given), tuple(self.told))


@saved
def resume(table: Table, step: Step, given: tuple[Answer, ...], told: tuple[str, ...]) -> None:
    Replay(table, step, given, told).play()


def unwrap(step: Step) -> tuple[Step, tuple[Answer, ...], tuple[str, ...]]:
    """A step, its answers so far and the kinds of event that it has told."""
    if step[0] is resume:
        inner, given, told = step[1]
        return inner, given, told
    return step, (), ()


def answered(step: Step, answer: Answer) -> Step:
    """The step with one more answer."""
    inner, given, told = unwrap(step)
    return resume, (inner, (*given, answer), told)
