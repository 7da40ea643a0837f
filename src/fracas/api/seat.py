"""A fight as a player has it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fracas.errors import StaleError
from fracas.play.commands import Command, read_command
from fracas.play.commands.history import Typed
from fracas.play.seats import Permissions
from fracas.play.session import MOVED_ON
from fracas.play.telling.audience import Audience
from fracas.play.telling.log import LogLine, counts_of
from fracas.play.telling.menus import ActionView
from fracas.play.telling.pictures import PublicPicture, public_picture
from fracas.play.telling.views import View


class Seat:
    """From `Fight.seat`. It shows what the players know, and acts for its own characters alone."""

    def __init__(self, _audience: Callable[[], Audience], _uids: Sequence[str]) -> None:
        self._audience = _audience
        self._uids = tuple(_uids)

    def _permissions(self) -> Permissions:
        return Permissions(self._audience(), self._uids)

    def picture(self) -> PublicPicture:
        """All that this seat's screen is sent."""
        return public_picture(self._audience(), self._uids)

    def view(self) -> View:
        """The fight as this player may see it."""
        return self._audience().view(self._permissions().own)

    def log(self, *, last: int | None = None) -> list[LogLine]:
        """The players' log, or only its `last` lines."""
        return self._audience().log(last)

    def actions(self) -> list[ActionView]:
        """What its character could do. Of several, it is the one who is asked or up."""
        hand = self.picture().hand
        return hand.actions if hand else []

    def refresh(self) -> bool:
        """Catch up with what another program has done. True if it had done anything."""
        return self._audience().session.refresh()

    def do(self, line: str, *, version: str | None = None) -> list[LogLine]:
        """As `Fight.do`, but the lines are the players', and `version` is the picture's."""
        return self._give(Typed(line=line), version)

    def apply(self, command: Mapping[str, Any], *, version: str | None = None) -> list[LogLine]:
        """The same for a command as data."""
        return self._give(read_command(command), version)

    def _give(self, command: Command, version: str | None) -> list[LogLine]:
        # Secret inputs must not show, so only what the seat can see makes a command stale.
        session = self._audience().session
        if version is None and len(session.journal) != session.version:
            version = self.picture().version
        session.refresh()
        if version is not None and version != self.picture().version:
            raise StaleError(MOVED_ON)
        before, head, revisable = self._count(), session.last.head, session.revisable
        self._permissions().give(command)
        if session.head.parent != head:  # An aside has run an input again, so its lines are new.
            before = counts_of(session.newest_first(session.entry(revisable).parent))[1]
        return self.log(last=max(0, self._count() - before))

    def _count(self) -> int:
        return sum(line.number for line in self.log(last=1))
