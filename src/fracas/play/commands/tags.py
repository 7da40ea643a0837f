"""Putting tags on and taking them off."""

from pydantic import Field

from fracas.engine.conditions import effect_for, is_surprise
from fracas.engine.effects import (
    FIGHT_END,
    GROUND,
    ROUND_END,
    SCENE,
    TAG,
    TURN_END,
    TURN_START,
    Clock,
    Effect,
    end_of_next_turn,
    shown_on,
)
from fracas.engine.events import EffectBegan
from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError, MalformedError
from fracas.play.commands.base import Command, OneOrMore, Text, Who, find, find_all, whole_name
from fracas.play.commands.situation import Data, as_name, define
from fracas.play.live import Live
from fracas.play.moves import current
from fracas.play.telling.events import NotedPrivately
from fracas.text import fold, listed, quote

#: Unlike TURN_END, this passes over a turn that is being taken now.
NEXT_TURN_END = "next turn end"
_OF_A_TURN = (TURN_START, TURN_END, NEXT_TURN_END)


def conditions(state: State) -> list[str]:
    """Every name that has rules."""
    setup = state.setup
    own = map(fold, state.rules.conditions(setup.catalog))
    return list(dict.fromkeys([*setup.conditions, *own, *setup.all_conditions]))


class Tag(Command):
    """Give plain tags, or conditions. One who has a tag already gets its new duration."""

    tag: OneOrMore
    targets: OneOrMore
    until: Text | None = Field(
        default=None,
        description="turn start, turn end, next turn end, round end, fight end, scene, or a rest.",
    )
    of: Who | None = Field(default=None, description="Whose turn. By default, each holder's own.")
    times: int = Field(default=1, ge=1, le=10**7, description="How often that must come.")
    by: Who | None = Field(default=None, description="Who gives it. By default, whoever is up.")
    rules: Data | None = Field(
        default=None, description="They make the one tag a condition of this fight. See `define`."
    )

    def label(self, live: Live) -> str:
        return f"{listed(self.tag)} on {listed(find_all(live.state, self.targets))}"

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
        tags = [as_name(name) for name in self.tag]
        if self.rules is not None:
            if tags[1:]:
                raise MalformedError("`rules` are for one condition. Give one name.")
            define(live, tags[0], self.rules)
        state = live.state
        holders = find_all(state, self.targets)
        giver = current(state) if self.by is None else find(state, self.by)
        effects = [Effect(tag, who, clock=self._clock(who)) for who in holders for tag in tags]
        had = [f"{e.holder} already has {e.name}." for e in effects if not _put(live, e, giver)]
        if len(had) == len(effects) and self.rules is None:
            raise IllegalError(" ".join(had))
        for sentence in had:
            live.tell(NotedPrivately(sentence))
        known = conditions(state)
        for tag in (tag for tag in tags if fold(tag) not in known):
            live.tell(NotedPrivately(f"{quote(tag)} is a plain tag, and changes no roll."))


def _put(live: Live, effect: Effect, giver: Combatant | None) -> bool:
    """One who has the tag keeps one copy, with the new duration. False if nothing changed."""
    state, who, table = live.state, effect.holder, live.now()
    before, told = state.effects, len(live.lines)
    copies = [e for e in who.effects if e.kind == TAG and fold(e.name) == fold(effect.name)]
    condition = effect_for(who, effect.name, None if giver is who else giver)
    if is_surprise(condition) and who in state.active:
        # It costs one turn, and for one who is up, that is this one.
        condition = condition._replace(clock=Clock(TURN_END, who))
    if condition.kind == TAG and [copy.clock for copy in copies] == [effect.clock]:
        return False
    state.effects = tuple(e for e in before if e not in copies)
    if condition.kind == TAG:
        state.rules.tag(table, effect)
    else:
        said = effect.clock is not None
        state.rules.give_condition(
            table, condition._replace(clock=effect.clock or condition.clock), said
        )
    if len(live.lines) == told:
        for renewed in (e for e in who.effects if e not in before):
            live.tell(EffectBegan(who, renewed.name, renewed.clock))
    return state.effects != before


class Untag(Command):
    """Remove tags, or any other effects."""

    untag: OneOrMore
    targets: OneOrMore

    def label(self, live: Live) -> str:
        return f"taking {listed(self.untag)} off {listed(find_all(live.state, self.targets))}"

    def apply(self, live: Live) -> None:
        effects = [e for who in find_all(live.state, self.targets) for e in shown_on(who)]
        held = [effect.name for effect in effects]
        gone = [fold(whole_name(name, held, "effect there called")) for name in self.untag]
        for name in gone:
            named = [effect for effect in effects if fold(effect.name) == name]
            # What the ground gives goes last, and until they next move.
            for effect in [e for e in named if e.scope != GROUND] or named:
                live.now().remove(effect)
