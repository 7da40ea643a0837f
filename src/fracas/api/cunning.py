"""How cunning an encounter's enemies are, for the editor: now, and what to write to change it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fracas.analysis.tactics.cunning import LEVELS, at_level, level_of, lost_at, own_at_level
from fracas.analysis.tactics.styles import tactics_name
from fracas.engine.models.members import tactics_text
from fracas.engine.setup import Setup
from fracas.files.includes import lookup
from fracas.text import listed


@dataclass(frozen=True)
class TacticsEdit:
    #: The keys that lead to it in the file's data.
    path: tuple[str | int, ...]
    value: str | dict[str, str]


@dataclass(frozen=True)
class CunningLevel:
    name: str
    about: str
    #: Whether every side but the party is at this level.
    present: bool
    edits: list[TacticsEdit]
    #: What the GM should know once they are made, if anything.
    note: str


def cunning_levels(setup: Setup, data: Any) -> list[CunningLevel]:
    sides = {side: setup.tactics.get(side, "") for side in setup.sides[1:]}
    return [
        CunningLevel(
            name,
            level.about,
            level_of(sides.values()) == name,
            [*_of_sides(setup, data, sides, name), *_of_members(data, sides, name)],
            _note(setup, sides, name),
        )
        for name, level in LEVELS.items()
    ]


def _of_sides(setup: Setup, data: Any, sides: dict[str, str], level: str) -> list[TacticsEdit]:
    wanted = {side: at_level(words, level) for side, words in sides.items()}
    if isinstance(lookup(data, "tactics"), dict):
        return [TacticsEdit(("tactics", side), words) for side, words in wanted.items()]
    return [TacticsEdit(("tactics",), {**setup.tactics, **wanted})]


def _of_members(data: Any, sides: dict[str, str], level: str) -> Iterator[TacticsEdit]:
    written = list(lookup(data, "sides").items())[1:]
    for (key, entries), side in zip(written, sides.values(), strict=True):
        for index, entry in enumerate(entries if isinstance(entries, list) else ()):
            if given := lookup(entry, "tactics"):
                own = tactics_name(tactics_text(given))
                if (words := own_at_level(own, side, level)) != own:
                    yield TacticsEdit(("sides", key, index, "tactics"), words)


def _note(setup: Setup, sides: dict[str, str], level: str) -> str:
    kept = {
        f"{member.kind} ({words})": None
        for member in setup.members
        if member.tactics and member.side in sides
        if level_of([words := own_at_level(member.tactics, sides[member.side], level)]) != level
    }
    replaced = [
        f"For {side}, this takes the place of “{', '.join(lost)}”."
        for side, words in sides.items()
        if (lost := lost_at(words, level))
    ]
    return " ".join([*replaced, *[f"These keep their own tactics: {listed(kept)}."] * bool(kept)])
