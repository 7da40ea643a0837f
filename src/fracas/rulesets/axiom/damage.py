"""Damage on its way to Health: vulnerability, then Resistance, then absorption."""

from fracas.engine.actions import Action, Move
from fracas.engine.conditions import prevented
from fracas.engine.places import BANDS, band
from fracas.engine.table import Table
from fracas.rulesets.axiom.events import Absorbed, Adjusted, Failed, Incoming
from fracas.rulesets.axiom.parts import (
    ABSORB,
    HEALTH,
    REACTED,
    Character,
    catalog_of,
    saved,
)
from fracas.rulesets.axiom.power_roll import roll_power
from fracas.rulesets.axiom.spells import Spell
from fracas.rulesets.axiom.wards import ward_cancels
from fracas.rulesets.axiom.zones import is_inside, zone_of, zones


class Absorption(Action):
    """A Reaction, which is offered when damage comes and is never simply declared."""

    purpose = "reaction"
    aim = "ally"
    target_optional = True
    about = "absorb damage as a Reaction; you are asked when it comes"

    def __init__(self, spell: Spell) -> None:
        super().__init__(spell.name)
        self.spell = spell
        self.reach = band(spell.range)
        #: By band, the power as it is cast so far.
        self.at_distance = [spell._replace(range=word) for word in BANDS]

    def objection(self, move: Move) -> str | None:
        return f"{self.name} is a Reaction, and is offered when damage is about to be taken"

    def perform(self, table: Table, move: Move) -> None:
        table.tell(Failed(move.actor, self.name, 0))


def has_resistance(who: Character, kind: str) -> bool:
    for effect in who.effects:
        if effect.kind == "resistance" and effect.scope == kind:
            return True
    return kind in who.sheet.resists


def resists(table: Table, who: Character, kind: str) -> bool:
    """Several sources of Resistance still count once."""
    return has_resistance(who, kind) or any(
        not ward_cancels(table, who, zone_of(field).category, field.name)
        for field in zones(who, "ward_field")
        if field.scope == kind and is_inside(field, who)
    )


def to_the_vulnerable(target: Character, damage: int, kind: str) -> int:
    rule = catalog_of(target).vulnerability.get(kind)
    return damage * rule.times + rule.plus if rule else damage * target.rulings.vulnerable_times


def deal(table: Table, target: Character, damage: int, kind: str, by: Character | None) -> None:
    if damage > 0 and kind in target.sheet.vulnerable:
        before, damage = damage, to_the_vulnerable(target, damage, kind)
        table.tell(Adjusted(target, before, damage, "vulnerability"))
    if damage > 0 and kind and resists(table, target, kind):
        before, damage = damage, max(0, damage - target.rulings.resistance)
        table.tell(Adjusted(target, before, damage, "Resistance"))
    if damage <= 0:
        return
    allies = target.allies
    helpers = tuple([ally for ally in allies if ally.reactions and absorption(ally, target)])
    if helpers:
        table.then(offer_absorption, target, damage, by, helpers)
    else:
        table.hurt(target, HEALTH, damage, by)


def absorption(who: Character, target: Character) -> Spell | None:
    """The first power with which `who` could shield the target now. It pays for the distance."""
    if not who.standing or who.side != target.side or who[REACTED] or prevented(who, "reaction"):
        return None
    for reaction in who.reactions:
        if isinstance(reaction, Absorption) and who.distance(target) <= reaction.reach:
            return reaction.at_distance[who.distance(target)]
    return None


@saved
def offer_absorption(
    table: Table,
    target: Character,
    damage: int,
    by: Character | None,
    helpers: tuple[Character, ...],
) -> None:
    helper = helpers[0]
    if spell := absorption(helper, target):
        table.tell(Incoming(target, damage))
        if table.choose(helper, ABSORB) == "yes":
            helper[REACTED] = 1
            result = roll_power(table, Move(helper, spell.name, (target,)), spell)
            if result.successes < result.needed:
                if not result.backlash:
                    table.tell(Failed(helper, spell.name, result.needed))
            elif not ward_cancels(table, target, spell.category, spell.name):
                table.tell(Absorbed(target, helper, spell.name, min(damage, result.successes)))
                damage -= result.successes
    if damage > 0 and helpers[1:]:
        table.then(offer_absorption, target, damage, by, helpers[1:])
    else:
        table.hurt(target, HEALTH, damage, by)
