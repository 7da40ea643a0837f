"""What the analysis is given of a fight in progress: an action, a trial or a choice to weigh."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from fracas.analysis.simulation.candidates import Candidate, Decision, of_order
from fracas.analysis.simulation.racing import Race
from fracas.analysis.simulation.trial import Trial
from fracas.engine.actions import objection
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError, MalformedError
from fracas.play import moves, names
from fracas.play.commands import read_command
from fracas.play.commands.acting import Act
from fracas.play.commands.base import find
from fracas.play.language import orders
from fracas.play.live import Live
from fracas.play.record.snapshots import state_to
from fracas.text import tidy


def order_from(
    state: State, given: str | Mapping[str, Any], actor: Combatant | None = None
) -> moves.Order:
    """An action, from a typed line or from data."""
    if isinstance(given, str):
        with names.spelling_out(given):
            line = orders.narrowed(tidy(given))
            named, text = orders.split_actor(state, line, exactly=False)
            return orders.read_order(state, named or actor, text)
    command = read_command(given)
    if not isinstance(command, Act):
        raise MalformedError(f"Only an action has odds, and this is `{command.key()}`.")
    if actor and not command.actor:
        command = command.model_copy(update={"actor": actor.uid})
    return command.order(state)


def trial_from(live: Live) -> Trial:
    if live.over:
        raise IllegalError("The fight is over, so there is nothing left to simulate.")
    habits = {topic: dict(values) for topic, values in live.habits.topics.items()}
    return Trial(live.state.setup, state=state_to(live.state), habits=habits)


def race_from(live: Live, actor: str | None, fights: int, seed: int) -> Race:
    """`actor` may be an id. The race shares nothing with the fight, so a thread can run it."""
    state, prompt = live.state, live.prompt
    if live.over:
        raise IllegalError("The fight is over, so there is nothing left to choose.")
    if prompt and not (isinstance(prompt, Choice) and (prompt.options[1:] or prompt.among)):
        raise IllegalError("There is no choice to weigh until the action has gone on.")
    who = prompt.who if prompt else moves.current(state)
    if actor:
        named = find(state, actor) if actor in state.setup.uids else names.combatant(state, actor)
        if named is not who and (prompt or not (named.standing and named in state.active)):
            raise IllegalError(f"{named} has no choice to make now.")
        who = named
    if who is None and not prompt:
        raise IllegalError("It is nobody's turn.")
    decision = Decision(
        who=who.name if who else state.setup.words["gm"],
        id=who.id if who else None,
        side=who.side if who else 0,
        question=prompt.question.name if isinstance(prompt, Choice) else "",
        said=dict(live.for_now) if prompt else {},
    )
    return Race(replace(trial_from(live), setup=replace(state.setup)), decision, fights, seed)


def candidate_from(live: Live, given: str | Mapping[str, Any], race: Race) -> Candidate:
    """An action, legal or not, of whoever decides in the race."""
    decision, state = race.decision, live.state
    if decision.question or decision.id is None:
        raise IllegalError("A question is open, so only its answers can be weighed.")
    order = order_from(state, given, state.cast[decision.id])
    move = order.move
    if move.actor.id != decision.id:
        raise IllegalError(f"That is {move.actor}'s action, and the choice is {decision.who}'s.")
    if not all(who.present for who in move.targets):
        raise IllegalError(f"It cannot be weighed: {objection(move)}.")
    return of_order(order)
