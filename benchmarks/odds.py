"""How long exact odds and a plain roll take. Run it with the Python that has Fracas installed.

Each figure is the median of five runs, each in a new process, so that no distribution is cached.
For odds, importing and loading the encounter are left out. The checksum is of the odds' JSON.
"""

import hashlib
import json
import platform
import statistics
import subprocess
import sys
import time
from functools import partial

RUNS = 5


def duel(ruleset: str, sheet: dict) -> dict:
    return {"ruleset": ruleset, "sides": {side: [{"name": side, **sheet}] for side in "AB"}}


TRAITS = dict.fromkeys(("might", "swiftness", "endurance", "magic"), 10)
TEN_DICE = duel("pathwalker", {"life": 12, "traits": TRAITS, "weapons": {"it": {"trait": "might"}}})
SWORD = {"aspect": "control", "damage": "2d8", "cost": 2}
SWORDS = duel(
    "aspect", {"hp": 8, "evasion": 20, "aspects": {"control": 10}, "weapons": {"it": SWORD}}
)
BLAST = {"aspect": "ingenuity", "damage": "8d6", "type": "fire", "cost": 3}
CASTER = {
    "name": "A",
    "hp": 4,
    "evasion": 10,
    "aspects": {"ingenuity": 5},
    "spells": {"it": BLAST | {"area": "large", "resist": "reflex"}},
}
CROWD = [
    {
        "name": f"Target {n}",
        "hp": 3 + n % 7,
        "evasion": 10,
        "armor": n % 4,
        "aspects": {"reflex": 1 + n % 8, "fortitude": n % 5},
        "resists": ["fire"] if n % 3 == 0 else [],
    }
    for n in range(30)
]
AREA = {"ruleset": "aspect", "sides": {"A": [CASTER], "B": CROWD}}

BURST = {"tradition": "art", "effect": "attack", "area": "small", "condition": "prone"}
ADEPT = {
    "name": "A",
    "body": 2,
    "speed": 2,
    "wit": 6,
    "talents": {"art": 6},
    "powers": {"it": BURST},
}
HOST = [
    {"name": f"Target {n}", "body": 1 + n % 5, "speed": 1 + n % 6, "wit": 3, "health": 4 + n}
    for n in range(30)
]
HOST[15] |= {
    "talents": {"art": 3},
    "powers": {"shield": {"tradition": "art", "effect": "absorption"}},
}
HOSTS = {
    "ruleset": "axiom",
    "catalog": {"traditions": {"art": {"attribute": "wit", "category": "force"}}},
    "sides": {"A": [ADEPT], "B": HOST},
}

#: An encounter in which A uses `it` on side B, and the answers.
CASES = {
    "Pathwalker, 10 dice, Dodge then Endure": (TEN_DICE, {}),
    "Pathwalker, 10 dice, Counter chain": (TEN_DICE, {"defense": "counter"}),
    "d4 system, 10d4 + 2d8": (SWORDS, {}),
    "d4 system, 8d6 on 30 targets": (AREA, {}),
    "d4 system, 8d6 on 30 targets, highest die risked": (AREA, {"risk": "highest"}),
    "Axiom, 12 dice and a condition on 30 targets, one of whom can absorb": (HOSTS, {}),
}
#: Tables of 10 by 10: an example, an action in it, and what is varied.
TABLES = {
    "Pathwalker, table of 10 by 10": (
        "toll-at-the-ford",
        ("Brann", "axe", "Raider 1"),
        ("Brann.might=1..10", "Raider.swiftness=1..10"),
    ),
    "d4 system, table of 10 by 10": (
        "first-blood",
        ("Pell", "rapier", "Dame Orsolya"),
        ("Pell.finesse=1..10", "Dame Orsolya.evasion=8..17"),
    ),
    "Axiom, table of 10 by 10": (
        "toll-bridge",
        ("Corm", "sword", "Reaver 1"),
        ("Corm.body=1..10", "Reaver.speed=1..10"),
    ),
    "Grey Tavern, table of 10 by 10": (
        "last-word",
        ("Tamsin", "rebuttal", "Beadle"),
        ("Tamsin.reason.attempt=1..10", "Beadle.types.all.deflection=5..14"),
    ),
}


def once(case: str) -> None:
    import fracas

    if case in TABLES:
        example, action, vary = TABLES[case]
        encounter, key = fracas.load(f"example:{example}"), "cells"
        work = partial(encounter.odds_table, *action, vary=vary, overrule=True)
    else:
        data, choose = CASES[case]
        encounter, key = fracas.loads(json.dumps(data)), "after"
        work = partial(encounter.odds, "A", "it", "B", choose=choose)
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    text = json.dumps(result.to_json()[key], sort_keys=True)
    print(seconds, hashlib.sha256(text.encode()).hexdigest()[:8])


def run(*args: str) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *args], capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}")
    for case in (*CASES, *TABLES):
        results = [run(__file__, case)[1].split() for _ in range(RUNS)]
        median = statistics.median(float(seconds) for seconds, _ in results)
        (checksum,) = {checksum for _, checksum in results}
        print(f"{median * 1000:8.1f} ms  {checksum}  {case}")
    median = statistics.median(run("-m", "fracas", "roll", "d20")[0] for _ in range(RUNS))
    print(f"{median * 1000:8.1f} ms            fracas roll d20, start-up included")


if __name__ == "__main__":
    once(sys.argv[1]) if sys.argv[1:] else main()
