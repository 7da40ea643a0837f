"""The GM's commands that change the course of the fight, or end it."""

from typing import Literal

from pydantic import Field

from fracas.engine.effects import SCENE
from fracas.engine.turns import is_flow, reorder, turn_of
from fracas.errors import IllegalError, MalformedError
from fracas.play.carry import party_of
from fracas.play.commands.acting import require_no_question
from fracas.play.commands.base import Command, Several, Text, Who, find, find_all, whole_name
from fracas.play.live import Live
from fracas.play.telling.aliases import unseen
from fracas.play.telling.events import Noted, NotedPrivately
from fracas.text import listed, with_article


class BreakOff(Command):
    """Break off the action or exchange in progress. What was paid or lost stays so."""

    break_off: Literal[True]

    def label(self, live: Live) -> str:
        return "breaking it off"

    def apply(self, live: Live) -> None:
        state = live.state
        flow = [step for step in state.agenda if is_flow(step)]
        if len(flow) == len(state.agenda):
            raise IllegalError("There is nothing to break off.")
        state.agenda[:] = flow
        live.tell(Noted(f"The {state.setup.words['gm']} breaks it off."))


class Reorder(Command):
    """Move someone's turn to `before` or `after` another's."""

    reorder: Who
    before: Who | None = None
    after: Who | None = None

    def label(self, live: Live) -> str:
        return f"moving {find(live.state, self.reorder)} in the order"

    def apply(self, live: Live) -> None:
        if (self.before is None) == (self.after is None):
            raise MalformedError("Give one of `before` and `after`.")
        who, other = (
            find(live.state, self.reorder),
            find(live.state, self.before or self.after or ""),
        )
        for each in (who, other):
            if not turn_of(each):
                raise IllegalError(f"{each} is not in the order yet.")
        if other in turn_of(who):
            raise IllegalError(f"{who} and {other} act in one turn.")
        reorder(who, other, after=bool(self.after))
        live.tell(NotedPrivately(f"{who} now acts {'after' if self.after else 'before'} {other}."))


class EndFight(Command):
    """End the whole fight."""

    end_fight: Literal[True]

    def label(self, live: Live) -> str:
        return "the end of the fight"

    def apply(self, live: Live) -> None:
        if live.outcome and not live.prompt:
            raise IllegalError("The fight is already over.")
        live.state.agenda.clear()
        if live.outcome is None:
            live.end("gm")


class EndScene(Command):
    """End the scene, and all that lasts as long as it does."""

    end_scene: Literal[True]

    def label(self, live: Live) -> str:
        return "the end of the scene"

    def apply(self, live: Live) -> None:
        require_no_question(live)
        live.may_go_on = False
        live.tell(Noted("The scene ends."))
        live.now().tick(SCENE)
        live.state.rules.end_scene(live)


class Rest(Command):
    """Rest after the fight."""

    rest: Text = Field(description="One of the game's kinds of rest. Empty is the first.")
    targets: Several = Field(default=[], description="By default, the party.")

    def label(self, live: Live) -> str:
        resting = find_all(live.state, self.targets)
        kind = self.rest or live.state.rules.rests[0]
        return f"{kind} for {listed(resting)}" if resting else kind

    def apply(self, live: Live) -> None:
        state, rests = live.state, live.state.rules.rests
        kind = whole_name(self.rest or rests[0], rests, "rest called")
        resting = find_all(state, self.targets) or party_of(state)
        require_no_question(live)
        if not live.over:
            live.protest("the fight is not over")
        live.may_go_on = False  # Those who lost may get up again, and have still lost.
        note = NotedPrivately if resting and all(map(unseen, resting)) else Noted
        live.tell(note(f"{with_article(kind).capitalize()}."))
        table = live.now()
        for who in resting:
            state.rules.rest(table, who, kind)
            live.cut_down -= {f"{who.id}/{track.name}" for track in state.rules.healths}
