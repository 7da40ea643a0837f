"""The figures that can be read from a table of odds, and picking some with `[WHO:]WHAT`."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from fracas.analysis.odds import Odds, Outcome
from fracas.analysis.simulation.axes import members_named
from fracas.api.tables.results import Figure, OddsCell, OddsTable
from fracas.engine.setup import Setup
from fracas.errors import MalformedError, unknown
from fracas.text import fold, keyword, listed, quote

TOTAL = "total"
#: Each figure that anyone has: its long and short words, whether it is a chance, and its value.
_OF_ANYONE: dict[str, tuple[str, str, bool, Callable[[Outcome], Fraction]]] = {
    "hurt": ("Chance that {} is hurt", "{}: hurt", True, lambda own: own.hurt),
    "loss": ("Mean health that {} loses", "{}: mean loss", False, lambda own: own.mean_loss),
    "healed": ("Mean health that {} regains", "{}: mean healed", False, lambda own: -own.mean_loss),
    "down": ("Chance that {} is down afterwards", "{}: down", True, lambda own: own.down),
}
_OTHER_WORDS = {"mean_loss": "loss", "mean": "loss", "avg": "loss", "damage": "loss"}
_OTHER_WORDS |= {"fell": "down", "felled": "down", "heal": "healed", "hit": "hits"}
_NONE = Fraction(0)


def name_in(cell: OddsCell, who: str) -> str | None:
    """The first of several has no number in a cell whose count is 1."""
    return next((name for name in (who, who.removesuffix(" 1")) if name in cell.cast), None)


def one_name_each(cells: Sequence[OddsCell], names: Iterable[str]) -> list[str]:
    """Without `Goblin`, if that is `Goblin 1` in other cells."""
    known = dict.fromkeys(names)

    def is_renamed(name: str) -> bool:
        first = f"{name} 1"
        return first in known and not any(name in own.cast and first in own.cast for own in cells)

    return [name for name in known if not is_renamed(name)]


def _odds_in(table: OddsTable) -> list[Odds]:
    return [cell.odds for cell in table.cells if cell.odds]


def _people(table: OddsTable) -> list[str]:
    """The targets first."""
    touched = (name for odds in _odds_in(table) for name in odds.after)
    return one_name_each(table.cells, [*table.targets, table.actor, *touched])


def _outcomes(table: OddsTable, who: str) -> list[Outcome]:
    found = (cell.odds.after.get(name_in(cell, who) or "") for cell in table.cells if cell.odds)
    return [outcome for outcome in found if outcome]


def _of_person(table: OddsTable, who: str, what: str, *, effect: bool = False) -> Figure:
    if effect:
        long, short, is_chance = f"Chance that {{}} has “{what}” afterwards", f"{{}}: {what}", True
    else:
        long, short, is_chance, _ = _OF_ANYONE[what]

    def value(cell: OddsCell) -> Fraction | None:
        if cell.odds is None or (name := name_in(cell, who)) is None:
            return None
        if (outcome := cell.odds.after.get(name)) is None:  # Nothing can touch them here.
            return Fraction(effect and what in cell.cast[name])
        return outcome.effects.get(what, _NONE) if effect else _OF_ANYONE[what][3](outcome)

    # An effect of the GM's own may have the name of one of ours.
    word = f"has {what}" if effect and keyword(what) in (*_OF_ANYONE, TOTAL) else what
    return Figure(who, word, long, short, is_chance, tuple(map(value, table.cells)))


def _of_action(table: OddsTable, what: str) -> Figure:
    values = tuple(c.odds.chances.get(what, _NONE) if c.odds else None for c in table.cells)
    return Figure("", what, f"Chance of “{what}”", what, True, values)


def _total(table: OddsTable) -> Figure:
    """Means can be added although the targets share a roll. Chances cannot."""
    values = tuple(
        sum((c.odds.after[name].mean_loss for name in c.targets), _NONE) if c.odds else None
        for c in table.cells
    )
    title = "Mean health that the targets lose in all"
    return Figure("", TOTAL, title, "targets together: mean loss", False, values)


def _own_figures(table: OddsTable, who: str) -> list[Figure]:
    """Those that say anything. If a target can be hurt, so does a chance of 0 to fell it."""
    outcomes = _outcomes(table, who)
    if any(own.hurt for own in outcomes):
        harm = ["hurt", "loss", "down"]
    else:
        harm = ["healed"] * any(own.mean_loss for own in outcomes)
        harm += ["down"] * any(own.down for own in outcomes)
    changed = dict.fromkeys(
        name
        for own in outcomes
        for name, chance in own.effects.items()
        if name in own.gains or chance < 1
    )
    return [
        *(_of_person(table, who, what) for what in harm),
        *(_of_person(table, who, name, effect=True) for name in changed),
    ]


def _singled_out(table: OddsTable) -> list[str]:
    return list(dict.fromkeys(what for odds in _odds_in(table) for what in odds.chances))


def all_figures(table: OddsTable) -> list[Figure]:
    """Every figure that is worth a look, the likeliest first. There is at least one."""
    own = {who: _own_figures(table, who) for who in _people(table)}
    aimed = [figure for who in table.targets for figure in own.pop(who)]
    total = [_total(table)] * (sum(figure.what == "loss" for figure in aimed) > 1)
    chances = [_of_action(table, what) for what in _singled_out(table)]
    found = [*aimed, *total, *chances, *(figure for rest in own.values() for figure in rest)]
    return found or [_of_person(table, who, "hurt") for who in table.targets or [table.actor]]


def changes_along(table: OddsTable, figure: Figure, axis: int) -> bool:
    """Whether that axis makes any difference to the figure."""
    first: dict[object, Fraction | None] = {}
    return any(
        first.setdefault(cell.values[:axis] + cell.values[axis + 1 :], value) != value
        for cell, value in zip(table.cells, figure.values, strict=True)
    )


def main_figure(table: OddsTable) -> Figure:
    """The first that the most axes bear on. More health does not change the chance to hurt."""
    axes = range(len(table.axes))
    return max(table.figures, key=lambda own: sum(changes_along(table, own, at) for at in axes))


def read_figures(table: OddsTable, setup: Setup, texts: Iterable[str]) -> tuple[Figure, ...]:
    """Each is `[WHO:]WHAT`. With no WHO it is each target's, or else the actor's."""
    found = (figure for text in texts for figure in _read(table, setup, text))
    return tuple({figure.key: figure for figure in found}.values())


def _read(table: OddsTable, setup: Setup, text: str) -> list[Figure]:
    people = _people(table)
    had = {who: [name for own in _outcomes(table, who) for name in own.effects] for who in people}
    effects = [*(name for names in had.values() for name in names), *setup.all_conditions]
    by_word = {keyword(name): name for name in reversed(effects)}
    by_word |= {f"has_{word}": name for word, name in by_word.items()}
    # Both a name and an effect may hold a colon.
    cuts = [(text[:at], text[at + 1 :]) for at, letter in enumerate(text) if letter == ":"]
    whole = (cut for cut in [("", text), *cuts] if keyword(cut[1]) in by_word)
    who, word = next(whole, cuts[-1] if cuts else ("", text))
    what = keyword(word) if keyword(word) in by_word else _OTHER_WORDS.get(keyword(word))
    what = what or keyword(word)
    of_action = {keyword(name): name for name in _singled_out(table)}
    if what == TOTAL or what in of_action:
        if who.strip():
            raise MalformedError(f"{quote(word)} is nobody's own figure. Show it with no name.")
        return [_total(table) if what == TOTAL else _of_action(table, of_action[what])]
    if what not in _OF_ANYONE and what not in by_word:
        raise unknown("figure to show called", word, [*_OF_ANYONE, TOTAL, *of_action, *effects])
    named = _named(people, setup, who) if who.strip() else table.targets or [table.actor]
    if what in _OF_ANYONE:
        return [_of_person(table, name, what) for name in named]
    holders = [name for name in people if by_word[what] in had[name]]
    if holders and not who.strip() and not set(holders) & set(named):
        named = holders  # As with a weapon that the actor drops.
    return [_of_person(table, name, by_word[what], effect=True) for name in named]


def _named(people: Sequence[str], setup: Setup, who: str) -> list[str]:
    """One combatant, a kind or a side. A count that is varied brings some whom the file lacks."""
    group = {fold(m.name) for m in members_named(setup, who)}
    kinds = {fold(who), *(fold(m.kind) for m in setup.members if fold(m.side) == fold(who))}
    found = [name for name in people if fold(name) == fold(who)] or [
        name for name in people if fold(name) in group or fold(name.rstrip("0123456789")) in kinds
    ]
    if not found and group:
        raise MalformedError(f"Nothing can befall {quote(who)} here, only {listed(people)}.")
    if not found:
        raise unknown("combatant to show called", who, people)
    return found
