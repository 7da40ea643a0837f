"""Reading `NAMES N [TRACK]`, where names hold numbers and dice hold spaces."""

from collections.abc import Callable
from typing import NamedTuple

from fracas.dice.notation import MAX_LENGTH, parse, starts_like_dice
from fracas.engine.state import State
from fracas.engine.tracks import Track
from fracas.errors import AmbiguousError, FracasError, MalformedError
from fracas.play import names
from fracas.play.commands.base import uids
from fracas.play.commands.wounds import track_named
from fracas.play.language.verbs import usage_error

#: In a line that cannot be read, so many numbers are tried as the end of the names.
_MOST_NUMBERS = 8


class _Split(NamedTuple):
    """One way to cut `NAMES [TRACK] N` into its parts."""

    whom: str
    track: Track | None
    amount: str


def _splits(state: State, text: str, track: Track | None) -> list[_Split]:
    """Names hold numbers and dice hold spaces, so the amount may start at several words."""
    words, found = text.split(" "), []
    for cut in range(1, len(words)):
        whom, amount = " ".join(words[:cut]), " ".join(words[cut:])
        if len(amount) > 2 * MAX_LENGTH or not starts_like_dice(amount):
            continue
        before = cut > 1 and not track and not names.named(state, whom)
        if before and (own := track_named(state, words[cut - 1], state.rules.healths)):
            found.append(_Split(" ".join(words[: cut - 1]).rstrip(","), own, amount))
        else:
            found.append(_Split(whom.rstrip(","), track, amount))
    return found


def _works(read: Callable[..., object], *args: object) -> bool:
    try:
        read(*args)
    except FracasError:
        return False
    return True


def _meant(state: State, verb: str, rest: str) -> _Split:
    """The one reading that works, or else the likeliest, whose fault is then found."""
    head, _, last = rest.rpartition(" ")
    track = track_named(state, last, state.rules.healths)
    text = head if track else rest
    splits = _splits(state, text, track)
    with_dice = [split for split in splits if _works(parse, split.amount)]
    sound = [split for split in with_dice if _works(names.combatants, state, split.whom)]
    readings = [
        f"{verb} {whom}, {amount} {own.name if own else ''}".strip() for whom, own, amount in sound
    ]
    if whole := names.named(state, (names.comma_parts(state, text) or [""])[-1]):
        if sound and names.named(state, names.comma_parts(state, sound[0].whom)[-1]):
            raise AmbiguousError(
                f"That could be {sound[0].amount} for {sound[0].whom}, "
                f"or {whole} with the amount left out.",
                readings[:1],
            )
        raise MalformedError(f"Say how much after the name: `{verb} {whole} 3`.")
    if len(sound) > 1:
        raise AmbiguousError("Where does the name end?", readings)
    if not splits:
        raise usage_error(verb)
    early = [] if sound else splits[:_MOST_NUMBERS]
    with_names = [split for split in early if _works(names.combatants, state, split.whom)]
    return (sound or with_names[::-1] or with_dice or splits)[0]


def read_amount(state: State, verb: str, rest: str) -> tuple[str, list[str], str | None]:
    """The amount, the ids of those whom it is for, and the track if one is named."""
    whom, track, amount = _meant(state, verb, rest)
    return amount, uids(names.combatants(state, whom)), track.name if track else None
