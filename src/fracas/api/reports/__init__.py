"""Simulations, balances, comparisons and sweeps as files: JSON, CSV, or one page of HTML."""

import json
from collections.abc import Iterable, Mapping

from fracas.api.reports import pages, spreadsheets
from fracas.api.reports.words import Result
from fracas.errors import unknown
from fracas.text import keyword


def report(
    result: Result, format: str = "html", *, logs: Mapping[str, Iterable[str]] | None = None
) -> str:
    """A result as `html` that needs no other file, as `csv` or as `json`.

    `logs` are fights to add to a page, each as a heading and its lines.
    """
    match keyword(format):
        case "html":
            return pages.page(result, logs or {})
        case "csv":
            return spreadsheets.as_csv(result)
        case "json":
            return json.dumps(result.to_json(), indent=2) + "\n"
    raise unknown("format", format, ("html", "csv", "json"))
