"""The changing part of a fight, and the combatants through which rules read it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, Generic

from typing_extensions import TypeVar

from fracas.engine.places import Places
from fracas.engine.tracks import (
    ARRIVES_IN,
    DOWN,
    ENGINE_CELLS,
    EXPECTED,
    PLACE,
    STANDING,
    STATUS,
    UNCOUNTED,
    Track,
)

if TYPE_CHECKING:
    from fracas.engine.actions import Action
    from fracas.engine.effects import Effect
    from fracas.engine.goals import SideGoal
    from fracas.engine.judgment import Judgment
    from fracas.engine.models.conditions import Condition
    from fracas.engine.setup import Member, Setup
    from fracas.engine.steps import Step
    from fracas.engine.table import Table

S = TypeVar("S", default=Any)
R = TypeVar("R", default=Any)
N = TypeVar("N", default=Any)

#: The offset of a track that the game does not have: past the end of any list of cells.
_NOWHERE: Final = 10**9
#: The kind of an effect that is a condition, whose rules the setup has under its name.
CONDITION: Final = "condition"


class Combatant(Generic[S, R, N]):
    """Someone in a fight, with a sheet of type S, under rulings of type R, with numbers N.

    The object is constant. Its numbers live in the state's one list of cells, so that steps and
    effects can hold combatants while the whole state is still captured by one flat copy.
    """

    def __init__(self, state: State, member: Member) -> None:
        self.state = state
        self.member = member
        self.id = len(state.cast)
        self.name = member.name
        self.sheet: S = member.sheet
        self.rulings: R = state.setup.rulings
        self.side = state.setup.sides.index(member.side)
        self.player = self.side == 0
        self.cells = state.cells
        self.base = len(state.cells)
        self.offsets = state.offsets
        self.bands = state.places.bands
        #: What is on this combatant, oldest first. The state keeps it: do not change it.
        self.effects: list[Effect] = []
        #: Of those, each condition with its rules. One that has two sources counts once.
        self.conditions: list[tuple[Effect, Condition]] = []
        self.actions: dict[str, Action] = {}
        #: Some of those that its game has composed for it, which are not on its list.
        self.composed: dict[str, Action] = {}
        self.attacks: tuple[Action, ...] = ()
        self.reactions: tuple[Action, ...] = ()
        self.enemies: tuple[Combatant[S, R, N], ...] = ()
        #: The whole of its own side, itself too.
        self.allies: tuple[Combatant[S, R, N], ...] = ()
        #: What the game has worked out from the sheet and the rulings, once.
        self.numbers: N = state.rules.numbers(self.sheet, self.rulings)

    def __getitem__(self, track: Track) -> int:
        try:
            return self.cells[self.base + self.offsets[track.serial]]
        except IndexError:
            raise self.state.no_such(track) from None

    def __setitem__(self, track: Track, value: int) -> None:
        """Set a track directly. Health goes through the table, which also keeps the status."""
        try:
            self.cells[self.base + self.offsets[track.serial]] = value
        except IndexError:
            raise self.state.no_such(track) from None

    def add(self, track: Track, amount: int) -> None:
        """As `who[track] += amount`, in one call."""
        try:
            cell = self.base + self.offsets[track.serial]
            self.cells[cell] = self.cells[cell] + amount  # Compiled, `+=` would go through Python.
        except IndexError:
            raise self.state.no_such(track) from None

    def clear(self, tracks: tuple[Track, ...]) -> None:
        """Set each of these to 0."""
        for track in tracks:
            try:
                self.cells[self.base + self.offsets[track.serial]] = 0
            except IndexError:
                raise self.state.no_such(track) from None

    def cell(self, offset: int) -> int:
        """One of the engine's own numbers. A game reads its tracks as `who[TRACK]`."""
        return self.cells[self.base + offset]

    def set_cell(self, offset: int, value: int) -> None:
        """Set one of the engine's own numbers, with no event."""
        self.cells[self.base + offset] = value

    @property
    def uid(self) -> str:
        """The id that lasts. `id` is only the position in this fight's cast."""
        return self.state.setup.uids[self.id]

    @property
    def status(self) -> int:
        """The position of their status in `STATUSES`."""
        return self.cells[self.base]

    @property
    def standing(self) -> bool:
        """In the fight, and able to act."""
        return self.cells[self.base] == STANDING

    @property
    def present(self) -> bool:
        """On the field, standing or down."""
        return self.cells[self.base] <= DOWN

    @property
    def counted(self) -> bool:
        """False for one of a rolled count, unless the roll has brought them."""
        return self.cells[self.base + ARRIVES_IN] != UNCOUNTED

    @property
    def place(self) -> int:
        """The number of the place where they are."""
        return self.cells[self.base + PLACE]

    def distance(self, other: Combatant) -> int:
        """The band between the two, from 0 for close to 3 for distant."""
        return self.bands[self.cells[self.base + PLACE]][self.cells[other.base + PLACE]]

    def distance_to(self, place: int) -> int:
        """The band between them and a place."""
        return self.bands[self.cells[self.base + PLACE]][place]

    def expect_in(self, rounds: int) -> None:
        """Keep them off the field until so many more rounds have begun."""
        self.set_cell(STATUS, EXPECTED)
        self.set_cell(ARRIVES_IN, rounds)

    def fit_status(self) -> int:
        """The status that the tracks call for in someone who is on the field."""
        for track in self.state.vitals:
            if self[track] <= 0:
                return DOWN
        return STANDING

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name}>"


