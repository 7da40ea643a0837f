"""How a competent player sees the d4 system."""

from mypy_extensions import mypyc_attr

from fracas.engine.actions import Action, Move, objection
from fracas.engine.effects import Effect
from fracas.engine.judgment import Judgment
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.aspect.catalog import GRAPPLE
from fracas.rulesets.aspect.checks import COMBO, DISTRACT, cannot_pay
from fracas.rulesets.aspect.movement import adjacent
from fracas.rulesets.aspect.parts import (
    DART,
    HP,
    HP_PICKS,
    LAST_ACTION,
    LAST_STAND,
    LOAD,
    PARTING_ATTACK,
    SAME,
    SHIELD,
    STRESS_FOR_HP,
    Character,
)
from fracas.rulesets.aspect.wounds import SHIELD_DESTROYED, stress_can_save


@mypyc_attr(allow_interpreted_subclasses=True)
class AspectJudgment(Judgment):
    def minds_range(self) -> bool:
        return True

    def done(self, who: Character) -> bool:
        return cannot_pay(who, who.numbers.best_aspect, 1) is not None

    def actions(self, who: Character) -> list[str]:
        unlisted = who.numbers.unlisted_maneuvers
        return [name for name, action in who.actions.items() if not (action.gm or name in unlisted)]

    def rules_out(self, move: Move) -> bool:
        """Only the GM knows of hazards, and the tactics take up only the maneuvers on the sheet."""
        who: Character = move.actor
        if move.action == COMBO:
            return len(who.allies) == 1
        return move.action in ("exert", "hazard") or move.action in who.numbers.unlisted_maneuvers

    def unordered(self, effect: Effect) -> bool:
        return effect.kind in (DISTRACT, SHIELD_DESTROYED)

    def tracks(self, who: Character) -> list[Track]:
        return [LOAD, LAST_ACTION] if who.numbers.last_stand else [LOAD]

    def notices(self, effect: Effect) -> bool:
        """A die more or less from a Team Action helps or hinders every choice alike."""
        return effect.kind == SHIELD_DESTROYED

    def use_of(self, who: Combatant, action: Action) -> float:
        """A target often falls or breaks free before it tells, and a combo needs an ally."""
        if action.name != COMBO:
            return 0.5 if action.name in (DISTRACT, GRAPPLE) else 1.0
        allies = who.allies
        return 0.5 * (len([ally for ally in allies if ally.standing]) - 1) / max(1, len(allies) - 1)

    def toll(self, move: Move) -> float:
        paid = 0.05 if move.action == "move" else 0.35
        return paid + (0.45 if adjacent(move.actor) else 0.0)

    def last_resort(self, who: Character) -> Move | None:
        """Stress costs no HP until the boxes are full, so looking ahead sees no worth in it."""
        for name in who.numbers.dealing_stress:
            for enemy in who.enemies:
                if objection(move := Move(who, name, (enemy,))) is None:
                    return move
        return None

    def answer(self, choice: Choice) -> str:
        question, who, options = choice.question, choice.who, choice.options
        if question is PARTING_ATTACK:
            return "yes"  # Its Load is gone by the start of one's own turn.
        if question is SHIELD and who is not None:
            return "destroy" if _shield_would_save(choice, who) else "keep"
        if question is STRESS_FOR_HP:
            return options[-1]
        if question is LAST_STAND:
            return "survive" if "survive" in options else "last_action"
        if question is DART and who is not None and SAME not in options:
            return min([enemy for enemy in who.enemies if enemy.name in options], key=_hp).name
        return options[0] if question is DART or question is HP_PICKS else ""

    def expects(self, choice: Choice) -> str:
        """A shield and the boxes are soon used up, so most wounds are taken in full."""
        if choice.question is SHIELD or choice.question is STRESS_FOR_HP:
            return choice.options[0]
        return super().expects(choice)


def _hp(who: Character) -> int:
    return who[HP]


def _shield_would_save(choice: Choice, who: Character) -> bool:
    """It is worth 1 HP whenever it goes, and raises the thresholds until then."""
    hp: int = choice.table.running[1][1]
    return hp - stress_can_save(who, hp) == who[HP]
