"""Playing an encounter many times, and summing up."""

from collections import Counter

from fracas.analysis.simulation.endings import endings_of
from fracas.analysis.simulation.intervals import Mean, mean_of, wilson
from fracas.analysis.simulation.planning import chosen_plans, planned
from fracas.analysis.simulation.results import ALWAYS, Performance, Simulation
from fracas.analysis.simulation.tally import ABSENT, DEALT, DOWNED, DRAW, FLED, TAKEN, Tally
from fracas.analysis.simulation.trial import Trial, play_batch
from fracas.analysis.simulation.verdict import explained
from fracas.analysis.simulation.workers import WorkerPool
from fracas.play.telling.goals import goals_as_written


def play_more(trial: Trial, tally: Tally, fights: int, seed: int, workers: WorkerPool) -> None:
    """Go on until `tally` holds this many fights. They are numbered from 1."""
    workers.check_bots(trial.bots)
    numbers = workers.batches(range(tally.fights + 1, fights + 1))
    for part in workers.play(play_batch, ((trial.packed, seed, batch) for batch in numbers)):
        tally.add(part)


def simulate(trial: Trial, fights: int, seed: int, workers: WorkerPool) -> Simulation:
    trial, tally = planned(trial, fights, workers), Tally()
    play_more(trial, tally, fights, seed, workers)
    return summed_up(trial, tally, seed, stopped=workers.stopped)


def summed_up(trial: Trial, tally: Tally, seed: int, *, stopped: bool = False) -> Simulation:
    setup, fights = trial.setup, tally.fights
    lengths: Counter[int] = Counter()
    downs: Counter[int] = Counter()
    for (_, rounds, fallen), count in tally.endings.items():
        lengths[rounds] += count
        downs[fallen] += count
    total, squares = (sum(rounds**n * count for rounds, count in lengths.items()) for n in (1, 2))
    (_, worst), (_, best) = tally.extremes
    result = Simulation(
        fights=fights,
        seed=seed,
        exact=False,
        wins={name: wilson(tally.wins(side), fights) for side, name in enumerate(setup.sides)},
        draws=wilson(tally.wins(DRAW), fights),
        rounds=mean_of(total, squares, fights),
        tactics=trial.assigned().name,
        rulings=setup.rulings_to_report(),
        title=trial.title,
        choose=dict(trial.choose),
        goals=goals_as_written(trial.setup),
        party_down=wilson(fights - downs[0], fights),
        combatants=_performances(trial, tally),
        lengths={rounds: count / fights for rounds, count in sorted(lengths.items())},
        downs={fallen: count / fights for fallen, count in sorted(downs.items())},
        notable={"typical": _typical(tally), "worst": worst, "best": best},
        stopped=stopped,
        warnings=trial.warnings(),
        rating=setup.rules.rating(setup),
        plans=chosen_plans(trial),
        endings=endings_of(setup, {way: wilson(n, fights) for way, n in tally.ways.items()}),
    )
    return explained(result, trial)


def _performances(trial: Trial, tally: Tally) -> dict[str, Performance]:
    members = trial.setup.members
    fights = [tally.fights - tally.sums[index, ABSENT] for index in range(len(members))]
    means: list[dict[str, Mean]] = [{} for _ in members]
    for key in sorted(tally.sums, key=lambda key: (-tally.sums[key], key)):
        if key[1] != ABSENT and fights[key[0]]:
            means[key[0]][key[1]] = mean_of(tally.sums[key], tally.squares[key], fights[key[0]])
    never = Mean(0.0, 0.0, 0.0)
    return {
        member.name: Performance(
            side=member.side,
            dealt=own.get(DEALT, never),
            taken=own.get(TAKEN, never),
            down=wilson(tally.sums[index, DOWNED], fights[index]),
            fled=wilson(tally.sums[index, FLED], fights[index]),
            used={k: mean for k, mean in own.items() if k not in (DEALT, TAKEN, DOWNED, FLED)},
            comes=wilson(fights[index], tally.fights) if fights[index] < tally.fights else ALWAYS,
        )
        for index, (member, own) in enumerate(zip(members, means, strict=True))
        if fights[index]
    }


def _typical(tally: Tally) -> int:
    """The first fight with the commonest winner, and of those the commonest length and losses."""
    winner = max(sorted({ending[0] for ending in tally.endings}), key=tally.wins)
    alike = sorted(ending for ending in tally.endings if ending[0] == winner)
    return tally.firsts[max(alike, key=tally.endings.__getitem__)]
