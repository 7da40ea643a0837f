"""How much a side gains by leaving `smart` for a simple habit, against `smart`.

python benchmarks/plans.py [FIRST SEED] [ENCOUNTERS] [FIGHTS]

Seeds below 5000 have been looked at, so after any tuning report on others. Every challenger gets
FIGHTS in each seat. Each one's largest gain, and any other above the mark, is then played again on
fresh seeds with ten times as many.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

from challengers import CHALLENGERS
from generated import generated, kind_of

import fracas
from fracas.engine.state import State

MARK = 0.03
#: With so many pairings, luck alone puts many above the mark. At most these are played again.
MOST_REPLAYED = 40


class Pairing(NamedTuple):
    seed: int
    text: str
    side: str
    challenger: str


@cache
def loaded(text: str) -> fracas.Encounter:
    return fracas.loads(text)


def baseline(seed: int, fights: int) -> tuple[str, fracas.Simulation]:
    text = generated(seed)
    return text, loaded(text).simulate(fights, seed=1)


def wins(pairing: Pairing, fights: int, seed: int) -> float:
    tactics = {pairing.side: CHALLENGERS[pairing.challenger]}
    return loaded(pairing.text).simulate(fights, seed=seed, tactics=tactics).wins[pairing.side].rate


def pairings_in(seed: int, text: str, smart: fracas.Simulation) -> list[Pairing]:
    """A side that already wins all but the mark cannot gain more."""
    sides = dict(zip(smart.wins, State(loaded(text)._setup).sides, strict=True))
    return [
        Pairing(seed, text, side, name)
        for side, cast in sides.items()
        for name, bot in CHALLENGERS.items()
        if smart.wins[side].rate < 1 - MARK and (isinstance(bot, str) or bot.applies(cast))
    ]


def main(first: int = 5000, encounters: int = 40, fights: int = 400) -> None:
    seeds = range(first, first + encounters)
    with ProcessPoolExecutor() as pool:
        smart, pairings = {}, []
        found = pool.map(baseline, seeds, [10 * fights] * len(seeds))
        for seed, (text, result) in zip(seeds, found, strict=True):
            smart[seed] = result
            pairings += pairings_in(seed, text, result)
            plans = " against ".join(f"`{plan.tactics}`" for plan in result.plans.values())
            print(f"{result.title}: {result.win.rate:.0%}, draws {result.draws.rate:.0%}, {plans}")

        def gains(some: list[Pairing], fights: int, seed: int) -> dict[Pairing, float]:
            rates = zip(some, pool.map(partial(wins, fights=fights, seed=seed), some), strict=True)
            return {p: rate - smart[p.seed].wins[p.side].rate for p, rate in rates}

        first_look = gains(pairings, fights, 2)
        ranked = sorted(first_look, key=first_look.__getitem__, reverse=True)
        largest = {pairing.challenger: pairing for pairing in ranked[::-1]}
        above = [pairing for pairing in ranked if first_look[pairing] > MARK]
        replayed = list(dict.fromkeys([*largest.values(), *above]))[:MOST_REPLAYED]
        again = gains(replayed, 10 * fights, 3)

    print(f"\n{len(pairings)} pairings, {len(above)} above the mark, {len(again)} replayed")
    print(f"{'Challenger':22} Pairings  Mean gain  Worst, replayed")
    for name in (name for name in CHALLENGERS if name in largest):
        own = [gain for pairing, gain in first_look.items() if pairing.challenger == name]
        worst = max((p for p in again if p.challenger == name), key=again.__getitem__)
        print(
            f"{name:22} {len(own):8} {100 * sum(own) / len(own):+10.1f} {100 * again[worst]:+7.1f}",
            f" as {worst.side} in seed {worst.seed} ({', '.join(kind_of(worst.seed))})",
        )
    over = [pairing for pairing, gain in again.items() if gain > MARK]
    print(f"\nAbove the mark when played again: {len(over)}")
    for pairing in over:
        print(f"  {100 * again[pairing]:+.1f}", pairing.challenger, pairing.side, pairing.seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
