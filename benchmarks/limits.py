"""Time and memory at the limits: each case is one whole command, in a process with caps.

    python benchmarks/limits.py [--cap SECONDS] [WORD ...]

It runs the cases whose names have all of the words. A checksum is of what the command printed.
The caps need Linux.
"""

import argparse
import hashlib
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import fracas
from fracas.engine import is_compiled

Data = dict[str, Any]
#: Gives one number of a sheet, from its usual value.
Vary = Callable[[int], int]

MOST_BYTES = 3 * 2**30
POWERS = (
    *("cinder dart", "bonfire", "warm cloak", "wall of coals", "smoke in the eyes", "peal"),
    *("marching tune", "true pitch", "sanctuary", "hush", "dirge", "knell", "shatter"),
    *("sap and moss", "barkskin", "wither", "bramble", "green canopy", "hardy root"),
)


class Case(NamedTuple):
    name: str
    #: What follows `fracas`. It runs in an empty folder, with the data folder `home` in it.
    command: str
    #: The text of each file to put there first.
    files: dict[str, str]


def speaker(vary: Vary) -> Data:
    kind = {"attempt": vary(8), "result": vary(5), "deflection": vary(7), "resistance": 1}
    return {
        "society": 3,
        "station": 2,
        "energies": {"all": vary(20)},
        "vitalities": {"all": vary(20)},
        "types": {"all": kind},
        "approaches": {"all": {"strike": 6, "effect": 3, "defense": 4, "prevention": 1}},
        "strings": {"jab": "piercing piercing reason"},
    }


def fighter(vary: Vary) -> Data:
    return {
        "hp": vary(6),
        "evasion": vary(10),
        "aspects": {"control": vary(5), "reflex": vary(3), "ingenuity": vary(5)},
        "weapons": {"axe": {"aspect": "control", "damage": f"1d{vary(8)}", "cost": 2}},
    }


def walker(vary: Vary) -> Data:
    traits = {trait: vary(4) for trait in ("might", "swiftness", "endurance", "magic")}
    return {"life": vary(8), "traits": traits, "weapons": {"axe": {"trait": "might"}}}


def adept(vary: Vary) -> Data:
    return {
        **{attribute: vary(3) for attribute in ("body", "speed", "wit")},
        "health": vary(10),
        "talents": {"hearthfire": vary(3), "bellsong": 3, "thornblood": 3},
        "weapons": {"axe": {"attribute": "body"}},
        "powers": ["cinder dart", "bonfire", "marching tune", "sap and moss"],
    }


SHEETS = {"greytavern": speaker, "aspect": fighter, "pathwalker": walker, "axiom": adept}


def fight(game: str, party: list[Data], foes: list[Data]) -> dict[str, str]:
    catalog = {"catalog": "emberwold"} if game == "axiom" else {}
    sides = {"Party": party, "Foes": foes}
    return {"fight.json": json.dumps({"ruleset": game, "sides": sides, **catalog})}


