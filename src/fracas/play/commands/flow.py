"""Commands that move the fight along."""

import re

from fracas.engine.effects import SCENE
from fracas.engine.questions import Choice
from fracas.engine.turns import end_turn, is_flow, reorder, turn_of
from fracas.errors import IllegalError
from fracas.play.carry import party_of
from fracas.play.commands.registry import command, nothing_after, usage_error
from fracas.play.language import names
from fracas.play.live import Live
from fracas.play.telling.events import Finished, Noted, NotedPrivately, roller


def require_no_question(live: Live) -> None:
    if prompt := live.prompt:
        who = roller(prompt.who) or f"The {live.state.setup.words['gm']}"
        needs = f"answer {prompt.question.name}" if isinstance(prompt, Choice) else "roll"
        other = "" if all(map(is_flow, live.state.agenda)) else ", or `break` off the action"
        raise IllegalError(f"{who} has yet to {needs}. Do that first{other}.")


@command("next", "End this turn.", "Turns")
def next_(live: Live, rest: str) -> None:
    nothing_after("next", rest)
    require_no_question(live)
    if live.over:
        raise IllegalError("The fight is over. You can still `rest`, `note`, `add` or `undo`.")
    live.now().then(end_turn)


@command("done NAME", "One of those who share a turn is done. After the last, it ends.", "Turns")
def done(live: Live, rest: str) -> None:
    state = live.state
    who = names.combatant(state, rest)
    if who not in state.active:
        raise IllegalError(f"It is not {who}'s turn.")
    if not any(o.standing and state.rules.can_act(o) for o in state.active if o is not who):
        next_(live, "")
        return
    require_no_question(live)
    state.rules.end_turn(live.now(), who)
    live.tell(Finished(who))


@command("break", "Break off the action or exchange in progress.", "Turns")
def break_(live: Live, rest: str) -> None:
    nothing_after("break", "" if rest.casefold() == "off" else rest)
    state = live.state
    flow = [step for step in state.agenda if is_flow(step)]
    if len(flow) == len(state.agenda):
        raise IllegalError("There is nothing to break off.")
    state.agenda[:] = flow
    live.tell(Noted(f"The {state.setup.words['gm']} breaks it off."))


@command("order NAME before|after NAME", "Change the order. The turn in progress goes on.", "Turns")
def order(live: Live, rest: str) -> None:
    found = re.fullmatch(r"(?i)(.+) (before|after) (.+)", rest)
    if not found:
        raise usage_error("order")
    who, other = (names.combatant(live.state, found[n]) for n in (1, 3))
    for each in (who, other):
        if not turn_of(each):
            raise IllegalError(f"{each} is not in the order yet.")
    if other in turn_of(who):
        raise IllegalError(f"{who} and {other} act in one turn.")
    reorder(who, other, after=found[2].lower() == "after")
    live.tell(NotedPrivately(f"{who} now acts {found[2].lower()} {other}."))


@command("end", "End the whole fight. A turn ends with `next`.", "Turns")
def end(live: Live, rest: str) -> None:
    nothing_after("end", rest)
    if live.over and not live.prompt:
        raise IllegalError("The fight is already over.")
    live.state.agenda.clear()
    live.ended = f"The {live.state.setup.words['gm']} ends the fight."


@command("rest [KIND] [NAMES]", "Rest the party, or those named, after the fight.", "Turns")
def rest_(live: Live, rest: str) -> None:
    state = live.state
    kinds = {kind.split(" ")[0]: kind for kind in state.rules.rests}
    first, _, others = rest.partition(" ")
    before, _, last = rest.rpartition(" ")
    kind = state.rules.rests[0]
    if first.casefold() in kinds and not names.named(state, rest):
        kind, rest = kinds[first.casefold()], re.sub(r"(?i)^rest\b ?", "", others)
    elif last.casefold() in kinds and not names.named(state, rest):
        kind, rest = kinds[last.casefold()], before
    resting = names.combatants(state, rest) if rest else party_of(state)
    require_no_question(live)
    if not live.over:
        live.protest("the fight is not over")
    live.tell(Noted(f"A {kind}."))
    table = live.now()
    for who in resting:
        state.rules.rest(table, who, kind)
        live.cut_down -= {f"{who.id}/{track.name}" for track in state.rules.healths}


@command("scene", "End the scene, and all that lasts as long as it does.", "Turns")
def scene(live: Live, rest: str) -> None:
    nothing_after("scene", rest)
    require_no_question(live)
    live.tell(Noted("The scene ends."))
    live.now().tick(SCENE)
    live.state.rules.end_scene(live)