Turn = tuple[Combatant, ...]
CombatantHook = Callable[["Table", Combatant], None]
Key = tuple[
    tuple[int, ...],
    tuple["Effect", ...],
    tuple["Step", ...],
    tuple[Turn, ...],
    Turn,
    tuple[Turn, ...],
    tuple[int, ...],
]


def _offsets(tracks: tuple[Track, ...]) -> list[int]:
    offsets = [_NOWHERE] * (1 + max([track.serial for track in tracks], default=0))
    for offset, track in enumerate(tracks, len(ENGINE_CELLS)):
        offsets[track.serial] = offset
    return offsets


class State:
    """All that rules read and change. Drivers capture it by `key` and go back by `restore`."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.judgment: Judgment = setup.rules.judgment
        self.vitals: tuple[Track, ...] = setup.rules.vitals
        #: The hooks that run most often, looked up once. None for one that the game leaves out.
        self.start_round: Callable[[Table], None] | None = setup.rules._own_hook("start_round")
        self.status_changed: CombatantHook | None = setup.rules._own_hook("status_changed")
        self.start_turn: CombatantHook | None = setup.rules._own_hook("start_turn")
        self.start_turn_down: CombatantHook | None = setup.rules._own_hook("start_turn_down")
        self.may_get_up: Callable[[Combatant], bool] | None = setup.rules._own_hook("may_get_up")
        self.end_turn: CombatantHook | None = setup.rules._own_hook("end_turn")
        self.drawn: Callable[[State], bool] | None = setup.rules._own_hook("drawn")
        self.places = Places(setup.places)
        self.has_ground = bool(setup.ground)
        self.width = len(ENGINE_CELLS) + len(self.rules.tracks)
        #: By a track's serial number, where it is among a combatant's cells.
        self.offsets: list[int] = _offsets(self.rules.tracks)
        self.cells: list[int] = []
        self._effects: tuple[Effect, ...] = ()
        #: False only if none of the effects has a clock.
        self.has_clocks = False
        #: Pending steps; the last runs first.
        self.agenda: list[Step] = []
        #: Each turn of a round, with all who share it. Those who left keep their turn, for clocks.
        self.order: tuple[Turn, ...] = ()
        self.active: Turn = ()
        self.waiting: tuple[Turn, ...] = ()
        #: By side, the openings of a round until its `hold` is met. Empty if no side has one.
        self.holds: tuple[int, ...] = ()
        self.goals: tuple[SideGoal, ...] = ()
        #: For display. No rule reads it, so it is no part of the key.
        self.round = 0
        #: Whether the game is a variant that overrides any of its `adjustable` methods.
        self.is_adjusted: bool = bool(self.rules._overridden)
        self.cast: list[Combatant] = []
        #: For `outcome_of`: the status cells of two enemies who were still in when it last looked.
        self.rival_cell = self.other_rival_cell = 0
        for member in setup.members:
            self._seat(member)
        self.sides = [
            tuple(who for who in self.cast if who.side == side) for side in range(len(setup.sides))
        ]
        enemies = [
            tuple(who for who in self.cast if who.side != side) for side in range(len(setup.sides))
        ]
        self.rules._prepare(self)
        for who in self.cast:
            who.allies, who.enemies = self.sides[who.side], enemies[who.side]
            who.actions = self.rules._actions_by_name(who)
            who.attacks = tuple(a for a in who.actions.values() if a.purpose == "attack")
            who.reactions = tuple(a for a in who.actions.values() if a.purpose == "reaction")

    def _seat(self, member: Member) -> None:
        who: Combatant = Combatant(self, member)
        self.cast.append(who)
        self.cells.extend([0] * self.width)
        who.set_cell(PLACE, self.places.names.index(member.at) if member.at else 0)
        for track in self.rules.tracks:
            who[track] = member.now.get(track.name, track.usual(who))
        who.set_cell(STATUS, who.fit_status())
        if member.count_dice:
            who.expect_in(UNCOUNTED)
        elif member.arrives > 1:
            who.expect_in(member.arrives)

    def offset_of(self, track: Track) -> int:
        """Where a track is among each combatant's cells."""
        if track.serial >= len(self.offsets) or self.offsets[track.serial] == _NOWHERE:
            raise self.no_such(track)
        return self.offsets[track.serial]

    def no_such(self, track: Track) -> LookupError:
        game = type(self.rules).__name__
        return LookupError(f"A rule uses a track {track.name!r} that is not in {game}.tracks.")

    def counted(self) -> list[Combatant]:
        """All who may be shown or named: the cast, less those whom no roll has brought."""
        return [who for who in self.cast if who.counted]

    @property
    def effects(self) -> tuple[Effect, ...]:
        """Everyone's, oldest first."""
        return self._effects

    @effects.setter
    def effects(self, effects: tuple[Effect, ...]) -> None:
        """They are read far more often than they change, so each holder is handed theirs here."""
        for effect in self._effects:
            who = effect.holder
            if who.effects:  # New lists, since a rule may be going through the old.
                who.effects = []
                if who.conditions:
                    who.conditions = []
        self._effects, self.has_clocks = effects, False
        for effect in effects:
            who = effect.holder
            if who.effects:
                who.effects.append(effect)
            else:
                who.effects = [effect]
            self._note(who, effect)

    def change_effects(self, who: Combatant, effects: list[Effect]) -> None:
        """Set `effects` where only those on one holder differ, which is less work."""
        self._effects = tuple(effects)
        who.effects, who.conditions = [effect for effect in effects if effect.holder is who], []
        for effect in who.effects:
            self._note(who, effect)

    def _note(self, who: Combatant, effect: Effect) -> None:
        if effect.clock is not None:
            self.has_clocks = True
        if effect.kind != CONDITION:
            return
        for other, _ in who.conditions:
            if other.name == effect.name:
                return
        rules = self.setup.all_conditions.get(effect.name)
        if rules is not None:
            who.conditions = [*who.conditions, (effect, rules)]

    def key(self) -> Key:
        """An immutable copy. Equal keys have equal futures."""
        return (
            tuple(self.cells),
            self._effects,
            tuple(self.agenda),
            self.order,
            self.active,
            self.waiting,
            self.holds,
        )

    def restore(self, key: Key) -> None:
        cells, effects, agenda, self.order, self.active, self.waiting, self.holds = key
        if effects is not self._effects:
            self.effects = effects
        self.cells[:], self.agenda[:] = cells, agenda
