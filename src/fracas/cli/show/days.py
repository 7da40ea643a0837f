"""What `day` prints."""

from fracas import Day, DayFight, Mean, PartyLeft
from fracas.api.reports.words import give_or_take, share, span
from fracas.cli.show.output import Cell, bar, footnotes, grid, say, styled
from fracas.text import assumed, counted

#: An effect or a heal that is rarer than this is left to the JSON.
_SELDOM = 0.05


def show_day(day: Day) -> None:
    played = f"{'stopped after ' * day.stopped}{counted(day.days, 'day')}, seed {day.seed}"
    say(f"A day of {counted(len(day.fights), 'fight')}: {played}", "bold")
    say(day.verdict)
    for warning in day.warnings:
        say(warning, "yellow")
    say()
    numbered = [(f"{n}. {fight.title}", fight) for n, fight in enumerate(day.fights, 1)]
    ends = [(f"ends at {title}", fight.ends) for title, fight in numbered]
    rows: list[list[Cell]] = [
        [name, share(rate.rate), span(rate), styled(bar(rate.rate, 24), "cyan")]
        for name, rate in [("gets through", day.through), *ends]
    ]
    grid(rows, ("of all days", "", "95% interval", ""), right=(1, 2))
    say()
    heads = ("", "before it", "reached", "health left", "then won", "drawn", "the party")
    grid(([title, *_figures(fight)] for title, fight in numbered), heads, right=(2, 3, 4, 5))
    say()
    _risks(day)
    moments = [(f"before {title}", fight.before, fight) for title, fight in numbered]
    for heading, left, fight in [*moments, ("after the last", day.after, None)]:
        if left is not None:
            _left(day, heading, left, fight)
    plans = (
        (title, side, plan.words) for title, own in numbered for side, plan in own.plans.items()
    )
    if rows := [list(row) for row in plans]:
        grid(rows, ("", "", "the plan"))
        say()
    said = [(title, assumed(own.tactics, own.rulings, day.choose)) for title, own in numbered]
    for lines in zip(*(lines for _, lines in said), strict=True):
        each = (f"{title}: {line}" for (title, _), line in zip(said, lines, strict=True))
        footnotes(lines[:1] if len(set(lines)) == 1 else each)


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


def _risks(day: Day) -> None:
    rows = (
        [
            name,
            give_or_take(own.down),
            *(
                give_or_take(rate) if fight.before else ""
                for rate, fight in zip(own.down_in, day.fights, strict=True)
            ),
        ]
        for name, own in day.characters.items()
    )
    heads = ("goes down", "in the day", *(f"in {n}" for n in range(1, len(day.fights) + 1)))
    grid(rows, heads, right=range(1, len(heads)))
    say()


def _left(day: Day, heading: str, left: PartyLeft, fight: DayFight | None) -> None:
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
    grid(rows, heads, right=range(1, len(tracks) + 2))
    say()
