"""How a fight has ended."""

from fracas.engine.outcome import outcome_of
from fracas.engine.state import State
from fracas.engine.tracks import DOWN, FLED, NEGOTIATED, OUT, REMOVED, SURRENDERED
from fracas.play.telling.narration import unseen
from fracas.text import listed

DRAWN = "The fight is a draw: neither side can finish the other."
_FATES = {
    DOWN: "defeated",
    OUT: "defeated",
    SURRENDERED: "surrendered",
    FLED: "driven off",
    NEGOTIATED: "negotiated with",
    REMOVED: "gone",
}


def winner(state: State) -> str | None:
    outcome = outcome_of(state)
    return None if outcome is None or outcome.winner is None else state.setup.sides[outcome.winner]


def verdict(state: State) -> str:
    """A sentence for a fight that the rules have decided."""
    won = winner(state)
    if won is None:
        return "The fight is over: nobody is left standing."
    fates = []
    for name, members in zip(state.setup.sides, state.sides, strict=True):
        seen = [who for who in members if not unseen(who)]
        if name != won and seen:
            fates.append(f" {name}: {listed(dict.fromkeys(_FATES[w.status] for w in seen))}.")
    return f"The fight is over. Winner: {won}.{''.join(fates)}"
