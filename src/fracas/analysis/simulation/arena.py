"""Where one fight after another is played in place, and counted."""

from typing import Final

from mypy_extensions import mypyc_attr

from fracas.analysis.sampled import SampledTable
from fracas.analysis.simulation.tally import (
    ABSENT,
    DEALT,
    DOWNED,
    DRAW,
    FLED,
    TAKEN,
    Ending,
    Fortune,
    Tally,
    Way,
)
from fracas.analysis.stalemate import Stalemate
from fracas.engine import tracks
from fracas.engine.actions import Action, Move, act
from fracas.engine.outcome import conclude, outcome_of
from fracas.engine.questions import Choice, Question
from fracas.engine.state import Combatant, State
from fracas.engine.tactics import MOST_MOVES, Tactics, endless_turn, next_step
from fracas.engine.tracks import STANDING, Track
from fracas.engine.turns import end_turn

_ACT: Final[object] = act
_END_TURN: Final[object] = end_turn
#: A fight is said to end in the first of these that befell any of the losers.
_WAYS_OUT: Final = [tracks.OUT, tracks.SURRENDERED, tracks.FLED, tracks.ESCAPED]


def way_ended(state: State) -> Way:
    """The winner or DRAW, and why: a goal, a kind of draw, or how the losers left."""
    outcome = outcome_of(state)
    if outcome is None:
        return DRAW, "stalled"
    if outcome.winner is None:
        return DRAW, "goals" if outcome.goal else "drawn" if outcome.drawn else "nobody"
    winner: int = outcome.winner
    if outcome.goal:
        return winner, outcome.goal
    statuses = 0
    for who in state.cast:
        if who.side != winner:
            statuses |= 1 << state.cells[who.base]
    for status in _WAYS_OUT:
        if statuses >> status & 1:
            return winner, tracks.STATUSES[status]
    return winner, "down"


def answer_used(question: Question, option: str) -> str:
    """What a report calls an answer; empty for one that is not worth counting."""
    if question.open or (question.aside and option == question.options[0]):
        return ""
    named = option in question.options or not question.any_dice
    return f"{question.name}={option if named else 'some dice'}"


class _Count:
    """One thing that is counted for one combatant."""

    def __init__(self, who: Combatant, name: str) -> None:
        self.key = (who.id, name)
        self.now = self.sum = self.squares = 0


class _Use:
    """One combatant's action, and the count of its uses."""

    def __init__(self, move: Move, count: _Count) -> None:
        self.name = move.action
        #: None for one that their game composes.
        self.action: Action | None = move.actor.actions.get(move.action)
        self.count = count


class _Ledger:
    def __init__(self, who: Combatant) -> None:
        self.dealt, self.taken = _Count(who, DEALT), _Count(who, TAKEN)
        self.downed, self.fled = _Count(who, DOWNED), _Count(who, FLED)
        self.uses: dict[str, _Use] = {}
        #: Most use one action again and again, and this saves looking it up.
        self.last: _Use | None = None
        self.answers: dict[Question, dict[str, _Count]] = {}


