"""Building a pool, with every effect that bears on it, and making a Save."""

from typing import NamedTuple

from mypy_extensions import mypyc_attr

from fracas.dice.rolls import meets
from fracas.engine import pools
from fracas.engine.effects import Effect
from fracas.engine.table import Table
from fracas.rulesets.axiom.events import SaveMade
from fracas.rulesets.axiom.parts import Character, catalog_of, saved, suffered, worst_on
from fracas.rulesets.axiom.wards import ward_cancels
from fracas.rulesets.axiom.wild import WildPool, wild_pool
from fracas.rulesets.axiom.zones import is_inside, zone_of, zones
from fracas.text import fold

_SAVE_TALENT = {"body": "fortitude", "speed": "acrobatics", "wit": "resolve"}
#: The scope of an effect whose record is an `Against`.
AGAINST = "against"


@saved
class Against(NamedTuple):
    """The record of an Advantage on the next roll against one target."""

    target: Character
    #: The one kind of roll that it is for, if it is not for any.
    only: str = ""

    def explain(self, effect: Effect) -> str:
        return f"Advantage on the next {self.only or 'roll'} against that target."


@mypyc_attr(acyclic=True, free_list_len=1)
class Pool(pools.Pool):
    """A pool of d6, which can have Advantage and Disadvantage."""

    def __init__(self, table: Table, who: Character, *kinds: str) -> None:
        super().__init__(table, who, *kinds)
        self.advantage = self.disadvantage = False

    def is_of(self, kind: str) -> bool:
        return super().is_of(kind) or (kind == pools.DEFENSE and "save" in self.kinds)

    def add_attribute(self, name: str) -> None:
        who: Character = self.who
        self.add_score(name, who.numbers.attributes[name])
        if who.conditions:
            worst, lost = worst_on(who, name)
            self.add(worst, -lost)

    def add_talent(self, name: str) -> None:
        who: Character = self.who
        self.add_score(name, who.numbers.talents.get(name, 0))

    def add_armor(self) -> None:
        who: Character = self.who
        self.add("armor", -who.numbers.armor_penalty)

    def aim_at(self, target: Character) -> None:
        super().aim_at(target)
        for _, condition in suffered(target) if target.conditions else ():
            self.advantage |= any(kind in self.kinds for kind in condition.advantage_against)

    def threshold(self, needed: int) -> int:
        """Increases add up, and then one reduction counts, down to 1. Each is used up."""
        if self.who.effects:
            for effect in self.held("threshold_increase"):
                needed += 1
                self.table.remove(effect)
            for effect in self.held("threshold_reduction")[:1]:
                needed -= 1
                self.table.remove(effect)
        return max(1, needed)

    def _is_for(self, effect: Effect, targets: tuple[Character, ...]) -> bool:
        record = effect.record
        if not isinstance(record, Against):
            return False
        return record.target in targets and self.is_of(record.only or pools.ALL)

    def finish(self, targets: tuple[Character, ...] = ()) -> WildPool:
        """Apply conditions, then boons, then banes. No pool is below 1."""
        who: Character = self.who
        self.total()
        if who.effects:
            if boons := self.held("bonus_dice"):
                self.spend(max(boons, key=_amount))
            for effect in self.held("dice_penalty"):
                self.add(effect.name, -1)
            aimed = [e for e in who.effects if e.scope == AGAINST and self._is_for(e, targets)]
            for effect in self.held("advantage") + aimed:
                self.advantage = True
                self.use(effect)
            for effect in self.held("disadvantage"):
                self.disadvantage = True
                self.use(effect)
        edge = int(self.advantage) - int(self.disadvantage)
        return wild_pool(
            self.at_least(1), who.numbers.success_face, who.numbers.full_wild_die, edge
        )


def _amount(effect: Effect) -> int:
    return effect.amount


def target_of(effect: Effect) -> Character | None:
    record = effect.record
    return record.target if isinstance(record, Against) else None


def share_a_roll(who: Character, kind: str, other: str) -> bool:
    """Whether one roll can be of both kinds, as an attack is an action too."""
    rolls = [("save", f"{name} save", talent) for name, talent in _SAVE_TALENT.items()]
    means: list[tuple[str, ...]] = [("power", name) for name in catalog_of(who).traditions]
    means += [("strike",), *[(weapon.talent,) for weapon in who.sheet.weapons.values()]]
    attacks = [("action", "attack", way, *by) for way in ("melee", "ranged") for by in means]
    every = (*rolls, *attacks, ("action", "medicine"))
    return kind == other or any(kind in roll and other in roll for roll in every)


def save_pool(table: Table, who: Character, name: str, *kinds: str) -> Pool:
    pool = Pool(table, who, "save", f"{name} save", _SAVE_TALENT[name], *kinds)
    pool.add_attribute(name)
    pool.add_talent(_SAVE_TALENT[name])
    if name in who.numbers.favored:
        pool.add("Favored", 1)
    if name == "speed":
        pool.add_armor()
    return pool


def _covers(guard: Effect, pool: Pool, danger: tuple[str, ...]) -> bool:
    scope = guard.scope
    return scope in pool.kinds or any(fold(word).replace("_", " ") == scope for word in danger)


def roll_save(pool: Pool, name: str, needed: int, danger: tuple[str, ...]) -> bool:
    table, who = pool.table, pool.who
    if who.state.effects:
        for effect in who.effects:
            if effect.kind == "save_bonus" and _covers(effect, pool, danger):
                pool.spend(effect)
        for zone in zones(who, "protective_zone"):
            helps = zone.holder.side == who.side and is_inside(zone, who)
            helps = helps and _covers(zone, pool, danger)
            if helps and not ward_cancels(table, who, zone_of(zone).category, zone.name):
                pool.add(zone.name, 1)
                break
        needed = pool.threshold(needed)
    made = bool(pool.roll(f"{name.title()} Save", meets(pool.finish(), needed)))
    table.tell(SaveMade(who, danger[0], needed, made))
    return made


def save(
    table: Table,
    who: Character,
    name: str,
    needed: int,
    danger: tuple[str, ...],
    against: Character | None = None,
) -> bool:
    """Make a Body, Speed or Wit Save. `danger` is what it is against, and other words for that."""
    pool = save_pool(table, who, name)
    if against is not None:
        pool.aim_at(against)
    return roll_save(pool, name, needed, danger)
