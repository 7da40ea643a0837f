"""Giving tactics to everyone, a side, a kind or one combatant, over what the encounter says."""

from collections.abc import Mapping
from dataclasses import replace

from fracas.analysis.tactics.cunning import (
    CUNNING,
    LEVELS,
    at_level,
    level_of,
    lost_at,
    own_at_level,
)
from fracas.analysis.tactics.own import Bot
from fracas.analysis.tactics.styles import DEFAULT, tactics_name
from fracas.engine.setup import Setup
from fracas.errors import MalformedError, unknown
from fracas.text import fold, keyword, quote

EVERYONE = "*"
#: Under this name stands one of the `LEVELS`, for every side but the party.
ENEMIES = "*enemies"
#: For everyone; or by the name of a side, a kind or a combatant, with `*` for the rest.
Given = str | Bot | Mapping[str, str | Bot]


def names_in(setup: Setup) -> list[str]:
    """Of every side, kind and combatant."""
    return [*setup.sides, *(name for m in setup.members for name in (m.kind, m.name))]


def assign(setup: Setup, given: Given) -> tuple[Setup, dict[str, Bot]]:
    """The encounter with these tactics, and the bots that its members' tactics now name."""
    if isinstance(given, Mapping) and ENEMIES in given:
        return _with_enemies(setup, given)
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

    def style(*narrowest_first: str) -> str:
        return next(
            (styles[fold(n)] for n in (*narrowest_first, EVERYONE) if fold(n) in styles), ""
        )

    members = [
        replace(m, tactics=style(m.name, m.kind, m.side) or m.tactics) for m in setup.members
    ]
    sides = {side: style(side) for side in setup.sides if style(side)}
    return replace(setup, members=tuple(members), tactics={**setup.tactics, **sides}), bots


def _with_enemies(before: Setup, given: Mapping[str, str | Bot]) -> tuple[Setup, dict[str, Bot]]:
    """The level comes after the rest of what is given, and changes as little of that as it can."""
    if (level := keyword(str(given[ENEMIES]))) not in LEVELS:
        raise unknown("level of cunning called", str(given[ENEMIES]), LEVELS)
    rest = {name: tactics for name, tactics in given.items() if name != ENEMIES}
    setup, bots = assign(before, rest)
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
