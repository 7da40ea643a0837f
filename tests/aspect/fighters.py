"""The casts that the d4 system's tests share."""

from games import PLACES, aspect, fighter


def duel(ann=(), foe=(), rulings=None):
    return aspect([fighter("Ann", **dict(ann))], [fighter("Foe", **dict(foe))], rulings)


def lost(scene, name="Foe"):
    return 9 - scene[name].tracks["hp"]


def four(rulings=None, at="ford", **keys):
    foes = [fighter("Foe", at=at), fighter("Imp", at=at)]
    return aspect([fighter("Ann", **keys), fighter("Bo")], foes, rulings, places=PLACES)


def load(scene, name="Ann"):
    return scene[name].tracks["load"]


def d4s(scene, line):
    number = scene.open(line).prompt.dice.count(4)
    scene.answer([1] * len(scene.prompt.dice))
    return number
