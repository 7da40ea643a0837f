"""The keys of a model, and changing data by them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from pydantic import BaseModel

from fracas.text import keyword

Path = tuple[str | int, ...]


def field_name(key: object) -> str:
    return keyword(str(key))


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


def value_at(data: Any, path: tuple[str, ...]) -> object:
    for key in path:
        data = data.get(key) if isinstance(data, Mapping) else None
    return data
