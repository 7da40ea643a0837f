"""What a game supplies."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic

from fracas.engine.actions import Action, Move
from fracas.engine.effects import REST, Effect
from fracas.engine.questions import Question
from fracas.engine.state import Combatant, R, S, Turn
from fracas.engine.table import Table
from fracas.engine.tracks import ENGINE_CELLS, Track


class Ruleset(Generic[S, R]):
    """A game, with sheets of type S and rulings of type R. It holds no state of its own.

    A subclass sets the attributes and writes `initiative` and `actions`. The rest have defaults.
    Its package may hold `starter.yaml` and `examples/*.yaml`.
    """

    #: The word that encounter files and the entry point use.
    name: str
    title: str
    credit: str = ""
    sheet: type[S]
    rulings: type[R]
    tracks: tuple[Track, ...]
    questions: tuple[Question, ...] = ()
    #: Display words that `terms` can change, beside the tracks' labels.
    words: Mapping[str, str] = MappingProxyType({})
    #: The kinds of rest; the first is what a plain `rest` means.
    rests: tuple[str, ...] = (REST,)

    def __init__(self) -> None:
        for offset, track in enumerate(self.tracks):
            track.cell = len(ENGINE_CELLS) + offset
        self.shown = tuple(track for track in self.tracks if track.shown)
        self.healths = tuple(track for track in self.tracks if track.health)
        self.vitals = tuple(track for track in self.tracks if track.vital)
        self.terms = {"round": "Round", "gm": "GM", **self.words}
        self.terms.update((track.name, track.label) for track in self.shown)

    def initiative(self, table: Table, who: Combatant[S, R]) -> int:
        """Roll for a place in the order. The highest acts first."""
        raise NotImplementedError

    def actions(self, who: Combatant[S, R]) -> Iterable[Action]:
        """All that this combatant might ever do, attacks in the order of the sheet."""
        raise NotImplementedError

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

    def end_turn(self, table: Table, who: Combatant[S, R]) -> None:
        """A combatant's turn ends, standing or not."""

    def status_changed(self, table: Table, who: Combatant[S, R]) -> None:
        """Someone has gone down, got up or left."""

    def effect_ended(self, table: Table, effect: Effect) -> None:
        """An effect has run out or been removed."""

    def rest(self, table: Table, who: Combatant[S, R], kind: str) -> None:
        """Restore all health, and end the effects that last until a rest."""
        table.tick(kind, who)
        for track in self.healths:
            if who[track] < track.usual(who):
                table.heal(who, track, track.usual(who))

    def end_scene(self, table: Table) -> None:
        """The GM has ended the scene."""

    def tagged(self, effect: Effect) -> Effect:
        """What a tag from the GM becomes. A game with named conditions gives them their rules."""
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

    def warnings(self, who: Combatant[S, R]) -> Iterable[tuple[tuple[str, ...], str]]:
        """What is allowed on a sheet and probably not meant: the keys down to it, and why."""
        return ()


AnyRuleset = Ruleset[Any, Any]
