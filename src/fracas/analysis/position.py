"""A fight as a game to search: each position is chance, a decision or the end."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod
from typing import Any, Final, TypeVar, cast

from mypy_extensions import mypyc_attr

from fracas.analysis.tactics.lots import best_groups
from fracas.analysis.tactics.targets import in_place_of
from fracas.dice.rolls import Roll
from fracas.engine.actions import Action, Move, Setting, act, action_of, objection
from fracas.engine.models.areas import most_caught
from fracas.engine.outcome import outcome_of
from fracas.engine.questions import Choice, Question, written
from fracas.engine.replay import Answer, answered
from fracas.engine.state import Combatant, Key, State
from fracas.engine.table import Sources, Table
from fracas.engine.turns import end_turn
from fracas.errors import IllegalError, MalformedError

T = TypeVar("T")
Settings = tuple[tuple[str, str], ...]

CHANCE: Final = "chance"
DECISION: Final = "decision"
END: Final = "end"
#: With more mixes than this, of an action's settings or of allies, only some are listed.
_MOST_MIXES: Final = 64


def aimed(who: Combatant, action: Action, settings: Settings = ()) -> Iterator[Move]:
    """Each way to aim an action, legal or not: at one target, at several, or at a place."""
    name = action.name
    if action.aim == "place":
        for place in range(len(who.state.places.names)):
            yield Move(who, name, (), place, settings)
    elif action.aim == "nobody" or (action.area and action.aim == "anyone"):
        yield Move(who, name, (), -1, settings)
    else:
        for targets in _targets(who, action):
            yield Move(who, name, targets, -1, settings)


def _targets(who: Combatant, action: Action) -> Iterator[tuple[Combatant, ...]]:
    if action.aim == "enemy" and action.area:
        most = most_caught(who.rulings, action.size)
        for enemy in {enemy.place: enemy for enemy in who.enemies if enemy.standing}.values():
            among = in_place_of(who, enemy)
            yield from best_groups(among, [0.0] * len(among), most)
        return
    allies = () if action.aim == "enemy" else who.allies
    for other in allies if action.aim == "ally" else allies + who.enemies:
        if other.present:
            yield (other,)
    if action.area:
        near = [ally for ally in allies if ally.standing and who.distance(ally) <= action.reach]
        for size in range(2, 1 + min(len(near), most_caught(who.rulings, action.size))):
            if comb(len(near), size) > _MOST_MIXES:
                break
            yield from combinations(near, size)


def action_names(who: Combatant) -> list[str]:
    """Those on someone's list, but for the GM's, and then those that their game composes."""
    state = who.state
    listed = [name for name, action in who.actions.items() if not action.gm]
    composed = [*state.rules.attack_names(who), *state.judgment.actions(who)]
    return list(dict.fromkeys(listed + [name for name in composed if name not in who.actions]))


def _values(setting: Setting) -> tuple[str, ...]:
    """All that a player can say for a setting; nothing, if that cannot be listed."""
    if setting.gm or setting.text or setting.most > 1 or setting.when or setting.unless:
        return ()
    return setting.words or tuple([str(n) for n in range(setting.low, setting.high + 1)])


def _settings(who: Combatant, action: Action) -> list[Settings]:
    """Each mix of an action's settings. If there are too many, each setting by itself."""
    if all(setting.gm for setting in action.settings.values()):
        return []
    form = action.form(who, False)
    each: list[list[Settings]] = [
        [((name, value),) for value in _values(setting)] for name, setting in form.items()
    ]
    if prod([1 + len(said) for said in each]) > _MOST_MIXES:
        return [one for said in each for one in said]
    mixes: list[Settings] = [()]
    for said in each:
        mixes += [mix + one for mix in mixes for one in said]
    return mixes[1:]


def legal_moves(who: Combatant, purpose: str = "") -> list[Move]:
    """All that someone may do now, or all with one purpose. Those with settings come last."""
    plain: list[Move] = []
    varied: list[Move] = []
    for name in action_names(who):
        action = action_of(Move(who, name))
        if purpose and purpose != action.purpose:
            continue
        plain += [move for move in aimed(who, action) if objection(move) is None]
        for settings in _settings(who, action):
            try:
                made = action_of(Move(who, name, (), -1, settings))
            except MalformedError:  # These settings do not go together.
                continue
            varied += [move for move in aimed(who, made, settings) if objection(move) is None]
    return plain + varied


