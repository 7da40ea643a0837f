"""Commands that edit a combatant or a ruling in the middle of a fight."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import Field

from fracas.engine.models.edits import (
    changed_by,
    on_sheet,
    path_to,
    slips_in,
    with_key,
    with_ruling,
)
from fracas.engine.models.fields import clean_notes
from fracas.engine.models.keys import field_name, value_at
from fracas.engine.models.members import common_keys
from fracas.engine.state import Combatant
from fracas.engine.tracks import INITIATIVE
from fracas.engine.turns import reorder, turn_of
from fracas.errors import IllegalError, MalformedError
from fracas.play import names
from fracas.play.commands.base import Command, OneOrMore, Value, Values, find_all
from fracas.play.commands.wounds import track_named
from fracas.play.live import Live
from fracas.play.moves import whole_number
from fracas.play.telling.events import Edited, NotedPrivately
from fracas.text import keyword, listed, plain

_LIMIT = 1_000_000


@contextmanager
def refusing_slips(live: Live) -> Iterator[None]:
    """A misspelt word is refused at the table as it is in a file."""
    known = slips_in(live.state)
    yield
    for slip in (slip for slip in slips_in(live.state) if slip not in known):
        raise MalformedError(slip)


def change_member(live: Live, who: Combatant, **changes: Any) -> Combatant:
    setup = live.state.setup
    members = list(setup.members)
    members[who.id] = replace(who.member, unedited=who.member.as_it_came(), **changes)
    live.change_setup(replace(setup, members=tuple(members)))
    return live.state.cast[who.id]


class Edit(Command):
    """Set tracks, `max.TRACK`, keys of the sheet, `initiative`, `tactics`, `hidden` or `notes`."""

    set: Values = Field(min_length=1, description="By key. `+=1` and `-=1` change a number.")
    targets: OneOrMore

    def label(self, live: Live) -> str:
        verb = {"true": "hide", "false": "reveal"}.get(self.set.get("hidden", ""))
        if verb and len(self.set) == 1:
            return f"{verb} {listed(find_all(live.state, self.targets))}"
        return super().label(live)

    def apply(self, live: Live) -> None:
        with refusing_slips(live):
            for target in find_all(live.state, self.targets):
                for key, value in self.set.items():
                    _set(live, live.state.cast[target.id], keyword(key), value)


def value_of(who: Combatant, key: str) -> object:
    """What a track or a key stands at; None if the sheet leaves it out and no rule fills it in."""
    state = who.state
    if track := track_named(state, key, state.rules.tracks):
        return who[track]
    if track := track_named(state, key.removeprefix("max."), state.rules.healths):
        return track.usual(who)
    own = {
        "initiative": who.cell(INITIATIVE),
        "tactics": who.member.tactics or state.setup.tactics.get(who.member.side),
        "hidden": who.member.hidden,
        "at": state.places.names[who.place],
    }
    if key in own:
        return own[key]
    return on_sheet(who, path_to(state.rules, who.sheet.data(), key))


def _set(live: Live, who: Combatant, key: str, value: str) -> None:
    state, was = live.state, value_of(who, key)
    if step := re.fullmatch(r"([-+−])=(.*)", value):
        value = changed_by(f"{who}'s {key}", was, step[1], step[2])
    if key == "at":
        live.now().move(who, names.place(state, value))
        return
    if key == "hidden":
        hidden = names.one_of(value, ("true", "yes", "false", "no"), "answer") in ("true", "yes")
        change_member(live, who, hidden=hidden)
        shown = "hidden from" if hidden else "shown to"
        live.tell(NotedPrivately(f"{who} is {shown} the players."))
        return
    if key == "notes" and key in common_keys(state.rules):
        change_member(live, who, notes=clean_notes(value))
        # Unlike other edits, players are not told of this one even if it is to their own.
        live.tell(NotedPrivately(f"{who}'s notes are now: {value or 'none'}"))
        return
    healths = {track: (who[track], track.usual(who)) for track in state.rules.healths}
    try:
        who = _change(live, who, key, value)
    except MalformedError as error:
        if not step and type(was) is int and re.fullmatch(r"[-−][0-9]+", value):
            raise MalformedError(f"{error} For {value[1:]} less: `{key} -= {value[1:]}`.") from None
        raise
    _tell(live, who, key, was)
    # What else the edit has done to their health.
    for track, (left, full) in healths.items():
        for own, before in ((f"max.{track.name}", full), (track.name, left)):
            if value_of(who, own) != before and not _same_key(who, own, key):
                _tell(live, who, own, before)
    live.now().review(who)


def _same_key(who: Combatant, one: str, other: str) -> bool:
    tracks = [
        track_named(who.state, k.removeprefix("max."), who.state.rules.healths)
        for k in (one, other)
    ]
    return tracks[0] is tracks[1] and one.startswith("max.") == other.startswith("max.")


def _tell(live: Live, who: Combatant, key: str, was: object) -> None:
    before, after = ("none" if v is None else plain(v) for v in (was, value_of(who, key)))
    live.tell(Edited(who, key.replace("max.", "full ").replace(".", " "), before, after))


def _change(live: Live, who: Combatant, key: str, value: str) -> Combatant:
    state = live.state
    if track := track_named(state, key, state.rules.tracks):
        number = whole_number(value, key, 0 if track.health else -_LIMIT, _LIMIT)
        if track.health and number > track.usual(who):
            raise MalformedError(
                f"{who}'s full {key} is {track.usual(who)}. To raise that, set max.{track.name}."
            )
        who[track] = number
        live.cut_down.discard(f"{who.id}/{track.name}")
    elif key == "tactics":
        who = change_member(live, who, tactics=live.autopilot.tactics_name(value))
    elif key == "initiative":
        _set_initiative(who, whole_number(value, key, -_LIMIT, _LIMIT))
    else:
        who = _change_sheet(live, who, key, value)
    return who


def _change_sheet(live: Live, who: Combatant, key: str, value: str) -> Combatant:
    """One who is unhurt stays so under a new maximum. One who is hurt never gains by it."""
    state, marks = live.state, {t: f"{who.id}/{t.name}" for t in live.state.rules.healths}
    if maximum := track_named(state, key.removeprefix("max."), state.rules.healths):
        key = maximum.name
    hurt = [t for t in marks if who[t] < t.usual(who) or marks[t] in live.cut_down]
    who = change_member(live, who, sheet=with_key(state.setup, who.member, key, value).sheet)
    for track, mark in marks.items():
        full = track.usual(who)
        who[track] = min(who[track], full) if track in hurt else full
        live.cut_down.discard(mark)
        if track in hurt and who[track] == full:
            live.cut_down.add(mark)
    return who


def _set_initiative(who: Combatant, number: int) -> None:
    own = turn_of(who)
    if not own:
        raise IllegalError(f"{who} is not in the order yet.")
    others = [turn[0] for turn in who.state.order if turn != own]
    slower = [other for other in others if other.cell(INITIATIVE) < number]
    if others:
        reorder(who, slower[0] if slower else others[-1], after=not slower)
    for member in own:
        member.set_cell(INITIATIVE, number)


class Ruling(Command):
    """Change a ruling from here on."""

    ruling: Value
    value: Value

    def apply(self, live: Live) -> None:
        name, value = self.ruling, self.value
        if value.startswith("+") or name.endswith(("+", "-")):
            raise MalformedError("A ruling takes the new value itself, as in `ruling NAME 3`.")
        path, before = tuple(map(field_name, name.split("."))), live.state.setup
        if path[0] in before.rules.opening_rulings:
            raise IllegalError(
                f"{path[0]} decides the order, so it is set before the fight, in the file or with "
                "--ruling. To change this fight's order, use `order`."
            )
        live.change_setup(with_ruling(before, name, value))
        was, now = (
            plain(value_at(each.ruling_values(), path)) for each in (before, live.state.setup)
        )
        live.tell(NotedPrivately(f"From now on, {keyword(name)} is {now}. It was {was}."))
