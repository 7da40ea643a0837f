"""Reading what to vary, as people write it."""

import re
import unicodedata

from fracas.analysis.simulation.answers import AnswerAxis, answer_axis
from fracas.analysis.simulation.axes import Axis, Value, members_named, options_of
from fracas.engine.models.keys import field_name, paths_in
from fracas.engine.setup import Setup
from fracas.errors import MalformedError
from fracas.play.carry import Carried
from fracas.text import fold, keyword, nearest, quote, suggest, tidy

MAX_VALUES = 10_001
_RANGE = re.compile(r"([-+]?\d{1,9}) ?\.\.\.? ?([-+]?\d{1,9})(?: ?: ?(\d{1,9}))?")
_NUMBER = re.compile(r"[-+]?\d{1,9}")


def read_axis(setup: Setup, text: str, carried: Carried | None = None) -> Axis:
    """Something of the encounter itself, which an answer is not."""
    axis = read_varied(setup, text, carried)
    if isinstance(axis, AnswerAxis):
        raise MalformedError(
            f"{axis.label} is an answer, and no part of the encounter. Fix it with `--choose "
            f"{axis.written(axis.values[0])}`, or vary it in `odds`, `sweep` or `compare`."
        )
    return axis


def read_varied(setup: Setup, text: str, carried: Carried | None = None) -> Axis | AnswerAxis:
    text = unicodedata.normalize("NFKC", text)
    what, equals, given = (tidy(part) for part in text.rpartition("="))
    # The sign may be part of a name.
    if not equals or members_named(setup, f"{what}={given.partition('.')[0]}"):
        what, equals = tidy(text), ""
    given = given.replace("−", "-")
    sign = what[-1].replace("−", "-") if equals and what.endswith(("+", "-", "−")) else ""
    what = what[:-1].strip() if sign else what
    if _is_answer(setup, what, given):
        if sign:
            raise MalformedError(f"In {quote(text)}, nothing can be added to an answer. Write `=`.")
        return answer_axis(setup, what, read_values(text, given) if equals and given else ())
    label, name, key = _subject(setup, what)
    values = read_values(text, given) if equals and (given or not sign) else ()
    if sign and not all(isinstance(value, int) for value in values):
        raise MalformedError(f"In {quote(text)}, only whole numbers can follow `{sign}=`.")
    if equals and not sign and (bare := re.sub(r"(^|[,.] ?)\+ ?", r"\1", given)) != given:
        raise MalformedError(
            f"{quote(text)} can be read two ways. To add to it, write `{label}+={bare}`; "
            f"to make it so, write `{label}={bare}`."
        )
    return Axis(label, name, key, values, sign, carried)


def _is_answer(setup: Setup, what: str, given: str) -> bool:
    """A word that is both a question and a ruling is the ruling, if that takes these values."""
    who, colon, word = what.rpartition(":")
    asked = keyword(word) in (question.name for question in setup.rules.questions)
    if colon and not asked and members_named(setup, who) and _is_key(setup, who, word):
        raise MalformedError(f"A colon is for an answer. Write `{who}.{word}`.")
    if colon:
        return asked or ("." not in word and bool(who.strip()) and not members_named(setup, what))
    if not asked or keyword(word) not in setup.rules.rulings.model_fields:
        return asked
    ruling, words = Axis(word, "", keyword(word), ()), [tidy(own) for own in given.split(",")]
    options = options_of(setup, ruling.key)
    answers = all(keyword(own) in options for own in words)
    return answers and not all(ruling.allows(setup, own) for own in words)


def _is_key(setup: Setup, who: str, key: str) -> bool:
    try:
        return bool(key) and bool(Axis(key, who, key, ()).path(setup))
    except MalformedError:
        return False


def _subject(setup: Setup, what: str) -> tuple[str, str, str]:
    """An axis's label, name and key."""
    rulings = [".".join(path) for path in paths_in(setup.rules.rulings)]
    ruling = ".".join(map(field_name, re.sub(r"(?i)^rulings?\.", "", what).split(".")))
    if ruling in rulings:
        return ruling, "", ruling
    # A name may hold a dot, so the longest one that is known wins.
    for dot in reversed([index for index, letter in enumerate(what) if letter == "."]):
        name, key = what[:dot].strip(), what[dot + 1 :].strip()
        if key and (found := members_named(setup, name)):
            own = next(
                n for n in (found[0].kind, found[0].name, found[0].side) if fold(n) == fold(name)
            )
            return f"{own}.{key}", own, key
    kinds = [*(member.kind for member in setup.members), *setup.sides]
    name, dot_given, _ = what.partition(".")
    if dot_given and fold(name) not in ("ruling", "rulings") and not members_named(setup, name):
        raise MalformedError(f"There is no combatant or side {quote(name)}. {suggest(name, kinds)}")
    if members_named(setup, name):
        raise MalformedError(f"Say what to vary of {name}, as in `{name}.count`.")
    asked = nearest(ruling, [question.name for question in setup.rules.questions], 0.8)
    raise MalformedError(
        f"{quote(what)} is no ruling. {suggest(ruling, [*rulings, *filter(None, [asked])])} "
        f"For a combatant, write NAME.KEY, as in `{setup.members[-1].kind}.count`."
    )


def read_values(text: str, given: str) -> tuple[Value, ...]:
    if found := _RANGE.fullmatch(given):
        low, high, step = int(found[1]), int(found[2]), int(found[3] or 1)
        if low > high or not step or (high - low) // step >= MAX_VALUES:
            raise MalformedError(
                f"In {quote(text)}, the range must rise, through at most {MAX_VALUES:,} values."
            )
        return tuple(range(low, high + 1, step))
    words = [tidy(word) for word in re.split(r",(?![^(]*\))", given)]
    if not all(words) or ".." in given or len(words) > MAX_VALUES:
        raise MalformedError(
            f"In {quote(text)}, give whole numbers as LOW..HIGH or LOW..HIGH:STEP, or a list: a,b."
        )
    return tuple(dict.fromkeys(int(word) if _NUMBER.fullmatch(word) else word for word in words))
