"""The game as the engine sees it: its parts, its order of play and its hooks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from fracas.engine.actions import Action, Move
from fracas.engine.effects import CONDITION, SCENE, TAG, Effect
from fracas.engine.models.conditions import Condition as AnyCondition
from fracas.engine.models.mistakes import Mistake
from fracas.engine.questions import Question
from fracas.engine.ruleset import Extent, Ruleset
from fracas.engine.table import Table
from fracas.rulesets.axiom import (
    checking,
    conditions,
    explaining,
    fatigue,
    movement,
    rating,
    recovery,
    suggesting,
    turns,
    vocabulary,
)
from fracas.rulesets.axiom.actions import (
    IMPROVISE,
    Improvise,
    Rally,
    UsePerk,
    UsePower,
    as_declared,
)
from fracas.rulesets.axiom.called_saves import CalledSave, read_save
from fracas.rulesets.axiom.catalog import Catalog
from fracas.rulesets.axiom.condition_keys import Condition
from fracas.rulesets.axiom.damage import Absorption
from fracas.rulesets.axiom.judgment import AxiomJudgment
from fracas.rulesets.axiom.medicine import MEDICINE, Medicine
from fracas.rulesets.axiom.names import suffix
from fracas.rulesets.axiom.parts import (
    AT_EASE,
    COUNTERS,
    CRITICAL,
    HEALTH,
    LONG_REST,
    MINOR_USED,
    MOVED,
    QUESTIONS,
    RALLIED,
    REACTED,
    SHORT_REST,
    WEAPON_CRITICAL,
    Character,
    Numbers,
    actions_left,
    attribute,
    catalog_of,
    cover_of,
    defense,
    rules_of,
    use_action,
)
from fracas.rulesets.axiom.pools import Against, save, save_pool
from fracas.rulesets.axiom.sheet import ATTRIBUTES, SEVERITIES, ZONES, Rulings, Sheet
from fracas.rulesets.axiom.spells import spell_of_perk, spells_of
from fracas.rulesets.axiom.weapons import PICK_UP, PickUp, Strike
from fracas.rulesets.axiom.zones import Zone, covers, is_inside, zones
from fracas.text import fold, listed


class Axiom(Ruleset[Sheet, Rulings]):
    name = "axiom"
    title = "AxiomRPG"
    credit = "https://axiomrpg.com"
    sheet = Sheet
    rulings = Rulings
    synonyms = MappingProxyType(
        {
            "hp": "health",
            "defense": "defense",
            "armor": "armor",
            # Defense counts successes, so another game's 15 could never be hit.
            "ac": ("defense", "armor"),
            "evasion": ("defense",),
            "dr": ("armor",),
            "attack": "weapons",
        }
    )
    newer_keys = (
        *("favored_save", "perks.*.heal", "powers.*.removes"),
        *(f"weapons.*.{key}" for key in ("condition", "save", "save_threshold", "talent")),
    )
    judgment = AxiomJudgment()
    catalog = Catalog
    condition = Condition
    ending_rolls = MappingProxyType({name: f"a {name.title()} Save" for name in ATTRIBUTES})
    tracks = (HEALTH, *COUNTERS)
    questions = QUESTIONS
    words = MappingProxyType({"clear": "Clear", "strained": "Strained"})
    rests = (SHORT_REST, LONG_REST)
    adjustable = ("hit_damage", "area_damage", "healing")

    # These run all through a fight, so they are in modules that are compiled.
    initiative = staticmethod(turns.initiative)
    tie_break = staticmethod(turns.tie_break)
    start_turn = staticmethod(turns.start_turn)
    moved = staticmethod(movement.after_moving)
    give_condition = staticmethod(conditions.give_condition)
    action_for = staticmethod(as_declared)
    end_fight = staticmethod(turns.end_fight)

    inflicted = staticmethod(checking.inflicted)
    rating = staticmethod(rating.rating)

    def hit_damage(self, attacker: Character, target: Character, damage: int) -> int:
        """The damage of a hit with a weapon or a power, before a critical multiplies it."""
        return damage

    def area_damage(self, attacker: Character, target: Character, damage: int) -> int:
        """The damage of an area to one target, before their Save."""
        return damage

    def healing(self, healer: Character, target: Character, amount: int) -> int:
        """The Health that a power, a perk or Medicine restores."""
        return amount

    def numbers(self, sheet: Sheet, rulings: Rulings) -> Numbers:
        return Numbers(sheet, rulings)

    def actions(self, who: Character) -> Iterator[Action]:
        sheet, catalog, usual_save = who.sheet, catalog_of(who), who.numbers.usual_save
        for group in sheet.as_written("weapons", "powers"):
            if group == "weapons":
                yield from (Strike(name, weapon) for name, weapon in sheet.weapons.items())
                continue
            for spell in spells_of(sheet, catalog):
                absorbs = "absorption" in spell.effects
                yield Absorption(spell) if absorbs else UsePower(spell.name, spell, catalog)
        for name, perk in sheet.perks.items():
            yield UsePerk(spell_of_perk(name, perk, catalog, usual_save), perk)
        # What the sheet has under one of these names takes its place.
        taken = set(map(fold, (*sheet.weapons, *sheet.powers, *sheet.perks, *who.member.items)))
        if MEDICINE not in taken:
            yield Medicine(who)
        if who.rulings.weapon_criticals and sheet.weapons and PICK_UP not in taken:
            yield PickUp(PICK_UP)
        yield from (movement.Walk("move"), movement.Stand("stand"), movement.Cross("cross"))
        if fatigue.odd_talents(who):
            yield from (Improvise(IMPROVISE), Rally(who.rulings.rally_save))
            yield movement.Dismiss("dismiss")
            yield movement.Place("admit", inside=True)
            yield movement.Place("expel", inside=False)
        yield from (CalledSave(name, usual_save) for name in ATTRIBUTES)

    def read_action(self, who: Character, words: list[str]) -> tuple[str, int] | None:
        return read_save(words)

    def rest(self, table: Table, who: Character, kind: str) -> None:
        recovery.rest(table, who, kind)

    def ready_outside(self, who: Character) -> None:
        super().ready_outside(who)
        who[AT_EASE] = 1

    def end_scene(self, table: Table) -> None:
        for who in table.state.cast:
            who[RALLIED] = 0

    def roll_kinds(self, catalog: Catalog) -> Mapping[str, str]:
        own = {"attack": "with a weapon or a power", "defense": "any Save"}
        return own | {kind: own.get(kind, "") for kind in vocabulary.rolls(catalog)}

    def conditions(self, catalog: Catalog) -> Mapping[str, Condition]:
        own = catalog.all_conditions
        return {**own, **{name: c for name, c in conditions.shipped().items() if name not in own}}

    def condition_damage(self, table: Table, effect: Effect, track: str, dice: str) -> None:
        """A catalog's, and any of a type, can be resisted and absorbed as other damage can."""
        who, name = effect.holder, effect.name
        condition = rules_of(who, name)
        kind = condition.damage_type if condition else None
        if kind or condition is catalog_of(who).all_conditions.get(name):
            table.then(recovery.suffer, who, name, dice, kind or "")
        else:
            super().condition_damage(table, effect, track, dice)

    def roll_to_end(self, table: Table, effect: Effect, condition: AnyCondition) -> bool:
        """The best of the Saves that it names, against its own Threshold or the usual one."""
        who = effect.holder
        name = max(condition.ends_with, key=lambda own: save_pool(table, who, own).total())
        own = rules_of(who, effect.name)
        danger = (effect.name, "condition", own.damage_type or "" if own else "")
        return save(
            table, who, name, condition.needs or who.numbers.usual_save, danger, effect.owner
        )

    def item_objection(self, move: Move) -> str | None:
        reach = move.actor.actions[move.action].reach
        return movement.cannot_act(move.actor) or movement.blocked(move, reach)

    def pay_for_item(self, table: Table, who: Character) -> None:
        use_action(who)

    def extent(self, effect: Effect) -> Extent | None:
        if effect.kind not in ZONES or effect not in zones(effect.holder, effect.kind):
            return None
        places = range(len(effect.holder.state.places.names))
        return Extent(tuple(p for p in places if covers(effect, p)), effect.kind == "barrier")

    def upgrade_effect(self, effect: Effect, extra: Any) -> Effect:
        """A name that its catalog gave no rules was a plain tag, and stays one."""
        if isinstance(extra, Zone):
            power = effect.name.removesuffix(suffix(effect.kind))
            return effect._replace(record=extra._replace(power=power))
        if effect.kind == "named condition":
            known = effect.name in catalog_of(effect.holder).all_conditions
            return effect._replace(kind=CONDITION if known else TAG)
        if effect.kind == "impaired":
            name = f"{SEVERITIES[effect.amount - 1]} {effect.scope}"
            return effect._replace(name=name, kind=CONDITION)
        return effect._replace(record=Against(extra)) if extra else effect

    def explain(self, effect: Effect) -> str:
        return explaining.explain(effect)

    def outlasts_fight(self, effect: Effect) -> bool:
        """The scene goes on after a fight. What is tied to its ground or its enemies does not."""
        for_the_scene = effect.clock is not None and effect.clock.moment == SCENE
        return effect.record is None and (for_the_scene or super().outlasts_fight(effect))

    def budget(self, who: Character) -> str:
        left = actions_left(who)
        primary = [f"{left} Primary Actions"] if left > 1 else ["Primary Action"] * left
        parts = (("Minor Action", MINOR_USED), ("move", MOVED), ("Reaction", REACTED))
        others = [name for name, spent in parts if not who[spent]]
        return ", ".join(primary + others) or "nothing left"

    def worded(self, question: Question, rulings: Rulings) -> Question:
        if question not in (CRITICAL, WEAPON_CRITICAL) or rulings.critical_times == 2:
            return question
        times = f"{rulings.critical_times} times the damage"
        double = question.means["double"].replace("Twice the damage", times)
        return replace(question, means={**question.means, "double": double})

    def worked_out(self, who: Character) -> Mapping[tuple[str, ...], int]:
        return {("defense",): defense(who) - cover_of(who)[1]}

    def summary(self, who: Character) -> str:
        sheet = who.sheet
        scores = [f"{name.title()} {attribute(who, name)}" for name in ATTRIBUTES]
        favored = tuple(f"{name.title()} Saves" for name in sheet.favored_save)
        types = (
            ("resists", sheet.resists),
            ("vulnerable to", sheet.vulnerable),
            ("favors", favored),
        )
        more = "".join(f"; {how} {listed(words)}" for how, words in types if words)
        return ", ".join([f"Defense {defense(who)}", *scores]) + more

    def remark(self, who: Character) -> str:
        words = who.state.setup.words
        notes = ["Reaction spent"] if who[REACTED] else []
        if fatigue.is_strained(who):
            notes.append(words["strained"])
        elif fatigue.tires(who):
            notes.append(f"{words['clear']} {fatigue.clear_left(who)}")
        inside = (e for kind in ZONES for e in zones(who, kind) if is_inside(e, who))
        return ", ".join([*notes, *dict.fromkeys(f"in {zone.name}" for zone in inside)])

    def suggestions(self, catalog: Catalog) -> dict[str, Iterable[str]]:
        return suggesting.of_catalog(self, catalog)

    def sheet_suggestions(self, sheet: Sheet) -> dict[str, Iterable[str]]:
        return suggesting.of_sheet(sheet)

    def catalog_mistakes(self, catalog: Catalog) -> Iterable[Mistake]:
        return checking.catalog_mistakes(self, catalog)

    def sheet_mistakes(self, sheet: Sheet, catalog: Catalog) -> Iterable[Mistake]:
        return checking.sheet_mistakes(sheet, catalog)

    def slips(self, who: Character) -> Iterable[tuple[tuple[str, ...], str]]:
        return checking.near_misses(who)

    def warnings(self, who: Character) -> Iterable[tuple[tuple[str, ...], str]]:
        return checking.warnings(who)
