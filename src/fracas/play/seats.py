"""Who may give which command. The GM may give any. A seat acts for its own, within the rules.

A refusal must tell a seat nothing that its screen does not. So its line is read, and its command
is checked, against the fight as the players know it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fracas.engine.actions import Move, action_of, objection
from fracas.engine.outside import objection_outside, works_outside
from fracas.engine.questions import Choice, faces_in
from fracas.engine.state import Combatant
from fracas.errors import IllegalError, MalformedError, ObjectionError, StorageError, unknown
from fracas.play import names
from fracas.play.commands import Command
from fracas.play.commands.acting import Act, Answer, Dice, EndTurn
from fracas.play.commands.base import whole_name
from fracas.play.commands.history import Aside, Typed
from fracas.play.commands.items import HandOver, cannot_hand, out_of_reach
from fracas.play.commands.joining import RemoveAction, SaveAction
from fracas.play.language.lines import VERBS, clean, parse
from fracas.play.language.verbs import Speaker
from fracas.play.live import Throw
from fracas.play.moves import action_in
from fracas.play.telling.audience import Audience
from fracas.play.telling.known import as_known
from fracas.play.telling.pictures import first_to_play, is_playable, reworded
from fracas.play.telling.previews import PreviewView
from fracas.play.telling.views import public_options, public_places
from fracas.text import keyword, quote

SEAT_COMMANDS = (Act, Answer, Dice, Aside, EndTurn, SaveAction, RemoveAction, HandOver)
#: What a seat may write as a setting, which can become the name of an effect.
_WORD = re.compile(r"[\w ,+-]{1,60}")
_NOBODY = "This seat has nobody in the fight to act for."
_FOR_THE_GM = "That is for the GM to say."


def _require(kind: type[Command], actor: Combatant | None, own: Sequence[Combatant]) -> None:
    if kind not in SEAT_COMMANDS:
        raise IllegalError(_FOR_THE_GM)
    if actor is not None and actor not in own:
        raise IllegalError("This seat acts only for its own character.")


@dataclass(frozen=True)
class Player(Speaker):
    """Someone at a seat. Their `state` is the players' copy of the fight."""

    own: tuple[Combatant, ...] = ()

    def actor(self) -> Combatant | None:
        asked = self.prompt.who if self.prompt else None
        return first_to_play(self.own, asked) if self.own else None

    def verbs(self) -> list[str]:
        own = (word for word, verb in VERBS.items() if verb.makes in (None, *SEAT_COMMANDS))
        return [word for word in own if word != "overrule" and not VERBS[word].gm]

    def require(self, kind: type[Command], actor: Combatant | None = None) -> None:
        _require(kind, actor, self.own)


