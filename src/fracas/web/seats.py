"""What a player may do from a seat. It is never the command language, which belongs to the GM."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from fracas.engine.actions import Move, action_of, objection
from fracas.engine.questions import Choice, faces_in
from fracas.engine.state import Combatant
from fracas.errors import IllegalError, MalformedError
from fracas.play.language.moves import make_order, spelt, unaimed_order
from fracas.play.live import Live, Throw
from fracas.play.session import Session
from fracas.play.telling.aliases import unseen
from fracas.play.telling.pictures import public_places, reworded
from fracas.play.telling.views import public_options
from fracas.text import quote

Text = Annotated[str, Field(max_length=200)]
Word = Annotated[str, Field(pattern=r"^[\w ,+-]{1,60}$")]


class SeatCommand(BaseModel):
    """The picture's `version`, and one of `action`, `answer`, `dice`, `aside` and `end_turn`."""

    model_config = ConfigDict(extra="forbid")
    version: Text
    action: Text | None = None
    targets: list[Text] = Field(default_factory=list, max_length=500)
    place: Text | None = None
    #: An action's settings, and asides to answer with an action or an answer.
    settings: dict[Word, Word] = Field(default_factory=dict, max_length=30)
    answer: Text | None = None
    dice: (
        Annotated[
            str, Field(pattern=r"^[0-9_ ,=+\-\uff0b-\uff0d\uff10-\uff19\uff1d\u3000]{0,400}$")
        ]
        | None
    ) = None
    #: An aside of the picture's, and the option for it.
    aside: tuple[Word, Word] | None = None
    end_turn: bool = False


def line_for(session: Session, who: Combatant, command: SeatCommand) -> str:
    """The GM's line that does what the seat asks."""
    live, prompt = session.live, session.live.prompt
    parts = (command.action, command.answer, command.dice, command.aside, command.end_turn or None)
    if sum(part is not None for part in parts) != 1:
        raise MalformedError("Give one of action, answer, dice, aside and end_turn.")
    asides = {q.name for q in live.state.rules.questions if q.aside and not q.for_gm}
    allowed = asides if command.answer is not None else set()
    if command.action is None and set(command.settings) - allowed:
        raise IllegalError("Settings go with an action, and your own asides with an answer too.")
    said = {key: value for key, value in command.settings.items() if key in asides}
    ahead = "".join(f' {key}="{value}"' for key, value in said.items())
    if command.action is not None:
        return _action(live, who, command, set(said)) + ahead
    if command.aside:
        name, option = command.aside
        if not any(
            (p.who, p.name) == (who.id, name) and option in p.options for p in session.passed
        ):
            raise IllegalError(f"The moment for {name} has passed.")
        return f"{who}: {name}={option}"
    if command.end_turn:
        return _end_turn(live, who)
    if command.dice is not None and isinstance(prompt, Throw) and prompt.who is who:
        return f"{who}: {command.dice}"
    if command.answer is not None and isinstance(prompt, Choice) and prompt.who is who:
        options = public_options(live, prompt)
        if command.answer not in options and not (prompt.among and faces_in(command.answer)):
            raise MalformedError(f"{quote(command.answer)} is not one of the options.")
        return f"{who}: {options.get(command.answer, command.answer)}{ahead}"
    raise IllegalError(f"That is not what {who} is being asked.")


def _end_turn(live: Live, who: Combatant) -> str:
    state = live.state
    if who not in state.active or live.prompt or live.over:
        raise IllegalError("Not now: wait for the GM.")
    return f"done {who}"


def _action(live: Live, who: Combatant, command: SeatCommand, asides: set[str]) -> str:
    known = {live.aliases.of(other): other for other in live.state.cast if not unseen(other)}
    for name in command.targets:
        if name not in known:
            raise MalformedError(f"There is nobody called {quote(name)}.")
    if command.place is not None and command.place not in public_places(live):
        raise MalformedError(f"There is no place called {quote(command.place)}.")
    aimed = [command.place] if command.place else [known[name].name for name in command.targets]
    settings = {key: value for key, value in command.settings.items() if key not in asides}

    name = command.action or ""
    if name not in who.actions:
        composed = live.state.rules.read_action(who, name.split() or [""])
        if composed is None:
            raise MalformedError(f"{who} has no action {quote(name)}.")
        name = composed[0]
    plain = action_of(Move(who, name))
    if plain.gm or any(key not in plain.settings or plain.settings[key].gm for key in settings):
        raise IllegalError("That is for the GM to say.")
    # The language's own refusals use the GM's names, and with no target it picks among the hidden.
    if (plain.aim == "place") != bool(command.place):
        raise MalformedError("Choose where." if plain.aim == "place" else "That takes no place.")
    action = action_of(unaimed_order(who, name, settings).move)
    most = 0 if action.aim in ("place", "nobody") else len(known) if action.area else 1
    if len(set(command.targets)) < len(command.targets) or len(command.targets) > most:
        raise MalformedError("That is more targets than it takes.")
    if most and not command.targets and not action.target_optional:
        raise MalformedError("Choose a target.")
    move = make_order(who, name, aimed, settings).move
    if live.prompt and not plain.off_turn:
        raise IllegalError("Not now: wait for the GM.")
    if reason := "the fight is over" if live.over else objection(move):
        raise IllegalError(f"Not by the rules: {reworded(live, reason)}. The GM can allow it.")
    return spelt(move)
