"""Commands that change how the table plays, not what is in the fight."""

# ruff: noqa: RUF012 (pydantic copies a default)

from typing import Annotated

from pydantic import Field

from fracas.engine.state import Combatant, State
from fracas.errors import IllegalError
from fracas.play.commands.base import Command, Several, Value, find_all, whole_name
from fracas.play.habits import (
    ASK,
    AUTO,
    EVERYONE,
    TYPED,
    answer_topic,
    question_named,
    read_choice,
    scope_of,
    side_scope,
)
from fracas.play.live import Live
from fracas.play.telling.events import NotedPrivately
from fracas.text import listed


class Habit(Command):
    """It holds for the `targets` and the `sides`, or if there are none, for everyone."""

    targets: Several = []
    sides: Annotated[Several, Field(description="It also holds for their newcomers.")] = []

    def whom(self, state: State) -> tuple[list[str], list[Combatant]]:
        sides = [whole_name(side, state.setup.sides, "side called") for side in self.sides]
        return sides, find_all(state, self.targets)

    def named(self, state: State) -> str:
        sides, cast = self.whom(state)
        return listed([*sides, *cast] or ["everyone"])

    def put(self, live: Live, topic: str, value: str, says: str) -> None:
        state, known = live.state, live.state.setup.sides
        sides, cast = self.whom(state)
        scopes = list(map(scope_of, cast))
        for number in map(known.index, sides):
            scopes += [side_scope(number), *map(scope_of, state.sides[number])]
        live.habits.put(topic, scopes or [EVERYONE], value)
        live.tell(NotedPrivately(f"For {self.named(state)}: {says}."))


class RealDice(Habit):
    """Whether their dice are typed in, or Fracas rolls them."""

    real_dice: bool

    def label(self, live: Live) -> str:
        return f"{'real dice' if self.real_dice else 'no real dice'} for {self.named(live.state)}"

    def apply(self, live: Live) -> None:
        says = "dice are typed" if self.real_dice else "dice are rolled"
        self.put(live, TYPED, "yes" if self.real_dice else "", says)


class Auto(Habit):
    """Whether the tactics play them."""

    auto: bool

    def label(self, live: Live) -> str:
        whom = self.named(live.state)
        return f"handing {whom} to the tactics" if self.auto else f"taking {whom} back"

    def apply(self, live: Live) -> None:
        says = "the tactics play" if self.auto else "you play"
        self.put(live, AUTO, "yes" if self.auto else "", says)


class Always(Habit):
    """Give a question a standing answer."""

    always: tuple[Value, Value] = Field(description="The question's name, and the option.")

    def label(self, live: Live) -> str:
        return f"always {self.always[1].replace('_', ' ')} for {self.named(live.state)}"

    def apply(self, live: Live) -> None:
        name, option = read_choice(live.state.rules, *self.always)
        self.put(live, answer_topic(name), option, f"{name} is always {option}")


class Ask(Habit):
    """Put a question, or an aside, to the table every time."""

    ask: Value

    def label(self, live: Live) -> str:
        return f"asking {self.named(live.state)} about {self.ask.replace('_', ' ')}"

    def apply(self, live: Live) -> None:
        name = question_named(live.state.rules, self.ask)
        self.put(live, answer_topic(name), ASK, f"{name} is asked")


class Forget(Habit):
    """Take back an `always` or an `ask`: just the one that was given for these."""

    forget: Value = Field(description="The question's name.")

    def label(self, live: Live) -> str:
        return f"dropping a standing answer for {self.named(live.state)}"

    def apply(self, live: Live) -> None:
        state, habits = live.state, live.habits
        name = question_named(state.rules, self.forget)
        topic, (sides, cast) = answer_topic(name), self.whom(state)
        values = habits.topics.get(topic, {})
        scopes = {side_scope(state.setup.sides.index(side)): side for side in sides}
        scopes = scopes | {scope_of(who): who.name for who in cast} or {EVERYONE: "everyone"}
        sources = {scope_of(who): habits.source(topic, who) for who in state.cast}
        for scope, whom in scopes.items():
            if scope not in values or sources.get(scope, scope) != scope:
                raise IllegalError(f"No standing answer to {name} was given for just {whom}.")
        for scope in list(values):
            if scope in scopes or sources.get(scope) in scopes:
                del values[scope]
        live.tell(
            NotedPrivately(
                f"For {listed(scopes.values())}: the standing answer to {name} is taken back."
            )
        )
