"""Moving, and what zones and barriers do to those who come and go."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from fracas.engine.actions import Action, Move, Setting, word_of
from fracas.engine.conditions import prevented
from fracas.engine.effects import SCENE, Clock, Effect
from fracas.engine.places import CLOSE, DISTANT, NEAR
from fracas.engine.table import Table
from fracas.rulesets.axiom.conditions import endable
from fracas.rulesets.axiom.durations import keep_the_better
from fracas.rulesets.axiom.events import Crossed
from fracas.rulesets.axiom.names import suffix
from fracas.rulesets.axiom.parts import (
    MINOR_USED,
    MOVED,
    SAVE,
    Character,
    actions_left,
    saved,
    suffered,
    use_action,
)
from fracas.rulesets.axiom.pools import save
from fracas.rulesets.axiom.sheet import ZONES
from fracas.rulesets.axiom.wards import ward_cancels
from fracas.rulesets.axiom.zones import (
    barrier_between,
    danger_of,
    is_inside,
    power_of,
    zone_of,
    zones,
)
from fracas.text import fold

_WHICH = MappingProxyType({"power": Setting("which zone, if there are several", text=True)})


def cannot_act(who: Character) -> str | None:
    if actions_left(who):
        return None
    several = who.numbers.actions_per_turn > 1
    return f"{who.name} has used this Turn's Primary Action{'s' if several else ''}"


def cannot_move(who: Character) -> str | None:
    return f"{who} has used this Turn's move" if who[MOVED] else None


def no_minor_action(who: Character) -> str | None:
    return f"{who} has used this Turn's Minor Action" if who[MINOR_USED] else None


def is_lying(who: Character) -> bool:
    """Whether they have a condition that standing up ends."""
    return any(condition.stand for _, condition in endable(who))


def blocked(move: Move, reach: int) -> str | None:
    if reach == CLOSE and move.actor.state.effects:
        for target in move.targets:
            if barrier := barrier_between(move.actor, target):
                return f"{barrier.name} stands between {move.actor} and {target}"
    return None


def gets_past(table: Table, who: Character, barrier: Effect) -> bool:
    if ward_cancels(table, who, zone_of(barrier).category, barrier.name):
        return True
    own = zone_of(barrier).save
    way = own if own in SAVE.options else table.choose(who, SAVE)
    return save(table, who, way, who.rulings.barrier_save, danger_of(barrier))


def barriers_before(who: Character, place: int) -> list[Effect]:
    return [b for b in zones(who, "barrier") if is_inside(b, who) != is_inside(b, who, place)]


def takes_the_action(move: Move) -> bool:
    return move.actor.distance_to(move.place) > NEAR


@saved
def walk(table: Table, who: Character, place: int, passed: int) -> None:
    """Each barrier on the way is a step, and the first `passed` are behind."""
    barriers = barriers_before(who, place)
    if passed >= len(barriers):
        table.move(who, place)
    elif gets_past(table, who, barriers[passed]):
        table.then(walk, who, place, passed + 1)


def after_moving(table: Table, who: Character, origin: int) -> None:
    """Their place decides again which zones they are in."""
    for zone in [effect for effect in who.state.effects if effect.kind in ZONES]:
        named = who in zone_of(zone).inside or who in zone_of(zone).outside
        was_inside = who in zone_of(zone).inside if named else is_inside(zone, who, origin)
        if is_inside(zone, who, who.place) and not was_inside:
            intrude(table, who, zone)
        if named:
            _name(table, zone, who, None)


def _name(table: Table, zone: Effect, who: Character, inside: bool | None) -> None:
    own = zone_of(zone)
    within = (*[other for other in own.inside if other is not who], *[who] * (inside is True))
    without = (*[other for other in own.outside if other is not who], *[who] * (inside is False))
    table.amend(zone, record=own._replace(inside=within, outside=without))


def put(table: Table, zone: Effect, who: Character, *, inside: bool) -> None:
    if inside and not is_inside(zone, who):
        intrude(table, who, zone)
    _name(table, zone, who, inside)
    table.tell(Crossed(who, zone.name, inside, zone.holder))


def intrude(table: Table, who: Character, zone: Effect) -> None:
    """Someone enters a zone, or starts a Turn in it."""
    if zone.kind == "protective_zone" and zone.holder.side != who.side and who.standing:
        table.then(endure_zone, who, zone)


@saved
def endure_zone(table: Table, who: Character, zone: Effect) -> None:
    """However many Saves are failed, the Disadvantage is on one action."""
    if zone.holder.side == who.side:  # One of them has changed sides while this waited.
        return
    if ward_cancels(table, who, zone_of(zone).category, zone.name):
        return
    if not save(
        table, who, zone_of(zone).save, who.numbers.usual_save, danger_of(zone), zone.holder
    ):
        name = power_of(zone) + suffix("disadvantage")
        effect = Effect(name, who, "disadvantage", zone.holder, "action", 1, Clock(SCENE))
        keep_the_better(table, effect)


class Walk(Action):
    purpose = "move"
    aim = "place"
    about = "go somewhere near; farther takes the Primary Action too"

    def objection(self, move: Move) -> str | None:
        who = move.actor
        if takes_the_action(move):
            return cannot_move(who) or cannot_act(who) or prevented(who, "action")
        return cannot_move(who)

    def cost_in_words(self, move: Move) -> str:
        spent = "move and Primary Action" if takes_the_action(move) else "the move"
        return spent + (", and a Save" if barriers_before(move.actor, move.place) else "")

    def perform(self, table: Table, move: Move) -> None:
        who = move.actor
        who[MOVED] = 1
        if takes_the_action(move):
            use_action(who)
        table.then(walk, who, move.place, 0)


class Stand(Action):
    purpose = "move"
    about = "get up, as the Minor Action"

    def objection(self, move: Move) -> str | None:
        who = move.actor
        if is_lying(who):
            return no_minor_action(who) or prevented(who, "action")
        for effect, condition in suffered(who):
            if condition.stand:
                return f"{who} is {effect.name} for as long as they are in this place"
        return f"{who} is on their feet"

    def perform(self, table: Table, move: Move) -> None:
        move.actor[MINOR_USED] = 1
        for effect, condition in endable(move.actor):
            if condition.stand:
                table.remove(effect)


class OnZones(Action):
    """An action on the zones of one power, which need not be named if there is only one."""

    settings = _WHICH

    def candidates(self, who: Character) -> list[Effect]:
        return [effect for effect in who.effects if effect.kind in ZONES]

    def form(self, who: Character, gm: bool) -> Mapping[str, Setting]:
        zones = (zone for zone in self.candidates(who) if gm or zone.holder is who)
        return {"power": replace(_WHICH["power"], words=tuple(dict.fromkeys(map(power_of, zones))))}

    def chosen(self, move: Move) -> list[Effect]:
        word = fold(word_of(move, "power"))
        found = [zone for zone in self.candidates(move.actor) if fold(zone.name).startswith(word)]
        return [zone for zone in found if fold(power_of(zone)) == word] or found

    def objection(self, move: Move) -> str | None:
        names = {power_of(zone) for zone in self.chosen(move)}
        if len(names) > 1:
            return f'there are several; say which, as power="{min(names)}"'
        return None if names else f"there is no such zone for {move.actor} to {self.name}"


class Cross(OnZones):
    purpose = "move"
    about = "use the move to get through a barrier, without changing place"

    def candidates(self, who: Character) -> list[Effect]:
        return zones(who, "barrier")

    def objection(self, move: Move) -> str | None:
        return super().objection(move) or cannot_move(move.actor)

    def perform(self, table: Table, move: Move) -> None:
        who = move.actor
        who[MOVED] = 1
        for barrier in self.chosen(move)[:1]:
            if gets_past(table, who, barrier):
                put(table, barrier, who, inside=not is_inside(barrier, who))


class Dismiss(OnZones):
    off_turn = True
    free = True
    about = "end an area defense of one's own, at any time"

    def perform(self, table: Table, move: Move) -> None:
        for zone in self.chosen(move):
            table.remove(zone)


class Place(OnZones):
    """The GM's word on who is in a practitioner's zone."""

    aim = "anyone"
    area = True
    off_turn = True
    on_fallen = True
    gm = True
    reach = DISTANT

    def __init__(self, name: str, *, inside: bool) -> None:
        super().__init__(name)
        self.inside = inside
        self.about = f"count them as {'inside' if inside else 'outside'} one's zone, for free"

    def perform(self, table: Table, move: Move) -> None:
        for target in move.targets:
            for zone in self.chosen(move):
                put(table, zone, target, inside=self.inside)
