"""The cast that Grey Tavern's tests share."""

from scene import Scene, encounter

from fracas.engine.models.keys import merged


def speaker(name, /, **keys):
    """d20 + 5 against 12. A hit is 7 less 3, and costs 4; being acted on costs nothing."""
    sheet = {
        "name": name,
        "society": 3,
        "station": 4,
        "energies": {"all": 20},
        "vitalities": {"all": 30},
        "types": {"all": {"attempt": 3, "result": 4, "deflection": 8, "resistance": 2}},
        "approaches": {"all": {"strike": 2, "effect": 3, "defense": 4, "prevention": 1}},
    }
    return merged(sheet, keys)


def duel(ann=(), foe=(), rulings=None, **keys):
    cast = [speaker("Ann", **dict(ann)), speaker("Bo")], [speaker("Foe", **dict(foe))]
    return Scene(encounter("greytavern", *cast, rulings, **keys), [20], [10], [1])


def lost(scene, name="Foe"):
    who = scene[name]
    return {t: who.full[t] - value for t, value in who.tracks.items() if value < who.full[t]}


def skilled(attempt):
    return {"types": {"all": {"attempt": attempt}}}
