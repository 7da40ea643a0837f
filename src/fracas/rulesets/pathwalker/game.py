"""The game as the engine sees it: its parts, its order of play and its hooks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from types import MappingProxyType

from fracas.engine.actions import Action, Move
from fracas.engine.effects import REST, Effect
from fracas.engine.questions import Question
from fracas.engine.ruleset import Ruleset
from fracas.engine.table import Table
from fracas.rulesets.pathwalker import parts, tribulations, turns
from fracas.rulesets.pathwalker.actions import (
    Attack,
    Give,
    Heal,
    Task,
    Walk,
    cannot_pay,
    cannot_revive,
    heals_left,
    pay,
    walking_cost,
)
from fracas.rulesets.pathwalker.catalog import Condition, shipped
from fracas.rulesets.pathwalker.judgment import PathwalkerJudgment
from fracas.rulesets.pathwalker.parts import (
    ACTIONS,
    EVENING,
    HEALS_USED,
    LIFE,
    SPARE_DIE_SPENT,
    Character,
)
from fracas.rulesets.pathwalker.rolls import (
    OVEREXERTED,
    has_spare_die,
    rolls_combat_flow,
    score,
)
from fracas.rulesets.pathwalker.sheet import TRAITS, Rulings, Sheet
from fracas.text import counted


class Pathwalker(Ruleset[Sheet, Rulings]):
    name = "pathwalker"
    title = "Pathwalker One"
    credit = "https://pathwalker.one"
    sheet = Sheet
    rulings = Rulings
    condition = Condition
    ending_rolls = MappingProxyType({trait: f"a roll of {trait.title()}" for trait in TRAITS})
    rests = (REST, EVENING)
    about_rests = MappingProxyType(
        {EVENING: "Refills Life, and also ends whatever lasts until the next evening of play."}
    )
    synonyms = MappingProxyType(
        {
            "hp": "life",
            # One Dodges with Swiftness, and Endures with Endurance.
            **dict.fromkeys(
                ("ac", "defense", "evasion", "armor", "dr"),
                ("traits.swiftness", "traits.endurance"),
            ),
            "attack": "weapons",
        }
    )
    newer_keys = ("weapons.*.condition", "powers.*.condition")
    opening_rulings = ("enemy_turn",)
    judgment = PathwalkerJudgment()
    tracks = (LIFE, ACTIONS, SPARE_DIE_SPENT, HEALS_USED)
    questions = (
        parts.DEFENSE,
        parts.ENDURE,
        parts.CLASH,
        parts.DAMAGE,
        parts.SPARE_DIE,
        parts.OVEREXERT,
        parts.TRIBULATION,
    )
    words = MappingProxyType({"round": "Rotation", "gm": "Wayfinder"})
    adjustable = ("hit_damage", "to_dodge", "to_endure", "to_counter", "healing")

    # These run all through a fight, so they are in modules that are compiled.
    initiative = staticmethod(turns.initiative)
    shares_turn = staticmethod(turns.shares_turn)
    joined_turn = staticmethod(turns.joined_turn)
    start_round = staticmethod(turns.start_round)
    start_turn = staticmethod(turns.start_turn)
    end_turn = staticmethod(turns.end_turn)
    give_condition = staticmethod(tribulations.give_condition)
    conditions_to_roll_for = staticmethod(tribulations.conditions_to_roll_for)
    roll_to_end = staticmethod(tribulations.roll_to_end)

    def hit_damage(self, attacker: Character, target: Character, damage: int) -> int:
        """The damage of a hit, before the target answers it. The number to beat is not changed."""
        return damage

    def to_dodge(self, defender: Character, attacker: Character, needed: int) -> int:
        """The successes that a Dodge needs."""
        return needed

    def to_endure(self, defender: Character, attacker: Character, needed: int) -> int:
        """The successes that Enduring needs."""
        return needed

    def to_counter(self, defender: Character, attacker: Character, needed: int) -> int:
        """The successes that a Counter needs."""
        return needed

    def healing(self, healer: Character, target: Character, amount: int) -> int:
        """The Life that the heal action restores."""
        return amount

    def numbers(self, sheet: Sheet, rulings: Rulings) -> parts.Numbers:
        return parts.Numbers(sheet, rulings)

    def actions(self, who: Character) -> Iterator[Action]:
        sheet, cost = who.sheet, who.rulings.attack_cost
        for group in sheet.as_written("weapons", "powers"):
            if group == "weapons":
                for name, weapon in sheet.weapons.items():
                    condition = weapon.condition or ""
                    yield Attack(name, weapon.trait, weapon.range, "might", condition, cost)
            else:
                for name, power in sheet.powers.items():
                    yield Attack(name, "magic", power.range, "magic", power.condition or "", cost)
        hero = who.member.first_side == who.state.setup.sides[0]
        path_die = sheet.path_die or ("d6" if hero or who.rulings.path_dice == "all" else "none")
        if path_die != "none":
            yield Heal(path_die, who.rulings.heal_cost)
        yield Walk(who.rulings.move_cost)
        if rolls_combat_flow(who):
            yield Give("give")
        for trait in TRAITS:
            yield Task(trait, trait)

    def roll_kinds(self, catalog: None) -> dict[str, str]:
        return {
            "attack": "with a weapon or a Power",
            "defense": "Dodge, Endure and Counter",
            **{kind: f"to {kind.title()} a hit" for kind in parts.DEFENSE.options[:3]},
            "task": "a Trait, rolled for anything else",
            "tribulation": "to end a condition",
            **{trait: f"any roll of {trait.title()}" for trait in TRAITS},
        }

    def conditions(self, catalog: None) -> dict[str, Condition]:
        return shipped()

    def inflicted(self, sheet: Sheet) -> Iterator[tuple[tuple[str, ...], str]]:
        for group in ("weapons", "powers"):
            for name, attack in getattr(sheet, group).items():
                if attack.condition:
                    yield (group, name, "condition"), attack.condition

    def rest(self, table: Table, who: Character, kind: str) -> None:
        """An evening is a rest too."""
        if kind == EVENING:
            table.tick(REST, who)
        super().rest(table, who, kind)

    def item_objection(self, move: Move) -> str | None:
        return cannot_revive(move) or cannot_pay(move.actor)

    def pay_for_item(self, table: Table, who: Character) -> None:
        pay(who)

    def can_act(self, who: Character) -> bool:
        return who[ACTIONS] > 0

    def summary(self, who: Character) -> str:
        used = ("might", "magic", "swiftness", "endurance")
        return ", ".join(f"{trait.title()} {score(who, trait)}" for trait in used)

    def worded(self, question: Question, rulings: Rulings) -> Question:
        if question is parts.DEFENSE:
            return replace(question, means=parts.defenses_in_words(rulings))
        return question

    def explain(self, effect: Effect) -> str:
        lower = f"{effect.scope.title()} is {effect.amount} lower."
        return lower if effect.kind == OVEREXERTED else ""

    def budget(self, who: Character) -> str:
        spare = ", spare die" if has_spare_die(who) else ""
        left = heals_left(who) if "heal" in who.actions else None
        heals = "" if left is None else f", {counted(left, 'heal')} left"
        return counted(who[ACTIONS], "action") + spare + heals

    def warnings(self, who: Character) -> Iterable[tuple[tuple[str, ...], str]]:
        sheet = who.sheet
        attacks = [("weapons", name, weapon.trait) for name, weapon in sheet.weapons.items()]
        attacks += [("powers", name, "magic") for name in sheet.powers]
        for group, name, trait in attacks:
            if not getattr(sheet.traits, trait):
                yield (group, name), f"can never use {name}: {trait.title()} is 0."
        places = range(len(who.state.places.names))
        costs = [walking_cost(Move(who, "move", place=to)) for to in places if to != who.place]
        most, dice = who.numbers.actions_per_turn, who.numbers.most_dice
        if costs and min(costs) > most:
            yield ("at",), f"can never move: it takes {min(costs)} actions, and a turn has {most}."
        if attacks and (cost := who.rulings.attack_cost) > most:
            yield (
                (attacks[0][0],),
                f"can never attack: it takes {cost} actions, and a turn has {most}.",
            )
        if "heal" in who.actions and (cost := who.rulings.heal_cost) > most:
            yield ("path_die",), f"can never heal: it takes {cost} actions, and a turn has {most}."
        for name, value in sheet.traits:
            if value > dice:
                yield (
                    ("traits", name),
                    f"rolls at most {counted(dice, 'die', 'dice')} for {name.title()}.",
                )
        for name, talent in sheet.talents.items():
            if not talent.model_fields_set:
                yield ("talents", name), f"has the Talent {name}, which changes no rule."
