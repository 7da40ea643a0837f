"""How long a command takes to reach every screen. Run it with the Python that has the test extras.

A real server on loopback holds a fight of 30 combatants and 2,000 inputs, and ten screens follow
it. Each time runs from sending a command until the last of the ten has its result. The second
series is taken while both workers are kept busy with large odds.
"""

import json
import os
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path
from queue import Queue

import httpx

import fracas

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from serving import Server

INPUTS, COMMANDS = 2000, 200
SWORD = {"aspect": "control", "damage": "1d8", "cost": 2}
BLAST = SWORD | {"damage": "8d6", "area": "large", "resist": "reflex"}
SHEET = {"hp": 9000, "evasion": 9, "aspects": {"control": 5, "reflex": 3}}
ARMS = {"weapons": {"sword": SWORD}, "spells": {"blast": BLAST}}
SIDES = {"Party": [{"name": "Hero", "count": 8}], "Foes": [{"name": "Orc", "count": 22}]}


def next_line(view: dict, number: int) -> str:
    foe = "Orc 1" if view["actor"].startswith("Hero") else "Hero 1"
    return "next" if number % 2 else f"sword {foe}"


def prepare() -> None:
    sides = {side: [entry | SHEET | ARMS for entry in cast] for side, cast in SIDES.items()}
    fight = fracas.loads(json.dumps({"ruleset": "aspect", "sides": sides})).start(seed=1)
    for number in range(INPUTS):
        fight.do(next_line({"actor": fight.view().actor}, number))
    fracas.import_fight(fight.export("json"), name="long")


def follow(url: str, heard: Queue) -> None:
    try:
        with httpx.stream("GET", url, timeout=None, trust_env=False) as stream:
            for line in stream.iter_lines():
                if line.startswith('data: {"'):
                    heard.put(time.perf_counter())
    except httpx.HTTPError:
        return  # The server has stopped.


def measure(server: Server, screens: list[Queue]) -> str:
    picture, times = server.picture(1), []
    for number in range(COMMANDS):
        command = {"line": next_line(picture["view"], number), "version": picture["version"]}
        start = time.perf_counter()
        picture = server.api.post("/fights/1/commands", json=command).json()["picture"]
        times.append(max(screen.get(timeout=30) for screen in screens) - start)
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median * 1000:.0f} ms, 95th percentile {high * 1000:.0f} ms"


def keep_busy(server: Server, done: threading.Event) -> None:
    while not done.is_set():
        server.api.post("/fights/1/odds", json={"lines": ["Hero 1: blast Foes"]})


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        prepare()
        server = Server(home)
        try:
            api = f"{server.base}/api/v1"
            urls = [f"{api}/fights/1/events?token={server.url.rpartition('/')[2]}"]
            links = server.api.get("/fights/1/links").json()
            urls += [f"{api}/table/events?token={link['token']}" for link in links]
            screens = [Queue() for _ in urls]
            for url, heard in zip(urls, screens, strict=True):
                threading.Thread(target=follow, args=(url, heard), daemon=True).start()
                heard.get(timeout=30)
            print(f"{len(screens)} screens: {measure(server, screens)}")
            done = threading.Event()
            askers = [threading.Thread(target=keep_busy, args=(server, done)) for _ in range(2)]
            for asker in askers:
                asker.start()
            print(f"with slow odds running: {measure(server, screens)}")
            done.set()
            for asker in askers:
                asker.join()
        finally:
            server.stop()


if __name__ == "__main__":
    main()
