"""Something to vary in an encounter: `Goblin.count=1..8`, `Ogre.might`, `fatigue=off,on`."""

import re
from dataclasses import dataclass, replace

from fracas.engine.models.edits import path_to, with_key, with_ruling
from fracas.engine.models.keys import field_name, paths_in, value_at
from fracas.engine.models.mistakes import ModelError
from fracas.engine.setup import MAX_COMBATANTS, Member, Setup, labels
from fracas.engine.state import State
from fracas.errors import FracasError, MalformedError
from fracas.text import fold, listed, quote, suggest, tidy

MAX_VALUES = 10_001
_RANGE = re.compile(r"([-+]?\d{1,9}) ?\.\.\.? ?([-+]?\d{1,9})(?: ?: ?(\d{1,9}))?")
_NUMBER = re.compile(r"[-+]?\d{1,9}")
Value = int | str


@dataclass(frozen=True)
class Axis:
    #: `NAME.KEY`, as the encounter spells the name; or a ruling's own name.
    label: str
    #: Whose key it is, by name: empty for a ruling. Ids would change with a count.
    name: str
    key: str
    #: Empty if none were given.
    values: tuple[Value, ...]

    @property
    def counts(self) -> bool:
        return bool(self.name) and field_name(self.key) == "count"

    def apply(self, setup: Setup, value: Value) -> Setup:
        """The encounter with this value. Raises MalformedError if it cannot have it."""
        try:
            if not self.name:
                return with_ruling(setup, self.key, value)
            if self.counts:
                return self._counted(setup, value)
            chosen = _members(setup, self.name)
            members = (self._changed(setup, m, value) if m in chosen else m for m in setup.members)
            return replace(setup, members=tuple(members))
        except ModelError as error:
            why = " ".join(mistake.message for mistake in error.mistakes)
            raise MalformedError(f"{self.label} cannot be {value}. {why}") from None

    def _counted(self, setup: Setup, value: Value) -> Setup:
        chosen = _members(setup, self.name)
        first, others = chosen[0], [member for member in setup.members if member not in chosen]
        if any(replace(m, name=first.name) != first for m in chosen):
            kinds = listed(dict.fromkeys(member.kind for member in chosen))
            raise MalformedError(
                f"{self.label} cannot be varied: {kinds} are not all alike. Name one kind that is "
                "written once, with a `count`."
            )
        least, most = int(all(m.side != first.side for m in others)), MAX_COMBATANTS - len(others)
        if not (isinstance(value, int) and least <= value <= most):
            raise MalformedError(f"{self.label} cannot be {value}: it runs from {least} to {most}.")
        copies = [replace(first, name=name) for name in labels(first.kind, value, others)]
        at = setup.members.index(first)
        return replace(setup, members=(*others[:at], *copies, *others[at:]))

    def _changed(self, setup: Setup, member: Member, value: Value) -> Member:
        if field_name(self.key) == "arrives":
            if not (isinstance(value, int) and 1 <= value <= 1000):
                raise MalformedError(f"{self.label} cannot be {value}: it runs from 1 to 1000.")
            return replace(member, arrives=value)
        member = with_key(setup, member, self.key, str(value))
        # One who starts hurt cannot start above a lower full health.
        fresh = State(replace(setup, members=(replace(member, now={}),))).cast[0]
        full = {track.name: fresh[track] for track in setup.rules.healths}
        return replace(member, now={k: min(v, full.get(k, v)) for k, v in member.now.items()})

    def path(self, setup: Setup) -> tuple[str, ...]:
        """The keys that lead to it, from a combatant's entry or from `rulings`."""
        if not self.name or field_name(self.key) in ("count", "arrives"):
            return tuple(map(field_name, self.key.split(".")))
        return path_to(setup.rules, _members(setup, self.name)[0].sheet.data(), self.key)

    def present(self, setup: Setup) -> object:
        """Its value as the encounter stands; None if that is not one value, or is not written."""
        path, chosen = self.path(setup), _members(setup, self.name) if self.name else []
        if not chosen:
            return value_at(setup.ruling_values(), path)
        if self.counts:
            return len(chosen)
        found = []
        for who in State(replace(setup, members=tuple(chosen))).cast:
            own = who.sheet.model_dump(mode="json") | {"arrives": who.member.arrives}
            fulls = (track.usual(who) for track in setup.rules.healths if track.name == path[-1])
            found.append(next(fulls, value_at(own, path)))
        return found[0] if found.count(found[0]) == len(found) else None

    def clashes(self, other: "Axis", setup: Setup) -> bool:
        """Whether both set one value, or one counts a kind of whom the other singles one out."""
        if not (self.name and other.name):
            return self.label == other.label
        own, others = (_members(setup, axis.name) for axis in (self, other))
        shared = [member for member in own if member in others]
        split = (self.counts and shared != own) or (other.counts and shared != others)
        return bool(shared) and (split or self.path(setup) == other.path(setup))

    def allows(self, setup: Setup, value: Value) -> bool:
        try:
            self.apply(setup, value)
        except FracasError:
            return False
        return True


