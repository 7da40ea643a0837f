"""An arena for differences: common random numbers that outlast a changed choice."""

from typing import TypeVar

from fracas.analysis.simulation.arena import Arena
from fracas.dice.rolls import Roll
from fracas.dice.streams import Stream
from fracas.engine.state import Combatant, State
from fracas.engine.table import Sources
from fracas.engine.tactics import Tactics

T = TypeVar("T")


class _Dice(Stream):
    """Those that one combatant rolls for one purpose."""

    #: The arena's count of fights when it was last seeded.
    fights = 0


class PairedArena(Arena):
    """Someone's third attack in fight N has the same luck, whatever has happened before it."""

    def __init__(self, state: State, tactics: Tactics) -> None:
        super().__init__(state, tactics)
        self.dice: list[dict[str, _Dice]] = [{} for _ in range(len(state.cast) + 1)]
        self.fights = 1
        self.run_seed = self.fight_number = 0

    def seed(self, seed: int, fight: int) -> None:
        self.fights += 1
        self.run_seed, self.fight_number = seed, fight

    def roll(self, who: Combatant | None, purpose: str, roll: Roll[T], sources: Sources = ()) -> T:
        own = self.dice[-1 if who is None else who.id]
        dice = own.get(purpose)
        if dice is None:
            dice = own[purpose] = _Dice(f"{who.name if who else ''}/{purpose}")
        if dice.fights != self.fights:
            dice.fights = self.fights
            dice.seed(self.run_seed, self.fight_number)
        self.stream = dice
        return super().roll(who, purpose, roll, sources)
