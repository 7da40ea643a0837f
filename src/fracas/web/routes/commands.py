"""The body of a request that gives a command: the command's own keys, and a `version`."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from fracas.api.screens import command_schemas

Schema = dict[str, Any]


def _one_command(*, seat: bool) -> Callable[[Schema], None]:
    def add_to(schema: Schema) -> None:
        version = schema["properties"]
        schema["oneOf"] = [
            own | {"properties": own["properties"] | version} for own in command_schemas(seat=seat)
        ]

    return add_to


class GmCommand(BaseModel):
    model_config = ConfigDict(extra="allow", json_schema_extra=_one_command(seat=False))

    version: int = Field(description="That of the picture on which the command was made.")


class SeatCommand(BaseModel):
    model_config = ConfigDict(extra="allow", json_schema_extra=_one_command(seat=True))

    version: str = Field(description="That of the picture on which the command was made.")