@mypyc_attr(allow_interpreted_subclasses=True)
class Players:
    """What a search leaves open. Here that is everything, and a subclass settles some of it."""

    def answer(self, choice: Choice) -> str:
        """The answer to a question that is no decision; empty to leave it open. It may roll."""
        return ""

    def between_moves(self, state: State) -> None:
        """Nothing is pending. What no longer matters can be cleared, so that positions merge."""


class _Open(Exception):
    """A step has come to a roll or a question for which it has no answer."""


class _Probe(Table):
    """Gives a step the answers so far, in order, and stops it where they run out."""

    def __init__(self, state: State, players: Players, given: tuple[Answer, ...]) -> None:
        super().__init__(state)
        self.narrates = False
        self.players = players
        self.given = given
        self.used = 0
        self.who: Combatant | None = None
        self.purpose = ""
        self.open_roll: Roll[Any] | None = None
        self.open_choice: Choice | None = None

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        if self.used == len(self.given):
            self.who, self.purpose, self.open_roll = who, purpose, roll
            raise _Open
        value = self.given[self.used][3]
        self.used += 1
        self.past.append(purpose)
        self.past.append(value)
        return cast(T, value)

    def decide(self, choice: Choice) -> str:
        used = self.used
        # A roll in the place of the answer is one that the players made in answering.
        if used < len(self.given) and not self.given[used][2]:
            self.used += 1
            return cast(str, self.given[used][3])
        option = self.players.answer(choice)
        if not option:
            self.who, self.open_choice = choice.who, choice
            raise _Open
        if self.used == used:
            self.given += (Answer(choice.who, choice.question.name, False, option),)
            self.used += 1
        return option


