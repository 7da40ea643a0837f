"""How a competent player sees Axiom."""

from fracas.engine.actions import Move
from fracas.engine.judgment import Judgment
from fracas.engine.places import NEAR
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.axiom.actions import SpellAction
from fracas.rulesets.axiom.casting import spend_excess, within_reach
from fracas.rulesets.axiom.parts import (
    ABSORB,
    ACTED,
    CAST,
    CLEAR_USED,
    EXCESS,
    NOBODY,
    STRAIN,
    TARGET,
)
from fracas.rulesets.axiom.zones import barrier_between


class AxiomJudgment(Judgment):
    def done(self, who: Combatant) -> bool:
        return who[ACTED] > 0

    def actions(self, who: Combatant) -> list[str]:
        """A barrier stops friends too, and where it is wanted is a matter of the map."""
        return [
            name
            for name, action in who.actions.items()
            if name not in ("dismiss", "cross", "admit", "expel")
            and not (isinstance(action, SpellAction) and "barrier" in action.spell.effects)
        ]

    def tracks(self, who: Combatant) -> list[Track]:
        return [CLEAR_USED, STRAIN] if who.rulings.fatigue else []

    def toll(self, move: Move) -> float:
        return 0.7 if move.actor.distance_to(move.place) > NEAR else 0.05

    def last_resort(self, who: Combatant) -> Move | None:
        for enemy in who.enemies if who.state.effects else ():
            if enemy.standing and (barrier := barrier_between(who, enemy)) is not None:
                if enemy.place != who.place:
                    return Move(who, "move", place=enemy.place)
                return Move(who, "cross", settings=(("power", barrier.name),))
        return None

    def answer(self, choice: Choice) -> str:
        question, who = choice.question, choice.who
        if question is CAST or (question is ABSORB and who and not who.rulings.fatigue):
            return "yes"
        if question is EXCESS:
            return "target" if "target" in choice.options and _spreads(choice) else "damage"
        if question is TARGET and who is not None:
            return _enemy_among(choice.options, who)
        return ""

    def expects(self, choice: Choice) -> str:
        """One Reaction meets one attack in a round, so most are not absorbed."""
        return "no" if choice.question is ABSORB else super().expects(choice)


def _spreads(choice: Choice) -> bool:
    """Whether one more enemy is worth one less damage to them all."""
    rule, args = choice.table.running
    assert rule is spend_excess
    cast, targets, _ = args
    enemies = [who for who in within_reach(cast, targets) if who.side != cast.caster.side]
    return bool(enemies) and cast.successes - cast.spent > len(targets) + 1


def _enemy_among(names: tuple[str, ...], who: Combatant) -> str:
    """Only allies are offered a boon, and only enemies should be caught by an area."""
    for enemy in who.enemies:
        if enemy.name in names:
            return enemy.name
    return NOBODY if NOBODY in names else names[0]
