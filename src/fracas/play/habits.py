"""How this table plays: whose dice are real, whom the tactics play, and standing answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fracas.engine.questions import Choice, Question, faces_in, written
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.state import Combatant, Turn
from fracas.engine.steps import Step
from fracas.engine.table import Table
from fracas.engine.tactics import Tactics
from fracas.errors import MalformedError, unknown
from fracas.text import fold, keyword, quote, suggest

EVERYONE = "*"
#: A standing answer that means "put the question to us", even if it is an aside.
ASK = "?"
TYPED, AUTO = "typed dice", "auto"
#: Held by the characters of someone who plays alone. The tactics then answer for the GM.
SOLO = "solo"


def scope_of(who: Combatant) -> str:
    return str(who.id)


def side_scope(side: int) -> str:
    return f"side {side}"


class Habits:
    """Values by topic and scope. One's own wins over the side's, and that over everyone's."""

    def __init__(self, topics: Mapping[str, Mapping[str, str]]) -> None:
        self.topics = {topic: dict(values) for topic, values in topics.items()}

    def get(self, topic: str, who: Combatant | None) -> str:
        values = self.topics.get(topic, {})
        scopes = (scope_of(who), side_scope(who.side), EVERYONE) if who else (EVERYONE,)
        return next((values[scope] for scope in scopes if scope in values), "")

    def source(self, topic: str, who: Combatant) -> str:
        """The scope whose value holds for someone. A copy of their side's counts as the side's."""
        values, side = self.topics.get(topic, {}), side_scope(who.side)
        if scope_of(who) in values and values[scope_of(who)] != values.get(side):
            return scope_of(who)
        return side if side in values else EVERYONE

    def holds_for_all(self, topic: str) -> bool:
        """Whether it was set for everyone, with no exception since."""
        values = self.topics.get(topic, {})
        return EVERYONE in values and all(values.values())

    def put(self, topic: str, scopes: list[str], value: str) -> None:
        values = self.topics.setdefault(topic, {})
        if EVERYONE in scopes:
            values.clear()
        values.update(dict.fromkeys(scopes, value))

    def answer(self, question: Question, who: Combatant | None) -> str:
        return self.get(answer_topic(question.name), who)

    def asks(self, choice: Choice) -> bool:
        """Whether a person who has not answered ahead is stopped for this question."""
        return not choice.question.aside or self.answer(choice.question, choice.who) == ASK


def answer_topic(question: str) -> str:
    return f"answer {question}"


#: Answers given with an action: by question, the option and the id of whoever gave it.
Said = Mapping[str, Sequence[Any]]


def said_for(said: Said, choice: Choice) -> str:
    """An aside holds for whoever spoke, or for the GM; anything else, for whoever is asked."""
    option, speaker = said.get(choice.question.name, ("", None))
    theirs = not choice.question.aside or choice.who is None or choice.who.id == speaker
    return str(option) if theirs and choice.allows(option) else ""


def _used(table: Table, question: str) -> None:
    """A step that does nothing. In odds it marks that an aside given with the action is used."""


class Habitual(Tactics):
    """Tactics that keep to what was said with the action, and to the table's standing answers.

    They answer for the `automatic`, and `people` for all others who would be asked.
    """

    def __init__(
        self,
        habits: Habits,
        tactics: Tactics,
        said: Said | None = None,
        automatic: Callable[[Combatant | None], bool] = lambda _: True,
        people: Tactics | None = None,
    ) -> None:
        super().__init__()
        self.habits = habits
        self.tactics = tactics
        self.said = said or {}
        self.automatic = automatic
        self.people = people or tactics
        self.name = self.people.name

    def next_step(self, who: Combatant) -> Step | None:
        return self.tactics.next_step(who)

    def in_order(self, turn: Turn) -> Turn:
        return self.tactics.in_order(turn)

    def answer(self, choice: Choice) -> str:
        question, table = choice.question, choice.table
        if option := said_for(self.said, choice):
            if not question.aside:
                return option
            if (used := (_used, (question.name,))) not in table.state.agenda:
                table.state.agenda.insert(0, used)
                table.floor += 1
                return option
        if choice.allows(standing := self.habits.answer(question, choice.who)):
            return standing
        if self.automatic(choice.who):
            return self.tactics.answer(choice)
        return self.people.answer(choice) if self.habits.asks(choice) else choice.options[0]

    def foregone(self, choice: Choice, cases: int) -> str:
        question = choice.question
        said = self.said.get(question.name, ("", None))[0]
        given = said or self.habits.answer(question, choice.who)
        if question.aside or (given and given != ASK):
            return str(given) if given in choice.options and not question.aside else ""
        return (self.tactics if self.automatic(choice.who) else self.people).foregone(choice, cases)


def question_named(rules: AnyRuleset, word: str) -> str:
    names = [question.name for question in rules.questions]
    if keyword(word) not in names:
        raise unknown("question", word, names)
    return keyword(word)


def read_choice(rules: AnyRuleset, name: str, option: str) -> tuple[str, str]:
    """A question and one of its answers, as the rules spell them."""
    name = question_named(rules, name)
    questions = [question for question in rules.questions if question.name == name]
    options = [known for question in questions for known in question.options]
    if keyword(option) in options:
        return name, keyword(option)
    if any(question.open for question in questions):
        return name, option
    if any(question.any_dice for question in questions) and faces_in(fold(option)):
        return name, written(faces_in(fold(option)))
    raise MalformedError(f"{quote(option)} is no answer to {name}. {suggest(option, options)}")
