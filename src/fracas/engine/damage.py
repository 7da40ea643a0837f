"""What several games do with damage."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from fracas.text import is_slip, likenesses, nearest, one_key_apart, quote

#: Words that tables use for damage. Two of these are never a slip for each other.
_USUAL = frozenset(
    """acid air arcane bashing blast bleeding blight bludgeoning blunt burning chaos cold corrosive
    crushing cutting dark death divine earth electric energy fire flame force frost heat holy ice
    impact iron kinetic laser light lightning magic mental necrotic physical piercing plasma poison
    psychic radiant radiation root rot shadow shock silver slashing smashing sonic spirit stabbing
    thunder toxic venom void water wild wind""".split()  # noqa: SIM905
)
#: What a form offers before any sheet has named one.
COMMON_TYPES = ("slashing", "piercing", "bludgeoning", "fire", "lightning", "poison")
_JOINTS = r" ?[/&+,;] ?| and | or "
_IF_BOTH = "If they are two kinds of damage, rename one so that they differ more."


def halved(damage: int, rounding: str) -> int:
    return (damage + (rounding == "up")) // 2


def _stem(kind: str) -> str:
    """The word without its ending, so that `pierce` matches `piercing damage`."""
    return re.sub(r"(?<=\w{4})(e|ing|al|ity|ous)?( damage| resistance)?$", "", kind, count=1)


@lru_cache(maxsize=4096)
def _confused(a: str, b: str) -> bool:
    """Whether two words for damage differ, and were surely meant to be one."""
    if a == b or (a in _USUAL and b in _USUAL):
        return False
    if is_slip(a, b) or _stem(a) == _stem(b):
        return True
    if a in re.split(_JOINTS, b) or b in re.split(_JOINTS, a):
        return True
    # A looser match will do if one is a usual word, since `fyre` can only mean `fire`.
    usual = (a in _USUAL or b in _USUAL) and a[0] == b[0] and " " not in a + b
    return usual and (one_key_apart(a, b) or nearest(a, [b], cutoff=0.85) is not None)


def undealt(kinds: Iterable[str], dealt: Iterable[str | None]) -> Iterator[str]:
    """A slip for each kind of damage on a sheet that just misses one which someone deals.

    Either of the two may be the misspelt one, so both are named.
    """
    own = list(kinds)
    for other in sorted({kind for kind in dealt if kind} - set(own)) if own else []:
        for word in (word for word in own if _confused(word, other)):
            if other in re.split(_JOINTS, word):
                yield f"lists {quote(word)} as one kind of damage. Put commas between kinds."
            else:
                guess = f"that {quote(word)} too" if word in _USUAL else f"it {quote(other)}"
                clash = f"lists {quote(word)}, but someone deals {quote(other)}"
                yield f"{clash}. Is {guess}? {_IF_BOTH}"


def misspelt(dealt: str | None, lists: Iterable[tuple[str, ...]]) -> str | None:
    """The slip of one who deals this, if it just misses a usual word in someone's list."""
    for kinds in lists:
        for word in kinds:
            if dealt and word in _USUAL and dealt not in kinds and _confused(dealt, word):
                return (
                    f"deals {quote(dealt)}, but someone lists {quote(word)}. "
                    f"Is it {quote(word)}? {_IF_BOTH}"
                )
    return None


def resembling(kinds: Iterable[str], dealt: Iterable[str | None]) -> Iterator[str]:
    """A warning for each kind of damage on a sheet that is only somewhat like one that is dealt."""
    kinds = list(kinds)
    for kind in (kind for kind in kinds if kind in ("all", "any", "everything")):
        yield f"lists {quote(kind)}, which is no kind of damage. Name each kind."
    for word, guess in likenesses(kinds, filter(None, dealt)):
        if not _confused(word, guess):
            yield f"lists {quote(word)}, which nobody deals. Is it {quote(guess)}?"
