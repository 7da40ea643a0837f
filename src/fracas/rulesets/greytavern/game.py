"""The game as the engine sees it: its parts, its order of play and its hooks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement
from types import MappingProxyType

from fracas.engine.actions import Action, Move
from fracas.engine.effects import REST
from fracas.engine.models.conditions import Condition
from fracas.engine.models.mistakes import Mistake
from fracas.engine.questions import Question
from fracas.engine.ruleset import Joining, Ruleset, Shorthand
from fracas.engine.table import Table
from fracas.errors import MalformedError
from fracas.rulesets.greytavern import turns
from fracas.rulesets.greytavern.actions import (
    Attack,
    Buoy,
    action_for,
    actions_left,
    cannot_act,
    cost,
    energy_of,
    terms_of,
    use_action,
)
from fracas.rulesets.greytavern.catalog import shipped
from fracas.rulesets.greytavern.judgment import GreyTavernJudgment
from fracas.rulesets.greytavern.parts import (
    ACTED,
    CRITICAL,
    ENERGY,
    MARK,
    VITALITY,
    Character,
    Numbers,
)
from fracas.rulesets.greytavern.sheet import APPROACHES, REACTION_APPROACHES, TYPES, Rulings, Sheet
from fracas.rulesets.greytavern.strings import String, read_string, starts_string, whole_string
from fracas.text import fold, quote, suggest

#: What refills each Energy but Strength, which returns when the fight ends.
REFILLS = {REST: "awareness", "pondery": "wit", "rally": "will"}
#: In longer Strings than this, the search for the best mixes two Approaches at most.
_FULLY_SEARCHED = 4


def can_pay_for_all(who: Character, string: String) -> bool:
    bill: Counter[str] = Counter()
    for approach in string.approaches:
        bill[energy_of(who, approach).name] += cost(who, string.type, approach)
    return all(who[ENERGY[energy]] >= price for energy, price in bill.items())


def _cells(who: Character, action: str) -> tuple[str, ...]:
    string = whole_string(who.sheet, who.sheet.strings.get(action, action))
    return tuple(f"{approach} {string.type}" for approach in string.approaches)


class GreyTavern(Ruleset[Sheet, Rulings]):
    name = "greytavern"
    title = "Grey Tavern Adventure"
    credit = "https://greytavern.com"
    sheet = Sheet
    rulings = Rulings
    synonyms = MappingProxyType(
        {
            "hp": ("vitalities.all", "vitalities.body"),
            **dict.fromkeys(
                ("ac", "defense", "evasion"), ("types.all.deflection", "approaches.all.defense")
            ),
            **dict.fromkeys(("armor", "dr"), ("types.all.resistance", "approaches.all.prevention")),
            "attack": ("types.assault.attempt", "types.assault.result", "strings.NAME"),
        }
    )
    newer_keys = ("inflicts",)
    unit = ("", "")
    judgment = GreyTavernJudgment()
    tracks = (*ENERGY.values(), *VITALITY.values(), ACTED)
    questions = (CRITICAL, MARK)
    rests = tuple(REFILLS)
    words = MappingProxyType({word: word.title() for word in REACTION_APPROACHES.values()})
    endings = MappingProxyType(
        {
            "out": "one of the losers drops out as spent, by a rule of ours",
            "drawn": "everyone is spent, which a rule of ours calls a draw",
        }
    )
    grid = (TYPES, APPROACHES)
    joining = Joining(
        "String", "strings", lambda who: who.sheet.longest_string, " ".join, _cells, ("inflicts",)
    )
    shorthands = (
        Shorthand("chain [NAME]", "All that a character did.", lambda who, n: f"log {n or who}"),
        Shorthand("pondery [NAMES]", "Refill Wit.", lambda _, names: f"rest pondery {names}"),
        Shorthand("rally [NAMES]", "Refill Will.", lambda _, names: f"rest rally {names}"),
    )
    adjustable = ("hit_damage", "reaction_score", "healing")

    # These run all through a fight, so they are in modules that are compiled.
    initiative = staticmethod(turns.initiative)
    start_turn = staticmethod(turns.start_turn)
    drawn = staticmethod(turns.drawn)
    status_changed = staticmethod(turns.status_changed)
    end_fight = staticmethod(turns.end_fight)
    action_for = staticmethod(action_for)

    def hit_damage(self, attacker: Character, target: Character, damage: int) -> int:
        """The damage of one Approach that hits, after the margin has multiplied it."""
        return damage

    def reaction_score(self, target: Character, attacker: Character, score: int) -> int:
        """What Action Success must reach."""
        return score

    def healing(self, healer: Character, target: Character, amount: int) -> int:
        """The Energy that an ally gains by being buoyed up."""
        return amount

    def numbers(self, sheet: Sheet, rulings: Rulings) -> Numbers:
        return Numbers(sheet, rulings)

    def actions(self, who: Character) -> Iterator[Action]:
        for name, text in who.sheet.strings.items():
            condition = who.numbers.inflicts.get(fold(name), "")
            yield Attack(name, whole_string(who.sheet, text), condition=condition)
        for kind in TYPES:
            for approach in APPROACHES:
                terms = terms_of(who, kind, approach)
                yield Attack(f"{approach} {kind}", String((approach,), kind), terms)
        yield Buoy("buoy")

    def read_action(self, who: Character, words: list[str]) -> tuple[str, int] | None:
        if not starts_string(words[0]):
            return None
        string, count = read_string(who.sheet, words)
        return str(string), count

    def attack_names(self, who: Character) -> Iterator[str]:
        """One order of each mix: Approaches on different Energies do not affect each other."""
        for length in range(2, who.sheet.longest_string + 1):
            for approaches in combinations_with_replacement(APPROACHES, length):
                if length <= _FULLY_SEARCHED or len(set(approaches)) <= 2:
                    strings = (String(approaches, kind) for kind in TYPES)
                    yield from (str(string) for string in strings if can_pay_for_all(who, string))

    def roll_kinds(self, catalog: None) -> dict[str, str]:
        return {
            "attack": "Action Success",
            "defense": "the Reaction Score",
            "initiative": "for the order of play",
            **{kind: f"Action Success with {kind.title()}" for kind in (*TYPES, *APPROACHES)},
        }

    def conditions(self, catalog: None) -> dict[str, Condition]:
        return shipped()

    def inflicted(self, sheet: Sheet) -> Iterator[tuple[tuple[str, ...], str]]:
        return ((("inflicts", key), name) for key, name in sheet.inflicts.items())

    def item_objection(self, move: Move) -> str | None:
        return cannot_act(move.actor)

    def pay_for_item(self, table: Table, who: Character) -> None:
        use_action(who)

    def rest(self, table: Table, who: Character, kind: str) -> None:
        table.tick(kind, who)
        table.refill(who, ENERGY[REFILLS[kind]])

    def worked_out(self, who: Character) -> dict[tuple[str, ...], int]:
        tables = {"types": who.sheet.types.filled, "approaches": who.sheet.approaches.filled}
        return {
            (table, name, cell): number
            for table, rows in tables.items()
            for name, row in rows.items()
            for cell, number in row.items()
        }

    def budget(self, who: Character) -> str:
        if not (left := actions_left(who)):
            return "Action taken" if who.numbers.actions_per_turn == 1 else "Actions taken"
        actions = "one Action," if left == 1 else f"{left} Actions, each"
        most = who.sheet.longest_string
        return f"{actions} of " + (f"up to {most} Approaches" if most > 1 else "one Approach")

    def worded(self, question: Question, rulings: Rulings) -> Question:
        if question is not CRITICAL or (times := rulings.great_hit_times) == 4:
            return question
        return replace(
            question,
            asks=f"Multiply the damage by {times}, or empty their bar?",
            means={"quadruple": f"Under this table's ruling, it multiplies by {times}."},
        )

    def sheet_mistakes(self, sheet: Sheet, catalog: None) -> Iterator[Mistake]:
        for name, text in sheet.strings.items():
            try:
                whole_string(sheet, text)
            except MalformedError as error:
                yield Mistake(("strings", name), str(error))
        known = (*APPROACHES, *sheet.strings)
        for key in (key for key in sheet.inflicts if fold(key) not in map(fold, known)):
            message = f"{quote(key)} is no Approach, and no String of this sheet."
            yield Mistake(("inflicts", key), f"{message} {suggest(key, known)}")

    def warnings(self, who: Character) -> Iterator[tuple[tuple[str, ...], str]]:
        if turns.is_spent(who):
            yield ("energies",), "cannot pay for any Action."
        for name, text in who.sheet.strings.items():
            if not can_pay_for_all(who, whole_string(who.sheet, text)):
                yield ("strings", name), f"has too little Energy to finish {name}."
