"""The live driver: answers from what it has been given, and stops at the first thing it lacks."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from fracas.dice.rolls import Roll, throw
from fracas.dice.typed import read_typed
from fracas.engine.events import Event
from fracas.engine.models.foes import Foe
from fracas.engine.outcome import conclude, outcome_of
from fracas.engine.questions import Choice, Question
from fracas.engine.replay import Resumption, unwrap
from fracas.engine.ruleset import AnyRuleset
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, State
from fracas.engine.table import Sources, Table
from fracas.engine.tactics import MOST_MOVES, Tactics, endless_turn
from fracas.engine.turns import end_turn, join, seat_the_rest
from fracas.errors import ObjectionError
from fracas.play.habits import AUTO, SOLO, TYPED, Habits, Habitual, Said, said_for
from fracas.play.record.journal import Snapshot
from fracas.play.record.snapshots import state_from, state_to
from fracas.play.telling.aliases import Aliases
from fracas.play.telling.events import (
    Chose,
    Ended,
    Noted,
    NotedPrivately,
    Overruled,
    Revealed,
    rolled,
)
from fracas.play.telling.narration import Line, narrate
from fracas.play.telling.outcome import How, outcome_from

T = TypeVar("T")
_GO_ON = Question(
    "go_on",
    ("yes",),
    "This was saved at a question that the rules no longer ask. Go on with the action?",
    "the GM",
)


class Watcher(Protocol):
    def reached(self, state: State) -> bool: ...


class Autopilot(NamedTuple):
    """What the table borrows from the layers above, mostly to play those handed to the tactics."""

    tactics: Callable[[Setup], Tactics]
    tactics_name: Callable[[str], str]
    #: A sentence for each name that these tactics target, and that is no enemy of these sides.
    unknown_targets: Callable[[str, Iterable[str], Setup], list[str]]
    stalemate: Callable[[Tactics], Watcher]
    #: What answers for a person who only presses Enter.
    suggestions: Callable[[], Tactics]
    #: Those that come with a game. Any fight can call them in, so none has to store them.
    foes: Callable[[AnyRuleset], Sequence[Foe]]


@dataclass(frozen=True)
class Throw:
    """The table waits for real dice."""

    who: Combatant
    purpose: str
    roll: Roll[Any]
    sources: Sources


class Passed(NamedTuple):
    """A roll or an aside in the latest input, which may still be revised. `mark` singles it out."""

    mark: str
    who: int | None
    name: str
    options: tuple[str, ...] = ()


def _topic(who: Combatant | None, name: str) -> str:
    return f"{who.id if who else ''}/{name}"


class _Pause(Exception):
    def __init__(self, prompt: Choice | Throw | None) -> None:
        self.prompt = prompt


class Live(Table):
    """A fight as it stands, for the length of one input. A refused input throws it away.

    While a question is open, `state` has all that its step has done so far, as the screens do.
    """

    def __init__(self, setup: Setup, saved: Snapshot, autopilot: Autopilot) -> None:
        super().__init__(state_from(setup, saved.state))
        self.autopilot = autopilot
        self.seed = saved.seed
        self.habits = Habits(saved.habits)
        #: How often each combatant has rolled for each purpose.
        self.thrown = Counter(saved.thrown)
        #: Answers given with an action, and who gave each: None once it is used. They last until
        #: the action is resolved, but an aside holds only once.
        self.for_now: dict[str, Any] = dict(saved.for_now)
        self.aliases = Aliases(saved.aliases, saved.alias_ids, saved.sides_seen)
        self.aliases.learn(self.state)
        #: Whether it is no fight, but a campaign's time between two, which has no turns.
        self.between = saved.between
        #: Between fights, the positions in the cast of those who will miss the next.
        self.absent = set(saved.absent)
        ruled = not self.between and outcome_of(self.state) is not None
        #: How the fight ended. It stays so, whatever happens afterwards, unless the fight goes on.
        self.outcome = saved.outcome
        if ruled and not (self.outcome or self.state.agenda):
            self.outcome = outcome_from(self.state, "rules", self.aliases)  # Format 1 kept none.
        #: Whether a fight that is over goes on if this input leaves two sides standing.
        self.may_go_on = bool(self.outcome and self.outcome.how == "rules" and ruled)
        #: As `ID/TRACK`, health that was hurt, and is full only since its maximum was lowered.
        self.cut_down = set(saved.cut_down)
        self.suggestions = autopilot.suggestions()

        self._planned: tuple[State, Tactics] | None = None
        self.lines: list[Line] = []
        self.reply: str | None = None
        self.overruling = False
        self.tactics_acted = False
        self.forced: Mapping[str, str] = {}
        self.passed: list[Passed] = []
        self.marks: Counter[str] = Counter()
        self.prompt: Choice | Throw | None = None
        self.peeking = False
        self.peek()

    def data(self) -> Snapshot:
        return Snapshot(
            state=state_to(self.state),
            seed=self.seed,
            habits=self.habits.topics,
            thrown=dict(self.thrown),
            for_now=self.for_now,
            outcome=self.outcome,
            aliases=dict(self.aliases.known),
            alias_ids=dict(self.aliases.ids),
            sides_seen=list(self.aliases.sides),
            cut_down=sorted(self.cut_down),
            between=self.between,
            absent=sorted(self.absent),
        )

    @property
    def over(self) -> bool:
        return self.between or self.outcome is not None or outcome_of(self.state) is not None

    @property
    def solo(self) -> bool:
        """Whether one player plays it alone, with no GM."""
        return bool(self.habits.topics.get(SOLO))

    def end(self, how: How) -> None:
        self.outcome = outcome_from(self.state, how, self.aliases)
        self.tell(Ended.of(self.outcome))
        conclude(self)

    def tactics(self, said: Said | None = None) -> Tactics:
        """How the action in progress goes on, or a new one with which this is `said`.

        People are taken to press Enter.
        """
        said = self.for_now if said is None else said
        return Habitual(self.habits, self._plan(), said, self.automatic, self.suggestions)

    def _plan(self) -> Tactics:
        """The tactics. They are kept for the whole input, so that their caches are too."""
        if self._planned is None or self._planned[0] is not self.state:
            self._planned = self.state, self.autopilot.tactics(self.state.setup)
        return self._planned[1]

    def automatic(self, who: Combatant | None) -> bool:
        if who is not None:
            return bool(self.habits.get(AUTO, who))
        standing = (other for other in self.state.cast if other.standing)
        unattended = self.solo or self.habits.holds_for_all(AUTO)
        return unattended or all(map(self.automatic, standing))

    def protest(self, reason: str) -> None:
        """The rules forbid this. Refuse, or if the GM is overruling, mark the log and go on."""
        if not self.overruling:
            raise ObjectionError(
                f"Not by the rules: {reason}.", at_a_prompt="Type `overrule` to allow it."
            )
        self.tell(Overruled(reason))

    def change_setup(self, setup: Setup) -> None:
        """Go on under a changed setup. Combatants from before are stale: look them up by id."""
        self.state = state_from(setup, state_to(self.state))

    def tell(self, event: Event) -> None:
        who = getattr(event, "who", None)
        # A rule that goes through a whole side also comes to those whom no roll has brought.
        if not self.peeking and not (isinstance(who, Combatant) and not who.counted):
            self.aliases.learn(self.state)
            self.lines.append(narrate(event, self.state.setup.words, self.aliases))

    def _mark(self, who: Combatant | None, name: str) -> str:
        topic = _topic(who, name)
        self.marks[topic] += 1
        return f"{topic}/{self.marks[topic]}"

    @property
    def earlier_rolls(self) -> int:
        """How often whoever is asked for dice has rolled for that purpose before."""
        asked = self.prompt
        return self.thrown[_topic(asked.who, asked.purpose)] if isinstance(asked, Throw) else 0

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        real = who and roll.dice and self.habits.get(TYPED, who) and not self.automatic(who)
        if self.reply is None and (real or self.peeking):
            raise _Pause(Throw(who, purpose, roll, sources) if who else None)
        text, self.reply = self.reply or "", None
        mark = self._mark(who, purpose)
        self.passed.append(Passed(mark, who.id if who else None, purpose))
        typed = read_typed(roll, self.forced.get(mark, text))

        # Dice depend on who rolls, for what, and how often before: an undo gets the same ones.
        topic = _topic(who, purpose)
        self.thrown[topic] += 1
        random = Random(f"{self.seed}/{topic}/{self.thrown[topic]}").random
        if isinstance(typed, int):
            faces, value, how = [], roll.from_total(typed), "typed"
            result = roll.typed(typed)
        else:
            faces = throw(roll.expression, random, typed)
            value, result = roll.read(faces), roll.arithmetic(faces)
            blank = len(faces) - len(typed) + typed.count(None)
            how = f"typed, {blank} rolled for you" if blank else "typed"
            how = "rolled" if blank == len(faces) else how
        how = "overruled" if mark in self.forced else how
        total = typed if isinstance(typed, int) else None
        self.tell(rolled(who, purpose, roll, sources, result, faces, how, total))
        return value

    def decide(self, choice: Choice) -> str:
        who, question, options = choice.who, choice.question, choice.options
        said, standing = said_for(self.for_now, choice), self.habits.answer(question, who)
        asked = self.habits.asks(choice)
        if self.peeking:
            # A rule may have gained an aside since the fight was saved.
            if asked:
                raise _Pause(choice)
            return said or (standing if choice.allows(standing) else options[0])
        mark, replied = self._mark(who, question.name), None
        if asked:
            replied, self.reply = self.reply, None
        given = (self.forced.get(mark), replied, said, standing)
        option = next((word for word in given if word and choice.allows(word)), "")
        if said and question.aside:
            del self.for_now[question.name]
        elif said and not replied:
            self.for_now[question.name] = [said, None]
        if not option and self.automatic(who):
            option = self._plan().answer(choice)
        if not option and asked:
            raise _Pause(choice)
        option = option or options[0]
        if question.aside and option == options[0] and not self.automatic(who):
            self.passed.append(Passed(mark, who.id if who else None, question.name, options[1:]))
        if not question.aside or option != options[0] or replied:
            self.tell(Chose(who, question.name.replace("_", " "), option))
        return option

    def _attempt(self) -> bool:
        """Run the next step. If it stops at a question, leave it half done and return False."""
        state = self.state
        half = unwrap(state.agenda.pop())
        older, turns = list(state.agenda), (state.order, state.active, state.waiting)
        resumption = Resumption(self, half)
        try:
            resumption.play()
        except _Pause as pause:
            self.prompt = pause.prompt
            # It will add its further steps and change the order again, when it goes on.
            state.agenda[:] = [*older, resumption.stopped()]
            state.order, state.active, state.waiting = turns
            return False
        return True

    def peek(self) -> None:
        """Find the open question of a fight that was just loaded, and go no further."""
        if self.state.agenda:
            start, self.peeking = self.state.key(), True
            self._attempt()
            self.peeking = False
            if self.prompt is None:
                self.state.restore(start)
                self.prompt = Choice(self, None, _GO_ON, _GO_ON.options, ())

    def settle(self) -> None:
        """Play on until a person is needed."""
        if isinstance(self.prompt, Choice) and self.prompt.question is _GO_ON:
            self.reply = None
        self.prompt = None
        if self.outcome and self.may_go_on and outcome_of(self.state) is None:
            self.outcome = None
            self.tell(Noted("The fight goes on."))
        tactics = self.tactics({})
        stalemate = self.autopilot.stalemate(tactics)
        moves: Counter[int] = Counter()
        while self.state.agenda or self._go_on(tactics, stalemate, moves):
            if self.between and self.state.agenda[-1][0] is join:
                self.state.agenda.pop()  # A newcomer rolls no initiative.
            elif not self._attempt():
                return
        if self.solo:
            self._reveal_the_last_enemies()

    def _reveal_the_last_enemies(self) -> None:
        """If only hidden enemies are left, show them. One who plays alone has no GM to do it."""
        state = self.state
        enemies = [who for who in state.cast if who.standing and not who.player]
        if self.outcome or not enemies or not all(who.member.hidden for who in enemies):
            return
        members = (
            replace(w.member, hidden=False) if w in enemies else w.member for w in state.cast
        )
        self.change_setup(replace(state.setup, members=tuple(members)))
        self.tell(Revealed(tuple(self.state.cast[who.id] for who in enemies)))

    def _go_on(self, tactics: Tactics, stalemate: Watcher, moves: Counter[int]) -> bool:
        state = self.state
        moves[state.round] += 1
        if moves[state.round] > MOST_MOVES * len(state.cast):
            raise endless_turn(state)
        for name, (option, speaker) in self.for_now.items():
            if speaker is not None:
                self.tell(NotedPrivately(f"{name}={option} did not come up."))
        self.for_now = {}
        if self.between:
            return False
        if self.outcome is None:
            if outcome_of(state):
                self.end("rules")
            elif self.automatic(None) and stalemate.reached(state):
                self.end("stalemate")
        if self.outcome:
            return bool(state.agenda)
        # A fight that had ended before initiative was done is going on after all.
        seat_the_rest(state)
        if state.agenda:
            return True
        standing = [who for who in state.active if who.standing]
        automatic = tuple(filter(self.automatic, standing))
        for who in tactics.in_order(automatic) if automatic[1:] else automatic:
            if (step := tactics.next_step(who)) is not None:
                state.agenda.append(step)
                self.tactics_acted = True
                return True
        if all(map(self.automatic, standing)):
            state.agenda.append((end_turn, ()))
        return bool(state.agenda)

    def now(self) -> Table:
        """This table, ready for a change that the GM makes between steps."""
        self.floor = len(self.state.agenda)
        return self
