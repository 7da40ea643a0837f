"""Long fights and large files: whether time, memory and disk grow in line with them."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import fracas
from fracas import rulesets
from fracas.files.rosters.writing import write_roster

SHEET = {
    "life": 7,
    "traits": {"might": 4, "swiftness": 3, "endurance": 3},
    "weapons": {"axe": {"trait": "might", "range": "close"}},
}


def median_time(work, runs=5):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def long_fight(home):
    """Attacks, answers, heals and turns, among eight who have too much health to fall."""
    encounter = fracas.load("example:mill-yard").changed("Party.life=10000", "Bailiffs.life=10000")
    fight = encounter.start(save="long", seed=1)
    resume = [sys.executable, "-m", "fracas", "resume", "long"]
    for inputs in (1000, 10_000):
        while fight.version <= inputs:
            attacks = (a for a in fight.actions() if a.purpose == "attack" and a.targets)
            if prompt := fight.view().prompt:
                fight.do(prompt.options[0])
            else:
                fight.do(next((f"{a.name} {a.targets[0]}" for a in attacks), "next"))
        size = (home / "fights.sqlite3").stat().st_size
        opened = median_time(lambda: fracas.resume("long").view())
        whole = median_time(
            lambda: subprocess.run(resume, input=b"", capture_output=True, check=True)
        )
        undo = median_time(lambda: fight.do("undo"), runs=21)
        print(
            f"{inputs:6,} inputs  {size / 1e6:5.1f} MB  resume {opened * 1000:3.0f} ms, "
            f"as a command {whole:.2f} s  undo {undo * 1000:.1f} ms"
        )


def large_files(folder):
    rules = rulesets.find("pathwalker")
    for format in ("yaml", "csv", "xlsx"):
        for number in (30, 300, 3000):
            sheets = [{"name": f"Beast {n}", **SHEET} for n in range(number)]
            if format == "yaml":
                content = "".join(f"- {sheet}\n" for sheet in sheets).encode()
            else:
                content = write_roster(rules, sheets, format)
            (folder / f"beasts.{format}").write_bytes(content)
            file = folder / "fight.yaml"
            sides = "sides: {A: [Beast 1], B: [Beast 2 x4]}"
            file.write_text(f"ruleset: pathwalker\ninclude: beasts.{format}\n{sides}")
            seconds = median_time(lambda file=file: fracas.load(file), runs=3)
            tracemalloc.start()
            fracas.load(file)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{format:4} {number:5,} sheets  {seconds * 1000:6,.0f} ms  {peak / 1e6:5.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["FRACAS_HOME"] = name
        long_fight(Path(name))
        large_files(Path(name))