class Position:
    """A moment of a fight: a roll, a decision or the end. It never changes, nor changes the fight.

    Within `with position:`, the combatants are as they stand at that moment.
    """

    def __init__(self, probe: _Probe, start: Key, kind: str) -> None:
        self.state = probe.state
        self._players = probe.players
        self._purpose = probe.purpose
        self._choices: tuple[Any, ...] | None = None
        self._outside: tuple[tuple[Key, int], ...] = ()
        #: The state before the step that is under way, and what that step has had since.
        #: Positions that agree in both have equal futures.
        self.start = start
        self.given = probe.given
        #: `chance`, `decision` or `end`.
        self.kind = kind
        #: Who decides or rolls: None for the GM or pure chance. Of a shared turn, the first.
        self.who = probe.who
        #: At a decision between moves, all whose moves are among the choices.
        self.movers: tuple[Combatant, ...] = ()
        self.roll = probe.open_roll
        self.asked = probe.open_choice
        #: At the end, the `side` of those who have won; None for a draw.
        self.winner: int | None = None

    @property
    def question(self) -> Question | None:
        """What is asked, if it is a decision between answers."""
        return None if self.asked is None else self.asked.question

    @property
    def choices(self) -> tuple[Any, ...]:
        """Legal moves, and None to end the turn; or a question's answers; or what can be rolled."""
        if self._choices is None:
            self._choices = self._listed()
        return self._choices

    def _listed(self) -> tuple[Any, ...]:
        if self.roll is not None:
            return tuple([value for value, _ in self.roll.cases()])
        if self.asked is not None:
            return tuple(dict.fromkeys([*self.asked.options, *_sets_of(self.asked.among)]))
        if self.kind == END:
            return ()
        outside = self._save()
        try:
            self.state.restore(self.start)
            moves: list[Move | None] = [move for who in self.movers for move in legal_moves(who)]
        finally:
            self._put_back(outside)
        return (*moves, None)

    @property
    def chances(self) -> dict[Any, Fraction]:
        """At a roll, the chance of each of the `choices`."""
        roll = self.roll
        if roll is None:
            return {}
        return {value: Fraction(weight, roll.ways) for value, weight in roll.cases()}

    @property
    def key(self) -> Key:
        """A state from which any driver can go on: the answers so far are wrapped in their step."""
        if not self.given:
            return self.start
        cells, effects, agenda, order, active, waiting, holds = self.start
        step = agenda[-1]
        for answer in self.given:
            step = answered(step, answer)
        return cells, effects, (*agenda[:-1], step), order, active, waiting, holds

    def after(self, choice: Any) -> "Position":
        """The next position, once one of the `choices` is made."""
        if choice not in self.choices:
            raise IllegalError(f"{choice!r} is not one of the choices of {self!r}.")
        outside = self._save()
        try:
            return self.within_step(choice) or run_on(self.state, self._players)
        finally:
            self._put_back(outside)

    def within_step(self, choice: Any) -> "Position | None":
        """Half of `after`, for a search that knows many positions and restores the state itself.

        It is None if the step comes to its end. The state is then left there, to `run_on` from.
        """
        state = self.state
        state.restore(self.start)
        if self.roll is not None:
            answer = Answer(self.who, self._purpose, True, choice)
        elif self.asked is not None:
            answer = Answer(self.who, self.asked.question.name, False, choice)
        else:
            state.agenda.append((end_turn, ()) if choice is None else (act, (choice,)))
            return None
        return _run_step(state, self._players, self.start, (*self.given, answer))

    def _again(self, players: Players) -> "Position":
        self.state.restore(self.start)
        stop = _run_step(self.state, players, self.start, self.given) if self.given else None
        return stop or run_on(self.state, players)

    def played_by(self, players: Players) -> "Position":
        """This moment, with other decisions left open from here on."""
        outside = self._save()
        try:
            return self._again(players)
        finally:
            self._put_back(outside)

    def _save(self) -> tuple[Key, int]:
        return self.state.key(), self.state.round

    def _put_back(self, outside: tuple[Key, int]) -> None:
        self.state.restore(outside[0])
        self.state.round = outside[1]

    def __enter__(self) -> "Position":
        self._outside += (self._save(),)
        self._again(self._players)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._put_back(self._outside[-1])
        self._outside = self._outside[:-1]

    def __repr__(self) -> str:
        if self.kind == END:
            return "<Position: the end>"
        what = self._purpose or (self.asked.question.name if self.asked else "a move")
        return f"<Position: {what}, for {self.who or 'the GM'}>"


def _sets_of(faces: tuple[int, ...]) -> list[str]:
    """Each set of these dice that can be told from the others."""
    counts = sorted(Counter(faces).items(), reverse=True)
    each = [[(face,) * n for n in range(count + 1)] for face, count in counts]
    return [written(tuple([face for same in mix for face in same])) for mix in product(*each)][1:]


def _run_step(
    state: State, players: Players, start: Key, given: tuple[Answer, ...]
) -> Position | None:
    probe = _Probe(state, players, given)
    try:
        probe.step()
    except _Open:
        return Position(probe, start, DECISION if probe.open_roll is None else CHANCE)
    return None


def run_on(state: State, players: Players, key: Key | None = None) -> Position:
    """Run all that needs no roll and no decision. `key` is the state's, if it is at hand."""
    while True:
        if state.agenda:
            position = _run_step(state, players, state.key() if key is None else key, ())
            if position is not None:
                return position
        else:
            players.between_moves(state)
            outcome = outcome_of(state)
            movers = tuple([who for who in state.active if who.standing])
            if outcome is not None or movers:
                break
            state.agenda.append((end_turn, ()))
        key = None
    position = Position(_Probe(state, players, ()), state.key(), DECISION)
    if outcome is None:
        position.who, position.movers = movers[0], movers
    else:
        position.kind, position.winner = END, outcome.winner
    return position


def position_of(state: State, players: Players | None = None) -> Position:
    """Where a fight stands, as a driver leaves it between steps or stopped in the middle of one."""
    key, round_number = state.key(), state.round
    try:
        return run_on(state, players or Players(), key)
    finally:
        state.restore(key)
        state.round = round_number
