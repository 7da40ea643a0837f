"""The game as the engine sees it: its parts, its order of play and its hooks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType

from fracas.dice.rolls import total
from fracas.engine.actions import Action, Move
from fracas.engine.damage import COMMON_TYPES, misspelt, resembling, undealt
from fracas.engine.effects import REST, TAG, Effect
from fracas.engine.questions import Question
from fracas.engine.ruleset import Ruleset, Shorthand
from fracas.engine.table import Table
from fracas.engine.tracks import Track
from fracas.rulesets.aspect import conditions as conditions_in_play
from fracas.rulesets.aspect import last_stand, maneuvers, recovery, turns
from fracas.rulesets.aspect.attacks import Area, Attack
from fracas.rulesets.aspect.catalog import FULL_REST, GRAPPLE, QUICK_REST, Condition, shipped
from fracas.rulesets.aspect.checks import BOOST, COMBO, DISTRACT, cannot_pay, pay
from fracas.rulesets.aspect.judgment import AspectJudgment
from fracas.rulesets.aspect.movement import ways_to_move
from fracas.rulesets.aspect.parts import (
    ACTED,
    DUE,
    HP,
    LAST_ACTION,
    LOAD,
    MOVED,
    QUESTIONS,
    STRESS,
    STRESS_FOR_HP,
    SURVIVED,
    TAKEN,
    Character,
    Numbers,
)
from fracas.rulesets.aspect.sheet import ASPECTS, Means, Rulings, Sheet, Spell
from fracas.rulesets.aspect.spells import Darts, Heal
from fracas.rulesets.aspect.teamwork import Delay, edge, team_actions
from fracas.rulesets.aspect.wounds import SHIELD_DESTROYED, spill_stress, thresholds
from fracas.text import fold, listed

#: The keys of a sheet that list kinds of damage.
_DAMAGE_LISTS = ("resists", "immune", "vulnerable")


def _means(sheet: Sheet) -> Iterator[tuple[str, str, Means]]:
    for group in sheet.as_written("weapons", "spells"):
        for name, means in getattr(sheet, group).items():
            yield group, name, means


def _action(name: str, means: Means, die: int) -> Action:
    if isinstance(means, Spell) and means.heal:
        return Heal(name, means)
    if isinstance(means, Spell) and means.darts:
        return Darts(name, means)
    if means.area:
        return Area(name, means)
    return Attack(name, means, die, weapon=not isinstance(means, Spell))


def _more_stress(actor: str, text: str) -> str:
    whom, _, points = text.strip().rpartition(" ")
    if not points.isdigit():
        whom, points = text, "1"
    return f"set {whom or actor} stress += {points}"


def _listed_kinds(sheet: Sheet) -> tuple[str, ...]:
    return (*sheet.all_resisted, *sheet.immune, *sheet.vulnerable)


def _dealt(who: Character) -> set[str | None]:
    """Every kind of damage in this one's fight."""
    return {
        means.type
        for other in who.state.cast
        for group in (other.sheet.weapons, other.sheet.spells)
        for means in group.values()
    }


