"""Initiative, those who are spent or overcome, and the end of the fight."""

from fracas.dice.rolls import pool
from fracas.engine.items import items_left
from fracas.engine.pools import INITIATIVE, Pool
from fracas.engine.state import State
from fracas.engine.table import Table
from fracas.engine.tracks import DOWN, EXPECTED, OUT
from fracas.rulesets.greytavern.actions import can_pay
from fracas.rulesets.greytavern.events import Overcome, Spent
from fracas.rulesets.greytavern.parts import ACTED, ENERGY, Character, saved
from fracas.rulesets.greytavern.sheet import APPROACHES, TYPES


def is_spent(who: Character) -> bool:
    return not any(can_pay(who, kind, approach) for kind in TYPES for approach in APPROACHES)


def initiative(table: Table, who: Character) -> int:
    order = Pool(table, who, INITIATIVE)
    order.start_at("bonus", 0)
    bonus = order.total()
    return order.roll("initiative", pool(1, 20, str(bonus)) if bonus else pool(1, 20))


def _can_recover(who: Character) -> bool:
    """Whether an item of theirs could give Energy back."""
    tracks = (name for item in items_left(who).values() if item.uses for name in item.heal or ())
    return any(who.state.rules.track_name(name) in ENERGY for name in tracks)


def start_turn(table: Table, who: Character) -> None:
    who[ACTED] = 0
    if who.conditions:
        table.then(drop_out, who)  # After whatever they give back as the turn starts.
    else:
        drop_out(table, who)


@saved
def drop_out(table: Table, who: Character) -> None:
    if who.standing and is_spent(who) and not _can_recover(who):
        table.tell(Spent(who))
        if who.rulings.spent == "out":
            table.set_status(who, OUT)


def drawn(state: State) -> bool:
    if state.setup.rulings.spent == "out":
        return False
    left = (who for who in state.cast if who.standing or who.status == EXPECTED)
    return all(is_spent(who) and not (_can_recover(who) or _regains(who)) for who in left)


def _regains(who: Character) -> bool:
    return any(condition.heal for _, condition in who.conditions)


def status_changed(table: Table, who: Character) -> None:
    if who.status == DOWN:
        table.tell(Overcome(who, next(bar.name for bar in who.state.rules.vitals if not who[bar])))


def end_fight(table: Table) -> None:
    for who in table.state.sides[0]:
        table.refill(who, ENERGY["strength"])