def _members(setup: Setup, name: str) -> list[Member]:
    """Those of a kind; or else one combatant, or a whole side."""
    for part in ("kind", "name", "side"):
        if found := [m for m in setup.members if fold(getattr(m, part)) == fold(name)]:
            return found
    return []


def read_axis(setup: Setup, text: str) -> Axis:
    what, equals, given = (tidy(part) for part in text.rpartition("="))
    # The sign may be part of a name.
    if not equals or _members(setup, f"{what}={given.partition('.')[0]}"):
        what, equals = tidy(text), ""
    values = _values(text, given) if equals else ()
    rulings = [".".join(path) for path in paths_in(setup.rules.rulings)]
    ruling = ".".join(map(field_name, re.sub(r"(?i)^rulings?\.", "", what).split(".")))
    if ruling in rulings:
        return Axis(ruling, "", ruling, values)
    # A name may hold a dot, so the longest one that is known wins.
    for dot in reversed([index for index, letter in enumerate(what) if letter == "."]):
        name, key = what[:dot].strip(), what[dot + 1 :].strip()
        if key and (found := _members(setup, name)):
            own = next(
                n for n in (found[0].kind, found[0].name, found[0].side) if fold(n) == fold(name)
            )
            return Axis(f"{own}.{key}", own, key, values)
    kinds = [*(member.kind for member in setup.members), *setup.sides]
    name, dot_given, _ = what.partition(".")
    if dot_given and fold(name) not in ("ruling", "rulings") and not _members(setup, name):
        raise MalformedError(f"There is no combatant or side {quote(name)}. {suggest(name, kinds)}")
    if _members(setup, name):
        raise MalformedError(f"Say what to vary of {name}, as in `{name}.count`.")
    raise MalformedError(
        f"{quote(what)} is no ruling. {suggest(ruling, rulings)} "
        f"For a combatant, write NAME.KEY, as in `{setup.members[-1].kind}.count`."
    )


def _values(text: str, given: str) -> tuple[Value, ...]:
    if found := _RANGE.fullmatch(given):
        low, high, step = int(found[1]), int(found[2]), int(found[3] or 1)
        if low > high or not step or (high - low) // step >= MAX_VALUES:
            raise MalformedError(
                f"In {quote(text)}, the range must rise, through at most {MAX_VALUES:,} values."
            )
        return tuple(range(low, high + 1, step))
    words = [tidy(word) for word in given.split(",")]
    if not all(words) or ".." in given or len(words) > MAX_VALUES:
        raise MalformedError(
            f"In {quote(text)}, give whole numbers as LOW..HIGH or LOW..HIGH:STEP, or a list: a,b."
        )
    return tuple(dict.fromkeys(int(word) if _NUMBER.fullmatch(word) else word for word in words))
