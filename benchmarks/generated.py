"""Varied encounters from a seed: each game in five shapes, with enemies of about the right size."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

import fracas

Sheet = dict[str, Any]
SHAPES = ("ranged against melee", "healers", "one against many", "open ground", "goals")
ROLES = ("fighter", "brute", "shooter", "healer", "caster")


def pathwalker(role: str, rank: int, health: float, dice: Random) -> Sheet:
    trait = {"shooter": "awareness", "caster": "magic"}.get(role, "might")
    traits = {"swiftness": dice.randint(1, 5), "endurance": dice.randint(1, 5)}
    traits[trait] = min(10, dice.randint(4, 6) + rank + 2 * (role == "brute") - (role == "healer"))
    reach = {"shooter": "far", "caster": "near"}.get(role, "close")
    return {
        "life": max(1, round(8 * health)),
        "path_die": dice.choice(("d6", "d8")) if role == "healer" else "none",
        "traits": traits,
        "weapons": {"weapon": {"trait": trait, "range": reach}},
    }


def aspect(role: str, rank: int, health: float, dice: Random) -> Sheet:
    damage = {"brute": "1d10", "healer": "1d4"}.get(role, dice.choice(("1d6", "1d8")))
    weapon = {"aspect": "control", "damage": damage, "type": "slashing", "cost": 2}
    blast = {"damage": "2d6", "type": "fire", "cost": 4, "range": "far", "resist": "reflex"}
    spells = {
        "healer": {"mend": {"aspect": "control", "heal": "1d4", "cost": 4}},
        "caster": {"blast": blast | {"aspect": "control", "area": "small", "on_success": "half"}},
    }
    return {
        "hp": max(1, round(7 * health)),
        "evasion": dice.randint(10, 13),
        "armor": dice.randint(0, 2),
        "aspects": {"control": dice.randint(4, 6) + rank, "reflex": dice.randint(1, 4)},
        "weapons": {"weapon": weapon | {"range": "far" if role == "shooter" else "close"}},
        "spells": spells.get(role, {}),
    }


def axiom(role: str, rank: int, health: float, dice: Random) -> Sheet:
    own = {key: dice.randint(2, 4) + rank // 2 for key in ("body", "speed", "wit")}
    talent = dice.randint(1, 3) + rank // 2
    sheet = own | {"health": max(1, round(12 * health)), "armor": dice.randint(0, 1)}
    bow = {"attribute": "speed", "talent": "precision", "range": "far", "bonus": 1}
    axe = {"attribute": "body", "bonus": 1 + (role == "brute")}
    by_role = {
        "shooter": {"talents": {"precision": talent}, "weapons": {"bow": bow}},
        "healer": {"talents": {"thornblood": 3}, "powers": ["sap and moss", "wither"]},
        "caster": {"talents": {"hearthfire": 3}, "powers": ["cinder dart", "smoke in the eyes"]},
    }
    return sheet | by_role.get(role, {"talents": {"strike": talent}, "weapons": {"axe": axe}})


def greytavern(role: str, rank: int, health: float, dice: Random) -> Sheet:
    kind = dice.choice(("assault", "reason", "persuasion", "infiltrate"))
    approach = dice.choice(("cutting", "piercing", "battering", "shredding"))
    sharp = {"attempt": dice.randint(5, 8) + rank, "result": 4 + rank + 2 * (role == "brute")}
    tonic = {"uses": 2, "heal": {dice.choice(("will", "strength")): "2d6"}}
    return {
        "society": 2,
        "station": 2,
        "energies": {"all": max(1, round(16 * health))},
        "vitalities": {"all": max(1, round(9 * health))},
        "types": {
            "all": {"attempt": 3, "result": 2, "deflection": dice.randint(5, 8), "resistance": 1},
            kind: sharp,
        },
        "approaches": {
            "all": {"strike": 2, "effect": 2, "defense": dice.randint(3, 5), "prevention": 1},
            approach: {"strike": 5, "effect": 3},
        },
        "items": {"tonic": tonic} if role == "healer" else {},
    }


GAMES: dict[str, Callable[[str, int, float, Random], Sheet]] = {
    game.__name__: game for game in (pathwalker, aspect, axiom, greytavern)
}


def _roles(shape: str, dice: Random) -> list[list[str]]:
    def some(low: int, high: int, among: tuple[str, ...] = ROLES) -> list[str]:
        return dice.choices(among, k=dice.randint(low, high))

    return {
        "ranged against melee": [["shooter", *some(1, 2, ROLES[::2])], some(3, 4, ROLES[:2])],
        "healers": [["healer", *some(1, 2)], [*some(1, 2), "healer"]],
        "one against many": [some(1, 1, ("brute", "caster")), some(3, 4)],
    }.get(shape, [some(2, 3), some(2, 4)])


def _goals(dice: Random, game: str, own: str, other: str, ward: str) -> Sheet:
    goals = [
        {own: {"protect": [ward]}, other: {"defeat": [ward]}},
        {own: {"hold": dice.randint(3, 4), "protect": [ward]}},
        {own: {"hold": dice.randint(3, 5)}},
        {own: {"escape": "far side", "who": [ward], "protect": [ward]}},
    ]
    return dice.choice(goals[:3] if game == "greytavern" else goals)


def kind_of(seed: int) -> tuple[str, str]:
    """Twenty seeds in a row give each game in each shape."""
    return list(GAMES)[seed % len(GAMES)], SHAPES[seed // len(GAMES) % len(SHAPES)]


def written(seed: int, size: float) -> str:
    """`size` multiplies the health of the enemies."""
    dice, (game, shape) = Random(seed), kind_of(seed)
    teams, sides = _roles(shape, dice), ["Party", "Foes"]
    dice.shuffle(teams)
    apart = shape in ("ranged against melee", "open ground", "goals") or dice.random() < 0.3
    data: Sheet = {"ruleset": game, "title": f"{game}, {shape}, seed {seed}", "sides": {}}
    if game == "pathwalker":
        data["rulings"] = {"heals_per_fight": 4}  # With no limit, some last a hundred rounds.
    if game == "axiom":
        data["catalog"] = "emberwold"
    if apart := apart and game != "greytavern":
        gap = dice.choice(("near", "far", "far"))
        data["places"] = {
            "near side": {"far side": gap},
            "middle": {},
            "rear": {"far side": "far", "middle": dice.choice(("near", "far"))},
        }
        if shape == "open ground" and dice.random() < 0.5:
            data["ground"] = {dice.choice(list(data["places"])): ["cover"]}
    for side, roles, place in zip(sides, teams, ("near side", "far side"), strict=True):
        alone = len(roles) == 1
        data["sides"][side] = []
        for letter, role in zip("ABCD", roles, strict=False):
            health = dice.uniform(0.6, 1.4) * (3 if alone else 1) * (size if side == "Foes" else 1)
            sheet = GAMES[game](role, 3 * alone, health, dice)
            behind = side == "Party" and role in ROLES[2:] and dice.random() < 0.4
            sheet |= {"at": "rear" if behind else place} if apart else {}
            data["sides"][side].append({"name": f"{side} {role} {letter}", **sheet})
    if shape == "goals":
        own, other = sides[:: dice.choice((1, 1, -1))]
        data["goals"] = _goals(dice, game, own, other, data["sides"][own][-1]["name"])
        if "escape" in data["goals"][own]:
            data["places"]["exit"] = {"near side": "distant", "far side": "far"}
            data["goals"][own]["escape"] = "exit"
    return json.dumps(data)


def generated(seed: int) -> str:
    """An encounter's text. A lopsided fight would let any tactics pass, so it is evened out."""
    size, step = 1.0, 2.0
    for _ in range(5):
        result = fracas.loads(written(seed, size)).simulate(60, seed=0, tactics="no plan")
        if 0.35 <= result.win.rate <= 0.65:
            break
        size *= step if result.win.rate > 0.5 else 1 / step
        step **= 0.6
    return written(seed, size)
