"""From a power as it is written to one that can be cast, or the rule that it breaks."""

from typing import NamedTuple

from fracas.engine.models.mistakes import FieldError
from fracas.engine.places import CLOSE, band
from fracas.errors import unknown
from fracas.rulesets.axiom.catalog import Catalog, NoTalentError, Tradition
from fracas.rulesets.axiom.parts import saved
from fracas.rulesets.axiom.sheet import (
    ATTRIBUTES,
    BANES,
    CATEGORIES,
    DECLARE_A_DANGER,
    DECLARE_A_ROLL,
    DEFENSES,
    HOSTILE,
    LASTING,
    READ_BY,
    SEVERITIES,
    ZONES,
    Perk,
    Power,
    Sheet,
    Weapon,
)
from fracas.text import fold, listed, nearest, quote, suggest

_SAVE_OF_CATEGORY = {"force": "speed", "resonance": "wit", "form": "body"}
ROLL_KINDS = ("attack", "power", "save", "body save", "speed save", "wit save")
IMPROVISED = "improvised power"
#: On an effect that does not read it, one of these keys is refused. Any other is only doubted.
_REFUSED = ("dice", "radius", "category", "severity", "condition", "removes")


@saved
class Spell(NamedTuple):
    """A power, a perk or a weapon, with every default filled in. Only a power has a tradition."""

    name: str
    effects: tuple[str, ...]
    range: str
    tradition: str = ""
    focus: str = ""
    category: str = ""
    area: str = ""
    duration: str = ""
    damage_type: str = ""
    condition: str = ""
    moderate: bool = False
    applies_to: str = ""
    wards: str = ""
    dice: int = 1
    radius: str = "near"
    counters: str = ""
    #: The Save against its bane or condition, and the Save against its area if the power fixes one.
    save: str = ""
    area_save: str = ""
    save_threshold: int = 0
    threshold: int = 0
    #: All of the power's effects, once `effects` holds only those that go to one target.
    whole: tuple[str, ...] = ()
    major: bool = False
    removes: str = ""

    @property
    def worse(self) -> int:
        """The steps by which its Condition is worse than Minor."""
        return 2 if self.major else int(self.moderate)

    @property
    def targeted(self) -> bool:
        return "attack" in self.effects and not self.area

    def has(self, kinds: tuple[str, ...]) -> bool:
        return not set(kinds).isdisjoint(self.effects)

    def only(self, effects: tuple[str, ...]) -> "Spell":
        return self._replace(effects=effects, whole=self.whole or self.effects)

    def leaves(self) -> str:
        """The chief effect that stays under the power's name: a zone, or else the first."""
        left = [e for e in self.whole or self.effects if e in LASTING and e != "condition"]
        return ([e for e in left if e in ZONES] or left or [""])[0]

    @property
    def has_condition(self) -> bool:
        return bool(self.condition) or "condition" in self.effects

    @property
    def lasting(self) -> list[str]:
        """The effects that can have a duration. An attack's is that of the condition it names."""
        return [e for e in self.effects if e in LASTING or (e == "attack" and self.condition)]


def ready_made(name: str, power: Power, catalog: Catalog) -> Power:
    """A power that gives no effect of its own is the catalog's of that name, with its changes."""
    if power.effect:
        return power
    traditions = {k: t for k, t in catalog.traditions.items() if power.tradition in (None, k)}
    having = [key for key, tradition in traditions.items() if fold(name) in tradition.powers]
    if len(having) > 1:
        raise FieldError(
            f"{listed(having)} each have this power. Give its `tradition`.", "tradition"
        )
    if not having and power.counters:
        return power
    if not having:
        guess = nearest(name, (key for t in traditions.values() for key in t.powers))
        mend = f"Did you mean the ready-made {quote(guess)}?" if guess else "Give its `effect`."
        raise FieldError(
            f"A power needs an effect, and the catalog has none of this name. {mend}",
            "effect",
            on_a_form=""
            if guess
            else "Pick what the power does. If it is ready-made, tick its setting under Catalog.",
        )
    changes = power.model_dump(exclude_unset=True) | {"tradition": having[0]}
    return traditions[having[0]].powers[fold(name)].model_copy(update=changes)


