"""Pools of d4, Load and wounds: what attacks, areas and movement have in common."""

from typing import Final

from fracas.engine.damage import halved
from fracas.engine.effects import Effect
from fracas.engine.table import Sources, Table
from fracas.rulesets.aspect.events import Wounded
from fracas.rulesets.aspect.parts import ACTED, HP, LOAD, Character

BOOST: Final = "boost"
DISTRACT: Final = "distract"
COMBO: Final = "combo"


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
    numbers = who.numbers
    score, burden = numbers.scores[aspect], who[LOAD] if load else 0
    advantage += numbers.advantage
    dice = score + advantage - (burden if burden > 0 else 0)
    sources: Sources = ()
    if table.narrates:
        sources = ((aspect.title(), score), ("Load", min(0, -burden)), ("Advantage", advantage))
        sources = sources[:1] + tuple([source for source in sources[1:] if source[1]])
    if table.state.effects:
        helpers: list[Character | None] = []
        for effect in table.state.effects:
            if bears_on(effect, who, attacking) and effect.owner not in helpers:
                helpers.append(effect.owner)
                dice, sources = dice + effect.amount, (*sources, (effect.kind, effect.amount))
                table.remove(effect)
    return dice if dice > 1 else 1, sources


def bears_on(effect: Effect, who: Character, attacking: Character | None) -> bool:
    if effect.kind == COMBO and effect.owner is not None:
        ally = effect.owner.side == who.side and effect.owner is not who
        return ally and effect.holder is attacking
    return effect.kind in (BOOST, DISTRACT) and effect.holder is who


def left_to_pay(who: Character, aspect: str) -> int:
    return who.numbers.scores[aspect] - who[LOAD]


def cannot_pay(who: Character, aspect: str, cost: int) -> str | None:
    left = left_to_pay(who, aspect)
    if left >= cost:
        return None
    score = who.numbers.scores[aspect]
    why = f"{aspect.title()} {score}, Load {score - left}"
    return f"it costs {cost}, and {who.name} has {left} ({why})"


def pay(who: Character, cost: int) -> None:
    who[LOAD] += cost
    if who in who.state.active:
        who[ACTED] = 1


def half(who: Character, damage: int) -> int:
    return halved(damage, who.rulings.half_damage)


def wound(table: Table, target: Character, raw: int, kind: str | None, by: Character) -> None:
    """Hold raw damage against the Damage Thresholds."""
    numbers = target.numbers
    resisted = raw > 0 and kind in numbers.resists
    if resisted:
        raw = half(target, raw)
    serious, critical = numbers.serious, numbers.critical
    hp = 0 if raw <= 0 else 3 if raw >= critical else 2 if raw >= serious else 1
    if table.narrates:
        table.tell(Wounded(target, by, max(0, raw), resisted, serious, critical, hp))
    if hp:
        table.hurt(target, HP, hp, by)
