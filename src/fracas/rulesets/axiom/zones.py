"""Who is inside an area defense."""

from typing import NamedTuple

from fracas.engine.effects import Effect
from fracas.rulesets.axiom.names import suffix
from fracas.rulesets.axiom.parts import Character, saved

#: The `place` of a zone that moves with its practitioner.
FOLLOWS = -1


@saved
class Zone(NamedTuple):
    """The `extra` of a zone's effect, which its practitioner holds. `amount` is its radius."""

    place: int
    save: str
    category: str
    #: Those put in or out by name, whatever their place.
    inside: tuple[Character, ...] = ()
    outside: tuple[Character, ...] = ()
    tradition: str = ""


def power_of(effect: Effect) -> str:
    return effect.name.removesuffix(suffix(effect.kind))


def danger_of(effect: Effect) -> tuple[str, ...]:
    """What a Save against a zone is against."""
    return effect.name, power_of(effect), "power", effect.extra.category, effect.extra.tradition


def bands_to(barrier: Effect, who: Character) -> int:
    """How far off its edge is. Those within it, or a band outside, are close."""
    return max(0, who.distance_to(barrier.extra.place) - barrier.amount - 1)


def is_inside(effect: Effect, who: Character, place: int | None = None) -> bool:
    """Where they stand, or if they stood at `place`. With no places, only names count."""
    zone: Zone = effect.extra
    if place is None or not who.state.setup.places:
        if who in zone.inside or who in zone.outside or not who.state.setup.places:
            return who in zone.inside
        place = who.place
    if zone.place == FOLLOWS and who is effect.holder:
        return True
    center = effect.holder.place if zone.place == FOLLOWS else zone.place
    return who.state.places.bands[center][place] <= effect.amount


def zones(who: Character, kind: str) -> list[Effect]:
    """Every zone of a kind in this fight. One that follows its practitioner leaves with them."""
    return [
        effect
        for effect in who.state.effects
        if effect.kind == kind and (effect.extra.place != FOLLOWS or effect.holder.present)
    ]


def barrier_between(who: Character, other: Character) -> Effect | None:
    return next(
        (b for b in zones(who, "barrier") if is_inside(b, who) != is_inside(b, other)), None
    )
