"""How a competent player sees Axiom."""

from mypy_extensions import mypyc_attr

from fracas.dice.rolls import pool
from fracas.engine.actions import Move, action_of, objection
from fracas.engine.effects import Effect
from fracas.engine.goals import share_at_stake, spared_by
from fracas.engine.judgment import Judgment
from fracas.engine.places import NEAR
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant
from fracas.engine.tracks import Track
from fracas.rulesets.axiom.actions import SpellAction
from fracas.rulesets.axiom.damage import has_resistance, to_the_vulnerable
from fracas.rulesets.axiom.excess import (
    at_the_edge,
    catches,
    extend,
    spend_excess,
    widen,
    within_reach,
)
from fracas.rulesets.axiom.landing import Cast
from fracas.rulesets.axiom.medicine import TREATED, Medicine
from fracas.rulesets.axiom.movement import is_lying
from fracas.rulesets.axiom.parts import (
    ABSORB,
    ATTRIBUTE_ONLY,
    CAST,
    CLEAR_USED,
    EXCESS,
    HEALTH,
    MINOR_USED,
    NOBODY,
    STRAIN,
    TARGET,
    WEAPON_CRITICAL,
    actions_left,
)
from fracas.rulesets.axiom.thresholds import threshold_of
from fracas.rulesets.axiom.weapons import PickUp, attack_again
from fracas.rulesets.axiom.zones import barrier_between

#: What putting someone down is worth, on top of their health.
_FINISH = 0.25
_ROUNDING = 1e-9


@mypyc_attr(allow_interpreted_subclasses=True)
class AxiomJudgment(Judgment):
    def done(self, who: Combatant) -> bool:
        """One who has fallen in their own Turn still has the Minor Action to get up with."""
        if actions_left(who):
            return False
        return not (who.effects and not who[MINOR_USED] and is_lying(who))

    def actions(self, who: Combatant) -> list[str]:
        """A barrier stops friends too, and where it is wanted is a matter of the map.

        Medicine is left to those who have the Talent, and an attack picks up its own weapon.
        """
        return [
            name
            for name, action in who.actions.items()
            if not (action.gm or name in ("dismiss", "cross"))
            and not (isinstance(action, SpellAction) and "barrier" in action.spell.effects)
            and not (isinstance(action, Medicine) and not action.trained)
            and not isinstance(action, PickUp)
        ]

    def rules_out(self, move: Move) -> bool:
        """Declaring what a power is anyway; or against one foe, a range that makes it no easier."""
        if not move.settings:
            return False
        who, declared = move.actor, action_of(move)
        plain = who.actions[move.action]
        if not (isinstance(plain, SpellAction) and isinstance(declared, SpellAction)):
            return False
        usual, said = plain.spell, declared.spell
        if said != usual and (len(who.enemies) > 1 or not usual.targeted):
            return False
        return (
            said._replace(range=usual.range) == usual
            and objection(move._replace(settings=())) is None
            and threshold_of(who, said, move.targets) >= threshold_of(who, usual, move.targets)
        )

    def unordered(self, effect: Effect) -> bool:
        return effect.kind == TREATED

    def tracks(self, who: Combatant) -> list[Track]:
        return [CLEAR_USED, STRAIN, ATTRIBUTE_ONLY] if who.rulings.fatigue else []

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
            return _best_buy(choice)
        if question is WEAPON_CRITICAL:
            return _best_critical(choice)
        if question is TARGET and who is not None:
            return _whom(choice, who)
        return ""

    def expects(self, choice: Choice) -> str:
        """One Reaction meets one attack in a round, so most are not absorbed."""
        return "no" if choice.question is ABSORB else super().expects(choice)


def _dealt(damage: int, kind: str, who: Combatant) -> int:
    if damage > 0 and kind in who.sheet.vulnerable:
        damage = to_the_vulnerable(who, damage, kind)
    return max(0, damage - who.rulings.resistance) if has_resistance(who, kind) else max(0, damage)


def _best_critical(choice: Choice) -> str:
    """More damage is sure, and another attack is not, so that is for when no more is of use."""
    target, cast, damage = choice.table.running[1]
    enough = _dealt(damage, cast.spell.damage_type, target) >= target[HEALTH]
    if not enough and target.rulings.critical_times > 1:
        return "double"
    return "attack" if "attack" in choice.options else "double" if enough else "advantage"


def _harm(cast: Cast, who: Combatant, less: int = 0) -> float:
    """Roughly, the share of someone's Health that a hit takes. To an ally it counts against."""
    damage = _dealt(cast.damage_to(who, less), cast.spell.damage_type, who)
    share = damage / who[HEALTH] if damage < who[HEALTH] else 1 + _FINISH
    if who.state.goals:
        share *= _importance(cast.caster, who)
    return -share if who.side == cast.caster.side else share


def _importance(caster: Combatant, who: Combatant) -> float:
    """One on whom a goal hangs counts for their side too. To kill a captive loses the fight."""
    weight = 1 + share_at_stake(who) * len(who.allies)
    return -weight if who in spared_by(caster) else weight


def _best_buy(choice: Choice) -> str:
    """Whether more enemies are worth one less damage to them all, and how to reach them."""
    cast, targets, _ = choice.table.running[1]
    best, most = "damage", sum([_harm(cast, who) - _harm(cast, who, 1) for who in targets], 0.0)
    for option in choice.options:
        if option == "range":
            enemies, room = at_the_edge(cast.a_band_farther(), targets), catches(cast)
        elif option == "target":
            enemies, room = within_reach(cast, targets, cast.caster.enemies), 1
        else:
            continue
        gain = sum(sorted([_harm(cast, who, 1) for who in enemies])[-room:], 0.0)
        if gain > most + _ROUNDING:
            best, most = option, gain
    return best


def _whom(choice: Choice, caster: Combatant) -> str:
    """An attack goes to the enemy whom it harms most, and anything else to an ally."""
    rule, args = choice.table.running
    attack = rule in (spend_excess, extend, widen) and "attack" in args[0].spell.effects
    among = caster.enemies if attack or rule is attack_again else caster.allies
    best = [who for who in among if who.name in choice.options]
    if rule is attack_again:
        most = max([_harm(args[1], who) for who in best])
        best = [who for who in best if _harm(args[1], who) == most]
    elif attack and best:
        cast, targets = args[:2]
        most = max([_harm(cast, who) for who in best])
        if rule is widen and (most < 0 or len(targets) >= 2 * catches(cast)):
            return NOBODY
        best = [who for who in best if _harm(cast, who) == most]
        # One roll picks the first of equals, and the rest follow in a ring. With a roll for each,
        # exact odds would have to follow every mix of a crowd.
        last = targets[-1]
        if _harm(cast, last) == most:
            return next((who for who in best if who.id > last.id), best[0]).name
    if len(best) > 1:
        return best[choice.table.roll(None, "a tie between targets", pool(1, len(best))) - 1].name
    return best[0].name if best else choice.options[0]
