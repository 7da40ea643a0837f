"""Commands that edit a combatant or a ruling in the middle of a fight."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, JsonValue, TypeAdapter

from fracas.engine.models.edits import (
    as_meant,
    changed_by,
    on_sheet,
    path_to,
    with_ruling,
    with_sheet,
)
from fracas.engine.models.fields import clean_notes
from fracas.engine.models.keys import field_at, field_name, leaves, nest, patched, value_at
from fracas.engine.models.members import common_keys
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import INITIATIVE
from fracas.engine.turns import reorder, turn_of
from fracas.errors import IllegalError, MalformedError
from fracas.play import names
from fracas.play.commands.base import Command, OneOrMore, Value, find_all
from fracas.play.commands.refusals import in_words, refusing_slips, require_known_targets
from fracas.play.commands.wounds import track_named
from fracas.play.habits import SOLO
from fracas.play.live import Live
from fracas.play.moves import whole_number
from fracas.play.telling.events import Edited, NotedPrivately
from fracas.text import fold, keyword, listed, plain, quote, tidy

_LIMIT = 1_000_000
_OWN = ("at", "hidden", "tactics", "initiative")
#: The keys that a file gives for the start of a fight, and what changes each after that.
_OF_THE_START = {
    "conditions": "`tag` gives a condition, and `untag` takes one off.",
    "surprised": "`tag NAMES surprised` costs them a turn, and `untag` gives it back.",
    "items": "`item NAMES ITEM KEY=VALUE` gives or changes an item.",
}
_VALUE: TypeAdapter[str] = TypeAdapter(Value, config=ConfigDict(defer_build=True))
_DATA: TypeAdapter[JsonValue] = TypeAdapter(JsonValue, config=ConfigDict(defer_build=True))


def _changes(changes: dict[str, Any]) -> dict[str, Any]:
    """One value is taken as it would be typed. Notes keep their lines."""

    def read(key: str, value: Any) -> Any:
        if keyword(key) == "notes" and isinstance(value, str):
            return clean_notes(value)
        if value is None or isinstance(value, dict | list | tuple):
            return _DATA.validate_python(list(value) if isinstance(value, tuple) else value)
        return _VALUE.validate_python(value)

    return {key: read(key, value) for key, value in changes.items()}


def change_member(live: Live, who: Combatant, **changes: Any) -> Combatant:
    setup = live.state.setup
    members = list(setup.members)
    members[who.id] = replace(who.member, unedited=who.member.as_it_came(), **changes)
    live.change_setup(replace(setup, members=tuple(members)))
    return live.state.cast[who.id]


class Edit(Command):
    """Set tracks, `max.TRACK`, the sheet, `initiative`, `tactics`, `hidden`, `npc` or `notes`."""

    set: Annotated[dict[Value, Any], AfterValidator(_changes)] = Field(
        min_length=1,
        max_length=100,
        description="By key. `+=1` and `-=1` change a number, and null takes a value out. "
        "`sheet` holds changes to the sheet, nested as in a file.",
    )
    targets: OneOrMore

    def label(self, live: Live) -> str:
        whom = listed(find_all(live.state, self.targets))
        verb = {"true": "hide", "false": "reveal"}.get(plain(self.set.get("hidden")))
        if verb and len(self.set) == 1:
            return f"{verb} {whom}"
        if not all(isinstance(value, str) and len(value) < 100 for value in self.set.values()):
            return f"edit {whom}"
        return super().label(live)

    def apply(self, live: Live) -> None:
        state, changes = live.state, [(keyword(key), value) for key, value in self.set.items()]
        for key in (key.partition(".")[0] for key, _ in changes):
            if key in _OF_THE_START and key in common_keys(state.rules):
                raise MalformedError(f"`{key}` is for the start of a fight. {_OF_THE_START[key]}")
        with refusing_slips(live), in_words(state.rules.sheet):
            for target in find_all(state, self.targets):
                # Keys of the sheet may make sense only together, so they are checked so.
                for own, group in groupby(changes, lambda change: _is_own(state, change[0])):
                    if not own:
                        _edit_sheet(live, live.state.cast[target.id], dict(group))
                        continue
                    for key, value in group:
                        _set(live, live.state.cast[target.id], key, value)
        if "tactics" in dict(changes):
            require_known_targets(live, [who.id for who in find_all(state, self.targets)])


def _is_own(state: State, key: str) -> bool:
    """Whether it is the combatant's in this fight, and not the sheet's."""
    common = key in ("notes", "npc") and key in common_keys(state.rules)
    return common or key in _OWN or bool(track_named(state, key, state.rules.tracks))


def _path_of(who: Combatant, key: str) -> tuple[str, ...]:
    state = who.state
    maximum = track_named(state, key.removeprefix("max."), state.rules.healths)
    return path_to(state.rules, who.sheet.data(), maximum.name if maximum else key)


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
    return own[key] if key in own else on_sheet(who, _path_of(who, key))


def _stepped(who: Combatant, key: str, value: Any) -> Any:
    step = re.fullmatch(r"([-+−])=(.*)", value) if isinstance(value, str) else None
    return changed_by(f"{who}'s {key}", value_of(who, key), step[1], step[2]) if step else value


@contextmanager
def _hinting_at_less(who: Combatant, changes: Mapping[str, Any]) -> Iterator[None]:
    try:
        with in_words(who.state.rules.sheet):
            yield
    except MalformedError as error:
        for key, value in changes.items():
            if re.fullmatch(r"[-−][0-9]+", str(value)) and type(value_of(who, key)) is int:
                less = value[1:]
                raise MalformedError(f"{error} For {less} less: `{key} -= {less}`.") from None
        raise


def _set(live: Live, who: Combatant, key: str, given: Any) -> None:
    state = live.state
    if not isinstance(given, str | None):
        raise MalformedError(f"{who}'s {key} takes one value, and not several.")
    if key == "notes":
        change_member(live, who, notes=(notes := clean_notes(given)))
        # Unlike other edits, players are not told of this one even if it is to their own.
        live.tell(NotedPrivately(f"{who}'s notes are now: {tidy(notes) or 'none'}"))
        return
    if key == "npc":
        _set_npc(live, who, _is_yes(given or "no"))
        return
    was, value = value_of(who, key), _stepped(who, key, given or "")
    if key == "tactics":
        own = "" if fold(value) in ("", "none") else live.autopilot.tactics_name(value)
        _tell(live, change_member(live, who, tactics=own), key, was)
    elif not value:
        raise MalformedError(f"{who}'s {key} cannot be left empty.")
    elif key == "at":
        live.now().move(who, names.place(state, value))
    elif key == "hidden":
        change_member(live, who, hidden=(hidden := _is_yes(value)))
        shown = "hidden from" if hidden else "shown to"
        live.tell(NotedPrivately(f"{who} is {shown} the players."))
    else:
        with _hinting_at_less(who, {key: given}):
            _set_number(live, who, key, value)
        _tell(live, who, key, was)
        if track := track_named(state, key, state.rules.tracks):
            state.rules.track_set(live.now(), who, track)
        live.now().review(who)


def _is_yes(value: str) -> bool:
    return names.one_of(value, ("true", "yes", "false", "no"), "answer") in ("true", "yes")


def _set_npc(live: Live, who: Combatant, npc: bool) -> None:
    gm = live.state.setup.words["gm"]
    if npc and not who.player:
        raise IllegalError(f"{who} is not in the party, and so is the {gm}'s own already.")
    if npc and live.habits.get(SOLO, who):
        raise IllegalError(f"{who} is played by the one who plays this fight alone.")
    change_member(live, who, npc=npc)
    now = f"the {gm}'s own, with no seat" if npc else f"no longer the {gm}'s own"
    live.tell(NotedPrivately(f"{who} is {now}."))


def _set_number(live: Live, who: Combatant, key: str, value: str) -> None:
    track = track_named(who.state, key, who.state.rules.tracks)
    if track is None:
        _set_initiative(who, whole_number(value, key, -_LIMIT, _LIMIT))
        return
    number = whole_number(value, key, 0 if track.health else -_LIMIT, _LIMIT)
    if track.health and number > track.usual(who):
        raise MalformedError(
            f"{who}'s full {key} is {track.usual(who)}.",
            at_a_prompt=f"To raise that, set max.{track.name}.",
        )
    who[track] = number
    live.cut_down.discard(f"{who.id}/{track.name}")


def _spoken(key: str) -> str:
    return key.replace("max.", "full ").replace(".", " ")


def _tell(live: Live, who: Combatant, key: str, was: object) -> None:
    _tell_change(live, who, _spoken(key), was, value_of(who, key))


def _tell_change(live: Live, who: Combatant, what: str, *values: object) -> None:
    live.tell(Edited(who, what, *("none" if v in (None, []) else plain(v) for v in values)))


def _edit_sheet(live: Live, who: Combatant, changes: Mapping[str, Any]) -> None:
    rules, data = live.state.rules, who.sheet.data()
    #: What the log calls each value that is changed, and the path to it.
    told: dict[str, tuple[str, ...]] = {}
    for key, value in changes.items():
        if key == "sheet" and isinstance(value, Mapping):
            patch = value
        else:
            path = _path_of(who, key)
            patch = nest(path, as_meant(rules.sheet, path, _stepped(who, key, value)))
        for path, leaf in leaves(patch):
            if leaf is None and value_at(data, path) is None and not field_at(rules.sheet, path):
                raise MalformedError(f"{who} has no {quote(path[-1])} to take out.")
            told[" ".join(path) if isinstance(value, Mapping) else _spoken(key)] = path
        data = patched(data, patch)

    before = {what: on_sheet(who, path) for what, path in told.items()}
    healths = {track: (who[track], track.usual(who)) for track in rules.healths}
    with _hinting_at_less(who, changes):
        who = _change_sheet(live, who, data)
    for what, path in told.items():
        _tell_change(live, who, what, before[what], on_sheet(who, path))
    # What else the edit has done to their health.
    for track, (left, full) in healths.items():
        if track.usual(who) != full and all(path[-1] != track.name for path in told.values()):
            _tell(live, who, f"max.{track.name}", full)
        if who[track] != left:
            _tell(live, who, track.name, left)
    live.now().review(who)


def _change_sheet(live: Live, who: Combatant, data: Mapping[str, Any]) -> Combatant:
    after = change_member(live, who, sheet=with_sheet(live.state.setup, who.member, data).sheet)
    _fit_health(live, who, after)
    return after


def _fit_health(live: Live, before: Combatant, who: Combatant) -> None:
    """One who is unhurt stays so under a new maximum. One who is hurt never gains by it."""
    for track in live.state.rules.healths:
        mark, full = f"{who.id}/{track.name}", track.usual(who)
        hurt = before[track] < track.usual(before) or mark in live.cut_down
        who[track] = min(who[track], full) if hurt else full
        live.cut_down.discard(mark)
        if hurt and who[track] == full:
            live.cut_down.add(mark)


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
        model, cast = before.rules.rulings, live.state.cast
        meant = as_meant(model, path, value) if field_at(model, path) else value
        with in_words(model):
            live.change_setup(with_ruling(before, name, meant))
        was, now = (
            plain(value_at(each.ruling_values(), path)) for each in (before, live.state.setup)
        )
        live.tell(NotedPrivately(f"From now on, {keyword(name)} is {now}. It was {was}."))
        for old, who in zip(cast, live.state.cast, strict=True):
            if changed := [t for t in before.rules.healths if t.usual(who) != t.usual(old)]:
                _fit_health(live, old, who)
                for track in changed:
                    _tell(live, who, f"max.{track.name}", track.usual(old))
