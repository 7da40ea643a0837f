"""Kill Fracas at random moments, and see that whatever it showed as done is still there.

python tests/kills.py [KILLS OF EACH]
"""

import itertools
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import campaigning
import httpx
from serving import Server

import fracas
from fracas.api import links
from fracas.store.folder import size_of

numbers = itertools.count()


def in_the_terminal(home, delay, shown):
    line = [sys.executable, "-m", "fracas", "resume", "killed", "--json"]
    with subprocess.Popen(
        line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        process.stdout.readline()
        threading.Timer(delay, process.kill).start()
        with suppress(OSError, ValueError):
            while True:
                process.stdin.write(f"note mark {next(numbers)}\n".encode())
                shown.append(json.loads(process.stdout.readline())["log"][0]["text"])


def in_the_server(home, delay, shown):
    server = Server(home)
    version = server.picture(1)["version"]
    threading.Timer(delay, server.process.kill).start()
    with suppress(httpx.TransportError):
        while True:
            command = {"line": f"note mark {next(numbers)}", "version": version}
            done = server.api.post("/fights/1/commands", json=command).json()
            shown.append(done["told"][0]["text"])
            version = done["picture"]["version"]
    server.stop()


def kill(how, home, times, seed=1):
    """What happened, counted. Raises if anything was lost. FRACAS_HOME must be `home`."""
    fracas.load("example:guildhall").start(save="killed", seed=1)
    random, shown, found = Random(seed), [], Counter()
    for _ in range(times):
        how(home, random.uniform(0.02, 0.3), shown)
        found["in the middle of a write"] += bool(size_of(home / "fights.sqlite3-wal"))
        kept = [line.text for line in fracas.resume("killed").log() if line.kind == "Noted"]
        assert kept[: len(shown)] == shown
        assert len(kept) <= len(shown) + 1
        found["saved but not yet shown"] += len(kept) - len(shown)
        shown[:] = kept
        with closing(sqlite3.connect(home / "fights.sqlite3")) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert not list(home.glob("*damaged*"))
    return found | Counter(kills=times, inputs=len(shown))


def next_step(campaign):
    """Each changes the party in a way that shows. Which comes next hangs only on what is saved."""
    view = campaign.view()
    number = len(view.fights)
    if view.fighting:
        line = "end" if view.version > 1 else f"set Asha life={number % 9 + 1}"
        campaign.now().do(line)
    elif not view.between:
        campaign.keep_foe("Wolf", name=f"Fang {number}x") if number % 2 else campaign.go_on()
    elif view.version == 1:
        campaign.do("rest")
    elif view.version == 2:
        campaign.do("absent Bo" if view.characters[1].attendance == "present" else "present Bo")
    else:
        campaign.start(campaigning.encounter("Next"), seed=number)


def standing(campaign):
    view = campaign.view()
    party = [(who.name, who.attendance, dict(who.tracks)) for who in view.characters]
    return json.dumps([len(view.fights), view.between, view.version, party])


def step_until_killed():
    campaign = fracas.open_campaign("killed")
    while True:
        print(standing(campaign), flush=True)
        next_step(campaign)


def kill_between_fights(home, times, seed=1):
    """The party is as the last step left it, or as the one under way would have."""
    campaign, random, found = campaigning.begun("killed"), Random(seed), Counter()
    link = links.seat_link(campaign.now(), ["Asha"])
    line = [sys.executable, "-c", "import kills; kills.step_until_killed()"]
    for _ in range(times):
        with subprocess.Popen(line, cwd=Path(__file__).parent, stdout=subprocess.PIPE) as process:
            first = process.stdout.readline()
            threading.Timer(random.uniform(0.02, 0.3), process.kill).start()
            shown = [own for own in (first, *process.stdout) if own.endswith(b"\n")]
        if (now := standing(campaign)) != (last := shown[-1].decode().strip()):
            found["saved but not yet shown"] += 1
            campaign.undo()
            assert json.loads(standing(campaign))[::3] == json.loads(last)[::3]
            campaign.redo()
            assert json.loads(standing(campaign))[::3] == json.loads(now)[::3]
        assert links.find(link.token).fight == campaign.view().now
        assert len(fracas.fights()) == len(campaign.view().fights)
        found += Counter(kills=1, steps=len(shown) - 1)
    assert not list(home.glob("*damaged*"))
    for copy in fracas.dated_copies():
        fracas.restore_copy(copy.id)
    return found


if __name__ == "__main__":
    kills = int([*sys.argv, 100][1])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FRACAS_HOME"] = folder
        print("between fights", dict(kill_between_fights(Path(folder), kills)), flush=True)
    for way in (in_the_terminal, in_the_server):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["FRACAS_HOME"] = folder
            print(way.__name__, dict(kill(way, Path(folder), kills)), flush=True)
