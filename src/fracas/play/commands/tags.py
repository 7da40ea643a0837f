"""Tags, and how long they last."""

import re

from fracas.engine.effects import SCENE, TURN_START, Clock, Effect, end_of_next_turn
from fracas.engine.models.fields import clean_name
from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError, MalformedError
from fracas.play.commands.registry import command
from fracas.play.language import names
from fracas.play.language.moves import current, whole_number
from fracas.play.live import Live
from fracas.text import fold

_NUMBER_WORDS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_UNTIL = re.compile(
    r"(?i)(.+?) until (?:the )?(?:(start|end) of )?(.+?)(?:['’]s)?(?: next)?(?: turn)?"
)


def _clock(state: State, text: str, holder: Combatant) -> tuple[str, Clock | None]:
    word = re.escape(state.setup.words["round"])
    found = re.fullmatch(rf"(?i)(.+?)(?: for)? (\S+) (?:round|turn|{word})s?", text)
    if found and not _UNTIL.fullmatch(text):
        number = _NUMBER_WORDS.get(found[2].lower(), found[2])
        rounds = whole_number(number, "A duration", 1, 1000)
        return found[1], Clock(TURN_START, current(state) or holder, rounds)
    found = _UNTIL.fullmatch(text)
    if not found:
        return text, None
    for moment in (SCENE, *state.rules.rests):
        if fold(found[3]).removeprefix("a ").removeprefix("the ") == moment:
            return found[1], Clock(moment)
    who = names.combatant(state, found[3])
    if (found[2] or "").lower() != "end":
        return found[1], Clock(TURN_START, who)
    return found[1], end_of_next_turn(who)


@command(
    "tag NAMES TEXT [for N rounds | until [end of] NAME]",
    "Mark someone, until a named combatant's next turn or until it is removed.",
    "Changing things",
)
def tag(live: Live, rest: str) -> None:
    holders, text = names.names_then(live.state, rest, "what the tag is")
    for who in holders:
        name, clock = _clock(live.state, text, who)
        try:
            effect = Effect(clean_name(name), who, clock=clock)
        except ValueError as error:
            raise MalformedError(str(error)) from None
        before = live.state.effects
        live.state.rules.tag(live.now(), effect)
        if live.state.effects == before:
            raise IllegalError(f"{who} already has {effect.name}.")


@command("untag NAMES TEXT", "Remove a tag, or any other effect.", "Changing things")
def untag(live: Live, rest: str) -> None:
    holders, text = names.names_then(live.state, rest, "what to remove")
    effects = [effect for who in holders for effect in who.effects]
    name = names.one_of(text, list(dict.fromkeys(e.name for e in effects)), "effect there called")
    for effect in effects:
        if effect.name == name:
            live.now().remove(effect)
