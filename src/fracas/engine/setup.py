"""The constant part of a fight: who is in it, where, and under which rulings."""

from __future__ import annotations

import hashlib
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count as counting
from typing import TYPE_CHECKING, Any

from fracas.dice.rolls import total
from fracas.engine.models.rulings import is_stated
from fracas.text import fold

if TYPE_CHECKING:
    from fracas.engine.models.conditions import Condition
    from fracas.engine.ruleset import AnyRuleset

MAX_COMBATANTS = 500


@dataclass(frozen=True)
class Member:
    """One combatant as the encounter gives it. `kind` is its name without a number."""

    name: str
    kind: str
    side: str
    sheet: Any
    at: str = ""
    hidden: bool = False
    arrives: int = 1
    tactics: str = ""
    now: Mapping[str, int] = field(default_factory=dict)
    #: Once the GM has edited it: its sheet and tactics as they came, for newcomers of its kind.
    unedited: Mapping[str, Any] | None = None
    #: For the GM alone.
    notes: str = ""
    #: If it is one of a rolled count, the dice. A setup holds as many as they can give, in a row.
    count_dice: str = ""
    #: Its lasting id, once that can no longer be told from its name. Read it from `Setup.uids`.
    uid: str = ""
    #: Once it has changed sides in this fight, the one that it began on.
    came_from: str = ""
    #: Those that it starts with.
    conditions: tuple[str, ...] = ()
    surprised: bool = False
    #: Each `Item` by name, with the uses that it had before any were spent in this fight.
    items: Mapping[str, Any] = field(default_factory=dict)
    #: One of the party who is the GM's own: it has no seat, and does not go on with the others.
    npc: bool = False

    @property
    def first_side(self) -> str:
        return self.came_from or self.side

    def sheet_data(self) -> dict[str, Any]:
        """The sheet with its notes, items and conditions, as a file would give them."""
        items = {name: item.data() for name, item in self.items.items()}
        more = {"conditions": list(self.conditions), "items": items, "npc": self.npc}
        more["notes"] = self.notes
        return dict(self.sheet.data()) | {key: value for key, value in more.items() if value}

    def as_it_came(self) -> Mapping[str, Any]:
        return self.unedited or self.sheet_data() | {"tactics": self.tactics or None}


@dataclass(frozen=True)
class HouseRules:
    """A named set of rulings and conditions, as it stood when it was read."""

    #: The name that it is kept under, or that of its file, with the ending.
    name: str
    #: These two are as a file has them.
    rulings: Mapping[str, Any] = field(default_factory=dict)
    conditions: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Setup:
    """An encounter, read and checked. A member's position is its id, so none is ever taken out."""

    rules: AnyRuleset
    title: str
    rulings: Any
    sides: tuple[str, ...]
    members: tuple[Member, ...]
    places: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The places that exist only because someone's `at` names them.
    unlisted: tuple[str, ...] = ()
    terms: Mapping[str, str] = field(default_factory=dict)
    #: Included sheets by name, as plain data, for reinforcements.
    bestiary: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    #: The setting's own rules, where the game has such a thing.
    catalog: Any = None
    #: By side, the tactics of those who name none of their own.
    tactics: Mapping[str, str] = field(default_factory=dict)
    #: Those that the encounter or the GM has defined. Rules read `all_conditions`.
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    #: By place, the conditions of whoever is in it.
    ground: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: By side, its `Goal`.
    goals: Mapping[str, Any] = field(default_factory=dict)
    #: Where some of the `rulings` and `conditions` came from. No rule reads it.
    house_rules: HouseRules | None = None

    @cached_property
    def all_conditions(self) -> dict[str, Condition]:
        """Every name that has rules. The encounter's own take the place of the game's."""
        return {**self.rules._conditions(self.catalog), **self.conditions}

    @property
    def has_surprise(self) -> bool:
        """False where the game or its catalog has another meaning for `surprised`."""
        return any(own is self.rules.condition.surprise() for own in self.all_conditions.values())

    def ruling_values(self) -> dict[str, Any]:
        """Every ruling, as plain data."""
        return dict(self.rulings.model_dump(mode="json"))

    def rulings_to_report(self) -> dict[str, Any]:
        """The open points, and of the numbers that the game states, those that are changed."""
        usual, fields = self.rules.rulings(), self.rules.rulings.model_fields
        left_out = {name for name, field in fields.items() if is_stated(field)}
        as_written = usual.model_dump(mode="json", include=left_out)
        values = self.ruling_values().items()
        return {
            name: own for name, own in values if name not in left_out or own != as_written[name]
        }

    @cached_property
    def rolled(self) -> tuple[range, ...]:
        """For each rolled count, the ids of all who can come."""
        return rolled_in(self.members)

    @cached_property
    def uids(self) -> tuple[str, ...]:
        """Each member's lasting id, which a new name, a new side and a next fight leave alone."""
        pinned = {member.uid for member in self.members}
        given: dict[str, None] = {}
        for member in self.members:
            own = member.uid if member.uid not in given else ""
            uid = own or new_uid(member.name, pinned)
            pinned.add(uid)
            given[uid] = None
        return tuple(given)

    @cached_property
    def words(self) -> dict[str, str]:
        """The game's display words, as this encounter changes them."""
        return {**self.rules.terms, **getattr(self.catalog, "terms", {}), **self.terms}


def new_uid(name: str, taken: Container[str] = ()) -> str:
    """Made from the name alone, so that it counts nobody, and is the same in every file.

    Saved fights and links depend on this recipe.
    """
    texts = (f"{fold(name)}/{attempt}".encode("utf-8", "replace") for attempt in counting())
    return next(uid for text in texts if (uid := hashlib.sha256(text).hexdigest()[:8]) not in taken)


def rolled_in(members: Sequence[Member]) -> tuple[range, ...]:
    """For each rolled count, the positions of its members."""
    groups: list[range] = []
    for index, member in enumerate(members):
        if member.count_dice and not (groups and index in groups[-1]):
            groups.append(range(index, index + most_of(member.count_dice)))
    return tuple(groups)


def count_of(members: Sequence[Member]) -> int | str:
    """How many these are, as a `count` would say it: a number, or dice if any are rolled."""
    fixed = sum(not member.count_dice for member in members)
    dice = [members[ids[0]].count_dice for ids in rolled_in(members)]
    return " + ".join([*dice, str(fixed)] if fixed else dice) if dice else fixed


def most_of(count: int | str) -> int:
    """A number, or the highest roll of dice."""
    return count if isinstance(count, int) else total(count).span()[1] or 0


def copies(member: Member, count: int | str, others: Iterable[Member]) -> list[Member]:
    """`count` copies, numbered after the `others`. For dice, the most that they can give."""
    dice = count if isinstance(count, str) else ""
    names = labels(member.kind, most_of(count), others)
    return [replace(member, name=name, count_dice=dice) for name in names]


def labels(kind: str, number: int, others: Iterable[Member]) -> list[str]:
    """Names for `number` more of a kind. A name that anyone has had is never given again."""
    taken = {fold(member.name) for member in others}
    kin = sum(fold(member.kind) == fold(kind) for member in others)
    if number == 1 and not kin and fold(kind) not in taken:
        return [kind]
    names: list[str] = []
    while len(names) < number:
        kin += 1
        if fold(f"{kind} {kin}") not in taken:
            names.append(f"{kind} {kin}")
    return names
