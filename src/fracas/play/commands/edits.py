"""Commands that edit a combatant or a ruling in the middle of a fight."""

import re
from dataclasses import replace
from typing import Any

from fracas.engine.models.edits import path_to, with_key, with_ruling
from fracas.engine.models.keys import value_at
from fracas.engine.state import Combatant
from fracas.engine.tracks import INITIATIVE
from fracas.engine.turns import reorder, turn_of
from fracas.errors import AmbiguousError, IllegalError, MalformedError
from fracas.play.commands.registry import command, usage_error
from fracas.play.commands.wounds import track_named
from fracas.play.language import names
from fracas.play.language.moves import split_settings, whole_number
from fracas.play.live import Live
from fracas.play.telling.events import Edited, NotedPrivately
from fracas.text import keyword

TOPIC = "Changing things"
_LIMIT = 1_000_000


def change_member(live: Live, who: Combatant, **changes: Any) -> Combatant:
    setup = live.state.setup
    members = list(setup.members)
    members[who.id] = replace(members[who.id], **changes)
    live.change_setup(replace(setup, members=tuple(members)))
    return live.state.cast[who.id]


@command(
    "set NAMES KEY VALUE",
    "Set a track (`set Bo life 3`) or anything on the sheet (`might 6`, `max.life 12`).",
    TOPIC,
)
def set_(live: Live, rest: str) -> None:
    text, settings = split_settings(live.state, rest)
    if settings:
        targets = names.combatants(live.state, text)
    else:
        targets, edit = names.names_then(live.state, text, "the key and its value")
        key, _, value = edit.partition(" ")
        if key.casefold() == "max":
            key, _, value = f"max.{value}".partition(" ")
        if not value:
            raise usage_error("set")
        settings = {keyword(key): value}
    for target in targets:
        for key, value in settings.items():
            _set(live, live.state.cast[target.id], key, value)


def _set(live: Live, who: Combatant, key: str, value: str) -> None:
    state = live.state
    if re.fullmatch(r"\+[0-9]{1,9}", value) and (now := _number_at(who, key)):
        readings = [f"set {who} {key} {number}" for number in (now + int(value), int(value))]
        raise AmbiguousError(f"{who}'s {key} is {now}. Add {value[1:]}, or make it so?", readings)
    if key == "at":
        live.now().move(who, names.place(state, value))
        return
    if track := track_named(state, key, state.rules.tracks):
        number = whole_number(value, key, 0 if track.health else -_LIMIT, _LIMIT)
        if track.health and number > track.usual(who):
            raise MalformedError(
                f"{who}'s full {key} is {track.usual(who)}. To raise that, set max.{track.name}."
            )
        who[track] = number
    elif key == "hidden":
        hidden = names.one_of(value, ("true", "yes", "false", "no"), "answer") in ("true", "yes")
        change_member(live, who, hidden=hidden)
        live.tell(
            NotedPrivately(f"{who} is {'hidden from' if hidden else 'shown to'} the players.")
        )
        return
    elif key == "tactics":
        who = change_member(live, who, tactics=live.autopilot.tactics_name(value))
    elif key == "initiative":
        _set_initiative(who, whole_number(value, key, -_LIMIT, _LIMIT))
    else:
        sheet = with_key(state.setup, who.member, key.removeprefix("max."), value).sheet
        unhurt = [health for health in state.rules.healths if who[health] == health.usual(who)]
        who = change_member(live, who, sheet=sheet)
        for health in state.rules.healths:
            full = health.usual(who)
            who[health] = full if health in unhurt else min(who[health], full)
    live.tell(Edited(who, key.replace("max.", "full ").replace(".", " "), value))
    live.now().review(who)


def _number_at(who: Combatant, key: str) -> int:
    """What a track or a key of the sheet stands at, if it is a number; else 0."""
    rules = who.state.rules
    if track := track_named(who.state, key.removeprefix("max."), rules.tracks):
        return track.usual(who) if key.startswith("max.") else who[track]
    if key == "initiative":
        return who.cell(INITIATIVE)
    value = value_at(who.sheet.model_dump(), path_to(rules, who.sheet.data(), key))
    return value if isinstance(value, int) else 0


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


@command("hide NAMES", "Keep them from the players.", TOPIC)
def hide(live: Live, rest: str) -> None:
    for who in names.combatants(live.state, rest):
        _set(live, who, "hidden", "true")


@command("reveal NAMES", "Let the players see them.", TOPIC)
def reveal(live: Live, rest: str) -> None:
    for who in names.combatants(live.state, rest):
        _set(live, who, "hidden", "false")


@command("ruling NAME VALUE", "Change a ruling from here on.", TOPIC)
def ruling(live: Live, rest: str) -> None:
    name, _, value = " ".join(rest.replace("=", " ").split()).partition(" ")
    if not value:
        raise usage_error("ruling")
    live.change_setup(with_ruling(live.state.setup, name, value))
    live.tell(NotedPrivately(f"From now on, {keyword(name)} is {value}."))
