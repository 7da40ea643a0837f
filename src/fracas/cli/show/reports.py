"""What `check` and `fights` print."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from typing import Any

from fracas import CombatantView, Encounter, SavedFight
from fracas.api.contents import Entry, contents_of
from fracas.api.sheets import Sheet
from fracas.cli.show.output import Cell, grid, say, styled
from fracas.text import counted, listed, plain


def encounter_data(encounter: Encounter) -> dict[str, Any]:
    contents = contents_of(encounter)
    return {
        "title": encounter.title,
        "ruleset": encounter.ruleset,
        "house_rules": encounter.house_rules,
        "rulings": encounter.rulings,
        "places": contents.places,
        "conditions": contents.conditions,
        "ground": contents.ground,
        "goals": contents.goals,
        "sides": {side: list(map(_entry_data, own)) for side, own in contents.sides.items()},
        "warnings": [{"line": w.line, "message": w.message} for w in encounter.warnings],
    }


def _entry_data(entry: Entry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "count": entry.count_dice or 1,
        "tracks": entry.sheet.tracks,
        "at": entry.sheet.place,
        "hidden": entry.hidden,
        "arrives": entry.arrives,
        "conditions": entry.conditions,
        "surprised": entry.surprised,
        "npc": entry.npc,
        "items": {name: asdict(item) for name, item in entry.items.items()},
        "sheet": entry.values,
        "notes": entry.sheet.notes,
    }


def tracks_of(sheet: Sheet | CombatantView, terms: Mapping[str, str]) -> str:
    return ", ".join(
        f"{terms[track]} {value}" + (f"/{sheet.full[track]}" if track in sheet.full else "")
        for track, value in sheet.tracks.items()
    )


def _row(entry: Entry, terms: Mapping[str, str], places: bool) -> list[Cell]:
    sheet = entry.sheet
    facts = [
        tracks_of(sheet, terms),
        f"at {sheet.place}" if places else "",
        "hidden" if entry.hidden else "",
        f"arrives in round {entry.arrives}" if entry.arrives > 1 else "",
        *entry.conditions,
        "surprised" if entry.surprised else "",
        f"the {terms['gm']}'s own" if entry.npc else "",
    ]
    lines = [
        ", ".join(filter(None, facts)),
        sheet.summary,
        *entry.abilities,
        *(f"{name}, {counted(own.uses, 'use')}: {own.about}" for name, own in entry.items.items()),
        f"Notes: {sheet.notes}" if sheet.notes else "",
    ]
    name = f"{entry.name} x {entry.count_dice}" if entry.count_dice else entry.name
    return [styled(name, "bold"), "\n".join(filter(None, lines))]


def show_encounter(encounter: Encounter) -> None:
    contents = contents_of(encounter)
    say(f"{encounter.title} ({contents.game})", "bold")
    for index, (side, entries) in enumerate(contents.sides.items()):
        say()
        say(side if index else f"{side} (the players)")
        grid(_row(entry, encounter.terms, bool(contents.places)) for entry in entries)
    say()
    for here, bands in contents.distances.items():
        say(f"From {here}: " + ", ".join(f"{there} is {band}" for there, band in bands.items()))
    for name, does in contents.conditions.items():
        say(f"Condition {name}: {does or 'It changes no roll.'}")
    for place, gives in contents.ground.items():
        say(f"Ground: {place} gives {listed(gives)}.")
    for side, goal in contents.goals.items():
        say(f"Goal of {side}: {goal}.")
    if encounter.house_rules:
        say(f"House rules: {encounter.house_rules}")
    for name, value in encounter.rulings.items():
        if value != (usual := contents.usual_rulings[name]):
            say(f"Ruling: {name} is {plain(value)}, not {plain(usual)}.")
    for warning in encounter.warnings:
        say(f"Warning: {warning}", "yellow")
    rolled = any(entry.count_dice for entries in contents.sides.values() for entry in entries)
    say(f"No mistakes in {'up to ' * rolled}{counted(contents.most, 'combatant')}.", "green")


def local_time(iso: str) -> str:
    saved = datetime.fromisoformat(iso)
    # A damaged row has no date, and Windows has no local time for the one that stands in.
    return saved.astimezone().strftime("%Y-%m-%d %H:%M") if 1970 < saved.year < 3000 else ""


def show_fights(saved: list[SavedFight]) -> None:
    def row(fight: SavedFight) -> list[Cell]:
        result = f"won by {fight.winner}" if fight.winner else "over"
        stands = result if fight.over else f"round {fight.round}"
        return [
            styled(fight.name, "bold"),
            fight.title,
            fight.ruleset,
            stands,
            local_time(fight.saved),
        ]

    if not saved:
        say("No fight is saved yet.")
    grid(map(row, saved), ("name", "title", "game", "", "saved"))
