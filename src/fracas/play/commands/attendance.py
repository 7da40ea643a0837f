"""Who of a campaign's party comes to the next fight."""

from typing import Literal

from fracas.engine.tracks import REMOVED, STATUS
from fracas.errors import IllegalError
from fracas.play.commands.base import Command, OneOrMore, find_all
from fracas.play.live import Live
from fracas.play.telling.aliases import unseen
from fracas.play.telling.events import Noted, NotedPrivately
from fracas.text import listed

_TOLD = {"present": "is with the party again", "absent": "is absent", "retired": "retires"}


class Attend(Command):
    """Between fights: they will miss the next ones, leave the party for good, or are back."""

    attendance: Literal["present", "absent", "retired"]
    targets: OneOrMore

    def label(self, live: Live) -> str:
        return f"{listed(find_all(live.state, self.targets))} {self.attendance}"

    def apply(self, live: Live) -> None:
        if not live.between:
            raise IllegalError(
                "That is for a campaign, between its fights. In a fight, `remove` takes someone "
                "out, and `enter` brings them in."
            )
        for who in find_all(live.state, self.targets):
            if not who.player:
                raise IllegalError(f"{who} is a kept foe. `remove` lets them go.")
            was = "absent" if who.id in live.absent else "present"
            if self.attendance == ("retired" if who.status == REMOVED else was):
                raise IllegalError(f"{who} is {self.attendance} already.")
            who.set_cell(STATUS, REMOVED if self.attendance == "retired" else who.fit_status())
            live.absent.discard(who.id)
            if self.attendance == "absent":
                live.absent.add(who.id)
            note = NotedPrivately if unseen(who) else Noted
            live.tell(note(f"{live.aliases.own(who).name} {_TOLD[self.attendance]}."))