def plainly(power: Power) -> Power:
    """Other ways of saying which condition is meant, put into the usual keys."""
    severity, _, rest = (power.condition or "").partition(" ")
    # On an attack, `major body` is a condition's name like any other.
    severities = SEVERITIES if "condition" in power.effect else SEVERITIES[:2]
    if severity in severities and (not rest or rest in ATTRIBUTES):
        graded = severity == "moderate" or "condition" in power.effect
        more = {"severity": severity} if graded else {}
        power = power.model_copy(update={"condition": rest or None, **more})
    if power.effect == ("condition",) and not power.condition and power.applies_to in ATTRIBUTES:
        return power.model_copy(update={"condition": power.applies_to, "applies_to": None})
    guards = set(power.effect) & set(DECLARE_A_DANGER) and not set(power.effect) & set(HOSTILE)
    if guards and power.condition and not power.applies_to:
        return power.model_copy(update={"condition": None, "applies_to": power.condition})
    return power


def spell_of(name: str, written: Power, catalog: Catalog, sheet: Sheet | None) -> Spell:
    """Raises MalformedError with the rule that the power breaks. A catalog's own has no sheet."""
    power = plainly(ready_made(name, written, catalog))
    # A player may be reading, and the rest of the catalog tells what enemies can do.
    own = [each for each in catalog.traditions if sheet and each in sheet.talents]
    offered = own or list(catalog.traditions)
    if not power.tradition:
        raise FieldError(
            f"A power is cast through a `tradition`. {suggest('', offered)}",
            "tradition",
            on_a_form="Pick the tradition that it is cast through."
            if catalog.traditions
            else "A power needs a tradition, and there is none yet. Tick a setting under Catalog.",
        )
    tradition = catalog.traditions.get(power.tradition)
    if tradition is None:
        missing = f"There is no tradition in the catalog called {quote(power.tradition)}."
        choices = f" {suggest(power.tradition, offered)}" if offered else ""
        raise FieldError(
            missing + (choices or " Name a setting that has it under `catalog`, or add it there."),
            "tradition",
            on_a_form=f"This encounter has no tradition {quote(power.tradition)}.{choices} "
            "To bring it in, go to Catalog, and tick its setting or add it under Traditions.",
        )
    if sheet and power.tradition not in sheet.talents:
        raise NoTalentError(
            f"It takes the Odd Talent {quote(power.tradition)}, under `talents`.",
            power.tradition,
            on_a_form=f"To cast it takes the Talent {quote(power.tradition)}.",
        )
    if sheet and written.focus and written.focus not in sheet.foci:
        raise FieldError(
            str(unknown("Focus on the sheet called", written.focus, sheet.foci)), "focus"
        )
    effects: tuple[str, ...] = power.effect
    for key in _REFUSED:
        if getattr(power, key) and not set(effects) & set(READ_BY[key]):
            readers = listed(map(quote, READ_BY[key]), "or")
            raise FieldError(
                f"`{key}` does nothing unless `effect` is {readers}. "
                f"Change the effect, or leave `{key}` empty.",
                key,
            )

    applies_to = power.applies_to or ""
    wards = power.category or (applies_to if len(effects) == 1 else "") or tradition.category
    spell = Spell(
        name=name,
        effects=effects,
        range=range_of(power, tradition),
        tradition=power.tradition,
        focus=power.focus or "",
        category=tradition.category or "",
        area=(power.area or "") if effects else "",
        duration=power.duration or "",
        damage_type=power.damage_type or tradition.damage_type or "",
        condition=power.condition or "",
        moderate=power.severity == "moderate",
        major=power.severity == "major",
        removes=power.removes or "",
        applies_to=_roll_kind(applies_to, effects, catalog),
        dice=power.dice or 1,
        radius=power.radius or "near",
        counters=power.counters or "",
        save=power.save or tradition.save or _SAVE_OF_CATEGORY.get(tradition.category or "", ""),
        area_save=power.save or "",
        save_threshold=power.save_threshold or tradition.save_threshold or 0,
        threshold=power.threshold or 0,
        wards=(wards or "") if "ward" in effects else "",
    )
    _checked(spell)
    if spell.has(ZONES) and band(spell.range) > CLOSE and not tradition.projection:
        raise FieldError(
            "An area defense stands around the practitioner, unless the tradition has "
            "`projection`. Its size is its `radius`, not its `range`.",
            "range",
        )
    return spell


def spells_of(sheet: Sheet, catalog: Catalog) -> list[Spell]:
    """Every input builds the state anew, and reading the powers would be most of that."""
    kept = sheet.kept
    if not kept or kept[0] is not catalog:
        powers = sheet.powers.items()
        kept[:] = catalog, [spell_of(name, power, catalog, sheet) for name, power in powers]
    spells: list[Spell] = kept[1]
    return spells


