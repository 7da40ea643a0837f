"""What the tactics would have done. Such a choice changes no chance, so it needs no fights."""

from dataclasses import replace
from typing import TypeVar

from fracas.analysis.review.course import Moment
from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.trial import PackedTrial, Plans, Trial
from fracas.analysis.tactics.lots import draw_step
from fracas.dice.rolls import Roll
from fracas.engine.outcome import outcome_of
from fracas.engine.questions import Choice
from fracas.engine.setup import Setup
from fracas.engine.state import Combatant
from fracas.engine.steps import Step
from fracas.engine.table import Sources, Table
from fracas.engine.tactics import next_step
from fracas.play.record.snapshots import setup_to

T = TypeVar("T")


class _Answered(Exception):
    pass


class _FirstQuestion(Table):
    """Stops with the tactics' answer, or with none if they roll for it."""

    def __init__(self, arena: Arena) -> None:
        super().__init__(arena.state)
        self.tactics = arena.tactics

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        raise _Answered("")

    def decide(self, choice: Choice) -> str:
        raise _Answered(self.tactics.answer(choice))


class Yardstick:
    def __init__(self, plans: Plans | None) -> None:
        self.plans = plans
        #: One for each setup that the fight has had.
        self.trials: list[PackedTrial] = []
        self._gists: list[object] = []
        self._latest: tuple[Setup, int] | None = None

    def number_of(self, setup: Setup) -> int:
        """A new name, a note or coming into sight makes no new setup."""
        if self._latest is None or self._latest[0] is not setup:
            saved = setup_to(setup)
            members = [
                replace(m, name="", kind="", uid="", notes="", hidden=False, unedited=None)
                for m in saved.members
            ]
            if (gist := saved.model_copy(update={"members": members})) not in self._gists:
                self._gists.append(gist)
                self.trials.append(Trial(setup, plans=self.plans).packed)
            self._latest = setup, self._gists.index(gist)
        return self._latest[1]

    def _at(self, moment: Moment) -> Arena:
        arena = self.trials[moment.setup].arena(paired=True)
        moment.packed().put(arena.state)
        return arena

    def steps(self, moment: Moment) -> list[Step]:
        """Their next step; and if that draws among equal moves, each of those."""
        arena = self._at(moment)
        if arena.state.agenda or outcome_of(arena.state):
            return []
        step = next_step(arena.state, arena.tactics)
        return [step, *step[1][0]] if step[0] is draw_step else [step]

    def answer(self, moment: Moment) -> str:
        try:
            _FirstQuestion(self._at(moment)).step()
        except _Answered as answered:
            return str(answered)
        return ""
