"""The choices whose winning chances are wanted: which to weigh, and playing on after each.

All but `of_order` runs in workers, on a copy of the fight.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from fracas.analysis.advice import Suggestions
from fracas.analysis.best import Best, Solver
from fracas.analysis.budget import Budget
from fracas.analysis.position import legal_moves, position_of
from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.trial import PackedTrial
from fracas.analysis.tactics.observation import Observation, left
from fracas.analysis.tactics.smart import Smart
from fracas.engine import replay
from fracas.engine.actions import Move, act
from fracas.engine.conditions import can_act
from fracas.engine.goals import is_in
from fracas.engine.state import Combatant, State
from fracas.engine.steps import named_in
from fracas.engine.table import Table
from fracas.engine.tracks import INITIATIVE
from fracas.engine.turns import end_turn
from fracas.errors import TooLargeError
from fracas.play.commands.acting import Act, Answer, EndTurn
from fracas.play.commands.base import find, uids
from fracas.play.habits import Habits, Habitual, Said
from fracas.play.moves import Order, spelt
from fracas.play.telling.aliases import REAL_NAMES, CombatantRef

#: With more choices than this, the first figures would come too late, and stay too rough.
_MOST = 80
#: With more combatants than this, solving is not tried.
_MOST_SOLVED = 4
#: In branches. The first figures wait for best play, and only the next ones for the tactics.
_BEST_BUDGET, _TACTICS_BUDGET = 30_000, 60_000


@dataclass(frozen=True)
class Decision:
    """What is open in a fight: someone's move, or a `question`."""

    #: What they are called, and their position in the cast. The GM has none.
    who: str
    id: int | None
    side: int
    question: str
    #: The answers that were given with the action in progress.
    said: Said


@dataclass(frozen=True)
class Candidate:
    line: str
    command: Act | Answer | EndTurn
    #: Whether a screen has a button for it. A composed action, or one with settings, has none.
    plain: bool = True
    #: The candidates that it stands for.
    others: tuple[str, ...] = ()
    alike: tuple[CombatantRef, ...] = ()

    def covers(self, other: "Candidate") -> bool:
        return other.line == self.line or other.line in self.others


def of_order(order: Order) -> Candidate:
    move, answers = order
    # The order in which an area's targets were ticked makes no new choice.
    targets = tuple(sorted(move.targets, key=lambda who: who.id))
    move = move._replace(targets=targets, settings=(*move.settings, *answers.items()))
    command = Act(
        action=move.action,
        actor=move.actor.uid,
        targets=uids(targets),
        place=move.actor.state.places.names[move.place] if move.place >= 0 else None,
        settings=dict(move.settings),
    )
    return Candidate(spelt(move), command, not move.settings and move.action in move.actor.actions)


def _arena_of(packed: PackedTrial) -> Arena:
    """With its state as the fight stands."""
    arena = packed.arena(paired=True)
    arena.state.restore(arena.start)
    return arena


def _answers(state: State) -> list[Candidate]:
    position = position_of(state)
    assert position.asked is not None
    with position:
        suggested = Suggestions().answer(position.asked)
    shown = [*position.asked.options, suggested]
    options = dict.fromkeys([*shown, *position.choices])
    return [Candidate(option, Answer(answer=option), option in shown) for option in options]


def _moves(who: Combatant) -> list[Move]:
    """Those that have a button, less reactions, and checks that may be made against anyone."""
    actions = (a for a in who.actions.values() if (a.purpose, a.aim) != ("other", "anyone"))
    names = {action.name for action in actions if action.purpose != "reaction"}
    return [move for move in legal_moves(who) if move.action in names and not move.settings]


def _ends(who: Combatant) -> list[Candidate]:
    ends = [Candidate("next", EndTurn(end_turn=True))]
    if any(other is not who and other.standing and can_act(other) for other in who.state.active):
        ends.append(Candidate(f"done {who}", EndTurn(end_turn=True, actor=who.uid)))
    return ends


def _without(value: object, who: Combatant) -> object:
    if isinstance(value, tuple):
        return tuple(_without(item, who) for item in value)
    return "them" if value is who else value


def _likenesses(actor: Combatant, view: Observation) -> dict[Combatant, Hashable]:
    """Equal for those who differ only in their names and their initiative."""
    state = actor.state
    found: dict[Combatant, Hashable] = {}
    ties: dict[Combatant, list[object]] = {who: [] for who in state.cast}
    for effect in state.effects:
        for who in set(named_in(effect)):
            ties[who].append(_without(effect, who))
    for goal in state.goals:
        for role, named in enumerate((goal.protected, goal.targets, goal.runners)):
            for who in named:
                ties[who].append((goal.side, role))
    for who in state.cast:
        cells = state.cells[who.base : who.base + state.width]
        cells[INITIATIVE] = 0
        own = (who is actor, who.side, who.member.tactics, view.kinds[who.id])
        found[who] = (*own, *cells, *ties[who])
    return found


def _waits(state: State) -> dict[Combatant, int]:
    """How many turns of other sides come before each one's next."""
    turns, waits = [0] * len(state.sides), dict.fromkeys(state.cast, -1)
    for turn in (*state.waiting, *state.order):
        for who in (who for who in turn if waits[who] < 0):
            waits[who] = sum(turns) - turns[who.side]
        for side in {who.side for who in turn}:
            turns[side] += 1
    return waits


