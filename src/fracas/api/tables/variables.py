"""What a table of one action's odds could vary, for a form: nobody has to know the spelling."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter

from fracas.analysis.advice import QUICK_BUDGET
from fracas.analysis.odds import odds_of
from fracas.analysis.simulation.axes import Axis, Value
from fracas.analysis.simulation.levers import Path, label_of
from fracas.api.encounter import Encounter
from fracas.api.tables.tabulating import NOT_GIVEN, SETTING, settings_of
from fracas.dice.notation import starts_like_dice
from fracas.engine.models.base import label
from fracas.engine.models.keys import field_at, paths_in, value_at
from fracas.engine.setup import Member, Setup
from fracas.engine.state import State
from fracas.errors import FracasError
from fracas.play import names
from fracas.text import plain

#: How many numbers a range starts with, and how many of those lie under the present one.
_RANGE, _UNDER = 10, 4
#: With more kinds of target than this, the rest are left to be typed.
_MOST_GROUPS = 6


@dataclass(frozen=True)
class Variable:
    """Something to vary. It is a number if it has no `options`, and then its values are a range."""

    #: As `vary` takes it, up to the `=`.
    what: str
    group: str
    label: str
    #: What to start from, as it follows the `=`.
    values: str
    #: The words to pick from. With `typed`, there are none, and any list can be written.
    options: tuple[str, ...] = ()
    typed: bool = False


def variables(
    encounter: Encounter, actor: str, action: str, targets: Sequence[str]
) -> list[Variable]:
    """The actor's numbers first, and then the targets', the settings, answers and rulings."""
    setup = encounter._setup
    state = State(setup)
    who = names.combatant(state, actor)
    kinds: dict[str, list[Member]] = {}
    for target in names.combatants(state, ",".join(targets), fallen=True) if targets else ():
        if target is not who:
            kinds.setdefault(target.member.kind, []).append(target.member)
    # A kind's name would take in the actor too.
    people = {who.name: who.member} | {
        kind if own[1:] and kind != who.member.kind else own[0].name: own[0]
        for kind, own in list(kinds.items())[:_MOST_GROUPS]
    }
    asked: Sequence[str] = ()
    with suppress(FracasError):
        posed = encounter._posed(actor, action, targets, None, None, "", True)
        asked = list(odds_of(*posed, QUICK_BUDGET).questions)
    return [
        *(own for name, member in people.items() for own in _of_person(encounter, name, member)),
        *_settings(encounter, actor, action),
        *_answers(setup, asked, list(people)),
        *_rulings(encounter),
    ]


def _leaves(data: Mapping[str, object]) -> Iterator[Path]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from ((key, *path) for path in _leaves(value))
        else:
            yield (key,)


def _of_person(encounter: Encounter, name: str, member: Member) -> Iterator[Variable]:
    setup = encounter._setup
    everything = member.sheet.model_dump(mode="json", by_alias=True)
    paths = list(dict.fromkeys([*_leaves(member.sheet.data()), *_leaves(everything)]))
    for path in paths:
        with suppress(FracasError):
            axis = encounter._axis(f"{name}.{'.'.join(path)}")
            now, title = axis.present(setup), label_of(setup, name, path, paths)
            if isinstance(now, str) and starts_like_dice(now):
                yield Variable(axis.label, name, title, now, typed=True)
            elif isinstance(now, int):
                yield from _number_or_switch(setup, axis, now, name, title)
    if conditions := [word for word in setup.all_conditions if "," not in word]:
        options = (NOT_GIVEN, *conditions)
        values = ",".join(options[:2])
        yield Variable(f"{name}.conditions", name, f"{name}: a condition", values, options)


def _number_or_switch(setup: Setup, axis: Axis, now: int, group: str, title: str) -> list[Variable]:
    if isinstance(now, bool):
        return [Variable(axis.label, group, title, "false,true", ("false", "true"))]

    def first_allowed(*values: int) -> int:
        return next((value for value in values if axis.allows(setup, value)), now)

    low = first_allowed(*(max(now - _UNDER, min(now, least)) for least in (0, 1)), now - 1)
    high = first_allowed(low + _RANGE - 1, now + 2, now + 1)
    return [Variable(axis.label, group, title, f"{low}..{high}")] * (low < high)


def _settings(encounter: Encounter, actor: str, action: str) -> Iterator[Variable]:
    for name, setting in settings_of(encounter, actor, action).items():
        what = f"{SETTING}{name}" if name in encounter.rulings else name
        title = setting.title or label(name)
        if setting.words:
            options = tuple(dict.fromkeys((NOT_GIVEN, *setting.words)))
            yield Variable(what, "The action", title, ",".join(options[:4]), options)
        elif not setting.text:
            values = f"{max(setting.low, -2)}..{min(setting.high, max(setting.low, 0) + 3)}"
            yield Variable(what, "The action", title, values)


def _answers(setup: Setup, asked: Sequence[str], people: Sequence[str]) -> Iterator[Variable]:
    """Those on this action's way come first, and can be varied for one combatant too."""
    questions = [question for question in setup.rules.questions if not question.open]
    for name in dict.fromkeys([*asked, *(question.name for question in questions)]):
        if same := [question for question in questions if question.name == name]:
            options = tuple(dict.fromkeys(word for own in same for word in own.options))
            whose = [*people[1:], people[0]] if name in asked and not same[0].for_gm else []
            for who in ["*", *whose]:
                title = f"{label(name)}, as {'anyone' if who == '*' else who} answers"
                yield Variable(f"{who}:{name}", "Answers", title, ",".join(options[:4]), options)


def _rulings(encounter: Encounter) -> Iterator[Variable]:
    setup, model = encounter._setup, encounter._setup.rules.rulings
    for path in paths_in(model):
        now, field = value_at(setup.ruling_values(), path), field_at(model, path)
        if field is None or isinstance(now, Mapping | list):
            continue
        axis, title = encounter._axis(f"rulings.{'.'.join(path)}"), ": ".join(map(label, path))
        schema = TypeAdapter(field.annotation or object).json_schema()
        kinds = schema.get("anyOf", [schema])
        words: list[Value] = [word for kind in kinds for word in kind.get("enum", ())]
        if isinstance(now, int) and not words:
            yield from _number_or_switch(setup, axis, now, "Rulings", title)
        elif words and len(kinds) == 1:
            options = tuple(map(plain, words))
            yield Variable(axis.label, "Rulings", title, ",".join(options), options)
        else:
            start = "1,2,3" if now is None else plain(now)
            yield Variable(axis.label, "Rulings", title, start, typed=True)
