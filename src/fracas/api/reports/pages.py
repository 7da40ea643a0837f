"""A result as one page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Mapping
from functools import singledispatch
from importlib import resources

from fracas.analysis.simulation.balancing import Balance
from fracas.analysis.simulation.comparing import Comparison, Comparisons
from fracas.analysis.simulation.intervals import Rate
from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.sweeping import Sweep
from fracas.api.reports import variants, words
from fracas.api.reports.markup import Html, bar, columns, listing, table, tag
from fracas.api.reports.words import Result, give_or_take, span
from fracas.errors import MalformedError
from fracas.text import share

_HEAD = Html(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)


@singledispatch
def page(result: object, logs: Mapping[str, Iterable[str]]) -> str:
    """Each kind of result registers its own, and ends with `whole_page`."""
    raise MalformedError(f"A {type(result).__name__} cannot be had as HTML.")


def whole_page(title: str, *body: Html) -> str:
    style = resources.files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    head = tag("head", _HEAD, tag("title", title), tag("style", Html(style)))
    main = tag("main", tag("h1", title), *body)
    return f"<!doctype html>\n{tag('html', head, tag('body', main), lang='en')}\n"


@page.register
def _fights(result: Result, logs: Mapping[str, Iterable[str]]) -> str:
    if isinstance(result, Simulation):
        body = _simulation(result)
    elif isinstance(result, Comparison | Comparisons):
        body = _comparison(result)
    else:
        body = _balance(result) if isinstance(result, Balance) else _sweep(result)
    told = (
        tag("details", tag("summary", heading), tag("pre", "\n".join(lines)))
        for heading, lines in logs.items()
    )
    return whole_page(
        words.title_of(result),
        tag("p", f"Fracas: {words.how_played(result)}.", class_="note"),
        *(tag("p", warning, class_="verdict") for warning in result.warnings),
        *body,
        *([tag("h2", "Fights to read"), *told] if logs else []),
        tag("h2", "What was assumed"),
        *(tag("p", line, class_="note") for line in words.assumptions(result)),
    )


def _simulation(result: Simulation) -> Iterator[Html]:
    party = next(iter(result.wins))
    yield tag("p", result.verdict, class_="verdict")
    if result.rating:
        yield tag("p", result.rating, class_="note")
    yield tag("h2", "How it ends")
    endings = [(f"won by {s}", rate, "theirs" * (s != party)) for s, rate in result.wins.items()]
    endings += [
        ("a draw", result.draws, "none"),
        (f"any of {party} down", result.party_down, "none"),
    ]
    rows = [[name, share(r.rate), span(r), bar(r, tone=tone)] for name, r, tone in endings]
    rows.append(["rounds", f"{result.rounds.mean:.2f}", span(result.rounds), ""])
    heads = ("", "", "" if result.exact else "95% interval", "")
    yield table(heads, rows)
    yield table(heads, _rates(words.endings(result), "none"), "long")
    if not result.exact:
        downs = columns(f"How many of {party} go down", result.downs)
        yield tag("div", columns("Rounds", result.lengths), downs, class_="pair")
    if plays := words.plays(result):
        yield tag("h2", f"The wins of {party}, by how it plays")
        yield table(heads, _rates(plays))
    yield from (tag("p", line, class_="note") for line in words.plays_left_out(result))
    if plans := words.plans(result):
        yield tag("h2", "The plans")
        yield table(("side", "plan", "as tactics"), plans, "long plans")
        yield tag("p", words.AT_THE_TABLE, class_="note")
    if tried := words.rulings_tried(result):
        yield tag("h2", "The rulings that decide it")
        yield from (tag("p", paragraph) for paragraph in tried.words)
    yield from _cast(result, party)


def _rates(rows: Iterable[tuple[str, Rate]], tone: str = "") -> list[list[str]]:
    return [[name, share(rate.rate), span(rate), bar(rate, tone=tone)] for name, rate in rows]


def _cast(result: Simulation, party: str) -> Iterator[Html]:
    cast = result.combatants
    most = max((mean.high for own in cast.values() for mean in (own.dealt, own.taken)), default=0)
    flight = any(own.fled.rate for own in cast.values())
    rolled = any(map(words.comes, cast.values()))
    rows = []
    for name, own in cast.items():
        tone = "theirs" * (own.side != party)
        rows.append([name])
        for estimate, scale in ((own.dealt, most), (own.taken, most), (own.down, 1.0)):
            rows[-1] += [give_or_take(estimate), bar(estimate, scale, tone)]
        rows[-1] += [give_or_take(own.fled) if own.fled.rate else ""] * flight
        rows[-1] += [words.comes(own)] * rolled
    yield tag("h2", "Each combatant, in an average fight")
    heads = ("", "deals", "", "takes", "", "goes down", "", *["flees"] * flight)
    yield table((*heads, *["comes"] * rolled), rows, "cast")
    if rolled:
        yield tag("p", words.IF_THEY_COME, class_="note")
    yield tag("h2", "What each uses, and how often in a fight")
    used = ([name, words.uses(own, give_or_take) or "nothing"] for name, own in cast.items())
    yield table(("combatant", "actions and answers"), used, "words")


def _comparison(result: Comparison | Comparisons) -> Iterator[Html]:
    yield tag("p", result.verdict, class_="verdict")
    for caption, listed in variants.compared(result):
        yield from [tag("h2", caption)] if caption else ()
        yield listing(listed)
    yield from (tag("p", line, class_="note") for line in variants.legend(result))
    named = list(zip(result.labels, result.variants, strict=True))
    yield tag("h2", "The party's wins")
    heads = ("", "", "" if result.variants[0].exact else "95% interval", "")
    yield table(heads, _rates((label, own.win) for label, own in named))
    if not result.variants[0].exact:
        beside = [own.lengths for own in result.variants]
        lengths = (columns(f"Rounds: {label}", own.lengths, *beside) for label, own in named)
        yield tag("div", *lengths, class_="pair")


def _balance(result: Balance) -> Iterator[Html]:
    yield tag("p", result.verdict, class_="verdict")
    heads, rows, _ = words.tried(result, "▸ ")
    bars = (
        bar(tried.win, tone="none" * (tried.value != result.value), mark=result.target)
        for tried in result.tried
    )
    yield table((*heads, ""), ([*row, drawn] for row, drawn in zip(rows, bars, strict=True)))


def _sweep(result: Sweep) -> Iterator[Html]:
    def colored(spot: variants.Spot) -> Html:
        mark = [" ", tag("small", spot.mark)] if spot.mark else []
        style = f"background:{words.heat(spot.win.rate)}"
        return tag("td", spot.figure, *mark, style=style, title=span(spot.win))

    yield tag("h2", f"The wins of {result.party}")
    heads, rows = variants.heat_map(result)
    yield table(heads, ([label, *map(colored, spots)] for label, spots in rows), "heat")
    yield from (tag("p", line, class_="note") for line in variants.legend(result))
    yield tag("h2", "Every cell" if result.exact else "Every cell, with 95% intervals")
    yield listing(variants.cells(result))
