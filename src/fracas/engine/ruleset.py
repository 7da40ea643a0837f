"""What a game supplies."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from traceback import extract_tb
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, cast

from fracas.engine.actions import Action, Move, settled
from fracas.engine.conditions import SURPRISED, put_on, stand_on_ground, suffer
from fracas.engine.effects import REST, Effect
from fracas.engine.goals import seat_goals
from fracas.engine.judgment import Judgment
from fracas.engine.models.base import Model
from fracas.engine.models.conditions import Condition
from fracas.engine.models.mistakes import Mistake
from fracas.engine.opening import added_actions, give_first_conditions
from fracas.engine.questions import Question
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant, R, S, State, Turn
from fracas.engine.table import Table
from fracas.engine.tracks import ENGINE_CELLS, Track
from fracas.engine.turns import leave_if_lost
from fracas.errors import MalformedError, unknown

_MOST_ADJUSTED = 1_000_000


def broken_code(what: str, error: BaseException, file: str | None) -> MalformedError:
    """An error in a user's own Python, with the last line of their file that it passed through."""
    lines = [step.lineno for step in extract_tb(error.__traceback__) if step.filename == file]
    why = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, why = [error.lineno], error.msg
    where = f" at line {lines[-1]} of {file}" if lines else f" in {file}" if file else ""
    return MalformedError(f"{what} is broken{where}: {why}")


class Shorthand(NamedTuple):
    """A game's own command, which stands for one of the GM's.

    `expand` gets the name of whoever is acting and the rest of the line.
    """

    usage: str
    about: str
    expand: Callable[[str, str], str]

    @property
    def word(self) -> str:
        return self.usage.split(" ")[0]


class Extent(NamedTuple):
    """Where an effect lies on the board."""

    places: tuple[int, ...]
    #: Whether it stands between those places and the rest.
    barrier: bool = False


class Joining(NamedTuple):
    """How cells from one row of the `grid` make one action, which a sheet can keep by name."""

    #: What the game calls such an action.
    word: str
    #: The sheet's key for the saved ones: by name, each as `read_action` reads it.
    key: str
    #: How many cells someone can join.
    most: Callable[[Any], int]
    #: The action that these cells make, as `read_action` reads it.
    action: Callable[[Sequence[str]], str]
    #: The cells of someone's action, whether it is spelt out or saved.
    cells: Callable[[Any, str], tuple[str, ...]]
    #: Other keys of the sheet that say more of a saved one, under its name. That goes when it does.
    more_keys: tuple[str, ...] = ()


