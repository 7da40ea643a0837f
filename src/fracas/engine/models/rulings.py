"""Rulings that are a game's own numbers, as against the points that it leaves open."""

from typing import Any

from pydantic import Field
from pydantic.fields import FieldInfo

from fracas.engine.models.base import Model

#: The keyword that marks one in a JSON Schema.
STATED = "stated"


def stated(default: int, low: int, high: int, description: str, title: str | None = None) -> Any:
    """A ruling for a number that the game states. Only a house rule changes it.

    Forecasts do not try its other values, and reports name it only where it is changed.
    """
    return Field(
        default=default,
        ge=low,
        le=high,
        title=title,
        description=description,
        json_schema_extra={STATED: True},
    )


def stated_table(table: type[Model], description: str) -> Any:
    """The same for several numbers under one name."""
    return Field(default_factory=table, description=description, json_schema_extra={STATED: True})


def is_stated(field: FieldInfo) -> bool:
    return isinstance(field.json_schema_extra, dict) and STATED in field.json_schema_extra
