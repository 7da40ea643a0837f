"""The cast that Pathwalker's tests of turns share."""

from games import walker
from scene import Scene, encounter


def party(*flow, rulings=None, foes=1):
    players = [walker(name) for name in ("Ann", "Bo", "Cy")]
    return Scene(encounter("pathwalker", players, [walker("Foe", count=foes)], rulings), *flow)