class Ruleset(Generic[S, R]):
    """A game, with sheets of type S and rulings of type R. It holds no state of its own.

    A subclass sets the attributes and writes `initiative` and `actions`. The rest have defaults.
    Only `initiative` and those that say so may roll or choose: any other leaves that to a step.
    Its package may hold `starter.yaml`, `bestiary.yaml`, `examples/*.yaml` and `catalogs/*.yaml`.
    """

    #: The word that encounter files and the entry point use.
    name: str
    title: str
    credit: str = ""
    sheet: type[S]
    rulings: type[R] = cast(Any, Model)
    #: The rulings that decide the order of play, and so cannot change once it is rolled.
    opening_rulings: tuple[str, ...] = ()
    #: The model of the `catalog` key, if the game has one. `catalogs/core.yaml` lies under all.
    catalog: type[Model] | None = None
    #: The model of a condition, if the game gives it more keys.
    condition: type[Condition] = Condition
    #: What a condition's modifier counts, as one and as several.
    unit: tuple[str, str] = ("die", "dice")
    #: Other words for one of those, which a GM may type.
    other_units: tuple[str, ...] = ()
    #: The game's own rolls that can end a condition, each with a few words. See `roll_to_end`.
    ending_rolls: Mapping[str, str] = MappingProxyType({})
    tracks: tuple[Track, ...]
    questions: tuple[Question, ...] = ()
    #: Display words that `terms` can change, beside the tracks' labels.
    words: Mapping[str, str] = MappingProxyType({})
    #: For a forecast, the game's own reasons for how a fight ends, each as a clause: under `out`,
    #: why a loser has that status, and under `drawn`, why the method `drawn` calls a draw.
    endings: Mapping[str, str] = MappingProxyType({})
    #: The kinds of rest; the first is what a plain `rest` means.
    rests: tuple[str, ...] = (REST,)
    #: What a rest does, for one that offers a choice. Any other is described by trying it.
    about_rests: Mapping[str, str] = MappingProxyType({})
    #: How long a round takes, if the game says. Tags can then last for minutes.
    round_seconds: int = 0
    shorthands: tuple[Shorthand, ...] = ()
    #: What a bestiary's headers mean here: `hp`, `ac`, `defense`, `evasion`, `armor` and `dr`, each
    #: in all its spellings, or any other in lower case. One key is read. With a tuple of keys, the
    #: header is refused, and those are offered; so are the six when they are left out.
    #: `attack` names the table in which `Attack 1 damage` goes, or the keys to write instead.
    synonyms: Mapping[str, str | tuple[str, ...]] = MappingProxyType({})
    #: The keys that its sheet has gained since its first release, as `weapons.*.condition`. An
    #: older roster may mean something else by their words, so a cell that does not fit is no error.
    newer_keys: tuple[str, ...] = ()
    #: Advice to the `smart` tactics.
    judgment: Judgment = Judgment()
    #: Attacks to show as a grid: the rows' words, and the columns'. A cell is `COLUMN ROW`.
    grid: tuple[tuple[str, ...], tuple[str, ...]] | None = None
    joining: Joining | None = None
    #: The methods that are there for a variant to override. Each gets two combatants and a number
    #: that the rules have worked out, and returns the number to use. Rules ask by `adjusted`.
    adjustable: tuple[str, ...] = ()

    def __init__(self) -> None:
        #: A saved fight holds each cell under its name.
        self.cell_names = names = (*ENGINE_CELLS, *(track.name for track in self.tracks))
        if twice := [name for name in names if names.count(name) > 1]:
            raise TypeError(f"The name of the track {twice[0]!r} is already taken")
        self.shown = tuple(track for track in self.tracks if track.shown)
        self.healths = tuple(track for track in self.tracks if track.health)
        self.vitals = tuple(track for track in self.tracks if track.vital)
        self.terms = {"round": "Round", "gm": "GM", **self.words}
        self.terms.update((track.name, track.label) for track in self.shown)
        games = type(self).__mro__
        self._overridden = frozenset(
            name for name in self.adjustable if sum(name in vars(game) for game in games) > 1
        )

    def _adjusted(self, name: str, who: Combatant, other: Combatant, number: int) -> int:
        """The method may be someone's first Python, so its faults are told as bad input is."""
        if name not in self._overridden:
            return number
        method = getattr(self, name)
        try:
            result = method(who, other, number)
        except Exception as error:
            code = getattr(method, "__code__", None)
            raise broken_code(f"{self.name}'s {name}", error, code and code.co_filename) from error
        if type(result) is not int:
            mend = "End it with `return` and the number" if result is None else "To divide, use //"
            raise MalformedError(
                f"{self.name}'s {name} gave {result!r}, and must give a whole number. {mend}."
            )
        return min(max(0, result), _MOST_ADJUSTED)

    @classmethod
    def track(cls, name: str) -> Track:
        """One of the game's tracks, for the rules of a variant."""
        named = {track.name: track for track in cls.tracks}
        if name not in named:
            raise unknown("track", name, named)
        return named[name]

    def track_name(self, word: str) -> str:
        """The name of the track that the game shows under this word. Any other word stays."""
        if word in self.cell_names:
            return word
        return next((track.name for track in self.shown if track.label.lower() == word), word)

    def initiative(self, table: Table, who: Combatant[S, R]) -> int:
        """Roll for a place in the order. The highest acts first."""
        raise NotImplementedError

    def actions(self, who: Combatant[S, R]) -> Iterable[Action]:
        """All that this combatant might ever do, attacks in the order of the sheet."""
        raise NotImplementedError

    def _actions_by_name(self, who: Combatant[S, R]) -> dict[str, Action]:
        return {action.name: settled(action) for action in self._all_actions(who)}

    def _all_actions(self, who: Combatant[S, R]) -> list[Action]:
        return [*self.actions(who), *added_actions(who)]

    def _prepare(self, state: State) -> None:
        """The engine's own part in making a state, from modules that `state` cannot import."""
        setup = state.setup
        if setup.goals:
            seat_goals(state)
        if setup.ground or any(member.conditions or member.surprised for member in setup.members):
            give_first_conditions(state)

    def _check_for_losers(self, table: Table) -> None:
        """Once all that is pending is done, as the end of a fight is."""
        if (leave_if_lost, ()) not in table.state.agenda:
            table.state.agenda.insert(0, (leave_if_lost, ()))
            table.floor += 1

    _stand_on_ground = staticmethod(stand_on_ground)

    def _conditions(self, catalog: Any) -> dict[str, Condition]:
        """Those of `conditions` that are data."""
        own = self.conditions(catalog)
        data = own.items() if isinstance(own, Mapping) else ()
        found = {name: rules for name, rules in data if isinstance(rules, Condition)}
        return found if SURPRISED in own else found | {SURPRISED: self.condition.surprise()}

    def _own_hook(self, name: str) -> Any:
        """The hook of this name, or None if the game has left it at its default."""
        hook = getattr(self, name)
        return None if getattr(hook, "__func__", None) is getattr(Ruleset, name) else hook

    def numbers(self, sheet: S, rulings: R) -> Any:
        """What the rules read often, worked out once. It is constant, and is `who.numbers`."""
        return None

    def read_action(self, who: Combatant[S, R], words: list[str]) -> tuple[str, int] | None:
        """An action that is composed, not listed: its name, and how many of the words it took.

        `action_for` must know the name. Raise MalformedError for one that breaks a rule.
        """
        return None

    def attack_names(self, who: Combatant[S, R]) -> Iterable[str]:
        """The attacks among which the best is sought, composed ones too."""
        return [attack.name for attack in who.attacks]

    def action_for(self, move: Move) -> Action:
        """The action behind a move. Override it where settings make or change one."""
        return move.actor.actions[move.action]

    def approach(self, who: Combatant[S, R], target: Combatant[S, R]) -> Iterable[Move]:
        """Moves that would bring `target` in reach, cheapest first. They need not be legal."""
        return [
            Move(who, action.name, place=target.place)
            for action in who.actions.values()
            if action.aim == "place"
        ]

    def tie_break(self, who: Combatant[S, R]) -> int:
        """Of those with equal initiative the highest goes first; chance settles the rest."""
        return 0

    def shares_turn(self, who: Combatant[S, R], other: Combatant[S, R]) -> bool:
        """Whether two who are tied act in one turn."""
        return False

    def joined_turn(self, table: Table, turn: Turn) -> None:
        """Someone has just come to share this turn."""

    def start_round(self, table: Table) -> None:
        """A round begins."""

    def start_turn(self, table: Table, who: Combatant[S, R]) -> None:
        """A standing combatant's turn begins."""

    def start_turn_down(self, table: Table, who: Combatant[S, R]) -> None:
        """The turn of one who is down comes round."""

    def may_get_up(self, who: Combatant[S, R]) -> bool:
        """Whether one who is down still keeps their side in the fight, until their turn comes."""
        return False

    def end_turn(self, table: Table, who: Combatant[S, R]) -> None:
        """A combatant's turn ends, standing or not. In a shared turn, it may be called twice."""

    def status_changed(self, table: Table, who: Combatant[S, R]) -> None:
        """Someone has gone down, got up or left."""

    def moved(self, table: Table, who: Combatant[S, R], origin: int) -> None:
        """Someone has come from the place `origin`."""

    def track_set(self, table: Table, who: Combatant[S, R], track: Track) -> None:
        """The GM has set one of someone's tracks."""

    def rest(self, table: Table, who: Combatant[S, R], kind: str) -> None:
        """Restore all health, and end the effects that last until a rest."""
        table.tick(kind, who)
        for track in self.healths:
            table.refill(who, track)

    def ready_outside(self, who: Combatant[S, R]) -> None:
        """Someone is about to act outside a fight. Reset the tracks that do not outlast one."""
        for track in self.tracks:
            if not track.lasting:
                who[track] = track.usual(who)

    def end_scene(self, table: Table) -> None:
        """The GM has ended the scene."""

    def end_fight(self, table: Table) -> None:
        """A fight is over, at the table or in a simulation. Its result is already counted."""

    def drawn(self, state: State) -> bool:
        """Whether the rules call the fight a draw as it stands."""
        return False

    def roll_kinds(self, catalog: Any) -> Mapping[str, str]:
        """The kinds that its `Pool`s are of, beside `all`, each with a few words on it.

        They include `attack` and `defense`. With none, no condition can change a roll.
        """
        return {}

    def conditions(self, catalog: Any) -> Iterable[str]:
        """The game's own: a mapping from each name to its `Condition`.

        For a name that comes without one, `tag` gives the rules.
        """
        return ()

    def inflicted(self, sheet: S) -> Iterable[tuple[tuple[str, ...], str]]:
        """The conditions that a sheet names, each with the keys down to it. They must be known."""
        return ()

    def give_condition(self, table: Table, effect: Effect, replacing_clock: bool) -> None:
        """Someone gets a condition, from a rule or from the GM."""
        put_on(table, effect, replacing_clock)

    def condition_damage(self, table: Table, effect: Effect, track: str, dice: str) -> None:
        """A turn starts under a condition that hurts."""
        table.then(suffer, effect.holder, effect.name, track, dice)

    def conditions_to_roll_for(
        self, table: Table, who: Combatant[S, R], names: tuple[str, ...]
    ) -> Iterable[str]:
        """Of those that a roll can end, the ones that get a roll in this turn. It may choose."""
        return names

    def roll_to_end(self, table: Table, effect: Effect, condition: Condition) -> bool:
        """Make one of the `ending_rolls` that the condition `ends_with`. It may roll and choose.

        The effect's `owner` gave it, if anyone did, with a roll whose result is its `amount`.
        """
        raise NotImplementedError

    def item_objection(self, move: Move) -> str | None:
        """Why its actor cannot use an item now, as when they have no action left."""
        return None

    def pay_for_item(self, table: Table, who: Combatant[S, R]) -> None:
        """Spend the game's ordinary action. A game that leaves this out can have no items."""

    def tag(self, table: Table, effect: Effect) -> None:
        """The GM tags someone with a name that has no `Condition`."""
        table.add(effect)

    def explain(self, effect: Effect) -> str:
        """What one of the game's own effects does, in a sentence or two that name nobody.

        It is also asked of a bare tag for each of the `conditions` that has no `Condition`.
        """
        return ""

    def extent(self, effect: Effect) -> Extent | None:
        """For an effect that lies on places, such as a zone. The board draws it there."""
        return None

    def upgrade_effect(self, effect: Effect, extra: Any) -> Effect:
        """An effect from a fight that was saved in format 1 or 2, with what it held beside."""
        return effect

    def outlasts_fight(self, effect: Effect) -> bool:
        """Whether an effect on the party carries into their next fight."""
        return effect.clock is None or effect.clock.moment in self.rests

    def can_act(self, who: Combatant[S, R]) -> bool:
        """Whether anything is left of this combatant's part in a shared turn."""
        return True

    def budget(self, who: Combatant[S, R]) -> str:
        """What is left of this combatant's turn, in a few words."""
        return ""

    def summary(self, who: Combatant[S, R]) -> str:
        """The numbers that the rules work out from the sheet, in a line."""
        return ""

    def worked_out(self, who: Combatant[S, R]) -> Mapping[tuple[str, ...], int]:
        """By their keys, the numbers that the rules fill in where the sheet leaves them out."""
        return {}

    def rating(self, setup: Setup) -> str:
        """How hard the game's own rule of thumb calls an encounter, to show beside a forecast."""
        return ""

    def worded(self, question: Question, rulings: R) -> Question:
        """A question as it is shown, where a ruling changes what it `asks` or `means`."""
        return question

    def remark(self, who: Combatant[S, R]) -> str:
        """A state worth showing beside the name, which is no track and no effect."""
        return ""

    def suggestions(self, catalog: Any) -> Mapping[str, Iterable[str]]:
        """Words for a form to offer, by the name of the key or setting that takes them.

        The words may be a mapping, from each to a few words on it or to its `Meaning`.
        """
        return {}

    def sheet_suggestions(self, sheet: S) -> Mapping[str, Iterable[str]]:
        """More of the same, which one sheet adds for the forms of all, such as its damage types."""
        return {}

    def catalog_mistakes(self, catalog: Any) -> Iterable[Mistake]:
        """What is wrong with a catalog that fits its model."""
        return ()

    def sheet_mistakes(self, sheet: S, catalog: Any) -> Iterable[Mistake]:
        """What is wrong with a sheet that fits its model, under this catalog."""
        return ()

    def slips(self, who: Combatant[S, R]) -> Iterable[tuple[tuple[str, ...], str]]:
        """Near misses of a known word on a sheet: the keys down to each, and what was meant.

        A file that has one is not played. A saved fight that has one goes on, and is warned.
        """
        return ()

    def warnings(self, who: Combatant[S, R]) -> Iterable[tuple[tuple[str, ...], str]]:
        """What is allowed on a sheet and probably not meant: the keys down to it, and why."""
        return ()


AnyRuleset = Ruleset[Any, Any]
