"""Commands that change how the table plays, not what is in the fight."""

import re

from fracas.engine.questions import Choice
from fracas.engine.state import State
from fracas.errors import MalformedError
from fracas.play.commands.registry import command, usage_error
from fracas.play.habits import (
    ASK,
    AUTO,
    EVERYONE,
    TYPED,
    answer_topic,
    question_named,
    read_choice,
    scope_of,
    side_scope,
)
from fracas.play.language import names
from fracas.play.live import Live
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, keyword, listed

TOPIC = "How we play"


def _scopes(state: State, text: str) -> tuple[list[str], str]:
    """Whom a habit is for, and those in words. A side's habit also holds for its newcomers."""
    text = re.sub(r"(?i)^for ", "", text)
    if fold(text) in ("", "all", "everyone") and not names.named(state, text):
        return [EVERYONE], "everyone"
    scopes, words = [], []
    for part in names.comma_parts(state, text):
        side = None if names.named(state, part) else names.exact(part, state.setup.sides)
        if side:
            number = state.setup.sides.index(side)
            scopes += [side_scope(number), *map(scope_of, state.sides[number])]
            words.append(side)
        else:
            members = names.combatants(state, part)
            scopes += map(scope_of, members)
            words += map(str, members)
    return scopes, listed(words)


def _put(live: Live, topic: str, whom: str, value: str, says: str) -> None:
    scopes, words = _scopes(live.state, whom)
    live.habits.put(topic, scopes, value)
    live.tell(NotedPrivately(f"For {words}: {says}."))


@command("dice typed|rolled [NAMES]", "Whose dice are real, and whose Fracas rolls.", TOPIC)
def dice(live: Live, rest: str) -> None:
    word, _, whom = rest.partition(" ")
    if not word:
        raise usage_error("dice")
    word = names.one_of(word, ("typed", "rolled"), "kind of dice called")
    _put(live, TYPED, whom, "yes" if word == "typed" else "", f"dice are {word}")


@command("auto NAMES", "Hand them to the tactics. `auto all` plays the fight out.", TOPIC)
def auto(live: Live, rest: str) -> None:
    if not rest:
        raise usage_error("auto")
    _put(live, AUTO, rest, "yes", "the tactics play")


@command("manual [NAMES]", "Take them back from the tactics.", TOPIC)
def manual(live: Live, rest: str) -> None:
    _put(live, AUTO, rest, "", "you play")


@command(
    "always [QUESTION=]OPTION [for NAMES]",
    "Answer so from now on. At a question, with no names, it is for whoever is asked.",
    TOPIC,
)
def always(live: Live, rest: str) -> None:
    found = re.fullmatch(r"(?i)(?:(\w+) ?= ?)?(\S+)(?: (.+))?", rest)
    if not found:
        raise usage_error("always")
    name, option, whom = found[1], found[2], found[3] or ""
    rules, prompt = live.state.rules, live.prompt
    if not name and isinstance(prompt, Choice):
        name, option = prompt.question.name, names.one_of(option, prompt.options, "option")
        whom = whom or (prompt.who.name if prompt.who else "")
    if not name:
        having = {q.name for q in rules.questions if keyword(option) in q.options}
        if len(having) != 1:
            known = listed(sorted(having or {q.name for q in rules.questions}), "or")
            raise MalformedError(f"Say which question, as `always QUESTION={option}`: {known}.")
        name = having.pop()
    name, option = read_choice(rules, name, option)
    _put(live, answer_topic(name), whom, option, f"{name} is always {option}")


@command("ask QUESTION [for NAMES]", "Put a question, or an aside, to the table every time.", TOPIC)
def ask(live: Live, rest: str) -> None:
    word, _, whom = rest.partition(" ")
    if not word:
        raise usage_error("ask")
    name = question_named(live.state.rules, word)
    _put(live, answer_topic(name), whom, ASK, f"{name} is asked")