def mirror(game: str, sheet: Data, number: int) -> dict[str, str]:
    party, foes = ([{"name": name, "count": number // 2, **sheet}] for name in ("Hero", "Orc"))
    return fight(game, party, foes)


def motley(game: str, number: int) -> dict[str, str]:
    """Everyone has a name and a sheet of their own."""
    random = Random(1)
    party, foes = (
        [
            {"name": f"{name}{n}x", **SHEETS[game](lambda usual: usual + random.randint(-1, 2))}
            for n in range(number // 2)
        ]
        for name in ("Hero", "Orc")
    )
    return fight(game, party, foes)


def crowds() -> Iterator[Case]:
    commands = {
        "1 fight": "sim fight.json -n 1 --seed 1 --json",
        "10 fights": "sim fight.json -n 10 --seed 1 --jobs 1 --json",
        "first prompt": "play fight.json --seed 1",
        "auto": "play fight.json --seed 1 --auto",
    }
    for game, sheet in SHEETS.items():
        for number in (50, 500):
            casts = {"like": mirror(game, sheet(int), number), "unlike": motley(game, number)}
            for cast, files in casts.items():
                for what, command in commands.items():
                    yield Case(f"crowd {game} {number} {cast}, {what}", command, files)


def blaster(hp: int, damage: str) -> Data:
    blast = {"aspect": "ingenuity", "cost": 3, "range": "near", "area": "large", "resist": "reflex"}
    aspects = {"control": 5, "reflex": 2, "ingenuity": 5}
    spells = {"blast": blast | {"damage": damage}}
    return fighter(int) | {"hp": hp, "aspects": aspects, "spells": spells}


def exact() -> Iterator[Case]:
    solve = "sim fight.json --exact --json"
    for hp in (50, 500):
        yield Case(f"exact, Risk Dice, {hp} HP", solve, mirror("aspect", blaster(hp, "8d6"), 2))
    for life in (10, 100):
        files = mirror("pathwalker", walker(int) | {"life": life}, 2)
        yield Case(f"exact, healers, {life} Life", solve, files)
    for game, sheet in SHEETS.items():
        for number in (2, 50, 500):
            yield Case(f"exact, {game} {number}", solve, mirror(game, sheet(int), number))
    for dice in ("8d6", "20d6"):
        odds = "odds fight.json Hero blast Orc --tactics smart --json"
        yield Case(f"exact odds, Risk Dice, {dice}", odds, mirror("aspect", blaster(9, dice), 2))


def casters() -> Iterator[Case]:
    talents = dict.fromkeys(("hearthfire", "bellsong", "thornblood"), 4)
    sheet = {"body": 3, "speed": 3, "wit": 4, "talents": talents, "powers": POWERS}
    sheet["weapons"] = {"axe": {"attribute": "body"}}
    for number, runs in ((8, (100, 1000)), (80, (10,))):
        files = mirror("axiom", sheet, number)
        yield Case(f"casters {number}, first prompt", "play fight.json --seed 1", files)
        for fights in runs:
            command = f"sim fight.json -n {fights} --seed 1 --jobs 1 --tactics no-plan --json"
            yield Case(f"casters {number}, {fights} fights", command, files)
    for dice in ("3d6", "4d6", "8d6"):
        files = mirror("aspect", blaster(9, dice), 8)
        yield Case(f"Risk Dice {dice}, first prompt", "play fight.json --seed 1", files)


def junk() -> Iterator[Case]:
    top = "ruleset: pathwalker\nsides: {A: [{name: Al}], B: [{name: Bo}]}\n"
    for number in (40_000, 400_000):
        text = f"[{'1,' * number}]"
        yield Case(f"file, a list of {number:,}", "check a.yaml", {"a.yaml": text})
    for number in (7000, 70_000):
        text = top + "".join(f"k{n}: 1\n" for n in range(number))
        yield Case(f"file, {number:,} unknown keys", "check a.yaml", {"a.yaml": text})


def cases() -> Iterator[Case]:
    yield Case("start-up, first prompt", "play fight.json --seed 1", mirror("axiom", adept(int), 2))
    yield from crowds()
    yield from exact()
    yield from casters()
    yield from junk()


def measure(case: Case, seconds: int) -> str:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile() as out:
        folder = Path(name)
        for path, text in case.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        process = subprocess.Popen(
            [sys.executable, "-m", "fracas", *case.command.split()],
            cwd=folder,
            env=os.environ | {"FRACAS_HOME": str(folder / "home")},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            preexec_fn=cap,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        printed = out.read()
    if process.returncode < 0:
        result = "stopped at the cap"
    elif process.returncode:
        result = printed.decode().strip().rpartition("\n")[2][:60]
    else:
        result = hashlib.sha256(printed).hexdigest()[:8]
    used = usage.ru_utime + usage.ru_stime
    return f"{case.name:46} {used:6.1f} s {usage.ru_maxrss / 1024:6,.0f} MB  {result}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="*")
    parser.add_argument("--cap", type=int, default=120, help="CPU seconds for each case")
    asked = parser.parse_args()
    mode = "compiled" if is_compiled() else "pure Python"
    print(f"Fracas {fracas.__version__}, {mode}, Python {platform.python_version()}; CPU seconds")
    for each in cases():
        if set(asked.words) <= set(each.name.replace(",", "").split()):
            print(measure(each, asked.cap), flush=True)
