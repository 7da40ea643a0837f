"""The base of sheets and rulings, and their mistakes in plain words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Self, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from fracas.dice.notation import parse
from fracas.errors import FracasError, MalformedError
from fracas.text import fold, keyword, nearest, printable, quote, suggest, tidy

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
Path = tuple[str | int, ...]

MAX_NAME = 100
#: Things in one table, such as weapons on a sheet or places in an encounter.
MAX_NAMED = 200
#: Finding what was meant is slow, and nobody reads on past this many.
MAX_MISTAKES = 200


class Mistake(NamedTuple):
    """What is wrong, and the keys that lead to it."""

    path: Path
    message: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path))}: {self.message}" if self.path else self.message


class ModelError(MalformedError):
    """Data does not fit its model."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__("\n".join(map(str, mistakes)))
        self.mistakes = mistakes


def _word(value: object) -> object:
    return keyword(value) if isinstance(value, str) else value


def clean_name(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("Expected a name. Put it in quotes if it holds [ ], { } or a colon.")
    name = tidy(str(value))
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"A name has from 1 to {MAX_NAME} characters.")
    if printable(name) != name:
        raise ValueError(f"The name {quote(name)} holds a character that cannot be shown.")
    return name


def _dice(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("Expected dice, such as 1d8 or 2d6+1.")
    try:
        expression = parse(re.sub(r"^([-+]?[0-9]+)[.,]0{1,2}$", r"\1", str(value)))
    except FracasError as error:
        raise ValueError(str(error)) from None
    if expression.label:
        raise ValueError(f"Only dice go here. Take {quote(expression.label)} out.")
    return str(expression)


def _several(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [item for item in re.split("[,;]", value) if item.strip()] or [value]


def by_name(value: object) -> object:
    names = _several(value)
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return dict.fromkeys(names)
    return value


def _distinct(entries: object) -> object:
    if isinstance(entries, Mapping) and len(entries) > MAX_NAMED:
        raise ValueError(f"There are {len(entries):,} here, and the most is {MAX_NAMED}.")
    seen: dict[str, str] = {}
    for name in map(str, entries) if isinstance(entries, Mapping) else ():
        if seen.setdefault(fold(name), name) != name:
            raise ValueError(f"{quote(name)} and {quote(seen[fold(name)])} are the same name.")
    return entries


#: A Literal of lower-case words, which may be written in any case.
Word = Annotated[T, BeforeValidator(_word)]
#: A user's own name for something, shown as typed.
Name = Annotated[str, BeforeValidator(clean_name)]
#: A user's own word that is compared with others, such as a damage type.
Label = Annotated[str, BeforeValidator(clean_name), AfterValidator(fold)]
#: Dice notation.
Dice = Annotated[str, BeforeValidator(_dice)]
#: A list, which may also be written as one item or as `a, b`.
Several = Annotated[tuple[T, ...], BeforeValidator(_several)]
#: Things by their owner's names for them.
Named = Annotated[dict[Name, T], BeforeValidator(_distinct)]
#: The same, where a plain list of names will do.
NamedOrListed = Annotated[Named[T], BeforeValidator(by_name)]


def field_name(key: object) -> str:
    return keyword(str(key))


class _NotWhole:
    """Text that pydantic must refuse, though it might read some: `1.000` as 1."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


def _whole(value: object) -> object:
    """`4.0`, `4,0`, `+4` and `4D` are 4."""
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"([-+−–]?) ?([0-9]{1,18})(?:[.,]0{1,2})?(?: ?d)?", fold(value))
    if found is None:
        return _NotWhole(value)
    return -int(found[2]) if found[1] not in ("", "+") else int(found[2])


def _is_whole(annotation: Any) -> bool:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _is_whole(inner[0])
    if origin in (Union, UnionType):
        return all(_is_whole(option) for option in inner if option is not type(None))
    return annotation is int


@cache
def _numbers_of(model: type[BaseModel]) -> tuple[set[str], set[str]]:
    """The fields that are whole numbers, and those that are tables of them."""
    kinds: dict[str, Any] = {name: field.annotation for name, field in model.model_fields.items()}
    tables = {
        n for n, kind in kinds.items() if get_origin(kind) is dict and _is_whole(get_args(kind)[1])
    }
    return {name for name, kind in kinds.items() if _is_whole(kind)}, tables


class Model(BaseModel):
    """Constant, validated data. Keys may be in any case; an unknown one is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    _written: tuple[str, ...] = PrivateAttr(default=())

    @model_validator(mode="wrap")
    @classmethod
    def _read_keys(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if data is None:
            data = {}
        if not isinstance(data, Mapping):
            return handler(data)
        fields: dict[str, Any] = {}
        numbers, tables = _numbers_of(cls)
        for key, value in data.items():
            name = field_name(key)
            if name in fields:
                raise ValueError(f"{quote(key)} is given twice.")
            if name in numbers:
                value = _whole(value)
            elif name in tables and isinstance(value, Mapping):
                value = {own: _whole(number) for own, number in value.items()}
            fields[name] = value
        for name, field in cls.model_fields.items():
            # `weapons:` with nothing under it is no weapons; an empty number is still a mistake.
            if fields.get(name, 0) is None and (field.default_factory or field.default == ()):
                del fields[name]
        model = handler(fields)
        model._written = tuple(fields)
        return model

    def as_written(self, *fields: str) -> list[str]:
        """These fields, in the order in which the user gave them."""
        return [name for name in self._written if name in fields]

    def data(self) -> dict[str, Any]:
        """What the user gave, as plain data in their order."""
        dumped = self.model_dump(mode="json", exclude_unset=True)
        return {name: dumped[name] for name in self._written}


def validate(model: type[M], data: object, also: tuple[str, ...] = ()) -> M:
    """Build a model, or raise ModelError. `also` names other keys that may stand beside its own."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        errors = error.errors()[:MAX_MISTAKES]
    mistakes = []
    meant = set()
    for found in errors:
        path = tuple(part for part in found["loc"] if part != "[key]")
        if found["type"] == "extra_forbidden":
            key = str(path[-1])
            known = [*keys_at(model, path[:-1]), *(also if len(path) == 1 else ())]
            meant.add((*path[:-1], nearest(key, known)))
            home = next((p for p in paths_in(model) if len(path) == 1 and p[-1] == key), None)
            mend = f"It belongs under {quote(home[0])}." if home else suggest(key, known)
            mend = "Put a space after the colon." if ":" in key else mend
            mistakes.append(Mistake(path, f"Unknown key {quote(key)}. {mend}"))
        else:
            mistakes.append(Mistake(path, _explain(found)))
    # A misspelt key is one mistake, not also a missing key.
    raise ModelError([mistake for mistake in mistakes if mistake.path not in meant] or mistakes)


_EXPECTED = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    "dict": "`key: value` pairs",
    "model": "`key: value` pairs",
    "tuple": "a list",
    "list": "a list",
}


def _explain(found: ErrorDetails) -> str:
    kind, value, context = found["type"], found["input"], found.get("ctx", {})
    if kind == "missing":
        return f"{quote(found['loc'][-1])} is missing."
    if isinstance(value, _NotWhole) and re.fullmatch(r"[0-9]{1,3}([.,' ][0-9]{3})+", value.text):
        return (
            f"{quote(value)} is thousands in some countries, and not in others. Use digits alone."
        )
    if kind == "value_error":
        return str(context["error"])
    if kind == "literal_error":
        options = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{_shown(value).capitalize()} is not allowed. {suggest(str(value), options)}"
    if kind == "greater_than_equal":
        return f"{_shown(value)} is too low: the least is {context['ge']}."
    if kind == "less_than_equal":
        return f"{_shown(value)} is too high: the most is {context['le']}."
    if expected := _EXPECTED.get(kind.partition("_")[0]):
        return f"Expected {expected}, and found {_shown(value)}."
    return f"{found['msg']}."


def _shown(value: object) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, Mapping):
        return "`key: value` pairs"
    return "a list" if isinstance(value, list) else quote(value)


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def keys_at(model: type[BaseModel], path: Path) -> list[str]:
    """The keys that the model allows at the end of `path`."""
    parts = iter(path)
    for part in parts:
        field = model.model_fields.get(str(part))
        inner = _model_in(field.annotation) if field else None
        if field is None or inner is None:
            return []
        if inner is not field.annotation and type(None) not in get_args(field.annotation):
            next(parts, None)  # A user's name or an index stands between the two models.
        model = inner
    return list(model.model_fields)


def paths_in(model: type[BaseModel]) -> Iterator[tuple[str, ...]]:
    """The path to each fixed key of a model and of the models directly inside it."""
    for name, field in model.model_fields.items():
        yield (name,)
        inner = field.annotation
        if isinstance(inner, type) and issubclass(inner, BaseModel):
            yield from ((name, *path) for path in paths_in(inner))


def nest(path: Sequence[str], value: object) -> dict[str, Any]:
    """`{"a": {"b": value}}` for the path `a`, `b`."""
    return {path[0]: nest(path[1:], value) if path[1:] else value}


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it, key by key at every depth."""
    result = dict(base)
    spelt = {field_name(key): key for key in base}
    for key, value in changes.items():
        own = spelt.get(field_name(key), key)
        both = isinstance(result.get(own), Mapping) and isinstance(value, Mapping)
        result[own] = merged(result[own], value) if both else value
    return result
