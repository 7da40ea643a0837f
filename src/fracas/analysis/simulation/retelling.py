"""One simulated fight, played again from its seed and number, and told."""

from typing import TypeVar

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.trial import Trial
from fracas.dice.rolls import Roll
from fracas.engine.events import Event
from fracas.engine.questions import Choice
from fracas.engine.state import Combatant, State
from fracas.engine.table import Sources
from fracas.engine.tactics import Tactics
from fracas.play.telling.aliases import Aliases
from fracas.play.telling.events import Chose, Ended, rolled
from fracas.play.telling.log import numbered
from fracas.play.telling.narration import Line, narrate
from fracas.play.telling.outcome import outcome_from

T = TypeVar("T")


class _Teller(Arena):
    def __init__(self, state: State, tactics: Tactics) -> None:
        super().__init__(state, tactics)
        self.narrates = True
        self.lines: list[Line] = []

    def tell(self, event: Event) -> None:
        self.lines.append(narrate(event, self.state.setup.words, Aliases()))

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        value = super().roll(who, purpose, roll, sources)
        self.tell(rolled(who, purpose, roll, sources, roll.words(value)))
        return value

    def decide(self, choice: Choice) -> str:
        option = super().decide(choice)
        if not choice.question.aside or option != choice.options[0]:
            self.tell(Chose(choice.who, choice.question.name.replace("_", " "), option))
        return option

    def end(self) -> None:
        self.tell(Ended.of(outcome_from(self.state, "rules", Aliases())))
        super().end()


def retell(trial: Trial, seed: int, number: int) -> list[Line]:
    """The simulator draws what a rule reads of a roll, so the log has that, and no faces."""
    teller = _Teller(trial.opening(), trial.tactics())
    teller.fight(seed, number)
    return numbered(teller.lines)