class Permissions:
    """What a seat may do, if it plays the characters with these ids."""

    def __init__(self, audience: Audience, uids: Sequence[str]) -> None:
        self.audience, self.live = audience, audience.live
        self.own = [who for who in self.live.state.cast if who.uid in uids and is_playable(who)]
        prompt = self.live.prompt
        self.prompt = prompt if prompt and prompt.who in self.own else None

    def speaker(self) -> Player:
        state, copies = as_known(self.live, self.own)
        prompt = self.prompt
        if isinstance(prompt, Throw):
            prompt = Throw(copies[prompt.who], prompt.purpose, prompt.roll, prompt.sources)
        elif prompt and prompt.who:
            options = tuple(public_options(self.live, prompt))
            prompt = Choice(
                prompt.table, copies[prompt.who], prompt.question, options, prompt.among
            )
        return Player(state, prompt, own=tuple(copies[who] for who in self.own))

    def give(self, command: Command) -> None:
        """Apply a command of the seat's, in which combatants go by the players' names or ids."""
        if not self.own:
            raise IllegalError(_NOBODY)
        if isinstance(command, Typed) and not command.overrule:
            if command.actor is not None:
                raise IllegalError("A seat's line takes no `actor`. Start it with `NAME:`.")
            with names.spelling_out(line := clean(command.line)):
                command = parse(self.speaker(), line).command
        granted = self._granted(command)
        # The real fight's refusals are written for the GM.
        try:
            self.audience.session.apply(granted)
        except ObjectionError:
            raise self._objection("it cannot be done") from None
        except IllegalError:
            raise self._not_now() from None
        except StorageError:
            raise StorageError("The fight could not be saved. Tell the GM.") from None

    def _name(self, who: Combatant) -> str:
        return self.live.aliases.own(who).name

    def _objection(self, reason: str) -> IllegalError:
        appeal = "" if self.live.solo else " The GM can allow it."
        return IllegalError(f"Not by the rules: {reason}.{appeal}")

    def _not_now(self) -> IllegalError:
        if self.prompt and self.prompt.who:
            needs = "roll" if isinstance(self.prompt, Throw) else "answer"
            return IllegalError(f"Not now: {self._name(self.prompt.who)} has yet to {needs}.")
        if self.live.between:
            return IllegalError("Between fights, only heals, cures and items can be used.")
        return IllegalError("The fight is over." if self.live.over else "Not now: wait for the GM.")

    def find(self, word: str) -> Combatant:
        aliases = self.live.aliases
        seen = [who for who in self.live.state.cast if aliases.sees(who)]
        known = {aliases.own(who): who for who in (*self.own, *seen)}
        by_id = {ref.id: who for ref, who in known.items()}
        by_name = {ref.name: who for ref, who in known.items()}
        return by_id.get(word) or by_name[whole_name(word, by_name, "combatant called")]

    def _granted(self, command: Command) -> Command:
        """The same command with its actor, and with the GM's ids."""
        if command.overrule or not isinstance(command, SEAT_COMMANDS):
            raise IllegalError(_FOR_THE_GM)
        asked = self.prompt.who if self.prompt else None
        actor = self.find(command.actor) if command.actor else first_to_play(self.own, asked)
        _require(type(command), actor, self.own)
        if not self.audience.current:
            raise self._not_now()
        command = command.model_copy(update={"actor": actor.uid})
        if isinstance(command, Act):
            return self._act(actor, command)
        if isinstance(command, HandOver):
            return self._hand_over(actor, command)
        if isinstance(command, SaveAction | RemoveAction):
            return command
        if isinstance(command, Aside):
            passed = (p for p in self.audience.session.asides if p.who == actor.id)
            if keyword(command.aside[0]) not in (p.name for p in passed):
                raise IllegalError(f"The moment for {quote(command.aside[0])} has passed.")
        elif isinstance(command, EndTurn):
            if actor not in self.live.state.active and not self.live.over:
                raise IllegalError(f"It is not {self._name(actor)}'s turn.")
        elif actor is not asked or isinstance(self.prompt, Throw) != isinstance(command, Dice):
            raise IllegalError(f"That is not what {self._name(actor)} is being asked.")
        elif isinstance(command, Answer) and isinstance(self.prompt, Choice):
            return self._answer(command, self.prompt)
        return command

    def _hand_over(self, giver: Combatant, command: HandOver) -> HandOver:
        live, taker = self.live, self.find(command.to)
        if not giver.member.items:
            raise MalformedError(f"{self._name(giver)} has no items.")
        called = f"item of {self._name(giver)}'s called"
        name = whole_name(command.hand_over, giver.member.items, called)
        # Any reason why an enemy cannot take it would tell of what they carry.
        if not taker.player:
            raise self._objection("an item is handed only to one of the party")
        if reason := cannot_hand(giver, name, command.uses, taker):
            raise IllegalError(reworded(live, reason))
        if not giver.standing:
            raise self._objection(f"{self._name(giver)} is not standing")
        if not live.over and (reason := out_of_reach(giver, taker)):
            raise self._objection(reworded(live, reason))
        return command.model_copy(update={"hand_over": name, "to": taker.uid})

    def _require_own_asides(self, questions: Iterable[str]) -> None:
        """Any other answer that is given ahead would be given for someone else."""
        own = {q.name for q in self.live.state.rules.questions if q.aside and not q.for_gm}
        if not own.issuperset(map(keyword, questions)):
            raise IllegalError(_FOR_THE_GM)

    def _answer(self, command: Answer, prompt: Choice) -> Answer:
        self._require_own_asides(command.settings)
        if prompt.among and faces_in(command.answer):
            return command
        options = public_options(self.live, prompt)
        option = options[whole_name(command.answer, options, "option")]
        return command.model_copy(update={"answer": option})

    def preview(self, command: Act) -> PreviewView:
        if not self.own:
            raise IllegalError(_NOBODY)
        actor = self.find(command.actor) if command.actor else first_to_play(self.own, None)
        _require(Act, actor, self.own)
        return self._readable(actor, command).preview(self.live.state)

    def _readable(self, actor: Combatant, command: Act) -> Act:
        """With the GM's ids, once it is known to hold nothing that a seat may not say."""
        live = self.live
        if (found := action_in(actor, command.action, exactly=True)) is None or found[1]:
            raise MalformedError(f"{self._name(actor)} has no action {quote(command.action)}.")
        plain = action_of(Move(actor, found[0]))
        gm_only = [key for key, setting in plain.settings.items() if setting.gm]
        if plain.gm or any(key in gm_only for key in command.settings):
            raise IllegalError(_FOR_THE_GM)
        for value in (value for value in command.settings.values() if not _WORD.fullmatch(value)):
            raise MalformedError(f"A setting is a few plain words or a number, not {quote(value)}.")
        if command.place and not names.exact(command.place, places := public_places(live)):
            raise unknown("place", command.place, places)
        targets = [self.find(word).uid for word in command.targets]
        return command.model_copy(update={"actor": actor.uid, "targets": targets})

    def _act(self, actor: Combatant, command: Act) -> Act:
        live, command = self.live, self._readable(actor, command)
        move, answers = command.order(live.state)
        self._require_own_asides(answers)
        action = action_of(move)
        if (live.over and not works_outside(action)) or (live.prompt and not action.off_turn):
            raise self._not_now()
        if reason := objection_outside(move) if live.over else objection(move):
            raise self._objection(reworded(live, reason))
        return command
