"""Solving several variants of a small fight, side by side."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from fracas.analysis.simulation.results import Simulation
from fracas.analysis.simulation.solving import EXACT_WORK, solve_with
from fracas.analysis.simulation.trial import PackedTrial, Trial
from fracas.analysis.simulation.workers import WorkerPool
from fracas.engine.tactics import Tactics
from fracas.errors import TooLargeError

#: For all the variants together: as much as for so many fights that only just fit.
MOST_WORK = 100 * EXACT_WORK


def solve_all(
    trials: Sequence[Trial], labels: Sequence[str], effort: int, workers: WorkerPool
) -> list[Simulation]:
    """In order; after a stop, only the first ones. Raises TooLargeError, with the label.

    The one that looks largest goes first, so that a refusal does not wait for the others. Its
    work, scaled by each one's size, also tells whether the rest can be afforded.
    """
    workers.check_bots(trials[0].bots)
    order, sizes, spent = list(range(len(trials))), list(map(_size, trials)), 0.0
    order.insert(0, order.pop(sizes.index(max(sizes))))
    tasks = ((trials[index].packed, effort, range(1)) for index in order)
    solved: dict[int, Simulation] = {}
    for index, (result, work) in zip(order, workers.play(_solve_packed, tasks), strict=False):
        if isinstance(result, str):
            raise TooLargeError(f"{labels[index]}: {result}")
        spent += work
        # That guess may have misled, but work that is mostly done is not thrown away.
        if (spent / 2 if solved else work * sum(sizes) / sizes[index]) > effort * MOST_WORK:
            raise TooLargeError(
                f"Solving all {len(trials)} would take too long. Give fewer values, as with a step "
                "in `2..20:3`, or leave out --exact. --effort allows more work."
            )
        solved[index] = result
    whole = next((index for index in range(len(trials)) if index not in solved), len(trials))
    results = [solved[index] for index in range(whole)]
    planned = any(result.plans for result in results)
    for index, result in enumerate(results):
        if planned and not result.plans and any(trials[index].assigned(Tactics()).follow_a_plan):
            odd = f"Unlike others here, {labels[index]} could be solved only without team plans."
            results[index] = replace(result, warnings=(*result.warnings, odd))
    return results


def _size(trial: Trial) -> int:
    """The mixes of everyone's health."""
    state = trial.opening()
    return prod(1 + max(0, who[track]) for who in state.cast for track in state.vitals)


def _solve_packed(packed: PackedTrial, effort: int, _: range) -> tuple[Simulation | str, float]:
    """Or the reason why it is too large; and the work that it took."""
    spent: list[float] = []
    trial = Trial(packed.rebuilt(), packed.choose, packed.bots, carried=packed.carried)
    try:
        return solve_with(trial, effort, spent), sum(spent)
    except TooLargeError as error:
        return str(error), sum(spent)
