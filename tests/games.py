"""Small casts that many tests share."""

from scene import Scene, encounter

PLACES = {"ford": {"bank": "near", "ridge": "far"}}


def walker(name, life=10, **keys):
    """Every Trait is 4, with an axe and a spark."""
    traits = dict.fromkeys(("might", "swiftness", "endurance", "magic"), 4)
    arms = {"weapons": {"axe": {"trait": "might"}}, "powers": {"spark": {"range": "far"}}}
    return {"name": name, "life": life, **arms, **keys, "traits": traits | keys.get("traits", {})}


def sixes(number, of=4):
    return [6] * number + [1] * (of - number)


def pathwalker(ann=(), foe=(), rulings=None, **keys):
    """Ann against Foe, in Ann's turn."""
    party, foes = [walker("Ann", **dict(ann))], [walker("Foe", **dict(foe))]
    return Scene(encounter("pathwalker", party, foes, rulings, **keys), [6])


def fighter(name, **keys):
    """Control 5 and Reflex 3, Evasion 10, Serious 5 and Critical 10, with a sword."""
    sword = {"aspect": "control", "damage": "1d8", "type": "slashing", "cost": 2}
    sheet = {"name": name, "hp": 9, "evasion": 10, "weapons": {"sword": sword}, **keys}
    sheet["aspects"] = {"control": 5, "reflex": 3} | keys.get("aspects", {})
    return {key: value for key, value in sheet.items() if value is not None}


def aspect(party, foes, rulings=None, **keys):
    """Everyone acts in the order given, on initiative 12, 11, 10 and so on."""
    scene = Scene(encounter("aspect", party, foes, rulings, **keys))
    total = 12
    while scene.prompt:
        total = min(total, sum(scene.prompt.dice))
        scene.feed([total])
        total -= 1
    return scene


def budget(scene):
    """What is left of Ann's turn, as the screens word it."""
    state = scene.fight._session.live.state
    return state.rules.budget(state.cast[0])
