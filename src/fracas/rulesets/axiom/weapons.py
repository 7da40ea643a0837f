"""Attacks with weapons, and their criticals and fumbles."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Final

from fracas.engine.actions import Action, Move, Setting, number_of, word_of
from fracas.engine.conditions import attack_prevented, held_by
from fracas.engine.effects import FIGHT_END, Clock, Effect
from fracas.engine.places import CLOSE, band
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.rulesets.axiom.conditions import inflict
from fracas.rulesets.axiom.damage import deal
from fracas.rulesets.axiom.events import Critical, Fumbled, Hit, HitAgain, Missed, PickedUp
from fracas.rulesets.axiom.excess import any_known, name_one
from fracas.rulesets.axiom.landing import Cast, advantage_against, condition_after_hit
from fracas.rulesets.axiom.movement import blocked, cannot_act, no_minor_action
from fracas.rulesets.axiom.names import suffix
from fracas.rulesets.axiom.parts import (
    FUMBLE,
    LONG_REST,
    MINOR_USED,
    TARGET,
    WEAPON_CRITICAL,
    Character,
    Targets,
    actions_left,
    cover_of,
    defense,
    saved,
    use_action,
)
from fracas.rulesets.axiom.pools import Pool
from fracas.rulesets.axiom.power_roll import ANY_ROLL, as_the_gm_says, attack_kinds
from fracas.rulesets.axiom.sheet import Weapon
from fracas.rulesets.axiom.spells import Spell, spell_of_weapon
from fracas.rulesets.axiom.thresholds import defense_in_words
from fracas.rulesets.axiom.wild import weapon_pool
from fracas.rulesets.axiom.zones import barrier_between
from fracas.text import fold

#: What a fumble can do to a weapon. Each is a kind of effect, whose scope is the weapon's name.
DROPPED: Final = "dropped"
DAMAGED: Final = "damaged"
PICK_UP: Final = "pick up"
_WHICH: Final = Setting("which, if several are dropped", text=True)


def mishap(who: Character, kind: str, weapon: str) -> Effect | None:
    for effect in who.effects:
        if effect.kind == kind and effect.scope == weapon:
            return effect
    return None


def pick_up(table: Table, dropped: Effect) -> None:
    dropped.holder[MINOR_USED] = 1
    table.tell(PickedUp(dropped.holder, dropped.scope))
    table.remove(dropped)


class Strike(Action):
    purpose = "attack"
    aim = "enemy"
    settings = MappingProxyType(ANY_ROLL)

    def __init__(self, name: str, weapon: Weapon) -> None:
        super().__init__(name)
        self.attribute: str = weapon.attribute
        self.talent = weapon.talent
        self.bonus = weapon.bonus
        self.damage_type = weapon.damage_type or ""
        self.inflicts = bool(weapon.condition)
        self.spell = spell_of_weapon(name, weapon)
        self.reach = band(weapon.range)
        self.kinds = ("action", weapon.talent, *attack_kinds(weapon.range))
        roll = f"attack with {weapon.attribute.title()} + {weapon.talent.title()}"
        self.about = ", ".join(filter(None, (roll, weapon.range, weapon.condition)))

    def objection(self, move: Move) -> str | None:
        who: Character = move.actor
        if not actions_left(who):
            return cannot_act(who)
        if who.effects and who[MINOR_USED] and mishap(who, DROPPED, self.name):
            return f"{self.name} is dropped, and {no_minor_action(who)}"
        return blocked(move, self.reach)

    def explain(self, move: Move) -> str:
        if not (move.targets and cover_of(move.targets[0])[1]):
            return ""
        need = defense_in_words(move.targets[0])
        need = need.plus(number_of(move, "surroundings"), "the surroundings")
        return f"It needs {need.number}: {need.why}."

    def perform(self, table: Table, move: Move) -> None:
        attacker: Character = move.actor
        use_action(attacker)
        if attacker.effects and (dropped := mishap(attacker, DROPPED, self.name)):
            pick_up(table, dropped)
        self.attack(table, move, False)

    def attack(self, table: Table, move: Move, further: bool) -> None:
        """A critical's `further` attack has no critical or fumble of its own."""
        attacker: Character = move.actor
        target = move.targets[0]
        pool = Pool(table, attacker, *self.kinds)
        pool.add_attribute(self.attribute)
        pool.add_talent(self.talent)
        if attacker.effects and (damaged := mishap(attacker, DAMAGED, self.name)):
            pool.add(damaged.name, -1)
        pool.aim_at(target)
        as_the_gm_says(pool, move)
        needed = pool.threshold(defense(target) + number_of(move, "surroundings"))
        if attacker.numbers.weapon_criticals and not further:
            successes, wild = pool.roll("attack", weapon_pool(pool.finish(move.targets)))
        else:
            successes, wild = pool.roll("attack", pool.finish(move.targets)), 0
        damage = successes + self.bonus
        if successes < needed:
            table.tell(Missed(target, attacker, self.name, needed))
            if wild == 1:
                table.then(fumble, attacker, self.spell, damage)
            return
        if further:
            table.tell(HitAgain(target, attacker, self.name, successes, needed))
        else:
            table.tell(Hit(target, attacker, self.name, successes, needed))
        damage = adjusted("hit_damage", attacker, target, damage)
        if wild == 6:
            table.then(critical_hit, target, Cast(attacker, self.spell, successes), damage)
            return
        deal(table, target, damage, self.damage_type, attacker)
        if self.inflicts:
            condition_after_hit(table, target, Cast(attacker, self.spell, successes))


