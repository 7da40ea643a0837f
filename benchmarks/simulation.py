"""How fast Fracas simulates. Run it with the Python that has Fracas and `d20` installed.

    python benchmarks/simulation.py [mirror] [smart] [exact] [memory] [scale]

A checksum is of the results, and is the same compiled and uncompiled.
"""

import hashlib
import json
import os
import platform
import random
import statistics
import subprocess
import sys
from pathlib import Path

import fracas
from fracas.engine import is_compiled

ENCOUNTERS = Path(__file__).parent.parent / "tests" / "encounters"
MIRROR = ENCOUNTERS / "aspect-mirror.yaml"
FOURS = ("mill-yard", "smugglers-quay", "docking-ring", "guildhall")


def checksum(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]


def timed(work):
    """In processor seconds, with those of its commands, since the clock hangs on other programs."""
    start = sum(os.times()[:4])
    result = work()
    return sum(os.times()[:4]) - start, result


def plain_fight(roll) -> tuple[int, int]:
    """The mirror fight and nothing else: the winning side, and the rounds."""
    hp = [6] * 8
    order = sorted(range(8), key=lambda _: (roll("3d4").total, random.random()), reverse=True)
    rounds = 0
    while True:
        rounds += 1
        for who in order:
            enemies = range(4, 8) if who < 4 else range(4)
            for dice in ("5d4+1d8", "4d4+1d8", "2d4+1d8") if hp[who] > 0 else ():
                target = next(enemy for enemy in enemies if hp[enemy] > 0)
                raw = roll(dice).total - 12
                hp[target] -= 0 if raw <= 0 else 3 if raw >= 18 else 2 if raw >= 9 else 1
                if hp[enemies[-1]] <= 0:
                    return who // 4, rounds


def mirror() -> None:
    """Five turns about, so that both meet the same load on the machine. The medians count."""
    import d20

    encounter, ours, theirs = fracas.load(MIRROR), [], []
    for _ in range(5):
        random.seed(1)
        seconds, plain = timed(lambda: [plain_fight(d20.roll) for _ in range(1000)])
        theirs.append(1000 / seconds)
        seconds, result = timed(lambda: encounter.simulate(5000, seed=1, tactics="simple"))
        ours.append(5000 / seconds)
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    red, rounds = sum(side == 0 for side, _ in plain) / 1000, sum(n for _, n in plain) / 1000
    print(
        f"d20 loop  {theirs:6,.0f} fights/s  Red {red:.1%}  {rounds:.2f} rounds  {checksum(plain)}"
    )
    print(
        f"Fracas    {ours:6,.0f} fights/s  Red {result.win.rate:.1%}  "
        f"{result.rounds.mean:.2f} rounds  {checksum(result.to_json())}  {ours / theirs:.1f} times"
    )


def command(*args: str) -> dict:
    line = [sys.executable, "-m", "fracas", "sim", "--json", *args]
    return json.loads(subprocess.run(line, check=True, capture_output=True).stdout)


def smart() -> None:
    """The whole command, from the start of Python."""
    for name in FOURS:
        args = (f"example:{name}", "-n", "10000", "--seed", "1", "--jobs", "1")
        seconds, result = timed(lambda args=args: command(*args))
        print(f"{name:15} 10,000 smart fights  {seconds:5.1f} s  {checksum(result)}")


def exact() -> None:
    duel = fracas.load(ENCOUNTERS / "pathwalker-duel.yaml")
    for tactics in ("simple", "smart"):
        seconds, result = timed(lambda tactics=tactics: duel.solve(tactics=tactics))
        print(f"exact duel, {tactics:6}  {seconds:.2f} s  Party {result.win.rate:.12f}")


def memory() -> None:
    """The peak size of a new process, as Linux tells it."""
    code = (
        "import fracas, sys;"
        "fracas.load('example:docking-ring')"
        ".simulate(int(sys.argv[1]), seed=1, tactics='no plan');"
        "print(open('/proc/self/status').read().partition('VmHWM:')[2].split()[0])"
    )
    for fights in (1000, 10_000, 40_000):
        done = subprocess.run([sys.executable, "-c", code, str(fights)], capture_output=True)
        print(f"{fights:6,} smart fights  {int(done.stdout) / 1024:.0f} MB")


def scale() -> None:
    for tactics in ("simple", "no plan"):
        for count, fights in ((4, 3000), (40, 300)):
            encounter = fracas.load(MIRROR).changed(f"Red.count={count}", f"Blue.count={count}")
            seconds, result = timed(
                lambda e=encounter, n=fights, t=tactics: e.simulate(n, seed=1, tactics=t)
            )
            used = (mean for own in result.combatants.values() for mean in own.used.values())
            actions = fights * sum(mean.mean for mean in used)
            print(f"{tactics:6} {count:2} a side  {seconds / actions * 1e6:5.1f} µs an action")


if __name__ == "__main__":
    mode = "compiled" if is_compiled() else "pure Python"
    print(f"Fracas {fracas.__version__}, {mode}, Python {platform.python_version()}")
    parts = {part.__name__: part for part in (mirror, smart, exact, memory, scale)}
    for name in sys.argv[1:] or parts:
        parts[name]()
