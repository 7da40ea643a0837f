"""Playing a fight's inputs again on its own dice, to find each turn, choice and roll in them.

The record stays the authority. An input that does not come out as stored is taken as a whole.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from fracas.analysis.review.course import Cause, Course, Moment, Stretch, Told, Turn
from fracas.analysis.review.yardstick import Yardstick
from fracas.dice.rolls import Roll
from fracas.engine.actions import act, action_of
from fracas.engine.events import Event, TurnBegan
from fracas.engine.questions import Choice
from fracas.engine.replay import Answer
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, Key, State
from fracas.engine.steps import Step
from fracas.engine.table import Sources
from fracas.engine.tactics import Tactics
from fracas.engine.turns import begin, end_turn, is_flow
from fracas.errors import IllegalError
from fracas.play.commands import Command, acting, read_command
from fracas.play.commands.base import find_all
from fracas.play.commands.cast import Leave
from fracas.play.commands.history import Typed
from fracas.play.history import History
from fracas.play.language.lines import parse
from fracas.play.language.verbs import Speaker
from fracas.play.live import Autopilot, Live, Watcher
from fracas.play.moves import spelt
from fracas.play.record.journal import Entry, Snapshot
from fracas.play.record.snapshots import SavedState, encode, state_to
from fracas.play.telling.narration import Line
from fracas.play.telling.outcome import How
from fracas.text import listed

T = TypeVar("T")
#: The kind under which an action is `told`. No event tells of one.
ACTED = "Acted"
_MOST_NAMED = 3


def _named(cast: Iterable[Combatant]) -> str:
    names = [who.name for who in cast if who.standing]
    return listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} more"


def _choice_of(who: Combatant | None) -> Cause:
    return "gm" if who is None else "party" if who.player else "enemies"


def _told(lines: Iterable[Line]) -> list[Told]:
    return [Told(own.kind, own.text, str(own.fields.get("who", own.text))) for own in lines]


def _in_words(step: Step) -> str:
    """Empty for one that has yet to draw its move."""
    return spelt(step[1][0]) if step[0] is act else "end the turn" * (step[0] is end_turn)


class _Tracer:
    """Writes the course. A moment is kept only if the chance may differ from the last one's."""

    def __init__(self, yardstick: Yardstick) -> None:
        self.course, self.yardstick = Course(), yardstick
        #: Whether dice have fallen since the last moment.
        self.rolled = False

    def moment(self, live: Live) -> Moment:
        state, outcome = live.state, live.outcome
        if outcome and outcome.how != "gm":
            return Moment(won=outcome.gm.winner == state.setup.sides[0])
        return Moment(self.yardstick.number_of(state.setup), state.round, (state.key(), ()))

    def catch_up(self, moment: Moment) -> None:
        if self.rolled:
            self.rolled = False
            self.change(moment, Stretch("luck"), moment)

    def change(self, before: Moment, stretch: Stretch, after: Moment) -> None:
        self.catch_up(before)
        self.course.stretches.append(stretch)
        self.course.moments.append(after)

    def begin_turn(self, moment: Moment, state: State) -> None:
        self.catch_up(moment)
        course, who = self.course, _named(state.active)
        course.turns.append(Turn(state.round, who, len(course.stretches), len(course.told)))

    def start(self, live: Live) -> None:
        self.course.moments.append(moment := self.moment(live))
        self.begin_turn(moment, live.state)

    def repeats(self, play: Callable[[], Live], stored: Live) -> bool:
        """Whether it comes out as stored. If not, all that it wrote is taken back."""
        course, rolled = self.course, self.rolled
        parts: list[list[Any]] = [course.moments, course.stretches, course.turns, course.told]
        lengths = [len(part) for part in parts]
        try:
            if state_to(play().state) == state_to(stored.state):
                return True
        except Exception:  # An old input can trip today's rules in any way.
            pass
        for part, length in zip(parts, lengths, strict=True):
            del part[length:]
        self.rolled = rolled
        course.unrepeated += 1
        return False


