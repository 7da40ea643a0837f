"""A day in words, the same in the terminal and in Markdown."""

from collections.abc import Iterator

from fracas.analysis.day.results import Day, DayFight, PartyLeft
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.api.reports import posts
from fracas.api.reports.words import Listing, give_or_take, span
from fracas.text import assumed, counted, share

#: An effect or a heal that is rarer than this is left to the JSON.
_SELDOM = 0.05


def title_of(day: Day) -> str:
    return f"A day of {counted(len(day.fights), 'fight')}"


def how_played(day: Day) -> str:
    return f"{'stopped after ' * day.stopped}{counted(day.days, 'day')}, seed {day.seed}"


def _numbered(day: Day) -> list[tuple[str, DayFight]]:
    return [(f"{n}. {fight.title}", fight) for n, fight in enumerate(day.fights, 1)]


def ends(day: Day) -> list[tuple[str, Rate]]:
    """Of all days, those that get through, and those that end at each fight."""
    at = ((f"ends at {title}", fight.ends) for title, fight in _numbered(day))
    return [("gets through", day.through), *at]


def listings(day: Day) -> Iterator[Listing]:
    """The fights, each character's risk, what is left before each fight, and the plans."""
    numbered = _numbered(day)
    heads = ("", "before it", "reached", "health left", "then won", "drawn", "the party")
    yield Listing(heads, [[title, *_figures(fight)] for title, fight in numbered], (2, 3, 4, 5))
    yield _risks(day)
    moments = [(f"before {title}", fight.before, fight) for title, fight in numbered]
    for heading, left, fight in [*moments, ("after the last", day.after, None)]:
        if left is not None:
            yield _left(day, heading, left, fight)
    if plans := [(t, side, plan.words) for t, own in numbered for side, plan in own.plans.items()]:
        yield Listing(("", "", "the plan"), plans)


def assumptions(day: Day) -> Iterator[str]:
    """What all the fights share is said once."""
    said = [(t, assumed(own.tactics, own.rulings, day.choose)) for t, own in _numbered(day)]
    for lines in zip(*(lines for _, lines in said), strict=True):
        each = (f"{title}: {line}" for (title, _), line in zip(said, lines, strict=True))
        yield from lines[:1] if len(set(lines)) == 1 else each


@posts.blocks_of.register
def _post(day: Day) -> Iterator[str]:
    yield posts.heading(title_of(day))
    yield from map(posts.paragraph, (day.verdict, *day.warnings))
    rows = [(name, share(rate.rate), span(rate)) for name, rate in ends(day)]
    yield posts.listing(Listing(("of all days", "", "95% interval"), rows, (1, 2)))
    yield from map(posts.listing, listings(day))
    yield posts.closing(how_played(day), assumptions(day))


def _percent(mean: Mean) -> str:
    reach = (mean.high - mean.mean) * 100
    return f"{mean.mean:.0%}" + (f" ±{max(0.1, reach):.1f}" if reach else "")


def _figures(fight: DayFight) -> list[str]:
    if fight.before is None:
        return [fight.rest, give_or_take(fight.reached), "", "", "", ""]
    draws = give_or_take(fight.draws) if fight.draws.rate else ""
    reached, health = give_or_take(fight.reached), _percent(fight.before.health)
    reached = reached if fight.rest else "100%"
    return [fight.rest, reached, health, give_or_take(fight.win), draws, fight.spending]


def _risks(day: Day) -> Listing:
    rows = [
        [
            name,
            give_or_take(own.down),
            *(
                give_or_take(rate) if fight.before else ""
                for rate, fight in zip(own.down_in, day.fights, strict=True)
            ),
        ]
        for name, own in day.characters.items()
    ]
    heads = ("goes down", "in the day", *(f"in {n}" for n in range(1, len(day.fights) + 1)))
    return Listing(heads, rows, range(1, len(heads)))


def _left(day: Day, heading: str, left: PartyLeft, fight: DayFight | None) -> Listing:
    tracks = list(next(iter(left.characters.values())).tracks)
    rows = []
    for name, own in left.characters.items():
        has = [f"{item} {uses.mean:.1f}" for item, uses in own.items.items()]
        has += [f"{e} {share(r.rate, 0)}" for e, r in own.effects.items() if r.rate >= _SELDOM]
        heals = fight.heals.get(name, {}) if fight else {}
        used = [f"{heal} {uses.mean:.1f}" for heal, uses in heals.items() if uses.mean >= _SELDOM]
        down = give_or_take(own.down) if own.down.rate else ""
        numbers = map(give_or_take, own.tracks.values())
        rows.append([name, *numbers, down, ", ".join(has), ", ".join(used)])
    heads = (heading, *(day.terms[track] for track in tracks), "is down", "has", "healed with")
    return Listing(heads, rows, range(1, len(tracks) + 2))
