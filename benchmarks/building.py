"""How near `fracas build` comes to its target in each game, and how long it takes.

python benchmarks/building.py [SEED] [EXAMPLE[=RATE,RATE]...]

Each encounter is built for an example's party of four, from the game's bestiary. Its text is then
simulated as plain `fracas sim` would, on another seed. All is done in one process.
"""

import gc
import sys
import time

import fracas
from fracas.api.building.staging import in_words

PARTIES = ("mill-yard", "smugglers-quay", "docking-ring", "guildhall")
TARGETS = "0.4,0.8"


def main(seed: str = "100", *cases: str) -> None:
    gc.set_threshold(100_000)  # As in a worker.
    print(f"{'Party':16} Target  Built   Sim  Error  Seconds  Foes")
    for case in cases or PARTIES:
        name, _, targets = case.partition("=")
        for target in map(float, (targets or TARGETS).split(",")):
            start = time.process_time()
            built = fracas.build_encounter(f"example:{name}", win=target, seed=int(seed))
            seconds = time.process_time() - start
            again = fracas.loads(built.text).simulate(seed=int(seed) + 1).win.rate
            print(
                f"{name:16} {target:6.0%} {built.win.rate:6.1%} {again:5.1%}",
                f"{100 * (again - target):+6.1f} {seconds:8.0f} ",
                in_words(built.foes) + ("" if built.reached else " (not reached)"),
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
