"""Medicine, which anyone can try."""

from types import MappingProxyType
from typing import Final

from fracas.dice import rolls
from fracas.engine.actions import Action, Move, number_of
from fracas.engine.effects import Clock, Effect
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.axiom.events import Failed, Worked
from fracas.rulesets.axiom.movement import blocked, cannot_act
from fracas.rulesets.axiom.parts import (
    AT_EASE,
    HEALTH,
    LONG_REST,
    Character,
    catalog_of,
    use_action,
)
from fracas.rulesets.axiom.pools import Pool
from fracas.rulesets.axiom.power_roll import ANY_ROLL, as_the_gm_says
from fracas.rulesets.axiom.thresholds import Need

#: The action, and its Talent.
MEDICINE: Final = "medicine"
#: The kind of effect on a patient who has had their one try of the day.
TREATED: Final = "treated"


def _patient(move: Move) -> Character:
    return move.targets[0] if move.targets else move.actor


def _need(move: Move) -> Need:
    usual = move.actor.rulings.medicine_threshold
    need = Need(usual, f"Medicine {usual}").plus(int(_patient(move) is move.actor), "oneself")
    return need.plus(number_of(move, "surroundings"), "the surroundings")


class Medicine(Action):
    purpose = "heal"
    aim = "ally"
    target_optional = True
    on_fallen = True
    settings = MappingProxyType(ANY_ROLL)
    about = "Wit + Medicine, for 1d6 Health a success; once a day for each patient"

    def __init__(self, who: Character) -> None:
        super().__init__(MEDICINE)
        #: A tradition of this name has an Odd Talent, which is something else.
        self.trained = (
            bool(who.sheet.talents.get(MEDICINE)) and MEDICINE not in catalog_of(who).traditions
        )
        self.numbered = self.trained

    def objection(self, move: Move) -> str | None:
        healer, patient = move.actor, _patient(move)
        if any(effect.kind == TREATED for effect in patient.effects):
            return f"{patient} has had Medicine today, and can have no more before a long rest"
        if patient[HEALTH] >= HEALTH.usual(patient):
            return f"{patient} is not hurt"
        return None if healer[AT_EASE] else cannot_act(healer) or blocked(move, self.reach)

    def explain(self, move: Move) -> str:
        need = _need(move)
        hurried = "" if move.actor[AT_EASE] else " In a fight it has Disadvantage."
        return f"Threshold {need.number}: {need.why}.{hurried}"

    def perform(self, table: Table, move: Move) -> None:
        healer, patient = move.actor, _patient(move)
        use_action(healer)
        pool = Pool(table, healer, "action", MEDICINE)
        pool.add_attribute("wit")
        if self.trained:
            pool.add_talent(MEDICINE)
        if patient is not healer:
            pool.aim_at(patient)
        pool.disadvantage = not healer[AT_EASE]
        as_the_gm_says(pool, move)
        needed = pool.threshold(_need(move).number)
        successes = pool.roll("Medicine", pool.finish())
        if successes < needed:
            table.tell(Failed(healer, "Medicine", needed))
        else:
            table.tell(Worked(healer, "Medicine", successes, needed))
            rolled = table.roll(healer, "healing", rolls.pool(successes, 6))
            table.heal(patient, HEALTH, adjusted("healing", healer, patient, rolled), healer)
        table.add(Effect(TREATED, patient, TREATED, clock=Clock(LONG_REST)))