class _Retraced(Live):
    """One input, played again for a tracer."""

    def __init__(self, setup: Setup, saved: Snapshot, autopilot: Autopilot, to: _Tracer) -> None:
        self.tracer = to
        #: While a step runs: the round and the key at its start, and its answers since.
        self.before_step: tuple[int, Key] | None = None
        self.answers: list[Answer] = []
        super().__init__(setup, saved, autopilot)

    def _here(self) -> Moment:
        if self.before_step is None:
            return self.tracer.moment(self)
        setup, (round, key) = self.tracer.yardstick.number_of(self.state.setup), self.before_step
        return Moment(setup, round, (key, tuple(self.answers)))

    @property
    def _traced(self) -> bool:
        """Dice outside a step are a free roll, or part of an edit."""
        return self.before_step is not None and not self.peeking and self.outcome is None

    def _attempt(self) -> bool:
        course, (rule, args) = self.tracer.course, self.state.agenda[-1]
        if rule is act and not self.peeking:
            course.told.append(Told(ACTED, spelt(args[0])))
            if [own[:2] for own in course.stretches[-1:]] == [(_choice_of(args[0].actor), "")]:
                course.stretches[-1] = course.stretches[-1]._replace(said=spelt(args[0]))
        self.before_step, self.answers = (self.state.round, self.state.key()), []
        done = super()._attempt()
        self.before_step = None
        return done

    def tell(self, event: Event) -> None:
        known = len(self.lines)
        super().tell(event)
        if isinstance(event, TurnBegan) and self._traced:
            self.tracer.begin_turn(self._here(), self.state)
        self.tracer.course.told += _told(self.lines[known:])

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        value = super().roll(who, purpose, roll, sources)
        if self._traced:
            before = self._here()
            self.answers.append(Answer(who, purpose, True, value))
            if self.passed[-1].mark in self.forced:
                self.tracer.change(before, Stretch("gm", self.lines[-1].text), self._here())
            else:
                self.tracer.rolled = True
        return value

    def decide(self, choice: Choice) -> str:
        if not self._traced:
            return super().decide(choice)
        before, known = self._here(), len(self.answers)
        option = super().decide(choice)
        who, question, drawn = choice.who, choice.question, len(self.answers) > known
        self.answers[known:] = [Answer(who, question.name, False, option)]
        if not drawn and option != (usual := self.tracer.yardstick.answer(before)):
            asked = who or f"The {self.state.setup.words['gm']}"
            said = f"{asked} answers {question.name.replace('_', ' ')}: {option}"
            cause = _choice_of(None if question.for_gm else who)
            self.tracer.change(before, Stretch(cause, said, usual), self._here())
        return option

    def end(self, how: How) -> None:
        super().end(how)
        if how != "gm":
            self.tracer.rolled = True
            self.tracer.catch_up(self._here())

    def _go_on(self, tactics: Tactics, stalemate: Watcher, moves: Counter[int]) -> bool:
        goes_on, agenda = super()._go_on(tactics, stalemate, moves), self.state.agenda
        if goes_on and not self.outcome and (agenda[-1][0] is end_turn or not is_flow(agenda[-1])):
            step = agenda.pop()
            before = self._here()
            agenda.append(step)
            self._declared(before)
        return goes_on

    def _declared(self, before: Moment) -> None:
        """The step that is next is someone's choice."""
        state, tracer = self.state, self.tracer
        step = rule, args = state.agenda[-1]
        theirs = tracer.yardstick.steps(before)
        usual = [encode(own) for own in theirs]
        if encode(step) in usual:
            # A pick among moves that the tactics hold equal is left to luck, as theirs is.
            tracer.rolled |= encode(step) != usual[0]
            return
        who = args[0].actor if rule is act else state.active[0]
        # An action is put into words as it runs, since the tactics may have yet to draw it.
        said = f"{_named(state.active) or who}: {_in_words(step)}" if rule is end_turn else ""
        instead = _in_words(theirs[-1]).removeprefix(f"{who}: ") if theirs else ""
        tracer.change(before, Stretch(_choice_of(who), said, instead), self._here())

    def begun(self) -> Live:
        self.outcome = None
        self.tracer.start(self)
        self.settle()
        return self

    def given(self, entry: Entry) -> Live:
        command, over = _command(entry, self), self.outcome is not None
        self.forced, self.overruling = entry.forced, command.overrule
        before, pending = self._here(), len(self.state.agenda)
        cause = "gm" if over else _cause(command, self)
        command.apply(self)
        if any(line.kind == "Overruled" for line in self.lines):
            cause = "gm"
        if over:
            self.outcome = None  # After the end, only an input with which it goes on comes here.
        if self.outcome:
            self.tracer.catch_up(before)  # The GM has ended it.
        elif cause != "gm" and len(self.state.agenda) > pending and not isinstance(command, Leave):
            self._declared(before)
        elif before.packed() != (after := self._here()).packed():
            self.tracer.change(before, Stretch(cause, entry.label), after)
        self.settle()
        return self


