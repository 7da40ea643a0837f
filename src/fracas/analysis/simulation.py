"""Playing a whole encounter many times, or solving a small one."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from math import sqrt
from typing import Any

from fracas.analysis.chain import visits
from fracas.analysis.exact import Graph
from fracas.analysis.sampled import SampledTable
from fracas.analysis.stalemate import Stalemate
from fracas.analysis.tactics import Plan
from fracas.engine.setup import Setup
from fracas.engine.state import State
from fracas.engine.tactics import play_on
from fracas.engine.tracks import EXPECTED, INITIATIVE
from fracas.engine.turns import begin, open_round
from fracas.errors import MalformedError
from fracas.play.snapshots import setup_from, setup_to

MAX_FIGHTS = 100_000_000
#: Runs of a step that solving a whole fight may take.
EXACT_BUDGET = 400_000
#: Fewer fights than this to a process do not pay for starting it.
_FIGHTS_PER_JOB = 2000
_DRAW = -1
_Z = 1.959963984540054

#: How many fights ended each way: the winning side or a draw, and the number of rounds.
Tally = Counter[tuple[int, int]]


@dataclass(frozen=True)
class Rate:
    """A share of the fights, with the bounds of its 95% interval."""

    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Mean:
    """An average over the fights, with the bounds of its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Simulation:
    """How an encounter tends to go. An exact one has no fights and no seed."""

    fights: int
    seed: int | None
    exact: bool
    wins: Mapping[str, Rate]
    draws: Rate
    rounds: Mean
    tactics: str
    rulings: Mapping[str, object] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def wilson(hits: int, tries: int) -> Rate:
    """Wilson's score interval, which stays sound near 0 and 1."""
    rate, pull = hits / tries, _Z * _Z / tries
    middle = (rate + pull / 2) / (1 + pull)
    reach = _Z * sqrt(rate * (1 - rate) / tries + pull / (4 * tries)) / (1 + pull)
    low = middle - reach if hits else 0.0
    return Rate(rate, low, middle + reach if hits < tries else 1.0)


def simulate(setup: Setup, plan: Plan, fights: int, seed: int, jobs: int | None) -> Simulation:
    if not 1 <= fights <= MAX_FIGHTS:
        raise MalformedError(f"The number of fights runs from 1 to {MAX_FIGHTS:,}, not {fights}.")
    if jobs is not None and not 1 <= jobs <= 61:
        raise MalformedError(f"The number of jobs runs from 1 to 61, not {jobs}.")
    jobs = min(jobs or min(os.cpu_count() or 1, 61, fights // _FIGHTS_PER_JOB or 1), fights)
    if jobs == 1:
        tally = _play(setup, plan, seed, range(fights))
    else:
        from concurrent.futures import ProcessPoolExecutor

        order = (setup_to(setup), plan.everyone, plan.choose, seed)
        with ProcessPoolExecutor(jobs) as pool:
            parts = [pool.submit(_work, *order, range(job, fights, jobs)) for job in range(jobs)]
            tally = sum((part.result() for part in parts), Counter())

    def won(side: int) -> Rate:
        return wilson(sum(n for (winner, _), n in tally.items() if winner == side), fights)

    total = sum(rounds * n for (_, rounds), n in tally.items())
    squares = sum(rounds * rounds * n for (_, rounds), n in tally.items())
    mean = total / fights
    reach = _Z * sqrt((squares * fights - total * total) / max(1, fights - 1)) / fights
    return Simulation(
        fights=fights,
        seed=seed,
        exact=False,
        wins={name: won(side) for side, name in enumerate(setup.sides)},
        draws=won(_DRAW),
        rounds=Mean(mean, mean - reach, mean + reach),
        tactics=plan.name,
        rulings=setup.ruling_values(),
    )


def _work(
    data: dict[str, Any], tactics: str, choose: dict[str, str], seed: int, numbers: range
) -> Tally:
    setup = setup_from(data)
    return _play(setup, Plan(setup, tactics, choose), seed, numbers)


def _play(setup: Setup, plan: Plan, seed: int, numbers: range) -> Tally:
    state = State(setup)
    state.agenda.append((begin, ()))
    start = state.key()
    table, stalemate = SampledTable(state, plan), Stalemate(plan)
    tally: Tally = Counter()
    for number in numbers:
        state.restore(start)
        state.round = 0
        stalemate.reset()
        table.seed(seed, number)
        table.finish()
        while not stalemate.reached(state) and play_on(state, plan):
            table.finish()
        tally[_winner(state), state.round] += 1
    return tally


def _winner(state: State) -> int:
    left = state.contenders()
    return left[0] if len(left) == 1 else _DRAW


def solve(setup: Setup, plan: Plan, budget: int = EXACT_BUDGET) -> Simulation:
    """Every way that the fight can go, in floating point. A loop with no way out is a draw."""
    state = State(setup)
    state.agenda.append((begin, ()))

    def go_on() -> bool:
        # Only newcomers read the initiative numbers; without them, equal orders merge.
        if not any(who.status == EXPECTED for who in state.cast):
            for who in state.cast:
                who.set_cell(INITIATIVE, 0)
        return play_on(state, plan)

    graph = Graph(state, plan, budget=budget, go_on=go_on)
    seen, endless = visits(graph.edges, 1.0)
    ends = dict.fromkeys([*range(len(setup.sides)), _DRAW], 0.0)
    ends[_DRAW] = sum(seen[node] for node in endless)
    rounds, stuck = 0.0, set(endless)
    for node, key in enumerate(graph.keys):
        state.restore(key)
        if not state.agenda:
            ends[_winner(state)] += seen[node]
        elif state.agenda[-1][0] is open_round and node not in stuck:
            rounds += seen[node]
    rates = {side: Rate(*[min(1.0, float(chance))] * 3) for side, chance in ends.items()}
    return Simulation(
        fights=0,
        seed=None,
        exact=True,
        wins={name: rates[side] for side, name in enumerate(setup.sides)},
        draws=rates[_DRAW],
        rounds=Mean(rounds, rounds, rounds),
        tactics=plan.name,
        rulings=setup.ruling_values(),
    )
