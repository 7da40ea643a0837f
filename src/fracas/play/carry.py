"""Bringing the party into a new fight as an earlier one left it."""

from dataclasses import replace

from fracas.engine.state import State
from fracas.engine.tracks import REMOVED
from fracas.errors import IllegalError
from fracas.play import names
from fracas.play.events import NotedPrivately
from fracas.play.live import Live
from fracas.play.snapshots import decode, encode
from fracas.text import listed


def carry_party(live: Live, earlier: State) -> None:
    """Wounds and lasting effects carry over by name. One whom the new file lacks is brought in."""
    rules, setup = live.state.rules, live.state.setup
    if earlier.rules is not rules:
        raise IllegalError(f"That fight is {earlier.rules.title}, and this one is {rules.title}.")
    party = [who for who in earlier.sides[0] if who.status != REMOVED]
    lacking = [
        replace(who.member, side=setup.sides[0], at=setup.members[0].at, arrives=1, now={})
        for who in party
        if not names.named(live.state, who.name)
    ]
    live.change_setup(replace(setup, members=(*setup.members, *lacking)))
    twins = {old.id: new for old in party if (new := names.named(live.state, old.name))}
    for old in party:
        new = twins[old.id]
        if not new.player:
            raise IllegalError(f"{old} was in the party, and here is one of {new.member.side}.")
        for effect in filter(rules.outlasts_fight, old.effects):
            owner = effect.owner if effect.owner and effect.owner.id in twins else None
            live.state.effects += (decode(encode(effect._replace(owner=owner)), twins),)
        for track in rules.tracks:
            if track.lasting:
                new[track] = min(old[track], track.usual(new)) if track.health else old[track]
        live.now().review(new)
    live.tell(NotedPrivately(f"As {earlier.setup.title} left them: {listed(party)}."))
