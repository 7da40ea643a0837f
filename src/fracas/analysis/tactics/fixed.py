"""Answers that are fixed for everyone, a side, a kind or one combatant."""

from collections.abc import Mapping

from fracas.analysis.tactics.assigning import names_in
from fracas.engine.setup import Member, Setup
from fracas.engine.state import State
from fracas.errors import MalformedError, unknown
from fracas.play.habits import EVERYONE, Habits, answer_topic, read_choice, scope_of, side_scope
from fracas.text import fold, nearest, quote


def read_answers(setup: Setup, choose: Mapping[str, object]) -> dict[str, str]:
    """Options by `QUESTION` or `WHO:QUESTION`, all as the encounter and its rules spell them."""
    answers: dict[str, str] = {}
    for key, word in choose.items():
        who, colon, name = (part.strip() for part in key.rpartition(":"))
        question, option = read_choice(setup.rules, name, str(word))
        asked = [known for known in setup.rules.questions if known.name == question]
        # Where the options are names, only the very name would ever be taken.
        made_up = any(known.open and option not in known.options for known in asked)
        names = [member.name for member in setup.members]
        if made_up and (meant := nearest(option, names)):
            if fold(meant) != fold(option):
                raise unknown("combatant called", option, names)
            option = meant
        if colon and who != EVERYONE:
            if all(known.for_gm for known in asked):
                raise MalformedError(
                    f"{question} is asked of the GM alone. Write it as {question}={option}."
                )
            spelt = next((known for known in names_in(setup) if fold(known) == fold(who)), None)
            if spelt is None:
                raise unknown("side or combatant to answer for called", who, names_in(setup))
            question = f"{spelt}:{question}"
        add_answer(answers, question, option)
    return answers


def add_answer(answers: dict[str, str], question: str, option: str) -> None:
    if (first := answers.setdefault(question, option)) != option:
        raise MalformedError(
            f"{question} has two answers, {quote(first)} and {quote(option)}. Keep one of them."
        )


def _answers_for(answers: Mapping[str, str], *widest_first: str) -> dict[str, str]:
    """By question, those of `read_answers` that are for one of these names. The narrowest wins."""
    given = [(key.rpartition(":"), option) for key, option in answers.items()]
    return {
        question: option
        for name in widest_first
        for (who, _, question), option in given
        if fold(who) == fold(name)
    }


def own_answers(answers: Mapping[str, str], member: Member) -> dict[str, str]:
    """Those that hold for a combatant: everyone's, the side's, the kind's and their own."""
    return _answers_for(answers, "", member.side, member.kind, member.name)


def make_standing(answers: Mapping[str, str], habits: Habits, state: State) -> None:
    """Make them a table's standing answers, in the place of any that those named had."""
    scopes = {EVERYONE: "", **{side_scope(n): side for n, side in enumerate(state.setup.sides)}}
    for scope, name in scopes.items():
        for question, option in _answers_for(answers, name).items():
            habits.put(answer_topic(question), [scope], option)
    for who in state.cast:
        for question, option in own_answers(answers, who.member).items():
            if habits.get(answer_topic(question), who) != option:
                habits.put(answer_topic(question), [scope_of(who)], option)
