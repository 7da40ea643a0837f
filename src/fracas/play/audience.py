"""The moment of a fight that the players are shown."""

from itertools import chain, islice

from fracas.engine.turns import end_turn
from fracas.play.live import Live
from fracas.play.narration import Line, unseen
from fracas.play.session import Session

#: What a turn's coming can tell before anyone has done anything in it.
_TURN_FLOW = ("RoundBegan", "EffectEnded")


def _hidden_turn(live: Live) -> bool:
    standing = [who for who in live.state.active if who.standing]
    return bool(standing) and not live.over and all(map(unseen, standing))


class Audience:
    """It is the present, but in a hidden combatant's turn.

    Then, until something public happens, they are left with the last turn that they could see.
    If there was none yet, they are shown the first that they will.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.live, self.head = session.live, session.last.head
        self.ahead: list[Line] = []
        if not _hidden_turn(self.live):
            return
        within: list[list[Line]] = []
        before = None
        for number, lines in session.backwards(self.head):
            if not _hidden_turn(earlier := session.at(number)):
                before = (earlier, number) if earlier.state.round else None
                break
            within.append(lines)
        # The entry that opens a fight holds initiative, which is public whoever is first.
        told = chain.from_iterable(within if before else within[:-1])
        if any(line.public and line.kind not in _TURN_FLOW for line in told):
            return
        if before:
            self.live, self.head = before
            return
        live = session.at(self.head)
        for _ in live.state.order:
            if _hidden_turn(live) and not live.prompt:
                live.now().then(end_turn)
                live.settle()
        self.live, self.ahead = live, live.lines

    @property
    def current(self) -> bool:
        return self.live is self.session.live

    def log(self, last: int | None = None) -> list[Line]:
        told = chain([self.ahead], (lines for _, lines in self.session.backwards(self.head)))
        public = (line for lines in told for line in reversed(lines) if line.public)
        return list(islice(public, last))[::-1]
