"""What each rest would do to the party. The game's own rule is run on a copy, so none is retold."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fracas.analysis.advice import QUICK_BUDGET
from fracas.analysis.exact import Graph, budget_of
from fracas.api.fight import Fight
from fracas.engine.state import Combatant
from fracas.engine.table import Table
from fracas.engine.tactics import Tactics
from fracas.errors import TooLargeError
from fracas.play.carry import party_of
from fracas.play.record.snapshots import state_from, state_to
from fracas.text import listed


@dataclass(frozen=True)
class RestChange:
    who: str
    #: Each in a few words, as `Life 3 → 10`.
    changes: list[str]


@dataclass(frozen=True)
class RestPreview:
    rest: str
    #: What it does for anyone who is hurt, in a sentence.
    about: str
    #: What it would do now, for each of the party whom it would change.
    party: list[RestChange]


class _Condition(NamedTuple):
    tracks: tuple[int, ...]
    effects: tuple[str, ...]
    remark: str
    standing: bool


def rest_previews(fight: Fight) -> list[RestPreview]:
    real = fight._session.live.state
    state = state_from(real.setup, state_to(real))
    party, start, found = party_of(state), state.key(), []
    for kind in state.rules.rests:
        try:
            changes = [RestChange(who.name, list(_changes(who, kind))) for who in party]
            about = state.rules.about_rests.get(kind) or _about(party, kind)
        except TooLargeError:
            changes, about = [], "It has too many outcomes to work out."
        state.restore(start)
        found.append(RestPreview(kind, about, [own for own in changes if own.changes]))
    return found


def _condition(who: Combatant) -> _Condition:
    rules = who.state.rules
    effects = tuple(dict.fromkeys(effect.name for effect in who.effects))
    return _Condition(tuple(who[t] for t in rules.shown), effects, rules.remark(who), who.standing)


def _rest(table: Table, who: Combatant, kind: str) -> None:
    table.state.rules.rest(table, who, kind)


def _outcomes(who: Combatant, kind: str) -> list[_Condition]:
    """One for each way that the rest's dice can fall."""
    state, start, found = who.state, who.state.key(), []
    state.agenda[:] = [(_rest, (who, kind))]
    for key in Graph(state, Tactics(), budget_of(QUICK_BUDGET)).keys:
        state.restore(key)
        if not state.agenda:
            found.append(_condition(who))
    state.restore(start)
    return found


def _changes(who: Combatant, kind: str) -> Iterator[str]:
    state, before, ends = who.state, _condition(who), _outcomes(who, kind)
    if not before.standing and all(end.standing for end in ends):
        yield "gets up"
    for index, track in enumerate(state.rules.shown):
        values = {end.tracks[index] for end in ends}
        if values != {before.tracks[index]}:
            yield f"{state.setup.words[track.name]} {before.tracks[index]} → {_span(values)}"
    for effect in before.effects:
        if ended := sum(effect not in end.effects for end in ends):
            yield f"{effect} {'ends' if ended == len(ends) else 'may end'}"
    if before.remark not in (remarks := dict.fromkeys(end.remark for end in ends)):
        after = listed([remark or "none" for remark in remarks], "or")
        yield f"{before.remark} → {after}" if before.remark else after


def _about(party: list[Combatant], kind: str) -> str:
    """Found by resting the party with all of its tracks run down."""
    if not party:
        return ""
    state = party[0].state
    #: By track, each change that can come, and whether it leaves the track at its usual value.
    gains: dict[int, set[tuple[int, bool]]] = {}
    for who in party:
        for track in state.rules.shown:
            who[track] = int(track.vital) if track.health else track.usual(who) + 1
        for end in _outcomes(who, kind):
            for index, (track, value) in enumerate(zip(state.rules.shown, end.tracks, strict=True)):
                if value != who[track]:
                    gain = value - who[track], value >= track.usual(who)
                    gains.setdefault(index, set()).add(gain)
    by_deed: dict[str, list[str]] = {}
    for index, found in sorted(gains.items()):
        track = state.rules.shown[index]
        deed = "refills" if all(full for _, full in found) else f"restores {_span(dict(found))}"
        by_deed.setdefault(deed if track.health else "resets", []).append(
            state.setup.words[track.name]
        )
    text = ", and ".join(f"{deed} {listed(tracks)}" for deed, tracks in by_deed.items())
    return f"{text[0].upper()}{text[1:]}." if text else ""


def _span(values: Collection[int]) -> str:
    low, high = min(values), max(values)
    return f"{low} to {high}" if low < high else str(low)