def _grouped(moves: list[Move], likeness: Callable[[Combatant], Hashable]) -> list[list[Move]]:
    numbers: dict[Hashable, int] = {}
    groups: dict[Hashable, list[Move]] = {}
    for move in moves:
        aimed = sorted(numbers.setdefault(likeness(who), len(numbers)) for who in move.targets)
        groups.setdefault((move.action, move.place, move.settings, *aimed), []).append(move)
    return list(groups.values())


def _of_group(group: list[Move]) -> Candidate:
    first, *others = (of_order(Order(move, {})) for move in group)
    alike = tuple(REAL_NAMES.own(move.targets[0]) for move in group[1:] if not move.targets[1:])
    return replace(first, others=tuple(other.line for other in others), alike=alike)


def _turn_shortlist(who: Combatant) -> list[Candidate]:
    """One for each group of choices that are alike, with those first that must not be left out."""
    # Of the many moves that settings and composing allow, only those that `smart` would make.
    state, advised = who.state, Smart().moves(who)
    moves = list(dict.fromkeys([*_moves(who), *advised]))
    view, waits = Observation(state), _waits(state)
    likes = _likenesses(who, view)
    # An exact figure must not stand for another choice that is only nearly the same.
    groups = _grouped(moves, id if _is_small(state) else lambda own: (likes[own], waits[own]))
    if len(groups) > _MOST:
        groups = _grouped(moves, likes.__getitem__)
    by_action: dict[str, list[list[Move]]] = {}
    for group in groups:
        by_action.setdefault(group[0].action, []).append(group)
    if len(groups) > _MOST:
        # Each action in turn gets a target: one that `smart` would pick, or else the weakest.
        picked, healths = {other for move in advised for other in move.targets}, view.stage.healths
        for own in by_action.values():
            own.sort(key=lambda group: sum(left(t, healths) for t in group[0].targets))
            own.sort(key=lambda group: not any(picked & set(move.targets) for move in group))
        groups = [group for group in chain(*zip_longest(*by_action.values())) if group]
    return [*_ends(who), *map(_of_group, groups)]


def _is_small(state: State) -> bool:
    return sum(map(is_in, state.cast)) <= _MOST_SOLVED


def shortlist(packed: PackedTrial, decision: Decision) -> tuple[list[Candidate], int]:
    """The candidates, and how many more had no room."""
    state = _arena_of(packed).state
    if decision.question or decision.id is None:
        found = _answers(state)
    else:
        found = _turn_shortlist(state.cast[decision.id])
    return found[:_MOST], len(found[_MOST:])


def _end_part(table: Table, who: Combatant) -> None:
    table.state.rules.end_turn(table, who)


def _choose(state: State, decision: Decision, candidate: Candidate) -> Said:
    """Put the choice on the agenda. Returns the answers that are given ahead with it."""
    command = candidate.command
    if isinstance(command, Answer):
        who = None if decision.id is None else state.cast[decision.id]
        answer = replay.Answer(who, decision.question, False, command.answer)
        state.agenda[-1] = replay.answered(state.agenda[-1], answer)
        return decision.said
    if isinstance(command, Act):
        move, answers = command.order(state)
        state.agenda.append((act, (move,)))
        return {name: (option, move.actor.id) for name, option in answers.items()}
    ending = (_end_part, (find(state, command.actor),)) if command.actor else (end_turn, ())
    state.agenda.append(ending)
    return {}


def _finish_as_said(arena: Arena, said: Said) -> None:
    """Answers that are given with an action hold until it is resolved, as they do at the table."""
    usual = arena.tactics
    arena.tactics = Habitual(Habits({}), usual, said)
    try:
        arena.finish()
    finally:
        arena.tactics = usual


def play_after(
    packed: PackedTrial, decision: Decision, candidate: Candidate, seed: int, numbers: range
) -> tuple[str, int, int]:
    """Its line, a bit for each fight that the deciding side won, and how many were played."""
    arena = _arena_of(packed)
    state, start = arena.state, arena.start
    if said := _choose(state, decision, candidate):
        state.agenda.append((_finish_as_said, (said,)))
    arena.start = state.key()
    try:
        won = [arena.fight(seed, number)[0] == decision.side for number in numbers]
    finally:
        arena.start = start
    return candidate.line, sum(own << index for index, own in enumerate(won)), len(won)


def solved(
    packed: PackedTrial, decision: Decision, every: list[Candidate], best_play: bool
) -> dict[str, float]:
    """Each one's value by its line, at best play or by the tactics. Empty unless all have one."""
    arena = _arena_of(packed)
    state = arena.state
    if not _is_small(state):
        return {}
    branches = _BEST_BUDGET if best_play else _TACTICS_BUDGET
    tactics = Habitual(Habits(packed.habits or {}), Best()) if best_play else arena.tactics
    free = state.cast if best_play else []
    solver = Solver(state, Budget(branches, 2 * branches), decision.side, tactics, free)
    start, values = state.key(), {}
    try:
        for candidate in every:
            state.restore(start)
            # The solver cannot tell one action's questions from those of the next.
            if _choose(state, decision, candidate):
                return {}
            values[candidate.line] = solver.value(position_of(state, solver.players))
    except TooLargeError:
        return {}
    return values
