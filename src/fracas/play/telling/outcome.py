"""How a fight has ended, as each audience is told."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from fracas.engine.outcome import outcome_of
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import STATUSES
from fracas.play.telling.aliases import Aliases
from fracas.text import listed

How = Literal["rules", "stalemate", "gm"]

DRAWN = "The fight is a draw: neither side can finish the other."
_LOSSES = {
    "down": "defeated",
    "out": "defeated",
    "surrendered": "surrendered",
    "fled": "driven off",
    "negotiated": "negotiated with",
    "removed": "gone",
}


@dataclass(frozen=True)
class Verdict:
    """The end of a fight for one audience."""

    text: str
    winner: str | None = None
    #: For each side that has lost, the statuses in which its members ended.
    losers: dict[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    """The end of a fight. It holds only plain values, so nothing that comes after changes it."""

    how: How
    gm: Verdict
    players: Verdict


def outcome_from(state: State, how: How, aliases: Aliases) -> Outcome:
    """It is a `stalemate` too if the rules call a draw, or have not decided the fight at all."""
    ruled = outcome_of(state)
    if how == "gm":
        both = Verdict(f"The {state.setup.words['gm']} ends the fight.")
    elif how == "stalemate" or ruled is None or ruled.drawn:
        how, both = "stalemate", Verdict(DRAWN)
    elif ruled.winner is None:
        both = Verdict("The fight is over: nobody is left standing.")
    else:
        won = state.setup.sides[ruled.winner]
        known = ruled.winner == 0 or won in aliases.sides
        gm = _victory(state, won, won, lambda who: who.counted and not who.member.hidden)
        return Outcome(how, gm, _victory(state, won, won if known else None, aliases.sees))
    return Outcome(how, both, both)


def _victory(
    state: State, won: str, named: str | None, counts: Callable[[Combatant], bool]
) -> Verdict:
    losers = {}
    for side, members in zip(state.setup.sides, state.sides, strict=True):
        statuses = tuple(dict.fromkeys(STATUSES[who.status] for who in members if counts(who)))
        if side != won and statuses:
            losers[side] = statuses
    sentences = ["The fight is over.", *([f"Winner: {named}."] if named else [])]
    for side, statuses in losers.items():
        sentences.append(f"{side}: {listed(dict.fromkeys(_LOSSES[s] for s in statuses))}.")
    return Verdict(" ".join(sentences), named, losers)
