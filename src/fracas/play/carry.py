"""What the party takes from one fight into the next: wounds, spent uses and lasting effects."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fracas.engine.conditions import held_by
from fracas.engine.effects import CONDITION, GROUND, ITEM_USED, Effect, shown_on
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, State
from fracas.engine.table import Table
from fracas.engine.tracks import REMOVED, STATUS
from fracas.play.habits import EVERYONE, TYPED, scope_of
from fracas.play.live import Live
from fracas.play.record.snapshots import decode, encode
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, listed


@dataclass(frozen=True)
class Survivor:
    """Someone as a fight left them."""

    name: str
    uid: str
    wounds: Mapping[str, int]
    #: Those that outlast a fight, as they are saved.
    effects: list[Any]
    #: The lasting ids of that fight's cast, by whose positions the `effects` name people.
    cast: tuple[str, ...]
    typed_dice: bool = False
    #: Whether they changed sides in that fight. An enemy of their name is then someone else.
    turned: bool = False
    #: A kept foe, who is known by id alone.
    foe: bool = False
    #: They are off the field, until the GM has them `enter`.
    removed: bool = False


def survivor_of(who: Combatant, effects: Iterable[Effect] | None = None) -> Survivor:
    """By default, with the lasting effects and those that count the uses spent of each item."""
    if effects is None:
        effects = (*lasting_effects(who), *(own for own in who.effects if own.kind == ITEM_USED))
    saved, turned = encode(tuple(effects)), who.member.first_side != who.member.side
    return Survivor(who.name, who.uid, wounds_of(who), saved, who.state.setup.uids, turned=turned)


@dataclass(frozen=True)
class Carried:
    """What an earlier fight passes on. It is plain data, so that it can go to a worker."""

    title: str
    party: tuple[Survivor, ...]
    typed_dice: bool
    rulings: Mapping[str, object]

    def find(self, state: State, *, exactly: bool = False) -> list[tuple[Survivor, Combatant]]:
        """Who each is in the new fight.

        A file may have the names from before a `rename` or from after it, so it is read both
        ways, and the one that finds more of them holds. Unless it must be found `exactly`,
        `Guard` is the same as `Guard 1`, for a count that has gone from one to more or back.
        """
        by_name = {fold(who.name): who for who in state.cast}
        by_id = {who.uid: who for who in state.cast}

        def named(old: Survivor) -> Combatant | None:
            who = by_name.get(fold(old.name))
            return who if who and not old.foe and (who.player or not old.turned) else None

        def same_id(old: Survivor) -> Combatant | None:
            who = by_id.get(old.uid)
            return who if who and (old.foe or who.player) else None

        def first_of_kind(old: Survivor) -> Combatant | None:
            for who in () if exactly or old.foe else state.sides[0]:
                alike = fold(who.member.kind), fold(f"{who.member.kind} 1")
                if fold(who.name) in alike and fold(old.name) in alike:
                    return who
            return None

        readings = ((named, same_id, first_of_kind), (same_id, named, first_of_kind))
        return max(map(self._paired, readings), key=len)

    def _paired(
        self, ways: Iterable[Callable[[Survivor], Combatant | None]]
    ) -> list[tuple[Survivor, Combatant]]:
        found: dict[str, Combatant] = {}
        for way in ways:
            for old in (old for old in self.party if old.uid not in found):
                if (new := way(old)) and new not in found.values():
                    found[old.uid] = new
        return [(old, found[old.uid]) for old in self.party if old.uid in found]

    def apply(self, table: Table) -> None:
        """Give the party its wounds and lasting effects, before a fight begins."""
        state, pairs = table.state, self.find(table.state)
        came = {old.uid: new for old, new in pairs}
        for old, new in pairs:
            for effect in _effects_of(old, came):
                # The file may give them the same condition again.
                if effect.kind == CONDITION and (same := held_by(new, effect.name)):
                    state.effects = tuple(e for e in state.effects if e is not same)
                state.effects += (effect,)
            for track in (track for track in state.rules.tracks if track.lasting):
                usual = track.usual(new)
                # Only a change that was asked for afterwards is in `now`: see `going_on`.
                value = {**old.wounds, **new.member.now}.get(track.name, usual)
                new[track] = min(value, usual) if track.health else value
            if old.removed:
                new.set_cell(STATUS, REMOVED)
            else:
                table.review(new)

    def set_table(self, live: Live) -> None:
        """The same where people play: real dice stay real, and the log is told."""
        pairs, told = self.find(live.state), len(live.lines)
        if self.typed_dice:
            live.habits.put(TYPED, [EVERYONE], "yes")
        for new in (new for old, new in pairs if old.typed_dice):
            live.habits.put(TYPED, [scope_of(new)], "yes")
        self.apply(live.now())
        if live.between:
            del live.lines[told:]  # The log need not say again that someone is down.
            return
        came = [new for old, new in pairs if not old.removed]
        live.tell(NotedPrivately(f"As {self.title} left them: {listed(came) or 'nobody'}."))
        if absent := [new for old, new in pairs if old.removed]:
            live.tell(
                NotedPrivately(f"Off the field, unless you have them `enter`: {listed(absent)}.")
            )
        for name, value in live.state.setup.ruling_values().items():
            if value != self.rulings[name]:
                now, then = _as_typed(value), _as_typed(self.rulings[name])
                live.tell(NotedPrivately(f"The ruling {name} is {now} here, and was {then} there."))


def _as_typed(ruling: object) -> str:
    return "none" if ruling is None else json.dumps(ruling).strip('"')


def _effects_of(old: Survivor, came: Mapping[str, Combatant]) -> tuple[Effect, ...]:
    """An effect outlasts an owner who does not come along."""
    if not old.effects:
        return ()
    known = {position: came[uid] for position, uid in enumerate(old.cast) if uid in came}
    cast: dict[int, Any] = defaultdict(lambda: None, known)
    effects: tuple[Effect, ...] = decode(old.effects, cast)
    return effects


def starting_state(setup: Setup, carried: Carried | None) -> State:
    """Everyone as they are before initiative."""
    state = State(setup)
    if carried is not None:
        carried.apply(Table(state))
    return state


def lasting_effects(who: Combatant) -> list[Effect]:
    return [e for e in shown_on(who) if e.scope != GROUND and who.state.rules.outlasts_fight(e)]


def party_of(state: State) -> list[Combatant]:
    return [who for who in state.sides[0] if who.counted and who.status != REMOVED]


def wounds_of(who: Combatant) -> dict[str, int]:
    """The tracks that carry into a next fight, where they are not as usual."""
    lasting = (track for track in who.state.rules.tracks if track.lasting)
    return {track.name: who[track] for track in lasting if who[track] != track.usual(who)}
