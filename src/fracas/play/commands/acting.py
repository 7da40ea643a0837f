"""The commands of a combatant: to act, to answer, to roll, and to end the turn."""

# ruff: noqa: RUF012 (pydantic copies a default)

from typing import Literal

from pydantic import Field

from fracas.dice.typed import read_typed
from fracas.engine.actions import act, action_of, objection
from fracas.engine.conditions import can_act
from fracas.engine.outside import get_ready, objection_outside, works_outside
from fracas.engine.questions import Choice, faces_in, written
from fracas.engine.state import Combatant, State
from fracas.engine.turns import end_turn, is_flow
from fracas.errors import IllegalError, MalformedError
from fracas.play.commands.base import (
    Command,
    Several,
    Text,
    Value,
    Values,
    Who,
    find,
    find_all,
    whole_name,
)
from fracas.play.habits import read_choice
from fracas.play.live import Live, Throw
from fracas.play.moves import Order, current, joined, spelt, unaimed_order
from fracas.play.telling.events import Finished, roller
from fracas.play.telling.previews import PreviewView, preview_of
from fracas.text import counted


def require_no_question(live: Live) -> None:
    if prompt := live.prompt:
        who = roller(prompt.who) or f"The {live.state.setup.words['gm']}"
        needs = f"answer {prompt.question.name}" if isinstance(prompt, Choice) else "roll"
        other = "" if all(map(is_flow, live.state.agenda)) else ", or `break` off the action"
        raise IllegalError(f"{who} has yet to {needs}. Do that first{other}.")


def actor_of(state: State, named: str | None) -> Combatant:
    actor = current(state) if named is None else find(state, named)
    if actor is None:
        raise IllegalError("It is nobody's turn, so name who acts.")
    return actor


class Act(Command):
    """Someone takes an action."""

    action: Text
    actor: Who | None = Field(default=None, description="By default, the one who is up.")
    joined: Several = Field(default=[], description="Further cells from its row of the grid.")
    targets: Several = []
    place: Text | None = None
    settings: Values = Field(default={}, description="The action's own, and answers given ahead.")

    def _unaimed(self, state: State) -> Order:
        actor = actor_of(state, self.actor)
        name = joined(actor, [self.action, *self.joined]) if self.joined else self.action
        return unaimed_order(actor, name, self.settings, exactly=True)

    def preview(self, state: State) -> PreviewView:
        move = self._unaimed(state).move._replace(targets=tuple(find_all(state, self.targets)))
        try:
            self.order(state)
        except MalformedError as error:
            return preview_of(move, str(error))
        return preview_of(move, "")

    def order(self, state: State) -> Order:
        """Seats are shown these refusals, so they name no target."""
        move, answers = self._unaimed(state)
        action, targets = action_of(move), tuple(find_all(state, self.targets))
        if (action.aim == "place") != bool(self.place):
            raise MalformedError(f"{action.name} {'takes no' if self.place else 'needs a'} place.")
        if action.aim in ("place", "nobody"):
            if targets:
                raise MalformedError(f"{action.name} takes no target.")
        elif not (targets or action.target_optional):
            raise MalformedError(f"{action.name} needs a target.")
        elif targets[1:] and not action.area:
            raise MalformedError(f"{action.name} takes one target.")
        places = state.places.names
        place = places.index(whole_name(self.place, places, "place")) if self.place else -1
        return Order(move._replace(targets=targets, place=place), answers)

    def label(self, live: Live) -> str:
        return spelt(self.order(live.state).move)

    def apply(self, live: Live) -> None:
        move, answers = self.order(live.state)
        if not action_of(move).off_turn and not live.overruling:
            require_no_question(live)
        if not move.actor.present or not all(target.present for target in move.targets):
            raise IllegalError(f"Not now: {objection(move, in_turn=True)}. `enter` brings them in.")
        if reason := objection_outside(move) if live.over else objection(move):
            live.protest(reason)
        if live.over and works_outside(action_of(move)):
            get_ready(live.now(), move)
        live.for_now.update({name: (option, move.actor.id) for name, option in answers.items()})
        live.now().then(act, move)


def _is_for(live: Live, actor: str | None, asked: Combatant | None) -> bool:
    return actor is None or find(live.state, actor) is asked


def _reply_label(live: Live, reply: str) -> str:
    who = roller(live.prompt.who) if live.prompt else None
    return f"{who or live.state.setup.words['gm']}: {reply}"


class Answer(Command):
    """An option of the open question, or where it allows that, some of its faces."""

    answer: Text
    actor: Who | None = Field(default=None, description="If given, it must be they who are asked.")
    settings: Values = Field(default={}, description="Answers to questions that are yet to come.")

    def label(self, live: Live) -> str:
        return _reply_label(live, self.answer)

    def apply(self, live: Live) -> None:
        prompt = live.prompt
        if not isinstance(prompt, Choice) or not _is_for(live, self.actor, prompt.who):
            raise IllegalError("That is not what is being asked.")
        if prompt.among and (faces := faces_in(self.answer)):
            live.reply = written(faces)
            if not prompt.allows(live.reply):
                raise MalformedError(f"The dice show {written(prompt.among)}, not {live.reply}.")
        else:
            live.reply = whole_name(self.answer, prompt.options, "option")
        for question, option in self.settings.items():
            question, option = read_choice(live.state.rules, question, option)
            live.for_now[question] = (option, prompt.who.id if prompt.who else None)


class Dice(Command):
    """The faces or the total of the roll that is asked for. Fracas rolls any that are left out."""

    dice: Value
    actor: Who | None = Field(default=None, description="If given, it must be they who roll.")

    def label(self, live: Live) -> str:
        return _reply_label(live, self.dice or "roll")

    def require_all(self, live: Live) -> None:
        """Where Enter must never roll, only a `_` leaves a die to Fracas."""
        faces = read_typed(live.prompt.roll, self.dice) if isinstance(live.prompt, Throw) else []
        if isinstance(faces, list) and None in faces and "_" not in self.dice:
            raise MalformedError(
                f"That leaves {counted(faces.count(None), 'die', 'dice')} out. "
                "Type every face, or `_` for each die that Fracas is to roll."
            )

    def apply(self, live: Live) -> None:
        prompt = live.prompt
        if not isinstance(prompt, Throw) or not _is_for(live, self.actor, prompt.who):
            raise IllegalError("That is not what is being asked.")
        read_typed(prompt.roll, self.dice)
        live.reply = self.dice


class EndTurn(Command):
    """End the turn. With an `actor`, only their part of it if they share it."""

    end_turn: Literal[True]
    actor: Who | None = None

    def label(self, live: Live) -> str:
        if self.actor is None:
            return "next"
        return f"the end of {find(live.state, self.actor)}'s turn"

    def apply(self, live: Live) -> None:
        state = live.state
        who = None if self.actor is None else find(state, self.actor)
        if who and who not in state.active:
            raise IllegalError(f"It is not {who}'s turn.")
        require_no_question(live)
        if live.over:
            raise IllegalError("The fight is over. You can still `rest`, `note`, `add` or `undo`.")
        others = (other for other in state.active if other is not who and other.standing)
        if who and any(map(can_act, others)):
            state.rules.end_turn(live.now(), who)
            live.tell(Finished(who))
        else:
            live.now().then(end_turn)
