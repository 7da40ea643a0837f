"""HTML in which text can only be text, and the tables and charts that are made of it."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import accumulate, starmap

from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.api.reports.words import Listing
from fracas.text import printable, share


class Html(str):
    """Markup. Any other text that goes into a tag is escaped."""

    __slots__ = ()


def tag(name: str, *content: object, **attributes: object) -> Html:
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    inner = "".join(c if isinstance(c, Html) else escape(printable(str(c))) for c in content)
    return Html(f"<{name}{given}>{inner}</{name}>")


def table(
    heads: Sequence[str],
    rows: Iterable[Sequence[object]],
    class_: str = "",
    text: Sequence[int] = (),
) -> Html:
    """The first cell of a row is its heading. A cell that is already a `td` stays as it is."""

    def cell(content: object) -> Html:
        ready = isinstance(content, Html) and content.startswith("<td")
        return Html(content) if ready else tag("td", content)

    def heading(column: int, words: str) -> Html:
        kind = {"class_": "text"} if column in text else {}
        return tag("th", words, scope="col", **kind) if words else tag("td")

    head = tag("tr", *starmap(heading, enumerate(heads)))
    body = (tag("tr", tag("th", row[0], scope="row"), *map(cell, row[1:])) for row in rows)
    whole = tag("table", tag("thead", head), tag("tbody", *body), class_=class_)
    return tag("div", whole, class_="scroll", tabindex=0)


def listing(listed: Listing) -> Html:
    """Words stand at the left of their cells, and may wrap."""
    heads, rows, right = listed.filled()
    text = [n for n in range(1, len(heads)) if n not in right]
    cells = (
        [tag("td", cell, class_="text") if n in text else cell for n, cell in enumerate(row)]
        for row in rows
    )
    return table(heads, cells, text=text)


def bar(
    estimate: Rate | Mean, most: float = 1.0, tone: str = "", mark: float | None = None
) -> Html:
    """A bar, with its interval as a line across its end, and perhaps a `mark` to aim for."""
    value = estimate.rate if isinstance(estimate, Rate) else estimate.mean
    low, high, end = (100 * part / (most or 1) for part in (estimate.low, estimate.high, value))
    parts = [
        tag("i", class_=f"fill {tone}", style=f"width:{end:.2f}%"),
        tag("i", class_="reach", style=f"left:{low:.2f}%;width:{high - low:.2f}%"),
    ]
    if mark is not None:
        parts.append(tag("i", class_="mark", style=f"left:{mark * 100:.2f}%"))
    return tag("td", tag("span", *parts, class_="bar", aria_hidden="true"), class_="plot")


def _bins(shares: Mapping[int, float], *beside: Mapping[int, float]) -> dict[str, float]:
    """Few enough to draw, and the same for those `beside` it. A thin tail is one bin."""
    first = min(min(own) for own in (shares, *beside))
    ends = [
        next(v for v, below in zip(own, accumulate(own.values()), strict=True) if below > 0.995)
        for own in (shares, *beside)
    ]
    span = max(ends) - first + 1
    step = 1 if span <= 16 else -(-span // 10)
    bins = {}
    for low in range(first, max(ends) + 1, step):
        label = str(low) if step == 1 else f"{low}–{low + step - 1}"
        bins[label] = sum(part for value, part in shares.items() if low <= value < low + step)
    if any(max(own) >= low + step for own in (shares, *beside)):
        bins[f"{low + step}+"] = sum(part for value, part in shares.items() if value >= low + step)
    return bins


def columns(title: str, shares: Mapping[int, float], *beside: Mapping[int, float]) -> Html:
    """A histogram of shares by rising value."""
    bins = _bins(shares, *beside)
    tallest = max(bins.values())
    drawn = []
    for label, part in bins.items():
        top = tag("small", f"{part:.0%}" if part >= 0.005 else "")
        body = tag("i", style=f"height:{7 * part / tallest:.2f}rem")
        drawn.append(tag("li", top, body, tag("span", label), title=f"{label}: {share(part)}"))
    return tag("figure", tag("figcaption", title), tag("ol", *drawn, class_="columns"))
