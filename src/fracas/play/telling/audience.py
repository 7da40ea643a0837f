"""The one exit for all that players are sent: their moment of the fight, its view and its log."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain

from fracas.engine.state import Combatant, State, Turn
from fracas.engine.turns import end_turn
from fracas.play.habits import SOLO
from fracas.play.live import Live
from fracas.play.session import Session
from fracas.play.telling import views
from fracas.play.telling.aliases import unseen
from fracas.play.telling.log import LOG_LINES, LogLine, read_log
from fracas.play.telling.narration import Line

#: What a turn's coming can tell before anyone has done anything in it.
_TURN_FLOW = ("RoundBegan", "EffectEnded")


def _hidden_turn(live: Live) -> bool:
    standing = [who for who in live.state.active if who.standing]
    return bool(standing) and not live.over and all(map(unseen, standing))


def _must_be_asked(live: Live, shown: Live | None) -> bool:
    """Whether a player's question is put all the same: they were shown it, or they have no GM."""
    asked = live.prompt.who if live.prompt else None
    already = shown.prompt.who if shown and shown.prompt else None
    if asked is None or not asked.player:
        return False
    return bool(live.habits.get(SOLO, asked)) or (already is not None and already.id == asked.id)


def _with_turn_of(live: Live, earlier: Live) -> Live:
    """A copy for show, in which the earlier turn seems to go on."""
    state = live.state
    state.active = tuple(state.cast[who.id] for who in earlier.state.active)
    return live


def _leave_out_the_hidden(state: State) -> None:
    """Make a copy for show as if hidden enemies had yet to come, and the hidden had cast nothing.

    The rules then word their remarks and objections with no knowledge of them.
    """
    hidden = {who for who in state.cast if who.member.hidden}
    state.effects = tuple(
        effect
        for effect in state.effects
        if effect.holder.player or not (effect.holder in hidden or effect.owner in hidden)
    )
    absent = {who for who in hidden if not who.player}
    for who in absent:
        if who.standing:
            who.expect_in(1)

    def rest_of(turn: Turn) -> Turn:
        return tuple(who for who in turn if who not in absent)

    state.order = tuple(filter(None, map(rest_of, state.order)))
    state.waiting = tuple(filter(None, map(rest_of, state.waiting)))
    state.active = rest_of(state.active)


class Audience:
    """The players. They are shown the present, except in a hidden combatant's turn.

    Then the last turn that they could see seems to go on, and they hear only what is public in it.
    If there was none yet, they are shown the first that they will.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self._moment, self._head = session.live, session.last.head
        self._ahead: list[Line] = []
        #: Whether what they see is the present, but for whose turn it is.
        self.current = True
        if _hidden_turn(session.live):
            self._leave_the_hidden_turn()

    def _leave_the_hidden_turn(self) -> None:
        session = self.session
        within: list[list[Line]] = []
        before = None
        for number, lines in session.backwards(self._head):
            if not _hidden_turn(earlier := session.at(number)):
                before = (earlier, number) if earlier.state.round else None
                break
            within.append(lines)
        # The entry that opens a fight holds initiative, which is public whoever is first.
        told = chain.from_iterable(within if before else within[:-1])
        noticed = any(line.public and line.kind not in _TURN_FLOW for line in told)
        if noticed or _must_be_asked(session.live, before[0] if before else None):
            if before:
                self._moment = _with_turn_of(session.at(self._head), before[0])
            return
        self.current = False
        if before:
            self._moment, self._head = before
            return
        live = session.at(self._head)
        for _ in live.state.order:
            if _hidden_turn(live) and not live.prompt:
                live.now().then(end_turn)
                live.settle()
        self._moment, self._ahead = live, live.lines

    @cached_property
    def live(self) -> Live:
        """The fight at their moment, with the hidden left out. It is for show, never for play."""
        live = self._moment
        if any(who.member.hidden for who in live.state.cast):
            live = self.session.at(self._head) if live is self.session.live else live
            _leave_out_the_hidden(live.state)
        return live

    @cached_property
    def _view(self) -> views.View:
        return views.view(self.live, players=True)

    @cached_property
    def end_of_log(self) -> list[LogLine]:
        """Every screen is sent the same."""
        return self.log(LOG_LINES)

    def view(self, own: Collection[Combatant] = ()) -> views.View:
        """What is asked of one of the party who is hidden is shown only to a seat that has them."""
        shown, prompt = self._view, self.live.prompt
        asked = prompt.who if prompt else None
        if asked and unseen(asked) and asked not in own:
            return replace(shown, prompt=None)
        return shown

    def log(self, last: int | None = None, by: Combatant | None = None) -> list[LogLine]:
        def newest_first() -> Iterator[Line]:
            return chain(reversed(self._ahead), self.session.newest_first(self._head))

        return read_log(newest_first, self.session.live.aliases, last, by)
