"""Putting tags on and taking them off."""

from pydantic import Field

from fracas.engine.effects import (
    FIGHT_END,
    ROUND_END,
    SCENE,
    TAG,
    TURN_END,
    TURN_START,
    Clock,
    Effect,
    end_of_next_turn,
)
from fracas.engine.events import EffectBegan
from fracas.engine.models.fields import clean_name
from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError, MalformedError
from fracas.play.commands.base import Command, OneOrMore, Text, Who, find, find_all, whole_name
from fracas.play.live import Live
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, quote

#: Unlike TURN_END, this passes over a turn that is being taken now.
NEXT_TURN_END = "next turn end"
_OF_A_TURN = (TURN_START, TURN_END, NEXT_TURN_END)


def conditions(state: State) -> list[str]:
    return [fold(name) for name in state.rules.conditions(state.setup.catalog)]


class Tag(Command):
    """Give marks, or the game's conditions. One who has a tag already gets its new duration."""

    tag: OneOrMore
    targets: OneOrMore
    until: Text | None = Field(
        default=None,
        description="turn start, turn end, next turn end, round end, fight end, scene, or a rest.",
    )
    of: Who | None = Field(default=None, description="Whose turn. By default, each holder's own.")
    times: int = Field(default=1, ge=1, le=10**7, description="How often that must come.")

    def _clock(self, holder: Combatant) -> Clock | None:
        state = holder.state
        moments = (*_OF_A_TURN, ROUND_END, FIGHT_END, SCENE, *state.rules.rests)
        moment = None if self.until is None else whole_name(self.until, moments, "moment called")
        if self.of is not None and moment not in _OF_A_TURN:
            raise MalformedError("`of` says whose turn, so `until` must be a moment of a turn.")
        if moment is None:
            if self.times > 1:
                raise MalformedError("`times` needs `until`, to say what is counted.")
            return None
        who = holder if self.of is None else find(state, self.of)
        if moment == NEXT_TURN_END:
            return end_of_next_turn(who, self.times)
        return Clock(moment, who if moment in _OF_A_TURN else None, self.times)

    def apply(self, live: Live) -> None:
        holders = find_all(live.state, self.targets)
        try:
            tags = [clean_name(name) for name in self.tag]
        except ValueError as error:
            raise MalformedError(str(error)) from None
        effects = [Effect(tag, who, clock=self._clock(who)) for who in holders for tag in tags]
        had = [f"{e.holder} already has {e.name}." for e in effects if not _put(live, e)]
        if len(had) == len(effects):
            raise IllegalError(" ".join(had))
        for sentence in had:
            live.tell(NotedPrivately(sentence))
        if known := conditions(live.state):
            for tag in (tag for tag in tags if fold(tag) not in known):
                live.tell(NotedPrivately(f"{quote(tag)} is a plain mark, and changes no roll."))


def _put(live: Live, effect: Effect) -> bool:
    """One who has the tag keeps one copy, with the new duration. False if nothing changed."""
    state, who, table = live.state, effect.holder, live.now()
    before, told = state.effects, len(live.lines)
    copies = [e for e in who.effects if e.kind == TAG and fold(e.name) == fold(effect.name)]
    if [copy.clock for copy in copies] == [effect.clock]:
        return False
    state.effects = tuple(e for e in before if e not in copies)
    state.rules.tag(table, effect)
    if len(live.lines) == told:
        for renewed in (e for e in who.effects if e not in before):
            live.tell(EffectBegan(who, renewed.name, renewed.clock))
    return state.effects != before


class Untag(Command):
    """Remove tags, or any other effects."""

    untag: OneOrMore
    targets: OneOrMore

    def apply(self, live: Live) -> None:
        effects = [e for who in find_all(live.state, self.targets) for e in who.effects]
        held = [effect.name for effect in effects]
        gone = [fold(whole_name(name, held, "effect there called")) for name in self.untag]
        for effect in effects:
            if fold(effect.name) in gone:
                live.now().remove(effect)
