"""Initiative, turns and rounds."""

from fracas.dice.rolls import pool, total
from fracas.engine.actions import Move, act
from fracas.engine.conditions import (
    loses_turn,
    start_clocks,
    start_turn_with_conditions,
)
from fracas.engine.effects import ROUND_END, TURN_END, TURN_START
from fracas.engine.events import Arrived, LostTurn, RoundBegan, TurnBegan
from fracas.engine.goals import count_round, give_up_if_beaten
from fracas.engine.outcome import outcome_of
from fracas.engine.replay import unwrap
from fracas.engine.state import Combatant, State, Turn
from fracas.engine.steps import Step, saved
from fracas.engine.table import Table
from fracas.engine.tracks import (
    ARRIVES_IN,
    DOWN,
    EXPECTED,
    INITIATIVE,
    REMOVED,
    STANDING,
    STATUS,
    TURN_BEGUN,
)

#: Initiative for those who do not roll it.
FIRST = 10**9
LAST = -(10**9)


@saved
def begin(table: Table) -> None:
    if groups := _unrolled(table.state):
        for group in groups:
            table.then(roll_count, group, False)
        table.then(begin)
        return
    for who in table.state.cast:
        if who.present:
            table.then(join, who)
    table.then(next_turn)


def _unrolled(state: State) -> list[tuple[Combatant, ...]]:
    """For each count that is still to be rolled, all who can come."""
    groups = [tuple(state.cast[ids.start : ids.stop]) for ids in state.setup.rolled]
    return [group for group in groups if group[0].status == EXPECTED and not group[0].counted]


@saved
def roll_count(table: Table, group: tuple[Combatant, ...], joining: bool) -> None:
    """Roll how many of the group come, and remove the rest. `joining` is for a fight under way."""
    first, now = group[0], table.state.round
    if first.status != EXPECTED:  # Their side has left while the dice were awaited.
        return
    purpose = f"the count of {first.member.kind}"
    number = table.roll(first, purpose, total(first.member.count_dice))
    for who in group[number:]:
        who.set_cell(STATUS, REMOVED)
    for who in group[:number]:
        if who.member.arrives > max(1, now):
            who.expect_in(who.member.arrives - now)
            continue
        who.set_cell(ARRIVES_IN, 0)
        who.set_cell(STATUS, who.fit_status())
        if joining:
            table.then(arrive, who)


@saved
def join(table: Table, who: Combatant) -> None:
    """Roll initiative and take a place in the order. Nobody else moves, so ties stay settled."""
    state, rules = table.state, table.state.rules
    if turn_of(who) or not who.present:
        return
    rolled = rules.initiative(table, who)
    who.set_cell(INITIATIVE, rolled)
    tied, first_lower = [], -1
    for index, turn in enumerate(state.order):
        first = turn[0]
        lead = rolled - state.cells[first.base + INITIATIVE]
        lead = lead or rules.tie_break(who) - rules.tie_break(first)
        if lead == 0:
            tied.append(index)
        elif lead > 0 and first_lower < 0:
            first_lower = index
    for index in tied:
        if rules.shares_turn(who, state.order[index][0]):
            _share(table, state.order[index], who)
            return
    if tied:
        lot = table.roll(None, f"{who}'s place among the tied", pool(1, len(tied) + 1))
        index = [*tied, tied[-1] + 1][lot - 1]
    else:
        index = first_lower if first_lower >= 0 else len(state.order)
    # One who lands above the active turn has missed this round.
    in_time = bool(state.active) and index > state.order.index(state.active)
    _seat(state, (who,), index, waits=in_time)


def _share(table: Table, turn: Turn, who: Combatant) -> None:
    state = table.state
    shared = (*turn, who)
    _replace(state, turn, shared)
    state.rules.joined_turn(table, shared)
    if state.active == shared:
        _start_turn(table, who)


def _replace(state: State, old: Turn, new: Turn) -> None:
    """Swap one turn for another wherever it stands; an empty one is dropped."""
    state.order = tuple(filter(None, (new if turn == old else turn for turn in state.order)))
    state.waiting = tuple(filter(None, (new if turn == old else turn for turn in state.waiting)))
    if state.active == old:
        state.active = new


def _seat(state: State, turn: Turn, index: int, *, waits: bool) -> None:
    state.order = state.order[:index] + (turn,) + state.order[index:]  # noqa: RUF005 (quicker)
    if waits:
        waiting = {*state.waiting, turn}
        state.waiting = tuple(other for other in state.order if other in waiting)


def seat_the_rest(state: State) -> None:
    """Have everyone on the field who has no turn yet join the order, and roll any open count."""
    state.agenda.extend((roll_count, (group, True)) for group in _unrolled(state))
    seated = {who for turn in state.order for who in turn}
    state.agenda.extend([(join, (who,)) for who in state.cast if who not in seated and who.present])


def turn_of(who: Combatant) -> Turn:
    """All who share this combatant's turn; empty before initiative."""
    for turn in who.state.order:
        for other in turn:  # `in` would compare each, which is slower once compiled.
            if other is who:
                return turn
    return ()


def has_company(who: Combatant) -> bool:
    """Whether someone else who shares this combatant's turn is standing."""
    for other in turn_of(who):  # noqa: SIM110 (quicker)
        if other is not who and other.standing:
            return True
    return False


