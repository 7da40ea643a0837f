"""What a power's roll must meet, and why."""

from typing import NamedTuple

from fracas.engine.models.base import Model
from fracas.engine.places import CLOSE, FAR, NEAR, band
from fracas.rulesets.axiom.conditions import removable
from fracas.rulesets.axiom.parts import Character, catalog_of, cover_of, defense
from fracas.rulesets.axiom.sheet import BOONS, DEFENSES, ONE_USE, ZONES, Rulings
from fracas.rulesets.axiom.spells import Spell


class Need(NamedTuple):
    number: int
    why: str

    def plus(self, more: int, why: str) -> "Need":
        return Need(self.number + more, f"{self.why}, +{more} for {why}") if more else self


def defense_in_words(target: Character) -> Need:
    name, cover = cover_of(target)
    own = defense(target) - cover
    return Need(own, f"Defense {own}").plus(cover, name)


def _largest(*needs: Need) -> Need:
    if len(needs) == 1:
        return needs[0]
    return Need(max(needs).number, f"the largest of {', '.join(need.why for need in needs)}")


def _named(table: Model, word: str, what: str) -> Need:
    number: int = getattr(table, word)
    return Need(number, f"{word.replace('_', ' ')} {what} {number}")


def _burst(rulings: Rulings, spell: Spell) -> Need:
    return _named(rulings.burst_thresholds, spell.range, "burst")


def _reach(rulings: Rulings, spell: Spell) -> list[Need]:
    if spell.area:
        return [_burst(rulings, spell), _named(rulings.area_thresholds, spell.area, "area")]
    return [_named(rulings.range_thresholds, spell.range, "range")]


def _duration(rulings: Rulings, spell: Spell, effect: str) -> list[Need]:
    """One use spends some effects, so they count as instant unless they wait beyond the scene."""
    waits = effect in ONE_USE and spell.duration == "scene"
    if spell.duration and effect in spell.lasting and not waits:
        return [_named(rulings.duration_thresholds, spell.duration, "duration")]
    return []


def _scope(rulings: Rulings, spell: Spell, effect: str) -> list[Need]:
    """An effect's own number, or else those of its range and area."""
    beyond_close = band(spell.range) > CLOSE
    if effect in DEFENSES:
        number: int = getattr(rulings.defense_thresholds, effect)
        own = Need(number, f"{effect} {number}")
        return [own.plus(int(beyond_close), "range beyond close")]
    if effect in ZONES:
        wide = effect == "ward_field" or band(spell.radius) == FAR
        own = Need(3 + wide, f"{spell.radius} {effect} {3 + wide}")
        return [own, _burst(rulings, spell)] if beyond_close else [own]
    if effect in BOONS and spell.area in ("small", "medium"):
        return [_burst(rulings, spell)]
    return _reach(rulings, spell)


def _of_effect(
    caster: Character, spell: Spell, effect: str, targets: tuple[Character, ...], guard: int
) -> Need:
    rulings = caster.rulings
    if effect == "attack" and spell.targeted:
        aim = Need(guard, f"Defense {guard}") if guard else defense_in_words(targets[0])
        aim = aim.plus(max(0, band(spell.range) - NEAR), f"{spell.range} range")
        return _largest(aim, *_duration(rulings, spell, effect))
    if spell.removes:
        _, grade = removable(targets[0] if targets else caster, spell.removes)
        return _largest(Need(grade + 1, f"Severity {grade} + 1"), *_reach(rulings, spell))
    fixed = catalog_of(caster).traditions[spell.tradition].thresholds
    own = next((number for name, number in fixed.items() if name == effect), 0)
    if own:
        need = Need(own, f"{effect} {own} in this tradition")
    else:
        need = _largest(*_scope(rulings, spell, effect), *_duration(rulings, spell, effect))
    if effect == "save_bonus":
        return need.plus(spell.dice - 1, "further dice")
    if effect == "bonus_dice" and not spell.area:
        return need.plus(max(0, len(targets) - 1), "further targets")
    if effect == "condition":
        return need.plus(spell.worse, "Major" if spell.major else "Moderate")
    return need


def threshold_of(caster: Character, spell: Spell, targets: tuple[Character, ...]) -> int:
    """The number alone, kept for each Defense and number of targets: the words are slow."""
    if spell.removes:
        return threshold(caster, spell, targets).number
    key = (spell, defense(targets[0]) if targets else 0, len(targets))
    known = caster.numbers.thresholds
    number = known.get(key)
    if number is None:
        number = known[key] = threshold(caster, spell, targets).number
    return number


def threshold(
    caster: Character, spell: Spell, targets: tuple[Character, ...], guard: int = 0
) -> Need:
    """Before boons, banes and the surroundings. It follows the declared range, not the distance.

    A `guard` is supposed in the place of the target's Defense.
    """
    if spell.threshold:
        return Need(spell.threshold, "the power's own")
    needs = [_of_effect(caster, spell, e, targets, guard) for e in spell.effects or ("counter",)]
    if len(needs) == 1:
        return needs[0]
    both = Need(max(needs).number, f"the higher of ({needs[0].why}) and ({needs[1].why})")
    return both.plus(1, "two effects")
