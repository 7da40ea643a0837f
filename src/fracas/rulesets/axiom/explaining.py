"""What each effect does, in words for the table."""

from fracas.engine.effects import Effect
from fracas.rulesets.axiom.actions import USED
from fracas.rulesets.axiom.medicine import TREATED
from fracas.rulesets.axiom.weapons import DAMAGED, DROPPED


def _dice(change: int) -> str:
    return f"{change:+} {'die' if abs(change) == 1 else 'dice'}"


def explain(effect: Effect) -> str:
    scope, amount = effect.scope, effect.amount
    roll = f"{scope} roll"
    rolls = f"the next {amount} {roll}s" if amount > 1 else f"the next {roll}"
    return {
        "bonus_dice": f"{_dice(amount)} on the next {roll}.",
        "dice_penalty": f"{_dice(-1)} on {roll}s.",
        "advantage": f"Advantage on {rolls}.",
        "disadvantage": f"Disadvantage on {rolls}.",
        "threshold_reduction": f"The next {roll} needs one success fewer.",
        "threshold_increase": f"The next {roll} needs one success more.",
        "save_bonus": f"{_dice(amount)} on the next Save that it covers: {scope}.",
        "resistance": f"{effect.holder.rulings.resistance} less from {scope} damage.",
        "ward": f"Cancels the next {scope} power, and breaks.",
        DROPPED: f"Picking up {scope} takes a Minor Action. An attack with it does that first.",
        DAMAGED: f"{_dice(-1)} on attacks with {scope}.",
        TREATED: "No more Medicine today.",
        USED: f"It counts the uses of {scope}.",
    }.get(effect.kind, "")