def reorder(who: Combatant, other: Combatant, *, after: bool) -> None:
    """Move `who`'s turn beside `other`'s. Nobody gains or loses a turn this round."""
    state, turn = who.state, turn_of(who)
    waits, active = turn in state.waiting, state.active
    _replace(state, turn, ())
    _seat(state, turn, state.order.index(turn_of(other)) + after, waits=waits)
    state.active = active
    # Newcomers find their place by these numbers.
    if FIRST > other.cell(INITIATIVE) > LAST and FIRST > who.cell(INITIATIVE) > LAST:
        for member in turn:
            member.set_cell(INITIATIVE, other.cell(INITIATIVE))


def postpone(table: Table, who: Combatant, other: Combatant) -> None:
    """Move `who`'s turn after `other`'s. If it has begun, it goes on there, not anew."""
    state, turn = table.state, turn_of(who)
    if turn == state.active:
        state.active, state.waiting = (), (turn, *state.waiting)
        table.then(next_turn)
    reorder(who, other, after=True)


@saved
def arrive(table: Table, who: Combatant) -> None:
    who.set_cell(ARRIVES_IN, 0)
    who.set_cell(STATUS, who.fit_status())
    table.tell(Arrived(who))
    if who.member.conditions and not turn_of(who):
        start_clocks(table, who)
    table.then(join, who)


def end_turn(table: Table) -> None:
    state = table.state
    for who in state.active:
        state.cells[who.base + TURN_BEGUN] = 0
        if state.end_turn is not None:
            state.end_turn(table, who)
        if state.has_clocks:
            table.tick(TURN_END, who)
    state.active = ()
    _then_next_turn(table)


saved(end_turn)  # Compiled code calls a decorated function by way of Python.


def _then_next_turn(table: Table) -> None:
    """Begin the next turn at once, or as a later step if a rule has left work to do first."""
    if len(table.state.agenda) == table.floor:
        _next_turn(table)
    else:
        table.then(next_turn)


@saved
def next_turn(table: Table) -> None:
    _next_turn(table)


def _next_turn(table: Table) -> None:
    state = table.state
    if outcome_of(state) is not None:
        return
    if state.goals and _ended_by_goals(table):
        return
    if not state.waiting:
        if state.has_clocks:
            table.tick(ROUND_END)
        state.round += 1
        table.tell(RoundBegan(state.round))
        for who in state.cast:
            if state.cells[who.base] == EXPECTED:
                who.set_cell(ARRIVES_IN, who.cell(ARRIVES_IN) - 1)
                if who.cell(ARRIVES_IN) <= 0:
                    table.then(arrive, who)
        table.then(open_round)
        return
    state.active = turn = state.waiting[0]
    state.waiting = state.waiting[1:]
    if table.narrates and (standing := tuple([who for who in turn if who.standing])):
        table.tell(TurnBegan(standing))
    afflicted = False
    for who in turn:
        afflicted = _start_turn(table, who) or afflicted
    if afflicted:
        _pass_over_the_surprised(table, [who for who in turn if who.standing])


def _pass_over_the_surprised(table: Table, standing: list[Combatant]) -> None:
    surprised = [who for who in standing if loses_turn(who)]
    for who in surprised:
        table.tell(LostTurn(who))
    if surprised and surprised == standing:
        table.then(end_turn)


@saved
def leave_if_lost(table: Table) -> None:
    """Someone has fallen, which may lose the fight for one side while others fight on."""
    if outcome_of(table.state) is None:
        give_up_if_beaten(table, False)


def _ended_by_goals(table: Table) -> bool:
    """Between two turns a side may give up, and between two rounds a countdown runs."""
    state = table.state
    give_up_if_beaten(table, True)
    if not state.waiting and outcome_of(state) is None:
        count_round(state)
    return outcome_of(state) is not None


@saved
def open_round(table: Table) -> None:
    state = table.state
    state.waiting = state.order
    if state.start_round is not None:
        state.start_round(table)
    _then_next_turn(table)


def _start_turn(table: Table, who: Combatant) -> bool:
    """Whether it starts under a condition. Clocks run for the fallen and the departed too."""
    state, cells = who.state, who.cells
    if cells[who.base + TURN_BEGUN]:
        return False
    cells[who.base + TURN_BEGUN] = 1
    if state.has_clocks:
        table.tick(TURN_START, who)
    afflicted = who.standing if who.conditions else False
    if afflicted:
        start_turn_with_conditions(table, who)
    if cells[who.base] == STANDING and state.start_turn is not None:
        state.start_turn(table, who)
    elif cells[who.base] == DOWN and state.start_turn_down is not None:
        state.start_turn_down(table, who)
    return afflicted


def actions_pending(state: State) -> list[Move]:
    """The moves that were declared and have not been carried out, as while one waits for dice."""
    steps = [unwrap(step).step for step in state.agenda]
    return [args[0] for rule, args in steps if rule is act]


def is_flow(step: Step) -> bool:
    """Whether a step keeps the fight going, as against resolving an action."""
    rule = unwrap(step).step[0]
    return rule in (begin, roll_count, join, arrive, end_turn, next_turn, open_round, leave_if_lost)
