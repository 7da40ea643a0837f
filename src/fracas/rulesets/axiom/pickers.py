"""The form for a power's settings: the fields that each effect needs, and their words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib import resources
from typing import get_args

from fracas.engine.actions import Setting, When
from fracas.engine.conditions import SURPRISED
from fracas.rulesets.axiom import vocabulary
from fracas.rulesets.axiom.conditions import IMPAIRMENTS, endable, shipped
from fracas.rulesets.axiom.parts import Character, catalog_of, suffered
from fracas.rulesets.axiom.sheet import (
    ATTRIBUTES,
    DECLARE_A_DANGER,
    DECLARE_A_ROLL,
    DEFENSES,
    NEEDED_BY,
    READ_BY,
    WORST,
    ZONES,
    EffectName,
)
from fracas.rulesets.axiom.spells import ROLL_KINDS, spells_of

_EFFECTS: tuple[str, ...] = tuple(e for e in get_args(EffectName) if e != "absorption")


@cache
def _common_conditions() -> tuple[str, ...]:
    """Those that every encounter has, and so every player knows of."""
    from ruamel.yaml import YAML  # Slow to import, and only a player's form needs it.

    core = resources.files(__package__).joinpath("catalogs/core.yaml").read_text(encoding="utf-8")
    return (*YAML(typ="safe").load(core)["conditions"], *shipped())


def _distinct(*lists: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for words in lists for word in words if word))


def _traditions(who: Character) -> tuple[str, ...]:
    return tuple(name for name in who.sheet.talents if name in catalog_of(who).traditions)


def _known_to(who: Character) -> tuple[str, ...]:
    """The conditions that a player knows of. The rest may tell what the enemies can do."""
    catalog, sheet = catalog_of(who), who.sheet
    return _distinct(
        (name for each in _traditions(who) for name in catalog.traditions[each].conditions),
        (spell.condition for spell in spells_of(sheet, catalog)),
        (weapon.condition for weapon in sheet.weapons.values()),
        (perk.condition for perk in sheet.perks.values()),
        (item.condition for item in who.member.items.values()),
        (effect.name for ally in who.allies if ally.present for effect, _ in suffered(ally)),
        _common_conditions(),
    )


def _named_conditions(who: Character, gm: bool) -> tuple[str, ...]:
    """One on an Attribute is picked by that and its `severity`, and not by name."""
    names = who.state.setup.all_conditions if gm else _known_to(who)
    return tuple(name for name in names if name not in IMPAIRMENTS and name != SURPRISED)


def _damage_types(who: Character, gm: bool) -> tuple[str, ...]:
    if gm:
        return tuple(vocabulary.damage_dealt(who.state))
    catalog, sheet = catalog_of(who), who.sheet
    return _distinct(
        (catalog.traditions[name].damage_type for name in _traditions(who)),
        (spell.damage_type for spell in spells_of(sheet, catalog)),
        (weapon.damage_type for weapon in sheet.weapons.values()),
    )


def _declared(who: Character, gm: bool) -> dict[str, tuple[str, ...]]:
    """Each word that `applies_to` offers, and the effects that can declare it."""
    traditions = catalog_of(who).traditions if gm else _traditions(who)
    talents = (
        vocabulary.weapon_talents(who.state)
        if gm
        else (w.talent for w in who.sheet.weapons.values())
    )
    rolls = _distinct(ROLL_KINDS, ("melee", "ranged"), vocabulary.TALENTS, talents, traditions)
    saves = (kind for kind in ROLL_KINDS if kind.endswith("save"))
    dangers = _distinct(
        saves, vocabulary.DANGERS, _damage_types(who, gm), _named_conditions(who, gm)
    )
    return {
        word: DECLARE_A_ROLL * (word in rolls) + DECLARE_A_DANGER * (word in dangers)
        for word in (*rolls, *dangers)
    }


def with_words(
    who: Character, gm: bool, settings: Mapping[str, Setting], effects: tuple[str, ...] = _EFFECTS
) -> dict[str, Setting]:
    """The settings of a power with these effects, offering the words of this fight."""
    form = dict(settings)
    if "damage_type" in form:
        form["damage_type"] = replace(form["damage_type"], words=_damage_types(who, gm))
    if "condition" in form:
        words = _distinct(_named_conditions(who, gm), ATTRIBUTES)
        form["condition"] = replace(form["condition"], words=words)
    if "removes" in form:
        held = (effect.name for ally in who.allies if ally.present for effect, _ in endable(ally))
        form["removes"] = replace(form["removes"], words=_distinct([WORST], held))
    if "applies_to" in form:
        declared = _declared(who, gm).items()
        words = tuple(word for word, readers in declared if set(readers) & set(effects))
        form["applies_to"] = replace(form["applies_to"], words=words)
    return form


def improvising(who: Character, gm: bool, settings: Mapping[str, Setting]) -> dict[str, Setting]:
    form = with_words(who, gm, settings)
    own, catalog = _traditions(who), catalog_of(who)
    begun: When = {"effect": (), "counters": ()}
    projecting = tuple(name for name in own if catalog.traditions[name].projection)
    ranged = _EFFECTS if projecting == own else tuple(e for e in _EFFECTS if e not in ZONES)
    reaches: When = {"effect": ranged, "counters": ()}
    if projecting:
        reaches = {**reaches, "tradition": projecting}

    for key, setting in form.items():
        # One that no effect needs is the GM's, and is folded away for those that read it.
        effects = NEEDED_BY.get(key) or READ_BY.get(key)
        when = {"effect": effects} if effects else begun
        form[key] = replace(setting, main=not setting.gm, when=when)
    not_attacks = tuple(effect for effect in _EFFECTS if effect != "attack")
    declared: dict[str, When] = {w: {"effect": by} for w, by in _declared(who, gm).items()}
    for key in ("counters", "focus", "area", "condition"):
        form[key] = replace(form[key], blank="None")
    form["effect"] = Setting(
        "what it does", _EFFECTS, main=True, needed=True, instead="counters", most=2
    )
    form["counters"] = replace(form["counters"], when=None, unless={"effect": not_attacks})
    if not gm:  # A barrier's own name cannot be offered, so there is nothing else to say.
        form["counters"] = replace(form["counters"], text=False)
    form["tradition"] = replace(form["tradition"], about="", words=own, text=False, needed=True)
    form["focus"] = replace(form["focus"], words=tuple(who.sheet.foci), text=False)
    form["range"] = replace(form["range"], when=reaches)
    form["area"] = replace(form["area"], unless={"effect": (*DEFENSES, *ZONES)})
    form["removes"] = replace(form["removes"], unless={"area": ()})
    form["duration"] = replace(
        form["duration"], when={"effect": NEEDED_BY["duration"], "condition": ()}
    )
    named = tuple(word for word in _named_conditions(who, gm) if word not in ATTRIBUTES)
    form["severity"] = replace(form["severity"], unless={"condition": named})
    form["applies_to"] = replace(form["applies_to"], words_when=declared, needed=True)
    if len(own) < 2:
        del form["tradition"]
    if not who.sheet.foci:
        del form["focus"]
    return form
