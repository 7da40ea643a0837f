"""The moment of a fight that the players are shown."""

from itertools import chain, islice

from fracas.engine.turns import end_turn
from fracas.play.live import Live
from fracas.play.session import Session
from fracas.play.telling.narration import Line, unseen

#: What a turn's coming can tell before anyone has done anything in it.
_TURN_FLOW = ("RoundBegan", "EffectEnded")


def _hidden_turn(live: Live) -> bool:
    standing = [who for who in live.state.active if who.standing]
    return bool(standing) and not live.over and all(map(unseen, standing))


def _with_turn_of(live: Live, earlier: Live) -> Live:
    """A copy for show, in which the earlier turn seems to go on."""
    state = live.state
    state.active = tuple(state.cast[who.id] for who in earlier.state.active)
    return live


class Audience:
    """It is the present, but in a hidden combatant's turn.

    Then the last turn that they could see seems to go on, and they hear only what is public in it.
    If there was none yet, they are shown the first that they will.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.live, self.head = session.live, session.last.head
        self.ahead: list[Line] = []
        #: Whether what they see is the present, but for whose turn it is.
        self.current = True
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
            if before:
                self.live = _with_turn_of(session.at(self.head), before[0])
            return
        self.current = False
        if before:
            self.live, self.head = before
            return
        live = session.at(self.head)
        for _ in live.state.order:
            if _hidden_turn(live) and not live.prompt:
                live.now().then(end_turn)
                live.settle()
        self.live, self.ahead = live, live.lines

    def log(self, last: int | None = None) -> list[Line]:
        told = chain([self.ahead], (lines for _, lines in self.session.backwards(self.head)))
        public = (line for lines in told for line in reversed(lines) if line.public)
        return list(islice(public, last))[::-1]
