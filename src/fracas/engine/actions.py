"""What a combatant can do, and the checks that every game makes on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from inspect import isgetsetdescriptor
from types import MappingProxyType
from typing import Any, Final, Literal, NamedTuple

from mypy_extensions import mypyc_attr

from fracas.dice.rolls import Roll
from fracas.engine.conditions import ACTION, MOVE, attack_prevented, prevented
from fracas.engine.places import BANDS, CLOSE
from fracas.engine.state import Combatant
from fracas.engine.steps import saved
from fracas.engine.table import Sources, Table
from fracas.engine.tracks import DOWN, STATUSES
from fracas.errors import IllegalError

Purpose = Literal["attack", "heal", "help", "hinder", "move", "reaction", "other"]
Aim = Literal["nobody", "enemy", "ally", "anyone", "place"]
#: It holds if any of these settings has one of the words beside it; with no words, any value.
When = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Setting:
    """Something said with an action, as `name=value`: one of `words`, or else a number.

    With `text` it is any text, and `words` are only suggestions.
    """

    about: str
    words: tuple[str, ...] = ()
    text: bool = False
    low: int = -20
    high: int = 20
    #: Only the GM may say it; a player at a seat may not.
    gm: bool = False
    #: This key and those below are only for forms. It is the label, if the name will not do.
    title: str = ""
    #: What leaving it out is called.
    blank: str = "As usual"
    #: It is part of what the action is, and so is never folded away.
    main: bool = False
    #: It must be given while it is shown, unless the one named as `instead` is.
    needed: bool = False
    instead: str = ""
    #: How many of its words can be picked. They come with commas between them.
    most: int = 1
    #: It is shown and sent only `when` this holds of those before it, and not if `unless` does.
    when: When | None = None
    unless: When | None = None
    #: The same for those of its words that are not always offered.
    words_when: Mapping[str, When] | None = None


class Preview(NamedTuple):
    """An action's roll and what it needs, from nothing but what its actor knows."""

    roll: Roll[Any]
    sources: Sources
    explanation: str
    chances: Mapping[str, float]


@saved
class Move(NamedTuple):
    """One use of an action."""

    actor: Combatant
    action: str
    targets: tuple[Combatant, ...] = ()
    place: int = -1
    settings: tuple[tuple[str, str], ...] = ()

    def word(self, name: str) -> str:
        """A setting, or empty if it was not given."""
        return word_of(self, name)

    def number(self, name: str) -> int:
        """A numeric setting, or 0 if it was not given."""
        return number_of(self, name)


# A NamedTuple's methods are not compiled, so the shipped games call these.
def word_of(move: Move, name: str) -> str:
    """A setting, or empty if it was not given."""
    for given, value in move.settings:
        if given == name:
            return value
    return ""


def number_of(move: Move, name: str) -> int:
    """A numeric setting, or 0."""
    return int(word_of(move, name) or 0) if move.settings else 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Action:
    """Subclass it with `perform`, and `objection` if it has a cost. Its attributes are constant."""

    purpose: Purpose = "other"
    aim: Aim = "nobody"
    #: It takes any number of targets.
    area = False
    #: An area's size: small, medium or large. It limits how many the tactics expect to catch.
    size = ""
    #: It can be used with no target named.
    target_optional = False
    #: It can be used on someone who is down.
    on_fallen = False
    #: It is there to end a condition on its target, and the tactics weigh it as that.
    cures = False
    #: It can be used in someone else's turn.
    off_turn = False
    #: It can be used outside a fight. A heal or a cure for an ally always can.
    after_fight = False
    #: The farthest band that it reaches.
    reach = CLOSE
    settings: Mapping[str, Setting] = MappingProxyType({})
    #: The setting that a bare number at the end of the command stands for.
    amount = ""
    #: A few words for `help`.
    about = ""
    #: False keeps it out of the numbered list, as for the cells of a grid.
    numbered = True
    #: Only the GM may use it for its owner.
    gm = False
    #: No condition stops it. Any other counts as a move or as an action, by its purpose.
    free = False

    def __init__(self, name: str) -> None:
        self.name = name

    def objection(self, move: Move) -> str | None:
        """Why the game forbids this now, if it does. The GM can overrule it."""
        return None

    def explain(self, move: Move) -> str:
        """What the roll needs and why, to show beside its odds."""
        return ""

    def brief(self, who: Combatant) -> tuple[str, ...]:
        """For a cell of a grid that has no odds on it: a figure, and a word or two under that."""
        return ()

    def cost_in_words(self, move: Move) -> str:
        """What going to a place takes, in a few words for the board. Players are shown this."""
        return ""

    def form(self, who: Combatant, gm: bool) -> Mapping[str, Setting]:
        """The `settings` as a form offers them to the `gm`, or to a player, who gets no secret."""
        return self.settings

    def preview(self, table: Table, move: Move) -> Preview | None:
        """Players are shown this. The move may lack its targets, and any change is undone."""
        return None

    def perform(self, table: Table, move: Move) -> None:
        """Pay for it and carry it out. This is a step, and must cope with being overruled."""
        raise NotImplementedError


