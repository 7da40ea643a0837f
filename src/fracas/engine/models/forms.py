"""What a model tells the forms about a field, as in `Annotated[Label, Pick("damage_type")]`.

Each mark becomes keywords of the field's JSON Schema. None changes what a file may hold.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

KEYWORDS = (
    "picks",
    "closed",
    "means",
    "ends_in",
    "only_with",
    "folded_unless",
    "omits",
    "by_track",
)

#: It holds if one of these fields has one of its words; or, with no words, any value.
Condition = Mapping[str, Iterable[str]]


def _as_data(condition: Condition) -> dict[str, list[str]]:
    return {name: list(words) for name, words in condition.items()}


class _Mark:
    def __init__(self, **keywords: Any) -> None:
        self.keywords = keywords

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return self.added_to(handler(core))

    def added_to(self, schema: JsonSchemaValue) -> JsonSchemaValue:
        """A field's JSON Schema with this mark in it."""
        picks = [*schema.get("picks", ()), *self.keywords.get("picks", ())]
        return schema | self.keywords | ({"picks": picks} if picks else {})


class Marks(_Mark):
    """Several marks as one."""

    def __init__(self, *marks: _Mark) -> None:
        super().__init__()
        for mark in marks:
            self.keywords = mark.added_to(self.keywords)


class Pick(_Mark):
    """Choices for a value, for the items of a list, or for the names of a table.

    They are one of the ruleset's `suggestions`, fixed `words`, or the names in the nearest table
    called `names_in`. Unless it is `closed`, a word of the user's own will do too. A field may have
    several, each of which may count only `when` a condition holds, or `under` one name of a table.
    """

    def __init__(
        self,
        suggestions: str = "",
        *,
        words: Iterable[str] = (),
        names_in: str = "",
        closed: bool = False,
        when: Condition | None = None,
        under: str = "",
    ) -> None:
        source = {
            "list": suggestions,
            "words": list(words),
            "names_in": names_in,
            "when": _as_data(when or {}),
            "under": under,
        }
        super().__init__(picks=[{k: v for k, v in source.items() if v}], closed=closed)


class Means(_Mark):
    """A few words on what each fixed word does."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        super().__init__(means=dict(meanings))


class Phrase(_Mark):
    """Text that is built of any number of `words`, and then one of `ends_in`."""

    def __init__(self, words: Iterable[str], ends_in: Iterable[str]) -> None:
        last = list(ends_in)
        super().__init__(picks=[{"words": [*words, *last]}], closed=True, ends_in=last)


class OnlyWith(_Mark):
    """The field is on the form only while this condition holds, or while it has a value."""

    def __init__(self, **condition: Iterable[str]) -> None:
        super().__init__(only_with=_as_data(condition))


class Folded(_Mark):
    """The field is under More, but for while this condition holds, or while it has a value."""

    def __init__(self, **unless: Iterable[str]) -> None:
        super().__init__(folded_unless=_as_data(unless))


class Omits(_Mark):
    """The entries of this table have no use for these fields of their model."""

    def __init__(self, *fields: str) -> None:
        super().__init__(omits=list(fields))
