"""A small Axiom cast. A pool is scripted as its successes and its Wild Die."""

from scene import Scene, encounter

ART = {"attribute": "wit", "category": "force", "damage_type": "fire"}
BOLT = {"effect": "attack"}
BURST = {"effect": "attack", "area": "small"}
#: Reading an encounter is half the time of a test, and no fight changes the one it starts from.
_LOADED = {}


def adept(name, powers=(), **keys):
    """Powers roll 6 dice; the club and every Save roll 3. Defense is 2, and Health 30."""
    sheet = {"name": name, "body": 3, "speed": 3, "wit": 3, "health": 30, **keys}
    sheet["talents"] = {"art": 3} | keys.get("talents", {})
    sheet["weapons"] = {"club": {"attribute": "body"}} | keys.get("weapons", {})
    sheet["powers"] = {key: {"tradition": "art"} | power for key, power in dict(powers).items()}
    return {key: value for key, value in sheet.items() if value is not None}


def load(power=BOLT, ann=(), foe=(), *, bo=(), imp=(), art=(), rulings=None, catalog=(), **keys):
    """Ann, whose power is `it`, and Bo; against Foe and Imp."""
    ann = dict(ann)
    party = [adept("Ann", {"it": power} | ann.pop("powers", {}), **ann), adept("Bo", **dict(bo))]
    foes = [adept("Foe", **dict(foe)), adept("Imp", **dict(imp))]
    tradition = {key: value for key, value in (ART | dict(art)).items() if value is not None}
    catalog = {"traditions": {"art": tradition}, **dict(catalog)}
    return encounter("axiom", party, foes, rulings, catalog=catalog, **keys)


def axiom(*args, **keys):
    """The same, in that order, in Ann's Turn."""
    key = repr((args, keys))
    if key not in _LOADED:
        _LOADED[key] = load(*args, **keys)
    return Scene(_LOADED[key], 4, 3, 2, 1)


def roll(successes, wild=3, of=6):
    """Faces that give so many successes, the Wild Die's part included."""
    others = successes - {6: 2, 5: 1, 1: -1}.get(wild, 0)
    return [wild, *[5] * others, *[2] * (of - 1 - others)]


def lost(scene, name="Foe"):
    return scene[name].full["health"] - scene[name].tracks["health"]


def again(scene, turns=4):
    for _ in range(turns):
        scene.do("next")
    return scene


def pool(scene, line, *script):
    """The roll that a line leads to, as in `3d6 with Advantage`. It is then rolled, and fails."""
    prompt = scene.open(line, *script).prompt
    scene.answer([2] * len(prompt.dice))
    return prompt.text.removeprefix("Roll ").split(" (")[0]


def inside(scene):
    """Those in the zone that `it` has raised."""
    return [name for name in scene.order if "in it" in scene[name].remark]
