"""Bringing the party into a new fight as an earlier one left it."""

import json
from dataclasses import replace
from typing import Any

from fracas.engine.models.keys import merged
from fracas.engine.models.mistakes import validate
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import REMOVED
from fracas.errors import IllegalError
from fracas.play.habits import EVERYONE, TYPED, scope_of
from fracas.play.language import names
from fracas.play.live import Live
from fracas.play.record.snapshots import decode, encode
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, listed


def require_same_game(setup: Setup, earlier: State) -> None:
    if earlier.rules is not setup.rules:
        raise IllegalError(f"That fight is {earlier.rules.title}, and this is {setup.rules.title}.")


def with_party(setup: Setup, earlier: State, *, alone: bool) -> Setup:
    """The setup with each of the earlier party whom it lacks; with `alone`, in place of its own."""
    side, at = setup.sides[0], setup.members[0].at
    kept = [member for member in setup.members if not (alone and member.side == side)]
    known = {fold(member.name) for member in kept}
    lacking = [
        replace(who.member, side=side, at=at, arrives=1, now={})
        for who in party_of(earlier)
        if fold(who.name) not in known
    ]
    if any(list(setup.rules.sheet_mistakes(m.sheet, setup.catalog)) for m in lacking):
        setup = replace(setup, catalog=_both_catalogs(earlier.setup, setup))
    for member in lacking:
        for mistake in setup.rules.sheet_mistakes(member.sheet, setup.catalog):
            raise IllegalError(f"{member.name} does not fit this encounter. {mistake}")
    return replace(setup, members=(*lacking, *kept) if alone else (*kept, *lacking))


def _both_catalogs(earlier: Setup, later: Setup) -> Any:
    """The party brings what its sheets need, and the later encounter's entries stand over that."""
    if later.rules.catalog is None:
        return None
    return validate(later.rules.catalog, merged(earlier.catalog.data(), later.catalog.data()))


def party_of(state: State) -> list[Combatant]:
    return [who for who in state.sides[0] if who.status != REMOVED]


def wounds_of(who: Combatant) -> dict[str, int]:
    """The tracks that carry into a next fight, where they are not as usual."""
    lasting = (track for track in who.state.rules.tracks if track.lasting)
    return {track.name: who[track] for track in lasting if who[track] != track.usual(who)}


def carry_party(live: Live, before: Live) -> None:
    """Wounds, lasting effects and real dice carry over by name."""
    rules, earlier = live.state.rules, before.state
    twins = {old.id: new for old in party_of(earlier) if (new := names.named(live.state, old.name))}
    party = [earlier.cast[number] for number in twins]
    if before.habits.get(TYPED, None):
        live.habits.put(TYPED, [EVERYONE], "yes")
    for old in party:
        new = twins[old.id]
        if not new.player:
            raise IllegalError(f"{old} was in the party, and here is one of {new.member.side}.")
        if before.habits.get(TYPED, old):
            live.habits.put(TYPED, [scope_of(new)], "yes")
        for effect in filter(rules.outlasts_fight, old.effects):
            owner = effect.owner if effect.owner and effect.owner.id in twins else None
            live.state.effects += (decode(encode(effect._replace(owner=owner)), twins),)
        for track in rules.tracks:
            if track.lasting:
                new[track] = min(old[track], track.usual(new)) if track.health else old[track]
        live.now().review(new)
    live.tell(NotedPrivately(f"As {earlier.setup.title} left them: {listed(party) or 'nobody'}."))
    was = earlier.setup.ruling_values()
    for name, value in live.state.setup.ruling_values().items():
        if value != was[name]:
            now, then = (json.dumps(each).strip('"') for each in (value, was[name]))
            live.tell(NotedPrivately(f"The ruling {name} is {now} here, and was {then} there."))
