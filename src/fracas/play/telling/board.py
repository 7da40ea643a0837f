"""The field as a screen draws it, and the ways in which someone can cross it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from fracas.engine.actions import Action, Move, objection
from fracas.engine.conditions import explain
from fracas.engine.places import BANDS, DISTANT, NEAR
from fracas.engine.state import Combatant, State
from fracas.play.live import Live
from fracas.play.telling.aliases import REAL_NAMES, Names


@dataclass(frozen=True)
class ZoneView:
    """An effect that lies on places."""

    name: str
    places: tuple[str, ...]
    #: Whether it stands between those places and the rest.
    barrier: bool
    #: What it does. Players are told that only of the party's.
    does: str


@dataclass(frozen=True)
class BoardView:
    """What a board needs beside the view, which has who stands where, the ground and the goals."""

    #: Two places and their band, for each two that are not near.
    bands: tuple[tuple[str, str, str], ...]
    zones: tuple[ZoneView, ...]


@dataclass(frozen=True)
class Way:
    """One action that goes to a place."""

    action: str
    #: In a few words. It is empty if the game does not say.
    cost: str
    objection: str | None


def board_view(live: Live, places: Sequence[str], names: Names) -> BoardView | None:
    """None unless a fight is on in which it matters where one stands."""
    state = live.state
    seen = (who for who in state.counted() if names.sees(who))
    if live.over or len(places) < 2 or not any(map(_minds_distance, seen)):
        return None
    number = {name: n for n, name in enumerate(state.places.names)}
    pairs = ((a, b, state.places.bands[number[a]][number[b]]) for a, b in combinations(places, 2))
    bands = tuple((a, b, BANDS[band]) for a, b, band in pairs if band != NEAR)
    return BoardView(bands, _zones(state, places, names))


def _minds_distance(who: Combatant) -> bool:
    moves = any(action.aim == "place" for action in who.actions.values())
    return moves or any(attack.reach < DISTANT for attack in who.attacks)


def _zones(state: State, places: Sequence[str], names: Names) -> tuple[ZoneView, ...]:
    found = []
    for effect in state.effects:
        holder = effect.holder
        if not names.sees(holder) or not (extent := state.rules.extent(effect)):
            continue
        covered = {state.places.names[place] for place in extent.places}
        does = explain(effect) if names is REAL_NAMES or holder.player else ""
        if shown := tuple(place for place in places if place in covered):
            found.append(ZoneView(effect.name, shown, extent.barrier, does))
    return tuple(found)


def ways_of(who: Combatant, *, gm: bool) -> Mapping[str, tuple[Way, ...]]:
    """By place, in the order of the game's actions. It supposes that it is their turn."""
    actions = [a for a in who.actions.values() if a.aim == "place" and (gm or not a.gm)]

    def to(place: int) -> tuple[Way, ...]:
        return tuple(_way(action, Move(who, action.name, place=place)) for action in actions)

    places = enumerate(who.state.places.names)
    return {name: to(place) for place, name in places if actions and place != who.place}


def _way(action: Action, move: Move) -> Way:
    return Way(action.name, action.cost_in_words(move), objection(move, in_turn=True))