def _command(entry: Entry, before: Live) -> Command:
    command = read_command(entry.command or {})
    if isinstance(command, Typed):  # An entry of format 1 has only the line.
        line = "!" * command.overrule + command.line
        return parse(Speaker(before.state, before.prompt), line).command
    return command


def _cause(command: Command, before: Live) -> Cause:
    """Whose doing a command is. An action with a setting that only the GM may give is the GM's."""
    state, prompt = before.state, before.prompt
    match command:
        case acting.Dice():
            return "luck"
        case acting.Answer() if isinstance(prompt, Choice):
            return _choice_of(None if prompt.question.for_gm else prompt.who)
        case acting.EndTurn() if state.active:
            return _choice_of(state.active[0])
        case acting.Act():
            action = action_of(move := command.order(state).move)
            settings = (action.settings.get(name) for name, _ in move.settings)
            ruled = action.gm or any(setting and setting.gm for setting in settings)
            return _choice_of(None if ruled else move.actor)
        case Leave() if command.leave != "remove":
            sides = {who.member.side for who in find_all(state, command.targets)}
            return "party" if state.setup.sides[0] in {*sides, *command.sides} else "enemies"
    return "gm"


def _cause_of_all(entry: Entry, before: Live) -> Cause:
    """That of a whole input, from the record alone."""
    try:
        command = _command(entry, before)
        cause = _cause(command, before)
    except Exception:  # As above.
        return "mixed"
    kinds = Counter(line.kind for line in entry.lines)
    if "Overruled" in kinds:
        cause = "gm"
    others = (
        kinds["Rolled"] and cause != "luck",
        kinds["Chose"] > isinstance(command, acting.Answer),
        kinds["TurnBegan"] > 1,
        entry.forced,
    )
    return "mixed" if any(others) else cause


def last_of_the_fight(history: History) -> int:
    """The latest entry that is no rest, note or the like after the end."""
    entry = history.head
    while entry.parent is not None and _is_over(entry) and not _ends_it(entry):
        if not _is_over(parent := history.entry(entry.parent)):
            break
        entry = parent
    return entry.head


def _is_over(entry: Entry) -> bool:
    return bool(entry.snapshot and entry.snapshot.outcome)


def _ends_it(entry: Entry) -> bool:
    return any(line.kind == "Ended" for line in entry.lines)


def opening_of(history: History) -> tuple[Setup, SavedState]:
    """Before initiative. For a fight that did not store that, it is as the setup has it."""
    state = State(history.at(0).state.setup)
    state.agenda.append((begin, ()))
    return state.setup, history.entry(0).opening or state_to(state)


def retrace(history: History, yardstick: Yardstick) -> Course:
    tracer, before = _Tracer(yardstick), history.at(0)
    setup, opening = opening_of(history)
    saved = Snapshot(state=opening, seed=before.seed, habits=before.habits.topics)
    if not tracer.repeats(
        lambda: _Retraced(setup, saved, history.autopilot, tracer).begun(), before
    ):
        if before.outcome:
            raise IllegalError(
                "This fight cannot be reviewed. It was played in one go, so no turn of it was "
                "saved, and it does not come out the same under today's rules and tactics."
            )
        tracer.course.starts_late = True
        tracer.start(before)
    parent = history.entry(0)
    for number, _ in [*history.backwards(history.last.head)][-2::-1]:
        entry, after = history.entry(number), history.at(number)
        afterwards = before.outcome and after.outcome and not _ends_it(entry)
        if not afterwards and not tracer.repeats(partial(_again, before, entry, tracer), after):
            after_a_gap = parent.command is None and parent.head > 0
            _take_whole(tracer, entry, before, after, "mixed" if after_a_gap else None)
        before, parent = after, entry
    if not before.outcome:
        tracer.catch_up(tracer.moment(before))
    return tracer.course


def _again(before: Live, entry: Entry, tracer: _Tracer) -> Live:
    return _Retraced(before.state.setup, before.data(), before.autopilot, tracer).given(entry)


def _take_whole(
    tracer: _Tracer, entry: Entry, before: Live, after: Live, cause: Cause | None
) -> None:
    start, end = tracer.moment(before), tracer.moment(after)
    tracer.catch_up(start)
    tracer.course.told += _told(entry.lines)
    if start.packed() != end.packed() and not (after.outcome and after.outcome.how == "gm"):
        tracer.change(start, Stretch(cause or _cause_of_all(entry, before), entry.label), end)
    if not after.outcome and any(line.kind == "TurnBegan" for line in entry.lines):
        tracer.begin_turn(end, after.state)
