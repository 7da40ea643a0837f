"""The sampled driver: answers at once, from a seeded generator and the tactics."""

from typing import TypeVar

from mypy_extensions import mypyc_attr

from fracas.dice.rolls import Roll
from fracas.dice.streams import Stream
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.engine.table import Sources, Table
from fracas.engine.tactics import Tactics

T = TypeVar("T")


@mypyc_attr(allow_interpreted_subclasses=True)
class SampledTable(Table):
    def __init__(self, state: State, tactics: Tactics) -> None:
        super().__init__(state)
        self.tactics = tactics
        self.narrates = False
        self.stream = Stream()

    def seed(self, seed: int, fight: int) -> None:
        """Each fight has its own dice, so results do not depend on who plays which."""
        self.stream.seed(seed, fight)

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        value = roll.draw(self.stream)
        if self.tactics.looks_back:
            self.past.append(purpose)
            self.past.append(value)
        return value

    def decide(self, choice: Choice) -> str:
        return self.tactics.answer(choice)

    def finish(self) -> None:
        """Run all that is pending."""
        agenda = self.state.agenda
        while agenda:
            self.step()
