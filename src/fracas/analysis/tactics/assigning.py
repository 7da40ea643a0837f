"""Giving tactics to everyone, a side, a kind or one combatant, over what the encounter says."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from fracas.analysis.tactics.cunning import (
    CUNNING,
    LEVELS,
    at_level,
    level_of,
    lost_at,
    own_at_level,
)
from fracas.analysis.tactics.orders import names_of
from fracas.analysis.tactics.own import Bot
from fracas.analysis.tactics.plans import NO_PLAN
from fracas.analysis.tactics.styles import DEFAULT, read_style, tactics_name
from fracas.engine.goals import named_by
from fracas.engine.setup import Member, Setup
from fracas.engine.state import State
from fracas.errors import MalformedError, unknown
from fracas.text import fold, keyword, quote, suggest

EVERYONE = "*"
#: Under this name stands one of the `LEVELS`, for every side but the party.
ENEMIES = "*enemies"
#: For everyone; or by the name of a side, a kind or a combatant, with `*` for the rest.
Given = str | Bot | Mapping[str, str | Bot]


def names_in(setup: Setup) -> list[str]:
    """Of every side, kind and combatant."""
    return [*setup.sides, *(name for m in setup.members for name in (m.kind, m.name))]


def unknown_targets(
    tactics: str, sides: Iterable[str], setup: Setup, others: Sequence[Setup] = ()
) -> list[str]:
    """A sentence for each name after `target` that is no enemy of any of these sides.

    An enemy in one of the `others` will do too. The first side of each is the same party.
    """
    names = names_of((read_style(tactics).plan or NO_PLAN).aim)
    given, enemies = {setup.sides.index(side) for side in sides}, []
    for fight in (setup, *others) if names and given else ():
        state = State(replace(fight, goals={}))
        theirs = [who for who in state.cast if given != {who.side}]
        names = [name for name in names if not set(named_by(state, (name,))) & set(theirs)]
        # One who plays alone reads this too, so it suggests nobody whom the players cannot see.
        enemies += [m for m in (who.member for who in theirs) if not m.hidden and m.arrives == 1]
    known = [name for member in enemies for name in (member.kind, member.name)]
    return [
        f"The tactics target {quote(name)}, but no enemy is called so. {suggest(name, known)}"
        for name in (names if given else ())
    ]


def sides_playing(setup: Setup) -> dict[str, set[str]]:
    """By tactics as they are written, the sides on which someone has them."""
    sides: dict[str, set[str]] = {}
    for member in setup.members:
        words = member.tactics or setup.tactics.get(member.side, "")
        sides.setdefault(words, set()).add(member.side)
    return sides


def assign(
    setup: Setup, given: Given, others: Sequence[Setup] = ()
) -> tuple[Setup, dict[str, Bot]]:
    """The encounter with these tactics, and the bots that its members' tactics now name.

    The same tactics serve for the `others`, so they may target someone who is only in those.
    """
    if isinstance(given, Mapping) and ENEMIES in given:
        return _with_enemies(setup, given, others)
    bots: dict[str, Bot] = {}
    styles: dict[str, str] = {}
    names = names_in(setup)
    for name, tactics in (given if isinstance(given, Mapping) else {EVERYONE: given}).items():
        if name != EVERYONE and fold(name) not in map(fold, names):
            raise unknown("side or combatant to give tactics to called", name, names)
        if fold(name) in styles:
            raise MalformedError(f"Tactics are given twice for {quote(name)}. Write them together.")
        if isinstance(tactics, Bot):
            styles[fold(name)] = key = f"bot {len(bots)}"
            bots[key] = tactics
        elif not isinstance(tactics, str):
            raise MalformedError(f"Tactics are text or an instance of fracas.Bot, not {tactics!r}.")
        elif tactics:
            styles[fold(name)] = tactics_name(tactics)
    if not styles:
        return setup, bots
    for name, words in styles.items():
        holders = (m for m in setup.members if name in (EVERYONE, *map(fold, _names(m))))
        if words not in bots:
            for mistake in unknown_targets(words, {m.side for m in holders}, setup, others):
                raise MalformedError(mistake)

    def style(*narrowest_first: str) -> str:
        return next(
            (styles[fold(n)] for n in (*narrowest_first, EVERYONE) if fold(n) in styles), ""
        )

    members = [replace(m, tactics=style(*_names(m)) or m.tactics) for m in setup.members]
    sides = {side: style(side) for side in setup.sides if style(side)}
    return replace(setup, members=tuple(members), tactics={**setup.tactics, **sides}), bots


def _names(member: Member) -> tuple[str, str, str]:
    return member.name, member.kind, member.side


def _with_enemies(
    before: Setup, given: Mapping[str, str | Bot], others: Sequence[Setup]
) -> tuple[Setup, dict[str, Bot]]:
    """The level comes after the rest of what is given, and changes as little of that as it can."""
    if (level := keyword(str(given[ENEMIES]))) not in LEVELS:
        raise unknown("level of cunning called", str(given[ENEMIES]), LEVELS)
    rest = {name: tactics for name, tactics in given.items() if name != ENEMIES}
    setup, bots = assign(before, rest, others)
    said = {fold(name): tactics for name, tactics in rest.items() if tactics}
    was = {side: setup.tactics.get(side, "") for side in setup.sides[1:]}
    for side in was:
        if fold(side) in said and not _goes_with(said[fold(side)], level):
            raise MalformedError(
                f"The tactics given for {side} are not those of {level} enemies. Keep one of them."
            )
        was[side] = "" if was[side] in bots else was[side]
    members = list(setup.members)
    for index, member in enumerate(members):
        if member.side in was:
            named = fold(member.name) in said or fold(member.kind) in said
            own = "" if not named and {EVERYONE, fold(member.side)} & set(said) else member.tactics
            if own and own not in bots:
                own = own_at_level(own, was[member.side], level)
            members[index] = replace(member, tactics=own)
    sides = {side: at_level(words, level) for side, words in was.items()}
    return replace(setup, members=tuple(members), tactics={**setup.tactics, **sides}), bots


def _goes_with(tactics: str | Bot, level: str) -> bool:
    if isinstance(tactics, Bot) or lost_at(tactics, level):
        return False
    names_no_level = DEFAULT not in fold(tactics) and level_of([tactics]) in (CUNNING, "")
    return names_no_level or level_of([tactics]) == level