def beside_target(attacker: Character, target: Character, weapon: Spell) -> Targets:
    """The other enemies in the target's place whom this weapon can attack."""
    melee = band(weapon.range) == CLOSE
    return tuple(
        [
            who
            for who in attacker.enemies
            if who.standing and who is not target and who.place == target.place
            if not (melee and barrier_between(attacker, who))
            if not attack_prevented(attacker, (who,))
        ]
    )


@saved
def critical_hit(table: Table, target: Character, cast: Cast, damage: int) -> None:
    attacker, weapon = cast.caster, cast.spell
    crowded = any_known(attacker, beside_target(attacker, target, weapon))
    options = [option for option in WEAPON_CRITICAL.options if crowded or option != "attack"]
    option = table.choose(attacker, WEAPON_CRITICAL, tuple(options))
    times = attacker.rulings.critical_times if option == "double" else 0
    table.tell(Critical(attacker, option, "", times))
    deal(table, target, damage * times if times else damage, weapon.damage_type, attacker)
    condition_after_hit(table, target, cast)
    if option == "advantage":
        advantage_against(table, target, cast, only="attack")
    elif option == "attack":
        table.then(attack_again, target, cast)


@saved
def attack_again(table: Table, first: Character, cast: Cast) -> None:
    attacker = cast.caster
    strike, others = (
        attacker.actions.get(cast.spell.name),
        beside_target(attacker, first, cast.spell),
    )
    if attacker.standing and others and isinstance(strike, Strike):
        strike.attack(table, Move(attacker, strike.name, name_one(table, attacker, others)), True)


@saved
def fumble(table: Table, who: Character, weapon: Spell, damage: int) -> None:
    """The GM picks from what would change something. `damage` is what the roll would have dealt."""
    beside = [a for a in who.allies if a.standing and a is not who and a.place == who.place]
    possible = {
        DROPPED: True,
        DAMAGED: mishap(who, DAMAGED, weapon.name) is None,
        "ally": bool(beside and damage),
        "prone": held_by(who, "prone") is None,
    }
    option = table.choose(None, FUMBLE, tuple([o for o in FUMBLE.options if possible[o]]))
    table.tell(Fumbled(who, weapon.name, option))
    if option == "prone":
        inflict(table, who, "prone")
    elif option == "ally":
        name = table.choose(None, TARGET, tuple([ally.name for ally in beside]))
        hit = next(ally for ally in beside if ally.name == name)
        deal(table, hit, damage, weapon.damage_type, who)
    else:
        clock = Clock(FIGHT_END if option == DROPPED else LONG_REST)
        table.add(Effect(weapon.name + suffix(option), who, option, None, weapon.name, 0, clock))


class PickUp(Action):
    about = "pick up a dropped weapon, as the Minor Action"
    settings = MappingProxyType({"weapon": _WHICH})

    def chosen(self, move: Move) -> Effect | None:
        word = fold(word_of(move, "weapon"))
        dropped = [effect for effect in move.actor.effects if effect.kind == DROPPED]
        return next((effect for effect in dropped if word in ("", fold(effect.scope))), None)

    def form(self, who: Character, gm: bool) -> Mapping[str, Setting]:
        names = tuple([effect.scope for effect in who.effects if effect.kind == DROPPED])
        return {"weapon": replace(_WHICH, words=names)} if names[1:] else {}

    def objection(self, move: Move) -> str | None:
        if self.chosen(move) is None:
            return f"{move.actor} has dropped no {word_of(move, 'weapon') or 'weapon'}"
        return no_minor_action(move.actor)

    def perform(self, table: Table, move: Move) -> None:
        if dropped := self.chosen(move):
            pick_up(table, dropped)
