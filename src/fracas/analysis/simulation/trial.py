"""An encounter to simulate, as plain data that any worker can rebuild it from."""

import json
import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.paired import PairedArena
from fracas.analysis.simulation.tally import Tally
from fracas.analysis.tactics.assigned import AssignedTactics
from fracas.analysis.tactics.assigning import sides_playing, unknown_targets
from fracas.analysis.tactics.own import Bot
from fracas.analysis.tactics.plans import TeamPlan
from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.engine.tactics import Tactics
from fracas.engine.tracks import EXPECTED
from fracas.engine.turns import begin, seat_the_rest
from fracas.play.carry import Carried, starting_state
from fracas.play.habits import Habits, Habitual
from fracas.play.record.snapshots import (
    Data,
    SavedSetup,
    SavedState,
    setup_from,
    setup_to,
    state_from,
)

#: One for each side.
Plans = tuple[TeamPlan, ...]

_MOST_ARENAS = 4
_kept = threading.local()


@dataclass(frozen=True)
class Trial:
    setup: Setup
    choose: Mapping[str, str] = field(default_factory=dict)
    bots: Mapping[str, Bot] = field(default_factory=dict)
    #: A fight in progress to go on from, in place of the start.
    state: SavedState | None = None
    #: That fight's standing answers.
    habits: Data | None = None
    #: What the party brings from an earlier fight.
    carried: Carried | None = None
    #: What plain `smart` follows, once `planning` has chosen it. Empty if none could be tried.
    plans: Plans | None = None

    @property
    def title(self) -> str:
        after = f", after {self.carried.title}" if self.carried else ""
        house = self.setup.house_rules
        return self.setup.title + after + (f" (house rules: {house.name})" if house else "")

    def styles(self) -> list[str | None]:
        """Each member's tactics as they are written, or None for a bot that was handed over."""
        written = (m.tactics or self.setup.tactics.get(m.side, "") for m in self.setup.members)
        return [None if words in self.bots else words for words in written]

    def assigned(self, best: Tactics | None = None) -> AssignedTactics:
        assigned = AssignedTactics(self.setup, self.choose, self.bots, best=best)
        assigned.planning.plans = self.plans or ()
        return assigned

    def tactics(self, assigned: AssignedTactics | None = None) -> Tactics:
        tactics = (assigned or self.assigned()).direct()
        return (
            Habitual(Habits(self.habits), tactics, {}, lambda _: True) if self.habits else tactics
        )

    def opening(self) -> State:
        if self.state is None:
            state = starting_state(self.setup, self.carried)
            state.agenda.append((begin, ()))
            return state
        state = state_from(self.setup, self.state)
        if not state.agenda:
            seat_the_rest(state)
        return state

    def warnings(self) -> tuple[str, ...]:
        """A foe with no attack, as from a bestiary without any, makes a fight look easy."""
        state = self.opening()
        foes = (w for w in state.cast if not w.player and (w.present or w.status == EXPECTED))
        kinds = dict.fromkeys(who.member.kind for who in foes if not who.attacks)
        unarmed = [f"{kind} has no attack, and was played without one." for kind in kinds]
        # A file's tactics are not refused for this, since they may mean someone who comes along.
        unknown = (
            mistake
            for words, sides in sides_playing(self.setup).items()
            if words not in self.bots
            for mistake in unknown_targets(words, sides, self.setup)
        )
        return (*unarmed, *dict.fromkeys(unknown))

    @cached_property
    def packed(self) -> "PackedTrial":
        return PackedTrial(
            secrets.token_hex(8),
            setup_to(self.setup),
            self.choose,
            self.bots,
            self.state,
            self.habits,
            self.carried,
            self.plans,
        )


@dataclass(frozen=True)
class PackedTrial:
    """A trial on its way to a worker."""

    token: str
    setup: SavedSetup
    choose: Mapping[str, str]
    bots: Mapping[str, Bot]
    state: SavedState | None
    habits: Data | None
    carried: Carried | None
    plans: Plans | None

    def rebuilt(self) -> Setup:
        """A fight in progress comes again after every move, with the same setup and its odds."""
        text = json.dumps(self.setup.model_dump())  # As text, so that the order of keys counts.
        kept, setup = getattr(_kept, "setup", (None, None))
        if kept != text:
            setup = setup_from(self.setup)
            _kept.setup = text, setup
        return cast(Setup, setup)

    def arena(self, *, paired: bool = False, plans: Plans | None = None, among: int = 1) -> Arena:
        """Kept from one batch to the next, with all that its tactics have worked out.

        `plans` take the place of the trial's own. It is one `among` so many that are played in
        turn, and all of those are kept.
        """
        arenas: dict[object, tuple[Arena, AssignedTactics]] = vars(_kept).setdefault("arenas", {})
        kept = arenas.pop((self.token, paired), None)
        if kept is None:
            trial = Trial(
                self.rebuilt(), self.choose, self.bots, self.state, self.habits, self.carried
            )
            assigned = trial.assigned()
            kept = (
                (PairedArena if paired else Arena)(trial.opening(), trial.tactics(assigned)),
                assigned,
            )
        arena, assigned = arenas[self.token, paired] = kept
        if assigned.planning.plans != (wanted := plans or self.plans or ()):
            assigned.planning.plans = wanted
            arena.stalemate.proofs.clear()
        arena.collect()  # A batch that was interrupted leaves its counts behind.
        while len(arenas) > max(_MOST_ARENAS, among):
            del arenas[next(iter(arenas))]
        return arena


def play_batch(packed: PackedTrial, seed: int, numbers: range) -> Tally:
    arena = packed.arena()
    for number in numbers:
        arena.fight(seed, number)
    return arena.collect()