class Aspect(Ruleset[Sheet, Rulings]):
    name = "aspect"
    title = "Ron Helwig's d4 system"
    credit = "https://myrpg.ronhelwig.com"
    sheet = Sheet
    rulings = Rulings
    endings = MappingProxyType({"out": "one of the losers is lost in a last stand"})
    synonyms = MappingProxyType(
        {
            "hp": "hp",
            "ac": "evasion",
            "defense": "evasion",
            "evasion": "evasion",
            "armor": "armor",
            "dr": ("armor",),
            "attack": "weapons",
        }
    )
    unit = ("Net Advantage", "Net Advantage")
    other_units = ("advantage", "die")
    condition = Condition
    ending_rolls = MappingProxyType(
        {GRAPPLE: "a contest with whoever holds them", **dict.fromkeys(ASPECTS, "")}
    )
    newer_keys = (
        *("attributes", "immune", "maneuvers", "shield", "stress_boxes", "vulnerable", "wears"),
        *("spells.*.darts", "spells.*.heal", "spells.*.stress_dealt", "weapons.*.stress_dealt"),
    )
    judgment = AspectJudgment()
    tracks = (HP, LOAD, STRESS, ACTED, MOVED, LAST_ACTION, SURVIVED)
    questions = QUESTIONS
    rests = (REST, QUICK_REST, FULL_REST)
    about_rests = recovery.ABOUT_PICKS
    shorthands = (
        Shorthand("stress [NAMES] [N]", "Give Stress. Past the boxes, it costs HP.", _more_stress),
    )
    adjustable = ("hit_damage", "area_damage", "wound_hp", "healing")

    # These run all through a fight, so they are in modules that are compiled.
    initiative = staticmethod(turns.initiative)
    tie_break = staticmethod(turns.tie_break)
    start_turn = staticmethod(turns.start_turn)
    end_turn = staticmethod(turns.end_turn)
    end_fight = staticmethod(turns.end_fight)
    start_turn_down = staticmethod(last_stand.start_turn_down)
    may_get_up = staticmethod(last_stand.may_get_up)
    status_changed = staticmethod(conditions_in_play.status_changed)
    moved = staticmethod(conditions_in_play.moved)
    give_condition = staticmethod(conditions_in_play.give_condition)
    roll_to_end = staticmethod(maneuvers.roll_to_end)

    def hit_damage(self, attacker: Character, target: Character, damage: int) -> int:
        """The raw damage of an attack that beats Evasion, before its type is resisted."""
        return damage

    def area_damage(self, attacker: Character, target: Character, damage: int) -> int:
        """The raw damage of an area to one target, before their Resistance Check lessens it."""
        return damage

    def wound_hp(self, attacker: Character, target: Character, hp: int) -> int:
        """The HP that a wound costs, before a shield or Stress takes any."""
        return hp

    def healing(self, healer: Character, target: Character, amount: int) -> int:
        """The HP that a spell restores."""
        return amount

    def numbers(self, sheet: Sheet, rulings: Rulings) -> Numbers:
        return Numbers(sheet, rulings)

    def actions(self, who: Character) -> Iterator[Action]:
        for _, name, means in _means(who.sheet):
            yield _action(name, means, who.numbers.check_die)
        yield from team_actions(who)
        yield from maneuvers.maneuvers(who)
        yield from ways_to_move()
        yield Delay("delay")

    def approach(self, who: Character, target: Character) -> Iterable[Move]:
        return [Move(who, way, place=target.place) for way in ("move", "push")]

    def rest(self, table: Table, who: Character, kind: str) -> None:
        recovery.rest(table, who, kind)

    def ready_outside(self, who: Character) -> None:
        super().ready_outside(who)
        conditions_in_play.reset_load(who)

    def track_set(self, table: Table, who: Character, track: Track) -> None:
        if track is STRESS:
            spill_stress(table, who)

    def conditions(self, catalog: None) -> Mapping[str, Condition]:
        return shipped()

    def inflicted(self, sheet: Sheet) -> Iterator[tuple[tuple[str, ...], str]]:
        """An area may leave a name with no rules, which is a plain tag."""
        for group, name, means in _means(sheet):
            if means.condition and not means.area:
                yield (group, name, "condition"), fold(means.condition)

    def roll_kinds(self, catalog: None) -> dict[str, str]:
        return {
            "attack": "attacks, and the roll for an area's DC",
            "defense": "Resistance Checks, against a grapple or a shove too",
            maneuvers.MANEUVER: "to grapple or shove",
            "initiative": "for the order of play",
            **{aspect: f"any roll of {aspect.title()}" for aspect in ASPECTS},
        }

    def item_objection(self, move: Move) -> str | None:
        return cannot_pay(move.actor, move.actor.numbers.best_aspect, 1)

    def pay_for_item(self, table: Table, who: Character) -> None:
        pay(who, 1)

    def upgrade_effect(self, effect: Effect, extra: object) -> Effect:
        """What an area left on those who failed had no rules, whatever its name."""
        return effect._replace(kind=TAG) if effect.kind == "condition" else effect

    def explain(self, effect: Effect) -> str:
        dice = edge(effect.amount)
        return {
            BOOST: f"{dice} on their next roll.",
            DISTRACT: f"{dice} on their next roll.",
            COMBO: f"{dice} on the next attack on them by an ally of whoever set it up.",
            SHIELD_DESTROYED: "It no longer adds to their thresholds.",
        }.get(effect.kind, "")

    def worded(self, question: Question, rulings: Rulings) -> Question:
        if question is not STRESS_FOR_HP:
            return question
        asks = f"How many HP are saved, for {rulings.stress_per_hp} Stress each?"
        return replace(question, asks=asks)

    def outlasts_fight(self, effect: Effect) -> bool:
        return effect.kind not in (BOOST, DISTRACT, COMBO) and super().outlasts_fight(effect)

    def summary(self, who: Character) -> str:
        sheet = who.sheet
        guard = f"{'Defense DC' if sheet.evasion is None else 'Evasion'} {sheet.to_hit}"
        serious, critical = thresholds(who)
        lists = {
            "resists": sheet.all_resisted,
            "immune to": sheet.immune,
            "vulnerable to": sheet.vulnerable,
        }
        kinds = "".join(f"; {does} {listed(own)}" for does, own in lists.items() if own)
        return f"{guard}, Serious {serious}, Critical {critical}{kinds}"

    def worked_out(self, who: Character) -> dict[tuple[str, ...], int]:
        serious, critical = who.numbers.thresholds
        return {
            ("thresholds", "serious"): serious,
            ("thresholds", "critical"): critical,
            **{("aspects", aspect): score for aspect, score in who.numbers.scores.items()},
        }

    def remark(self, who: Character) -> str:
        return {DUE: "one last action", TAKEN: "last action taken"}.get(who[LAST_ACTION], "")

    def budget(self, who: Character) -> str:
        return f"Load {who[LOAD]}"

    def suggestions(self, catalog: None) -> dict[str, Iterable[str]]:
        return {"damage_type": COMMON_TYPES}

    def sheet_suggestions(self, sheet: Sheet) -> dict[str, Iterable[str]]:
        own = [means for _, _, means in _means(sheet)]
        return {
            "damage_type": [*(means.type or "" for means in own), *_listed_kinds(sheet)],
            "condition": [means.condition or "" for means in own],
        }

    def slips(self, who: Character) -> Iterable[tuple[tuple[str, ...], str]]:
        lists = list(dict.fromkeys(_listed_kinds(other.sheet) for other in who.state.cast))
        for group, name, means in _means(who.sheet):
            if slip := misspelt(means.type, lists):
                yield (group, name, "type"), slip
        for key in (key for key in _DAMAGE_LISTS if getattr(who.sheet, key)):
            # One that is plainly misspelt is marked on its own weapon.
            dealt = (kind for kind in _dealt(who) if not misspelt(kind, lists))
            for slip in undealt(getattr(who.sheet, key), dealt):
                yield (key,), slip

    def warnings(self, who: Character) -> Iterable[tuple[tuple[str, ...], str]]:
        sheet, (serious, critical) = who.sheet, who.numbers.thresholds
        for key in (key for key in _DAMAGE_LISTS if getattr(sheet, key)):
            for warning in resembling(getattr(sheet, key), _dealt(who)):
                yield (key,), warning
        if serious < 1:
            yield ("aspects",), f"has a Serious threshold of {serious}: every wound is grave."
        elif critical < serious:
            yield ("thresholds",), f"has Critical {critical}, which is below Serious {serious}."
        if not 0 <= who[STRESS] <= sheet.stress_boxes:
            boxes = sheet.stress_boxes
            yield ("now", "stress"), f"has {who[STRESS]} Stress, and only 0 to {boxes} count."
        for group, name, means in _means(sheet):
            most = who.numbers.scores[means.aspect] + sheet.action_bonus
            if most < means.cost:
                yield (
                    (group, name),
                    f"can never pay for {name}: it costs {means.cost}, and "
                    f"{means.aspect.title()} and the action bonus come to {most}.",
                )
            if "[" in (means.damage or ""):
                yield (
                    (group, name),
                    f"has a label in the damage of {name}. Only `type` is resisted.",
                )
            if means.area and means.damage and not total(means.damage).expression.plain:
                yield (group, name), f"cannot risk the dice of {name}: they are not simply added."
