"""Long fights, large files and full shelves: how time, memory and disk grow with them."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fastapi.testclient import TestClient

import fracas
from fracas import rulesets
from fracas.api.links import gm_link
from fracas.files.examples import example
from fracas.files.rosters.writing import write_roster
from fracas.web.app import create_app
from fracas.web.state import ServerState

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


def kept(home, number):
    """The first time after the server starts, and the median of later times."""
    os.environ["FRACAS_HOME"] = str(home)
    text = example("mill-yard").read_text(encoding="utf-8")
    for folder in ("encounters", "sheets"):
        (home / folder).mkdir(parents=True)
    for n in range(number):
        (home / "encounters" / f"{n}.yaml").write_text(text, encoding="utf-8")
    sheets = "".join(f"- { {'name': f'Beast {n} of {number}', **SHEET} }\n" for n in range(number))
    (home / "sheets" / "pathwalker-bestiary.yaml").write_text(sheets)
    state = ServerState(ThreadPoolExecutor, ThreadPoolExecutor, None)
    client = TestClient(create_app(state), base_url="http://127.0.0.1/api/v1")
    client.headers["Authorization"] = f"Bearer {gm_link().token}"
    client.get("/examples")  # The home page asks for these too, however much is kept.
    names = (f"New {n}" for n in range(99))
    requests = {
        "list the encounters": lambda: client.get("/encounters"),
        "keep an encounter": lambda: client.post("/encounters", json={"text": text}),
        "keep a sheet": lambda: client.post(
            "/sheets/pathwalker/bestiary", json={"name": next(names), **SHEET}
        ),
    }
    for what, request in requests.items():
        first, later = (
            median_time(lambda ask=request: ask().raise_for_status(), runs) for runs in (1, 3)
        )
        print(f"{number:5,} kept  {what:20} {first * 1000:6,.0f} ms, then {later * 1000:,.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["FRACAS_HOME"] = name
        long_fight(Path(name))
        large_files(Path(name))
        for number in (300, 3000):
            kept(Path(name) / str(number), number)
