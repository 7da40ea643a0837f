"""What anyone can do with bare hands, and the checks that end conditions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Final

from fracas.dice.rolls import meets
from fracas.engine.actions import Action, Move, Setting, number_of, word_of
from fracas.engine.conditions import held_by, inflict
from fracas.engine.effects import Effect
from fracas.engine.events import is_hidden
from fracas.engine.models.conditions import Condition
from fracas.engine.places import NEAR
from fracas.engine.pools import DEFENSE
from fracas.engine.table import Table
from fracas.errors import unknown
from fracas.rulesets.aspect.attacks import ADVANTAGE, Attack
from fracas.rulesets.aspect.catalog import GRAPPLE, PRONE, RESTRAINED
from fracas.rulesets.aspect.checks import action_roll, cannot_pay, check, dice_of, pay
from fracas.rulesets.aspect.conditions import HELD
from fracas.rulesets.aspect.events import HeldOff, Overpowered
from fracas.rulesets.aspect.parts import Character
from fracas.rulesets.aspect.sheet import bare_hands
from fracas.text import fold

#: The kind of the roll of one who grapples or shoves.
MANEUVER: Final = "maneuver"
#: For a check to end a condition that came with no DC.
USUAL_DC: Final = 10
_STRIKING: Final = ("agility", "control", "finesse")
_GRAPPLING: Final = ("control", "finesse", "discipline")
_AGAINST_A_GRAPPLE: Final = ("reflex", "ingenuity", "fortitude")
_SHOVING: Final = ("agility", "control", "fortitude")
_AGAINST_A_SHOVE: Final = ("reflex", "discipline")
_PUSHED_TO: Final = Setting(
    "a near place to push them to, in place of knocking them prone",
    text=True,
    title="Push to",
    blank="Knock prone",
    main=True,
)


def _defends(
    table: Table, who: Character, aspects: tuple[str, ...], by: Character | None, dc: int
) -> bool:
    """A Resistance Check with the best of these Aspects."""
    loaded = who.rulings.load_on_resistance
    defense = check(table, who, who.numbers.best_of(aspects), DEFENSE, load=loaded)
    if by is not None:
        defense.aim_at(by)
    return bool(defense.roll("Resistance Check", meets(dice_of(defense), dc)))


class Contest(Action):
    """One check against another. A tie goes to the defender."""

    purpose = "hinder"
    aim = "enemy"

    def __init__(
        self, name: str, aspects: tuple[str, ...], against: tuple[str, ...], cost: int
    ) -> None:
        super().__init__(name)
        self.cost = cost
        self.aspects = aspects
        self.against = against
        rolled = Setting("the Aspect that is rolled", aspects, blank="The highest")
        self.settings = MappingProxyType({"aspect": rolled, "advantage": ADVANTAGE})

    def aspect(self, move: Move) -> str:
        who: Character = move.actor
        return word_of(move, "aspect") or who.numbers.best_of(self.aspects)

    def objection(self, move: Move) -> str | None:
        return cannot_pay(move.actor, self.aspect(move), self.cost)

    def wins(self, table: Table, move: Move) -> bool:
        who, target = move.actor, move.targets[0]
        attempt = check(table, who, self.aspect(move), MANEUVER)
        attempt.aim_at(target)
        dice = dice_of(attempt, number_of(move, "advantage"))
        rolled = action_roll(table, who, self.name, dice, attempt.sources)
        pay(who, self.cost)
        if _defends(table, target, self.against, who, rolled):
            table.tell(HeldOff(target, who, self.name))
            return False
        table.tell(Overpowered(target, who, self.name))
        return True


def _has_already(move: Move, condition: str) -> str | None:
    target = move.targets[0]
    return f"{target} is {condition} already" if held_by(target, condition) else None


class Grapple(Contest):
    def __init__(self, cost: int) -> None:
        super().__init__(GRAPPLE, _GRAPPLING, _AGAINST_A_GRAPPLE, cost)
        self.about = f"a contest that restrains, cost {cost}, close"

    def objection(self, move: Move) -> str | None:
        return _has_already(move, RESTRAINED) or super().objection(move)

    def perform(self, table: Table, move: Move) -> None:
        if self.wins(table, move):
            inflict(table, move.targets[0], RESTRAINED, move.actor)


def _known_places(who: Character) -> list[str]:
    """A place that exists only since someone hidden is there must stay unknown."""
    state = who.state
    seen = [other.place for other in state.cast if other.present and not is_hidden(other)]
    return [
        name
        for place, name in enumerate(state.places.names)
        if not who.player or name not in state.setup.unlisted or place in seen
    ]


def _pushed_to(move: Move, known: Sequence[str]) -> int:
    """The place that is named, or -1."""
    word = word_of(move, "to")
    if not word:
        return -1
    for name in known:
        if fold(name) == fold(word):
            return move.actor.state.places.names.index(name)
    raise unknown("place", word, known)


class Shove(Contest):
    def __init__(self, cost: int) -> None:
        super().__init__("shove", _SHOVING, _AGAINST_A_SHOVE, cost)
        self.about = f"a contest that knocks prone or pushes, cost {cost}, close"
        self.settings = MappingProxyType({"to": _PUSHED_TO, **self.settings})

    def form(self, who: Character, gm: bool) -> Mapping[str, Setting]:
        names = who.state.places.names
        near = [name for name in _known_places(who) if who.distance_to(names.index(name)) == NEAR]
        settings = {**self.settings, "to": replace(_PUSHED_TO, words=tuple(near), text=False)}
        return {name: setting for name, setting in settings.items() if near or name != "to"}

    def objection(self, move: Move) -> str | None:
        place, target = _pushed_to(move, _known_places(move.actor)), move.targets[0]
        if place < 0:
            return _has_already(move, PRONE) or super().objection(move)
        if target.distance_to(place) != NEAR:
            return f"a shove pushes {target} only to a place that is near them"
        return super().objection(move)

    def perform(self, table: Table, move: Move) -> None:
        place, target = _pushed_to(move, table.state.places.names), move.targets[0]
        if not self.wins(table, move):
            return
        if place < 0:
            inflict(table, target, PRONE, move.actor)
        elif place != target.place:
            table.move(target, place)


def _unarmed(who: Character) -> Action:
    aspect = who.numbers.best_of(_STRIKING)
    strike = Attack("unarmed", bare_hands(aspect), who.numbers.check_die, weapon=True)
    strike.about = strike.described("attack", "no damage die")
    return strike


def maneuvers(who: Character) -> list[Action]:
    """Those that the sheet does not list are set apart, so that no tactics take them up."""
    numbers, cost = who.numbers, who.rulings.maneuver_cost
    found = [a for a in (_unarmed(who), Grapple(cost), Shove(cost)) if a.name in numbers.maneuvers]
    for action in found:
        if action.name in numbers.unlisted_maneuvers:
            action.purpose = "other"
    return found


def roll_to_end(table: Table, effect: Effect, condition: Condition) -> bool:
    """A hold is contested anew, with no Load. Anything else has a DC."""
    who: Character = effect.holder
    giver, aspects = effect.owner, tuple([a for a in condition.ends_with if a != GRAPPLE])
    if GRAPPLE in condition.ends_with:
        aspects += _AGAINST_A_GRAPPLE
    if effect.scope != HELD or giver is None:
        return _defends(table, who, aspects, None, condition.needs or effect.amount or USUAL_DC)
    if condition.needs:
        return _defends(table, who, aspects, giver, condition.needs)
    hold = check(table, giver, giver.numbers.best_of(_GRAPPLING), MANEUVER, load=False)
    hold.aim_at(who)
    return _defends(table, who, aspects, giver, hold.roll(GRAPPLE, dice_of(hold)))
