"""Whom each audience knows of, and by what name and id."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from types import MappingProxyType

from fracas.engine.effects import Clock
from fracas.engine.setup import new_uid
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import ARRIVES_IN, EXPECTED

SOMEONE = "someone"
_NONE: Mapping[str, str] = MappingProxyType({})


def unseen(who: Combatant) -> bool:
    """Whether the players do not know of this combatant: hidden, yet to come, or never come."""
    return who.member.hidden or who.status == EXPECTED or who.cell(ARRIVES_IN) != 0


@dataclass(frozen=True)
class CombatantRef:
    """A combatant, as one audience knows them."""

    id: str
    name: str


class Names:
    """Combatants as the GM knows them."""

    def sees(self, who: Combatant) -> bool:
        return True

    def of(self, who: Combatant) -> str:
        return who.name

    def id_of(self, who: Combatant) -> str:
        return who.uid

    def kind_of(self, who: Combatant) -> str:
        return who.member.kind

    def own(self, who: Combatant) -> CombatantRef:
        """As whoever plays them knows them, which is so even while they are hidden."""
        return CombatantRef(who.uid, who.name)

    def named(self, group: Iterable[Combatant]) -> tuple[CombatantRef, ...]:
        """Those of the group whom this audience sees."""
        return tuple(CombatantRef(self.id_of(who), self.of(who)) for who in group if self.sees(who))

    def clock(self, clock: Clock) -> str:
        if clock.who is not None and not self.sees(clock.who):
            return "for a while"
        return clock.words(self.of(clock.who) if clock.who else "")


REAL_NAMES = Names()


class Aliases(Names):
    """Combatants as the players know them.

    Each kind is numbered in the order in which they come to see it, and an id is made from the
    first name that they knew, so that neither counts anyone who is hidden.
    """

    def __init__(
        self,
        known: Mapping[str, str] = _NONE,
        ids: Mapping[str, str] = _NONE,
        sides: Iterable[str] = (),
    ) -> None:
        #: By position in the cast, the name and the id of each one whom they have seen.
        self.known = dict(known)
        self.ids = dict(ids)
        #: The sides of which they have seen someone.
        self.sides = list(sides)
        self._before_rename: dict[str, str] = {}

    def sees(self, who: Combatant) -> bool:
        return not unseen(who)

    def of(self, who: Combatant) -> str:
        return SOMEONE if unseen(who) else self.known.get(str(who.id), who.name)

    def id_of(self, who: Combatant) -> str:
        """Empty for one whom they do not see."""
        return "" if unseen(who) else self.ids.get(str(who.id), "")

    def kind_of(self, who: Combatant) -> str:
        """One with a name of their own is a kind of their own: the sheet's name may be a secret."""
        name = self.of(who)
        return who.member.kind if _is_of_kind(name, who.member.kind) else name

    def own(self, who: Combatant) -> CombatantRef:
        key = str(who.id)
        return CombatantRef(self.ids.get(key, who.uid), self.known.get(key, who.name))

    def former(self, who: Combatant) -> str:
        """The name that they knew before this input's `rename`."""
        return self._before_rename.get(str(who.id)) or self.of(who)

    def learn(self, state: State) -> None:
        """Take note of all whom they now see."""
        cast = state.cast
        for side, members in zip(state.setup.sides, state.sides, strict=True):
            if side not in self.sides and not all(map(unseen, members)):
                self.sides.append(side)
        unknown = cast if len(self.known) < len(cast) else ()
        if new := [who for who in unknown if str(who.id) not in self.known and not unseen(who)]:
            self._name(new, cast)
        if len(self.ids) < len(self.known):
            self._give_ids(cast)

    def _name(self, new: list[Combatant], cast: Sequence[Combatant]) -> None:
        # A wave is told of one arrival at a time, but is seen together.
        together = Counter(who.member.kind for who in (*new, *filter(_is_arriving, cast)))
        earlier = {who.member.kind for who in cast if str(who.id) in self.known}
        taken = {*self.known.values(), *(who.name for who in cast if who.player)}
        first_names = set(self.ids.values())
        # Names of their own go first, so that no number that is given out takes one.
        for who in sorted(new, key=lambda who: _is_numbered(who.name, who.member.kind)):
            name, kind = who.name, who.member.kind
            if who.player or not _is_of_kind(name, kind):
                name = _numbered(name, 2, taken) if name in taken and not who.player else name
            elif kind in earlier or kind in taken or (together[kind] > 1 and name != kind):
                numbers = (f"{kind} {number}" for number in count(1 + (kind in taken)))
                # An id remembers the first name, so one that a `rename` has freed is passed over.
                name = next(n for n in numbers if n not in taken and new_uid(n) not in first_names)
            else:
                name = kind  # A lone `Goblin 1` would say that there is a second.
            self._call(who, name, cast)
            taken.add(name)

    def _give_ids(self, cast: Sequence[Combatant]) -> None:
        taken = {*self.ids.values(), *(who.uid for who in cast if who.player)}
        for who in cast:
            if (key := str(who.id)) in self.known and key not in self.ids:
                own = who.player and who.uid not in self.ids.values()
                self.ids[key] = who.uid if own else new_uid(self.known[key], taken)
                taken.add(self.ids[key])

    def _call(self, who: Combatant, name: str, cast: Sequence[Combatant]) -> None:
        """Names are keys, so anyone whom they knew by this one gets a new number."""
        if name in self.known.values():
            for other in cast:
                if other is not who and self.known.get(str(other.id)) == name:
                    stem = other.member.kind if _is_of_kind(name, other.member.kind) else name
                    self.known[str(other.id)] = _numbered(stem, 2, set(self.known.values()))
        self.known[str(who.id)] = name

    def rename(self, who: Combatant) -> None:
        """From now on they know this one, if they have ever seen them, by their present name."""
        if (key := str(who.id)) in self.known:
            self._before_rename[key] = self.known[key]
            self._call(who, who.name, who.state.cast)


def _is_arriving(who: Combatant) -> bool:
    due = who.counted and who.status == EXPECTED and who.cell(ARRIVES_IN) <= 0
    return due and not who.member.hidden


def _is_numbered(name: str, kind: str) -> bool:
    return name.startswith(kind) and bool(re.fullmatch(r" [0-9]+", name[len(kind) :]))


def _is_of_kind(name: str, kind: str) -> bool:
    return name == kind or _is_numbered(name, kind)


def _numbered(stem: str, first: int, taken: set[str]) -> str:
    return next(name for number in count(first) if (name := f"{stem} {number}") not in taken)
