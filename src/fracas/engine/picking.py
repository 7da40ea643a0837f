"""Dice that are rolled so that the roller can pick some of them."""

from collections.abc import Callable

from fracas.dice.rolls import Faces
from fracas.engine.questions import Question

Case = tuple[tuple[int, ...], int]


class Pickable(Faces):
    """The rule next asks the roller `question` among the faces. It then reads only their sum, and
    what `picked` makes of the answer and the faces."""

    def __init__(
        self, roll: Faces, question: Question, picked: Callable[[str, tuple[int, ...]], int]
    ) -> None:
        super().__init__(roll.expression)
        self.faces = roll
        self.question = question
        self.picked = picked
        self._under: dict[str, tuple[Case, ...]] = {}

    def cases_under(self, answer: str) -> tuple[Case, ...]:
        """Once the answer is known, one set of faces stands for all that come to the same."""
        if answer not in self._under:
            alike: dict[tuple[int, int], Case] = {}
            for shown, weight in self.cases():
                reading = sum(shown), self.picked(answer, shown)
                first, before = alike.get(reading, (shown, 0))
                alike[reading] = first, before + weight
            self._under[answer] = tuple(alike.values())
        return self._under[answer]
