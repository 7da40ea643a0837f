"""Every way that a small fight can go, in floating point. A loop with no way out is a draw."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import prod

from fracas.analysis.best import Best, Solver, simplify
from fracas.analysis.budget import Budget, OverBudgetError
from fracas.analysis.chain import Edges, visits
from fracas.analysis.exact import ExactTable, Graph
from fracas.analysis.position import position_of
from fracas.analysis.simulation.arena import answer_used, way_ended
from fracas.analysis.simulation.endings import endings_of
from fracas.analysis.simulation.intervals import Mean, Rate
from fracas.analysis.simulation.planning import chosen_plans, planned
from fracas.analysis.simulation.results import Performance, Simulation
from fracas.analysis.simulation.tally import DEALT, DRAW, TAKEN, Way
from fracas.analysis.simulation.trial import Trial
from fracas.analysis.simulation.verdict import explained
from fracas.analysis.simulation.workers import WorkerPool
from fracas.analysis.tactics.plans import NO_PLAN
from fracas.analysis.tactics.worth import WEIGHING
from fracas.engine.actions import act
from fracas.engine.events import Event, Hurt
from fracas.engine.questions import Choice
from fracas.engine.setup import Setup, most_of
from fracas.engine.state import Combatant, Key, State
from fracas.engine.tactics import Tactics, play_on
from fracas.engine.tracks import DOWN, FLED, OUT
from fracas.engine.turns import open_round
from fracas.errors import IllegalError, MalformedError, TooLargeError
from fracas.play.telling.goals import goals_as_written
from fracas.text import listed

#: Runs of a step that solving a duel may take. Each further combatant makes a run dearer, and
#: the budget is divided by half their number.
EXACT_BUDGET = 300_000
#: All the work, those runs included, whatever the number of combatants: about ten seconds.
EXACT_WORK = 750_000
#: The same for best play in a duel, whose search has a budget of its own. It is divided likewise.
BEST_WORK = 1_500_000
#: About the least that it takes for each mix of everyone's health.
_WORK_OF_A_MIX = 10
#: Plans are chosen as for a run of so many fights.
_PLANNED_AS = 2000
#: So many moves that the tactics might weigh are a unit of it.
_MOVES = 20
#: The memory that solving takes grows with the work, and this much can take several gigabytes.
_MOST_EFFORT = 10


class _Counting(ExactTable):
    """Notes damage and answers, each as who, what and how much."""

    def __init__(self, state: State, tactics: Tactics, budget: Budget, best: Best) -> None:
        super().__init__(state, tactics)
        self.budget = budget
        self.best = best

    def paths(self, key: Key) -> Iterator[None]:
        self.best.start = key
        return super().paths(key)

    def step(self) -> None:
        self.budget.work += 1
        super().step()

    def tell(self, event: Event) -> None:
        if isinstance(event, Hurt):
            self.notes.append((event.who, TAKEN, event.amount))
            if event.by is not None and event.by.side != event.who.side:
                self.notes.append((event.by, DEALT, event.amount))

    def decide(self, choice: Choice) -> str:
        option = super().decide(choice)
        if choice.who is not None and (name := answer_used(choice.question, option)):
            self.notes.append((choice.who, name, 1))
        return option


def _explore(trial: Trial, budget: Budget) -> Graph:
    state, best = trial.opening(), Best()
    assigned = trial.assigned(best)
    plan = trial.tactics(assigned)
    plan.name = assigned.name
    if free := [who for who in state.cast if assigned.of[who.id] is best]:
        _teach(best, state, plan, free, budget)

    def go_on() -> bool:
        simplify(state)
        moves = sum(len(who.actions) * len(who.enemies) for who in state.active)
        budget.spend(moves / _MOVES, WEIGHING)
        return play_on(state, plan)

    return Graph(state, plan, budget, go_on=go_on, table=_Counting(state, plan, budget, best))


def _teach(best: Best, state: State, plan: Tactics, free: list[Combatant], budget: Budget) -> None:
    work = BEST_WORK * budget.most_work // EXACT_WORK * 2 // len(state.cast)
    mixes = prod(max(1, who[track]) for who in state.cast for track in state.vitals)
    if mixes * _WORK_OF_A_MIX > work:
        work //= 10  # It fits only if few of them can come about, and that is soon seen.
    solver = Solver(state, Budget(2 * work, work, cold=True), 0, plan, free)
    try:
        solver.teach(best, position_of(state, solver.players))
    except OverBudgetError as error:
        fixed = " ".join(f"--choose {q.name}={q.options[0]}" for q in solver.asides)
        smaller = f", or `{fixed}`" if fixed else ""
        raise TooLargeError(
            f"This fight is too large to solve for best play: {error.reason}. Simulate it instead, "
            "with `--tactics smart` and no --exact. Or make it smaller: fewer combatants, less "
            f"health{smaller}. --effort allows more work, if it is only a little too large."
        ) from None
    # Following one way of playing it takes less than the search did, and must not undo that.
    budget.most_branches += solver.budget.branches
    budget.work += int(solver.budget.work)
    budget.most_work += 4 * int(solver.budget.work)


def check_effort(effort: int) -> None:
    if not 1 <= effort <= _MOST_EFFORT:
        raise MalformedError(f"The effort runs from 1 to {_MOST_EFFORT}, not {effort}.")


def require_fixed_counts(setup: Setup) -> None:
    if rolled := [setup.members[ids[0]] for ids in setup.rolled]:
        dice = listed(dict.fromkeys(f"{m.kind} ({m.count_dice})" for m in rolled))
        counts = {member.kind: most_of(member.count_dice) for member in rolled}
        flags = " ".join(f'--set "{kind}.count={number}"' for kind, number in counts.items())
        raise IllegalError(
            f"Exact odds need a fixed count, and it is rolled for {dice}. Write a number as "
            f"the count, or add `{flags}` to the command."
        )


def solve_with(trial: Trial, effort: int, spent: list[float] | None = None) -> Simulation:
    """With so many times the usual budget, and with its warnings."""
    result = solve(trial, effort * EXACT_BUDGET, effort * EXACT_WORK, spent)
    return replace(result, warnings=trial.warnings())


def solve(
    trial: Trial,
    budget: int = EXACT_BUDGET,
    work: int = EXACT_WORK,
    spent: list[float] | None = None,
) -> Simulation:
    """With no plans first, so that a fight that is too large is refused before any is tried.

    The work of each attempt is added to `spent`.
    """
    spent = [] if spent is None else spent
    if trial.plans is not None:
        return _within(trial, budget, work, spent)
    assigned, none = trial.assigned(best := Best()), (NO_PLAN,) * len(trial.setup.sides)
    result = _within(replace(trial, plans=none), budget, work, spent)
    if not any(assigned.follow_a_plan):
        return result
    if best not in assigned.of:  # It cannot be sampled, so no plan can be tried against it.
        chosen = planned(trial, _PLANNED_AS, WorkerPool(_PLANNED_AS))
        with suppress(TooLargeError):
            return result if chosen.plans == none else _within(chosen, budget, work, spent)
    return explained(replace(result, plans={}), replace(trial, plans=()))


def _within(trial: Trial, budget: int, work: int, spent: list[float]) -> Simulation:
    number = len(trial.setup.members)
    allowed = Budget(budget * 2 // number, work, cold=True)
    try:
        # The tactics keep their odds by the setup, so with a copy they start with none.
        return _solved(replace(trial, setup=replace(trial.setup)), allowed)
    except OverBudgetError as error:
        reason = error.reason
        if allowed.branches > allowed.most_branches:
            reason = f"the budget for {number} combatants is {allowed.most_branches:,} branches"
        raise TooLargeError(
            f"This fight is too large to solve exactly: {reason}. Simulate it instead, by leaving "
            "out --exact."
        ) from None
    finally:
        spent.append(allowed.work)


def _solved(trial: Trial, budget: Budget) -> Simulation:
    graph, setup = _explore(trial, budget), trial.setup
    state = graph.state
    seen, endless = visits(graph.edges, 1.0, budget)
    ends: dict[Way, float] = defaultdict(float)
    ends[DRAW, "stalled"] = sum(seen[node] for node in endless)
    rounds, stuck = float(trial.opening().round), set(endless)
    counts: dict[Combatant, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for node, key in enumerate(graph.keys):
        if not key[2]:
            state.restore(key)
            ends[way_ended(state)] += seen[node]
        elif node not in stuck:
            rule, args = key[2][-1]
            if rule is open_round:
                rounds += seen[node]
            elif rule is act:
                counts[args[0].actor][args[0].action] += seen[node]
            ways = sum(graph.edges[node].values())
            for (who, name, amount), weight in graph.notes[node].items():
                counts[who][name] += seen[node] * amount * (weight / ways)

    def ever(cast: tuple[Combatant, ...], *statuses: int) -> Rate:
        # As in sampling, one who starts down counts only if they get up and go down again.
        return _certain(_chance_of(graph, seen, [who.base for who in cast], statuses))

    def won_by(side: int) -> Rate:
        return _certain(sum(chance for way, chance in ends.items() if way[0] == side))

    def performance(who: Combatant) -> Performance:
        ranked = sorted(counts[who].items(), key=lambda item: -item[1])
        means = {name: Mean(value, value, value) for name, value in ranked}
        dealt, taken = (means.pop(name, Mean(0.0, 0.0, 0.0)) for name in (DEALT, TAKEN))
        down, fled = ever((who,), DOWN, OUT), ever((who,), FLED)
        return Performance(who.member.side, dealt, taken, down, fled, means)

    result = Simulation(
        fights=0,
        seed=None,
        exact=True,
        wins={name: won_by(side) for side, name in enumerate(setup.sides)},
        draws=won_by(DRAW),
        rounds=Mean(rounds, rounds, rounds),
        tactics=graph.table.tactics.name,
        rulings=setup.rulings_to_report(),
        title=trial.title,
        choose=dict(trial.choose),
        goals=goals_as_written(trial.setup),
        party_down=ever(state.sides[0], DOWN, OUT),
        combatants={who.name: performance(who) for who in state.cast},
        rating=setup.rules.rating(setup),
        plans=chosen_plans(trial),
        endings=endings_of(setup, {way: _certain(chance) for way, chance in ends.items()}),
    )
    return explained(result, trial)


def _certain(chance: float) -> Rate:
    return Rate(*[1.0 if chance > 1 - 1e-12 else float(chance)] * 3)


def _chance_of(
    graph: Graph, seen: list[float], cells: list[int], statuses: tuple[int, ...]
) -> float:
    """The chance that any of these cells ever changes to one of the statuses."""
    having = [0] * len(graph.keys)
    for bit, cell in enumerate(cells):
        for node in [node for node, key in enumerate(graph.keys) if key[0][cell] in statuses]:
            having[node] |= 1 << bit
    if not any(having):
        return 0.0
    goal = len(having)
    edges: list[Edges] = []
    final = True
    for node, onward in enumerate(graph.edges):
        edges.append({})
        for other, weight in onward.items():
            changes = bool(having[other] & ~having[node])
            final = final and not (changes and graph.edges[other])
            to = goal if changes else other
            edges[node][to] = edges[node].get(to, 0) + weight
    if not final:
        seen, _ = visits([*edges, {}], 1.0, graph.budget)
    leading = (node for node, onward in enumerate(edges) if goal in onward)
    return sum(seen[node] * edges[node][goal] / sum(edges[node].values()) for node in leading)
