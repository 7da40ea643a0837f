"""Mystic Fatigue: Clear, Strained, and the ways back."""

from fracas.engine.table import Table
from fracas.rulesets.axiom.events import FatigueChanged, Rallied
from fracas.rulesets.axiom.parts import (
    ATTRIBUTE_ONLY,
    CLEAR_USED,
    LONG_REST,
    NEEDS_LONG_REST,
    RALLIED,
    RALLY_FAILED,
    STRAIN,
    Character,
    catalog_of,
)
from fracas.rulesets.axiom.pools import Pool, roll_save, save_pool


def odd_talents(who: Character) -> list[int]:
    traditions = catalog_of(who).traditions
    return [score for name, score in who.sheet.talents.items() if name in traditions]


def tires(who: Character) -> bool:
    return who.numbers.fatigue and bool(odd_talents(who))


def clear_left(who: Character) -> int:
    """Effects or Turns. A Turn is counted as it starts, and is Clear to its end."""
    return max(odd_talents(who)) - who[CLEAR_USED] + (who.rulings.clear_counts == "turns")


def is_strained(who: Character) -> bool:
    return tires(who) and clear_left(who) <= 0


def use_clear(table: Table, who: Character, unit: str) -> None:
    """Count one of the `effects` or `turns`, if that is what the table counts."""
    if tires(who) and who.rulings.clear_counts == unit and not is_strained(who):
        who[CLEAR_USED] += 1
        if is_strained(who):
            table.tell(FatigueChanged(who, strained=True))


def is_spent(who: Character) -> bool:
    """Whether an effect has been rolled on the Attribute alone, so the rest have Disadvantage."""
    if not is_strained(who):
        return False
    # A `strain` that a file gives, or an older fight, comes without the mark.
    most = max(odd_talents(who)) + max(who.sheet.foci.values(), default=0)
    return who[ATTRIBUTE_ONLY] > 0 or who[STRAIN] >= max(1, most)


def strain(pool: Pool, trained: int) -> None:
    """Each effect while Strained loses one more of the `trained` dice; then comes Disadvantage."""
    who = pool.who
    if is_spent(who):
        pool.disadvantage = True
        who[NEEDS_LONG_REST] = 1
    who[STRAIN] += 1
    pool.add(who.state.setup.words["strained"], -min(who[STRAIN], trained))
    if who[STRAIN] >= trained:
        who[ATTRIBUTE_ONLY] = 1


def _recover(table: Table, who: Character) -> None:
    was_strained = is_strained(who)
    who[CLEAR_USED] = who[STRAIN] = who[ATTRIBUTE_ONLY] = 0
    if was_strained:
        table.tell(FatigueChanged(who, strained=False))


def cannot_rally(who: Character) -> str | None:
    if not is_strained(who):
        return f"{who} is not {who.state.setup.words['strained']}"
    if who[RALLY_FAILED]:
        return f"{who} failed to Rally, and has no other try before a short rest"
    return f"{who} has Rallied in this scene" if who[RALLIED] else None


def rally(table: Table, who: Character) -> None:
    who[RALLIED] = 1
    who[NEEDS_LONG_REST] |= who.rulings.long_rest_after_rally
    if roll_save(
        save_pool(table, who, "wit", "action"), "wit", who.rulings.rally_save, ("fatigue",)
    ):
        table.tell(Rallied(who))
        _recover(table, who)
    else:
        who[RALLY_FAILED] = 1


def rest(table: Table, who: Character, kind: str) -> None:
    who[RALLIED] = who[RALLY_FAILED] = 0
    if kind == LONG_REST or not who[NEEDS_LONG_REST]:
        who[NEEDS_LONG_REST] = 0
        _recover(table, who)
