"""Where a variant of a game can change a number that the rules have worked out."""

from fracas.engine.state import Combatant


def adjusted(method: str, who: Combatant, other: Combatant, number: int) -> int:
    """What one of the ruleset's `adjustable` methods makes of the number.

    It is looked up as the fight is played, since compiled code would bind a plain call early. A
    game that overrides none is not called at all.
    """
    if not who.state.is_adjusted:
        return number
    result: int = who.state.rules._adjusted(method, who, other, number)
    return result
