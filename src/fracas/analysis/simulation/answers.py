"""An answer to vary: `Bo:defense=dodge,counter`, or `defense=dodge,counter` for everyone."""

from collections.abc import Mapping
from dataclasses import dataclass

from fracas.analysis.simulation.axes import Value, options_of
from fracas.analysis.tactics.fixed import own_answers, read_answers
from fracas.engine.setup import Setup
from fracas.errors import MalformedError
from fracas.text import keyword, listed


@dataclass(frozen=True)
class AnswerAxis:
    #: `WHO:QUESTION` or `QUESTION`, spelt as a key of `read_answers`.
    label: str
    values: tuple[Value, ...]

    @property
    def heading(self) -> str:
        return self.label

    @property
    def question(self) -> str:
        return self.label.rpartition(":")[2]

    def written(self, value: Value) -> str:
        return f"{self.label}={value}"

    def check_against(self, setup: Setup, others: Mapping[str, str]) -> None:
        """Refuses if other answers leave nobody to give this one. The narrowest answer holds."""
        if self.label in others:
            raise MalformedError(
                f"{self.label} is both varied and fixed as {others[self.label]}. Keep one of them."
            )
        marked = {**others, self.label: ""}
        if all(own_answers(marked, member).get(self.question) != "" for member in setup.members):
            same = (key for key in others if key.endswith(f":{self.question}"))
            raise MalformedError(
                f"Varying {self.label} would change nothing, since all whom it is for answer by "
                f"{listed(same)}. Keep one of them."
            )


def answer_axis(setup: Setup, what: str, words: tuple[Value, ...]) -> AnswerAxis:
    """With the names and the options as the encounter and its rules spell them."""
    if not words:
        question = keyword(what.rpartition(":")[2])
        options = options_of(setup, question)
        example = ",".join(dict.fromkeys(options)) or "A,B"
        raise MalformedError(f"Give the answers to try, as in `{what}={example}`.")
    read = [read_answers(setup, {what: word}).popitem() for word in words]
    return AnswerAxis(read[0][0], tuple(dict.fromkeys(option for _, option in read)))
