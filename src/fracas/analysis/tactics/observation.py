"""A real fight as the tactics see it: each combatant's situation, small enough to key a cache."""

from typing import Final

from fracas.analysis.tactics.stage import Cells
from fracas.analysis.tactics.worth import MOST_KEPT, appraiser_of
from fracas.engine.conditions import held_by
from fracas.engine.effects import CONDITION, ITEM_USED, TAG, Clock, Effect
from fracas.engine.state import Combatant, State

#: What matters of an effect: its name, kind, scope and amount, and its owner's stand-in.
Mark = tuple[str, str, str, int, Combatant | None]
#: Wider than any track runs, so that several can be the digits of one number.
_RADIX: Final = 1 << 17
#: Each effect is appraised alone, and several on one roll add up to less.
_CROWDING: Final = 0.3


class Observation:
    def __init__(self, state: State) -> None:
        self.state = state
        self.appraiser = appraiser = appraiser_of(state.setup)
        self.stage = stage = appraiser.stage
        self.judgment = stage.judgment
        self.kinds = stage.kind_of
        self.weights = [0.0] * len(state.cast)
        self.fulls = [appraiser.full(stage.double(who), stage.healths) for who in state.cast]
        self.tracks = [
            [state.offset_of(track) for track in self.judgment.tracks(who)] for who in state.cast
        ]
        self.seen: tuple[Effect, ...] = ()
        #: For each combatant, the number of the effects that it has; 0 is none.
        self.marks = [0] * len(state.cast)
        self.marked: dict[int, list[Mark]] = {}
        self.numbers: dict[tuple[Mark, ...], int] = {}
        self.count = 0

    def weight(self, who: Combatant) -> float:
        weight = self.weights[who.id]
        if not weight:
            weight = self.weights[who.id] = self.appraiser.weight(self.stage.double(who))
        return weight

    def look(self) -> None:
        """Bring `marks` up to date."""
        effects = self.state.effects
        if effects is self.seen:
            return
        self.seen = effects
        for holder in self.marked:
            self.marks[holder] = 0
        self.marked.clear()
        for effect in effects:
            # One with a record is about others too, who may not be on stage.
            if effect.kind in (TAG, ITEM_USED) or effect.record is not None:
                continue
            if effect.kind == CONDITION or self.judgment.notices(effect):
                owner = None if effect.owner is None else self.stage.double(effect.owner)
                mark = (effect.name, effect.kind, effect.scope, effect.amount, owner)
                self.marked.setdefault(effect.holder.id, []).append(mark)
        for holder, marks in self.marked.items():
            key = tuple(marks)
            number = self.numbers.get(key)
            if number is None:
                if len(self.numbers) > MOST_KEPT:
                    self.numbers.clear()
                self.count = number = self.numbers[key] = self.count + 1
            self.marks[holder] = number

    def situation(self, who: Combatant, offsets: list[int]) -> int:
        """One number for someone's effects and these cells."""
        number = self.marks[who.id]
        for offset in offsets:
            number = number * _RADIX + who.cells[who.base + offset]
        return number

    def effects(self, who: Combatant, double: Combatant) -> tuple[Effect, ...]:
        """Someone's effects, as their stand-in has them."""
        marks = self.marked.get(who.id, [])
        return tuple([Effect(name, double, kind, by, on, n) for name, kind, on, n, by in marks])

    def cells(self, who: Combatant, double: Combatant, offsets: list[int]) -> Cells:
        """Those of these cells that are not as they are when fresh."""
        fresh = self.stage.fresh[double.id]
        return tuple([(double, at, who.cell(at)) for at in offsets if who.cell(at) != fresh[at]])

    def condition(self, who: Combatant, name: str, clock: Clock | None = None) -> float:
        """What having a condition is worth to someone: below 0 if it is a bane."""
        double = self.stage.double(who)
        rules = self.state.setup.all_conditions.get(name)
        if rules is None:
            return 0.0
        own = clock._replace(who=double) if clock is not None and clock.who else None
        return self.appraiser.effect(Effect(name, double, CONDITION, clock=own))

    def ground(self, who: Combatant, place: int) -> float:
        """What a place's conditions are worth to one who does not have them of their own."""
        state = self.state
        names = state.setup.ground.get(state.places.names[place], ())
        return sum([self.condition(who, name) for name in names if not held_by(who, name)], 0.0)

    def use_of_effect(self, who: Combatant) -> float:
        """The share of its worth that a new effect has on someone who is hurt, or has others."""
        health = left(who, self.stage.healths) / self.fulls[who.id]
        return health / (1 + _CROWDING * len(who.effects))


def left(who: Combatant, offsets: list[int]) -> int:
    if len(offsets) == 1:  # As in most games.
        return who.cells[who.base + offsets[0]]
    total = 0
    for offset in offsets:
        total += who.cells[who.base + offset]
    return total
