"""How long `fracas day` takes as it stands, for three shipped examples of each game.

python benchmarks/days.py [GAME...]
"""

import json
import subprocess
import sys

from simulation import checksum, timed

DAYS = {
    "pathwalker": ("toll-at-the-ford", "mill-yard", "winter-shrine"),
    "aspect": ("smugglers-quay", "ogres-larder", "last-ferry"),
    "axiom": ("toll-bridge", "bell-and-ember", "thorn-abbot"),
    "greytavern": ("guildhall", "last-word", "high-table"),
}

if __name__ == "__main__":
    for game in sys.argv[1:] or DAYS:
        files = [f"example:{name}" for name in DAYS[game]]
        line = [sys.executable, "-m", "fracas", "day", *files, "--json", "--seed=1", "--jobs=1"]
        seconds, done = timed(
            lambda line=line: subprocess.run(line, check=True, capture_output=True)
        )
        day = json.loads(done.stdout)
        print(f"{game:11} {seconds:5.1f} s  through {day['through']['rate']:.1%}  {checksum(day)}")
