"""Who is inside an area defense."""

from typing import NamedTuple, cast

from fracas.engine.effects import Effect
from fracas.rulesets.axiom.parts import Character, saved

#: The `place` of a zone that moves with its practitioner.
FOLLOWS = -1


@saved
class Zone(NamedTuple):
    """The record of a zone's effect, which its practitioner holds. `amount` is its radius."""

    place: int
    save: str
    category: str
    #: Those put in or out by name, whatever their place.
    inside: tuple[Character, ...] = ()
    outside: tuple[Character, ...] = ()
    tradition: str = ""
    #: The name of the power that raised it.
    power: str = ""

    def explain(self, effect: Effect) -> str:
        less = effect.holder.rulings.resistance
        return {
            "protective_zone": f"Allies inside get +1 die on the Saves that it covers: "
            f"{effect.scope}. Enemies inside Save, or have Disadvantage on an action.",
            "ward_field": f"Those inside take {less} less from {effect.scope} damage.",
            "barrier": "It stands between those inside and those outside.",
        }[effect.kind]


def zone_of(effect: Effect) -> Zone:
    return cast(Zone, effect.record)


def power_of(effect: Effect) -> str:
    return zone_of(effect).power


def danger_of(effect: Effect) -> tuple[str, ...]:
    """What a Save against a zone is against."""
    zone = zone_of(effect)
    return effect.name, zone.power, "power", zone.category, zone.tradition


def bands_to(barrier: Effect, who: Character) -> int:
    """How far off its edge is. Those within it, or a band outside, are close."""
    return max(0, who.distance_to(zone_of(barrier).place) - barrier.amount - 1)


def is_inside(effect: Effect, who: Character, place: int | None = None) -> bool:
    """Where they stand, or if they stood at `place`. With no places, only names count."""
    zone = zone_of(effect)
    if place is None or not who.state.setup.places:
        if who in zone.inside or who in zone.outside or not who.state.setup.places:
            return who in zone.inside
        place = who.place
    if zone.place == FOLLOWS and who is effect.holder:
        return True
    return covers(effect, place)


def covers(effect: Effect, place: int) -> bool:
    holder, own = effect.holder, zone_of(effect).place
    center = holder.place if own == FOLLOWS else own
    return holder.state.places.bands[center][place] <= effect.amount


def zones(who: Character, kind: str) -> list[Effect]:
    """Every zone of a kind in this fight. One that follows its practitioner leaves with them."""
    found = []
    for effect in who.state.effects:
        if effect.kind == kind and (zone_of(effect).place != FOLLOWS or effect.holder.present):
            found.append(effect)
    return found


def barrier_between(who: Character, other: Character) -> Effect | None:
    for barrier in zones(who, "barrier"):
        if is_inside(barrier, who) != is_inside(barrier, other):
            return barrier
    return None
