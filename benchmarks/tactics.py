"""How much better `smart` with no plan plays than `simple`, and whether the 95% intervals hold.

python benchmarks/tactics.py [FIGHTS]
"""

import sys
from pathlib import Path

import fracas
from fracas.api.games import examples

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from mirrors import FOURS, decided_share, mirrored


def mirrors(fights: int) -> None:
    print("Share of decided fights that smart wins against simple, over both seats")
    for name in FOURS:
        shares = (decided_share(mirrored(name, side), fights, jobs=None) for side in (0, 1))
        print(f"  {name:15}", *(f"{share:6.1%}" for share in shares), "(party, enemies doubled)")


def never_worse(fights: int) -> None:
    print("Points of wins that a side gains by smart: against simple, against smart")
    for example in examples():
        encounter, gains = fracas.load(example["name"]), []
        for side, other in (tuple(encounter.sides), tuple(encounter.sides)[::-1]):
            for theirs in ("simple", "no plan"):
                simple, smart = (
                    encounter.simulate(
                        fights, seed=1, jobs=None, tactics={side: own, other: theirs}
                    ).wins[side]
                    for own in ("simple", "no plan")
                )
                worse = "WORSE" * (smart.high < simple.low)
                gains.append(f"{(smart.rate - simple.rate) * 100:+5.1f}{worse}")
        print(f"  {example['name']:27} party", *gains[:2], " enemies", *gains[2:])


def coverage() -> None:
    duel = fracas.load("example:duel-on-the-bridge")
    exact, seeds = duel.solve(tactics="simple"), range(1000)
    runs = [duel.simulate(200, seed=seed, tactics="simple") for seed in seeds]
    wins = sum(run.win.low <= exact.win.rate <= run.win.high for run in runs)
    rounds = sum(run.rounds.low <= exact.rounds.mean <= run.rounds.high for run in runs)
    print(f"Of {len(seeds):,} seeds, intervals that hold the exact value:")
    print(f"  wins {wins / len(seeds):.1%}, rounds {rounds / len(seeds):.1%}")


if __name__ == "__main__":
    number = int(sys.argv[1]) if sys.argv[1:] else 2000
    mirrors(number)
    never_worse(number)
    coverage()
