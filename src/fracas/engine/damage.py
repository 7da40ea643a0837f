"""What several games do with damage."""

from collections.abc import Iterable, Iterator

from fracas.text import quote, slips


def halved(damage: int, rounding: str) -> int:
    return (damage + (rounding == "up")) // 2


def undealt(kinds: Iterable[str], dealt: Iterable[str | None]) -> Iterator[str]:
    """A warning for each kind of damage on a sheet that is nearly one which someone deals."""
    for word, guess in slips(kinds, filter(None, dealt)):
        yield f"lists {quote(word)}, which nobody deals. Is it {quote(guess)}?"
