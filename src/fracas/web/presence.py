"""Which of the players' links have a screen open on this server."""

import math
from dataclasses import dataclass
from time import monotonic

from fracas.api.links import Link

#: A page answers each message, of which there is one every five seconds.
SILENCE_SECONDS = 13
#: Long enough for a page to connect again, or to make its next request.
GRACE_SECONDS = 5


@dataclass(eq=False)
class Follower:
    """One stream."""

    token: str
    #: Whether its page says that nobody is looking at it.
    background: bool = False
    #: When it stops counting. A program that never answers counts for as long as it is connected.
    until: float = math.inf

    def answered(self, *, background: bool) -> None:
        self.background, self.until = background, monotonic() + SILENCE_SECONDS


@dataclass(frozen=True)
class Connected:
    role: str
    #: The ids of the characters that the link acts for.
    seats: tuple[str, ...]
    #: Whether each of its screens is in the background.
    background: bool


class Presence:
    """It is used on the event loop alone."""

    def __init__(self) -> None:
        self._links: dict[Follower, Link] = {}

    def follows(self, follower: Follower, link: Link) -> None:
        """A campaign's link moves from fight to fight, so each look says it again."""
        self._links[follower] = link

    def left(self, follower: Follower) -> None:
        now = monotonic()
        follower.until = min(follower.until, now + GRACE_SECONDS)
        # A stream that is only silent puts itself back when it next looks.
        self._links = {own: link for own, link in self._links.items() if own.until > now}

    def at(self, fight: int) -> list[Connected]:
        now = monotonic()
        background: dict[tuple[str, tuple[str, ...]], bool] = {}
        for follower, link in self._links.items():
            if link.fight == fight and follower.until > now:
                screen = link.role, link.seats
                background[screen] = background.get(screen, True) and follower.background
        return [Connected(*screen, hidden) for screen, hidden in sorted(background.items())]
