"""Rolling a Trait, with Talents, the spare die and Overexertion."""

from typing import Final

from fracas.engine.effects import Clock, Effect
from fracas.engine.pools import DEFENSE, Pool
from fracas.engine.table import Table
from fracas.engine.turns import has_company, turn_of
from fracas.rulesets.pathwalker.parts import (
    OVEREXERT,
    SPARE_DIE,
    SPARE_DIE_SPENT,
    Character,
)

OVEREXERTED: Final = "overexerted"


def rolls_combat_flow(who: Character) -> bool:
    return who.player or who.numbers.enemies_roll


def partners(who: Character) -> list[Character]:
    """Those still standing with whom `who` is in Dual Combat."""
    if not rolls_combat_flow(who):
        return []  # The Wayfinder's turn is shared, but it is no Dual Combat.
    return [other for other in turn_of(who) if other is not who and other.standing]


def has_spare_die(who: Character) -> bool:
    return rolls_combat_flow(who) and not who[SPARE_DIE_SPENT] and has_company(who)


def uses_spare_die(table: Table, who: Character) -> bool:
    """Offer it for the roll that is about to be made."""
    if has_spare_die(who) and table.choose(who, SPARE_DIE) == "use":
        who[SPARE_DIE_SPENT] = 1
        return True
    return False


def overexertions(who: Character, trait: str) -> list[Effect]:
    return [e for e in who.effects if e.kind == OVEREXERTED and e.scope == trait]


def overexerted_by(who: Character, trait: str) -> int:
    return sum([effect.amount for effect in overexertions(who, trait)])


def score(who: Character, trait: str) -> int:
    """A Trait as it stands now. At 0 it cannot be rolled."""
    full = who.numbers.traits[trait]
    return max(0, full - overexerted_by(who, trait)) if who.effects else full


def trait_pool(table: Table, who: Character, trait: str, kind: str) -> Pool:
    """`kind` is attack, task, tribulation, or a way to meet a hit, which is a defense too."""
    defends = kind in ("dodge", "endure", "counter")
    pool = Pool(table, who, trait, kind, DEFENSE if defends else kind)
    full = who.numbers.traits[trait]
    pool.add_score(trait, full)
    if who.effects:
        pool.add(OVEREXERTED, score(who, trait) - full)
    for name, uses in who.numbers.extra_dice:
        if trait in uses or kind in uses:
            pool.add(name, 1)
    return pool


def roll_trait(pool: Pool, needed: int = 1) -> int:
    """The successes of a `trait_pool`, on a roll that fails with fewer than `needed`."""
    who: Character = pool.who
    table, trait, kind = pool.table, pool.kinds[0], pool.kinds[1]
    dice = pool.at_least(0)
    if dice >= who.numbers.most_dice:
        dice = who.numbers.most_dice
    elif uses_spare_die(table, who):
        pool.add("spare die", 1)
        dice += 1
    roll = who.numbers.rolls[dice]
    rolled = pool.roll(kind, roll)

    if who.player and rolled < needed <= dice:
        times = len(overexertions(who, trait)) + 1
        if times <= who.numbers.most_overexertions and table.choose(who, OVEREXERT) == "yes":
            rolled = pool.roll(kind, roll)
            name = f"{OVEREXERTED} {trait} -{times}"
            until = Clock(who.rulings.overexert_returns)
            table.add(Effect(name, who, OVEREXERTED, who, trait, times, until))
    return rolled
