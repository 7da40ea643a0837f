"""Primary Actions: powers, improvised powers, perks and Rally."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import get_args

from fracas.engine.actions import Action, Move, Preview, Setting, keep_composed, number_of
from fracas.engine.conditions import rolled_amount
from fracas.engine.effects import SCENE, Clock, Effect
from fracas.engine.models.mistakes import validate
from fracas.engine.places import CLOSE, DISTANT, band
from fracas.engine.table import Table
from fracas.engine.variants import adjusted
from fracas.errors import MalformedError
from fracas.rulesets.axiom import fatigue, pickers
from fracas.rulesets.axiom.called_saves import CalledSave
from fracas.rulesets.axiom.casting import cast_power, preview_power
from fracas.rulesets.axiom.catalog import Catalog
from fracas.rulesets.axiom.conditions import removable
from fracas.rulesets.axiom.doubts import doubts, reads
from fracas.rulesets.axiom.events import Declared, PerkUsed
from fracas.rulesets.axiom.landing import Cast, land
from fracas.rulesets.axiom.movement import blocked, cannot_act
from fracas.rulesets.axiom.parts import CAST, HEALTH, Character, catalog_of, use_action
from fracas.rulesets.axiom.power_roll import ANY_ROLL
from fracas.rulesets.axiom.sheet import (
    AREAS,
    ATTRIBUTES,
    CATEGORIES,
    DURATIONS,
    HOSTILE,
    RANGES,
    SEVERITIES,
    WORST,
    ZONES,
    EffectName,
    Perk,
    Power,
)
from fracas.rulesets.axiom.spells import (
    IMPROVISED,
    ROLL_KINDS,
    Spell,
    plainly,
    ready_made,
    spell_of,
)
from fracas.rulesets.axiom.thresholds import threshold
from fracas.text import quote

IMPROVISE = "improvise"
USED = "perk used"

#: Any part of a power can be said when it is improvised.
ANY_PART = {
    "effect": Setting("what it does; or two, with a comma", get_args(EffectName), text=True),
    "counters": Setting("a barrier in range", ("barrier",), text=True, title="Breaks"),
    "tradition": Setting("needed if one has several", text=True),
    "focus": Setting("a Focus on the sheet", text=True),
    "range": Setting("how far it reaches", RANGES),
    "area": Setting("how much it covers", AREAS),
    "radius": Setting("of an area defense", ("near", "far")),
    "damage_type": Setting("dealt, or resisted", text=True),
    "applies_to": Setting("the kind of roll, or of danger", ROLL_KINDS, text=True),
    "condition": Setting("a condition, or an Attribute", text=True),
    "severity": Setting("of a Condition on an Attribute", SEVERITIES),
    "removes": Setting("a condition, in place of healing", text=True, blank="Nothing: it heals"),
    "category": Setting("what a Ward stops", CATEGORIES),
    "dice": Setting("the size of a Save Bonus", low=1, high=10),
    "duration": Setting("how long it lasts", DURATIONS),
    "save": Setting("the target's Save", ATTRIBUTES, gm=True),
    "save_threshold": Setting("what that Save needs", low=1, high=30, gm=True),
    "threshold": Setting("in place of the one worked out", low=1, high=30, gm=True),
}
_IMPROVISING = MappingProxyType(ANY_PART | ANY_ROLL)
#: What a practitioner may declare otherwise in a power on the sheet.
_DECLARED = ("range", "area", "duration", "radius", "dice", "applies_to", "condition", "severity")


@lru_cache(maxsize=256)
def _settings_of(effects: tuple[str, ...], projection: bool) -> Mapping[str, Setting]:
    keys = [key for key in (*_DECLARED, "damage_type", "category") if reads(effects, key)]
    if effects == ("heal",):
        keys.append("removes")
    if not projection and any(effect in ZONES for effect in effects):
        keys.remove("range")
    return MappingProxyType(ANY_ROLL | {key: ANY_PART[key] for key in keys})


class SpellAction(Action):
    """What a power and a perk have in common: whom they are for, and how far they reach."""

    def __init__(self, name: str, spell: Spell) -> None:
        super().__init__(name)
        self.spell = spell
        effects, zone = spell.effects, spell.has(ZONES)
        hostile = spell.has(HOSTILE)
        if "attack" in effects:
            self.purpose = "attack"
        else:
            heals = "heal" in effects and not spell.removes
            self.purpose = "hinder" if hostile else "heal" if heals else "help"
        self.aim = "enemy" if hostile else "anyone" if zone or not effects else "ally"
        self.area = bool(spell.area) or zone or effects == ("bonus_dice",)
        self.size = spell.area
        self.target_optional = not hostile
        self.on_fallen = "heal" in effects
        self.cures = bool(spell.removes)
        self.reach = band(spell.range)
        if zone and self.reach == CLOSE:
            self.reach = band(spell.radius)
        shape = f"{spell.area} area" if spell.area else f"{spell.radius} radius" if zone else ""
        what = " and ".join(effects or (f"counters {spell.counters}",)).replace("_", " ")
        what = f"removes {spell.removes}" if spell.removes else what
        self.about = ", ".join(filter(None, (what, spell.applies_to, shape, spell.range)))


class UsePower(SpellAction):
    def __init__(self, name: str, spell: Spell, catalog: Catalog) -> None:
        super().__init__(name, spell)
        own = _settings_of(spell.effects, catalog.traditions[spell.tradition].projection)
        self.settings = _IMPROVISING if name == IMPROVISE else own

    def objection(self, move: Move) -> str | None:
        for doubt in doubts(move.actor, self.spell, dict(move.settings)) if move.settings else ():
            if guess := doubt.guess or doubt.like:
                return f"{doubt.why}, which may be a slip for {quote(guess)}"
            if not doubt.use:
                return doubt.why
        if word := self.spell.removes:
            target = (*move.targets, move.actor)[0]
            if removable(target, word)[0] is None:
                which = "" if word == WORST else f" {quote(word)}"
                return f"{target} has no condition{which} to remove"
        touching = blocked(move, self.reach) if self.purpose == "attack" else None
        return cannot_act(move.actor) or touching

    def explain(self, move: Move) -> str:
        need = threshold(move.actor, self.spell, move.targets)
        need = need.plus(number_of(move, "surroundings"), "the surroundings")
        return f"Threshold {need.number}: {need.why}."

    def form(self, who: Character, gm: bool) -> Mapping[str, Setting]:
        return pickers.with_words(who, gm, self.settings, self.spell.effects)

    def preview(self, table: Table, move: Move) -> Preview | None:
        return preview_power(table, move, self.spell)

    def perform(self, table: Table, move: Move) -> None:
        caster = move.actor
        if self.name == IMPROVISE:
            subject = move.targets[0] if self.spell.targeted else caster
            table.tell(Declared(subject, caster, self.explain(move)))
            if table.choose(caster, CAST) == "no":
                return
        use_action(caster)
        cast_power(table, move, self.spell)


class Improvise(Action):
    """Stands in the list of actions. With its settings, a move becomes a UsePower."""

    aim = "anyone"
    area = True
    target_optional = True
    reach = DISTANT
    settings = _IMPROVISING
    about = "make up a power from its effect, range, area and so on"

    def form(self, who: Character, gm: bool) -> Mapping[str, Setting]:
        return pickers.improvising(who, gm, self.settings)

    def objection(self, move: Move) -> str | None:
        return "say what the power does, as in `improvise effect=heal`"

    def perform(self, table: Table, move: Move) -> None:
        """With nothing said of it, there is nothing to do."""


def as_declared(move: Move) -> Action:
    """The power that a move's settings make, or make of one on the sheet."""
    said = {key: value for key, value in move.settings if key in ANY_PART}
    plain = move.actor.actions[move.action]
    if not said or isinstance(plain, CalledSave):
        return plain
    name = f"{move.action} {said}"
    return move.actor.composed.get(name) or keep_composed(move.actor, name, _declared(move, said))


