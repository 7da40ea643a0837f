"""Healing outside a fight, where there are no turns and time is no object."""

from fracas.engine.actions import Action, Move, action_of, objection
from fracas.engine.items import UseItem
from fracas.engine.table import Table


def works_outside(action: Action) -> bool:
    """Heals, cures, items that help a friend, and whatever else its game says."""
    helps = action.purpose == "heal" or action.cures or isinstance(action, UseItem)
    return action.after_fight or (helps and action.aim == "ally")


def get_ready(table: Table, move: Move) -> None:
    """The actor has their actions again, and walks over to the target."""
    actor, reach = move.actor, action_of(move).reach
    actor.state.rules.ready_outside(actor)
    for target in move.targets[:1]:
        if actor.standing and actor.distance(target) > reach:
            table.move(actor, target.place)


def objection_outside(move: Move) -> str | None:
    """As `objection`, once the actor is ready. It changes nothing."""
    if not works_outside(action_of(move)):
        return "outside a fight, only heals, cures and items can be used"
    state = move.actor.state
    start = state.key()
    get_ready(Table(state), move)
    reason = objection(move, in_turn=True)
    state.restore(start)
    return reason