@mypyc_attr(allow_interpreted_subclasses=True)
class Arena(SampledTable):
    """Plays on from `state`, which has `begin` on its agenda if the fight is new."""

    def __init__(self, state: State, tactics: Tactics) -> None:
        super().__init__(state, tactics)
        self.start, self.first_round = state.key(), state.round
        self.stalemate = Stalemate(tactics)
        self.ledgers = [_Ledger(who) for who in state.cast]
        self.counts = [c for x in self.ledgers for c in (x.dealt, x.taken, x.downed, x.fled)]
        self.healths: list[int] = [state.offset_of(track) for track in state.rules.healths]
        self.named: dict[tuple[int, str], _Count] = {}
        self.absences = [(w, self._count(w, ABSENT)) for w in state.cast if not w.counted]
        self.most_moves = MOST_MOVES * len(state.cast)
        self.tally = Tally()
        #: False once a fight is counted: what the game does afterwards is no part of its figures.
        self.counting = True

    def _count(self, who: Combatant, name: str) -> _Count:
        count = self.named.get((who.id, name))
        if count is None:
            count = self.named[who.id, name] = _Count(who, name)
            self.counts += [count] if name else []
        return count

    def _tell_loss(self, who: Combatant, track: Track, lost: int, by: Combatant | None) -> None:
        if self.counting:
            self.ledgers[who.id].taken.now += lost
            if by is not None and by.side != who.side:
                self.ledgers[by.id].dealt.now += lost
        if self.narrates:
            super()._tell_loss(who, track, lost, by)

    def _tell_status(self, who: Combatant, status: int) -> None:
        if self.counting and (status == tracks.DOWN or status == tracks.OUT):
            self.ledgers[who.id].downed.now = 1
        elif self.counting and status == tracks.FLED:
            self.ledgers[who.id].fled.now = 1
        if self.narrates:
            super()._tell_status(who, status)

    def decide(self, choice: Choice) -> str:
        option = self.tactics.answer(choice)
        if self.counting and (who := choice.who) is not None:
            answers = self.ledgers[who.id].answers
            counts = answers.get(choice.question)
            if counts is None:
                counts = answers[choice.question] = {}
            count = counts.get(option)
            if count is None:
                count = counts[option] = self._count(who, answer_used(choice.question, option))
            count.now += 1
        return option

    def _use_of(self, move: Move) -> _Use:
        ledger = self.ledgers[move.actor.id]
        use = ledger.uses.get(move.action)
        if use is None:
            use = ledger.uses[move.action] = _Use(move, self._count(move.actor, move.action))
        ledger.last = use
        return use

    def fight(self, seed: int, number: int) -> Ending:
        """Play one fight, and leave the state as it ended."""
        self.state.restore(self.start)
        self.state.round = self.first_round
        self.stalemate.reset()
        self.seed(seed, number)
        self.counting = True
        self._play()
        ending = self._record(number)
        self.counting = False
        self.end()
        return ending

    def _play(self) -> None:
        """Most of a simulation's time passes here, so the commonest steps take a short way."""
        state, tactics, ledgers = self.state, self.tactics, self.ledgers
        agenda, cells, watched, moves = state.agenda, state.cells, 0, 0
        # With no goal and no rule for a draw, a fight goes on while these two enemies stand.
        plain, one, other = not state.goals and state.drawn is None, -1, -1
        while True:
            while agenda:
                step = agenda.pop()
                if step[0] is _ACT:
                    self._use_of(step[1][0]).count.now += 1
                self.run(step)
            if one < 0 or cells[one] != STANDING or cells[other] != STANDING:
                if outcome_of(state) is not None:
                    return
                if plain:
                    one, other = state.rival_cell, state.other_rival_cell
            if state.round != watched:
                if self.stalemate.reached(state):
                    return
                watched, moves = state.round, 0
            moves += 1
            if moves > self.most_moves:
                raise endless_turn(state)
            step = next_step(state, tactics)
            if step[0] is _ACT:
                self.begin(step)
                move: Move = step[1][0]
                use = ledgers[move.actor.id].last
                if use is None or use.name is not move.action:
                    use = self._use_of(move)
                use.count.now += 1
                if use.action is None or move.settings:
                    act(self, move)
                else:  # Nobody can have left since the tactics chose it.
                    use.action.perform(self, move)
            elif step[0] is _END_TURN:
                self.begin(step)
                end_turn(self)
            else:
                self.run(step)

    def end(self) -> None:
        conclude(self)
        self.finish()

    def _record(self, number: int) -> Ending:
        state, cells, tally = self.state, self.state.cells, self.tally
        downs = margin = 0
        for who in state.cast:
            if cells[who.base] == STANDING:
                for offset in self.healths:
                    margin += cells[who.base + offset] if who.player else -cells[who.base + offset]
            if who.player:
                downs += self.ledgers[who.id].downed.now
        for who, absence in self.absences:
            absence.now = 0 if who.counted else 1
        for count in self.counts:
            if now := count.now:
                count.sum += now
                count.squares += now * now
                count.now = 0
        way = way_ended(state)
        tally.ways[way] += 1
        winner = way[0]
        ending = (winner, state.round, downs)
        tally.fights += 1
        tally.endings[ending] += 1
        tally.firsts.setdefault(ending, number)
        fortune: Fortune = (1 if winner == 0 else 0 if winner == DRAW else -1, -downs, margin)
        extremes, own = tally.extremes, (fortune, number)
        if not (extremes and extremes[0] < own < extremes[1]):
            tally.extremes = [min([own, *extremes]), max([own, *extremes])]
        return ending

    def collect(self) -> Tally:
        """What has been counted since the last call. Fights must come in rising order."""
        tally, self.tally = self.tally, Tally()
        for count in self.counts:
            if count.sum:
                tally.sums[count.key], tally.squares[count.key] = count.sum, count.squares
            count.now = count.sum = count.squares = 0
        return tally
