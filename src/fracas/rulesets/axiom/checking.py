"""Mistakes in a catalog or on a sheet that only the whole shows."""

from collections.abc import Iterator

from fracas.engine.damage import undealt
from fracas.engine.models.mistakes import Mistake
from fracas.errors import MalformedError
from fracas.rulesets.axiom.catalog import FATIGUE_STATES, Catalog
from fracas.rulesets.axiom.conditions import IMPAIRMENTS
from fracas.rulesets.axiom.parts import Character, catalog_of
from fracas.rulesets.axiom.sheet import ATTRIBUTES, ZONES, Sheet
from fracas.rulesets.axiom.spells import spell_of, spell_of_perk
from fracas.text import nearest, quote, slips

TALENTS = ("strike", "fortitude", "acrobatics", "resolve")


def catalog_mistakes(catalog: Catalog) -> Iterator[Mistake]:
    for term in catalog.terms:
        if term not in FATIGUE_STATES:
            yield Mistake(
                ("terms", term),
                "Mystic Fatigue has two states and no third. `terms` renames clear and strained.",
            )
    defined: dict[str, str] = {}
    for key, tradition in catalog.traditions.items():
        for name in tradition.conditions:
            if defined.setdefault(name, key) != key:
                message = f"The tradition {quote(defined[name])} has a condition of this name too."
                yield Mistake(("traditions", key, "conditions", name), message)
        for name, power in tradition.powers.items():
            try:
                if not (power.effect or power.counters):
                    raise MalformedError("A ready-made power needs its `effect`.")
                spell_of(name, power.model_copy(update={"tradition": key}), catalog, None)
            except MalformedError as error:
                yield Mistake(("traditions", key, "powers", name), str(error))


def sheet_mistakes(sheet: Sheet, catalog: Catalog) -> Iterator[Mistake]:
    for name, power in sheet.powers.items():
        try:
            spell_of(name, power, catalog, sheet)
        except MalformedError as error:
            yield Mistake(("powers", name), str(error))
    for name, perk in sheet.perks.items():
        try:
            spell_of_perk(name, perk, catalog)
        except MalformedError as error:
            yield Mistake(("perks", name), str(error))
    # Any word can be a Talent, so only a near miss is taken for a slip.
    for talent in sheet.talents:
        known = talent in (*TALENTS, *catalog.traditions)
        if not known and (guess := nearest(talent, TALENTS, cutoff=0.82)):
            message = f"No rule reads {quote(talent)}. Did you mean {quote(guess)}?"
            yield Mistake(("talents", talent), message)


def warnings(who: Character) -> Iterator[tuple[tuple[str, ...], str]]:
    catalog = catalog_of(who)
    conditions = (*catalog.all_conditions, *ATTRIBUTES, *IMPAIRMENTS)
    dealt = [tradition.damage_type for tradition in catalog.traditions.values()]
    for other in who.state.cast:
        means = (*other.sheet.weapons.values(), *other.sheet.powers.values())
        dealt += [each.damage_type for each in means]
    for word, guess in slips(sorted(who.sheet.talents.keys() - TALENTS), catalog.traditions):
        yield (
            ("talents",),
            f"has the Talent {quote(word)}, which no rule reads. Is it {quote(guess)}?",
        )
    for key in ("resists", "vulnerable"):
        for warning in undealt(getattr(who.sheet, key), dealt):
            yield (key,), warning
    for name, power in who.sheet.powers.items():
        spell = spell_of(name, power, catalog, who.sheet)
        if spell.condition and spell.condition not in conditions:
            yield (
                ("powers", name),
                f"leaves {spell.condition} with {name}. The catalog lacks it, so it is only a tag.",
            )
        if spell.applies_to in ("physical", "environmental"):
            yield ("powers", name), f"has {name} for Saves that no rule here calls for."
        if spell.duration in ("short_rest", "persistent") and not spell.has(ZONES):
            yield ("powers", name), f"gains nothing by the duration of {name}: it has its own end."
