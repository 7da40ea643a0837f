"""Pools of d4, Load and wounds: what attacks, areas and movement have in common."""

from fracas.engine.effects import Effect
from fracas.engine.table import Sources, Table
from fracas.rulesets.aspect.events import Wounded
from fracas.rulesets.aspect.parts import ACTED, HP, LOAD, Character

BOOST, DISTRACT, COMBO = "boost", "distract", "combo"


def d4s(
    table: Table,
    who: Character,
    aspect: str,
    *,
    load: bool = True,
    advantage: int = 0,
    attacking: Character | None = None,
) -> tuple[int, Sources]:
    """The dice for a check, and where they came from. Uses up the Team Actions that bear on it."""
    dice = who.sheet.scores[aspect]
    sources: Sources = ((aspect.title(), dice),)
    if load and who[LOAD] > 0:
        dice, sources = dice - who[LOAD], (*sources, ("Load", -who[LOAD]))
    if advantage := advantage + who.sheet.advantage:
        dice, sources = dice + advantage, (*sources, ("Advantage", advantage))
    helpers = []
    for effect in table.state.effects:
        if bears_on(effect, who, attacking) and effect.owner not in helpers:
            helpers.append(effect.owner)
            dice, sources = dice + effect.amount, (*sources, (effect.kind, effect.amount))
            table.remove(effect)
    return max(1, dice), sources


def bears_on(effect: Effect, who: Character, attacking: Character | None) -> bool:
    if effect.kind == COMBO and effect.owner is not None:
        ally = effect.owner.side == who.side and effect.owner is not who
        return ally and effect.holder is attacking
    return effect.kind in (BOOST, DISTRACT) and effect.holder is who


def can_pay(who: Character, aspect: str, cost: int) -> bool:
    return who.sheet.scores[aspect] - who[LOAD] >= cost


def cannot_pay(who: Character, aspect: str, cost: int) -> str | None:
    if can_pay(who, aspect, cost):
        return None
    score, load = who.sheet.scores[aspect], who[LOAD]
    has = f"{who.name} has {score - load} ({aspect.title()} {score}, Load {load})"
    return f"it costs {cost}, and {has}"


def pay(who: Character, cost: int) -> None:
    who[LOAD] += cost
    if who in who.state.active:
        who[ACTED] = 1


def half(who: Character, damage: int) -> int:
    return (damage + (who.rulings.half_damage == "up")) // 2


def wound(table: Table, target: Character, raw: int, kind: str | None, by: Character) -> None:
    """Hold raw damage against the Damage Thresholds."""
    sheet = target.sheet
    raw = max(0, raw)
    halved = raw > 0 and kind in sheet.resists
    if halved:
        raw = half(target, raw)
    serious, critical = sheet.serious, sheet.critical
    hp = 0 if raw <= 0 else 3 if raw >= critical else 2 if raw >= serious else 1
    table.tell(Wounded(target, raw, halved, serious, critical, hp))
    table.hurt(target, HP, hp, by)
