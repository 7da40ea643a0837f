"""Results as files: JSON, CSV, Markdown to post, or one page of HTML."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from fracas.api.reports import (  # noqa: F401 (some only register their formats)
    days,
    house_rules,
    odds,
    pages,
    posts,
    spreadsheets,
)
from fracas.errors import unknown
from fracas.text import keyword


class Reported(Protocol):
    """A result. Its other formats are registered with `pages`, `posts` and `spreadsheets`."""

    def to_json(self) -> dict[str, Any]: ...


def report(
    result: Reported, format: str = "html", *, logs: Mapping[str, Iterable[str]] | None = None
) -> str:
    """A result as `html` that needs no other file, as `markdown`, as `csv` or as `json`.

    `logs` are fights to add to a page, each as a heading and its lines.
    """
    match keyword(format):
        case "html":
            return pages.page(result, logs or {})
        case "markdown":
            return "\n\n".join(filter(None, posts.blocks_of(result))) + "\n"
        case "csv":
            return spreadsheets.written(spreadsheets.rows_of(result))
        case "json":
            return json.dumps(result.to_json(), indent=2) + "\n"
    raise unknown("format", format, ("html", "markdown", "csv", "json"))