_MOST_COMPOSED: Final = 256
#: Empty unless this module is compiled.
_SLOTS: Final[dict[str, Any]] = {
    key: slot for key, slot in vars(Action).items() if key[0] != "_" and isgetsetdescriptor(slot)
}


def settled(action: Action) -> Action:
    """Copy an action's attributes into the slots that compiled code reads.

    That code would otherwise miss a value that an uncompiled subclass or a mixin sets.
    """
    for key, slot in _SLOTS.items():
        slot.__set__(action, getattr(action, key))
    return action


def action_of(move: Move) -> Action:
    actor = move.actor
    action = actor.actions.get(move.action)
    if move.settings:
        made = actor.state.rules.action_for(move)
        return made if made is action else settled(made)
    if action is None:
        action = actor.composed.get(move.action)
    if action is None:
        action = keep_composed(actor, move.action, settled(actor.state.rules.action_for(move)))
    return action


def keep_composed(who: Combatant, name: str, action: Action) -> Action:
    if len(who.composed) < _MOST_COMPOSED:
        who.composed[name] = action
    return action


def objection(move: Move, *, in_turn: bool = False) -> str | None:
    """The first reason why a move is not legal. `in_turn` supposes that it is the actor's turn."""
    actor, action = move.actor, action_of(move)
    if not actor.standing:
        return f"{actor} is not standing ({STATUSES[actor.status]})"
    if not (in_turn or action.off_turn or actor in actor.state.active):
        return f"it is not {actor}'s turn"
    for target in move.targets:
        if not (target.present if action.on_fallen else target.standing):
            return f"{target} is not standing ({STATUSES[target.status]})"
        if action.aim == "ally" and target.side != actor.side:
            return f"{target} is not on {actor}'s side"
        hindered = action.aim == "enemy" and action.purpose != "attack" and not action.area
        if hindered and target.side == actor.side:
            return f"{target} is on {actor}'s side"
        if actor.distance(target) > action.reach:
            return (
                f"{target} is {BANDS[actor.distance(target)]}, and "
                f"{action.name} reaches only {BANDS[action.reach]}"
            )
    if move.place >= 0 and move.place == actor.place:
        return f"{actor} is already there"
    return own_objection(action, move)


def own_objection(action: Action, move: Move) -> str | None:
    """The same without turn, range and targets: the actor's conditions, and the game's costs."""
    actor = move.actor
    if actor.conditions and not (action.free or action.gm or action.purpose == "reaction"):
        reason = prevented(actor, MOVE if action.purpose == "move" else ACTION)
        if reason is None and action.aim == "enemy":
            reason = attack_prevented(actor, move.targets)
        if reason is not None:
            return reason
    return action.objection(move)


def _composed(move: Move) -> Action:
    """An action that is not on the actor's list: the game composes it, or an edit took it away."""
    try:
        return action_of(move)
    except KeyError:
        raise IllegalError(
            f"{move.actor} is in the middle of {move.action}, and would no longer have it. "
            "Finish or undo it first."
        ) from None


def act(table: Table, move: Move) -> None:
    """The step that carries a move out. Its actor or target may have left while it waited."""
    actor, targets = move.actor, move.targets
    action = actor.actions.get(move.action)
    if action is None:
        action = _composed(move)
    elif move.settings:
        action = action_of(move)
    cells = actor.cells
    if cells[actor.base] <= DOWN and (not targets or action.area or cells[targets[0].base] <= DOWN):
        action.perform(table, move)


saved(act)  # Compiled code calls a decorated function by way of Python.
