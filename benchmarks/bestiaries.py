"""How strong each shipped foe is: how many of it are an even match for an example party.

python benchmarks/bestiaries.py [GAME...] [--fights N]
"""

import argparse
import json
import time

import fracas
from fracas.api.bestiaries import foes
from fracas.api.games import example_text
from fracas.files.documents import parse_document

#: Each has a party of four. The foes start where its first enemy does.
EXAMPLES = {
    "pathwalker": "mill-yard",
    "aspect": "smugglers-quay",
    "greytavern": "guildhall",
    "axiom": "docking-ring",
}
#: By rank, where the search starts.
USUAL = {1: 24, 2: 11, 3: 7, 4: 5, 5: 3, 6: 2, 7: 1}
MOST = 60


def against(game, mix, fights):
    data = parse_document(example_text(EXAMPLES[game]), "example").data
    side, enemies = list(data["sides"].items())[1]
    at = {"at": enemies[0]["at"]} if "at" in enemies[0] else {}
    data["sides"][side] = [{"use": name, "count": count, **at} for name, count in mix.items()]
    encounter = fracas.loads(json.dumps(data | {"include": "bestiary"}))
    return encounter.simulate(fights, seed=1, tactics="no plan")


def even_match(game, foe, fights):
    """The count at which the party wins half, between the two whole ones around it; and the runs.

    It is 1 for a foe that wins half or more alone.
    """
    runs, count = {}, USUAL[foe.rank]
    while count not in runs:
        runs[count] = against(game, {foe.name: count}, fights)
        step = max(1, count // 5)
        count = min(MOST, count + step) if runs[count].win.rate > 0.5 else max(1, count - step)
        if len({run.win.rate > 0.5 for run in runs.values()}) == 2:
            low = max(own for own, run in runs.items() if run.win.rate > 0.5)
            high = min(own for own, run in runs.items() if run.win.rate <= 0.5)
            above, below = runs[low].win.rate, runs[high].win.rate
            return low + (high - low) * (above - 0.5) / (above - below), runs
    return count, runs


def unused(foe, runs):
    """What its sheet names, and `smart` never took."""
    everyone = (own for run in runs.values() for own in run.combatants.items())
    used = {action for name, own in everyone if name.startswith(foe.name) for action in own.used}
    keys = ("weapons", "powers", "spells", "perks", "strings", "items", "maneuvers")
    return [name for key in keys for name in foe.sheet.get(key, ()) if name not in used]


def show_mixes(game, fights):
    """Each boss with followers; and the steps by which the weakest foe makes a fight harder."""
    first = {foe.rank: foe.name for foe in reversed(foes(game))}
    for boss in (foe.name for foe in foes(game) if foe.role == "boss"):
        win = against(game, {boss: 1, first[3]: 2}, fights).win.rate
        print(f"{game:10} {boss} and 2 x {first[3]}: party wins {win:.0%}")
    wins, mix = [], {first[5]: 2}
    while not wins or wins[-1] > 0.2:
        wins.append(against(game, mix, fights).win.rate)
        mix[first[1]] = len(wins)
    steps = ", ".join(f"{win:.0%}" for win in wins)
    print(f"{game:10} 2 x {first[5]} and 0, 1, 2... x {first[1]}: party wins {steps}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(EXAMPLES))
    parser.add_argument("--fights", type=int, default=100)
    parser.add_argument("--only", default="", help="Names, with commas.")
    options = parser.parse_args()
    for game in options.games:
        for foe in foes(game):
            if options.only and foe.name not in options.only.split(","):
                continue
            start = time.process_time()
            count, runs = even_match(game, foe, options.fights)
            each = (time.process_time() - start) * 1000 / options.fights / len(runs)
            wins = ", ".join(f"{own}: {run.win.rate:.0%}" for own, run in sorted(runs.items()))
            print(
                f"{game:10} {foe.name:20} rank {foe.rank}  even at {count:4.1f}  "
                f"draws {max(run.draws.rate for run in runs.values()):3.0%}  "
                f"rounds {max(run.rounds.mean for run in runs.values()):4.1f}  "
                f"{each:3.0f} ms  party wins {wins}  unused: {', '.join(unused(foe, runs))}",
                flush=True,
            )
        if not options.only:
            show_mixes(game, options.fights)


if __name__ == "__main__":
    main()