def _declared(move: Move, said: dict[str, str]) -> Action:
    caster, catalog = move.actor, catalog_of(move.actor)
    if move.action == IMPROVISE:
        own = [name for name in caster.sheet.talents if name in catalog.traditions]
        base, name = ({"tradition": own[0]} if len(own) == 1 else {}), IMPROVISED
        if "effect" not in said and "counters" not in said:
            raise MalformedError("An improvised power needs its `effect`, as in effect=attack.")
    else:
        written, name = caster.sheet.powers[move.action], move.action
        power = ready_made(name, written, catalog)
        # A written `moderate body` must not stand over a `severity` that is said.
        base = (power if "condition" in said else plainly(power)).model_dump(exclude_none=True)
        base["focus"] = base.get("focus") if base.get("focus") in caster.sheet.foci else None
    spell = spell_of(name, validate(Power, base | said), catalog, caster.sheet)
    if "absorption" in spell.effects:
        raise MalformedError("Absorption is a Reaction, so it must be on the sheet beforehand.")
    return UsePower(move.action, spell, catalog)


class UsePerk(SpellAction):
    def __init__(self, spell: Spell, perk: Perk) -> None:
        super().__init__(spell.name, spell)
        self.area = False
        self.uses, self.rest = perk.uses, perk.per.replace("_", " ")
        self.heal = perk.heal or ""
        if self.heal:
            self.about = f"heal {self.heal}, {spell.range}"
        self.about += f"; {perk.uses} per {self.rest}"

    def used(self, who: Character) -> Effect | None:
        return next((e for e in who.effects if e.kind == USED and e.scope == self.name), None)

    def objection(self, move: Move) -> str | None:
        used = self.used(move.actor)
        if used and used.amount >= self.uses:
            until = "in this scene" if self.rest == SCENE else f"before a {self.rest}"
            return f"{move.actor} has no use of {self.name} left {until}"
        return cannot_act(move.actor)

    def perform(self, table: Table, move: Move) -> None:
        who, target = move.actor, (*move.targets, move.actor)[0]
        use_action(who)
        table.tell(PerkUsed(who, self.name, (target,)))
        used = self.used(who)
        times = used.amount + 1 if used else 1
        name = f"{self.name} used {times}/{self.uses}"
        if used:
            table.amend(used, name=name, amount=times)
        else:
            table.add(Effect(name, who, USED, who, self.name, times, Clock(self.rest)))
        if self.heal:
            rolled = rolled_amount(table, who, self.name, self.heal)
            table.heal(target, HEALTH, adjusted("healing", who, target, rolled), who)
        else:
            table.then(land, target, Cast(who, self.spell, successes=0), ())


class Rally(Action):
    def __init__(self, needed: int) -> None:
        super().__init__("rally")
        self.about = f"once a scene, a Wit Save against {needed} to shake off fatigue"

    def objection(self, move: Move) -> str | None:
        return cannot_act(move.actor) or fatigue.cannot_rally(move.actor)

    def perform(self, table: Table, move: Move) -> None:
        use_action(move.actor)
        fatigue.rally(table, move.actor)
