"""Something to vary: `Goblin.count=1..8`, `Party.might+=0..2`, `Ogre.might`, `fatigue=off,on`."""

from dataclasses import dataclass, field, replace

from fracas.analysis.simulation.starts import OF_THE_START, at_start, with_start
from fracas.engine.models.counts import count_dice, is_dice
from fracas.engine.models.edits import (
    changed_by,
    on_sheet,
    path_to,
    slips_in,
    with_key,
    with_ruling,
)
from fracas.engine.models.goals import goal_mistakes, renamed_in
from fracas.engine.models.keys import field_name, value_at
from fracas.engine.models.members import check_member, common_keys
from fracas.engine.models.mistakes import ModelError
from fracas.engine.setup import MAX_COMBATANTS, Member, Setup, copies, count_of, most_of
from fracas.engine.state import Combatant, State
from fracas.engine.tracks import Track
from fracas.errors import FracasError, MalformedError, unknown
from fracas.play.carry import Carried, starting_state
from fracas.text import fold, keyword, listed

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
    #: `+` or `-`, if the values are added to each one's own number or taken from it.
    sign: str = ""
    carried: Carried | None = field(default=None, repr=False)

    @property
    def counts(self) -> bool:
        return bool(self.name) and field_name(self.key) == "count"

    @property
    def heading(self) -> str:
        """What stands over its values, so that an amount added never passes for the number."""
        return self.written("") if self.sign else self.label

    def written(self, value: Value) -> str:
        return f"{self.label}{self.sign}={value}"

    def apply(self, setup: Setup, value: Value) -> Setup:
        """The encounter with this value. Raises MalformedError if it cannot have it."""
        if not self.sign:
            changed = self._set(setup, [(members_named(setup, self.name), value)])
            # A misspelt word is refused here as it is in a file.
            for slip in slips_in(State(changed)) if isinstance(value, str) else ():
                if slip not in slips_in(State(setup)):
                    raise MalformedError(f"{self.label} cannot be {value}. {slip}")
            return changed
        changes: list[tuple[list[Member], Value]] = []
        for whose, was in self._own_values(setup):
            what = f"{whose[0].name}'s {self.key}" if whose else self.label
            now = changed_by(what, was, self.sign, str(value))
            changes.append((whose, int(now) if type(was) is int else now))
        return self._set(setup, changes)

    def _set(self, setup: Setup, values: list[tuple[list[Member], Value]]) -> Setup:
        for chosen, value in values:
            try:
                if not self.name:
                    setup = with_ruling(setup, self.key, value)
                elif self.counts:
                    setup = self._counted(setup, chosen, value)
                else:
                    new = {m.name: self._changed(setup, m, value) for m in chosen}
                    setup = replace(setup, members=tuple(new.get(m.name, m) for m in setup.members))
            except ModelError as error:
                what = f"{chosen[0].name}.{self.key}" if self.sign and chosen else self.label
                why = " ".join(mistake.message for mistake in error.mistakes)
                if isinstance(value, int) and value < 0 and not self.sign:
                    why += f" For {-value} less, write `{self.label}-={-value}`."
                raise MalformedError(f"{what} cannot be {value}. {why}") from None
        for mistake in goal_mistakes(State(setup)) if setup.goals else ():
            misfit = f"It does not fit the goal of {mistake.path[0]}. {mistake.message}"
            raise MalformedError(f"{self.label} cannot be {values[-1][1]}. {misfit}")
        return setup

    def _counted(self, setup: Setup, chosen: list[Member], value: Value) -> Setup:
        first, others = chosen[0], [member for member in setup.members if member not in chosen]
        like_first = (
            replace(m, name=first.name, uid=first.uid, count_dice=first.count_dice) for m in chosen
        )
        if any(member != first for member in like_first):
            kinds = listed(dict.fromkeys(member.kind for member in chosen))
            raise MalformedError(
                f"{self.label} cannot be varied: {kinds} are not all alike. Name one kind that is "
                "written once, with a `count`."
            )
        if most_of(count_of(chosen)) != len(chosen):
            raise MalformedError(
                f"{first.name} is one of a rolled count. Vary `{first.kind}.count`."
            )
        try:
            value = count_dice(value) if is_dice(value) else value
        except ValueError as error:
            raise MalformedError(f"{self.label} cannot be {value}. {error}") from None
        least, most = int(all(m.side != first.side for m in others)), MAX_COMBATANTS - len(others)
        if not ((isinstance(value, int) or is_dice(value)) and least <= most_of(value) <= most):
            raise MalformedError(f"{self.label} cannot be {value}: it runs from {least} to {most}.")
        at = setup.members.index(first)
        new = copies(first, value, others)
        # The first of several loses its number when it is left alone.
        goals = renamed_in(setup.goals, first.name, new[0].name) if len(new) == 1 else setup.goals
        return replace(setup, members=(*others[:at], *new, *others[at:]), goals=goals)

    def _changed(self, setup: Setup, member: Member, value: Value) -> Member:
        if field_name(self.key) == "arrives":
            if not (isinstance(value, int) and 1 <= value <= 1000):
                raise MalformedError(f"{self.label} cannot be {value}: it runs from 1 to 1000.")
            return replace(member, arrives=value)
        if track := self._starting_track(setup):
            if not isinstance(value, int):
                raise MalformedError(f"{self.label} cannot be {value}: it is a whole number.")
            if mistakes := check_member(setup, member, {track: value}):
                raise ModelError(mistakes)
            return replace(member, now={**member.now, track: value})
        if path := self._start_path(setup):
            return with_start(setup, member, path, str(value))
        self._path_on(setup, member)
        member = with_key(setup, member, self.key, str(value))
        # One who starts hurt cannot start above a lower full health.
        who = State(replace(setup, members=(member,))).cast[0]
        full = {track.name: track.usual(who) for track in setup.rules.healths}
        return replace(member, now={k: min(v, full.get(k, v)) for k, v in member.now.items()})

    def _start_path(self, setup: Setup) -> tuple[str, ...]:
        """The keys of what someone starts with beside a sheet, such as items; else empty."""
        first, *rest = self.key.split(".")
        own = self.name and field_name(first) in set(OF_THE_START) & set(common_keys(setup.rules))
        return (field_name(first), *rest) if own else ()

    def _starting_track(self, setup: Setup) -> str:
        """The track in `now.TRACK`; empty for any other key."""
        first, _, track = map(field_name, self.key.partition("."))
        if first != "now" or not self.name:
            return ""
        if not track:
            example = f"{self.label}.{setup.rules.healths[0].name}"
            raise MalformedError(f"Say which track they start with, as in `{example}`.")
        if track not in (known.name for known in setup.rules.tracks):
            raise unknown("track", track, (known.name for known in setup.rules.shown))
        return track

    def path(self, setup: Setup) -> tuple[str, ...]:
        """The keys that lead to it, from a combatant's entry or from `rulings`."""
        path = tuple(map(field_name, self.key.split(".")))
        if not self.name or path[0] in ("count", "arrives", "now") or self._start_path(setup):
            return path
        return self._path_on(setup, members_named(setup, self.name)[0])

    def _path_on(self, setup: Setup, member: Member) -> tuple[str, ...]:
        """A side's sheets differ, so a refusal says whose it is."""
        try:
            return path_to(setup.rules, member.sheet.data(), self.key)
        except MalformedError as error:
            asked = keyword(self.key) in (question.name for question in setup.rules.questions)
            hint = f" For the answer, write `{self.name}:{self.key}`." * asked
            raise MalformedError(f"{member.name}: {error}{hint}") from None

    def _starters(self, setup: Setup) -> list[Combatant]:
        names = {member.name for member in members_named(setup, self.name)}
        return [who for who in starting_state(setup, self.carried).cast if who.name in names]

    def _own_values(self, setup: Setup) -> list[tuple[list[Member], object]]:
        """What it stands at for each combatant; or for each kind, if it is a count."""
        if not self.name:
            return [([], value_at(setup.ruling_values(), self.path(setup)))]
        chosen = members_named(setup, self.name)
        if self.counts:
            kinds = dict.fromkeys(member.kind for member in chosen)
            groups = [[member for member in chosen if member.kind == kind] for kind in kinds]
            return [(group, count_of(group)) for group in groups]
        if name := self._starting_track(setup):
            track = next(track for track in setup.rules.tracks if track.name == name)
            return [([who.member], who[track]) for who in self._starters(setup)]
        cast = State(replace(setup, members=tuple(chosen))).cast
        return [([who.member], self._on_sheet(who)) for who in cast]

    def _on_sheet(self, who: Combatant) -> object:
        if field_name(self.key) == "arrives":
            return who.member.arrives
        if path := self._start_path(who.state.setup):
            return at_start(who.member, path)
        return on_sheet(who, self._path_on(who.state.setup, who.member))

    def present(self, setup: Setup) -> object:
        """Its value as the encounter stands; None if that is not one value, or is not written."""
        if self.sign:
            return 0
        if self.counts:
            chosen = members_named(setup, self.name)
            return None if any(member.count_dice for member in chosen) else len(chosen)
        found = [value for _, value in self._own_values(setup)]
        return found[0] if found.count(found[0]) == len(found) else None

    def warnings(self, setup: Setup) -> list[str]:
        """Where it does what it says, and that may not be what was meant."""
        found = []
        only = self.values[0] if len(self.values) == 1 and not self.sign else None
        if isinstance(only, int) and only < 0 and self.present(setup) != 0:
            less = f"{self.label}-={-only}"
            found.append(f"{self.written(only)} makes it {only}. For {-only} less, write `{less}`.")
        options = options_of(setup, self.label)
        if self.values[1:] and all(keyword(str(value)) in options for value in self.values):
            found.append(f"{self.label} is the ruling. For the answer, write `*:{self.label}`.")
        for track, hurt in self.hurt_starters(setup):
            found.append(
                f"{self.label} is the full {track.label}, and a higher one does not heal "
                f"{listed(hurt)}. What they start with is `{self.name}.now.{track.name}`."
            )
        return found

    def hurt_starters(self, setup: Setup) -> list[tuple[Track, list[Combatant]]]:
        """If it is a full health: that track, and those who start below it."""
        path, found = self.path(setup), []
        for track in setup.rules.healths if self.name and path[0] != "now" else ():
            starters = self._starters(setup) if track.name == path[-1] else []
            if hurt := [who for who in starters if who[track] < track.usual(who)]:
                found.append((track, hurt))
        return found

    def undoes(self, earlier: "Axis", before: Setup, setup: Setup) -> bool:
        """Whether nothing would be left of a change that was made to the setup `before`."""
        if self.sign or (not earlier.sign and self.values == earlier.values):
            return False
        own, theirs = (
            {member.name for member in members_named(each, axis.name)}
            for axis, each in ((self, setup), (earlier, before))
        )
        same = self.name == earlier.name or bool(theirs and theirs <= own)
        return same and self.path(setup) == earlier.path(before)

    def clashes(self, other: "Axis", setup: Setup) -> bool:
        """Whether both set one value, or one counts a kind of whom the other singles one out.

        The `other` is applied second, so it can add to whatever this one has made.
        """
        if other.sign and other.heading != self.heading and not (self.counts or other.counts):
            return False
        if not (self.name and other.name):
            return self.label == other.label
        own, others = (members_named(setup, axis.name) for axis in (self, other))
        shared = [member for member in own if member in others]
        split = (self.counts and shared != own) or (other.counts and shared != others)
        return bool(shared) and (split or self.path(setup) == other.path(setup))

    def allows(self, setup: Setup, value: Value) -> bool:
        try:
            self.apply(setup, value)
        except FracasError:
            return False
        return True


def options_of(setup: Setup, question: str) -> list[str]:
    """Those of every question that has this name."""
    return [o for q in setup.rules.questions if q.name == question for o in q.options]


def members_named(setup: Setup, name: str) -> list[Member]:
    """Those of a kind; or else one combatant, or a whole side."""
    for part in ("kind", "name", "side") if name else ():
        if found := [m for m in setup.members if fold(getattr(m, part)) == fold(name)]:
            return found
    return []