def spell_of_perk(name: str, perk: Perk, catalog: Catalog, usual_save: int = 0) -> Spell:
    effects = (perk.effect,)
    if perk.effect == "heal" and not perk.heal:
        raise FieldError(
            "Say how much it heals, as in `heal: 1d6`.", "heal", on_a_form="Say how much."
        )
    if perk.effect != "heal" and perk.heal:
        raise FieldError('`heal` does nothing unless `effect` is "heal".', "heal")
    return _checked(
        Spell(
            name=name,
            effects=effects,
            range=perk.range or _usual_range(effects),
            condition=perk.condition or "",
            applies_to=_roll_kind(perk.applies_to or "", effects, catalog),
            save=perk.save or "",
            save_threshold=perk.save_threshold or usual_save,
        )
    )


def spell_of_weapon(name: str, weapon: Weapon) -> Spell:
    """What its hit does. It has a Save only if it names a condition."""
    for key in ("save", "save_threshold"):
        if getattr(weapon, key) and not weapon.condition:
            raise FieldError(f"`{key}` is for a weapon's `condition`. Give that too.", key)
    return Spell(
        name=name,
        effects=("attack",),
        range=weapon.range,
        damage_type=weapon.damage_type or "",
        condition=weapon.condition or "",
        save=(weapon.save or "body") if weapon.condition else "",
        save_threshold=weapon.save_threshold or 0,
    )


def range_of(power: Power, tradition: Tradition) -> str:
    base_range = None if set(power.effect) & set(ZONES) else tradition.range
    return power.range or base_range or _usual_range(power.effect)


def _usual_range(effects: tuple[str, ...]) -> str:
    return "near" if set(effects) & set(HOSTILE) else "close"


def _roll_kind(word: str, effects: tuple[str, ...], catalog: Catalog) -> str:
    word = word.replace("_", " ")
    word = f"{word} save" if word in ATTRIBUTES else word
    known = (*ROLL_KINDS, *catalog.traditions)
    # Any word can be a Talent, so only a near miss is taken for a slip.
    if word and set(effects) & set(DECLARE_A_ROLL) and word not in known:
        guess = nearest(word, known, cutoff=0.8)
        if guess:
            raise FieldError(
                f"`applies_to` is {quote(word)}. Did you mean {quote(guess)}?", "applies_to"
            )
    return word


def _checked(spell: Spell) -> Spell:
    for broken, key, rule in _rules(spell):
        if broken:
            lacking = key == "applies_to" and "Pick what it applies to."
            raise FieldError(rule, key, on_a_form=lacking or "")
    return spell


def _rules(spell: Spell) -> list[tuple[object, str, str]]:
    """Whether each is broken, the key that mends it, and its words."""
    effects = spell.effects
    needs_save = spell.has((*BANES, "protective_zone")) or spell.condition
    return [
        (len(effects) > 2, "effect", "One power combines two effects at most."),
        (len(set(effects)) < len(effects), "effect", "The two effects of one power must differ."),
        (
            "absorption" in effects and len(effects) > 1,
            "effect",
            "Absorption is a Reaction, and combines with nothing.",
        ),
        (
            spell.has(ZONES) and spell.has(HOSTILE),
            "effect",
            "An area defense cannot be combined with an attack or a bane.",
        ),
        (spell.area and spell.has(ZONES), "area", "An area defense has a `radius`, not an `area`."),
        (
            spell.area and spell.has(DEFENSES),
            "area",
            "A personal defense protects oneself or one ally, so it has no `area`. "
            "For many, use protective_zone or ward_field.",
        ),
        (
            needs_save and not spell.save,
            "save",
            "Its Save cannot be determined. Give it a `save`, or its tradition a `save` or a "
            "`category`.",
        ),
        (
            spell.has(DECLARE_A_ROLL) and not spell.applies_to,
            "applies_to",
            "It must declare a kind of roll: `applies_to` is attack, power, save, one Save "
            "(as in `wit save`) or a Talent.",
        ),
        (
            spell.has(DECLARE_A_DANGER) and not spell.applies_to,
            "applies_to",
            "It must declare what the Saves are against: `applies_to` is power, a category, a "
            "damage type, a condition or one Save, or just save.",
        ),
        (
            spell.has(("resistance", "ward_field")) and not spell.damage_type,
            "damage_type",
            "Resistance is to one declared `damage_type`.",
        ),
        (
            "ward" in effects and spell.wards not in CATEGORIES,
            "category",
            f"A Ward stops one `category` of power: {listed(CATEGORIES, 'or')}. "
            "Against physical attacks, use resistance.",
        ),
        (
            spell.removes and (spell.area or len(effects) > 1),
            "removes",
            "A power `removes` a condition from one target, with no `area` and no second effect.",
        ),
        (
            spell.worse and spell.condition and spell.condition not in ATTRIBUTES,
            "severity",
            "Only a Condition on Body, Speed or Wit has a `severity`.",
        ),
    ]
