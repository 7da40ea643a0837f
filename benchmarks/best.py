"""How far `smart` is from `best` in small fights, and the largest fights that can be solved.

python benchmarks/best.py [SECONDS]

Each kind of fight grows until solving it takes more than SECONDS, 60 unless given. With 0, only
the gaps are measured.
"""

import sys
import time
from itertools import count

import fracas
from fracas.engine import is_compiled

PATHWALKER = """
ruleset: pathwalker
sides:
  Party:
    - {name: Ann, life: SIZE, traits: {might: 5, endurance: 4}, weapons: {axe: {trait: might}}}
  Foes:
    - {name: Bo, life: SIZE, traits: {might: 6, swiftness: 3}, weapons: {sabre: {trait: might}}}
"""
ASPECT = """
ruleset: aspect
sides:
  Party:
    - {name: Ann, hp: SIZE, evasion: 14, aspects: {finesse: 6, reflex: 4},
       weapons: {rapier: {aspect: finesse, damage: 1d6, cost: 2}}}
  Foes:
    - {name: Bo, hp: SIZE, evasion: 11, armor: 4, aspects: {control: 6, reflex: 2},
       weapons: {poleaxe: {aspect: control, damage: 2d6, cost: 3}}}
"""
AXIOM = """
ruleset: axiom
catalog: {traditions: {arcane: {attribute: wit, category: force, save: speed}}}
sides:
  Party:
    - {name: Ann, body: 2, speed: 3, wit: 3, health: SIZE, talents: {arcane: 2},
       powers: {bolt: {tradition: arcane, effect: attack, range: near}}}
  Foes:
    - {name: Bo, body: 2, speed: 3, wit: 2, health: SIZE, talents: {strike: 2},
       weapons: {knife: {attribute: speed}}}
"""
GREY_TAVERN = """
ruleset: greytavern
sides:
  Party:
    - {name: Ann, society: 2, station: 2, energies: {all: 0, wit: SIZE}, vitalities: {all: 4},
       types: {all: {attempt: 3, result: 3, deflection: 7, resistance: 0}, reason: {attempt: 6}},
       approaches: {all: {strike: 2, effect: 1, defense: 4, prevention: 0}}}
  Foes:
    - {name: Bo, society: 2, station: 2, energies: {all: 0, will: SIZE}, vitalities: {all: 4},
       types: {all: {attempt: 3, result: 3, deflection: 7, resistance: 0}, assault: {attempt: 8}},
       approaches: {all: {strike: 2, effect: 1, defense: 4, prevention: 0}}}
"""
PLAIN = {"overexert": "no"}
TWO_FOES = PATHWALKER.replace("Bo, life: SIZE", "Bo, count: 2, life: 1")
SPARE_LOAD = """
ruleset: aspect
sides:
  Party:
    - {name: Ann, hp: SIZE, evasion: 8, aspects: {finesse: 3},
       weapons: {rapier: {aspect: finesse, damage: 1d6, cost: 2}}}
  Foes:
    - {name: Bo, hp: SIZE, evasion: 7, aspects: {control: 3},
       weapons: {axe: {aspect: control, damage: 1d8, cost: 3}}}
"""
OPEN_GROUND = """
ruleset: aspect
places: {ridge: {field: far}}
sides:
  Party:
    - {name: Ann, at: ridge, hp: SIZE, evasion: 7, aspects: {finesse: 3},
       weapons: {bow: {aspect: finesse, damage: 1d8, cost: 2, range: far}}}
  Foes:
    - {name: Bo, at: field, hp: SIZE, evasion: 7, aspects: {control: 3},
       weapons: {axe: {aspect: control, damage: 2d6, cost: 3}}}
"""
#: The encounter, the answers that are fixed, and the SIZE at which the gap is measured.
FIGHTS = {
    "Pathwalker, no healing": (PATHWALKER.replace("Ann,", "Ann, path_die: none,"), PLAIN, 3),
    "Pathwalker, healing": (PATHWALKER, PLAIN, 3),
    "Pathwalker, Overexertion": (PATHWALKER, {"damage": "all"}, 2),
    "Pathwalker, against two": (TWO_FOES, {**PLAIN, "damage": "all"}, 3),
    "d4 system": (ASPECT, {}, 3),
    "d4 system, Load to spare": (SPARE_LOAD, {}, 3),
    "d4 system, open ground": (OPEN_GROUND, {}, 1),
    "Axiom": (AXIOM, {}, 3),
    "Grey Tavern": (GREY_TAVERN, {}, 8),
}


def sized(text: str, size: int) -> fracas.Encounter:
    return fracas.loads(text.replace("SIZE", str(size)))


def differences(best: fracas.Simulation, smart: fracas.Simulation, side: str) -> str:
    """What the side's best play uses most and least, beside `smart`, in one fight."""
    more: dict[str, float] = {}
    for sign, result in ((1, best), (-1, smart)):
        for own in (own for own in result.combatants.values() if own.side == side):
            for name, uses in own.used.items():
                more[name] = more.get(name, 0) + sign * uses.mean
    ranked = sorted(more, key=lambda name: -abs(more[name]))[:3]
    return ", ".join(f"{name} {more[name]:+.2f}" for name in ranked if abs(more[name]) >= 0.005)


def gaps() -> None:
    print("The party's wins at best play, and the points that a side loses by smart against best")
    for name, (text, choose, size) in FIGHTS.items():
        encounter = sized(text, size)
        best = encounter.solve(tactics="best", choose=choose)
        print(f"  {name:26}{best.win.rate:7.2%}")
        for side in encounter.sides:
            smart = encounter.solve(tactics={"*": "best", side: "smart"}, choose=choose)
            lost = 100 * abs(best.win.rate - smart.win.rate)
            print(f"    {side:24}{lost:6.2f}   {differences(best, smart, side)}", flush=True)


def largest(seconds: float) -> None:
    print(f"The most health that is solved in {seconds:g} s, with --effort 10")
    for name, (text, choose, size) in FIGHTS.items():
        solved = "none"
        for step in count():
            health, start = max(size + step, round(size * 1.35**step)), time.process_time()
            try:
                sized(text, health).solve(tactics="best", choose=choose, effort=10)
            except fracas.TooLargeError:
                break
            took = time.process_time() - start
            if took <= seconds:
                solved = f"{health:4} in {took:.1f} s"
            # A step takes about twice as long as the last.
            if 1.5 * took > seconds:
                break
        print(f"  {name:26}{solved}", flush=True)


if __name__ == "__main__":
    print("Compiled" if is_compiled() else "Pure Python")
    gaps()
    if limit := float(sys.argv[1]) if sys.argv[1:] else 60:
        largest(limit)
